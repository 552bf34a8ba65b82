//! Outside bots, good and bad. The bad ones are shell scripts.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::command::{json, tycoon};

/// Runs the rest of a script for each `decide` line.
pub const ON_DECIDE: &str = r#"while read -r line; do case $line in *'"type":"decide"'*)"#;
pub const DONE: &str = ";; esac; done";
/// Answers with the first legal action.
pub const FIRST_LEGAL: &str = r#"rest=${line#*'"legal":["'}; echo "${rest%%'"'*}""#;

struct Match {
    folder: TempDir,
    bot: Value,
    remarks: String,
}

/// Plays a script, in a folder of its own, against `rival`.
fn play(script: &str, rival: &str, flags: &str) -> Match {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("my, bot.sh"), script).unwrap();
    let mut command = tycoon(&format!("simulate --threads 1 --check --json {flags} --agents"));
    command.arg(format!("exec:sh 'my, bot.sh',{rival}")).current_dir(&folder);
    let output = command.output().unwrap();
    let report = json(&output);
    assert_eq!(report["agents"][1]["faults"], 0);
    let remarks = String::from_utf8_lossy(&output.stderr).into();
    Match { folder, bot: report["agents"][0].clone(), remarks }
}

impl Match {
    fn file(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }
}

/// A minimal Linux has no `ps`.
#[cfg(target_os = "linux")]
fn is_running(pid: &str) -> bool {
    let status = fs::read_to_string(format!("/proc/{pid}/status"));
    status.is_ok_and(|status| !status.contains("(zombie)") && !status.contains("(dead)"))
}

#[cfg(not(target_os = "linux"))]
fn is_running(pid: &str) -> bool {
    let output = Command::new("ps").args(["-o", "stat=", "-p", pid]).output();
    output.unwrap().stdout.trim_ascii().first().is_some_and(|&state| state != b'Z')
}

#[test]
#[ignore = "it needs python3; .ci/run runs it"]
fn the_example_bot_plays_without_a_fault() {
    let mut command = tycoon("simulate --games 6 --rounds 60 --trading cash --json --agents");
    let report = json(&command.arg("exec:python3 examples/bot.py,random").output().unwrap());
    assert_eq!(report["agents"][0]["faults"], 0);
    assert!(report["agents"][0]["share"].as_f64() > Some(0.5), "{report}");
}

#[test]
fn one_process_is_told_of_every_game_in_protocol_1() {
    let script = format!("echo $$ >> pids; tee heard | {ON_DECIDE} {FIRST_LEGAL} {DONE}");
    let played = play(&script, "random,buyer", "--games 4 --rounds 60 --trading cash");
    assert_eq!((&played.bot["faults"], played.file("pids").lines().count()), (&json!(0), 1));
    let heard: Vec<Value> =
        played.file("heard").lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let count = |kind: &str| heard.iter().filter(|message| message["type"] == kind).count();
    assert_eq!((count("start"), count("end")), (4, 4));
    assert_eq!(heard[0]["edition"], json(&tycoon("data show --json").output().unwrap()));

    // The first message of each kind, with its long lists cut short, is frozen.
    let mut samples = std::collections::BTreeMap::new();
    for mut message in heard {
        message.as_object_mut().unwrap().shift_remove("edition");
        for list in ["players", "squares"] {
            if let Some(Value::Array(items)) = message.get_mut(list) {
                items.truncate(1);
            }
        }
        let kind = message.get("waiting").unwrap_or(&message["type"]).to_string();
        samples.entry(kind).or_insert(format!("{message}\n"));
    }
    assert_eq!(samples.into_values().collect::<String>(), include_str!("protocol-1.jsonl"));
}

