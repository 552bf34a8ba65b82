//! Finding the tables of cards on a sheet, and the titles that name their decks.

use std::ops::Range;

use super::super::grid::{Cell, Row, Sheet};
use super::super::problem::Place;
use super::super::text::{self, Word};
use super::wording;

const DESCRIPTION: [&str; 8] = [
    "description",
    "descriptions",
    "carddescription",
    "cardtext",
    "text",
    "wording",
    "message",
    "card",
];
const ACTION: [&str; 5] = ["action", "actions", "cardaction", "effect", "cardeffect"];
const DECK: [&str; 5] = ["deck", "deckname", "pile", "cardtype", "type"];

/// The words of a title that do not tell one deck from another.
const COMMON: &str = "property tycoon board card cards data deck decks pile sheet table list the";

/// More tables than this on one sheet are not looked for.
const MAX_TABLES: usize = 64;

/// One row of a table.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) description: Option<Cell>,
    pub(super) action: Option<Cell>,
    pub(super) deck: Option<Cell>,
    /// The row's cell if it has only one, which may be the title of a further deck.
    pub(super) alone: Option<Cell>,
    /// Whether a blank row comes before it.
    pub(super) after_gap: bool,
}

/// A table under one heading.
#[derive(Clone, Debug)]
pub(super) struct Table {
    pub(super) place: Place,
    /// The cells above the heading, nearest first.
    pub(super) titles: Vec<Cell>,
    pub(super) entries: Vec<Entry>,
    pub(super) has_heading: bool,
    /// Whether the deck column is headed so that it can be nothing else.
    pub(super) has_deck_column: bool,
}

/// The columns of one table. Tables may stand side by side, each within its own `span`.
#[derive(Clone, Debug)]
struct Lane {
    description: u32,
    action: Option<u32>,
    deck: Option<(u32, bool)>,
    span: Range<u32>,
}

/// A sheet that holds cards.
#[derive(Debug)]
pub(in super::super) struct CardSheet {
    pub(super) tables: Vec<Table>,
    /// The keys of whatever could name a deck.
    titles: Vec<Vec<Word>>,
}

/// The columns with the best of these headings that the row has.
fn headed(row: &Row, headings: &[&str]) -> Vec<u32> {
    let columns = |heading: &&str| -> Vec<u32> {
        let cells = row.cells.iter().filter(|cell| cell.key == *heading);
        cells.map(|cell| cell.at.column).take(MAX_TABLES).collect()
    };
    headings.iter().map(columns).find(|columns| !columns.is_empty()).unwrap_or_default()
}

fn lanes(row: &Row, needs_action: bool) -> Vec<Lane> {
    let actions = headed(row, &ACTION);
    let descriptions = headed(row, &DESCRIPTION[..if actions.is_empty() { 4 } else { 8 }]);
    // A card's row may say "Action" and "Card" too, in columns of somebody's own.
    let is_card = || row.cells.iter().take(8).any(|cell| wording::seems_card(&cell.text));
    let is_data = || row.cells[0].is_number() || is_card();
    if descriptions.is_empty() || (actions.is_empty() && needs_action) || is_data() {
        return Vec::new();
    }
    let decks = headed(row, &DECK);
    let is_sure = !headed(row, &DECK[..3]).is_empty();
    let start = |index: usize| match descriptions.get(index) {
        _ if index == 0 => 0,
        Some(&column) => actions.get(index).map_or(column, |&action| action.min(column)),
        None => u32::MAX,
    };
    let lane = |(index, &description): (usize, &u32)| Lane {
        description,
        action: actions.get(index).copied(),
        deck: decks.get(index).map(|&column| (column, is_sure)),
        span: start(index)..start(index + 1),
    };
    descriptions.iter().enumerate().map(lane).collect()
}

/// The first row that heads a table of cards, other than the rows of the board's heading.
pub(in super::super) fn first_heading(
    sheet: &Sheet,
    board: Option<&Range<usize>>,
) -> Option<usize> {
    let mut rows = (0..sheet.rows.len()).filter(|row| board.is_none_or(|it| !it.contains(row)));
    rows.find(|&row| !lanes(&sheet.rows[row], true).is_empty())
}

impl Lane {
    fn cells<'a>(&self, row: &'a Row) -> impl Iterator<Item = &'a Cell> {
        row.cells.iter().filter(|cell| self.span.contains(&cell.at.column))
    }

    fn entries(&self, rows: &[Row], mut last: Option<u32>) -> Vec<Entry> {
        let mut entries = Vec::new();
        for row in rows {
            let mut cells = self.cells(row);
            let Some(first) = cells.next() else { continue };
            let get = |column: Option<u32>| row.get(column?).cloned();
            entries.push(Entry {
                description: get(Some(self.description)),
                action: get(self.action),
                deck: get(self.deck.map(|(column, _)| column)),
                alone: cells.next().is_none().then(|| first.clone()),
                after_gap: last.is_some_and(|last| last + 1 < row.number()),
            });
            last = Some(row.number());
        }
        entries
    }

    /// Whether the row cannot be a card, and so may be a title of the table below it.
    fn is_title(&self, row: &Row) -> bool {
        let action = self.action.and_then(|column| row.get(column));
        match (row.get(self.description), action) {
            (Some(_), Some(_)) => false,
            (Some(only), None) | (None, Some(only)) => {
                !wording::seems_card(&only.text) || is_titled(only)
            }
            (None, None) => true,
        }
    }
}

fn is_titled(cell: &Cell) -> bool {
    cell.key.ends_with("cards") || cell.key.ends_with("data") || cell.key.ends_with("deck")
}

