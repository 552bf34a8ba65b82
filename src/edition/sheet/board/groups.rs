//! Colour groups: their building prices and their colours.

use std::ops::Range;

use super::kind::Kind;
use super::{Board, colour};
use crate::edition::remark::Site;
use crate::edition::sheet::text::{self, Word};
use crate::edition::sheet::{Cause, Cell, Problem, Problems, Reading, Role, Row};
use crate::edition::{Colour, Draft, Group, GroupId, Money, SquareKind};

pub(super) const GROUP: &str = "group groups groupname colourgroup colorgroup propertygroup";
pub(super) const SET: &str = "set sets colourset colorset";
pub(super) const COLOUR: &str = "colour color groupcolour groupcolor";
pub(super) const HOUSE_COST: &str =
    "house housecost housecosts houseprice costperhouse priceperhouse costofahouse costhouse";
const HOTEL_COST: &str = "hotel hotels hotelcost hotelcosts hotelprice costperhotel priceperhotel \
                          costofahotel costhotel";

/// A row that prices or colours some groups: in a table of them, or a street's own.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry<'a> {
    names: &'a Cell,
    house: Option<&'a Cell>,
    hotel: Option<&'a Cell>,
    colour: Option<&'a Cell>,
}

impl<'a> Entry<'a> {
    /// The headings of a table of groups, if the row has them to the right of column `edge`.
    fn headings(row: &'a Row, edge: Option<u32>) -> Option<Self> {
        let find = |test: fn(&Cell) -> bool| {
            row.cells.iter().find(|it| Some(it.at.column) > edge && test(it))
        };
        let (group, colour) = (find(heads_names), find(|cell| cell.is(COLOUR)));
        let names = group.or(colour)?;
        let house = find(|cell| cell.is(HOUSE_COST) || cell.is("houses"));
        let entry =
            Self { names, house, hotel: find(|it| it.is(HOTEL_COST)), colour: group.and(colour) };
        house.or(entry.colour).map(|_| entry)
    }

    fn cells(&self) -> [Option<&'a Cell>; 4] {
        [Some(self.names), self.house, self.hotel, self.colour]
    }

    fn mark(&self) {
        self.cells().into_iter().flatten().for_each(Cell::mark);
    }

    /// The groups that it is for, in order. A list such as "Brown, Blue" may also be one name.
    fn groups(&self, keys: &[&str]) -> Vec<usize> {
        let find = |key: &str| keys.iter().position(|known| *known == key).map(|group| vec![group]);
        let in_part = |part: &str| {
            let words = text::words(part);
            let joined =
                words.split(|word| word.is("and")).filter_map(|it| find(&text::key_of(it)));
            find(&text::key(part)).unwrap_or_else(|| joined.flatten().collect())
        };
        let parts = self.names.sentence().unwrap_or_default().split([',', ';', '/', '+', '、']);
        find(&self.names.key).unwrap_or_else(|| parts.flat_map(in_part).collect())
    }
}

/// Whether a table of groups begins in this row, to the right of column `edge`.
pub(super) fn is_heading(row: &Row, edge: Option<u32>) -> bool {
    Entry::headings(row, edge).is_some()
}

pub(super) fn heads_names(cell: &Cell) -> bool {
    cell.is(GROUP) || cell.is(SET)
}

/// The entries of the tables of groups among these rows. In the rows of `heading`, and of squares,
/// a table must begin to the right of the board, whose last column is `edge`.
pub(super) fn tables(rows: &[Row], heading: Range<usize>, edge: Option<u32>) -> Vec<Entry<'_>> {
    let (mut entries, mut table) = (Vec::new(), None);
    for (index, row) in rows.iter().enumerate() {
        let is_heading = heading.contains(&index);
        let edge = edge.filter(|_| is_heading || row.cells[0].is_number());
        if let Some(headings) = Entry::headings(row, edge) {
            table.insert(headings).mark();
        } else if let Some(headings) = table.filter(|_| !is_heading) {
            let [names, house, hotel, colour] = headings.cells().map(|it| row.get(it?.at.column));
            entries.extend(names.map(|names| Entry { names, house, hotel, colour }));
        }
    }
    entries
}

