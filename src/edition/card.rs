//! Decks, their cards, and what the cards do.

use serde::{Deserialize, Serialize};

use super::{Money, SquareId};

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

/// What a card does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Effect {
    /// The bank pays the player.
    Collect(Money),
    /// The player pays the bank.
    Pay(Money),
    /// The player pays onto Free Parking.
    Fine(Money),
    /// The player chooses between a fine and a card from this deck (CARD-6).
    FineOrDraw(Money, DeckId),
    /// Each other player pays the player (CARD-4).
    CollectEach(Money),
    /// The player pays each other player (CARD-4).
    PayEach(Money),
    /// The token goes forward to this square.
    Advance(SquareId),
    /// The token goes backward to this square.
    BackTo(SquareId),
    /// The token goes forward this many squares.
    Forward(u8),
    /// The token goes backward this many squares.
    Back(u8),
    /// The token goes forward to the next station.
    NextStation,
    /// The token goes forward to the next utility.
    NextUtility,
    /// The player pays the bank for their buildings (CARD-5).
    Repairs {
        /// The charge for each house.
        house: Money,
        /// The charge for each hotel.
        hotel: Money,
    },
    /// The player is sent to jail.
    Jail,
    /// The player keeps the card, to get out of jail with (CARD-7).
    Keep,
}
