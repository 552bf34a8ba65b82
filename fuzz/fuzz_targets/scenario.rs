//! Any text is refused or is a scenario, which keeps the rules and does the same once rewritten.
#![no_main]

use libfuzzer_sys::fuzz_target;
use property_tycoon::edition::Edition;
use property_tycoon::notation::Scenario;

fuzz_target!(|text: &str| {
    let Ok(scenario) = text.parse::<Scenario>() else { return };
    let written = scenario.to_string();
    let again: Scenario = written.parse().unwrap_or_else(|error| panic!("{error}\n{written}"));
    assert_eq!(again.to_string(), written);
    // The edition that it names is not looked for, so that no input can lead to a file.
    let game = scenario.run(Edition::standard()).ok();
    assert_eq!(again.run(Edition::standard()).ok(), game);
    if let Some(game) = game {
        assert_eq!(game.validate(), Ok(()));
    }
});
