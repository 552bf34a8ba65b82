//! The simulator, outside bots and tournaments.

#[cfg(all(feature = "cli", unix))]
mod bots;
#[cfg(feature = "cli")]
mod command;
mod figures;
mod landings;
mod tournament;
