//! `Calling`: the open auction of HOUSE-5, whose bids go round until one stands.

use statechart::Outcome::{Handled, Super, Transition};

use super::{Attempt, Facts, Input, Lot, Machine, Observer, Outcome, State};
use crate::edition::Money;
use crate::game::refusal::require;
use crate::game::seat::PerSeat;
use crate::game::{Action, Event, Prompt, Refusal, Seat, Waiting};

impl Lot {
    /// An open auction's standing bidder and bid, once there is one.
    pub fn standing(&self) -> Option<(Seat, Money)> {
        let (leaders, bid) = self.leaders();
        Some((leaders.iter().next()?, bid))
    }

    /// The least that beats the standing bid.
    fn least(&self) -> Money {
        self.leaders().1 + Money::new(1)
    }
}

impl<O: Observer<Event>> Machine<'_, O> {
    /// Takes bids and passes itself, so they never reach `Auction`, which would seal them.
    pub fn calling(&mut self, lot: &mut Lot, input: &Input) -> Outcome {
        match *input {
            Input::Act(seat, Action::Bid(amount)) => self.attempt(|m| m.call(lot, seat, amount)),
            Input::Act(seat, Action::Pass) => {
                lot.bidders.set(seat, false);
                lot.to_ask.set(seat, false);
                self.emit(Event::BidCalled(seat, self.position.here(), None));
                Handled
            }
            Input::Continue => Transition(State::Awarding(*lot)),
            _ => Super,
        }
    }

    pub fn call(&mut self, lot: &mut Lot, seat: Seat, amount: Money) -> Attempt {
        let (min, max) = (lot.least(), self.position.ledger.cash(seat));
        require((min..=max).contains(&amount), Refusal::OpenBidOutOfRange { min })?;
        self.emit(Event::BidCalled(seat, self.position.here(), Some(amount)));
        let rivals = lot.bidders.without(seat);
        let short = rivals.filter(|rival| self.position.ledger.cash(rival) <= amount);
        short.clockwise_from(seat).for_each(|rival| self.emit(Event::PricedOut(rival)));
        *lot =
            Lot { bidders: lot.bidders - short, to_ask: rivals - short, bids: PerSeat::default() };
        lot.bids[seat] = amount;
        Ok(Handled)
    }
}

impl Facts<'_> {
    /// All who were asked since the standing bid have dropped out, so it says who is next.
    pub fn ask_to_outbid(self, lot: &Lot) -> Option<Waiting> {
        let latest = lot.standing().map_or(self.position.mover, |(seat, _)| seat);
        let seat = lot.to_ask.next_after(latest)?;
        let (square, max) = (self.position.here(), self.position.ledger.cash(seat));
        Some(Waiting {
            seat,
            prompt: Prompt::Bid { square, min: lot.least(), max, tie_break: false },
        })
    }

    pub fn open_lot_fits(self, lot: &Lot) -> bool {
        let standing = lot.bidders.filter(|seat| !lot.bids[seat].is_zero());
        standing.len() <= 1
            && lot.to_ask == lot.bidders - standing
            && lot.to_ask.iter().all(|seat| self.affords(seat, lot.least()))
    }
}

// The declared guards.
impl Facts<'_> {
    /// Above every bid so far, and up to the bidder's cash.
    pub fn outbids(self, lot: &Lot, seat: Seat, sum: Money) -> bool {
        lot.bids.0.iter().all(|&bid| sum > bid) && self.affords(seat, sum)
    }

    /// Round and round: clockwise from whoever bid last, or at first from the decliner.
    pub(super) fn next_to_call(self, lot: &Lot) -> Option<Seat> {
        let has_bid = |&seat: &Seat| !lot.bids[seat].is_zero();
        let latest = Seat::ALL.into_iter().find(has_bid).unwrap_or(self.position.mover);
        Self::first_after(latest, lot.to_ask)
    }
}
