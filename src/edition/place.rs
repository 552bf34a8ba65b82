//! Places on the board, alone and in sets.

use std::fmt;
use std::ops::{BitAnd, BitOr, Sub};

use serde::{Deserialize, Serialize};

/// The most squares that a board can have.
pub const MAX_SQUARES: usize = 64;

/// A place on the board. It is shown and stored as its *position*, where Go is 1.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "usize", into = "usize")]
pub struct SquareId(u8);

impl SquareId {
    /// The first square.
    pub const GO: Self = Self(0);

    /// The square at a position from 1 to 64.
    pub const fn at(position: usize) -> Option<Self> {
        match position {
            1..=MAX_SQUARES => Some(Self::from_index(position - 1)),
            _ => None,
        }
    }

    /// Its number on the board sheet, from 1.
    pub const fn position(self) -> usize {
        self.index() + 1
    }

    /// Its place in a list of the squares, from 0.
    #[inline]
    pub const fn index(self) -> usize {
        // The remainder changes nothing, but spares every table look-up its bounds check.
        self.0 as usize % MAX_SQUARES
    }

    #[inline]
    pub(crate) const fn from_index(index: usize) -> Self {
        debug_assert!(index < MAX_SQUARES);
        Self(index as u8)
    }
}

impl TryFrom<usize> for SquareId {
    type Error = String;

    fn try_from(position: usize) -> Result<Self, String> {
        Self::at(position).ok_or_else(|| format!("no board has a square {position}"))
    }
}

impl From<SquareId> for usize {
    fn from(square: SquareId) -> Self {
        square.position()
    }
}

impl fmt::Display for SquareId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.position().fmt(f)
    }
}

impl fmt::Debug for SquareId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{self}")
    }
}

/// A set of squares, which lists them in board order.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Vec<SquareId>", into = "Vec<SquareId>")]
pub struct SquareSet(u64);

impl SquareSet {
    /// No squares.
    pub const EMPTY: Self = Self(0);

    /// Just this square.
    #[inline]
    pub const fn only(square: SquareId) -> Self {
        Self(1 << square.index())
    }

    /// Whether the square is in the set.
    #[inline]
    pub const fn contains(self, square: SquareId) -> bool {
        self.0 >> square.index() & 1 == 1
    }

    /// Whether every square of `other` is in the set.
    #[inline]
    pub const fn contains_all(self, other: Self) -> bool {
        other.0 & !self.0 == 0
    }

    /// Whether the sets have a square in common.
    #[inline]
    pub const fn overlaps(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether there are no squares.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The number of squares.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Puts the square in the set, or takes it out.
    #[inline]
    pub fn set(&mut self, square: SquareId, member: bool) {
        let only = Self::only(square);
        *self = if member { *self | only } else { *self - only };
    }

    /// The square with the lowest position.
    #[inline]
    pub fn first(self) -> Option<SquareId> {
        (!self.is_empty()).then(|| SquareId::from_index(self.0.trailing_zeros() as usize))
    }

    /// The squares, lowest position first.
    #[inline]
    pub fn iter(self) -> Squares {
        Squares(self)
    }

    /// Every part of the set, from the empty one to the whole.
    pub(crate) fn subsets(self) -> impl Iterator<Item = Self> {
        let next =
            move |part: &Self| (*part != self).then(|| Self(part.0.wrapping_sub(self.0) & self.0));
        std::iter::successors(Some(Self::EMPTY), next)
    }

    /// The squares that pass a test.
    #[inline]
    pub fn filter(self, mut test: impl FnMut(SquareId) -> bool) -> Self {
        self.iter().filter(|&square| test(square)).collect()
    }
}

/// The squares of a [`SquareSet`], lowest position first.
#[derive(Clone, Debug)]
pub struct Squares(SquareSet);

impl Iterator for Squares {
    type Item = SquareId;

    #[inline]
    fn next(&mut self) -> Option<SquareId> {
        let first = self.0.first()?;
        self.0.0 &= self.0.0 - 1;
        Some(first)
    }
}

impl IntoIterator for SquareSet {
    type Item = SquareId;
    type IntoIter = Squares;

    #[inline]
    fn into_iter(self) -> Squares {
        self.iter()
    }
}

impl FromIterator<SquareId> for SquareSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = SquareId>>(squares: I) -> Self {
        squares.into_iter().fold(Self::EMPTY, |set, square| set | Self::only(square))
    }
}

impl From<Vec<SquareId>> for SquareSet {
    fn from(squares: Vec<SquareId>) -> Self {
        squares.into_iter().collect()
    }
}

impl From<SquareSet> for Vec<SquareId> {
    fn from(set: SquareSet) -> Self {
        set.iter().collect()
    }
}

impl BitOr for SquareSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for SquareSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for SquareSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl fmt::Debug for SquareSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
