//! The real machine under watch: each step is held against the chart and the invariants. The
//! model checker, the property tests and the fuzzer all play through this.

mod invariants;
#[cfg(all(test, feature = "cli"))]
mod misprinted;
mod playthrough;
mod progress;
mod sums;
mod universe;

use std::panic::{AssertUnwindSafe, catch_unwind};

pub(super) use invariants::Moment;
#[cfg(all(test, feature = "cli"))]
pub(super) use misprinted::Misprinted;
pub use playthrough::Playthrough;
pub(super) use universe::Universe;
#[cfg(feature = "cli")]
pub(super) use {
    invariants::{PROGRESS, Property, always},
    playthrough::counter_example,
    progress::{ends_the_turn, expect_a_way_out},
};

use crate::game::machine::Input;
use crate::game::{Event, Game, Refusal, SeatSet, Step, Tycoon};
use invariants::{
    AUTOMATIC_STEPS_END, CAN_BE_SAVED, EXACTLY_THE_LEGAL, FOLLOWS_THE_CHART, INVARIANTS,
    NEVER_PANICS, SOMEONE_CAN_ACT, WHOLE_IS_STEPS,
};
use statechart::{Statechart, TransitionIx};

/// Automatic steps have no choice in them, so a run of them either ends or goes on for ever. The
/// longest that the rules allow, eight cards and then five bankruptcies, is under fifty.
const MAX_AUTOMATIC_STEPS: usize = 200;

/// A property that did not hold.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("it is not so that {property}: {detail}")]
pub struct Violation {
    pub(super) property: &'static str,
    pub(super) detail: String,
    /// The input that should have been refused, if that is the fault.
    pub(super) to_refuse: Option<Input>,
}

impl Violation {
    pub(super) fn new(property: &'static str, detail: impl ToString) -> Self {
        Self { property, detail: detail.to_string(), to_refuse: None }
    }
}

/// The two ways in to the machine. Tests put faults in them, to see the checks object.
pub(super) trait Subject: Sync {
    /// In slow motion, as the window goes.
    fn step(&self, game: &mut Game, input: Input) -> Step {
        game.step(input)
    }

    /// Whole, by the express lanes where there are any, as the simulator and the library go.
    fn apply(&self, game: &mut Game, input: Input, events: &mut Vec<Event>) -> Result<(), Refusal> {
        match input {
            Input::Act(seat, action) => game.act(seat, action, events),
            Input::Continue | Input::TimeUp | Input::HandOver(..) => game.apply(&input, events),
        }
    }
}

/// The machine as it is.
pub(super) struct Real;

impl Subject for Real {}

/// Whether the chart's guards, which are written from the rule book, allow an input. No handler
/// has a say. Guards that overlap count as allowing it, so that the step is taken and objected to.
#[inline]
pub(super) fn permits(game: &Game, input: Input) -> bool {
    Tycoon::enabled(game, &input) != Ok(None)
}

/// Is shown every step that has kept the invariants, and may object to it too.
pub(super) type Onlooker<'a> = dyn FnMut(&Moment<'_>) -> Result<(), Violation> + 'a;

/// A game, and what the watch has to remember about its past.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Watched {
    pub game: Game,
    /// Who has had a turn more than the rest, counted from the throws and missed turns alone.
    ahead: SeatSet,
}

impl Watched {
    /// The game must be at the start of a turn.
    pub fn new(game: Game) -> Self {
        let view = game.view();
        Self { ahead: view.in_game().filter(|seat| seat < view.turn()), game }
    }

    /// Takes one step, on an input that the rules allow, and gives its events.
    pub fn step(
        &mut self,
        subject: &dyn Subject,
        input: Input,
        onlooker: &mut Onlooker<'_>,
    ) -> Result<Vec<Event>, Violation> {
        let before = self.game.clone();
        let step = without_panic(|| subject.step(&mut self.game, input))?;
        if let Some(refusal) = step.refusal {
            return Err(Violation::new(EXACTLY_THE_LEGAL, format!("refused, as {refusal}")));
        }
        let events: Vec<_> = step.events().collect();
        let taken = step.taken.map_err(|mismatch| Violation::new(FOLLOWS_THE_CHART, mismatch))?;
        onlooker(&self.judge(&before, input, &events, taken)?)?;
        Ok(events)
    }

    /// Takes a legal input whole, from `before`, which is this game. It checks the invariants and
    /// the sums, and not the chart.
    pub fn leap(
        &mut self,
        subject: &dyn Subject,
        before: &Game,
        input: Input,
        events: &mut Vec<Event>,
    ) -> Result<(), Violation> {
        events.clear();
        if let Err(refusal) = without_panic(|| subject.apply(&mut self.game, input, events))? {
            return Err(Violation::new(EXACTLY_THE_LEGAL, format!("refused, as {refusal}")));
        }
        self.judge(before, input, events, None)?;
        sums::check(before, events)
    }

    /// Takes again an input that has been checked.
    pub fn replay(&mut self, subject: &dyn Subject, input: Input) {
        let (view, mut events) = (self.game.view(), Vec::with_capacity(16));
        let (in_game, throw_was_due) = (view.in_game(), view.throw_is_due());
        if subject.apply(&mut self.game, input, &mut events).is_ok() {
            self.count_turns(in_game, throw_was_due, &events);
        }
    }

