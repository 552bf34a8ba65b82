//! From the lines of a save to a table. Nothing is replayed, and everything is checked.

use std::iter::Peekable;
use std::str::Lines;
use std::sync::Arc;

use serde::de::DeserializeOwned;

use super::records::{
    Cause, EditionRecord, Play, Position, Summary, TableRecord, Worth, ensure, worth_by_seat,
};
use super::{Fault, text};
use crate::edition::Edition;
use crate::game::Game;
use crate::table::{History, Table};

/// The longest line. The edition's is the longest in practice, at a few thousand bytes.
const MAX_LINE: usize = 16_000_000;

/// The table that a file's bytes hold, and what its players should be told about it.
pub(super) fn table(bytes: &[u8]) -> Result<(Table, Vec<String>), Fault> {
    let text = text::verified(bytes)?;
    let mut reader = Reader { lines: text.lines().peekable(), line: 1 };
    reader.lines.next();
    reader.table().map_err(|cause| Fault::Inconsistent {
        line: reader.line,
        // The cause may quote the file, at any length.
        cause: cause.to_string().chars().take(200).collect(),
    })
}

struct Reader<'a> {
    lines: Peekable<Lines<'a>>,
    /// The number of the line last read, from 1.
    line: usize,
}

impl Reader<'_> {
    fn table(&mut self) -> Result<(Table, Vec<String>), Cause> {
        let edition = Arc::new(self.record::<EditionRecord>("edition")?.edition()?);
        let opening = self.game("opening", &edition)?;
        let (mut history, mut worth) = (History::new(opening.snapshot()), Vec::new());
        let mut round = 1;
        loop {
            if self.is_at("worth") {
                worth.push(worth_by_seat(&self.record::<Worth>("worth")?, opening.view())?);
            } else if self.is_at("play") {
                let entry = self.record::<Play>("play")?.entry(opening.view())?;
                ensure(entry.round >= round, "the rounds of the history are out of order")?;
                round = entry.round;
                history.push(entry);
            } else {
                break;
            }
        }
        let game = self.game("position", &edition)?;
        let [first, last] = [&opening, &game].map(|game| {
            let view = game.view();
            (view.options(), view.seats().iter().map(|seat| view.token(seat)).collect::<Vec<_>>())
        });
        ensure(first == last, "the players or the options are not those of the opening")?;
        ensure(!worth.is_empty(), "the players' opening worth is missing")?;
        let (table, notices) = self.record::<TableRecord>("table")?.table(game, history, worth)?;
        ensure(table.round() >= round, "the history runs past the present round")?;
        let summary: Summary = self.record("summary")?;
        ensure(summary == Summary::of(&table), "the summary is of another game")?;
        self.line += 1;
        ensure(self.lines.next().is_none(), "the summary should be the last record")?;
        Ok((table, notices))
    }

    fn game(&mut self, word: &str, edition: &Arc<Edition>) -> Result<Game, Cause> {
        let snapshot = self.record::<Position>(word)?.snapshot()?;
        Ok(Game::restore(Arc::clone(edition), &snapshot)?)
    }

    fn is_at(&mut self, word: &str) -> bool {
        self.lines.peek().is_some_and(|line| line.starts_with(word))
    }

    fn record<T: DeserializeOwned>(&mut self, word: &str) -> Result<T, Cause> {
        self.line += 1;
        let json = self.lines.next().and_then(|line| line.strip_prefix(word)?.strip_prefix(' '));
        let json = json.ok_or_else(|| format!("it should begin with `{word}`"))?;
        ensure(json.len() <= MAX_LINE, "it is too long")?;
        // Each record is a document of its own, so the line that serde names would mislead.
        Ok(serde_json::from_str(json).map_err(|error| error.to_string().replace("line 1 ", ""))?)
    }
}
