//! Reading the board: its squares, its groups and its notes.

mod bare;
mod colour;
mod groups;
mod heading;
mod kind;
mod line;
mod notes;
mod rents;
mod square;

use std::collections::{BTreeMap, BTreeSet};

use super::grid::{self, Cell, Sheet};
use super::limits::MAX_NAME;
use super::problem::{Address, Cause, Place, Problems};
use crate::edition::{Draft, Money, Square, SquareKind};
use groups::Groups;
pub(super) use heading::Heading;
use heading::{Column, RENTS};
pub(super) use kind::Family;
use kind::Kind;
use line::Line;
use notes::{Notes, Subject};
use square::Squares;

const YES: &[&str] = &["yes", "y", "true"];
const NO: &[&str] = &["no", "n", "false"];

/// A sheet that holds a board.
#[derive(Debug)]
pub(super) struct BoardSheet {
    pub(super) sheet: Sheet,
    pub(super) heading: Heading,
}

/// How many rows of a sheet give a figure that a board's notes can, or head a table of groups.
pub(super) fn rows_with_notes(sheet: &Sheet) -> usize {
    let mut notes = Notes::default();
    notes.read(&sheet.rows, |_| true, &mut Problems::default());
    notes.rows() + sheet.rows.iter().filter(|row| groups::is_heading(row)).count()
}

impl BoardSheet {
    pub(super) fn has_squares(&self) -> bool {
        !line::squares(self).is_empty()
    }

    /// The board, with its decks still empty, and the first square that draws from each deck.
    /// A square that cannot be read has a stand-in, so that the cards can still be checked.
    pub(super) fn read(
        &self,
        note_sheets: &[Sheet],
        is_deck: &dyn Fn(&str) -> bool,
        standard: &Draft,
        problems: &mut Problems,
    ) -> Option<(Draft, Vec<Place>)> {
        let lines = line::ordered(&line::squares(self), &self.sheet.place, problems)?;
        self.check_heading(&lines, problems)?;
        let kinds = (0..lines.len()).map(|index| {
            let kind = kind::of(&lines, index, is_deck, problems);
            problems.check(kind)
        });
        let mut kinds: Vec<_> = kinds.collect();
        kind::settle(&lines, &mut kinds, problems);
        let groups = self.groups(&lines, &kinds, note_sheets, standard, problems);
        let notes = self.notes(&lines, note_sheets, problems);
        rents::settle_renamed(&lines, &mut kinds, &notes, problems);

        let (decks, family_rents) = (Vec::new(), BTreeMap::new());
        let mut squares = Squares {
            kinds: &kinds,
            groups: &groups,
            notes: &notes,
            standard,
            is_deck,
            is_zero_filled: lines
                .iter()
                .any(|line| line.filled(Column::Price).and(line.cell(Column::Amount)).is_some()),
            decks,
            family_rents,
        };
        let mut draft = Draft::default();
        for (line, kind) in lines.iter().zip(&kinds) {
            if problems.check(line.cell(Column::Name).map(Cell::name).transpose()) == Some(None) {
                problems.add(
                    Cause::Square,
                    &line.place(Column::Name),
                    "the square has no name",
                    "give it one",
                );
            }
            let kind = kind.and_then(|kind| squares.read(line, kind, problems));
            let name: String = line.name().chars().take(MAX_NAME).collect();
            draft
                .squares
                .push(Square::new(name, kind.unwrap_or(SquareKind::Tax { amount: Money::ZERO })));
        }
        lines.iter().for_each(Line::mark);
        let in_use = grid::columns(lines.iter().map(|line| line.row));
        let is_own = |at| {
            self.heading.columns().any(|(_, own)| own == at)
                || in_use.get(&at).is_some_and(|cells| {
                    self.heading.covers(at) && cells.iter().any(|it| it.is_used())
                })
        };
        let headings = self.sheet.rows[self.heading.rows()].iter().flat_map(|row| &row.cells);
        headings.filter(|cell| is_own(cell.at.column)).for_each(Cell::mark);
        let places;
        (draft.decks, places) = squares.decks.into_iter().unzip();
        draft.starting_cash = notes.get(Subject::StartingCash).unwrap_or(draft.starting_cash);
        draft.jail_fee = notes.get(Subject::JailFee).unwrap_or(draft.jail_fee);
        draft.groups = groups.groups;
        Some((draft, places))
    }

