//! Evidence on a full-sized edition, which has far too many positions to visit.
//!
//! - `play` has random games under watch, and `sample` tries every action in some of their positions.
//! - `rents` and `cards` bring about each charge and each card, and hold it to what is printed.
//! - `reach` works out where a token can get to, and `never` what that rules out.

mod cards;
mod never;
mod play;
mod reach;
mod rents;
mod sample;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

pub(super) use never::Never;

use super::evidence::Evidence;
use super::watch::{Real, Subject, Violation, Watched, counter_example};
use crate::Rule;
use crate::check::{Answer, Limits, Question, Start};
use crate::dice::Throw;
use crate::edition::{Edition, SquareId};
use crate::game::machine::Input;
use crate::game::{Action, Control, Event, Game, Options, Seat, Setup, Snapshot};
use reach::Reach;

/// The time for each search for a game that shows something to be possible.
const PATIENCE: Duration = Duration::from_secs(5);

/// What was found out about a user's own edition.
#[derive(Clone, Debug)]
pub(crate) struct Survey {
    /// Its name, or its paths.
    pub(super) name: String,
    pub(super) trials: Vec<Evidence>,
    pub(super) never: Vec<Never>,
    pub(super) possible: Vec<Possible>,
}

/// Something that was asked of the model checker, with two players.
#[derive(Clone, Debug)]
pub(super) struct Possible {
    pub what: String,
    pub claim: String,
    pub answer: Answer,
}

/// The machine on one edition.
#[derive(Clone, Copy)]
struct Bench<'a> {
    edition: &'a Arc<Edition>,
    subject: &'a dyn Subject,
}

/// Every action in positions of every waiting state, on the standard board.
pub(super) fn real_board() -> Evidence {
    let bench = Bench { edition: &Edition::standard(), subject: &Real };
    let title = "On the real board, every action is tried in positions of every waiting state";
    let mut trial = Evidence::trial("real-board", title, Rule::Setup6);
    let games = bench.random_games(&mut trial);
    let unmet = bench.sample(&games, &mut trial);
    trial.record("every waiting state", format!("{unmet} did not come up."), unmet == 0);
    trial
}

impl Survey {
    pub fn of(edition: &Arc<Edition>, name: String, progress: &dyn Fn(String)) -> Self {
        progress(format!("Trying the edition {name}"));
        let reach = Reach::of(edition);
        let trials = Bench { edition, subject: &Real }.trials();
        let possible = questions(edition, &reach).map(|(what, claim)| {
            let answer = ask(edition, &claim);
            progress(format!("  {claim}: {answer}"));
            Possible { what, claim, answer }
        });
        Self { name, trials, never: never::all(edition, &reach), possible: possible.collect() }
    }

    /// Its trials, what can never happen, and what was seen to or not, a line each.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        let line = |word: &str, text: &str| format!("{word:>12} {text}");
        let mark = |trial: &Evidence| if trial.failure.is_none() { "ok" } else { "FAIL" };
        (self.trials.iter().map(move |trial| line(mark(trial), &trial.title)))
            .chain(self.possible.iter().map(move |it| line(it.outcome(), &it.what)))
            .chain(
                self.never.iter().map(move |it| line("never", &format!("{}: {}", it.what, it.why))),
            )
    }
}

impl Possible {
    pub fn outcome(&self) -> &'static str {
        match (&self.answer.scenario, self.answer.is_complete) {
            (Some(_), _) => "shown",
            (None, true) => "never",
            (None, false) => "not shown",
        }
    }
}

/// What a designer would want to be possible, if it has not been ruled out, each with its claim.
fn questions(edition: &Edition, reach: &Reach) -> impl Iterator<Item = (String, String)> {
    let ruin =
        [("A debt", "sometimes waiting someone debt"), ("A bankruptcy", "sometimes someone out")];
    let ruin = ruin.into_iter().filter(|_| never::has_bills(edition, reach));
    let groups = edition.families().filter(|&it| reach.ownable.contains_all(it));
    let hotels =
        groups.filter_map(|group| (group & edition.streets()).iter().last()).map(|street| {
            let what = format!("A hotel on {}", called(edition, street));
            (what, format!("sometimes square {street} hotel"))
        });
    ruin.map(|(what, claim)| (what.to_owned(), claim.to_owned())).chain(hotels)
}

fn ask(edition: &Arc<Edition>, claim: &str) -> Answer {
    let start = Start::opening(edition.clone(), 2, Control::Computer, Options::default());
    let question = Question::new(claim, start.expect("two may play")).expect("it is well spelled");
    question.answer(
        Limits { time: PATIENCE, ..Limits::USUAL },
        &AtomicBool::new(false),
        &mut |_| (),
    )
}

/// `Turing Heights (40)`.
fn called(edition: &Edition, square: SquareId) -> String {
    format!("{} ({square})", edition.square(square).name)
}

impl Bench<'_> {
    fn trials(self) -> Vec<Evidence> {
        let title = "Random games on this edition keep every invariant";
        let mut played = Evidence::trial("edition-play", title, Rule::Setup6);
        let games = self.random_games(&mut played);
        self.sample(&games, &mut played);
        vec![played, self.rents(), self.cards()]
    }

    /// Three who have lapped, with the first just so far short of a square that this throw leads there.
    fn approaching(self, square: SquareId, throw: Throw) -> Snapshot {
        let mut position = Snapshot::opening(self.edition, &Setup::computers(3));
        position.players.iter_mut().for_each(|player| player.lapped = true);
        position.players[0].at = self.edition.behind(square, throw.total());
        position
    }

    /// Has the first seat take some actions under watch. Gives the game and their events, or what
    /// went wrong.
    fn play(self, position: &Snapshot, actions: &[Action]) -> Result<(Game, Vec<Event>), String> {
        let start = Game::restore(self.edition.clone(), position).map_err(|it| it.to_string())?;
        let inputs: Vec<_> = actions.iter().map(|&it| Input::Act(Seat::First, it)).collect();
        let (mut watched, mut events) = (Watched::new(start.clone()), Vec::new());
        for (done, &input) in inputs.iter().enumerate() {
            let played = watched.play(self.subject, input);
            events.extend(played.map_err(|violation| told(&start, &inputs[..=done], &violation))?);
        }
        Ok((watched.game, events))
    }
}

/// A fault, as the scenario that leads to it.
fn told(start: &Game, inputs: &[Input], violation: &Violation) -> String {
    format!("\n{}", counter_example(start, inputs, violation))
}
