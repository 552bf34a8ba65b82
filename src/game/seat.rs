//! Places at the table, alone and in sets.

use std::ops::{BitAnd, Index, IndexMut, Sub};

use serde::{Deserialize, Serialize};

/// A place at the table. Play goes in seat order, which is clockwise (SETUP-5).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Seat {
    /// The seat that plays first.
    First,
    /// The second seat.
    Second,
    /// The third seat.
    Third,
    /// The fourth seat.
    Fourth,
    /// The fifth seat.
    Fifth,
    /// The sixth seat.
    Sixth,
}

impl Seat {
    /// Every seat that a table can have, in order.
    pub const ALL: [Self; 6] =
        [Self::First, Self::Second, Self::Third, Self::Fourth, Self::Fifth, Self::Sixth];

    /// Its place in the order, from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self as usize
    }
}

/// A set of seats.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Vec<Seat>", into = "Vec<Seat>")]
pub struct SeatSet(u8);

impl SeatSet {
    /// No seats.
    pub const EMPTY: Self = Self(0);

    /// Just this seat.
    #[inline]
    pub const fn only(seat: Seat) -> Self {
        Self(1 << seat.index())
    }

    /// Whether the seat is in the set.
    #[inline]
    pub const fn contains(self, seat: Seat) -> bool {
        self.0 >> seat.index() & 1 == 1
    }

    /// Whether there are no seats.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The number of seats.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Puts the seat in the set, or takes it out.
    #[inline]
    pub fn set(&mut self, seat: Seat, member: bool) {
        self.0 = self.without(seat).0 | u8::from(member) << seat.index();
    }

    /// The set, less one seat.
    #[inline]
    pub const fn without(self, seat: Seat) -> Self {
        Self(self.0 & !Self::only(seat).0)
    }

    /// The seats, in order.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Seat> + Clone {
        Seat::ALL.into_iter().filter(move |&seat| self.contains(seat))
    }

    /// The seats that pass a test.
    #[inline]
    pub fn filter(self, mut test: impl FnMut(Seat) -> bool) -> Self {
        self.iter().filter(|&seat| test(seat)).collect()
    }

    /// The first of the set clockwise from `seat`, which itself comes last.
    #[inline]
    pub(crate) fn next_after(self, seat: Seat) -> Option<Seat> {
        let later = self.0 & (!1 << seat.index());
        let candidates = if later == 0 { self.0 } else { later };
        // Unlike a look-up in `Seat::ALL`, this compiles to nothing.
        Some(match candidates.trailing_zeros() {
            0 => Seat::First,
            1 => Seat::Second,
            2 => Seat::Third,
            3 => Seat::Fourth,
            4 => Seat::Fifth,
            5 => Seat::Sixth,
            _ => return None,
        })
    }

    /// The set clockwise from `seat`, which itself comes last.
    pub(crate) fn clockwise_from(mut self, seat: Seat) -> impl Iterator<Item = Seat> {
        std::iter::from_fn(move || self.next_after(seat).inspect(|&next| self = self.without(next)))
    }
}

impl FromIterator<Seat> for SeatSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        Self(seats.into_iter().fold(0, |bits, seat| bits | Self::only(seat).0))
    }
}

impl From<Vec<Seat>> for SeatSet {
    fn from(seats: Vec<Seat>) -> Self {
        seats.into_iter().collect()
    }
}

impl From<SeatSet> for Vec<Seat> {
    fn from(set: SeatSet) -> Self {
        set.iter().collect()
    }
}

impl BitAnd for SeatSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for SeatSet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl std::fmt::Debug for SeatSet {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// One value for each seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct PerSeat<T>(pub [T; 6]);

impl<T> Index<Seat> for PerSeat<T> {
    type Output = T;

    #[inline]
    fn index(&self, seat: Seat) -> &T {
        &self.0[seat.index()]
    }
}

impl<T> IndexMut<Seat> for PerSeat<T> {
    #[inline]
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        &mut self.0[seat.index()]
    }
}
