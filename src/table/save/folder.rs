//! The folder where games save themselves, a file for each.

use std::cmp::Reverse;
use std::fs;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::claim::{Claim, is_claimed};
use super::{Autosave, EXTENSION, Fault, SaveError, Summary};
use crate::dice::Seed;
use crate::table::Table;

/// The folder, within this one, for games that have ended or been put away.
const FINISHED: &str = "finished";
/// How many of those are kept.
pub(super) const FINISHED_KEPT: usize = 20;
/// How much of the end of a file is searched for its summary.
const SUMMARY_REACH: u64 = 4096;

/// A folder of autosaves. It is made when the first game is saved.
#[derive(Clone, Debug)]
pub(crate) struct Folder(PathBuf);

/// An unfinished game.
#[derive(Clone, Debug)]
pub(crate) struct Listed {
    pub path: PathBuf,
    pub saved: SystemTime,
    /// What it is, or why it cannot be opened.
    pub summary: Result<Summary, Fault>,
    /// Whether a window is playing it.
    pub in_use: bool,
}

/// A saved game, ready to go on.
pub(crate) struct Opened {
    pub table: Table,
    pub autosave: Autosave,
    /// What the players should be told, such as that a bot has been replaced.
    pub notices: Vec<String>,
}

impl Folder {
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// The autosave for a new game, which takes a file of its own when it is first saved.
    pub fn begin(&self) -> Autosave {
        Autosave::start(self.clone(), None)
    }

    /// Opens a save. One of this folder's goes on in its own file. Any other is left as it is,
    /// and goes on in a new file here.
    pub fn open(&self, path: &Path) -> Result<Opened, SaveError> {
        let open = || {
            let real = fs::canonicalize(path)?;
            let is_ours = fs::canonicalize(&self.0).is_ok_and(|own| real.parent() == Some(&own));
            let claim = match is_ours.then(|| Claim::take(&real)) {
                Some(Err(Fault::InUse)) => return Err(Fault::InUse),
                // A folder that is read-only can still be played from.
                claim => claim.and_then(Result::ok),
            };
            let (table, notices) = super::read(&real)?;
            Ok(Opened { table, notices, autosave: Autosave::start(self.clone(), claim) })
        };
        open().map_err(|fault| fault.opening(path))
    }

    /// The games that have not ended, latest first. Only the end of each file is read.
    pub fn unfinished(&self) -> Vec<Listed> {
        let listed = saves_in(&self.0).into_iter().map(|(saved, path)| Listed {
            summary: summary(&path),
            in_use: is_claimed(&path),
            saved,
            path,
        });
        listed.filter(|game| !game.summary.as_ref().is_ok_and(|summary| summary.over)).collect()
    }

    /// Takes a game off the list, and keeps it with the finished ones.
    pub fn put_away(&self, path: &Path) -> Result<(), SaveError> {
        Claim::take(path).and_then(|claim| self.archive(&claim)).map_err(|fault| fault.moving(path))
    }

    pub(super) fn claim_new(&self) -> Result<Claim, Fault> {
        fs::create_dir_all(&self.0)?;
        Claim::take_new(self.0.join(format!("game-{:016x}.{EXTENSION}", Seed::from_system().0)))
    }

    /// Moves a game to the finished ones, and deletes the oldest of the others past the limit.
    pub(super) fn archive(&self, claim: &Claim) -> Result<(), Fault> {
        let finished = self.0.join(FINISHED);
        fs::create_dir_all(&finished)?;
        let new = finished.join(claim.path().file_name().ok_or(Fault::Missing)?);
        fs::rename(claim.path(), &new)?;
        // Dated from now, an old game that is put away by mistake is not the next to go.
        let file = fs::File::options().write(true).open(&new);
        let _ = file.and_then(|file| file.set_modified(SystemTime::now()));
        let others = saves_in(&finished).into_iter().filter(|(_, path)| *path != new);
        for (_, path) in others.skip(FINISHED_KEPT - 1) {
            let _ = fs::remove_file(path);
        }
        Ok(())
    }
}

/// The saves in a folder and when each was written, latest first.
fn saves_in(folder: &Path) -> Vec<(SystemTime, PathBuf)> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let mut saves: Vec<_> = paths
        .filter(|path| path.extension().is_some_and(|extension| extension == EXTENSION))
        .filter_map(|path| Some((fs::metadata(&path).ok()?.modified().ok()?, path)))
        .collect();
    saves.sort_by_key(|&(saved, _)| Reverse(saved));
    saves
}

/// A file's summary. If that is not just before its end, the whole file is read to learn why.
fn summary(path: &Path) -> Result<Summary, Fault> {
    let (mut file, mut tail) = (super::open(path)?, Vec::new());
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(SUMMARY_REACH)))?;
    file.take(SUMMARY_REACH).read_to_end(&mut tail)?;
    let tail = String::from_utf8_lossy(&tail);
    let json = tail.lines().nth_back(1).and_then(|line| line.strip_prefix("summary "));
    match json.and_then(|json| serde_json::from_str(json).ok()) {
        Some(summary) => Ok(summary),
        None => Ok(Summary::of(&super::read(path)?.0)),
    }
}
