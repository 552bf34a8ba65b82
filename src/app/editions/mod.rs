//! The Editions screen, and the choice of edition for new games.

mod files;
mod origin;
mod pictures;
mod preview;
mod reading;
mod shelf;
mod start;

use std::cell::{OnceCell, RefCell};
use std::time::Duration;

use slint::{Image, Model, Timer, TimerMode};

use super::errand::Errand;
use super::models::{index, list};
use super::ui::{Art, EditionForm, EditionsAdapter, Screen, Theme};
use super::{App, setup};
use crate::edition::sheet::{Loaded, Stamp};
use crate::game::Token;
use crate::text::capitalised;
use origin::Origin;
use reading::{Playable, Reading};
use shelf::Shelf;
pub(crate) use start::Data;

/// How often the previewed files are looked at. No other screen keeps looking.
const WATCH: Duration = Duration::from_millis(500);

#[derive(Default)]
pub(super) struct Editions {
    shelf: RefCell<Shelf>,
    usual_tokens: OnceCell<Vec<Image>>,
    watch: Timer,
    reading: Errand,
    /// The system's dialog, while it is open.
    dialog: Errand,
    copying: Errand,
}

pub(super) fn connect(app: &App, data: &Data) {
    let adapter = app.ui::<EditionsAdapter>();
    adapter.on_show(app.handler1(|app, row| {
        let shelf = app.editions.shelf.borrow();
        let origin = shelf.entries.get(index(row)).map(|entry| entry.origin.clone());
        drop(shelf);
        origin.inspect(|origin| show(app, origin));
    }));
    adapter.on_use(app.handler(|app| {
        let origin = app.editions.shelf.borrow().shown.clone();
        app.prefer(|all| all.edition = Some(origin.clone()).filter(Origin::can_be_stored));
        adopt(app, &origin);
        preview::refresh(app);
    }));
    adapter.on_forget(app.handler(forget));
    adapter.on_view_changed(app.handler(preview::refresh));
    files::connect(app);
    start::choose(app, data);
}

/// To be called as any screen opens.
pub(super) fn enter(app: &App, screen: Screen) {
    let in_use = app.editions.shelf.borrow().in_use.clone();
    app.editions.watch.stop();
    match screen {
        Screen::Editions => {
            show(app, &in_use);
            let look = app.handler(|app| {
                let shown = app.editions.shelf.borrow().shown.clone();
                look_at(app, shown);
            });
            app.editions.watch.start(TimerMode::Repeated, WATCH, look);
        }
        // A new game is about to start, on files that may have been edited since.
        Screen::Title | Screen::Setup if !in_use.paths().is_empty() => look_at(app, in_use),
        _ => {}
    }
}

/// Previews an edition, and lists it if it is new.
fn show(app: &App, origin: &Origin) {
    let mut shelf = app.editions.shelf.borrow_mut();
    let entry = shelf.add(origin);
    if matches!(origin, Origin::BuiltIn(_)) && entry.good.is_none() {
        entry.record(Reading::of(origin));
    }
    shelf.shown = origin.clone();
    drop(shelf);
    app.ui::<EditionsAdapter>().set_form(EditionForm::None);
    preview::start_over(app);
    look_at(app, origin.clone());
}

/// Previews an edition that the person has asked for, and lists it next time too.
fn open(app: &App, origin: &Origin) {
    show(app, origin);
    store_list(app);
    app.reclaim_focus();
}

fn forget(app: &App) {
    let mut shelf = app.editions.shelf.borrow_mut();
    let (shown, in_use) = (shelf.shown.clone(), shelf.in_use.clone());
    shelf.entries.retain(|entry| entry.origin != shown || shown == in_use);
    drop(shelf);
    open(app, &in_use);
}

fn store_list(app: &App) {
    let shelf = app.editions.shelf.borrow();
    let own = shelf.own().filter(|origin| origin.can_be_stored()).cloned().collect();
    app.prefer(|all| all.editions_opened = own);
}

/// Reads an edition's files again on another thread, if they have changed.
fn look_at(app: &App, origin: Origin) {
    let shelf = app.editions.shelf.borrow();
    let Some(entry) = shelf.get(&origin).filter(|_| !origin.paths().is_empty()) else { return };
    let is_settled = !entry.problems.as_ref().is_some_and(Reading::is_worth_repeating);
    let known = entry.stamp.clone().filter(|_| is_settled);
    let read = move || {
        let has_changed = known != Some(Stamp::of(origin.paths()));
        has_changed.then(|| (Reading::of(&origin), origin))
    };
    app.send(
        |app| &app.editions.reading,
        read,
        |app, news| {
            if let Some((reading, origin)) = news {
                take_in(app, &origin, reading);
            }
        },
    );
}

fn take_in(app: &App, origin: &Origin, reading: Reading) {
    let mut shelf = app.editions.shelf.borrow_mut();
    let (is_in_use, is_shown) = (shelf.in_use == *origin, shelf.shown == *origin);
    let Some(entry) = shelf.entries.iter_mut().find(|entry| entry.origin == *origin) else {
        return;
    };
    if reading.result.as_ref().is_err_and(|problems| entry.problems.as_ref() == Some(problems)) {
        entry.stamp = Some(reading.stamp);
        return;
    }
    let was_broken = entry.problems.is_some();
    entry.record(reading);
    let has_turned = was_broken != entry.problems.is_some();
    drop(shelf);
    if is_in_use {
        adopt(app, origin);
    }
    if is_shown && has_turned {
        preview::start_over(app);
    } else {
        preview::refresh(app);
    }
}

/// Makes an edition's last good version the one for new games, with its tokens.
fn adopt(app: &App, origin: &Origin) {
    let mut shelf = app.editions.shelf.borrow_mut();
    let Some(entry) = shelf.get(origin) else { return };
    let Some(good) = &entry.good else { return };
    app.edition.replace(good.loaded.clone());
    app.ui::<Art>().set_tokens(list(token_pictures(app, good)));
    let state = match entry.problems {
        Some(_) => "as it last loaded: its files have problems now".to_owned(),
        None => preview::size(&good.loaded.edition),
    };
    app.ui::<EditionsAdapter>().set_in_use(format!("{}, {state}", origin.name()).into());
    shelf.in_use = origin.clone();
    drop(shelf);
    setup::refresh(app);
}

fn token_pictures(app: &App, edition: &Playable) -> Vec<Image> {
    let usual =
        app.editions.usual_tokens.get_or_init(|| app.ui::<Art>().get_tokens().iter().collect());
    let rings = app.ui::<Theme>().get_token_colours();
    let tokens = edition.pictures.iter().zip(rings.iter()).zip(usual);
    tokens
        .map(|((own, ring), usual)| {
            own.as_ref().and_then(|own| own.token(ring)).unwrap_or_else(|| usual.clone())
        })
        .collect()
}

/// What an edition calls a token.
pub(super) fn token_name(edition: &Loaded, token: Token) -> String {
    edition.tokens[token as usize].name.clone().unwrap_or_else(|| capitalised(token))
}
