//! Collecting a sheet's cells, in any order, within the limits.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::sync::Arc;

use crate::edition::remark::MAX_NAME;
use crate::edition::sheet::limits::{Budget, MAX_COLUMNS, MAX_ROWS};
use crate::edition::sheet::{Address, Cause, Cell, Place, Problem, Row, Sheet, text};

/// What a file holds in a cell.
#[derive(Clone, Copy, Debug)]
pub(super) enum Content<'a> {
    Text(&'a str),
    Number(f64),
    /// An error such as `#REF!`, or a formula that was saved without its result.
    Broken(&'a str),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Axis {
    Rows,
    Columns,
}

pub(super) struct SheetBuilder<'a> {
    place: Arc<Place>,
    budget: &'a Budget,
    cells: BTreeMap<Address, Cell>,
    /// The first cell of each merged range, and its last row. The cell stands in each of the rows.
    pub merges: Vec<(Address, u32)>,
    /// Which are hidden, by [`Axis`].
    hidden: [Vec<bool>; 2],
    pub is_hidden: bool,
}

impl<'a> SheetBuilder<'a> {
    pub fn new(file: &Place, name: Option<&str>, budget: &'a Budget) -> Result<Self, Problem> {
        budget.sheets.spend(1, file)?;
        let sheet = name.map(|name| text::clean(&name.chars().take(MAX_NAME).collect::<String>()));
        let place = Arc::new(Place { sheet, ..file.clone() });
        let hidden = [MAX_ROWS, MAX_COLUMNS].map(|count| vec![false; count as usize]);
        let (cells, merges) = Default::default();
        Ok(Self { place, budget, cells, merges, hidden, is_hidden: false })
    }

    pub fn hide(&mut self, axis: Axis, range: Range<u32>) {
        let flags = &mut self.hidden[axis as usize];
        let end = flags.len().min(range.end as usize);
        flags[end.min(range.start as usize)..end].fill(true);
    }

    pub fn put(&mut self, at: Address, content: Content<'_>) -> Result<(), Problem> {
        let text = match content {
            Content::Text(raw) | Content::Broken(raw) => {
                self.budget.text.spend(raw.len(), &self.place)?;
                text::clean(raw)
            }
            // A formula such as =1.1*100 is a hair off the whole number that Excel shows.
            Content::Number(n) if (n - n.round()).abs() < 1e-6 => (n.round() + 0.0).to_string(),
            Content::Number(n) => n.to_string(),
        };
        if text.is_empty() {
            return Ok(());
        }
        let cell = Cell::new(self.place.clone(), at, text, matches!(content, Content::Broken(_)));
        if at.row >= MAX_ROWS || at.column >= MAX_COLUMNS {
            let limit = format!("the limit of {MAX_ROWS} rows and {MAX_COLUMNS} columns");
            return Err(cell.problem(Cause::Limit, format!("lies beyond {limit}"), "delete it"));
        }
        self.cells.insert(at, cell);
        self.budget.cells.spend(1, &self.place)
    }

    pub fn finish(mut self) -> Result<Sheet, Problem> {
        // A row with nothing of its own only makes the row above it taller.
        let filled: BTreeSet<u32> = self.cells.keys().map(|at| at.row).collect();
        for (first, last) in self.merges {
            let Some(mut cell) = self.cells.get(&first).cloned() else { continue };
            for &row in filled.range(first.row + 1..).take_while(|&&row| row <= last) {
                self.budget.cells.spend(1, &self.place)?;
                self.budget.text.spend(cell.text.len(), &self.place)?;
                cell.at.row = row;
                self.cells.insert(cell.at, cell.clone());
            }
        }
        let ([in_row, in_column], mut rows) = (self.hidden, Vec::<Row>::new());
        for (at, mut cell) in self.cells {
            cell.is_hidden = in_row[at.row as usize] || in_column[at.column as usize];
            match rows.last_mut() {
                Some(row) if row.number() == at.row => row.cells.push(cell),
                _ => rows.push(Row { cells: vec![cell] }),
            }
        }
        Ok(Sheet { place: Place::clone(&self.place), part: 0, rows, is_hidden: self.is_hidden })
    }
}
