//! A tournament, in which every possible table of the entrants plays a match on the same dice.

use std::sync::atomic::AtomicBool;

use serde::Serialize;

use super::{AgentReport, Report, Score, Simulation, SimulationError};
use crate::dice::Seed;
use crate::game::{Breach, Seat};

/// The most matches in a tournament: enough for 141 entrants in pairs, or 23 in fours.
pub(super) const MAX_MATCHES: usize = 10_000;

/// How a tournament came out. It serialises as `tycoon tournament --json` prints it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standings {
    /// The games of all matches.
    pub games: u64,
    /// The seed that they came from.
    pub seed: Seed,
    /// Whether it was stopped early, so that some entrants have not met.
    pub interrupted: bool,
    /// The entrants, best first.
    pub ranking: Vec<Standing>,
    /// The matches, in the order played.
    pub matches: Vec<Match>,
}

/// One entrant's results.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Standing {
    /// Its place in the list of entrants, from 1.
    pub entry: usize,
    /// The games that it played.
    pub games: u64,
    /// Its figures. Matches share their dice, and so are not independent: the interval is the
    /// mean of theirs, which holds however alike they are.
    #[serde(flatten)]
    pub agent: AgentReport,
}

/// The games of one table.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Match {
    /// Who played, by their places in the list of entrants, from 1.
    pub entries: Vec<usize>,
    /// The games played.
    pub games: u64,
    /// How each did, in the same order.
    pub agents: Vec<AgentReport>,
}

impl Simulation {
    /// Has every choice of `seats` entrants, of whom there may be more than six, play a match of
    /// [`games`](Self::games). That is rounded up so that each plays each deal from each seat.
    pub fn round_robin(&self, seats: usize) -> Result<Standings, SimulationError> {
        let (tables, stop) = (self.tables(seats)?, AtomicBool::new(false));
        // Each is tried now, so that a mistyped bot is not found hours later.
        self.entrants.iter().try_for_each(|entrant| entrant.create().map(drop))?;
        let play = |entries: Vec<usize>| {
            let entrants = entries.iter().map(|entry| self.entrants[entry - 1].clone()).collect();
            Self { entrants, ..self.clone() }.play_match(entries, &stop, |_| {})
        };
        Ok(self.standings(tables.into_iter().map(play).collect::<Result<_, _>>()?, false))
    }

    /// Plays its entrants' match, until the end or until `stop` is set. `watch` is told how many
    /// games have been played.
    pub(crate) fn play_match(
        self,
        entries: Vec<usize>,
        stop: &AtomicBool,
        mut watch: impl FnMut(u64),
    ) -> Result<Match, SimulationError> {
        let games = self.games.next_multiple_of(entries.len() as u64);
        let Report { games, agents, .. } = Self { games, shared_dice: true, ..self }
            .run_watched(stop, |report, _| watch(report.games))?;
        Ok(Match { entries, games, agents })
    }

    /// Ranks the entrants by these matches.
    pub(crate) fn standings(&self, mut matches: Vec<Match>, interrupted: bool) -> Standings {
        matches.retain(|table| table.games > 0);
        let mut ranking: Vec<_> =
            (1..=self.entrants.len()).map(|entry| self.standing(entry, &matches)).collect();
        ranking.sort_by(|a, b| b.agent.score.share.total_cmp(&a.agent.score.share));
        let games = matches.iter().map(|table| table.games).sum();
        Standings { games, seed: self.seed, interrupted, ranking, matches }
    }

    /// Every way to choose `seats` of the entrants, by their places in the list.
    pub(crate) fn tables(&self, seats: usize) -> Result<Vec<Vec<usize>>, SimulationError> {
        tables(self.entrants.len(), seats)
    }

    fn standing(&self, entry: usize, matches: &[Match]) -> Standing {
        let own = || matches.iter().filter_map(|table| Some((table.games, table.of(entry)?)));
        let (games, score) = pooled(own());
        let agent = AgentReport {
            name: self.entrants[entry - 1].name().to_owned(),
            score,
            faults: own().map(|(_, own)| own.faults).sum(),
            first_fault: own().find_map(|(_, own)| own.first_fault.clone()),
        };
        Standing { entry, games, agent }
    }
}

#[cfg(feature = "cli")]
impl Standings {
    /// How one entrant did at the tables where it met another, if it did.
    pub(crate) fn between(&self, entry: usize, rival: usize) -> Option<Score> {
        let met =
            self.matches.iter().filter(|table| rival != entry && table.entries.contains(&rival));
        let (games, score) = pooled(met.filter_map(|table| Some((table.games, table.of(entry)?))));
        (games > 0).then_some(score)
    }
}

/// The games of some matches, and one entrant's score in them all.
fn pooled<'a>(own: impl Iterator<Item = (u64, &'a AgentReport)> + Clone) -> (u64, Score) {
    let games = own.clone().map(|(games, _)| games).sum();
    let mut score =
        Score::new(own.clone().fold(0.0, |wins, (_, own)| wins + own.score.wins), games);
    if games > 0 {
        score.interval = [0, 1].map(|end| {
            own.clone().map(|(games, own)| games as f64 * own.score.interval[end]).sum::<f64>()
                / games as f64
        });
    }
    (games, score)
}

impl Match {
    /// How an entrant did, if it was at this table.
    pub fn of(&self, entry: usize) -> Option<&AgentReport> {
        self.agents.get(self.entries.iter().position(|&seated| seated == entry)?)
    }
}

/// Every way to choose `seats` of the entries from 1 to `entrants`.
fn tables(entrants: usize, seats: usize) -> Result<Vec<Vec<usize>>, SimulationError> {
    if !(2..=Seat::ALL.len()).contains(&seats) {
        return Err(Breach::TableSize(seats).into());
    }
    if entrants < seats {
        return Err(SimulationError::TooFewEntrants { entrants, seats });
    }
    let mut tables = vec![Vec::new()];
    for still_to_seat in (0..seats).rev() {
        let longer = tables.iter().flat_map(|table: &Vec<usize>| {
            let choices = table.last().map_or(1, |last| last + 1)..=entrants - still_to_seat;
            choices.map(move |entry| [table, &[entry][..]].concat())
        });
        tables = longer.take(MAX_MATCHES + 1).collect();
    }
    if tables.len() > MAX_MATCHES { Err(SimulationError::TooManyMatches) } else { Ok(tables) }
}
