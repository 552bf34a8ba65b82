//! Finding the board's columns by their headings.

use std::collections::BTreeMap;
use std::ops::Range;

use super::super::grid::{self, Cell, Row, Sheet};
use super::super::text;
use super::{bare, colour, kind};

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
/// Those of prices and rents are too many to list, and are told from their parts.
const HEADINGS: [(Column, &str, &str); 11] = [
    (
        Position,
        "position pos boardposition squarenumber spacenumber",
        "no number # id index order idx num location place space square tile",
    ),
    (
        Name,
        "spaceproperty",
        "name spacename squarename propertyname space square property tile title label street location place",
    ),
    (Kind, "kind", "subtype type squaretype spacetype category class space square tile"),
    (Group, GROUP, "set sets colourset colorset monopoly family district groupid"),
    (Action, "action actions", "effect"),
    (
        ForSale,
        "canbebought",
        "buyable forsale purchasable canbuy ownable buy canpurchase canbepurchased",
    ),
    (Price, "price cost purchaseprice", "value"),
    (Amount, "", "taxamount amount tax salary fee"),
    (House, HOUSE_PRICE, ""),
    (Colour, COLOUR, ""),
    (Deck, "deck", ""),
];

/// The rank of a heading that is understood only by its parts, or without its first word.
const LOOSE: usize = 20;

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

    /// The columns that a heading may mean, each with its rank: 0 if it is beyond doubt.
    fn headed(key: &str) -> Vec<(Self, usize)> {
        let units = ["ingbp", "inpounds", "gbp", "pounds"];
        let key = units.iter().find_map(|unit| key.strip_suffix(unit)).unwrap_or(key);
        if key.is_empty() || key.len() > 30 {
            return Vec::new();
        }
        let listed = |key: &str, least: usize| -> Vec<_> {
            let rank = |headings: &str| headings.split(' ').position(|heading| heading == key);
            let columns = HEADINGS.iter().filter_map(|&(column, sure, likely)| {
                Some((column, least + rank(sure).map(|_| 0).or(rank(likely).map(|rank| rank + 1))?))
            });
            columns
                .chain(Self::of_figures(key).map(|(column, rank)| (column, least + rank)))
                .collect()
        };
        let mut prefixes = "property space square tile field cell board street is".split(' ');
        let bare = prefixes.find_map(|it| key.strip_prefix(it)).filter(|it| !it.is_empty());
        let mut columns = listed(key, 0);
        if columns.is_empty() {
            columns.extend(bare.into_iter().flat_map(|key| listed(key, LOOSE)));
        }
        columns
    }

    /// The price or the rent that a heading such as `rent_build_2` or `Cost of a hotel` means.
    fn of_figures(key: &str) -> Option<(Self, usize)> {
        let mut rest = key.to_owned();
        let [rent, price, hotel, house, family, _] = [
            "rentals rental rents rent",
            "prices price costs cost",
            "hotels hotel",
            "houses house buildings building build upgrades upgrade improvements improvement",
            "stations station railroads railroad utilities utility util",
            "purchase buying buy with levels level owned amount value per for of to",
        ]
        .map(|parts| text::take(&mut rest, parts));
        let count = match rest.as_str() {
            "" | "a" => None,
            "unimproved" | "base" | "basic" | "bare" | "initial" | "site" | "default" => {
                return (!house && !hotel)
                    .then_some((if price && !rent { Price } else { Rent(0) }, 1));
            }
            "no" => Some(0),
            count => match &text::words(count.trim_matches('h'))[..] {
                [count] => Some(count.count().filter(|&count| count <= 6)? as usize),
                _ => return None,
            },
        };
        Some(match count {
            None | Some(1) if hotel => (if price && !rent { Hotel } else { Rent(5) }, 0),
            _ if family => (Rent(count.unwrap_or(1).checked_sub(1).filter(|_| rent)?), LOOSE),
            Some(count) if rent || house => (Rent(count), if price && !rent { LOOSE } else { 0 }),
            None if rent && house => (Rent(1), LOOSE),
            None if rent => (Rent(0), 0),
            None if price => (if house { House } else { Price }, 1),
            Some(_) | None => return None,
        })
    }

    /// Whether these cells could be this column's, where its heading leaves a doubt.
    fn could_hold(self, cells: &[&Cell]) -> bool {
        match self {
            _ if cells.is_empty() => true,
            Position => {
                let numbers: Vec<_> = cells.iter().copied().filter(|it| it.is_number()).collect();
                numbers.iter().any(|it| it.is_any(&["0", "1"]))
                    && grid::variety(&numbers) * 4 > numbers.len() * 3
            }
            Name => !grid::mostly(cells, Cell::is_number),
            Kind => cells.iter().any(|cell| kind::named(cell).is_some()),
            Group | Action | ForSale | Price | Rent(_) | House | Hotel | Colour | Deck | Amount => {
                true
            }
        }
    }

    /// Whether squares of different kinds may have it under different headings.
    fn may_be_split(self) -> bool {
        matches!(self, Kind | Price | Rent(_) | Amount)
    }
}

