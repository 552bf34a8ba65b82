//! What things cost and are worth: rents, buildings, and a player's whole fortune.

use super::position::Position;
use super::{Buildings, Seat, SeatSet};
use crate::edition::{Edition, Money, SquareId, SquareKind};

/// What a visitor to a property owes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rent {
    /// This sum.
    Fixed(Money),
    /// This sum for each pip of the latest throw (RENT-5).
    PerPip(Money),
}

impl Rent {
    /// The sum after a throw with this total.
    #[inline]
    pub fn after(self, total: u8) -> Money {
        match self {
            Self::Fixed(sum) => sum,
            Self::PerPip(sum) => sum * total.into(),
        }
    }
}

/// A player's worth, in its parts: their cash, and what the bank would pay for the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Worth {
    /// Their cash.
    pub cash: Money,
    /// Their properties, less the mortgages on them.
    pub property: Money,
    /// Their houses and hotels.
    pub buildings: Money,
}

impl Worth {
    /// All the parts together.
    pub fn total(self) -> Money {
        self.cash + self.property + self.buildings
    }
}

/// The price of the building that brings a street up to `level`. It sells back for the same
/// (BUILD-4, FUNDS-2).
#[inline]
pub(super) fn building_price(edition: &Edition, street: SquareId, level: Buildings) -> Money {
    let group = edition.group_of(street);
    group.map_or(
        Money::ZERO,
        |group| if level == Buildings::HOTEL { group.hotel } else { group.house },
    )
}

impl Position {
    /// The rent of `owner`'s property, leaving aside mortgages and jail.
    #[inline(always)]
    pub(super) fn listed_rent(&self, edition: &Edition, owner: Seat, square: SquareId) -> Rent {
        // Mortgaged ones are counted (RENT-4, RENT-5).
        let by_number_owned = |rents: &[Money]| {
            let owned = (self.estate.holdings(owner) & edition.family(square)).len();
            rents[owned.clamp(1, rents.len()) - 1]
        };
        match &edition.square(square).kind {
            SquareKind::Street { rents, .. } => {
                let buildings = self.estate.buildings(square);
                let doubled =
                    (self.estate.in_whole_groups() - self.estate.built_on()).contains(square);
                // RENT-2, RENT-3
                Rent::Fixed(rents[usize::from(buildings.count())] * (1 + u64::from(doubled)))
            }
            SquareKind::Station { rents, .. } => Rent::Fixed(by_number_owned(rents)),
            SquareKind::Utility { rents, .. } => Rent::PerPip(by_number_owned(rents)),
            _ => Rent::Fixed(Money::ZERO),
        }
    }

    /// Whether `owner`'s property charges nothing just now (RENT-6, RENT-7).
    #[inline]
    pub(super) fn waives_rent(&self, owner: Seat, square: SquareId) -> bool {
        self.estate.mortgaged.contains(square) || self.is_jailed(owner)
    }

    /// What the bank pays for a property (FUNDS-3, FUNDS-4).
    pub(super) fn sale_value(&self, edition: &Edition, square: SquareId) -> Money {
        let advanced = if self.estate.mortgaged.contains(square) {
            edition.mortgage_value(square)
        } else {
            Money::ZERO
        };
        edition.price(square) - advanced
    }

    pub(super) fn worth(&self, edition: &Edition, seat: Seat) -> Worth {
        let holdings = self.estate.holdings(seat);
        let spent_on = |street: SquareId| -> Money {
            let levels =
                std::iter::successors(Some(self.estate.buildings(street)), |level| level.fewer());
            levels
                .filter(|&level| level != Buildings::NONE)
                .map(|level| building_price(edition, street, level))
                .sum()
        };
        Worth {
            cash: self.ledger.cash(seat),
            property: holdings.iter().map(|square| self.sale_value(edition, square)).sum(),
            buildings: (holdings & self.estate.built_on()).iter().map(spent_on).sum(),
        }
    }

    /// The players in the game with the greatest worth (END-3).
    pub(super) fn richest(&self, edition: &Edition) -> SeatSet {
        let worth = |seat| self.worth(edition, seat).total();
        let greatest = self.in_game.iter().map(worth).max();
        self.in_game.filter(|seat| Some(worth(seat)) == greatest)
    }

    /// What a repairs card charges a player (CARD-5).
    pub(super) fn repairs(&self, seat: Seat, per_house: Money, per_hotel: Money) -> Money {
        let charge = |street| match self.estate.buildings(street) {
            Buildings::HOTEL => per_hotel,
            houses => per_house * houses.count().into(),
        };
        (self.estate.holdings(seat) & self.estate.built_on()).iter().map(charge).sum()
    }
}
