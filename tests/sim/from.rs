//! Playing on from a file: `simulate --from` and `coach`.

use std::process::Output;

use crate::command::{json, tycoon};

/// Runs a command, whose last word wants a file, on a scenario.
fn on(scenario: &str, words: &str) -> Output {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("it.scenario");
    std::fs::write(&path, scenario.replace(';', "\n")).unwrap();
    tycoon(words).arg(path).output().unwrap()
}

#[test]
fn the_agents_keep_their_seats_and_the_file_its_options() {
    let late = "players boot cat; option rounds 30; given round 29; given cat cash 9000";
    let report = json(&on(late, "simulate --agents buyer,buyer --games 40 --json --from"));
    assert_eq!((&report["agents"][1]["wins"], &report["rounds"]), (&40.0.into(), &80.into()));
}

#[test]
fn unseen_cards_are_shuffled_afresh_and_seen_ones_stay_under() {
    let landings = |opening: &str| {
        let script = format!("players boot cat; option rounds 1; {opening}");
        json(&on(&script, "simulate --games 1500 --json --from"))["landings"].clone()
    };
    // From square 30, little but Opportunity Knocks' seventh card leads to square 16.
    let stacked = "given deck opportunity-knocks 7; given boot at 30; given cat at 30";
    let unseen = landings(stacked)[15].as_u64().unwrap();
    assert!((10..80).contains(&unseen), "{unseen}");
    let seen = landings(&format!("{stacked}; boot roll 3 4; boot buy; boot end"))[15].as_u64();
    assert!(seen < Some(4), "{seen:?}");
}

#[test]
fn a_save_is_played_on_the_same_on_any_threads() {
    let [one, three] = [1, 3].map(|threads| {
        let words =
            "simulate --from tests/saves/version-1.tycoon --games 20 --check --rounds 20 --json";
        let mut report = json(&tycoon(&format!("{words} --threads {threads}")).output().unwrap());
        report["seconds"].take();
        report
    });
    assert_eq!((&one, &one["games"]), (&three, &20.into()));
}

#[test]
fn a_file_that_cannot_be_played_on_is_named_with_the_cause() {
    for (script, words, cause) in [
        ("players boot cat; time-up", "simulate --from", "the game is over"),
        ("players boot cat", "simulate --agents buyer,buyer,buyer --from", "has 2 seats"),
        ("players boot cat; given round 9", "simulate --rounds 5 --from", "past the limit"),
        ("players boot cat; boot buy", "coach", ":2: expected"),
    ] {
        let output = on(script, words);
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(said.contains("it.scenario") && said.contains(cause), "{said}");
        assert_eq!(output.status.code(), Some(2));
    }
}
