//! Where an edition comes from.

use std::path::{Path, PathBuf};

use crate::edition::Edition;
use crate::edition::bundle::is_bundle;
pub(super) use crate::settings::Origin;
use crate::text::capitalised;

impl Origin {
    pub fn standard() -> Self {
        Self::BuiltIn(Edition::BUILT_IN[0].to_owned())
    }

    /// These files, wherever the program is started from next time.
    pub fn files(paths: &[PathBuf]) -> Self {
        let absolute = |path: &PathBuf| std::path::absolute(path).unwrap_or_else(|_| path.clone());
        Self::Files(paths.iter().map(absolute).collect())
    }

    /// What `--data` means by these paths.
    pub fn of_option(paths: &[PathBuf]) -> Self {
        match paths {
            [] => Self::standard(),
            [name] if !name.exists() => Self::BuiltIn(name.to_string_lossy().into_owned()),
            _ => Self::files(paths),
        }
    }

    /// None, if it is built in.
    pub fn paths(&self) -> &[PathBuf] {
        match self {
            Self::BuiltIn(_) => &[],
            Self::Files(paths) => paths,
        }
    }

    /// A folder's name, a file's, or that of the folder that several files are in.
    pub fn name(&self) -> String {
        let path = match (self, self.paths()) {
            (Self::BuiltIn(name), _) => return capitalised(name),
            (_, [file]) if is_bundle(file) => return last_part(&file.with_extension("")),
            (_, [only]) => Some(only.as_path()),
            (_, several) => several.first().and_then(|first| first.parent()),
        };
        path.map(last_part).unwrap_or_default()
    }

    /// `Built in`, or the paths in full.
    pub fn whereabouts(&self) -> String {
        let paths: Vec<_> = self.paths().iter().map(|path| path.display().to_string()).collect();
        if paths.is_empty() { "Built in".to_owned() } else { paths.join(", ") }
    }

    pub fn has_spreadsheets(&self) -> bool {
        self.paths().iter().any(|path| !is_bundle(path))
    }

    /// JSON holds only paths that are Unicode.
    pub fn can_be_stored(&self) -> bool {
        self.paths().iter().all(|path| path.to_str().is_some())
    }
}

/// The name of a file or a folder.
pub(super) fn last_part(path: &Path) -> String {
    path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned()
}
