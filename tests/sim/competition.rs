//! A folder of bots, and `check-bot`. The bots are shell scripts.

use std::fs;
use std::process::Output;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::bots::{DONE, FIRST_LEGAL, ON_DECIDE};
use crate::command::{json, tycoon};

const TOURNAMENT: &str = "tournament class --agents buyer --games 2 --rounds 12 --threads 1 --json";

fn sound() -> String {
    format!("{ON_DECIDE} {FIRST_LEGAL} {DONE}")
}

/// Sound, but for what it does at one kind of question.
fn sound_but(waiting: &str, act: &str) -> String {
    format!(
        r#"{ON_DECIDE} case $line in *'"waiting":"{waiting}"'*) {act};; *) {FIRST_LEGAL};; esac {DONE}"#
    )
}

fn class(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, text) in files {
        let path = folder.path().join("class").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn run(folder: &TempDir, words: &str) -> Output {
    tycoon(words).current_dir(folder).output().unwrap()
}

/// The ranking, without the places in the list of entrants.
fn ranking(results: &Value) -> Value {
    let mut ranking = results["ranking"].clone();
    ranking.as_array_mut().unwrap().iter_mut().for_each(|it| _ = it["entry"].take());
    ranking
}

#[test]
fn broken_and_slow_bots_are_withdrawn_and_change_nobodys_result() {
    let (sound, slow) = (sound(), format!("{ON_DECIDE} sleep 0.4; {FIRST_LEGAL} {DONE}"));
    let good = [("ann.sh", &*sound), ("eve/command.txt", "sh 'my bot'"), ("eve/my bot", &sound)];
    let bad = [
        ("bo.sh", "echo no such module >&2"),
        ("cy.sh", &slow),
        ("di/command.txt", "./missing"),
        ("notes.md", ""),
        (".DS_Store", ""),
    ];
    let words = format!("{TOURNAMENT} --game-timeout 2");
    let [alone, mixed] =
        [&good[..], &[&good[..], &bad].concat()].map(|it| json(&run(&class(it), &words)));
    assert_eq!((ranking(&mixed), &mixed["games"]), (ranking(&alone), &json!(6)));
    let troubles = mixed["troubles"].as_array().unwrap();
    let causes = ["crashed", "took over 2 s", "could not be started", "not executable"];
    assert_eq!(troubles.len(), causes.len());
    for (trouble, cause) in troubles.iter().zip(causes) {
        assert!(trouble["withdrawn"].as_str().unwrap().contains(cause), "{trouble}");
    }
}

#[test]
fn the_page_has_each_fault_with_its_message_and_no_bots_markup() {
    let rude = sound_but("manage", "echo '</script><img>'");
    let folder = class(&[("<img>\u{202e}.sh", &rude)]);
    let results = json(&run(&folder, &format!("{TOURNAMENT} --report class/page.html")));
    let fault = &results["troubles"][0]["faults"][0];
    let message: Value = serde_json::from_str(fault["message"].as_str().unwrap()).unwrap();
    assert_eq!((&message["waiting"], &fault["kind"]), (&json!("manage"), &json!("illegal-answer")));
    let faults = results["ranking"].as_array().unwrap().iter().map(|it| it["faults"].as_u64());
    assert_eq!(fault["count"].as_u64(), faults.sum());

    let page = fs::read_to_string(folder.path().join("class/page.html")).unwrap();
    assert!(page.contains("not sandboxed") && page.contains("&quot;waiting&quot;:&quot;manage"));
    assert!(!page.contains("<img") && !page.contains('\u{202e}') && !page.contains("src="));
    let data = page.split("application/json\">").nth(1).unwrap().split("</script>").next();
    let game = &serde_json::from_str::<Value>(data.unwrap()).unwrap()["games"][0];
    assert_eq!(game["turns"].as_array().unwrap().last().unwrap()[0], 12);
    fs::write(folder.path().join("it.scenario"), game["scenario"].as_str().unwrap()).unwrap();
    assert!(run(&folder, "scenario it.scenario").status.success());
}

#[test]
fn a_stopped_run_goes_on_without_playing_a_match_again() {
    let counting = format!("echo >> ../starts; {}", sound());
    let stopping =
        format!("[ -e ../stopped ] || {{ : > ../stopped; kill $PPID; sleep 9; }}; {}", sound());
    let folder = class(&[("a.sh", &counting), ("b.sh", &sound()), ("c.sh", &stopping)]);
    let (words, journal) = (format!("{TOURNAMENT} --journal kept"), folder.path().join("kept"));
    let starts = || fs::read(folder.path().join("starts")).unwrap().len();
    assert_eq!(json(&run(&folder, &words))["interrupted"], true);
    // As a power cut might leave it.
    fs::write(&journal, fs::read_to_string(&journal).unwrap() + "[{\"play").unwrap();
    let (before, resumed) = (starts(), json(&run(&folder, &words)));
    assert_eq!((starts() - before, journal.exists()), (2, false));
    assert_eq!(resumed, json(&run(&folder, &words)));
}

#[test]
fn the_frozen_journal_is_taken_up_only_by_its_own_tournament() {
    let sample = include_str!("journal-1.jsonl");
    let resumed = |bot: &str, journal: &str, flags: &str| {
        let folder = class(&[("a.sh", bot)]);
        fs::write(folder.path().join("kept"), journal).unwrap();
        let output = run(&folder, &format!("{TOURNAMENT} --journal kept{flags}"));
        assert!(
            output.status.success()
                || fs::read_to_string(folder.path().join("kept")).unwrap() == journal
        );
        output
    };
    let results = json(&resumed("exit", sample, ""));
    assert_eq!(
        (&results["ranking"][0]["name"], &results["ranking"][0]["wins"]),
        (&json!("a.sh"), &json!(1.5))
    );
    assert_eq!(results["troubles"][0]["faults"][0]["count"], 3);
    assert_eq!(json(&resumed("exit 1", sample, ""))["games"], 0, "a changed bot plays again");
    for (journal, flags, cause) in [
        (sample, " --seed 2", "other `seed`"),
        (&sample.replace("\"version\":1", "\"version\":2"), "", "a later version"),
        (&sample.replace(":90,", ":9000,"), "", "line 2 is damaged"),
        ("marks\n", "", "not a tournament's journal"),
    ] {
        let said = String::from_utf8(resumed("exit", journal, flags).stderr).unwrap();
        assert!(said.contains("error: kept: ") && said.contains(cause), "{said}");
    }
}

#[test]
fn check_bot_asks_every_kind_of_question_and_names_those_that_fail() {
    let (heard, crash) = (format!("tee heard | {}", sound()), sound_but("choice", "exit"));
    let folder = class(&[("a/bot.sh", &heard), ("a/helper.sh", ""), ("b.sh", &crash)]);
    assert_eq!(json(&run(&folder, "check-bot class/a --json"))["passed"], true);
    let heard = fs::read_to_string(folder.path().join("class/a/heard")).unwrap();
    let kinds = ["offer", "bid", "choice", "debt", "jail", "manage", "trade"];
    let marks = kinds.map(|kind| format!("\"waiting\":\"{kind}\""));
    for mark in marks.iter().map(String::as_str).chain([
        "\"tie\":true",
        "leader",
        "counters_left",
        "use-card",
    ]) {
        assert!(heard.contains(mark), "{mark}");
    }
    let failed = run(&folder, "check-bot class/b.sh");
    let said = String::from_utf8(failed.stdout).unwrap();
    assert!(
        said.contains("FAIL  a fine or a card: it crashed") && said.contains("ok    a debt"),
        "{said}"
    );
    assert_eq!(failed.status.code(), Some(1));
}
