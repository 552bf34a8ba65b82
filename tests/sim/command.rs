//! `tycoon simulate` and `tycoon tournament`, as they are typed.

use std::process::{Command, Output};

use serde_json::Value;

pub fn tycoon(words: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tycoon"));
    command.current_dir(env!("CARGO_MANIFEST_DIR")).args(words.split(' '));
    command
}

pub fn json(output: &Output) -> Value {
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    serde_json::from_slice(&output.stdout).unwrap()
}

#[test]
fn the_rows_add_up_to_the_json() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.csv");
    let mut command = tycoon("simulate --agents buyer,random --games 60 --threads 3 --json --csv");
    let report = json(&command.arg(&path).output().unwrap());
    let mut reader = csv::Reader::from_path(path).unwrap();
    let rows: Vec<std::collections::HashMap<String, String>> =
        reader.deserialize().map(Result::unwrap).collect();
    let column = |name: &'static str| rows.iter().map(move |row| row[name].parse::<f64>().unwrap());
    assert!(column("game").eq((1..=60).map(f64::from)));
    assert!(column("seat_1").eq([1.0, 2.0].repeat(30)));
    for name in ["limited", "rounds", "turns", "throws"] {
        assert_eq!(Some(column(name).sum()), report[name].as_f64(), "{name}");
    }
    let buyer = &report["agents"][0];
    assert_eq!(Some(column("win_1").sum()), buyer["wins"].as_f64());
    let fields: Vec<_> = buyer.as_object().unwrap().keys().collect();
    assert_eq!(fields, ["name", "wins", "share", "interval", "faults"]);
    assert!(report["seconds"].is_f64() && report["landings"].as_array().unwrap().len() == 40);
}

#[test]
fn the_tables_name_agents_groups_and_squares() {
    let text = |words| String::from_utf8(tycoon(words).output().unwrap().stdout).unwrap();
    let report = text("simulate --games 8");
    for expected in ["8 games from seed 1", "95% interval", "limit of 500", "Stations", "40 Turing"]
    {
        assert!(report.contains(expected), "no `{expected}` in {report}");
    }
    let ranking = text("tournament --agents random,buyer,random --games 20 --rounds 100");
    assert!(ranking.contains("1. buyer") && ranking.contains("Share against"), "{ranking}");
}

#[test]
fn bad_usage_is_named_and_prints_no_report() {
    for (words, cause) in [
        ("simulate --agents buyer,bayer", "no agent `bayer`"),
        ("simulate --agents buyer", "two to six"),
        ("simulate --agents buyer,exec:", "no program"),
        ("simulate --agents buyer,exec:'open", "not closed"),
        ("simulate --agents buyer,exec:./no-such-bot", "cannot start `exec:./no-such-bot`"),
        ("simulate --games 0", "--games"),
        ("simulate --rounds 0", "--rounds"),
        ("simulate --threads 0", "--threads"),
        ("simulate --bot-timeout nan", "--bot-timeout"),
        ("simulate --games 1 --csv no/such/folder.csv", "cannot write"),
        ("tournament --agents buyer", "needs that many entrants"),
    ] {
        let output = tycoon(words).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(said.contains(cause), "{words}: {said}");
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{words}");
    }
}

fn with_options(words: &str, options: &[&str]) -> Output {
    tycoon(words).args(options.iter().flat_map(|option| ["--option", option])).output().unwrap()
}

#[test]
fn an_option_plays_as_its_own_flag_does() {
    let options = ["trading cash", "bidders others", "rounds 30"];
    for (words, figure) in [
        ("simulate --agents random,random,random --games 9 --json", "landings"),
        ("tournament --agents random,buyer,easy --seats 3 --games 60 --json", "ranking"),
    ] {
        let figures = |flags: &str, options: &[&str]| {
            json(&with_options(&format!("{words}{flags}"), options))[figure].clone()
        };
        let by_flags = figures(" --trading cash --bidders others --rounds 30", &[]);
        assert_eq!(figures("", &options), by_flags, "{words}");
        assert_eq!(figures(" --trading cash", &options), by_flags, "{words}");
        assert_ne!(figures(" --rounds 30", &[]), by_flags, "{words}");
    }
    let summary = with_options("simulate --games 1", &options[..2]).stdout;
    let summary = String::from_utf8(summary).unwrap();
    assert!(summary.contains("Options: trading cash, bidders others and rounds 500."), "{summary}");
}

#[test]
fn a_misspelt_or_contradicted_option_is_bad_usage() {
    for (words, options, cause) in [
        ("simulate", &["trading gifts"][..], "`property` or `cash`, but found `gifts`"),
        ("simulate", &["rounds none"], "round limit"),
        ("simulate", &["rounds 5", "rounds 6"], "both `rounds 5` and `rounds 6`"),
        ("simulate --rounds 500", &["rounds 5"], "both `rounds 5` and `rounds 500`"),
        ("simulate --trading off", &["trading cash"], "both `trading cash` and `trading off`"),
        ("tournament --agents buyer,buyer --bidders others", &["bidders all"], "both `bidders"),
    ] {
        let output = with_options(words, options);
        let said = String::from_utf8_lossy(&output.stderr);
        assert!(said.contains(cause), "{words}: {said}");
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{words}");
    }
}

#[test]
fn help_lists_the_options_and_their_values() {
    let help = String::from_utf8(tycoon("simulate --help").output().unwrap().stdout).unwrap();
    for expected in ["trading off|property|cash", "rounds none|N", "worth wins. (END-6)"] {
        assert!(help.contains(expected), "no `{expected}` in {help}");
    }
}

#[cfg(unix)]
#[test]
fn ctrl_c_reports_exactly_the_first_games() {
    use std::io::{BufRead, BufReader};
    use std::process::Stdio;

    let mut command = tycoon("simulate --games 1000000000 --threads 2 --json");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut progress = String::new();
    BufReader::new(child.stderr.as_mut().unwrap()).read_line(&mut progress).unwrap();
    Command::new("sh").args(["-c", &format!("kill -INT {}", child.id())]).status().unwrap();
    let stopped = json(&child.wait_with_output().unwrap());
    assert!(progress.contains("of 1000000000 games"), "{progress}");
    assert_eq!(stopped["interrupted"], true);
    let whole =
        json(&tycoon(&format!("simulate --json --games {}", stopped["games"])).output().unwrap());
    assert_eq!((&stopped["agents"], &stopped["landings"]), (&whole["agents"], &whole["landings"]));
}
