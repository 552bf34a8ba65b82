//! A game in progress, as JSON.
//!
//! Bunco has no decisions, so the seed and the number of throws made are the whole game. Opening
//! a save plays those throws again: it cannot hold an impossible position, and opening it twice
//! gives the same dice.

use serde::{Deserialize, Serialize};

use super::{Face, Players, Shown, Sides, Table};
use crate::dice::Seed;

const FORMAT: &str = "bunco";
const VERSION: u32 = 1;

/// A table, and what its players had chosen to see.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Save {
    /// The game.
    pub table: Table,
    /// The display options.
    pub shown: Shown,
}

/// Why a text is not a saved game of Bunco.
#[derive(Debug, thiserror::Error)]
pub(crate) enum SaveError {
    /// It is over [`Save::LIMIT`], or says that it is something else.
    #[error("this is not a saved game of Bunco")]
    NotBunco,
    /// It is in a version of the format that this program does not know.
    #[error("this game was saved in version {0} of the format, and this program reads {VERSION}")]
    Version(u32),
    /// It is not well formed. The text gives the cause, the line and the column.
    #[error("the saved game is damaged: {0}")]
    Damaged(String),
    /// Its round and its number of throws are no moment of the game that its seed gives.
    #[error("the saved game is damaged: its round and its number of throws do not fit its seed")]
    Impossible,
}

/// The part that every version begins with.
#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(flatten)]
    header: Header,
    players: Players,
    sides: Sides,
    seed: Seed,
    round: u8,
    throws: usize,
    shown: Shown,
}

impl Save {
    /// The most bytes in a save. The longest that the program writes has under 5,000.
    pub const LIMIT: usize = 1 << 20;

    /// A table as it stands.
    pub fn new(table: Table, shown: Shown) -> Self {
        Self { table, shown }
    }

    /// The text to store.
    pub fn to_json(&self) -> String {
        let stored = Stored {
            header: Header { format: FORMAT.to_owned(), version: VERSION },
            players: self.table.players().clone(),
            sides: self.table.game().sides(),
            seed: self.table.seed(),
            round: self.table.game().target().get(),
            throws: self.table.rolls().len(),
            shown: self.shown,
        };
        format!("{:#}\n", serde_json::json!(stored))
    }

    /// Reads a stored text, and plays the game up to where it stood.
    pub fn from_json(text: &str) -> Result<Self, SaveError> {
        if text.len() > Self::LIMIT {
            return Err(SaveError::NotBunco);
        }
        let text = text.trim_start_matches('\u{feff}');
        let damaged = |error: serde_json::Error| SaveError::Damaged(error.to_string());
        match serde_json::from_str(text).map_err(damaged)? {
            Header { format, .. } if format != FORMAT => return Err(SaveError::NotBunco),
            Header { version, .. } if version != VERSION => {
                return Err(SaveError::Version(version));
            }
            _ => {}
        }
        let stored: Stored = serde_json::from_str(text).map_err(damaged)?;
        let mut table = Table::new(stored.players, stored.sides, stored.seed);
        for _ in 0..stored.throws {
            table.throw().ok_or(SaveError::Impossible)?;
        }
        let is_saved_round = |target: Face| target.get() == stored.round;
        if !is_saved_round(table.game().target()) {
            table.next_round();
        }
        if !is_saved_round(table.game().target()) {
            return Err(SaveError::Impossible);
        }
        Ok(Self { table, shown: stored.shown })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Frozen: every later version must open this as the same game.
    const VERSION_1: &str = include_str!("../../tests/bunco/version-1.json");

    #[test]
    fn every_moment_of_a_game_comes_back_with_the_same_dice_to_come() {
        let mut table =
            Table::new(Players::new(["Ann", "美咲"]).unwrap(), Sides::SIX, Seed(u64::MAX));
        loop {
            let save = Save::new(table.clone(), Shown { rolls: true, rounds: false });
            assert_eq!(Save::from_json(&save.to_json()).unwrap(), save);
            if table.next_round().or_else(|| table.throw()).is_none() {
                break;
            }
        }
    }

    #[test]
    fn the_first_version_still_opens_as_the_same_game() {
        let save = Save::from_json(VERSION_1).unwrap();
        assert_eq!(save.shown, Shown { rolls: true, rounds: false });
        let totals: Vec<_> =
            save.table.game().figures().map(|(_, figures)| figures.total).collect();
        assert_eq!(totals, [31, 19, 31]);

        let from_notepad = format!("\u{feff}{}", VERSION_1.replace('\n', "\r\n"));
        assert_eq!(Save::from_json(&from_notepad).unwrap(), save);
    }

    #[test]
    fn a_bad_save_says_what_is_wrong() {
        for (good, bad, complaint) in [
            ("\"bunco\"", "\"chess\"", "not a saved game of Bunco"),
            ("\"version\": 1", "\"version\": 2", "version 2"),
            ("\"sides\": 8", "\"sides\": 27", "6 to 26 sides, not `27` at line"),
            ("\"Bo\"", "\"Ann\"", "`Ann` is repeated"),
            ("\"throws\": 200", "\"throws\": 4000000000", "do not fit"),
            ("\"round\": 2", "\"round\": 7", "do not fit"),
            ("}\n}", "", "at line"),
        ] {
            let error = Save::from_json(&VERSION_1.replace(good, bad)).unwrap_err().to_string();
            assert!(error.contains(complaint), "{error}");
        }
        assert!(Save::from_json(&format!("{VERSION_1}{}", " ".repeat(Save::LIMIT))).is_err());
    }
}
