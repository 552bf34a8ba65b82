//! Paths that a person types, where the system's dialog is missing or slower.

use std::path::{Path, PathBuf};

use directories::UserDirs;
use rfd::FileDialog;

use super::App;
use super::errand::Errand;

/// Elsewhere a dialog may be missing, and that looks just like its being cancelled.
pub(super) const ALWAYS_A_DIALOG: bool = cfg!(all(any(windows, target_os = "macos"), not(test)));

impl App {
    /// Shows the system's dialog. `then` is given nothing only where that may be because no dialog
    /// appeared; it is not called for one that was surely cancelled.
    pub(super) fn ask_for_paths<T: Send + 'static>(
        &self,
        errand: fn(&Self) -> &Errand,
        pick: impl FnOnce(FileDialog) -> Option<T> + Send + 'static,
        then: impl FnOnce(&Self, Option<T>) + Send + 'static,
    ) {
        // The tests stand for a desktop that has no dialogs.
        let ask =
            || if cfg!(test) { None } else { pick(FileDialog::new().set_directory(documents())) };
        self.send(errand, ask, |app, chosen| {
            if chosen.is_some() || !ALWAYS_A_DIALOG {
                then(app, chosen);
            }
        });
    }
}

/// Where a person keeps their own files.
pub(super) fn documents() -> PathBuf {
    let folders = UserDirs::new();
    let folder = folders.as_ref().map(|own| own.document_dir().unwrap_or(own.home_dir()));
    folder.map(Path::to_owned).unwrap_or_default()
}

/// A path as people type or paste it: perhaps in quotes, perhaps from `~`, perhaps only a name.
pub(super) fn typed_path(text: &str) -> Option<PathBuf> {
    let text = text.trim();
    let unquoted = |quote| text.strip_prefix(quote)?.strip_suffix(quote);
    let path = Path::new(unquoted('"').or_else(|| unquoted('\'')).unwrap_or(text));
    match path.strip_prefix("~") {
        _ if path.as_os_str().is_empty() => None,
        Ok(rest) => Some(std::env::home_dir().unwrap_or_default().join(rest)),
        Err(_) => Some(documents().join(path)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_path_is_understood_however_it_was_typed() {
        let home = std::env::home_dir().unwrap_or_default();
        assert_eq!(typed_path(" \"~/my game\" "), Some(home.join("my game")));
        assert_eq!(typed_path("Ada's"), Some(documents().join("Ada's")));
        assert_eq!(typed_path("  "), None);
    }
}
