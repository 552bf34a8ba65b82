//! `tycoon scenario`: runs scripted games and says whether each went as written.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::data::DataArgs;
use super::outcome::{Outcome, Status};
use super::terminal::{remark, say};
use crate::edition::Edition;
use crate::notation::{Scenario, ScenarioError};

#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// The scenario files
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    data: DataArgs,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let edition = arguments.data.load()?.edition;
    let mut worst = Status::Done;
    for path in &arguments.files {
        match play(path, &edition) {
            Ok(scenario) => {
                say(format!("ok    {}  {}", path.display(), scenario.title()).trim_end())?
            }
            Err(failure @ ScenarioError::Failed { .. }) => {
                say(format_args!("FAIL  {}", failure.in_file(path)))?;
                worst = worst.max(Status::Failed);
            }
            Err(bad_input) => {
                remark(format_args!("error: {}", bad_input.in_file(path)));
                worst = Status::BadInput;
            }
        }
    }
    Ok(worst)
}

fn play(path: &Path, otherwise: &Arc<Edition>) -> Result<Scenario, ScenarioError> {
    let scenario = Scenario::open(path)?;
    scenario.run_in(path.parent().unwrap_or(path), otherwise.clone())?;
    Ok(scenario)
}
