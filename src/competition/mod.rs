//! A round robin for a class's bots, of which any may be broken.
//!
//! - `submission` finds how to run each bot of a folder.
//! - `proctor` watches a bot play, notes its faults, and withdraws it if it cannot go on.
//! - `journal` keeps the finished matches, so that a run can be taken up again.
//! - `page` and `replay` present the results.
//! - `audition` puts every kind of question to one bot.

pub(crate) mod audition;
mod journal;
mod page;
mod proctor;
mod replay;
mod submission;

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::Serialize;

use crate::agent::Program;
use crate::sim::{Entrant, Match, Simulation, SimulationError, Standings};
pub(crate) use journal::{Journal, JournalError};
use proctor::{Dossier, Fault, Proctor};
pub(crate) use submission::{Submission, submissions};

/// What everybody is told before bots are run.
pub(crate) const NO_SANDBOX: &str = "Bots are not sandboxed. Each runs with your rights, and can \
    read or change your files, the other bots and the results.";

/// Somebody who has entered.
pub(crate) struct Competitor {
    name: String,
    player: Player,
}

enum Player {
    BuiltIn(Entrant),
    /// A bot that the organiser named. It must start, and is never withdrawn.
    Invited(Program),
    /// A bot from the folder, or why it cannot be run.
    Submitted(Result<Program, String>),
}

/// All that is to be played.
pub(crate) struct Competition {
    competitors: Vec<Competitor>,
    /// The edition, the options, the seed and the games of a match. Its entrants are not used.
    terms: Simulation,
    seats: usize,
    /// A bot's time for each answer.
    patience: Duration,
    /// A submitted bot's time for all its answers in one game.
    allowance: Duration,
}

/// How it came out. It serialises as `tycoon tournament --json` prints it.
#[derive(Serialize)]
pub(crate) struct Results {
    /// Of those who were not withdrawn, and of their matches with one another.
    #[serde(flatten)]
    pub standings: Standings,
    /// Everybody who was withdrawn or made a fault.
    pub troubles: Vec<Trouble>,
}

/// What went wrong for one competitor.
#[derive(Serialize)]
pub(crate) struct Trouble {
    pub entry: usize,
    pub name: String,
    #[serde(flatten)]
    pub dossier: Dossier,
}

/// A match, and what each bot did wrong in it.
struct Bout {
    result: Match,
    dossiers: Vec<Dossier>,
}

