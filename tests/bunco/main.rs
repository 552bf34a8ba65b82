//! Bunco: its rules, its saves and its terminal game.

mod rules;
mod saves;
mod setup;
#[cfg(feature = "cli")]
mod terminal;
