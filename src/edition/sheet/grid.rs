//! A sheet as its filled cells, whatever file it came from.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::text::{self, Fault, Word};
use super::{Address, Cause, Place, Problem, quoted};
use crate::edition::remark::{MAX_NAME, MAX_SENTENCE};
use crate::edition::{Currency, MAX_SQUARES, Money};

/// A cell that is not blank.
#[derive(Clone, Debug)]
pub(super) struct Cell {
    sheet: Arc<Place>,
    pub at: Address,
    /// What a person sees in it.
    pub text: String,
    /// What it is compared by; empty if it is too long to be a name or a heading.
    pub key: String,
    /// The sign that its sums may have, besides the well-known ones.
    pub currency: Currency,
    /// Whether it is an error such as `#REF!`, or a formula that was saved without its result.
    pub is_broken: bool,
    /// Whether its row or its column is hidden.
    pub is_hidden: bool,
    /// Its entry in the ledger, which its copies share.
    used: Arc<AtomicBool>,
}

impl Cell {
    pub fn new(sheet: Arc<Place>, at: Address, text: String, is_broken: bool) -> Self {
        let is_short = text.chars().nth(2 * MAX_NAME).is_none();
        let key = if is_short { text::key(&text) } else { String::new() };
        let (currency, used) = Default::default();
        Self { sheet, at, text, key, currency, is_broken, is_hidden: false, used }
    }

    pub fn place(&self) -> Place {
        self.sheet.at(self.at)
    }

    /// Notes that it has been understood. Any cell that never is gets a warning.
    pub fn mark(&self) {
        self.used.store(true, Ordering::Relaxed);
    }

    pub fn is_used(&self) -> bool {
        self.used.load(Ordering::Relaxed)
    }

    pub fn quoted(&self) -> String {
        quoted(&self.text)
    }

    /// Whether its key is one of these, which are separated by spaces.
    pub fn is(&self, keys: &str) -> bool {
        text::is_among(&self.key, keys)
    }

    /// Whether it is one of the things that people type to mean "nothing here".
    pub fn is_filler(&self) -> bool {
        self.is("none na nan null nil 0 0.00 - -- – —")
            || matches!(self.text.parse::<f64>(), Ok(0.0 | -1.0))
    }

    /// Whether it is a number and nothing else, be it a fit one or not, or a formula for one.
    pub fn is_number(&self) -> bool {
        let is_text = || matches!(self.amount(), Err(Fault::NotANumber | Fault::Date));
        self.is_broken || (text::has_digit(&self.key) && !is_text())
    }

    pub fn words(&self) -> Vec<Word> {
        text::words(&text::in_pounds(&self.text, self.currency))
    }

    pub fn amount(&self) -> Result<Money, Fault> {
        text::amount(&text::in_pounds(&self.text, self.currency))
    }

    /// Its text, unless that is only an error.
    pub fn value(&self) -> Result<&str, Problem> {
        let advice = "open the workbook in a spreadsheet program, mend any error and save it, or type the value";
        match self.is_broken {
            true => Err(self.problem(Cause::Value, "is a formula without a result", advice)),
            false => Ok(&self.text),
        }
    }

    /// Its text, as an action, a note or a list of figures.
    pub fn sentence(&self) -> Result<&str, Problem> {
        let length = self.value()?.chars().count();
        if length > MAX_SENTENCE {
            let advice = format!("the limit is {MAX_SENTENCE}");
            return Err(self.problem(Cause::Limit, format!("has {length} characters"), advice));
        }
        Ok(&self.text)
    }

    /// The sum in it. `what` is how a message calls it, as in "the price".
    pub fn money(&self, what: &str) -> Result<Money, Problem> {
        self.sentence()?;
        self.amount().map_err(|fault| self.faulty(what, fault))
    }

    /// The rents in it, which may be a list such as `25 / 50`, or none, as in "See note 2".
    pub fn rents(&self) -> Result<Vec<Money>, Problem> {
        let (is_formula, words) = (self.sentence()?.starts_with('='), self.words());
        let sums = match self.amount() {
            _ if text::has(&words, "see note notes") => Vec::new(),
            // A text file has a formula as it was typed, and its figures are not its result.
            Err(Fault::NotANumber | Fault::Fraction) if !is_formula => {
                words.iter().flat_map(text::amounts).take(MAX_SQUARES).collect()
            }
            sum => vec![sum],
        };
        sums.into_iter().map(|sum| sum.map_err(|fault| self.faulty("the rent", fault))).collect()
    }

    /// A problem that begins by quoting the cell.
    pub fn problem(&self, cause: Cause, found: impl Display, advice: impl Display) -> Problem {
        self.place().problem(cause, format!("{} {found}", self.quoted()), advice)
    }

    pub fn faulty(&self, what: &str, fault: Fault) -> Problem {
        let cause = if fault == Fault::TooLarge { Cause::Limit } else { Cause::Value };
        self.place().problem(cause, format!("{what} {} {fault}", self.quoted()), fault.advice())
    }
}

/// A row with at least one filled cell.
#[derive(Clone, Debug)]
pub(super) struct Row {
    /// From left to right.
    pub cells: Vec<Cell>,
}

impl Row {
    pub fn number(&self) -> u32 {
        self.cells[0].at.row
    }

    pub fn get(&self, column: u32) -> Option<&Cell> {
        let index = self.cells.binary_search_by_key(&column, |cell| cell.at.column).ok()?;
        Some(&self.cells[index])
    }

    /// The first cell that says one of these.
    pub fn find(&self, keys: &str) -> Option<&Cell> {
        self.cells.iter().find(|cell| cell.is(keys))
    }

    /// The place of one of its cells, filled or not.
    pub fn place(&self, column: u32) -> Place {
        self.cells[0].sheet.at(Address { row: self.number(), column })
    }

    /// Whether no blank row lies between `above` and this one.
    pub fn follows(&self, above: &Self) -> bool {
        self.number() == above.number() + 1
    }

    pub fn repeats(&self, other: &Self) -> bool {
        self.cells.iter().map(|cell| &cell.key).eq(other.cells.iter().map(|cell| &cell.key))
    }
}

/// A worksheet, a list in JSON or a whole CSV file; or its half, if the board and cards share it.
#[derive(Clone, Debug)]
pub(super) struct Sheet {
    pub place: Place,
    /// How many of its file's sheets have its name and come before it.
    pub part: usize,
    /// From top to bottom, without the blank ones.
    pub rows: Vec<Row>,
    pub is_hidden: bool,
}

impl Sheet {
    pub fn cells(&self) -> impl Iterator<Item = &Cell> {
        self.rows.iter().flat_map(|row| &row.cells)
    }
}

/// The filled cells of each column of these rows, from left to right.
pub(super) fn columns<'a>(rows: impl IntoIterator<Item = &'a Row>) -> BTreeMap<u32, Vec<&'a Cell>> {
    let mut columns: BTreeMap<u32, Vec<&Cell>> = BTreeMap::new();
    for cell in rows.into_iter().flat_map(|row| &row.cells) {
        columns.entry(cell.at.column).or_default().push(cell);
    }
    columns
}
