//! `Playing`, the outermost state; what happens between turns; and the final state, `Over`.

use statig::Outcome::{Handled, Super, Transition};

use super::{Input, Machine, Observer, Outcome, State};
use crate::game::{Control, Ending, Event, Refusal, Verdict};

impl<O: Observer> Machine<'_, O> {
    /// The clock and the seats are handled here once, whatever is going on inside. An action that
    /// bubbles up this far has met no state that wants it.
    pub(super) fn playing(&mut self, input: &Input) -> Outcome {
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
            Input::Act(_, ref action) => self.refuse(Refusal::untimely(action)),
            Input::Continue => unreachable!("every automatic state handles its own completion"),
        }
    }

    /// The dice go to the next player in the game, unless that would open a round too many.
    #[inline(always)]
    pub(super) fn passing_dice(&mut self, input: &Input) -> Outcome {
        let Input::Continue = input else { return Super };
        let mover = self.position.mover;
        let next = self.position.in_game.next_after(mover).unwrap_or(mover); // SETUP-5
        if next <= mover {
            let round = &mut self.position.round;
            match self.position.options.rounds {
                _ if round.time_is_up => return self.finish(Ending::Time), // END-2
                Some(last) if round.number >= last.get() => return self.finish(Ending::Rounds), // END-6
                Some(_) => round.number += 1,
                None => {}
            }
            round.begun = false;
            self.emit(Event::RoundBegan);
        }
        self.position.mover = next;
        Transition(if self.position.is_jailed(next) { State::SittingOut } else { State::Rolling })
    }

    /// A jailed player gives up a turn, and is let out at the end of the second (JAIL-4).
    pub(super) fn sitting_out(&mut self, input: &Input) -> Outcome {
        let Input::Continue = input else { return Super };
        let seat = self.position.mover;
        self.position.round.begun = true;
        self.position.players[seat].turns_to_miss -= 1;
        self.emit(Event::MissedTurn(seat));
        if !self.position.is_jailed(seat) {
            self.emit(Event::Released(seat));
        }
        Transition(State::PassingDice)
    }

    pub(super) fn enter_over(&mut self, verdict: Verdict) {
        self.emit(Event::Ended(verdict));
    }

    /// No arrow leaves a final state.
    pub(super) fn over(&mut self) -> Outcome {
        self.refuse(Refusal::GameOver)
    }
}
