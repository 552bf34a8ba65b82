//! Reading each square's figures, once its kind is known.

use super::kind::{Family, Kind};
use super::notes::Subject;
use super::{Board, missing, rents};
use crate::edition::remark::Site;
use crate::edition::sheet::cards::Usual;
use crate::edition::sheet::{Cause, Cell, Line, Problem, Reading, Role, text};
use crate::edition::{Deck, DeckId, GroupId, Money, Square, SquareId, SquareKind};

const STAND_IN: SquareKind = SquareKind::Tax { amount: Money::ZERO };

impl Board<'_> {
    /// Reads the squares into the draft, with an empty deck for each that they draw from.
    pub(super) fn read_squares(&self, reading: &mut Reading<'_>) {
        for (position, (&line, kind)) in (1..).zip(self.lines.iter().zip(&self.kinds)) {
            let kind = kind.and_then(|kind| self.figures(line, kind, reading)).unwrap_or(STAND_IN);
            reading.problems.check(line.cell(Role::Name).map(Cell::value).transpose());
            if let Some(id) = SquareId::at(position) {
                let mut put = |site, role| reading.sites.push((site, line.place(role)));
                put(Site::Square(id), Role::Name);
                put(Site::Name(id), Role::Name);
                put(Site::Price(id), Role::Price);
                for level in 0..kind.rents().len() {
                    let own = Role::RENTS.get(level).filter(|&&role| line.cell(role).is_some());
                    put(Site::Rent(id, level), *own.unwrap_or(&Role::Rent));
                }
            }
            reading.draft.squares.push(Square::new(line.name(), kind));
            mark(line);
        }
    }

    fn figures(&self, line: Line<'_>, kind: Kind, reading: &mut Reading<'_>) -> Option<SquareKind> {
        let mut price = || reading.problems.check(money(line, Role::Price)).unwrap_or_default();
        Some(match kind {
            Kind::Go => SquareKind::Go { salary: self.salary(line, reading).unwrap_or_default() },
            Kind::Tax => SquareKind::Tax { amount: self.tax(line, reading)? },
            Kind::Street => {
                let (price, rents) = (price(), rents::of_street(line, &mut reading.problems));
                let name = reading.problems.check(needed(line, Role::Group, "group"))?;
                let group =
                    reading.draft.groups.iter().position(|it| text::same(&it.name, &name.text));
                let (group, rents) = (GroupId::new(group? as u8), rents.unwrap_or_default());
                SquareKind::Street { group, price, rents }
            }
            Kind::Rented(family) => {
                let (price, rents) = (price(), self.rents(line, family, reading));
                match family {
                    Family::Station => SquareKind::Station { price, rents },
                    Family::Utility => SquareKind::Utility { price, rents },
                }
            }
            Kind::Card => SquareKind::Card { deck: self.deck(line, reading) },
            Kind::Jail => SquareKind::Jail,
            Kind::FreeParking => SquareKind::FreeParking,
            Kind::GoToJail => SquareKind::GoToJail,
            Kind::Renamed | Kind::Blank => return None,
        })
    }

    fn salary(&self, line: Line<'_>, reading: &mut Reading<'_>) -> Option<Money> {
        let own = reading.problems.check(self.sum(line))?;
        let noted = self.notes.figures.get(&Subject::Salary);
        if let Some((own, (noted, note))) = own.zip(noted).filter(|(own, noted)| *own != noted.0) {
            let [noted, own] = [*noted, own].map(|sum| reading.draft.currency.write(sum));
            let found = format!("the note gives the salary as {noted}, but Go as {own}");
            reading.problems.add(Cause::Disagreement, note, found, "Go's action wins");
        }
        let usual = reading.standard.squares.first();
        own.or(noted.map(|it| it.0)).or_else(|| assume(line, usual, reading))
    }

    /// The amount in the square's row, or else that of the standard tax with its name.
    fn tax(&self, line: Line<'_>, reading: &mut Reading<'_>) -> Option<Money> {
        if let Some(action) = line.cell(Role::Action).filter(|it| it.key.contains("parking")) {
            reading.problems.push(super::notes::tax_to_parking(action));
        }
        let key = text::key(line.name()).replace("luxury", "super");
        let usual = reading.standard.squares.iter().skip(1).find(|it| text::key(&it.name) == key);
        reading.problems.check(self.sum(line))?.or_else(|| assume(line, usual, reading))
    }

    /// The one sum in the square's action, wherever that was written, or else among its figures.
    fn sum(&self, line: Line<'_>) -> Result<Option<Money>, Problem> {
        use Role::*;
        // A small bare number is a program's code for a group, and perhaps for an action.
        let is_worded = |cell: &&Cell| !cell.is_number() && !cell.text.starts_with('#');
        let worded = [Action, Group].into_iter().filter_map(|it| line.filled(it)).filter(is_worded);
        // A cell with an error in it says "N/A" too, but is no blank.
        let figures = [Amount, Price, Rent, Action].into_iter().filter_map(|it| line.cell(it));
        let figures = figures.filter(|cell| !cell.is_filler() || cell.is_broken);
        let misplaced = line.filled(Group).filter(|it| it.is_number() && it.text.len() > 2);
        // Where streets have an amount too, an amount of 0 is a blank.
        let is_padded = self.lines.iter().any(|it| it.filled(Price).and(it.cell(Amount)).is_some());
        let zero = line.cell(Amount).filter(|cell| cell.key == "0" && !is_padded);
        for cell in worded.chain(figures).chain(misplaced).chain(zero) {
            let (words, advice) =
                (cell.sentence().map(|_| cell.words())?, "write one, as in Pay £100");
            let sum = match words.iter().filter_map(|word| word.number).collect::<Vec<_>>()[..] {
                _ if matches!(cell.amount(), Ok(_) | Err(text::Fault::Date)) => cell.amount(),
                [] => continue,
                [sum] if !text::has(&words, "percent per times x") => sum,
                _ => return Err(cell.problem(Cause::Value, "is not one fixed sum", advice)),
            };
            cell.mark();
            return sum.map(Some).map_err(|fault| cell.faulty("the sum in", fault));
        }
        Ok(None)
    }

    /// The deck in the Deck column; or else the one that the square, or its action, is named for.
    fn deck(&self, line: Line<'_>, reading: &mut Reading<'_>) -> DeckId {
        const VERBS: &str = "take draw pick up a an the top card from deck";
        let own = line.cell(Role::Deck).filter(|it| !it.is_filler() || (self.is_deck)(&it.text));
        let mut name = own.map_or(line.name(), |cell| &cell.text).to_owned();
        // `data show --json` spells a deck's name for programs.
        if line.place(Role::Deck).has_extension("json") && text::same(&name, line.name()) {
            name = line.name().to_owned();
        } else if own.is_none() && !(self.is_deck)(&name) {
            let cells = [Role::Name, Role::Action, Role::Group, Role::Kind].map(|it| line.cell(it));
            let mut names = cells.into_iter().flatten().map(Cell::words).map(|mut words| {
                // Programs number the squares of a deck: "Chance 2".
                words.retain(|word| word.number.is_none() && !word.is(VERBS));
                text::typed(&words)
            });
            let given = names.clone().find(|name| !name.is_empty() && (self.is_deck)(name));
            name = given.or(names.find(|name| Usual::called(name).is_some())).unwrap_or(name);
        }
        let decks = &mut reading.draft.decks;
        let id =
            DeckId::new(decks.iter().take_while(|it| !text::same(&it.name, &name)).count() as u8);
        if id.index() == decks.len() {
            decks.push(Deck::new(name, Vec::new()));
            reading.sites.push((Site::Deck(id), line.place(Role::Deck)));
        }
        id
    }
}

