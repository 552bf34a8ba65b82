//! `tycoon chart run`: sends events to anybody's chart.

use std::path::PathBuf;

use serde_json::json;
use statechart::Run;

use crate::cli::outcome::{Outcome, Status};
use crate::cli::terminal::{say, say_json};

#[derive(Debug, clap::Args)]
#[group(skip)]
pub(super) struct Arguments {
    /// A diagram in Mermaid, PlantUML or SCXML
    file: PathBuf,
    /// The events, with commas between
    #[arg(long, value_delimiter = ',')]
    events: Vec<String>,
    /// A guard that holds; the rest do not (repeatable)
    #[arg(long, value_name = "WORDS")]
    guard: Vec<String>,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let chart = super::open(&arguments.file)?;
    let mut run = Run::start(&chart, arguments.guard.iter().cloned());
    let known: Vec<_> = run.switches().into_iter().map(|(name, _)| name).collect();
    if let Some(stranger) = arguments.guard.iter().find(|it| !known.contains(&it.as_str())) {
        return Err(format!("there is no guard `{stranger}` among [{}]", known.join("], [")).into());
    }
    let events = arguments.events.iter().map(|it| it.trim()).filter(|it| !it.is_empty());
    let (mut configurations, mut lines) = (Vec::new(), Vec::new());
    for event in [None].into_iter().chain(events.map(Some)) {
        let is_taken = event.is_none_or(|event| run.fire(event));
        if let Some(stall) = run.stall() {
            let when = event.map_or("at the start".to_owned(), |it| format!("after `{it}`"));
            return Err(format!("{}: {when}, {stall}", arguments.file.display()).into());
        }
        let (cause, aside) =
            (event.unwrap_or("(start)"), if is_taken { "" } else { " (not taken)" });
        lines.push(format!("{cause}: {}{aside}", chart.names(&run.leaves())));
        configurations.push(Vec::from_iter(run.leaves().into_iter().map(|it| &chart[it].name)));
    }
    match arguments.json {
        true => say_json(&json!({ "configurations": configurations }))?,
        false => say(lines.join("\n"))?,
    }
    Ok(Status::Done)
}