    /// Holds what has just been played to the invariants.
    fn judge<'a>(
        &'a mut self,
        before: &'a Game,
        input: Input,
        events: &'a [Event],
        taken: Option<TransitionIx>,
    ) -> Result<Moment<'a>, Violation> {
        let view = before.view();
        let turn_taken_twice = self.count_turns(view.in_game(), view.throw_is_due(), events);
        let (after, breach, ahead) = (&self.game, self.game.validate().err(), self.ahead);
        let moment =
            Moment { before, input, events, taken, after, breach, turn_taken_twice, ahead };
        INVARIANTS.iter().try_for_each(|invariant| invariant.require(&moment))?;
        Ok(moment)
    }

    /// Takes the automatic steps, until the game waits for somebody or is over, and gives their events.
    pub fn settle(
        &mut self,
        subject: &dyn Subject,
        onlooker: &mut Onlooker<'_>,
    ) -> Result<Vec<Event>, Violation> {
        let mut events = Vec::new();
        for _ in 0..MAX_AUTOMATIC_STEPS {
            if self.game.is_at_rest() {
                return Ok(events);
            }
            events.extend(self.step(subject, Input::Continue, onlooker)?);
        }
        Err(Violation::new(AUTOMATIC_STEPS_END, format!("{MAX_AUTOMATIC_STEPS} came in a row")))
    }

    /// Plays a legal input, step by step and then whole, with every check.
    pub fn play(&mut self, subject: &dyn Subject, input: Input) -> Result<Vec<Event>, Violation> {
        let before = self.clone();
        let mut events = self.step(subject, input, &mut |_| Ok(()))?;
        events.extend(self.settle(subject, &mut |_| Ok(()))?);
        before.expect_whole(subject, input, (&self.game, &events)).map(|()| events)
    }

    /// Checks that an input, taken whole, comes to the game and the events that its steps did, and
    /// that the sums in them are right.
    pub fn expect_whole(
        &self,
        subject: &dyn Subject,
        input: Input,
        (after, events): (&Game, &[Event]),
    ) -> Result<(), Violation> {
        let (mut whole, mut told) = (self.game.clone(), Vec::with_capacity(events.len()));
        let taken = without_panic(|| subject.apply(&mut whole, input, &mut told))?;
        if taken.is_ok() && whole == *after && told == events {
            return sums::check(&self.game, events);
        }
        Err(Violation::new(WHOLE_IS_STEPS, format!("whole, it gave {taken:?} and {told:?}")))
    }

    /// Says whether somebody began a second turn before all had had their first.
    fn count_turns(&mut self, mut in_game: SeatSet, throw_was_due: bool, events: &[Event]) -> bool {
        let mut twice = false;
        for &event in events {
            match event {
                Event::Threw(..) if throw_was_due => continue,
                Event::Threw(seat, _) | Event::MissedTurn(seat) | Event::SkippedTurn(seat) => {
                    twice |= self.ahead.contains(seat);
                    self.ahead.set(seat, true);
                }
                Event::WentBankrupt(seat) | Event::Retired(seat) => in_game.set(seat, false),
                _ => continue,
            }
            self.ahead =
                Some(self.ahead & in_game).filter(|&all| all != in_game).unwrap_or_default();
        }
        twice
    }

    /// Checks a game at rest: somebody can act, the list of legal actions is right, and it
    /// survives being saved.
    pub fn examine(&self, universe: &Universe) -> Result<(), Violation> {
        let view = self.game.view();
        let listed = view.legal_actions();
        if listed.is_empty() && view.verdict().is_none() {
            return Err(Violation::new(SOMEONE_CAN_ACT, "no action is listed"));
        }
        if let Some(waiting) = view.waiting() {
            let permitted = |action: &&_| permits(&self.game, Input::Act(waiting.seat, **action));
            let expected = universe.listable().iter().filter(permitted).count();
            if listed.len() != expected || listed.iter().filter(permitted).count() != expected {
                return Err(Violation::new(EXACTLY_THE_LEGAL, format!("it lists {listed:?}")));
            }
        }
        match Game::restore(view.edition().clone(), &self.game.snapshot()) {
            Ok(restored) if restored == self.game => Ok(()),
            Ok(_) => Err(Violation::new(CAN_BE_SAVED, "it comes back different")),
            Err(breach) => Err(Violation::new(CAN_BE_SAVED, breach)),
        }
    }

    /// Checks that each of these inputs is refused, and that the game and its log are untouched.
    pub fn expect_refusals(
        &self,
        subject: &dyn Subject,
        inputs: impl Iterator<Item = Input> + Clone,
    ) -> Result<(), Violation> {
        let all_bounce = |inputs: &mut dyn FnMut(&mut Game, &mut Vec<Event>) -> bool| {
            let (mut game, mut events) = (self.game.clone(), Vec::new());
            without_panic(|| inputs(&mut game, &mut events)) == Ok(true)
                && game == self.game
                && events.is_empty()
        };
        let refuses = |game: &mut Game, input, events: &mut Vec<Event>| {
            subject.apply(game, input, events).is_err()
        };
        // Comparing games costs more than a refusal does, so it is done once unless that fails.
        if all_bounce(&mut |game, events| inputs.clone().all(|input| refuses(game, input, events)))
        {
            return Ok(());
        }
        let mut inputs = inputs;
        let culprit =
            inputs.find(|&input| !all_bounce(&mut |game, events| refuses(game, input, events)));
        let detail = "an illegal action was accepted, or left a trace";
        Err(Violation { to_refuse: culprit, ..Violation::new(EXACTLY_THE_LEGAL, detail) })
    }
}

fn without_panic<T>(work: impl FnOnce() -> T) -> Result<T, Violation> {
    catch_unwind(AssertUnwindSafe(work)).map_err(|payload| {
        let message = payload.downcast_ref::<String>().map(String::as_str);
        let message = message.or(payload.downcast_ref::<&str>().copied());
        Violation::new(NEVER_PANICS, message.unwrap_or_default())
    })
}