impl Board<'_> {
    /// Reads the groups of the streets into the draft, in the order of the table that prices them.
    pub(super) fn read_groups(&self, table: &[Entry<'_>], reading: &mut Reading<'_>) {
        let Self { lines, kinds, .. } = self;
        let Reading { draft, standard, sites, problems, .. } = reading;
        let (mut firsts, mut own) = (Vec::<(&Cell, usize)>::new(), Vec::new());
        for (index, line) in lines.iter().enumerate().filter(|it| kinds[it.0] == Some(Kind::Street))
        {
            let Some(names) = line.cell(Role::Group) else { continue };
            firsts.extend(firsts.iter().all(|it| it.0.key != names.key).then_some((names, index)));
            let [house, hotel, colour] =
                [Role::HouseCost, Role::HotelCost, Role::Colour].map(|it| line.filled(it));
            own.push(Entry { names, house, hotel, colour });
        }
        let keys: Vec<&str> = firsts.iter().map(|(first, _)| first.key.as_str()).collect();
        let (mut entries, mut order) = (vec![Vec::new(); keys.len()], Vec::new());
        for entry in table.iter().take(1000).chain(&own) {
            for group in entry.groups(&keys) {
                order.extend(entries[group].is_empty().then_some(group));
                entries[group].push(*entry);
                entry.mark();
            }
        }
        let is_priced = entries.iter().flatten().any(|entry| entry.house.is_some());
        let has_hotels = entries.iter().flatten().any(|entry| entry.hotel.is_some());
        let colours: Vec<_> =
            order.iter().map(|&it| colour_of(firsts[it].0, &entries[it], problems)).collect();
        let mut taken: Vec<_> = colours.iter().flatten().copied().collect();
        for ((id, group), colour) in (0..).map(GroupId::new).zip(order).zip(colours) {
            let ((name, index), entries) = (firsts[group], &entries[group]);
            let usual = usual_prices(name, index * standard.squares.len() / lines.len(), standard);
            let prices = match usual.filter(|_| !is_priced) {
                Some((house, hotel)) => Some((house, Some(hotel), name)),
                None => problems.check(name.value().and(prices(name, entries, table))),
            };
            if let Some((_, None, cell)) = prices {
                let place = if has_hotels { cell.place() } else { cell.place().whole() };
                let advice = "it was taken to be a house's";
                problems.add(Cause::Assumed, &place, "no hotel price is given", advice);
            }
            let (house, hotel) = prices.map(|it| (it.0, it.1.unwrap_or(it.0))).unwrap_or_default();
            taken.push(colour.unwrap_or_else(|| colour::unlike(&taken)));
            draft.groups.push(Group::new(&name.text, taken[taken.len() - 1], house, hotel));
            let cells = [name].into_iter().chain(entries.iter().find_map(|entry| entry.hotel));
            sites.extend(cells.map(|cell| (Site::Group(id), cell.place())));
        }
        if !is_priced && !firsts.is_empty() {
            let prices = draft.groups.iter().map(|it| format!("{} {}", it.name, it.house.pounds()));
            let advice =
                format!("the standard notes were assumed ({})", crate::text::listed(prices));
            let found = "no table gives the prices of houses";
            problems.add(Cause::Assumed, &self.sheet.place, found, advice);
        }
    }
}

fn colour_of(name: &Cell, entries: &[Entry<'_>], problems: &mut Problems) -> Option<Colour> {
    let mut chosen = None;
    for cell in entries.iter().filter_map(|entry| entry.colour) {
        problems.push(match colour::parse(&cell.text) {
            Some(colour) if *chosen.get_or_insert(colour) == colour => continue,
            Some(_) => {
                cell.problem(Cause::Disagreement, "is its second colour", "the first is used")
            }
            None => cell.problem(Cause::Ignored, "is not a colour", "write one as teal or #1F8A8A"),
        });
    }
    let read = if name.text.starts_with('#') { colour::parse } else { colour::named };
    chosen.or_else(|| read(&name.text))
}

/// The prices of the standard group of that name, or else of the next from that square on.
fn usual_prices(name: &Cell, index: usize, standard: &Draft) -> Option<(Money, Money)> {
    let namesake = standard.groups.iter().find(|group| text::same(&group.name, &name.text));
    let neighbour = standard.squares.iter().skip(index).find_map(|square| {
        let SquareKind::Street { group, .. } = square.kind else { return None };
        standard.groups.get(group.index())
    });
    namesake.or(neighbour).map(|group| (group.house, group.hotel))
}

/// A group's price for a house, for a hotel if it has one, and the cell of the first.
fn prices<'a>(
    name: &Cell,
    entries: &[Entry<'a>],
    table: &[Entry<'_>],
) -> Result<(Money, Option<Money>, &'a Cell), Problem> {
    let houses = entries.iter().filter_map(|entry| entry.house);
    let Some((house, cell)) = agreed(houses, |cell| cell.money("the house price"))? else {
        let listed = table.iter().take(100).filter_map(|entry| entry.names.sentence().ok());
        let others = listed.flat_map(|it| it.split(',')).filter(|it| !text::same(it, &name.text));
        let advice = text::suggest(&name.text, others.map(str::trim), "give the group one");
        return Err(name.problem(Cause::Square, "has no house price", advice));
    };
    let hotels = entries.iter().filter_map(|entry| entry.hotel);
    Ok((house, agreed(hotels, |cell| hotel_price(cell, house))?.map(|it| it.0), cell))
}

/// The one price that all these cells give, and the first of them.
fn agreed<'a>(
    cells: impl Iterator<Item = &'a Cell>,
    read: impl Fn(&Cell) -> Result<Money, Problem>,
) -> Result<Option<(Money, &'a Cell)>, Problem> {
    let mut agreed = None;
    for cell in cells {
        let price = read(cell)?;
        let (first, other) = *agreed.get_or_insert((price, cell));
        if price != first {
            let (first, other) =
                (cell.currency.write(first), other.place().seen_from(&cell.place()));
            let found = format!("contradicts the {first} of {other}");
            return Err(cell.problem(Cause::Value, found, "give a group one price"));
        }
    }
    Ok(agreed)
}

/// The last payment for a hotel: from "£50", "£50 + 4 houses" or "5 houses".
fn hotel_price(cell: &Cell, house: Money) -> Result<Money, Problem> {
    let mut words = cell.words();
    words.retain(|word| !word.is("plus and"));
    let are_houses =
        |count: &Word, noun: &Word, many| count.count() == Some(many) && noun.is("houses");
    match &words[..] {
        [five, houses] if are_houses(five, houses, 5) => Ok(house),
        [sum, four, houses] | [four, houses, sum] if are_houses(four, houses, 4) => {
            let sum = sum.number.unwrap_or(Err(text::Fault::NotANumber));
            sum.map_err(|fault| cell.faulty("the hotel price", fault))
        }
        _ => cell.money("the hotel price"),
    }
}
