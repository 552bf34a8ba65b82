//! `tycoon show`, run as a user would run it.
#![cfg(feature = "cli")]

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use serde_json::{Value, json};

const TYCOON: &str = "tests/saves/version-1.tycoon";
const FINISHED: &str = "tests/saves/version-1-over.tycoon";
const BUNCO: [&str; 2] = ["tests/bunco/version-1.json", "tests/bunco/version-2.tycoon"];
const SETTINGS: &str = "tests/samples/settings-1.json";

fn tycoon(arguments: &[&str]) -> Output {
    Command::new(env!("CARGO_BIN_EXE_tycoon")).args(arguments).output().unwrap()
}

fn printed(arguments: &[&str]) -> String {
    let output = tycoon(arguments);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn shown(file: &str) -> Value {
    serde_json::from_str(&printed(&["show", file, "--json"])).unwrap()
}

#[track_caller]
fn assert_refused(file: &Path, cause: &str) {
    let output = tycoon(&["show", file.to_str().unwrap(), "--json"]);
    let message = String::from_utf8_lossy(&output.stderr);
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(2), &b""[..]), "{message}");
    assert!(message.contains(cause) && message.contains(file.to_str().unwrap()), "{message}");
}

#[test]
fn a_game_of_property_tycoon_gives_its_position_and_no_secret() {
    let (game, text) = (shown(TYCOON), fs::read_to_string(TYCOON).unwrap());
    let actions = text.lines().filter(|line| line.starts_with("play ")).count();
    assert_eq!((&game["game"], &game["actions"]), (&json!("tycoon"), &json!(actions)));
    assert_eq!(game["round"], 11);
    assert_eq!(game["waiting"], json!({"player": "boot", "for": "bid"}));
    assert_eq!(game.get("winners"), None);

    let stored = text.lines().find_map(|line| line.strip_prefix("position ")).unwrap();
    let stored: Value = serde_json::from_str(stored).unwrap();
    assert_eq!(game["parking"], stored["parking"]);
    let squares = game["squares"].as_array().unwrap();
    assert_eq!(squares.len(), 28);
    for (seat, player) in stored["players"].as_array().unwrap().iter().enumerate() {
        for field in ["token", "cash", "at", "lapped", "jailed", "out"] {
            assert_eq!(game["players"][seat][field], player[field]);
        }
        let owned = squares.iter().filter(|square| square["owner"] == player["token"]);
        assert_eq!(Value::from_iter(owned.map(|it| it["position"].clone())), player["owns"]);
    }
    assert!(!game.to_string().contains("120"), "the cat's sealed bid is shown");
}

#[test]
fn a_finished_game_gives_its_winners() {
    let game = shown(FINISHED);
    assert_eq!((game.get("waiting"), &game["winners"]), (None, &json!(["cat"])));
}

#[test]
fn a_game_of_bunco_gives_the_start_of_what_the_terminal_game_does() {
    let whole = ["bunco", "--players", "Ann,Bo,美咲", "--sides", "8", "--seed", "1", "--json"];
    let whole: Value = serde_json::from_str(&printed(&whole)).unwrap();
    for game in BUNCO.map(shown) {
        assert_eq!((&game["game"], &game["sides"]), (&json!("bunco"), &json!(8)));
        assert_eq!(game["rolls"], json!(whole["rolls"].as_array().unwrap()[..200]));
        assert_eq!(game["players"][1]["total"], 19);
        assert_eq!(game["winners"]["total"], json!(["Ann", "美咲"]));
    }
}

#[test]
fn the_settings_are_given_whole() {
    let stored: Value = serde_json::from_slice(&fs::read(SETTINGS).unwrap()).unwrap();
    assert_eq!(shown(SETTINGS), stored);
}

#[test]
fn each_has_a_plain_form() {
    let all = [TYCOON, FINISHED, BUNCO[0], SETTINGS].map(|file| printed(&["show", file]));
    insta::assert_snapshot!(all.join("\n----\n\n"));
}

#[test]
fn the_kind_is_told_from_the_content_and_no_file_is_changed_or_made() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.json");
    for sample in [TYCOON, BUNCO[0], BUNCO[1], SETTINGS] {
        fs::copy(sample, &path).unwrap();
        assert_eq!(shown(path.to_str().unwrap()), shown(sample));
        assert_eq!(fs::read(&path).unwrap(), fs::read(sample).unwrap());
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}

#[test]
fn anything_else_is_bad_input() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    assert_refused(&path, "no such file");
    assert_refused(folder.path(), "not an ordinary file");
    let save = fs::read_to_string(TYCOON).unwrap();
    let snapshot = include_str!("saves/snapshots-1.jsonl").lines().next().unwrap();
    for (text, cause) in [
        ("players boot cat", "neither a saved game nor the settings"),
        (r#"{"name": "a package", "version": "1.0"}"#, "neither"),
        (snapshot, "neither"),
        ("", "the end of the file is missing"),
        (&save[..2000], "the end of the file is missing"),
        (&save.replace("1485", "9485"), "edited or damaged"),
        (&save.replace("save 1", "save 99"), "format 99"),
        (r#"{"version": 99}"#, "newer version"),
        (r#"{"version": 1, "pace": "warp"}"#, "`warp`"),
        (r#"{"version": 1, "pace"#, "line 1"),
    ] {
        fs::write(&path, text).unwrap();
        assert_refused(&path, cause);
    }
    fs::File::create(&path).unwrap().set_len(600_000_000).unwrap();
    assert_refused(&path, "over the limit");
}

#[cfg(unix)]
#[test]
fn a_pipe_is_refused_and_not_waited_for() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("pipe");
    assert!(Command::new("mkfifo").arg(&path).status().unwrap().success());
    assert_refused(&path, "not an ordinary file");
}
