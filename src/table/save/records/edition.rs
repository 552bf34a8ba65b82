//! The board and the decks. Groups and decks are referred to by their place in the list, from 0.

use serde::{Deserialize, Serialize};

use crate::edition::{
    Card, Colour, Deck, DeckId, Draft, Edition, Effect, Flaws, Group, GroupId, Money, Square,
    SquareId, SquareKind,
};

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct EditionRecord {
    starting_cash: Money,
    jail_fee: Money,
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
    cards: Vec<(String, Instruction)>,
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

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Instruction {
    Collect(Money),
    Pay(Money),
    Fine(Money),
    FineOrDraw(Money, u8),
    CollectEach(Money),
    PayEach(Money),
    Advance(SquareId),
    BackTo(SquareId),
    Forward(u8),
    Back(u8),
    NextStation,
    NextUtility,
    Repairs { house: Money, hotel: Money },
    Jail,
    Keep,
}

impl EditionRecord {
    pub fn of(edition: &Edition) -> Self {
        let Draft { squares, groups, decks, starting_cash, jail_fee } = edition.draft().clone();
        let group = |Group { name, colour: Colour(red, green, blue), house, hotel }| GroupRecord {
            name,
            colour: [red, green, blue],
            house,
            hotel,
        };
        let card = |Card { text, effect }| (text, effect.into());
        let deck = |Deck { name, cards }| DeckRecord {
            name,
            cards: cards.into_iter().map(card).collect(),
        };
        Self {
            starting_cash,
            jail_fee,
            squares: squares.into_iter().map(|Square { name, kind }| (name, kind.into())).collect(),
            groups: groups.into_iter().map(group).collect(),
            decks: decks.into_iter().map(deck).collect(),
        }
    }

    pub fn edition(self) -> Result<Edition, Flaws> {
        let square = |(name, kind): (String, Kind)| Square::new(name, kind.into());
        let group = |GroupRecord { name, colour: [red, green, blue], house, hotel }| {
            Group::new(name, Colour(red, green, blue), house, hotel)
        };
        let card = |(text, instruction): (String, Instruction)| Card::new(text, instruction.into());
        let deck =
            |DeckRecord { name, cards }| Deck::new(name, cards.into_iter().map(card).collect());
        Edition::new(Draft {
            squares: self.squares.into_iter().map(square).collect(),
            groups: self.groups.into_iter().map(group).collect(),
            decks: self.decks.into_iter().map(deck).collect(),
            starting_cash: self.starting_cash,
            jail_fee: self.jail_fee,
        })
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

impl From<Effect> for Instruction {
    fn from(effect: Effect) -> Self {
        match effect {
            Effect::Collect(sum) => Self::Collect(sum),
            Effect::Pay(sum) => Self::Pay(sum),
            Effect::Fine(sum) => Self::Fine(sum),
            Effect::FineOrDraw(sum, deck) => Self::FineOrDraw(sum, deck.index() as u8),
            Effect::CollectEach(sum) => Self::CollectEach(sum),
            Effect::PayEach(sum) => Self::PayEach(sum),
            Effect::Advance(square) => Self::Advance(square),
            Effect::BackTo(square) => Self::BackTo(square),
            Effect::Forward(steps) => Self::Forward(steps),
            Effect::Back(steps) => Self::Back(steps),
            Effect::NextStation => Self::NextStation,
            Effect::NextUtility => Self::NextUtility,
            Effect::Repairs { house, hotel } => Self::Repairs { house, hotel },
            Effect::Jail => Self::Jail,
            Effect::Keep => Self::Keep,
        }
    }
}

impl From<Instruction> for Effect {
    fn from(instruction: Instruction) -> Self {
        match instruction {
            Instruction::Collect(sum) => Self::Collect(sum),
            Instruction::Pay(sum) => Self::Pay(sum),
            Instruction::Fine(sum) => Self::Fine(sum),
            Instruction::FineOrDraw(sum, deck) => Self::FineOrDraw(sum, DeckId::new(deck)),
            Instruction::CollectEach(sum) => Self::CollectEach(sum),
            Instruction::PayEach(sum) => Self::PayEach(sum),
            Instruction::Advance(square) => Self::Advance(square),
            Instruction::BackTo(square) => Self::BackTo(square),
            Instruction::Forward(steps) => Self::Forward(steps),
            Instruction::Back(steps) => Self::Back(steps),
            Instruction::NextStation => Self::NextStation,
            Instruction::NextUtility => Self::NextUtility,
            Instruction::Repairs { house, hotel } => Self::Repairs { house, hotel },
            Instruction::Jail => Self::Jail,
            Instruction::Keep => Self::Keep,
        }
    }
}
