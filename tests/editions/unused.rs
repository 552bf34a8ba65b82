//! Nothing is passed over in silence, and nothing that is not understood sets a figure.

use std::fs;

use property_tycoon::edition::sheet::Cause::{self, *};
use property_tycoon::edition::sheet::{Loaded, Problems, load};

use crate::support::{BOARD, CARDS, assert_problems, edited, loaded};

fn folder(files: &[(&str, &str)]) -> Result<Loaded, Problems> {
    let folder = tempfile::tempdir().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    load(&[folder.path().to_owned()])
}

#[track_caller]
fn assert_only_warns(found: &Loaded, warnings: &[(Cause, &str, &str)]) {
    assert_eq!(found.edition, loaded(BOARD, CARDS).edition);
    assert_problems(&found.warnings, warnings);
}

#[test]
fn a_column_gets_one_warning_and_each_note_its_own() {
    let board = edited(&edited(BOARD, ",Hotel\n1", ",Hotel,Mortgage\n1"), "160,250", "160,250,30");
    let board = edited(&edited(&board, "320,450", "320,450,40"), "4,Jail,,,", "4,Jail,,,65");
    let board = edited(&board, "Notes", "Notes\nSnake eyes pay £500\nPlayers,4");
    assert_only_warns(
        &loaded(&board, &format!("{CARDS}\nAsk about these")),
        &[
            (Ignored, "L1", "\"Mortgage\" is not used, with 2 cells below it"),
            (Ignored, "E5", "\"65\""),
            (Ignored, "A16", "Snake eyes"),
            (Ignored, "A17", "Players"),
            (Ignored, "A10", "Ask about these"),
        ],
    );
}

#[test]
fn a_table_about_something_else_sets_no_figure() {
    for table in
        ["Tile,Fee\nGet out of jail,0\nStart,0", "id,event,times\na,Pass Go,31\nb,Rent paid,9"]
    {
        let files = [("b.csv", BOARD), ("c.csv", CARDS), ("other.csv", table)];
        assert_only_warns(&folder(&files).unwrap(), &[(Ignored, "", "other.csv")]);
        assert_eq!(
            loaded(&format!("{BOARD}\n{table}"), CARDS).edition,
            loaded(BOARD, CARDS).edition
        );
    }
    let settings = "Setting,Value\nPlayers,6\nStarting cash,900\nHouses,32";
    let edition =
        folder(&[("b.csv", BOARD), ("c.csv", CARDS), ("s.csv", settings)]).unwrap().edition;
    assert_eq!(edition.starting_cash().pounds(), 900);
    let settings = "Rule,Value\nPlayers,6\n900,Starting cash\nCost to leave jail,75\nHouses,32";
    let edition = loaded(&format!("{BOARD}\n{settings}"), CARDS).edition;
    assert_eq!((edition.starting_cash().pounds(), edition.jail_fee().pounds()), (900, 75));
}

#[test]
fn other_files_in_the_folder_are_named_and_change_nothing() {
    let shown = include_str!("samples/small.json").replace("Road Tax", "Old Tax");
    for (name, text) in [
        ("game.py", "pass"),
        ("ideas.txt", "Starting cash is £5"),
        ("empty.txt", ""),
        ("broken.json", "{"),
    ] {
        let files = [("b.csv", BOARD), ("c.csv", CARDS), (name, text)];
        assert_only_warns(&folder(&files).unwrap(), &[(Ignored, "", name)]);
    }
    let copy = [("a.json", include_str!("samples/small.json")), ("b.csv", BOARD), ("c.csv", CARDS)];
    assert_only_warns(&folder(&copy).unwrap(), &[]);
    let files = [("a.json", shown.as_str()), ("b.csv", BOARD), ("c.csv", CARDS)];
    assert_only_warns(&folder(&files).unwrap(), &[(Ignored, "", "a.json"); 3]);
}

#[test]
fn the_standard_board_never_stands_in_for_one_that_was_not_understood() {
    let cards = ("pot-luck.csv", "Description,Action\nA gift,collect 5");
    let names = "Go\nElm Row\nChance\nJail\nHalt\nTax\nParking\nOak Row";
    let acts = format!("Description,Action\n{}", names.replace('\n', ",stop\n"));
    let figures = "Rue,Prix,Loyer\nA,60,2\nB,60,4\nC,90,6\nD,99,8";
    for (name, text) in [
        ("mine.txt", names),
        ("mine.csv", &acts),
        ("plateau.csv", figures),
        ("board.csv", BOARD.lines().next().unwrap()),
        ("game.xml", "<board/>"),
        ("game.json", "[{"),
    ] {
        let errors = folder(&[cards, (name, text)]).expect_err(name).errors;
        assert!(matches!(&errors[..], [only] if only.place.file.ends_with(name)), "{errors:#?}");
    }
    assert_eq!(folder(&[cards, ("list.csv", "eggs,6\nmilk,2")]).unwrap().edition.size(), 40);
}
