//! All that is wrong or odd in a draft, and where. The loader and the studio both ask here.

use super::sheet::{Cause, clean, is_same_name, quoted};
use super::{
    CardId, DeckId, Draft, Flaw, GroupId, MAX_CARDS, MAX_DECKS, MAX_SQUARES, Money, SquareId,
    SquareKind,
};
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
    /// What the loader reports it as.
    pub cause: Cause,
    pub found: String,
    pub advice: String,
}

impl Site {
    pub(super) fn remark(
        self,
        cause: Cause,
        found: impl Into<String>,
        advice: impl Into<String>,
    ) -> Remark {
        let gravity = if cause.is_warning() { Gravity::Odd } else { Gravity::Fault };
        Remark { site: self, gravity, cause, found: found.into(), advice: advice.into() }
    }

    /// What is wrong with the words that stand here, if anything.
    pub(crate) fn check_text(self, text: &str, what: &str, most: usize) -> Option<Remark> {
        let length = text.chars().count();
        let (cause, found, advice) = if text.trim().is_empty() {
            (Cause::Square, "is blank".to_owned(), "write something".to_owned())
        } else if length > most {
            (Cause::Limit, format!("has {length} characters"), format!("the limit is {most}"))
        } else if text.contains(is_control) {
            (Cause::Value, "has a control character".to_owned(), "type it again".to_owned())
        } else if clean(text) != text {
            (Cause::Value, "has spaces or marks that cannot be seen".into(), "type it again".into())
        } else {
            return None;
        };
        Some(self.remark(cause, format!("{what} {found}"), advice))
    }
}

impl Draft {
    /// Its faults, and then its oddities. With no fault, it can be kept in spreadsheets.
    pub(crate) fn remarks(&self) -> Vec<Remark> {
        let mut remarks: Vec<_> = self.flaws().into_iter().map(|it| self.place_flaw(it)).collect();
        remarks.extend(self.text_remarks());
        self.remark_on_squares(&mut remarks);
        self.remark_on_groups(&mut remarks);
        self.remark_on_decks(&mut remarks);
        remarks.sort_by_key(|remark| remark.gravity);
        remarks
    }

    fn place_flaw(&self, flaw: Flaw) -> Remark {
        let (size, plainly) = (self.squares.len(), flaw.to_string());
        let name = |square: SquareId| self.squares.get(square.index()).map(|it| quoted(&it.name));
        match flaw {
            Flaw::BoardSize(_) => {
                let cause = if size > MAX_SQUARES { Cause::Limit } else { Cause::Position };
                let nearest = (size + 2).clamp(8, MAX_SQUARES) / 4 * 4;
                let advice = format!(
                    "it needs a multiple of four from 8 to {MAX_SQUARES}, such as {nearest}"
                );
                Site::Board.remark(cause, format!("the board has {size} squares"), advice)
            }
            Flaw::NoGo => {
                let found =
                    name(SquareId::GO).map(|name| format!("the first square, {name}, is not Go"));
                Site::Square(SquareId::GO).remark(
                    Cause::Square,
                    found.unwrap_or(plainly),
                    "put Go first",
                )
            }
            Flaw::NoJail => {
                let corner = SquareId::at(size / 4 + 1).filter(|_| size > 0);
                let advice = "make one square, such as this, the jail";
                corner.map_or(Site::Board, Site::Square).remark(Cause::Square, plainly, advice)
            }
            Flaw::Repeated(square) => {
                let jail = self.squares.iter().position(|it| it.kind == SquareKind::Jail);
                let (what, first) = match jail {
                    Some(jail) if self.squares[square.index()].kind == SquareKind::Jail => {
                        ("jail", jail + 1)
                    }
                    _ => ("Go", 1),
                };
                let name = name(square).unwrap_or_default();
                let found = format!("{name} is a second {what}, after square {first}");
                Site::Square(square).remark(Cause::Square, found, format!("a board has one {what}"))
            }
            Flaw::Incomplete(it) => Site::Square(it).remark(Cause::Square, plainly, "fill it in"),
            Flaw::EmptyGroup(group) => {
                Site::Group(group).remark(Cause::Square, plainly, "give it one, or remove it")
            }
            Flaw::TooManyDecks(count) => {
                let names: Vec<_> = self.decks.iter().map(|deck| quoted(&deck.name)).collect();
                let found = format!("there are {count} decks: {}", names.join(", "));
                Site::Board.remark(Cause::Limit, found, format!("the limit is {MAX_DECKS}"))
            }
            Flaw::TooManyCards(deck) => {
                let found = format!("the deck has {} cards", self.decks[deck.index()].cards.len());
                let extra = Site::Card(CardId::new(deck, MAX_CARDS as u8));
                extra.remark(Cause::Limit, found, format!("the limit is {MAX_CARDS}"))
            }
            Flaw::CardToNowhere(card) => {
                Site::Card(card).remark(Cause::Card, plainly, "choose somewhere else")
            }
            Flaw::SumTooLarge(_) => Site::Board.remark(Cause::Limit, plainly, "make it smaller"),
        }
    }

