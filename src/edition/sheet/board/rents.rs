//! The rents of streets, stations and utilities.

use super::Board;
use super::kind::{Family, Kind};
use super::notes::Subject;
use super::square::money;
use crate::edition::sheet::{Cause, Cell, Line, Problem, Problems, Reading, Role};
use crate::edition::{MAX_SQUARES, Money};

/// The cell that lists most of a street's rents, if one does.
pub(super) fn listed(line: Line<'_>) -> Option<&Cell> {
    let mut cells = line.cells(Role::Rent).chain(line.cells(Role::OneHouse));
    cells.find(|cell| cell.rents().is_ok_and(|rents| rents.len() >= 4))
}

pub(super) fn of_street(line: Line<'_>, problems: &mut Problems) -> Option<[Money; 6]> {
    let Some(list) = listed(line) else {
        return Some(Role::RENTS.map(|role| problems.check(money(line, role)).unwrap_or_default()));
    };
    // A list may leave the bare rent and the hotel's to other cells.
    let mut rents = problems.check(of_own(line))?;
    Role::RENTS.into_iter().filter_map(|role| line.cell(role)).for_each(Cell::mark);
    // The rent of a whole group is in the rules (RENT-2).
    if rents.len() == 7 && rents[1] == rents[0] * 2 {
        rents.remove(1);
    }
    let found = format!("has {} rents", rents.len());
    let advice = "give six: bare, with 1 to 4 houses, and with a hotel";
    problems.check(rents.try_into().map_err(|_| list.problem(Cause::Value, found, advice)))
}

/// The rents that a square's own row gives: across the rent columns, or as a list in one of them.
pub(super) fn of_own(line: Line<'_>) -> Result<Vec<Money>, Problem> {
    let first = line.cell(Role::Rent);
    let cells = first.into_iter().chain(Role::RENTS[1..].iter().filter_map(|&it| line.filled(it)));
    let mut rents = cells.map(Cell::rents).collect::<Result<Vec<_>, _>>()?.concat();
    // Programs fill the columns that a square does not use with zeros.
    if !first.is_some_and(is_exact) {
        rents.truncate(rents.iter().rposition(|rent| !rent.is_zero()).map_or(0, |last| last + 1));
    }
    Ok(rents)
}

fn is_exact(cell: &Cell) -> bool {
    cell.words().first().is_some_and(|word| word.is("exactly"))
}

fn figures(rents: &[Money]) -> String {
    rents.iter().map(|rent| rent.pounds().to_string()).collect::<Vec<_>>().join(", ")
}

impl Board<'_> {
    /// The rents of one of a family's squares: its own, the notes', or else the standard ones.
    pub(super) fn rents(
        &self,
        line: Line<'_>,
        family: Family,
        reading: &mut Reading<'_>,
    ) -> Vec<Money> {
        let Self { lines, kinds, notes, .. } = self;
        let members = lines.iter().zip(kinds).filter(|it| *it.1 == Some(Kind::Rented(family)));
        let members: Vec<_> = members.map(|(line, _)| line).collect();
        let (problems, size) = (&mut reading.problems, members.len());
        let own = problems.check(of_own(line)).unwrap_or_default();
        Role::RENTS.into_iter().filter_map(|role| line.cell(role)).for_each(Cell::mark);
        // A rent by itself is only the first, unless it is written as a whole list: "[25]".
        let is_whole =
            |it: &Cell| is_exact(it) || (it.text.starts_with('[') && !it.text.contains([',', '/']));
        let is_first = own.len() == 1 && size > 1 && !line.cell(Role::Rent).is_some_and(is_whole);
        let usual = reading.standard.squares.iter().find_map(|square| family.rents(&square.kind));
        let noted = |count| {
            let full = || notes.figures.get(&Subject::FullRent(family)).filter(|_| count == size);
            notes.figures.get(&Subject::Rent(family, count)).or_else(full)
        };
        let (one, many) = (family.noun(1), family.noun(2));
        let rent = if family == Family::Station { "£25" } else { "4 times the dice" };
        let example = format!("add notes such as \"If player owns 1 {one}, rent is {rent}\"");
        let most = (1..=MAX_SQUARES).rev().find_map(|count| Some((count, &noted(count)?.1)));
        let first = notes.get(Subject::Rent(family, 1));
        match (own.first(), most, usual) {
            (Some(own_first), ..) if first.is_some_and(|first| first != *own_first) => {
                let (found, advice) = ("has other rents than the notes give", "its own are used");
                problems.push(line.problem(Role::Rent, Cause::Disagreement, found, advice));
                own
            }
            (Some(_), ..) if !is_first => own,
            (Some(own), _, Some(usual)) if first.is_none() => {
                let scale = |rent: &Money| own.pounds() * rent.pounds() / usual[0].pounds().max(1);
                let rents: Vec<_> = usual.iter().map(scale).map(Money::new).collect();
                let found = format!("only the rent with 1 {one} is given");
                let advice = format!("it was taken to rise as usual ({})", figures(&rents));
                problems.add(Cause::Assumed, &line.place(Role::Rent).whole(), found, advice);
                rents
            }
            (_, Some((most, last)), _) => {
                if let Some(count) = (1..most).find(|&count| noted(count).is_none()) {
                    let found =
                        format!("no note gives the rent with {count} {}", family.noun(count));
                    problems.add(Cause::Value, last, found, example);
                } else if most < size {
                    let found =
                        format!("the board has {size} {many}, but the notes stop at {most}");
                    let advice = "this rent was taken for any greater number";
                    problems.add(Cause::Assumed, last, found, advice);
                }
                (1..=most).filter_map(noted).map(|it| it.0).collect()
            }
            (_, None, usual) => {
                let assumed = |it| format!("the standard notes were assumed ({})", figures(it));
                let cause = if usual.is_some() { Cause::Assumed } else { Cause::Value };
                let advice = usual.map_or(example, assumed);
                let found = format!("no note gives the rents of {many}");
                problems.add(cause, &members[0].place(Role::Rent), found, advice);
                usual.unwrap_or(&[Money::ZERO]).to_vec()
            }
        }
    }
}
