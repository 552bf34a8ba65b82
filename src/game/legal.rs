//! What a player may do now.

use statechart::Statechart;

use super::machine::Input;
use super::{Action, Offer, Prompt, Refusal, Seat, SeatSet, Tycoon, View};
use crate::edition::SquareSet;

impl View<'_> {
    /// Whether the machine would take this action now, and if not, why not. It is tried on a copy.
    pub fn check(self, seat: Seat, action: Action) -> Result<(), Refusal> {
        Tycoon::dispatch(&mut self.game.clone(), &Input::Act(seat, action), ())
    }

    /// The refusal that an action gets here if it belongs to another moment.
    #[cfg(feature = "cli")]
    pub(crate) fn untimely(self, action: Action) -> Refusal {
        Refusal::untimely(&action, self.position())
    }

    /// The streets that a player could build on, were they free to build.
    #[inline(always)]
    pub fn buildable(self, seat: Seat) -> SquareSet {
        let estate = &self.position().estate;
        let candidates = (self.holdings(seat) & estate.in_whole_groups()) - estate.hotels();
        if candidates.is_empty() {
            return candidates;
        }
        candidates.filter(|street| self.position().may_build(self.edition(), seat, street).is_ok())
    }

    /// The mortgages that a player could lift, were they free to build.
    #[inline(always)]
    pub fn redeemable(self, seat: Seat) -> SquareSet {
        let candidates = self.holdings(seat) & self.mortgaged();
        if candidates.is_empty() {
            return candidates;
        }
        candidates.filter(|square| self.position().may_redeem(self.edition(), seat, square).is_ok())
    }

    /// The streets that a player could sell a building from, were they raising funds.
    pub fn demolishable(self, seat: Seat) -> SquareSet {
        let candidates = self.holdings(seat) & self.position().estate.built_on();
        candidates
            .filter(|street| self.position().may_demolish(self.edition(), seat, street).is_ok())
    }

    /// The properties that a player could mortgage, were they raising funds.
    pub fn mortgageable(self, seat: Seat) -> SquareSet {
        self.holdings(seat)
            .filter(|square| self.position().may_mortgage(self.edition(), seat, square).is_ok())
    }

    /// The properties that a player could sell or trade (FUNDS-5).
    pub fn sellable(self, seat: Seat) -> SquareSet {
        self.holdings(seat)
            .filter(|square| self.position().may_sell(self.edition(), seat, square).is_ok())
    }

    /// Whether the terms are of the kind that is played, and both sides have what they would give.
    pub(crate) fn allows_terms(self, maker: Seat, offer: &Offer) -> bool {
        let may_exchange =
            |partner| self.position().may_exchange(self.edition(), maker, partner, offer);
        self.seat_of(offer.to).is_some_and(|partner| may_exchange(partner).is_ok())
    }

    /// Those to whom the player that the game is waiting for may make an offer now, or a counter.
    pub(crate) fn may_be_offered(self) -> SeatSet {
        match self.offer_maker() {
            Some(maker) => SeatSet::only(maker).filter(|_| self.counters_left() > 0),
            None if self.waiting().is_some_and(|it| it.prompt == Prompt::Manage) => {
                self.trade_partners()
            }
            None => SeatSet::EMPTY,
        }
    }

    /// Those to whom the player whose turn it is could make an offer, were they free to build.
    pub fn trade_partners(self) -> SeatSet {
        self.in_game().filter(|partner| self.position().may_approach(partner).is_ok())
    }
}
