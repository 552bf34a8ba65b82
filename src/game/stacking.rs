//! The order of the decks, which no view shows.

use super::Game;
use crate::edition::{CardId, DeckId};

impl Game {
    /// Stacks a deck, for the sandbox and the checker. A card that a player holds stays there.
    pub(crate) fn lift_to_top(&mut self, card: CardId) {
        let cards = &mut self.position.cards;
        let mut pile: Vec<_> = std::iter::from_fn(|| cards.take_top(card.deck())).collect();
        pile.sort_by_key(|&other| other != card);
        pile.into_iter().for_each(|card| cards.put_under(card));
    }

    /// Puts these cards on top of their decks, the first uppermost.
    pub(crate) fn stack(&mut self, cards: &[CardId]) {
        cards.iter().rev().for_each(|&card| self.lift_to_top(card));
    }

    /// The card that would be drawn next.
    pub(crate) fn top_card(&self, deck: DeckId) -> Option<CardId> {
        self.pile(deck).next()
    }

    /// A deck's cards, top first.
    pub(crate) fn pile(&self, deck: DeckId) -> impl Iterator<Item = CardId> {
        self.position.cards.pile(deck)
    }
}
