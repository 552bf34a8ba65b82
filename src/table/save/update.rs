//! What a table has that its save has not. Taking this is all that saving costs the caller.

use super::records::{EditionRecord, Play, Position, Summary, TableRecord, Worth};
use crate::table::Table;
use crate::table::history::Revision;

/// The records to write after the part of a save that stands.
#[derive(Debug)]
pub(super) struct Update {
    /// The edition and the opening position, which only the first update has.
    pub start: Option<(EditionRecord, Position)>,
    /// How many entries of the history stand.
    pub kept: usize,
    /// The rest, each after the worth at the start of any round that it is the first of.
    pub entries: Vec<(Vec<Worth>, Play)>,
    /// The worth that has been counted since the last entry was made.
    pub worth: Vec<Worth>,
    pub position: Position,
    pub table: TableRecord,
    pub summary: Summary,
}

impl Update {
    /// What has changed since the history was at a revision, or everything.
    pub fn of(table: &Table, since: Option<Revision>) -> Self {
        let (view, history) = (table.view(), table.history());
        let (entries, worth) = (history.entries(), &table.statistics().worth);
        let kept = since.map_or(0, |revision| history.unchanged_since(revision));
        let rows_in = |count: usize| match entries[..count] {
            [] => 0,
            ref some => worth.len().min((some[count - 1].round - some[0].round) as usize + 1),
        };
        let rows = |from: usize, to: usize| {
            worth[from..to].iter().map(|row| row.0[..view.seats().len()].to_vec()).collect()
        };
        let entry =
            |index| (rows(rows_in(index), rows_in(index + 1)), Play::of(&entries[index], view));
        let start = || (EditionRecord::of(view.edition()), Position::of(history.opening()));
        Self {
            start: since.is_none().then(start),
            kept,
            entries: (kept..entries.len()).map(entry).collect(),
            worth: rows(rows_in(entries.len()), worth.len()),
            position: Position::of(&table.game().snapshot()),
            table: TableRecord::of(table),
            summary: Summary::of(table),
        }
    }
}
