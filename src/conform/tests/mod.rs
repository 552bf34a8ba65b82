//! Testing the tester, on our own machine with faults planted in it.

mod faults;

use std::path::Path;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use serde_json::Value;

use super::bench::Program;
use super::{Examination, Failure, Findings, Profile, Server};
use crate::Rule::{self, *};
use crate::agent::Breakdown;
use crate::dice::Seed;
use crate::edition::Edition;
use crate::notation::Scenario;
use crate::verify::report::page::Mark;
use faults::{FAULTS, Fault, HOUSE_FAULTS, READINGS, Twist};

/// Far fewer than a real run has, to be quick.
const GAMES: usize = 60;

/// Has the last word on an answer, knowing the line that it is to.
type Filter = fn(&str, String) -> Result<String, Breakdown>;

struct Planted {
    server: Server,
    twists: Vec<Twist>,
    filter: Filter,
}

impl Program for Planted {
    fn ask(&mut self, line: String) -> Result<String, Breakdown> {
        let answer = (self.server).answer_by(&line, |game, input, events| {
            faults::play(&self.twists, game, input, events)
        });
        (self.filter)(&line, answer.unwrap())
    }
}

fn examination(profile: Profile) -> Examination<'static> {
    static NEVER: AtomicBool = AtomicBool::new(false);
    Examination {
        profile,
        seed: Seed(1),
        games: GAMES,
        edition: (None, Edition::standard()),
        time: Duration::from_secs(3600),
        stop: &NEVER,
    }
}

fn filtered(profile: Profile, faults: &[Fault], filter: Filter) -> Findings {
    let twists = faults.iter().map(|fault| fault.2).collect();
    examination(profile).run(&mut Planted { server: Server::default(), twists, filter }, |_, _| ())
}

fn examined(profile: Profile, faults: &[Fault]) -> Findings {
    filtered(profile, faults, |_, answer| Ok(answer))
}

fn planted(rules: &[Rule]) -> Vec<Fault> {
    FAULTS.iter().copied().filter(|fault| rules.contains(&fault.0)).collect()
}

/// The answer without these fields, at any depth.
fn without(fields: &[&str], answer: &str) -> Result<String, Breakdown> {
    fn prune(fields: &[&str], value: &mut Value) {
        if let Some(object) = value.as_object_mut() {
            object.retain(|key, _| !fields.contains(&key.as_str()));
            object.values_mut().for_each(|it| prune(fields, it));
        }
        value.as_array_mut().into_iter().flatten().for_each(|it| prune(fields, it));
    }
    let mut value = serde_json::from_str(answer).unwrap();
    prune(fields, &mut value);
    Ok(value.to_string())
}

/// Each fault is blamed, and each failure is short, replays, and blames a fault among its few rules.
#[track_caller]
fn assert_blames(failures: &[Failure], faults: &[Fault]) {
    let blamed: Vec<_> = failures.iter().map(|failure| &failure.rules).collect();
    for (rule, what, _) in faults {
        assert!(blamed.iter().any(|rules| rules.contains(rule)), "{what}: {blamed:?}");
    }
    for failure in failures {
        let text = failure.scenario.to_string();
        assert!(
            faults.iter().any(|fault| failure.rules.contains(&fault.0)),
            "{}: {text}",
            faults[0].1
        );
        assert!(failure.rules.len() <= 4 && failure.moves <= 12, "{text}");
        assert_ne!(failure.expected, failure.got);
        let scenario: Scenario = text.parse().unwrap();
        assert!(scenario.run_in(Path::new(""), Edition::standard()).is_ok(), "{text}");
    }
}

#[test]
fn our_own_machine_passes_every_rule_that_the_protocol_can_show() {
    let findings = examined(Profile::All, &[]);
    assert!(findings.has_passed() && findings.passed.len() == findings.scenarios);
    assert_eq!(
        Vec::from_iter(findings.marked(Mark::NotShown)),
        [Setup2, Setup4, Setup7, House1, House11]
    );
}

#[test]
fn each_planted_fault_is_caught_and_rightly_blamed() {
    for &fault in FAULTS {
        let findings = examined(Profile::Brief, &[fault]);
        assert_blames(&findings.failures, &[fault]);
        assert_eq!(findings.mark(fault.0), Mark::Fail, "{}", fault.1);
    }
}

#[test]
fn one_fault_does_not_hide_the_others() {
    let faults = planted(&[Move4, Land1, Rent2, Rent4, Rent7, Build3, Build5, Funds2, Jail2, End5]);
    assert_blames(&examined(Profile::Brief, &faults).failures, &faults);
}