/// Why a competition has no results.
#[derive(Debug, thiserror::Error)]
pub(crate) enum CompetitionError {
    #[error(transparent)]
    Simulation(#[from] SimulationError),
    #[error(transparent)]
    Journal(#[from] JournalError),
}

impl Competitor {
    /// One from a list of agents.
    pub fn invited(entrant: Entrant) -> std::io::Result<Self> {
        let name = entrant.name().to_owned();
        let player = match name.strip_prefix("exec:") {
            Some(command) => Player::Invited(Program::new(command)?),
            None => Player::BuiltIn(entrant),
        };
        Ok(Self { name, player })
    }

    fn program(&self) -> Option<&Program> {
        match &self.player {
            Player::Invited(program) | Player::Submitted(Ok(program)) => Some(program),
            Player::BuiltIn(_) | Player::Submitted(Err(_)) => None,
        }
    }
}

impl From<Submission> for Competitor {
    fn from(Submission { name, program }: Submission) -> Self {
        Self { name, player: Player::Submitted(program) }
    }
}

impl Competition {
    /// One that can be played. Each invited bot is tried now, so that a mistyped one is not found
    /// hours later.
    pub fn new(
        competitors: Vec<Competitor>,
        terms: Simulation,
        seats: usize,
        patience: Duration,
        allowance: Duration,
    ) -> Result<Self, SimulationError> {
        let competition = Self { competitors, terms, seats, patience, allowance };
        let field = competition.field();
        field.tables(seats)?;
        for (entrant, competitor) in field.entrants.iter().zip(&competition.competitors) {
            if let Player::Invited(_) = competitor.player {
                entrant.create()?;
            }
        }
        Ok(competition)
    }

    /// Plays the matches that the journal lacks, until the end or until `stop` is set. `watch` is
    /// told how many games have been played, and out of how many.
    pub fn run(
        &self,
        mut journal: Option<&mut Journal>,
        stop: &AtomicBool,
        mut watch: impl FnMut(u64, u64),
    ) -> Result<Results, CompetitionError> {
        let field = self.field();
        let (tables, games) = (field.tables(self.seats)?, self.games());
        let mut dossiers = Vec::from_iter(self.competitors.iter().map(Dossier::opening));
        let takes_part = |dossiers: &[Dossier], entries: &[usize]| {
            entries.iter().all(|entry| dossiers[entry - 1].withdrawn.is_none())
        };
        let (mut bouts, mut played, mut interrupted) = (Vec::new(), 0, false);
        for (index, entries) in tables.iter().enumerate() {
            if !takes_part(&dossiers, entries) {
                continue;
            }
            let bout = match journal.as_ref().and_then(|journal| journal.find(entries)) {
                Some(bout) => bout,
                None => {
                    let to_come = tables[index..].iter().filter(|it| takes_part(&dossiers, it));
                    let planned =
                        games.saturating_mul(to_come.count() as u64).saturating_add(played);
                    let bout = self.play(entries, stop, |more| watch(played + more, planned))?;
                    played += bout.result.games;
                    // Stopping ends the bots, which is no fault of theirs.
                    if bout.result.games < games {
                        bouts.push(Bout { dossiers: Vec::new(), ..bout });
                        interrupted = true;
                        break;
                    }
                    journal.iter_mut().try_for_each(|journal| journal.add(&bout))?;
                    bout
                }
            };
            for (entry, dossier) in entries.iter().zip(&bout.dossiers) {
                if dossier.withdrawn.is_some() {
                    dossiers[entry - 1] = dossier.clone();
                }
            }
            bouts.push(bout);
        }
        bouts.retain(|bout| takes_part(&dossiers, &bout.result.entries));
        let mut matches = Vec::new();
        for Bout { result, dossiers: noted } in bouts {
            result.entries.iter().zip(noted).for_each(|(entry, it)| dossiers[entry - 1].add(it));
            matches.push(result);
        }
        let mut standings = field.standings(matches, interrupted);
        standings.ranking.retain(|standing| takes_part(&dossiers, &[standing.entry]));
        let troubles = (1..).zip(&self.competitors).zip(dossiers).filter(|(_, it)| !it.is_clean());
        let trouble = |((entry, competitor), dossier): ((_, &Competitor), _)| Trouble {
            entry,
            name: competitor.name.clone(),
            dossier,
        };
        Ok(Results { standings, troubles: troubles.map(trouble).collect() })
    }

    /// The games of a match: each deal from each seat.
    fn games(&self) -> u64 {
        self.terms.games.next_multiple_of(self.seats as u64)
    }

    fn field(&self) -> Simulation {
        self.seated(&Vec::from_iter(1..=self.competitors.len())).0
    }

    fn play(
        &self,
        entries: &[usize],
        stop: &AtomicBool,
        watch: impl FnMut(u64),
    ) -> Result<Bout, SimulationError> {
        let (table, dossiers) = self.seated(entries);
        let result = table.play_match(entries.to_vec(), stop, watch)?;
        Ok(Bout { result, dossiers: dossiers.iter().map(|it| proctor::open(it).clone()).collect() })
    }

    /// A simulation between these entries, and the dossier that it will fill in for each.
    fn seated(&self, entries: &[usize]) -> (Simulation, Vec<Arc<Mutex<Dossier>>>) {
        let seat = |entry: &usize| {
            let (Competitor { name, player }, dossier) =
                (&self.competitors[entry - 1], Arc::default());
            let (program, allowance) = match player {
                Player::BuiltIn(entrant) => return (entrant.clone(), dossier),
                Player::Invited(program) => (Some(program.clone()), None),
                Player::Submitted(program) => (program.clone().ok(), Some(self.allowance)),
            };
            let (shared, patience) = (Arc::clone(&dossier), self.patience);
            let make = move || Proctor::start(program.as_ref(), patience, allowance, &shared);
            (Entrant::fallible(name, make), dossier)
        };
        let (mut table, (entrants, dossiers)) =
            (self.terms.clone(), entries.iter().map(seat).unzip());
        (table.entrants, table.shared_dice) = (entrants, true);
        (table, dossiers)
    }
}
