//! A student's diagram, lit in step with the game that shows it to be wrong.

use statechart::Part;

use super::sidebar::{Sheet, entry};
use crate::app::picture::Lit;
use crate::app::ui::{Entry, Tick};
use crate::study::{Proof, Study};

pub(super) fn lit(proof: &Proof, study: &Study) -> Lit {
    let (difference, played) = (&proof.difference, proof.played(study.frame()));
    let stuck = || Lit { leaves: difference.place().to_vec(), ..Lit::default() };
    let mut lit = difference.stops.get(played).map_or_else(stuck, Lit::from);
    if played == proof.moves.len() {
        let lacking = || difference.place().first().copied().map(Part::State);
        lit.flagged.extend(difference.arrow().map(Part::Transition).or_else(lacking));
    }
    lit
}

pub(super) fn sheet(proof: &Proof, study: &Study) -> Sheet {
    let played = proof.played(study.frame());
    let row = |(number, (text, frame)): (usize, &(String, usize))| {
        let stop = proof.difference.stops.get(number);
        let place = stop.map(|it| format!("Yours goes to {}", proof.chart.names(&it.leaves)));
        let tick = match number {
            _ if number > played => Tick::ToCome,
            _ if number == proof.difference.events.len() => Tick::Failed,
            _ => Tick::Played,
        };
        let detail = place.as_deref().unwrap_or("Yours has no arrow for it");
        Entry { tick, current: number == played, ..entry(*frame, text, detail) }
    };
    let entries = (1..).zip(&proof.moves).map(row).collect();
    Sheet { prose: proof.reasons.iter().take(1).cloned().collect(), entries, ..Sheet::default() }
}
