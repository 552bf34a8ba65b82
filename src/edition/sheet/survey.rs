//! Telling from their content which sheets hold the board, the cards and the notes.

use super::answers::{ASK, Answer};
use super::cards::{self, CardSheet, Table};
use super::export::{FORMAT, FORMAT_LABEL};
use super::limits::Budget;
use super::{Basis, Cause, Cell, Heading, Holds, Place, Problem, Problems, Reading, Sheet, Source};
use super::{Standing, TokenLook, board, format, likeness, text, tokens};
use crate::edition::{Deck, Draft};

const HEADINGS: &str = "head a board with Position, Name, Group, Action, Price, Rent, 1 house to 4 \
                        houses and Hotel, and cards with Description and Action";

/// The extensions of files that hold data, and so may hold a board whatever they are called.
const DATA: &str = "json xml yaml yml toml numbers xlsb fods";

/// Each sheet with its file, and why any spare file could not be read.
type Sheets<'a> = (Vec<(&'a Source, Sheet)>, Vec<Problem>);

/// The sheets of all the files, those of spare ones last.
pub(super) fn sheets<'a>(
    sources: &'a [Source],
    problems: &mut Problems,
) -> Result<Sheets<'a>, Problems> {
    let (budget, (mut all, mut unread)) = (Budget::default(), Sheets::default());
    let mut sources: Vec<_> = sources.iter().collect();
    sources.sort_by_key(|source| source.standing == Standing::Spare);
    for source in sources {
        let (file, mut own) = (Place::file(&source.name), Vec::<Sheet>::new());
        match format::sheets(&file, &source.bytes, &budget, problems) {
            Ok(sheets) => {
                own.extend(sheets.into_iter().filter(|it| !is_help(it, problems)).flat_map(parts))
            }
            Err(problem) if source.standing == Standing::Spare => unread.push(problem),
            Err(problem) if problem.cause == Cause::Limit => {
                problems.push(problem);
                return Err(problems.clone().sorted());
            }
            Err(problem) => problems.push(problem),
        }
        for index in 0..own.len() {
            own[index].part = own[..index].iter().filter(|it| it.place == own[index].place).count();
        }
        let is_lost = |it: &&Answer| !own.is_empty() && !own.iter().any(|sheet| it.is_for(sheet));
        if let Some(answer) = source.answers.iter().find(is_lost) {
            problems.push(answer.outdated(&file, "a sheet has gone or been renamed"));
        }
        all.extend(own.into_iter().map(|sheet| (source, sheet)));
    }
    let rows = all.iter().filter(|(_, sheet)| !sheet.is_hidden).flat_map(|(_, sheet)| &sheet.rows);
    let currency = rows.filter_map(board::currency_note).find_map(Result::ok).unwrap_or_default();
    for row in all.iter_mut().flat_map(|(_, sheet)| &mut sheet.rows) {
        row.cells.iter_mut().for_each(|cell| cell.currency = currency);
    }
    Ok((all, unread))
}

/// The board or the cards that a sheet holds, if the reader can tell that by itself.
pub(super) fn recognised(sheet: &Sheet) -> Option<(Holds, Heading)> {
    let board = board::heading(sheet);
    // "Pay £75 to leave jail" could be a card too.
    let is_notes =
        || board::rows_with_notes(sheet) * 2 >= sheet.rows.len() && !cards::is_called(&sheet.place);
    let cards =
        if board.as_ref().is_some_and(board::is_sure) { None } else { cards::heading(sheet) };
    let cards = cards.filter(|it| {
        !likeness::lists_squares(sheet) && (it.basis == Basis::Headings || !is_notes())
    });
    cards.map(|it| (Holds::Cards, it)).or(board.map(|it| (Holds::Board, it)))
}

/// The sheets of all the files, sorted by what they hold.
#[derive(Debug, Default)]
pub(super) struct Survey<'a> {
    boards: Vec<(&'a Sheet, Heading)>,
    cards: Vec<CardSheet>,
    notes: Vec<&'a Sheet>,
    /// Sheets that are hidden, or in which nothing was recognised.
    strays: Vec<&'a Sheet>,
}

impl<'a> Survey<'a> {
    /// Sorts the sheets. A spare file gives no half that the others do.
    pub fn new(
        sheets: &'a [(&Source, Sheet)],
        looks: &mut [TokenLook],
        problems: &mut Problems,
    ) -> Self {
        let (mut this, mut has_board, mut has_cards) = (Self::default(), false, false);
        for (source, sheet) in sheets {
            let (wants_board, wants_cards) = match source.standing {
                Standing::Sure => (true, true),
                Standing::Spare => (!has_board, !has_cards),
            };
            let answer = source.answers.iter().find(|answer| answer.is_for(sheet));
            let found = match answer {
                _ if sheet.is_hidden => None,
                Some(answer) if answer.holds == Holds::Other => None,
                Some(answer) => problems.check(answer.heading(sheet)).map(|it| (answer.holds, it)),
                None => recognised(sheet),
            };
            let is_notes = || board::rows_with_notes(sheet) > 0 && !likeness::lists_squares(sheet);
            match found {
                // A template that was never filled in is no board.
                Some((Holds::Board, it))
                    if answer.is_none() && board::squares(sheet, &it).is_empty() =>
                {
                    sheet.cells().for_each(Cell::mark);
                    this.strays.push(sheet);
                }
                Some((Holds::Board, heading)) if wants_board => this.boards.push((sheet, heading)),
                Some((Holds::Cards, heading)) if wants_cards => {
                    this.cards.push(CardSheet::new(sheet, heading).marked())
                }
                Some(_) => {}
                None if !sheet.is_hidden && tokens::read_names(sheet, looks, problems) => {}
                None if !sheet.is_hidden && wants_board && is_notes() => this.notes.push(sheet),
                None => this.strays.extend(answer.is_none().then_some(sheet)),
            }
            if source.standing == Standing::Sure {
                (has_board, has_cards) = (!this.boards.is_empty(), this.has_cards());
            }
        }
        this
    }

