//! `Turn`: all of one player's throws, from taking the dice to giving them up.

use std::hint::select_unpredictable;

use statechart::Outcome::{Super, Transition};

use super::{Facts, Input, Machine, Observer, Outcome, Progress, Resume, State};
use crate::dice::Throw;
use crate::game::position::{JAILING_DOUBLE, TurnSoFar};
use crate::game::{Account, Action, Ending, Event, Motion, Offence, Purpose};

impl Progress {
    /// The state in which a token begins to move by a throw (MOVE-1).
    #[inline(always)]
    pub(super) fn setting_off(total: u8) -> State {
        State::Moving(Self { total, draws: 0, rent: None }, Motion::Forward(total))
    }
}

impl TurnSoFar {
    /// A double's throw is made before a card's, and a card's does not undo a double (CARD-10).
    #[cold]
    fn count_extra_throws(&mut self, throw: Throw) {
        if self.doubles == 0 {
            self.extra.owed = self.extra.owed.saturating_sub(1);
        } else if !throw.is_double() {
            self.extra.earlier_doubles += self.doubles;
        }
    }
}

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
                if self.edition.gives_throws() {
                    self.position.turn.count_extra_throws(throw);
                }
                let TurnSoFar { doubles, extra, .. } = &mut self.position.turn;
                *doubles = select_unpredictable(throw.is_double(), *doubles + 1, 0);
                if *doubles + extra.earlier_doubles == JAILING_DOUBLE {
                    return self.send_to_jail(Offence::ThirdDouble); // MOVE-3
                }
                Transition(Progress::setting_off(throw.total()))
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
        let turn = self.position.turn;
        first == second && turn.extra.earlier_doubles + turn.doubles == 2
    }

    /// Whether the latest throw was a double (MOVE-2), or a card's is still to come (CARD-10).
    pub fn has_another_throw(self) -> bool {
        self.position.turn.doubles > 0 || self.position.turn.extra.owed > 0
    }

    /// Whether the mover may ask to retire (END-4, END-5).
    pub fn may_ask(self) -> bool {
        !self.position.computers.contains(self.position.mover)
            && !self.position.turn.asked_to_retire
    }
}
