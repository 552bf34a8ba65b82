//! Telling a table's columns from what they hold, so that its headings may be in any language.

use std::collections::{BTreeMap, BTreeSet};

use super::cards::{Usual, seems_card};
use super::{Basis, Cell, Heading, Holds, Role, Row, Sheet, board, grid, text};
use crate::edition::{MAX_SQUARES, Money};

type Columns<'a> = BTreeMap<u32, Vec<&'a Cell>>;

/// The rows that are looked at: those that are more than a title, or all of them if none is.
/// A larger table would take long and add nothing.
fn sample(rows: &[Row]) -> Vec<&Row> {
    let rows = rows.iter().take(2 * MAX_SQUARES).filter(|row| row.cells.len() <= 64);
    let width = if rows.clone().any(|row| row.cells.len() > 1) { 2 } else { 1 };
    rows.filter(|row| row.cells.len() >= width).collect()
}

fn mostly(cells: &[&Cell], test: impl Fn(&Cell) -> bool) -> bool {
    cells.iter().filter(|cell| test(cell)).count() * 2 > cells.len()
}

fn variety(cells: &[&Cell]) -> usize {
    cells.iter().map(|cell| &cell.text).collect::<BTreeSet<_>>().len()
}

/// A cell's sum, even if it will be refused for its full stop.
fn roughly(cell: &Cell) -> Option<Money> {
    cell.amount().or_else(|_| text::amount(&cell.text.replace('.', ""))).ok()
}

/// Gives a role to the first column that is still free and passes a test.
fn offer(heading: &mut Heading, role: Role, among: &Columns, test: impl Fn(&[&Cell]) -> bool) {
    let found = among.iter().find(|(at, cells)| heading.role(**at).is_none() && test(cells));
    heading.offer(role, found.map(|it| *it.0));
}

/// What a sheet that was not understood may have been meant as. The standard board or cards must
/// then not be played in its place.
pub(super) fn holds(sheet: &Sheet) -> Holds {
    let rows = sample(&sheet.rows);
    let is_property = |row: &&&Row| {
        (2..row.cells.len()).contains(&row.cells.iter().filter(|it| it.is_number()).count())
    };
    // A few sentences in English may be somebody's notes, but not in a table.
    let is_table = top(sheet).1 || rows.iter().all(|row| row.cells.len() > 2);
    let is_prose = |cells: &Vec<&Cell>| match is_table {
        true => cells.len() > 2 && mostly(cells, |cell| cell.text.split(' ').count() > 2),
        false => {
            cells.iter().filter(|it| it.text.contains(' ') && seems_card(&it.text)).count() > 3
        }
    };
    let is_cards = grid::columns(rows.iter().copied()).values().any(is_prose);
    match rows.iter().filter(is_property).count() {
        _ if lists_squares(sheet) || board(&sheet.rows, Heading::new(0..0, Basis::Content)).1 => {
            Holds::Board
        }
        _ if is_cards => Holds::Cards,
        4.. => Holds::Board,
        _ => Holds::Other,
    }
}

/// Whether a column names square after square, with Go and a jail among them.
pub(super) fn lists_squares(sheet: &Sheet) -> bool {
    let rows = sample(&sheet.rows);
    let has_card = |row: &&&Row| row.cells.iter().any(|cell| seems_card(&cell.text));
    let is_names = |cells: &Vec<&Cell>| {
        cells.len() >= 8.max(rows.len() * 3 / 4)
            && cells.iter().any(|cell| cell.is("go start"))
            && cells.iter().any(|cell| cell.key.contains("jail"))
    };
    grid::columns(rows.iter().copied()).values().any(is_names)
        && rows.iter().filter(has_card).count() * 2 < rows.len()
}

