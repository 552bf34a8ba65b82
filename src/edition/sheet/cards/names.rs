//! The squares and decks that a card can name.

use super::super::problem::quoted;
use super::super::text::{self, Word};
use super::gist::Snag;
use crate::edition::{DeckId, Draft, MAX_SQUARES, Money, SquareId, SquareKind};

/// Something on the board that a card can name.
#[derive(Clone, Debug)]
pub(super) struct Named<T> {
    pub(super) name: String,
    pub(super) key: String,
    /// The key of its name with no abbreviation.
    pub(super) full_key: String,
    pub(super) id: T,
}

/// All that cards can name.
#[derive(Clone, Debug, Default)]
pub(in super::super) struct Names {
    pub(super) squares: Vec<Named<SquareId>>,
    pub(super) decks: Vec<Named<DeckId>>,
    kinds: Vec<SquareKind>,
}

/// The words with those of an address written out, so that "Park Ave" is "Park Avenue".
pub(super) fn unabbreviated(words: &[Word]) -> Vec<Word> {
    let pairs =
        [("ave", "avenue"), ("st", "street"), ("rd", "road"), ("pl", "place"), ("rr", "railroad")];
    let full =
        |word: &Word| pairs.into_iter().find(|it| it.0 == word.text).map(|it| it.1.to_owned());
    words
        .iter()
        .map(|it| Word { text: full(it).unwrap_or(it.text.clone()), ..it.clone() })
        .collect()
}

impl Names {
    pub(in super::super) fn new(draft: &Draft) -> Self {
        fn named<T>(name: &str, id: T) -> Named<T> {
            let full_key = text::key_of(&unabbreviated(&text::words(name)));
            Named { name: name.to_owned(), key: text::key(name), full_key, id }
        }
        let squares = draft.squares.iter().take(MAX_SQUARES).enumerate();
        let decks = (0..=u8::MAX).zip(&draft.decks);
        Self {
            squares: squares
                .map(|(index, it)| named(&it.name, SquareId::from_index(index)))
                .collect(),
            decks: decks.map(|(index, it)| named(&it.name, DeckId::new(index))).collect(),
            kinds: draft.squares.iter().map(|square| square.kind.clone()).collect(),
        }
    }

    /// The squares of one kind.
    pub(super) fn those(
        &self,
        test: fn(&SquareKind) -> bool,
    ) -> impl Iterator<Item = &Named<SquareId>> {
        self.squares.iter().zip(&self.kinds).filter(move |(_, kind)| test(kind)).map(|it| it.0)
    }

    pub(super) fn salary(&self) -> Option<Money> {
        if let Some(&SquareKind::Go { salary }) = self.kinds.first() { Some(salary) } else { None }
    }

    pub(super) fn square_at(&self, position: u64) -> Result<SquareId, Snag> {
        let size = self.squares.len();
        SquareId::at(position as usize).filter(|square| square.index() < size).ok_or_else(|| {
            let found = format!("names square {position}, which is not on the board");
            Snag::new(found, format!("positions run from 1 to {size}"))
        })
    }

    pub(super) fn unknown_deck(&self, name: &str) -> Snag {
        let decks = || self.decks.iter().map(|deck| deck.name.as_str());
        let advice =
            text::suggest(name, decks(), &format!("the decks are {}", text::listed(decks())));
        Snag::new(format!("names {}, which is not a deck", quoted(name)), advice)
    }
}
