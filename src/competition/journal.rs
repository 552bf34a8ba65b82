//! The finished matches of a competition, on disk: a heading, and then a line of JSON for each.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Bout, Competition, Competitor, Dossier};
use crate::file;
use crate::sim::{AgentReport, Match, PARTS_OF_A_WIN, Score};

const FORMAT: &str = "property-tycoon-tournament";
const VERSION: u32 = 1;
const MAX_BYTES: usize = 1 << 30;
/// How much of a bot's file its digest is made from.
const DIGESTED: usize = 64 << 20;

/// An open journal, which no other run can use meanwhile.
pub(crate) struct Journal {
    path: PathBuf,
    file: File,
    games: u64,
    /// In the order of the competitors.
    identities: Vec<Identity>,
    matches: HashMap<Vec<Identity>, Vec<Side>>,
}

#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub(crate) struct JournalError {
    path: PathBuf,
    cause: io::Error,
}

#[derive(Serialize, Deserialize)]
struct Heading {
    format: String,
    version: u32,
    /// All that a match's result depends on, but for its players.
    #[serde(default)]
    terms: Value,
}

/// A bot that is handed in again is another, so its matches are played again.
#[derive(Clone, PartialEq, Eq, Hash, Serialize, Deserialize)]
struct Identity {
    name: String,
    /// Of the files that its command names.
    digest: u32,
}

/// One player's part in a match.
#[derive(Serialize, Deserialize)]
struct Side {
    player: Identity,
    /// Its wins, in parts that up to six winners share exactly.
    sixtieths: u64,
    faults: u64,
    first_fault: Option<String>,
    dossier: Dossier,
}

impl Journal {
    /// Takes up the journal at a path, or begins one. Any other file is left as it is.
    pub fn open(path: &Path, competition: &Competition) -> Result<Self, JournalError> {
        Self::read(path, competition).map_err(|cause| JournalError { path: path.into(), cause })
    }

    fn read(path: &Path, competition: &Competition) -> io::Result<Self> {
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(path)?;
        if let Err(fs::TryLockError::WouldBlock) = file.try_lock() {
            return Err(io::Error::other("another tournament is using it"));
        }
        let mut bytes = Vec::new();
        io::Read::read_to_end(&mut io::Read::take(&file, MAX_BYTES as u64), &mut bytes)?;
        let identities = competition.competitors.iter().map(Identity::of).collect();
        let (games, matches) = (competition.games(), HashMap::new());
        let mut journal = Self { path: path.into(), file, games, identities, matches };
        let ours = Heading { format: FORMAT.into(), version: VERSION, terms: terms(competition) };
        let mut lines = bytes.split_inclusive(|&byte| byte == b'\n');
        let Some(first) = lines.next() else { return journal.append(&ours).map(|()| journal) };
        ours.admits(first)?;
        // A line with no end was being written when the run was cut off.
        let mut length = first.len();
        for (number, line) in (2..).zip(lines).filter(|(_, line)| line.ends_with(b"\n")) {
            let damaged = |cause| io::Error::other(format!("line {number} is damaged: {cause}"));
            let sides: Vec<Side> =
                serde_json::from_slice(line).map_err(|it| damaged(it.to_string()))?;
            if sides.iter().any(|side| side.sixtieths > games * PARTS_OF_A_WIN) {
                return Err(damaged("it has more wins than games".into()));
            }
            journal.matches.insert(sides.iter().map(|side| side.player.clone()).collect(), sides);
            length += line.len();
        }
        journal.file.set_len(length as u64)?;
        io::Seek::seek(&mut journal.file, io::SeekFrom::End(0))?;
        Ok(journal)
    }

    /// The matches that it held when it was opened.
    pub fn matches(&self) -> usize {
        self.matches.len()
    }

    pub(super) fn find(&self, entries: &[usize]) -> Option<Bout> {
        let players: Vec<_> = entries.iter().map(|it| self.identities[it - 1].clone()).collect();
        let sides = self.matches.get(&players)?;
        let agent = |side: &Side| AgentReport {
            name: side.player.name.clone(),
            score: Score::of_parts(side.sixtieths, self.games),
            faults: side.faults,
            first_fault: side.first_fault.clone(),
        };
        let (entries, agents) = (entries.to_vec(), sides.iter().map(agent).collect());
        let dossiers = sides.iter().map(|side| side.dossier.clone()).collect();
        Some(Bout { result: Match { entries, games: self.games, agents }, dossiers })
    }

    pub(super) fn add(&mut self, Bout { result, dossiers }: &Bout) -> Result<(), JournalError> {
        let side = |((entry, agent), dossier): ((&usize, &AgentReport), &Dossier)| Side {
            player: self.identities[entry - 1].clone(),
            sixtieths: (agent.score.wins * PARTS_OF_A_WIN as f64).round() as u64,
            faults: agent.faults,
            first_fault: agent.first_fault.clone(),
            dossier: dossier.clone(),
        };
        let sides: Vec<_> =
            result.entries.iter().zip(&result.agents).zip(dossiers).map(side).collect();
        self.append(&sides).map_err(|cause| JournalError { path: self.path.clone(), cause })
    }

    /// Removes it, so that the same command then plays afresh.
    pub fn discard(self) -> Result<(), JournalError> {
        let Self { path, file, .. } = self;
        drop(file);
        fs::remove_file(&path).map_err(|cause| JournalError { path, cause })
    }

    fn append(&mut self, line: &impl Serialize) -> io::Result<()> {
        self.file.write_all((serde_json::to_string(line)? + "\n").as_bytes())?;
        self.file.sync_data()
    }
}

impl Heading {
    /// Whether a journal that opens with this line is of the same competition.
    fn admits(&self, line: &[u8]) -> io::Result<()> {
        let stored = serde_json::from_slice::<Self>(line).ok().filter(|it| it.format == FORMAT);
        let differs = |stored: &Self| {
            let mut terms = self.terms.as_object().into_iter().flatten();
            terms.find(|&(term, ours)| stored.terms[term] != *ours).map(|(term, _)| term)
        };
        let cause = match stored.filter(|_| line.ends_with(b"\n")) {
            None => "it is not a tournament's journal".to_owned(),
            Some(stored) if stored.version > VERSION => "a later version wrote it".to_owned(),
            Some(stored) => match differs(&stored) {
                None => return Ok(()),
                Some(term) => format!(
                    "its tournament was played with other `{term}`: give the same flags, or delete it"
                ),
            },
        };
        Err(io::Error::new(ErrorKind::InvalidData, cause))
    }
}

fn terms(competition: &Competition) -> Value {
    let Competition { terms, seats, patience, allowance, .. } = competition;
    let edition = json!(terms.edition.describe()).to_string();
    json!({
        "seed": terms.seed, "games": competition.games(), "seats": seats,
        "options": Vec::from_iter(terms.options.chosen().map(|setting| setting.to_string())),
        "data": crc32fast::hash(edition.as_bytes()),
        "bot-timeout": patience.as_millis() as u64, "game-timeout": allowance.as_millis() as u64,
    })
}

impl Identity {
    fn of(competitor: &Competitor) -> Self {
        let mut digest = crc32fast::Hasher::new();
        if let Some(program) = competitor.program() {
            let folder = program.folder.clone().unwrap_or_default();
            let files =
                program.words.iter().map(|word| file::read_start(&folder.join(word), DIGESTED));
            files.flatten().for_each(|bytes| digest.update(&bytes));
        }
        Self { name: competitor.name.clone(), digest: digest.finalize() }
    }
}
