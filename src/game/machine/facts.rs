//! Whose decision it is, and the plain readings of the position that the declared guards share.

use super::{Facts, Input, State};
use crate::edition::{Money, SquareId, SquareKind};
use crate::game::chart::automatic;
use crate::game::refusal::require;
use crate::game::{Prompt, Refusal, Seat, SeatSet, Waiting};

impl Facts<'_> {
    /// Every arrow has the guard "it is this player's decision", so it is checked here, once.
    #[inline(always)]
    pub fn admit(self, input: &Input) -> Result<(), Refusal> {
        let in_order = match *input {
            Input::Act(seat, _) => self.question().is_some_and(|waiting| waiting.seat == seat),
            Input::Continue => !self.is_at_rest(),
            Input::TimeUp | Input::HandOver(..) => true,
        };
        require(in_order || matches!(self.state, State::Over(_)), Refusal::NotYourDecision)
    }

    /// A question for the player whose turn it is.
    #[inline(always)]
    pub fn of_mover(self, prompt: Prompt) -> Option<Waiting> {
        Some(Waiting { seat: self.position.mover, prompt })
    }

    /// A question for the next of some players, clockwise.
    #[inline(always)]
    pub fn of_next(self, seats: SeatSet, prompt: Prompt) -> Option<Waiting> {
        Some(Waiting { seat: seats.next_after(self.position.mover)?, prompt })
    }
}

// The declared guards.
impl Facts<'_> {
    /// The rule book's table of where the game waits: for the mover, unless it says otherwise.
    #[inline]
    pub fn is_their_decision(self, input: &Input) -> bool {
        let Input::Act(seat, _) = *input else { return true };
        match self.state {
            automatic!() => false,
            State::Bidding(lot) | State::Rebidding(lot) => self.first_of(lot.to_ask) == Some(seat),
            State::Calling(lot) => self.next_to_call(lot) == Some(seat),
            State::Jailed if self.jail_is_for_doubles() => false,
            State::Voting(to_ask, _) => self.first_of(*to_ask) == Some(seat),
            State::InDebt(bill) => seat == bill.debtor && !self.cash_covers(bill),
            State::Trading(talks) => self.seat_with(talks.terms.to) == Some(seat),
            _ => seat == self.position.mover,
        }
    }

    /// Clockwise from the seat after the mover, who comes last.
    pub(super) fn first_of(self, seats: SeatSet) -> Option<Seat> {
        Self::first_after(self.position.mover, seats)
    }

    pub(super) fn first_after(last: Seat, seats: SeatSet) -> Option<Seat> {
        let (up_to_last, after) = Seat::ALL.split_at(last.index() + 1);
        after.iter().chain(up_to_last).copied().find(|&seat| seats.contains(seat))
    }

    pub(super) fn seat_with(self, token: crate::game::Token) -> Option<Seat> {
        self.position.seated.iter().find(|&seat| self.position.players[seat].token == token)
    }

    pub(super) fn affords(self, seat: Seat, sum: Money) -> bool {
        self.position.ledger.cash(seat) >= sum
    }

    pub(super) fn is_in_jail(self, seat: Seat) -> bool {
        self.position.players[seat].turns_to_miss > 0
    }

    pub(super) fn owns(self, seat: Seat, square: SquareId) -> bool {
        self.position.estate.owner(square) == Some(seat)
    }

    pub fn is_mortgaged(self, square: SquareId) -> bool {
        self.position.estate.mortgaged.contains(square)
    }

    /// The buildings on a square, with a hotel as five.
    pub(super) fn level(self, square: SquareId) -> u8 {
        self.position.estate.buildings(square).count()
    }

    /// The printed price of a square of the board: nothing, unless it is a property.
    pub(super) fn price(self, square: SquareId) -> Money {
        self.edition.square(square).kind.price().unwrap_or_default()
    }

    /// What a mortgage on it pays (FUNDS-4).
    pub(super) fn half_price(self, square: SquareId) -> Money {
        Money::new(self.price(square).pounds() / 2)
    }

    /// The colour group of a square of the board: nothing, unless it is a street.
    pub(super) fn group(self, square: SquareId) -> impl Iterator<Item = SquareId> {
        let colour = |kind: &SquareKind| {
            if let SquareKind::Street { group, .. } = *kind { Some(group) } else { None }
        };
        let own = colour(&self.edition.square(square).kind);
        let alike =
            self.edition.squares().filter(move |(_, it)| own.is_some() && colour(&it.kind) == own);
        alike.map(|(street, _)| street)
    }

    /// What the building that brings a street up to this level costs (BUILD-4).
    pub(super) fn cost_of_level(self, street: SquareId, level: u8) -> Option<Money> {
        self.edition
            .group_of(street)
            .map(|group| if level == 5 { group.hotel } else { group.house })
    }

    /// Whether it is the player's to part with (FUNDS-5).
    pub fn is_free(self, seat: Seat, square: SquareId) -> bool {
        self.owns(seat, square) && self.group(square).all(|other| self.level(other) == 0)
    }

    /// Whether the mover stands on a property that the bank has.
    pub fn is_for_sale(self) -> bool {
        let here = self.position.here();
        self.edition.square(here).kind.price().is_some()
            && self.position.estate.owner(here).is_none()
    }

    /// Whether a player who leaves now leaves one behind (END-1).
    pub fn one_would_remain(self) -> bool {
        self.position.in_game.len() == 2
    }
}
