//! `Jailed`, where a prisoner arrives; and HOUSE-8's later turns in jail, `Confined` and `Trying`.

use statechart::Outcome::{Super, Transition};

use super::{Attempt, Charge, Facts, Input, Machine, Observer, Outcome, Progress, Resume, State};
use crate::Rule;
use crate::dice::Throw;
use crate::game::position::{SENTENCE, TRIES, TurnSoFar};
use crate::game::{Action, Event, JailTerm, Prompt, Purpose, Refusal, Seat, Waiting};

impl<O: Observer<Event>> Machine<'_, O> {
    /// Three arrows lead to jail, and the entry action moves the token for them all (JAIL-1).
    #[inline(always)]
    pub fn enter_jailed(&mut self) {
        self.position.players[self.position.mover].at = self.edition.jail();
    }

    /// Waits for the prisoner's choice. Whichever it is, the turn ends (JAIL-1).
    #[inline(always)]
    pub fn jailed(&mut self, input: &Input) -> Outcome {
        match *input {
            Input::Act(seat, Action::Pay) => {
                self.attempt(|m| m.pay_the_fee(seat, State::PassingDice))
            }
            Input::Act(seat, Action::UseCard) => {
                self.attempt(|m| m.use_card(seat, State::PassingDice))
            }
            Input::Act(seat, Action::Stay) => {
                self.position.players[seat].turns_to_miss = SENTENCE; // JAIL-4
                self.emit(Event::Stayed(seat));
                Transition(State::PassingDice)
            }
            Input::Continue => {
                self.position.players[self.position.mover].turns_to_miss = TRIES; // HOUSE-8
                Transition(State::PassingDice)
            }
            _ => Super,
        }
    }

    /// Waits for the same choice as a turn begins, and the turn goes on (HOUSE-8).
    pub fn confined(&mut self, input: &Input) -> Outcome {
        match *input {
            Input::Act(seat, Action::Pay) => self.attempt(|m| m.pay_the_fee(seat, State::Rolling)),
            Input::Act(seat, Action::UseCard) => self.attempt(|m| m.use_card(seat, State::Rolling)),
            Input::Act(seat, Action::Stay) => {
                self.emit(Event::Stayed(seat));
                Transition(State::Trying)
            }
            _ => Super,
        }
    }

    /// Waits for a throw that only a double gets out of jail for nothing (HOUSE-8).
    pub fn trying(&mut self, input: &Input) -> Outcome {
        match *input {
            Input::Act(seat, Action::Roll(throw)) => self.try_for_a_double(seat, throw),
            Input::Act(_, Action::Retire) => self.attempt(|m| m.ask_to_retire(Resume::Rolling)),
            _ => Super,
        }
    }

    fn try_for_a_double(&mut self, seat: Seat, throw: Throw) -> Outcome {
        self.emit(Event::Threw(seat, throw));
        self.position.round.begun = true;
        if throw.is_double() {
            // It earns no throw, but counts towards a third if a card gives more (MOVE-3).
            self.position.turn.extra.earlier_doubles = self.edition.gives_throws().into();
            self.emit(Event::TrySucceeded(seat));
            self.release(seat);
            return Transition(Progress::setting_off(throw.total()));
        }
        self.position.players[seat].turns_to_miss -= 1;
        self.emit(Event::TryFailed(seat));
        if self.position.is_jailed(seat) {
            return Transition(State::PassingDice);
        }
        self.release(seat);
        let fee = self.edition.jail_fee();
        self.bill(self.position.fines_go_to(), fee, Charge::JailFee(throw.total()))
    }

    fn pay_the_fee(&mut self, seat: Seat, then: State) -> Attempt {
        let fee = self.edition.jail_fee();
        self.position.may_spend(seat, fee, Rule::Jail2)?;
        self.pay(seat, self.position.fines_go_to(), fee, Purpose::JailFee);
        self.release(seat);
        Ok(Transition(then))
    }

    fn use_card(&mut self, seat: Seat, then: State) -> Attempt {
        let card = self.position.cards.give_back_first(seat).ok_or(Refusal::NoJailCard)?; // JAIL-3
        self.emit(Event::UsedCard(seat, card));
        self.release(seat);
        Ok(Transition(then))
    }

    fn release(&mut self, seat: Seat) {
        self.position.players[seat].turns_to_miss = 0;
        self.emit(Event::Released(seat));
    }
}

impl Facts<'_> {
    /// Under HOUSE-8 there is no question, so the state completes at once.
    #[inline]
    pub fn ask_on_arrival(self) -> Option<Waiting> {
        self.of_mover(Prompt::Jail).filter(|_| self.position.options.jail == JailTerm::Wait)
    }
}

// The declared guards.
impl Facts<'_> {
    pub fn has_the_fee(self) -> bool {
        self.affords(self.position.mover, self.edition.jail_fee())
    }

    pub fn holds_a_card(self) -> bool {
        self.position.cards.hand(self.position.mover).count() > 0
    }

    pub fn jail_is_for_doubles(self) -> bool {
        self.position.options.jail == JailTerm::Doubles
    }

    /// Whether this is a prisoner's turn, in which nothing has been thrown.
    pub fn is_yet_to_try(self) -> bool {
        let turn = TurnSoFar { asked_to_retire: false, ..self.position.turn };
        self.jail_is_for_doubles()
            && self.is_in_jail(self.position.mover)
            && turn == TurnSoFar::default()
    }

    pub fn is_a_double(self, throw: Throw) -> bool {
        throw.faces()[0] == throw.faces()[1]
    }

    pub fn is_the_last_try(self) -> bool {
        self.position.players[self.position.mover].turns_to_miss == 1
    }
}
