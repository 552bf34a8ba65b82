//! Property Tycoon: a property-trading board game, run by one hierarchical statechart.

// Some of the library is there for the window alone. The full build is the one that finds dead code.
#![cfg_attr(not(feature = "gui"), allow(dead_code, unused_imports))]

pub mod agent;
#[cfg(feature = "gui")]
mod app;
mod atomic;
pub mod bunco;
pub mod chart;
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;
pub mod dice;
pub mod edition;
pub mod game;
pub mod notation;
mod rule;
pub mod sim;
mod study;
mod table;
#[doc(hidden)]
pub mod verify;

pub use rule::{Rule, UnknownRule};
#[cfg(fuzzing)]
pub use table::save::exercise::read_save;
