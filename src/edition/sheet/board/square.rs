//! Reading one square's figures, once its kind is known.

use std::collections::BTreeMap;

use super::super::cards::Usual;
use super::super::grid::Cell;
use super::super::problem::{Cause, Place, Problem, Problems};
use super::super::text;
use super::groups::Groups;
use super::heading::{Column, RENTS};
use super::kind::{Family, Kind};
use super::line::{self, Line};
use super::notes::{Notes, Subject};
use super::rents;
use crate::edition::{Deck, DeckId, Draft, Money, SquareKind};

/// What the squares of one board share.
pub(super) struct Squares<'a> {
    pub(super) kinds: &'a [Option<Kind>],
    pub(super) groups: &'a Groups,
    pub(super) notes: &'a Notes,
    pub(super) standard: &'a Draft,
    pub(super) is_deck: &'a dyn Fn(&str) -> bool,
    /// Whether streets have an amount too, so that an amount of 0 is a blank.
    pub(super) is_zero_filled: bool,
    /// The decks met so far, still empty, each with the first square that draws from it.
    pub(super) decks: Vec<(Deck, Place)>,
    pub(super) family_rents: BTreeMap<Family, Vec<Money>>,
}

impl Squares<'_> {
    pub(super) fn read(
        &mut self,
        line: &Line<'_>,
        kind: Kind,
        problems: &mut Problems,
    ) -> Option<SquareKind> {
        Some(match kind {
            Kind::Go => {
                let salary = self.salary(line, problems);
                SquareKind::Go { salary: problems.check(salary)? }
            }
            Kind::Tax => {
                let amount = self.tax(line, problems);
                SquareKind::Tax { amount: problems.check(amount)? }
            }
            Kind::Street => {
                let (price, rents) = (price(line, problems), rents::of_street(line, problems));
                let name =
                    problems.check(line.cell(Column::Group).ok_or_else(|| no_group(line)))?;
                SquareKind::Street { group: self.groups.id(name)?, price, rents }
            }
            Kind::Rented(family) => {
                let (price, rents) = (price(line, problems), self.rents(line, family, problems));
                match family {
                    Family::Station => SquareKind::Station { price, rents },
                    Family::Utility => SquareKind::Utility { price, rents },
                }
            }
            Kind::Card => SquareKind::Card { deck: problems.check(self.deck(line))? },
            Kind::Jail => SquareKind::Jail,
            Kind::FreeParking => SquareKind::FreeParking,
            Kind::GoToJail => SquareKind::GoToJail,
            Kind::Renamed | Kind::Blank => return None,
        })
    }

    fn salary(&self, line: &Line<'_>, problems: &mut Problems) -> Result<Money, Problem> {
        let place = line.place(Column::Action);
        let noted = self.notes.figures.get(&Subject::Salary);
        let found = format!("{} has no salary", line.quoted());
        match (
            sum(line, self.is_zero_filled)?,
            noted,
            self.standard.squares.first().map(|go| &go.kind),
        ) {
            (Some(salary), Some((noted, note)), _) if salary != *noted => {
                let found = format!("the note gives the salary as {noted}, but Go as {salary}");
                problems.add(Cause::Disagreement, note, found, "Go's action wins");
                Ok(salary)
            }
            (Some(salary), ..) | (None, Some(&(salary, _)), _) => Ok(salary),
            (None, None, Some(&SquareKind::Go { salary })) => {
                problems.add(
                    Cause::Assumed,
                    &place,
                    found,
                    format!("the standard {salary} was assumed"),
                );
                Ok(salary)
            }
            _ => Err(place.problem(Cause::Value, found, "give it an action such as Collect £200")),
        }
    }

    fn rents(&mut self, line: &Line<'_>, family: Family, problems: &mut Problems) -> Vec<Money> {
        let place = line.place(Column::Rent(0));
        let own = problems.check(rents::of_own(line)).unwrap_or_default();
        RENTS.into_iter().filter_map(|column| line.cell(column)).for_each(Cell::mark);
        let size = self.kinds.iter().filter(|&&kind| kind == Some(Kind::Rented(family))).count();
        let noted = self.notes.get(Subject::Rent(family, 1));
        // A rent by itself is only the first, unless it is written as a whole list: "[25]".
        let is_whole = |cell: &Cell| cell.text.starts_with('[') && !cell.text.contains([',', '/']);
        let is_first =
            own.len() == 1 && size > 1 && !line.cell(Column::Rent(0)).is_some_and(is_whole);
        match (own.first(), noted, rents::usual(family, self.standard)) {
            (Some(&first), Some(noted), _) if first != noted => {
                let found = format!("{} has other rents than the notes give", line.quoted());
                problems.add(Cause::Disagreement, &place, found, "its own are used");
                own
            }
            (Some(_), ..) if !is_first => own,
            (Some(first), None, Some(usual)) => {
                let scale =
                    |rent: &Money| first.pounds() * rent.pounds() / usual[0].pounds().max(1);
                let rents: Vec<_> = usual.iter().map(|rent| Money::new(scale(rent))).collect();
                let found = format!("only the rent with 1 {} is given", family.noun(1));
                let advice = format!("it was taken to rise as usual ({})", rents::figures(&rents));
                problems.add(Cause::Assumed, &Place { cell: None, ..place }, found, advice);
                rents
            }
            _ => {
                let noted =
                    || rents::of_family(family, size, self.notes, self.standard, &place, problems);
                self.family_rents.entry(family).or_insert_with(noted).clone()
            }
        }
    }

    /// The amount in the square's row, or else that of the standard tax with its name.
    fn tax(&self, line: &Line<'_>, problems: &mut Problems) -> Result<Money, Problem> {
        let place = line.place(Column::Action);
        if line.cell(Column::Action).is_some_and(|action| action.key.contains("parking")) {
            let found = format!("{} cannot be paid onto Free Parking", line.quoted());
            problems.add(Cause::Ignored, &place, found, "taxes go to the bank (LAND-1)");
        }
        let key = text::key(line.name()).replace("luxury", "super");
        let usual = self.standard.squares.iter().find(|square| text::key(&square.name) == key);
        let found = format!("{} has no amount", line.quoted());
        match (sum(line, self.is_zero_filled)?, usual.map(|square| &square.kind)) {
            (Some(amount), _) => Ok(amount),
            (None, Some(&SquareKind::Tax { amount })) => {
                problems.add(
                    Cause::Assumed,
                    &place,
                    found,
                    format!("the standard {amount} was assumed"),
                );
                Ok(amount)
            }
            (None, _) => {
                Err(place.problem(Cause::Value, found, "give it an action such as Pay £100"))
            }
        }
    }

    /// The deck in the Deck column; or else the one that the square, or its action, is named for.
    fn deck(&mut self, line: &Line<'_>) -> Result<DeckId, Problem> {
        let is_own = |cell: &&Cell| {
            cell.key != text::key(line.name()) && (!cell.is_filler() || (self.is_deck)(&cell.text))
        };
        let own = line.cell(Column::Deck).filter(is_own);
        let mut name = own
            .or(line.cell(Column::Name))
            .map(Cell::name)
            .transpose()?
            .unwrap_or_default()
            .to_owned();
        if line.cell(Column::Deck).is_none_or(Cell::is_filler) && !(self.is_deck)(&name) {
            let cells =
                [Column::Name, Column::Action, Column::Group, Column::Kind].map(|it| line.cell(it));
            let named =
                cells.into_iter().flatten().filter_map(|cell| cell.name().ok()).map(|text| {
                    let mut words = text::words(text);
                    // Programs number the squares of a deck: "Chance 2".
                    words.retain(|it| {
                        it.number.is_none()
                            && !it.is("take draw pick up a an the top card from deck")
                    });
                    text::typed(&words)
                });
            let named: Vec<String> = named.filter(|name| !name.is_empty()).collect();
            let usual =
                named.iter().find_map(|name| Usual::called(name)).map(|it| it.name().to_owned());
            name = named.into_iter().find(|name| (self.is_deck)(name)).or(usual).unwrap_or(name);
        }
        let (deck, place) = (Deck::new(name, Vec::new()), line.place(Column::Deck));
        if deck.slug().is_empty() {
            let found = format!("{} cannot name a deck", line.quoted());
            return Err(place.problem(Cause::Deck, found, "use a name with a letter in it"));
        }
        let known =
            self.decks.iter().position(|(it, _)| text::key(&it.name) == text::key(&deck.name));
        let index = known.unwrap_or(self.decks.len());
        self.decks.extend(known.is_none().then_some((deck, place)));
        Ok(DeckId::new(index as u8))
    }
}

