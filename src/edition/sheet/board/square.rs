//! Reading each square's figures, once its kind is known.

use super::kind::{Family, Kind};
use super::notes::{Notes, Subject};
use super::{missing, rents};
use crate::edition::remark::Site;
use crate::edition::sheet::cards::Usual;
use crate::edition::sheet::{Cause, Cell, Line, Problem, Reading, Role, text};
use crate::edition::{Deck, DeckId, GroupId, Money, Square, SquareId, SquareKind};

/// Reads the squares into the draft, with an empty deck for each that they draw from.
pub(super) fn read(
    lines: &[Line<'_>],
    kinds: &[Option<Kind>],
    notes: &Notes,
    is_deck: &dyn Fn(&str) -> bool,
    reading: &mut Reading<'_>,
) {
    const STAND_IN: SquareKind = SquareKind::Tax { amount: Money::ZERO };
    // Where streets have an amount too, an amount of 0 is a blank.
    let is_zero_filled =
        lines.iter().any(|it| it.filled(Role::Price).and(it.cell(Role::Amount)).is_some());
    for (index, (&line, &kind)) in lines.iter().zip(kinds).enumerate() {
        let mut price = || reading.problems.check(money(line, Role::Price)).unwrap_or_default();
        let kind = match kind {
            Some(Kind::Go) => {
                SquareKind::Go { salary: salary(line, sum(line, is_zero_filled), notes, reading) }
            }
            Some(Kind::Tax) => {
                SquareKind::Tax { amount: tax(line, sum(line, is_zero_filled), reading) }
            }
            Some(Kind::Street) => {
                let price = price();
                let rents = rents::of_street(line, &mut reading.problems).unwrap_or_default();
                group(line, reading).map_or(STAND_IN, |group| SquareKind::Street {
                    group,
                    price,
                    rents,
                })
            }
            Some(Kind::Rented(family)) => {
                let members: Vec<_> =
                    lines.iter().zip(kinds).filter(|it| *it.1 == kind).map(|it| *it.0).collect();
                let (price, rents) =
                    (price(), rents::of_member(line, family, &members, notes, reading));
                match family {
                    Family::Station => SquareKind::Station { price, rents },
                    Family::Utility => SquareKind::Utility { price, rents },
                }
            }
            Some(Kind::Card) => SquareKind::Card { deck: deck(line, is_deck, reading) },
            Some(Kind::Jail) => SquareKind::Jail,
            Some(Kind::FreeParking) => SquareKind::FreeParking,
            Some(Kind::GoToJail) => SquareKind::GoToJail,
            Some(Kind::Renamed | Kind::Blank) | None => STAND_IN,
        };
        reading.problems.check(line.cell(Role::Name).map(Cell::value).transpose());
        if let Some(id) = SquareId::at(index + 1) {
            let mut sites = vec![
                (Site::Square(id), Role::Name),
                (Site::Name(id), Role::Name),
                (Site::Price(id), Role::Price),
            ];
            let column =
                |level| Role::RENTS.get(level).copied().filter(|&it| line.cell(it).is_some());
            sites.extend(
                (0..kind.rents().len())
                    .map(|it| (Site::Rent(id, it), column(it).unwrap_or(Role::Rent))),
            );
            reading.sites.extend(sites.into_iter().map(|(site, role)| (site, line.place(role))));
        }
        reading.draft.squares.push(Square::new(line.name(), kind));
        mark(line);
    }
}

/// Marks the cells that say what a square is, and any that repeat a figure that was used.
fn mark(line: Line<'_>) {
    use Role::*;
    [Name, Kind, Group, Action, ForSale, Deck, Colour]
        .into_iter()
        .flat_map(|it| line.cells(it))
        .for_each(Cell::mark);
    let own = || line.heading.columns.iter().filter_map(|it| line.row.get(it.1));
    own().filter(|cell| own().any(|it| it.is_used() && it.text == cell.text)).for_each(Cell::mark);
    line.cells(Position).for_each(Cell::mark);
}

/// A price or a rent that the square must have.
pub(super) fn money(line: Line<'_>, role: Role) -> Result<Money, Problem> {
    let what = match role {
        Role::Price | Role::Rent => role.to_string().to_lowercase(),
        other => format!("rent under \"{other}\""),
    };
    let cell = needed(line, role, Cause::Value, &what, text::Fault::NotANumber.advice())?;
    cell.mark();
    cell.money(&format!("the {what}"))
}

fn needed<'a>(
    line: Line<'a>,
    role: Role,
    cause: Cause,
    what: &str,
    advice: &str,
) -> Result<&'a Cell, Problem> {
    line.cell(role).ok_or_else(|| match line.heading.get(role) {
        Some(_) => line.problem(role, cause, &format!("has no {what}"), advice),
        None => missing(role, &line.place(role)),
    })
}

fn group(line: Line<'_>, reading: &mut Reading<'_>) -> Option<GroupId> {
    let name = needed(line, Role::Group, Cause::Square, "group", "name its colour group");
    let name = &reading.problems.check(name)?.text;
    let index = reading.draft.groups.iter().position(|group| text::same(&group.name, name))?;
    Some(GroupId::new(index as u8))
}

type Found = Result<Option<Money>, Problem>;

