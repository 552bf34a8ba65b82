//! The library screen: the lessons, the sandbox, and the scenarios by rule.

use super::sidebar::{entry, heading};
use crate::Rule;
use crate::app::models::{index, list, updated};
use crate::app::rules::{RULE_BOOK, rules_in};
use crate::app::ui::{LibraryAdapter, Screen};
use crate::app::{App, workbench};
use crate::dice::{Generator, Seed};
use crate::game::{Control, Game, Setup, Token, Trading};
use crate::study::{CATALOGUE, LESSONS, Study, Subject, Timeline};

/// The rule book's sections, each with those of its rules that scenarios show.
fn topics() -> Vec<(&'static str, Vec<Rule>)> {
    let is_shown = |rule: &Rule| CATALOGUE.iter().any(|it| it.rules.contains(rule));
    let topics = RULE_BOOK.iter().map(|section| {
        let rules: Vec<_> = section.blocks.iter().flat_map(rules_in).filter(is_shown).collect();
        (section.title.as_str(), rules)
    });
    topics.filter(|(_, rules)| !rules.is_empty()).collect()
}

pub(super) fn connect(app: &App) {
    let adapter = app.ui::<LibraryAdapter>();
    adapter.on_open_lesson(app.handler1(|app, number| open_lesson(app, index(number))));
    adapter.on_pick_topic(app.handler1(|app, topic| {
        app.ui::<LibraryAdapter>().set_topic(topic);
        refresh(app);
    }));
    adapter.on_open_scenario(app.handler1(|app, place| {
        CATALOGUE
            .get(index(place))
            .and_then(|it| it.open())
            .into_iter()
            .for_each(|it| app.study(it));
    }));
    adapter
        .on_open_exercise(app.handler1(|app, number| workbench::open_exercise(app, index(number))));
    adapter.on_open_workbench(app.handler(|app| workbench::open(app, workbench::Source::Scratch)));
    adapter.on_open_network(app.handler(|app| workbench::open(app, workbench::Source::Network)));
    adapter.on_open_sandbox(app.handler(open_sandbox));
}

pub(super) fn refresh(app: &App) {
    let (adapter, topics) = (app.ui::<LibraryAdapter>(), topics());
    adapter.set_has_game(app.session.borrow().is_some());
    adapter.set_exercises(list(workbench::course(app)));
    adapter.set_lessons(list(LESSONS.iter().enumerate().map(|(number, lesson)| {
        let detail = format!("{}, in {} pages", lesson.chart().title(), lesson.pages.len());
        entry(number, &format!("{}. {}", number + 1, lesson.title), &detail)
    })));
    adapter
        .set_topics(updated(adapter.get_topics(), topics.iter().map(|(title, _)| (*title).into())));
    let rules = topics.get(index(adapter.get_topic())).into_iter().flat_map(|(_, rules)| rules);
    adapter.set_scenarios(list(rules.flat_map(|rule| {
        let showing = CATALOGUE.iter().enumerate().filter(|(_, it)| it.rules.contains(rule));
        let showing = showing.map(|(place, exhibit)| entry(place, &exhibit.title, ""));
        [heading(rule.id(), rule.text())].into_iter().chain(showing)
    })));
}

/// Three people on the chosen edition, with every kind of trade allowed.
fn open_sandbox(app: &App) {
    let mut setup =
        Setup::new([Token::Boot, Token::Cat, Token::Spoon].map(|it| (it, Control::Person)));
    setup.options.trading = Trading::Cash;
    let edition = app.edition.borrow().edition.clone();
    match Game::new(edition, &setup, &mut Generator::new(Seed(0))) {
        Ok(game) => app.study(Study::of(Subject::Sandbox, Timeline::of_tokens(game, 1))),
        Err(breach) => app.notify(format_args!("The sandbox cannot start: {breach}.")),
    }
}

fn open_lesson(app: &App, number: usize) {
    match Study::lesson(number) {
        Some(lesson) => app.study(lesson),
        None => {
            app.go(Screen::Library);
            app.notify("That was the last lesson. Go on with the exercises under “Draw your own”.");
        }
    }
}

/// Turns to a page of the lesson and plays up to it. After the last comes the next lesson.
pub(super) fn turn_page(app: &App, page: i32) {
    let mut view = app.machine.borrow_mut();
    let Some(study) = view.studies.last_mut() else { return };
    let Subject::Lesson { number, .. } = study.subject else { return };
    if index(page) >= LESSONS[number].pages.len() {
        view.stop();
        drop(view);
        return open_lesson(app, number + 1);
    }
    study.seek(usize::MAX);
    study.turn_to(index(page));
    view.play_on(app);
}
