//! `Consulting`: the turn pauses while other players answer a trade or a request to retire.

use statechart::Outcome::{Handled, Super, Transition};

use super::{Attempt, Facts, Input, Machine, Observer, Outcome, Resume, State, Talks};
use crate::game::position::MAX_COUNTERS;
use crate::game::refusal::require;
use crate::game::{
    Action, Bundle, Event, Haggling, Offer, Prompt, Purpose, Refusal, Seat, SeatSet, Trading,
    Waiting,
};

impl<O: Observer<Event>> Machine<'_, O> {
    /// The way in to `Trading` (TRADE-1).
    pub fn propose(&mut self, offer: &Offer) -> Attempt {
        let partner = self.position.seat_of(offer.to).ok_or(Refusal::NoSuchPartner)?;
        self.position.may_approach(partner)?;
        let maker = self.position.mover;
        self.position.may_exchange(self.edition, maker, partner, offer)?;
        self.position.turn.offers += 1;
        self.emit(Event::Offered(maker, *offer));
        Ok(Transition(State::Trading(Talks { maker, asked: partner, terms: *offer, counters: 0 })))
    }

    /// Waits for the answer to an offer.
    pub fn trading(&mut self, talks: &Talks, input: &Input) -> Outcome {
        match input {
            Input::Act(_, Action::Accept) => {
                self.emit(Event::Accepted(talks.asked));
                self.exchange(talks.maker, talks.asked, &talks.terms);
            }
            Input::Act(_, Action::Reject) => self.emit(Event::Rejected(talks.asked)),
            Input::Act(_, Action::Trade(offer))
                if self.position.options.haggling == Haggling::On =>
            {
                return self.attempt(|m| m.counter(talks, offer));
            }
            _ => return Super,
        }
        Transition(State::Managing)
    }

    /// The two change places. It is not one of the turn's offers (TRADE-5).
    pub fn counter(&mut self, talks: &Talks, &terms: &Offer) -> Attempt {
        let (maker, asked) = (talks.asked, talks.maker);
        require(talks.counters < MAX_COUNTERS, Refusal::TooManyCounters)?;
        require(self.position.seat_of(terms.to) == Some(asked), Refusal::CounterGoesAstray)?;
        self.position.may_exchange(self.edition, maker, asked, &terms)?;
        self.emit(Event::Countered(maker, terms));
        Ok(Transition(State::Trading(Talks { maker, asked, terms, counters: talks.counters + 1 })))
    }

    fn exchange(&mut self, maker: Seat, partner: Seat, offer: &Offer) {
        self.emit(Event::Traded(maker, *offer));
        // Every deed is given up before any is taken, or a group could seem whole in passing.
        for square in offer.give.squares | offer.take.squares {
            self.position.estate.set_owner(self.edition, square, None);
        }
        for (from, to, bundle) in [(maker, partner, offer.give), (partner, maker, offer.take)] {
            if !bundle.cash.is_zero() {
                self.pay(from, to, bundle.cash, Purpose::Trade);
            }
            self.convey(bundle.squares, to);
        }
    }

    /// The way in to `Voting`. Computers always agree, so only people are asked (END-4).
    pub fn ask_to_retire(&mut self, resume: Resume) -> Attempt {
        self.position.may_ask_to_retire()?;
        self.position.turn.asked_to_retire = true;
        self.emit(Event::AskedToRetire(self.position.mover));
        let to_ask = self.position.others() - self.position.computers;
        Ok(Transition(State::Voting(to_ask, resume)))
    }

    /// Waits for each person in turn, and completes when all have agreed.
    pub fn voting(&mut self, to_ask: &mut SeatSet, &resume: &Resume, input: &Input) -> Outcome {
        match *input {
            Input::Act(voter, Action::Accept) => {
                to_ask.set(voter, false);
                self.emit(Event::Accepted(voter));
                Handled
            }
            Input::Act(voter, Action::Reject) => {
                self.emit(Event::Rejected(voter));
                Transition(match resume {
                    Resume::Rolling if self.position.is_jailed(self.position.mover) => {
                        State::Trying
                    }
                    Resume::Rolling => State::Rolling,
                    Resume::Managing => State::Managing,
                })
            }
            Input::Continue => Transition(State::Retiring),
            // An inner state overrides an outer one: `Playing` would have allowed this.
            Input::HandOver(..) => self.refuse(Refusal::VoteInProgress),
            _ => Super,
        }
    }
}

impl Facts<'_> {
    pub fn ask_about(self, talks: &Talks) -> Option<Waiting> {
        Some(Waiting { seat: talks.asked, prompt: Prompt::Trade(talks.terms) })
    }

    pub fn talks_fit(self, &Talks { maker, asked, terms, counters }: &Talks) -> bool {
        let opener = if counters % 2 == 0 { maker } else { asked };
        let most = if self.position.options.haggling == Haggling::On { MAX_COUNTERS } else { 0 };
        opener == self.position.mover
            && counters <= most
            && self.seat_with(terms.to) == Some(asked)
            && self.can_be_met(maker, &terms)
    }

    pub fn vote_fits(self, to_ask: SeatSet) -> bool {
        let people = self.position.in_game - self.position.computers;
        people.contains(self.position.mover)
            && (to_ask - people.without(self.position.mover)).is_empty()
    }
}

// The declared guards.
impl Facts<'_> {
    pub fn terms_are_allowed(self, offer: &Offer) -> bool {
        self.position.turn.offers < 3 && self.can_be_met(self.position.mover, offer)
    }

    /// TRADE-5.
    pub fn may_counter(self, talks: &Talks, offer: &Offer) -> bool {
        self.position.options.haggling == Haggling::On
            && talks.counters < 3
            && self.seat_with(offer.to) == Some(talks.maker)
            && self.can_be_met(talks.asked, offer)
    }

    /// Whether the terms are of the kind that is played, and both sides have what they would give.
    fn can_be_met(self, maker: Seat, &Offer { to, give, take }: &Offer) -> bool {
        let has_property = |side: Bundle| !side.squares.is_empty();
        let has_cash = |side: Bundle| !side.cash.is_zero();
        let sides = || [give, take].into_iter();
        let terms_fit = match self.position.options.trading {
            Trading::Off => false,
            Trading::Property => sides().all(|side| has_property(side) && !has_cash(side)),
            Trading::Cash => {
                sides().all(|side| has_property(side) || has_cash(side))
                    && sides().any(has_property)
                    && !sides().all(has_cash)
            }
        };
        let can_give = |seat, side: Bundle| {
            (self.position.in_game & self.position.lapped).contains(seat)
                && self.affords(seat, side.cash)
                && side.squares.iter().all(|square| self.is_free(seat, square))
        };
        terms_fit
            && can_give(maker, give)
            && self.seat_with(to).is_some_and(|partner| partner != maker && can_give(partner, take))
    }
}
