//! Telling from their content which sheets hold the board, the cards and the notes.

use super::board::{self, BoardSheet};
use super::cards::{self, CardSheet};
use super::export::{FORMAT, FORMAT_LABEL};
use super::grid::{Cell, Sheet};
use super::likeness::{
    is_called_board, is_called_cards, lists_squares, may_be_board, may_be_cards,
};
use super::problem::{Cause, Place, Problem, Problems};
use super::tokens::{self, TokenLook};
use super::{Source, Standing, text};
use crate::edition::{Deck, Draft};

const HEADINGS: &str = "a board needs squares under the headings Position, Name, Group, Action, \
                        Price, Rent, 1 house to 4 houses and Hotel, and cards go under Description and Action";

/// The extensions of files that hold data, and so may hold a board whatever they are called.
const DATA: [&str; 8] = ["json", "xml", "yaml", "yml", "toml", "numbers", "xlsb", "fods"];

/// The sheets of all the files, sorted by what they hold.
#[derive(Debug, Default)]
pub(super) struct Survey {
    /// All of them, for the ledger.
    pub(super) sheets: Vec<Sheet>,
    /// Why files that were only found in a folder could not be read.
    pub(super) unread: Vec<Problem>,
    boards: Vec<BoardSheet>,
    cards: Vec<CardSheet>,
    notes: Vec<Sheet>,
    /// Sheets that are hidden, or in which nothing was recognised.
    strays: Vec<Sheet>,
    /// Files that have no other kind of sheet.
    stray_files: Vec<Place>,
    /// Whether the files that are surely meant hold a board, and cards.
    is_given: (bool, bool),
}

impl Survey {
    pub(super) fn add(
        &mut self,
        source: &Source,
        mut sheets: Vec<Sheet>,
        tokens: &mut [TokenLook],
        problems: &mut Problems,
    ) {
        sheets.retain(|sheet| !is_help(sheet, problems));
        self.sheets.extend(sheets.iter().cloned());
        let taken = if source.standing == Standing::Spare { self.is_given } else { (false, false) };
        let mut is_used = false;
        for sheet in sheets.into_iter().flat_map(parts) {
            is_used |= self.add_sheet(sheet, taken, tokens, problems);
        }
        if !is_used {
            self.stray_files.push(Place::file(&source.name));
        }
        if source.standing == Standing::Sure {
            self.is_given = (!self.boards.is_empty(), self.has_cards());
        }
    }

    /// Says whether the sheet holds anything. It is not read for a half that is taken already.
    fn add_sheet(
        &mut self,
        sheet: Sheet,
        (board_is_taken, cards_are_taken): (bool, bool),
        looks: &mut [TokenLook],
        problems: &mut Problems,
    ) -> bool {
        if sheet.is_hidden {
            self.strays.push(sheet);
            return false;
        }
        let heading = board::Heading::find(&sheet);
        let is_board = heading.as_ref().is_some_and(board::Heading::is_sure);
        let noted = if is_board { 0 } else { board::rows_with_notes(&sheet) };
        // "Pay £75 to leave jail" could be a card too.
        let is_notes = noted * 2 >= sheet.rows.len() && !is_called_cards(&sheet.place);
        let cards = if is_board { None } else { CardSheet::find(&sheet) };
        let cards = cards.filter(|it| !lists_squares(&sheet) && (it.has_heading() || !is_notes));
        let heading = heading.filter(|_| cards.is_none());
        match (heading, cards) {
            (Some(_), _) if board_is_taken => {}
            (Some(heading), _) => {
                let board = BoardSheet { sheet, heading };
                // A template that was never filled in is no board.
                if !board.has_squares() {
                    board.sheet.cells().for_each(Cell::mark);
                    return false;
                }
                self.boards.push(board);
            }
            (None, Some(_)) if cards_are_taken => {}
            (None, Some(cards)) => {
                cards.headings().for_each(Cell::mark);
                self.cards.push(cards);
            }
            (None, None) if tokens::read_names(&sheet, looks, problems) => {}
            (None, None) if noted > 0 && !board_is_taken && !lists_squares(&sheet) => {
                self.notes.push(sheet)
            }
            (None, None) => {
                self.strays.push(sheet);
                return false;
            }
        }
        true
    }

