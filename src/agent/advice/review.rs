//! Where a game was won and lost.

use super::Chances;
use crate::game::{Seat, View};

/// The most turning points that a review shows.
const MOST: usize = 5;
/// The least rise in a player's chance that is one.
const LEAST_SWING: f64 = 0.08;

/// A round in which one player's chance of winning leapt.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TurningPoint {
    /// The round, from 1: the leap is from `series[round - 1]` to `series[round]`.
    pub round: usize,
    /// Who gained.
    pub seat: Seat,
    /// Their chance before it.
    pub before: f64,
    /// Their chance after it.
    pub after: f64,
    /// What happened, in one sentence. It holds names from the edition, so show it as plain text.
    pub what: String,
}

/// The few greatest leaps of a game, in the order that they came. If none was great, it gives the
/// greatest that there was.
///
/// `series` has the [`chances`](super::chances) at the start of each round, and then at the end.
/// `view` is of the same game at any moment, and gives the names.
pub fn turning_points(view: View<'_>, series: &[Chances]) -> Vec<TurningPoint> {
    let rise = |round: usize, seat| series[round].of(seat) - series[round - 1].of(seat);
    let greatest = |round| {
        let rises = view.seats().iter().map(|seat| (round, seat, rise(round, seat)));
        rises.max_by(|a, b| a.2.total_cmp(&b.2)).filter(|leap| leap.2 > 0.0)
    };
    let mut leaps: Vec<_> = (1..series.len()).filter_map(greatest).collect();
    leaps.sort_by(|a, b| b.2.total_cmp(&a.2));
    leaps.truncate(leaps.iter().filter(|leap| leap.2 >= LEAST_SWING).count().clamp(1, MOST));
    leaps.sort_by_key(|leap| leap.0);
    let point = |(round, seat, _): (usize, Seat, f64)| {
        let (before, after) = (&series[round - 1], &series[round]);
        let what = cause(view, seat, before, after);
        TurningPoint { round, seat, before: before.of(seat), after: after.of(seat), what }
    };
    leaps.into_iter().map(point).collect()
}

/// The likeliest cause of a player's gain between two moments.
fn cause(view: View<'_>, seat: Seat, before: &Chances, after: &Chances) -> String {
    let fall = |seat: &Seat| before.of(*seat) - after.of(*seat);
    let rivals = before.players.without(seat).iter();
    let loser = rivals.max_by(|a, b| fall(a).total_cmp(&fall(b))).unwrap_or(seat);
    let (token, rival) = (view.token(seat), view.token(loser));
    let group = |more: &Chances, fewer: &Chances, seat| {
        let street = (more.groups[seat] - fewer.groups[seat]).first()?;
        view.edition().group_of(street).map(|group| &group.name)
    };
    let gained = after.worth[seat].saturating_sub(before.worth[seat]);
    let lost = before.worth[loser].saturating_sub(after.worth[loser]);
    if let Some(name) = group(after, before, seat) {
        format!("The {token} completed the {name} group.")
    } else if !after.players.contains(loser) {
        format!("The {rival} went out of the game.")
    } else if let Some(name) = group(before, after, loser) {
        format!("The {rival} had to break up the {name} group.")
    } else if !gained.is_zero() && !lost.is_zero() {
        format!("The {token} gained {gained} while the {rival} lost {lost}.")
    } else if !lost.is_zero() {
        format!("The {rival} lost {lost}.")
    } else {
        format!("The {token} gained ground on the {rival}.")
    }
}
