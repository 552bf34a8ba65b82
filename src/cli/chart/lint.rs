//! `tycoon chart lint`: the mistakes in anybody's charts.

use std::path::PathBuf;

use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;
use statechart::Finding;

use super::submissions::{Submission, gather, overall};
use crate::cli::outcome::{Outcome, Status};
use crate::cli::terminal::{say, say_json};
use crate::text::counted;

#[derive(Debug, clap::Args)]
#[group(skip)]
pub(super) struct Arguments {
    /// Diagrams, or folders of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Row {
    file: String,
    line: usize,
    kind: String,
    state: Option<String>,
    message: String,
}

fn lint(submission: &Submission) -> (Status, Vec<Row>) {
    let file = submission.path.display().to_string();
    match submission.read().1 {
        Ok(chart) => {
            let row = |finding: Finding| Row {
                file: file.clone(),
                line: finding.line.0,
                kind: finding.kind.to_string(),
                state: finding.part.map(|part| chart[chart.state_of(part)].name.clone()),
                message: finding.message,
            };
            let rows: Vec<_> = chart.lint().into_iter().map(row).collect();
            (if rows.is_empty() { Status::Done } else { Status::Failed }, rows)
        }
        Err(trouble) => {
            let (line, kind) = (trouble.line.unwrap_or_default().0, "unreadable".to_owned());
            (Status::BadInput, vec![Row { file, line, kind, state: None, message: trouble.cause }])
        }
    }
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let results: Vec<_> = gather(&arguments.files, &[])?.par_iter().map(lint).collect();
    let rows: Vec<_> = results.iter().flat_map(|(_, rows)| rows).collect();
    let status = overall(results.iter().map(|&(status, _)| status));
    let lines =
        rows.iter().map(|it| format!("{}:{}: {}: {}", it.file, it.line, it.kind, it.message));
    if arguments.json {
        say_json(&json!({ "findings": rows }))?;
    }
    if status == Status::BadInput {
        return Err(lines.collect::<Vec<_>>().join("\n").into());
    } else if !arguments.json {
        let total =
            format!("{} in {}", counted(rows.len(), "finding"), counted(results.len(), "file"));
        lines.chain([total]).try_for_each(say)?;
    }
    Ok(status)
}
