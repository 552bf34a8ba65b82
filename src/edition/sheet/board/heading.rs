//! Finding the board's columns by their headings.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use super::super::grid::{Cell, Row, Sheet};

/// What a column of the board holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Column {
    Position,
    Name,
    Kind,
    Group,
    Action,
    ForSale,
    Price,
    /// With this many buildings, a hotel being five.
    Rent(usize),
    House,
    Hotel,
    Colour,
    Deck,
    Amount,
}

use Column::*;

pub(super) const RENTS: [Column; 6] = [Rent(0), Rent(1), Rent(2), Rent(3), Rent(4), Rent(5)];

pub(super) const HOUSE_PRICE: &str =
    "house housecost housecosts houseprice costperhouse priceperhouse costofahouse costhouse";
pub(super) const HOTEL_PRICE: &str =
    "hotelcost hotelcosts hotelprice costperhotel priceperhotel costofahotel costhotel";
pub(super) const GROUP: &str = "group groups groupname colourgroup colorgroup propertygroup";
pub(super) const SET: &str = "set sets colourset colorset";
pub(super) const COLOUR: &str = "colour color groupcolour groupcolor";

/// For each column, the headings that can only mean it, and those that do for want of a better.
const HEADINGS: [(Column, &str, &str); 12] = [
    (Position, "position pos boardposition squarenumber spacenumber", "no number # id index order"),
    (Name, "spaceproperty", "name spacename squarename propertyname space square property tile"),
    (Kind, "kind", "subtype type squaretype spacetype category"),
    (Group, GROUP, SET),
    (Action, "action actions", "effect"),
    (ForSale, "canbebought", "buyable forsale purchasable canbuy ownable"),
    (Price, "price cost purchaseprice", "value"),
    (Amount, "", "taxamount amount tax"),
    (House, HOUSE_PRICE, ""),
    (Hotel, HOTEL_PRICE, ""),
    (Colour, COLOUR, ""),
    (Deck, "deck", ""),
];

/// The heading of each rent, once "rent" and "with" are taken out.
const RENT_HEADINGS: [&str; 6] = [
    "unimproved base basic bare initial site 0house 0houses nohouses",
    "1house 1houses onehouse house1",
    "2houses 2house twohouses house2 houses2",
    "3houses 3house threehouses house3 houses3",
    "4houses 4house fourhouses house4 houses4",
    "hotel 1hotel onehotel ahotel hotels",
];

impl Column {
    /// Its heading in an exported workbook, and in messages.
    pub(super) fn title(self) -> &'static str {
        match self {
            Position => "Position",
            Name => "Name",
            Kind => "Kind",
            Group => "Group",
            Action => "Action",
            ForSale => "Can be bought?",
            Price => "Price",
            Rent(buildings) => {
                ["Rent", "1 house", "2 houses", "3 houses", "4 houses", "Hotel"][buildings]
            }
            House => "House cost",
            Hotel => "Hotel cost",
            Colour => "Colour",
            Deck => "Deck",
            Amount => "Amount",
        }
    }

    /// The column that a heading means, and its rank: 0 if it is beyond doubt.
    fn headed(key: &str) -> Option<(Self, usize)> {
        let units = ["ingbp", "inpounds", "gbp", "pounds"];
        let key = units.iter().find_map(|unit| key.strip_suffix(unit)).unwrap_or(key);
        if key.is_empty() || key.len() > 30 {
            return None;
        }
        let rank = |headings: &str| headings.split(' ').position(|heading| heading == key);
        let listed = HEADINGS.iter().find_map(|&(column, sure, likely)| {
            Some((column, rank(sure).map(|_| 0).or(rank(likely).map(|rank| rank + 1))?))
        });
        listed.or_else(|| {
            let rest = key.replace("rent", "").replace("with", "");
            let buildings = match rest.parse() {
                _ if rest.is_empty() => 0,
                Ok(buildings @ 0..=5) if key.contains("rent") => buildings,
                _ => RENT_HEADINGS.iter().position(|all| all.split(' ').any(|it| it == rest))?,
            };
            Some((Rent(buildings), 0))
        })
    }
}

/// Where a board's columns are.
#[derive(Clone, Debug, Default)]
pub(in super::super) struct Heading {
    /// Its rows, among the sheet's filled ones; none if the client's column order is assumed.
    rows: Range<usize>,
    columns: BTreeMap<Column, u32>,
    /// Further columns under a heading that is already taken.
    pub(super) repeats: Vec<(Column, u32)>,
    /// Whether the column after the price, with no heading of its own, was taken for the rent.
    pub(super) is_rent_assumed: bool,
}

