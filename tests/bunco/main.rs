//! Bunco: its rules, its set-up and its terminal game.

mod rules;
mod setup;
#[cfg(feature = "cli")]
mod terminal;
