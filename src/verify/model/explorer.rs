//! A model as a space to search: what is checked in each of its states.

use std::ops::AddAssign;

use statechart::Coverage;

use super::Model;
use crate::check::breadth::Space;
use crate::check::moves;
use crate::game::machine::Input;
use crate::game::{Action, Control, Event, Game, Seat};
use crate::verify::watch::{self, Moment, Subject, Universe, Violation, Watched, permits};

/// What the search has seen that belongs to its transitions and not to its states.
#[derive(Default)]
pub(super) struct Tally {
    pub transitions: usize,
    pub cuts: usize,
    pub coverage: Coverage,
    /// A bit for each of the model's *sometimes* properties that has happened.
    pub happened: u64,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, more: Self) {
        self.transitions += more.transitions;
        self.cuts += more.cuts;
        self.coverage.extend(more.coverage.iter());
        self.happened |= more.happened;
    }
}

/// What is wrong with a state, or with this input to it.
pub(super) struct Fault(pub Violation, pub Option<Box<Input>>);

/// A throw's first step, and where its automatic steps went from there, with their events.
struct Thrown {
    first: Watched,
    after: Game,
    later: Vec<Event>,
}

pub(super) struct Explorer {
    model: Model,
    subject: &'static dyn Subject,
    pub universe: Universe,
    /// The universe from every seat and from an empty one, and the model's outside inputs.
    inputs: Vec<Input>,
}

impl Explorer {
    pub fn new(model: Model, subject: &'static dyn Subject, start: &Game) -> Self {
        let view = start.view();
        let universe = Universe::new(view).with_deals(view, model.cap);
        let mut inputs = Vec::from_iter(model.has_clock.then_some(Input::TimeUp));
        for seat in Seat::ALL.into_iter().take(view.seats().len() + 1) {
            inputs.extend(universe.actions().iter().map(|&action| Input::Act(seat, action)));
            if model.has_hand_overs {
                inputs.extend(
                    [Control::Person, Control::Computer].map(|to| Input::HandOver(seat, to)),
                );
            }
        }
        Self { model, subject, universe, inputs }
    }

    /// Tries every input, and takes each legal one step by step as well as whole.
    fn scrutinise(
        &self,
        from: &Watched,
        tally: &mut Tally,
        next: &mut impl FnMut(Input, &Watched),
    ) -> Result<(), Fault> {
        let mut illegal = self.inputs.clone();
        let legal: Vec<_> = illegal.extract_if(.., |input| permits(&from.game, *input)).collect();
        let of_the_state = |violation| Fault(violation, None);
        from.examine(&self.universe).map_err(of_the_state)?;
        from.expect_refusals(self.subject, illegal.iter().copied()).map_err(of_the_state)?;
        let (mut thrown, mut has_exit) = (Vec::new(), false);
        for input in legal {
            let followed = self.follow(from, input, &mut thrown, tally);
            if let Some((to, ends_turn)) = followed.map_err(|it| Fault(it, Some(input.into())))? {
                // The clock and a change of seat are no way for a player to end a turn.
                has_exit |= ends_turn && matches!(input, Input::Act(..));
                self.go_on(input, &to, tally, next);
            }
        }
        if has_exit {
            return Ok(());
        }
        watch::expect_a_way_out(self.subject, &from.game).map_err(of_the_state)
    }

    /// Plays a legal input, step by step and then whole. Gives the state that it leads to and
    /// whether it ended the turn, or nothing for a throw that goes just as one in `thrown` did.
    fn follow(
        &self,
        from: &Watched,
        input: Input,
        thrown: &mut Vec<Thrown>,
        tally: &mut Tally,
    ) -> Result<Option<(Watched, bool)>, Violation> {
        let mut watched = from.clone();
        let mut look = |moment: &Moment<'_>| {
            tally.coverage.extend(moment.taken);
            for (place, case) in self.model.sometimes.iter().enumerate() {
                if tally.happened >> place & 1 == 0 && (case.holds)(moment) {
                    tally.happened |= 1 << place;
                }
            }
            self.model.always.iter().try_for_each(|property| property.require(moment))
        };
        let mut events = watched.step(self.subject, input, &mut look)?;
        if let Some(twin) = thrown.iter().find(|twin| twin.first == watched) {
            events.extend(&twin.later);
            return from.expect_whole(self.subject, input, (&twin.after, &events)).map(|()| None);
        }
        let first = matches!(input, Input::Act(_, Action::Roll(_))).then(|| watched.clone());
        let later = watched.settle(self.subject, &mut look)?;
        events.extend(&later);
        from.expect_whole(self.subject, input, (&watched.game, &events))?;
        thrown.extend(first.map(|first| Thrown { first, after: watched.game.clone(), later }));
        Ok(Some((watched, events.into_iter().any(watch::ends_the_turn))))
    }

    /// Takes each legal action whole, and holds it to the invariants and the sums.
    fn skim(
        &self,
        from: &Watched,
        tally: &mut Tally,
        next: &mut impl FnMut(Input, &Watched),
    ) -> Result<(), Fault> {
        let Some(waiting) = from.game.view().waiting() else { return Ok(()) };
        let mut events = Vec::with_capacity(16);
        for action in moves::every(from.game.view()).actions {
            let (input, mut to) = (Input::Act(waiting.seat, action), from.clone());
            let leapt = to.leap(self.subject, &from.game, input, &mut events);
            leapt.map_err(|violation| Fault(violation, Some(input.into())))?;
            self.go_on(input, &to, tally, next);
        }
        Ok(())
    }

    /// Counts a transition, and follows it unless it goes over the cap.
    fn go_on(
        &self,
        input: Input,
        to: &Watched,
        tally: &mut Tally,
        next: &mut impl FnMut(Input, &Watched),
    ) {
        let view = to.game.view();
        let sums = view.seats().iter().map(|seat| view.cash(seat));
        tally.transitions += 1;
        match sums.chain([view.parking()]).any(|sum| sum > self.model.cap) {
            true => tally.cuts += 1,
            false => next(input, to),
        }
    }
}

impl Space for Explorer {
    type State = Watched;
    type Move = Input;
    type Tally = Tally;
    type Find = Fault;

    fn expand(
        &self,
        from: &Watched,
        number: usize,
        tally: &mut Tally,
        next: &mut impl FnMut(Input, &Watched),
    ) -> Result<(), Fault> {
        match number.is_multiple_of(self.model.scrutinises_one_in) {
            true => self.scrutinise(from, tally, next),
            false => self.skim(from, tally, next),
        }
    }

    fn replay(&self, state: &mut Watched, &input: &Input) {
        state.replay(self.subject, input);
    }
}
