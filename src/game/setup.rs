//! What is settled before the first throw: who plays, and with which options.

use std::fmt;
use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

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

/// What players may offer one another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Trading {
    /// Nothing.
    #[default]
    Off,
    /// Property for property (TRADE-2).
    Property,
    /// Property, with cash from one side (TRADE-3).
    Cash,
}

/// Who takes part in an auction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Bidders {
    /// Every lapped player (AUCTION-1).
    #[default]
    All,
    /// Neither the decliner nor jailed players (AUCTION-5).
    Others,
}

/// The options of a game. The default is the client's plain rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Options {
    /// What players may offer one another.
    pub trading: Trading,
    /// Who takes part in an auction.
    pub bidders: Bidders,
    /// The last round, if there is to be one (END-6).
    pub rounds: Option<NonZeroU32>,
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
