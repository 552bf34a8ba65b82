//! Keeping a game's file up to date, on a thread of its own.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, SystemTime};

use super::claim::Claim;
use super::folder::Folder;
use super::text::Text;
use super::update::Update;
use super::{Fault, SaveError, Saveable, journal};

/// The longest that play is held up for a disk that does not answer.
const PATIENCE: Duration = Duration::from_secs(if cfg!(test) { 60 } else { 2 });
/// How soon a write that failed is tried again.
const RETRY: Duration = Duration::from_millis(if cfg!(test) { 50 } else { 2_000 });

/// The saving of one game. Dropping it waits for the last save to be written.
pub(crate) struct Autosave<G: Saveable> {
    /// The way to the thread, and the thread. They are taken only to be dropped in that order.
    worker: Option<(Sender<Update>, JoinHandle<()>)>,
    progress: Arc<Progress>,
    revision: Option<G::Revision>,
    sent: usize,
}

/// A save that has been asked for. Any thread can wait for it.
#[derive(Clone, Debug)]
pub(crate) struct Receipt {
    progress: Arc<Progress>,
    number: usize,
}

#[derive(Debug, Default)]
struct Progress {
    status: Mutex<Status>,
    changed: Condvar,
}

#[derive(Debug, Default)]
struct Status {
    /// How many updates have been written, or have failed to be.
    handled: usize,
    trouble: Option<SaveError>,
    path: Option<PathBuf>,
}

impl Progress {
    fn status(&self) -> MutexGuard<'_, Status> {
        self.status.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<G: Saveable> Autosave<G> {
    /// Saves in a file of the player's choosing, which stays where it is when the game ends.
    pub fn in_file(path: PathBuf) -> Self {
        Self::start(Home::File(path))
    }

    pub(super) fn start(home: Home) -> Self {
        let (sender, updates) = mpsc::channel();
        let progress = Arc::<Progress>::default();
        progress.status().path = home.file();
        let writer = Writer { home, text: Text::default(), written: None };
        let shared = Arc::clone(&progress);
        let thread = thread::spawn(move || writer.run(&updates, &shared));
        Self { worker: Some((sender, thread)), progress, revision: None, sent: 0 }
    }

    /// Saves the game, which must be the same one each time. It does not wait for the disk.
    pub fn save(&mut self, game: &G) {
        let update = game.update(self.revision.replace(game.revision()));
        if self.worker.as_ref().is_some_and(|(sender, _)| sender.send(update).is_ok()) {
            self.sent += 1;
        }
    }

    /// The latest save. Waiting for it before each action keeps the file at most one behind.
    pub fn receipt(&self) -> Receipt {
        Receipt { progress: Arc::clone(&self.progress), number: self.sent }
    }

    /// The file that the game is saved in, once it has one.
    pub fn file(&self) -> Option<PathBuf> {
        self.progress.status().path.clone()
    }

    /// Whether this is the file that the game is saved in.
    pub fn is_in(&self, file: &Path) -> bool {
        let own = self.file().and_then(|own| fs::canonicalize(own).ok());
        own.is_some() && own == fs::canonicalize(file).ok()
    }

    /// Why the last attempt failed, if it did. It is tried again until it succeeds.
    pub fn trouble(&self) -> Option<SaveError> {
        self.progress.status().trouble.clone()
    }
}

impl<G: Saveable> Drop for Autosave<G> {
    fn drop(&mut self) {
        if let Some((sender, thread)) = self.worker.take() {
            drop(sender);
            let _ = thread.join();
        }
    }
}

impl Receipt {
    /// Whether the save has been written, or has failed.
    pub fn is_settled(&self) -> bool {
        self.progress.status().handled >= self.number
    }

    /// Waits until it is settled, or for as long as a disk can reasonably take.
    pub fn wait(&self) {
        let Progress { changed, .. } = &*self.progress;
        let pending = |status: &mut Status| status.handled < self.number;
        drop(changed.wait_timeout_while(self.progress.status(), PATIENCE, pending));
    }
}

/// Where a game saves itself.
pub(super) enum Home {
    /// It claims a file there at its first save, unless it has one.
    Folder(Folder, Option<Claim>),
    File(PathBuf),
}

impl Home {
    fn file(&self) -> Option<PathBuf> {
        match self {
            Self::Folder(_, claim) => claim.as_ref().map(|claim| claim.path().to_owned()),
            Self::File(path) => Some(path.clone()),
        }
    }

    /// What a fault is reported against.
    fn place(&self) -> &Path {
        match self {
            Self::Folder(folder, _) => folder.path(),
            Self::File(path) => path,
        }
    }

    fn file_to_write(&mut self) -> Result<&Path, Fault> {
        let (folder, held) = match self {
            Self::Folder(folder, held) => (folder, held),
            Self::File(path) => return Ok(path),
        };
        // The whole folder may have been deleted, and the lock with it.
        let claim = match held.take().filter(|claim| claim.path().exists()) {
            Some(claim) => folder.take_in(claim)?,
            None => folder.claim_new()?,
        };
        Ok(held.insert(claim).path())
    }
}

/// The thread's side.
struct Writer {
    home: Home,
    text: Text,
    /// The file as the last write left it, if that succeeded.
    written: Option<Stamp>,
}

impl Writer {
    fn run(mut self, updates: &Receiver<Update>, progress: &Progress) {
        let (mut over, mut failing, mut ending) = (false, false, false);
        while !ending {
            let first = updates.recv_timeout(if failing { RETRY } else { Duration::MAX });
            ending = matches!(first, Err(RecvTimeoutError::Disconnected));
            if ending && !failing {
                break;
            }
            // Updates that came while the disk was busy are written as one.
            let batch: Vec<_> = first.into_iter().chain(updates.try_iter()).collect();
            let (count, mut unchanged) = (batch.len(), usize::MAX);
            for update in batch {
                over = update.summary.over;
                unchanged = unchanged.min(self.text.apply(update));
            }
            let trouble = self.write(unchanged).err().map(|fault| fault.saving(self.home.place()));
            // A game that has outgrown its file never fits again.
            failing = trouble.as_ref().is_some_and(|error| error.fault != Fault::TooLarge);
            let path = self.home.file();
            let mut status = progress.status();
            *status = Status { handled: status.handled + count, trouble, path };
            progress.changed.notify_all();
        }
        if let (Home::Folder(folder, Some(claim)), true) = (&self.home, over) {
            // If it cannot be moved it stays where it is, and is not listed.
            let _ = folder.archive(claim);
        }
    }

    fn write(&mut self, unchanged: usize) -> Result<(), Fault> {
        let written = self.written.take();
        let text = self.text.within_limit()?;
        let path = self.home.file_to_write()?;
        // A file that something else has touched cannot be trusted to begin as the text does.
        match written.filter(|_| Stamp::of(path) == written) {
            Some(Stamp { length, .. }) => {
                let mut file = File::options().write(true).open(path)?;
                let steps = journal::steps(length, unchanged, text);
                steps.iter().try_for_each(|step| step.take(&mut file))?;
            }
            None => crate::table::atomic::write(path, text)?,
        }
        self.written = Stamp::of(path);
        Ok(())
    }
}

/// Enough to tell that a file has changed.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Stamp {
    length: usize,
    modified: Option<SystemTime>,
}

impl Stamp {
    fn of(path: &Path) -> Option<Self> {
        let file = fs::metadata(path).ok()?;
        Some(Self { length: file.len().try_into().ok()?, modified: file.modified().ok() })
    }
}
