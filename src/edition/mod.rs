//! The board and the decks, as plain data.
//!
//! An [`Edition`] is a [`Draft`] that has passed its checks, so the game never meets a card that
//! leads nowhere or a board without a jail.

mod built_in;
pub(crate) mod bundle;
mod card;
mod currency;
#[cfg(feature = "cli")]
mod described;
mod description;
mod draft;
#[cfg(feature = "gui")]
pub(crate) mod edit;
mod effect;
#[cfg(feature = "cli")]
mod face;
mod money;
mod odds;
pub(crate) mod picture;
mod place;
#[cfg(feature = "cli")]
pub(crate) mod print;
mod record;
pub(crate) mod remark;
pub mod sheet;
mod square;
#[cfg(test)]
mod tests;
mod tiny;

pub(crate) use card::MAX_DRAWS;
pub use card::{Card, CardId, Deck, DeckId, MAX_CARDS, MAX_DECKS};
pub use currency::{Currency, NotASign};
pub use description::Description;
pub use draft::{Draft, Flaw};
pub use effect::{Effect, SpecialRent};
pub use money::Money;
pub use odds::Odds;
pub use place::{MAX_SQUARES, SquareId, SquareSet, Squares};
pub(crate) use record::EditionRecord;
pub use square::{Colour, Group, GroupId, Square, SquareKind};

/// A board and its decks, checked and ready to play on.
///
/// Methods that take an id panic if it is not from this edition.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edition {
    draft: Draft,
    // The rest is worked out from the draft once, so that no turn has to search the board.
    salary: Money,
    jail: SquareId,
    streets: SquareSet,
    stations: SquareSet,
    utilities: SquareSet,
    families: [SquareSet; MAX_SQUARES],
    rents: Vec<Vec<Money>>,
    gives_throws: bool,
}

/// Why a draft is not an edition: all its flaws.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.iter().map(Flaw::to_string).collect::<Vec<_>>().join("; "))]
pub struct Flaws(pub Vec<Flaw>);

impl Edition {
    /// Checks a draft.
    pub fn new(draft: Draft) -> Result<Self, Flaws> {
        let flaws = draft.flaws();
        if !flaws.is_empty() {
            return Err(Flaws(flaws));
        }
        let those = |test: &dyn Fn(&SquareKind) -> bool| -> SquareSet {
            let indices = 0..draft.squares.len();
            indices
                .filter(|&index| test(&draft.squares[index].kind))
                .map(SquareId::from_index)
                .collect()
        };
        let stations = those(&|kind| matches!(kind, SquareKind::Station { .. }));
        let utilities = those(&|kind| matches!(kind, SquareKind::Utility { .. }));
        let (mut salary, mut jail) = (Money::ZERO, SquareId::GO);
        let mut families = [SquareSet::EMPTY; MAX_SQUARES];
        for (index, square) in draft.squares.iter().enumerate() {
            match square.kind {
                SquareKind::Go { salary: sum } => salary = sum,
                SquareKind::Jail => jail = SquareId::from_index(index),
                SquareKind::Station { .. } => families[index] = stations,
                SquareKind::Utility { .. } => families[index] = utilities,
                SquareKind::Street { group: own, .. } => {
                    families[index] = those(
                        &|kind| matches!(kind, SquareKind::Street { group, .. } if *group == own),
                    );
                }
                _ => {}
            }
        }
        let streets = those(&|kind| matches!(kind, SquareKind::Street { .. }));
        let rents = draft.squares.iter().map(|square| square.kind.rents().to_vec()).collect();
        let gives_throws = draft.has_effect(Effect::Again);
        Ok(Self {
            draft,
            salary,
            jail,
            streets,
            stations,
            utilities,
            families,
            rents,
            gives_throws,
        })
    }

    /// Its contents. A clone of them is the start of a variation.
    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    /// The number of squares.
    #[inline]
    pub fn size(&self) -> usize {
        self.draft.squares.len()
    }

    /// Every square, clockwise from Go.
    pub fn squares(&self) -> impl Iterator<Item = (SquareId, &Square)> {
        (0..).map(SquareId::from_index).take(self.size()).zip(&self.draft.squares)
    }

    /// Whether the board reaches as far as this square.
    #[inline]
    pub fn has(&self, square: SquareId) -> bool {
        square.index() < self.size()
    }

    /// One square.
    #[inline]
    pub fn square(&self, square: SquareId) -> &Square {
        &self.draft.squares[square.index()]
    }

    /// A property's price; nothing for any other square.
    #[inline]
    pub fn price(&self, square: SquareId) -> Money {
        self.square(square).kind.price().unwrap_or_default()
    }

