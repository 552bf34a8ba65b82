//! `tycoon simulate`: plays computer games at full speed.

mod from;
mod rows;
mod summary;

use std::path::PathBuf;
use std::sync::atomic::Ordering;

use clap::value_parser;

use super::outcome::{Outcome, Status};
use super::series::{MAX_GAMES, Progress, SeriesArgs, failure, stop_on_ctrl_c, warn_of_faults};
use super::terminal::{remark, say, say_json};
use rows::Rows;

#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// Two to six agents, with commas between: built-in ones by name, or a bot as exec:COMMAND
    /// [default: four buyers, or one for each seat of --from]
    #[arg(long, value_name = "LIST")]
    agents: Option<String>,
    /// Start every game where this save or scenario ends, with the agents in its seats
    #[arg(long, value_name = "FILE", conflicts_with = "scenario")]
    from: Option<PathBuf>,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    #[arg(value_parser = value_parser!(u64).range(1..=MAX_GAMES))]
    games: u64,
    #[command(flatten)]
    series: SeriesArgs,
    /// Also write a row for each game to this file
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Play only the game with this number, and print it as a scenario, which the window opens
    #[arg(long, value_name = "GAME", conflicts_with_all = ["csv", "json"])]
    #[arg(value_parser = value_parser!(u64).range(1..=MAX_GAMES))]
    scenario: Option<u64>,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let (series, agents) = (&arguments.series, arguments.agents.as_deref());
    let mut simulation = match &arguments.from {
        Some(path) => from::simulation(path, series, agents)?,
        None => series.simulation(series.entrants(agents.unwrap_or("buyer,buyer,buyer,buyer"))?)?,
    };
    simulation.games = arguments.games;
    let stop = stop_on_ctrl_c();
    if let Some(game) = arguments.scenario {
        return simulation.scenario_unless(stop, game).map_or_else(failure, |scenario| {
            say(scenario.to_string().trim_end())?;
            Ok(Status::Done)
        });
    }
    let mut rows = arguments.csv.as_deref().map(|path| Rows::new(path, &simulation));
    let mut written = Ok(());
    let mut progress = Progress::new();
    let result = simulation.run_watched(stop, |report, games| {
        progress.show(report.games, simulation.games);
        if let Some(Err(error)) = rows.as_mut().map(|rows| rows.write(games)) {
            written = Err(error);
            stop.store(true, Ordering::Relaxed);
        }
    });
    drop(progress);
    written?;
    let report = match result {
        Ok(report) => report,
        Err(error) => return failure(error),
    };
    if report.interrupted {
        remark(format_args!("stopped after {} of {} games", report.games, simulation.games));
    }
    warn_of_faults(&report.agents);
    if arguments.series.json {
        say_json(&report)?;
    } else {
        say(summary::of(&simulation, &report).trim_end())?;
    }
    Ok(Status::Done)
}
