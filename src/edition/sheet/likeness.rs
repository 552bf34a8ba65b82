//! Whether something that was not understood may have been meant as the board, or as cards. The
//! standard ones must then not be played in its place.

use super::cards;
use super::grid::{self, Cell, Row, Sheet};
use super::problem::Place;
use super::text;

/// Whether a column names square after square, with Go and a jail among them.
pub(super) fn lists_squares(sheet: &Sheet) -> bool {
    let rows: Vec<&Row> = grid::sample(&sheet.rows).collect();
    let has_card = |row: &&&Row| row.cells.iter().any(|cell| cards::seems_card(&cell.text));
    let is_names = |cells: &Vec<&Cell>| {
        cells.len() >= 8.max(rows.len() * 3 / 4)
            && cells.iter().any(|cell| cell.is_any(&["go", "start"]))
            && cells.iter().any(|cell| cell.key.contains("jail"))
    };
    grid::columns(rows.iter().copied()).values().any(is_names)
        && rows.iter().filter(has_card).count() * 2 < rows.len()
}

pub(super) fn may_be_board(sheet: &Sheet) -> bool {
    let is_property = |row: &&Row| {
        let numbers = row.cells.iter().filter(|cell| cell.is_number()).count();
        (2..row.cells.len()).contains(&numbers)
    };
    lists_squares(sheet) || sheet.rows.iter().filter(is_property).nth(3).is_some()
}

pub(super) fn may_be_cards(sheet: &Sheet) -> bool {
    let is_card = |cell: &&Cell| cell.text.contains(' ') && cards::seems_card(&cell.text);
    sheet.cells().take(1000).filter(is_card).count() >= 4
}

pub(super) fn is_called_board(place: &Place) -> bool {
    let parts = "board tile square space properties street";
    place.names().any(|name| text::take(&mut text::key(&name), parts))
}

pub(super) fn is_called_cards(place: &Place) -> bool {
    let is_deck = |name: &str| cards::Usual::called(name).is_some();
    place.names().any(|name| is_deck(&name) || text::take(&mut text::key(&name), "card deck"))
}
