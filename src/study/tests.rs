//! The Machine view's logic.

use std::num::NonZeroU32;

use statechart::{Part, StateKind, Trigger};

use super::export::Unexportable;
use super::*;
use crate::agent::{Agent, Random};
use crate::dice::{Generator, Seed, Throw};
use crate::edition::{CardId, DeckId, Edition};
use crate::game::machine::Input;
use crate::game::{Seat, Setup, Trading};
use crate::notation::Spelled;

fn study(script: &str) -> Study {
    Study::scenario(&script.replace(';', "\n").parse().unwrap(), Edition::standard()).unwrap()
}

fn at_the_end(script: &str) -> Study {
    let mut study = study(script);
    study.seek(usize::MAX);
    study
}

fn trace(moment: &Moment) -> Vec<&str> {
    moment.trace.iter().map(|remark| remark.text.as_str()).collect()
}

fn fire(study: &mut Study, input: &str) {
    let input = input.parse::<Spelled>().unwrap().input(study.game().unwrap().view()).unwrap();
    study.experiment(Cause::Input(input));
    study.seek(usize::MAX);
}

/// A game of random agents in which time runs out, with the real game after each action.
fn random_game(seed: u64) -> (Timeline, Vec<(usize, Game)>) {
    let mut setup = Setup::computers(2 + seed as usize % 4);
    setup.options.rounds = NonZeroU32::new(25).filter(|_| seed.is_multiple_of(2));
    setup.options.trading = Trading::Cash;
    let mut game = Game::new(Edition::standard(), &setup, &mut Generator::new(Seed(seed))).unwrap();
    let (mut timeline, mut agent) = (Timeline::of_tokens(game.clone(), 1), Random::new(Seed(seed)));
    let mut games = Vec::new();
    while let Some(waiting) = game.view().waiting() {
        let input = match games.len() {
            200 => Input::TimeUp,
            _ => Input::Act(waiting.seat, agent.decide(game.view(), waiting)),
        };
        game.apply(&input, &mut ()).unwrap();
        timeline.play(Cause::Input(input));
        games.push((timeline.last_frame(), game.clone()));
    }
    (timeline, games)
}

#[test]
fn any_frame_is_the_game_as_it_was_and_foresees_the_next_transition() {
    for seed in 0..3 {
        let (timeline, games) = random_game(seed);
        games.iter().for_each(|(frame, game)| assert_eq!(&timeline.game(*frame), game));
        for (frame, taken) in timeline.transitions().enumerate() {
            assert!(timeline.moment(frame).possible.contains(taken.unwrap()), "{seed}: {frame}");
        }
    }
}

#[test]
fn any_run_of_whole_turns_exports_as_a_scenario_that_passes() {
    for seed in 0..3 {
        let (mut timeline, _) = random_game(seed);
        timeline.is_secret = seed % 3 == 0;
        let boundaries = timeline.turn_boundaries();
        let turns = boundaries.len() - 1;
        for (first, last) in (0..turns).flat_map(|first| [(first, first), (first, turns - 1)]) {
            let text = timeline.export(first..=last).unwrap().to_string();
            let played =
                text.parse::<crate::notation::Scenario>().unwrap().run(Edition::standard());
            let (played, real) = (played.unwrap().snapshot(), timeline.game(boundaries[last + 1]));
            assert_eq!(played.players, real.snapshot().players);
        }
        assert_eq!(timeline.export(0..=turns).unwrap_err(), Unexportable::NoSuchTurns);
    }
}

#[test]
fn a_trace_tells_where_an_input_bubbled_and_the_exits_and_entries_in_order() {
    let mut study =
        at_the_end("players boot cat; given boot at 27; boot roll 2 2").branch().unwrap();
    fire(&mut study, "boot end");
    assert_eq!(
        trace(&study.moment()),
        [
            "boot end",
            "bubbles up Jailed → RaisingFunds → Turn → Playing, which refuses it",
            "Refused: the question in hand must be answered first (SETUP-5)"
        ]
    );
    fire(&mut study, "boot stay");
    insta::assert_snapshot!(trace(&study.moment()).join("\n"));
}

#[test]
fn the_sandbox_stacks_a_deck_and_replaces_its_own_future_but_not_its_parents() {
    let parent = study("players boot cat; boot roll 4 6; boot end");
    let before = parent.timeline().unwrap().latest().clone();
    let mut sandbox = parent.branch().unwrap();
    fire(&mut sandbox, "boot roll 1 2");
    sandbox.seek(0);
    sandbox.experiment(Cause::Trick(CardId::new(DeckId::new(0), 12)));
    sandbox.seek(1);
    fire(&mut sandbox, "boot roll 1 1");
    assert_eq!(Tycoon::chart()[sandbox.moment().leaf].name, "Jailed");
    fire(&mut sandbox, "boot stay");
    let exported = sandbox.timeline().unwrap().export(0..=0).unwrap().to_string();
    assert!(exported.contains("given deck pot-luck 13 1 2"), "{exported}");
    assert_eq!(parent.timeline().unwrap().latest(), &before);
}

#[test]
fn the_sandbox_offers_every_kind_of_input_and_knows_which_are_legal() {
    let game = study("players boot cat").game().unwrap();
    let trials = trials(&game, Seat::First, Throw::ALL[0]);
    let triggers = Tycoon::chart().transitions().map(|(_, arrow)| &arrow.trigger);
    let triggers = triggers.filter(|trigger| matches!(trigger, Trigger::Event(_)));
    assert_eq!(trials.len(), triggers.collect::<std::collections::HashSet<_>>().len());
    let legal = trials.iter().filter(|trial| trial.is_legal);
    let legal: Vec<_> =
        legal.map(|it| Spelled::of(it.input, game.view()).unwrap().to_string()).collect();
    assert_eq!(legal, ["boot roll 1 1", "boot retire", "time-up", "hand-over boot computer"]);
}

