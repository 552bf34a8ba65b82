//! The chart held against the real machine.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::num::NonZeroU32;
use std::sync::Arc;

use statechart::{Coverage, Happening, StateKind, Statechart, Trace, Trigger};

use super::machine::Input;
use super::{Game, Tycoon};
use crate::agent::{Agent, Random};
use crate::dice::{Generator, Seed};
use crate::edition::{Edition, Money};
use crate::game::{Bidders, Control, Seat, Setting, Setup, Token, Trading};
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

/// Plays random games, some with too little cash and some with house rules, and shows each step's game and input.
fn random_steps(games: u64, mut visit: impl FnMut(&Game, Input)) {
    for number in 0..games {
        let mut draft = Edition::standard().draft().clone();
        draft.starting_cash = Money::new([1500, 5, 300][number as usize % 3]);
        let tokens = Token::ALL.into_iter().take(2 + number as usize % 5);
        let control = if number % 4 == 0 { Control::Person } else { Control::Computer };
        let mut setup = Setup::new(tokens.map(|token| (token, control)));
        let mut settings = Vec::from_iter(Setting::all().filter(|_| number % 11 < 4));
        Generator::new(Seed(number).part(2)).shuffle(&mut settings);
        settings.into_iter().for_each(|setting| setup.options.set(setting));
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
const TURNS: [(&str, &str); 13] = [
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
    (
        "an open auction",
        "players boot cat; option lap free; option auctions open; boot roll 2 3; boot decline; \
         cat bid 5; boot pass",
    ),
    (
        "a last try at a double",
        "players boot cat; option jail doubles; given boot jailed 1; boot stay; boot retire; \
         cat reject; boot roll 4 6",
    ),
    (
        "a counter",
        "players boot cat; option lap free; option trading cash; option haggling on; \
         given cat owns 2; boot roll 4 6; boot trade cat £9 for 2; cat trade boot 2 for £99",
    ),
];

fn all_steps(games: u64, mut visit: impl FnMut(&Game, Input)) {
    random_steps(games, &mut visit);
    TURNS.iter().for_each(|(_, script)| scripted_steps(script, &mut visit));
    scripted_steps("players boot cat; time-up", &mut visit);
    scripted_steps("players boot cat; hand-over cat computer", &mut visit);
}

/// A step also strays if two guards hold at once, or none at a choice.
#[test]
fn no_transition_is_undeclared_and_none_is_never_taken() {
    let mut taken = Coverage::default();
    all_steps(600, |game, input| taken.record(&[game.clone().step(input)]).unwrap());
    assert_eq!(taken.missing(Tycoon::chart()), [""; 0]);
}

#[test]
fn in_every_state_every_input_is_a_declared_transition_or_a_refusal_that_changes_nothing() {
    let (chart, inputs) = (Tycoon::chart(), every_input());
    let mut visits = vec![0; chart.states().len()];
    all_steps(30, |game, _| {
        let visits = &mut visits[Tycoon::leaf(game).0];
        *visits += 1;
        for &input in inputs.iter().filter(|_| *visits < 100 || *visits % 20 == 0) {
            let mut tried = game.clone();
            let step = tried.step(input);
            assert_eq!(step.taken.clone().unwrap().is_none(), step.refusal.is_some(), "{step}");
            if step.refusal.is_some() {
                assert_eq!((&tried, step.events().count()), (game, 0), "{step}");
            }
        }
    });
    for (id, state) in chart.states() {
        assert_eq!(visits[id.0] > 0, state.kind != StateKind::Super, "{}", state.name);
    }
    let words: BTreeSet<_> = ACTIONS.split([';', ' ']).chain(["time-up", "hand-over"]).collect();
    for (_, transition) in chart.transitions() {
        assert!(!matches!(&transition.trigger, Trigger::Event(it) if !words.contains(&**it)));
    }
}

#[test]
fn the_transition_table() {
    let (chart, mut table) = (Tycoon::chart(), String::new());
    for (id, transition) in chart.transitions() {
        writeln!(table, "{:<68} {}", chart.describe(id), transition.cites.join(" ")).unwrap();
    }
    insta::assert_snapshot!(table);
}

#[test]
fn the_order_of_exits_and_entries_in_each_kind_of_turn() {
    let mut story = String::new();
    for (title, script) in TURNS {
        writeln!(story, "\n# {title}").unwrap();
        scripted_steps(script, |game, input| {
            let (chart, step) = (Tycoon::chart(), game.clone().step(input));
            writeln!(story, "{}", chart.describe(step.taken.unwrap().unwrap())).unwrap();
            let moves = step.happenings.iter().filter_map(|happening| match *happening {
                Happening::Trace(Trace::Exited(state)) => {
                    Some(format!("exit {}", chart[state].name))
                }
                Happening::Trace(Trace::Entered(state)) => {
                    Some(format!("enter {}", chart[state].name))
                }
                _ => None,
            });
            let moves = moves.collect::<Vec<_>>().join(", ");
            writeln!(story, "    {}", if moves.is_empty() { "(internal)" } else { &moves })
                .unwrap();
        });
    }
    insta::assert_snapshot!(story);
}
