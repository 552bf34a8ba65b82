//! The agents that come with the game.

use serde::{Deserialize, Serialize};
use strum::{Display, VariantNames};

use super::easy::Easy;
use super::judgement::weights::Style;
use super::master::{Intuition, Master};
use super::steady::Steady;
use super::{Agent, Buyer, Expert, Random};
use crate::dice::Seed;

/// One of the built-in agents, by name.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, Display, VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
#[non_exhaustive]
pub enum AgentKind {
    /// Plausible, with a beginner's mistakes.
    Easy,
    /// Sound rules of thumb.
    Steady,
    /// Watches its rivals and learns how they bid.
    Expert,
    /// [`Buyer`].
    Buyer,
    /// [`Random`].
    Random,
    /// The strongest, which foresees bids and trades by a learned sense of who is winning.
    Master,
}

impl AgentKind {
    /// Every built-in agent, in the order that set-up offers them.
    pub const ALL: &[Self] =
        &[Self::Easy, Self::Steady, Self::Expert, Self::Master, Self::Buyer, Self::Random];

    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        <Self as VariantNames>::VARIANTS[self as usize]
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
            Self::Master => Box::new(Master::new(Intuition::trained())),
            Self::Buyer => Box::new(Buyer),
            Self::Random => Box::new(Random::new(Seed(0))),
        }
    }
}
