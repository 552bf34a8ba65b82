//! What a game has that its save has not. Taking this is all that saving costs the caller.

use serde::Serialize;

use super::Summary;

/// The records to write after the part of a save that stands.
#[derive(Debug)]
pub(crate) struct Update {
    /// What comes before the history. It never changes, so only the first update need have it.
    pub(super) start: Option<Records>,
    /// How many entries of the history stand.
    pub(super) kept: usize,
    /// The rest of them.
    pub(super) entries: Vec<Records>,
    /// What comes after the history, and is written again each time.
    pub(super) present: Records,
    pub(super) summary: Summary,
}

/// Some lines of a save, each a word, a space and JSON.
#[derive(Debug, Default)]
pub(super) struct Records(pub Vec<u8>);

impl Records {
    pub fn and(mut self, word: &str, record: impl Serialize) -> Self {
        self.0.extend(word.bytes().chain([b' ']));
        serde_json::to_writer(&mut self.0, &record).expect("every record is plain JSON");
        self.0.push(b'\n');
        self
    }
}
