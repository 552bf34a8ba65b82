//! What a host and a guest say to each other. Any message may be lost, repeated or overtaken.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::key::{MachineId, Secret};
use super::minutes::{Entry, Line, Mark};
use super::terms::Charter;

/// The version of all that is said. Machines play together only if theirs are the same.
pub(super) const VERSION: u32 = 1;
/// The most bytes in a message from a guest, and in one from a host, who sends the edition.
pub(super) const MAX_FROM_GUEST: usize = 64 << 10;
pub(super) const MAX_FROM_HOST: usize = 4 << 20;
/// The most lines of the minutes in one message.
pub(super) const BATCH: usize = 50;
/// The most letters in a line of chat.
const MAX_CHAT: usize = 300;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Message {
    /// A guest asks to come in, with a name for each person who wants a seat.
    Hello {
        pass: Option<Secret>,
        names: Vec<String>,
        watches: bool,
    },
    /// A guest says which room it knows, and how far its minutes are known to go.
    Have {
        room: Edit,
        mark: Option<Mark>,
    },
    /// A guest asks for an entry to be made.
    Propose(Entry),
    Say(String),

    /// The host says who is there, and what is played.
    Room(Arc<Room>),
    /// A new host asks for whatever follows its own minutes.
    Want(Mark),
    Said(Remark),
    /// The host ends the connection.
    Bye(Farewell),

    /// What follows a place in the sender's minutes, which have `total` lines.
    Lines {
        after: Mark,
        lines: Vec<Line>,
        total: usize,
        played: Duration,
    },
}

/// The number of a change to the room.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub(crate) struct Edit(pub u64);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Room {
    pub edit: Edit,
    pub charter: Charter,
    /// Once it has, the charter does not change.
    pub has_begun: bool,
    /// The machines that are connected, and what each is called.
    pub company: Vec<(MachineId, String)>,
}

/// A line of chat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Remark {
    pub who: String,
    pub text: String,
}

/// What somebody typed, as one line that is fit to show.
pub(super) fn tidy_line(text: &str) -> String {
    let seen = |c| if crate::text::is_control(c) { ' ' } else { c };
    text.trim().chars().take(MAX_CHAT).map(seen).collect()
}

/// Why a host ends a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Farewell {
    #[error("the host did not let this machine in, or has removed it")]
    Removed,
    #[error("the invitation is not for this game")]
    Uninvited,
    #[error("the host has as many connections as it takes")]
    Full,
    #[error("every seat is taken")]
    NoSeat,
    #[error("a message was malformed, too large or out of turn")]
    Unsound,
    #[error("messages came too fast")]
    TooFast,
}

impl Message {
    pub fn encoded(&self) -> Vec<u8> {
        serde_json::to_vec(self).expect("every message is plain JSON")
    }

    pub fn decoded(bytes: &[u8]) -> Result<Self, String> {
        // The cause may quote the message, at any length.
        serde_json::from_slice(bytes).map_err(|error| tidy_line(&error.to_string()))
    }
}
