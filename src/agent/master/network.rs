//! A small neural network, from a game's features to each player's chance of winning.
//!
//! Every player is scored by the same weights, from their own figures, the mean of their rivals'
//! and the table's. Only `+ - * /` and square roots are used, in a fixed order, so playing and
//! learning give the same bits on every platform.

use arrayvec::ArrayVec;

use super::features::{Features, OWN, SHARED};

const WIDE: usize = 32;
const NARROW: usize = 16;
/// How rounded the corner of the activation is. A smooth value gives a pound a steady worth.
const ROUNDING: f32 = 0.25;

// Where each layer's rows begin among the weights.
const FROM_OWN: usize = 0;
const FROM_RIVALS: usize = FROM_OWN + OWN * WIDE;
const FROM_SHARED: usize = FROM_RIVALS + OWN * WIDE;
const WIDE_BIAS: usize = FROM_SHARED + SHARED * WIDE;
const FROM_WIDE: usize = WIDE_BIAS + WIDE;
const NARROW_BIAS: usize = FROM_WIDE + WIDE * NARROW;
const FROM_NARROW: usize = NARROW_BIAS + NARROW;
/// The number of weights.
pub const SIZE: usize = FROM_NARROW + NARROW;

/// The weights; or anything else with a number for each, such as a gradient.
#[derive(Clone, Debug, PartialEq)]
pub struct Network(pub Box<[f32; SIZE]>);

/// A number for each player in the game, in seat order.
pub type Shares = ArrayVec<f32, 6>;

/// One player's layers, before the activation.
#[cfg_attr(not(feature = "cli"), expect(dead_code))]
struct Layers {
    wide: [f32; WIDE],
    narrow: [f32; NARROW],
}

impl Network {
    pub fn zero() -> Self {
        Self(Box::new([0.0; SIZE]))
    }

    pub fn chances(&self, features: &Features) -> Shares {
        self.forward(features).1
    }

    fn forward(&self, features: &Features) -> (ArrayVec<Layers, 6>, Shares) {
        let table = self.add(WIDE_BIAS, &[1.0], [0.0; WIDE]);
        let table = self.add(FROM_SHARED, &features.shared, table);
        let (mut layers, mut scores) = (ArrayVec::new(), Shares::new());
        for (player, own) in features.own.iter().enumerate() {
            let wide = self.add(FROM_OWN, own, table);
            let wide = self.add(FROM_RIVALS, &rivals(features, player), wide);
            let narrow = self.add(NARROW_BIAS, &[1.0], [0.0; NARROW]);
            let narrow = self.add(FROM_WIDE, &wide.map(activation), narrow);
            scores.push(self.add(FROM_NARROW, &narrow.map(activation), [0.0])[0]);
            layers.push(Layers { wide, narrow });
        }
        let best = scores.iter().copied().fold(f32::MIN, f32::max);
        scores.iter_mut().for_each(|score| *score = decay(best - *score));
        let total: f32 = scores.iter().sum();
        (layers, scores.iter().map(|odds| odds / total).collect())
    }

    /// Adds the rows that begin at `start` to a sum, each times its input.
    #[inline(always)]
    fn add<const N: usize>(&self, start: usize, inputs: &[f32], mut sum: [f32; N]) -> [f32; N] {
        for (row, input) in self.0[start..].as_chunks::<N>().0.iter().zip(inputs) {
            for unit in 0..N {
                sum[unit] += row[unit] * input;
            }
        }
        sum
    }
}

#[cfg(feature = "cli")]
impl Network {
    /// Small random weights, to learn from.
    pub fn random(generator: &mut crate::dice::Generator) -> Self {
        let mut network = Self::zero();
        for (index, weight) in network.0.iter_mut().enumerate() {
            let reach = if index < FROM_WIDE { 0.15 } else { 0.3 };
            *weight = reach * (generator.below(2001) as f32 / 1000.0 - 1.0);
        }
        network
    }

    /// Adds to `gradient` that of the cross-entropy between its chances and `target`.
    pub fn learn(&self, features: &Features, target: &[f32], gradient: &mut Self) {
        let (layers, chances) = self.forward(features);
        let (mut table, total) = ([0.0; WIDE], target.iter().sum::<f32>());
        for (player, Layers { wide, narrow }) in layers.iter().enumerate() {
            let error = chances[player] * total - target[player];
            gradient.blame(FROM_NARROW, &narrow.map(activation), [error]);
            let at_narrow: [f32; NARROW] = std::array::from_fn(|unit| {
                error * self.0[FROM_NARROW + unit] * slope(narrow[unit])
            });
            gradient.blame(NARROW_BIAS, &[1.0], at_narrow);
            gradient.blame(FROM_WIDE, &wide.map(activation), at_narrow);
            let rows = self.0[FROM_WIDE..].as_chunks::<NARROW>().0;
            let at_wide: [f32; WIDE] = std::array::from_fn(|unit| {
                let back = rows[unit].iter().zip(at_narrow).map(|(weight, error)| weight * error);
                back.sum::<f32>() * slope(wide[unit])
            });
            gradient.blame(FROM_OWN, &features.own[player], at_wide);
            gradient.blame(FROM_RIVALS, &rivals(features, player), at_wide);
            table.iter_mut().zip(at_wide).for_each(|(sum, error)| *sum += error);
        }
        gradient.blame(FROM_SHARED, &features.shared, table);
        gradient.blame(WIDE_BIAS, &[1.0], table);
    }

    /// Adds the errors to the rows that begin at `start`, each times its input.
    #[inline(always)]
    fn blame<const N: usize>(&mut self, start: usize, inputs: &[f32], errors: [f32; N]) {
        for (row, input) in self.0[start..].as_chunks_mut::<N>().0.iter_mut().zip(inputs) {
            for unit in 0..N {
                row[unit] += errors[unit] * input;
            }
        }
    }
}

/// The mean of the figures of all players but one.
fn rivals(features: &Features, player: usize) -> [f32; OWN] {
    let (mut mean, part) = ([0.0; OWN], 1.0 / (features.own.len() - 1).max(1) as f32);
    for (_, figures) in features.own.iter().enumerate().filter(|&(other, _)| other != player) {
        mean.iter_mut().zip(figures).for_each(|(mean, figure)| *mean += part * figure);
    }
    mean
}

/// Nearly nothing below zero, and nearly itself above ("squareplus").
fn activation(sum: f32) -> f32 {
    (sum + (sum * sum + ROUNDING).sqrt()) / 2.0
}

#[cfg(feature = "cli")]
fn slope(sum: f32) -> f32 {
    (1.0 + sum / (sum * sum + ROUNDING).sqrt()) / 2.0
}

/// Very nearly e to the power of minus `x`.
fn decay(x: f32) -> f32 {
    (0..8).fold(1.0 / (1.0 + f64::from(x.min(30.0)) / 256.0), |power, _| power * power) as f32
}
