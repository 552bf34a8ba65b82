//! The real machine under watch: each step is held against the chart and the invariants. The
//! model checker, the property tests and the fuzzer all play through this.

mod invariants;
mod playthrough;
mod referee;
mod universe;

use std::panic::{AssertUnwindSafe, catch_unwind};

pub(super) use invariants::{AUTOMATIC_STEPS_END, Moment, Property, always};
pub use playthrough::Playthrough;
pub(super) use playthrough::spelling;
pub(super) use referee::Referee;
pub(super) use universe::Universe;

use crate::chart::{self, Mismatch, TransitionIx};
use crate::game::machine::Input;
use crate::game::{Event, Game, Refusal, SeatSet, Step};
use invariants::{
    CAN_BE_SAVED, EXACTLY_THE_LEGAL, FOLLOWS_THE_CHART, INVARIANTS, NEVER_PANICS, SOMEONE_CAN_ACT,
};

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

/// One step, and the transition of the chart that it took.
pub(super) type Stepped = Result<(Step, Option<TransitionIx>), Mismatch>;

/// The two ways in to the machine. Tests put faulty wrappers here, to see the checks object.
#[derive(Clone, Copy)]
pub(super) struct Subject {
    pub step: fn(&mut Game, Input) -> Stepped,
    pub apply: fn(&mut Game, &Input, &mut Vec<Event>) -> Result<(), Refusal>,
}

impl Subject {
    pub const REAL: Self = Self { step: chart::tycoon::step, apply: apply_whole };
}

/// Actions go through the public [`Game::act`], so that its fast path is watched too.
fn apply_whole(game: &mut Game, input: &Input, events: &mut Vec<Event>) -> Result<(), Refusal> {
    match *input {
        Input::Act(seat, action) => game.act(seat, action, events),
        _ => game.apply(input, events),
    }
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

    /// Takes one step, on an input that the rules allow.
    pub fn step(
        &mut self,
        subject: Subject,
        input: Input,
        onlooker: &mut Onlooker<'_>,
    ) -> Result<(), Violation> {
        let before = self.game.clone();
        let (step, transition) = without_panic(|| (subject.step)(&mut self.game, input))?
            .map_err(|mismatch| Violation::new(FOLLOWS_THE_CHART, mismatch))?;
        if let Some(refusal) = step.refusal {
            return Err(Violation::new(EXACTLY_THE_LEGAL, format!("refused, as {refusal}")));
        }
        let turn_taken_twice = self.count_turns(&before, &step);
        let moment = Moment {
            before: &before,
            step: &step,
            after: &self.game,
            transition,
            breach: self.game.validate().err(),
            turn_taken_twice,
            ahead: self.ahead,
        };
        INVARIANTS.iter().try_for_each(|invariant| invariant.require(&moment))?;
        onlooker(&moment)
    }

    /// Takes the automatic steps, until the game waits for somebody or is over.
    pub fn settle(
        &mut self,
        subject: Subject,
        onlooker: &mut Onlooker<'_>,
    ) -> Result<(), Violation> {
        for _ in 0..MAX_AUTOMATIC_STEPS {
            if self.game.is_at_rest() {
                return Ok(());
            }
            self.step(subject, Input::Continue, onlooker)?;
        }
        Err(Violation::new(AUTOMATIC_STEPS_END, format!("{MAX_AUTOMATIC_STEPS} came in a row")))
    }

    /// Says whether somebody began a second turn before all had had their first.
    fn count_turns(&mut self, before: &Game, step: &Step) -> bool {
        let taker = step.events().find_map(|event| match event {
            Event::Threw(seat, _) if before.view().doubles() == 0 => Some(seat),
            Event::MissedTurn(seat) => Some(seat),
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
    pub fn examine(&self, referee: &Referee<'_>, universe: &Universe) -> Result<(), Violation> {
        let view = self.game.view();
        let listed = view.legal_actions();
        if listed.is_empty() && view.verdict().is_none() {
            return Err(Violation::new(SOMEONE_CAN_ACT, "no action is listed"));
        }
        if let Some(waiting) = view.waiting() {
            let permitted = |action: &&_| referee.permits(Input::Act(waiting.seat, **action));
            let expected = universe.listable().iter().filter(permitted).count();
            if listed.len() != expected || listed.iter().filter(permitted).count() != expected {
                return Err(Violation::new(EXACTLY_THE_LEGAL, format!("it lists {listed:?}")));
            }
        }
        match Game::restore(view.edition().clone(), referee.snapshot()) {
            Ok(restored) if restored == self.game => Ok(()),
            Ok(_) => Err(Violation::new(CAN_BE_SAVED, "it comes back different")),
            Err(breach) => Err(Violation::new(CAN_BE_SAVED, breach)),
        }
    }

    /// Checks that each of these inputs is refused, and that the game and its log are untouched.
    pub fn expect_refusals(
        &self,
        subject: Subject,
        inputs: impl Iterator<Item = Input> + Clone,
    ) -> Result<(), Violation> {
        let all_bounce = |inputs: &mut dyn FnMut(&mut Game, &mut Vec<Event>) -> bool| {
            let (mut game, mut events) = (self.game.clone(), Vec::new());
            without_panic(|| inputs(&mut game, &mut events)) == Ok(true)
                && game == self.game
                && events.is_empty()
        };
        let refuses = |game: &mut Game, input, events: &mut Vec<Event>| {
            (subject.apply)(game, &input, events).is_err()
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