fn price(line: &Line<'_>, problems: &mut Problems) -> Money {
    let price = problems.check(line.money(Column::Price, "price"));
    if price == Some(Money::ZERO) {
        let found = format!("{} costs nothing", line.quoted());
        problems.add(
            Cause::Odd,
            &line.place(Column::Price),
            found,
            "a property usually has a price",
        );
    }
    price.unwrap_or_default()
}

fn no_group(line: &Line<'_>) -> Problem {
    let place = line.place(Column::Group);
    if line.heading.get(Column::Group).is_none() {
        return line::missing(Column::Group, &Place { cell: None, ..place });
    }
    place.problem(Cause::Square, format!("{} has no group", line.quoted()), "name its colour group")
}

/// The one sum in the square's action, wherever that was written, or else among its figures.
fn sum(line: &Line<'_>, is_zero_filled: bool) -> Result<Option<Money>, Problem> {
    // A small bare number is a program's code for a group, and perhaps for an action.
    let is_worded = |cell: &&Cell| !cell.is_number() && !cell.text.starts_with('#');
    let worded = [Column::Action, Column::Group].into_iter().filter_map(|it| line.filled(it));
    let figures = [Column::Amount, Column::Price, Column::Rent(0), Column::Action];
    let figures = figures.into_iter().filter_map(|column| line.cell(column));
    // A cell with an error in it says "N/A" too, but is no blank.
    let figures = figures.filter(|cell| !cell.is_filler() || cell.sentence().is_err());
    let misplaced = line.filled(Column::Group).filter(|it| it.is_number() && it.text.len() > 2);
    let zero = line.cell(Column::Amount).filter(|cell| cell.key == "0" && !is_zero_filled);
    for cell in worded.filter(is_worded).chain(figures).chain(misplaced).chain(zero) {
        let words = text::words(cell.sentence()?);
        if matches!(text::amount(&cell.text), Ok(_) | Err(text::Fault::Date)) {
            cell.mark();
            return cell.money("the sum").map(Some);
        }
        match words.iter().filter_map(|word| word.number).collect::<Vec<_>>()[..] {
            [] => {}
            [sum] if !text::has(&words, "percent per times x") => {
                cell.mark();
                return sum.map(Some).map_err(|fault| cell.faulty("the sum in", fault));
            }
            _ => {
                let found = format!("{} is not one fixed sum", cell.quoted());
                return Err(cell.place().problem(Cause::Value, found, "write one, as in Pay £100"));
            }
        }
    }
    Ok(None)
}
