//! One window's sole right to an autosave.
//!
//! The lock is on a file beside the save, so it holds while the save is replaced and never stops
//! the save being read. The system lets go of it however the program ends.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::Duration;

use super::Fault;

/// A window that is only listing the games holds a lock for an instant, so one is tried again.
const TRIES: u32 = 10;
const PAUSE: Duration = Duration::from_millis(10);

/// The right to write a save, until it is dropped.
#[derive(Debug)]
pub(crate) struct Claim {
    path: PathBuf,
    _lock: File,
}

impl Claim {
    pub(super) fn take(path: &Path) -> Result<Self, Fault> {
        let lock = File::options().write(true).create(true).truncate(false).open(lock_of(path))?;
        for _ in 0..TRIES {
            match lock.try_lock() {
                Ok(()) => return Ok(Self { path: path.to_owned(), _lock: lock }),
                Err(TryLockError::WouldBlock) => thread::sleep(PAUSE),
                Err(TryLockError::Error(error)) => return Err(error.into()),
            }
        }
        Err(Fault::InUse)
    }

    /// The right to a name that no other window knows, which needs no lock to be safe. So a game
    /// is saved even on a file system that has no locks.
    pub(super) fn take_new(path: PathBuf) -> Result<Self, Fault> {
        let lock = File::create_new(lock_of(&path))?;
        let _ = lock.lock();
        Ok(Self { path, _lock: lock })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        // While there is a save its lock file stays, or two windows could each lock their own.
        if !self.path.exists() {
            let _ = fs::remove_file(lock_of(&self.path));
        }
    }
}

/// Whether some window is playing the game in this file.
pub(super) fn is_claimed(path: &Path) -> bool {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    crate::file::open(&lock_of(&path))
        .is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

fn lock_of(path: &Path) -> PathBuf {
    path.with_added_extension("lock")
}
