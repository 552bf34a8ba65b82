//! The chart held against the real machine.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::num::NonZeroU32;
use std::sync::Arc;

use super::*;
use crate::agent::{Agent, Random};
use crate::chart::{Charted, StateKind};
use crate::dice::{Generator, Seed};
use crate::edition::{Edition, Money};
use crate::game::{Bidders, Control, Seat, Setup, Token, Trading};
use crate::notation::Scenario;
use crate::notation::scenario::{Run, Statement};

/// Every kind of action, with figures that are sometimes legal and sometimes not.
const ACTIONS: &str = "roll 1 2; roll 4 4; buy; decline; bid 0; bid 1; bid 90; pass; pay; draw; \
    use-card; stay; end; retire; accept; reject; build 2; demolish 2; mortgage 2; redeem 2; sell 2; \
    build 6; trade boot 2 for 4; trade smartphone 2 for £5; trade smartphone 2,£1 for £5";

fn every_input() -> Vec<Input> {
    let mut inputs = vec![Input::Continue, Input::TimeUp];
    for seat in Seat::ALL {
        inputs.push(Input::HandOver(seat, Control::Computer));
        inputs.extend(ACTIONS.split(';').map(|text| Input::Act(seat, text.parse().unwrap())));
    }
    inputs
}

/// Plays random games, some with too little cash, and shows each step's game and input.
fn random_steps(games: u64, mut visit: impl FnMut(&Game, Input)) {
    for number in 0..games {
        let mut draft = Edition::standard().draft().clone();
        draft.starting_cash = Money::new([1500, 5, 300][number as usize % 3]);
        let tokens = Token::ALL.into_iter().take(2 + number as usize % 5);
        let control = if number % 4 == 0 { Control::Person } else { Control::Computer };
        let mut setup = Setup::new(tokens.map(|token| (token, control)));
        setup.options.rounds = NonZeroU32::new(60);
        setup.options.trading =
            [Trading::Off, Trading::Property, Trading::Cash][number as usize / 3 % 3];
        setup.options.bidders = [Bidders::All, Bidders::Others][number as usize / 7 % 2];
        let edition = Arc::new(Edition::new(draft).unwrap());
        let mut game = Game::new(edition, &setup, &mut Generator::new(Seed(number))).unwrap();
        let mut agent = Random::new(Seed(number).part(1));
        while game.view().verdict().is_none() {
            let input = game.view().waiting().map_or(Input::Continue, |waiting| {
                Input::Act(waiting.seat, agent.decide(game.view(), waiting))
            });
            visit(&game, input);
            game.step(input);
        }
        visit(&game, Input::Continue);
    }
}

/// Shows each step of a script on the standard board, in which `;` parts the lines.
fn scripted_steps(script: &str, mut visit: impl FnMut(&Game, Input)) {
    let scenario: Scenario = script.replace(';', "\n").parse().unwrap();
    let mut game = Run::new(scenario.clone(), Edition::standard()).unwrap().game().clone();
    for line in &scenario.script {
        let Statement::Play(spelled) = line.statement else { continue };
        let mut input = Some(spelled.input(game.view()).unwrap());
        while let Some(next) = input {
            visit(&game, next);
            assert_eq!(game.step(next).refusal, None, "{spelled} in {script}");
            input = (!game.is_at_rest()).then_some(Input::Continue);
        }
    }
}

/// Each kind of turn, with those that random play seldom comes to.
const TURNS: [(&str, &str); 10] = [
    ("a quiet turn", "players boot cat; boot roll 4 6; boot end"),
    ("a double", "players boot cat; boot roll 5 5; boot end; boot roll 1 2; boot end"),
    ("a purchase", "players boot cat; given boot lapped; boot roll 2 3; boot buy; boot end"),
    (
        "a tied auction",
        "players boot cat; given boot lapped; given cat lapped; boot roll 2 3; boot decline; \
         cat bid 5; boot bid 5; cat pass; boot pass",
    ),
    (
        "a debt",
        "players boot cat; given boot lapped; given boot cash 0; given boot owns 40; \
         boot roll 1 3; boot mortgage 40",
    ),
    ("a bankruptcy", "players boot cat; given boot cash 0; boot roll 1 3"),
    ("jail", "players boot cat; given boot at 26; boot roll 2 3; boot stay; cat roll 4 6; cat end"),
    (
        "a trade",
        "players boot cat; option trading cash; given boot lapped; given cat lapped; \
         given cat owns 2; boot roll 4 6; boot trade cat £9 for 2; cat accept",
    ),
    ("a retirement", "players boot cat spoon; boot retire; cat accept; spoon accept"),
    (
        "the last round",
        "players boot cat; boot roll 4 6; time-up; time-up; boot end; cat roll 4 6; cat end",
    ),
];

fn all_steps(games: u64, mut visit: impl FnMut(&Game, Input)) {
    random_steps(games, &mut visit);
    TURNS.iter().for_each(|(_, script)| scripted_steps(script, &mut visit));
    scripted_steps("players boot cat; time-up", &mut visit);
    scripted_steps("players boot cat; hand-over cat computer", &mut visit);
}

/// `step` also fails if two guards hold at once.
#[test]
fn no_transition_is_undeclared_and_none_is_never_taken() {
    let mut taken = Coverage::default();
    all_steps(600, |game, input| {
        let (_, transition) = step(&mut game.clone(), input).unwrap();
        taken |= transition.into_iter().collect();
    });
    let chart = Chart::tycoon();
    let missing: Vec<_> = taken.missing(chart).map(|id| chart.describe(id)).collect();
    assert_eq!(missing, [""; 0]);
}

