//! A table on a sheet: what each of its columns holds, and its rows as seen through that.

use std::fmt::Display;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::answers::{self, Meaning};
use super::{Cause, Cell, Place, Problem, Row, quoted};

/// What a column holds. It is shown as its heading in an exported workbook. The last two are only
/// for cards.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    strum::Display,
    strum::VariantArray,
    Serialize,
    Deserialize,
)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Role {
    #[strum(to_string = "Not used")]
    NotUsed,
    Position,
    Name,
    Kind,
    Group,
    Action,
    #[strum(to_string = "Can be bought?")]
    ForSale,
    Price,
    Rent,
    #[strum(to_string = "1 house")]
    OneHouse,
    #[strum(to_string = "2 houses")]
    TwoHouses,
    #[strum(to_string = "3 houses")]
    ThreeHouses,
    #[strum(to_string = "4 houses")]
    FourHouses,
    Hotel,
    #[strum(to_string = "House cost")]
    HouseCost,
    #[strum(to_string = "Hotel cost")]
    HotelCost,
    Colour,
    Deck,
    Amount,
    Description,
    /// The square or the deck that a card leads to.
    Destination,
}

impl Role {
    /// A street's rents, by its buildings.
    pub(super) const RENTS: [Self; 6] = {
        use Role::*;
        [Rent, OneHouse, TwoHouses, ThreeHouses, FourHouses, Hotel]
    };
}

/// How a table's columns came to be known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Basis {
    Headings,
    /// With no headings, they were taken to be in the client's order.
    Order,
    Answers,
}

/// Where a table's columns are.
#[derive(Clone, Debug)]
pub(super) struct Heading {
    /// Its rows, among the sheet's filled ones.
    pub rows: Range<usize>,
    /// A role may have several columns, the likeliest first: one for streets and one for taxes.
    pub columns: Vec<(Role, u32)>,
    pub basis: Basis,
    /// What a person has said that the table's own terms mean, by their keys.
    pub meanings: Vec<(String, &'static Meaning)>,
}

impl Heading {
    pub fn new(rows: Range<usize>, basis: Basis) -> Self {
        Self { rows, columns: Vec::new(), basis, meanings: Vec::new() }
    }

    pub fn all(&self, role: Role) -> impl Iterator<Item = u32> {
        self.columns.iter().filter(move |it| it.0 == role).map(|it| it.1)
    }

    pub fn get(&self, role: Role) -> Option<u32> {
        self.all(role).next()
    }

    pub fn role(&self, column: u32) -> Option<Role> {
        self.columns.iter().find(|it| it.1 == column).map(|it| it.0)
    }

    /// Gives a role to a column, unless either is taken.
    pub fn offer(&mut self, role: Role, column: Option<u32>) {
        let column = column.filter(|&at| self.role(at).is_none() && self.get(role).is_none());
        self.columns.extend(column.map(|at| (role, at)));
    }
}

/// The row of one square or one card.
#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    pub row: &'a Row,
    pub heading: &'a Heading,
}

impl<'a> Line<'a> {
    pub fn cells(self, role: Role) -> impl Iterator<Item = &'a Cell> {
        self.heading.all(role).filter_map(move |at| self.row.get(at))
    }

    /// The first of a role's cells that says something.
    pub fn filled(self, role: Role) -> Option<&'a Cell> {
        self.cells(role).find(|cell| !cell.is_filler())
    }

    /// The same, or else one that says that there is nothing.
    pub fn cell(self, role: Role) -> Option<&'a Cell> {
        self.filled(role).or(self.cells(role).next())
    }

    pub fn has_number(self, role: Role) -> bool {
        self.filled(role).is_some_and(Cell::is_number)
    }

    /// What a person has said that this cell of it means.
    pub fn meaning(self, cell: &Cell) -> Option<&'static Meaning> {
        let meanings = Some(&self.heading.meanings).filter(|all| !all.is_empty())?;
        let key = super::text::key(&answers::term(cell));
        meanings.iter().find(|it| it.0 == key).map(|it| it.1)
    }

    /// Where a role's cell is or, if the table has no such column, where the name is.
    pub fn place(self, role: Role) -> Place {
        let column = self.cell(role).map(|cell| cell.at.column).or(self.heading.get(role));
        self.row.place(column.or(self.heading.get(Role::Name)).unwrap_or(0))
    }

    pub fn name(self) -> &'a str {
        self.cell(Role::Name).map_or("", |cell| &cell.text)
    }

    /// A problem at a role's cell, which begins by quoting the square's name.
    pub fn problem(self, at: Role, cause: Cause, found: &str, advice: impl Display) -> Problem {
        let name = if self.name().is_empty() { "the square".into() } else { quoted(self.name()) };
        self.place(at).problem(cause, format!("{name} {found}"), advice)
    }
}