    fn has_cards(&self) -> bool {
        self.cards.iter().any(|sheet| sheet.has_cards)
    }

    /// Refuses whatever was not understood and may be a half that is missing. `unread` says why
    /// each of a folder's other files was not opened.
    pub fn refuse_doubts(
        &self,
        sheets: &[(&Source, Sheet)],
        unread: Vec<Problem>,
        problems: &mut Problems,
    ) {
        let (no_board, no_cards) = (self.boards.is_empty(), !self.has_cards());
        let is_called_missing = |place: &Place| {
            (no_board && place.is_called("board tile square space properties street"))
                || (no_cards && cards::is_called(place))
        };
        let is_stray = |sheet: &Sheet| self.strays.iter().any(|it| std::ptr::eq(*it, sheet));
        for sheet in self.strays.iter().chain(&self.notes) {
            let (file, advice) = (Place::file(&sheet.place.file), format!("{HEADINGS}, {ASK}"));
            let is_idle =
                sheets.iter().all(|(source, it)| source.name != file.file || is_stray(it));
            let doubt = |what: &str, advice: &str| {
                sheet.place.problem(Cause::Layout, format!("this looks like {what}"), advice)
            };
            let problem = match (likeness::holds(sheet), sheet.is_hidden) {
                _ if problems.errors.iter().any(|error| error.place.file == file.file) => continue,
                (Holds::Board, true) if no_board => {
                    doubt("a board, but the sheet is hidden", "unhide it, or delete it")
                }
                (Holds::Board, false) if no_board => doubt("a board, but is not clear", &advice),
                (Holds::Cards, false) if no_cards && is_stray(sheet) => {
                    doubt("cards, but is not clear", &advice)
                }
                _ if is_idle && (is_called_missing(&file) || (no_board && no_cards)) => {
                    file.problem(Cause::Layout, "the file holds neither a board nor cards", advice)
                }
                _ => continue,
            };
            problems.push(problem);
        }
        for problem in unread {
            let place = &problem.place;
            let is_data = place.has_extension(DATA);
            match (is_data && no_board)
                || ((is_data || place.has_extension("txt")) && is_called_missing(place))
            {
                true => problems.push(problem),
                false => problems.add(Cause::Ignored, place, &problem.found, "it was left out"),
            }
        }
    }

    /// Reads the board and the cards, taking from the standard edition whichever is not there.
    pub fn read(&self, reading: &mut Reading<'_>) {
        let (has_cards, problems) = (self.has_cards(), &mut reading.problems);
        // Beside a board, an empty table may be a template, unless somebody has said what it is.
        let is_meant = |it: &&Table| self.boards.is_empty() || it.heading.basis == Basis::Answers;
        let mut tables = self.cards.iter().flat_map(|sheet| &sheet.tables);
        if let Some(empty) = tables.find(is_meant).filter(|_| !has_cards) {
            let advice = format!("write some under Description and Action, {ASK}");
            problems.add(Cause::Layout, &empty.place, "the table has no cards", advice);
        }
        // A file that could not be read may be the board, and then every card would seem wrong.
        let is_complete = problems.errors.is_empty();
        let Some(((board, heading), others)) = self.boards.split_first() else {
            for sheet in &self.notes {
                sheet.cells().for_each(Cell::mark);
                let advice = "give the board too, as the standard board has notes of its own";
                problems.add(Cause::Ignored, &sheet.place, "these notes have no board", advice);
            }
            reading.draft = Draft::clone(reading.standard);
            if has_cards && is_complete {
                cards::read(&self.cards, reading);
            }
            return;
        };
        for (other, _) in others {
            let found = format!("this is a second board, after {}", board.place);
            problems.add(Cause::Layout, &other.place, found, "keep one of them");
        }
        let is_titled = |name: &str| self.cards.iter().any(|sheet| sheet.has_title(name));
        let standard = if has_cards { &[][..] } else { &reading.standard.decks };
        let is_deck = |name: &str| {
            is_titled(name) || standard.iter().any(|deck| text::same(&deck.name, name))
        };
        board::Board::new(board, heading, &is_deck).read(&self.notes, reading);
        // Empty tables are a template, unless they are titled as this board's decks.
        let are_titled = reading.draft.decks.iter().all(|deck: &Deck| is_titled(&deck.name));
        match reading.draft.squares.is_empty() {
            false if has_cards || are_titled => cards::read(&self.cards, reading),
            false if is_complete => cards::borrow(&board.place, reading),
            _ => {}
        }
    }
}

/// A sheet, in two if the board and the cards share it. The row above the cards names their deck.
fn parts(mut sheet: Sheet) -> Vec<Sheet> {
    let Some(board) = board::heading(&sheet).map(|heading| heading.rows) else {
        return vec![sheet];
    };
    let cards = cards::heading_rows(&sheet).find(|row| !board.contains(row));
    let cut = match cards {
        Some(cards) if cards > board.end => cards - 1,
        Some(cards) if cards < board.start => board.start,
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
    // A square or a deck may be called anything.
    let has_table =
        || board::headed(sheet).is_some() || cards::heading_rows(sheet).next().is_some();
    let Some((cell, format)) = formats.next().filter(|_| !has_table()) else { return false };
    if !format.parse().is_ok_and(|format: u32| format <= FORMAT) {
        let found = format!("is newer than format {FORMAT}, which this program reads");
        problems.push(cell.problem(Cause::Unreadable, found, "use a newer Property Tycoon"));
    }
    true
}
