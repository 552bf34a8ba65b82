//! The abridged game's clock. It is told how much time has passed, and reads no clock itself.

use std::time::Duration;

use serde::{Deserialize, Serialize};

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

    pub fn has_run_out(&self) -> bool {
        self.left == Some(Duration::ZERO)
    }
}
