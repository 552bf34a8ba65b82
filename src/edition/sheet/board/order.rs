//! The rows that are squares, put in board order.

use std::collections::BTreeMap;

use super::groups;
use crate::edition::MAX_SQUARES;
use crate::edition::sheet::{Cause, Cell, Heading, Line, Reading, Role, Sheet};

/// The rows that are squares and not remarks or notes, in sheet order.
pub(in crate::edition::sheet) fn squares<'a>(
    sheet: &'a Sheet,
    heading: &'a Heading,
) -> Vec<Line<'a>> {
    const DETAILS: [Role; 4] = [Role::Kind, Role::Group, Role::Action, Role::ForSale];
    let (mut lines, mut in_notes) = (Vec::<Line<'_>>::new(), false);
    for row in &sheet.rows[heading.rows.end..] {
        if sheet.rows[heading.rows.clone()].iter().any(|first| row.repeats(first)) {
            row.cells.iter().for_each(Cell::mark);
            continue;
        }
        let line = Line { row, heading };
        let is_number = |role| line.cell(role).map(Cell::is_number);
        let details = DETAILS.into_iter().chain([Role::Price]).filter_map(is_number).count();
        let (is_placed, is_named) =
            (is_number(Role::Position) == Some(true), is_number(Role::Name) == Some(false));
        let starts_notes =
            (row.find("notes note").is_some() && details == 0) || groups::is_heading(row, None);
        in_notes |= !is_placed && !lines.is_empty() && starts_notes;
        let is_square = match (is_placed, in_notes) {
            (true, false) => is_named || details > 0,
            (true, true) => is_named && details > 0,
            (false, true) => false,
            // A square that has lost its position must not pass for a remark.
            (false, false) if heading.get(Role::Position).is_some() => {
                let is_described = DETAILS.into_iter().any(|role| is_number(role) == Some(false));
                is_named && (is_described || is_number(Role::Price) == Some(true) && details > 1)
            }
            (false, false) => {
                is_named && (details > 0 || lines.last().is_none_or(|it| row.follows(it.row)))
            }
        };
        lines.extend(is_square.then_some(line));
    }
    lines
}

/// The lines in the order of their positions.
pub(super) fn by_position<'a>(lines: &[Line<'a>], reading: &mut Reading<'_>) -> Vec<Line<'a>> {
    let (problems, mut placed, mut unplaced) = (&mut reading.problems, BTreeMap::new(), Vec::new());
    for &line in lines {
        let position = line.cell(Role::Position).and_then(|cell| cell.amount().ok());
        match position.map(|it| it.pounds()).filter(|&at| at <= 4 * MAX_SQUARES as u64) {
            Some(position) if !placed.contains_key(&position) => _ = placed.insert(position, line),
            position => unplaced.push((line, position)),
        }
    }
    if let Some(line) = placed.get(&0) {
        let advice = "1 was added to each, as Go is square 1";
        problems.add(Cause::Assumed, &line.place(Role::Position), "positions start at 0", advice);
        reading.first = 0;
    }
    let end =
        placed.keys().last().map_or(0, |last| last + 1).max(reading.first + lines.len() as u64);
    let free: Vec<u64> = (reading.first..end).filter(|at| !placed.contains_key(at)).collect();
    // Each goes into a gap, so that the checks which follow do not blame its neighbours.
    for (&(line, position), &gap) in unplaced.iter().zip(&free) {
        let place = line.place(Role::Position);
        let found = match (position, line.cell(Role::Position)) {
            (Some(position), _) => {
                let other = placed[&position].place(Role::Position).seen_from(&place);
                format!("position {position} is repeated, from {other}")
            }
            (None, Some(cell)) => format!("{} is not a position", cell.quoted()),
            (None, None) => format!("\"{}\" has no position", line.name()),
        };
        let advice = format!("position {gap} is missing, so did you mean that?");
        problems.add(Cause::Position, &place, found, advice);
        placed.insert(gap, line);
    }
    for gap in free[unplaced.len()..].chunk_by(|a, b| a + 1 == *b) {
        let Some((next, line)) = placed.range(gap[0]..).next() else { break };
        let found = match gap {
            [from, .., to] => format!("positions {from} to {to} are missing, before {next}"),
            _ => format!("position {} is missing, before {next}", gap[0]),
        };
        let advice = "add what is missing, or renumber the squares without a gap";
        problems.add(Cause::Position, &line.place(Role::Position), found, advice);
    }
    placed.into_values().collect()
}
