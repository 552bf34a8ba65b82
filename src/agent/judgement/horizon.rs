//! How much of a game is left, by its round limit or its clock. Every valuation goes by it.

use super::Atlas;
use super::forecast::decay;
use crate::game::{PerSeat, Prompt, Seat, View};

/// How far ahead anyone looks in a game with no end in sight.
const LONG_GAME: u32 = 500;
/// Two moments, as parts of the time left, whose mean stands for all of it (Gauss's rule).
const MOMENTS: [f64; 2] = [0.211, 0.789];

#[derive(Clone, Copy)]
pub struct Horizon {
    /// For each player, the turns that their average rival has still to take: the rounds of rent.
    pub paydays: PerSeat<f64>,
    /// The chance that a property now on sale has been sold, at each of the moments.
    sold: [f64; 2],
}

impl Horizon {
    pub fn new(view: View<'_>, atlas: &Atlas) -> Self {
        let (players, mover, after) = (view.in_game(), view.turn(), rounds_left(view) - 1.0);
        let throws = view.doubles() > 0
            || view.turns_to_miss(mover) > 0
            || view.waiting().is_some_and(|it| it.prompt == Prompt::Roll);
        let to_move = players.filter(|seat| seat > mover || (seat == mover && throws));
        let rivals = players.len().saturating_sub(1).max(1) as f64;
        let landings = players.len() as f64 * atlas.typical_landings;
        Self {
            paydays: PerSeat(
                Seat::ALL.map(|seat| after + to_move.without(seat).len() as f64 / rivals),
            ),
            sold: MOMENTS.map(|moment| 1.0 - decay(landings * after * moment)),
        }
    }

    /// The part of the time left for which this many properties, now on sale, will all be sold.
    pub fn once_sold(&self, count: usize) -> f64 {
        let [early, late] = self.sold.map(|chance| (0..count).map(|_| chance).product::<f64>());
        early.midpoint(late)
    }
}

/// The rounds still to play, this one included.
pub fn rounds_left(view: View<'_>) -> f64 {
    f64::from(view.rounds_left().map_or(LONG_GAME, |left| left.min(LONG_GAME)) + 1)
}
