//! Finding the tables of cards on a sheet, and the titles that name their decks.

use std::ops::Range;

use super::title::{Usual, is_title_of};
use super::wording::seems_card;
use crate::edition::sheet::{Basis, Cell, Heading, Line, Place, Role, Row, Sheet, guess, text};

/// The headings of each column, the best first.
const DESCRIPTION: &str = "description descriptions carddescription cardtext text wording message";
const ACTION: &str = "action actions cardaction effect cardeffect actiontype";
const AMOUNT: &str = "amount value sum money cash";
const DECK: &str = "deck deckname pile";

/// More tables than this on one sheet are not looked for.
const MAX_TABLES: usize = 64;

/// The cards under one heading.
#[derive(Debug)]
pub(super) struct Table {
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
    pub fn lines(&self) -> impl Iterator<Item = Line<'_>> + Clone {
        self.rows.iter().map(|row| Line { row, heading: &self.heading })
    }
}

/// A sheet that holds cards.
#[derive(Debug)]
pub(in crate::edition::sheet) struct CardSheet {
    pub(super) tables: Vec<Table>,
    /// Whether it is more than a template.
    pub has_cards: bool,
    /// The keys of whatever could name a deck.
    titles: Vec<String>,
}

/// The tables that a row heads. They may stand side by side, each within its own span of columns.
fn lanes(row: &Row, index: usize, needs_action: bool) -> Vec<(Heading, Range<u32>)> {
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
    let (decks, sums) = (headed(&[DECK, "cardtype type"]), headed(&[AMOUNT]));
    let all = [
        (Role::Description, &texts),
        (Role::Action, &actions),
        (Role::Deck, &decks),
        (Role::Amount, &sums),
    ];
    let heading = |lane| {
        let columns = all.iter().filter_map(|(role, at)| Some((*role, *at.get(lane)?))).collect();
        Heading { rows: index..index + 1, columns, ..Heading::default() }
    };
    (0..texts.len()).map(|lane| (heading(lane), start(lane)..start(lane + 1))).collect()
}

/// The rows that head both descriptions and actions.
pub(in crate::edition::sheet) fn heading_rows(sheet: &Sheet) -> impl Iterator<Item = usize> {
    (0..sheet.rows.len()).filter(|&index| !lanes(&sheet.rows[index], index, true).is_empty())
}

/// The columns of a sheet's first table of cards: by its headings, or else by what they hold.
pub(in crate::edition::sheet) fn heading(sheet: &Sheet) -> Option<Heading> {
    let needs_action = heading_rows(sheet).next().is_some();
    let mut all = sheet.rows.iter().enumerate().flat_map(|(at, row)| lanes(row, at, needs_action));
    // "Description" heads many things, so without "Action" the rows must look like cards.
    let has_cards = |it: &Heading| CardSheet::new(sheet, it.clone()).tables.iter().any(seems_cards);
    all.next().map(|lane| lane.0).filter(|it| needs_action || has_cards(it)).or_else(|| {
        let bare =
            guess::cards(&sheet.rows, Heading { basis: Basis::Content, ..Heading::default() });
        Some(bare).filter(|it| !guess::top(sheet).1 && has_cards(it))
    })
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
    if is_called(&table.place) {
        cards >= 1 && cards * 2 >= all
    } else {
        cards >= 2 && cards * 3 >= all * 2
    }
}

/// Whether a row is surely a card, or else its one cell, which may be a card or a remark.
pub(super) fn lone(line: Line<'_>) -> Option<Result<(), &Cell>> {
    // A payment may have its sum in a column that is not known.
    let has_sum = |only: &Cell| {
        let is_payment =
            || line.filled(Role::Amount).is_some() || text::has(&only.words(), "pay collect");
        line.row.cells.iter().any(Cell::is_number) && is_payment()
    };
    match sides(line)[..] {
        [] => None,
        [only] if !has_sum(only) && line.meaning(only).is_none() => Some(Err(only)),
        _ => Some(Ok(())),
    }
}

