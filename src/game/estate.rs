//! Who owns what, and what stands on it.

use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

use super::Seat;
use super::seat::PerSeat;
use crate::edition::{Edition, MAX_SQUARES, SquareId, SquareSet};

/// What stands on a street: up to four houses, or a hotel, which counts as five (BUILD-3).
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(try_from = "u8", into = "u8")]
pub struct Buildings(u8);

impl Buildings {
    /// A bare street.
    pub const NONE: Self = Self(0);
    /// A hotel.
    pub const HOTEL: Self = Self(5);

    /// That many buildings, if it is from 0 to 5.
    pub const fn new(count: u8) -> Option<Self> {
        if count <= Self::HOTEL.0 { Some(Self(count)) } else { None }
    }

    /// From 0 to 5.
    #[inline]
    pub const fn count(self) -> u8 {
        self.0
    }

    /// The houses alone: a hotel is none (CARD-5).
    pub const fn houses(self) -> u8 {
        self.0 % Self::HOTEL.0
    }

    /// One more, unless this is a hotel.
    #[inline]
    pub const fn more(self) -> Option<Self> {
        Self::new(self.0 + 1)
    }

    /// One fewer, unless there are none.
    #[inline]
    pub fn fewer(self) -> Option<Self> {
        self.0.checked_sub(1).map(Self)
    }
}

impl TryFrom<u8> for Buildings {
    type Error = &'static str;

    fn try_from(count: u8) -> Result<Self, Self::Error> {
        Self::new(count).ok_or("a street has 0 to 5 buildings")
    }
}

impl From<Buildings> for u8 {
    fn from(buildings: Buildings) -> Self {
        buildings.0
    }
}

/// The land register. Its sets and counts repeat what its first two arrays say, so that a guard is
/// a mask and not a search; only the two setters write any of them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Estate {
    owners: [Option<Seat>; MAX_SQUARES],
    buildings: [Buildings; MAX_SQUARES],
    pub(super) mortgaged: SquareSet,
    holdings: PerSeat<SquareSet>,
    in_whole_groups: SquareSet,
    built_on: SquareSet,
    hotels: SquareSet,
    /// For a station or a utility, how many more of them its owner has.
    fellows: [u8; MAX_SQUARES],
}

/// The sets say it all in a few words, and the model checker hashes every position that it meets.
impl Hash for Estate {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.holdings, self.mortgaged, self.built_on).hash(hasher);
        self.built_on.iter().for_each(|street| self.buildings(street).hash(hasher));
    }
}

impl Default for Estate {
    fn default() -> Self {
        Self {
            owners: [None; MAX_SQUARES],
            buildings: [Buildings::NONE; MAX_SQUARES],
            mortgaged: SquareSet::EMPTY,
            holdings: PerSeat::default(),
            in_whole_groups: SquareSet::EMPTY,
            built_on: SquareSet::EMPTY,
            hotels: SquareSet::EMPTY,
            fellows: [0; MAX_SQUARES],
        }
    }
}

impl Estate {
    #[inline]
    pub(super) fn owner(&self, square: SquareId) -> Option<Seat> {
        self.owners[square.index()]
    }

    #[inline]
    pub(super) fn buildings(&self, square: SquareId) -> Buildings {
        self.buildings[square.index()]
    }

    #[inline]
    pub(super) fn holdings(&self, seat: Seat) -> SquareSet {
        self.holdings[seat]
    }

    /// The streets whose whole colour group has one owner.
    #[inline]
    pub(super) fn in_whole_groups(&self) -> SquareSet {
        self.in_whole_groups
    }

    #[inline]
    pub(super) fn built_on(&self) -> SquareSet {
        self.built_on
    }

    #[inline]
    pub(super) fn hotels(&self) -> SquareSet {
        self.hotels
    }

    /// For a station or a utility, how many more of them its owner has. For a street, nothing.
    #[inline]
    pub(super) fn fellows(&self, square: SquareId) -> u8 {
        self.fellows[square.index()]
    }

    pub(super) fn set_owner(&mut self, edition: &Edition, square: SquareId, owner: Option<Seat>) {
        if let Some(former) = std::mem::replace(&mut self.owners[square.index()], owner) {
            self.holdings[former].set(square, false);
        }
        let group = edition.family(square) & edition.streets();
        self.in_whole_groups = self.in_whole_groups - group;
        if let Some(owner) = owner {
            self.holdings[owner].set(square, true);
            if self.holdings[owner].contains_all(group) {
                self.in_whole_groups = self.in_whole_groups | group;
            }
        }
        let counted = edition.family(square) - group;
        for member in counted {
            let held = self.owner(member).map_or(1, |owner| (self.holdings[owner] & counted).len());
            self.fellows[member.index()] = held as u8 - 1;
        }
    }

    #[inline]
    pub(super) fn set_buildings(&mut self, square: SquareId, buildings: Buildings) {
        self.buildings[square.index()] = buildings;
        self.built_on.set(square, buildings != Buildings::NONE);
        self.hotels.set(square, buildings == Buildings::HOTEL);
    }

    /// Gives a property back to the bank, bare and unmortgaged (FUNDS-3, DEBT-4).
    pub(super) fn return_to_bank(&mut self, edition: &Edition, square: SquareId) {
        self.set_owner(edition, square, None);
        self.set_buildings(square, Buildings::NONE);
        self.mortgaged.set(square, false);
    }
}
