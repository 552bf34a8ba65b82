//! The rents of streets, stations and utilities.

use super::super::grid::Cell;
use super::super::problem::{Cause, Place, Problem, Problems};
use super::super::text;
use super::heading::{Column, RENTS};
use super::kind::{Family, Kind};
use super::line::Line;
use super::notes::{Notes, Subject, is_same_noun};
use crate::edition::{Draft, MAX_SQUARES, Money, SquareKind};

/// The cell that lists most of a street's rents, if one does.
pub(super) fn listed<'a>(line: &Line<'a>) -> Option<&'a Cell> {
    let mut cells = RENTS[..2].iter().flat_map(|&column| line.cells(column));
    cells.find(|cell| cell.sums("").is_ok_and(|sums| sums.len() >= 4))
}

/// A street's rents from a list, which may leave the bare rent and the hotel's to other cells.
fn from_list(line: &Line<'_>, list: &Cell) -> Result<[Money; 6], Problem> {
    let mut rents = list.sums("the rent")?;
    list.mark();
    // The rent of a whole group is in the rules (RENT-2).
    if rents.len() == 7 && rents[1] == rents[0] * 2 {
        rents.remove(1);
    }
    for (column, is_first) in [(Column::Rent(0), true), (Column::Rent(5), false)] {
        if let Some(cell) = line.cells(column).find(|cell| cell.is_number() && rents.len() < 6) {
            cell.mark();
            rents.insert(if is_first { 0 } else { rents.len() }, cell.money("the rent")?);
        }
    }
    rents.try_into().map_err(|rents: Vec<_>| {
        let found = format!("{} has {} rents", line.quoted(), rents.len());
        list.place().problem(
            Cause::Value,
            found,
            "give six: bare, with 1 to 4 houses, and with a hotel",
        )
    })
}

pub(super) fn of_street(line: &Line<'_>, problems: &mut Problems) -> [Money; 6] {
    let rents = match listed(line) {
        Some(list) => problems.check(from_list(line, list)).map_or([None; 6], |it| it.map(Some)),
        None => RENTS.map(|column| {
            let what = match column {
                Column::Rent(0) => "rent".to_owned(),
                _ => format!("rent under \"{}\"", column.title()),
            };
            problems.check(line.money(column, &what))
        }),
    };
    for (column, pair) in RENTS[1..].iter().zip(rents.windows(2)) {
        if let [Some(before), Some(after)] = pair
            && after < before
        {
            let found = format!("the rent of {} falls from {before} to {after}", line.quoted());
            problems.add(
                Cause::Odd,
                &line.place(*column),
                found,
                "rents usually rise with each building",
            );
        }
    }
    rents.map(Option::unwrap_or_default)
}

/// The rents that a station's or a utility's own row gives: across the rent columns, or as a list
/// in the first of them.
pub(super) fn of_own(line: &Line<'_>) -> Result<Vec<Money>, Problem> {
    let mut rents = Vec::new();
    for cell in RENTS.into_iter().filter_map(|column| line.cell(column)) {
        let is_first = line.cell(Column::Rent(0)).is_some_and(|first| first.at == cell.at);
        if is_first || !cell.is_filler() {
            rents.extend(cell.sums("the rent")?);
        }
    }
    // Programs fill the columns that a square does not use with zeros.
    let used = rents.iter().rposition(|rent| !rent.is_zero()).map_or(0, |last| last + 1);
    rents.truncate(used);
    Ok(rents)
}

/// The standard edition's rents for a family.
pub(super) fn usual(family: Family, standard: &Draft) -> Option<&[Money]> {
    standard.squares.iter().find_map(|square| match (&square.kind, family) {
        (SquareKind::Station { rents, .. }, Family::Station)
        | (SquareKind::Utility { rents, .. }, Family::Utility) => Some(rents.as_slice()),
        _ => None,
    })
}

/// The rents as a message lists them.
pub(super) fn figures(rents: &[Money]) -> String {
    rents.iter().map(|rent| rent.pounds().to_string()).collect::<Vec<_>>().join(", ")
}

