//! Where every card is: in its deck's pile, or in a player's hand.

use std::hash::{Hash, Hasher};

use super::Seat;
use super::seat::PerSeat;
use crate::dice::Generator;
use crate::edition::{CardId, DeckId, MAX_CARDS, MAX_DECKS};

/// A deck's cards, top first. Unused places stay zero, so that equal piles compare equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Pile {
    cards: [u8; MAX_CARDS],
    len: u8,
}

impl Default for Pile {
    fn default() -> Self {
        Self { cards: [0; MAX_CARDS], len: 0 }
    }
}

/// The piles, and the jail cards that players hold: a bit for each card of each deck.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cards {
    piles: [Pile; MAX_DECKS],
    hands: PerSeat<[u64; MAX_DECKS]>,
}

/// Most of the room is unused, and the model checker hashes every position that it meets.
impl Hash for Cards {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.piles.iter().for_each(|pile| pile.cards[..pile.len.into()].hash(hasher));
        let hands = self.hands.0.as_flattened().iter().enumerate();
        hands.filter(|&(_, &bits)| bits != 0).for_each(|held| held.hash(hasher));
    }
}

impl Cards {
    /// A deck's cards, top first.
    pub(super) fn pile(&self, deck: DeckId) -> impl Iterator<Item = CardId> {
        let pile = &self.piles[deck.index()];
        pile.cards[..pile.len.into()].iter().map(move |&index| CardId::new(deck, index))
    }

    /// A player's jail cards, in sheet order.
    pub(super) fn hand(&self, seat: Seat) -> impl Iterator<Item = CardId> + use<> {
        (0..).map(DeckId::new).zip(self.hands[seat]).flat_map(|(deck, mut bits)| {
            std::iter::from_fn(move || {
                let index = (bits != 0).then(|| bits.trailing_zeros())?;
                bits &= bits - 1;
                Some(CardId::new(deck, index as u8))
            })
        })
    }

    #[inline]
    pub(super) fn take_top(&mut self, deck: DeckId) -> Option<CardId> {
        let pile = &mut self.piles[deck.index()];
        pile.len = pile.len.checked_sub(1)?;
        let top = pile.cards[0];
        pile.cards.copy_within(1.., 0);
        pile.cards[MAX_CARDS - 1] = 0;
        Some(CardId::new(deck, top))
    }

    #[inline]
    pub(super) fn put_under(&mut self, card: CardId) {
        let pile = &mut self.piles[card.deck().index()];
        pile.cards[usize::from(pile.len)] = card.index() as u8;
        pile.len += 1;
    }

    pub(super) fn put_in_hand(&mut self, seat: Seat, card: CardId) {
        self.hands[seat][card.deck().index()] |= 1 << card.index();
    }

    /// Puts a player's first card in sheet order back under its deck (JAIL-3, DEBT-4).
    pub(super) fn give_back_first(&mut self, seat: Seat) -> Option<CardId> {
        let card = self.hand(seat).next()?;
        self.hands[seat][card.deck().index()] &= !(1 << card.index());
        self.put_under(card);
        Some(card)
    }

    /// Shuffles the cards that lie above all the `seen` ones, which have gone under in plain view.
    pub(super) fn shuffle_unseen(&mut self, seen: &[CardId], generator: &mut Generator) {
        for (deck, pile) in (0..).map(DeckId::new).zip(&mut self.piles) {
            let cards = &mut pile.cards[..pile.len.into()];
            let unseen =
                cards.iter().take_while(|&&it| !seen.contains(&CardId::new(deck, it))).count();
            cards[..unseen].sort_unstable();
            generator.shuffle(&mut cards[..unseen]);
        }
    }

    /// Shuffles every pile. Sorting first leaves no trace of the order that they had.
    pub(super) fn shuffle(&mut self, generator: &mut Generator) {
        self.shuffle_unseen(&[], generator);
    }
}
