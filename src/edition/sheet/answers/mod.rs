//! What a person has said of a table that was not understood, and the file that keeps it.
//!
//! An answer takes the place of a table's own heading, and the ordinary reader does the rest.

#[cfg(any(feature = "gui", test))]
mod guess;
#[cfg(any(feature = "gui", test))]
mod hints;
#[cfg(any(feature = "gui", test))]
pub(super) mod interview;
mod meaning;

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::path::Path;

use serde::de::IgnoredAny;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::limits::MAX_ANSWER_BYTES;
use super::{Address, Basis, Cause, Cell, Heading, Place, Problem, Role, Sheet};
use super::{board, grid, quoted, text};
pub(super) use meaning::{KINDS, Meaning, term};

/// The file, in the folder of the spreadsheets that it is about.
pub(super) const FILE: &str = "tycoon-answers.json";
const VERSION: u32 = 1;

/// How a refusal ends, if an answer would settle it.
pub(super) const ASK: &str = "or tell the window's Editions screen what the columns mean";

/// What a table holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Holds {
    Board,
    Cards,
    #[strum(to_string = "Something else")]
    Other,
}

impl Role {
    /// The roles that a column of such a table can have. The first is "not used".
    pub(crate) fn choices(holds: Holds) -> &'static [Self] {
        use Role::*;
        match holds {
            Holds::Board => &Self::VARIANTS[..Description as usize],
            Holds::Cards => &[NotUsed, Description, Action, Amount, Destination, Deck],
            Holds::Other => &[NotUsed],
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Kept<T> {
    version: u32,
    #[serde(default)]
    tables: T,
}

/// What has been said of one table.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Answer {
    file: String,
    sheet: Option<String>,
    #[serde(default)]
    part: usize,
    pub holds: Holds,
    has_headings: bool,
    /// All the table's columns, so that a change to them is noticed.
    columns: Vec<Known>,
    #[serde(default)]
    meanings: BTreeMap<String, String>,
}

/// A column, as it was when its role was given.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Known {
    column: String,
    /// Its heading or, if the table has none, its first few cells.
    seen: Vec<String>,
    role: Role,
}

impl Known {
    fn key(&self) -> String {
        text::key(&self.seen.join(" "))
    }
}

/// The answers that are kept beside a spreadsheet, for it and for others.
pub(super) fn beside(spreadsheet: &Path) -> Result<Vec<Answer>, Problem> {
    let file = Place::file(&spreadsheet.with_file_name(FILE));
    let damaged = |error: &dyn std::fmt::Display| {
        let found = format!("these answers cannot be read: {}", crate::text::plain(error));
        file.problem(Cause::Unreadable, found, "mend the file, or delete it and answer again")
    };
    if !file.file.exists() {
        return Ok(Vec::new());
    }
    let bytes = crate::file::read(&file.file, MAX_ANSWER_BYTES).map_err(|it| damaged(&it))?;
    let json = crate::text::decoded(&bytes).0;
    let kept: Kept<IgnoredAny> = serde_json::from_str(&json).map_err(|it| damaged(&it))?;
    if kept.version > VERSION {
        let found =
            format!("version {} is newer than {VERSION}, which this program reads", kept.version);
        return Err(file.problem(Cause::Unreadable, found, "use a newer Property Tycoon"));
    }
    let kept: Kept<Vec<Answer>> = serde_json::from_str(&json).map_err(|it| damaged(&it))?;
    match kept.tables.iter().find_map(Answer::flaw) {
        Some(flaw) => Err(damaged(&flaw)),
        None => Ok(kept.tables),
    }
}

/// A table's columns, each with what it is known by: its cells in the rows of the heading, or else
/// its first few.
fn columns(sheet: &Sheet, heading: &Range<usize>) -> Vec<(u32, Known)> {
    let headed = grid::columns(&sheet.rows[heading.clone()]);
    let known = |(column, mut cells): (u32, Vec<&Cell>)| {
        if !heading.is_empty() {
            cells = headed.get(&column).cloned().unwrap_or_default();
        }
        cells.retain(|cell| !heading.is_empty() || !cell.is_filler());
        let seen = cells.iter().take(4).map(|cell| cell.text.clone()).collect();
        (column, Known { column: Address::letters(column), seen, role: Role::NotUsed })
    };
    grid::columns(&sheet.rows[heading.start..]).into_iter().map(known).collect()
}

