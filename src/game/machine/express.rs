//! The driver again, unrolled for the two inputs that make up nearly all of a game: a throw, and
//! the `end` after it. There is no rule here, and the chart can be understood without it.
//!
//! statig's dispatcher is generic, so naming a leaf in [`Wired`] gives that leaf a copy of its
//! own. In it the compiler knows the handler and the superstates, and can join one step to the
//! next without a jump table between. Whatever is not foreseen here goes on in `driver.rs`.
//!
//! The entry points are methods of [`State`] because rustc then compiles them in the same unit as
//! those copies, and inlines them with no need of link-time optimisation.

use statig::Outcome::Transition;
use statig::blocking::StateExt;

use super::wiring::{ANY_LEAF, Wired};
use super::{Input, Machine, Observer, Progress, State, StateId, Untraced};
use crate::dice::Throw;
use crate::edition::Edition;
use crate::game::position::Position;
use crate::game::{Action, Motion, Sink};

const ROLLING: u8 = StateId::Rolling as u8;
const MOVING: u8 = StateId::Moving as u8;
const LANDING: u8 = StateId::Landing as u8;
const DRAWING: u8 = StateId::Drawing as u8;
const BILLING: u8 = StateId::Billing as u8;
const MANAGING: u8 = StateId::Managing as u8;
const PASSING_DICE: u8 = StateId::PassingDice as u8;

impl State {
    /// Runs a throw to completion, from `Rolling`.
    #[inline(never)]
    pub(in crate::game) fn run_throw(
        &mut self,
        edition: &Edition,
        position: &mut Position,
        throw: Throw,
        sink: &mut impl Sink,
    ) {
        let input = Input::Act(position.mover, Action::Roll(throw));
        let (mut state, mut observer) = (Self::Rolling, Untraced(&mut *sink));
        let mut machine = Machine::new(edition, position, &mut observer);
        machine.dispatch_in::<ROLLING>(&mut state, &input);
        match state {
            Self::Moving(progress, motion) => {
                self.run_move(edition, position, (progress, motion), sink)
            }
            _ => {
                *self = state;
                self.run_on(edition, position, sink);
            }
        }
    }

    /// Runs to completion from `Moving`.
    #[inline(never)]
    fn run_move(
        &mut self,
        edition: &Edition,
        position: &mut Position,
        (progress, motion): (Progress, Motion),
        sink: &mut impl Sink,
    ) {
        let (mut state, mut observer) = (Self::Moving(progress, motion), Untraced(&mut *sink));
        let mut machine = Machine::new(edition, position, &mut observer);
        machine.dispatch_in::<MOVING>(&mut state, &Input::Continue);
        machine.dispatch_in::<LANDING>(&mut state, &Input::Continue);
        machine.dispatch_in::<DRAWING>(&mut state, &Input::Continue);
        machine.dispatch_in::<BILLING>(&mut state, &Input::Continue);
        match state {
            Self::Managing => *self = Self::Managing,
            Self::Jailed => *self = Self::Jailed,
            _ => {
                *self = state;
                self.run_on(edition, position, sink);
            }
        }
    }

    /// Runs an `end` to completion, from `Managing`.
    #[inline(never)]
    pub(in crate::game) fn run_end(
        &mut self,
        edition: &Edition,
        position: &mut Position,
        sink: &mut impl Sink,
    ) {
        let input = Input::Act(position.mover, Action::End);
        let (mut state, mut observer) = (Self::Managing, Untraced(&mut *sink));
        let mut machine = Machine::new(edition, position, &mut observer);
        machine.dispatch_in::<MANAGING>(&mut state, &input);
        machine.dispatch_in::<PASSING_DICE>(&mut state, &Input::Continue);
        match state {
            Self::Rolling => *self = Self::Rolling,
            _ => {
                *self = state;
                self.run_on(edition, position, sink);
            }
        }
    }

    #[inline(never)]
    fn run_on(&mut self, edition: &Edition, position: &mut Position, sink: &mut impl Sink) {
        match *self {
            Self::Moving(progress, motion) => {
                self.run_move(edition, position, (progress, motion), sink)
            }
            _ => Machine::new(edition, position, &mut Untraced(sink)).complete(self),
        }
    }
}

impl<O: Observer> Machine<'_, O> {
    /// Dispatches the input if `LEAF` is the active leaf, and otherwise does nothing.
    #[inline(always)]
    fn dispatch_in<const LEAF: u8>(&mut self, state: &mut State, input: &Input) {
        if state.id() as u8 == LEAF
            && let Transition(target) = state.handle(&mut Wired::<O, LEAF>(self), input, &mut ())
        {
            match target.id() as u8 {
                ROLLING => self.transition::<LEAF, ROLLING>(state, target),
                MOVING => self.transition::<LEAF, MOVING>(state, target),
                LANDING => self.transition::<LEAF, LANDING>(state, target),
                DRAWING => self.transition::<LEAF, DRAWING>(state, target),
                BILLING => self.transition::<LEAF, BILLING>(state, target),
                MANAGING => self.transition::<LEAF, MANAGING>(state, target),
                PASSING_DICE => self.transition::<LEAF, PASSING_DICE>(state, target),
                _ => self.transition::<LEAF, ANY_LEAF>(state, target),
            }
        }
    }
}
