//! The scenarios of `tests/scenarios/`, read from their files.

use std::path::Path;

use property_tycoon::Rule;
use property_tycoon::edition::Edition;
use property_tycoon::notation::Scenario;

fn kept() -> Vec<Scenario> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/scenarios");
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| path.extension().is_some_and(|end| end == "scenario"));
    // Evidence for an unknown rule does not get past this.
    paths
        .map(|path| Scenario::open(&path).unwrap_or_else(|why| panic!("{path:?}: {why}")))
        .collect()
}

#[test]
fn every_one_passes_and_reads_back_as_it_is_written() {
    for scenario in kept() {
        let edition = scenario.edition(Path::new("")).unwrap().unwrap_or_else(Edition::standard);
        let title = scenario.title();
        let end = scenario.run(edition.clone()).unwrap_or_else(|error| panic!("{title}: {error}"));
        let rewritten: Scenario = scenario.to_string().parse().unwrap();
        assert_eq!(rewritten.run(edition), Ok(end), "{title}");
    }
}

#[test]
fn every_rule_that_a_script_can_show_has_a_scenario_with_a_refusal() {
    let mut kept = kept();
    assert!(kept.iter().all(|one| !one.title().is_empty() && !one.rules().is_empty()));
    kept.retain(|scenario| scenario.to_string().contains("\nrefuse "));
    let without: Vec<_> = (Rule::ALL.iter().copied())
        .filter(|&rule| rule < Rule::Bunco1)
        .filter(|rule| kept.iter().all(|scenario| !scenario.rules().contains(rule)))
        .collect();
    assert_eq!(without, [Rule::Setup4, Rule::Setup7]);
}
