//! `Auction`: sealed bids for a declined property, and a second round of them after a tie.

use statechart::Outcome::{Handled, Super, Transition};

use super::{Attempt, Facts, Input, Lot, Machine, Observer, Outcome, State};
use crate::edition::Money;
use crate::game::refusal::require;
use crate::game::seat::PerSeat;
use crate::game::{
    Action, Auctions, Bidders, Event, Prompt, Purpose, Refusal, Seat, SeatSet, Waiting,
};

impl Lot {
    /// The highest bid, and who made it: nobody, if all passed.
    pub fn leaders(&self) -> (SeatSet, Money) {
        let highest = self.bids.0.into_iter().max().unwrap_or_default();
        (self.bidders.filter(|seat| !highest.is_zero() && self.bids[seat] == highest), highest)
    }
}

impl<O: Observer<Event>> Machine<'_, O> {
    /// The way in, from a declined offer (AUCTION-1, AUCTION-5, HOUSE-5).
    pub fn put_up_for_auction(&mut self) -> Outcome {
        let position = &*self.position;
        let entitled = match position.options.bidders {
            Bidders::All => position.lapped,
            Bidders::Others => {
                (position.lapped & position.others()).filter(|seat| !position.is_jailed(seat))
            }
        };
        if entitled.len() < 2 || position.options.auctions == Auctions::Off {
            self.emit(Event::Unsold(position.here()));
            return Transition(State::Managing);
        }
        // AUCTION-2: a player with no cash is counted, but not asked.
        let bidders = entitled.filter(|seat| !position.ledger.cash(seat).is_zero());
        let lot = Lot { bidders, to_ask: bidders, bids: PerSeat::default() };
        let is_open = position.options.auctions == Auctions::Open;
        Transition(if is_open { State::Calling(lot) } else { State::Bidding(lot) })
    }

    #[inline(always)]
    pub fn enter_auction(&mut self, _: &Lot) {
        self.emit(Event::AuctionOpened(self.position.here()));
    }

    /// A bid is taken in the same way in both rounds of bids, so the superstate takes it.
    pub fn auction(&mut self, lot: &mut Lot, input: &Input) -> Outcome {
        match *input {
            Input::Act(seat, Action::Bid(amount)) => self.attempt(|m| m.bid(lot, seat, amount)),
            Input::Act(seat, Action::Pass) => self.seal(lot, seat),
            _ => Super,
        }
    }

    pub fn bid(&mut self, lot: &mut Lot, seat: Seat, amount: Money) -> Attempt {
        require(amount >= lot.bids[seat], Refusal::BidBelowTie(lot.bids[seat]))?;
        require(
            !amount.is_zero() && amount <= self.position.ledger.cash(seat),
            Refusal::BidOutOfRange,
        )?;
        lot.bids[seat] = amount;
        Ok(self.seal(lot, seat))
    }

    fn seal(&mut self, lot: &mut Lot, seat: Seat) -> Outcome {
        lot.to_ask.set(seat, false);
        self.emit(Event::BidSealed(seat));
        Handled
    }

    /// Waits for one bid from each bidder. A tie is bid again, from the tied amount (AUCTION-4).
    pub fn bidding(&mut self, lot: &Lot, input: &Input) -> Outcome {
        let Input::Continue = input else { return Super };
        let (tied, amount) = lot.leaders();
        if tied.len() < 2 {
            return Transition(State::Awarding(*lot));
        }
        let mut bids = PerSeat::default();
        tied.iter().for_each(|seat| bids[seat] = amount);
        Transition(State::Rebidding(Lot { bidders: tied, to_ask: tied, bids }))
    }

    pub fn enter_rebidding(&mut self, lot: &Lot) {
        let (tied, amount) = lot.leaders();
        self.emit(Event::Tied(tied, amount));
    }

    /// Waits for the tied players' second bids. There is no third.
    pub fn rebidding(&mut self, lot: &Lot, input: &Input) -> Outcome {
        let Input::Continue = input else { return Super };
        Transition(State::Awarding(*lot))
    }

    /// The exit action of both rounds of bids: they are shown together (AUCTION-3).
    #[inline(always)]
    pub fn show_bids(&mut self, lot: &Lot) {
        for seat in lot.bidders.clockwise_from(self.position.mover) {
            let bid = Some(lot.bids[seat]).filter(|bid| !bid.is_zero());
            self.emit(Event::BidShown(seat, self.position.here(), bid));
        }
    }

    /// The highest bidder buys; of several, the earliest to have been asked (AUCTION-3, AUCTION-4).
    pub fn awarding(&mut self, lot: &Lot) -> Outcome {
        let (square, (leaders, price)) = (self.position.here(), lot.leaders());
        match leaders.next_after(self.position.mover) {
            Some(winner) => self.acquire(winner, square, price, Purpose::WinningBid(square)),
            None => self.emit(Event::Unsold(square)),
        }
        Transition(State::Managing)
    }
}

impl Facts<'_> {
    #[inline]
    pub fn ask_for_bid(self, lot: &Lot) -> Option<Waiting> {
        let seat = lot.to_ask.next_after(self.position.mover)?;
        let prompt = Prompt::Bid {
            square: self.position.here(),
            min: lot.bids[seat].max(Money::new(1)),
            max: self.position.ledger.cash(seat),
            tie_break: matches!(self.state, State::Rebidding(_)),
        };
        Some(Waiting { seat, prompt })
    }

    pub fn auction_is_played(self) -> bool {
        match self.position.options.auctions {
            Auctions::Sealed => !matches!(self.state, State::Calling(_)),
            Auctions::Open => matches!(self.state, State::Calling(_) | State::Awarding(_)),
            Auctions::Off => false,
        }
    }

    pub fn lot_fits(self, lot: &Lot) -> bool {
        Seat::ALL.into_iter().all(|seat| match lot.bidders.contains(seat) {
            true => {
                self.position.lapped.contains(seat)
                    && self.affords(seat, lot.bids[seat].max(Money::new(1)))
            }
            false => lot.bids[seat].is_zero() && !lot.to_ask.contains(seat),
        })
    }
}

// The declared guards.
impl Facts<'_> {
    /// It takes two who may bid, those with no cash counted (AUCTION-1, AUCTION-5, HOUSE-5).
    pub fn auction_would_be(self, kind: Auctions) -> bool {
        let is_barred = |seat| {
            self.position.options.bidders == Bidders::Others
                && (seat == self.position.mover || self.is_in_jail(seat))
        };
        let entitled = self.position.lapped.iter().filter(|&seat| !is_barred(seat)).count();
        kind == if entitled >= 2 { self.position.options.auctions } else { Auctions::Off }
    }

    /// From £1 to the bidder's cash, and after a tie from the tied amount (AUCTION-2, AUCTION-4).
    pub fn is_in_range(self, lot: &Lot, seat: Seat, sum: Money) -> bool {
        // Every tied bidder began on that amount, and those who have bid again are not below it.
        let standing = lot.bidders.iter().map(|bidder| lot.bids[bidder]);
        let tied_at = standing.min().filter(|_| matches!(self.state, State::Rebidding(_)));
        let is_sealed = self.position.options.auctions == Auctions::Sealed;
        is_sealed && sum >= tied_at.unwrap_or(Money::new(1)) && self.affords(seat, sum)
    }

    pub fn top_bids_tie(self, lot: &Lot) -> bool {
        let bids = lot.bidders.iter().map(|seat| lot.bids[seat]).filter(|bid| !bid.is_zero());
        let top = bids.clone().max();
        bids.filter(|&bid| Some(bid) == top).count() > 1
    }
}