/// The sum of a standard square, for a Go or a tax that has none.
fn assume(line: Line<'_>, usual: Option<&Square>, reading: &mut Reading<'_>) -> Option<Money> {
    use SquareKind::{Go, Tax};
    let problem = |cause, advice: &str| line.problem(Role::Action, cause, "has no amount", advice);
    let Some(&(Go { salary: sum } | Tax { amount: sum })) = usual.map(|it| &it.kind) else {
        reading.problems.push(problem(Cause::Value, "give it an action such as Pay £100"));
        return None;
    };
    let advice = format!("the standard {} was assumed", reading.draft.currency.write(sum));
    reading.problems.push(problem(Cause::Assumed, &advice));
    Some(sum)
}

/// Marks the cells that say what a square is, and any that repeat a figure that was used.
fn mark(line: Line<'_>) {
    use Role::*;
    let words = [Name, Kind, Group, Action, ForSale, Deck, Colour];
    words.into_iter().flat_map(|role| line.cells(role)).for_each(Cell::mark);
    let own = || line.heading.columns.iter().filter_map(|it| line.row.get(it.1));
    own().filter(|cell| own().any(|it| it.is_used() && it.text == cell.text)).for_each(Cell::mark);
    line.cells(Position).for_each(Cell::mark);
}

/// A price or a rent that the square must have.
pub(super) fn money(line: Line<'_>, role: Role) -> Result<Money, Problem> {
    let is_plain = matches!(role, Role::Price | Role::Rent);
    let what =
        if is_plain { role.to_string().to_lowercase() } else { format!("rent under \"{role}\"") };
    needed(line, role, &what).inspect(|cell| cell.mark())?.money(&format!("the {what}"))
}

fn needed<'a>(line: Line<'a>, role: Role, what: &str) -> Result<&'a Cell, Problem> {
    let cause = if role == Role::Group { Cause::Square } else { Cause::Value };
    line.cell(role).ok_or_else(|| match line.heading.get(role) {
        Some(_) => line.problem(role, cause, &format!("has no {what}"), "give it one"),
        None => missing(role, &line.place(role)),
    })
}
