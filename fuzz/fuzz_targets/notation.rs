//! Any text is an action that reads back the same once written, or gets a message.
#![no_main]

use libfuzzer_sys::fuzz_target;
use property_tycoon::game::Action;

fuzz_target!(|text: &str| {
    match text.parse::<Action>() {
        Ok(action) => assert_eq!(action.to_string().parse(), Ok(action)),
        Err(misspelling) => assert!(!misspelling.to_string().is_empty()),
    }
});