#[test]
fn another_fair_reading_is_reported_and_fails_only_under_all() {
    let findings = examined(Profile::Brief, READINGS);
    assert!(findings.has_passed());
    assert_blames(&findings.differences, READINGS);
    assert_blames(&examined(Profile::All, READINGS).failures, READINGS);
}

#[test]
fn a_house_rule_played_wrongly_fails_only_under_all() {
    assert!(examined(Profile::Brief, HOUSE_FAULTS).has_passed());
    assert_blames(&examined(Profile::All, HOUSE_FAULTS).failures, HOUSE_FAULTS);
}

#[test]
fn a_program_that_knows_no_house_rule_and_does_not_say_so_keeps_the_brief() {
    struct Unaware(Server);

    impl Program for Unaware {
        fn ask(&mut self, line: String) -> Result<String, Breakdown> {
            let mut line: Value = serde_json::from_str(&line).unwrap();
            if let Some(options) = line.get_mut("options").and_then(Value::as_object_mut) {
                assert!(
                    options.iter().all(|(word, value)| value.is_string() == (word != "rounds"))
                );
                options.retain(|word, _| matches!(&**word, "trading" | "bidders" | "rounds"));
            }
            Ok(self.0.answer(&line.to_string()).unwrap_or(r#"{"refused": true}"#.to_owned()))
        }
    }

    let findings = examination(Profile::Brief).run(&mut Unaware(Server::default()), |_, _| ());
    assert!(findings.has_passed(), "{}", findings.verdict());
    assert_eq!([House3, Rent1].map(|rule| findings.mark(rule)), [Mark::Differs, Mark::Pass]);
}

#[test]
fn a_field_that_is_left_out_shows_nothing_and_a_fault_in_it_is_blamed_where_it_comes_out() {
    let faults = planted(&[Jail4]);
    let terse: Filter = |_, it| without(&["jailed", "lapped", "worth"], &it);
    assert_blames(&filtered(Profile::Brief, &faults, terse).failures, &faults);
    let findings = filtered(Profile::All, &[], terse);
    assert!(findings.has_passed());
    assert_eq!(
        (findings.mark(Move5), findings.left_out),
        (Mark::NotShown, vec!["lapped", "jailed", "worth"])
    );
}

#[test]
fn what_is_unsupported_is_not_blamed_and_nothing_at_all_is_no_pass() {
    const UNSUPPORTED: &str = r#"{"unsupported": true}"#;
    let no_trading: Filter =
        |line, it| Ok(if line.contains("\"trade ") { UNSUPPORTED.into() } else { it });
    let findings = filtered(Profile::All, &[], no_trading);
    assert!(findings.has_passed() && findings.unsupported > 0);
    assert_eq!([Trade1, Rent1].map(|rule| findings.mark(rule)), [Mark::NotShown, Mark::Pass]);

    let findings = filtered(Profile::All, &[], |_, _| Ok(UNSUPPORTED.into()));
    assert!(!findings.has_passed() && findings.failures.is_empty());
}

#[test]
fn a_hang_on_one_action_is_blamed_on_its_rule_and_the_rest_is_still_tested() {
    let stalls: Filter =
        |line, answer| match line.contains("\"redeem ") && !answer.contains("refused") {
            true => Err(Breakdown::Stalled(Duration::from_secs(2))),
            false => Ok(answer),
        };
    let mut faults = planted(&[Rent4]);
    let findings = filtered(Profile::Brief, &faults, stalls);
    faults.push((Funds6, "lifting a mortgage hangs", faults[0].2));
    assert_blames(&findings.failures, &faults);
    assert_eq!((findings.halt, findings.games), (None, GAMES));
}

#[test]
fn the_report_names_the_broken_rule_and_a_programs_words_stay_text() {
    let shouts: Filter = |_, answer| Ok(answer.replace("\"vote\"", "\"<script>\\u001b\""));
    let page = filtered(Profile::All, &planted(&[Rent7]), shouts).html("<b>mine".to_owned());
    let (opening, _) = page.split_once("<nav>").unwrap();
    assert!(opening.contains("Failed, most likely on RENT-7") && opening.contains("&lt;b&gt;mine"));
    assert!(opening.contains("Rule 26. Staying in jail</a><span class=\"fail\">"));
    assert!(
        page.contains("&lt;script&gt;") && !page.contains("<script") && !page.contains('\u{1b}')
    );
    for link in page.split(" href=\"#").skip(1).filter_map(|rest| rest.split('"').next()) {
        assert_eq!(page.matches(&format!(" id=\"{link}\"")).count(), 1, "{link}");
    }
}
