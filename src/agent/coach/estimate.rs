//! A mean, and how far to trust it.

use serde::Serialize;

/// The normal distribution's 97.5th percentile.
const Z: f64 = 1.96;

/// A chance of winning, or a change in one, as a fraction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub(crate) struct Estimate {
    pub mean: f64,
    /// Half the width of its 95% interval.
    pub margin: f64,
}

impl Estimate {
    pub(super) fn of(samples: &[f64]) -> Self {
        let count = samples.len() as f64;
        let mean = samples.iter().sum::<f64>() / count;
        let squares: f64 = samples.iter().map(|sample| (sample - mean) * (sample - mean)).sum();
        Self { mean, margin: Z * (squares / (count - 1.0).max(1.0) / count).sqrt() }
    }

    /// How far one choice is ahead of another that met the same dice.
    pub(super) fn of_lead(ahead: &[f64], behind: &[f64]) -> Self {
        Self::of(&Vec::from_iter(ahead.iter().zip(behind).map(|(ahead, behind)| ahead - behind)))
    }

    /// The sum of two that are independent.
    pub(super) fn plus(self, other: Self) -> Self {
        let margin = (self.margin * self.margin + other.margin * other.margin).sqrt();
        Self { mean: self.mean + other.mean, margin }
    }

    /// The 95% interval of a chance.
    pub fn interval(self) -> [f64; 2] {
        [self.mean - self.margin, self.mean + self.margin].map(|end| end.clamp(0.0, 1.0))
    }
}
