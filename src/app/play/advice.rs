//! What the computers' judgement offers a person: hints, chances of winning, and a review.

use std::rc::Rc;
use std::time::Duration;

use slint::Model;

use crate::agent::{self, AgentKind, Chances, Hint, harmless};
use crate::app::App;
use crate::app::background::{Job, Progress};
use crate::app::models::texts;
use crate::app::ui::{ResultAdapter, TableAdapter};
use crate::dice::Seed;
use crate::game::machine::Input;
use crate::game::{Action, Auctions, Event, Game, JailTerm, Seat, View};
use crate::notation::Spelled;
use crate::table::{Narrator, Table};

/// Who takes over a seat, and suggests how to meet a debt.
pub(super) const STAND_IN: AgentKind = AgentKind::Steady;

enum Advice {
    Hint(Box<Game>, Option<Hint>),
    Chances(Box<Game>, Chances),
    Review(Vec<String>),
}

pub(super) struct Adviser {
    /// Called again and again while advice is on its way, to [`deliver`](Self::deliver) it.
    check: Rc<dyn Fn()>,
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
        Action::Decline if view.options().auctions == Auctions::Off => "leave it".to_owned(),
        Action::Stay if view.options().jail == JailTerm::Doubles => "throw for a double".to_owned(),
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

/// The turning points of a game, found by playing its history again. If time ended it, `timed` is
/// the rounds that it lasted.
fn review(
    mut game: Game,
    inputs: Vec<Spelled>,
    timed: Option<u32>,
    names: &Narrator,
) -> Vec<String> {
    let left_after = |round: usize| timed.map(|rounds| rounds.saturating_sub(round as u32));
    game.expect_rounds(left_after(1));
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
            game.expect_rounds(left_after(series.len() + boundaries));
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

impl Adviser {
    pub fn new(check: impl Fn() + 'static) -> Self {
        Self { check: Rc::new(check), jobs: Vec::new(), chances: None, estimating: false }
    }

    fn consult(&mut self, work: impl FnOnce() -> Advice + Send + 'static) {
        let check = Rc::clone(&self.check);
        self.jobs.push(Job::start(work, move || check()));
    }

    pub fn ask_for_a_hint(&mut self, game: &Game) {
        let game = Box::new(game.clone());
        self.consult(|| {
            let hint = agent::hint(game.view());
            Advice::Hint(game, hint)
        });
    }

    /// A seat's chance of winning, as last estimated. A new estimate is begun if the game has moved on.
    pub fn chance(&mut self, shown: &Game, seat: Seat) -> Option<f64> {
        let up_to_date = self.chances.as_ref().is_some_and(|(game, _)| **game == *shown);
        if !up_to_date && shown.is_at_rest() && !std::mem::replace(&mut self.estimating, true) {
            let game = Box::new(shown.clone());
            self.consult(|| {
                let chances = agent::chances(game.view());
                Advice::Chances(game, chances)
            });
        }
        self.chances.as_ref().map(|(_, chances)| chances.of(seat))
    }

    pub fn begin_review(&mut self, table: &Table, names: &Narrator) {
        let (history, names) = (table.history(), names.clone());
        if let Ok(opening) = Game::restore(table.view().edition().clone(), history.opening()) {
            let inputs = history.entries().iter().map(|entry| entry.input).collect();
            let rounds = table.statistics().worth.len().saturating_sub(1) as u32;
            let timed = table.view().time_is_up().then_some(rounds);
            self.consult(move || Advice::Review(review(opening, inputs, timed, &names)));
        }
    }

    /// Shows the hints and the review that are ready, and says whether new chances have come.
    pub fn deliver(&mut self, app: &App, now: &Game, names: &Narrator) -> bool {
        let mut has_new_chances = false;
        for job in std::mem::take(&mut self.jobs) {
            match job.progress(Duration::ZERO) {
                Progress::Working => self.jobs.push(job),
                Progress::Done(Advice::Hint(game, Some(hint))) if *game == *now => {
                    let text = format!(
                        "Hint: {}. {}",
                        imperative(hint.action, game.view(), names),
                        names.by_name(game.view(), &hint.why)
                    );
                    app.ui::<TableAdapter>().set_remark(text.into());
                }
                Progress::Done(Advice::Chances(game, chances)) => {
                    (self.chances, self.estimating) = (Some((game, chances)), false);
                    has_new_chances = true;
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
        has_new_chances
    }

    /// Actions that would raise what the debtor owes.
    pub fn way_out_of_debt(game: &Game) -> Vec<Action> {
        let (mut game, mut steps) = (game.clone(), Vec::new());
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
