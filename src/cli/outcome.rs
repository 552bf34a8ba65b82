//! How a command ends, and the exit status for it.

use std::error::Error;
use std::process::ExitCode;

/// What a command that could do its work found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    /// All is well.
    Done,
    /// A check or an expectation failed.
    Failed,
    /// The input or the usage was bad, and the command has said how.
    BadInput,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(match status {
            Status::Done => 0,
            Status::Failed => 1,
            Status::BadInput => 2,
        })
    }
}

/// A command's result. An error is bad input: it is printed, and the exit status is 2.
pub(super) type Outcome = Result<Status, Box<dyn Error>>;
