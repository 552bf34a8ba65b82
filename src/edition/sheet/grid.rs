//! A sheet as its filled cells, whatever file it came from.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::rc::Rc;

use super::limits::{Budget, MAX_COLUMNS, MAX_NAME, MAX_ROWS, MAX_SENTENCE};
use super::problem::{Address, Cause, Place, Problem, quoted};
use super::text::{self, Fault};
use crate::edition::{MAX_SQUARES, Money};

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
    /// Whether its row or its column is hidden.
    pub(super) is_hidden: bool,
    /// Its entry in the ledger, which its copies share.
    used: Rc<std::cell::Cell<bool>>,
}

impl Cell {
    pub(super) fn place(&self) -> Place {
        self.sheet.at(self.at)
    }

    /// Notes that it has been understood. Any cell that never is gets a warning.
    pub(super) fn mark(&self) {
        self.used.set(true);
    }

    pub(super) fn is_used(&self) -> bool {
        self.used.get()
    }

    pub(super) fn quoted(&self) -> String {
        quoted(&self.text)
    }

    pub(super) fn is_any(&self, keys: &[&str]) -> bool {
        keys.contains(&self.key.as_str())
    }

    /// Whether it is one of the things that people type to mean "nothing here".
    pub(super) fn is_filler(&self) -> bool {
        self.is_any(&["none", "na", "nan", "null", "nil", "0", "0.00", "-", "--", "–", "—"])
            || matches!(self.text.parse::<f64>(), Ok(0.0 | -1.0))
    }

    /// Whether it is a number and nothing else, be it a fit one or not, or a formula for one.
    pub(super) fn is_number(&self) -> bool {
        let has_digit = || self.key.bytes().any(|byte| byte.is_ascii_digit());
        let is_text = || matches!(text::amount(&self.text), Err(Fault::NotANumber | Fault::Date));
        self.broken || (has_digit() && !is_text())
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
            let advice = "open the workbook in a spreadsheet program, mend any error and save it, or type the value";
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

    /// The sums in it, which may be a list such as `25 / 50`, or none, as in "See note 2".
    pub(super) fn sums(&self, what: &str) -> Result<Vec<Money>, Problem> {
        let words = text::words(self.sentence()?);
        let sums = match text::amount(&self.text) {
            _ if text::has(&words, "see note notes") => Vec::new(),
            // A text file has a formula as it was typed, and its figures are not its result.
            Err(Fault::NotANumber | Fault::Fraction) if !self.text.starts_with('=') => {
                words.iter().flat_map(text::amounts).take(MAX_SQUARES).collect()
            }
            sum => vec![sum],
        };
        sums.into_iter().map(|sum| sum.map_err(|fault| self.faulty(what, fault))).collect()
    }

    pub(super) fn faulty(&self, what: &str, fault: Fault) -> Problem {
        let cause = if fault == Fault::TooLarge { Cause::Limit } else { Cause::Value };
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
    pub(super) is_hidden: bool,
}

impl Sheet {
    pub(super) fn cells(&self) -> impl Iterator<Item = &Cell> {
        self.rows.iter().flat_map(|row| &row.cells)
    }
}

/// The rows that a table's columns are told from. A larger table would take long and add nothing.
pub(super) fn sample(rows: &[Row]) -> impl Iterator<Item = &Row> + Clone {
    rows.iter().take(2 * MAX_SQUARES).filter(|row| row.cells.len() <= 64)
}

/// The filled cells of each column of these rows, from left to right.
pub(super) fn columns<'a>(rows: impl IntoIterator<Item = &'a Row>) -> BTreeMap<u32, Vec<&'a Cell>> {
    let mut columns: BTreeMap<u32, Vec<&Cell>> = BTreeMap::new();
    for cell in rows.into_iter().flat_map(|row| &row.cells) {
        columns.entry(cell.at.column).or_default().push(cell);
    }
    columns
}

/// Whether more than half of the cells pass a test.
pub(super) fn mostly(cells: &[&Cell], test: impl Fn(&Cell) -> bool) -> bool {
    cells.iter().filter(|cell| test(cell)).count() * 2 > cells.len()
}

/// How many different things the cells say.
pub(super) fn variety(cells: &[&Cell]) -> usize {
    cells.iter().map(|cell| &cell.text).collect::<BTreeSet<_>>().len()
}

/// Rows or columns.
#[derive(Clone, Copy, Debug)]
pub(super) enum Axis {
    Rows,
    Columns,
}

/// Collects a sheet's cells, in any order, within the limits.
#[derive(Debug)]
pub(super) struct SheetBuilder {
    place: Rc<Place>,
    cells: BTreeMap<Address, Cell>,
    /// The first cell of each merged range, and the row after its last.
    merges: Vec<(Address, u32)>,
    /// Which are hidden, by [`Axis`].
    hidden: [Vec<bool>; 2],
    pub(super) is_hidden: bool,
}

impl SheetBuilder {
    pub(super) fn new(
        file: &Place,
        name: Option<&str>,
        budget: &mut Budget,
    ) -> Result<Self, Problem> {
        budget.sheets.spend(1, file)?;
        let sheet = name.map(|name| text::clean(&name.chars().take(MAX_NAME).collect::<String>()));
        Ok(Self {
            place: Rc::new(Place { sheet, ..file.clone() }),
            cells: BTreeMap::new(),
            merges: Vec::new(),
            hidden: [MAX_ROWS, MAX_COLUMNS].map(|count| vec![false; count as usize]),
            is_hidden: false,
        })
    }

    pub(super) fn hide(&mut self, axis: Axis, range: Range<u32>) {
        let flags = &mut self.hidden[axis as usize];
        let end = flags.len().min(range.end as usize);
        flags[end.min(range.start as usize)..end].fill(true);
    }

    /// A cell that is merged down to this row stands in each of the rows.
    pub(super) fn merge(&mut self, first: Address, last_row: u32) {
        self.merges.push((first, last_row.saturating_add(1)));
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
        let (sheet, used) = (Rc::clone(&self.place), Rc::default());
        self.cells.insert(at, Cell { sheet, at, text, key, broken, is_hidden: false, used });
        Ok(())
    }

    pub(super) fn finish(mut self, budget: &mut Budget) -> Result<Sheet, Problem> {
        // A row with nothing of its own only makes the row above it taller.
        let filled: BTreeSet<u32> = self.cells.keys().map(|at| at.row).collect();
        for (first, end) in self.merges {
            let Some(cell) = self.cells.get(&first).cloned() else { continue };
            for &row in filled.range(first.row + 1..).take_while(|&&row| row < end) {
                budget.cells.spend(1, &self.place)?;
                budget.text.spend(cell.text.len(), &self.place)?;
                let at = Address { row, ..first };
                self.cells.insert(at, Cell { at, ..cell.clone() });
            }
        }
        let [hidden_rows, hidden_columns] = self.hidden;
        let mut rows: Vec<Row> = Vec::new();
        for mut cell in self.cells.into_values() {
            cell.is_hidden =
                hidden_rows[cell.at.row as usize] || hidden_columns[cell.at.column as usize];
            match rows.last_mut() {
                Some(row) if row.number() == cell.at.row => row.cells.push(cell),
                _ => rows.push(Row { cells: vec![cell] }),
            }
        }
        Ok(Sheet { place: Place::clone(&self.place), rows, is_hidden: self.is_hidden })
    }
}
