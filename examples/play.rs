//! The library at work: an edition from spreadsheets, an agent of one's own, a save and a scenario.
//!
//! `cargo run --no-default-features --example play -- data/pier`

use std::error::Error;
use std::path::PathBuf;

use property_tycoon::agent::{Agent, AgentKind, Lineup, harmless};
use property_tycoon::dice::{Generator, Seed};
use property_tycoon::edition::{Edition, sheet};
use property_tycoon::game::{Action, Game, Seat, Setup, Snapshot, View, Waiting};
use property_tycoon::notation::Scenario;

/// Buys and builds whenever the rules let it.
struct Spender;

impl Agent for Spender {
    fn decide(&mut self, view: View<'_>, waiting: Waiting) -> Action {
        let spends = |action: &Action| matches!(action, Action::Buy | Action::Build(_));
        view.legal_actions().into_iter().find(spends).unwrap_or_else(|| harmless(view, waiting))
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    // With no paths, this is the standard edition.
    let paths: Vec<PathBuf> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    let loaded = sheet::load(&paths).map_err(|problems| problems.to_string())?;
    loaded.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));

    // The machine is pure: the shuffle and the dice come from outside it.
    let (mut setup, mut dice) = (Setup::computers(2), Generator::new(Seed(1)));
    setup.options.rounds = Some(20.try_into()?);
    let mut game = Game::new(loaded.edition.clone(), &setup, &mut dice)?;
    let mut lineup = Lineup::new(game.view(), Seed(1), |seat| match seat {
        Seat::First => Box::new(Spender),
        _ => AgentKind::Steady.create(),
    });
    for played in std::iter::from_fn(|| lineup.play(&mut game, &mut dice)).take(20) {
        println!("{played}");
    }

    // A snapshot and the dice are ready for serde. A snapshot is checked when it is restored.
    let saved = serde_json::to_string(&(game.snapshot(), dice))?;
    let (snapshot, mut dice): (Snapshot, Generator) = serde_json::from_str(&saved)?;
    let mut game = Game::restore(loaded.edition, &snapshot)?;
    while lineup.play(&mut game, &mut dice).is_some() {}
    let view = game.view();
    for seat in view.verdict().ok_or("the game is not over")?.winners.iter() {
        println!("The {} wins, worth {}.", view.token(seat), view.worth(seat).total());
    }

    // A scenario is the short way to a position.
    let scenario: Scenario = "
        players boot cat
        given boot lapped
        boot roll 1 2
        expect waiting boot offer"
        .parse()?;
    for action in scenario.run(Edition::standard())?.view().legal_actions() {
        println!("The boot may {action}.");
    }
    Ok(())
}
