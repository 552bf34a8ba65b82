//! Colour groups: their building prices and their colours.

use std::ops::Range;

use super::super::grid::{Cell, Row};
use super::super::problem::{Cause, Place, Problem, Problems, quoted};
use super::super::text;
use super::colour;
use super::heading::{COLOUR, Column, GROUP, HOTEL_PRICE, HOUSE_PRICE, SET};
use super::line::Line;
use crate::edition::{Colour, Draft, Group, GroupId, Money, SquareKind};

/// A row that prices or colours some groups: in a table of them, or a street's own.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry<'a> {
    names: &'a Cell,
    house: Option<&'a Cell>,
    hotel: Option<&'a Cell>,
    colour: Option<&'a Cell>,
}

impl<'a> Entry<'a> {
    /// The cells under the headings of a table of groups, if the row is such a table's first.
    /// Only cells to the right of `from` count.
    fn headings(row: &'a Row, from: Option<u32>) -> Option<Self> {
        let find = |lists: &[&str]| {
            let is_listed = |key| lists.iter().flat_map(|list| list.split(' ')).any(|it| it == key);
            row.cells.iter().find(|cell| Some(cell.at.column) > from && is_listed(&cell.key))
        };
        let (group, colour) = (find(&[GROUP, SET]), find(&[COLOUR]));
        let (house, hotel) = (find(&[HOUSE_PRICE, "houses"]), find(&[HOTEL_PRICE, "hotel hotels"]));
        let entry = Self { names: group.or(colour)?, house, hotel, colour: group.and(colour) };
        house.or(entry.colour).map(|_| entry)
    }

    fn cells(&self) -> impl Iterator<Item = &'a Cell> {
        [Some(self.names), self.house, self.hotel, self.colour].into_iter().flatten()
    }

    /// The groups that it is for, in order. A list such as "Brown, Blue" may also be one name.
    fn groups(&self, keys: &[&str]) -> Vec<usize> {
        let find = |key: &str| keys.iter().position(|known| *known == key);
        if let Some(whole) = find(&self.names.key) {
            return vec![whole];
        }
        let parts = self.names.sentence().unwrap_or_default().split([',', ';', '/', '+', '、']);
        let in_part = |part: &str| match find(&text::key(part)) {
            Some(group) => vec![group],
            None => {
                let words = text::words(part);
                words
                    .split(|word| word.is("and"))
                    .filter_map(|it| find(&text::key_of(it)))
                    .collect()
            }
        };
        parts.flat_map(in_part).collect()
    }
}

pub(super) fn is_heading(row: &Row) -> bool {
    Entry::headings(row, None).is_some()
}

/// Whether this is a heading over the names of groups.
pub(super) fn heads_names(cell: &Cell) -> bool {
    GROUP.split(' ').chain(SET.split(' ')).any(|heading| heading == cell.key)
}

/// Whether a table of groups begins in this row, to the right of column `edge`.
pub(super) fn is_beside(row: &Row, edge: Option<u32>) -> bool {
    Entry::headings(row, edge).is_some()
}

/// The entries of the tables of groups among these rows. In the rows of `heading`, and of squares,
/// a table must begin to the right of the board, whose last column is `edge`.
pub(super) fn tables(rows: &[Row], heading: Range<usize>, edge: Option<u32>) -> Vec<Entry<'_>> {
    let mut entries = Vec::new();
    let mut table: Option<Entry<'_>> = None;
    for (index, row) in rows.iter().enumerate() {
        let is_heading = heading.contains(&index);
        let is_boards = is_heading || row.cells[0].is_number();
        if let Some(headings) = Entry::headings(row, edge.filter(|_| is_boards)) {
            headings.cells().for_each(Cell::mark);
            table = Some(headings);
        } else if let Some(headings) = table.filter(|_| !is_heading) {
            let under = |heading: Option<&Cell>| row.get(heading?.at.column);
            let (house, hotel) = (under(headings.house), under(headings.hotel));
            let colour = under(headings.colour);
            entries.extend(under(Some(headings.names)).map(|names| Entry {
                names,
                house,
                hotel,
                colour,
            }));
        }
    }
    entries
}