/// The first row that is about as wide as the table, and whether it seems to be headings.
pub(super) fn top(sheet: &Sheet) -> (usize, bool) {
    let widest = sample(&sheet.rows).iter().map(|row| row.cells.len()).max().unwrap_or(0);
    let Some(top) = sheet.rows.iter().position(|row| row.cells.len() * 2 > widest) else {
        return (0, false);
    };
    let below = grid::columns(sample(&sheet.rows[top + 1..]));
    let is_label = |cell: &Cell| {
        let mut others = below.get(&cell.at.column).into_iter().flatten();
        !cell.is_number() && !seems_card(&cell.text) && others.all(|other| other.key != cell.key)
    };
    (top, widest > 1 && sheet.rows[top].cells.iter().all(is_label))
}

/// A board's heading with the columns that it lacks, and whether some rows are plainly streets.
/// Where content leaves a choice, the client's order decides.
pub(super) fn board(rows: &[Row], mut heading: Heading) -> (Heading, bool) {
    let (rows, this) = (sample(rows), &mut heading);
    let sums = |row: &Row| row.cells.iter().filter(|it| it.is_number() && !it.is_filler()).count();
    let most = rows.iter().map(|row| sums(row)).max().unwrap_or(0);
    let streets: Vec<&Row> = rows.iter().copied().filter(|row| sums(row) >= most.min(7)).collect();
    let (all, mut full) = (grid::columns(rows.iter().copied()), grid::columns(streets.clone()));
    full.retain(|_, cells| cells.len() * 2 > streets.len() && !mostly(cells, Cell::is_filler));
    let (numbers, texts): (Columns, Columns) =
        full.clone().into_iter().partition(|(_, cells)| mostly(cells, Cell::is_number));
    let total = |at: &u32| full[at].iter().filter_map(|cell| roughly(cell)).sum::<Money>();
    let free = |this: &Heading, among: &Columns| -> Vec<u32> {
        among.keys().copied().filter(|&at| this.role(at).is_none()).collect()
    };

    offer(this, Role::Position, &all, |cells| is_positions(cells, rows.len()));
    let mut figures: Vec<u32> = numbers.keys().copied().collect();
    figures.retain(|&at| this.role(at).is_none_or(|role| Role::RENTS.contains(&role)));
    let rising = figures
        .windows(6)
        .find(|six| six.iter().map(total).is_sorted() && total(&six[0]) * 4 < total(&six[5]));
    if let Some(six) = rising.filter(|_| Role::RENTS.iter().any(|&it| this.get(it).is_none())) {
        this.columns.retain(|(role, _)| !Role::RENTS.contains(role));
        this.columns.extend(Role::RENTS.into_iter().zip(six.iter().copied()));
    }
    let lists_rents = |cell: &Cell| cell.rents().is_ok_and(|rents| rents.len() > 4);
    offer(this, Role::Rent, &all, |cells| cells.iter().any(|cell| lists_rents(cell)));
    this.offer(Role::Price, free(this, &numbers).into_iter().rev().max_by_key(total));
    offer(this, Role::ForSale, &texts, |cells| mostly(cells, |cell| cell.is(board::YES)));
    this.offer(Role::Name, free(this, &texts).into_iter().rev().max_by_key(|at| variety(&all[at])));
    // Streets are all of one kind, and every other square has a kind too.
    let of_all = |cells: &[&Cell]| {
        Some(&all[&cells[0].at.column])
            .filter(|it| it.len() * 8 >= rows.len() * 7 && !it.iter().any(|it| it.is_filler()))
    };
    let is_kinds =
        |cells: &[&Cell]| variety(cells) == 1 && of_all(cells).is_some_and(|it| variety(it) > 2);
    offer(this, Role::Kind, &texts, is_kinds);
    offer(this, Role::Group, &texts, |cells| of_all(cells).is_none_or(|it| variety(it) > 2));
    // A house costs the same all through a group. A mortgage's value seldom does, and is half the price.
    let (group, price) =
        (this.get(Role::Group), this.get(Role::Price).filter(|at| full.contains_key(at)));
    let is_house = |at: &u32| {
        let cost =
            |row: &&'_ Row| Some((row.get(group?)?.key.clone(), row.get(*at)?.amount().ok()?));
        let by_group: BTreeMap<_, _> = streets.iter().filter_map(cost).collect();
        streets.iter().all(|row| {
            cost(row).is_some_and(|(it, cost)| by_group[&it] == cost && cost.pounds() >= 10)
        }) && Some(total(at) * 2) != price.as_ref().map(total)
    };
    this.offer(Role::HouseCost, free(this, &numbers).into_iter().find(is_house));
    let sparse: Columns =
        all.clone().into_iter().filter(|(at, _)| !full.contains_key(at)).collect();
    offer(this, Role::Action, &sparse, |cells| !mostly(cells, Cell::is_number));
    offer(this, Role::Amount, &sparse, |cells| cells.iter().all(|cell| cell.is_number()));
    let is_whole = [Role::Name, Role::Group, Role::Price].iter().all(|&it| this.get(it).is_some());
    (heading, rising.is_some() && is_whole && rows.len() >= 4)
}

