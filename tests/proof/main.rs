//! The rules on the full board, and `tycoon verify`. `docs/testing.md` says what each part shows.

mod arbitrary;
#[cfg(feature = "cli")]
mod command;
#[cfg(feature = "cli")]
mod conform;
mod golden;
mod positions;
mod random_play;
mod refusals;
mod rents;
mod scenarios;
mod views;

use std::path::Path;

use property_tycoon::edition::Edition;
use property_tycoon::game::Game;
use property_tycoon::notation::{Scenario, ScenarioError};

/// Runs a scenario that has `;` between its lines.
fn try_to_play(script: &str) -> Result<Game, ScenarioError> {
    let scenario: Scenario = script.replace(';', "\n").parse()?;
    scenario.run(scenario.edition(Path::new(""))?.unwrap_or_else(Edition::standard))
}

fn play(script: &str) -> Game {
    try_to_play(script).unwrap_or_else(|error| panic!("{script}: {error}"))
}
