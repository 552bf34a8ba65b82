//! The scenario format: what passes, what fails, and what is bad input.

use property_tycoon::edition::Edition;
use property_tycoon::notation::Scenario;

fn outcome(script: &str) -> String {
    let played = script.parse::<Scenario>().and_then(|scenario| scenario.run(Edition::standard()));
    played.map_or_else(|error| error.to_string(), |_| "passed".to_owned())
}

fn at_a_table_of_two(script: &str) -> String {
    outcome(&format!("players boot cat\n{script}"))
}

#[test]
fn a_failure_names_the_line_and_both_sides() {
    for (script, message) in [
        ("expect boot cash 10", "line 2: expected `boot cash 10`, but found `boot cash 1500`"),
        ("expect winner cat", "line 2: expected `winner cat`, but found `waiting boot roll`"),
        ("expect cat out", "line 2: expected `cat out`, but found the cat still in the game"),
        (
            "expect deck pot-luck 2",
            "line 2: expected `deck pot-luck 2`, but found `deck pot-luck 1`",
        ),
        (
            "refuse boot roll 1 2",
            "line 2: expected `boot roll 1 2` to be refused, but found it legal",
        ),
        (
            "\nboot buy",
            "line 3: expected `boot buy` to be legal, but found it refused at `waiting boot roll`: no property is on offer (BUY-1)",
        ),
    ] {
        assert_eq!(at_a_table_of_two(script), message);
    }
}

/// Every scenario leans on this: a fact that could not be false would be evidence of nothing.
#[test]
fn every_kind_of_fact_can_be_false() {
    let game = "given boot lapped\ngiven boot owns 2 4 6\ngiven square 2 houses 1\n\
        given square 6 mortgaged\ngiven cat jailed 1\ngiven cat holds pot-luck 16\ngiven parking 5";
    for (fact, found) in [
        ("boot cash 1499", "boot cash 1500"),
        ("boot worth 1500", "boot worth 1770"),
        ("boot at 2", "boot at 1"),
        ("boot unlapped", "boot lapped"),
        ("cat lapped", "cat unlapped"),
        ("boot owns 2 4", "boot owns 2 4 6"),
        ("cat owns 2", "cat owns nothing"),
        ("cat free", "cat jailed 1"),
        ("boot jailed 1", "boot free"),
        ("cat holds 0", "cat holds 1"),
        ("parking 0", "parking 5"),
        ("square 2 hotel", "square 2 houses 1"),
        ("square 6 unmortgaged", "square 6 mortgaged"),
        ("square 2 mortgaged", "square 2 unmortgaged"),
        ("round 2", "round 1"),
        ("deck pot-luck 1 3", "deck pot-luck 1 2"),
        ("waiting cat roll", "waiting boot roll"),
        ("waiting boot manage", "waiting boot roll"),
    ] {
        let message = format!("line 9: expected `{fact}`, but found `{found}`");
        assert_eq!(at_a_table_of_two(&format!("{game}\nexpect {fact}")), message);
    }
    for (cash, expected, found) in [(1500, "boot", "boot cat"), (1501, "boot cat", "boot")] {
        assert_eq!(
            at_a_table_of_two(&format!(
                "given boot cash {cash}\ntime-up\nexpect winner {expected}"
            )),
            format!("line 4: expected `winner {expected}`, but found `winner {found}`")
        );
    }
}

