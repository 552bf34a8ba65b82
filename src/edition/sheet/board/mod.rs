//! Reading the board: its squares, its groups and its notes.

mod colour;
mod groups;
mod heading;
mod kind;
mod notes;
mod order;
mod rents;
mod square;

use super::answers::ASK;
use super::{
    Address, Basis, Cause, Cell, Heading, Line, Place, Problem, Problems, Reading, Role, Sheet,
    grid,
};
use crate::edition::MAX_SQUARES;
use crate::edition::remark::Site;
pub(super) use heading::{headed, heading, is_sure};
pub(super) use kind::Family;
#[cfg(any(feature = "gui", test))]
pub(super) use kind::unknown_term;
pub(super) use notes::currency_note;
use notes::{Notes, Subject};
pub(super) use order::squares;
pub(super) use rents::of_kind as family_rents;

pub(super) const YES: &str = "yes y true";
const NO: &str = "no n false";

/// How many rows of a sheet give a figure that a board's notes can, or head a table of groups.
pub(super) fn rows_with_notes(sheet: &Sheet) -> usize {
    let mut notes = Notes::default();
    notes.read(&sheet.rows, |_| true);
    notes.rows() + sheet.rows.iter().filter(|row| groups::is_heading(row, None)).count()
}

/// Reads the board into the draft, with its decks still empty.
pub(super) fn read(
    sheet: &Sheet,
    heading: &Heading,
    note_sheets: &[&Sheet],
    is_deck: &dyn Fn(&str) -> bool,
    reading: &mut Reading<'_>,
) {
    let (mut lines, place) = (squares(sheet, heading), &sheet.place);
    reading.sites.push((Site::Board, place.clone()));
    if heading.get(Role::Name).is_none() {
        return reading.problems.push(missing(Role::Name, place));
    } else if lines.len() > 2 * MAX_SQUARES {
        let (found, advice) = (
            format!("the board has {} squares", lines.len()),
            format!("the limit is {MAX_SQUARES}"),
        );
        return reading.problems.add(Cause::Limit, place, found, advice);
    } else if heading.get(Role::Position).is_some() {
        lines = order::by_position(&lines, reading);
    } else {
        let advice = "the squares were taken in the order of their rows";
        reading.problems.add(Cause::Assumed, place, "the board has no Position column", advice);
    }
    let problems = &mut reading.problems;
    check_heading(sheet, heading, &lines, problems);
    let kinds = (0..lines.len()).map(|index| {
        let kind = kind::of(&lines, index, is_deck, problems);
        problems.check(kind)
    });
    let mut kinds: Vec<_> = kinds.collect();
    let mut table =
        groups::tables(&sheet.rows, heading.rows.clone(), heading::edge(&sheet.rows, heading));
    table.extend(note_sheets.iter().flat_map(|sheet| groups::tables(&sheet.rows, 0..0, None)));
    groups::read(&lines, &kinds, &table, reading);

    let mut notes = notes(sheet, &lines, note_sheets);
    reading.problems.extend(std::mem::take(&mut notes.problems));
    kind::settle(&lines, &mut kinds, &notes, &mut reading.problems);
    let draft = &mut reading.draft;
    draft.starting_cash = notes.get(Subject::StartingCash).unwrap_or(draft.starting_cash);
    draft.jail_fee = notes.get(Subject::JailFee).unwrap_or(draft.jail_fee);
    draft.currency = notes.currency.unwrap_or_default();
    square::read(&lines, &kinds, &notes, is_deck, reading);

    let in_use = grid::columns(lines.iter().map(|line| line.row));
    let is_own = |at: u32| {
        let is_used = in_use.get(&at).is_some_and(|cells| cells.iter().any(|it| it.is_used()));
        heading.role(at).is_some_and(|role| is_used || heading.get(role) == Some(at))
    };
    let headings = sheet.rows[heading.rows.clone()].iter().flat_map(|row| &row.cells);
    headings.filter(|cell| is_own(cell.at.column)).for_each(Cell::mark);
}

fn missing(role: Role, sheet: &Place) -> Problem {
    let advice = format!("add one with the heading \"{role}\", {ASK}");
    sheet.whole().problem(Cause::Layout, format!("the board has no {role} column"), advice)
}

/// Reports what is assumed of the columns, and any two that have one heading and differ.
fn check_heading(sheet: &Sheet, heading: &Heading, lines: &[Line<'_>], problems: &mut Problems) {
    let mut columns = heading.columns.clone();
    columns.sort();
    if heading.basis == Basis::Content {
        let columns: Vec<_> =
            columns.iter().map(|&(role, at)| format!("{role} {}", Address::letters(at))).collect();
        let advice =
            format!("its content and the client's column order gave {}", columns.join(", "));
        problems.add(Cause::Assumed, &sheet.place, "the board has no header row", advice);
    }
    let rows = &sheet.rows[heading.rows.clone()];
    columns.retain(|it| heading.basis == Basis::Headings && heading::is_beyond_doubt(rows, it.1));
    for pair in columns.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
        let cells =
            lines.iter().filter_map(|line| line.row.get(pair[0].1).zip(line.row.get(pair[1].1)));
        let mut differing =
            cells.filter(|(first, other)| first.text != other.text && !other.is_filler());
        if let Some((first, other)) = differing.next() {
            let found = format!("and {} are both in a {} column, and differ", first.at, pair[0].0);
            problems.push(other.problem(
                Cause::Layout,
                found,
                format!("rename one of them, {ASK}"),
            ));
        }
    }
}

/// The notes around the board, and on sheets of their own.
fn notes(sheet: &Sheet, lines: &[Line<'_>], others: &[&Sheet]) -> Notes {
    // What nearly every square has is a column of the board, even if its heading is unknown.
    let filled = grid::columns(lines.iter().map(|line| line.row));
    let is_in_table = |Address { row, column }| {
        let is_full = filled.get(&column).is_some_and(|it| it.len() * 8 >= lines.len() * 7);
        lines
            .iter()
            .any(|it| it.row.number() == row && (is_full || it.heading.role(column).is_some()))
    };
    let mut notes = Notes::default();
    notes.read(&sheet.rows, |cell| !is_in_table(cell.at) && !cell.is_used());
    others.iter().for_each(|sheet| notes.read(&sheet.rows, |cell| !cell.is_used()));
    notes.used.iter().for_each(Cell::mark);
    notes
}
