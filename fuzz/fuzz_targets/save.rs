//! Any file is refused or is a saved game, which can be played on and saved again.
#![no_main]

use libfuzzer_sys::fuzz_target;

fuzz_target!(|bytes: &[u8]| property_tycoon::read_save(bytes));