/// The groups of a board.
#[derive(Debug, Default)]
pub(super) struct Groups {
    keys: Vec<String>,
    pub(super) groups: Vec<Group>,
}

impl Groups {
    pub(super) fn id(&self, name: &Cell) -> Option<GroupId> {
        self.keys.iter().position(|key| *key == name.key).map(|index| GroupId::new(index as u8))
    }

    /// `streets` come with how far round the board each is, from 0 to 1, and `is_own` says
    /// whether a column is the streets' own.
    pub(super) fn read(
        streets: &[(Line<'_>, f64)],
        is_own: &dyn Fn(Column) -> bool,
        table: &[Entry<'_>],
        standard: &Draft,
        problems: &mut Problems,
    ) -> Self {
        let (mut firsts, mut own): (Vec<(&Cell, f64)>, Vec<Entry<'_>>) = (Vec::new(), Vec::new());
        for (line, way) in streets {
            let Some(names) = line.cell(Column::Group) else { continue };
            if firsts.iter().all(|(first, _)| first.key != names.key) {
                firsts.push((names, *way));
            }
            let [house, hotel, colour] = [Column::House, Column::Hotel, Column::Colour]
                .map(|column| line.filled(column).filter(|_| is_own(column)));
            own.push(Entry { names, house, hotel, colour });
        }
        let keys: Vec<&str> = firsts.iter().map(|(first, _)| first.key.as_str()).collect();
        let mut entries: Vec<Vec<Entry<'_>>> = vec![Vec::new(); keys.len()];
        let (mut order, mut this) = (Vec::new(), Self::default());
        for entry in table.iter().take(1000).chain(&own) {
            for group in entry.groups(&keys) {
                order.extend(entries[group].is_empty().then_some(group));
                entries[group].push(*entry);
                entry.cells().for_each(Cell::mark);
            }
        }
        let is_priced = entries.iter().flatten().any(|entry| entry.house.is_some());
        let has_hotels = entries.iter().flatten().any(|entry| entry.hotel.is_some());
        let colours = order.iter().map(|&it| colour_of(firsts[it].0, &entries[it], problems));
        let colours: Vec<_> = colours.collect();
        let mut taken: Vec<_> = colours.iter().flatten().copied().collect();
        for (group, colour) in order.into_iter().zip(colours) {
            let (name, way) = firsts[group];
            let usual = (!is_priced).then(|| usual_prices(name, way, standard)).flatten();
            let prices = match usual {
                Some(prices) => Ok(prices),
                None => prices(name, &entries[group], table, has_hotels, problems),
            };
            let (house, hotel) = problems.check(prices).unwrap_or_default();
            let colour = colour.unwrap_or_else(|| colour::unlike(&taken));
            taken.push(colour);
            problems.check(name.name());
            this.keys.push(name.key.clone());
            this.groups.push(Group::new(&name.text, colour, house, hotel));
        }
        if let Some((first, _)) = firsts.first().filter(|_| !is_priced) {
            let prices = this.groups.iter().map(|it| format!("{} {}", it.name, it.house));
            let prices = prices.collect::<Vec<_>>().join(", ");
            let advice = format!("the standard notes were assumed ({prices})");
            let sheet = Place { cell: None, ..first.place() };
            problems.add(Cause::Assumed, &sheet, "no table gives the prices of houses", advice);
        }
        this
    }
}

fn colour_of(name: &Cell, entries: &[Entry<'_>], problems: &mut Problems) -> Option<Colour> {
    let mut chosen = None;
    for cell in entries.iter().filter_map(|entry| entry.colour) {
        match colour::parse(&cell.text) {
            Some(colour) if *chosen.get_or_insert(colour) == colour => {}
            Some(_) => {
                let found = format!("{} is a second colour for {}", cell.quoted(), name.quoted());
                problems.add(Cause::Disagreement, &cell.place(), found, "the first is used");
            }
            None => {
                let found = format!("{} is not a colour", cell.quoted());
                problems.add(Cause::Ignored, &cell.place(), found, "write one as teal or #1F8A8A");
            }
        }
    }
    let is_code = name.text.starts_with('#');
    chosen.or_else(|| if is_code { colour::parse(&name.text) } else { colour::named(&name.text) })
}

/// The prices of the standard group of that name, or else of the one as far round the board.
fn usual_prices(name: &Cell, way: f64, standard: &Draft) -> Option<(Money, Money)> {
    let namesake = standard.groups.iter().find(|group| text::key(&group.name) == name.key);
    let mut onwards = standard.squares.iter().skip((way * standard.squares.len() as f64) as usize);
    let neighbour = onwards.find_map(|square| match square.kind {
        SquareKind::Street { group, .. } => standard.groups.get(group.index()),
        _ => None,
    });
    namesake.or(neighbour).map(|group| (group.house, group.hotel))
}

fn prices(
    name: &Cell,
    entries: &[Entry<'_>],
    table: &[Entry<'_>],
    has_hotels: bool,
    problems: &mut Problems,
) -> Result<(Money, Money), Problem> {
    let houses = entries.iter().filter_map(|entry| entry.house);
    let Some((house, cell)) = agreed(name, houses, |cell| cell.money("the house price"))? else {
        let listed = table.iter().take(100).filter_map(|entry| entry.names.name().ok());
        let listed = listed.flat_map(|names| names.split(',')).map(str::trim);
        let others = listed.filter(|other| text::key(other) != name.key);
        let advice = text::suggest(&name.text, others, "give it one in the table of house prices");
        let found = format!("the group {} has no house price", quoted(&name.text));
        return Err(name.place().problem(Cause::Square, found, advice));
    };
    let hotels = entries.iter().filter_map(|entry| entry.hotel);
    let Some((hotel, cell)) = agreed(name, hotels, |cell| hotel_price(cell, house))? else {
        let (place, found) = match has_hotels {
            true => (cell.place(), format!("the group {} has no hotel price", name.quoted())),
            false => (Place { cell: None, ..cell.place() }, "no hotel price is given".to_owned()),
        };
        problems.add(Cause::Assumed, &place, found, "it was taken to be a house's");
        return Ok((house, house));
    };
    if hotel == house * 5 && !house.is_zero() {
        let found = format!("a hotel at {hotel} costs as much as five houses");
        problems.add(Cause::Odd, &cell.place(), found, "that is charged on top of the four houses");
    }
    Ok((house, hotel))
}

/// The one price that all these cells give, and the first of them.
fn agreed<'a>(
    group: &Cell,
    cells: impl Iterator<Item = &'a Cell>,
    read: impl Fn(&Cell) -> Result<Money, Problem>,
) -> Result<Option<(Money, &'a Cell)>, Problem> {
    let mut agreed = None;
    for cell in cells {
        let price = read(cell)?;
        let (first, other) = *agreed.get_or_insert((price, cell));
        if price != first {
            let other = other.place().seen_from(&cell.place());
            let found =
                format!("{price} for {} contradicts the {first} of {other}", group.quoted());
            return Err(cell.place().problem(Cause::Value, found, "give a group one price"));
        }
    }
    Ok(agreed)
}

/// The last payment for a hotel: from "£50", "£50 + 4 houses" or "5 houses".
fn hotel_price(cell: &Cell, house: Money) -> Result<Money, Problem> {
    let mut words = text::words(cell.sentence()?);
    words.retain(|word| !word.is("plus and"));
    match &words[..] {
        [five, houses] if five.count() == Some(5) && houses.is("houses") => Ok(house),
        [sum, four, houses] | [four, houses, sum]
            if four.count() == Some(4) && houses.is("houses") =>
        {
            let sum = sum.number.unwrap_or(Err(text::Fault::NotANumber));
            sum.map_err(|fault| cell.faulty("the hotel price", fault))
        }
        _ => cell.money("the hotel price"),
    }
}
