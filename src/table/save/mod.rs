//! Saved games, of both kinds. `docs/saves.md` describes the formats and what becomes of the files.
//!
//! A [`Saveable`] game goes out through [`update`] (what has changed), [`text`] (the lines) and
//! [`journal`] (the file), on the thread of an [`Autosave`]. It comes back through [`text`] and
//! [`restore`]. What is particular to each game is in [`tycoon`] and [`bunco`].

mod autosave;
mod bunco;
mod claim;
mod error;
#[cfg(any(test, fuzzing))]
pub mod exercise;
mod folder;
mod journal;
mod records;
mod restore;
mod saveable;
#[cfg(feature = "protocol")]
mod shared;
#[cfg(test)]
mod tests;
mod text;
mod tycoon;
mod update;

use std::io::ErrorKind;
use std::path::Path;

#[cfg(any(feature = "cli", test))]
pub(crate) use autosave::Autosave;
#[cfg(feature = "gui")]
pub(crate) use autosave::Receipt;
pub(crate) use bunco::BuncoSave;
pub(crate) use claim::Claim;
pub(crate) use error::{Fault, SaveError};
#[cfg(any(feature = "cli", test))]
pub(crate) use folder::Folder;
#[cfg(any(feature = "gui", test))]
pub(crate) use folder::Listed;
pub(crate) use records::Summary;
pub(crate) use saveable::{Kind, Restored, Saveable};

use text::Text;
use update::Update;

/// What the name of a saved game ends with.
pub(crate) const EXTENSION: &str = "tycoon";

/// A saved game, ready to go on.
pub(crate) struct Opened {
    pub game: Restored,
    /// What the players should be told, such as that a bot has been replaced.
    pub notices: Vec<String>,
    /// The right to go on in the same file, if that is one of a [`Folder`]'s own.
    pub claim: Option<Claim>,
}

/// All that a save holds, taken from a game so that it can be written on another thread.
pub(crate) struct SavedGame(Update);

impl SavedGame {
    pub fn of(game: &impl Saveable) -> Self {
        Self(game.update(None))
    }

    /// Save as: writes the game to a file, which later play leaves as it is.
    pub fn write(self, path: &Path) -> Result<(), SaveError> {
        let write = || {
            if claim::is_claimed(path) {
                return Err(Fault::InUse);
            }
            Ok(crate::table::atomic::write(path, self.into_text().within_limit()?)?)
        };
        write().map_err(|fault| fault.saving(path))
    }

    fn into_text(self) -> Text {
        let mut text = Text::default();
        text.apply(self.0);
        text
    }
}

/// Whether a file is meant as a saved game, sound or not, and so is no scenario.
pub(crate) fn is_save(path: &Path) -> bool {
    crate::file::read_start(path, 1024).is_ok_and(|start| text::looks_like_a_save(&start))
}

/// Reads a save, and neither claims nor changes any file.
pub(crate) fn load(path: &Path) -> Result<Opened, SaveError> {
    read(path).map_err(|fault| fault.opening(path))
}

fn read(path: &Path) -> Result<Opened, Fault> {
    // A write that was cut short leaves a journal, which may be as long again as the game.
    match crate::file::read(path, 2 * text::MAX_BYTES) {
        Err(error) if error.kind() == ErrorKind::FileTooLarge => Err(Fault::TooLarge),
        bytes => restore::game(&bytes?),
    }
}