#[test]
fn bad_input_names_the_line_and_the_cause() {
    for (script, message) in [
        ("spoon buy", "line 2: the spoon is not on a `players` line above"),
        ("given boot at 41", "line 2: there is no square 41 on a board of 40"),
        ("given boot worth 5", "line 2: `boot worth 5` can be expected, but not given"),
        ("boot roll 1 2\ngiven parking 5", "line 3: `given` comes before the first action"),
        ("rules MOVE-9", "line 2: expected a rule's id, such as `MOVE-1`, but found `MOVE-9`"),
        ("given deck pot-luck 17", "line 2: there is no card 17 among the 16 of `pot-luck`"),
        (
            "given boot owns 2\ngiven cat owns 2",
            "line 3: the given position breaks a rule: square 2 has two owners",
        ),
    ] {
        assert_eq!(at_a_table_of_two(script), message);
    }
    for (given, cause) in [
        ("boot jailed 2", "it cannot be the turn of the boot"),
        ("cat out", "fewer than two players"),
        ("square 2 houses 1", "square 2 has buildings"),
        ("square 2 mortgaged", "square 2 is mortgaged"),
        ("boot holds pot-luck 1", "each card is in its deck"),
    ] {
        let message = at_a_table_of_two(&format!("given {given}"));
        let start = format!("line 2: the given position breaks a rule: {cause}");
        assert!(message.starts_with(&start), "{message}");
    }
    assert_eq!(outcome(""), "line 1: there is no `players` line");
}

#[test]
fn a_refusal_may_be_held_to_its_rule() {
    let wrong = "line 2: expected `boot buy` to be refused by JAIL-1, but found it refused by BUY-1: no property is on offer";
    for (script, result) in [
        ("refuse boot buy by BUY-1\nrefuse cat roll BY setup-5", "passed"),
        ("refuse boot trade cat 2 for 4 by TRADE-1", "passed"),
        ("refuse boot buy by JAIL-1", wrong),
        (
            "refuse boot buy by",
            "line 2: expected a rule's id, such as `MOVE-1`, but found the end of the line",
        ),
    ] {
        assert_eq!(at_a_table_of_two(script), result);
    }
}

#[test]
fn rounds_are_counted_without_a_round_limit() {
    let script = "given round 7\ngiven turn cat\ncat roll 1 2\ncat end\nexpect round 8";
    assert_eq!(at_a_table_of_two(script), "passed");
}

#[test]
fn a_file_reads_the_same_however_an_editor_saved_it() {
    let text = "Players Boot, Cat\r\ngiven\tboot cash £1,000 # a comment\r\nexpect boot cash 1000";
    let utf16: Vec<u8> =
        [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let latin: Vec<u8> = text.chars().map(|c| c as u8).collect();
    let file = tempfile::NamedTempFile::new().unwrap();
    for bytes in [
        format!("\u{feff}{text}").into_bytes(),
        text.replace("\r\n", "\r").into_bytes(),
        utf16,
        latin,
    ] {
        std::fs::write(file.path(), bytes).unwrap();
        assert_eq!(Scenario::open(file.path()), text.parse());
        assert!(Scenario::open(file.path()).unwrap().run(Edition::standard()).is_ok());
    }
}

#[cfg(feature = "cli")]
#[test]
fn the_command_exits_with_the_worst_result() {
    let folder = tempfile::tempdir().unwrap();
    let run = |script: &str| {
        std::fs::write(folder.path().join("a.scenario"), format!("players boot cat\n{script}"))
            .unwrap();
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_tycoon"));
        let output =
            command.current_dir(folder.path()).args(["scenario", "a.scenario"]).output().unwrap();
        (
            output.status.code().unwrap(),
            String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
        )
    };
    assert_eq!(run("title Nothing happens"), (0, "ok    a.scenario  Nothing happens\n".to_owned()));
    assert_eq!(
        run("expect parking 1"),
        (1, "FAIL  a.scenario:2: expected `parking 1`, but found `parking 0`\n".to_owned())
    );
    assert_eq!(
        run("boot end now"),
        (2, "error: a.scenario:2: expected the end of the line, but found `now`\n".to_owned())
    );

    for (name, line) in [("ok", ""), ("fails", "expect parking 1"), ("bad", "boot end now")] {
        std::fs::write(folder.path().join(name), format!("players boot cat\n{line}")).unwrap();
    }
    for (files, worst) in [(["ok", "fails", "ok"], 1), (["bad", "fails", "ok"], 2)] {
        let mut command = std::process::Command::new(env!("CARGO_BIN_EXE_tycoon"));
        let output = command.current_dir(folder.path()).arg("scenario").args(files).output();
        assert_eq!(output.unwrap().status.code(), Some(worst), "{files:?}");
    }
}
