//! Telling from their content which sheets hold the board, the cards and the notes.

use super::board::{self, BoardSheet};
use super::cards::{self, CardSheet};
use super::export::{FORMAT, FORMAT_LABEL};
use super::grid::Sheet;
use super::problem::{Cause, Place, Problems};
use super::tokens::{self, TokenLook};
use super::{Source, text};
use crate::edition::{Deck, Draft};

/// The sheets of all the files, sorted by what they hold.
#[derive(Debug, Default)]
pub(super) struct Survey {
    boards: Vec<BoardSheet>,
    cards: Vec<CardSheet>,
    notes: Vec<Sheet>,
    /// Files in which nothing was recognised, and whether each was asked for by name.
    strays: Vec<(Place, bool)>,
}

impl Survey {
    pub(super) fn add(
        &mut self,
        source: &Source,
        sheets: Vec<Sheet>,
        tokens: &mut [TokenLook],
        problems: &mut Problems,
    ) {
        let mut is_used = false;
        for sheet in sheets {
            if !is_help(&sheet, problems) {
                is_used |= self.add_sheet(sheet, tokens, problems);
            }
        }
        if !is_used {
            self.strays.push((Place::file(&source.name), source.is_named));
        }
    }

    /// Says whether the sheet holds anything.
    fn add_sheet(
        &mut self,
        mut sheet: Sheet,
        looks: &mut [TokenLook],
        problems: &mut Problems,
    ) -> bool {
        let board = board::Heading::find(&sheet).map(|heading| heading.rows());
        let cards = cards::first_heading(&sheet, board.as_ref());
        // Where they share a sheet, each gets its part; the row above the cards names their deck.
        let cut = match (&board, cards) {
            (Some(board), Some(cards)) if cards > board.end => Some(cards - 1),
            (Some(board), Some(cards)) if cards < board.start => Some(board.start),
            _ => None,
        };
        let lower =
            cut.map(|cut| Sheet { place: sheet.place.clone(), rows: sheet.rows.split_off(cut) });
        let mut is_used = false;
        for part in [sheet].into_iter().chain(lower) {
            if let Some(heading) = board::Heading::find(&part) {
                let board = BoardSheet { sheet: part, heading };
                // A template that was never filled in is no board.
                if board.has_squares() {
                    self.boards.push(board);
                    is_used = true;
                }
            } else if let Some(cards) = CardSheet::find(&part) {
                is_used = true;
                self.cards.push(cards);
            } else if tokens::read_names(&part, looks, problems) {
                is_used = true;
            } else if board::has_notes(&part) {
                self.notes.push(part);
                is_used = true;
            } else if part.rows.iter().filter(|row| row.cells.len() > 1).count() >= 8 {
                let found = "this table has neither a board's headings nor a deck's";
                problems.add(Cause::Ignored, &part.place, found, "it was left out");
            }
        }
        is_used
    }

    /// Reads the board and the cards, taking from `standard` whichever is not there.
    pub(super) fn draft(
        self,
        standard: &Draft,
        mut is_complete: bool,
        problems: &mut Problems,
    ) -> Draft {
        let has_cards = self.cards.iter().any(CardSheet::has_cards);
        if let Some(empty) = self.cards.first().filter(|_| !has_cards && self.boards.is_empty()) {
            let advice = "write some under its heading";
            problems.add(Cause::Layout, empty.place(), "the table has no cards", advice);
        }
        for (place, is_named) in &self.strays {
            let found = "the file holds neither a board nor cards";
            // Beside a whole edition it can only be a stray; otherwise it may be the missing half.
            if *is_named || self.boards.is_empty() || !has_cards {
                let advice = "a board needs squares under the headings Position, Name, Group, \
                              Action, Price, Rent, 1 house to 4 houses and Hotel, and cards go \
                              under Description and Action";
                problems.add(Cause::Layout, place, found, advice);
                is_complete = false;
            } else {
                problems.add(Cause::Ignored, place, found, "it was left out");
            }
        }
        let Some((board, others)) = self.boards.split_first() else {
            let mut draft = standard.clone();
            for sheet in &self.notes {
                let advice = "give the board too, as the standard board has notes of its own";
                problems.add(Cause::Ignored, &sheet.place, "these notes have no board", advice);
            }
            if has_cards && is_complete {
                cards::read(&self.cards, &[], &mut draft, problems);
            }
            return draft;
        };
        for other in others {
            let found = format!("this is a second board, after {}", board.sheet.place);
            problems.add(Cause::Layout, &other.sheet.place, found, "keep one of them");
        }
        let is_deck = |name: &str| match has_cards {
            true => self.cards.iter().any(|sheet| sheet.has_title(name)),
            false => standard.decks.iter().any(|deck| text::key(&deck.name) == text::key(name)),
        };
        let Some((mut draft, decks)) = board.read(&self.notes, &is_deck, standard, problems) else {
            return Draft::default();
        };
        // Empty tables are a template, unless they are titled as this board's decks.
        let is_titled = |deck: &Deck| self.cards.iter().any(|sheet| sheet.has_title(&deck.name));
        if has_cards || draft.decks.iter().all(is_titled) {
            cards::read(&self.cards, &decks, &mut draft, problems);
        } else if is_complete {
            cards::borrow(standard, &board.sheet.place, &mut draft, problems);
        }
        draft
    }
}

/// Whether this is the help sheet of an exported workbook, which also gives its format.
fn is_help(sheet: &Sheet, problems: &mut Problems) -> bool {
    let label = text::key(FORMAT_LABEL);
    let cells = sheet.rows.iter().take(4).flat_map(|row| &row.cells);
    let mut formats = cells.filter_map(|cell| Some((cell, cell.key.strip_prefix(&label)?)));
    let Some((cell, format)) = formats.next() else { return false };
    if !format.parse().is_ok_and(|format: u32| format <= FORMAT) {
        let found =
            format!("{} is newer than format {FORMAT}, which this program reads", cell.quoted());
        problems.add(Cause::Unreadable, &cell.place(), found, "use a newer Property Tycoon");
    }
    true
}
