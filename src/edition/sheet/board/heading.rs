//! Finding the board's columns by their headings.

use super::groups::{self, COLOUR, GROUP, HOUSE_COST};
use super::{Board, YES};
use crate::edition::sheet::Role::{self, *};
use crate::edition::sheet::answers::ASK;
use crate::edition::sheet::{Address, Basis, Cause, Cell, Heading, Line, Problems, Row, Sheet};
use crate::edition::sheet::{grid, likeness, text};
use crate::text::listed;

/// The headings that can mean only one thing. Those of rents are told from their parts.
const SURE: [(Role, &str); 10] = [
    (Position, "position pos boardposition squarenumber spacenumber"),
    (Name, "spaceproperty"),
    (Kind, "kind"),
    (Group, GROUP),
    (Action, "action actions"),
    (ForSale, "canbebought"),
    (Price, "price cost purchaseprice"),
    (HouseCost, HOUSE_COST),
    (Colour, COLOUR),
    (Deck, "deck"),
];

/// Those that will do for want of a better, the best first.
const LIKELY: [(Role, &str); 8] = [
    (Position, "no number # id index order"),
    (Name, "name spacename squarename propertyname space square property tile title label"),
    (Kind, "subtype type squaretype spacetype category class"),
    (Group, groups::SET),
    (Action, "effect"),
    (ForSale, "buyable forsale purchasable canbuy ownable"),
    (Price, "value"),
    (Amount, "taxamount amount tax"),
];

/// What a heading means, after its rank: 0 if it is beyond doubt.
fn meaning(key: &str) -> Option<(usize, Role)> {
    let unit = "ingbp inpounds gbp pounds".split(' ').find_map(|unit| key.strip_suffix(unit));
    let key = Some(unit.unwrap_or(key)).filter(|key| (1..=30).contains(&key.len()))?;
    let rank =
        |&(role, all): &(Role, &str)| Some((1 + all.split(' ').position(|it| it == key)?, role));
    let sure = SURE.iter().find_map(rank).map(|(_, role)| (0, role));
    sure.or_else(|| LIKELY.iter().find_map(rank)).or_else(|| of_figures(key))
}

/// The price or the rent that a heading such as `rent_build_2` or `Cost of a hotel` means.
fn of_figures(key: &str) -> Option<(usize, Role)> {
    let mut rest = key.to_owned();
    let [rent, price, hotel, house, family, owned, _] = [
        "rental rents rent",
        "prices price costs cost",
        "hotels hotel",
        "houses house building build upgrade",
        "stations station railroad utilities utility",
        "owned",
        "buy with levels level per for of to",
    ]
    .map(|parts| text::take(&mut rest, parts));
    let is_bare = text::is_among(&rest, "unimproved base basic bare initial site");
    let count = match &text::words(&rest)[..] {
        _ if is_bare && !house && !hotel && !price => return Some((0, Rent)),
        [] => None,
        [word] if word.is("a") => None,
        [word] if word.is("no") => Some(0),
        [word] => Some(word.count()? as usize),
        _ => return None,
    };
    let rents = |rank, count: usize| Some((rank, *Role::RENTS.get(count)?));
    match count {
        _ if owned && !family => None,
        None | Some(1) if hotel => Some((0, if price && !rent { HotelCost } else { Hotel })),
        _ if family => rents(1, count.unwrap_or(1).checked_sub(1).filter(|_| rent)?),
        Some(count) if rent || (house && !price) => rents(0, count),
        None if rent => rents(usize::from(house), usize::from(house)),
        None if price => Some((1, if house { HouseCost } else { Price })),
        Some(_) | None => None,
    }
}

/// The board's columns by its headings or, if it has none, in the client's order.
pub(in crate::edition::sheet) fn heading(sheet: &Sheet) -> Option<Heading> {
    headed(sheet).or_else(|| in_order(sheet))
}

/// The client's columns, if a street bears them out. Any other order is for a person to tell.
fn in_order(sheet: &Sheet) -> Option<Heading> {
    let mut squares = likeness::sample(&sheet.rows);
    squares.retain(|row| row.cells.len() > 1 && row.cells[0].is_number());
    squares.retain(|row| !row.cells[1].is_number());
    let (filled, mut heading) = (grid::columns(squares.clone()), Heading::new(0..0, Basis::Order));
    let says_yes =
        |index| filled.values().nth(index).is_some_and(|it| it.iter().any(|it| it.is(YES)));
    let middle: &[Role] = match (says_yes(3), says_yes(4)) {
        (true, _) => &[ForSale],
        (_, true) => &[Action, ForSale],
        _ => &[Action],
    };
    let roles = [Position, Name, Group].into_iter().chain(middle.iter().copied());
    heading.columns.extend(roles.chain([Price]).chain(Role::RENTS).zip(filled.into_keys()));
    let is_street = |line: Line<'_>| {
        let rents = Role::RENTS.map(|role| line.cell(role)?.amount().ok());
        let is_rising = rents[0].is_some() && rents.is_sorted() && line.has_number(Price);
        is_rising
            && line.cell(Group).is_some_and(|it| !it.is_number())
            && line.filled(Action).is_none()
    };
    let has_street = squares.iter().any(|row| is_street(Line { row, heading: &heading }));
    // Headings in words that are not known may say otherwise.
    let is_headed = || {
        let (top, has_headings) = likeness::top(sheet);
        has_headings && Line { row: &sheet.rows[top], heading: &heading }.cell(Name).is_some()
    };
    (squares.len() >= 4 && has_street && !is_headed()).then_some(heading)
}

