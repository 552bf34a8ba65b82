//! Evidence that the machine follows the rules. `docs/testing.md` says what each part shows.
//!
//! - `watch` plays the real machine and checks every step of it against the invariants.
//! - `model` does so from every position of some tiny games.
//! - `evidence` runs each rule's scenarios, and `trials` the few rules that no script can show.
//! - `edition` samples the real board, and tries a user's own edition.
//! - `bunco` does all of that for the second game.
//! - `games` lists what is verified, and `report` gathers and presents the results.

#[cfg(feature = "cli")]
mod bunco;
#[cfg(feature = "cli")]
mod edition;
#[cfg(feature = "cli")]
pub(crate) mod evidence;
#[cfg(feature = "cli")]
mod games;
#[cfg(feature = "cli")]
mod model;
#[cfg(feature = "cli")]
pub(crate) mod report;
#[cfg(feature = "cli")]
mod statistics;
#[cfg(feature = "cli")]
mod trials;
// Without the model checker, only `Playthrough` uses it.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
mod watch;

#[cfg(feature = "cli")]
pub(crate) use {edition::Survey, model::Depth, report::Report};

pub use watch::{Playthrough, Violation};
