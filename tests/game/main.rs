//! Whole games and scenarios, played through the library and the program.

#[cfg(feature = "cli")]
mod files;
mod house_rules;
mod options;
mod random_games;
mod scenarios;
