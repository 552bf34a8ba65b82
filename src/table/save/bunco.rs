//! How a game of Bunco is saved.
//!
//! Bunco has no decisions, so the seed and the number of throws made are the whole game. Opening
//! a save plays those throws again: it cannot hold an impossible position, and opening it twice
//! gives the same dice.

use serde::{Deserialize, Serialize};

use super::records::{Cause, ensure};
use super::restore::Reader;
use super::update::Records;
use super::{Fault, Saveable, Summary, Update};
use crate::bunco::{Face, Phase, Players, Shown, Sides, Table};
use crate::dice::Seed;

/// A table, and what its players have chosen to see.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct BuncoSave {
    pub table: Table,
    pub shown: Shown,
}

#[derive(Serialize, Deserialize)]
struct Record {
    players: Players,
    sides: Sides,
    seed: Seed,
    round: u8,
    throws: usize,
    shown: Shown,
}

impl Saveable for BuncoSave {
    type Revision = (Face, usize, Shown);

    fn revision(&self) -> Self::Revision {
        (self.table.game().target(), self.table.rolls().len(), self.shown)
    }

    fn summary(&self) -> Summary {
        let (game, names) = (self.table.game(), self.table.players().names());
        Summary {
            players: names.iter().map(|name| (None, name.to_string())).collect(),
            round: game.target().get().into(),
            minutes_left: None,
            sides: Some(game.sides()),
            over: game.phase() == Phase::Over,
            shared: false,
        }
    }

    fn update(&self, _: Option<Self::Revision>) -> Update {
        let (table, (round, throws, shown)) = (&self.table, self.revision());
        let (players, sides) = (table.players().clone(), table.game().sides());
        let record =
            Record { players, sides, seed: table.seed(), round: round.get(), throws, shown };
        let present = Records::default().and("table", record);
        Update { start: None, kept: 0, entries: Vec::new(), present, summary: self.summary() }
    }

    fn restore(reader: &mut Reader<'_>) -> Result<Self, Cause> {
        reader.record::<Record>("table")?.replayed()
    }
}

impl Record {
    fn replayed(self) -> Result<BuncoSave, Cause> {
        const IMPOSSIBLE: &str = "the round and the number of throws do not fit the seed";
        let mut table = Table::new(self.players, self.sides, self.seed);
        ensure((0..self.throws).all(|_| table.throw().is_some()), IMPOSSIBLE)?;
        if table.game().target().get() != self.round {
            table.next_round();
        }
        ensure(table.game().target().get() == self.round, IMPOSSIBLE)?;
        Ok(BuncoSave { table, shown: self.shown })
    }
}

/// Reads format 1, which is the record alone, as a JSON document that names its format.
pub(super) fn from_format_1(json: &[u8]) -> Result<BuncoSave, Fault> {
    // The longest that was ever written has under 5,000 bytes.
    if json.len() > 1 << 20 {
        return Err(Fault::NotASave);
    }
    let document: serde_json::Value = serde_json::from_slice(json).map_err(Fault::damaged)?;
    if document["format"] != "bunco" {
        return Err(Fault::NotASave);
    }
    if document["version"] != 1 {
        return Err(Fault::damaged("a game of Bunco in JSON should be of version 1"));
    }
    let record: Record = serde_json::from_slice(json).map_err(Fault::damaged)?;
    record.replayed().map_err(Fault::damaged)
}
