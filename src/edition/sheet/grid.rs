//! A sheet as its filled cells, whatever file it came from.

use std::collections::BTreeMap;
use std::rc::Rc;

use super::limits::{Budget, MAX_COLUMNS, MAX_NAME, MAX_ROWS, MAX_SENTENCE};
use super::problem::{Address, Cause, Place, Problem, quoted};
use super::text;
use crate::edition::Money;

/// What a file holds in a cell.
#[derive(Clone, Copy, Debug)]
pub(super) enum Content<'a> {
    Text(&'a str),
    Number(f64),
    /// An error such as `#REF!`, or a formula that was saved without its result.
    Broken(&'a str),
}

/// A cell that is not blank.
#[derive(Clone, Debug)]
pub(super) struct Cell {
    sheet: Rc<Place>,
    pub(super) at: Address,
    /// What a person sees in it.
    pub(super) text: String,
    /// What it is compared by; empty if it is too long to be a name or a heading.
    pub(super) key: String,
    broken: bool,
}

impl Cell {
    pub(super) fn place(&self) -> Place {
        self.sheet.at(self.at)
    }

    pub(super) fn quoted(&self) -> String {
        quoted(&self.text)
    }

    pub(super) fn is_any(&self, keys: &[&str]) -> bool {
        keys.contains(&self.key.as_str())
    }

    /// Whether it is one of the things that people type to mean "nothing here".
    pub(super) fn is_filler(&self) -> bool {
        self.is_any(&["none", "na", "null", "nil", "0", "-", "--", "–", "—"])
    }

    /// Whether it is a number and nothing else, be it a fit one or not, or a formula for one.
    pub(super) fn is_number(&self) -> bool {
        let has_digit = || self.key.bytes().any(|byte| byte.is_ascii_digit());
        self.broken || (has_digit() && text::amount(&self.text) != Err(text::Fault::NotANumber))
    }

    /// Its text, as the name of something.
    pub(super) fn name(&self) -> Result<&str, Problem> {
        self.text_up_to(MAX_NAME)
    }

    /// Its text, as a card's description or an action.
    pub(super) fn sentence(&self) -> Result<&str, Problem> {
        self.text_up_to(MAX_SENTENCE)
    }

    fn text_up_to(&self, limit: usize) -> Result<&str, Problem> {
        if self.broken {
            let found = format!("{} is a formula without a result", self.quoted());
            let advice = "mend it and save the file from a spreadsheet program, or type the value";
            return Err(self.place().problem(Cause::Value, found, advice));
        }
        match self.text.chars().count() {
            length if length > limit => {
                let found = format!("{} has {length} characters", self.quoted());
                Err(self.place().problem(Cause::Limit, found, format!("the limit is {limit}")))
            }
            _ => Ok(&self.text),
        }
    }

    /// The sum in it. `what` is how a message calls it, as in "the price".
    pub(super) fn money(&self, what: &str) -> Result<Money, Problem> {
        text::amount(self.sentence()?).map_err(|fault| self.faulty(what, fault))
    }

    pub(super) fn faulty(&self, what: &str, fault: text::Fault) -> Problem {
        let cause = if fault == text::Fault::TooLarge { Cause::Limit } else { Cause::Value };
        self.place().problem(cause, format!("{what} {} {fault}", self.quoted()), fault.advice())
    }
}

/// A row with at least one filled cell.
#[derive(Clone, Debug)]
pub(super) struct Row {
    /// From left to right.
    pub(super) cells: Vec<Cell>,
}

impl Row {
    pub(super) fn number(&self) -> u32 {
        self.cells[0].at.row
    }

    pub(super) fn get(&self, column: u32) -> Option<&Cell> {
        let index = self.cells.binary_search_by_key(&column, |cell| cell.at.column).ok()?;
        Some(&self.cells[index])
    }

    /// The first cell that says one of these.
    pub(super) fn find(&self, keys: &[&str]) -> Option<&Cell> {
        self.cells.iter().find(|cell| cell.is_any(keys))
    }

    /// The place of one of its cells, filled or not.
    pub(super) fn place(&self, column: u32) -> Place {
        self.cells[0].sheet.at(Address { row: self.number(), column })
    }

    /// Whether no blank row lies between `above` and this one.
    pub(super) fn follows(&self, above: &Self) -> bool {
        self.number() == above.number() + 1
    }
}

/// A worksheet, or a whole CSV file.
#[derive(Clone, Debug)]
pub(super) struct Sheet {
    pub(super) place: Place,
    /// From top to bottom, without the blank ones.
    pub(super) rows: Vec<Row>,
}

/// Collects a sheet's cells, in any order, within the limits.
#[derive(Debug)]
pub(super) struct SheetBuilder {
    place: Rc<Place>,
    cells: BTreeMap<Address, Cell>,
}

impl SheetBuilder {
    pub(super) fn new(
        file: &Place,
        name: Option<&str>,
        budget: &mut Budget,
    ) -> Result<Self, Problem> {
        budget.sheets.spend(1, file)?;
        let sheet = name.map(|name| text::clean(&name.chars().take(MAX_NAME).collect::<String>()));
        Ok(Self { place: Rc::new(Place { sheet, ..file.clone() }), cells: BTreeMap::new() })
    }

    pub(super) fn put(
        &mut self,
        at: Address,
        content: Content<'_>,
        budget: &mut Budget,
    ) -> Result<(), Problem> {
        let text = match content {
            Content::Text(raw) | Content::Broken(raw) => {
                budget.text.spend(raw.len(), &self.place)?;
                text::clean(raw)
            }
            // A formula such as =1.1*100 is a hair off the whole number that Excel shows.
            Content::Number(n) if (n - n.round()).abs() < 1e-6 => (n.round() + 0.0).to_string(),
            Content::Number(n) => n.to_string(),
        };
        if text.is_empty() {
            return Ok(());
        }
        if at.row >= MAX_ROWS || at.column >= MAX_COLUMNS {
            let limit = format!("the limit of {MAX_ROWS} rows and {MAX_COLUMNS} columns");
            let found = format!("{} lies beyond {limit}", quoted(&text));
            return Err(self.place.at(at).problem(Cause::Limit, found, "delete it"));
        }
        budget.cells.spend(1, &self.place)?;
        let is_short = text.chars().nth(2 * MAX_NAME).is_none();
        let key = if is_short { text::key(&text) } else { String::new() };
        let broken = matches!(content, Content::Broken(_));
        self.cells.insert(at, Cell { sheet: Rc::clone(&self.place), at, text, key, broken });
        Ok(())
    }

    pub(super) fn finish(self) -> Sheet {
        let mut rows: Vec<Row> = Vec::new();
        for cell in self.cells.into_values() {
            match rows.last_mut() {
                Some(row) if row.number() == cell.at.row => row.cells.push(cell),
                _ => rows.push(Row { cells: vec![cell] }),
            }
        }
        Sheet { place: Place::clone(&self.place), rows }
    }
}
