//! What the machine reports, and why it may say no.

use super::{Face, Score, Seat, Sides, Throw};
use crate::Rule;

/// Something that happened in a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Event {
    /// The round with this target began, and every round score is zero.
    RoundBegan(Face),
    /// This player took the dice.
    TurnBegan(Seat),
    /// A throw was scored.
    Threw(Roll),
    /// This player gave up the dice.
    TurnEnded(Seat),
    /// This player's throw won the round.
    RoundWon(Seat),
    /// The last round has been played.
    GameOver,
}

/// One throw, and what came of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Roll {
    /// The round's number and target.
    pub target: Face,
    /// Who threw.
    pub seat: Seat,
    /// What the dice showed.
    pub throw: Throw,
    /// What that counted as.
    pub score: Score,
    /// The thrower's round score, with this throw in it.
    pub round_score: u16,
}

/// The reason that an input was refused. A refused input changes nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The throw shows a number that the dice do not have.
    #[error("the dice have only {0} sides")]
    NoSuchFace(Sides),
    /// The input belongs to another moment, as a throw does once the round is won.
    #[error("it is not the moment for that")]
    NotNow,
    /// The game has ended.
    #[error("the game is over")]
    GameOver,
}

impl Refusal {
    /// The rule that stands in the way.
    pub const fn rule(self) -> Rule {
        match self {
            Self::NoSuchFace(_) => Rule::Bunco1,
            Self::NotNow => Rule::Bunco7,
            Self::GameOver => Rule::Bunco2,
        }
    }
}
