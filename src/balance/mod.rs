//! Balancing an edition: a search for round prices and rents that even out its colour groups and
//! give games of a wanted length.
//!
//! Each step plays some hundreds of games, and turns the [`Dials`] against what they show. What is
//! proposed is then measured on seeds that the search never saw.

mod dials;
pub(crate) mod findings;
mod measure;
#[cfg(test)]
mod tests;

use std::num::NonZeroU32;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use crate::agent::AgentKind;
use crate::edition::{Edition, SquareId, SquareSet};
use crate::sim::{Report, Simulation, SimulationError};
use dials::Dials;
pub(crate) use measure::Measure;

/// The most steps that a search takes.
const STEPS: u64 = 18;
/// The games that measure the board before, and again after. A step plays a third as many.
pub(crate) const GAMES: u64 = 1800;

/// Who plays, unless somebody chooses: the same in the Lab, in the studio and in the terminal.
pub(crate) fn usual_table(players: usize) -> Vec<AgentKind> {
    let kinds = [AgentKind::Easy, AgentKind::Steady, AgentKind::Expert, AgentKind::Buyer];
    kinds.into_iter().cycle().take(players).collect()
}

/// What is asked for.
#[derive(Clone, Debug)]
pub(crate) struct Wish {
    /// The edition as it is, who plays on it, and by what rules.
    pub trial: Simulation,
    /// The round by which half of the games should be over.
    pub length: Option<NonZeroU32>,
    pub pinned: SquareSet,
}

/// The best that was found.
#[derive(Clone, Debug)]
pub(crate) struct Proposal {
    pub edition: Arc<Edition>,
    /// The squares whose figures differ.
    pub changed: SquareSet,
    pub before: Measure,
    pub after: Measure,
    /// What was asked for and not reached, in sentences.
    pub shortfalls: Vec<String>,
}

impl Wish {
    /// Searches until it is done or `stop` is set. `progress` is told the share that is done.
    pub fn grant(
        &self,
        stop: &AtomicBool,
        mut progress: impl FnMut(f32),
    ) -> Result<Proposal, SimulationError> {
        let original = &self.trial.edition;
        let before = Measure::of(&self.trial, stop, |share| progress(0.2 * share))?;
        let (mut dials, mut best) = (Dials::new(self), (f64::INFINITY, original.clone()));
        for step in 0..STEPS {
            let edition = dials.edition();
            let (games, seed) = (self.trial.games.div_ceil(3), self.trial.seed.part(step));
            let report = play(
                &Simulation { edition: edition.clone(), games, seed, ..self.trial.clone() },
                stop,
            )?;
            let miss = dials.turn(&report);
            if miss < best.0 {
                best = (miss, edition);
            }
            // Most searches end early, so the first steps count for more.
            progress(0.8 - 0.6 * 0.8_f32.powi(step as i32 + 1));
            if miss == 0.0 {
                break;
            }
        }
        let edition = best.1;
        let trial = Simulation { edition: edition.clone(), ..self.trial.clone() };
        let after = Measure::of(&trial, stop, |share| progress(0.8 + 0.2 * share))?;
        let changed = original.properties().filter(|it| original.square(it) != edition.square(it));
        Ok(Proposal { shortfalls: self.shortfalls(&after), edition, changed, before, after })
    }

    fn shortfalls(&self, after: &Measure) -> Vec<String> {
        let hint = if self.pinned.is_empty() { "" } else { " Try pinning fewer squares." };
        let uneven = (!after.is_even).then(|| format!("The groups are still not even.{hint}"));
        let missed = self.length.filter(|&wanted| !after.lasts_about(wanted.get()));
        let missed = missed.map(|it| format!("Games of about {it} rounds were not reached.{hint}"));
        uneven.into_iter().chain(missed).collect()
    }
}

impl Proposal {
    /// A changed square's name, and its figures before and after.
    pub fn change(&self, original: &Edition, square: SquareId) -> [String; 3] {
        let figures = |edition: &Edition| {
            let rents: Vec<_> =
                edition.rents(square).iter().map(|it| it.pounds().to_string()).collect();
            format!(
                "{}; rents {}",
                edition.currency().write(edition.price(square)),
                rents.join(" ")
            )
        };
        [original.square(square).name.clone(), figures(original), figures(&self.edition)]
    }
}

/// All of the games, or none.
fn play(trial: &Simulation, stop: &AtomicBool) -> Result<Report, SimulationError> {
    let report = trial.run_watched(stop, |_, _| {})?;
    if report.interrupted { Err(SimulationError::Stopped) } else { Ok(report) }
}
