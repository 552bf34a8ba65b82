//! `tycoon tournament`: a round robin on shared dice.

use clap::value_parser;

use super::columns::Columns;
use super::outcome::{Outcome, Status};
use super::series::{
    MAX_GAMES, Progress, SeriesArgs, failure, score_cells, stop_on_ctrl_c, warn_of_faults,
};
use super::terminal::{remark, say, say_json};
use crate::sim::{Standing, Standings};

#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// The entrants, with commas between: built-in agents by name, or a bot as exec:COMMAND
    #[arg(long, value_name = "LIST")]
    agents: String,
    /// How many games each table plays, rounded up to a multiple of its seats
    #[arg(long, value_name = "N", default_value_t = 1000)]
    #[arg(value_parser = value_parser!(u64).range(1..=MAX_GAMES))]
    games: u64,
    /// How many play at a table
    #[arg(long, value_name = "N", default_value_t = 2)]
    seats: usize,
    #[command(flatten)]
    series: SeriesArgs,
}

pub(super) fn run(arguments: &Arguments) -> Outcome {
    let simulation = arguments.series.simulation(&arguments.agents, arguments.games)?;
    let mut progress = Progress::new();
    let result = simulation.round_robin_watched(arguments.seats, stop_on_ctrl_c(), |played, of| {
        progress.show(played, of);
    });
    drop(progress);
    let standings = match result {
        Ok(standings) => standings,
        Err(error) => return failure(error),
    };
    let Standings { games, seed, interrupted, ranking, matches } = &standings;
    if *interrupted {
        remark(format_args!("stopped after {games} games: not all have met the same opponents"));
    }
    warn_of_faults(ranking.iter().map(|standing| &standing.agent));
    if arguments.series.json {
        say_json(&standings)?;
        return Ok(Status::Done);
    }
    say(format_args!("Matches: {}. Games: {games}, from seed {seed}.\n", matches.len()))?;
    say(table(ranking).to_string().trim_end())?;
    if arguments.seats == 2 && ranking.len() > 2 {
        say(format_args!("\n{}", head_to_head(&standings).to_string().trim_end()))?;
    }
    Ok(Status::Done)
}

fn label(rank: usize, standing: &Standing) -> String {
    format!("{rank}. {}", standing.agent.name)
}

fn table(ranking: &[Standing]) -> Columns {
    let mut table = Columns::new(["Agent", "Games", "Wins", "Share", "95% interval", "Faults"]);
    for (rank, standing @ Standing { games, agent, .. }) in (1..).zip(ranking) {
        let [share, interval] = score_cells(agent.score);
        let (wins, faults) = (format!("{:.1}", agent.score.wins), agent.faults.to_string());
        table.row([label(rank, standing), games.to_string(), wins, share, interval, faults]);
    }
    table
}

fn head_to_head(Standings { ranking, matches, .. }: &Standings) -> Columns {
    let ranks = (1..=ranking.len()).map(|rank| format!("{rank}."));
    let mut table = Columns::new(["Share against".to_owned()].into_iter().chain(ranks));
    for (rank, own) in (1..).zip(ranking) {
        let cells = ranking.iter().map(|rival| {
            let mut met = matches.iter().filter(|table| table.entries.contains(&rival.entry));
            let result = met.find_map(|table| table.of(own.entry));
            let result = result.filter(|_| own.entry != rival.entry);
            result.map_or("–".to_owned(), |agent| format!("{:.1}%", agent.score.share * 100.0))
        });
        table.row([label(rank, own)].into_iter().chain(cells));
    }
    table
}