/// Where a board's columns are.
#[derive(Clone, Debug, Default)]
pub(in super::super) struct Heading {
    /// Its rows, among the sheet's filled ones; none if the columns were told from their content.
    rows: Range<usize>,
    /// The places of each column, the likeliest first.
    columns: BTreeMap<Column, Vec<u32>>,
    /// Further columns under a heading that is already taken.
    pub(super) repeats: Vec<(Column, u32)>,
    /// Whether the column after the price, with no heading of its own, was taken for the rent.
    pub(super) is_rent_assumed: bool,
}

impl Heading {
    pub(in super::super) fn find(sheet: &Sheet) -> Option<Self> {
        let rows = &sheet.rows;
        let mut candidates = (0..rows.len()).filter(|&index| {
            let mut columns = rows[index].cells.iter().flat_map(|cell| Column::headed(&cell.key));
            columns.any(|(column, _)| matches!(column, Position | Name))
        });
        let headed = candidates.by_ref().take(50).find_map(|index| Self::around(rows, index));
        headed.or_else(|| {
            let columns = bare::columns(rows)?.into_iter().map(|(column, at)| (column, vec![at]));
            Some(Self { columns: columns.collect(), ..Self::default() })
        })
    }

    pub(in super::super) fn rows(&self) -> Range<usize> {
        self.rows.clone()
    }

    /// Whether it has a column that no table of cards would.
    pub(in super::super) fn is_sure(&self) -> bool {
        self.columns.keys().any(|column| matches!(column, Rent(_) | House | ForSale))
    }

    pub(super) fn get(&self, column: Column) -> Option<u32> {
        self.all(column).first().copied()
    }

    pub(super) fn all(&self, column: Column) -> &[u32] {
        self.columns.get(&column).map_or(&[], Vec::as_slice)
    }

    /// Each column, with its likeliest place.
    pub(super) fn columns(&self) -> impl Iterator<Item = (Column, u32)> {
        self.columns.iter().map(|(&column, places)| (column, places[0]))
    }

    /// Whether one of the board's columns is there.
    pub(super) fn covers(&self, at: u32) -> bool {
        self.columns.values().any(|places| places.contains(&at))
    }

