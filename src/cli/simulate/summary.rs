//! A report as tables for the terminal.

use crate::cli::columns::Columns;
use crate::cli::series::score_cells;
use crate::edition::{Edition, Money};
use crate::sim::{Report, Simulation, ratio};
use crate::text::listed;

/// The bars of the histogram of lengths.
const BARS: u32 = 10;

pub(super) fn of(simulation: &Simulation, report: &Report) -> String {
    let Report { games, seed, seconds, turns, limited, .. } = *report;
    let limit = simulation.options.rounds.unwrap_or(Simulation::ROUNDS).get();
    let median = (report.lengths.median_ended)
        .map(|rounds| format!(" Half of the others were over by round {rounds}."));
    let options = listed(simulation.options.chosen().map(|setting| setting.to_string()));
    let heading = format!(
        "{games} games from seed {seed}, in {seconds:.2} s ({:.2} million turns a second).\n\
         Options: {options}.\n\
         A game averaged {:.1} rounds and {:.0} turns.\n\
         {limited} ({}) reached the limit of {limit} rounds.{}\n",
        turns as f64 / seconds / 1e6,
        report.lengths.mean,
        ratio(turns, games),
        percent(limited, games),
        median.unwrap_or_default(),
    );
    let tables = [
        agents(report),
        seats(report),
        lengths(report, limit),
        groups(report),
        squares(&simulation.edition, report),
    ];
    tables.iter().fold(heading, |text, table| format!("{text}\n{table}"))
}

fn percent(part: u64, whole: u64) -> String {
    format!("{:.2}%", ratio(part, whole) * 100.0)
}

fn a_game(sum: Money, report: &Report) -> String {
    Money::new(ratio(sum.pounds(), report.games).round() as u64).to_string()
}

fn agents(report: &Report) -> Columns {
    let mut table = Columns::new(["Agent", "Wins", "Share", "95% interval", "Faults"]);
    for agent in &report.agents {
        let [share, interval] = score_cells(agent.score);
        let wins = format!("{:.1}", agent.score.wins);
        table.row([agent.name.clone(), wins, share, interval, agent.faults.to_string()]);
    }
    table
}

fn seats(report: &Report) -> Columns {
    let mut table = Columns::new(["Seat", "Share", "95% interval", "Advantage"]);
    for (seat, &score) in (1..).zip(&report.seats) {
        let [share, interval] = score_cells(score);
        let advantage = (score.share - 1.0 / report.seats.len() as f64) * 100.0;
        table.row([format!("{seat}"), share, interval, format!("{advantage:+.2}")]);
    }
    table
}

fn lengths(report: &Report, limit: u32) -> Columns {
    let mut table = Columns::new(["Rounds", "Games", "Share"]);
    let mut row = |label, games: u64| {
        table.row([label, games.to_string(), percent(games, report.games)]);
    };
    for (rounds, games) in report.lengths.histogram(BARS) {
        row(format!("{}–{}", rounds.start(), rounds.end()), games);
    }
    row(format!("limit of {limit}"), report.limited);
    table
}

fn groups(report: &Report) -> Columns {
    let mut table = Columns::new([
        "Group",
        "Invested a game",
        "Rent a game",
        "Return",
        "Completed",
        "Completer wins",
    ]);
    for group in &report.groups {
        let completion =
            [percent(group.completed, report.games), score_cells(group.completer)[0].clone()];
        let returns = [
            group.name.clone(),
            a_game(group.invested, report),
            a_game(group.rent, report),
            format!("{:.2}×", group.rent_per_pound),
        ];
        table
            .row(returns.into_iter().chain(completion.into_iter().filter(|_| group.completed > 0)));
    }
    table
}

fn squares(edition: &Edition, report: &Report) -> Columns {
    let mut table = Columns::new(["Square", "Landings", "Rent a game"]);
    for (id, square) in edition.squares() {
        let rent = edition.properties().contains(id).then(|| report.rents[id.index()]);
        table.row([
            format!("{id:>2} {}", square.name),
            percent(report.landings[id.index()], report.throws),
            rent.map(|rent| a_game(rent, report)).unwrap_or_default(),
        ]);
    }
    table
}