    /// The faults of its names, its cards' texts and its sign.
    pub(crate) fn text_remarks(&self) -> Vec<Remark> {
        let sign = self.currency.to_string();
        let mut remarks = vec![Site::Board.check_text(&sign, "the currency sign", MAX_NAME)];
        for (id, square) in (0..MAX_SQUARES).map(SquareId::from_index).zip(&self.squares) {
            let what = format!("the name of square {id}");
            remarks.push(Site::Name(id).check_text(&square.name, &what, MAX_NAME));
        }
        for (id, group) in (0..=u8::MAX).map(GroupId::new).zip(&self.groups) {
            remarks.push(Site::Group(id).check_text(&group.name, "a group's name", MAX_NAME));
        }
        for (id, deck) in (0..=u8::MAX).map(DeckId::new).zip(&self.decks) {
            remarks.push(Site::Deck(id).check_text(&deck.name, "a deck's name", MAX_NAME));
            for (index, card) in (0..=u8::MAX).zip(&deck.cards) {
                let site = Site::Card(CardId::new(id, index));
                remarks.push(site.check_text(&card.text, "a card's text", MAX_SENTENCE));
            }
        }
        remarks.into_iter().flatten().collect()
    }

    fn remark_on_squares(&self, remarks: &mut Vec<Remark>) {
        for (id, square) in (0..MAX_SQUARES).map(SquareId::from_index).zip(&self.squares) {
            let (name, rents) = (quoted(&square.name), square.kind.rents());
            if square.kind.price() == Some(Money::ZERO) {
                let (found, advice) =
                    (format!("{name} costs nothing"), "a property usually has a price");
                remarks.push(Site::Price(id).remark(Cause::Odd, found, advice));
            }
            if rents.len() > MAX_SQUARES {
                let found = format!("{name} has {} rents", rents.len());
                remarks.push(Site::Square(id).remark(
                    Cause::Limit,
                    found,
                    "nobody can own so many",
                ));
            }
            for (level, pair) in (1..).zip(rents.windows(2)).filter(|(_, it)| it[1] < it[0]) {
                let [before, after] = [pair[0], pair[1]].map(|it| self.currency.write(it));
                let found = format!("the rent of {name} falls from {before} to {after}");
                let is_street = matches!(square.kind, SquareKind::Street { .. });
                let advice = format!(
                    "rents usually rise with each {}",
                    if is_street { "building" } else { "one owned" }
                );
                remarks.push(Site::Rent(id, level).remark(Cause::Odd, found, advice));
            }
        }
    }

    fn remark_on_groups(&self, remarks: &mut Vec<Remark>) {
        for (id, group) in (0..=u8::MAX).map(GroupId::new).zip(&self.groups) {
            let site = Site::Group(id);
            if self.groups[..id.index()].iter().any(|other| is_same_name(&other.name, &group.name))
            {
                let found = format!("two groups are called {}", quoted(&group.name));
                remarks.push(site.remark(Cause::Square, found, "give each a name of its own"));
            }
            if group.hotel == group.house * 5 && !group.house.is_zero() {
                let hotel = self.currency.write(group.hotel);
                let found = format!("a hotel at {hotel} costs as much as five houses");
                remarks.push(site.remark(
                    Cause::Odd,
                    found,
                    "that is charged on top of the four houses",
                ));
            }
        }
    }

    fn remark_on_decks(&self, remarks: &mut Vec<Remark>) {
        for (id, deck) in (0..=u8::MAX).map(DeckId::new).zip(&self.decks) {
            let (site, name, mut earlier) =
                (Site::Deck(id), quoted(&deck.name), self.decks[..id.index()].iter());
            if deck.slug().is_empty() && !deck.name.trim().is_empty() {
                let found = format!("{name} cannot name a deck");
                remarks.push(site.remark(Cause::Deck, found, "use a name with a letter in it"));
            } else if earlier
                .any(|it| it.slug() == deck.slug() || is_same_name(&it.name, &deck.name))
            {
                let found = format!("two decks are called {name}");
                remarks.push(site.remark(Cause::Deck, found, "give each a name of its own"));
            }
            if !self.has(|kind| *kind == SquareKind::Card { deck: id }) {
                let found = format!("no square draws from the deck {name}");
                remarks.push(site.remark(Cause::Deck, found, "give it a square, or remove it"));
            } else if deck.cards.is_empty() {
                let found = format!("the deck {name} has no cards");
                remarks.push(site.remark(
                    Cause::Odd,
                    found,
                    "its squares will do nothing (CARD-1)",
                ));
            }
        }
    }
}