fn salary(line: Line<'_>, found: Found, notes: &Notes, reading: &mut Reading<'_>) -> Money {
    let noted = notes.figures.get(&Subject::Salary);
    if let (Ok(Some(own)), Some((noted, note))) = (&found, noted)
        && own != noted
    {
        let [noted, own] = [*noted, *own].map(|sum| reading.draft.currency.write(sum));
        let found = format!("the note gives the salary as {noted}, but Go as {own}");
        reading.problems.add(Cause::Disagreement, note, found, "Go's action wins");
    }
    let found = found.map(|own| own.or(noted.map(|it| it.0)));
    let usual = reading.standard.squares.first();
    or_usual(line, found, usual, ["has no salary", "Collect £200"], reading)
}

/// The amount in the square's row, or else that of the standard tax with its name.
fn tax(line: Line<'_>, found: Found, reading: &mut Reading<'_>) -> Money {
    if line.cell(Role::Action).is_some_and(|action| action.key.contains("parking")) {
        let (found, advice) = ("cannot be paid onto Free Parking", "taxes go to the bank (LAND-1)");
        reading.problems.push(line.problem(Role::Action, Cause::Ignored, found, advice));
    }
    let key = text::key(line.name()).replace("luxury", "super");
    let usual = reading.standard.squares.iter().skip(1).find(|it| text::key(&it.name) == key);
    or_usual(line, found, usual, ["has no amount", "Pay £100"], reading)
}

fn or_usual(
    line: Line<'_>,
    found: Found,
    usual: Option<&Square>,
    [lack, action]: [&str; 2],
    reading: &mut Reading<'_>,
) -> Money {
    let (cause, advice, sum) = match (reading.problems.check(found), usual.map(|it| &it.kind)) {
        (Some(None), Some(&(SquareKind::Go { salary: sum } | SquareKind::Tax { amount: sum }))) => {
            (
                Cause::Assumed,
                format!("the standard {} was assumed", reading.draft.currency.write(sum)),
                sum,
            )
        }
        (Some(None), _) => {
            (Cause::Value, format!("give it an action such as {action}"), Money::ZERO)
        }
        (found, _) => return found.flatten().unwrap_or_default(),
    };
    reading.problems.push(line.problem(Role::Action, cause, lack, advice));
    sum
}

/// The one sum in the square's action, wherever that was written, or else among its figures.
fn sum(line: Line<'_>, is_zero_filled: bool) -> Found {
    // A small bare number is a program's code for a group, and perhaps for an action.
    let is_worded = |cell: &&Cell| !cell.is_number() && !cell.text.starts_with('#');
    let worded = [Role::Action, Role::Group].into_iter().filter_map(|it| line.filled(it));
    let figures = [Role::Amount, Role::Price, Role::Rent, Role::Action].map(|it| line.cell(it));
    // A cell with an error in it says "N/A" too, but is no blank.
    let figures = figures.into_iter().flatten().filter(|cell| !cell.is_filler() || cell.is_broken);
    let misplaced = line.filled(Role::Group).filter(|it| it.is_number() && it.text.len() > 2);
    let zero = line.cell(Role::Amount).filter(|cell| cell.key == "0" && !is_zero_filled);
    for cell in worded.filter(is_worded).chain(figures).chain(misplaced).chain(zero) {
        let words = cell.sentence().map(|_| cell.words())?;
        let sum = match words.iter().filter_map(|word| word.number).collect::<Vec<_>>()[..] {
            _ if matches!(cell.amount(), Ok(_) | Err(text::Fault::Date)) => cell.amount(),
            [] => continue,
            [sum] if !text::has(&words, "percent per times x") => sum,
            _ => {
                return Err(cell.problem(
                    Cause::Value,
                    "is not one fixed sum",
                    "write one, as in Pay £100",
                ));
            }
        };
        cell.mark();
        return sum.map(Some).map_err(|fault| cell.faulty("the sum in", fault));
    }
    Ok(None)
}

/// The deck in the Deck column; or else the one that the square, or its action, is named for.
fn deck(line: Line<'_>, is_deck: &dyn Fn(&str) -> bool, reading: &mut Reading<'_>) -> DeckId {
    let own = line.cell(Role::Deck).filter(|cell| !cell.is_filler() || is_deck(&cell.text));
    let mut name = own.map_or(line.name(), |cell| &cell.text).to_owned();
    // `data show --json` spells a deck's name for programs.
    if line.place(Role::Deck).has_extension("json") && text::same(&name, line.name()) {
        name = line.name().to_owned();
    } else if own.is_none() && !is_deck(&name) {
        let cells = [Role::Name, Role::Action, Role::Group, Role::Kind].map(|it| line.cell(it));
        let names = cells.into_iter().flatten().map(|cell| {
            let mut words = cell.words();
            // Programs number the squares of a deck: "Chance 2".
            words.retain(|it| {
                it.number.is_none() && !it.is("take draw pick up a an the top card from deck")
            });
            text::typed(&words)
        });
        let usual = || names.clone().find_map(|name| Usual::called(&name)).map(|it| it.to_string());
        name = names
            .clone()
            .find(|name| !name.is_empty() && is_deck(name))
            .or_else(usual)
            .unwrap_or(name);
    }
    let decks = &mut reading.draft.decks;
    let index = decks.iter().take_while(|deck| !text::same(&deck.name, &name)).count();
    if index == decks.len() {
        decks.push(Deck::new(name, Vec::new()));
        reading.sites.push((Site::Deck(DeckId::new(index as u8)), line.place(Role::Deck)));
    }
    DeckId::new(index as u8)
}
