//! What `simulate` and `tournament` share: their common flags, progress and Ctrl-C.

use std::error::Error;
use std::io::{IsTerminal, Write, stderr};
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use clap::value_parser;

use super::data::DataArgs;
use super::options::OptionArgs;
use super::outcome::{Outcome, Status};
use super::terminal::remark;
use crate::agent::{Bot, end_bots};
use crate::dice::Seed;
use crate::edition::Edition;
use crate::game::Options;
use crate::sim::{AgentReport, Entrant, EntrantError, Score, Simulation, SimulationError};

/// Months of games on a large machine.
pub(super) const MAX_GAMES: u64 = 1_000_000_000_000;

#[derive(Debug, clap::Args)]
pub(super) struct SeriesArgs {
    /// The seed that fixes all dice and decks
    #[arg(long, default_value = "1")]
    seed: Seed,
    #[command(flatten)]
    options: OptionArgs,
    #[command(flatten)]
    pub data: DataArgs,
    /// How many threads to use [default: every core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// The time that a bot has for each answer [default: 2]
    #[arg(long, value_name = "SECONDS", value_parser = patience)]
    bot_timeout: Option<Duration>,
    /// Check the invariants after every step (slow)
    #[arg(long)]
    check: bool,
    /// Print one JSON document
    #[arg(long)]
    pub json: bool,
}

pub(super) fn patience(seconds: &str) -> Result<Duration, &'static str> {
    let seconds = seconds.parse().ok().filter(|seconds| (0.001..=600.0).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("give a number of seconds from 0.001 to 600")
}

impl SeriesArgs {
    pub fn patience(&self) -> Duration {
        self.bot_timeout.unwrap_or(Bot::PATIENCE)
    }

    pub fn entrants(&self, list: &str) -> Result<Vec<Entrant>, EntrantError> {
        Entrant::list(list, self.patience())
    }

    /// Games from the opening.
    pub fn simulation(&self, entrants: Vec<Entrant>) -> Result<Simulation, Box<dyn Error>> {
        let usual = Options { rounds: Some(Simulation::ROUNDS), ..Options::default() };
        Ok(self.among(entrants, self.data.load()?.edition, usual)?)
    }

    /// Games on this edition and under these options, but for those that the flags set.
    pub fn among(
        &self,
        entrants: Vec<Entrant>,
        edition: Arc<Edition>,
        options: Options,
    ) -> Result<Simulation, String> {
        let mut simulation = Simulation::new(entrants);
        simulation.edition = edition;
        simulation.seed = self.seed;
        simulation.options = self.options.laid_over(options)?;
        simulation.threads = self.threads.and_then(|threads| NonZeroUsize::new(threads.into()));
        simulation.check = self.check;
        Ok(simulation)
    }
}

/// A flag that Ctrl-C sets from now on, as does a request to terminate. The bots are ended too, as
/// a stalled one would hold up the figures.
pub(super) fn stop_on_ctrl_c() -> &'static AtomicBool {
    static STOP: AtomicBool = AtomicBool::new(false);
    let stop = || {
        STOP.store(true, Ordering::Relaxed);
        end_bots();
    };
    if let Err(error) = ctrlc::set_handler(stop) {
        remark(format_args!("warning: Ctrl-C will lose the figures: {error}"));
    }
    &STOP
}

/// A broken invariant is a failed check. Any other error is bad input.
pub(super) fn failure(error: SimulationError) -> Outcome {
    let SimulationError::Broken { .. } = error else { return Err(error.into()) };
    remark(format_args!("FAIL  {error}"));
    Ok(Status::Failed)
}

pub(super) fn warn_of_faults<'a>(agents: impl IntoIterator<Item = &'a AgentReport>) {
    for AgentReport { name, faults, first_fault, .. } in agents {
        if let Some(first) = first_fault {
            remark(format_args!("warning: {name}: faults: {faults}; the first was {first}"));
        }
    }
}

/// A share and its interval, as two cells of a table.
pub(super) fn score_cells(Score { share, interval: [low, high], .. }: Score) -> [String; 2] {
    [format!("{:.2}%", share * 100.0), format!("{:.2}–{:.2}%", low * 100.0, high * 100.0)]
}

/// A line on standard error: redrawn in place on a terminal, and repeated now and then in a log.
pub(super) struct Progress {
    start: Instant,
    shown: Instant,
    drawn_width: usize,
}

impl Progress {
    const BETWEEN_LOG_LINES: Duration = Duration::from_secs(2);

    pub fn new() -> Self {
        Self { start: Instant::now(), shown: Instant::now(), drawn_width: 0 }
    }

    pub fn show(&mut self, played: u64, planned: u64) {
        let done = played.max(1) as f64 / planned as f64;
        let left = self.start.elapsed().as_secs_f64() * (1.0 - done) / done;
        self.say(format!("{played} of {planned} games ({:.0}%), {left:.0} s to go", done * 100.0));
    }

    pub fn say(&mut self, line: String) {
        if stderr().is_terminal() {
            self.drawn_width = self.drawn_width.max(line.len());
            let _ = write!(stderr(), "\r{line:0$}", self.drawn_width);
        } else if self.shown.elapsed() >= Self::BETWEEN_LOG_LINES.max(self.start.elapsed() / 10) {
            self.shown = Instant::now();
            remark(line);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.drawn_width > 0 {
            // Two more columns, for the terminal's echo of Ctrl-C.
            let _ = write!(stderr(), "\r{:1$}\r", "", self.drawn_width + 2);
        }
    }
}