impl CardSheet {
    /// The sheet whose first table has this heading.
    pub fn new(sheet: &Sheet, first: Heading) -> Self {
        let (rows, needs_action) = (&sheet.rows, heading_rows(sheet).next().is_some());
        let headed = |(at, row): (usize, &Row)| match first.basis {
            Basis::Headings => lanes(row, at, needs_action),
            _ if first.rows.is_empty() && at > 0 => Vec::new(),
            _ if first.rows.is_empty() => vec![(first.clone(), 0..u32::MAX)],
            _ if !row.repeats(&rows[first.rows.start]) => Vec::new(),
            _ => vec![(Heading { rows: at..at + 1, ..first.clone() }, 0..u32::MAX)],
        };
        let all: Vec<_> = rows
            .iter()
            .enumerate()
            .map(headed)
            .filter(|it| !it.is_empty())
            .take(MAX_TABLES)
            .collect();
        let (mut tables, mut above) = (Vec::new(), 0);
        for (index, lanes) in all.iter().enumerate() {
            let Range { start, end: body } = lanes[0].0.rows;
            let next = all.get(index + 1).map(|next| next[0].0.rows.start);
            let end = next.map_or(rows.len(), |next| next - titles(&rows[start..=next], lanes));
            for (mut heading, span) in lanes.iter().cloned() {
                let within = |rows: &[Row]| -> Vec<Row> {
                    let own = |row: &Row| {
                        row.cells
                            .iter()
                            .filter(|it| span.contains(&it.at.column))
                            .cloned()
                            .collect()
                    };
                    rows.iter()
                        .map(|row| Row { cells: own(row) })
                        .filter(|it| !it.cells.is_empty())
                        .collect()
                };
                let cells = |rows| within(rows).into_iter().rev().flat_map(|row| row.cells);
                let (own, text) = (within(&rows[body..end]), heading.get(Role::Description));
                if heading.basis == Basis::Headings {
                    guess::usual_decks(&own, &mut heading);
                }
                let place = text
                    .filter(|_| start < body)
                    .map_or(sheet.place.clone(), |at| rows[start].place(at));
                let (titles, labels) = (
                    cells(&rows[above..start]).take(20).collect(),
                    cells(&rows[start..body]).collect(),
                );
                tables.push(Table { place, titles, heading, labels, rows: own });
            }
            above = end;
        }
        let lines = || tables.iter().flat_map(Table::lines);
        let has_cards =
            lines().filter_map(lone).any(|it| it.err().is_none_or(|it| seems_card(&it.text)));
        let in_rows = lines().filter_map(|line| line.cell(Role::Deck).or(alone(line)));
        let cells = tables.iter().flat_map(|table| &table.titles).chain(in_rows).take(1000);
        let titles =
            cells.map(|cell| cell.key.clone()).chain(sheet.place.names().map(|it| text::key(&it)));
        Self { titles: titles.collect(), tables, has_cards }
    }

    pub fn place(&self) -> Option<&Place> {
        self.tables.first().map(|table| &table.place)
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
fn titles(rows: &[Row], lanes: &[(Heading, Range<u32>)]) -> usize {
    let is_titled =
        |cell: &Cell| ["cards", "data", "deck"].iter().any(|end| cell.key.ends_with(end));
    let is_title = |row: &&Row| {
        let mut all = lanes.iter().filter_map(|(heading, _)| lone(Line { row, heading }));
        all.all(|it| it.is_err_and(|only| !seems_card(&only.text) || is_titled(only)))
    };
    // Whatever it says, a lone cell between a blank row and a heading is a title.
    let is_set_off = matches!(rows, [.., before, last, next] if last.cells.len() == 1 && !last.follows(before) && next.follows(last));
    rows[1..rows.len() - 1].iter().rev().take(3).take_while(is_title).count().max(is_set_off.into())
}
