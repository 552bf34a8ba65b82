//! `tycoon conform`, on real programs. The planted faults are in `src/conform/tests/`.

use std::io::{Seek, Write};
use std::process::{Command, Output};

use serde_json::{Value, json};

const TYCOON: &str = env!("CARGO_BIN_EXE_tycoon");

fn tycoon(arguments: &[&str]) -> Command {
    let mut command = Command::new(TYCOON);
    command.current_dir(env!("CARGO_MANIFEST_DIR")).arg("conform").args(arguments);
    command
}

/// The exit status and the JSON of a short test of a program.
fn conform(program: &str, more: &[&str]) -> (Option<i32>, Value) {
    let output =
        tycoon(&[&format!("exec:{program}"), "--json", "--games", "20"]).args(more).output();
    let Output { status, stdout, .. } = output.unwrap();
    (status.code(), serde_json::from_slice(&stdout).unwrap())
}

fn passing(findings: &Value) -> Vec<&str> {
    let rules = findings["rules"].as_array().unwrap().iter();
    rules.filter(|rule| rule["verdict"] == "pass").filter_map(|rule| rule["id"].as_str()).collect()
}

fn serve(lines: &str) -> Output {
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(lines.as_bytes()).and_then(|()| input.rewind()).unwrap();
    tycoon(&["--serve"]).stdin(input).output().unwrap()
}

#[test]
fn our_own_machine_passes_over_the_protocol_on_another_edition_too() {
    let more = ["--profile", "all", "--data", "pier", "--bot-timeout", "60", "--seconds", "600"];
    let (status, findings) = conform(&format!("'{TYCOON}' conform --serve"), &more);
    assert_eq!(
        (status, &findings["passed"], &findings["failures"]),
        (Some(0), &json!(true), &json!([]))
    );
    // Five rules are about setting up, which the protocol does for a program.
    assert_eq!(passing(&findings).len() + 5, findings["rules"].as_array().unwrap().len());
}

#[test]
fn the_server_answers_the_lines_of_the_protocol_and_names_a_bad_one() {
    let player = |token| json!({"token": token, "computer": false, "cash": 300, "at": 1, "lapped": false, "jailed": 0, "held": [], "out": false});
    let start = json!({
        "type": "start", "protocol": 1, "edition": property_tycoon::edition::Edition::standard().describe(),
        "options": {"rounds": 9, "trading": "cash"}, "turn": "cat", "round": 2, "parking": 0, "decks": {},
        "players": [player("boot"), player("cat")], "squares": [],
    });
    let act = |player| json!({"type": "act", "player": player, "action": "roll 1 3"});
    let output =
        serve(&format!("{start}\r\n{}\n{}\n{{\"type\": \"jump\"}}\n", act("boot"), act("cat")));
    let answers = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    let answers: Vec<Value> = answers.map(Result::unwrap).collect();
    assert_eq!(answers[1], json!({"refused": true}));
    assert_eq!(answers[2]["players"][1]["cash"], 100);
    assert_eq!(answers[2]["waiting"], json!({"player": "cat", "for": "manage"}));
    assert!(output.stderr.starts_with(b"error: line 4: unknown variant `jump`"));
    assert_eq!(output.status.code(), Some(2));
}

#[test]
fn a_program_that_is_not_there_is_bad_input() {
    let output = tycoon(&["exec:no-such-program", "--json"]).output().unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
    assert!(output.stderr.starts_with(b"error: cannot start `exec:no-such-program`: "));
}

#[cfg(unix)]
#[test]
fn a_program_that_crashes_or_prints_rubbish_gets_a_verdict_and_no_rule_is_blamed() {
    let programs = [
        ("false", "crashed"),
        ("sh -c 'while read x; do echo hello; done'", "it answered `hello`"),
        (r#"sh -c 'while read x; do echo {\"parking\":true}; done'"#, "invalid type"),
        ("sh -c 'yes | tr -d \"\\n\"'", "more than one short line"),
    ];
    for (program, words) in programs {
        let (status, findings) = conform(program, &[]);
        assert_eq!((status, &findings["failures"][0]["rules"]), (Some(1), &json!([])), "{program}");
        assert!(findings["failures"][0]["got"].as_str().unwrap().contains(words), "{findings}");
        assert!(findings["verdict"].as_str().unwrap().contains("never gave an answer"));
    }
}

#[cfg(unix)]
#[test]
fn a_program_that_hangs_is_ended_with_all_that_it_started() {
    let folder = tempfile::tempdir().unwrap();
    let ids = folder.path().join("ids");
    let program =
        format!("sh -c 'read x; echo {{}}; sleep 600 & echo $! >> {}; wait'", ids.display());
    let (status, findings) = conform(&program, &["--bot-timeout", "0.05"]);
    assert_eq!(status, Some(1));
    assert!(findings["failures"][0]["got"].as_str().unwrap().contains("no answer in 0.05 s"));
    for id in std::fs::read_to_string(ids).unwrap().lines() {
        // An orphan that has been killed may not have been reaped yet.
        let state = Command::new("ps").args(["-o", "stat=", "-p", id]).output().unwrap().stdout;
        assert!(matches!(state.trim_ascii().first(), None | Some(b'Z')), "{id} is still running");
    }
}

/// It passes what it plays; and with its throw a square too long, it is blamed for that.
fn try_a_skeleton(runner: &str, file: &str, sum: &str) {
    let (status, findings) =
        conform(&format!("{runner} examples/{file}"), &["--bot-timeout", "60"]);
    assert!(status == Some(0) && passing(&findings).contains(&"MOVE-1"), "{findings}");

    let folder = tempfile::tempdir().unwrap();
    let source = std::fs::read_to_string(format!("{}/examples/{file}", env!("CARGO_MANIFEST_DIR")));
    let faulty = folder.path().join(file);
    std::fs::write(&faulty, source.unwrap().replace(sum, &format!("{sum} + 1"))).unwrap();
    let (status, findings) =
        conform(&format!("{runner} '{}'", faulty.display()), &["--bot-timeout", "60"]);
    assert_eq!((status, &findings["failures"][0]["rules"][0]), (Some(1), &json!("MOVE-1")));
}

#[test]
#[ignore = "needs python3"]
fn the_python_skeleton_speaks_the_protocol() {
    try_a_skeleton("python3", "adapter.py", "int(words[2])");
}

#[test]
#[ignore = "needs Java 17 or later"]
fn the_java_skeleton_speaks_the_protocol() {
    try_a_skeleton("java", "Adapter.java", "Integer.parseInt(words[2])");
}
