//! Any actions, legal or not, keep every invariant, and exactly the listed ones are accepted.
#![no_main]

#[path = "../../tests/proof/arbitrary.rs"]
mod arbitrary;

use libfuzzer_sys::fuzz_target;
use property_tycoon::edition::Edition;

fuzz_target!(|bytes: &[u8]| {
    let Some((&table, moves)) = bytes.split_first_chunk() else { return };
    let mut game = arbitrary::open(Edition::standard(), table);
    for &next in moves.as_chunks().0 {
        if let Err(violation) = arbitrary::attempt(&mut game, next) {
            panic!("{violation}\n{}", game.scenario());
        }
    }
});
