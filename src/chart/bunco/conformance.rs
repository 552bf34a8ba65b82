//! Bunco's chart held against the real machine.

use std::collections::BTreeSet;

use super::*;
use crate::bunco::step::Trace;
use crate::bunco::{Phase, Sides, Throw};
use crate::chart::StateKind;
use crate::dice::{Generator, Seed};

/// Plays a game of each size of table, and shows the machine before every step.
fn each_moment(mut visit: impl FnMut(&Game)) {
    let mut generator = Generator::new(Seed(1));
    for (players, sides) in (2..=10).zip(Sides::all()) {
        let mut game = Game::new(players.try_into().unwrap(), sides);
        while game.phase() != Phase::Over {
            visit(&game);
            game.step(match game.leaf() {
                StateId::Rolling => Input::Throw(sides.throw(&mut generator)),
                StateId::BetweenRounds => Input::NextRound,
                _ => Input::Continue,
            });
        }
        visit(&game);
    }
}

fn every_kind_of_input() -> [Input; 4] {
    let [fits, too_high] = [[1, 2, 3], [1, 1, 26]].map(|faces| Throw::new(faces).unwrap());
    [Input::Throw(fits), Input::Throw(too_high), Input::NextRound, Input::Continue]
}

/// `step` fails if the machine strays from the chart, or if two guards hold at once.
#[test]
fn every_input_is_a_declared_transition_or_a_refusal_and_every_transition_is_taken() {
    let mut taken = Coverage::default();
    each_moment(|game| {
        for input in every_kind_of_input() {
            let mut tried = game.clone();
            match step(&mut tried, input).unwrap() {
                (_, Some(transition)) => taken.insert(transition),
                (step, None) => assert_eq!((&tried, step.events().count()), (game, 0), "{step:?}"),
            }
        }
    });
    assert_eq!((taken.count(), taken.missing(Chart::bunco()).count()), (7, 0));
}

#[test]
fn the_chart_nests_its_states_as_the_machine_does_and_knows_which_wait() {
    let (chart, [_, unwanted, ..]) = (Chart::bunco(), every_kind_of_input());
    let mut met = BTreeSet::new();
    each_moment(|game| {
        let leaf = SPEC.index(game.leaf());
        assert_eq!(chart[leaf].kind == StateKind::Automatic, !game.is_at_rest());
        assert_eq!(chart[leaf].kind == StateKind::Final, game.phase() == Phase::Over);

        // An input that no state wants is put to every state around the leaf.
        let input = if game.leaf() == StateId::Rolling { Input::NextRound } else { unwanted };
        let asked: Vec<_> = (game.clone().step(input).traces())
            .map(|trace| match trace {
                Trace::Asked(state) => SPEC.index(state),
                moved => panic!("{moved:?}"),
            })
            .collect();
        assert_eq!(asked, chart.lineage(leaf).collect::<Vec<_>>());
        met.extend(asked);
    });
    assert_eq!(met.len(), chart.states().count());
}

#[test]
fn each_handler_is_wired_to_the_entry_and_exit_actions_that_the_chart_names() {
    let chart = Chart::bunco();
    for (_, state) in chart.states() {
        let code = chart.source(state.handler.unwrap()).unwrap().code;
        for (key, declared) in
            [("entry_action = \"", state.entry), ("exit_action = \"", state.exit)]
        {
            let wired = code.split_once(key).and_then(|(_, rest)| rest.split('"').next());
            assert_eq!(wired, declared.map(|action| action.handler), "{}", state.name);
            assert!(wired.is_none_or(|action| chart.source(action).is_some()));
        }
    }
}

#[test]
fn holding_a_game_against_the_chart_does_not_change_it() {
    each_moment(|game| {
        let [Input::Throw(throw), ..] = every_kind_of_input() else { unreachable!() };
        let (mut held, mut free) = (game.clone(), game.clone());
        let result = apply(&mut held, Input::Throw(throw), &mut Coverage::default()).unwrap();
        assert_eq!((result, held), (free.throw(throw), free));
    });
}
