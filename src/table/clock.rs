//! The abridged game's clock. It is told how much time has passed, and reads no clock itself.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// What a turn is taken to last before any has been timed.
const USUAL_TURN: Duration = Duration::from_secs(10);

/// The time left in the game, and the limit on a turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Clock {
    /// The time agreed, and what is left of it. Nothing in a full game.
    pub length: Option<Duration>,
    pub left: Option<Duration>,
    pub turn_limit: Option<Duration>,
}

impl Clock {
    pub fn new(length: Option<Duration>, turn_limit: Option<Duration>) -> Self {
        Self { length, left: length, turn_limit }
    }

    pub fn advance(&mut self, passed: Duration) {
        self.left = self.left.map(|left| left.saturating_sub(passed));
    }

    /// About how many rounds will follow this one, at the pace of those `finished` so far.
    pub fn rounds_left(&self, finished: usize, players: usize) -> Option<u32> {
        let (length, left) = self.length.zip(self.left)?;
        // A round at the usual pace steadies the first guesses, and half of this one is played.
        let spent = length.saturating_sub(left).saturating_add(USUAL_TURN * players as u32);
        Some((left.div_duration_f64(spent) * (finished as f64 + 1.5)).round() as u32)
    }

    pub fn has_run_out(&self) -> bool {
        self.left == Some(Duration::ZERO)
    }
}
