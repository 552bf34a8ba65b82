//! Any bytes from another machine are refused or are a message, which never ends a host's game.
#![no_main]

use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| property_tycoon::hear_messages(bytes));
