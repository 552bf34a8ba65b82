//! `--from`: every game goes on from where a save or a scenario ends.

use std::error::Error;
use std::path::Path;

use crate::agent::AgentKind;
use crate::cli::kept::Kept;
use crate::cli::series::SeriesArgs;
use crate::game::Options;
use crate::sim::{Simulation, Start};

pub(super) fn simulation(
    path: &Path,
    series: &SeriesArgs,
    agents: Option<&str>,
) -> Result<Simulation, Box<dyn Error>> {
    let (kept, name) = (Kept::open(path, &series.data)?, path.display());
    let (view, round) = (kept.game.view(), kept.round);
    let seats = view.seats().len();
    let entrants = match agents {
        Some(list) => series.entrants(list)?,
        None => vec![AgentKind::Buyer.into(); seats],
    };
    if view.verdict().is_some() {
        return Err(format!("{name}: the game is over, so there is nothing to play on").into());
    }
    if entrants.len() != seats {
        let named = entrants.len();
        return Err(format!(
            "{name} has {seats} seats, counting any who are out, but --agents names {named}"
        )
        .into());
    }
    let usual = match Simulation::ROUNDS {
        usual if round <= usual.get() => usual,
        usual => usual.saturating_add(round - 1),
    };
    let own = Options { rounds: view.options().rounds.or(Some(usual)), ..view.options() };
    let mut simulation = series.among(entrants, view.edition().clone(), own)?;
    if let Some(last) = simulation.options.rounds.filter(|last| last.get() < round) {
        return Err(format!("{name} is in round {round}, which is past the limit of {last}").into());
    }
    let round = simulation.options.rounds.map_or(1, |_| round);
    let start = Start::new(&kept.game, round, simulation.options, kept.seen_cards());
    simulation.start =
        Some(start.map_err(|breach| format!("{name} does not fit those options: {breach}"))?);
    Ok(simulation)
}
