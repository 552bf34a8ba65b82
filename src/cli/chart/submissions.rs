//! The diagrams that some files and folders hold, of which any may be bad.

use std::path::{Path, PathBuf};

use statechart::{Chart, LineNumber};
use walkdir::{DirEntry, WalkDir};

use crate::cli::outcome::Status;
use crate::file::is_litter;
use crate::marking::read_text;

const MOST_FILES: usize = 10_000;

/// Why a diagram could not be dealt with.
#[derive(Clone, Debug)]
pub(super) struct Trouble {
    pub line: Option<LineNumber>,
    pub cause: String,
}

impl std::fmt::Display for Trouble {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.line.iter().try_for_each(|line| write!(f, "line {line}: "))?;
        f.write_str(&self.cause)
    }
}

/// A file that should hold a diagram.
#[derive(Clone, Debug)]
pub(super) struct Submission {
    pub path: PathBuf,
    /// Its path within the folder that was named.
    pub name: String,
}

impl Submission {
    /// Its text, or as much as there is, and its chart.
    pub fn read(&self) -> (String, Result<Chart, Trouble>) {
        match read_text(&self.path) {
            Ok(text) => {
                let chart = text.parse::<Chart>();
                (text, chart.map_err(|it| Trouble { line: Some(it.line), cause: it.cause }))
            }
            Err(cause) => (String::new(), Err(Trouble { line: None, cause })),
        }
    }
}

/// Each of the paths that is no folder, and every file within those that are, by name. What the
/// command itself writes is left out.
pub(super) fn gather(paths: &[PathBuf], outputs: &[&PathBuf]) -> Result<Vec<Submission>, String> {
    let outputs: Vec<_> = outputs.iter().flat_map(|path| path.canonicalize()).collect();
    let is_output = |path: &Path| path.canonicalize().is_ok_and(|it| outputs.contains(&it));
    let mut found = Vec::new();
    for root in paths {
        let is_wanted =
            |it: &DirEntry| it.depth() == 0 || !(is_litter(it.file_name()) || is_output(it.path()));
        for entry in WalkDir::new(root).sort_by_file_name().into_iter().filter_entry(is_wanted) {
            // One that cannot be looked at is kept, to be told of when it cannot be read.
            let path = match entry {
                Ok(entry) if entry.path().is_dir() => continue,
                Ok(entry) => entry.into_path(),
                Err(error) => error.path().unwrap_or(root).to_owned(),
            };
            let within = path.strip_prefix(root).ok().filter(|it| !it.as_os_str().is_empty());
            let name = within.map_or(path.file_name(), |it| Some(it.as_os_str()));
            let name = name.unwrap_or_default().to_string_lossy().into_owned();
            found.push(Submission { path, name });
            if found.len() > MOST_FILES {
                return Err(format!("{}: past the limit of {MOST_FILES} files", root.display()));
            }
        }
    }
    match paths {
        [first, ..] if found.is_empty() => Err(format!("{}: it has no files", first.display())),
        _ => Ok(found),
    }
}

/// The status of several files: bad input only if all were, as one does not stop the rest.
pub(super) fn overall(mut each: impl Iterator<Item = Status> + Clone) -> Status {
    let worst = each.clone().max().unwrap_or(Status::Done);
    if each.all(|it| it == worst) { worst } else { Status::Failed }
}
