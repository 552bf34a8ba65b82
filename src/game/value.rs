//! What things cost and are worth: rents, buildings, and a player's whole fortune.

use std::hint::select_unpredictable;

use super::position::Position;
use super::{Account, Buildings, Interest, JailRent, Parking, Resale, Seat, SeatSet};
use crate::edition::{Edition, Money, SquareId};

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
        let (Self::Fixed(sum) | Self::PerPip(sum)) = self;
        sum * select_unpredictable(matches!(self, Self::PerPip(_)), total.into(), 1)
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

/// The price of the building that brings a street up to `level` (BUILD-4).
#[inline]
pub(super) fn building_price(edition: &Edition, street: SquareId, level: Buildings) -> Money {
    let group = edition.group_of(street);
    group.map_or(
        Money::ZERO,
        |group| if level == Buildings::HOTEL { group.hotel } else { group.house },
    )
}

impl Position {
    /// The rent of a property that has an owner, leaving aside mortgages and jail.
    #[inline(always)]
    pub(super) fn listed_rent(&self, edition: &Edition, square: SquareId) -> Rent {
        let (estate, rents) = (&self.estate, edition.rents(square));
        // A street goes by its buildings (RENT-3). The rest go by how many their owner has,
        // mortgaged ones counted (RENT-4, RENT-5).
        let row = usize::from(estate.buildings(square).count() + estate.fellows(square));
        let doubled = (estate.in_whole_groups() - estate.built_on()).contains(square); // RENT-2
        let sum = rents[row.min(rents.len() - 1)] * (1 + u64::from(doubled));
        if edition.utilities().contains(square) { Rent::PerPip(sum) } else { Rent::Fixed(sum) }
    }

    /// Whether `owner`'s property charges nothing just now (RENT-6, RENT-7, HOUSE-4).
    #[inline]
    pub(super) fn waives_rent(&self, owner: Seat, square: SquareId) -> bool {
        self.estate.mortgaged.contains(square)
            || (self.is_jailed(owner) && self.options.jail_rent == JailRent::Off)
    }

    /// Who is paid a fine or the jail fee (LAND-2, HOUSE-2).
    #[inline]
    pub(super) fn fines_go_to(&self) -> Account {
        match self.options.parking {
            Parking::Pile => Account::FreeParking,
            Parking::Empty => Account::Bank,
        }
    }

    /// What landing on Free Parking brings (LAND-2, HOUSE-2).
    #[inline]
    pub(super) fn windfall(&self) -> Money {
        match self.options.parking {
            Parking::Pile => self.ledger.parking(),
            Parking::Empty => Money::ZERO,
        }
    }

    /// What the bank pays for the building that brought a street up to `level` (FUNDS-2, HOUSE-6).
    pub(super) fn resale_value(
        &self,
        edition: &Edition,
        street: SquareId,
        level: Buildings,
    ) -> Money {
        let cost = building_price(edition, street, level);
        match self.options.resale {
            Resale::Full => cost,
            Resale::Half => Money::new(cost.pounds() / 2),
        }
    }

    /// What lifting a mortgage costs (FUNDS-6, HOUSE-7).
    #[inline]
    pub(super) fn redemption_cost(&self, edition: &Edition, square: SquareId) -> Money {
        let loan = edition.mortgage_value(square);
        match self.options.interest {
            Interest::Off => loan,
            Interest::On => loan + Money::new(loan.pounds().div_ceil(10)),
        }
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
        let buildings_on = |street: SquareId| -> Money {
            let levels =
                std::iter::successors(Some(self.estate.buildings(street)), |level| level.fewer());
            levels
                .filter(|&level| level != Buildings::NONE)
                .map(|level| self.resale_value(edition, street, level))
                .sum()
        };
        Worth {
            cash: self.ledger.cash(seat),
            property: holdings.iter().map(|square| self.sale_value(edition, square)).sum(),
            buildings: (holdings & self.estate.built_on()).iter().map(buildings_on).sum(),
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
