//! What is kept of one game.

use crate::edition::Money;
use crate::game::{Ending, PerSeat, Seat, SeatSet, Verdict};

/// The parts that a win is counted in. Up to six winners share them exactly, so sums of wins are
/// whole numbers, and do not depend on the order of adding.
pub(crate) const PARTS_OF_A_WIN: u64 = 60;

/// How one game went.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct GameRecord {
    pub number: u64,
    pub verdict: Verdict,
    pub rounds: u32,
    pub turns: u64,
    pub throws: u64,
    pub worth: PerSeat<Money>,
    pub faults: PerSeat<u64>,
}

impl GameRecord {
    /// Whether it was still going at the round limit.
    pub fn is_limited(&self) -> bool {
        self.verdict.ending == Ending::Rounds
    }

    /// A seat's part of the win, from 0 to 1.
    #[cfg(feature = "cli")]
    pub fn win_of(&self, seat: Seat) -> f64 {
        parts_won(self.verdict.winners, seat) as f64 / PARTS_OF_A_WIN as f64
    }
}

/// How many of [`PARTS_OF_A_WIN`] go to a seat.
pub(super) fn parts_won(winners: SeatSet, seat: Seat) -> u64 {
    if winners.contains(seat) { PARTS_OF_A_WIN / winners.len() as u64 } else { 0 }
}
