//! A throw of two dice.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What two six-sided dice show (MOVE-1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "[u8; 2]", into = "[u8; 2]")]
pub struct Throw(u8, u8);

impl Throw {
    /// The 36 equally likely throws.
    pub const ALL: [Self; 36] = {
        let mut all = [Self(1, 1); 36];
        let mut index = 0;
        while index < 36 {
            all[index as usize] = Self(index / 6 + 1, index % 6 + 1);
            index += 1;
        }
        all
    };

    /// The throw that shows these faces, if both are from 1 to 6.
    pub const fn new(first: u8, second: u8) -> Option<Self> {
        match (first, second) {
            (1..=6, 1..=6) => Some(Self(first, second)),
            _ => None,
        }
    }

    /// The two faces.
    pub const fn faces(self) -> [u8; 2] {
        [self.0, self.1]
    }

    /// The sum of the faces.
    pub const fn total(self) -> u8 {
        self.0 + self.1
    }

    /// Whether both faces are the same.
    pub const fn is_double(self) -> bool {
        self.0 == self.1
    }
}

impl TryFrom<[u8; 2]> for Throw {
    type Error = &'static str;

    fn try_from([first, second]: [u8; 2]) -> Result<Self, Self::Error> {
        Self::new(first, second).ok_or("a die shows 1 to 6")
    }
}

impl From<Throw> for [u8; 2] {
    fn from(throw: Throw) -> Self {
        throw.faces()
    }
}

impl fmt::Display for Throw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.0, self.1)
    }
}
