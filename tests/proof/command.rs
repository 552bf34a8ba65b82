//! `tycoon check`, and `tycoon verify` as far as it can be tried without the wait. `.ci/run` runs
//! that whole.

use std::path::Path;
use std::process::Command;

#[test]
fn a_report_that_cannot_be_written_is_refused_before_any_work() {
    let folder = tempfile::tempdir().unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_tycoon"))
        .current_dir(folder.path())
        .args(["verify", "--json", "--report", "missing/report.html"])
        .output()
        .unwrap();
    let complaint = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
    assert!(complaint.starts_with("error: cannot write missing/report.html: "), "{complaint}");
}

/// Runs the program in a folder, and gives its exit status, its output and its complaints.
fn tycoon(folder: &Path, arguments: &[&str]) -> (Option<i32>, String, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tycoon"));
    let output = command.current_dir(folder).args(arguments).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code(), text(output.stdout), text(output.stderr))
}

#[test]
fn only_a_claim_that_holds_has_status_0() {
    for (claim, seconds, status, verdict, complete) in [
        ("always everyone cash <= 1", "600", 0, "holds", true),
        ("sometimes cat out", "600", 0, "holds", false),
        ("never cat out", "600", 1, "broken", false),
        ("always everyone cash <= 1", "0", 1, "unknown", false),
    ] {
        let arguments = ["check", claim, "--edition", "tiny-plain", "--seconds", seconds, "--json"];
        let (code, output, _) = tycoon(Path::new("."), &arguments);
        let json: serde_json::Value = serde_json::from_str(&output).unwrap();
        assert_eq!((code, &json["verdict"]), (Some(status), &verdict.into()), "{claim}");
        assert!(json["complete"] == complete && json["states"].is_u64(), "{json}");
        assert_eq!(json["scenario"].is_string(), claim.ends_with("out"));
    }
}

#[test]
fn what_is_printed_replays_from_any_folder_on_the_users_edition() {
    let folder = tempfile::tempdir().unwrap();
    let (here, elsewhere) = (folder.path(), folder.path().join("elsewhere"));
    tycoon(here, &["data", "export", "mine", "--data", "pier"]);
    std::fs::write(here.join("from.scenario"), "edition mine\nplayers spoon cat\nspoon roll 2 3")
        .unwrap();
    std::fs::create_dir(&elsewhere).unwrap();
    for start in [["--data", "mine"], ["--from", "from.scenario"]] {
        let (_, output, _) = tycoon(here, &[&["check", "never cat at 6"][..], &start].concat());
        assert!(output.contains("mine\n") && output.contains("None is shorter"), "{output}");
        std::fs::write(elsewhere.join("game.scenario"), output).unwrap();
        assert_eq!(tycoon(&elsewhere, &["scenario", "game.scenario"]).0, Some(0));
    }
}

#[test]
fn a_mistyped_claim_and_a_missing_edition_are_bad_input() {
    let (code, output, complaint) = tycoon(Path::new("."), &["check", "never square 40 hotle"]);
    assert_eq!((code, output.as_str()), (Some(2), ""));
    assert!(complaint.starts_with("error: column 17: "), "{complaint}");
    assert!(complaint.ends_with("^^^^^\n  did you mean `never square 40 hotel`?\n"), "{complaint}");
    assert_eq!(tycoon(Path::new("."), &["verify", "--data", "missing"]).0, Some(2));
}
