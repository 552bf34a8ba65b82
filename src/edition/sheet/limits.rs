//! How much is read before a file is refused. docs/editions.md states these figures.

use std::cell::Cell;

use super::{Cause, Place, Problem};

const MEGABYTE: usize = 1 << 20;

pub(super) const MAX_FILES: usize = 64;
pub(super) const MAX_FILE_BYTES: usize = 16 * MEGABYTE;
pub(super) const MAX_ANSWER_BYTES: usize = MEGABYTE;
/// The files inside one xlsx or ods, which are zip archives.
pub(super) const MAX_PARTS: usize = 2_000;
pub(super) const MAX_ROWS: u32 = 10_000;
pub(super) const MAX_COLUMNS: u32 = 1_000;
pub(super) const MAX_PROBLEMS: usize = 500;

/// Whether the words of an edition that came by another way could have been read from a file.
#[cfg(feature = "protocol")]
pub(crate) fn check_text(edition: &crate::edition::Edition) -> Result<(), String> {
    edition.draft().text_remarks().pop().map_or(Ok(()), |remark| Err(remark.found))
}

/// What is left of one limit.
pub(super) struct Allowance {
    pub left: Cell<usize>,
    limit: usize,
    what: &'static str,
}

impl Allowance {
    pub fn spend(&self, amount: usize, place: &Place) -> Result<(), Problem> {
        let left = self.left.get().checked_sub(amount);
        left.map(|left| self.left.set(left)).ok_or_else(|| {
            let limit = match self.limit.is_multiple_of(MEGABYTE) {
                true => format!("{} MB", self.limit / MEGABYTE),
                false => self.limit.to_string(),
            };
            let found = format!("the edition is over the limit of {limit} {}", self.what);
            place.problem(Cause::Limit, found, "keep only the board and the cards in its files")
        })
    }
}

/// The limits that an edition's files share, so that many files take no longer than one.
pub(super) struct Budget {
    pub stored: Allowance,
    pub unpacked: Allowance,
    pub sheets: Allowance,
    pub cells: Allowance,
    /// Blank cells count here: those that are formatted, and in an xls all within the used range.
    pub stored_cells: Allowance,
    pub text: Allowance,
}

impl Default for Budget {
    fn default() -> Self {
        let allowance = |limit, what| Allowance { left: Cell::new(limit), limit, what };
        Self {
            stored: allowance(MAX_FILE_BYTES, "in file size"),
            unpacked: allowance(32 * MEGABYTE, "when unpacked"),
            sheets: allowance(64, "sheets"),
            cells: allowance(100_000, "filled cells"),
            stored_cells: allowance(3_000_000, "cells, blank ones included"),
            text: allowance(2 * MEGABYTE, "of text"),
        }
    }
}
