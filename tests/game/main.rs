//! Whole games and scenarios, played through the library and the program.

mod random_games;
mod scenarios;