/// Whether a column numbers the rows.
fn is_positions(cells: &[&Cell], rows: usize) -> bool {
    let numbers: Vec<&Cell> = cells.iter().copied().filter(|cell| cell.is_number()).collect();
    numbers.len() * 2 > rows
        && variety(&numbers) * 10 >= numbers.len() * 9
        && mostly(&numbers, |cell| cell.amount().is_ok_and(|it| it.pounds() <= MAX_SQUARES as u64))
        && numbers.iter().any(|cell| cell.is("0 1"))
}

/// The column that names a usual deck in most rows. By itself "OK" is more likely a proof-reader's.
pub(super) fn usual_decks(rows: &[Row], heading: &mut Heading) {
    let rows = sample(rows);
    offer(heading, Role::Deck, &grid::columns(rows.clone()), |cells| {
        cells.len() * 2 > rows.len()
            && mostly(cells, |cell| Usual::abbreviated(&cell.text).is_some())
            && cells.iter().any(|cell| cell.key != "ok")
    });
}

/// A heading for cards, with the columns that it lacks. Those that could change a sum or a
/// square are offered only to a person, who can say no.
pub(super) fn cards(rows: &[Row], mut heading: Heading) -> Heading {
    let this = &mut heading;
    usual_decks(rows, this);
    let (count, all) = (sample(rows).len(), grid::columns(sample(rows)));
    let mut texts = all.clone();
    texts.retain(|_, cells| !mostly(cells, Cell::is_number));
    let is_code = |cell: &Cell| cell.text.contains(|c: char| c.is_ascii_digit() || c == '_');
    let is_repetitive =
        |cells: &[&Cell]| cells.len() == count && variety(cells) <= 4.min(count / 2);
    offer(this, Role::Description, &texts, |cells| {
        (mostly(cells, |cell| cell.text.contains(' '))
            && (texts.len() < 3 || !is_repetitive(cells)))
            || (variety(cells) == cells.len() && !cells.iter().any(|cell| is_code(cell)))
    });
    let cards = |cells: &[&Cell]| cells.iter().filter(|it| seems_card(&it.text)).count();
    let others = texts.iter().rev().filter(|(at, _)| this.role(**at).is_none());
    let action = others.max_by_key(|(_, it)| (cards(it), it.len(), variety(it))).map(|it| *it.0);
    this.offer(Role::Action, action);
    if this.basis == Basis::Answers {
        offer(this, Role::Deck, &texts, is_repetitive);
        let is_sums = |cells: &[&Cell]| {
            mostly(cells, Cell::is_number) && !(cells.len() == count && is_positions(cells, count))
        };
        offer(this, Role::Amount, &all, is_sums);
        offer(this, Role::Destination, &all, |cells| cells.len() < count);
    }
    heading
}
