//! `tycoon chart`: prints a statechart, or a scenario as a sequence diagram.

mod compare;
mod lint;
mod marks;
mod run;
mod submissions;

use std::path::{Path, PathBuf};

use statechart::{Chart, Statechart};

use super::data::DataArgs;
use super::outcome::{Outcome, Status};
use super::terminal::{remark, say};
use crate::bunco::Bunco;
use crate::chart::{Format, sequence_diagram};
use crate::game::Tycoon;
use crate::marking::read_text;
use crate::net::Network;
use crate::notation::{Scenario, ScenarioError};

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Ours {
    Tycoon,
    Bunco,
    /// The protocol of play across machines
    Network,
}

#[derive(Debug, clap::Subcommand)]
enum Command {
    /// Send events to a diagram, and print the states that are active after each
    Run(run::Arguments),
    /// Find the mistakes in diagrams
    Lint(lint::Arguments),
    /// Mark diagrams against a game, another diagram or an exercise
    Compare(compare::Arguments),
}

#[derive(Debug, clap::Args)]
#[command(args_conflicts_with_subcommands = true)]
pub(super) struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    /// A diagram in Mermaid, PlantUML or SCXML, in place of a game's
    #[arg(conflicts_with_all = ["game", "scenario"])]
    file: Option<PathBuf>,
    /// Whose chart
    #[arg(long, default_value = "tycoon")]
    game: Ours,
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
    match (&arguments.command, &arguments.scenario, &arguments.file, arguments.game) {
        (Some(Command::Run(arguments)), ..) => run::run(arguments),
        (Some(Command::Lint(arguments)), ..) => lint::run(arguments),
        (Some(Command::Compare(arguments)), ..) => compare::run(arguments),
        (_, Some(scenario), ..) => print_scenario(scenario, arguments),
        (_, _, Some(file), _) => print(&open(file)?, arguments),
        (.., Ours::Tycoon) => print(Tycoon::chart(), arguments),
        (.., Ours::Bunco) => print(Bunco::chart(), arguments),
        (.., Ours::Network) => print(Network::chart(), arguments),
    }
}

/// The chart in a file. What it has to do without is named on standard error.
fn open(path: &Path) -> Result<Chart, String> {
    let (text, file) = (read_text(path), path.display());
    let text = text.map_err(|why| format!("{file}: {why}"))?;
    let chart = text.parse::<Chart>().map_err(|it| format!("{file}:{}: {}", it.line, it.cause))?;
    for finding in chart.unhonoured() {
        remark(format_args!("warning: {file}:{}: {}", finding.line, finding.message));
    }
    Ok(chart)
}

fn print(chart: &Chart, arguments: &Arguments) -> Outcome {
    if !arguments.fold.is_empty() && arguments.format != Format::Svg {
        return Err("--fold needs --format svg".into());
    }
    let supers = chart.states().filter(|(_, state)| state.kind.holds_others());
    let folded = arguments.fold.iter().map(|name| {
        chart.state_named(name).filter(|&id| chart[id].kind.holds_others()).ok_or_else(|| {
            let names: Vec<_> = supers.clone().map(|(_, state)| state.name.as_str()).collect();
            format!("`{name}` is not a superstate; those are {}", names.join(", "))
        })
    });
    let text = match &folded.collect::<Result<Vec<_>, _>>()?[..] {
        [] => chart.export(arguments.format.into()),
        folded => chart.diagram(folded).map(|diagram| chart.svg(&diagram, &[])),
    };
    say(text.map_err(|why| format!("the chart has no picture, as {why}"))?.trim_end())?;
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
