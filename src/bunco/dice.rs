//! The three dice, and what a throw of them is worth.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::SetupError;
use crate::dice::Generator;

/// How many sides each die has: 6 to 26 (BUNCO-1).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "u8")]
pub struct Sides(u8);

impl Sides {
    /// Ordinary dice, and the fewest sides allowed.
    pub const SIX: Self = Self(6);
    /// The most sides allowed.
    pub const MOST: Self = Self(26);

    /// Every size of die, from the smallest.
    pub fn all() -> impl Iterator<Item = Self> {
        (Self::SIX.0..=Self::MOST.0).map(Self)
    }

    /// The number of sides.
    pub const fn get(self) -> u8 {
        self.0
    }

    /// The faces of one die, from 1.
    pub fn faces(self) -> impl Iterator<Item = Face> {
        (1..=self.0).map(Face)
    }

    /// Every throw of three such dice. Each is as likely.
    pub fn throws(self) -> impl Iterator<Item = Throw> {
        let pairs = self.faces().flat_map(move |a| self.faces().map(move |b| (a, b)));
        pairs.flat_map(move |(a, b)| self.faces().map(move |c| Throw([a, b, c])))
    }

    /// Throws three such dice.
    pub fn throw(self, generator: &mut Generator) -> Throw {
        Throw([(); 3].map(|()| Face(generator.below(self.0.into()) as u8 + 1)))
    }
}

impl TryFrom<u8> for Sides {
    type Error = SetupError;

    fn try_from(sides: u8) -> Result<Self, SetupError> {
        Self::all().find(|all| all.0 == sides).ok_or_else(|| SetupError::Sides(sides.to_string()))
    }
}

impl FromStr for Sides {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        let text = text.trim();
        text.parse::<u8>().map_err(|_| SetupError::Sides(text.to_owned()))?.try_into()
    }
}

impl fmt::Display for Sides {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The number on one side of a die. A round's target is a face, and so is its number (BUNCO-2).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Face(u8);

impl Face {
    pub(super) const ONE: Self = Self(1);

    /// The number.
    pub const fn get(self) -> u8 {
        self.0
    }

    pub(super) const fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

impl fmt::Display for Face {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// What the three dice show.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Throw([Face; 3]);

impl Throw {
    /// The throw that shows these numbers, if each is from 1 to 26.
    pub fn new(numbers: [u8; 3]) -> Option<Self> {
        let on_a_die = |number| (1..=Sides::MOST.0).contains(number);
        numbers.iter().all(on_a_die).then(|| Self(numbers.map(Face)))
    }

    /// The three faces.
    pub const fn faces(self) -> [Face; 3] {
        self.0
    }

    /// Whether dice of this size can show it.
    pub(super) fn fits(self, sides: Sides) -> bool {
        self.0.iter().all(|face| face.0 <= sides.0)
    }

    /// What it counts as in the round with this target.
    pub fn score(self, target: Face) -> Score {
        let [a, b, c] = self.0;
        match self.0.iter().filter(|&&face| face == target).count() {
            3 => Score::BigBunco,                        // BUNCO-4
            2 => Score::TwoOnTarget,                     // BUNCO-3
            1 => Score::OneOnTarget,                     // BUNCO-3
            _ if a == b && b == c => Score::LittleBunco, // BUNCO-5
            _ => Score::Miss,                            // BUNCO-6
        }
    }
}

impl fmt::Display for Throw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b, c] = self.0;
        write!(f, "{a} {b} {c}")
    }
}

/// What a throw counts as.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, strum::Display)]
#[non_exhaustive]
pub enum Score {
    /// All three dice show the target.
    #[strum(to_string = "Big Bunco! 5 points")]
    BigBunco,
    /// All three show the same number, but not the target.
    #[strum(to_string = "Little Bunco! 3 points")]
    LittleBunco,
    /// Two show the target.
    #[strum(to_string = "2 points")]
    TwoOnTarget,
    /// One shows the target.
    #[strum(to_string = "1 point")]
    OneOnTarget,
    /// Anything else.
    #[strum(to_string = "no score")]
    Miss,
}

impl Score {
    /// The points that it brings.
    pub const fn points(self) -> u16 {
        match self {
            Self::BigBunco => 5,
            Self::LittleBunco => 3,
            Self::TwoOnTarget => 2,
            Self::OneOnTarget => 1,
            Self::Miss => 0,
        }
    }

    /// Whether it is a Bunco, big or little.
    pub const fn is_bunco(self) -> bool {
        matches!(self, Self::BigBunco | Self::LittleBunco)
    }

    /// Whether it earns another throw, as any die on target does.
    pub const fn throws_again(self) -> bool {
        matches!(self, Self::BigBunco | Self::TwoOnTarget | Self::OneOnTarget)
    }
}
