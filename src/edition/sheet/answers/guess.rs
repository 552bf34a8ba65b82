//! Best guesses at a table's columns, for a person to accept or correct. They go by what the
//! columns hold, so the headings may be in any language.

use std::collections::{BTreeMap, BTreeSet};

use crate::edition::sheet::cards::{Usual, seems_card};
use crate::edition::sheet::likeness::{mostly, sample};
use crate::edition::sheet::{Cell, Heading, Role, Row, board, grid, text};
use crate::edition::{MAX_SQUARES, Money};

type Columns<'a> = BTreeMap<u32, Vec<&'a Cell>>;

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

/// Gives a board's heading the columns that it lacks. Where content leaves a choice, the client's
/// order decides.
pub(super) fn board(rows: &[Row], this: &mut Heading) {
    let rows = sample(rows);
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
}

/// Whether a column numbers the rows.
fn is_positions(cells: &[&Cell], rows: usize) -> bool {
    let numbers: Vec<&Cell> = cells.iter().copied().filter(|cell| cell.is_number()).collect();
    numbers.len() * 2 > rows
        && variety(&numbers) * 10 >= numbers.len() * 9
        && mostly(&numbers, |cell| cell.amount().is_ok_and(|it| it.pounds() <= MAX_SQUARES as u64))
        && numbers.iter().any(|cell| cell.is("0 1"))
}

/// The same for cards.
pub(super) fn cards(rows: &[Row], this: &mut Heading) {
    let (count, all) = (sample(rows).len(), grid::columns(sample(rows)));
    let mut texts = all.clone();
    texts.retain(|_, cells| !mostly(cells, Cell::is_number));
    let is_code = |cell: &Cell| cell.text.contains(|c: char| c.is_ascii_digit() || c == '_');
    let is_repetitive =
        |cells: &[&Cell]| cells.len() == count && variety(cells) <= 4.min(count / 2);
    offer(this, Role::Deck, &texts, |cells| {
        mostly(cells, |it| Usual::abbreviated(&it.text).is_some())
    });
    offer(this, Role::Description, &texts, |cells| {
        (mostly(cells, |cell| cell.text.contains(' '))
            && (texts.len() < 3 || !is_repetitive(cells)))
            || (variety(cells) == cells.len() && !cells.iter().any(|cell| is_code(cell)))
    });
    let cards = |cells: &[&Cell]| cells.iter().filter(|it| seems_card(&it.text)).count();
    let others = texts.iter().rev().filter(|(at, _)| this.role(**at).is_none());
    let action = others.max_by_key(|(_, it)| (cards(it), it.len(), variety(it))).map(|it| *it.0);
    this.offer(Role::Action, action);
    offer(this, Role::Deck, &texts, is_repetitive);
    let is_sums = |cells: &[&Cell]| {
        mostly(cells, Cell::is_number) && !(cells.len() == count && is_positions(cells, count))
    };
    offer(this, Role::Amount, &all, is_sums);
    offer(this, Role::Destination, &all, |cells| cells.len() < count);
}
