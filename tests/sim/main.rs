//! The simulator, outside bots and tournaments.

#[cfg(all(feature = "cli", unix))]
mod bots;
#[cfg(feature = "cli")]
mod command;
#[cfg(all(feature = "cli", unix))]
mod competition;
mod figures;
#[cfg(feature = "cli")]
mod from;
mod landings;
mod tournament;
