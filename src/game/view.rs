//! A game as the players see it.

use std::num::NonZeroU32;
use std::sync::Arc;

use super::chart::{Facts, State};
use super::position::{MAX_COUNTERS, Position};
use super::value::building_price;
use super::{
    Buildings, Control, Game, Haggling, Options, Rent, Seat, SeatSet, Token, Verdict, Waiting,
    Worth,
};
use crate::dice::Generator;
use crate::edition::{CardId, Edition, Money, SquareId, SquareSet};

/// All that is public in a game (SETUP-7), and nothing else: not the order of the decks, and not
/// a sealed bid. Agents get only this, so cheating does not compile.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(super) game: &'a Game,
}

impl<'a> View<'a> {
    #[inline]
    pub(super) fn of(game: &'a Game) -> Self {
        Self { game }
    }

    #[inline]
    pub(super) fn position(self) -> &'a Position {
        &self.game.position
    }

    /// The board and the decks.
    #[inline]
    pub fn edition(self) -> &'a Arc<Edition> {
        &self.game.edition
    }

    /// The options.
    #[inline]
    pub fn options(self) -> Options {
        self.position().options
    }

    /// Who must decide what; nothing, once the game is over.
    #[inline(always)]
    pub fn waiting(self) -> Option<Waiting> {
        Facts::of(self.game).question()
    }

    /// How the game came out, once it is over.
    #[inline]
    pub fn verdict(self) -> Option<Verdict> {
        match self.game.state {
            State::Over(verdict) => Some(verdict),
            _ => None,
        }
    }

    /// In an auction, who takes part in this round of bids, and who of them has yet to bid. In an
    /// open one, who is not out of it, and all of them but the standing bidder.
    pub fn bidders(self) -> Option<(SeatSet, SeatSet)> {
        match &self.game.state {
            State::Bidding(lot) | State::Rebidding(lot) | State::Calling(lot) => {
                Some((lot.bidders, lot.to_ask))
            }
            _ => None,
        }
    }

    /// In an open auction, the standing bidder and their bid, once anybody has bid (HOUSE-5).
    pub fn standing_bid(self) -> Option<(Seat, Money)> {
        let State::Calling(lot) = &self.game.state else { return None };
        lot.standing()
    }

    /// Who made the offer that awaits an answer. After a counter, it may not be their turn.
    pub fn offer_maker(self) -> Option<Seat> {
        let State::Trading(talks) = &self.game.state else { return None };
        Some(talks.maker)
    }

    /// The counters that may yet follow the offer that awaits an answer (TRADE-5).
    pub fn counters_left(self) -> u8 {
        let State::Trading(talks) = &self.game.state else { return 0 };
        match self.options().haggling {
            Haggling::Off => 0,
            Haggling::On => MAX_COUNTERS - talks.counters,
        }
    }

    /// Whose turn it is. It may be another player's decision.
    #[inline]
    pub fn turn(self) -> Seat {
        self.position().mover
    }

    /// The doubles thrown in a row in this turn. While there are any, another throw is due.
    pub fn doubles(self) -> u8 {
        self.position().turn.doubles
    }

    /// Whether a double or a card has earned a throw that is yet to be made (MOVE-2, CARD-10).
    #[inline]
    pub fn throw_is_due(self) -> bool {
        self.position().turn.throw_is_due()
    }

    /// All the doubles of this turn, in a row or not (MOVE-3).
    pub(crate) fn doubles_in_turn(self) -> u8 {
        self.doubles().saturating_add(self.position().turn.extra.earlier_doubles)
    }

    /// Whether a card has taken away a player's next turn (CARD-10).
    pub fn misses_next_turn(self, seat: Seat) -> bool {
        self.position().missing.contains(seat)
    }

    /// The trade offers made so far in this turn (TRADE-1).
    pub(crate) fn offers_made(self) -> u8 {
        self.position().turn.offers
    }

    /// The round, from 1. A game counts rounds only if it has a round limit.
    pub fn round(self) -> Option<NonZeroU32> {
        self.options().rounds.and(NonZeroU32::new(self.position().round.number))
    }

    /// Whether time has run out, so that this round is the last.
    pub fn time_is_up(self) -> bool {
        self.position().round.time_is_up
    }

    /// The rounds that will follow this one, by the round limit or by the clock, whichever ends
    /// the game sooner. The clock's is [an estimate](Game::expect_rounds). None, with neither.
    pub fn rounds_left(self) -> Option<u32> {
        let limit = self.options().rounds.zip(self.round());
        let by_limit = limit.map(|(last, now)| last.get().saturating_sub(now.get()));
        by_limit.into_iter().chain(self.rounds_by_clock()).min()
    }

    pub(crate) fn rounds_by_clock(self) -> Option<u32> {
        if self.time_is_up() { Some(0) } else { self.game.rounds_expected }
    }

    /// Every seat at the table, including those of players who have left.
    pub fn seats(self) -> SeatSet {
        self.position().seated
    }

    /// The players still in the game.
    #[inline]
    pub fn in_game(self) -> SeatSet {
        self.position().in_game
    }

    /// The players in the game who have passed Go (MOVE-5).
    pub fn lapped(self) -> SeatSet {
        self.position().lapped
    }

    /// A seat's token.
    pub fn token(self, seat: Seat) -> Token {
        self.position().players[seat].token
    }

    /// A token's seat, if it is at the table.
    pub fn seat_of(self, token: Token) -> Option<Seat> {
        self.position().seat_of(token)
    }

    /// Who plays a seat.
    pub fn control(self, seat: Seat) -> Control {
        if self.position().computers.contains(seat) { Control::Computer } else { Control::Person }
    }

    /// Where a player's token stands. That of a player who has left is said to be on Go.
    #[inline]
    pub fn location(self, seat: Seat) -> SquareId {
        self.position().players[seat].at
    }

    /// The turns that a player has still to miss in jail, or under HOUSE-8 the tries left.
    pub fn turns_to_miss(self, seat: Seat) -> u8 {
        self.position().players[seat].turns_to_miss
    }

    /// A player's get-out-of-jail cards, in sheet order.
    pub fn jail_cards(self, seat: Seat) -> impl Iterator<Item = CardId> + use<> {
        self.position().cards.hand(seat)
    }

    /// A player's cash.
    #[inline]
    pub fn cash(self, seat: Seat) -> Money {
        self.position().ledger.cash(seat)
    }

    /// A player's worth.
    pub fn worth(self, seat: Seat) -> Worth {
        self.position().worth(self.edition(), seat)
    }

    /// The pile on Free Parking.
    pub fn parking(self) -> Money {
        self.position().ledger.parking()
    }

    /// A player's properties.
    #[inline]
    pub fn holdings(self, seat: Seat) -> SquareSet {
        self.position().estate.holdings(seat)
    }

    /// The player who owns a square, if any does.
    #[inline]
    pub fn owner(self, square: SquareId) -> Option<Seat> {
        self.position().estate.owner(square)
    }

    /// What stands on a square.
    #[inline]
    pub fn buildings(self, square: SquareId) -> Buildings {
        self.position().estate.buildings(square)
    }

    /// The mortgaged properties.
    #[inline]
    pub fn mortgaged(self) -> SquareSet {
        self.position().estate.mortgaged
    }

    /// What a visitor to a square would owe now; nothing if the bank has it, it is mortgaged or
    /// jail keeps its owner from collecting.
    pub fn rent(self, square: SquareId) -> Option<Rent> {
        self.owner(square).filter(|&owner| !self.position().waives_rent(owner, square))?;
        Some(self.position().listed_rent(self.edition(), square))
    }

    /// The same, were its owner not in jail.
    pub(crate) fn rent_at_large(self, square: SquareId) -> Option<Rent> {
        self.owner(square).filter(|_| !self.mortgaged().contains(square))?;
        Some(self.position().listed_rent(self.edition(), square))
    }

    /// What the bank would pay for a property, its buildings aside.
    pub fn sale_value(self, square: SquareId) -> Money {
        self.position().sale_value(self.edition(), square)
    }

    /// The price of the building that brings a street up to `level`.
    pub fn building_price(self, street: SquareId, level: Buildings) -> Money {
        building_price(self.edition(), street, level)
    }

    /// What the bank would pay for that building (FUNDS-2, HOUSE-6).
    pub fn resale_value(self, street: SquareId, level: Buildings) -> Money {
        self.position().resale_value(self.edition(), street, level)
    }

    /// What lifting a mortgage on a property would cost (FUNDS-6, HOUSE-7).
    pub fn redemption_cost(self, square: SquareId) -> Money {
        self.position().redemption_cost(self.edition(), square)
    }

    /// A game that looks just like this one, with all that is hidden drawn afresh: the order of
    /// the decks, and the bids already sealed. An agent looks ahead by playing on in it.
    pub fn imagine(self, generator: &mut Generator) -> Game {
        let mut game = self.game.clone();
        game.position.cards.shuffle(generator);
        if let State::Bidding(lot) | State::Rebidding(lot) = &mut game.state {
            // Whoever has yet to bid still stands on what all began with: nothing, or the tie.
            let least = lot.to_ask.iter().next().map_or(Money::ZERO, |seat| lot.bids[seat]);
            let price = self.edition().price(self.position().here());
            for seat in (lot.bidders - lot.to_ask).iter() {
                let room = price.min(self.cash(seat)).saturating_sub(least);
                lot.bids[seat] = least + Money::new(generator.below(room.pounds() + 1));
            }
        }
        game
    }
}

/// Shows nothing that is hidden.
impl std::fmt::Debug for View<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("View").field("waiting", &self.waiting()).finish_non_exhaustive()
    }
}
