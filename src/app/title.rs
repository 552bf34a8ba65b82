//! The title screen.

use super::ui::{Screen, TitleAdapter};
use super::{App, setup};
use crate::table::Narrator;

pub(super) fn connect(app: &App) {
    let adapter = app.ui::<TitleAdapter>();
    adapter.on_resume(app.handler(|app| app.go(Screen::Table)));
    adapter.on_quick_start(app.handler(|app| app.start_game(&setup::quick_plan())));
    refresh(app);
}

pub(super) fn refresh(app: &App) {
    let session = app.session.borrow();
    let unfinished = session
        .as_ref()
        .map(|session| &session.table)
        .filter(|table| table.view().verdict().is_none());
    let summary = unfinished.map(|table| {
        format!(
            "Round {}: {}",
            table.round(),
            Narrator::of(table.sitters()).names(table.view().in_game())
        )
    });
    app.ui::<TitleAdapter>().set_unfinished(summary.unwrap_or_default().into());
}
