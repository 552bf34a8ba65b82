//! The table of options, as text and as stored.

use std::collections::HashSet;

use property_tycoon::edition::Edition;
use property_tycoon::game::{Bidders, Game, Options, Setting, Snapshot, Trading};
use property_tycoon::notation::Scenario;
use serde_json::{Value, json};

fn only(setting: Setting) -> Options {
    let mut options = Options::default();
    options.set(setting);
    options
}

#[test]
fn a_setting_sets_the_field_that_it_names() {
    let mut options = Options::default();
    for text in ["trading property", " Bidders  OTHERS ", "rounds 7"] {
        options.set(text.parse().unwrap());
    }
    let rounds = options.rounds.map(u32::from);
    assert_eq!(
        (options.trading, options.bidders, rounds),
        (Trading::Property, Bidders::Others, Some(7))
    );
    options.set("rounds none".parse().unwrap());
    let chosen: Vec<_> = options.chosen().map(|setting| setting.to_string()).collect();
    assert_eq!(chosen, ["trading property", "bidders others"]);
}

#[test]
fn every_setting_survives_a_scenario_and_a_snapshot() {
    let mut seen = HashSet::new();
    for setting in Setting::all() {
        let options = only(setting);
        let line = format!("option {setting}\n");
        let scenario: Scenario = format!("players boot cat\n{line}").parse().unwrap();
        let is_default = options == Options::default();
        assert_eq!(scenario.to_string().contains(&line), !is_default, "{setting}");
        assert!(seen.insert(options) || is_default, "{setting} is the same as another");

        let game = scenario.run(Edition::standard()).unwrap();
        let stored = serde_json::to_string(&game.snapshot()).unwrap();
        let snapshot: Snapshot = serde_json::from_str(&stored).unwrap();
        let restored = Game::restore(Edition::standard(), &snapshot).unwrap();
        assert_eq!(restored.view().options(), options, "{setting}");
    }
    assert!(seen.len() >= 8, "{seen:?}");
}

#[test]
fn three_options_are_always_stored_and_any_other_only_when_chosen() {
    for setting in Setting::all() {
        let mut expected = json!({"trading": "off", "bidders": "all", "rounds": null});
        for chosen in only(setting).chosen().map(|setting| setting.to_string()) {
            let (word, value) = chosen.split_once(' ').unwrap();
            expected[word] =
                if word == "rounds" { value.parse().unwrap() } else { Value::from(value) };
        }
        assert_eq!(serde_json::to_string(&only(setting)).unwrap(), expected.to_string());
    }
}

#[test]
fn a_stored_option_may_be_absent_but_not_unknown() {
    let read = |text| serde_json::from_str::<Options>(text).map_err(|error| error.to_string());
    assert_eq!(read("{}"), Ok(Options::default()));
    assert!(read(r#"{"gravity": "off"}"#).unwrap_err().contains("unknown field `gravity`"));
    assert!(read(r#"{"trading": "gifts"}"#).unwrap_err().contains("unknown variant `gifts`"));
}

#[test]
fn a_misspelt_setting_gets_the_same_message_alone_and_in_a_scenario() {
    for (text, ending) in [
        ("gravity off", ", but found `gravity`"),
        ("", ", but found the end of the line"),
        ("trading gifts", "expected `off` or `property` or `cash`, but found `gifts`"),
        ("bidders", "expected `all` or `others`, but found the end of the line"),
        ("bidders 1", "expected `all` or `others`, but found `1`"),
        ("rounds 0", "expected a number from 1 to 1000000000, but found `0`"),
        ("rounds 5 6", "expected the end of the line, but found `6`"),
    ] {
        let alone = text.parse::<Setting>().unwrap_err().to_string();
        assert!(alone.ends_with(ending), "{alone}");
        let in_scenario = format!("option {text}").parse::<Scenario>().unwrap_err();
        assert_eq!(in_scenario.to_string(), format!("line 1: {alone}"));
    }
}