    fn has_cards(&self) -> bool {
        self.cards.iter().any(CardSheet::has_cards)
    }

    /// Refuses whatever was not understood and may be a half that is missing.
    fn refuse_doubts(&self, problems: &mut Problems) {
        let (no_board, no_cards) = (self.boards.is_empty(), !self.has_cards());
        let is_called_missing = |place: &Place| {
            (no_board && is_called_board(place)) || (no_cards && is_called_cards(place))
        };
        for place in &self.stray_files {
            if is_called_missing(place) || (no_board && no_cards) {
                problems.add(
                    Cause::Layout,
                    place,
                    "the file holds neither a board nor cards",
                    HEADINGS,
                );
            }
        }
        let boards =
            self.strays.iter().chain(&self.notes).filter(|it| no_board && may_be_board(it));
        let decks = self.strays.iter().filter(|it| no_cards && !it.is_hidden && may_be_cards(it));
        for (sheet, what) in boards.map(|it| (it, "a board")).chain(decks.map(|it| (it, "cards"))) {
            let (why, advice) = match sheet.is_hidden {
                true => ("the sheet is hidden", "unhide it, or delete it"),
                false => ("it is not understood", HEADINGS),
            };
            if problems.errors.iter().all(|error| error.place.file != sheet.place.file) {
                problems.add(
                    Cause::Layout,
                    &sheet.place,
                    format!("this looks like {what}, but {why}"),
                    advice,
                );
            }
        }
        for problem in &self.unread {
            let place = &problem.place;
            let is_data = place.has_extension(&DATA);
            match (is_data && no_board)
                || ((is_data || place.has_extension(&["txt"])) && is_called_missing(place))
            {
                true => problems.push(problem.clone()),
                false => problems.add(Cause::Ignored, place, &problem.found, "it was left out"),
            }
        }
    }

    /// Reads the board and the cards, taking from `standard` whichever is not there.
    pub(super) fn draft(&self, standard: &Draft, problems: &mut Problems) -> Draft {
        let has_cards = self.has_cards();
        self.refuse_doubts(problems);
        // A file that could not be read may be the board, and then every card would seem wrong.
        let is_complete = problems.errors.is_empty();
        if let Some(empty) = self.cards.first().filter(|_| !has_cards && self.boards.is_empty()) {
            let advice = "write some under its heading";
            problems.add(Cause::Layout, empty.place(), "the table has no cards", advice);
        }
        let Some((board, others)) = self.boards.split_first() else {
            let mut draft = standard.clone();
            for sheet in &self.notes {
                sheet.cells().for_each(Cell::mark);
                let advice = "give the board too, as the standard board has notes of its own";
                problems.add(Cause::Ignored, &sheet.place, "these notes have no board", advice);
            }
            if has_cards && is_complete {
                cards::read(&self.cards, &[], standard, &mut draft, problems);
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
            cards::read(&self.cards, &decks, standard, &mut draft, problems);
        } else if is_complete {
            cards::borrow(standard, &board.sheet.place, &mut draft, problems);
        }
        draft
    }
}

/// A sheet, in two if the board and the cards share it. The row above the cards names their deck.
fn parts(mut sheet: Sheet) -> Vec<Sheet> {
    let board = board::Heading::find(&sheet).map(|heading| heading.rows());
    let cut = match (&board, cards::first_heading(&sheet, board.as_ref())) {
        (Some(board), Some(cards)) if cards > board.end => cards - 1,
        (Some(board), Some(cards)) if cards < board.start => board.start,
        _ => return vec![sheet],
    };
    let lower = Sheet { rows: sheet.rows.split_off(cut), place: sheet.place.clone(), ..sheet };
    vec![sheet, lower]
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
