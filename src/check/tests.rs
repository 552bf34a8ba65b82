use std::collections::HashSet;
use std::path::Path;

use super::*;
use crate::dice::{Seed, Throw};
use crate::edition::{Edition, Money};
use crate::game::machine::Input;
use crate::game::{Action, Bundle, Control, Game, Offer, Options, Seat};
use crate::notation::Scenario;
use crate::notation::claim::Claim;

/// Long enough for any machine. No test waits for it.
const AMPLE: Limits = Limits { time: Duration::from_secs(600), ..Limits::USUAL };

fn opening(edition: &str, options: &[&str]) -> Start {
    let mut chosen = Options::default();
    options.iter().for_each(|option| chosen.set(option.parse().unwrap()));
    let start = Start::opening(Edition::built_in(edition).unwrap(), 2, Control::Computer, chosen);
    start.unwrap().with_edition_named(Some(edition))
}

fn after(edition: &str, script: &str) -> Start {
    let script = script.replace(';', "\n").parse().unwrap();
    Start::after(script, Edition::built_in(edition).unwrap())
        .unwrap()
        .with_edition_named(Some(edition))
}

/// Plays a scenario from its text, and holds its end to the claim.
fn assert_settles(scenario: &Scenario, question: &Question) {
    let read: Scenario = scenario.to_string().parse().unwrap();
    let end = Start::after(read.clone(), read.edition(Path::new("")).unwrap().unwrap()).unwrap();
    assert!(question.claim.sought.is_so(&end.game, end.round), "{scenario}");
}

fn ask(claim: &str, start: &Start) -> Answer {
    let question = Question::new(claim, start.clone()).unwrap();
    let answer = question.answer(AMPLE, &AtomicBool::new(false), &mut |_| ());
    answer.scenario.iter().for_each(|scenario| assert_settles(scenario, &question));
    answer
}

/// The positions that are first reached by each number of actions. This is a search with no
/// cleverness: it keeps whole games, begins with every order of the decks, and tries every input.
fn levels(start: &Start) -> Vec<Vec<Game>> {
    let view = start.view();
    let sums = || (0..8).map(Money::new);
    let sides = || {
        let deeds = view.edition().properties().subsets();
        deeds.flat_map(move |squares| sums().take(4).map(move |cash| Bundle { squares, cash }))
    };
    let mut level = vec![start.game.clone()];
    for (deck, _) in view.edition().decks().filter(|_| start.is_shuffled) {
        level = level.iter().flat_map(|game| shuffles(game, deck)).collect();
    }
    let (mut seen, mut levels) = (level.iter().cloned().collect::<HashSet<_>>(), Vec::new());
    while !level.is_empty() {
        let mut next = Vec::new();
        for game in &level {
            let Some(waiting) = game.view().waiting() else { continue };
            let mut actions = game.view().legal_actions();
            actions.extend(sums().map(Action::Bid));
            for to in game.view().trade_partners().iter().map(|seat| view.token(seat)) {
                let offers =
                    |give| sides().map(move |take| Action::Trade(Offer { to, give, take }));
                actions.extend(sides().flat_map(offers));
            }
            for action in actions {
                let mut game = game.clone();
                if game.act(waiting.seat, action, &mut ()).is_ok() && seen.insert(game.clone()) {
                    next.push(game);
                }
            }
        }
        levels.push(std::mem::replace(&mut level, next));
    }
    levels
}

#[test]
fn verdicts_and_lengths_are_those_of_a_plain_search() {
    let claims = [
        "never cat out",
        "never cat cash >= 4",
        "never cat cash > 9",
        "never boot cash 3 and parking > 0",
        "never waiting cat choice and boot at 8",
        "never winner cat and cat at 2",
        "never someone holds 1 and everyone jailed > 0",
    ];
    let mut verdicts = HashSet::new();
    for edition in ["tiny-money", "tiny-jail"] {
        let start = opening(edition, &["rounds 1"]);
        let levels = levels(&start);
        for claim in claims {
            let sought = Claim::read(claim, start.view()).unwrap().sought;
            let shortest = levels.iter().position(|it| it.iter().any(|game| sought.is_so(game, 1)));
            let answer = ask(claim, &start);
            assert_eq!(answer.actions, shortest, "{claim} on {edition}");
            assert_eq!(
                (answer.is_shortest, answer.is_complete),
                (shortest.is_some(), shortest.is_none())
            );
            verdicts.insert(answer.verdict == Verdict::Holds);
        }
    }
    assert_eq!(verdicts.len(), 2);
}

#[test]
fn a_complete_search_visits_every_position_with_every_bid_and_offer() {
    let start = after(
        "tiny-auction",
        "players boot cat; option trading cash; option rounds 1; given boot lapped; \
         given cat lapped; given turn cat; given cat at 3",
    );
    let answer = ask("always everyone cash < 8", &start);
    assert_eq!((answer.verdict, answer.is_complete), (Verdict::Holds, true));
    assert_eq!(answer.reach.states, levels(&start).concat().len());
}

#[test]
fn the_rules_cannot_tell_apart_throws_that_are_alike() {
    let start = opening("standard", &[]);
    let outcome = |throw| {
        let mut game = start.game.clone();
        game.act(Seat::First, Action::Roll(throw), &mut ()).map(|()| game).unwrap()
    };
    let typical = Throw::ALL.into_iter().filter(|&throw| moves::is_typical(throw));
    assert_eq!(typical.map(outcome).collect::<HashSet<_>>(), Throw::ALL.map(outcome).into());
}

