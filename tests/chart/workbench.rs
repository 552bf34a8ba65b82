//! `tycoon chart` on other people's diagrams.

use std::fs;
use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::TempDir;

const TURNSTILE: &str =
    "stateDiagram-v2\n[*] --> Locked\nLocked --> Open: coin\nOpen --> Locked: push\n";

fn folder(files: &[(&str, &[u8])]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (name, bytes) in files {
        let file = folder.path().join(name);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, bytes).unwrap();
    }
    folder
}

fn run_in(folder: &TempDir, arguments: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tycoon"));
    command.current_dir(folder).args(arguments.split(' ')).output().unwrap()
}

fn json_in(folder: &TempDir, arguments: &str, status: i32) -> Value {
    let output = run_in(folder, &format!("chart {arguments} --json"));
    assert_eq!(output.status.code(), Some(status), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn run_gives_the_leaves_after_each_event_and_refuses_a_loop() {
    let guarded = TURNSTILE.replace("coin", "coin [real]");
    let endless = b"stateDiagram\n[*] --> A\nA --> B: go\nB --> C\nC --> B";
    let files = folder(&[("a", guarded.as_bytes()), ("loop", endless)]);
    let leaves = |more: &str| json_in(&files, &format!("run a --events push,coin{more}"), 0);
    assert_eq!(leaves(""), json!({"configurations": [["Locked"], ["Locked"], ["Locked"]]}));
    assert_eq!(leaves(" --guard real")["configurations"][2], json!(["Open"]));
    for (arguments, said) in [("loop --events go", "loops for ever"), ("a --guard raal", "[real]")]
    {
        let output = run_in(&files, &format!("chart run {arguments}"));
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(said), "{output:?}");
    }
}

#[test]
fn a_file_is_converted_to_each_language_and_is_then_the_same() {
    let files = folder(&[("a.txt", TURNSTILE.as_bytes())]);
    for format in ["mermaid", "plantuml", "scxml", "dot", "svg"] {
        let output = run_in(&files, &format!("chart a.txt --format {format}"));
        fs::write(files.path().join("b"), output.stdout).unwrap();
        assert_eq!(json_in(&files, "compare b --to a.txt", 0)["charts"][0]["same"], true);
    }
}

#[test]
fn lint_names_the_line_and_the_state_and_goes_on_past_a_bad_file() {
    let stuck = format!("{TURNSTILE}Open --> Jammed: kick\n");
    let files =
        folder(&[("in/a", b"\x89PNG"), ("in/b", stuck.as_bytes()), ("in/c", TURNSTILE.as_bytes())]);
    let found = json_in(&files, "lint in", 1);
    let row = |it: &Value| json!([it["line"], it["kind"], it["state"]]);
    let rows: Vec<_> = found["findings"].as_array().unwrap().iter().map(row).collect();
    assert_eq!(rows, [json!([1, "unreadable", null]), json!([5, "dead-end", "Jammed"])]);
    assert_eq!(json_in(&files, "lint in/c", 0), json!({"findings": []}));
    json_in(&files, "lint in/a missing", 2);
}

#[test]
fn a_mixed_folder_is_marked_into_a_table_and_a_page_each() {
    let right = fs::read_to_string("exercises/12-whole-turn/answer.mmd").unwrap();
    let wrong = format!("{right}Jailed --> Rolling: end / <script>alert(1)</script>\n");
    let in_utf16: Vec<_> =
        format!("\u{feff}{right}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files = folder(&[
        ("=1+1.mmd", wrong.as_bytes()),
        ("ann/turn.md", format!("# Mine\n\n```mermaid\n{right}```\n").as_bytes()),
        ("bo/turn.md", &in_utf16),
        ("cy.docx", b"PK\x03\x04\0\0"),
        (".DS_Store", b"\0"),
    ]);
    // The second time, what the first wrote is in the folder.
    for _ in 0..2 {
        let marks = json_in(&files, "compare . --to tycoon --csv marks.csv --report pages", 1);
        let marks = marks["charts"].as_array().unwrap();
        let rows: Vec<_> =
            marks.iter().map(|it| (it["same"] == true, it["error"].is_string())).collect();
        assert_eq!(rows, [(false, false), (true, false), (true, false), (false, true)]);
        assert_eq!(marks[0]["events"], json!(["roll", "end"]));
        let scenario = marks[0]["scenario"].as_str().unwrap();
        let game = folder(&[("a.scenario", scenario.as_bytes())]);
        assert!(run_in(&game, "scenario a.scenario").status.success(), "{scenario}");
        assert_eq!(fs::read_dir(files.path().join("pages")).unwrap().count(), 4);
    }
    let page = fs::read_to_string(files.path().join("pages/_1_1.mmd.html")).unwrap();
    assert!(
        page.contains("&lt;script&gt;") && !page.contains("<script") && page.contains("JAIL-1")
    );
    json_in(&files, "compare =1+1.mmd --to tycoon --csv marks.csv", 1);
    let table = fs::read_to_string(files.path().join("marks.csv")).unwrap();
    assert!(table.lines().nth(1).unwrap().starts_with("'=1+1.mmd,false,\"roll, end\""), "{table}");
}

#[test]
fn a_lecturers_exercise_is_a_folder() {
    let lacking = TURNSTILE.replace("Open --> Locked: push\n", "");
    let files = folder(&[
        ("gate/Task.md", b"# A gate"),
        ("gate/answer.txt", TURNSTILE.as_bytes()),
        ("odd/task.md", b"# Jail\n\n## Check\n\ntycoon: roll escape"),
        ("a", lacking.as_bytes()),
    ]);
    assert_eq!(
        json_in(&files, "compare a --to gate", 1)["charts"][0]["events"],
        json!(["coin", "push"])
    );
    let refusals =
        [("--to odd", "`escape` is no action"), ("--to gate --csv a", "cannot be written")];
    for (arguments, said) in refusals {
        let output = run_in(&files, &format!("chart compare a {arguments}"));
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains(said), "{output:?}");
    }
}
