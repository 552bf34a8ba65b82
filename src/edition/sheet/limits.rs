//! How much is read before a file is refused. docs/editions.md states these figures.

use super::problem::{Cause, Place, Problem};

const MEGABYTE: usize = 1 << 20;

pub(super) const MAX_FILES: usize = 64;
pub(super) const MAX_FILE_BYTES: usize = 16 * MEGABYTE;
pub(super) const MAX_UNPACKED_BYTES: usize = 32 * MEGABYTE;
pub(super) const MAX_TEXT_BYTES: usize = 2 * MEGABYTE;
pub(super) const MAX_PICTURE_BYTES: usize = 4 * MEGABYTE;
/// The files inside one xlsx or ods, which are zip archives.
pub(super) const MAX_PARTS: usize = 2_000;
pub(super) const MAX_SHEETS: usize = 64;
pub(super) const MAX_ROWS: u32 = 10_000;
pub(super) const MAX_COLUMNS: u32 = 1_000;
pub(super) const MAX_CELLS: usize = 100_000;
/// Blank cells count here: those that are formatted, and in an xls all within the used range.
pub(super) const MAX_STORED_CELLS: usize = 3_000_000;
/// In characters, for a square, a group, a deck or a token.
pub(super) const MAX_NAME: usize = 100;
/// In characters, for a card's description, an action or a note.
pub(super) const MAX_SENTENCE: usize = 1_000;
pub(super) const MAX_PROBLEMS: usize = 500;

/// Whether the words of an edition that came by another way could have been read from a file.
#[cfg(feature = "protocol")]
pub(crate) fn check_text(edition: &crate::edition::Edition) -> Result<(), String> {
    let draft = edition.draft();
    let names = (draft.squares.iter().map(|it| &it.name))
        .chain(draft.groups.iter().map(|it| &it.name))
        .chain(draft.decks.iter().map(|it| &it.name));
    let cards = draft.decks.iter().flat_map(|deck| &deck.cards).map(|it| (&it.text, MAX_SENTENCE));
    let is_unfit = |&(text, most): &(&String, usize)| {
        text.chars().count() > most || text.contains(crate::text::is_control)
    };
    names.map(|name| (name, MAX_NAME)).chain(cards).find(is_unfit).map_or(Ok(()), |(text, most)| {
        let start = crate::text::plain(text.chars().take(20).collect::<String>());
        Err(format!("the edition's `{start}…` has a control character, or over {most} letters"))
    })
}

/// What is left of one limit.
#[derive(Debug)]
pub(super) struct Allowance {
    left: usize,
    limit: usize,
    what: &'static str,
}

impl Allowance {
    fn new(limit: usize, what: &'static str) -> Self {
        Self { left: limit, limit, what }
    }

    pub(super) fn left(&self) -> usize {
        self.left
    }

    pub(super) fn spend(&mut self, amount: usize, place: &Place) -> Result<(), Problem> {
        self.left = self.left.checked_sub(amount).ok_or_else(|| {
            let limit = match self.limit.is_multiple_of(MEGABYTE) {
                true => format!("{} MB", self.limit / MEGABYTE),
                false => self.limit.to_string(),
            };
            let found = format!("the edition is over the limit of {limit} {}", self.what);
            place.problem(Cause::Limit, found, "keep only the board and the cards in its files")
        })?;
        Ok(())
    }
}

/// The limits that an edition's files share, so that many files take no longer than one.
#[derive(Debug)]
pub(super) struct Budget {
    pub(super) stored: Allowance,
    pub(super) unpacked: Allowance,
    pub(super) sheets: Allowance,
    pub(super) cells: Allowance,
    pub(super) stored_cells: Allowance,
    pub(super) text: Allowance,
}

impl Default for Budget {
    fn default() -> Self {
        Self {
            stored: Allowance::new(MAX_FILE_BYTES, "in file size"),
            unpacked: Allowance::new(MAX_UNPACKED_BYTES, "when unpacked"),
            sheets: Allowance::new(MAX_SHEETS, "sheets"),
            cells: Allowance::new(MAX_CELLS, "filled cells"),
            stored_cells: Allowance::new(MAX_STORED_CELLS, "cells, blank ones included"),
            text: Allowance::new(MAX_TEXT_BYTES, "of text"),
        }
    }
}
