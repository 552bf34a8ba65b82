//! Finding the tables of cards on a sheet, and the titles that name their decks.

use std::ops::Range;

use super::super::grid::{Cell, Row, Sheet};
use super::super::likeness::is_called_cards;
use super::super::problem::Place;
use super::super::text;
use super::columns::{self, Sums};
use super::title::is_title_of;
use super::{entry, wording};

/// All but the last two head cards even with no column of actions.
const DESCRIPTION: [&str; 12] = [
    "description",
    "descriptions",
    "carddescription",
    "cardtext",
    "text",
    "wording",
    "message",
    "instruction",
    "instructions",
    "desc",
    "card",
    "title",
];
const ACTION: [&str; 6] = ["action", "actions", "cardaction", "effect", "cardeffect", "actiontype"];
/// The first three can head nothing else.
const DECK: [&str; 8] =
    ["deck", "deckname", "pile", "cardtype", "type", "group", "category", "set"];
const SUM: [&str; 5] = ["amount", "value", "sum", "money", "cash"];

/// More tables than this on one sheet are not looked for.
const MAX_TABLES: usize = 64;

/// One row of a table.
#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) description: Option<Cell>,
    pub(super) action: Option<Cell>,
    pub(super) deck: Option<Cell>,
    /// Its cell in a column of sums, and whether that column's signs say who pays.
    pub(super) figure: Option<(Cell, bool)>,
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
    /// The headings of the columns that are read.
    headings: Vec<Cell>,
    pub(super) entries: Vec<Entry>,
    pub(super) has_heading: bool,
    /// The heading of a column that may or may not name decks.
    pub(super) deck_heading: Option<Cell>,
    /// Whether the deck column is headed so that it can be nothing else.
    pub(super) has_deck_column: bool,
}

/// The columns of one table. Tables may stand side by side, each within its own `span`.
#[derive(Clone, Debug)]
struct Lane {
    description: u32,
    action: Option<u32>,
    deck: Option<(u32, bool)>,
    sums: Vec<Sums>,
    span: Range<u32>,
}

/// A sheet that holds cards.
#[derive(Debug)]
pub(in super::super) struct CardSheet {
    pub(super) tables: Vec<Table>,
    /// The keys of whatever could name a deck.
    titles: Vec<String>,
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
    let descriptions =
        headed(row, &DESCRIPTION[..DESCRIPTION.len() - if actions.is_empty() { 2 } else { 0 }]);
    // A card's row may say "Action" and "Card" too, in columns of somebody's own.
    let says = |cell: &&Cell| {
        Some(&cell.at.column) < descriptions.first() || cell.text.contains(char::is_numeric)
    };
    let is_card =
        || row.cells.iter().take(8).filter(says).any(|cell| wording::seems_card(&cell.text));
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
        sums: Vec::new(),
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

    /// The same with the columns that the rows show, beyond those that the heading names.
    fn completed(&self, heading: &Row, rows: &[Row]) -> Self {
        let sure = self.deck.filter(|&(_, is_sure)| is_sure);
        let shown =
            columns::deck(rows).filter(|&at| at != self.description && Some(at) != self.action);
        // A "type" that names no deck says what the card does.
        let kind = headed(heading, &["type"])
            .pop()
            .filter(|&at| Some(at) != shown && self.action.is_none());
        let kind = kind.filter(|&at| {
            rows.iter().filter_map(|row| row.get(at)).any(|it| entry::is_code(&it.text))
        });
        Self {
            action: self.action.or(kind),
            deck: sure.or(shown.map(|at| (at, true))).or(self.deck.filter(|it| Some(it.0) != kind)),
            sums: columns::sums(rows, self.description, headed(heading, &SUM).pop()),
            ..self.clone()
        }
    }

