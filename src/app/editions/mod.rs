//! The Editions screen, and the choice of edition for new games.

mod columns;
mod files;
mod origin;
mod preview;
mod reading;
mod shelf;
mod start;

use std::cell::{Cell, RefCell};
use std::time::Duration;

use slint::{Timer, TimerMode};

use super::errand::Errand;
use super::models::index;
use super::ui::{EditionForm, EditionsAdapter, Screen};
use super::{App, looks, setup, studio};
use crate::edition::bundle::Bundle;
use crate::edition::sheet::{Loaded, Stamp};
use crate::game::Token;
use crate::text::capitalised;
pub(super) use files::export;
use origin::Origin;
use reading::Reading;
use shelf::Shelf;
pub(crate) use start::Data;

/// How often the previewed files are looked at. No other screen keeps looking.
const WATCH: Duration = Duration::from_millis(500);

#[derive(Default)]
pub(super) struct Editions {
    shelf: RefCell<Shelf>,
    columns: columns::Columns,
    /// The last other screen to be shown.
    left_for: Cell<Option<Screen>>,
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
        choose(app, &origin);
    }));
    adapter.on_edit(app.handler(|app| {
        let shelf = app.editions.shelf.borrow();
        let entry = shelf.get(&shelf.shown);
        let shown = entry.and_then(|it| Some((it.origin.clone(), Bundle::of(it.good.as_ref()?))));
        drop(shelf);
        shown.into_iter().for_each(|(origin, saved)| studio::open(app, &origin, saved));
    }));
    adapter.on_explain(app.handler(columns::open));
    adapter.on_forget(app.handler(forget));
    adapter.on_view_changed(app.handler(preview::refresh));
    files::connect(app);
    start::choose(app, data);
}

/// To be called as any screen opens.
pub(super) fn enter(app: &App, screen: Screen) {
    let in_use = app.editions.shelf.borrow().in_use.clone();
    app.editions.watch.stop();
    if screen != Screen::Editions {
        app.editions.left_for.set(Some(screen));
    }
    match screen {
        Screen::Editions => {
            // On the way back from the studio or the questions, it stays on the one they were about.
            let is_back =
                matches!(app.editions.left_for.take(), Some(Screen::Studio | Screen::Columns));
            let shown = app.editions.shelf.borrow().shown.clone();
            show(app, if is_back { &shown } else { &in_use });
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

/// Makes an edition the one for new games, now and next time.
pub(super) fn choose(app: &App, origin: &Origin) {
    app.prefer(|all| all.edition = Some(origin.clone()).filter(Origin::can_be_stored));
    adopt(app, origin);
    preview::refresh(app);
}

/// Lists and previews an edition whose files have just been written, without waiting to notice.
pub(super) fn take_up(app: &App, origin: &Origin) {
    app.editions.shelf.borrow_mut().add(origin);
    take_in(app, origin, Reading::of(origin));
    show(app, origin);
    store_list(app);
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
    app.edition.replace(good.clone());
    looks::enter(app, app.screen());
    let state = match entry.problems {
        Some(_) => "as it last loaded: its files have problems now".to_owned(),
        None => preview::size(&good.edition),
    };
    app.ui::<EditionsAdapter>().set_in_use(format!("{}, {state}", origin.name()).into());
    shelf.in_use = origin.clone();
    drop(shelf);
    setup::refresh(app);
}

/// What an edition calls a token.
pub(super) fn token_name(edition: &Loaded, token: Token) -> String {
    edition.tokens[token as usize].name.clone().unwrap_or_else(|| capitalised(token))
}
