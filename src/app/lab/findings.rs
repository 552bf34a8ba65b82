//! An edition author's questions, answered in words from a run's figures.

use super::{Results, percent};
use crate::app::ui::Finding;
use crate::game::Trading;
use crate::sim::{GroupReport, Report, Score, ratio};

/// A seat's edge that players would notice, as a share of all wins.
const NOTICEABLE_EDGE: f64 = 0.02;
/// How many times the worst colour group's return the best may earn on an even board.
const EVEN_SPREAD: f64 = 2.5;

pub(super) fn of(Results { simulation, readings }: &Results) -> Vec<Finding> {
    let (report, streets) = (&readings.report, simulation.edition.streets());
    let bought =
        |group: &&GroupReport| group.squares.overlaps(streets) && !group.invested.is_zero();
    let groups = colour_groups(report.groups.iter().filter(bought).collect());
    [ending(report, simulation.options.trading), seats(report)].into_iter().chain(groups).collect()
}

fn finding(question: &str, (answer, good): (&str, bool), evidence: String) -> Finding {
    Finding { question: question.into(), answer: answer.into(), evidence: evidence.into(), good }
}

fn ending(report: &Report, trading: Trading) -> Finding {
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
        evidence += " Try trading, with agents that trade.";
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

fn colour_groups(mut groups: Vec<&GroupReport>) -> Option<Finding> {
    groups.sort_by(|a, b| a.rent_per_pound.total_cmp(&b.rent_per_pound));
    let [worst, .., best] = groups[..] else { return None };
    let is_even = best.rent_per_pound <= EVEN_SPREAD * worst.rent_per_pound;
    let evidence = format!(
        "{} earns the most, £{:.2} for each £1, and {} the least, £{:.2}. Within {EVEN_SPREAD} \
         times counts as even.",
        best.name, best.rent_per_pound, worst.name, worst.rent_per_pound,
    );
    let answer = (if is_even { "Yes." } else { "No." }, is_even);
    Some(finding("Are the colour groups even?", answer, evidence))
}