    /// Reports what is odd about the columns. Without names there is no reading on.
    fn check_heading(&self, lines: &[Line<'_>], problems: &mut Problems) -> Option<()> {
        let (sheet, heading) = (&self.sheet.place, &self.heading);
        if heading.rows().is_empty() {
            let columns = heading.columns().map(|(column, at)| {
                let first = Address { row: lines[0].row.number(), column: at };
                format!("{} {first}", column.title())
            });
            let columns = columns.collect::<Vec<_>>().join(", ");
            let advice = format!("its content and the client's column order gave {columns}");
            problems.add(Cause::Assumed, sheet, "the board has no header row", advice);
        }
        if heading.is_rent_assumed {
            let advice = "the column after the price was taken for it";
            problems.add(Cause::Assumed, sheet, "no column is headed Rent", advice);
        }
        for &(column, at) in heading.repeats.iter().filter(|it| !self.is_beside(it.1)) {
            let differs = |line: &&Line<'_>| {
                let repeat = line.row.get(at).filter(|cell| !cell.is_filler());
                repeat.is_some_and(|it| line.cell(column).is_none_or(|first| first.text != it.text))
            };
            if let Some(line) = lines.iter().find(differs) {
                let (place, title) = (line.row.place(at), column.title());
                let other = line.place(column).seen_from(&place);
                let found = format!("this and {other} are both in a {title} column, and differ");
                problems.add(Cause::Layout, &place, found, "rename or delete one of the columns");
            }
        }
        let name = heading.get(Column::Name).ok_or_else(|| line::missing(Column::Name, sheet));
        problems.check(name).map(drop)
    }

    /// The last of the board's own columns.
    fn edge(&self) -> Option<u32> {
        let columns = [Column::Position, Column::Name, Column::Group, Column::Price];
        let last = columns.into_iter().chain(RENTS).filter_map(|it| self.heading.get(it)).max()?;
        // Further headings are the board's too, up to a gap or a second one for groups.
        let rows = &self.sheet.rows[self.heading.rows()];
        let is_own =
            |at| rows.iter().filter_map(|row| row.get(at)).any(|it| !groups::heads_names(it));
        (last..).find(|at| !is_own(at + 1))
    }

    /// Whether a column is part of a table of groups to the right of the board.
    fn is_beside(&self, column: u32) -> bool {
        let rows = &self.sheet.rows[self.heading.rows()];
        Some(column) > self.edge() && rows.iter().any(|row| groups::is_beside(row, self.edge()))
    }

    fn groups(
        &self,
        lines: &[Line<'_>],
        kinds: &[Option<Kind>],
        note_sheets: &[Sheet],
        standard: &Draft,
        problems: &mut Problems,
    ) -> Groups {
        let streets = (0..lines.len()).filter(|&index| kinds[index] == Some(Kind::Street));
        let streets: Vec<_> =
            streets.map(|it| (lines[it], it as f64 / lines.len() as f64)).collect();
        let mut table = groups::tables(&self.sheet.rows, self.heading.rows(), self.edge());
        table.extend(note_sheets.iter().flat_map(|sheet| groups::tables(&sheet.rows, 0..0, None)));
        let is_own = |column| self.heading.get(column).is_some_and(|at| !self.is_beside(at));
        Groups::read(&streets, &is_own, &table, standard, problems)
    }

    fn notes(&self, lines: &[Line<'_>], others: &[Sheet], problems: &mut Problems) -> Notes {
        let square_rows: BTreeSet<u32> = lines.iter().map(|line| line.row.number()).collect();
        // What nearly every square has is a column of the board, even if its heading is unknown.
        let filled = grid::columns(lines.iter().map(|line| line.row));
        let is_column = |at| {
            self.heading.covers(at)
                || filled.get(&at).is_some_and(|it| it.len() * 8 >= lines.len() * 7)
        };
        let is_free = |cell: &Cell| {
            let is_in_table = square_rows.contains(&cell.at.row) && is_column(cell.at.column);
            !is_in_table && !cell.is_used()
        };
        let mut notes = Notes::default();
        notes.read(&self.sheet.rows, is_free, problems);
        for sheet in others {
            notes.read(&sheet.rows, |cell| !cell.is_used(), problems);
        }
        notes.used.iter().for_each(Cell::mark);
        notes
    }
}
