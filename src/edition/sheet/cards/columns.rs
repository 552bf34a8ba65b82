//! Telling the columns of a table of cards from what they hold, where headings do not say.

use super::super::grid::{self, Cell, Row};
use super::super::text;
use super::title::Usual;
use super::wording;

/// A column that gives the cards' sums.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sums {
    pub(super) column: u32,
    /// Whether it has negative ones, so that their signs say who pays.
    pub(super) is_signed: bool,
}

/// The rows that are more than a title, or all of them if none is.
fn sample(rows: &[Row]) -> Vec<&Row> {
    let width = if grid::sample(rows).any(|row| row.cells.len() > 1) { 2 } else { 1 };
    grid::sample(rows).filter(|row| row.cells.len() >= width).collect()
}

/// The column that names a usual deck in most rows.
pub(super) fn deck(rows: &[Row]) -> Option<u32> {
    let rows = sample(rows);
    let is_decks = |cells: &[&Cell]| {
        // By itself "OK" is more likely a proof-reader's.
        cells.len() * 2 > rows.len()
            && grid::mostly(cells, |cell| Usual::abbreviated(&cell.text).is_some())
            && cells.iter().any(|cell| cell.key != "ok")
    };
    grid::columns(rows.iter().copied())
        .into_iter()
        .find(|(_, cells)| is_decks(cells))
        .map(|it| it.0)
}

/// The first column of words that is no program's code, and the column of actions if there is one.
pub(super) fn description_and_action(rows: &[Row]) -> Option<(u32, Option<u32>)> {
    let (deck, mut texts) = (deck(rows), grid::columns(sample(rows)));
    texts.retain(|at, cells| Some(*at) != deck && !grid::mostly(cells, Cell::is_number));
    let is_prose = |cells: &[&Cell]| {
        let is_code = |cell: &&Cell| cell.text.contains(|c: char| c.is_ascii_digit() || c == '_');
        grid::mostly(cells, |cell| cell.text.contains(' '))
            || (grid::variety(cells) == cells.len() && !cells.iter().any(is_code))
    };
    let (&description, _) = texts.iter().find(|(_, cells)| is_prose(cells))?;
    texts.remove(&description);
    let cards = |cells: &[&Cell]| cells.iter().filter(|it| wording::seems_card(&it.text)).count();
    let action = texts.iter().rev().max_by_key(|(_, cells)| (cards(cells), cells.len()));
    Some((description, action.map(|(&at, _)| at)))
}

/// The columns whose numbers mostly agree with the sums in the descriptions; or, if those have
/// none, the one that is `headed` as sums.
pub(super) fn sums(rows: &[Row], description: u32, headed: Option<u32>) -> Vec<Sums> {
    let rows = sample(rows);
    let told = |row: &Row| {
        let words = text::words(row.get(description)?.sentence().ok()?);
        words.into_iter().find(|word| word.is_money)?.number?.ok()
    };
    let told: Vec<_> = rows.iter().filter_map(|&row| Some((row, told(row)?))).collect();
    let is_sums = |at: u32| {
        let pairs = told
            .iter()
            .filter_map(|(row, sum)| Some((row.get(at).filter(|it| !it.is_filler())?, sum)));
        let agreed: Vec<bool> =
            pairs.map(|(cell, sum)| text::amount(unsigned(cell)) == Ok(*sum)).collect();
        agreed.iter().filter(|&&it| it).count() * 2 > agreed.len()
            || (agreed.is_empty() && headed == Some(at))
    };
    // A small negative number may be a move back.
    let is_debit = |cell: &&Cell| cell.text.parse::<i64>().is_ok_and(|sum| sum < -9);
    let mut all = grid::columns(rows.iter().copied());
    all.retain(|&at, _| at != description && is_sums(at));
    all.into_iter()
        .map(|(column, it)| Sums { column, is_signed: it.iter().any(is_debit) })
        .collect()
}

/// A figure without its sign.
pub(super) fn unsigned(cell: &Cell) -> &str {
    cell.text.trim_start_matches(['-', '+'])
}
