//! The title screen.

use super::ui::TitleAdapter;
use super::{App, saves, setup};

pub(super) fn connect(app: &App) {
    let adapter = app.ui::<TitleAdapter>();
    adapter.on_resume(app.handler(saves::continue_latest));
    adapter.on_quick_start(app.handler(|app| app.start_game(&setup::quick_plan())));
    refresh(app);
}

pub(super) fn refresh(app: &App) {
    let summary = saves::latest(app).map(|summary| summary.to_string());
    app.ui::<TitleAdapter>().set_unfinished(summary.unwrap_or_default().into());
}
