//! `tycoon bunco`, run as a user would run it.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

#[derive(Debug)]
struct Run {
    status: Option<i32>,
    out: String,
    err: String,
}

fn bunco(arguments: &str, typed: impl AsRef<[u8]>) -> Run {
    let mut child = Command::new(env!("CARGO_BIN_EXE_tycoon"))
        .arg("bunco")
        .args(arguments.split_whitespace())
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    // The program may stop reading first.
    let _ = child.stdin.take().unwrap().write_all(typed.as_ref());
    let output = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code(), out: text(output.stdout), err: text(output.stderr) }
}

#[test]
fn each_display_setting_prints_its_snapshot_by_flag_and_by_question() {
    for (flags, answers, snapshot) in [
        ("", "n\nn", include_str!("../../src/bunco/transcripts/neither.txt")),
        ("--show-rolls", "y\nn", include_str!("../../src/bunco/transcripts/rolls.txt")),
        ("--show-rounds", "NO\nYes", include_str!("../../src/bunco/transcripts/rounds.txt")),
        (
            "--show-rolls --show-rounds",
            "y\ny",
            include_str!("../../src/bunco/transcripts/both.txt"),
        ),
    ] {
        let snapshot = snapshot.replace("\r\n", "\n");
        let by_flag = bunco(&format!("--players Ann,Bo --seed 1 {flags}"), "");
        assert_eq!((by_flag.status, &by_flag.out), (Some(0), &snapshot), "{flags}");
        let by_question = bunco("--seed 1", format!("2\nAnn\nBo\n6\n{answers}"));
        assert!(by_question.out.ends_with(&snapshot), "{by_question:?}");
    }
}

#[test]
fn json_tells_the_same_game_and_nothing_else() {
    let run = bunco("--players Ann,Bo --seed 1 --json --show-rolls", "");
    let game: Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!((&game["sides"], &game["seed"]), (&json!(6), &json!(1)));
    assert_eq!(game["rolls"][0], json!({"round": 1, "player": "Ann", "dice": [5, 5, 1]}));
    assert_eq!(
        game["players"][1],
        json!({"name": "Bo", "total": 103, "round_score": 12, "rounds_won": 3,
               "big_buncos": 0, "little_buncos": 2})
    );
    assert_eq!(
        game["winners"],
        json!({"total": ["Ann"], "rounds_won": ["Ann", "Bo"],
               "big_buncos": [], "little_buncos": ["Ann"]})
    );

    let asked = bunco("--seed 1 --json", "2\nAnn\nBo\n6\nn\nn\n");
    assert_eq!(asked.out, run.out);
    assert!(asked.err.starts_with("How many players"));
}

#[test]
fn a_game_with_no_seed_is_fresh_and_can_be_played_again() {
    let [first, second] = [(); 2].map(|()| bunco("--players Ann,Bo --json", "").out);
    assert_ne!(first, second);
    let seed = &serde_json::from_str::<Value>(&first).unwrap()["seed"];
    assert_eq!(bunco(&format!("--players Ann,Bo --json --seed {seed}"), "").out, first);
}

#[test]
fn a_bad_answer_is_asked_for_again() {
    let typed: &[&[u8]] = &[
        b"\xef\xbb\xbf1\r\n11\r\ntwo\x1b[2J\r\n\r\n 2 \r\n",
        b"\r\nAnn\r\nann\r\n\xff\r\nBo\r\n",
        b"5\r\n27\r\n6\r\nperhaps\r\nn\r\nn\r\n",
    ];
    let run = bunco("--seed 1", typed.concat());
    assert_eq!(run.status, Some(0));
    let (questions, game) = run.out.split_once("\n\n").unwrap();
    assert_eq!(game, bunco("--players Ann,Bo --seed 1", "").out);
    insta::assert_snapshot!(questions);
}

#[test]
fn a_flag_is_the_answer_to_an_empty_line() {
    let asked = bunco("--seed 1 --sides 9 --show-rounds", "2\nAnn\nBo\n\nn\n\n");
    let told = bunco("--seed 1 --sides 9 --show-rounds --players Ann,Bo", "");
    assert!(asked.out.contains("(6 to 26)? [9]") && asked.out.ends_with(&told.out), "{asked:?}");
    assert!(told.out.contains("9-sided dice") && told.out.contains("Round 9 goes to"), "{told:?}");
}

#[test]
fn the_input_may_end_at_any_question() {
    let answers = ["2\n", "Ann\n", "Bo\n", "6\n", "y\n"];
    for given in 0..=answers.len() {
        let run = bunco("", answers[..given].concat());
        assert_eq!((run.status, run.out.lines().count()), (Some(2), given + 1), "{run:?}");
        assert!(run.err.contains("the input ended"), "{run:?}");
    }
}

#[test]
fn an_endless_pipe_is_given_up_on() {
    assert!(bunco("--json", "y\n".repeat(2_000)).err.ends_with("1000 bad answers in a row\n"));
    assert!(bunco("", "2".repeat(70_000)).err.contains("longer than 65536 bytes"));
}

#[test]
fn a_bad_flag_gets_a_clear_error() {
    for (arguments, complaint) in [
        ("--players Ann", "2 to 10 players, not `1`"),
        ("--players a,b,c,d,e,f,g,h,i,j,k", "2 to 10 players, not `11`"),
        ("--players Ann,Bo --sides 5", "6 to 26 sides, not `5`"),
        ("--players Ann,Bo --sides 27", "6 to 26 sides, not `27`"),
        ("--sides -6", "6 to 26 sides, not `-6`"),
        ("--players Ann,,Bo", "player 2 is empty"),
        ("--players Ann,Bo,Ann --json", "`Ann` is repeated"),
    ] {
        let run = bunco(arguments, "");
        assert_eq!((run.status, run.out.as_str()), (Some(2), ""), "{arguments}");
        assert!(run.err.contains(complaint), "{run:?}");
    }
}

#[test]
fn names_in_any_script_line_up() {
    let columns =
        [("Ann", 3), ("山田美咲", 8), ("Zoe\u{308}", 3), ("🎲", 2), ("דנה", 3), ("민준", 4)];
    let names = columns.map(|(name, _)| name).join(",");
    let out = bunco(&format!("--players {names} --seed 1"), "").out;
    assert!(out.contains("דנה\u{200e}"));
    let out = out.replace('\u{200e}', "");
    let mut table = out.lines().skip_while(|&line| line != "Final figures").skip(1);
    let heading = table.next().unwrap();
    for (name, width) in columns {
        let row = table.next().unwrap().replace(name, &"x".repeat(width));
        assert_eq!(row.len(), heading.len(), "{out}");
    }
}
