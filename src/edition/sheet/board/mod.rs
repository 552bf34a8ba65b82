//! Reading the board: its squares, its groups and its notes.

pub(crate) mod colour;
mod groups;
mod heading;
mod kind;
mod notes;
mod order;
mod rents;
mod square;

use super::answers::ASK;
use super::{Address, Cause, Cell, Heading, Line, Place, Problem, Reading, Role, Sheet, grid};
use crate::edition::MAX_SQUARES;
use crate::edition::remark::Site;
pub(super) use heading::{headed, heading, is_sure};
#[cfg(any(feature = "gui", test))]
pub(super) use kind::unknown_term;
pub(super) use kind::{Family, YES};
use notes::Notes;
pub(super) use notes::currency_note;
pub(super) use order::squares;

/// A board that is being read.
pub(super) struct Board<'a> {
    sheet: &'a Sheet,
    heading: &'a Heading,
    /// Whether there are cards under a name.
    is_deck: &'a dyn Fn(&str) -> bool,
    lines: Vec<Line<'a>>,
    /// That of each line, unless it could not be told.
    kinds: Vec<Option<kind::Kind>>,
    notes: Notes,
}

/// How many rows of a sheet give a figure that a board's notes can, or head a table of groups.
pub(super) fn rows_with_notes(sheet: &Sheet) -> usize {
    let mut notes = Notes::default();
    notes.read(&sheet.rows, |_| true);
    notes.rows() + sheet.rows.iter().filter(|row| groups::is_heading(row, None)).count()
}

fn missing(role: Role, sheet: &Place) -> Problem {
    let advice = format!("add one with the heading \"{role}\", {ASK}");
    sheet.whole().problem(Cause::Layout, format!("the board has no {role} column"), advice)
}

impl<'a> Board<'a> {
    pub fn new(sheet: &'a Sheet, heading: &'a Heading, is_deck: &'a dyn Fn(&str) -> bool) -> Self {
        let (kinds, notes) = Default::default();
        Self { sheet, heading, is_deck, lines: squares(sheet, heading), kinds, notes }
    }

    /// Reads it into the draft, with its decks still empty.
    pub fn read(mut self, note_sheets: &[&Sheet], reading: &mut Reading<'_>) {
        let Self { sheet: Sheet { place, rows, .. }, heading, .. } = self;
        reading.sites.push((Site::Board, place.clone()));
        if heading.get(Role::Name).is_none() {
            return reading.problems.push(missing(Role::Name, place));
        } else if self.lines.len() > 2 * MAX_SQUARES {
            let found = format!("the board has {} squares", self.lines.len());
            return reading.problems.add(Cause::Limit, place, found, format!("keep {MAX_SQUARES}"));
        } else if heading.get(Role::Position).is_some() {
            self.lines = order::by_position(&self.lines, reading);
        } else {
            let advice = "the squares were taken in the order of their rows";
            reading.problems.add(Cause::Assumed, place, "the board has no Position column", advice);
        }
        self.check_heading(&mut reading.problems);
        for index in 0..self.lines.len() {
            let kind = self.kind(index, &mut reading.problems);
            self.kinds.push(reading.problems.check(kind));
        }
        let mut table = groups::tables(rows, heading.rows.clone(), heading::edge(rows, heading));
        table.extend(note_sheets.iter().flat_map(|sheet| groups::tables(&sheet.rows, 0..0, None)));
        self.read_groups(&table, reading);

        // What nearly every square has is a column of the board, even if its heading is unknown.
        let filled = grid::columns(self.lines.iter().map(|line| line.row));
        let is_in_table = |Address { row, column }| {
            let is_full = filled.get(&column).map_or(0, Vec::len) * 8 >= self.lines.len() * 7;
            let is_square = self.lines.iter().any(|line| line.row.number() == row);
            is_square && (is_full || heading.role(column).is_some())
        };
        self.notes.read(rows, |cell| !is_in_table(cell.at) && !cell.is_used());
        note_sheets.iter().for_each(|sheet| self.notes.read(&sheet.rows, |cell| !cell.is_used()));
        self.notes.apply(reading);
        self.settle(&mut reading.problems);
        self.read_squares(reading);

        let is_own = |at: u32| {
            let is_used = filled.get(&at).is_some_and(|cells| cells.iter().any(|it| it.is_used()));
            heading.role(at).is_some_and(|role| is_used || heading.get(role) == Some(at))
        };
        let headings = rows[heading.rows.clone()].iter().flat_map(|row| &row.cells);
        headings.filter(|cell| is_own(cell.at.column)).for_each(Cell::mark);
    }
}
