//! Play across machines. `docs/network.md` says what is guaranteed, and what is not.
//!
//! A file uses only those before it:
//!
//! 1. `key`, `terms` and `board`: who is who, what they agree to, and either game;
//! 2. `minutes`: the game as a list of signed entries, which every machine checks alike;
//! 3. `message` and `protocol`: the statechart that gets the entries to everybody;
//! 4. `wire` and `link`: sockets, time, files and computers. All before them is pure.

mod board;
#[cfg(any(test, fuzzing))]
pub mod exercise;
mod key;
#[cfg(feature = "cli")]
mod link;
mod message;
mod minutes;
mod protocol;
mod terms;
#[cfg(all(test, feature = "cli"))]
mod tests;
#[cfg(feature = "cli")]
mod wire;

pub(crate) use minutes::{Line, Mark, Minutes};
pub(crate) use terms::{Charter, Rules};
#[cfg(feature = "cli")]
pub(crate) use {
    board::GameCopy,
    key::Identity,
    link::{Cast, Link, Part, Setting, Status},
    minutes::Note,
    protocol::{Input, Network, Node, Stage},
    terms::{Chair, Holder, Place, Terms},
    wire::{Invitation, Reach},
};
#[cfg(feature = "gui")]
pub(crate) use {
    board::Play,
    key::{Digest, MachineId},
    link::{News, Orders},
    minutes::Question,
    protocol::{Intent, Standing},
    wire::{Lookout, Neighbour},
};
