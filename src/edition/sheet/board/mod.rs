//! Reading the board: its squares, its groups and its notes.

mod colour;
mod groups;
mod heading;
mod kind;
mod line;
mod notes;
mod rents;
mod square;

use std::collections::{BTreeMap, BTreeSet};

use super::grid::{Cell, Sheet};
use super::limits::MAX_NAME;
use super::problem::{Cause, Place, Problems};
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

/// Whether a sheet gives any figure that a board's notes can.
pub(super) fn has_notes(sheet: &Sheet) -> bool {
    let (mut notes, mut problems) = (Notes::default(), Problems::default());
    sheet.rows.iter().any(|row| {
        notes.read(row, |_| true, &mut problems);
        groups::is_heading(row) || !notes.figures.is_empty() || !problems.errors.is_empty()
    })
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
        let notes = self.notes(&lines, note_sheets, &groups, problems);
        rents::settle_renamed(&lines, &mut kinds, &notes, problems);

        let (decks, family_rents) = (Vec::new(), BTreeMap::new());
        let mut squares = Squares {
            kinds: &kinds,
            groups: &groups,
            notes: &notes,
            standard,
            is_deck,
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
            let advice = "the client's column order was assumed: position, name, group, action, \
                          can be bought, price, then the six rents";
            problems.add(Cause::Assumed, sheet, "the board has no header row", advice);
        }
        if heading.is_rent_assumed {
            let advice = "the column after the price was taken for it";
            problems.add(Cause::Assumed, sheet, "no column is headed Rent", advice);
        }
        for &(column, at) in heading.repeats.iter().filter(|it| !self.is_beside(it.1)) {
            let text = |cell: Option<&'_ Cell>| cell.map(|cell| cell.text.clone());
            let differs = |line: &&Line<'_>| {
                line.row.get(at).is_some() && text(line.row.get(at)) != text(line.cell(column))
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
        columns.into_iter().chain(RENTS).filter_map(|column| self.heading.get(column)).max()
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

    fn notes(
        &self,
        lines: &[Line<'_>],
        others: &[Sheet],
        groups: &Groups,
        problems: &mut Problems,
    ) -> Notes {
        let square_rows: BTreeSet<u32> = lines.iter().map(|line| line.row.number()).collect();
        let is_unused = |cell: &Cell| !groups.used.contains(&cell.place());
        let mut notes = Notes::default();
        for row in &self.sheet.rows {
            let is_square = square_rows.contains(&row.number());
            let is_free = |cell: &Cell| !is_square || !self.heading.covers(cell.at.column);
            notes.read(row, |cell| is_free(cell) && is_unused(cell), problems);
        }
        for row in others.iter().flat_map(|sheet| &sheet.rows) {
            notes.read(row, is_unused, problems);
        }
        notes
    }
}
