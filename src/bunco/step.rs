//! Runs one input through the machine, and keeps a record of everything that it did.
//!
//! statig's own `StateMachine` wrapper does the same, but says nothing of exits and entries, and
//! cannot be hashed. So a game keeps its position and its state as a plain pair.

use std::iter::successors;

use statig::Outcome::{self, Handled, Transition};
use statig::blocking::{self, IntoStateMachine, StateExt};

use super::machine::{Input, Position, State, Superstate};
use super::{Event, Refusal};

/// A state, leaf or not, without its storage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum StateId {
    Playing,
    Round,
    Turn,
    Rolling,
    Scoring,
    PassingDice,
    BetweenRounds,
    Over,
}

/// One move of the machinery, for those who study it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Trace {
    /// The input was put to this state. The last state asked is the one that handled it.
    Asked(StateId),
    Exited(StateId),
    Entered(StateId),
}

/// One thing that the machine did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Happening {
    Trace(Trace),
    Event(Event),
}

/// Where the handlers write: statig's context. They have no way to fail, so a refusal is left here.
#[derive(Debug, Default)]
pub(super) struct Log {
    happenings: Vec<Happening>,
    refusal: Option<Refusal>,
}

impl Log {
    pub fn emit(&mut self, event: Event) {
        self.happenings.push(Happening::Event(event));
    }

    pub fn trace(&mut self, trace: Trace) {
        self.happenings.push(Happening::Trace(trace));
    }

    pub fn refuse(&mut self, refusal: Refusal) -> Outcome<State> {
        self.refusal = Some(refusal);
        Handled
    }
}

/// The record of one input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub input: Input,
    /// The leaf that was active before it.
    pub source: StateId,
    /// What happened, in order.
    pub happenings: Vec<Happening>,
    pub refusal: Option<Refusal>,
}

impl Step {
    pub fn events(&self) -> impl Iterator<Item = Event> {
        self.happenings.iter().filter_map(|happening| match *happening {
            Happening::Event(event) => Some(event),
            Happening::Trace(_) => None,
        })
    }

    pub fn traces(&self) -> impl DoubleEndedIterator<Item = Trace> {
        self.happenings.iter().filter_map(|happening| match *happening {
            Happening::Trace(trace) => Some(trace),
            Happening::Event(_) => None,
        })
    }

    /// The state that handled the input.
    pub fn last_asked(&self) -> StateId {
        let asked = |trace| if let Trace::Asked(state) = trace { Some(state) } else { None };
        self.traces().rev().find_map(asked).unwrap_or(self.source)
    }

    /// The target of the transition, if one was taken.
    pub fn last_entered(&self) -> Option<StateId> {
        let entered = |trace| if let Trace::Entered(state) = trace { Some(state) } else { None };
        self.traces().rev().find_map(entered)
    }
}

impl State {
    /// Enters the first leaf from outside the chart.
    pub(super) fn start(position: &mut Position) -> Self {
        let mut state = Position::initial();
        let depth = state.depth();
        state.enter(position, &mut Log::default(), depth);
        state
    }

    /// Puts the input to the active states, innermost first, and takes the transition that one of
    /// them asks for: exit actions outward from the source, then entry actions inward.
    pub(super) fn step(&mut self, position: &mut Position, input: Input) -> Step {
        let (source, mut log) = (self.id(), Log::default());
        if let Transition(mut target) = self.handle(position, &input, &mut log) {
            // Both counts include the leaf itself.
            let (exits, entries) = self.transition_path(&mut target);

            log.trace(Trace::Exited(source));
            self.exit(position, &mut log, 1);
            for mut left in self.superstates().take(exits - 1) {
                log.trace(Trace::Exited(left.id()));
                blocking::Superstate::call_exit_action(&mut left, position, &mut log);
            }

            *self = target;

            let entered: Vec<_> = self.superstates().take(entries - 1).collect();
            for mut entered in entered.into_iter().rev() {
                log.trace(Trace::Entered(entered.id()));
                blocking::Superstate::call_entry_action(&mut entered, position, &mut log);
            }
            log.trace(Trace::Entered(self.id()));
            self.enter(position, &mut log, 1);
        }
        Step { input, source, happenings: log.happenings, refusal: log.refusal }
    }

    /// The states around this leaf, innermost first.
    fn superstates(mut self) -> impl Iterator<Item = Superstate> {
        let around = |inner: &Superstate| blocking::Superstate::superstate(&mut { *inner });
        successors(blocking::State::superstate(&mut self), around)
    }

    pub(super) fn id(self) -> StateId {
        match self {
            Self::Rolling {} => StateId::Rolling,
            Self::Scoring { .. } => StateId::Scoring,
            Self::PassingDice {} => StateId::PassingDice,
            Self::BetweenRounds {} => StateId::BetweenRounds,
            Self::Over {} => StateId::Over,
        }
    }
}

impl Superstate {
    pub(super) fn id(self) -> StateId {
        match self {
            Self::Playing {} => StateId::Playing,
            Self::Round {} => StateId::Round,
            Self::Turn {} => StateId::Turn,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::StateId::*;
    use super::Trace::*;
    use super::*;
    use crate::bunco::{Game, PlayerCount, Sides, Throw};

    fn traces(game: &mut Game, input: Input) -> Vec<Trace> {
        game.step(input).traces().collect()
    }

    #[test]
    fn a_miss_leaves_the_turn_and_enters_another() {
        let mut game = Game::new(PlayerCount::FEWEST, Sides::SIX);
        assert_eq!(
            traces(&mut game, Input::Throw(Throw::new([2, 3, 4]).unwrap())),
            [Asked(Rolling), Exited(Rolling), Entered(Scoring)]
        );
        assert_eq!(
            traces(&mut game, Input::Continue),
            [Asked(Scoring), Exited(Scoring), Exited(Turn), Entered(PassingDice)]
        );
        assert_eq!(
            traces(&mut game, Input::Continue),
            [Asked(PassingDice), Exited(PassingDice), Entered(Turn), Entered(Rolling)]
        );
    }

    #[test]
    fn a_win_rises_to_the_round_which_is_left_inside_out_and_entered_outside_in() {
        let mut game = Game::new(PlayerCount::FEWEST, Sides::SIX);
        let big_bunco = Throw::new([1, 1, 1]).unwrap();
        for _ in 0..4 {
            game.throw(big_bunco).unwrap();
        }
        game.step(Input::Throw(big_bunco));
        let asked = [Asked(Scoring), Asked(Turn), Asked(Round)];
        let moved = [Exited(Scoring), Exited(Turn), Exited(Round), Entered(BetweenRounds)];
        assert_eq!(traces(&mut game, Input::Continue), [&asked[..], &moved].concat());
        assert_eq!(
            traces(&mut game, Input::NextRound)[1..],
            [Exited(BetweenRounds), Entered(Round), Entered(Turn), Entered(Rolling)]
        );
    }

    #[test]
    fn an_input_that_nobody_wants_rises_to_the_top() {
        let mut game = Game::new(PlayerCount::FEWEST, Sides::SIX);
        assert_eq!(traces(&mut game, Input::NextRound), [Rolling, Turn, Round, Playing].map(Asked));
    }
}
