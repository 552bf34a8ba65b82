//! Everything that has been done at a table, with the words that the log gave it.

use super::Sentence;
use crate::game::Snapshot;
use crate::notation::Spelled;

/// One input and what came of it. The words are kept, so that showing them needs no replay.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    /// The round in which it was made.
    pub round: u32,
    pub input: Spelled,
    pub sentences: Vec<Sentence>,
}

/// The opening position, and each input since.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct History {
    opening: Snapshot,
    entries: Vec<Entry>,
}

impl History {
    pub fn new(opening: Snapshot) -> Self {
        Self { opening, entries: Vec::new() }
    }

    pub fn opening(&self) -> &Snapshot {
        &self.opening
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The log, oldest sentence first.
    pub fn sentences(&self) -> impl DoubleEndedIterator<Item = &Sentence> {
        self.entries.iter().flat_map(|entry| &entry.sentences)
    }

    pub(super) fn push(&mut self, entry: Entry) {
        self.entries.push(entry);
    }

    pub(super) fn take_back(&mut self) {
        self.entries.pop();
    }

    /// Gives the latest `count` entries one sentence in place of all theirs.
    pub(super) fn condense(&mut self, count: usize, summary: Option<Sentence>) {
        let mut summary = summary;
        for entry in self.entries.iter_mut().rev().take(count) {
            entry.sentences = summary.take().into_iter().collect();
        }
    }
}
