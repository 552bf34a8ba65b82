//! The agents that come with the game.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::easy::Easy;
use super::judgement::weights::Style;
use super::steady::Steady;
use super::{Agent, Buyer, Expert, Random};
use crate::dice::Seed;

/// One of the built-in agents, by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum AgentKind {
    /// Plausible, with a beginner's mistakes.
    Easy,
    /// Sound rules of thumb.
    Steady,
    /// The strongest, which watches its rivals and learns how they bid.
    Expert,
    /// [`Buyer`].
    Buyer,
    /// [`Random`].
    Random,
}

impl AgentKind {
    /// Every built-in agent, in the order that set-up offers them.
    pub const ALL: &[Self] = &[Self::Easy, Self::Steady, Self::Expert, Self::Buyer, Self::Random];

    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Steady => "steady",
            Self::Expert => "expert",
            Self::Buyer => "buyer",
            Self::Random => "random",
        }
    }

    /// The agent with this name.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|kind| kind.name().eq_ignore_ascii_case(name))
    }

    /// A new agent of this kind, ready to [`begin`](Agent::begin).
    pub fn create(self) -> Box<dyn Agent> {
        match self {
            Self::Easy => Box::new(Easy::new(Seed(0))),
            Self::Steady => Box::new(Steady::default()),
            Self::Expert => Box::new(Expert::new(Style::TUNED)),
            Self::Buyer => Box::new(Buyer),
            Self::Random => Box::new(Random::new(Seed(0))),
        }
    }
}

impl fmt::Display for AgentKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