    /// A property's listed rents: by buildings for a street, and otherwise by the number owned.
    #[inline(always)]
    pub(crate) fn rents(&self, square: SquareId) -> &[Money] {
        &self.rents[square.index()]
    }

    /// What mortgaging a property pays, and lifting the mortgage costs (FUNDS-4, FUNDS-6).
    #[inline]
    pub fn mortgage_value(&self, square: SquareId) -> Money {
        Money::new(self.price(square).pounds() / 2)
    }

    /// A street's colour group.
    #[inline]
    pub fn group_of(&self, square: SquareId) -> Option<&Group> {
        match self.square(square).kind {
            SquareKind::Street { group, .. } => Some(&self.draft.groups[group.index()]),
            _ => None,
        }
    }

    /// The properties that count together with this one, itself included: its colour group, all
    /// the stations or all the utilities. Empty for a square that is no property.
    #[inline]
    pub fn family(&self, square: SquareId) -> SquareSet {
        self.families[square.index()]
    }

    /// Each colour group in board order, then the stations, then the utilities.
    pub fn families(&self) -> impl Iterator<Item = SquareSet> {
        let firsts = self.streets.filter(|street| self.family(street).first() == Some(street));
        let groups = firsts.iter().map(|street| self.family(street));
        groups.chain([self.stations, self.utilities]).filter(|family| !family.is_empty())
    }

    /// The squares that take buildings.
    #[inline]
    pub fn streets(&self) -> SquareSet {
        self.streets
    }

    /// The stations.
    #[inline]
    pub fn stations(&self) -> SquareSet {
        self.stations
    }

    /// The utilities.
    #[inline]
    pub fn utilities(&self) -> SquareSet {
        self.utilities
    }

    /// Every square that can be owned.
    #[inline]
    pub fn properties(&self) -> SquareSet {
        self.streets | self.stations | self.utilities
    }

    /// The jail square.
    #[inline]
    pub fn jail(&self) -> SquareId {
        self.jail
    }

    /// What Go pays.
    #[inline]
    pub fn salary(&self) -> Money {
        self.salary
    }

    /// What each player begins with.
    pub fn starting_cash(&self) -> Money {
        self.draft.starting_cash
    }

    /// What it costs to leave jail at once.
    #[inline]
    pub fn jail_fee(&self) -> Money {
        self.draft.jail_fee
    }

    /// The sign before its sums.
    pub fn currency(&self) -> Currency {
        self.draft.currency
    }

    /// Every deck, in sheet order.
    pub fn decks(&self) -> impl Iterator<Item = (DeckId, &Deck)> {
        (0..).map(DeckId::new).zip(&self.draft.decks)
    }

    /// One deck.
    #[inline]
    pub fn deck(&self, deck: DeckId) -> &Deck {
        &self.draft.decks[deck.index()]
    }

    /// Whether the card is one of this edition's.
    pub(crate) fn has_card(&self, card: CardId) -> bool {
        let deck = self.draft.decks.get(card.deck().index());
        deck.is_some_and(|deck| card.index() < deck.cards.len())
    }

    /// Whether any card gives one more throw (CARD-10).
    #[inline]
    pub(crate) fn gives_throws(&self) -> bool {
        self.gives_throws
    }

    /// One card.
    #[inline]
    pub fn card(&self, card: CardId) -> &Card {
        &self.deck(card.deck()).cards[card.index()]
    }

    /// How often that many steps clockwise reach or cross Go, and where they end.
    #[inline(always)]
    pub(crate) fn ahead(&self, from: SquareId, steps: u8) -> (u8, SquareId) {
        let (reach, size) = (from.index() + usize::from(steps), self.size());
        // Dividing is slow, and hardly ever needed.
        let laps = if reach < 2 * size { usize::from(reach >= size) } else { reach / size };
        (laps as u8, SquareId::from_index(reach - laps * size))
    }

    /// Where that many steps anticlockwise end.
    #[inline]
    pub(crate) fn behind(&self, from: SquareId, steps: u8) -> SquareId {
        let size = self.size();
        SquareId::from_index((from.index() + size - usize::from(steps) % size) % size)
    }

    /// How many steps clockwise lead from one square to another: none, if they are the same.
    #[inline]
    pub fn distance(&self, from: SquareId, to: SquareId) -> u8 {
        ((to.index() + self.size() - from.index()) % self.size()) as u8
    }

    /// How many steps clockwise lead to the next of `targets`, which may be a whole lap away.
    pub(crate) fn distance_to_next(&self, from: SquareId, targets: SquareSet) -> u8 {
        let ahead = targets.iter().filter(|&target| target != from);
        ahead.map(|target| self.distance(from, target)).min().unwrap_or(self.size() as u8)
    }
}
