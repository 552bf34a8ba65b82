//! Claims: the scenarios' facts, joined, and said to be so always, never or sometimes.
//!
//! `docs/check.md` describes the language.

mod mistake;
mod read;
#[cfg(test)]
mod tests;

use std::fmt;
use std::ops::RangeInclusive;

pub(crate) use mistake::Mistake;

use super::scenario::Fact;
use crate::game::chart::StateId;
use crate::game::{Game, Prompt};

/// A claim about the games at one table. `Display` writes it as it was typed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Claim {
    text: String,
    pub mood: Mood,
    /// What a game must come to, to break an `always` or a `never` or to meet a `sometimes`.
    pub sought: Formula,
}

/// A claim's first word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mood {
    Always,
    Never,
    Sometimes,
}

/// Something that is so or not of a position. `someone` and `everyone` have been spelled out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Formula {
    Fact(Fact),
    /// The fact is so with one of these in place of its own number.
    Within(Fact, RangeInclusive<u64>),
    Not(Box<Formula>),
    All(Vec<Formula>),
    Any(Vec<Formula>),
}

impl Claim {
    /// Claims to begin from. Each can be read at any table on the standard board.
    #[cfg(any(feature = "gui", test))]
    pub const EXAMPLES: &[&str] = &[
        "never square 40 hotel",
        "always everyone cash > 0",
        "never cat out and square 2 mortgaged",
        "never waiting someone debt and square 4 houses >= 3",
        "sometimes cat jailed > 0 and boot owns 6 16",
        "sometimes parking >= 500",
    ];

    /// Whether it speaks of a vote, which a table of computers never holds (END-5).
    pub fn needs_people(&self) -> bool {
        self.sought.facts().iter().any(|(fact, _)| match **fact {
            Fact::Waiting(_, word) => word == Prompt::Vote.word(),
            Fact::State(state) => {
                [StateId::Voting.into(), StateId::Consulting.into()].contains(&state)
            }
            _ => false,
        })
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Formula {
    pub fn is_so(&self, game: &Game, round: u32) -> bool {
        match self {
            Self::Fact(fact) => fact.is_so(game, round),
            Self::Within(fact, range) => {
                fact.as_found(game, round).number().is_some_and(|number| range.contains(&number))
            }
            Self::Not(formula) => !formula.is_so(game, round),
            Self::All(parts) => parts.iter().all(|part| part.is_so(game, round)),
            Self::Any(parts) => parts.iter().any(|part| part.is_so(game, round)),
        }
    }

    /// Each fact in it, in order, with the numbers that are allowed if it has a number.
    pub fn facts(&self) -> Vec<(&Fact, Option<&RangeInclusive<u64>>)> {
        match self {
            Self::Fact(fact) => vec![(fact, None)],
            Self::Within(fact, range) => vec![(fact, Some(range))],
            Self::Not(formula) => formula.facts(),
            Self::All(parts) | Self::Any(parts) => parts.iter().flat_map(Self::facts).collect(),
        }
    }
}