impl Heading {
    pub(in super::super) fn find(sheet: &Sheet) -> Option<Self> {
        let rows = &sheet.rows;
        let mut candidates = (0..rows.len()).filter(|&index| {
            let mut columns = rows[index].cells.iter().filter_map(|cell| Column::headed(&cell.key));
            columns.any(|(column, _)| matches!(column, Position | Name))
        });
        let headed = candidates.by_ref().take(50).find_map(|index| Self::around(rows, index));
        headed.or_else(|| Self::assumed(rows))
    }

    pub(in super::super) fn rows(&self) -> Range<usize> {
        self.rows.clone()
    }

    pub(super) fn get(&self, column: Column) -> Option<u32> {
        self.columns.get(&column).copied()
    }

    /// Whether one of the board's columns is there.
    pub(super) fn covers(&self, at: u32) -> bool {
        self.columns.values().any(|&column| column == at)
    }

    /// The heading that row `anchor` is part of. It may be spread over the rows next to it.
    fn around(rows: &[Row], anchor: usize) -> Option<Self> {
        let is_heading = |row: &&Row| {
            let fits = |cell: &Cell| Column::headed(&cell.key).is_some() || cell.text == "£";
            row.cells.iter().any(fits) && !row.cells.iter().any(Cell::is_number)
        };
        let above = rows[..anchor].iter().rev().take(3).take_while(is_heading).count();
        let below = rows[anchor + 1..].iter().take(2).take_while(is_heading).count();
        let mut heading = Self { rows: anchor - above..anchor + 1 + below, ..Self::default() };
        let mut stacks: BTreeMap<u32, Vec<&str>> = BTreeMap::new();
        for cell in rows[heading.rows()].iter().flat_map(|row| &row.cells) {
            stacks.entry(cell.at.column).or_default().push(&cell.key);
        }
        let mut found = Vec::new();
        for (&at, stack) in &stacks {
            // "House" over "cost" is one heading; else the lowest cell is the most particular.
            let joined = stack.windows(2).find_map(|pair| Column::headed(&pair.concat()));
            let single = || stack.iter().rev().find_map(|key| Column::headed(key));
            found.extend(joined.or_else(single).map(|(column, rank)| (rank, at, column)));
        }
        found.sort();
        for (rank, at, column) in found {
            if *heading.columns.entry(column).or_insert(at) != at && rank == 0 {
                heading.repeats.push((column, at));
            }
        }
        heading.fill_gaps(&stacks);
        let has = |column| heading.columns.contains_key(&column);
        (heading.columns.len() >= 4 && (has(Price) || RENTS.into_iter().any(has)))
            .then_some(heading)
    }

    fn fill_gaps(&mut self, stacks: &BTreeMap<u32, Vec<&str>>) {
        if let (None, Some(colour)) = (self.get(Group), self.get(Colour)) {
            self.columns.remove(&Colour);
            self.columns.insert(Group, colour);
        }
        if let (None, Some(price)) = (self.get(Rent(0)), self.get(Price))
            && stacks.get(&(price + 1)).is_some_and(|stack| stack[..] == ["£"])
        {
            self.columns.insert(Rent(0), price + 1);
            self.is_rent_assumed = true;
        }
    }

    /// The client's order of columns, if the rows look like the client's without their heading.
    fn assumed(rows: &[Row]) -> Option<Self> {
        let is_square = |row: &&Row| match &row.cells[..] {
            [position, name, ..] => position.is_number() && !name.is_number(),
            _ => false,
        };
        let squares: Vec<&Row> = rows.iter().filter(is_square).collect();
        let cells = squares.iter().flat_map(|row| &row.cells);
        let filled: BTreeSet<u32> = cells.map(|cell| cell.at.column).collect();
        let filled: Vec<u32> = filled.into_iter().collect();
        let says_yes = |at: &u32| {
            squares.iter().any(|row| row.get(*at).is_some_and(|cell| cell.is_any(super::YES)))
        };
        let for_sale = filled.get(4).is_some_and(says_yes).then_some(ForSale);
        let order = [Position, Name, Group, Action].into_iter().chain(for_sale).chain([Price]);
        let columns: BTreeMap<_, _> = order.chain(RENTS).zip(filled).collect();
        let heading = Self { columns, ..Self::default() };
        let is_street = |row: &&Row| {
            let is_number = |column| row.get(heading.get(column)?).map(Cell::is_number);
            let has_figures =
                RENTS.into_iter().chain([Price]).all(|it| is_number(it) == Some(true));
            has_figures && is_number(Group) == Some(false)
        };
        (squares.len() >= 4 && squares.iter().any(is_street)).then_some(heading)
    }
}
