//! The screen on which the model checker is asked about a claim.

use std::cell::RefCell;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use slint::{Timer, TimerMode};

use super::App;
use super::errand::Errand;
use super::machine::sidebar::entry;
use super::models::{index, list, texts};
use super::options::{self, OptionRow};
use super::ui::{ClaimsAdapter, Screen};
use crate::check::{Answer, Limits, Question, Reach, Start, Verdict};
use crate::edition::Edition;
use crate::game::{Control, Options};
use crate::notation::claim::Claim;
use crate::study::Study;
use crate::text::capitalised;

const BETWEEN_REPORTS: Duration = Duration::from_millis(250);

/// Where the games of a claim begin.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Origin {
    /// With the client's own rules.
    Opening,
    /// With the rules of the set-up screen.
    SetUp,
    /// Where the game at the table has got to.
    Table,
}

#[derive(Clone, Copy, Debug)]
struct Terms {
    /// A built-in edition, in place of the chosen one.
    board: Option<&'static str>,
    players: usize,
    origin: Origin,
}

impl Default for Terms {
    fn default() -> Self {
        Self { board: None, players: 2, origin: Origin::Opening }
    }
}

#[derive(Default)]
pub(super) struct Claims {
    terms: RefCell<Terms>,
    search: Errand,
    cancel: Arc<AtomicBool>,
    progress: Timer,
    /// The game that settled the last claim.
    game: RefCell<Option<Study>>,
}

fn rows(now: Terms) -> Vec<OptionRow<Terms>> {
    type Row = OptionRow<Terms>;
    let boards = [("The chosen edition", None), ("Eight squares", Some("tiny-jail"))];
    let counts = [("2", 2), ("3", 3), ("4", 4), ("5", 5), ("6", 6)];
    let origins =
        [("The start", Origin::Opening), ("My rules", Origin::SetUp), ("My game", Origin::Table)];
    vec![
        Row::new("Board", &boards, now.board, |terms, board| terms.board = board),
        Row::new("Players", &counts, now.players, |terms, players| terms.players = players),
        Row::new("From", &origins, now.origin, |terms, origin| terms.origin = origin).because(
            match now.origin {
                Origin::Opening => "A new game by Watson's rules, with the decks in any order.",
                Origin::SetUp => "A new game by the rules on the set-up screen.",
                Origin::Table => {
                    "The game at the table as it stands, with its own board and players."
                }
            },
        ),
    ]
}

pub(super) fn connect(app: &App) {
    let adapter = app.ui::<ClaimsAdapter>();
    let show_terms = |app: &App| {
        let (adapter, rows) = (app.ui::<ClaimsAdapter>(), rows(*app.claims.terms.borrow()));
        adapter.set_options(options::shown(&rows, adapter.get_options()));
    };
    show_terms(app);
    adapter
        .set_examples(list(Claim::EXAMPLES.iter().enumerate().map(|(id, it)| entry(id, it, ""))));
    adapter.on_pick(app.handler2(move |app, row, value| {
        let rows = rows(*app.claims.terms.borrow());
        options::pick(&rows, &mut app.claims.terms.borrow_mut(), row, value);
        show_terms(app);
    }));
    adapter.on_choose_example(app.handler1(|app, example| {
        let adapter = app.ui::<ClaimsAdapter>();
        if let Some(&claim) = Claim::EXAMPLES.get(index(example)).filter(|_| !adapter.get_busy()) {
            adapter.set_claim(claim.into());
            ask(app);
        }
    }));
    adapter.on_ask(app.handler(ask));
    adapter.on_show_game(app.handler(|app| {
        let game = app.claims.game.borrow().clone();
        game.into_iter().for_each(|game| app.study(game));
    }));
}

/// A search does not outlast its screen.
pub(super) fn enter(app: &App, screen: Screen) {
    if screen != Screen::Claims {
        app.claims.cancel.store(true, Ordering::Relaxed);
    }
}

