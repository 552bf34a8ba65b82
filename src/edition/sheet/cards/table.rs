//! Finding the tables of cards on a sheet, and the titles that name their decks.

use std::ops::Range;

use super::title::{Usual, is_title_of};
use super::wording::seems_card;
use crate::edition::sheet::{Basis, Cell, Heading, Line, Place, Role, Row, Sheet};
use crate::edition::sheet::{grid, likeness, text};

/// The headings of each column, the best first.
const DESCRIPTION: &str = "description descriptions carddescription cardtext text wording message";
const ACTION: &str = "action actions cardaction effect cardeffect actiontype";
const AMOUNT: &str = "amount value sum money cash";
const DECK: &str = "deck deckname pile";

/// More tables than this on one sheet are not looked for.
const MAX_TABLES: usize = 64;

/// A heading and its span of columns, as tables may stand side by side.
type Lane = (Heading, Range<u32>);

/// The cards under one heading.
#[derive(Debug)]
pub(in crate::edition::sheet) struct Table {
    pub place: Place,
    /// The cells above the heading, nearest first.
    pub titles: Vec<Cell>,
    pub heading: Heading,
    /// The cells of the heading.
    pub labels: Vec<Cell>,
    /// Without the cells of any table beside it.
    pub rows: Vec<Row>,
}

impl Table {
    /// The table that has these rows of a sheet, from its titles to its last card.
    fn new(sheet: &Sheet, rows: Range<usize>, (heading, span): Lane) -> Self {
        let own = |rows: Range<usize>| {
            let mut rows = sheet.rows[rows].to_vec();
            rows.iter_mut().for_each(|row| row.cells.retain(|it| span.contains(&it.at.column)));
            rows.into_iter().filter(|row| !row.cells.is_empty())
        };
        let titles = own(rows.start..heading.rows.start).rev().flat_map(|row| row.cells).take(20);
        let labels: Vec<_> = own(heading.rows.clone()).flat_map(|row| row.cells).collect();
        let rows: Vec<_> = own(heading.rows.end..rows.end).collect();
        let first = labels.iter().find(|it| Some(it.at.column) == heading.get(Role::Description));
        let place = first.map_or(sheet.place.clone(), Cell::place);
        Self { place, titles: titles.collect(), heading, labels, rows }
    }

    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> + Clone {
        self.rows.iter().map(|row| Line { row, heading: &self.heading })
    }
}

/// A sheet that holds cards.
#[derive(Debug)]
pub(in crate::edition::sheet) struct CardSheet {
    pub tables: Vec<Table>,
    /// Whether it is more than a template.
    pub has_cards: bool,
    /// The keys of whatever could name a deck.
    titles: Vec<String>,
}

/// The tables that a row heads.
fn lanes(row: &Row, index: usize, needs_action: bool) -> Vec<Lane> {
    let headed = |headings: &[&str]| -> Vec<u32> {
        let best = headings.iter().flat_map(|it| it.split(' ')).find(|it| row.find(it).is_some());
        let cells = row.cells.iter().filter(|cell| Some(&*cell.key) == best);
        cells.map(|cell| cell.at.column).take(MAX_TABLES).collect()
    };
    let actions = headed(&[ACTION]);
    let texts = headed(&[DESCRIPTION, if actions.is_empty() { "" } else { "card title" }]);
    // A card's row may say "Action" and "Card" too, in columns of somebody's own.
    let is_card = |cell: &Cell| {
        (Some(&cell.at.column) < texts.first() || text::has_digit(&cell.text))
            && seems_card(&cell.text)
    };
    let is_data = || row.cells[0].is_number() || row.cells.iter().take(8).any(is_card);
    if texts.is_empty() || (actions.is_empty() && needs_action) || is_data() {
        return Vec::new();
    }
    let start = |lane: usize| match texts.get(lane) {
        _ if lane == 0 => 0,
        Some(&column) => actions.get(lane).map_or(column, |&action| action.min(column)),
        None => u32::MAX,
    };
    let roles = [Role::Description, Role::Action, Role::Deck, Role::Amount];
    let all = [&texts, &actions, &headed(&[DECK, "cardtype type"]), &headed(&[AMOUNT])];
    let heading = |lane| {
        let columns = roles.into_iter().zip(all).filter_map(|it| Some((it.0, *it.1.get(lane)?)));
        Heading { columns: columns.collect(), ..Heading::new(index..index + 1, Basis::Headings) }
    };
    (0..texts.len()).map(|lane| (heading(lane), start(lane)..start(lane + 1))).collect()
}

