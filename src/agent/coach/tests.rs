use std::sync::atomic::Ordering::Relaxed;

use super::*;
use crate::agent::{AgentKind, Lineup};
use crate::dice::Generator;
use crate::edition::{Edition, Money};
use crate::game::{Action, Seat, Setup};
use crate::notation::{Scenario, Spelled};

static GO_ON: AtomicBool = AtomicBool::new(false);

/// The boot has two of the oranges, and stands seven short of the third.
const NEAR_ORANGE: &str = "players boot cat; option lap free; option rounds 150; given boot at 13; \
                           given boot owns 17 19 22 27 32 38; given cat owns 2 7 12 24 28 33";

fn game(script: &str) -> Game {
    script.replace(';', "\n").parse::<Scenario>().unwrap().run(Edition::standard()).unwrap()
}

fn record(opening: &str, moves: &str) -> Record {
    let entry = |line: &str| Move { round: 1, rounds_left: None, input: line.parse().unwrap() };
    Record { opening: game(opening), moves: moves.split(';').map(entry).collect() }
}

fn reviewed(record: &Record, seat: Seat) -> Review {
    review(record, seat, &GO_ON, |_| {}).unwrap()
}

fn played(kind: AgentKind, seats: usize, rounds: u32, seed: Seed) -> Record {
    let (mut setup, mut dice) = (Setup::computers(seats), Generator::new(seed));
    setup.options.rounds = rounds.try_into().ok();
    let mut game = Game::new(Edition::standard(), &setup, &mut dice).unwrap();
    let mut lineup = Lineup::new(game.view(), seed, |_| kind.create());
    let mut record = Record { opening: game.clone(), moves: Vec::new() };
    while let (round, Some(it)) = (game.view().round(), lineup.play(&mut game, &mut dice)) {
        let (round, input) = (round.unwrap().get(), Spelled::Act(it.token, it.action));
        record.moves.push(Move { round, rounds_left: None, input });
    }
    record
}

#[test]
fn what_if_puts_a_whole_group_first_and_its_courses_can_be_played() {
    let start = game(&format!("{NEAR_ORANGE}; boot roll 3 4; boot decline; cat pass"));
    let prospects = what_if(&start, &GO_ON).unwrap();
    let pass = prospects.iter().find(|it| it.course.actions == [Action::Pass]).unwrap();
    assert!(matches!(prospects[0].course.actions[..], [Action::Bid(bid)] if bid > Money::new(200)));
    assert!(pass.behind.mean > 0.1 + pass.behind.margin, "{pass:?}");
    assert_eq!(pass.course.words, "Pass on Penny Lane");
    for Prospect { course, chance, .. } in &prospects {
        let [low, high] = chance.interval();
        assert!(low < chance.mean && chance.mean < high && high - low < 0.2);
        start.clone().act(Seat::First, course.actions[0], &mut ()).unwrap();
    }
}

#[test]
fn what_if_knows_neither_a_sealed_bid_nor_the_decks() {
    let [one, other] = [("pot-luck 1", "pass"), ("pot-luck 9", "bid 900")].map(|(deck, bid)| {
        let script =
            format!("{NEAR_ORANGE}; given deck {deck}; boot roll 3 4; boot decline; cat {bid}");
        what_if(&game(&script), &GO_ON)
    });
    assert_eq!(one, other);
}

#[test]
fn every_kind_of_moment_has_courses_that_the_machine_takes() {
    let mut seen = std::collections::BTreeSet::new();
    for start in (0..4)
        .flat_map(|seed| played(AgentKind::Easy, 3, 90, Seed(seed)).games().collect::<Vec<_>>())
    {
        let Some(waiting) = start.view().waiting() else { continue };
        seen.insert(waiting.prompt.word());
        for course in Course::sensible(start.view()) {
            let mut game = start.clone();
            course.actions.iter().for_each(|&it| game.act(waiting.seat, it, &mut ()).unwrap());
            assert!(!course.words.is_empty() && game != start, "{course:?}");
        }
    }
    assert_eq!(Vec::from_iter(seen), ["bid", "choice", "debt", "jail", "manage", "offer", "roll"]);
}

#[test]
fn planted_blunders_are_found_and_explained() {
    let trading = NEAR_ORANGE.replace("option lap free", "option lap free; option trading cash");
    let whole = NEAR_ORANGE.replace("17 19", "17 19 20") + "; given cat at 11; given cat cash 500";
    let last_round = "players boot cat; option lap free; option rounds 150; given boot at 13; \
                given boot owns 17 19 20; given cat at 12; given cat cash 2500; given round 150";
    let cases = [
        (
            NEAR_ORANGE,
            "boot roll 3 4;boot decline;cat bid 210;boot pass",
            Seat::First,
            3,
            "completes the Orange",
        ),
        (
            NEAR_ORANGE,
            "boot roll 1 2;boot decline;cat bid 1400;boot pass",
            Seat::Second,
            2,
            "gone for good",
        ),
        (&whole, "boot roll 3 4;boot sell 19;boot end", Seat::First, 1, "broke up the Orange"),
        (last_round, "boot roll 3 4;boot end", Seat::First, 1, "in rent"),
        (
            &trading.replace("owns 2 7", "owns 20 2 7"),
            "boot roll 4 5;boot trade cat £50 for 20;cat accept",
            Seat::Second,
            2,
            "gave the boot the whole Orange",
        ),
    ];
    for (opening, moves, seat, index, why) in cases {
        let review = reviewed(&record(opening, moves), seat);
        let found = review.mistakes.iter().find(|mistake| mistake.index == index);
        assert!(found.is_some_and(|it| it.why.contains(why)), "{moves}: {review:#?}");
        assert!(review.skill.mean < -review.skill.margin, "{moves}: {review:#?}");
    }
}

#[test]
fn a_good_throw_is_luck_and_no_skill() {
    let record = record(NEAR_ORANGE, "boot roll 3 4;boot buy");
    let [boot, cat] = [Seat::First, Seat::Second].map(|seat| reviewed(&record, seat));
    assert!(boot.luck > 0.1 && (boot.luck + cat.luck).abs() < 1e-4, "{boot:?} {cat:?}");
    assert_eq!((boot.decisions, boot.mistakes.len(), cat.decisions), (1, 0, 0));
}

#[test]
fn the_master_makes_few_mistakes_and_its_result_is_mostly_luck() {
    let review = reviewed(&played(AgentKind::Master, 2, 60, Seed(1)), Seat::First);
    assert!(review.decisions > 40 && review.mistakes.len() <= 1, "{review:#?}");
    assert!(review.rest().abs() < 0.25 && review.skill.mean.abs() < 0.1, "{review:#?}");
}

#[test]
fn both_stop_when_asked() {
    let (record, stop) = (played(AgentKind::Easy, 2, 30, Seed(1)), AtomicBool::new(false));
    assert_eq!(review(&record, Seat::First, &stop, |_| stop.store(true, Relaxed)), None);
    assert_eq!(what_if(&record.game_before(9).unwrap(), &stop), None);
}
