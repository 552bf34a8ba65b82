//! The conditions on players' actions. Each reads the position and changes nothing, so the
//! machine's handlers and the list of legal actions can share it.

use super::position::{MAX_OFFERS, Position};
use super::refusal::require;
use super::value::building_price;
use super::{Buildings, Bundle, Interest, Offer, Refusal, Seat, Trading};
use crate::Rule;
use crate::edition::{Edition, Money, SquareId};

impl Position {
    #[inline]
    pub(super) fn may_spend(&self, seat: Seat, needed: Money, rule: Rule) -> Result<(), Refusal> {
        require(self.ledger.cash(seat) >= needed, Refusal::ShortOfCash { needed, rule })
    }

    #[inline]
    fn must_own(&self, seat: Seat, square: SquareId, rule: Rule) -> Result<(), Refusal> {
        require(self.estate.holdings(seat).contains(square), Refusal::NotOwned(rule))
    }

    /// Gives what would then stand on the street.
    #[inline]
    pub(super) fn may_build(
        &self,
        edition: &Edition,
        seat: Seat,
        street: SquareId,
    ) -> Result<Buildings, Refusal> {
        self.must_own(seat, street, Rule::Build2)?;
        require(edition.streets().contains(street), Refusal::NotAStreet)?;
        let group = edition.family(street);
        require(self.estate.holdings(seat).contains_all(group), Refusal::GroupIncomplete)?;
        require(!self.estate.mortgaged.overlaps(group), Refusal::GroupMortgaged)?;
        let now = self.estate.buildings(street);
        let then = now.more().ok_or(Refusal::FullyBuilt)?;
        require(group.iter().all(|other| self.estate.buildings(other) >= now), Refusal::Uneven)?;
        self.may_spend(seat, building_price(edition, street, then), Rule::Build4)?;
        Ok(then)
    }

    /// Gives what would then stand on the street.
    pub(super) fn may_demolish(
        &self,
        edition: &Edition,
        seat: Seat,
        street: SquareId,
    ) -> Result<Buildings, Refusal> {
        self.must_own(seat, street, Rule::Funds2)?;
        let now = self.estate.buildings(street);
        let then = now.fewer().ok_or(Refusal::NoBuildings)?;
        let group = edition.family(street);
        require(group.iter().all(|other| self.estate.buildings(other) <= now), Refusal::Uneven)?;
        Ok(then)
    }

    /// Whether a property can be sold, mortgaged or traded at all (FUNDS-5).
    fn may_part_with(
        &self,
        edition: &Edition,
        seat: Seat,
        square: SquareId,
        rule: Rule,
    ) -> Result<(), Refusal> {
        self.must_own(seat, square, rule)?;
        require(!self.estate.built_on().overlaps(edition.family(square)), Refusal::GroupBuiltOn)
    }

    pub(super) fn may_sell(
        &self,
        edition: &Edition,
        seat: Seat,
        square: SquareId,
    ) -> Result<(), Refusal> {
        self.may_part_with(edition, seat, square, Rule::Funds3)
    }

    pub(super) fn may_mortgage(
        &self,
        edition: &Edition,
        seat: Seat,
        square: SquareId,
    ) -> Result<(), Refusal> {
        self.may_part_with(edition, seat, square, Rule::Funds4)?;
        require(!self.estate.mortgaged.contains(square), Refusal::AlreadyMortgaged)
    }

    #[inline]
    pub(super) fn may_redeem(
        &self,
        edition: &Edition,
        seat: Seat,
        square: SquareId,
    ) -> Result<(), Refusal> {
        self.must_own(seat, square, Rule::Funds6)?;
        require(self.estate.mortgaged.contains(square), Refusal::NotMortgaged)?;
        let rule = if self.options.interest == Interest::On { Rule::House7 } else { Rule::Funds6 };
        self.may_spend(seat, self.redemption_cost(edition, square), rule)
    }

    /// Whether the player whose turn it is may ask to retire.
    pub(super) fn may_ask_to_retire(&self) -> Result<(), Refusal> {
        require(!self.computers.contains(self.mover), Refusal::ComputerRetiring)?;
        require(!self.turn.asked_to_retire, Refusal::AlreadyAsked)
    }

    /// Whether the player whose turn it is may make one more offer to this partner (TRADE-1).
    pub(super) fn may_approach(&self, partner: Seat) -> Result<(), Refusal> {
        require(self.options.trading != Trading::Off, Refusal::TradingOff)?;
        require(self.turn.offers < MAX_OFFERS, Refusal::TooManyOffers)?;
        require(self.others().contains(partner), Refusal::NoSuchPartner)?;
        require(
            self.lapped.contains(self.mover) && self.lapped.contains(partner),
            Refusal::TraderNotLapped,
        )
    }

    /// Whether the terms are allowed, and both sides have what they would give.
    pub(super) fn may_exchange(
        &self,
        edition: &Edition,
        maker: Seat,
        partner: Seat,
        offer: &Offer,
    ) -> Result<(), Refusal> {
        let Offer { give, take, .. } = *offer;
        match self.options.trading {
            Trading::Off => Err(Refusal::TradingOff),
            Trading::Property => {
                let only_property = |side: Bundle| !side.squares.is_empty() && side.cash.is_zero();
                require(only_property(give) && only_property(take), Refusal::NotPropertyForProperty)
            }
            // With cash on one side at most, and something on both, a property is sure to move.
            Trading::Cash => {
                let one_pays = give.cash.is_zero() || take.cash.is_zero();
                require(one_pays && !give.is_empty() && !take.is_empty(), Refusal::LopsidedTrade)
            }
        }?;
        for (seat, side) in [(maker, give), (partner, take)] {
            for square in side.squares {
                self.may_part_with(edition, seat, square, Rule::Trade1)?;
            }
            self.may_spend(seat, side.cash, Rule::Trade3)?;
        }
        Ok(())
    }
}