    fn headings(&self, row: &Row) -> Vec<Cell> {
        let columns =
            [Some(self.description), self.action, self.deck.filter(|it| it.1).map(|it| it.0)];
        let columns = columns.into_iter().flatten().chain(self.sums.iter().map(|it| it.column));
        columns.filter_map(|column| row.get(column).cloned()).collect()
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
                figure: self.sums.iter().find_map(|it| {
                    Some((get(Some(it.column)).filter(|it| !it.is_filler())?, it.is_signed))
                }),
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
        if !needs_action && !tables.iter().any(|table| seem_cards(&table.entries, &sheet.place)) {
            tables = vec![bare_table(sheet)?];
        }
        let mut titles: Vec<&str> = Vec::new();
        for table in &tables {
            let in_rows =
                table.entries.iter().flat_map(|entry| entry.deck.iter().chain(&entry.alone));
            let cells = table.titles.iter().chain(in_rows).filter_map(|cell| cell.name().ok());
            titles.extend(cells.take(1000));
        }
        let names: Vec<String> = sheet.place.names().collect();
        titles.extend(names.iter().map(String::as_str));
        titles.sort_unstable();
        titles.dedup();
        let titles = titles.into_iter().take(1000).map(text::key).collect();
        Some(Self { tables, titles })
    }

    pub(in super::super) fn place(&self) -> &Place {
        &self.tables[0].place
    }

    pub(in super::super) fn has_heading(&self) -> bool {
        self.tables[0].has_heading
    }

    pub(in super::super) fn headings(&self) -> impl Iterator<Item = &Cell> {
        self.tables.iter().flat_map(|table| &table.headings)
    }

    /// Whether it has any card, and so is more than a template.
    pub(in super::super) fn has_cards(&self) -> bool {
        let mut entries = self.tables.iter().flat_map(|table| &table.entries);
        entries.any(|entry| match (&entry.description, &entry.action) {
            (Some(_), Some(_)) => true,
            (Some(_), None) if entry.figure.is_some() => true,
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
            let is_alone = lanes.len() == 1;
            let lane = &if is_alone {
                lane.completed(&rows[*at], &rows[at + 1..end])
            } else {
                lane.clone()
            };
            let titles = rows[above..*at].iter().rev().flat_map(|row| lane.cells(row));
            tables.push(Table {
                place: rows[*at].place(lane.description),
                titles: titles.take(20).cloned().collect(),
                headings: lane.headings(&rows[*at]),
                entries: lane.entries(&rows[at + 1..end], None),
                has_heading: true,
                deck_heading: lane.deck.and_then(|(column, _)| rows[*at].get(column).cloned()),
                has_deck_column: lane.deck.is_some_and(|(_, is_sure)| is_sure),
            });
        }
        above = end;
    }
    tables
}

/// Whether most entries say what a card might. Under a deck's name less is asked of them.
fn seem_cards(entries: &[Entry], sheet: &Place) -> bool {
    let is_titled = is_called_cards(sheet);
    let is_card = |entry: &&Entry| {
        entry.description.iter().chain(&entry.action).any(|cell| wording::seems_card(&cell.text))
            || (is_titled && entry.figure.is_some())
    };
    let (cards, all) = (entries.iter().take(100).filter(is_card).count(), entries.len().min(100));
    if is_titled { cards >= 1 && cards * 2 >= all } else { cards >= 2 && cards * 3 >= all * 2 }
}

/// A table with no heading, or with one in words that are not known.
fn bare_table(sheet: &Sheet) -> Option<Table> {
    let is_label = |cell: &Cell| {
        !cell.is_number() && cell.text.split(' ').count() <= 2 && !wording::seems_card(&cell.text)
    };
    let first =
        sheet.rows.first().filter(|row| row.cells.len() > 1 && row.cells.iter().all(is_label));
    let rows = &sheet.rows[usize::from(first.is_some())..];
    let (description, action) = columns::description_and_action(rows)?;
    let deck = columns::deck(rows).map(|column| (column, true));
    let sums = columns::sums(rows, description, first.and_then(|row| headed(row, &SUM).pop()));
    let lane = Lane { description, action, deck, sums, span: 0..u32::MAX };
    let entries = lane.entries(rows, None);
    seem_cards(&entries, &sheet.place).then(|| Table {
        place: sheet.place.clone(),
        titles: Vec::new(),
        headings: first.map(|row| lane.headings(row)).unwrap_or_default(),
        entries,
        has_heading: false,
        deck_heading: None,
        has_deck_column: deck.is_some(),
    })
}
