//! The studio: changing an edition on its board, with the simulator beside it.
//!
//! A [`Desk`] holds one edition's work. Each change makes the screen afresh from it: `pages` the
//! form in the middle, and this file the rest.

mod balancing;
mod desk;
mod drafts;
mod files;
mod pages;
mod squares;
mod trial;

use std::cell::RefCell;
use std::time::Duration;

use slint::{Timer, TimerMode};

use super::errand::Errand;
use super::models::int;
use super::ui::{Screen, StudioAdapter, StudioTab};
use super::{App, form, looks};
use crate::edition::bundle::Bundle;
use crate::edition::edit::History;
use crate::edition::remark::Gravity;
use crate::settings::Origin;
use desk::Desk;

/// How long after the last change the draft is kept, and the simulator asked.
const SETTLE: Duration = Duration::from_millis(300);

#[derive(Default)]
pub(super) struct Studio {
    /// All that have been opened, so that no work is lost by opening another. The last is in front.
    desks: RefCell<Vec<Desk>>,
    settle: Timer,
    dialog: Errand,
    disk: Errand,
}

impl App {
    fn at_desk<T>(&self, work: impl FnOnce(&mut Desk) -> T) -> Option<T> {
        self.studio.desks.borrow_mut().last_mut().map(work)
    }
}

pub(super) fn connect(app: &App) {
    let adapter = app.ui::<StudioAdapter>();
    adapter.on_open(app.handler1(|app, tab| {
        app.at_desk(|desk| desk.turn_to(app, tab));
        refresh(app);
        if tab != StudioTab::Names {
            form::keep_focus(app, "");
        }
    }));
    let travel = |step: fn(&mut History)| {
        app.handler(move |app| {
            app.at_desk(|desk| step(&mut desk.history));
            form::forget_typing(app);
            app.ui::<StudioAdapter>().set_list("".into());
            refresh(app);
        })
    };
    adapter.on_undo(travel(History::undo));
    adapter.on_redo(travel(History::redo));
    adapter.on_list_edited(app.handler(pages::names::take_list));
    adapter.on_play(app.handler(files::play));
    squares::connect(app);
}

/// Opens an edition as its files have it, or any draft of it that was left unsaved.
pub(super) fn open(app: &App, origin: &Origin, saved: Bundle) {
    let mut desks = app.studio.desks.borrow_mut();
    let known = desks.iter().position(|desk| desk.origin == *origin).map(|it| desks.remove(it));
    let mut desk = match known.filter(|desk| desk.is_changed() || desk.saved == saved) {
        Some(desk) => desk,
        None => Desk::new(origin, saved, drafts::read(app, origin)),
    };
    desk.turn_to(app, StudioTab::Square);
    desks.push(desk);
    drop(desks);
    app.go(Screen::Studio);
}

/// Whether there is work on an edition that its own files lack.
pub(super) fn has_draft(app: &App, origin: &Origin) -> bool {
    let desks = app.studio.desks.borrow();
    let desk = desks.iter().find(|desk| desk.origin == *origin);
    desk.map_or_else(|| drafts::exists(app, origin), Desk::is_changed)
}

/// To be called as any screen opens, and with none as the window closes.
pub(super) fn enter(app: &App, screen: Option<Screen>) {
    if screen == Some(Screen::Studio) {
        refresh(app);
        return form::keep_focus(app, "");
    }
    app.studio.settle.stop();
    app.at_desk(|desk| {
        drafts::keep(app, desk);
        desk.trial.pause();
        desk.balancing.cancel();
    });
}

fn refresh(app: &App) {
    if app.screen() != Screen::Studio {
        return;
    }
    let adapter = app.ui::<StudioAdapter>();
    app.at_desk(|desk| {
        desk.catch_up();
        let (now, remarks) = (desk.history.now(), desk.history.now().remarks());
        let _sign = now.draft.currency.hold();
        let is_faulty = remarks.iter().any(|remark| remark.gravity == Gravity::Fault);
        adapter.set_name(desk.name.as_str().into());
        adapter.set_tab(desk.tab);
        adapter.set_problems(int(remarks.len()));
        adapter.set_why_not_play(if is_faulty { pages::MEND_FIRST } else { "" }.into());
        adapter.set_can_undo(desk.history.can_undo());
        adapter.set_can_redo(desk.history.can_redo());
        adapter.set_centre(looks::drawn(app, &now.pictures).centre);
        desk.balancing.show_progress(app);
        squares::show(app, desk, &remarks);
        pages::form(app, desk, &remarks).show(app, refresh);
    });
    let settle = app.handler(|app| {
        app.at_desk(|desk| {
            drafts::keep(app, desk);
            trial::follow(app, desk);
        });
    });
    app.studio.settle.start(TimerMode::SingleShot, SETTLE, settle);
}
