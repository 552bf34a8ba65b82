//! What the figures of many games say about an edition. The Lab and the search judge alike.

use crate::edition::Edition;
use crate::sim::{GroupReport, Report};

/// How many times the worst colour group's return the best may earn on an even board.
pub(crate) const EVEN_SPREAD: f64 = 2.5;

/// Whether colour groups with these returns count as even.
pub(crate) fn are_even(returns: impl Iterator<Item = f64> + Clone) -> bool {
    returns.clone().fold(0.0, f64::max) <= EVEN_SPREAD * returns.fold(f64::INFINITY, f64::min)
}

/// The colour groups that anybody bought, from the worst return to the best.
pub(crate) fn colour_groups<'a>(edition: &Edition, report: &'a Report) -> Vec<&'a GroupReport> {
    let is_bought =
        |it: &&GroupReport| it.squares.overlaps(edition.streets()) && !it.invested.is_zero();
    let mut groups: Vec<_> = report.groups.iter().filter(is_bought).collect();
    groups.sort_by(|a, b| a.rent_per_pound.total_cmp(&b.rent_per_pound));
    groups
}

/// The round by which half of all the games were over, unless half reached the limit.
pub(crate) fn median_length(report: &Report) -> Option<u32> {
    length_at(&report.lengths.ended, report.games.div_ceil(2))
}

/// The round by which that many games were over, if so many ended.
pub(super) fn length_at(ended: &[(u32, u64)], count: u64) -> Option<u32> {
    let mut seen = 0;
    ended.iter().find_map(|&(rounds, games)| {
        seen += games;
        (seen >= count).then_some(rounds)
    })
}
