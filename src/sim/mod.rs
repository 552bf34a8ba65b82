//! Many all-computer games, on the same machine as the window, and their statistics.
//!
//! Any [`Agent`](crate::agent::Agent) can be entered:
//!
//! ```
//! use property_tycoon::agent::{Agent, AgentKind, harmless};
//! use property_tycoon::game::{Action, View, Waiting};
//! use property_tycoon::sim::{Entrant, Simulation};
//!
//! struct Miser;
//!
//! impl Agent for Miser {
//!     fn decide(&mut self, view: View<'_>, waiting: Waiting) -> Action {
//!         harmless(view, waiting)
//!     }
//! }
//!
//! let mut simulation = Simulation::new([Entrant::new("miser", || Miser), AgentKind::Buyer.into()]);
//! simulation.games = 50;
//! let report = simulation.run()?;
//! assert!(report.agents[0].score.share < report.agents[1].score.share);
//! # Ok::<(), property_tycoon::sim::SimulationError>(())
//! ```

mod entrant;
mod record;
mod report;
mod round_robin;
mod scrutiny;
mod start;
mod tally;
mod totals;
#[cfg(feature = "cli")]
pub(crate) mod training;
#[cfg(feature = "cli")]
pub(crate) mod tuning;
mod waves;
mod worker;

use std::num::{NonZeroU32, NonZeroUsize};
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub use entrant::{Entrant, EntrantError};
pub(crate) use record::GameRecord;
#[cfg(feature = "cli")]
pub(crate) use record::PARTS_OF_A_WIN;
pub(crate) use report::ratio;
pub use report::{AgentReport, GroupReport, Lengths, Report, Score};
pub use round_robin::{Match, Standing, Standings};
pub(crate) use start::Start;

use crate::dice::Seed;
use crate::edition::Edition;
use crate::game::{Breach, Options, Seat, Setup};
use crate::notation::Scenario;
use worker::Worker;

/// A series of games between the same agents, who move on one seat from each game to the next.
///
/// A game's dice and decks come from the seed and the game's number alone, so the figures are the
/// same on any number of threads.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Simulation {
    /// Who plays: two to six, in their seats for the first game.
    pub entrants: Vec<Entrant>,
    /// The board and the decks.
    pub edition: Arc<Edition>,
    /// The options. There must be a round limit, as many games would never end without one.
    pub options: Options,
    /// How many games to play. They are numbered from 1.
    pub games: u64,
    /// Fixes all chance.
    pub seed: Seed,
    /// Whether each deal of dice and decks is played once in every rotation of the seats, so that
    /// luck cancels out.
    pub shared_dice: bool,
    /// Whether to check the invariants after every step of the machine, which is slow.
    pub check: bool,
    /// How many threads to use; every core, if it is not said.
    pub threads: Option<NonZeroUsize>,
    /// Where every game begins, if not at the opening. The entrants then keep their seats.
    pub(crate) start: Option<Start>,
}

/// Why a simulation gave no report.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SimulationError {
    /// The game cannot be set up.
    #[error(transparent)]
    Setup(#[from] Breach),
    /// The options have no round limit.
    #[error("a simulation needs a round limit")]
    NoRoundLimit,
    /// A tournament has too few entrants to fill a table.
    #[error("a table of {seats} needs that many entrants, not {entrants}")]
    TooFewEntrants {
        /// The entrants.
        entrants: usize,
        /// The seats at a table.
        seats: usize,
    },
    /// A tournament has too many possible tables.
    #[error("a tournament has at most {} matches", round_robin::MAX_MATCHES)]
    TooManyMatches,
    /// An entrant could not be seated.
    #[error(transparent)]
    Entrant(#[from] EntrantError),
    /// The system would not start the threads.
    #[error("cannot start the threads: {0}")]
    Threads(String),
    /// A check found a position that the rules forbid.
    #[error("game {game} broke an invariant: {breach}")]
    Broken {
        /// The game's number.
        game: u64,
        /// What was wrong.
        breach: Breach,
    },
    /// A game has too many actions to be written out.
    #[error("the game has over {} actions, too many for a scenario", scrutiny::MAX_SCRIPT)]
    TooLong,
    /// A game was stopped before it could be written out.
    #[error("stopped before the game ended")]
    Stopped,
}

impl Simulation {
    /// The round limit, unless another is chosen.
    pub const ROUNDS: NonZeroU32 = NonZeroU32::new(500).unwrap();

    /// 1,000 games of at most 500 rounds on the standard edition, from seed 1.
    pub fn new(entrants: impl IntoIterator<Item = impl Into<Entrant>>) -> Self {
        Self {
            entrants: entrants.into_iter().map(Into::into).collect(),
            edition: Edition::standard(),
            options: Options { rounds: Some(Self::ROUNDS), ..Options::default() },
            games: 1000,
            seed: Seed(1),
            shared_dice: false,
            check: false,
            threads: None,
            start: None,
        }
    }

    /// Plays all the games.
    pub fn run(&self) -> Result<Report, SimulationError> {
        self.run_watched(&AtomicBool::new(false), |_, _| {})
    }

    /// Plays one game again, and writes it out action by action.
    pub fn scenario(&self, game: u64) -> Result<Scenario, SimulationError> {
        self.scenario_unless(&AtomicBool::new(false), game)
    }

    /// As [`scenario`](Self::scenario), but gives up once `stop` is set.
    pub(crate) fn scenario_unless(
        &self,
        stop: &AtomicBool,
        game: u64,
    ) -> Result<Scenario, SimulationError> {
        Worker::new(self, stop)?.write_out(game)
    }

    fn setup(&self) -> Result<Setup, SimulationError> {
        self.options.rounds.ok_or(SimulationError::NoRoundLimit)?;
        if !(2..=Seat::ALL.len()).contains(&self.entrants.len()) {
            return Err(Breach::TableSize(self.entrants.len()).into());
        }
        Ok(Setup { options: self.options, ..Setup::computers(self.entrants.len()) })
    }

    /// Where an entrant, by its place in the list, sits in a game.
    pub(crate) fn seat(&self, entrant: usize, game: u64) -> Seat {
        let seats = self.entrants.len();
        let moves = if self.start.is_some() { 0 } else { game.saturating_sub(1) };
        Seat::ALL[(entrant + (moves % seats as u64) as usize) % seats]
    }

    /// The seed of a game's dice and decks.
    fn deal(&self, game: u64) -> Seed {
        let games_a_deal = if self.shared_dice { self.entrants.len() as u64 } else { 1 };
        self.seed.part(game.div_ceil(games_a_deal))
    }
}
