//! Round robins.

use std::collections::BTreeSet;
use std::num::NonZeroU32;

use property_tycoon::agent::AgentKind::{Buyer, Random};
use property_tycoon::sim::{Simulation, SimulationError};

#[test]
fn everyone_meets_everyone_on_the_same_dice() {
    let mut simulation = Simulation::new([Random, Buyer, Buyer]);
    (simulation.games, simulation.options.rounds) = (39, NonZeroU32::new(100));
    let standings = simulation.round_robin(2).unwrap();
    let tables: Vec<_> = standings.matches.iter().map(|table| &table.entries[..]).collect();
    assert_eq!(tables, [[1, 2], [1, 3], [2, 3]]);
    assert_eq!(standings.games, 120);
    assert_eq!(standings.matches[0].agents, standings.matches[1].agents);
    assert_eq!(standings.matches[2].agents[0].score.share, 0.5, "twins swap their luck");
    let order: Vec<_> = standings.ranking.iter().map(|place| (place.entry, place.games)).collect();
    assert_eq!(order, [(2, 80), (3, 80), (1, 80)]);
    let [best, worst] = [0, 2].map(|rank| standings.ranking[rank].agent.score);
    assert!(worst.interval[1] < best.interval[0] && best.interval[0] < best.share);
}

#[test]
fn larger_tables_seat_every_combination_within_a_limit() {
    let mut simulation = Simulation::new([Buyer; 7]);
    (simulation.games, simulation.options.rounds) = (1, NonZeroU32::new(1));
    let matches = simulation.round_robin(4).unwrap().matches;
    let tables = matches.iter().map(|table| BTreeSet::from_iter(&table.entries));
    let different: BTreeSet<_> = tables.filter(|entries| entries.len() == 4).collect();
    assert_eq!((matches.len(), different.len()), (35, 35));
    assert!(matches!(simulation.round_robin(7), Err(SimulationError::Setup(_))));
    let (crowd, pair) = (Simulation::new([Buyer; 200]), Simulation::new([Buyer; 2]));
    assert!(matches!(crowd.round_robin(6), Err(SimulationError::TooManyMatches)));
    assert!(matches!(pair.round_robin(3), Err(SimulationError::TooFewEntrants { .. })));
}
