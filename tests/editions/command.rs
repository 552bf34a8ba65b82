//! `tycoon data`, and `--data` on another command.
#![cfg(feature = "cli")]

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;

use crate::support::{BOARD, CARDS, edited};

/// The exit status, standard output and standard error.
fn run(program: &Path, folder: &Path, arguments: &str) -> (Option<i32>, String, String) {
    let output =
        Command::new(program).args(arguments.split(' ')).current_dir(folder).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

pub fn tycoon(folder: &Path, arguments: &str) -> (Option<i32>, String, String) {
    run(env!("CARGO_BIN_EXE_tycoon").as_ref(), folder, arguments)
}

pub fn write(folder: &Path, board: &str) {
    fs::create_dir_all(folder).unwrap();
    fs::write(folder.join("board.csv"), board).unwrap();
    fs::write(folder.join("cards.csv"), CARDS).unwrap();
}

#[test]
fn warnings_go_to_standard_error_and_into_the_json() {
    let folder = tempfile::tempdir().unwrap();
    write(&folder.path().join("odd"), &edited(BOARD, "30,90", "30,9"));
    let (status, out, err) =
        tycoon(folder.path(), "data show --json --data odd/board.csv --data odd/cards.csv");
    let json: Value = serde_json::from_str(&out).unwrap();
    assert_eq!(status, Some(0));
    assert_eq!(err, format!("warning: {}\n", json["warnings"][0].as_str().unwrap()));
}

#[test]
fn a_refusal_is_bad_input() {
    let folder = tempfile::tempdir().unwrap();
    write(&folder.path().join("bad"), &edited(BOARD, "Red,,60", "Red,,-60"));
    let (status, out, err) = tycoon(folder.path(), "data show --json --data bad");
    assert_eq!((status, out.as_str()), (Some(2), ""));
    assert!(err.contains("board.csv, cell E3: the price \"-60\" is negative"), "{err}");
}

#[test]
fn an_export_shows_the_same_as_its_original() {
    let folder = tempfile::tempdir().unwrap();
    assert_eq!(tycoon(folder.path(), "data export my/copy --data pier").0, Some(0));
    let shown = tycoon(folder.path(), "data show --data my/copy");
    assert!(shown.1.starts_with("Board: 20 squares"), "{shown:?}");
    assert_eq!(shown, tycoon(folder.path(), "data show --data pier"));
    assert_eq!(tycoon(folder.path(), "data export my/copy").0, Some(2));
}

#[test]
fn a_data_folder_beside_the_program_is_the_default() {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let original = Path::new(env!("CARGO_BIN_EXE_tycoon"));
    let program = folder.path().join(original.file_name().unwrap());
    fs::hard_link(original, &program).unwrap();
    assert!(run(&program, folder.path(), "data show").1.starts_with("Board: 40 squares"));
    fs::create_dir(folder.path().join("data")).unwrap();
    fs::write(folder.path().join("data/holiday.jpg"), "").unwrap();
    assert!(run(&program, folder.path(), "data show").1.starts_with("Board: 40 squares"));
    write(&folder.path().join("data"), BOARD);
    assert!(run(&program, "tests".as_ref(), "data show").1.starts_with("Board: 12 squares"));
}

#[test]
fn a_scenario_plays_on_the_edition_that_it_or_the_option_names() {
    let folder = tempfile::tempdir().unwrap();
    write(&folder.path().join("small"), BOARD);
    let script = "players boot cat\nboot roll 4 6\nexpect boot cash 1425\n";
    fs::write(folder.path().join("a.scenario"), script).unwrap();
    fs::write(folder.path().join("b.scenario"), format!("edition small\n{script}")).unwrap();
    let status = |arguments| tycoon(folder.path(), arguments).0;
    assert_eq!(status("scenario a.scenario"), Some(1));
    assert_eq!(status("scenario a.scenario --data small"), Some(0));
    assert_eq!(status("scenario b.scenario"), Some(0));
}
