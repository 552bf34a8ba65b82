//! An edition author's questions, answered in words from a run's figures.

use super::{Results, percent};
use crate::app::ui::Finding;
use crate::balance::findings::{self, EVEN_SPREAD};
use crate::game::Trading;
use crate::sim::{GroupReport, Report, Score, ratio};
use crate::text::grouped;

/// A seat's edge that players would notice, as a share of all wins.
const NOTICEABLE_EDGE: f64 = 0.02;

/// `remedy` is what to do about games without trading that do not end.
pub(in crate::app) fn of(Results { simulation, readings }: &Results, remedy: &str) -> Vec<Finding> {
    let report = &readings.report;
    let groups = colour_groups(&findings::colour_groups(&simulation.edition, report));
    [ending(report, simulation.options.trading, remedy), seats(report)]
        .into_iter()
        .chain(groups)
        .collect()
}

pub(in crate::app) fn length(Results { simulation, readings }: &Results) -> Finding {
    let (players, median) = (simulation.entrants.len(), findings::median_length(&readings.report));
    let answer = median.map_or("Most never end.".to_owned(), |it| format!("About {it} rounds."));
    let evidence =
        format!("From {} games between {players} computers.", grouped(readings.report.games));
    finding("How long is a game?", (&answer, median.is_some()), evidence)
}

fn finding(question: &str, (answer, good): (&str, bool), evidence: String) -> Finding {
    Finding { question: question.into(), answer: answer.into(), evidence: evidence.into(), good }
}

fn ending(report: &Report, trading: Trading, remedy: &str) -> Finding {
    let limited = ratio(report.limited, report.games);
    let answer = match limited {
        ..0.05 => ("Yes.", true),
        ..0.25 => ("Mostly.", true),
        _ => ("Often not.", false),
    };
    let mut evidence = format!("{} were still going at the round limit.", percent(limited));
    if let Some(rounds) = report.lengths.median_ended {
        evidence += &format!(" Half of the rest were over by round {rounds}.");
    }
    if !answer.1 && trading == Trading::Off {
        evidence += &format!(" {remedy}");
    }
    finding("Do games end?", answer, evidence)
}

fn seats(report: &Report) -> Finding {
    let fair = 1.0 / report.seats.len() as f64;
    let edge = |score: &Score| (score.share - fair).abs();
    let margin = |score: &Score| (score.interval[1] - score.interval[0]) / 2.0;
    let is_proven = |score: &Score| edge(score) > margin(score).max(NOTICEABLE_EDGE);
    let answer = if report.seats.iter().any(is_proven) {
        ("No.", false)
    } else if report.seats.iter().all(|score| margin(score) <= NOTICEABLE_EDGE) {
        ("Yes, near enough.", true)
    } else {
        ("It takes more games to tell.", false)
    };
    let furthest = (1..).zip(&report.seats).max_by(|a, b| edge(a.1).total_cmp(&edge(b.1)));
    let evidence = furthest.map(|(seat, score)| {
        let (share, fair) = (percent(score.share), percent(fair));
        format!("Seat {seat} is furthest from an even share: it won {share}, against {fair}.")
    });
    finding("Are the seats fair?", answer, evidence.unwrap_or_default())
}

fn colour_groups(groups: &[&GroupReport]) -> Option<Finding> {
    let [worst, .., best] = groups[..] else { return None };
    let is_even = findings::are_even(groups.iter().map(|group| group.rent_per_pound));
    let evidence = format!(
        "{} earns the most, {:.2} times its cost, and {} the least, {:.2}. Within {EVEN_SPREAD} \
         times counts as even.",
        best.name, best.rent_per_pound, worst.name, worst.rent_per_pound,
    );
    let answer = (if is_even { "Yes." } else { "No." }, is_even);
    Some(finding("Are the colour groups even?", answer, evidence))
}