impl CardSheet {
    pub(in super::super) fn find(sheet: &Sheet) -> Option<Self> {
        let needs_action = first_heading(sheet, None).is_some();
        let headings = sheet.rows.iter().map(|row| lanes(row, needs_action)).enumerate();
        let headings: Vec<_> = headings.filter(|it| !it.1.is_empty()).take(MAX_TABLES).collect();
        let mut tables = headed_tables(sheet, &headings);
        // "Description" heads many things, so without "Action" the rows must look like cards.
        if !needs_action && !tables.iter().any(|table| seem_cards(&table.entries)) {
            tables = vec![bare_table(sheet)?];
        }
        let mut titles: Vec<&str> = Vec::new();
        for table in &tables {
            let in_rows =
                table.entries.iter().flat_map(|entry| entry.deck.iter().chain(&entry.alone));
            let cells = table.titles.iter().chain(in_rows).filter_map(|cell| cell.name().ok());
            titles.extend(cells.take(1000));
        }
        let stem = sheet.place.file.file_stem().unwrap_or_default().to_string_lossy();
        titles.extend(sheet.place.sheet.as_deref().into_iter().chain([stem.as_ref()]));
        titles.sort_unstable();
        titles.dedup();
        let titles = titles.into_iter().take(1000).map(text::words).collect();
        Some(Self { tables, titles })
    }

    pub(in super::super) fn place(&self) -> &Place {
        &self.tables[0].place
    }

    /// Whether it has any card, and so is more than a template.
    pub(in super::super) fn has_cards(&self) -> bool {
        let mut entries = self.tables.iter().flat_map(|table| &table.entries);
        entries.any(|entry| match (&entry.description, &entry.action) {
            (Some(_), Some(_)) => true,
            (Some(only), None) | (None, Some(only)) => wording::seems_card(&only.text),
            (None, None) => false,
        })
    }

    /// Whether anything on the sheet calls a deck by this name.
    pub(in super::super) fn has_title(&self, name: &str) -> bool {
        let key = text::key(name);
        self.titles.iter().any(|title| is_title_of(title, &key))
    }
}

/// Whether a title, such as "Pot luck card data", names the deck with this key and no more.
pub(super) fn is_title_of(title: &[Word], key: &str) -> bool {
    (0..title.len()).any(|start| {
        text::length_of(key, &title[start..]).is_some_and(|length| {
            own_words(&title[..start]).is_empty() && own_words(&title[start + length..]).is_empty()
        })
    })
}

/// The words of a title without those that any title might have at its ends.
pub(super) fn own_words(title: &[Word]) -> &[Word] {
    let is_own = |word: &Word| {
        // A file's name may run the words together.
        let rest = COMMON.split(' ').fold(word.text.clone(), |rest, it| rest.replace(it, ""));
        !word.is(COMMON) && word.number.is_none() && (rest.len() > 1 || rest == word.text)
    };
    let start = title.iter().position(is_own).unwrap_or(0);
    &title[start..title.iter().rposition(is_own).map_or(0, |last| last + 1)]
}

fn headed_tables(sheet: &Sheet, headings: &[(usize, Vec<Lane>)]) -> Vec<Table> {
    let rows = &sheet.rows;
    let (mut tables, mut above) = (Vec::new(), 0);
    for (index, (at, lanes)) in headings.iter().enumerate() {
        let mut end = rows.len();
        if let Some((next, _)) = headings.get(index + 1) {
            let is_title = |row: &&Row| lanes.iter().all(|it| it.is_title(row));
            let titles = rows[at + 1..*next].iter().rev().take(3).take_while(is_title).count();
            // Whatever it says, a lone cell between a blank row and a heading is a title.
            let (before, last) = (&rows[next.saturating_sub(2)], &rows[next - 1]);
            let is_set_off = next - 1 > *at
                && last.cells.len() == 1
                && !last.follows(before)
                && rows[*next].follows(last);
            end = next - titles.max(usize::from(is_set_off));
        }
        for lane in lanes {
            let titles = rows[above..*at].iter().rev().flat_map(|row| lane.cells(row));
            tables.push(Table {
                place: rows[*at].place(lane.description),
                titles: titles.take(20).cloned().collect(),
                entries: lane.entries(&rows[at + 1..end], None),
                has_heading: true,
                has_deck_column: lane.deck.is_some_and(|(_, is_sure)| is_sure),
            });
        }
        above = end;
    }
    tables
}

fn seem_cards(entries: &[Entry]) -> bool {
    let is_card = |entry: &&Entry| {
        entry.description.iter().chain(&entry.action).any(|cell| wording::seems_card(&cell.text))
    };
    let cards = entries.iter().take(100).filter(is_card).count();
    cards >= 2 && cards * 3 >= entries.len().min(100) * 2
}

/// A table with no heading: descriptions in the first column of text, and actions in the next.
fn bare_table(sheet: &Sheet) -> Option<Table> {
    let texts = |row: &Row| {
        let mut columns = row.cells.iter().filter(|it| !it.is_number()).map(|it| it.at.column);
        columns.next().zip(columns.next())
    };
    let (description, action) = sheet.rows.iter().take(100).find_map(texts)?;
    let lane = Lane { description, action: Some(action), deck: None, span: 0..u32::MAX };
    let entries = lane.entries(&sheet.rows, None);
    let place = sheet.place.clone();
    seem_cards(&entries).then(|| Table {
        place,
        titles: Vec::new(),
        entries,
        has_heading: false,
        has_deck_column: false,
    })
}
