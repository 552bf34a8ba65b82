//! Bunco in the same files and folders, and its first format.

use super::*;
use crate::bunco::{self, Players, Shown, Sides};

/// Frozen: every later version must open these two as the same game.
const FORMAT_1: &str = include_str!("../../../../tests/bunco/version-1.json");
const FORMAT_2: &str = include_str!("../../../../tests/bunco/version-2.tycoon");

fn bunco(opened: Opened) -> BuncoSave {
    let Restored::Bunco(save) = opened.game else { panic!("it is not a game of Bunco") };
    save
}

fn read_back(bytes: impl AsRef<[u8]>) -> BuncoSave {
    bunco(restore::game(bytes.as_ref()).unwrap())
}

#[test]
fn every_moment_of_a_game_is_saved_and_comes_back_with_the_same_dice_to_come() {
    let table =
        bunco::Table::new(Players::new(["Ann", "美咲"]).unwrap(), Sides::SIX, Seed(u64::MAX));
    let mut game = BuncoSave { table, shown: Shown { rolls: true, rounds: false } };
    let (mut text, mut revision) = (Text::default(), None);
    loop {
        assert!(revision != Some(game.revision()));
        text.apply(game.update(revision.replace(game.revision())));
        assert_eq!(read_back(text.within_limit().unwrap()), game);
        if game.table.next_round().or_else(|| game.table.throw()).is_none() {
            break;
        }
    }
}

#[test]
fn both_formats_open_as_the_same_game() {
    let game = read_back(FORMAT_1);
    assert_eq!(game.shown, Shown { rolls: true, rounds: false });
    let totals: Vec<_> = game.table.game().figures().map(|(_, figures)| figures.total).collect();
    assert_eq!(totals, [31, 19, 31]);
    assert_eq!(game.summary().to_string(), "Ann, Bo and 美咲 · Bunco, round 2 of 8");
    assert_eq!(String::from_utf8(saved(&game)).unwrap(), FORMAT_2.replace('\r', ""));
    for text in [FORMAT_1, FORMAT_2] {
        let from_notepad = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        assert!(text::looks_like_a_save(from_notepad.as_bytes()));
        assert_eq!(read_back(from_notepad), game);
    }
}

#[test]
fn a_bad_save_says_what_is_wrong() {
    for (good, bad, complaint) in [
        ("\"bunco\"", "\"chess\"", "not a saved game"),
        ("\"version\": 1", "\"version\": 2", "version 1"),
        ("\"sides\": 8", "\"sides\": 27", "6 to 26 sides, not `27` at line 9"),
        ("\"Bo\"", "\"Ann\"", "`Ann` is repeated"),
        ("\"throws\": 200", "\"throws\": 4000000000", "do not fit"),
        ("\"round\": 2", "\"round\": 7", "do not fit"),
        ("false", "", "at line"),
    ] {
        let error = fault(FORMAT_1.replace(good, bad)).to_string();
        assert!(error.contains(complaint), "{error}");
    }
    assert_eq!(fault(FORMAT_2.replace("bunco 2", "bunco 3")), Fault::Newer(3, 2));
    assert_eq!(fault(FORMAT_2.replace("bunco 2", "bunko 2")), Fault::Edited);
    let edited = FORMAT_2.replace('\r', "").replace(":200", ":4000");
    assert_eq!(fault(&edited), Fault::Edited);
    assert!(matches!(fault(resealed(edited.as_bytes())), Fault::Inconsistent { line: 2, .. }));
    exercise::read_save(FORMAT_1.as_bytes());
}

#[test]
fn the_first_release_s_file_is_listed_and_claimed_and_moves_in_once_it_is_played() {
    let (data, folder) = empty_folder();
    let old = data.path().join("bunco.json");
    fs::write(&old, FORMAT_1).unwrap();
    let mut opened = folder.open(&only_game(&folder).path).unwrap();
    let (mut autosave, mut game) = (folder.resume(opened.claim.take()), bunco(opened));
    assert_eq!(folder.open(&old).err().unwrap().fault, Fault::InUse);
    assert_eq!(fs::read_to_string(&old).unwrap(), FORMAT_1);

    game.table.throw();
    assert_eq!(save(&mut autosave, &game), None);
    let Listed { path, in_use, .. } = only_game(&folder);
    assert!(in_use && path.starts_with(folder.path()));
    assert_eq!(bunco(load(&path).unwrap()), game);
    assert_eq!(fs::read_dir(data.path()).unwrap().count(), 1);
}

#[test]
fn a_file_of_the_first_format_that_is_kept_elsewhere_is_left_alone() {
    let ((_data, folder), own) = (empty_folder(), tempfile::tempdir().unwrap());
    let file = own.path().join("bunco.json");
    fs::write(&file, FORMAT_1).unwrap();
    let mut opened = folder.open(&file).unwrap();
    save(&mut folder.resume(opened.claim.take()), &bunco(opened));
    assert_eq!(fs::read_to_string(&file).unwrap(), FORMAT_1);
    assert_eq!(bunco(load(&only_game(&folder).path).unwrap()), read_back(FORMAT_1));
}
