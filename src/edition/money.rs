//! Whole pounds.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, AddAssign, Mul, Sub, SubAssign};

use serde::{Deserialize, Serialize};

use super::Currency;

/// A sum in whole pounds. It cannot be negative (SETUP-6).
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct Money(u64);

impl Money {
    /// No money.
    pub const ZERO: Self = Self(0);

    /// The largest sum that an edition, a scenario or a typed action may name. Sums reached in
    /// play may be greater.
    pub const LIMIT: Self = Self(1_000_000_000);

    /// That many pounds.
    pub const fn new(pounds: u64) -> Self {
        Self(pounds)
    }

    /// The number of pounds.
    pub const fn pounds(self) -> u64 {
        self.0
    }

    /// Whether this is no money at all.
    pub const fn is_zero(self) -> bool {
        self.0 == 0
    }

    /// The nearest figure that a person would print on a deed. Only nothing becomes nothing.
    #[cfg(feature = "cli")]
    pub(crate) fn round(pounds: f64) -> Self {
        let step = match pounds {
            ..20.0 => 1.0,
            ..100.0 => 5.0,
            ..500.0 => 10.0,
            ..2000.0 => 50.0,
            _ => 10_f64.powi(pounds.log10() as i32 - 1),
        };
        Self(((pounds / step).round() * step).max(pounds.ceil().min(1.0)) as u64).min(Self::LIMIT)
    }

    /// What is left after taking `other` away, or nothing if `other` is more.
    pub const fn saturating_sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Add for Money {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Money {
    type Output = Self;

    /// # Panics
    /// If `other` is the greater: nobody may spend what they do not have.
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.checked_sub(other.0).expect("money is never negative"))
    }
}

impl Mul<u64> for Money {
    type Output = Self;

    #[inline]
    fn mul(self, times: u64) -> Self {
        Self(self.0.saturating_mul(times))
    }
}

impl AddAssign for Money {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Money {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl Sum for Money {
    fn sum<I: Iterator<Item = Self>>(sums: I) -> Self {
        sums.fold(Self::ZERO, Add::add)
    }
}

/// As people write it: `£1,500`.
impl fmt::Display for Money {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&Currency::present().write(*self))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn thousands_are_grouped() {
        let shown = [0, 999, 1500, 1_000_000].map(|pounds| Money::new(pounds).to_string());
        assert_eq!(shown, ["£0", "£999", "£1,500", "£1,000,000"]);
    }
}
