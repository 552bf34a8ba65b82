//! What a square is, and the colour groups that streets belong to.

use super::{DeckId, Money};

/// One square of the board.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Square {
    /// The name printed on it.
    pub name: String,
    /// What it does.
    pub kind: SquareKind,
}

impl Square {
    /// A square with this name and kind.
    pub fn new(name: impl Into<String>, kind: SquareKind) -> Self {
        Self { name: name.into(), kind }
    }
}

/// What a square does, with its figures.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SquareKind {
    /// The start.
    Go {
        /// Paid to a token that reaches or crosses it (MOVE-4).
        salary: Money,
    },
    /// A property that takes buildings.
    Street {
        /// Its colour group.
        group: GroupId,
        /// What the bank sells it for.
        price: Money,
        /// The rent when bare, with one to four houses, and with a hotel.
        rents: [Money; 6],
    },
    /// A property whose rent depends on how many stations its owner has.
    Station {
        /// What the bank sells it for.
        price: Money,
        /// The rent by number owned. The last holds for any greater number.
        rents: Vec<Money>,
    },
    /// A property whose rent depends on the throw.
    Utility {
        /// What the bank sells it for.
        price: Money,
        /// The rent for each pip thrown, by number owned. The last holds for any greater number.
        rents: Vec<Money>,
    },
    /// A payment to the bank (LAND-1).
    Tax {
        /// What it costs.
        amount: Money,
    },
    /// Draws a card (CARD-1).
    Card {
        /// The deck drawn from.
        deck: DeckId,
    },
    /// The jail, which is also Just Visiting.
    Jail,
    /// Pays out the fines (LAND-2).
    FreeParking,
    /// Sends the token to jail (LAND-3).
    GoToJail,
}

impl SquareKind {
    pub(crate) fn rents(&self) -> &[Money] {
        match self {
            Self::Street { rents, .. } => rents,
            Self::Station { rents, .. } | Self::Utility { rents, .. } => rents,
            _ => &[],
        }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn rents_mut(&mut self) -> &mut [Money] {
        match self {
            Self::Street { rents, .. } => rents,
            Self::Station { rents, .. } | Self::Utility { rents, .. } => rents,
            Self::Go { .. } | Self::Tax { .. } | Self::Card { .. } => &mut [],
            Self::Jail | Self::FreeParking | Self::GoToJail => &mut [],
        }
    }

    /// The price, if this is a property.
    pub fn price(&self) -> Option<Money> {
        match *self {
            Self::Street { price, .. }
            | Self::Station { price, .. }
            | Self::Utility { price, .. } => Some(price),
            _ => None,
        }
    }
}

/// A colour group, by its place in the edition's list of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct GroupId(u8);

impl GroupId {
    /// The group at this place in the list, from 0.
    pub const fn new(index: u8) -> Self {
        Self(index)
    }

    /// Its place in the list, from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A colour group of streets.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Group {
    /// Its name, which need not be a colour's.
    pub name: String,
    /// The colour of its streets' bands.
    pub colour: Colour,
    /// The price of a house.
    pub house: Money,
    /// The payment that turns four houses into a hotel (BUILD-4).
    pub hotel: Money,
}

impl Group {
    /// A group with these building prices.
    pub fn new(name: impl Into<String>, colour: Colour, house: Money, hotel: Money) -> Self {
        Self { name: name.into(), colour, house, hotel }
    }
}

/// A colour, as its red, green and blue.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Colour(pub u8, pub u8, pub u8);
