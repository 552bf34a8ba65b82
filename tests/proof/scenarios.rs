//! The scenarios of `tests/scenarios/`, read from their files.

use std::path::{Path, PathBuf};

use property_tycoon::Rule;
use property_tycoon::edition::Edition;
use property_tycoon::notation::Scenario;

fn files() -> impl Iterator<Item = PathBuf> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/scenarios");
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|end| end == "scenario"))
}

/// Evidence for an unknown rule does not get past this.
fn open(path: PathBuf) -> Scenario {
    Scenario::open(&path).unwrap_or_else(|why| panic!("{path:?}: {why}"))
}

/// The lines that check something, by their first two words.
fn checks(text: &str) -> Vec<Vec<&str>> {
    let lines = text.lines().map(|line| line.split_whitespace().take(2).collect::<Vec<_>>());
    lines.filter(|words| matches!(words[..], ["expect" | "refuse", _])).collect()
}

#[test]
fn every_one_passes_and_reads_back_as_it_is_written() {
    for path in files() {
        let (text, scenario) = (std::fs::read_to_string(&path).unwrap(), open(path));
        let edition = scenario.edition(Path::new("")).unwrap().unwrap_or_else(Edition::standard);
        let (title, written) = (scenario.title(), scenario.to_string());
        let end = scenario.run(edition.clone()).unwrap_or_else(|error| panic!("{title}: {error}"));
        let rewritten: Scenario = written.parse().unwrap();
        assert_eq!(rewritten.run(edition), Ok(end), "{title}");
        assert_eq!((rewritten.title(), rewritten.rules()), (title, scenario.rules()));
        assert_eq!(checks(&written), checks(&text), "{title}");
    }
}

#[test]
fn every_rule_that_a_script_can_show_has_a_scenario_with_a_refusal() {
    let mut kept: Vec<_> = files().map(open).collect();
    assert!(kept.iter().all(|one| !one.title().is_empty() && !one.rules().is_empty()));
    kept.retain(|scenario| scenario.to_string().contains("\nrefuse "));
    let without: Vec<_> = (Rule::ALL.iter().copied())
        .filter(|&rule| rule < Rule::Bunco1)
        .filter(|rule| kept.iter().all(|scenario| !scenario.rules().contains(rule)))
        .collect();
    assert_eq!(without, [Rule::Setup4, Rule::Setup7]);
}
