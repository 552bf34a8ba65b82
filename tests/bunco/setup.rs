//! Names and numbers as people type them.

use property_tycoon::bunco::{PlayerCount, Players, Sides, Throw};

fn complaint(names: &[&str]) -> String {
    Players::new(names).unwrap_err().to_string()
}

#[test]
fn the_limits_are_inclusive() {
    let allowed =
        |is_ok: fn(&str) -> bool| (0..300).filter(|n| is_ok(&n.to_string())).collect::<Vec<_>>();
    assert_eq!(allowed(|n| n.parse::<Sides>().is_ok()), Vec::from_iter(6..=26));
    assert_eq!(allowed(|n| n.parse::<PlayerCount>().is_ok()), Vec::from_iter(2..=10));
    assert_eq!([[0, 1, 1], [1, 1, 27]].map(Throw::new), [None, None]);
}

#[test]
fn spacing_is_tidied() {
    let players = Players::new([" Mary \u{a0} Ann\t", "Bo\r"]).unwrap();
    let names: Vec<_> = players.names().iter().map(|name| name.as_str()).collect();
    assert_eq!(names, ["Mary Ann", "Bo"]);
}

#[test]
fn a_name_that_cannot_be_seen_is_empty() {
    for name in ["", "  ", "\u{200b}", "\u{feff} \u{200d}", "\u{3000}"] {
        assert_eq!(complaint(&["Ann", name]), "the name of player 2 is empty", "{name:?}");
    }
}

#[test]
fn names_that_read_the_same_are_repeats() {
    for name in ["Zoë", "ZOË ", "Zoe\u{308}", "Zo\u{200b}ë", "Ｚｏë"] {
        assert!(complaint(&["Zoë", "Bo", name]).contains("repeated: player 3"), "{name:?}");
    }
    assert!(Players::new(["Zoë", "Zoe", "कमल", "कुमल"]).is_ok());
}

#[test]
fn a_name_is_short_and_plain() {
    assert!(Players::new(["Ann", &"é".repeat(100)]).is_ok());
    assert!(complaint(&["Ann", &"é".repeat(101)]).contains("longer than 100"));
    for name in ["\u{1b}[31mBo", "Bo\u{202e}", "B\u{9b}o"] {
        assert!(complaint(&["Ann", name]).contains("control character"), "{name:?}");
    }
}