/// The rows that head both descriptions and actions.
pub(in crate::edition::sheet) fn heading_rows(sheet: &Sheet) -> impl Iterator<Item = usize> {
    (0..sheet.rows.len()).filter(|&index| !lanes(&sheet.rows[index], index, true).is_empty())
}

/// The columns of a sheet's first table of cards: by its headings, or else by their order.
pub(in crate::edition::sheet) fn heading(sheet: &Sheet) -> Option<Heading> {
    let needs_action = heading_rows(sheet).next().is_some();
    let mut all = sheet.rows.iter().enumerate().flat_map(|(at, row)| lanes(row, at, needs_action));
    // "Description" heads many things, so without "Action" the rows must look like cards.
    let has_cards = |it: &Heading| CardSheet::new(sheet, it.clone()).tables.iter().any(seems_cards);
    let headed = all.next().map(|lane| lane.0).filter(|it| needs_action || has_cards(it));
    headed.or_else(|| in_order(sheet).filter(|it| !likeness::top(sheet).1 && has_cards(it)))
}

/// Descriptions in the first column of text, and actions in the next if there is one. A table that
/// begins with its decks' names is for a person to tell.
fn in_order(sheet: &Sheet) -> Option<Heading> {
    let texts = |row: &Row| {
        let columns = row.cells.iter().filter(|it| !it.is_number()).map(|it| it.at.column);
        Vec::from_iter([Role::Description, Role::Action].into_iter().zip(columns))
    };
    let columns = sheet.rows.iter().take(100).map(texts).rev().max_by_key(Vec::len)?;
    let first = grid::columns(likeness::sample(&sheet.rows)).remove(&columns.first()?.1)?;
    let are_decks = likeness::mostly(&first, |cell| Usual::abbreviated(&cell.text).is_some());
    (!are_decks).then(|| Heading { columns, ..Heading::new(0..0, Basis::Order) })
}

/// Whether a sheet or its file is named as one of cards would be.
pub(in crate::edition::sheet) fn is_called(place: &Place) -> bool {
    place.is_called("card deck") || place.names().any(|name| Usual::called(&name).is_some())
}

/// A card's description and its action, or whichever it has.
pub(super) fn sides(line: Line<'_>) -> Vec<&Cell> {
    [Role::Description, Role::Action].into_iter().filter_map(|role| line.cell(role)).collect()
}

/// Whether most rows say what a card might. Under a deck's name less is asked of them.
fn seems_cards(table: &Table) -> bool {
    let is_card = |line: &Line<'_>| sides(*line).iter().any(|cell| seems_card(&cell.text));
    let (cards, all) = (table.lines().take(100).filter(is_card).count(), table.rows.len().min(100));
    let (least, sixths) = if is_called(&table.place) { (1, 3) } else { (2, 4) };
    cards >= least && cards * 6 >= all * sixths
}

/// A row's description or action if it has only one of them, and so may be a remark.
pub(super) fn lone(line: Line<'_>) -> Option<&Cell> {
    let [only] = sides(line)[..] else { return None };
    // A payment may have its sum in a column that is not known.
    let is_paid = || line.filled(Role::Amount).is_some() || text::has(&only.words(), "pay collect");
    let has_sum = line.row.cells.iter().any(Cell::is_number) && is_paid();
    (!has_sum && line.meaning(only).is_none()).then_some(only)
}

