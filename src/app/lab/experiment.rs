//! A simulation that runs while the window stays free.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::Results;
use crate::app::background::{Job, Progress, StopOnDrop};
use crate::sim::{GameRecord, Report, Score, Simulation, SimulationError};

/// The games played before the first point of a trend. Fewer would only be noise.
pub(super) const FIRST_POINT: u64 = 10;

/// Dropping it cancels the run.
pub(in crate::app) struct Experiment {
    simulation: Simulation,
    latest: Arc<Mutex<Option<Readings>>>,
    job: Job<Result<(), SimulationError>>,
    _stop: StopOnDrop,
}

/// The figures so far.
pub(super) struct Readings {
    pub report: Report,
    pub log: Log,
}

/// What a report leaves out: how the shares came about, and the games worth a look.
#[derive(Clone, Default)]
pub(super) struct Log {
    wins: [f64; 6],
    /// Every entrant's score after that many games, at steps that are even on a logarithmic axis.
    pub points: Vec<(u64, [Score; 6])>,
    pub shortest: Option<GameRecord>,
    /// Of those that ended.
    pub longest: Option<GameRecord>,
    pub first_limited: Option<GameRecord>,
}

impl Experiment {
    /// `check` is called on the window's thread, again and again, for as long as it runs.
    pub fn start(simulation: Simulation, check: impl Fn() + 'static) -> Self {
        let (latest, stop) = (Arc::<Mutex<_>>::default(), StopOnDrop::default());
        let (theirs, outbox, flag) = (simulation.clone(), latest.clone(), stop.flag());
        let work = move || {
            let mut log = Log::default();
            let outcome = theirs.run_watched(&flag, |report, games| {
                games.iter().for_each(|game| log.note(&theirs, game));
                if let Ok(mut outbox) = outbox.lock() {
                    *outbox = Some(Readings { report: report.clone(), log: log.clone() });
                }
            });
            outcome.map(drop)
        };
        Self { simulation, latest, job: Job::start(work, check), _stop: stop }
    }

    pub fn progress(&self) -> Progress<Result<(), SimulationError>> {
        self.job.progress(Duration::ZERO)
    }

    /// The figures, if there are new ones.
    pub fn take_results(&self) -> Option<Results> {
        let readings = self.latest.lock().ok()?.take()?;
        Some(Results { simulation: self.simulation.clone(), readings })
    }
}

impl Log {
    fn note(&mut self, simulation: &Simulation, game: &GameRecord) {
        for (entrant, wins) in self.wins.iter_mut().enumerate().take(simulation.entrants.len()) {
            *wins += game.win_of(simulation.seat(entrant, game.number));
        }
        let due = self.points.last().map_or(FIRST_POINT, |(games, _)| games + 1 + games / 16);
        if game.number == due {
            self.points.push((due, self.wins.map(|wins| Score::new(wins, due))));
        }
        if game.is_limited() {
            self.first_limited.get_or_insert_with(|| game.clone());
            return;
        }
        if self.shortest.as_ref().is_none_or(|shortest| game.rounds < shortest.rounds) {
            self.shortest = Some(game.clone());
        }
        if self.longest.as_ref().is_none_or(|longest| game.rounds > longest.rounds) {
            self.longest = Some(game.clone());
        }
    }
}
