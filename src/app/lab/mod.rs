//! The Lab: a simulation on other threads, and its figures as they come in.

mod charts;
mod choices;
mod experiment;
pub(super) mod findings;
mod heat;

use std::time::Duration;

use slint::SharedString;

use super::background::{Job, Progress, StopOnDrop};
use super::models::{index, updated};
use super::ui::{LabAdapter, Screen};
use super::{App, board, options};
use crate::dice::Seed;
use crate::notation::Scenario;
use crate::sim::{Simulation, SimulationError};
use crate::study::Study;
use crate::text::grouped;
use crate::text::percent;
use choices::Choices;
pub(super) use experiment::Experiment;
use experiment::Readings;
use heat::Heat;

#[derive(Default)]
pub(super) struct Lab {
    choices: Choices,
    heat: Heat,
    /// The runs so far. Each takes its number as its seed.
    runs: u64,
    running: Option<Experiment>,
    results: Option<Results>,
    replay: Option<Replay>,
}

/// A simulation, and what it has found so far.
pub(super) struct Results {
    simulation: Simulation,
    readings: Readings,
}

impl Results {
    pub fn games(&self) -> u64 {
        self.readings.report.games
    }
}

/// One game being played again, for the timeline.
struct Replay {
    job: Job<Result<Scenario, SimulationError>>,
    _stop: StopOnDrop,
}

pub(super) fn connect(app: &App) {
    let adapter = app.ui::<LabAdapter>();
    adapter.on_next_agent(
        app.handler1(|app, seat| edit(app, |lab| lab.choices.next_agent(index(seat)))),
    );
    adapter.on_pick(app.handler2(|app, row, value| {
        edit(app, |lab| {
            let (rows, edition) = (lab.choices.rows(), lab.choices.edition(app));
            options::pick(&rows, &mut lab.choices, row, value);
            if lab.choices.edition(app) != edition {
                lab.forget();
            }
        });
    }));
    adapter.on_run(app.handler(|app| {
        edit(app, |lab| {
            lab.forget();
            lab.runs += 1;
            let simulation = lab.choices.simulation(app, Seed(lab.runs));
            lab.running = Some(Experiment::start(simulation, app.handler(take_readings)));
        });
        app.disarm();
    }));
    adapter.on_cancel(app.handler(|app| {
        edit(app, |lab| lab.running = None);
        app.disarm();
    }));
    adapter.on_show_returns(app.handler1(|app, returns| {
        edit(app, |lab| lab.heat = if returns { Heat::Returns } else { Heat::Landings });
    }));
    adapter.on_square_clicked(app.handler1(|app, square| {
        let cells = app.ui::<LabAdapter>().get_board().cells;
        slint::Model::row_data(&cells, index(square)).inspect(|cell| app.notify(&cell.label));
    }));
    adapter.on_open_game(app.handler1(open_game));
}

pub(super) fn refresh(app: &App) {
    edit(app, |_| {});
}

fn edit(app: &App, change: impl FnOnce(&mut Lab)) {
    let mut lab = app.lab.borrow_mut();
    change(&mut lab);
    lab.show(app);
}

fn take_readings(app: &App) {
    let mut lab = app.lab.borrow_mut();
    let Some(experiment) = &lab.running else { return };
    // Asked first, so that the last readings of a finished run are not missed.
    let progress = experiment.progress();
    let results = experiment.take_results();
    match progress {
        Progress::Working if results.is_none() => return,
        Progress::Working => {}
        Progress::Done(outcome) => {
            lab.running = None;
            outcome.unwrap_or_else(|error| app.notify(format!("The games stopped: {error}.")));
        }
        Progress::Lost => {
            lab.running = None;
            app.notify("The games stopped unexpectedly.");
        }
    }
    lab.results = results.or(lab.results.take());
    lab.show(app);
}

fn open_game(app: &App, typed: SharedString) {
    edit(app, |lab| {
        let Some(Results { simulation, readings }) = &lab.results else { return };
        let played = readings.report.games;
        let number = typed.trim().replace(',', "").parse().ok();
        let Some(number) = number.filter(|number| (1..=played).contains(number)) else {
            app.ui::<super::ui::Shell>().invoke_refuse_entry();
            return app.notify(format!("The games are numbered from 1 to {}.", grouped(played)));
        };
        let (simulation, stop) = (simulation.clone(), StopOnDrop::default());
        let flag = stop.flag();
        let job =
            Job::start(move || simulation.scenario_unless(&flag, number), app.handler(take_replay));
        lab.replay = Some(Replay { job, _stop: stop });
    });
}

fn take_replay(app: &App) {
    let lab = app.lab.borrow();
    let (Some(replay), Some(results)) = (&lab.replay, &lab.results) else { return };
    let (progress, edition) =
        (replay.job.progress(Duration::ZERO), results.simulation.edition.clone());
    drop(lab);
    match progress {
        Progress::Working => return,
        // The player may have gone elsewhere while a long game was being played.
        _ if app.screen() != Screen::Lab => {}
        Progress::Done(Ok(scenario)) => match Study::scenario(&scenario, edition) {
            Ok(study) => app.study(study),
            Err(error) => app.notify(format!("It cannot be opened: {error}.")),
        },
        Progress::Done(Err(error)) => app.notify(format!("It cannot be opened: {error}.")),
        Progress::Lost => app.notify("The game stopped unexpectedly."),
    }
    edit(app, |lab| lab.replay = None);
}

impl Lab {
    fn forget(&mut self) {
        (self.running, self.results, self.replay) = (None, None, None);
    }

    fn show(&self, app: &App) {
        let adapter = app.ui::<LabAdapter>();
        adapter.set_agents(updated(adapter.get_agents(), self.choices.agent_names()));
        adapter.set_options(options::shown(&self.choices.rows(), adapter.get_options()));
        adapter.set_running(self.running.is_some());
        adapter.set_status(self.status().into());
        adapter.set_has_results(self.results.is_some());
        adapter.set_progress(self.results.as_ref().map_or(0.0, |results| {
            results.readings.report.games as f32 / results.simulation.games as f32
        }));
        let map = match &self.results {
            Some(results) => heat::measured(results, self.heat),
            None => heat::exact(&self.choices.edition(app)),
        };
        adapter.set_shows_returns(self.results.is_some() && self.heat == Heat::Returns);
        adapter.set_heat_caption(map.caption.into());
        adapter.set_board(board::board(adapter.get_board(), map.cells, Vec::new()));
        if let Some(results) = &self.results {
            charts::show(&adapter, results);
            let findings = findings::of(results, "Try trading, with agents that trade.");
            adapter.set_findings(updated(adapter.get_findings(), findings));
        }
    }

    fn status(&self) -> String {
        let Some(Results { simulation, readings }) = &self.results else {
            return if self.running.is_some() { "Starting…" } else { "" }.to_owned();
        };
        let (played, planned) = (grouped(readings.report.games), grouped(simulation.games));
        match self.running {
            _ if self.replay.is_some() => "Playing that game again…".to_owned(),
            Some(_) => format!("{played} of {planned} games"),
            None if played == planned => {
                format!("{played} games in {:.1} s", readings.report.seconds)
            }
            None => format!("Cancelled after {played} of {planned} games"),
        }
    }
}
