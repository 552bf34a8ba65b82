//! Saving a game at the window whenever it changes, and saying so when that fails.

use std::path::Path;
use std::time::Duration;

use slint::{Timer, TimerMode};

use crate::app::App;
use crate::app::ui::{Screen, Shell};
use crate::table::Table;
use crate::table::save::{Autosave, Receipt, Saveable};

/// How far the clock may run, with nobody acting, before it is saved.
const CLOCK_SLACK: Duration = Duration::from_secs(10);
/// How long after a save the window looks at how it went.
const REVIEW: Duration = Duration::from_millis(200);

/// What saves one game, of either kind.
pub(in crate::app) struct Keeper<G: Saveable = Table> {
    /// Nothing if there is no data folder.
    autosave: Option<Autosave<G>>,
    is_idle: bool,
    /// The game and its clock, as they were last saved.
    revision: G::Revision,
    time_left: Duration,
    /// A game that was only looked at is not worth a file.
    played: bool,
    /// The game as Save as last copied it.
    copied: Option<G::Revision>,
    unreviewed: bool,
    /// Runs only while there is a save to look at, so that an idle window sleeps.
    review: Timer,
    /// What the player was last told is wrong.
    warning: Option<String>,
}

impl<G: Saveable> Keeper<G> {
    pub fn new(autosave: Option<Autosave<G>>, game: &G) -> Self {
        Self {
            autosave,
            is_idle: false,
            revision: game.revision(),
            time_left: game.time_left(),
            played: false,
            copied: None,
            unreviewed: false,
            review: Timer::default(),
            warning: None,
        }
    }

    /// For a game that something else saves.
    pub fn idle(game: &G) -> Self {
        Self { is_idle: true, ..Self::new(None, game) }
    }

    /// Saves the game, if it has changed.
    pub fn note(&mut self, game: &G) {
        self.note_within(CLOCK_SLACK, game);
    }

    fn note_within(&mut self, slack: Duration, game: &G) {
        let (revision, left) = (game.revision(), game.time_left());
        if revision != self.revision || (self.played && self.time_left.abs_diff(left) >= slack) {
            (self.revision, self.time_left, self.played) = (revision, left, true);
            if let Some(autosave) = &mut self.autosave {
                autosave.save(game);
                self.unreviewed = true;
            }
        }
    }

    /// Saves the game to the second, and says why play would be lost by leaving it, if any would.
    pub fn loss(&mut self, game: &G) -> Option<String> {
        self.note_within(Duration::from_secs(1), game);
        if self.is_idle || !self.played || self.copied == Some(self.revision) || game.summary().over
        {
            return None;
        }
        let Some(autosave) = &self.autosave else {
            return Some("There is no data folder for it to save itself in.".to_owned());
        };
        autosave.receipt().wait();
        match autosave.receipt().is_settled() {
            true => autosave.trouble().map(|trouble| trouble.to_string()),
            false => Some("The disk is not answering.".to_owned()),
        }
    }

    /// The game, at that revision, has been copied to a file of the player's choosing.
    pub fn note_copy(&mut self, revision: G::Revision) {
        self.copied = Some(revision);
    }

    /// The same, and the player will hear of it if saving fails.
    pub fn keep(&mut self, app: &App, game: &G) {
        self.note(game);
        if self.unreviewed && !self.review.running() {
            self.review.start(TimerMode::Repeated, REVIEW, app.handler(review_both));
        }
    }

    /// The latest save, unless saving is failing and so is not worth waiting for.
    pub fn receipt(&self) -> Option<Receipt> {
        self.autosave.as_ref().filter(|_| self.warning.is_none()).map(Autosave::receipt)
    }

    pub fn saves_in(&self, file: &Path) -> bool {
        self.autosave.as_ref().is_some_and(|autosave| autosave.is_in(file))
    }

    /// Warns once of each trouble, and takes the warning down when it has passed. Says whether a
    /// save that was awaited has now been written.
    fn review(&mut self, app: &App) -> bool {
        let Some(autosave) = &self.autosave else { return false };
        let is_written =
            self.unreviewed && autosave.receipt().is_settled() && autosave.trouble().is_none();
        if is_written {
            self.unreviewed = false;
            self.review.stop();
        }
        let warning = autosave.trouble().map(|trouble| {
            format!("This game is not being saved. {trouble} Play on, and use Save as to keep it.")
        });
        if warning != self.warning {
            let showing = self.warning.as_deref() == Some(&app.ui::<Shell>().get_notice());
            if warning.is_some() || showing {
                app.notify(warning.as_deref().unwrap_or_default());
            }
            self.warning = warning;
        }
        is_written
    }
}

fn review_both(app: &App) {
    let mut is_written = false;
    app.with_session(|session, app| is_written = session.keeper.review(app));
    if let Some(keeper) = app.bunco.keeper.borrow_mut().as_mut() {
        is_written |= keeper.review(app);
    }
    if is_written && app.screen() == Screen::Unsaved {
        super::leaving::go_on(app);
    }
}
