//! The rows that are squares, put in board order.

use std::collections::BTreeMap;

use super::super::grid::{Cell, Row};
use super::super::problem::{Cause, Place, Problem, Problems};
use super::super::text;
use super::heading::{Column, Heading};
use super::{BoardSheet, groups};
use crate::edition::{MAX_SQUARES, Money};

/// One square's row.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    pub(super) row: &'a Row,
    pub(super) heading: &'a Heading,
}

impl<'a> Line<'a> {
    /// Its cells under all the headings that mean this column.
    pub(super) fn cells(&self, column: Column) -> impl Iterator<Item = &'a Cell> + use<'a> {
        let row = self.row;
        self.heading.all(column).iter().filter_map(move |&at| row.get(at))
    }

    /// The first of them that says something, or else the first.
    pub(super) fn cell(&self, column: Column) -> Option<&'a Cell> {
        self.cells(column).find(|cell| !cell.is_filler()).or(self.cells(column).next())
    }

    /// Marks the cells that say what the square is, and any that repeat a figure that was used.
    pub(super) fn mark(&self) {
        use Column::*;
        let words = [Position, Name, Kind, Group, Action, ForSale, Deck, Colour];
        words.into_iter().flat_map(|column| self.cells(column)).for_each(Cell::mark);
        let own = || self.row.cells.iter().filter(|cell| self.heading.covers(cell.at.column));
        let figures =
            own().filter(|it| it.is_used() && Some(it.at.column) != self.heading.get(Position));
        let used: Vec<&str> = figures.map(|cell| cell.text.as_str()).collect();
        own().filter(|cell| used.contains(&cell.text.as_str())).for_each(Cell::mark);
    }

    /// The cell, unless it only says that there is nothing.
    pub(super) fn filled(&self, column: Column) -> Option<&'a Cell> {
        self.cell(column).filter(|cell| !cell.is_filler())
    }

    /// Where a column's cell is or, if the sheet has no such column, where the name is.
    pub(super) fn place(&self, column: Column) -> Place {
        self.row.place(self.heading.get(column).or(self.heading.get(Column::Name)).unwrap_or(0))
    }

    pub(super) fn name(&self) -> &'a str {
        self.cell(Column::Name).map_or("", |cell| &cell.text)
    }

    /// The name, as a message quotes it.
    pub(super) fn quoted(&self) -> String {
        self.cell(Column::Name).map_or("the square".to_owned(), Cell::quoted)
    }

    /// A sum that the square must have. `what` is how a message calls it, as in "price".
    pub(super) fn money(&self, column: Column, what: &str) -> Result<Money, Problem> {
        match (self.cell(column), self.heading.get(column)) {
            (Some(cell), _) => {
                cell.mark();
                cell.money(&format!("the {what}"))
            }
            (None, Some(_)) => {
                let found = format!("{} has no {what}", self.quoted());
                Err(self.place(column).problem(
                    Cause::Value,
                    found,
                    text::Fault::NotANumber.advice(),
                ))
            }
            (None, None) => Err(missing(column, &Place { cell: None, ..self.place(column) })),
        }
    }

    /// How many of the cells that describe a square, other than its name, are filled.
    fn details(&self) -> usize {
        let columns = [Column::Kind, Column::Group, Column::Action, Column::ForSale, Column::Price];
        columns.into_iter().filter(|&column| self.cell(column).is_some()).count()
    }

    fn has_text(&self, column: Column) -> bool {
        self.cell(column).is_some_and(|cell| !cell.is_number())
    }

    fn has_number(&self, column: Column) -> bool {
        self.cell(column).is_some_and(Cell::is_number)
    }
}

pub(super) fn missing(column: Column, sheet: &Place) -> Problem {
    let title = column.title();
    let advice = format!("add one with the heading \"{title}\"");
    sheet.problem(Cause::Layout, format!("the board has no {title} column"), advice)
}

/// The rows that are squares and not remarks or notes, in sheet order.
pub(super) fn squares(board: &BoardSheet) -> Vec<Line<'_>> {
    let BoardSheet { sheet, heading } = board;
    let is_numbered = heading.get(Column::Position).is_some();
    let mut lines: Vec<Line<'_>> = Vec::new();
    let mut in_notes = false;
    for row in &sheet.rows[heading.rows().end..] {
        let line = Line { row, heading };
        let (is_placed, details) = (line.has_number(Column::Position), line.details());
        let is_named = line.has_text(Column::Name);
        let starts_notes = row.find(&["notes", "note"]).is_some() && details == 0;
        in_notes |= !is_placed && !lines.is_empty() && (starts_notes || groups::is_heading(row));
        let is_repeated_heading = heading.rows().any(|index| {
            let keys = |row: &'_ Row| row.cells.iter().map(|it| it.key.clone()).collect::<Vec<_>>();
            sheet.rows[index].cells.len() == row.cells.len()
                && keys(&sheet.rows[index]) == keys(row)
        });
        let is_square = match (is_placed, in_notes) {
            _ if is_repeated_heading => {
                row.cells.iter().for_each(Cell::mark);
                false
            }
            (true, false) => is_named || details > 0,
            (true, true) => is_named && details > 0,
            (false, true) => false,
            // A square that has lost its position must not pass for a remark.
            (false, false) if is_numbered => {
                let words = [Column::Kind, Column::Group, Column::Action, Column::ForSale];
                let is_described = words.into_iter().any(|column| line.has_text(column));
                is_named && (is_described || line.has_number(Column::Price) && details > 1)
            }
            (false, false) => {
                is_named && (details > 0 || lines.last().is_none_or(|last| row.follows(last.row)))
            }
        };
        if is_square {
            lines.push(line);
        }
    }
    lines
}

