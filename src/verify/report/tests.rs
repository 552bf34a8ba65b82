//! The report, made from all the evidence and the smaller models.

use std::sync::LazyLock;

use super::*;
use crate::verify::evidence::Told;

/// The models that are quick enough for every test run, and the size of each. A change of size
/// means that the rules allow something new, or no longer allow something.
const SMALL_MODELS: &[(&str, usize)] = &[
    ("building", 6_473),
    ("rents", 5_736),
    ("stations", 2_774),
    ("utilities", 5_636),
    ("endless-cards", 6_012),
    ("repairs", 5_765),
    ("auction-of-others", 10_143),
];

static REPORT: LazyLock<Report> = LazyLock::new(|| {
    let is_small = |model: &dyn Checkable| SMALL_MODELS.iter().any(|small| small.0 == model.name());
    let games = GAMES.iter().map(|game| GameReport::run(game, &is_small, &|_| ()));
    Report { games: games.collect(), survey: None }
});

/// The faults, but for the transitions that only the larger models take.
fn faults(report: &Report) -> Vec<String> {
    report.faults().into_iter().filter(|fault| !fault.starts_with("no model takes")).collect()
}

#[test]
fn every_rule_has_evidence_and_all_of_it_passes() {
    assert_eq!(faults(&REPORT), [""; 0]);
    assert!(REPORT.rules().all(|(rule, game)| game.keeps(rule)));
}

#[test]
fn the_small_models_keep_their_sizes() {
    let sizes: Vec<_> = REPORT.models().map(|model| (model.name, model.states)).collect();
    assert_eq!(sizes, SMALL_MODELS);
}

#[test]
fn a_rule_without_a_scenario_and_a_transition_never_taken_are_faults() {
    let mut report = REPORT.clone();
    let game = &mut report.games[0];
    game.evidence.retain(|evidence| evidence.is_trial || !evidence.rules.contains(&Rule::Move1));
    game.models.clear();
    assert_eq!(faults(&report), ["MOVE-1 has no scenario"]);
    assert!(report.faults().iter().any(|fault| fault.starts_with("no model takes `Rolling")));
    assert_eq!(report.json()["passed"], false);
}

#[test]
fn a_failing_scenario_fails_its_rules_and_its_text_stays_text() {
    use crate::notation::scenario::BuiltIn;
    let text = "title <script>\nrules RENT-1\nplayers boot cat\nexpect parking 1";
    let mut failing = Evidence::of_scenario(BuiltIn { name: "wrong", text });
    failing.steps.push(Told { comment: "<!--rules-->".to_owned(), ..Told::default() });
    let mut report = REPORT.clone();
    report.games[0].evidence.push(failing);
    assert_eq!(faults(&report), ["wrong: line 4: expected `parking 1`, but found `parking 0`"]);
    assert!(!report.games[0].keeps(Rule::Rent1));
    let page = report.html();
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script") && !page.contains("<!--"));
}

#[test]
fn the_page_stands_alone_and_every_link_in_it_leads_somewhere() {
    let page = REPORT.html();
    let values =
        |attribute| page.split(attribute).skip(1).filter_map(|rest| rest.split('"').next());
    let mut ids: Vec<_> = values(" id=\"").collect();
    ids.sort_unstable();
    assert!(ids.windows(2).all(|pair| pair[0] != pair[1]), "an id is used twice");
    assert!(values(" href=\"").count() >= Rule::ALL.len());
    for link in values(" href=\"") {
        assert!(link.strip_prefix('#').is_some_and(|id| ids.contains(&id)), "{link}");
    }
    assert!(!page.contains(" src=") && !page.contains("url("));
    assert!(page.contains("Refused: nothing comes after a hotel (BUILD-5)."));
}

#[test]
fn the_page_opens_with_how_to_repeat_it_and_follows_the_clients_rules_with_pictures() {
    let page = REPORT.html();
    let (opening, rest) = page.split_once("<nav>").unwrap();
    for words in ["checks failed", env!("CARGO_PKG_VERSION"), "standard", "2018", "<code>tycoon"] {
        assert!(opening.contains(words), "{words}");
    }
    let numbered: Vec<_> = rest.split("<h3 id=\"client-").skip(1).collect();
    assert_eq!(numbered.len(), 27);
    for (number, part) in (1..).zip(numbered) {
        assert!(part.starts_with(&format!("{number}\"")) && part.contains("<figure>"), "{number}");
    }
    let comes_from = |number| requirements::comes_from(Rule::Jail1, number);
    assert_eq!([5, 24, 26].map(comes_from), [true, false, true]);
}

#[test]
fn the_json_has_the_promised_fields() {
    let json = REPORT.json();
    assert_eq!(json["rules"][0]["id"], "SETUP-1");
    assert!(json["rules"][0]["scenarios"].as_u64() > Some(0));
    assert!(json["transitions"]["total"].as_u64() > json["transitions"]["covered"].as_u64());
    let model = &json["models"][0];
    assert_eq!((&model["name"], &model["complete"]), (&"building".into(), &true.into()));
    assert!(model["states"].is_u64() && model["properties"].as_u64() > Some(17));
}
