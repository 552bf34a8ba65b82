//! One diagram's mark, as a row of JSON or CSV and as a page of feedback.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use serde::Serialize;
use statechart::{Feedback, Grade};

use super::submissions::{Submission, Trouble};
use crate::cli::outcome::Status;
use crate::marking::{Model, Verdict};
use crate::text::{capitalised, plain};

#[derive(Debug, Serialize)]
pub(super) struct Mark {
    pub file: String,
    pub same: bool,
    pub events: Option<Vec<String>>,
    pub scenario: Option<String>,
    pub error: Option<String>,
    line: Option<usize>,
    /// What the author is told.
    pub reasons: Vec<String>,
    /// How many `chart lint` has.
    findings: usize,
}

impl Mark {
    /// Marks a submission, and gives its page if one is wanted.
    pub fn of(submission: &Submission, model: &Model, with_page: bool) -> (Self, Option<String>) {
        let (source, chart) = submission.read();
        let marked = chart.as_ref().map_err(Trouble::clone).and_then(|chart| {
            model.mark(chart).map_err(|stall| Trouble { line: None, cause: stall.to_string() })
        });
        let (grade, verdict) = match &marked {
            Ok(verdict) if verdict.difference.is_none() => (Grade::Same, verdict.clone()),
            Ok(verdict) => (Grade::Different, verdict.clone()),
            Err(trouble) => {
                let reasons = vec![capitalised(trouble)];
                (Grade::Unmarked, Verdict { reasons, line: trouble.line, ..Verdict::default() })
            }
        };
        let findings = chart.as_ref().map(|chart| chart.lint()).unwrap_or_default();
        let scenario = verdict.proof.map(|(_, script)| script);
        let feedback = Feedback {
            name: &submission.name,
            source: &source,
            grade,
            verdict: &verdict.reasons,
            line: verdict.line,
            chart: chart.as_ref().ok(),
            findings: &findings,
            difference: verdict.difference.as_ref(),
            script: scenario.as_deref(),
        };
        let page = with_page.then(|| feedback.page());
        let mark = Self {
            file: submission.path.display().to_string(),
            same: grade == Grade::Same,
            events: verdict.difference.map(|difference| difference.events),
            scenario,
            error: marked.err().map(|trouble| trouble.to_string()),
            line: verdict.line.map(|line| line.0),
            reasons: verdict.reasons,
            findings: findings.len(),
        };
        (mark, page)
    }

    pub fn status(&self) -> Status {
        match (self.same, &self.error) {
            (true, _) => Status::Done,
            (_, None) => Status::Failed,
            (_, Some(_)) => Status::BadInput,
        }
    }
}

/// A spreadsheet takes a cell that begins with one of these for a formula, unless `'` comes first.
fn cell(text: &str) -> String {
    let text = plain(text).replace('\n', "\\n");
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

/// A row for each mark.
pub(super) fn table(marks: &[Mark]) -> csv::Result<Vec<u8>> {
    let mut table = csv::Writer::from_writer(Vec::new());
    table.write_record(["file", "same", "events", "line", "findings", "error", "reason"])?;
    for mark in marks {
        let row = [
            mark.file.clone(),
            mark.same.to_string(),
            mark.events.as_deref().unwrap_or_default().join(", "),
            mark.line.map(|line| line.to_string()).unwrap_or_default(),
            mark.findings.to_string(),
            mark.error.clone().unwrap_or_default(),
            mark.reasons.first().filter(|_| mark.error.is_none()).cloned().unwrap_or_default(),
        ];
        table.write_record(row.iter().map(|text| cell(text)))?;
    }
    Ok(table.into_inner().map_err(|error| error.into_error())?)
}

/// A file in the folder for each submission's page, named after it and unlike the others.
pub(super) fn page_files(folder: &Path, submissions: &[Submission]) -> Vec<PathBuf> {
    let mut taken = HashSet::new();
    let file = |submission: &Submission| {
        let safe = |c: char| if c.is_alphanumeric() || " .-".contains(c) { c } else { '_' };
        let name: String = submission.name.chars().take(60).map(safe).collect();
        let mut names = [name.clone()].into_iter().chain((2..).map(|it| format!("{name}-{it}")));
        let free = names.find(|it| taken.insert(it.to_lowercase())).unwrap_or_default();
        folder.join(free + ".html")
    };
    submissions.iter().map(file).collect()
}