    /// The heading that row `anchor` is part of. It may be spread over the rows next to it.
    fn around(rows: &[Row], anchor: usize) -> Option<Self> {
        let is_heading = |row: &&Row| {
            let fits = |cell: &Cell| !Column::headed(&cell.key).is_empty() || cell.text == "£";
            let is_data = |cell: &Cell| cell.is_number() || cell.is_any(&["go", "start"]);
            row.cells.iter().any(fits) && !row.cells.iter().any(is_data)
        };
        let above = rows[..anchor].iter().rev().take(3).take_while(is_heading).count();
        let below = rows[anchor + 1..].iter().take(2).take_while(is_heading).count();
        let mut heading = Self { rows: anchor - above..anchor + 1 + below, ..Self::default() };
        let stacks = grid::columns(&rows[heading.rows()]);
        let body = grid::columns(grid::sample(&rows[heading.rows.end..]));
        let mut found = Vec::new();
        for (&at, stack) in &stacks {
            // "House" over "cost" is one heading; else the lowest cell is the most particular.
            let joined = stack
                .windows(2)
                .filter(|it| it[0].key != it[1].key)
                .map(|it| it[0].key.clone() + &it[1].key);
            let keys = joined.chain(stack.iter().rev().map(|cell| cell.key.clone()));
            let meanings = keys.map(|key| Column::headed(&key)).find(|it| !it.is_empty());
            found.extend(meanings.into_iter().flatten().map(|(column, rank)| (rank, at, column)));
        }
        found.sort();
        for (rank, at, column) in found {
            let cells = body.get(&at).map_or(&[][..], Vec::as_slice);
            if heading.covers(at) || (rank > 0 && !column.could_hold(cells)) {
                continue;
            }
            let places = heading.columns.entry(column).or_default();
            heading.repeats.extend((!places.is_empty() && rank == 0).then_some((column, at)));
            places.extend((places.is_empty() || column.may_be_split()).then_some(at));
        }
        heading.fill_gaps(&stacks, &body);
        let has = |column| heading.columns.contains_key(&column);
        (heading.columns.len() >= 4 && (has(Price) || RENTS.into_iter().any(has)))
            .then_some(heading)
    }

    fn fill_gaps(&mut self, stacks: &BTreeMap<u32, Vec<&Cell>>, body: &BTreeMap<u32, Vec<&Cell>>) {
        let is_headed = |at: Option<u32>, key| {
            at.and_then(|at| stacks.get(&at))
                .is_some_and(|it| it.iter().all(|cell| cell.key == key))
        };
        let shift = |from, to, this: &mut Self| {
            let places = this.columns.remove(&from);
            this.columns.extend(places.map(|places| (to, places)));
        };
        if self.get(Group).is_none() {
            shift(Colour, Group, self);
        }
        // Whatever its heading, a column that names colours can group the streets.
        let find = |this: &Self, test: &dyn Fn(u32, &Cell) -> bool| {
            let mut others = body.iter().filter(|(at, _)| this.get(Name) != Some(**at));
            others
                .find(|(at, cells)| cells.iter().any(|cell| test(**at, cell)))
                .map(|it| vec![*it.0])
        };
        if let Some(places) = find(self, &|_, cell| colour::named(&cell.text).is_some()) {
            self.columns.entry(Group).or_insert(places);
        }
        // So can one that lists rents give them.
        let lists_rents = |at, cell: &Cell| {
            let mut words = stacks.get(&at).into_iter().flatten().chain([&cell]);
            words.any(|it| it.key.contains("rent")) && cell.sums("").is_ok_and(|it| it.len() > 4)
        };
        if let Some(places) = find(self, &lists_rents).filter(|it| it != self.all(Rent(0))) {
            self.columns.entry(Rent(1)).or_insert(places);
        }
        // Rents that are numbered from 1 to 6.
        if self.get(Rent(0)).is_none() && self.get(Rent(6)).is_some() {
            (1..=6).for_each(|count| shift(Rent(count), Rent(count - 1), self));
        }
        self.columns.remove(&Rent(6));
        self.repeats.retain(|&(column, _)| column != Rent(6));
        // Beside "House" and a list of rents, "Hotel" is a price too.
        if self.get(Rent(4)).is_none()
            && is_headed(self.get(House), "house")
            && is_headed(self.get(Rent(5)), "hotel")
        {
            shift(Rent(5), Hotel, self);
        }
        let after_price = self.get(Price).map(|price| price + 1);
        if self.get(Rent(0)).is_none() && is_headed(after_price, "£") {
            self.columns.insert(Rent(0), after_price.into_iter().collect());
            self.is_rent_assumed = true;
        }
    }
}
