//! Whole games and scenarios, played through the library and the program.

mod options;
mod random_games;
mod scenarios;
