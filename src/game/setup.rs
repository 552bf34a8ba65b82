//! What is settled before the first throw: who plays, and with which options.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Deal, Lap, Options};

impl Options {
    /// Whether everyone begins lapped (HOUSE-1, HOUSE-11).
    pub(crate) fn begins_lapped(self) -> bool {
        self.lap == Lap::Free || self.deal != Deal::Zero
    }
}

/// A playing piece, by which the notation names its player (SETUP-1).
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(rename_all = "lowercase")]
pub enum Token {
    /// The boot.
    #[default]
    Boot,
    /// The smartphone.
    Smartphone,
    /// The goblet.
    Goblet,
    /// The hatstand.
    Hatstand,
    /// The cat.
    Cat,
    /// The spoon.
    Spoon,
}

impl Token {
    /// All six.
    pub const ALL: [Self; 6] =
        [Self::Boot, Self::Smartphone, Self::Goblet, Self::Hatstand, Self::Cat, Self::Spoon];

    /// Its word in the notation.
    pub const fn word(self) -> &'static str {
        match self {
            Self::Boot => "boot",
            Self::Smartphone => "smartphone",
            Self::Goblet => "goblet",
            Self::Hatstand => "hatstand",
            Self::Cat => "cat",
            Self::Spoon => "spoon",
        }
    }
}

impl fmt::Display for Token {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.word())
    }
}

/// Who plays a seat. The rules differ only on retiring (END-4, END-5).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Control {
    /// A person.
    Person,
    /// An agent or a bot.
    Computer,
}

/// The players and options of a game that is about to begin.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// The seats, in order.
    pub players: Vec<(Token, Control)>,
    /// The options.
    pub options: Options,
}

impl Setup {
    /// These players, in seat order, with the default options.
    pub fn new(players: impl IntoIterator<Item = (Token, Control)>) -> Self {
        Self { players: players.into_iter().collect(), options: Options::default() }
    }

    /// That many computers, with the tokens in their usual order.
    pub fn computers(count: usize) -> Self {
        Self::new(
            Token::ALL.into_iter().cycle().take(count).map(|token| (token, Control::Computer)),
        )
    }
}