#[test]
fn no_misbehaviour_hangs_a_game_or_leaves_a_process() {
    let stall = format!("{ON_DECIDE} {FIRST_LEGAL}; sleep 600 {DONE}");
    let [nonsense, illegal] = [r"printf 'b\033[2J\377y\n'", "echo build 2"]
        .map(|act| format!("{ON_DECIDE} {act} {DONE}"));
    for (script, cause) in [
        ("exit 3", "crashed"),
        (&stall, "no answer in 0.3 s"),
        ("while :; do printf 'end\\nend\\n'; done", "more than one short line"),
        ("yes | tr -d '\\n'", "more than one short line"),
        (&nonsense, "it answered `b"),
        (&illegal, "it answered `build 2`"),
    ] {
        let script = format!("sleep 600 <&- >&- 2>&- & echo $$ $! >> pids; {script}");
        let played = play(&script, "buyer", "--games 3 --rounds 10 --bot-timeout 0.3");
        assert!(played.bot["faults"].as_u64() > Some(20), "{script}: {}", played.bot);
        assert!(played.remarks.contains(cause), "{script}: {}", played.remarks);
        assert!(!played.remarks.contains('\x1b'));
        let pids = played.file("pids");
        assert!(pids.lines().count() <= 3, "{script} was started too often");
        assert!(is_running(&std::process::id().to_string()));
        assert!(!pids.split_whitespace().any(is_running), "{script} left a process");
    }
}

#[test]
fn a_bot_that_never_reads_cannot_block_the_game() {
    let script = "while :; do echo end; sleep 0.01; done";
    let played = play(script, "buyer", "--games 2 --rounds 100 --bot-timeout 0.3");
    assert!(played.remarks.contains("is not started again"), "{}", played.remarks);
}

#[test]
fn one_crash_costs_one_decision() {
    let crash = "[ -e crashed ] || { : > crashed; echo 'a traceback' >&2; exit 1; }";
    let played = play(
        &format!("{ON_DECIDE} {crash}; {FIRST_LEGAL} {DONE}"),
        "buyer",
        "--games 1 --rounds 9",
    );
    assert_eq!(played.bot["faults"], 1);
    assert!(played.remarks.contains("a traceback"), "{}", played.remarks);
}

#[test]
fn a_signal_ends_a_stalled_bot_and_its_children_and_the_figures_still_come() {
    let script = format!(
        "{ON_DECIDE} sleep 100 & echo $$ $! > pids; echo stalling >&2; wait; : > outlived {DONE}"
    );
    for (signal, words) in [("INT", "simulate"), ("TERM", "tournament"), ("HUP", "simulate")] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("bot.sh"), &script).unwrap();
        let mut command = tycoon(&format!("{words} --threads 1 --bot-timeout 600 --json --agents"));
        command.arg("exec:sh bot.sh,buyer").current_dir(&folder);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        let mut said = String::new();
        BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut said).unwrap();
        assert_eq!(said, "stalling\n");
        let kill = format!("kill -{signal} {}", child.id());
        Command::new("sh").args(["-c", &kill]).status().unwrap();
        let report = json(&child.wait_with_output().unwrap());
        assert_eq!((&report["interrupted"], &report["games"]), (&json!(true), &json!(0)));
        assert!(!folder.path().join("outlived").exists(), "{words} waited for the bot");
        let pids = fs::read_to_string(folder.path().join("pids")).unwrap();
        assert!(!pids.split_whitespace().any(is_running), "{signal} left a process");
    }
}

#[test]
fn a_bot_cannot_reorder_a_line_by_its_name_its_answer_or_its_remarks() {
    let folder = tempfile::tempdir().unwrap();
    let script = format!("echo 'a\u{202e}b' >&2; {ON_DECIDE} echo 'c\u{2067}d' {DONE}");
    fs::write(folder.path().join("\u{202e}.sh"), script).unwrap();
    for words in ["simulate --csv rows", "simulate --json", "simulate --scenario 1", "tournament"] {
        let mut command = tycoon(&format!("{words} --games 2 --rounds 2 --threads 1 --agents"));
        let output =
            command.arg("exec:sh \u{202e}.sh,buyer").current_dir(&folder).output().unwrap();
        let rows = fs::read(folder.path().join("rows")).unwrap();
        for text in [output.stdout, output.stderr, rows].map(|it| String::from_utf8(it).unwrap()) {
            assert!(text.contains("202e") && !text.contains(['\u{202e}', '\u{2067}']), "{text}");
        }
    }
}
