//! The squares and decks that a card can name.

use super::gist::Snag;
use crate::edition::sheet::board::Family;
use crate::edition::sheet::text::{self, Word};
use crate::edition::{Currency, DeckId, Draft, MAX_SQUARES, SquareId, SquareKind};

/// Something on the board that a card can name.
#[derive(Clone, Debug)]
pub(super) struct Named<T> {
    pub name: String,
    pub key: String,
    /// The key of its name with no abbreviation.
    pub full_key: String,
    pub id: T,
}

/// All that cards can name.
#[derive(Clone, Debug, Default)]
pub(in crate::edition::sheet) struct Names {
    pub(super) squares: Vec<Named<SquareId>>,
    pub(super) kinds: Vec<SquareKind>,
    pub(super) decks: Vec<Named<DeckId>>,
    pub currency: Currency,
    /// The position that the board's own sheet gives to Go, and so do its codes.
    pub first: u64,
}

/// The words with those of an address written out, so that "Park Ave" is "Park Avenue".
pub(super) fn unabbreviated(words: &[Word]) -> Vec<Word> {
    let pairs = [("ave", "avenue"), ("st", "street"), ("rd", "road"), ("pl", "place")];
    let full = |word: &Word| {
        pairs.iter().find(|it| it.0 == word.text).map_or(&*word.text, |it| it.1).to_owned()
    };
    words.iter().map(|word| Word { text: full(word), ..word.clone() }).collect()
}

fn named<T>(id: T, name: &str) -> Named<T> {
    let full_key = text::key_of(&unabbreviated(&text::words(name)));
    Named { name: name.to_owned(), key: text::key(name), full_key, id }
}

impl Names {
    pub fn new(draft: &Draft, first: u64) -> Self {
        let squares = (0..MAX_SQUARES).map(SquareId::from_index).zip(&draft.squares);
        let (squares, kinds) =
            squares.map(|(id, it)| (named(id, &it.name), it.kind.clone())).unzip();
        let decks =
            (0..=u8::MAX).zip(&draft.decks).map(|(id, it)| named(DeckId::new(id), &it.name));
        Self { squares, kinds, decks: decks.collect(), currency: draft.currency, first }
    }

    /// The squares of one kind.
    pub(super) fn those(&self, kind: SquareKind) -> impl Iterator<Item = &Named<SquareId>> {
        self.squares.iter().zip(&self.kinds).filter(move |it| *it.1 == kind).map(|it| it.0)
    }

    pub(super) fn check_family(&self, family: Family) -> Result<(), Snag> {
        let found = format!("leads to a {}, but the board has none", family.noun(1));
        let member = self.kinds.iter().find_map(|kind| family.rents(kind));
        member.map(drop).ok_or(Snag::new(found, "name a square instead"))
    }

    pub(super) fn square_at(&self, position: u64) -> Result<SquareId, Snag> {
        let size = self.squares.len();
        SquareId::at(position as usize).filter(|square| square.index() < size).ok_or_else(|| {
            let found = format!("names square {position}, which is not on the board");
            Snag::new(found, format!("positions run from 1 to {size}"))
        })
    }
}
