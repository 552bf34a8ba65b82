//! Saving a game and going on with it.

use property_tycoon::bunco::{Players, Save, Shown, Sides, Table};
use property_tycoon::dice::Seed;

/// Frozen: every later version must open this as the same game.
const VERSION_1: &str = include_str!("version-1.json");

#[test]
fn every_moment_of_a_game_comes_back_with_the_same_dice_to_come() {
    let mut table = Table::new(Players::new(["Ann", "美咲"]).unwrap(), Sides::SIX, Seed(u64::MAX));
    loop {
        let save = Save::new(table.clone(), Shown { rolls: true, rounds: false });
        assert_eq!(Save::from_json(&save.to_json()).unwrap(), save);
        if table.next_round().or_else(|| table.throw()).is_none() {
            break;
        }
    }
}

#[test]
fn the_first_version_still_opens_as_the_same_game() {
    let save = Save::from_json(VERSION_1).unwrap();
    assert_eq!(save.shown, Shown { rolls: true, rounds: false });
    let totals: Vec<_> = save.table.game().figures().map(|(_, figures)| figures.total).collect();
    assert_eq!(totals, [31, 19, 31]);

    let from_notepad = format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"));
    assert_eq!(Save::from_json(&from_notepad).unwrap(), save);
}

#[test]
fn a_bad_save_says_what_is_wrong() {
    for (good, bad, complaint) in [
        ("\"bunco\"", "\"chess\"", "not a saved game of Bunco"),
        ("\"version\": 1", "\"version\": 2", "version 2"),
        ("\"sides\": 8", "\"sides\": 27", "6 to 26 sides, not `27` at line"),
        ("\"Bo\"", "\"Ann\"", "`Ann` is repeated"),
        ("\"throws\": 200", "\"throws\": 4000000000", "do not fit"),
        ("\"round\": 2", "\"round\": 7", "do not fit"),
        ("}\n}", "", "at line"),
    ] {
        let error = Save::from_json(&VERSION_1.replace(good, bad)).unwrap_err().to_string();
        assert!(error.contains(complaint), "{error}");
    }
    assert!(Save::from_json(&format!("{VERSION_1}{}", " ".repeat(Save::LIMIT))).is_err());
}
