//! Shares the games out among threads.
//!
//! Games are played in waves. During one, each thread takes the next game that nobody has begun,
//! until the wave's time is up. So between waves the games played are exactly the first so many,
//! and only one wave's records are ever held.

use std::num::NonZeroUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::totals::Totals;
use super::worker::{Harvest, Worker};
use super::{GameRecord, Report, Simulation, SimulationError};

const SHORTEST_WAVE: Duration = Duration::from_millis(100);
const LONGEST_WAVE: Duration = Duration::from_secs(2);
/// Threads idle at the end of a wave, so one should be long enough for this many games on each.
const GAMES_A_THREAD: u32 = 25;
/// The most games in a wave, which bounds memory.
const MAX_GAMES: u64 = 20_000;

impl Simulation {
    /// Plays until the last game, or until `stop` is set. After each wave, `watch` is shown the
    /// figures so far and the wave's games in order.
    pub(crate) fn run_watched(
        &self,
        stop: &AtomicBool,
        mut watch: impl FnMut(&Report, &[GameRecord]),
    ) -> Result<Report, SimulationError> {
        let start = Instant::now();
        let wanted = self.threads.or_else(|| std::thread::available_parallelism().ok());
        let threads = (wanted.map_or(1, NonZeroUsize::get) as u64).min(self.games.max(1)) as usize;
        let mut workers =
            (0..threads).map(|_| Worker::new(self, stop)).collect::<Result<Vec<_>, _>>()?;
        let pool = (rayon::ThreadPoolBuilder::new().num_threads(threads).build())
            .map_err(|error| SimulationError::Threads(error.to_string()))?;
        let mut totals = Totals::new(self);
        while totals.games < self.games {
            let a_game =
                start.elapsed().mul_f64(threads as f64).div_f64(totals.games.max(1) as f64);
            let wave = Wave {
                begun: AtomicU64::new(totals.games),
                last: self.games.min(totals.games.saturating_add(MAX_GAMES)),
                until: Instant::now()
                    + (a_game * GAMES_A_THREAD).clamp(SHORTEST_WAVE, LONGEST_WAVE),
            };
            let harvests: Result<Vec<_>, _> = pool.install(|| {
                workers.par_iter_mut().with_max_len(1).map(|worker| wave.work(worker)).collect()
            });
            let harvests = match harvests {
                // The whole wave is dropped: its finished games would be the shorter ones.
                Err(SimulationError::Stopped) => break,
                other => other?,
            };
            harvests.iter().for_each(|harvest| totals.add(harvest));
            let mut games: Vec<_> = harvests.into_iter().flat_map(|each| each.games).collect();
            games.sort_by_key(|game| game.number);
            watch(&totals.report(start.elapsed(), false), &games);
        }
        Ok(totals.report(start.elapsed(), totals.games < self.games))
    }
}

struct Wave {
    /// The number of the latest game that a thread has taken.
    begun: AtomicU64,
    last: u64,
    until: Instant,
}

impl Wave {
    fn work(&self, worker: &mut Worker<'_>) -> Result<Harvest, SimulationError> {
        loop {
            let number = self.begun.fetch_add(1, Relaxed) + 1;
            if number <= self.last {
                worker.play(number)?;
            }
            if number >= self.last || Instant::now() >= self.until {
                return Ok(worker.harvest());
            }
        }
    }
}
