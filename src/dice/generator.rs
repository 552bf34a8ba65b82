//! The source of all chance.

use std::fmt;
use std::num::ParseIntError;
use std::str::FromStr;

use rand::rngs::SysRng;
use rand::{Rng, SeedableRng, TryRng};
use rand_xoshiro::{SplitMix64, Xoshiro256PlusPlus};
use serde::{Deserialize, Serialize};

use super::Throw;

/// A number that fixes every throw and shuffle of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Seed(pub u64);

impl Seed {
    /// A seed that nobody can foresee, from the operating system.
    pub fn from_system() -> Self {
        use std::hash::{BuildHasher, RandomState};
        Self(
            SysRng
                .try_next_u64()
                .unwrap_or_else(|_| RandomState::new().hash_one(std::time::SystemTime::now())),
        )
    }

    /// The seed of a numbered part (a game of a tournament, an agent of a game), which is
    /// unrelated to the seeds of the other parts.
    pub fn part(self, number: u64) -> Self {
        let scrambled = SplitMix64::seed_from_u64(self.0).next_u64();
        Self(SplitMix64::seed_from_u64(scrambled ^ number).next_u64())
    }
}

impl FromStr for Seed {
    type Err = ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self)
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// Xoshiro256++, with the few draws that the games need.
///
/// `rand` does not promise that its ranges and shuffles stay the same from version to version.
/// A stored generator must go on to the same throws for ever, so those two are defined here.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Generator(Xoshiro256PlusPlus);

/// A generator as it is saved. The state of all zeros, which would give zeros for ever, is refused.
#[derive(Serialize, Deserialize)]
#[serde(transparent)]
struct Stored(Xoshiro256PlusPlus);

impl TryFrom<Stored> for Generator {
    type Error = &'static str;

    fn try_from(Stored(state): Stored) -> Result<Self, Self::Error> {
        let mut advanced = state.clone();
        advanced.next_u64();
        if advanced == state { Err("the dice generator is stuck") } else { Ok(Self(state)) }
    }
}

impl From<Generator> for Stored {
    fn from(generator: Generator) -> Self {
        Self(generator.0)
    }
}

impl Generator {
    /// The generator that this seed starts.
    pub fn new(seed: Seed) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed.0))
    }

    /// A number from 0 up to, but not including, `bound`, each exactly as likely (Lemire's
    /// method). It is 0 if `bound` is.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        loop {
            let wide = u128::from(self.0.next_u64()) * u128::from(bound);
            let low = wide as u64;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (wide >> 64) as u64;
            }
        }
    }

    /// Throws two dice.
    #[inline]
    pub fn throw(&mut self) -> Throw {
        Throw::ALL[self.below(36) as usize]
    }

    /// Puts the items in an order of which each is as likely (Fisher–Yates).
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last as u64 + 1) as usize);
        }
    }

    /// One of the items, if there are any.
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len() as u64) as usize)
    }
}
