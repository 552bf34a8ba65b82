//! The folder where games save themselves, a file for each.

use std::cmp::Reverse;
use std::fs;
use std::io::{Read, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::autosave::{Autosave, Home};
use super::claim::{Claim, is_claimed};
use super::{EXTENSION, Fault, Kind, Opened, SaveError, Saveable, Summary};
use crate::dice::Seed;

/// The folder, within this one, for games that have ended or been put away.
const FINISHED: &str = "finished";
/// How many of those are kept.
pub(super) const FINISHED_KEPT: usize = 20;
/// The file, beside this folder, in which the first release kept its one game of Bunco.
const OLD_BUNCO: &str = "bunco.json";
/// How much of the end of a file is searched for its summary.
const SUMMARY_REACH: u64 = 4096;

/// A folder of autosaves. It is made when the first game is saved.
#[derive(Clone, Debug)]
pub(crate) struct Folder(PathBuf);

/// A game in the folder.
#[derive(Clone, Debug)]
pub(crate) struct Listed {
    pub path: PathBuf,
    pub saved: SystemTime,
    /// What it is, or why it cannot be opened.
    pub summary: Result<Summary, Fault>,
    /// Whether a window is playing it.
    pub in_use: bool,
}

impl Folder {
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self(path.into())
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// The autosave for a new game, which takes a file of its own when it is first saved.
    pub fn begin<G: Saveable>(&self) -> Autosave<G> {
        self.resume(None)
    }

    /// The autosave for a game that has been opened, with the claim that came with it.
    pub fn resume<G: Saveable>(&self, claim: Option<Claim>) -> Autosave<G> {
        Autosave::start(Home::Folder(self.clone(), claim))
    }

    /// Opens a save. One of this folder's goes on in its own file. Any other is left as it is,
    /// and goes on in a new file here.
    pub fn open(&self, path: &Path) -> Result<Opened, SaveError> {
        let open = || {
            let real = fs::canonicalize(path)?;
            let is_ours = fs::canonicalize(&self.0).is_ok_and(|own| real.parent() == Some(&own));
            let claim = match (is_ours || self.is_old_bunco(&real)).then(|| Claim::take(&real)) {
                Some(Err(Fault::InUse)) => return Err(Fault::InUse),
                // A folder that is read-only can still be played from.
                claim => claim.and_then(Result::ok),
            };
            Ok(Opened { claim, ..super::read(&real)? })
        };
        open().map_err(|fault| fault.opening(path))
    }

    /// The games that have not ended, latest first. Only the end of each file is read.
    pub fn unfinished(&self) -> Vec<Listed> {
        let listed = self.saves(&[&self.0]);
        listed.filter(|game| !game.summary.as_ref().is_ok_and(|summary| summary.over)).collect()
    }

    /// The latest game of a kind, even if it has ended.
    pub fn latest(&self, kind: Kind) -> Option<Listed> {
        let mut listed = self.saves(&[&self.0, &self.0.join(FINISHED)]);
        listed.find(|game| game.summary.as_ref().is_ok_and(|summary| summary.kind() == kind))
    }

    fn saves(&self, folders: &[&Path]) -> impl Iterator<Item = Listed> + use<> {
        let paths = folders.iter().flat_map(|folder| saves_in(folder));
        let saves = latest_first(paths.chain([self.0.with_file_name(OLD_BUNCO)]));
        saves.into_iter().map(|(saved, path)| Listed {
            summary: summary(&path),
            in_use: is_claimed(&path),
            saved,
            path,
        })
    }

    fn is_old_bunco(&self, real: &Path) -> bool {
        let beside = || fs::canonicalize(self.0.with_file_name(".")).ok();
        real.ends_with(OLD_BUNCO) && real.parent() == beside().as_deref()
    }

    /// Moves the old Bunco file into the folder, now that its game is to be written again.
    pub(super) fn take_in(&self, claim: Claim) -> Result<Claim, Fault> {
        if !self.is_old_bunco(claim.path()) {
            return Ok(claim);
        }
        let new = self.claim_new()?;
        fs::rename(claim.path(), new.path())?;
        Ok(new)
    }

    /// Takes a game off the list, and keeps it with the finished ones.
    pub fn put_away(&self, path: &Path) -> Result<(), SaveError> {
        Claim::take(path).and_then(|claim| self.archive(&claim)).map_err(|fault| fault.moving(path))
    }

    /// Deletes a save, all of which another now holds.
    pub fn discard(&self, path: &Path) -> Result<(), SaveError> {
        let remove = |claim: Claim| Ok(fs::remove_file(claim.path())?);
        Claim::take(path).and_then(remove).map_err(|fault| fault.moving(path))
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
        let others = latest_first(saves_in(&finished).filter(|path| *path != new));
        for (_, path) in others.into_iter().skip(FINISHED_KEPT - 1) {
            let _ = fs::remove_file(path);
        }
        Ok(())
    }
}

fn saves_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == EXTENSION))
}

/// Those of the files that exist, and when each was written.
fn latest_first(paths: impl Iterator<Item = PathBuf>) -> Vec<(SystemTime, PathBuf)> {
    let dated = |path| Some((fs::metadata(&path).ok()?.modified().ok()?, path));
    let mut saves: Vec<_> = paths.filter_map(dated).collect();
    saves.sort_by_key(|&(saved, _)| Reverse(saved));
    saves
}

/// A file's summary. If that is not just before its end, the whole file is read to learn why.
fn summary(path: &Path) -> Result<Summary, Fault> {
    let (mut file, mut tail) = (crate::file::open(path)?, Vec::new());
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(SUMMARY_REACH)))?;
    file.take(SUMMARY_REACH).read_to_end(&mut tail)?;
    let tail = String::from_utf8_lossy(&tail);
    let json = tail.lines().nth_back(1).and_then(|line| line.strip_prefix("summary "));
    match json.and_then(|json| serde_json::from_str(json).ok()) {
        Some(summary) => Ok(summary),
        None => Ok(super::read(path)?.game.summary()),
    }
}
