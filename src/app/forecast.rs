//! How long the game that is being set up is likely to last, from a quick simulation.

use std::cell::RefCell;
use std::num::{NonZeroU32, NonZeroUsize};
use std::sync::Arc;
use std::time::Duration;

use super::App;
use super::errand::Errand;
use super::ui::SetupAdapter;
use crate::agent::AgentKind;
use crate::edition::Edition;
use crate::game::Options;
use crate::sim::Simulation;
use crate::table::{Brain, Plan};
use crate::text::counted;

const GAMES: u64 = 40;
/// A game that gets this far is taken not to end by itself.
const LONGEST: NonZeroU32 = NonZeroU32::new(200).unwrap();
/// Guesses at a turn's length, at the normal speed.
const A_PERSONS_TURN: Duration = Duration::from_secs(30);
const A_COMPUTERS_TURN: Duration = Duration::from_secs(6);

/// All that the length depends on.
#[derive(Clone, Debug, PartialEq)]
struct Question {
    edition: Arc<Edition>,
    options: Options,
    people: u32,
    computers: u32,
    time_limit: Option<Duration>,
}

#[derive(Default)]
pub(super) struct Forecast {
    errand: Errand,
    answered: RefCell<Option<Question>>,
}

impl Question {
    fn of(edition: Arc<Edition>, plan: &Plan) -> Self {
        let people =
            plan.sitters.iter().filter(|sitter| sitter.brain == Brain::Person).count() as u32;
        let computers = plan.sitters.len() as u32 - people;
        Self { edition, options: plan.options, people, computers, time_limit: plan.time_limit }
    }

    /// The median rounds, unless half of the games reach the limit.
    fn rounds(&self, limit: NonZeroU32) -> Option<u32> {
        // Everybody is played by one quick agent that trades and builds as people do.
        let mut simulation =
            Simulation::new((0..self.people + self.computers).map(|_| AgentKind::Steady));
        simulation.edition = self.edition.clone();
        simulation.options = Options { rounds: Some(limit), ..self.options };
        (simulation.games, simulation.threads) = (GAMES, Some(NonZeroUsize::MIN));
        let ended = simulation.run().ok()?.lengths.ended.into_iter();
        let mut lengths = ended.flat_map(|(rounds, games)| (0..games).map(move |_| rounds));
        lengths.nth(GAMES as usize / 2)
    }

    fn answer(&self) -> String {
        let a_round = A_PERSONS_TURN * self.people + A_COMPUTERS_TURN * self.computers;
        let by_clock = self.time_limit.map(|limit| limit.div_duration_f32(a_round).ceil() as u32);
        let limit = by_clock.into_iter().chain(self.options.rounds.map(u32::from)).min();
        let length = |rounds: u32| {
            let minutes = ((a_round * rounds).as_secs_f32() / 300.0).round().max(1.0) * 5.0;
            format!("{}, or about {minutes} minutes", counted(rounds as usize, "round"))
        };
        match (
            self.rounds(limit.and_then(NonZeroU32::new).map_or(LONGEST, |it| it.min(LONGEST))),
            limit,
        ) {
            (Some(rounds), _) => format!("Likely length: {}.", length(rounds)),
            (None, Some(limit)) => format!("Likely to go to its limit: {}.", length(limit)),
            (None, None) => format!(
                "Likely to last over {}. The menu lets you agree to stop and count worth.",
                length(LONGEST.get())
            ),
        }
    }
}

/// Brings the forecast up to date. Choices that are made meanwhile are answered afterwards.
pub(super) fn refresh(app: &App) {
    let question = Question::of(app.edition.borrow().edition.clone(), &app.plan.borrow());
    if app.forecast.answered.borrow().as_ref() != Some(&question) {
        app.ui::<SetupAdapter>().set_forecast("Working out the likely length…".into());
        app.forecast.answered.take();
        app.send(
            |app| &app.forecast.errand,
            move || (question.answer(), question),
            |app, (answer, question)| {
                app.ui::<SetupAdapter>().set_forecast(answer.into());
                app.forecast.answered.replace(Some(question));
                refresh(app);
            },
        );
    }
}
