//! `tycoon verify`, as far as it can be tried without the wait. `.ci/run` runs it whole.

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
