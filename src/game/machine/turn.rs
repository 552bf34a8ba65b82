//! `Turn`: all of one player's throws, from taking the dice to giving them up.

use std::hint::select_unpredictable;

use statechart::Outcome::{Super, Transition};

use super::{Facts, Input, Machine, Observer, Outcome, Progress, Resume, State};
use crate::dice::Throw;
use crate::game::position::{JAILING_DOUBLE, TurnSoFar};
use crate::game::{Account, Action, Ending, Event, Motion, Offence, Purpose};

impl<O: Observer<Event>> Machine<'_, O> {
    #[inline(always)]
    pub fn enter_turn(&mut self) {
        self.emit(Event::TurnBegan(self.position.mover));
    }

    /// However a turn ends, by jail or bankruptcy too, its counts end with it.
    #[inline(always)]
    pub fn exit_turn(&mut self) {
        self.position.turn = TurnSoFar::default();
    }

    /// Waits for a throw.
    #[inline(always)]
    pub fn rolling(&mut self, input: &Input) -> Outcome {
        match *input {
            Input::Act(seat, Action::Roll(throw)) => {
                self.emit(Event::Threw(seat, throw));
                self.position.round.begun = true;
                let doubles = &mut self.position.turn.doubles;
                *doubles = select_unpredictable(throw.is_double(), *doubles + 1, 0);
                if *doubles == JAILING_DOUBLE {
                    return self.send_to_jail(Offence::ThirdDouble); // MOVE-3
                }
                let total = throw.total();
                Transition(State::Moving(Progress { total, draws: 0 }, Motion::Forward(total))) // MOVE-1
            }
            Input::Act(_, Action::Retire) => self.attempt(|m| m.ask_to_retire(Resume::Rolling)),
            _ => Super,
        }
    }

    /// The table has agreed, so the leaver's cash and assets go to the bank (END-4).
    pub fn retiring(&mut self) -> Outcome {
        let seat = self.position.mover;
        self.remove(seat, Account::Bank, Purpose::Retirement);
        self.emit(Event::Retired(seat));
        if self.position.in_game.len() == 1 {
            return self.finish(Ending::LastPlayer);
        }
        Transition(State::PassingDice)
    }
}

// The declared guards.
impl Facts<'_> {
    pub fn is_third_double(self, throw: Throw) -> bool {
        let [first, second] = throw.faces();
        first == second && self.position.turn.doubles == 2
    }

    /// Whether the mover may ask to retire (END-4, END-5).
    pub fn may_ask(self) -> bool {
        !self.position.computers.contains(self.position.mover)
            && !self.position.turn.asked_to_retire
    }
}
