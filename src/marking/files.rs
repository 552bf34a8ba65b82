//! The files of diagrams and exercises.

use std::path::{Path, PathBuf};

use statechart::{Exercise, limits};
use unicode_normalization::UnicodeNormalization;

use crate::{file, text};

/// The text of a diagram, or why there is none.
pub(crate) fn read_text(path: &Path) -> Result<String, String> {
    let bytes = file::read(path, limits::BYTES).map_err(|error| error.to_string())?;
    Ok(text::decoded(&bytes).0.nfc().collect())
}

/// The file in a folder that has this name, in any case and with any extension.
fn named(folder: &Path, name: &str) -> Option<PathBuf> {
    let files = folder.read_dir().ok()?.flatten().map(|entry| entry.path());
    files.filter(|file| file.file_stem().is_some_and(|it| it.eq_ignore_ascii_case(name))).min()
}

/// Whether a path is that of a folder with a task in it.
pub(crate) fn is_exercise(path: &Path) -> bool {
    named(path, "task").is_some()
}

/// The exercise in a folder. Only its task must be there.
pub(crate) fn read_exercise(folder: &Path) -> Result<Exercise, String> {
    let text = |name| {
        let read = |it: PathBuf| read_text(&it).map_err(|why| format!("{}: {why}", it.display()));
        named(folder, name).map(read).transpose()
    };
    let task = text("task")?.ok_or(format!("{}: it has no task.md", folder.display()))?;
    let starter = text("starter")?.unwrap_or("stateDiagram-v2\n".to_owned());
    Ok(Exercise::new(&task, &starter, &text("answer")?.unwrap_or_default()))
}
