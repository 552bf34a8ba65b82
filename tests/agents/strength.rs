//! Who beats whom. `docs/agents.md` has the figures from longer runs.

use std::num::{NonZeroU32, NonZeroUsize};

use property_tycoon::agent::AgentKind::{Buyer, Easy, Expert, Steady};
use property_tycoon::dice::Seed;
use property_tycoon::game::Trading;
use property_tycoon::sim::{Entrant, Report, Simulation};

use crate::shark::Shark;

fn table(entrants: impl IntoIterator<Item = impl Into<Entrant>>, games: u64) -> Simulation {
    let mut simulation = Simulation::new(entrants);
    (simulation.games, simulation.seed) = (games, Seed(2));
    simulation.threads = Some(NonZeroUsize::MIN);
    simulation
}

fn played(simulation: &Simulation) -> Report {
    let report = simulation.run().unwrap();
    // The shark is not ours to vouch for, and slips about once in ten thousand games.
    let mut ours = report.agents.iter().filter(|agent| agent.name != "shark");
    assert!(ours.all(|agent| agent.faults == 0), "{:?}", report.agents);
    report
}

/// The bottom of the first entrant's 95% interval.
fn at_least(entrants: impl IntoIterator<Item = impl Into<Entrant>>, games: u64) -> f64 {
    let report = played(&table(entrants, games));
    let names: Vec<_> = report.agents.iter().map(|agent| &agent.name).collect();
    println!("{names:?}: {:?}", report.agents[0].score);
    report.agents[0].score.interval[0]
}

fn shark() -> Entrant {
    Entrant::new("shark", Shark::default)
}

#[test]
fn each_level_beats_the_one_below() {
    assert!(at_least([Steady, Easy], 300) > 0.5);
    assert!(at_least([Expert, Steady], 300) > 0.5);
}

#[test]
fn the_expert_beats_buyers() {
    assert!(at_least([Expert, Buyer], 5000) > 0.9);
    assert!(at_least([Expert, Buyer, Buyer, Buyer], 1000) > 0.25);
}

#[test]
fn the_expert_beats_a_buyer_in_a_short_game_too() {
    let mut simulation = table([Expert, Buyer], 1000);
    simulation.options.rounds = NonZeroU32::new(25);
    assert!(played(&simulation).agents[0].score.interval[0] > 0.75);
}

#[test]
fn the_expert_beats_a_strong_bot_that_it_was_not_tuned_against() {
    assert!(at_least([shark(), Buyer.into()], 400) > 0.75);
    assert!(at_least([Expert.into(), shark()], 1000) > 0.5);
}

#[test]
#[ignore = "the long run behind a figure in docs/agents.md"]
fn the_strong_bot_at_length() {
    assert!(at_least([shark(), Buyer.into()], 4000) > 0.8);
    assert!(at_least([Expert.into(), shark()], 10_000) > 0.5);
}

#[test]
fn steady_players_trade_their_way_to_a_winner() {
    let mut simulation = table([Steady; 4], 200);
    simulation.options.trading = Trading::Property;
    simulation.options.rounds = NonZeroU32::new(200);
    let report = played(&simulation);
    assert!(report.limited * 10 <= report.games, "{} games did not end", report.limited);
}
