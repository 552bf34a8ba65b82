//! Reading one square's figures, once its kind is known.

use std::collections::BTreeMap;

use super::super::grid::Cell;
use super::super::problem::{Cause, Place, Problem, Problems};
use super::super::text;
use super::groups::Groups;
use super::heading::Column;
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
                let amount = tax(line, problems);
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
        match (sum(line)?, noted, self.standard.squares.first().map(|go| &go.kind)) {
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
        if !own.is_empty() {
            if self.notes.get(Subject::Rent(family, 1)).is_some_and(|noted| noted != own[0]) {
                let found = format!("{} has other rents than the notes give", line.quoted());
                problems.add(Cause::Disagreement, &place, found, "its own are used");
            }
            return own;
        }
        let size = self.kinds.iter().filter(|&&kind| kind == Some(Kind::Rented(family))).count();
        let noted = || rents::of_family(family, size, self.notes, self.standard, &place, problems);
        self.family_rents.entry(family).or_insert_with(noted).clone()
    }

    /// The deck in the Deck column; or else the one that the square, or its action, is named for.
    fn deck(&mut self, line: &Line<'_>) -> Result<DeckId, Problem> {
        let cell = line.cell(Column::Deck).or(line.cell(Column::Name));
        let mut name = cell.map(Cell::name).transpose()?.unwrap_or_default().to_owned();
        if line.cell(Column::Deck).is_none() && !(self.is_deck)(&name) {
            let others = [Column::Action, Column::Group].into_iter().filter_map(|it| line.cell(it));
            let mut named = others.filter_map(|cell| cell.name().ok()).map(|action| {
                let mut words = text::words(action);
                words.retain(|word| !word.is("take draw pick up a an the top card from deck"));
                text::typed(&words)
            });
            name = named.find(|name| (self.is_deck)(name)).unwrap_or(name);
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

fn tax(line: &Line<'_>, problems: &mut Problems) -> Result<Money, Problem> {
    let place = line.place(Column::Action);
    if line.cell(Column::Action).is_some_and(|action| action.key.contains("parking")) {
        let found = format!("{} cannot be paid onto Free Parking", line.quoted());
        problems.add(Cause::Ignored, &place, found, "taxes go to the bank (LAND-1)");
    }
    sum(line)?.ok_or_else(|| {
        let found = format!("{} has no amount", line.quoted());
        place.problem(Cause::Value, found, "give it an action such as Pay £100")
    })
}

/// The one sum in the square's action, wherever that was written, or else its amount or its price.
fn sum(line: &Line<'_>) -> Result<Option<Money>, Problem> {
    for column in [Column::Action, Column::Group, Column::Amount, Column::Price] {
        let Some(cell) = line.filled(column) else { continue };
        let words = text::words(cell.sentence()?);
        match words.iter().filter_map(|word| word.number).collect::<Vec<_>>()[..] {
            [] => {}
            [sum] if !text::has(&words, "percent per times x") => {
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
