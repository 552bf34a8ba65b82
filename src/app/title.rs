//! The title screen.

use super::ui::TitleAdapter;
use super::{App, saves, setup};
use crate::table::save::Kind;

pub(super) fn connect(app: &App) {
    let adapter = app.ui::<TitleAdapter>();
    adapter.on_resume(app.handler(|app| saves::continue_latest(app, &Kind::ALL)));
    adapter.on_quick_start(app.handler(|app| app.start_game(&setup::quick_plan())));
    refresh(app);
}

pub(super) fn refresh(app: &App) {
    let summary = saves::latest(app, &Kind::ALL).map(|summary| summary.to_string());
    app.ui::<TitleAdapter>().set_unfinished(summary.unwrap_or_default().into());
}
