//! Who is winning.

use crate::agent::judgement::forecast::{Forecast, Model};
use crate::agent::judgement::whole_groups;
use crate::edition::{Money, SquareSet};
use crate::game::{PerSeat, Seat, SeatSet, View};

/// Each player's chance of winning at one moment.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Chances {
    shares: PerSeat<f64>,
    // The rest lets a review say what changed between two moments.
    pub(super) players: SeatSet,
    pub(super) groups: PerSeat<SquareSet>,
    pub(super) worth: PerSeat<Money>,
}

impl Chances {
    /// One seat's chance, from 0 to 1. Those of all seats add up to 1.
    pub fn of(&self, seat: Seat) -> f64 {
        self.shares[seat]
    }
}

/// Estimates each player's chance of winning, if all play equally well from here. The same game
/// always gives the same estimate, and one that is over gives its result.
pub fn chances(view: View<'_>) -> Chances {
    let shares = match view.verdict().map(|verdict| verdict.winners) {
        Some(winners) => {
            PerSeat(Seat::ALL.map(|seat| f64::from(winners.contains(seat)) / winners.len() as f64))
        }
        None => Forecast::new(view).chances(&Model::FITTED),
    };
    Chances {
        shares,
        players: view.in_game(),
        groups: PerSeat(Seat::ALL.map(|seat| whole_groups(view, view.holdings(seat)))),
        worth: PerSeat(Seat::ALL.map(|seat| view.worth(seat).total())),
    }
}
