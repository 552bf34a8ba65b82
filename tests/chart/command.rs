//! What the command prints, and what it refuses.

use super::{chart, run};

/// The status and the complaint.
fn refusal(arguments: &str) -> (Option<i32>, String) {
    let output = run(arguments);
    assert_eq!(output.stdout, b"");
    (output.status.code(), String::from_utf8(output.stderr).unwrap())
}

fn with_scenario<T>(text: &str, test: impl FnOnce(&str) -> T) -> T {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let path = folder.path().join("a.scenario");
    std::fs::write(&path, text).unwrap();
    let path = path.strip_prefix(env!("CARGO_MANIFEST_DIR")).unwrap_or(&path);
    test(&format!("--scenario {}", path.display()))
}

#[test]
fn bunco_in_each_language() {
    for format in ["mermaid", "dot", "scxml"] {
        insta::assert_snapshot!(format, chart(&format!("--game bunco --format {format}")));
    }
}

#[test]
fn each_format_has_property_tycoons_states_guards_and_actions() {
    for format in ["mermaid", "dot", "scxml", "svg"] {
        let text = chart(&format!("--format {format}"));
        for words in ["RaisingFunds", "third double", "token to jail", "mortgage", "miss a turn"] {
            assert!(text.contains(words), "{format} lacks {words}");
        }
    }
}

#[test]
fn a_scenario_is_a_sequence_diagram_whose_title_stays_text() {
    let text = "title <b>Tax</b>; end %% it\nplayers boot cat\ngiven boot cash 300\n\
        refuse cat roll 1 2\nboot roll 1 3\nexpect boot cash 100\ntime-up";
    insta::assert_snapshot!(with_scenario(text, chart));
}

#[test]
fn a_scenario_that_fails_or_is_misspelled_prints_no_diagram() {
    let (status, complaint) = with_scenario("players boot cat\nexpect boot cash 1", refusal);
    assert_eq!(status, Some(1));
    assert!(complaint.contains("a.scenario:2: expected `boot cash 1`"), "{complaint}");
    let (status, complaint) = with_scenario("players boot cat\nboot rol 1 2", refusal);
    assert_eq!(status, Some(2));
    assert!(complaint.contains("a.scenario:2:"), "{complaint}");
}

#[test]
fn flags_that_do_not_fit_are_bad_usage() {
    for (arguments, cause) in [
        ("--format png", "possible values: mermaid, dot, scxml, svg"),
        ("--format svg --fold Rolling", "`Rolling` is not a superstate; those are Playing, Turn,"),
        ("--format dot --fold Turn", "--fold needs --format svg"),
        ("--format svg --scenario tests/scenarios/tax.scenario", "only as --format mermaid"),
        ("--scenario nowhere.scenario", "nowhere.scenario: "),
    ] {
        let (status, complaint) = refusal(arguments);
        assert_eq!(status, Some(2));
        assert!(complaint.contains(cause), "{complaint}");
    }
}
