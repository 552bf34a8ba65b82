//! `Playing`, the outermost state; what happens between turns; and the final state, `Over`.

use statechart::Outcome::{Handled, Transition};

use super::{Facts, Input, Machine, Observer, Outcome, State};
use crate::game::{Control, Ending, Event, Finish, JailTerm, Refusal, Seat, Verdict};

impl<O: Observer<Event>> Machine<'_, O> {
    /// The clock and the seats are handled here once, whatever is going on inside. An action that
    /// bubbles up this far has met no state that wants it.
    pub fn playing(&mut self, input: &Input) -> Outcome {
        match *input {
            Input::TimeUp if self.position.round.time_is_up => Handled,
            Input::TimeUp => {
                self.emit(Event::TimeRanOut);
                self.position.round.time_is_up = true;
                // END-2: turns are equal already in a round that nobody has begun.
                if self.position.round.begun { Handled } else { self.finish(Ending::Time) }
            }
            Input::HandOver(seat, _) if !self.position.in_game.contains(seat) => {
                self.refuse(Refusal::NotYourDecision)
            }
            Input::HandOver(seat, control) => {
                self.position.computers.set(seat, control == Control::Computer);
                self.emit(Event::HandedOver(seat, control));
                Handled
            }
            Input::Act(_, ref action) => self.refuse(Refusal::untimely(action, self.position)),
            Input::Continue => unreachable!("every automatic state handles its own completion"),
        }
    }

    /// The dice go to the next player in the game, unless that would open a round too many.
    #[inline(always)]
    pub fn passing_dice(&mut self) -> Outcome {
        let mover = self.position.mover;
        let next = self.position.in_game.next_after(mover).unwrap_or(mover); // SETUP-5
        let (round, limit) = (&mut self.position.round, self.position.options.rounds);
        let round_is_over = next <= mover;
        if round.time_is_up || limit.is_some_and(|last| round.number >= last.get()) {
            let ending = if round.time_is_up { Ending::Time } else { Ending::Rounds }; // END-2, END-6
            if round_is_over {
                return self.finish(ending);
            }
        }
        round.number += u32::from(round_is_over & limit.is_some());
        round.begun &= !round_is_over;
        if round_is_over {
            self.emit(Event::RoundBegan);
        }
        self.position.mover = next;
        let misses = self.position.missing.contains(next);
        if !(self.position.is_jailed(next) | misses) {
            return Transition(State::Rolling);
        }
        let has_tries = !misses && self.position.options.jail == JailTerm::Doubles; // HOUSE-8
        Transition(if has_tries { State::Confined } else { State::SittingOut })
    }

    /// A jailed player gives up a turn, and is let out at the end of the second (JAIL-4). A turn
    /// that a card takes away is the next one, in jail or not (CARD-10), and uses no try.
    pub fn sitting_out(&mut self) -> Outcome {
        let seat = self.position.mover;
        self.position.round.begun = true;
        self.position.missing.set(seat, false);
        if !self.position.is_jailed(seat) || self.position.options.jail == JailTerm::Doubles {
            self.emit(Event::SkippedTurn(seat));
            return Transition(State::PassingDice);
        }
        self.position.players[seat].turns_to_miss -= 1;
        self.emit(Event::MissedTurn(seat));
        if !self.position.is_jailed(seat) {
            self.emit(Event::Released(seat));
        }
        Transition(State::PassingDice)
    }

    pub fn enter_over(&mut self, &verdict: &Verdict) {
        self.emit(Event::Ended(verdict));
    }
}

impl Facts<'_> {
    pub fn verdict_fits(self, verdict: &Verdict) -> bool {
        verdict.winners == self.position.richest(self.edition)
            && (verdict.ending == Ending::LastPlayer) == (self.position.in_game.len() == 1)
            && (verdict.ending != Ending::Bankruptcy
                || self.position.options.ending == Finish::First)
    }
}

/// How the rule book says that a turn begins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Start {
    Throw,
    Missed,
    InJail,
}

// The declared guards.
impl Facts<'_> {
    pub fn time_is_up(self) -> bool {
        self.position.round.time_is_up
    }

    pub fn round_has_begun(self) -> bool {
        self.position.round.begun
    }

    pub fn may_hand_over(self, seat: Seat) -> bool {
        self.position.in_game.contains(seat) && !matches!(self.state, State::Voting(..))
    }

    pub fn last_round_is_over(self) -> bool {
        let (position, limit) = (self.position, self.position.options.rounds);
        let is_last =
            self.time_is_up() || limit.is_some_and(|it| it.get() == position.round.number);
        is_last && position.in_game.iter().all(|seat| seat <= position.mover)
    }

    /// Whether there is a next turn, and it begins in this way (JAIL-4, CARD-10, HOUSE-8).
    pub fn next_turn_is(self, start: Start) -> bool {
        let start_of = |next| match self.is_in_jail(next) {
            _ if self.position.missing.contains(next) => Start::Missed,
            true if self.jail_is_for_doubles() => Start::InJail,
            true => Start::Missed,
            false => Start::Throw,
        };
        !self.last_round_is_over()
            && self.first_of(self.position.in_game).map(start_of) == Some(start)
    }
}