#[test]
fn a_game_in_progress_gives_away_neither_a_sealed_bid_nor_its_decks() {
    let seen = |given: &str, answer: &str| {
        let script = format!(
            "players boot cat; given boot lapped; given cat lapped; {given}; \
             boot roll 2 3; boot decline; cat {answer}"
        );
        let mut timeline = study(&script).timeline().unwrap().clone();
        timeline.is_secret = true;
        let frames = 0..=timeline.last_frame();
        let view = |at| (timeline.moment(at), timeline.coverage(at), timeline.branch(at).game(0));
        frames.map(view).collect::<Vec<_>>()
    };
    assert_eq!(seen("given deck pot-luck 3", "bid 77"), seen("given deck pot-luck 9 4", "pass"));
}

#[test]
fn a_scenario_is_ticked_off_as_it_plays_and_stops_at_its_failure() {
    let study =
        study("players boot cat; boot roll 1 3; expect boot at 5; expect boot cash 1; boot end");
    let Subject::Scenario(script) = &study.subject else { panic!() };
    let marks = |frame| (0..4).map(|line| script.mark(line, frame)).collect::<Vec<_>>();
    assert_eq!(marks(0), [Mark::ToCome; 4]);
    assert_eq!(marks(1), [Mark::Passed, Mark::ToCome, Mark::ToCome, Mark::ToCome]);
    assert_eq!(marks(study.horizon()), [Mark::Passed, Mark::Passed, Mark::Failed, Mark::ToCome]);
    assert!(script.failure.as_ref().unwrap().contains("found `boot cash 1300`"));
}

#[test]
fn show_me_has_a_scenario_for_every_state_and_arrow() {
    let chart = Tycoon::chart();
    assert_eq!(CATALOGUE.len(), crate::notation::scenario::BUILT_IN.len());
    let unshown = chart.parts().filter(|&part| Exhibit::reaching(part).is_empty());
    let name = |part| match part {
        Part::State(state) => chart[state].name.clone(),
        Part::Transition(transition) => chart.describe(transition),
    };
    assert_eq!(unshown.map(name).collect::<Vec<_>>(), [""; 0]);
    for (id, _) in chart.transitions() {
        let exhibit = &CATALOGUE[Exhibit::reaching(Part::Transition(id))[0]];
        let frame = exhibit.reaches(Part::Transition(id)).unwrap();
        assert_eq!(exhibit.open().unwrap().recording.moment(frame).taken, Some(id));
    }
}

#[test]
fn each_of_eight_lessons_holds_its_answer_back_until_one_is_given() {
    assert_eq!(LESSONS.len(), 8);
    assert!(matches!(LESSONS[0].recording, Recording::Bunco(_)));
    for (number, lesson) in LESSONS.iter().enumerate() {
        assert_eq!(lesson.question.choices.len(), 3, "{}", lesson.title);
        assert!(lesson.pages.iter().all(|page| !page.paragraphs.is_empty()), "{}", lesson.title);
        let mut study = Study::lesson(number).unwrap();
        study.turn_to(usize::MAX);
        let asked_at = study.horizon();
        assert_eq!(asked_at, lesson.pages[lesson.question.page].frame);
        study.answer(0);
        assert!(study.horizon() > asked_at, "{}", lesson.title);
    }
}

#[test]
fn the_course_counts_the_flattened_chart_rightly() {
    let chart = Tycoon::chart();
    let leaves_in = |outer| {
        let inside = chart.states().filter(|&(id, _)| chart.is_within(id, outer));
        inside.filter(|(_, state)| state.kind != StateKind::Super).count()
    };
    let arrows =
        chart.transitions().map(|(_, arrow)| (arrow.trigger.words(), leaves_in(arrow.source)));
    let flat: usize = arrows.clone().map(|(_, copies)| copies).sum();
    let others: usize =
        arrows.filter(|(on, _)| on.as_deref() != Some("time-up")).map(|(_, copies)| copies).sum();
    let playing = leaves_in(chart.state_named("Playing").unwrap());
    let course = lesson::COURSE.split_whitespace().collect::<Vec<_>>().join(" ");
    for claim in [
        format!("has {} transitions", chart.transitions().len()),
        format!("need {flat} arrows"),
        format!("the {playing} states inside `Playing` would become {}", 2 * playing),
        format!("the {others} arrows"),
    ] {
        assert!(course.contains(&claim), "{claim}");
    }
}

#[test]
fn a_reel_leads_to_the_game_at_its_table_at_every_moment() {
    use crate::bunco::{Players, Sides, Table};

    let players = Players::new(["Ann", "Bo", "Cy"]).unwrap();
    let mut table = Table::new(players, Sides::SIX, crate::dice::Seed(1));
    while table.next_round().or_else(|| table.throw()).is_some() {
        let reel = Reel::of_table(&table);
        assert_eq!(reel.game(reel.last_frame()), *table.game());
        assert_eq!(reel.round_starts().count(), usize::from(table.game().target().get()));
    }
}

#[test]
fn every_function_that_a_chart_names_is_found_whole_in_the_source() {
    for chart in [Tycoon::chart(), Bunco::chart()] {
        for excerpt in chart.parts().flat_map(|part| source::excerpts(chart, part)) {
            let excerpt = excerpt.expect("its file is listed in source.rs");
            let file = std::fs::read_to_string(excerpt.path).unwrap();
            let on_disk = file.lines().skip(excerpt.line - 1).map(str::trim);
            assert!(excerpt.code.lines().zip(on_disk).all(|(ours, real)| ours.trim() == real));
            assert_eq!(excerpt.code.matches('{').count(), excerpt.code.matches('}').count());
        }
    }
}
