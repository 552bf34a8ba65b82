//! From the bytes of a save to the game that they hold.

use std::iter::Peekable;
use std::str::Lines;

use serde::de::DeserializeOwned;

use super::records::{Cause, ensure};
use super::text::Layout;
use super::{Fault, Opened, Restored, Saveable, Summary, bunco, text};

/// The longest line. A picture's is the longest in practice, at a megabyte or two.
const MAX_LINE: usize = 16_000_000;

pub(super) fn game(bytes: &[u8]) -> Result<Opened, Fault> {
    let bytes = text::as_written(bytes);
    if text::is_json(&bytes) {
        let game = Restored::Bunco(bunco::from_format_1(&bytes)?);
        return Ok(Opened { game, notices: Vec::new(), claim: None });
    }
    let (kind, text) = text::verified(&bytes)?;
    let mut reader = Reader { lines: text.lines().peekable(), line: 1, notices: Vec::new() };
    reader.lines.next();
    let game = match kind {
        Layout::Tycoon => reader.whole().map(Box::new).map(Restored::Tycoon),
        Layout::Bunco => reader.whole().map(Restored::Bunco),
        #[cfg(feature = "protocol")]
        Layout::Shared => reader.whole().map(Box::new).map(Restored::Shared),
        #[cfg(not(feature = "protocol"))]
        Layout::Shared => return Err(Fault::NotASave),
    };
    let game = game.map_err(|cause| Fault::inconsistent(reader.line, cause))?;
    Ok(Opened { game, notices: reader.notices, claim: None })
}

/// The records of a save, taken in order.
pub(crate) struct Reader<'a> {
    lines: Peekable<Lines<'a>>,
    /// The number of the line last read, from 1.
    line: usize,
    /// What the players should be told about their game.
    pub(super) notices: Vec<String>,
}

impl Reader<'_> {
    fn whole<G: Saveable>(&mut self) -> Result<G, Cause> {
        let game = G::restore(self)?;
        let summary: Summary = self.record("summary")?;
        ensure(summary == game.summary(), "the summary is of another game")?;
        self.line += 1;
        ensure(self.lines.next().is_none(), "the summary should be the last record")?;
        Ok(game)
    }

    pub(super) fn is_at(&mut self, word: &str) -> bool {
        self.lines.peek().is_some_and(|line| line.starts_with(word))
    }

    pub(super) fn record<T: DeserializeOwned>(&mut self, word: &str) -> Result<T, Cause> {
        self.line += 1;
        let json = self.lines.next().and_then(|line| line.strip_prefix(word)?.strip_prefix(' '));
        let json = json.ok_or_else(|| format!("it should begin with `{word}`"))?;
        ensure(json.len() <= MAX_LINE, "it is too long")?;
        // Each record is a document of its own, so the line that serde names would mislead.
        Ok(serde_json::from_str(json).map_err(|error| error.to_string().replace("line 1 ", ""))?)
    }
}
