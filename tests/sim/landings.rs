//! Where tokens land: against a published table, and against the board's Markov chain.

use std::num::NonZeroU32;
use std::sync::Arc;

use property_tycoon::agent::AgentKind;
use property_tycoon::edition::{Card, Draft, Edition, Effect, Money, Odds, SquareId};
use property_tycoon::sim::Simulation;

/// In percentage points. It is about five standard errors of the busiest square.
const TOLERANCE: f64 = 0.03;
const MOVES_NOBODY: Effect = Effect::Collect(Money::new(1));

fn at(position: usize) -> SquareId {
    SquareId::at(position).unwrap()
}

/// Each square's percentage of some 14 million throws, which it also holds against the chain.
fn landings(mut draft: Draft) -> Vec<f64> {
    // Nobody goes bankrupt, so games are long and the start on Go weighs nothing.
    draft.starting_cash = Money::LIMIT;
    let mut simulation = Simulation::new([AgentKind::Buyer; 2]);
    simulation.edition = Arc::new(Edition::new(draft).unwrap());
    simulation.options.rounds = NonZeroU32::new(20_000);
    simulation.games = 300;
    let report = simulation.run().unwrap();
    assert_eq!(report.landings.iter().sum::<u64>(), report.throws);
    let percentages: Vec<_> =
        report.landings.iter().map(|&count| 100.0 * count as f64 / report.throws as f64).collect();
    let odds = Odds::new(&simulation.edition);
    for (square, _) in simulation.edition.squares() {
        let (found, exact) = (percentages[square.index()], 100.0 * odds.per_throw(square));
        assert!((found - exact).abs() < TOLERANCE, "square {square}: {found}, not {exact}");
    }
    percentages
}

#[test]
fn the_classic_cards_give_truman_collins_short_stay_figures() {
    let [go, twelve, twenty_five, forty, six] =
        [1, 12, 25, 40, 6].map(|to| Effect::Advance(at(to)));
    let (jail, station) = (Effect::Jail, Effect::NextStation);
    let (utility, back) = (Effect::NextUtility, Effect::Back(3));
    let moves: [&[Effect]; 2] = [
        &[go, jail],
        &[go, jail, twelve, twenty_five, forty, six, station, station, utility, back],
    ];
    let mut draft = Edition::standard().draft().clone();
    for (deck, moves) in draft.decks.iter_mut().zip(moves) {
        let effects = moves.iter().copied().chain(std::iter::repeat(MOVES_NOBODY)).take(16);
        deck.cards = effects.map(|effect| Card::new("A card", effect)).collect();
    }
    let landings = landings(draft);
    for (position, published) in [(1, 3.0961), (11, 6.2194), (25, 3.1858), (8, 0.8650)] {
        let found = landings[position - 1];
        assert!((found - published).abs() < TOLERANCE, "square {position}: {found}");
    }
}

#[test]
fn a_rearranged_board_follows_its_chain() {
    let mut draft = Edition::standard().draft().clone();
    draft.squares.swap(10, 33);
    draft.squares.swap(7, 28);
    // The chain draws from full decks, so no card may be kept out of one.
    let cards = draft.decks.iter_mut().flat_map(|deck| &mut deck.cards);
    cards.filter(|card| card.effect == Effect::Keep).for_each(|card| card.effect = MOVES_NOBODY);
    assert!(landings(draft)[33] > 5.0, "the jail is the busiest square, wherever it is");
}
