//! Warning of all that was given and not used: sheets, columns, rows and notes.

use std::collections::{BTreeMap, BTreeSet};

use super::{Cause, Cell, Problems, Row, Sheet, text};
use crate::text::counted;

/// A cell that is not used, with the others that one warning stands for.
struct Run<'a> {
    first: &'a Cell,
    /// How many more there are below it, and whether they are cells or rows.
    more: usize,
    unit: &'static str,
}

/// Warns of whatever on a sheet has not been marked, unless there is a warning for it already.
pub(super) fn report(sheet: &Sheet, problems: &mut Problems) {
    let told: BTreeSet<_> = problems.warnings.iter().map(|it| it.place.clone()).collect();
    if !sheet.cells().any(Cell::is_used) {
        let found = match sheet.is_hidden {
            true => "the sheet is hidden",
            false => "nothing here is part of the edition",
        };
        if !sheet.rows.is_empty() {
            problems.add(Cause::Ignored, &sheet.place, found, "it was left out");
        }
        return;
    }
    let mut hidden = sheet.cells().filter(|cell| cell.is_hidden && cell.is_used());
    if let Some(first) = hidden.next() {
        let cells = counted(1 + hidden.count(), "cell");
        let found =
            format!("hidden rows or columns hold {cells}, starting with {}", first.quoted());
        problems.add(Cause::Odd, &first.place(), found, "they were read like the rest");
    }
    for Run { first, more, unit } in runs(&sheet.rows, |cell| told.contains(&cell.place())) {
        let found = match more {
            0 => format!("{} is not used", first.quoted()),
            _ => format!("{} is not used, with {} below it", first.quoted(), counted(more, unit)),
        };
        problems.add(Cause::Ignored, &first.place(), found, "it was left out");
    }
}

/// The unused cells: each column beside a table, each table, and each note by itself.
fn runs<'a>(rows: &'a [Row], is_told: impl Fn(&Cell) -> bool) -> Vec<Run<'a>> {
    let mut runs: Vec<Run<'a>> = Vec::new();
    let (mut columns, mut in_table) = (BTreeMap::<u32, usize>::new(), false);
    for (index, row) in rows.iter().enumerate() {
        let is_spent = |cell: &Cell| cell.is_used() || cell.is_filler() || is_told(cell);
        let mut unused: Vec<_> = row.cells.iter().filter(|cell| !is_spent(cell)).collect();
        if is_in_use(row) {
            in_table = false;
            columns.retain(|&column, _| !row.get(column).is_some_and(Cell::is_used));
            for first in unused {
                if let Some(&run) = columns.get(&first.at.column) {
                    runs[run].more += 1;
                    continue;
                }
                columns.extend(is_short(first).then_some((first.at.column, runs.len())));
                runs.push(Run { first, more: 0, unit: "cell" });
            }
            continue;
        }
        unused.retain(|cell| !is_caption(cell, rows, index));
        // A label with its figure is a note, and three cells or more are a row of some table.
        let is_wide = unused.len() > 2;
        match (unused.first(), runs.last_mut()) {
            (Some(_), Some(run)) if in_table && is_wide => run.more += 1,
            (Some(first), _) => runs.push(Run { first, more: 0, unit: "row" }),
            (None, _) => {}
        }
        in_table = is_wide;
    }
    runs
}

fn is_in_use(row: &Row) -> bool {
    row.cells.iter().any(Cell::is_used)
}

fn is_short(cell: &Cell) -> bool {
    cell.text.split(' ').nth(4).is_none()
}

/// Whether it only says what follows: a sheet's title, or a few words set over what was used.
fn is_caption(cell: &Cell, rows: &[Row], index: usize) -> bool {
    let row = &rows[index];
    let is_set_off = rows[..index].last().is_none_or(|it| !(row.follows(it) && is_in_use(it)));
    let below = rows.get(index + 1).and_then(|next| next.get(cell.at.column));
    let is_placed =
        (index == 0 && row.cells.len() == 1) || (is_set_off && below.is_some_and(Cell::is_used));
    let has_digit = |cell: &Cell| text::has_digit(&cell.text);
    cell.is("note notes") || (is_placed && is_short(cell) && !row.cells.iter().any(has_digit))
}
