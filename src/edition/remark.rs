//! All that is wrong or odd in a draft, and where. The loader and the studio both ask here.

use super::{CardId, DeckId, Draft, Flaw, GroupId, MAX_SQUARES, Money, SquareId, SquareKind};
use crate::text::is_control;

/// In characters, for a square, a group, a deck or a token.
pub(crate) const MAX_NAME: usize = 100;
/// In characters, for a card's description, an action or a note.
pub(crate) const MAX_SENTENCE: usize = 1_000;

/// The part of a draft that a remark is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Site {
    Board,
    Square(SquareId),
    Name(SquareId),
    Price(SquareId),
    /// By its place in the square's list of rents.
    Rent(SquareId, usize),
    Group(GroupId),
    Deck(DeckId),
    Card(CardId),
}

/// How much a remark matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Gravity {
    /// No file with it would load.
    Fault,
    /// It is legal, but probably not meant.
    Odd,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Remark {
    pub site: Site,
    pub gravity: Gravity,
    pub found: String,
    pub advice: String,
}

impl Site {
    fn fault(self, found: impl Into<String>, advice: impl Into<String>) -> Remark {
        Remark { site: self, gravity: Gravity::Fault, found: found.into(), advice: advice.into() }
    }

    fn odd(self, found: String, advice: &str) -> Remark {
        Remark { gravity: Gravity::Odd, ..self.fault(found, advice) }
    }

    /// What is wrong with the words that stand here, if anything.
    pub(crate) fn check_text(self, text: &str, what: &str, most: usize) -> Option<Remark> {
        if text.trim().is_empty() {
            Some(self.fault(format!("{what} is blank"), "write something"))
        } else if text.chars().count() > most {
            Some(self.fault(format!("{what} is over the limit of {most} characters"), "shorten it"))
        } else if text.contains(is_control) {
            Some(self.fault(format!("{what} has a control character"), "type it again"))
        } else {
            None
        }
    }
}

impl Draft {
    /// Its faults, and then its oddities.
    pub(crate) fn remarks(&self) -> Vec<Remark> {
        let mut remarks: Vec<_> = self.flaws().into_iter().map(|it| self.place_flaw(it)).collect();
        self.remark_on_squares(&mut remarks);
        self.remark_on_groups(&mut remarks);
        self.remark_on_decks(&mut remarks);
        remarks.sort_by_key(|remark| remark.gravity);
        remarks
    }

    fn place_flaw(&self, flaw: Flaw) -> Remark {
        let (site, advice) = match flaw {
            Flaw::BoardSize(_) => (Site::Board, "add or remove squares"),
            Flaw::NoGo => (Site::Square(SquareId::GO), "put Go first"),
            Flaw::NoJail => (Site::Board, "make one square the jail"),
            Flaw::Repeated(square) => (Site::Square(square), "make it something else"),
            Flaw::Incomplete(square) => (Site::Square(square), "fill it in"),
            Flaw::EmptyGroup(group) => (Site::Group(group), "give it one, or remove it"),
            Flaw::TooManyDecks(_) => (Site::Board, "join two of them"),
            Flaw::TooManyCards(deck) => (Site::Deck(deck), "remove some"),
            Flaw::CardToNowhere(card) => (Site::Card(card), "choose somewhere else"),
            Flaw::SumTooLarge(_) => (Site::Board, "make it smaller"),
        };
        site.fault(flaw.to_string(), advice)
    }

    fn remark_on_squares(&self, remarks: &mut Vec<Remark>) {
        for (id, square) in (0..MAX_SQUARES).map(SquareId::from_index).zip(&self.squares) {
            let (name, what) = (&square.name, format!("the name of square {id}"));
            remarks.extend(Site::Name(id).check_text(name, &what, MAX_NAME));
            if square.kind.price() == Some(Money::ZERO) {
                let found = format!("\"{name}\" costs nothing");
                remarks.push(Site::Price(id).odd(found, "a property usually has a price"));
            }
            for (level, pair) in (1..).zip(square.kind.rents().windows(2)) {
                if pair[1] < pair[0] {
                    let [before, after] = [pair[0], pair[1]].map(|it| self.currency.write(it));
                    let found = format!("the rent of \"{name}\" falls from {before} to {after}");
                    let advice = match square.kind {
                        SquareKind::Street { .. } => "rents usually rise with each building",
                        _ => "rents usually rise with each one owned",
                    };
                    remarks.push(Site::Rent(id, level).odd(found, advice));
                }
            }
        }
    }

    fn remark_on_groups(&self, remarks: &mut Vec<Remark>) {
        for (id, group) in (0..=u8::MAX).map(GroupId::new).zip(&self.groups) {
            let site = Site::Group(id);
            remarks.extend(site.check_text(&group.name, "a group's name", MAX_NAME));
            let mut earlier = self.groups[..id.index()].iter();
            if earlier.any(|other| other.name.to_lowercase() == group.name.to_lowercase()) {
                let found = format!("two groups are called \"{}\"", group.name);
                remarks.push(site.fault(found, "give each a name of its own"));
            }
            if group.hotel == group.house * 5 && !group.house.is_zero() {
                let hotel = self.currency.write(group.hotel);
                let found = format!("a hotel at {hotel} costs as much as five houses");
                remarks.push(site.odd(found, "that is charged on top of the four houses"));
            }
        }
    }

    fn remark_on_decks(&self, remarks: &mut Vec<Remark>) {
        for (id, deck) in (0..=u8::MAX).map(DeckId::new).zip(&self.decks) {
            let (site, name) = (Site::Deck(id), &deck.name);
            remarks.extend(site.check_text(name, "a deck's name", MAX_NAME));
            if deck.slug().is_empty() && !name.trim().is_empty() {
                let found = format!("\"{name}\" cannot name a deck");
                remarks.push(site.fault(found, "use a name with a letter in it"));
            } else if self.decks[..id.index()].iter().any(|other| other.slug() == deck.slug()) {
                let found = format!("two decks are called \"{name}\"");
                remarks.push(site.fault(found, "give each a name of its own"));
            }
            if !self.has(|kind| *kind == SquareKind::Card { deck: id }) {
                let found = format!("no square draws from the deck \"{name}\"");
                remarks.push(site.fault(found, "give it a square, or remove it"));
            } else if deck.cards.is_empty() {
                let found = format!("the deck \"{name}\" has no cards");
                remarks.push(site.odd(found, "its squares will do nothing (CARD-1)"));
            }
            for (index, card) in (0..=u8::MAX).zip(&deck.cards) {
                let site = Site::Card(CardId::new(id, index));
                remarks.extend(site.check_text(&card.text, "a card's text", MAX_SENTENCE));
            }
        }
    }
}
