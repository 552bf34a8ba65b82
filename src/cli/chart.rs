//! `tycoon chart`: prints a statechart, or a scenario as a sequence diagram.

use std::path::{Path, PathBuf};

use statechart::StateKind;

use super::data::DataArgs;
use super::outcome::{Outcome, Status};
use super::terminal::{remark, say};
use crate::chart::{Chart, Format, sequence_diagram};
use crate::notation::{Scenario, ScenarioError};

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Game {
    Tycoon,
    Bunco,
}

#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// Whose chart
    #[arg(long, default_value = "tycoon")]
    game: Game,
    /// The language to print it in
    #[arg(long, default_value = "mermaid")]
    format: Format,
    /// Hide the states inside a superstate, in SVG (repeatable)
    #[arg(long, value_name = "STATE", value_delimiter = ',')]
    fold: Vec<String>,
    /// Print this scenario as a Mermaid sequence diagram
    #[arg(long, value_name = "FILE", conflicts_with_all = ["game", "fold"])]
    scenario: Option<PathBuf>,
    #[command(flatten)]
    data: DataArgs,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    if let Some(path) = &arguments.scenario {
        return print_scenario(path, arguments);
    }
    if !arguments.fold.is_empty() && arguments.format != Format::Svg {
        return Err("--fold needs --format svg".into());
    }
    let chart = match arguments.game {
        Game::Tycoon => Chart::tycoon(),
        Game::Bunco => Chart::bunco(),
    };
    let supers = chart.states().filter(|(_, state)| state.kind == StateKind::Super);
    let folded = arguments.fold.iter().map(|name| {
        chart.state_named(name).filter(|&id| chart[id].kind == StateKind::Super).ok_or_else(|| {
            let names: Vec<_> = supers.clone().map(|(_, state)| state.name.as_str()).collect();
            format!("`{name}` is not a superstate; those are {}", names.join(", "))
        })
    });
    let folded = folded.collect::<Result<Vec<_>, _>>()?;
    let text =
        if folded.is_empty() { chart.export(arguments.format) } else { chart.folded_svg(&folded) };
    say(text.trim_end())?;
    Ok(Status::Done)
}

fn print_scenario(path: &Path, arguments: &Arguments) -> Outcome {
    if arguments.format != Format::Mermaid {
        return Err("a scenario is printed only as --format mermaid".into());
    }
    let edition = arguments.data.load()?.edition;
    let diagram = Scenario::open(path).and_then(|scenario| {
        let named = scenario.edition(path.parent().unwrap_or(path))?;
        sequence_diagram(&scenario, named.unwrap_or(edition))
    });
    match diagram {
        Ok(diagram) => say(diagram.trim_end())?,
        Err(failure @ ScenarioError::Failed { .. }) => {
            remark(format_args!("FAIL  {}", failure.in_file(path)));
            return Ok(Status::Failed);
        }
        Err(bad_input) => return Err(bad_input.in_file(path).into()),
    }
    Ok(Status::Done)
}
