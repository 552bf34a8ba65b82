//! The board and the decks, as saved games and edition files hold them. Groups and decks are
//! referred to by their place in the list, from 0.

use serde::{Deserialize, Serialize};

use super::{
    Card, Colour, Currency, Deck, DeckId, Draft, Edition, Effect, Flaws, Group, GroupId, Money,
    Square, SquareKind,
};

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct EditionRecord {
    starting_cash: Money,
    jail_fee: Money,
    #[serde(default, skip_serializing_if = "Currency::is_usual")]
    currency: Currency,
    squares: Vec<(String, Kind)>,
    groups: Vec<GroupRecord>,
    decks: Vec<DeckRecord>,
}

#[derive(Debug, Serialize, Deserialize)]
struct GroupRecord {
    name: String,
    colour: [u8; 3],
    house: Money,
    hotel: Money,
}

#[derive(Debug, Serialize, Deserialize)]
struct DeckRecord {
    name: String,
    cards: Vec<(String, Effect)>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Kind {
    Go { salary: Money },
    Street { group: u8, price: Money, rents: [Money; 6] },
    Station { price: Money, rents: Vec<Money> },
    Utility { price: Money, rents: Vec<Money> },
    Tax { amount: Money },
    Card { deck: u8 },
    Jail,
    FreeParking,
    GoToJail,
}

impl EditionRecord {
    pub fn of(edition: &Edition) -> Self {
        edition.draft().clone().into()
    }

    pub fn edition(self) -> Result<Edition, Flaws> {
        Edition::new(self.into())
    }
}

impl From<Draft> for EditionRecord {
    fn from(draft: Draft) -> Self {
        let Draft { squares, groups, decks, starting_cash, jail_fee, currency } = draft;
        let group = |Group { name, colour: Colour(red, green, blue), house, hotel }| GroupRecord {
            name,
            colour: [red, green, blue],
            house,
            hotel,
        };
        let card = |Card { text, effect }| (text, effect);
        let deck = |Deck { name, cards }| DeckRecord {
            name,
            cards: cards.into_iter().map(card).collect(),
        };
        Self {
            starting_cash,
            jail_fee,
            currency,
            squares: squares.into_iter().map(|Square { name, kind }| (name, kind.into())).collect(),
            groups: groups.into_iter().map(group).collect(),
            decks: decks.into_iter().map(deck).collect(),
        }
    }
}

impl From<EditionRecord> for Draft {
    fn from(record: EditionRecord) -> Self {
        let square = |(name, kind): (String, Kind)| Square::new(name, kind.into());
        let group = |GroupRecord { name, colour: [red, green, blue], house, hotel }| {
            Group::new(name, Colour(red, green, blue), house, hotel)
        };
        let card = |(text, effect): (String, Effect)| Card::new(text, effect);
        let deck =
            |DeckRecord { name, cards }| Deck::new(name, cards.into_iter().map(card).collect());
        Self {
            squares: record.squares.into_iter().map(square).collect(),
            groups: record.groups.into_iter().map(group).collect(),
            decks: record.decks.into_iter().map(deck).collect(),
            starting_cash: record.starting_cash,
            jail_fee: record.jail_fee,
            currency: record.currency,
        }
    }
}

impl From<SquareKind> for Kind {
    fn from(kind: SquareKind) -> Self {
        match kind {
            SquareKind::Go { salary } => Self::Go { salary },
            SquareKind::Street { group, price, rents } => {
                Self::Street { group: group.index() as u8, price, rents }
            }
            SquareKind::Station { price, rents } => Self::Station { price, rents },
            SquareKind::Utility { price, rents } => Self::Utility { price, rents },
            SquareKind::Tax { amount } => Self::Tax { amount },
            SquareKind::Card { deck } => Self::Card { deck: deck.index() as u8 },
            SquareKind::Jail => Self::Jail,
            SquareKind::FreeParking => Self::FreeParking,
            SquareKind::GoToJail => Self::GoToJail,
        }
    }
}

impl From<Kind> for SquareKind {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Go { salary } => Self::Go { salary },
            Kind::Street { group, price, rents } => {
                Self::Street { group: GroupId::new(group), price, rents }
            }
            Kind::Station { price, rents } => Self::Station { price, rents },
            Kind::Utility { price, rents } => Self::Utility { price, rents },
            Kind::Tax { amount } => Self::Tax { amount },
            Kind::Card { deck } => Self::Card { deck: DeckId::new(deck) },
            Kind::Jail => Self::Jail,
            Kind::FreeParking => Self::FreeParking,
            Kind::GoToJail => Self::GoToJail,
        }
    }
}