impl Answer {
    pub fn is_for_file(&self, file: &Path) -> bool {
        file.file_name().is_some_and(|name| name.to_string_lossy() == self.file)
    }

    pub fn is_for(&self, sheet: &Sheet) -> bool {
        self.is_for_file(&sheet.place.file)
            && (&self.sheet, self.part) == (&sheet.place.sheet, sheet.part)
    }

    /// What a hand that edited it has left that makes no sense.
    fn flaw(&self) -> Option<String> {
        let role = self.columns.iter().find(|it| !Role::choices(self.holds).contains(&it.role));
        let role = role.map(|it| format!("column {} cannot be {}", it.column, it.role));
        let id = self.meanings.values().find(|id| Meaning::called(id, self.holds).is_none());
        let ids = || text::listed(Meaning::choices(self.holds).iter().map(|it| it.id));
        role.or(id.map(|id| format!("{} is none of {}", quoted(id), ids())))
    }

    /// The refusal of a file that is no longer as it was when this was said.
    pub fn outdated(&self, place: &Place, change: &str) -> Problem {
        let found = format!("{change} since the answers in {FILE} were given");
        place.problem(Cause::Layout, found, format!("put it back, {ASK}"))
    }

    fn meanings(&self) -> Vec<(String, &'static Meaning)> {
        let all = self.meanings.iter();
        all.filter_map(|(term, id)| Some((text::key(term), Meaning::called(id, self.holds)?)))
            .collect()
    }

    /// The heading that it gives its sheet, unless its columns can no longer be told.
    pub fn heading(&self, sheet: &Sheet) -> Result<Heading, Problem> {
        let tops = (0..sheet.rows.len().min(20)).map(|top| top..top + 1);
        let all = board::headed(sheet).map(|heading| heading.rows).into_iter().chain(tops);
        let mut all = all.filter(|_| self.has_headings).chain((!self.has_headings).then_some(0..0));
        let heading = |rows| {
            let now = columns(sheet, &rows);
            let mut columns = self.in_place(sheet, &now).or_else(|| self.moved(&now))?;
            columns.retain(|(role, _)| *role != Role::NotUsed);
            Some(Heading { rows, columns, basis: Basis::Answers, meanings: self.meanings() })
        };
        all.find_map(heading).ok_or(self.outdated(&sheet.place, "the columns have changed"))
    }

    /// The roles of columns that have moved, if each has a heading of its own to be found by.
    fn moved(&self, now: &[(u32, Known)]) -> Option<Vec<(Role, u32)>> {
        let mut headed: BTreeMap<_, Vec<_>> = BTreeMap::new();
        for (at, column) in now.iter().filter(|it| self.has_headings && !it.1.seen.is_empty()) {
            headed.entry(column.key()).or_default().push(*at);
        }
        let find = |old: &Known| match headed.remove(&old.key())?[..] {
            [at] => Some((old.role, at)),
            _ => None,
        };
        self.columns.iter().map(find).collect()
    }

    fn known(&self, now: &Known) -> Option<&Known> {
        self.columns.iter().find(|known| known.column == now.column)
    }

    /// The roles of the columns, if they are the same ones as before and in the same places.
    fn in_place(&self, sheet: &Sheet, all: &[(u32, Known)]) -> Option<Vec<(Role, u32)>> {
        let now: Vec<_> = all.iter().filter(|(_, column)| !column.seen.is_empty()).collect();
        let is_same = |at: u32, now: &Known, old: &Known| {
            if self.has_headings {
                return now.key() == old.key();
            }
            // With no heading, a column has moved if another has more of what it had.
            let cells = sheet.cells().take(2_000).filter(|cell| old.seen.contains(&cell.text));
            let found: BTreeSet<_> = cells.map(|cell| (cell.at.column, &cell.text)).collect();
            let score = |column| found.iter().filter(|it| it.0 == column).count();
            found.iter().all(|other| score(other.0) <= score(at))
        };
        let is_kept =
            |(at, it): &&(u32, Known)| self.known(it).is_some_and(|old| is_same(*at, it, old));
        let count = self.columns.iter().filter(|old| !old.seen.is_empty()).count();
        let roles = all.iter().filter_map(|(at, it)| Some((self.known(it)?.role, *at)));
        (now.len() == count && now.iter().all(is_kept)).then(|| roles.collect())
    }
}