/// The lines in board order, or nothing if there are far too many to say more about.
pub(super) fn ordered<'a>(
    lines: &[Line<'a>],
    sheet: &Place,
    problems: &mut Problems,
) -> Option<Vec<Line<'a>>> {
    let errors = problems.errors.len();
    let count = lines.len();
    let mut ordered = lines.to_vec();
    if lines.first()?.heading.get(Column::Position).is_none() {
        let advice = "the squares were taken in the order of their rows";
        problems.add(Cause::Assumed, sheet, "the board has no Position column", advice);
    } else if count <= 2 * MAX_SQUARES {
        ordered = by_position(lines, problems);
    }
    let is_ring = (8..=MAX_SQUARES).contains(&count) && count.is_multiple_of(4);
    if !is_ring && (problems.errors.len() == errors || count > MAX_SQUARES) {
        let cause = if count > MAX_SQUARES { Cause::Limit } else { Cause::Position };
        let nearest = (count + 2).clamp(8, MAX_SQUARES) / 4 * 4;
        let advice =
            format!("it needs a multiple of four from 8 to {MAX_SQUARES}, such as {nearest}");
        problems.add(cause, sheet, format!("the board has {count} squares"), advice);
    }
    (count <= 2 * MAX_SQUARES).then_some(ordered)
}

fn by_position<'a>(lines: &[Line<'a>], problems: &mut Problems) -> Vec<Line<'a>> {
    let position = |line: &Line<'_>| text::amount(&line.cell(Column::Position)?.text).ok();
    let mut placed: BTreeMap<u64, Line<'a>> = BTreeMap::new();
    let mut unplaced = Vec::new();
    for line in lines {
        match position(line).map(Money::pounds).filter(|&at| at <= 4 * MAX_SQUARES as u64) {
            Some(position) if !placed.contains_key(&position) => {
                placed.insert(position, *line);
            }
            position => unplaced.push((*line, position)),
        }
    }
    let (first, last) = (u64::from(!placed.contains_key(&0)), placed.keys().last().copied());
    if let Some(line) = placed.get(&0) {
        let advice = "1 was added to each, as Go is square 1";
        problems.add(Cause::Assumed, &line.place(Column::Position), "positions start at 0", advice);
    }
    let end = (last.unwrap_or(0) + 1).max(first + lines.len() as u64);
    let mut free = (first..end).filter(|position| !placed.contains_key(position));
    // Each goes into a gap, so that the checks which follow do not blame its neighbours.
    let mut fitted = Vec::new();
    for (line, position) in &unplaced {
        let gap = free.next();
        fitted.push((gap.unwrap_or(u64::MAX), *line));
        let place = line.place(Column::Position);
        let found = match (position, line.cell(Column::Position)) {
            (Some(position), _) => {
                let other = placed[position].place(Column::Position).seen_from(&place);
                format!("position {position} is repeated, from {other}")
            }
            (None, Some(cell)) if problems.check(cell.sentence()).is_none() => continue,
            (None, Some(cell)) => format!("{} is not a position", cell.quoted()),
            (None, None) => format!("{} has no position", line.quoted()),
        };
        let advice = match gap {
            Some(gap) => format!("position {gap} is missing, so did you mean that?"),
            None => format!("number the squares from 1 to {}", lines.len()),
        };
        problems.add(Cause::Position, &place, found, advice);
    }
    let mut free = free.peekable();
    while let Some(from) = free.next() {
        let mut to = from;
        while free.next_if_eq(&(to + 1)).is_some() {
            to += 1;
        }
        let Some((next, line)) = placed.range(to..).next() else { break };
        let found = match to - from {
            0 => format!("position {from} is missing, before {next}"),
            _ => format!("positions {from} to {to} are missing, before {next}"),
        };
        let advice = "add what is missing, or renumber the squares without a gap";
        problems.add(Cause::Position, &line.place(Column::Position), found, advice);
    }
    fitted.extend(placed.iter().map(|(&position, &line)| (position, line)));
    fitted.sort_by_key(|&(position, _)| position);
    fitted.into_iter().map(|(_, line)| line).collect()
}
