//! Decks and their cards.

use serde::{Deserialize, Serialize};

use super::Effect;

/// The most decks that an edition can have.
pub const MAX_DECKS: usize = 4;

/// The most cards that a deck can have.
pub const MAX_CARDS: usize = 64;

/// The most cards that one throw draws (CARD-8).
pub(crate) const MAX_DRAWS: u8 = 8;

/// A deck, by its place in sheet order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct DeckId(u8);

impl DeckId {
    /// The deck at this place in sheet order, from 0.
    pub const fn new(index: u8) -> Self {
        Self(index)
    }

    /// Its place in sheet order, from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// One card of one deck. Cards compare in sheet order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct CardId {
    deck: DeckId,
    index: u8,
}

impl CardId {
    /// The card at this place in the deck's sheet order, from 0.
    pub const fn new(deck: DeckId, index: u8) -> Self {
        Self { deck, index }
    }

    /// The deck that it belongs to.
    pub const fn deck(self) -> DeckId {
        self.deck
    }

    /// Its place in the deck's sheet order, from 0.
    pub const fn index(self) -> usize {
        self.index as usize
    }
}

/// A deck of cards in sheet order.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deck {
    /// The name of the squares that draw from it.
    pub name: String,
    /// Its cards.
    pub cards: Vec<Card>,
}

impl Deck {
    /// A deck with this name and these cards.
    pub fn new(name: impl Into<String>, cards: Vec<Card>) -> Self {
        Self { name: name.into(), cards }
    }

    /// How scenarios and JSON name it: in lower case with hyphens, as `pot-luck`.
    pub fn slug(&self) -> String {
        let name = self.name.to_lowercase().replace(['\'', '’'], "");
        let words = name.split(|c: char| c.is_whitespace() || c.is_ascii_punctuation());
        words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-")
    }
}

/// A card.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Card {
    /// What the player reads.
    pub text: String,
    /// What happens.
    pub effect: Effect,
}

impl Card {
    /// A card with this text and effect.
    pub fn new(text: impl Into<String>, effect: Effect) -> Self {
        Self { text: text.into(), effect }
    }
}
