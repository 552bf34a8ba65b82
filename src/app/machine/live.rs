//! The chart beside the game at the table, in step with what the table shows.

use std::time::Duration;

use slint::{Timer, TimerMode};
use statechart::Statechart;

use super::MachineView;
use crate::app::App;
use crate::app::picture::{Lit, Picture};
use crate::app::ui::{ChartAdapter, Screen};
use crate::game::machine::Input;
use crate::game::{Game, Tycoon};
use crate::study::{Cause, Timeline};

#[derive(Default)]
pub(super) struct Live {
    /// It ends with the step on show.
    latest: Option<Timeline>,
    /// Puts off painting, so that of many steps in one frame only the last is painted.
    painter: Timer,
}

impl Live {
    pub(super) fn paint(&self, app: &App, picture: &Picture) {
        if let Some(timeline) = self.latest.as_ref().filter(|_| app.screen() == Screen::Table) {
            let lit = Lit::from(&timeline.moment(timeline.last_frame()));
            picture.paint(app, &lit, None);
            picture.aim(app, &lit);
            picture.animate(app, &lit);
        }
    }
}

pub(super) fn connect(app: &App) {
    app.ui::<ChartAdapter>().on_live_changed(app.handler(catch_up));
}

pub(in crate::app) fn is_on(app: &App) -> bool {
    app.ui::<ChartAdapter>().get_live()
}

/// Shows the game at the table as it stands.
pub(super) fn catch_up(app: &App) {
    let session = app.session.borrow();
    if let Some(session) = session.as_ref().filter(|_| is_on(app)) {
        app.with_view(|view, app| view.show_live(app, Timeline::of_table(&session.table)));
    }
}

/// Shows the step that an input makes in a game.
pub(in crate::app) fn step(app: &App, before: &Game, input: Input) {
    if is_on(app) && app.screen() == Screen::Table {
        let mut timeline = Timeline::of_tokens(before.clone(), 1);
        timeline.is_secret = true;
        timeline.push(Cause::Input(input));
        app.with_view(|view, app| view.show_live(app, timeline));
    }
}

impl MachineView {
    fn show_live(&mut self, app: &App, timeline: Timeline) {
        self.show_chart(Tycoon::chart());
        self.live.latest = Some(timeline);
        let paint = app.handler(|app| app.with_view(|view, app| view.refresh(app)));
        if !self.live.painter.running() {
            self.live.painter.start(TimerMode::SingleShot, Duration::from_millis(1), paint);
        }
    }
}
