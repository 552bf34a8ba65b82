use statechart::{Fault, Format, Statechart, Trigger};

use super::*;
use crate::edition::Edition;
use crate::notation::Scenario;

fn whole(game: Game) -> Model {
    Model::Game(game, None)
}

fn read(text: &str) -> Chart {
    text.parse().unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// The verdict, whose game must replay if it is of Property Tycoon.
fn marked(model: &Model, chart: &Chart) -> Verdict {
    let verdict = model.mark(chart).unwrap();
    if let Some((Game::Tycoon, script)) = &verdict.proof {
        let replay = script.parse::<Scenario>().and_then(|it| it.run(Edition::standard()));
        assert!(replay.is_ok(), "{replay:?}\n{script}");
    }
    verdict
}

fn exercise(name: &str) -> Exercise {
    COURSE.iter().find(|it| it.name() == name).unwrap().exercise()
}

#[test]
fn every_export_of_each_game_is_clean_and_the_same_as_the_game() {
    for (game, own) in [(Game::Tycoon, Tycoon::chart()), (Game::Bunco, Bunco::chart())] {
        for &format in Format::ALL {
            let chart = read(&own.export(format).unwrap());
            let mistakes = chart.lint().len() - chart.unhonoured().count();
            assert_eq!(mistakes, 0, "{format:?}: {:?}", chart.lint());
            assert_eq!(chart.difference(own), Ok(None), "{format:?}");
            if matches!(format, Format::Mermaid | Format::Scxml) {
                let verdict = marked(&whole(game), &chart);
                assert!(verdict.difference.is_none(), "{format:?}: {:?}", verdict.reasons);
            }
        }
    }
}

#[test]
fn every_opening_keeps_the_rules() {
    for opening in Tycoon::OPENINGS {
        assert!(Tycoon::open(opening.script).is_some(), "{}", opening.script);
        assert!(Tycoon::words().iter().any(|word| word == opening.needs));
    }
}

#[test]
fn a_diagram_needs_no_guards_and_may_spell_its_triggers_as_it_likes() {
    let answer = read(&exercise("whole-turn").answer);
    let bare = answer.with_transitions(|id, arrow| {
        if let Some(event) = answer.event(id) {
            let spelling = event.replace("roll", "Throw the dice").replace("use-card", "useCard");
            (arrow.trigger, arrow.guard) = (Trigger::Event(spelling), None);
        }
    });
    let verdict = marked(&whole(Game::Tycoon), &bare);
    assert!(verdict.difference.is_none(), "{:?}", verdict.reasons);
}

#[test]
fn the_loss_of_any_arrow_of_the_whole_turn_is_shown_by_a_game() {
    let answer = read(&exercise("whole-turn").answer);
    let mut unnoticed = Vec::new();
    for (lost, _) in answer.transitions() {
        let without = answer.with_transitions(|id, arrow| {
            arrow.guard = if id == lost { Some("false".into()) } else { arrow.guard.take() };
        });
        let model = whole(Game::Tycoon);
        if model.mark(&without).is_ok() && marked(&model, &without).proof.is_none() {
            unnoticed.push(answer.describe(lost));
        }
    }
    // Another way leads to the same place, and guards are not read.
    assert_eq!(unnoticed, ["Landing → Managing: [else]", "Bill → Managing: [can pay]"]);
}

#[test]
fn a_wrong_arrow_is_found_though_guards_could_lead_round_it() {
    let own = Tycoon::chart().export(Format::Mermaid).unwrap();
    for (arrow, events) in [
        ("Bidding --> Managing: end", "roll decline end"),
        ("InDebt --> Managing: pay", "roll pay"),
        ("Rolling --> Rolling: build [has the group]", "build"),
    ] {
        let verdict = marked(&whole(Game::Tycoon), &read(&format!("{own}{arrow}")));
        let difference = verdict.difference.expect(arrow);
        assert_eq!((difference.fault, difference.events.join(" ")), (Fault::Allows, events.into()));
        assert!(verdict.reasons[0].contains(arrow.split(' ').next().unwrap()), "{arrow}");
    }
}

#[test]
fn each_mistake_about_jail_gets_a_shortest_game_and_its_rule() {
    let jail = exercise("jail");
    let model = Model::of(&jail).unwrap();
    let stay = "  Jailed --> Rolling: stay\n";
    let cases = [
        ("", Fault::Lacks, "roll stay", "JAIL-1"),
        ("Jailed --> Landed: stay", Fault::Lacks, "roll stay roll", "MOVE-1"),
        ("Jailed --> Rolling: stay, end", Fault::Allows, "roll end", "JAIL-1"),
        (
            "Jailed --> Rolling: stay\nJailed --> Landed: roll [double]",
            Fault::Allows,
            "roll roll",
            "JAIL-1",
        ),
        (
            "Jailed --> Rolling: stay\nLanded --> Rolling: pay",
            Fault::Allows,
            "roll pay",
            "refuses it by JAIL-1",
        ),
        (
            "Jailed --> Landed: stay [lucky]\nJailed --> Rolling: stay",
            Fault::Lacks,
            "roll stay roll",
            "line 8",
        ),
        ("Jailed --> Rolling: stay, escape", Fault::Allows, "roll escape", "no action"),
    ];
    for (arrows, fault, events, said) in cases {
        let verdict = marked(
            &model,
            &read(&jail.answer.replace('\r', "").replace(stay, &format!("{arrows}\n"))),
        );
        let (difference, reasons) = (verdict.difference.expect(arrows), verdict.reasons.join(" "));
        assert_eq!(
            (difference.fault, difference.events.join(" ").as_str()),
            (fault, events),
            "{arrows}"
        );
        assert!(reasons.contains(said), "{arrows}: {reasons}");
    }
}

#[test]
fn a_diagram_may_keep_count_of_what_the_game_keeps_as_data() {
    let laps = "stateDiagram-v2
        [*] --> First
        First --> Early: roll
        Early --> First: end [no lap yet]
        Early --> Rolling: end [a lap]
        Rolling --> Landed: roll [not for sale]
        Rolling --> Offered: roll [for sale]
        Offered --> Landed: buy, decline
        Offered --> Bidding: decline
        Bidding --> Bidding: bid, pass
        Bidding --> Landed: bid, pass
        Landed --> Rolling: end";
    let verdict = marked(&Model::of(&exercise("auction")).unwrap(), &read(laps));
    assert!(verdict.difference.is_none(), "{:?}", verdict.reasons);
}

#[test]
fn bunco_must_end() {
    let endless =
        read("stateDiagram\n[*] --> A\nA --> A: throw\nA --> B: throw\nB --> A: next round");
    let verdict = marked(&whole(Game::Bunco), &endless);
    // Five Big Buncos win a round.
    assert_eq!(verdict.difference.unwrap().events.len(), 6 * 5 + 5 + 1);
    assert!(verdict.proof.unwrap().1.lines().last().unwrap().starts_with("refuse "));
}

#[test]
fn every_answer_is_clean_and_passes_and_every_starter_fails() {
    let folders = std::fs::read_dir("exercises").unwrap().flatten().filter(|it| it.path().is_dir());
    assert_eq!(folders.count(), COURSE.len());
    for exercise in COURSE.iter().map(|it| it.exercise()) {
        let (model, title) = (Model::of(&exercise).unwrap(), &exercise.title);
        let answer = read(&exercise.answer);
        assert_eq!(answer.lint(), [], "{title}");
        let verdict = marked(&model, &answer);
        assert!(verdict.difference.is_none(), "{title}: {:?}", verdict.reasons);
        assert!(marked(&model, &read(&exercise.starter)).difference.is_some(), "{title}");
        assert!(exercise.hints.len() >= 2 && exercise.task.len() >= 2, "{title}");
    }
}