pub(in crate::edition::sheet) fn headed(sheet: &Sheet) -> Option<Heading> {
    let is_anchor = |index: &usize| {
        let mut meanings = sheet.rows[*index].cells.iter().filter_map(|cell| meaning(&cell.key));
        meanings.any(|(_, role)| matches!(role, Position | Name))
    };
    (0..sheet.rows.len()).filter(is_anchor).take(50).find_map(|index| around(&sheet.rows, index))
}

/// Whether it has a column that no table of cards would.
pub(in crate::edition::sheet) fn is_sure(heading: &Heading) -> bool {
    Role::RENTS.into_iter().chain([HouseCost, ForSale]).any(|role| heading.get(role).is_some())
}

/// The heading that row `anchor` is part of. It may be spread over the rows next to it.
fn around(rows: &[Row], anchor: usize) -> Option<Heading> {
    let is_heading = |row: &&Row| {
        row.cells.iter().any(|cell| meaning(&cell.key).is_some() || cell.text == "£")
            && !row.cells.iter().any(|cell| cell.is_number() || cell.is("go start"))
    };
    let above = rows[..anchor].iter().rev().take(3).take_while(is_heading).count();
    let below = rows[anchor + 1..].iter().take(2).take_while(is_heading).count();
    let mut this = Heading::new(anchor - above..anchor + 1 + below, Basis::Headings);
    let stacks = grid::columns(&rows[this.rows.clone()]);
    let mut found: Vec<_> =
        stacks.iter().filter_map(|(&at, stack)| Some((of_stack(stack)?, at))).collect();
    found.sort();
    for ((rank, role), at) in found {
        // Squares of different kinds may have a figure under different headings.
        let may_be_split = matches!(role, Kind | Price | Amount) || Role::RENTS.contains(&role);
        if rank == 0 || may_be_split || this.get(role).is_none() {
            this.columns.push((role, at));
        }
    }
    let edge = edge(rows, &this);
    if rows[this.rows.clone()].iter().any(|row| groups::is_heading(row, edge)) {
        this.columns.retain(|it| Some(it.1) <= edge);
    }
    let is_headed = |at: Option<u32>, key| {
        at.and_then(|at| stacks.get(&at)).is_some_and(|it| it.iter().all(|cell| cell.key == key))
    };
    // Beside "House" and a list of rents, "Hotel" is a price too.
    let is_price = this.get(FourHouses).is_none()
        && is_headed(this.get(HouseCost), "house")
        && is_headed(this.get(Hotel), "hotel");
    for (from, to, is_so) in
        [(Colour, Group, this.get(Group).is_none()), (Hotel, HotelCost, is_price)]
    {
        this.columns.iter_mut().filter(|it| is_so && it.0 == from).for_each(|it| it.0 = to);
    }
    this.offer(Rent, this.get(Price).map(|price| price + 1).filter(|&at| is_headed(Some(at), "£")));
    let has_figures = Role::RENTS.into_iter().chain([Price]).any(|role| this.get(role).is_some());
    (this.columns.len() >= 4 && has_figures).then_some(this)
}

/// "House" over "cost" is one heading; else the lowest cell is the most particular.
fn of_stack(stack: &[&Cell]) -> Option<(usize, Role)> {
    let pairs = stack.windows(2).filter(|pair| pair[0].key != pair[1].key);
    let joined = pairs.map(|pair| pair[0].key.clone() + &pair[1].key);
    joined.chain(stack.iter().rev().map(|cell| cell.key.clone())).find_map(|key| meaning(&key))
}

impl Board<'_> {
    /// Reports what is assumed of the columns, and any two that have one heading and differ.
    pub(super) fn check_heading(&self, problems: &mut Problems) {
        let (Self { sheet, heading, lines, .. }, mut columns) =
            (self, self.heading.columns.clone());
        columns.sort();
        if heading.basis == Basis::Order {
            let all = columns.iter().map(|&(role, at)| format!("{role} {}", Address::letters(at)));
            let advice = format!("the client's column order was assumed: {}", listed(all));
            problems.add(Cause::Assumed, &sheet.place, "the board has no header row", advice);
        }
        let stacks = grid::columns(&sheet.rows[heading.rows.clone()]);
        let is_sure = |at| matches!(stacks.get(at).and_then(|it| of_stack(it)), Some((0, _)));
        let sure: Vec<_> = columns
            .iter()
            .filter(|it| heading.basis == Basis::Headings && is_sure(&it.1))
            .collect();
        for pair in sure.windows(2).filter(|pair| pair[0].0 == pair[1].0) {
            let mut cells =
                lines.iter().filter_map(|it| it.row.get(pair[0].1).zip(it.row.get(pair[1].1)));
            if let Some((first, other)) = cells.find(|(a, b)| a.text != b.text && !b.is_filler()) {
                let found = format!("and {} are both under {}, and differ", first.at, pair[0].0);
                problems.push(other.problem(Cause::Layout, found, format!("rename one, {ASK}")));
            }
        }
    }
}

/// The last of the board's own columns. Further headings are its own too, up to a gap or a second
/// one for groups.
pub(super) fn edge(rows: &[Row], heading: &Heading) -> Option<u32> {
    let roles = [Position, Name, Group, Price].into_iter().chain(Role::RENTS);
    let last = roles.filter_map(|role| heading.get(role)).max()?;
    let stack = |at| rows[heading.rows.clone()].iter().filter_map(move |row| row.get(at));
    (last..).find(|at| stack(at + 1).all(groups::heads_names))
}
