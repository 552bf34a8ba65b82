//! One game of any size under watch, written down as it goes.

use super::invariants::EXACTLY_THE_LEGAL;
use super::{Real, Universe, Violation, Watched, permits};
use crate::game::machine::Input;
use crate::game::{Action, Control, Event, Game, Seat, View};
use crate::notation::scenario::Statement;
use crate::notation::{Scenario, Spelled};
use crate::table::Narrator;

/// A game that takes any input, legal or not, and checks all that the model checker does of what
/// comes of it. It is for the property tests and the fuzzer.
#[derive(Clone, Debug)]
pub struct Playthrough {
    watched: Watched,
    universe: Universe,
    script: Scenario,
    /// What each line of the script led to, after the `given` lines.
    events: Vec<Vec<Event>>,
}

impl Playthrough {
    /// Begins with a game that is at the start of a turn.
    pub fn new(game: Game) -> Self {
        let round = game.view().round().map_or(1, u32::from);
        Self {
            script: Scenario::starting_from(&game, round),
            universe: Universe::new(game.view()),
            watched: Watched::new(game),
            events: Vec::new(),
        }
    }

    /// The game as it stands.
    pub fn view(&self) -> View<'_> {
        self.watched.game.view()
    }

    /// Tries an action, and says whether it was legal.
    pub fn act(&mut self, seat: Seat, action: Action) -> Result<bool, Violation> {
        let foreseen = self.view().check(seat, action).is_ok();
        let legal = self.attempt(Input::Act(seat, action))?;
        if legal == foreseen {
            return Ok(legal);
        }
        Err(Violation::new(EXACTLY_THE_LEGAL, "`View::check` foresaw otherwise"))
    }

    /// Tries to call time, and says whether that was allowed.
    pub fn time_up(&mut self) -> Result<bool, Violation> {
        self.attempt(Input::TimeUp)
    }

    /// Tries to hand a seat over, and says whether that was allowed.
    pub fn hand_over(&mut self, seat: Seat, control: Control) -> Result<bool, Violation> {
        self.attempt(Input::HandOver(seat, control))
    }

    /// All that has been tried, as a scenario whose comments tell what came of each line.
    pub fn scenario(&self) -> Scenario {
        let (view, mut scenario) = (self.view(), self.script.clone());
        let narrator = Narrator::by_tokens(view);
        for (line, events) in scenario.script.iter_mut().rev().zip(self.events.iter().rev()) {
            line.comment = narrator.paragraph(events, view);
        }
        scenario
    }

    fn attempt(&mut self, input: Input) -> Result<bool, Violation> {
        let legal = permits(&self.watched.game, input);
        let mut events = Vec::new();
        let outcome = match legal {
            true => self.play(input, &mut events),
            false => self.watched.expect_refusals(&Real, std::iter::once(input)),
        };
        if let Some(spelled) = spelling(input, self.view()) {
            self.script.push(if legal {
                Statement::Play(spelled)
            } else {
                Statement::Refuse(spelled, None)
            });
            self.events.push(events);
        }
        outcome.map(|()| legal)
    }

    fn play(&mut self, input: Input, events: &mut Vec<Event>) -> Result<(), Violation> {
        *events = self.watched.play(&Real, input)?;
        self.watched.examine(&self.universe)
    }
}

/// The way from the start of a turn to a fault, as a scenario.
pub(in crate::verify) fn counter_example(
    start: &Game,
    inputs: &[Input],
    violation: &Violation,
) -> Scenario {
    let mut scenario = Scenario::starting_from(start, start.view().round().map_or(1, u32::from));
    scenario.title = format!("Counter-example: {violation}");
    let spelled = |input| spelling(input, start.view());
    let played = inputs.iter().copied().filter_map(spelled).map(Statement::Play);
    let refused = violation.to_refuse.and_then(spelled).map(|it| Statement::Refuse(it, None));
    played.chain(refused).for_each(|statement| scenario.push(statement));
    scenario
}

/// How a scenario would give an input. It cannot speak for an empty seat, which has no token.
fn spelling(input: Input, view: View<'_>) -> Option<Spelled> {
    match input {
        Input::Act(seat, _) | Input::HandOver(seat, _) if !view.seats().contains(seat) => None,
        _ => Spelled::of(input, view),
    }
}

impl Narrator {
    /// Calls each player by their token, as scenarios do.
    pub(crate) fn by_tokens(view: View<'_>) -> Self {
        let name = |seat| {
            let (first, rest) = view.token(seat).word().split_at(1);
            first.to_uppercase() + rest
        };
        Self::new(view.seats().iter().map(name))
    }

    /// The sentences for these events, run together.
    pub(crate) fn paragraph(&self, events: &[Event], view: View<'_>) -> String {
        let sentences = events.iter().filter_map(|&event| self.tell(event, view));
        sentences.map(|sentence| sentence.text + ".").collect::<Vec<_>>().join(" ")
    }
}
