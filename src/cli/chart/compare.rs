//! `tycoon chart compare`: marks diagrams.

use std::error::Error;
use std::path::{Path, PathBuf};

use clap::ValueEnum;
use rayon::prelude::*;
use serde_json::json;
use statechart::Explorer;

use super::marks::{Mark, page_files, table};
use super::submissions::{gather, overall};
use crate::cli::outcome::{Outcome, Status};
use crate::cli::terminal::{remark, say, say_json};
use crate::marking::{Game, Model, is_exercise, read_exercise};
use crate::table::atomic;

#[derive(Debug, clap::Args)]
#[group(skip)]
pub(super) struct Arguments {
    /// Diagrams, or folders of them
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    /// `tycoon`, `bunco`, another diagram, or an exercise's folder
    #[arg(long, value_name = "MODEL")]
    to: PathBuf,
    /// Against a game, ask only for these actions, with commas between
    #[arg(long, value_name = "ACTIONS", value_delimiter = ',')]
    only: Vec<String>,
    /// Write a row for each diagram
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a page of feedback for each diagram
    #[arg(long, value_name = "FOLDER")]
    report: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

fn model(Arguments { to, only, .. }: &Arguments) -> Result<Model, String> {
    let in_file = |why: String| format!("{}: {why}", to.display());
    if let Ok(game) = Game::from_str(&to.to_string_lossy(), true) {
        return Model::game(game, only);
    } else if !only.is_empty() {
        return Err("--only needs --to tycoon or --to bunco".to_owned());
    }
    let model = match is_exercise(to) {
        true => Model::of(&read_exercise(to)?).map_err(in_file)?,
        false => Model::Diagram(Box::new(super::open(to)?)),
    };
    // A fault of the model's must not be laid at every student's door.
    if let Model::Diagram(chart) = &model {
        Explorer::new(chart).reachable().map_err(|stall| in_file(stall.to_string()))?;
    }
    Ok(model)
}

fn unwritten(path: &Path) -> impl Fn(std::io::Error) -> String {
    move |error| format!("{} cannot be written: {error}", path.display())
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let model = model(arguments)?;
    let outputs: Vec<_> = arguments.csv.iter().chain(&arguments.report).collect();
    let same_file =
        |a: &Path, b: &Path| a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b));
    let mut inputs = arguments.files.iter().chain([&arguments.to]);
    if let Some(input) = inputs.find(|it| outputs.iter().any(|output| same_file(it, output))) {
        return Err(format!("{} is to be read, so it cannot be written", input.display()).into());
    }
    let submissions = gather(&arguments.files, &outputs)?;
    let mut pages = Vec::new();
    if let Some(folder) = &arguments.report {
        std::fs::create_dir_all(folder).map_err(unwritten(folder))?;
        pages = page_files(folder, &submissions);
    }
    let mark = |(number, submission)| {
        let (mark, page) = Mark::of(submission, &model, arguments.report.is_some());
        let written = page.map(|page| {
            let file: &PathBuf = &pages[number];
            atomic::write(file, page.as_bytes()).map_err(unwritten(file))
        });
        (mark, written.unwrap_or(Ok(())))
    };
    let (marks, written): (Vec<_>, Vec<_>) = submissions.par_iter().enumerate().map(mark).unzip();
    tell(&marks, arguments.json)?;
    if let Some(file) = &arguments.csv {
        atomic::write(file, &table(&marks)?).map_err(unwritten(file))?;
    }
    written.into_iter().collect::<Result<(), _>>()?;
    Ok(overall(marks.iter().map(Mark::status)))
}

fn tell(marks: &[Mark], as_json: bool) -> Result<(), Box<dyn Error>> {
    for Mark { file, error, .. } in marks {
        error.iter().for_each(|error| remark(format_args!("error: {file}: {error}")));
    }
    if as_json {
        return Ok(say_json(&json!({ "charts": marks }))?);
    }
    for mark in marks.iter().filter(|mark| mark.error.is_none()) {
        match &mark.events {
            None => say(format_args!("same   {}", mark.file))?,
            Some(events) => say(format_args!("WRONG  {}  {}", mark.file, events.join(", ")))?,
        }
        // Of many, each gets a line or two. One alone gets all that there is to say.
        let script = mark.scenario.iter().flat_map(|it| it.lines()).map(|it| format!("  {it}"));
        let most = if marks.len() == 1 { usize::MAX } else { usize::from(!mark.same) };
        let mut details = mark.reasons.iter().cloned().chain(script).take(most);
        details.try_for_each(|line| say(format_args!("       {line}")))?;
    }
    let [same, wrong, unmarked] = [Status::Done, Status::Failed, Status::BadInput]
        .map(|status| marks.iter().filter(|mark| mark.status() == status).count());
    Ok(say(format_args!("{same} same, {wrong} wrong, {unmarked} not marked"))?)
}