/// The rents that the notes give for a family of `size` squares, or else the standard ones.
pub(super) fn of_family(
    family: Family,
    size: usize,
    notes: &Notes,
    standard: &Draft,
    asker: &Place,
    problems: &mut Problems,
) -> Vec<Money> {
    let noted = |count| {
        let full = || notes.figures.get(&Subject::FullRent(family)).filter(|_| count == size);
        notes.figures.get(&Subject::Rent(family, count)).or_else(full)
    };
    let (one, many) = (family.noun(1), family.noun(2));
    let example = match family {
        Family::Station => "add notes such as \"If player owns 1 station, rent is £25\"",
        Family::Utility => {
            "add notes such as \"If player owns 1 utility, rent is 4 times the dice\""
        }
    };
    let Some((most, (_, last))) = (1..=MAX_SQUARES).rev().find_map(|it| Some((it, noted(it)?)))
    else {
        let found = format!("no note gives the rents of {many}");
        let Some(usual) = usual(family, standard) else {
            problems.add(Cause::Value, asker, found, example);
            return Vec::new();
        };
        let advice = format!("the standard notes were assumed ({})", figures(usual));
        problems.add(Cause::Assumed, asker, found, advice);
        return usual.to_vec();
    };
    let mut rents: Vec<Money> = Vec::new();
    for count in 1..=most {
        let Some((rent, place)) = noted(count) else {
            let found = format!("no note gives the rent with {count} {}", family.noun(count));
            problems.add(Cause::Value, last, found, example);
            continue;
        };
        if rents.last().is_some_and(|before| rent < before) {
            let found = format!("the rent falls when {count} {many} are owned");
            problems.add(Cause::Odd, place, found, format!("it usually rises with each {one}"));
        }
        rents.push(*rent);
    }
    if most < size {
        let found = format!("the board has {size} {many}, but the notes stop at {most}");
        problems.add(Cause::Assumed, last, found, "this rent was taken for any greater number");
    }
    rents
}

/// Decides whether each group that has a name of its own, and no rents, is stations or utilities.
pub(super) fn settle_renamed(
    lines: &[Line<'_>],
    kinds: &mut [Option<Kind>],
    notes: &Notes,
    problems: &mut Problems,
) {
    let group = |index: usize| lines[index].filled(Column::Group).map(|cell| cell.key.as_str());
    let is = |kinds: &[Option<Kind>], index: usize, kind| kinds[index] == Some(kind);
    // A street whose rents were left out is still a street.
    for index in 0..lines.len() {
        let is_sibling = |other| is(kinds, other, Kind::Street) && group(other) == group(index);
        if is(kinds, index, Kind::Renamed) && (0..lines.len()).any(is_sibling) {
            kinds[index] = Some(Kind::Street);
        }
    }
    while let Some(first) = (0..lines.len()).find(|&index| is(kinds, index, Kind::Renamed)) {
        let unsettled = (0..lines.len()).filter(|&index| is(kinds, index, Kind::Renamed));
        let (members, others): (Vec<_>, Vec<_>) = unsettled
            .partition(|&it| it == first || (group(it).is_some() && group(it) == group(first)));
        let (line, key) = (&lines[first], group(first).unwrap_or_default());
        let noted = notes.nouns.iter().find(|(noun, _)| is_same_noun(noun, key)).map(|it| it.1);
        let named = Family::hinted(line);
        let mut absent =
            Family::BOTH.into_iter().filter(|&it| !kinds.contains(&Some(Kind::Rented(it))));
        let left = absent.next().filter(|_| absent.next().is_none() && others.is_empty());
        let left = left.filter(|_| members.len() > 1);
        let place = line.place(Column::Group);
        let found = format!(
            "{} has no street's rents, and its group is not Station or Utility",
            line.quoted()
        );
        let family = noted.or(named).or(left);
        match family {
            Some(_) if noted.is_some() => {}
            Some(family) => {
                let advice = format!("its group was taken for the {}", family.noun(2));
                problems.add(Cause::Assumed, &place, found, advice);
            }
            None => {
                let advice = "give it rents, or write Station or Utility under Group or Kind";
                let advice = text::suggest(key, ["Station", "Utilities"], advice);
                problems.add(Cause::Square, &place, found, advice);
            }
        }
        members.into_iter().for_each(|index| kinds[index] = family.map(Kind::Rented));
    }
}
