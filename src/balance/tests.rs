//! Searches on the standard board, with `buyer`s and few games, which keeps them quick.

use std::sync::atomic::Ordering;

use super::*;
use crate::edition::Money;

/// The standard board, with the rents of the group at position 17 tripled.
fn lopsided() -> (Wish, SquareSet) {
    let standard = Edition::standard();
    let (mut draft, group) = (standard.draft().clone(), standard.family(SquareId::at(17).unwrap()));
    for square in group {
        draft.squares[square.index()].kind.rents_mut().iter_mut().for_each(|it| *it = *it * 3);
    }
    let edition = Arc::new(Edition::new(draft).unwrap());
    let mut trial = Simulation { edition, games: 600, ..Simulation::new([AgentKind::Buyer; 2]) };
    trial.options.rounds = NonZeroU32::new(150);
    (Wish { trial, length: None, pinned: SquareSet::default() }, group)
}

#[test]
fn a_tripled_group_is_evened_out_in_round_numbers_and_pins_hold() {
    let (mut wish, tripled) = lopsided();
    wish.pinned = wish.trial.edition.family(SquareId::at(27).unwrap());
    let mut shares = Vec::new();
    let proposal = wish.grant(&AtomicBool::new(false), |share| shares.push(share)).unwrap();
    assert!(!proposal.before.is_even && proposal.after.is_even, "{:#?}", proposal.after);
    assert!(proposal.changed.contains_all(tripled) && !proposal.changed.overlaps(wish.pinned));
    for rent in proposal.changed.iter().flat_map(|square| proposal.edition.rents(square)) {
        assert_eq!(Money::round(rent.pounds() as f64), *rent);
    }
    assert!(shares.is_sorted() && shares.last() == Some(&1.0), "{shares:?}");
}

#[test]
fn a_wanted_length_is_met_on_fresh_seeds() {
    let wish = Wish { length: NonZeroU32::new(40), ..lopsided().0 };
    let proposal = wish.grant(&AtomicBool::new(false), drop).unwrap();
    assert!(!proposal.before.lasts_about(40), "{:?}", proposal.before.length);
    assert!(proposal.after.lasts_about(40), "{:?}", proposal.after.length);
}

#[test]
fn what_the_pins_rule_out_is_said() {
    let (mut wish, _) = lopsided();
    (wish.pinned, wish.trial.games) = (wish.trial.edition.properties(), 100);
    let proposal = wish.grant(&AtomicBool::new(false), drop).unwrap();
    assert!(proposal.changed.is_empty());
    assert_eq!(proposal.shortfalls, ["The groups are still not even. Try pinning fewer squares."]);
}

#[test]
fn a_search_that_is_stopped_proposes_nothing() {
    let stop = AtomicBool::new(false);
    let stopped = lopsided().0.grant(&stop, |_| stop.store(true, Ordering::Relaxed));
    assert!(matches!(stopped, Err(SimulationError::Stopped)));
}
