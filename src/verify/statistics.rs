//! Pearson's chi-squared test, for outcomes that should be equally likely.

use std::fmt;

/// The normal deviate that is exceeded one time in ten thousand.
const RARE: f64 = 3.719;

/// How far some counts are from being equal.
#[derive(Clone, Copy, Debug)]
pub(super) struct ChiSquared {
    statistic: f64,
    freedom: usize,
}

impl ChiSquared {
    pub fn of(counts: &[u32]) -> Self {
        let expected = f64::from(counts.iter().sum::<u32>()) / counts.len() as f64;
        let deviations = counts.iter().map(|&count| (f64::from(count) - expected).powi(2));
        Self { statistic: deviations.sum::<f64>() / expected, freedom: counts.len() - 1 }
    }

    /// Whether chance would give it. Counts that are too even fail, like those too uneven.
    pub fn is_plausible(self) -> bool {
        (self.quantile(-RARE)..=self.quantile(RARE)).contains(&self.statistic)
    }

    /// Wilson and Hilferty's approximation, which is close for 20 degrees of freedom or more.
    fn quantile(self, deviate: f64) -> f64 {
        let (freedom, variance) = (self.freedom as f64, 2.0 / (9.0 * self.freedom as f64));
        freedom * (1.0 - variance + deviate * variance.sqrt()).powi(3)
    }
}

impl fmt::Display for ChiSquared {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (low, high) = (self.quantile(-RARE), self.quantile(RARE));
        write!(
            f,
            "χ² is {:.1} on {} degrees of freedom; chance gives {low:.1} to {high:.1} in 99.98% of trials",
            self.statistic, self.freedom
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::{Generator, Seed};

    #[test]
    fn the_quantiles_are_close_to_the_tables() {
        let test = ChiSquared::of(&[1; 31]);
        assert!((test.quantile(1.645) - 43.773).abs() < 0.05);
        assert!((test.quantile(-1.645) - 18.493).abs() < 0.05);
    }

    #[test]
    fn loaded_dice_and_dice_that_are_too_regular_are_caught() {
        let mut generator = Generator::new(Seed(1));
        let mut counts = [0; 36];
        (0..360_000).for_each(|_| counts[generator.below(36) as usize] += 1);
        assert!(ChiSquared::of(&counts).is_plausible());
        counts[35] += 1000;
        assert!(!ChiSquared::of(&counts).is_plausible());
        assert!(!ChiSquared::of(&[10_000; 36]).is_plausible());
    }
}
