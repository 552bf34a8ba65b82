//! What a sheet looks like, when its headings do not say. This can refuse a sheet, but reads none.

use super::cards::seems_card;
use super::{Cell, Holds, Row, Sheet, grid};
use crate::edition::MAX_SQUARES;

/// The rows that are looked at: those that are more than a title, or all of them if none is.
/// A larger table would take long and add nothing.
pub(super) fn sample(rows: &[Row]) -> Vec<&Row> {
    let rows = rows.iter().take(2 * MAX_SQUARES).filter(|row| row.cells.len() <= 64);
    let width = if rows.clone().any(|row| row.cells.len() > 1) { 2 } else { 1 };
    rows.filter(|row| row.cells.len() >= width).collect()
}

pub(super) fn mostly(cells: &[&Cell], test: impl Fn(&Cell) -> bool) -> bool {
    cells.iter().filter(|cell| test(cell)).count() * 2 > cells.len()
}

/// What a sheet that was not understood may have been meant as. The standard board or cards must
/// then not be played in its place.
pub(super) fn holds(sheet: &Sheet) -> Holds {
    let rows = sample(&sheet.rows);
    let with_figures = |least| {
        let figures = |row: &Row| row.cells.iter().filter(|it| it.is_number()).count();
        rows.iter().filter(|row| (least..row.cells.len()).contains(&figures(row))).count()
    };
    // A few sentences in English may be somebody's notes, but not in a table.
    let is_table = top(sheet).1 || rows.iter().all(|row| row.cells.len() > 2);
    let is_card = |cell: &Cell| cell.text.contains(' ') && seems_card(&cell.text);
    let is_long = |cell: &Cell| cell.text.split(' ').count() > 2;
    let is_prose = |cells: &Vec<&Cell>| match is_table {
        true => (cells.len() > 2 && mostly(cells, is_long)) || mostly(cells, is_card),
        false => cells.iter().filter(|cell| is_card(cell)).count() > 3,
    };
    match () {
        // A street has a price and six rents.
        () if lists_squares(sheet) || with_figures(7) > 0 => Holds::Board,
        () if grid::columns(rows.iter().copied()).values().any(is_prose) => Holds::Cards,
        () if with_figures(2) >= 4 => Holds::Board,
        () => Holds::Other,
    }
}

/// Whether a column names square after square, with Go and a jail among them.
pub(super) fn lists_squares(sheet: &Sheet) -> bool {
    let rows = sample(&sheet.rows);
    let has_card = |row: &&&Row| row.cells.iter().any(|cell| seems_card(&cell.text));
    let is_names = |cells: &Vec<&Cell>| {
        cells.len() >= 8.max(rows.len() * 3 / 4)
            && cells.iter().any(|cell| cell.is("go start"))
            && cells.iter().any(|cell| cell.key.contains("jail"))
    };
    grid::columns(rows.iter().copied()).values().any(is_names)
        && rows.iter().filter(has_card).count() * 2 < rows.len()
}

/// The first row that is about as wide as the table, and whether it seems to be headings.
pub(super) fn top(sheet: &Sheet) -> (usize, bool) {
    let widest = sample(&sheet.rows).iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let Some(top) = sheet.rows.iter().position(|row| row.cells.len() * 2 > widest) else {
        return (0, false);
    };
    let below = grid::columns(sample(&sheet.rows[top + 1..]));
    let is_label = |cell: &Cell| {
        let mut others = below.get(&cell.at.column).into_iter().flatten();
        !cell.is_number() && !seems_card(&cell.text) && others.all(|other| other.key != cell.key)
    };
    (top, widest > 1 && sheet.rows[top].cells.iter().all(is_label))
}
