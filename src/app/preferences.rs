//! The settings in the window: what they mean there, and keeping them in the data folder.

use std::cell::{Cell, RefCell};
use std::fs::File;
use std::io::ErrorKind;
use std::path::Path;

use strum::VariantArray;

use super::App;
use crate::settings::SettingsError;
pub(super) use crate::settings::{Pace, Preferences, TextSize, Tip};
use crate::table::{Brain, Plan};

const FILE: &str = "settings.json";
const LOCK: &str = "settings.lock";

/// How this window stands with the file, which other windows share.
pub(super) struct SettingsFile {
    /// This window's preferences as they were when it last read or stored them.
    stored: RefCell<Preferences>,
    /// Saying that they cannot be kept is enough once.
    has_warned: Cell<bool>,
}

impl SettingsFile {
    pub fn new(read: &Preferences, has_warned: bool) -> Self {
        Self { stored: RefCell::new(read.clone()), has_warned: Cell::new(has_warned) }
    }
}

impl Pace {
    pub fn next(self) -> Self {
        Self::VARIANTS[(self as usize + 1) % Self::VARIANTS.len()]
    }

    /// What every duration is multiplied by.
    pub fn stretch(self) -> f32 {
        match self {
            Self::Relaxed => 1.6,
            Self::Normal => 1.0,
            Self::Fast => 0.4,
            Self::Instant => 0.0,
        }
    }
}

impl Preferences {
    /// The stored preferences; or the defaults, with what to tell the player.
    pub fn load(folder: Option<&Path>) -> (Self, Option<String>) {
        let Some(path) = folder.map(|folder| folder.join(FILE)) else {
            return (Self::default(), None);
        };
        match Self::read_if_there(&path) {
            Ok(read) => (read, None),
            Err(cause) => {
                let trouble = format!(
                    "The settings in {} cannot be used, and are left as they are: {cause}.",
                    path.display()
                );
                (Self::default(), Some(trouble))
            }
        }
    }

    fn read_if_there(path: &Path) -> Result<Self, SettingsError> {
        match Self::read(path) {
            Err(SettingsError::Unreadable(error))
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                Ok(Self::default())
            }
            read => read,
        }
    }

    /// Puts in the file what has changed since `before`, and leaves the rest as it is there.
    fn store(&self, before: &Self, folder: &Path) -> Result<(), SettingsError> {
        std::fs::create_dir_all(folder)?;
        // Another window waits its turn. A file system with no locks still keeps the settings.
        let lock = File::create(folder.join(LOCK))?;
        let _ = lock.lock();
        let path = folder.join(FILE);
        let merged = Self::read_if_there(&path)?.with_changes(before, self);
        Ok(crate::table::atomic::write(&path, &serde_json::to_vec_pretty(&merged)?)?)
    }

    /// The last set-up, if it is one that can be played.
    pub fn last_plan(&self) -> Option<Plan> {
        let has_bot = |plan: &Plan| plan.sitters.iter().any(|it| it.brain.command().is_some());
        self.last_plan
            .clone()
            .filter(|plan| (2..=6).contains(&plan.sitters.len()) && !has_bot(plan))
    }

    pub fn remember(&mut self, plan: &Plan) {
        // An outside program starts only when the user names it, so it is never remembered.
        if plan.sitters.iter().all(|sitter| matches!(sitter.brain, Brain::Person | Brain::Agent(_)))
        {
            self.last_plan = Some(plan.clone());
        }
    }
}

impl App {
    /// Changes the preferences, shows the change and stores it.
    pub(super) fn prefer(&self, change: impl FnOnce(&mut Preferences)) {
        change(&mut self.preferences.borrow_mut());
        self.store_preferences();
        super::settings::refresh(self);
    }

    /// Stores every change that is not yet stored, those that could not be before among them.
    pub(super) fn store_preferences(&self) {
        let (now, file) = (self.preferences.borrow(), &self.settings_file);
        let mut stored = file.stored.borrow_mut();
        let Some(folder) = self.folder.as_ref().filter(|_| *now != *stored) else { return };
        match now.store(&stored, folder) {
            Ok(()) => stored.clone_from(&now),
            Err(_) if file.has_warned.replace(true) => {}
            Err(error) => self.notify(format_args!(
                "The settings cannot be kept in {}: {error}.",
                folder.join(FILE).display()
            )),
        }
    }
}
