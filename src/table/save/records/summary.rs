//! The last record of every save.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::bunco::Sides;
use crate::game::Token;
use crate::table::save::Kind;
use crate::text::listed;

/// What a list of games shows of one. `Display` gives it as a line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Summary {
    /// Bunco's players have no tokens.
    pub players: Vec<(Option<Token>, String)>,
    pub round: u32,
    /// Rounded up. Nothing in a game with no clock.
    pub minutes_left: Option<u64>,
    /// The dice of a game of Bunco, which has as many rounds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sides: Option<Sides>,
    pub over: bool,
    /// Whether it is played across machines.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub shared: bool,
}

impl Summary {
    pub fn kind(&self) -> Kind {
        if self.sides.is_some() { Kind::Bunco } else { Kind::Tycoon }
    }

    /// `Ada, Max and Ivy`.
    pub fn names(&self) -> String {
        listed(self.players.iter().map(|(_, name)| name.clone()))
    }

    /// `Round 12, 31 min left`, or `Bunco, round 2 of 6`.
    pub fn progress(&self) -> String {
        let progress = match (self.sides, self.minutes_left) {
            (Some(sides), _) => format!("Bunco, round {} of {sides}", self.round),
            (None, None) => format!("Round {}", self.round),
            (None, Some(0)) => format!("Round {}, the last", self.round),
            (None, Some(minutes)) => format!("Round {}, {minutes} min left", self.round),
        };
        if self.shared { format!("{progress}, with friends") } else { progress }
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Bunco's ten names, of up to a hundred letters each, would not fit on a line.
        let players = match self.players.len() {
            count @ 7.. => format!("{count} players"),
            _ => self.names(),
        };
        write!(f, "{players} · {}", self.progress())
    }
}
