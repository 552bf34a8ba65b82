//! Everything that has been done at a table, with the words that the log gave it.

use super::Sentence;
use crate::dice::Throw;
use crate::game::{Action, Snapshot};
use crate::notation::Spelled;

/// One input and what came of it. The words are kept, so that showing them needs no replay.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Entry {
    /// The round in which it was made.
    pub round: u32,
    pub input: Spelled,
    pub sentences: Vec<Sentence>,
}

/// A moment in the life of a history. The default is before its first entry.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Revision(u64);

/// The opening position, and each input since.
#[derive(Clone, Debug)]
pub(crate) struct History {
    opening: Snapshot,
    entries: Vec<Entry>,
    /// When each entry was last written. Only the tail is ever rewritten, so these are in order.
    written: Vec<Revision>,
    revision: Revision,
}

impl History {
    pub fn new(opening: Snapshot) -> Self {
        Self { opening, entries: Vec::new(), written: Vec::new(), revision: Revision::default() }
    }

    pub fn opening(&self) -> &Snapshot {
        &self.opening
    }

    /// Has the decks begin with these cards, in this order.
    #[cfg(feature = "protocol")]
    pub(super) fn stack_opening(&mut self, cards: &[crate::edition::CardId]) {
        for card in cards.iter().rev() {
            self.opening.decks[card.deck().index()]
                .sort_by_key(|&it| usize::from(it) != card.index());
        }
    }

    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The log, oldest sentence first.
    pub fn sentences(&self) -> impl DoubleEndedIterator<Item = &Sentence> {
        self.entries.iter().flat_map(|entry| &entry.sentences)
    }

    pub fn last_throw(&self) -> Option<Throw> {
        self.entries.iter().rev().find_map(|entry| match entry.input {
            Spelled::Act(_, Action::Roll(throw)) => Some(throw),
            _ => None,
        })
    }

    pub fn revision(&self) -> Revision {
        self.revision
    }

    /// How many of the first entries are still as they were at a revision.
    pub(super) fn unchanged_since(&self, revision: Revision) -> usize {
        self.written.partition_point(|&written| written <= revision)
    }

    pub(super) fn push(&mut self, entry: Entry) {
        self.revision.0 += 1;
        self.written.push(self.revision);
        self.entries.push(entry);
    }

    pub(super) fn take_back(&mut self) {
        self.revision.0 += 1;
        self.written.pop();
        self.entries.pop();
    }

    /// Gives the latest `count` entries one sentence in place of all theirs.
    pub(super) fn condense(&mut self, count: usize, summary: Option<Sentence>) {
        self.revision.0 += 1;
        self.written.iter_mut().rev().take(count).for_each(|written| *written = self.revision);
        let mut summary = summary;
        for entry in self.entries.iter_mut().rev().take(count) {
            entry.sentences = summary.take().into_iter().collect();
        }
    }
}
