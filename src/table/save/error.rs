//! What can go wrong, in words for a player.

use std::fmt::Display;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::text::MAX_BYTES;

/// Why a file could not be opened or saved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("it is not a saved game of Property Tycoon or of Bunco")]
    NotASave,
    #[error("it needs a newer Property Tycoon (it is in format {0}, and this one reads {1})")]
    Newer(u64, u64),
    #[error("the end of the file is missing")]
    Truncated,
    #[error("it has been edited or damaged since it was saved")]
    Edited,
    #[error("line {line} makes no sense: {cause}")]
    Inconsistent { line: usize, cause: String },
    #[error("it is damaged: {0}")]
    Damaged(String),
    #[error("it is over the limit of {} MB", MAX_BYTES / 1_000_000)]
    TooLarge,
    #[error("it is being played in another window")]
    InUse,
    #[error("the disk is full")]
    DiskFull,
    #[error("the file or its folder is read-only or private")]
    Forbidden,
    #[error("there is no such file or folder")]
    Missing,
    #[error("a file of that name is in the way")]
    InTheWay,
    #[error("{0}")]
    System(String),
}

impl From<io::Error> for Fault {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => Self::DiskFull,
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => Self::Forbidden,
            ErrorKind::NotFound | ErrorKind::NotADirectory => Self::Missing,
            ErrorKind::AlreadyExists => Self::InTheWay,
            _ => Self::System(error.to_string()),
        }
    }
}

/// A cause may quote the file, at any length.
fn shortened(cause: impl Display) -> String {
    cause.to_string().chars().take(200).collect()
}

impl Fault {
    pub(super) fn inconsistent(line: usize, cause: impl Display) -> Self {
        Self::Inconsistent { line, cause: shortened(cause) }
    }

    pub(super) fn damaged(cause: impl Display) -> Self {
        Self::Damaged(shortened(cause))
    }

    pub(super) fn opening(self, path: &Path) -> SaveError {
        SaveError { verb: "open", path: path.to_owned(), fault: self }
    }

    pub(super) fn saving(self, path: &Path) -> SaveError {
        SaveError { verb: "save to", path: path.to_owned(), fault: self }
    }

    pub(super) fn moving(self, path: &Path) -> SaveError {
        SaveError { verb: "put away", path: path.to_owned(), fault: self }
    }
}

/// A fault, with the file that it concerns.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("Cannot {verb} {}: {fault}.", path.display())]
pub(crate) struct SaveError {
    verb: &'static str,
    pub path: PathBuf,
    pub fault: Fault,
}
