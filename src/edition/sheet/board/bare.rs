//! Telling the columns of a board that has no heading from what they hold.

use std::collections::BTreeMap;

use super::super::grid::{self, Cell, Row};
use super::super::text;
use super::heading::{Column, RENTS};
use super::{YES, kind};
use crate::edition::MAX_SQUARES;

fn pounds(cell: &Cell) -> Option<u64> {
    text::amount(&cell.text).ok().map(|sum| sum.pounds())
}

/// The columns, if some rows are plainly streets. Where content leaves a choice, the client's
/// order decides: position, name, group, action, can be bought, price and the rents.
pub(super) fn columns(rows: &[Row]) -> Option<BTreeMap<Column, u32>> {
    let rows: Vec<&Row> = grid::sample(rows).filter(|row| row.cells.len() > 1).collect();
    let sums = |row: &Row| row.cells.iter().filter(|it| pounds(it) > Some(0)).count();
    let streets: Vec<&Row> = rows.iter().copied().filter(|row| sums(row) >= 7).collect();
    let mut full = grid::columns(streets.iter().copied());
    full.retain(|_, cells| {
        cells.len() * 2 > streets.len() && !grid::mostly(cells, Cell::is_filler)
    });
    let (mut numbers, mut texts): (Vec<u32>, Vec<u32>) =
        full.keys().partition(|at| grid::mostly(&full[at], Cell::is_number));
    let total = |at: &u32| full[at].iter().filter_map(|cell| pounds(cell)).sum::<u64>();
    let rising = numbers.windows(6).position(|six| {
        six.iter().map(total).is_sorted()
            && total(&six[0]) * 4 < total(&six[5])
            && !is_positions(&rows, six[0])
    })?;
    let mut columns: BTreeMap<_, _> =
        RENTS.into_iter().zip(numbers.drain(rising..rising + 6)).collect();
    let mut assign = |column, from: &mut Vec<u32>, at: Option<u32>| {
        from.retain(|&other| Some(other) != at);
        columns.extend(at.map(|at| (column, at)));
        at
    };
    let first = |from: &[u32], test: &dyn Fn(&[&Cell]) -> bool| {
        from.iter().copied().find(|at| test(&full[at]))
    };

    let at = numbers.iter().copied().find(|&at| is_positions(&rows, at));
    assign(Column::Position, &mut numbers, at);
    let at = numbers.iter().copied().rev().max_by_key(total);
    let price = assign(Column::Price, &mut numbers, at)?;
    let at = first(&texts, &|cells| grid::mostly(cells, |cell| cell.is_any(YES)));
    assign(Column::ForSale, &mut texts, at);
    let is_kind = |cell: &Cell| cell.key == "property" || kind::named(cell).is_some();
    let at = first(&texts, &|cells| grid::mostly(cells, is_kind));
    assign(Column::Kind, &mut texts, at);
    let at = texts.iter().copied().rev().max_by_key(|at| grid::variety(&full[at]));
    assign(Column::Name, &mut texts, at)?;
    let at = texts.first().copied();
    let group = assign(Column::Group, &mut texts, at)?;
    // A house costs the same all through a group. A mortgage's value seldom does, and is half the price.
    let is_house = |at: &u32| {
        let pairs =
            streets.iter().filter_map(|row| Some((&row.get(group)?.key, pounds(row.get(*at)?))));
        let by_group: BTreeMap<_, _> = pairs.clone().collect();
        pairs.into_iter().all(|(group, cost)| by_group[group] == cost && cost >= Some(10))
            && total(at) * 2 != total(&price)
    };
    let at = numbers.iter().copied().find(is_house);
    assign(Column::House, &mut numbers, at);
    let mut sparse =
        grid::columns(rows.iter().copied()).into_iter().filter(|(at, _)| !full.contains_key(at));
    let at = sparse.find(|(_, cells)| !grid::mostly(cells, Cell::is_number)).map(|(at, _)| at);
    assign(Column::Action, &mut texts, at);
    (rows.len() >= 4).then_some(columns)
}

/// Whether a column numbers the rows.
fn is_positions(rows: &[&Row], at: u32) -> bool {
    let cells: Vec<&Cell> =
        rows.iter().filter_map(|row| row.get(at)).filter(|it| it.is_number()).collect();
    cells.len() * 2 > rows.len()
        && grid::variety(&cells) * 10 >= cells.len() * 9
        && grid::mostly(&cells, |cell| pounds(cell) <= Some(MAX_SQUARES as u64))
        && cells.iter().any(|cell| cell.is_any(&["0", "1"]))
}
