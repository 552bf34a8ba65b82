//! An edition before it has been checked, and the checks.

use super::effect::Need;
use super::{
    CardId, Currency, Deck, DeckId, Effect, Group, GroupId, MAX_CARDS, MAX_DECKS, MAX_SQUARES,
    Money, Square, SquareId, SquareKind,
};

/// The fewest squares that a board can have.
const MIN_SQUARES: usize = 8;

/// The contents of an edition, free to be changed. [`Edition::new`](super::Edition::new) checks them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Draft {
    /// The squares, clockwise from Go.
    pub squares: Vec<Square>,
    /// The colour groups.
    pub groups: Vec<Group>,
    /// The decks, in sheet order.
    pub decks: Vec<Deck>,
    /// What each player begins with (SETUP-2).
    pub starting_cash: Money,
    /// What it costs to leave jail at once (JAIL-2).
    pub jail_fee: Money,
    /// The sign before its sums.
    pub currency: Currency,
}

/// No squares, groups or decks yet, with £1,500 to start and a £50 jail fee.
impl Default for Draft {
    fn default() -> Self {
        Self {
            squares: Vec::new(),
            groups: Vec::new(),
            decks: Vec::new(),
            starting_cash: Money::new(1500),
            jail_fee: Money::new(50),
            currency: Currency::default(),
        }
    }
}

/// A reason why no game can be played on a draft.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// The board cannot be laid out as a ring with four corners.
    #[error("the board has {0} squares, but needs a multiple of four from 8 to 64")]
    BoardSize(usize),
    /// Square 1 is not Go.
    #[error("square 1 must be Go")]
    NoGo,
    /// There is no jail.
    #[error("the board has no jail")]
    NoJail,
    /// A Go or a jail after the first.
    #[error("square {0} is a second Go or a second jail, but a board has one of each")]
    Repeated(SquareId),
    /// A square names a group or a deck that is not there, or lists no rents.
    #[error("square {0} lacks its group, its deck or its rents")]
    Incomplete(SquareId),
    /// A colour group has no street.
    #[error("colour group {} has no street", .0.index() + 1)]
    EmptyGroup(GroupId),
    /// There are more decks than a game can hold.
    #[error("there are {0} decks, but the most is {MAX_DECKS}")]
    TooManyDecks(usize),
    /// A deck has more cards than a game can hold.
    #[error("deck {} has more than {MAX_CARDS} cards", .0.index() + 1)]
    TooManyCards(DeckId),
    /// A card names a square or a deck that is not there.
    #[error("card {} of deck {} leads nowhere", .0.index() + 1, .0.deck().index() + 1)]
    CardToNowhere(CardId),
    /// A sum is over [`Money::LIMIT`].
    #[error("{0} is over the limit of {limit}", limit = Money::LIMIT)]
    SumTooLarge(Money),
}

impl Draft {
    /// Everything that would stop a game on this draft.
    pub(super) fn flaws(&self) -> Vec<Flaw> {
        let size = self.squares.len();
        let mut flaws = Vec::new();
        if !(MIN_SQUARES..=MAX_SQUARES).contains(&size) || !size.is_multiple_of(4) {
            flaws.push(Flaw::BoardSize(size));
        }
        self.check_squares(&mut flaws);
        self.check_decks(&mut flaws);
        flaws.extend(self.sums().filter(|&sum| sum > Money::LIMIT).map(Flaw::SumTooLarge));
        flaws
    }

    pub(super) fn has(&self, test: impl Fn(&SquareKind) -> bool) -> bool {
        self.squares.iter().any(|square| test(&square.kind))
    }

    /// Whether any card does this.
    pub(crate) fn has_effect(&self, effect: Effect) -> bool {
        self.decks.iter().flat_map(|deck| &deck.cards).any(|card| card.effect == effect)
    }

    fn check_squares(&self, flaws: &mut Vec<Flaw>) {
        if !matches!(self.squares.first(), Some(Square { kind: SquareKind::Go { .. }, .. })) {
            flaws.push(Flaw::NoGo);
        }
        let mut jail_seen = false;
        for (index, square) in self.squares.iter().take(MAX_SQUARES).enumerate() {
            let id = SquareId::from_index(index);
            flaws.extend(match &square.kind {
                SquareKind::Go { .. } if index > 0 => Some(Flaw::Repeated(id)),
                SquareKind::Jail => {
                    std::mem::replace(&mut jail_seen, true).then_some(Flaw::Repeated(id))
                }
                SquareKind::Street { group, .. } if group.index() >= self.groups.len() => {
                    Some(Flaw::Incomplete(id))
                }
                SquareKind::Card { deck } if deck.index() >= self.decks.len() => {
                    Some(Flaw::Incomplete(id))
                }
                SquareKind::Station { rents, .. } | SquareKind::Utility { rents, .. }
                    if rents.is_empty() =>
                {
                    Some(Flaw::Incomplete(id))
                }
                _ => None,
            });
        }
        if !jail_seen {
            flaws.push(Flaw::NoJail);
        }
        for id in (0..=u8::MAX).take(self.groups.len()).map(GroupId::new) {
            if !self.has(|kind| matches!(kind, SquareKind::Street { group, .. } if *group == id)) {
                flaws.push(Flaw::EmptyGroup(id));
            }
        }
    }

    fn check_decks(&self, flaws: &mut Vec<Flaw>) {
        if self.decks.len() > MAX_DECKS {
            flaws.push(Flaw::TooManyDecks(self.decks.len()));
        }
        for (id, deck) in (0..=u8::MAX).map(DeckId::new).zip(&self.decks) {
            if deck.cards.len() > MAX_CARDS {
                flaws.push(Flaw::TooManyCards(id));
            }
            for (index, card) in (0..=u8::MAX).zip(&deck.cards) {
                if !self.can_obey(card.effect) {
                    flaws.push(Flaw::CardToNowhere(CardId::new(id, index)));
                }
            }
        }
    }

    pub(super) fn can_obey(&self, mut effect: Effect) -> bool {
        effect.need().is_none_or(|need| match need {
            Need::Square(square) => square.index() < self.squares.len(),
            Need::Deck(deck) => deck.index() < self.decks.len(),
            Need::Station => self.has(|kind| matches!(kind, SquareKind::Station { .. })),
            Need::Utility => self.has(|kind| matches!(kind, SquareKind::Utility { .. })),
        })
    }

    /// Every sum that the draft names.
    fn sums(&self) -> impl Iterator<Item = Money> {
        let on_squares = self.squares.iter().flat_map(|square| match &square.kind {
            SquareKind::Go { salary: sum } | SquareKind::Tax { amount: sum } => vec![*sum],
            SquareKind::Street { price, rents, .. } => [&[*price], &rents[..]].concat(),
            SquareKind::Station { price, rents } | SquareKind::Utility { price, rents } => {
                [&[*price], &rents[..]].concat()
            }
            _ => Vec::new(),
        });
        let cards = self.decks.iter().flat_map(|deck| &deck.cards);
        let on_cards = cards.flat_map(|card| card.effect.sums());
        let buildings = self.groups.iter().flat_map(|group| [group.house, group.hotel]);
        on_squares.chain(on_cards).chain(buildings).chain([self.starting_cash, self.jail_fee])
    }
}
