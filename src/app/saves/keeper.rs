//! Saving the game at the window whenever it changes, and saying so when that fails.

use std::path::Path;
use std::time::Duration;

use slint::{Timer, TimerMode};

use crate::app::App;
use crate::app::ui::Shell;
use crate::table::save::{Autosave, Receipt};
use crate::table::{Revision, Table};

/// How far the clock may run, with nobody acting, before it is saved.
const CLOCK_SLACK: Duration = Duration::from_secs(10);
/// How long after a save the window looks at how it went.
const REVIEW: Duration = Duration::from_millis(200);

/// What saves one table.
pub(in crate::app) struct Keeper {
    /// Nothing if there is no data folder.
    autosave: Option<Autosave>,
    /// The history and the clock, as they were last saved.
    revision: Revision,
    time_left: Duration,
    /// A game that was only looked at is not worth a file.
    played: bool,
    unreviewed: bool,
    /// Runs only while there is a save to look at, so that an idle window sleeps.
    review: Timer,
    /// What the player was last told is wrong.
    warning: Option<String>,
}

impl Keeper {
    pub fn new(autosave: Option<Autosave>, table: &Table) -> Self {
        Self {
            autosave,
            revision: table.history().revision(),
            time_left: table.clock.left.unwrap_or_default(),
            played: false,
            unreviewed: false,
            review: Timer::default(),
            warning: None,
        }
    }

    /// Saves the table, if it has changed.
    pub fn note(&mut self, table: &Table) {
        let (revision, left) = (table.history().revision(), table.clock.left.unwrap_or_default());
        let changed = revision != self.revision
            || (self.played && self.time_left.abs_diff(left) >= CLOCK_SLACK);
        if let Some(autosave) = self.autosave.as_mut().filter(|_| changed) {
            autosave.save(table);
            (self.revision, self.time_left) = (revision, left);
            (self.played, self.unreviewed) = (true, true);
        }
    }

    /// The same, and the player will hear of it if saving fails.
    pub fn keep(&mut self, app: &App, table: &Table) {
        self.note(table);
        if self.unreviewed && !self.review.running() {
            let review =
                app.handler(|app| app.with_session(|session, app| session.keeper.review(app)));
            self.review.start(TimerMode::Repeated, REVIEW, review);
        }
    }

    /// The latest save, unless saving is failing and so is not worth waiting for.
    pub fn receipt(&self) -> Option<Receipt> {
        self.autosave.as_ref().filter(|_| self.warning.is_none()).map(Autosave::receipt)
    }

    pub fn saves_in(&self, file: &Path) -> bool {
        self.autosave.as_ref().is_some_and(|autosave| autosave.is_in(file))
    }

    /// Warns once of each trouble, and takes the warning down when it has passed.
    fn review(&mut self, app: &App) {
        let Some(autosave) = &self.autosave else { return };
        if autosave.receipt().is_settled() {
            self.unreviewed = false;
            self.review.stop();
        }
        let warning = autosave.trouble().map(|trouble| {
            format!("This game is not being saved. {trouble} Play on, and use Save as in the menu to keep it.")
        });
        if warning != self.warning {
            let showing = self.warning.as_deref() == Some(&app.ui::<Shell>().get_notice());
            if warning.is_some() || showing {
                app.notify(warning.as_deref().unwrap_or_default());
            }
            self.warning = warning;
        }
    }
}