#[test]
fn a_sometimes_holds_by_a_game_and_is_broken_by_there_being_none() {
    let start = opening("tiny-plain", &["rounds 1"]);
    let [met, unmet] = ["sometimes cat at 4", "sometimes round 2"].map(|claim| ask(claim, &start));
    assert_eq!((met.verdict, met.actions), (Verdict::Holds, Some(3)));
    assert_eq!((unmet.verdict, unmet.is_complete), (Verdict::Broken, true));
    assert_eq!(ask("never boot at 1", &start).actions, Some(0));
}

#[test]
fn rounds_are_counted_without_a_limit_and_the_clock_only_if_there_is_one() {
    let mut start = opening("tiny-plain", &[]);
    assert_eq!(ask("never round > 2", &start).actions, Some(8));
    assert_eq!(ask("never winner everyone", &start).verdict, Verdict::Holds);
    start.has_clock = true;
    assert_eq!(ask("never winner everyone", &start).actions, Some(1));
}

#[test]
fn decks_are_shuffled_at_the_opening_and_stand_as_a_scenario_leaves_them() {
    let claim = "never boot holds 2 and cat at 1";
    let answer = ask(claim, &opening("standard", &[]));
    assert!(answer.scenario.unwrap().to_string().contains("given deck pot-luck 16\n"));
    assert_eq!(ask("never deck law 2 1", &opening("tiny-jail", &[])).actions, Some(0));
    assert_eq!(
        ask("never deck law 2 1", &after("tiny-jail", "players boot cat; computers boot cat"))
            .actions,
        Some(6)
    );
}

#[test]
fn nothing_holds_if_anything_was_cut() {
    let rich = "players boot cat; option rounds 1; given boot lapped; given cat lapped; \
        given turn cat; given cat at 3; given boot cash 10001; given cat cash 0; cat roll 1 2; cat decline";
    let question = Question::new("never boot out", after("tiny-auction", rich)).unwrap();
    let mut search = question.exhaustive().ok().unwrap();
    assert!(matches!(search.finish(|_| ()), End::Exhausted));
    let reach = Reach { cuts: search.tally.0, ..Reach::default() };
    let answer = Answer::new(&question, None, Ending::Exhausted, reach);
    assert_eq!((answer.verdict, answer.is_complete), (Verdict::Unknown, false));
}

#[test]
fn a_search_stops_when_it_is_cancelled_and_keeps_within_its_memory() {
    let question = Question::new("never boot at 31", opening("standard", &[])).unwrap();
    let answer = question.answer(AMPLE, &AtomicBool::new(true), &mut |_| ());
    assert_eq!((answer.verdict, answer.ending), (Verdict::Unknown, Ending::Cancelled));

    let (cancel, megabytes) = (AtomicBool::new(false), Limits::RESERVED_MEGABYTES + 1);
    let stop_once_guided = &mut |reach: Reach| cancel.store(reach.guided > 0, Ordering::Relaxed);
    let answer = question.answer(Limits { megabytes, ..AMPLE }, &cancel, stop_once_guided);
    assert!(answer.ending == Ending::Memory && answer.reach.states < 50_000, "{answer:?}");
}

#[test]
fn the_guided_search_breaks_deep_claims_and_no_action_can_be_left_out() {
    let cancel = AtomicBool::new(false);
    let stop = Stop { cancel: &cancel, deadline: Instant::now() + AMPLE.time };
    let harder = [
        "never waiting cat debt and square 2 mortgaged and square 40 hotel",
        "never boot cash 1234 and boot owns 2 7",
    ];
    for &claim in Claim::EXAMPLES.iter().chain(&harder) {
        let question = Question::new(claim, opening("standard", &[])).unwrap();
        let mut effort = guide::Effort::default();
        let way = (0..3).find_map(|_| question.steer(&mut effort, stop)).expect(claim);
        let way = question.shrink(way, stop);
        assert_settles(&question.start.scenario(&way, &question.claim), &question);
        for left_out in 0..way.inputs.len() {
            let (mut spot, mut inputs) = (question.begin(way.first.clone()), way.inputs.clone());
            inputs.remove(left_out);
            let is_legal = inputs.into_iter().all(|it: Input| question.play(&mut spot, it, ()));
            assert!(!is_legal || !question.is_settled_by(&spot), "{claim}: {left_out}");
        }
    }
}

#[test]
fn a_game_at_a_table_is_gone_on_from() {
    use crate::table::{Brain, Plan, Sitter, Table};
    let sitter = |token| Sitter { token, name: format!("{token}"), brain: Brain::Person };
    let plan = Plan {
        sitters: [crate::game::Token::Cat, crate::game::Token::Boot].map(sitter).into(),
        ..Plan::default()
    };
    let mut table = Table::new(Edition::standard(), &plan, Seed(1)).unwrap();
    table.act(Seat::First, Action::Roll(Throw::ALL[1])).unwrap();
    let start = Start::at(&table).unwrap();
    assert_eq!(&start.game, table.game());
    assert_eq!(ask("never boot at 5", &start).verdict, Verdict::Broken);
}