fn start(app: &App, control: Control) -> Result<Start, String> {
    let Terms { board, players, origin } = *app.claims.terms.borrow();
    let edition = board.and_then(Edition::built_in);
    let edition = edition.unwrap_or_else(|| app.edition.borrow().edition.clone());
    let opening = |options| Start::opening(edition, players, control, options).map_err(capitalised);
    match origin {
        Origin::Opening => opening(Options::default()),
        Origin::SetUp => opening(app.plan.borrow().options),
        Origin::Table => {
            let mut start = app.session.borrow().as_ref().and_then(|it| Start::at(&it.table));
            // A search must not give away the order of the cards.
            start.iter_mut().for_each(|start| start.is_shuffled = true);
            start.ok_or("There is no game at the table.".to_owned())
        }
    }
}

fn tell(app: &App, verdict: &str, prose: impl IntoIterator<Item = String>) {
    let adapter = app.ui::<ClaimsAdapter>();
    adapter.set_verdict(verdict.into());
    adapter.set_prose(texts(prose));
}

/// The question in the box, or else nothing and a word on what is wrong with it.
fn question(app: &App, control: Control) -> Option<Question> {
    let adapter = app.ui::<ClaimsAdapter>();
    let start = start(app, control).map_err(|why| tell(app, "It cannot be asked", [why])).ok()?;
    let mistake = match Question::new(&adapter.get_claim(), start) {
        Ok(it) if it.claim.needs_people() && control == Control::Computer => {
            return question(app, Control::Person);
        }
        Ok(question) => return Some(question),
        Err(mistake) => mistake,
    };
    let [before, wrong, after] = &*mistake.parts;
    let advice = [&mistake.cause, &mistake.suggestion].map(capitalised);
    tell(
        app,
        "That is not a claim yet",
        [format!("{before}»{wrong}«{after}")].into_iter().chain(advice),
    );
    adapter.set_correction(mistake.correction.unwrap_or_default().into());
    None
}

fn ask(app: &App) {
    let (adapter, cancel) = (app.ui::<ClaimsAdapter>(), app.claims.cancel.clone());
    cancel.store(adapter.get_busy(), Ordering::Relaxed);
    if adapter.get_busy() {
        return;
    }
    adapter.set_holds(false);
    adapter.set_has_game(false);
    adapter.set_correction("".into());
    let Some(question) = question(app, Control::Computer) else { return };
    adapter.set_busy(true);
    tell(app, "Searching…", []);
    let reach = Arc::new(Mutex::new(Reach::default()));
    let latest = reach.clone();
    // A timer that is due still fires after it has been stopped.
    let report = move |app: &App| {
        if app.ui::<ClaimsAdapter>().get_busy() {
            tell(app, "Searching…", latest.lock().ok().map(|it| it.to_string()));
        }
    };
    app.claims.progress.start(TimerMode::Repeated, BETWEEN_REPORTS, app.handler(report));
    let search = move || {
        let mut note = |now| reach.lock().into_iter().for_each(|mut latest| *latest = now);
        let answer = question.answer(Limits::USUAL, &cancel, &mut note);
        let edition = question.edition().clone();
        let game = answer.scenario.as_ref().and_then(|it| Study::scenario(it, edition).ok());
        (answer, game)
    };
    app.send(|app| &app.claims.search, search, |app, (answer, game)| conclude(app, &answer, game));
}

fn conclude(app: &App, answer: &Answer, game: Option<Study>) {
    let (adapter, sentence) = (app.ui::<ClaimsAdapter>(), answer.to_string());
    let (verdict, grounds) = sentence.split_once(": ").unwrap_or_default();
    app.claims.progress.stop();
    tell(
        app,
        &capitalised(verdict),
        [capitalised(grounds), format!("Searched: {}.", answer.reach)],
    );
    adapter.set_busy(false);
    adapter.set_holds(answer.verdict == Verdict::Holds);
    adapter.set_has_game(game.is_some());
    app.claims.game.replace(game);
}
