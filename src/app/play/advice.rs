//! What the computers' judgement offers a person: hints, chances of winning, and a review.

use std::time::Duration;

use slint::Model;

use super::Session;
use crate::agent::{self, AgentKind, Chances, Hint, harmless};
use crate::app::App;
use crate::app::background::{Job, Progress};
use crate::app::models::texts;
use crate::app::ui::{ResultAdapter, TableAdapter};
use crate::dice::Seed;
use crate::game::machine::Input;
use crate::game::{Action, Event, Game, Seat, View};
use crate::notation::Spelled;
use crate::table::Narrator;

/// Who takes over a seat, and suggests how to meet a debt.
pub(super) const STAND_IN: AgentKind = AgentKind::Steady;

enum Advice {
    Hint(Box<Game>, Option<Hint>),
    Chances(Box<Game>, Chances),
    Review(Vec<String>),
}

#[derive(Default)]
pub(super) struct Adviser {
    jobs: Vec<Job<Advice>>,
    /// The latest estimate, and the game that it is of.
    chances: Option<(Box<Game>, Chances)>,
    estimating: bool,
}

/// An action as advice.
fn imperative(action: Action, view: View<'_>, names: &Narrator) -> String {
    let edition = view.edition();
    let on = |verb: &str, square| format!("{verb} {}", edition.square(square).name);
    match action {
        Action::Roll(_) => "throw the dice".to_owned(),
        Action::Bid(amount) => format!("bid {amount}"),
        Action::Decline => "send it to auction".to_owned(),
        Action::UseCard => "use a card".to_owned(),
        Action::End => "go on".to_owned(),
        Action::Build(street) => on("build on", street),
        Action::Demolish(street) => on("sell a building on", street),
        Action::Mortgage(square) | Action::Redeem(square) | Action::Sell(square) => {
            on(action.verb(), square)
        }
        Action::Trade(offer) => {
            let partner = view.seat_of(offer.to).map_or("", |seat| names.name(seat));
            format!(
                "offer {partner} {} for {}",
                Narrator::bundle(edition, offer.give),
                Narrator::bundle(edition, offer.take)
            )
        }
        _ => action.verb().to_owned(),
    }
}

/// The turning points of a game, found by playing its history again.
fn review(mut game: Game, inputs: Vec<Spelled>, names: &Narrator) -> Vec<String> {
    let mut series = vec![agent::chances(game.view())];
    for spelled in inputs {
        let mut events = Vec::new();
        // A history from before a change to the rules may stop making sense, and is then not reviewed.
        if !spelled.input(game.view()).is_ok_and(|input| game.apply(&input, &mut events).is_ok()) {
            return Vec::new();
        }
        let boundaries = events
            .iter()
            .filter(|event| matches!(event, Event::RoundBegan | Event::Ended(_)))
            .count();
        if boundaries > 0 {
            series.extend(std::iter::repeat_n(agent::chances(game.view()), boundaries));
        }
    }
    let tell = |point: agent::TurningPoint| {
        let (what, who) = (names.by_name(game.view(), &point.what), names.name(point.seat));
        let (before, after) = (100.0 * point.before, 100.0 * point.after);
        format!(
            "Round {}: {what} {who}'s chance went from {before:.0}% to {after:.0}%.",
            point.round
        )
    };
    agent::turning_points(game.view(), &series).into_iter().map(tell).collect()
}

impl Session {
    fn consult(&mut self, app: &App, work: impl FnOnce() -> Advice + Send + 'static) {
        self.adviser.jobs.push(Job::start(work, app.session_handler(Self::take_advice)));
    }

    pub(super) fn ask_for_a_hint(&mut self, app: &App) {
        let game = Box::new(self.table.game().clone());
        self.consult(app, || {
            let hint = agent::hint(game.view());
            Advice::Hint(game, hint)
        });
    }

    /// A seat's chance of winning, as last estimated. A new estimate is begun if the game has moved on.
    pub(super) fn chance(&mut self, app: &App, seat: Seat) -> Option<f64> {
        let up_to_date =
            self.adviser.chances.as_ref().is_some_and(|(game, _)| **game == self.shown.game);
        if !up_to_date
            && self.shown.game.is_at_rest()
            && !std::mem::replace(&mut self.adviser.estimating, true)
        {
            let game = Box::new(self.shown.game.clone());
            self.consult(app, || {
                let chances = agent::chances(game.view());
                Advice::Chances(game, chances)
            });
        }
        self.adviser.chances.as_ref().map(|(_, chances)| chances.of(seat))
    }

    pub(super) fn begin_review(&mut self, app: &App) {
        let (history, names) = (self.table.history(), self.names.clone());
        if let Ok(opening) = Game::restore(self.table.view().edition().clone(), history.opening()) {
            let inputs = history.entries().iter().map(|entry| entry.input).collect();
            self.consult(app, move || Advice::Review(review(opening, inputs, &names)));
        }
    }

    fn take_advice(&mut self, app: &App) {
        for job in std::mem::take(&mut self.adviser.jobs) {
            match job.progress(Duration::ZERO) {
                Progress::Working => self.adviser.jobs.push(job),
                Progress::Done(Advice::Hint(game, Some(hint))) if *game == *self.table.game() => {
                    let text = format!(
                        "Hint: {}. {}",
                        imperative(hint.action, game.view(), &self.names),
                        self.names.by_name(game.view(), &hint.why)
                    );
                    app.ui::<TableAdapter>().set_remark(text.into());
                }
                Progress::Done(Advice::Chances(game, chances)) => {
                    (self.adviser.chances, self.adviser.estimating) =
                        (Some((game, chances)), false);
                    self.refresh_drawer(app);
                }
                Progress::Done(Advice::Review(points)) => {
                    let adapter = app.ui::<ResultAdapter>();
                    adapter.set_review(texts(
                        points.into_iter().chain(adapter.get_review().iter().map(String::from)),
                    ));
                }
                Progress::Done(Advice::Hint(..)) | Progress::Lost => {}
            }
        }
    }

    /// Actions that would raise what the debtor owes.
    pub(super) fn way_out_of_debt(&self) -> Vec<Action> {
        let (mut game, mut steps) = (self.table.game().clone(), Vec::new());
        let Some(debt) = game.view().waiting() else { return steps };
        let mut adviser = STAND_IN.create();
        adviser.begin(game.view(), debt.seat, Seed(0));
        // A single step stops short of paying, and so of any bill that comes after this one.
        while game.view().waiting() == Some(debt) {
            let advised = Some(adviser.decide(game.view(), debt))
                .filter(|&action| game.view().check(debt.seat, action).is_ok());
            let action = advised.unwrap_or_else(|| harmless(game.view(), debt));
            game.step(Input::Act(debt.seat, action));
            steps.push(action);
        }
        steps
    }
}