#[test]
fn in_every_state_every_input_is_a_declared_transition_or_a_refusal_that_changes_nothing() {
    let inputs = every_input();
    let mut visits = [0; StateId::ALL.len()];
    all_steps(30, |game, _| {
        let visits = &mut visits[game.leaf() as usize];
        *visits += 1;
        for &input in inputs.iter().filter(|_| *visits < 100 || *visits % 20 == 0) {
            let mut tried = game.clone();
            let (step, transition) = step(&mut tried, input).unwrap();
            assert_eq!(transition.is_none(), step.refusal.is_some());
            if transition.is_none() {
                assert_eq!((&tried, step.events().count()), (game, 0), "{input:?}");
            }
        }
    });
    for state in StateId::ALL {
        let is_leaf = Chart::tycoon()[SPEC.index(state)].kind != StateKind::Super;
        assert_eq!(visits[state as usize] > 0, is_leaf, "{state:?}");
    }
    let tried: BTreeSet<_> = inputs.iter().map(|input| Game::word(Trigger::of(input))).collect();
    assert_eq!(tried, Chart::tycoon().transitions().map(|(_, arrow)| arrow.trigger).collect());
}

#[test]
fn the_chart_nests_its_states_as_the_machine_does_and_knows_which_wait() {
    let chart = Chart::tycoon();
    assert_eq!(chart.states().count(), StateId::ALL.len());
    for state in StateId::ALL {
        assert_eq!(chart[SPEC.index(state)].parent, state.parent().map(|outer| SPEC.index(outer)));
    }
    let mut waited = BTreeSet::new();
    all_steps(30, |game, _| waited.extend(game.view().waiting().map(|_| SPEC.index(game.leaf()))));
    let waiting = chart.states().filter(|(_, state)| state.kind == StateKind::Waiting);
    assert_eq!(waited, waiting.map(|(id, _)| id).collect());
}

#[test]
fn the_entry_and_exit_actions_are_those_that_the_machine_is_wired_to() {
    let wiring = include_str!("../../game/machine/wiring.rs");
    let mut wired = BTreeSet::new();
    for function in wiring.split("fn ").filter(|text| text.starts_with("call_e")) {
        let calls = function.split("machine.").skip(1).filter_map(|call| call.split_once('('));
        wired.extend(calls.map(|(name, _)| name).filter(|name| !name.contains('.')));
    }
    let declared = Chart::tycoon().states().flat_map(|(_, state)| [state.entry, state.exit]);
    assert_eq!(wired, declared.flatten().map(|action| action.handler).collect());
}

#[test]
fn a_wrong_chart_is_caught() {
    let edition = Edition::standard();
    let game = Game::new(edition, &Setup::computers(2), &mut Generator::new(Seed(1))).unwrap();
    let roll = Input::Act(Seat::First, "roll 1 2".parse().unwrap());
    let seen = seen(&game.clone().step(roll));
    let objection = |targets: &[StateId]| {
        let mut spec = Spec::new("wrong", &[]);
        states::declare(&mut spec);
        for &target in targets {
            spec.on(StateId::Rolling, Trigger::Roll, &[]).to(target);
        }
        let enabled = spec.enabled(&game, &roll);
        enabled.and_then(|enabled| spec.confirm(enabled, seen)).err().map(|why| why.to_string())
    };
    assert_eq!(objection(&[StateId::Moving]), None);
    assert_eq!(
        objection(&[]).unwrap(),
        "the chart declares a refusal, but the machine's step was Rolling → Moving"
    );
    assert_eq!(
        objection(&[StateId::Jailed]).unwrap(),
        "the chart declares `Rolling → Jailed: roll`, but the machine's step was Rolling → Moving"
    );
    assert_eq!(
        objection(&[StateId::Moving, StateId::Jailed]).unwrap(),
        "the guards of `Rolling → Moving: roll` and `Rolling → Jailed: roll` overlap"
    );
}

#[test]
fn the_transition_table() {
    let (chart, mut table) = (Chart::tycoon(), String::new());
    for (id, transition) in chart.transitions() {
        let rules: Vec<_> = transition.rules.iter().map(|rule| rule.id()).collect();
        writeln!(table, "{:<68} {}", chart.describe(id), rules.join(" ")).unwrap();
    }
    insta::assert_snapshot!(table);
}

#[test]
fn the_order_of_exits_and_entries_in_each_kind_of_turn() {
    let mut story = String::new();
    for (title, script) in TURNS {
        writeln!(story, "\n# {title}").unwrap();
        scripted_steps(script, |game, input| {
            let (step, transition) = step(&mut game.clone(), input).unwrap();
            writeln!(story, "{}", Chart::tycoon().describe(transition.unwrap())).unwrap();
            let moves = step.happenings.iter().filter_map(|happening| match happening {
                Happening::Trace(Trace::Exited(state)) => Some(format!("exit {state:?}")),
                Happening::Trace(Trace::Entered(state)) => Some(format!("enter {state:?}")),
                _ => None,
            });
            let moves = moves.collect::<Vec<_>>().join(", ");
            writeln!(story, "    {}", if moves.is_empty() { "(internal)" } else { &moves })
                .unwrap();
        });
    }
    insta::assert_snapshot!(story);
}
