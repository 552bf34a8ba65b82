//! Telling states apart without keeping them.

use std::hash::{BuildHasher, Hash, Hasher};

use ahash::{AHashSet, AHasher, RandomState};

/// A table for each value of a fingerprint's twelve further bits, which so take no room. A small
/// table also grows without the memory of all being needed twice over.
const TABLES: u64 = 1 << 12;

/// 76 bits of hash. Among 100 million states, two share one less than once in ten million times.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Fingerprint {
    table: u16,
    key: u64,
}

impl Fingerprint {
    pub fn of(state: &impl Hash) -> Self {
        // Fixed, so that every run is the same.
        let seeds = [RandomState::with_seeds(1, 2, 3, 4), RandomState::with_seeds(5, 6, 7, 8)];
        let mut pair = Pair(seeds[0].build_hasher(), seeds[1].build_hasher());
        state.hash(&mut pair);
        Self { table: (pair.1.finish() % TABLES) as u16, key: pair.finish() }
    }
}

/// Two hashers, fed in one pass.
struct Pair(AHasher, AHasher);

impl Hasher for Pair {
    fn finish(&self) -> u64 {
        self.0.finish()
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
        self.1.write(bytes);
    }

    fn write_u64(&mut self, number: u64) {
        self.0.write_u64(number);
        self.1.write_u64(number);
    }

    fn write_u8(&mut self, number: u8) {
        self.write_u64(number.into());
    }

    fn write_usize(&mut self, number: usize) {
        self.write_u64(number as u64);
    }
}

/// A set of fingerprints.
pub(super) struct Seen(Vec<AHashSet<u64>>);

impl Default for Seen {
    fn default() -> Self {
        Self(vec![AHashSet::new(); TABLES as usize])
    }
}

impl Seen {
    /// A place takes nine bytes, and a table that has just doubled is seven sixteenths full.
    pub const MOST_BYTES_EACH: usize = 21;

    pub fn contains(&self, print: Fingerprint) -> bool {
        self.0[usize::from(print.table)].contains(&print.key)
    }

    /// Says whether it is new.
    pub fn insert(&mut self, print: Fingerprint) -> bool {
        self.0[usize::from(print.table)].insert(print.key)
    }
}
