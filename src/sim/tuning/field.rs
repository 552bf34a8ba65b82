//! The opponents that the expert is tuned against.

use std::num::NonZeroUsize;

use crate::agent::judgement::weights::{Style, Weights};
use crate::agent::{AgentKind, Expert};
use crate::dice::Seed;
use crate::sim::{Entrant, Simulation, SimulationError};

/// The games at each table for one score. It is a whole number of turns round any table.
const GAMES: u64 = 48;

/// A mix of tables, so that weights cannot win by preying on one opponent's habits.
pub(crate) struct Field(Vec<Vec<Entrant>>);

impl Field {
    /// Tables of two.
    pub fn duels() -> Self {
        let bold = Weights { group_rounds: 90.0, daring: 0.6, patience: 3.0, ..Weights::UNTUNED };
        let plain = [AgentKind::Buyer, AgentKind::Buyer, AgentKind::Steady].map(Entrant::from);
        let rivals = plain.into_iter().chain([Weights::UNTUNED, bold].map(expert));
        Self(rivals.map(|rival| vec![rival]).collect())
    }

    /// Tables of four.
    pub fn crowds() -> Self {
        let buyers = vec![Entrant::from(AgentKind::Buyer); 3];
        let mixed =
            vec![AgentKind::Buyer.into(), AgentKind::Steady.into(), expert(Weights::UNTUNED)];
        Self(vec![buyers.clone(), buyers, mixed])
    }

    /// The share of games that an expert with these weights wins.
    pub fn score(&self, weights: Weights, seed: Seed) -> Result<f64, SimulationError> {
        let mut total = 0.0;
        for (number, rivals) in (0..).zip(&self.0) {
            let mut table = Simulation::new([expert(weights)].iter().chain(rivals).cloned());
            (table.games, table.seed) = (GAMES, seed.part(number));
            table.threads = Some(NonZeroUsize::MIN);
            total += table.run()?.agents[0].score.share;
        }
        Ok(total / self.0.len() as f64)
    }
}

fn expert(weights: Weights) -> Entrant {
    Entrant::new("expert", move || Expert::new(Style { duel: weights, crowd: weights }))
}
