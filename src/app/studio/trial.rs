//! The simulator beside the board, which starts again whenever the edition would play differently.

use std::path::Path;
use std::sync::Arc;

use super::Desk;
use crate::app::App;
use crate::app::background::{Progress, spare_cores};
use crate::app::lab::{Experiment, findings};
use crate::app::models::updated;
use crate::app::ui::StudioAdapter;
use crate::balance::usual_table;
use crate::edition::{Draft, Edition};
use crate::game::Options;
use crate::sim::Simulation;

/// Enough to tell whether four seats are fair.
const GAMES: u64 = 2400;
/// Answers from fewer games would only be noise.
const FEWEST: u64 = 100;

pub(super) struct Trial {
    pub players: usize,
    /// With no round limit. Until some are chosen, they are Watson's.
    pub rules: Option<Options>,
    /// What the answers on the screen are about, with no words that make no difference to them.
    asked: Option<(Draft, usize, Option<Options>)>,
    running: Option<Experiment>,
}

impl Default for Trial {
    fn default() -> Self {
        Self { players: 4, rules: None, asked: None, running: None }
    }
}

impl Trial {
    pub fn pause(&mut self) {
        (self.asked, self.running) = (None, None);
    }

    /// The Lab's usual games, on this edition.
    pub fn simulation(&self, edition: Arc<Edition>) -> Simulation {
        let usual = Simulation::new(usual_table(self.players));
        let options = Options { rounds: usual.options.rounds, ..self.rules.unwrap_or_default() };
        Simulation { edition, options, ..usual }
    }
}

pub(super) fn follow(app: &App, desk: &mut Desk) {
    let mut figures = desk.draft().clone();
    figures.squares.iter_mut().for_each(|square| square.name.clear());
    figures.decks.iter_mut().flat_map(|deck| &mut deck.cards).for_each(|card| card.text.clear());
    let question = Some((figures, desk.trial.players, desk.trial.rules));
    let loaded = desk.history.now().load(Path::new(""));
    if desk.balancing.is_running() || (loaded.is_ok() && desk.trial.asked == question) {
        return;
    }
    desk.trial.pause();
    let adapter = app.ui::<StudioAdapter>();
    adapter.set_findings(Default::default());
    let Ok(loaded) = loaded else {
        return adapter
            .set_status("The computers will try it once its problems are mended.".into());
    };
    adapter.set_status("The computers are trying it…".into());
    let usual = desk.trial.simulation(loaded.edition);
    let simulation = Simulation { games: GAMES, threads: Some(spare_cores()), ..usual };
    desk.trial.running = Some(Experiment::start(simulation, app.handler(take_readings)));
    desk.trial.asked = question;
}

fn take_readings(app: &App) {
    app.at_desk(|Desk { trial, .. }| {
        let Some(experiment) = &trial.running else { return };
        // Asked first, so that the last readings of a finished run are not missed.
        let is_over = !matches!(experiment.progress(), Progress::Working);
        if let Some(results) = experiment.take_results().filter(|it| it.games() >= FEWEST) {
            let adapter = app.ui::<StudioAdapter>();
            let all = [findings::length(&results)]
                .into_iter()
                .chain(findings::of(&results, "Balance can shorten them."));
            adapter.set_findings(updated(adapter.get_findings(), all));
        }
        trial.running.take_if(|_| is_over);
    });
}
