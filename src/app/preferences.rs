//! The settings in the window: what they mean there, and keeping them in the data folder.

use std::io::{self, ErrorKind};
use std::path::Path;

use strum::VariantArray;

use super::App;
pub(super) use crate::settings::{Pace, Preferences, TextSize, Tip};
use crate::settings::{SettingsError, VERSION};
use crate::table::{Brain, Plan};

const FILE: &str = "settings.json";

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
        match Self::read(&path) {
            Ok(read) => (read, None),
            Err(SettingsError::Unreadable(error))
                if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) =>
            {
                (Self::default(), None)
            }
            Err(cause) => {
                let trouble = format!(
                    "The settings in {} cannot be used, and are left as they are: {cause}.",
                    path.display()
                );
                (Self::default(), Some(trouble))
            }
        }
    }

    fn store(&mut self, folder: &Path) -> io::Result<()> {
        self.version = VERSION;
        std::fs::create_dir_all(folder)?;
        crate::table::atomic::write(&folder.join(FILE), &serde_json::to_vec_pretty(self)?)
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
        let mut preferences = self.preferences.borrow_mut();
        change(&mut preferences);
        if let Some(folder) = self.folder.as_ref().filter(|_| self.stores_preferences.get())
            && let Err(error) = preferences.store(folder)
        {
            // Saying so once is enough.
            self.stores_preferences.set(false);
            let path = folder.join(FILE);
            self.notify(format_args!(
                "The settings cannot be kept in {}: {error}.",
                path.display()
            ));
        }
        drop(preferences);
        super::settings::refresh(self);
    }
}