/// Whether a row has all that a card needs, or else one cell that passes a test.
fn is_card(line: Line<'_>, test: impl Fn(&Cell) -> bool) -> bool {
    lone(line).map_or(!sides(line).is_empty(), test)
}

impl CardSheet {
    /// The sheet whose first table has this heading.
    pub fn new(sheet: &Sheet, first: Heading) -> Self {
        let (rows, needs_action) = (&sheet.rows, heading_rows(sheet).next().is_some());
        let only = |rows| vec![(Heading { rows, ..first.clone() }, 0..u32::MAX)];
        let headed = rows.iter().enumerate().map(|(at, row)| match first.basis {
            Basis::Headings => lanes(row, at, needs_action),
            Basis::Order | Basis::Answers if first.rows.is_empty() && at == 0 => only(0..0),
            Basis::Answers if !first.rows.is_empty() && row.repeats(&rows[first.rows.start]) => {
                only(at..at + 1)
            }
            Basis::Order | Basis::Answers => Vec::new(),
        });
        let all: Vec<_> = headed.filter(|lanes| !lanes.is_empty()).take(MAX_TABLES).collect();
        let (mut tables, mut above) = (Vec::new(), 0);
        for (index, lanes) in all.iter().enumerate() {
            let next = all.get(index + 1).map(|next| next[0].0.rows.start);
            let titles = |next| titles(&rows[lanes[0].0.rows.start..=next], lanes);
            let end = next.map_or(rows.len(), |next| next - titles(next));
            tables.extend(lanes.iter().map(|lane| Table::new(sheet, above..end, lane.clone())));
            above = end;
        }
        let lines = || tables.iter().flat_map(Table::lines);
        let has_cards = lines().any(|line| is_card(line, |only| seems_card(&only.text)));
        let in_rows = lines().filter_map(|line| line.cell(Role::Deck).or(alone(line)));
        let cells = tables.iter().flat_map(|table| &table.titles).chain(in_rows).take(1000);
        let names = sheet.place.names().map(|name| text::key(&name));
        Self {
            titles: cells.map(|cell| cell.key.clone()).chain(names).collect(),
            tables,
            has_cards,
        }
    }

    /// Marks the headings of the columns that are surely read.
    pub fn marked(self) -> Self {
        for Table { labels, heading, .. } in &self.tables {
            let is_read = |it: &&Cell| {
                heading.role(it.at.column).is_some()
                    && (heading.basis == Basis::Answers || !it.is("cardtype type"))
            };
            labels.iter().filter(is_read).for_each(Cell::mark);
        }
        self
    }

    /// Whether anything on the sheet calls a deck by this name.
    pub fn has_title(&self, name: &str) -> bool {
        let key = text::key(name);
        self.titles.iter().any(|title| is_title_of(title, &key))
    }
}

/// A row's cell if it has only one, which may be the title of a further deck.
pub(super) fn alone(line: Line<'_>) -> Option<&Cell> {
    line.row.cells.first().filter(|_| line.row.cells.len() == 1)
}

/// How many of the rows from one heading to the next are titles of the next.
fn titles(rows: &[Row], lanes: &[Lane]) -> usize {
    let is_titled = |it: &Cell| ["cards", "data", "deck"].iter().any(|end| it.key.ends_with(end));
    let is_plainly_card = |only: &Cell| seems_card(&only.text) && !is_titled(only);
    let has_card =
        |row| lanes.iter().any(|it| is_card(Line { row, heading: &it.0 }, is_plainly_card));
    let count = rows[1..rows.len() - 1].iter().rev().take(3).take_while(|it| !has_card(it)).count();
    let [.., before, last, next] = rows else { return count };
    // Whatever it says, a lone cell between a blank row and a heading is a title.
    count.max(usize::from(last.cells.len() == 1 && !last.follows(before) && next.follows(last)))
}
