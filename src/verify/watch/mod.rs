//! The real machine under watch: each step is held against the chart and the invariants. The
//! model checker, the property tests and the fuzzer all play through this.

mod invariants;
mod playthrough;
mod universe;

use std::panic::{AssertUnwindSafe, catch_unwind};

pub(super) use invariants::{AUTOMATIC_STEPS_END, Moment};
pub use playthrough::Playthrough;
pub(super) use universe::Universe;
#[cfg(feature = "cli")]
pub(super) use {
    invariants::{Property, always},
    playthrough::spelling,
};

use crate::game::machine::Input;
use crate::game::{Event, Game, Refusal, SeatSet, Step, Tycoon};
use invariants::{
    CAN_BE_SAVED, EXACTLY_THE_LEGAL, FOLLOWS_THE_CHART, INVARIANTS, NEVER_PANICS, SOMEONE_CAN_ACT,
    WHOLE_IS_STEPS,
};
use statechart::Statechart;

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
        step.taken.as_ref().map_err(|mismatch| Violation::new(FOLLOWS_THE_CHART, mismatch))?;
        let turn_taken_twice = self.count_turns(&before, &step);
        let moment = Moment {
            before: &before,
            step: &step,
            after: &self.game,
            breach: self.game.validate().err(),
            turn_taken_twice,
            ahead: self.ahead,
        };
        INVARIANTS.iter().try_for_each(|invariant| invariant.require(&moment))?;
        onlooker(&moment).map(|()| step.events().collect())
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

    /// Checks that an input, taken whole, comes to the game and the events that its steps did.
    pub fn expect_whole(
        &self,
        subject: &dyn Subject,
        input: Input,
        (after, events): (&Game, &[Event]),
    ) -> Result<(), Violation> {
        let (mut whole, mut told) = (self.game.clone(), Vec::with_capacity(events.len()));
        let taken = without_panic(|| subject.apply(&mut whole, input, &mut told))?;
        if taken.is_ok() && whole == *after && told == events {
            return Ok(());
        }
        Err(Violation::new(WHOLE_IS_STEPS, format!("whole, it gave {taken:?} and {told:?}")))
    }

    /// Says whether somebody began a second turn before all had had their first.
    fn count_turns(&mut self, before: &Game, step: &Step) -> bool {
        let taker = step.events().find_map(|event| match event {
            Event::Threw(seat, _) if !before.view().throw_is_due() => Some(seat),
            Event::MissedTurn(seat) | Event::SkippedTurn(seat) => Some(seat),
            _ => None,
        });
        let twice = taker.is_some_and(|seat| self.ahead.contains(seat));
        taker.into_iter().for_each(|seat| self.ahead.set(seat, true));
        let in_game = self.game.view().in_game();
        self.ahead = Some(self.ahead & in_game).filter(|&all| all != in_game).unwrap_or_default();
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
