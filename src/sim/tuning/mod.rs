//! Finding the expert's weights, and the numbers behind the chances of winning.

mod calibration;
mod field;

pub(crate) use calibration::Evidence;
pub(crate) use field::Field;

use crate::agent::judgement::weights::Tunable;
use crate::dice::{Generator, Seed};

/// A climb by simultaneous perturbation. Each step nudges every number up or down at random,
/// scores that and its mirror image on the same dice, and moves a little towards the better.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Climb {
    pub steps: u32,
    pub seed: Seed,
    /// How far a number is nudged, as a part of itself.
    pub nudge: f64,
    /// How far it moves in a typical step at first. This shrinks to nothing by the last.
    pub stride: f64,
}

impl Climb {
    /// The numbers at the end of the climb. One that starts at zero stays there.
    pub fn run<T: Tunable, E>(
        self,
        mut numbers: T,
        mut score: impl FnMut(T, Seed) -> Result<f64, E>,
        mut progress: impl FnMut(u32),
    ) -> Result<T, E> {
        let mut generator = Generator::new(self.seed);
        let mut mean_square = 0.0;
        for step in 1..=self.steps {
            let ups: Vec<_> = numbers.dials().iter().map(|_| generator.below(2) == 0).collect();
            let dice = self.seed.part(step.into());
            let lead = score(shifted(numbers, &ups, self.nudge), dice)?
                - score(shifted(numbers, &ups, -self.nudge), dice)?;
            mean_square += (lead * lead - mean_square) / f64::from(step.min(20));
            if mean_square > 0.0 {
                let to_go = f64::from(self.steps - step + 1) / f64::from(self.steps);
                numbers = shifted(numbers, &ups, self.stride * to_go * lead / mean_square.sqrt());
            }
            progress(step);
        }
        numbers.dials().into_iter().for_each(|(_, dial)| *dial = (*dial * 1e3).round() / 1e3);
        Ok(numbers)
    }
}

/// The numbers, each grown or shrunk by a part of itself. A negative part goes the other way.
fn shifted<T: Tunable>(mut numbers: T, ups: &[bool], part: f64) -> T {
    let factor = 1.0 + part.abs();
    for ((_, dial), &up) in numbers.dials().into_iter().zip(ups) {
        *dial = if up == (part > 0.0) { *dial * factor } else { *dial / factor };
    }
    numbers
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::agent::judgement::weights::Weights;

    #[test]
    fn a_climb_finds_the_top_of_a_hill() {
        let hill =
            |at: Weights, _| Ok::<_, ()>(-(at.spite - 3.0).abs() - (at.tie_up - 0.05).abs() * 30.0);
        let climb = Climb { steps: 300, seed: Seed(1), nudge: 0.05, stride: 0.05 };
        let top = climb.run(Weights::UNTUNED, hill, |_| {}).unwrap();
        assert!((top.spite - 3.0).abs() < 0.2 && (top.tie_up - 0.05).abs() < 0.005, "{top:?}");
    }
}
