//! Telling what kind of square a row describes.

use super::super::cards::Usual;
use super::super::grid::Cell;
use super::super::problem::{Cause, Problem, Problems};
use super::super::text::{self, Word, has};
use super::heading::{Column, RENTS};
use super::line::Line;
use super::{NO, YES, colour, rents};

/// A kind of square, before its figures are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Go,
    Street,
    Rented(Family),
    /// For sale, but with no rents of its own, and in a group that is not called after either family.
    Renamed,
    Tax,
    Card,
    Jail,
    FreeParking,
    GoToJail,
    /// Nothing but a name, as the client's jail is.
    Blank,
}

/// The properties whose rent goes by how many are owned.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(in super::super) enum Family {
    Station,
    Utility,
}

impl Family {
    pub(in super::super) const BOTH: [Self; 2] = [Self::Station, Self::Utility];

    pub(in super::super) fn called(word: &str) -> Option<Self> {
        match word.strip_suffix('s').unwrap_or(word) {
            "station" | "railway" | "railroad" | "railwaystation" | "trainstation" => {
                Some(Self::Station)
            }
            "utility" | "utilitie" | "util" => Some(Self::Utility),
            _ => None,
        }
    }

    /// The family that a square's name, kind or group has a word of.
    pub(super) fn hinted(line: &Line<'_>) -> Option<Self> {
        let cells =
            [Column::Name, Column::Kind, Column::Group].into_iter().filter_map(|it| line.cell(it));
        let words: Vec<_> =
            cells.flat_map(|cell| text::words(cell.name().unwrap_or_default())).collect();
        let loosely = [
            (Self::Station, "rail rr line train trains transport airport"),
            (Self::Utility, "electric electricity water waterworks works power gas company"),
        ];
        let named = words.iter().find_map(|word| Self::called(&word.text));
        named.or_else(|| loosely.into_iter().find(|(_, hints)| has(&words, hints)).map(|it| it.0))
    }

    pub(in super::super) fn noun(self, count: usize) -> &'static str {
        match (self, count) {
            (Self::Station, 1) => "station",
            (Self::Station, _) => "stations",
            (Self::Utility, 1) => "utility",
            (Self::Utility, _) => "utilities",
        }
    }
}

const ACTIONS: &str = "write Collect £200 on Go, Pay £100, Take card, Collect fines, Go to jail or \
                       Just visiting, or give it a group, a price and rents";

/// The kind that a cell names outright.
pub(super) fn named(cell: &Cell) -> Option<Kind> {
    Some(match cell.key.as_str() {
        "go" | "start" => Kind::Go,
        "street" => Kind::Street,
        "tax" | "incometax" | "supertax" | "luxurytax" => Kind::Tax,
        "card" | "cards" => Kind::Card,
        key if Usual::called(key).is_some() => Kind::Card,
        "visitingjail" | "injail" => Kind::Jail,
        "jail" | "prison" | "gaol" | "justvisiting" | "jailjustvisiting" | "visiting" => Kind::Jail,
        "freeparking" | "parking" => Kind::FreeParking,
        "gotojail" | "gotoprison" | "gotogaol" => Kind::GoToJail,
        key => Kind::Rented(Family::called(key)?),
    })
}

fn sends_to_jail(words: &[Word]) -> bool {
    has(words, "jail prison gaol") && has(words, "go goes send sends sent move moves")
}

/// The kind that an action, or a group's cell that was used for one, describes.
fn described(cell: &Cell, is_first: bool) -> Option<Kind> {
    let words = text::words(cell.sentence().ok()?);
    let has_sum = words.iter().any(|word| word.number.is_some());
    if let Some(kind) = named(cell) {
        return Some(kind);
    }
    Some(match &words[..] {
        _ if is_first && (has_sum || has(&words, "salary")) && !has(&words, "pay") => Kind::Go,
        _ if sends_to_jail(&words) => Kind::GoToJail,
        _ if has(&words, "visiting") => Kind::Jail,
        _ if has(&words, "take takes draw draws pick") && has(&words, "card") => Kind::Card,
        _ if has(&words, "collect collects take takes") && has(&words, "fines pile") => {
            Kind::FreeParking
        }
        _ if has(&words, "pay pays tax") && !has(&words, "each every") => Kind::Tax,
        [first, ..] if first.is("draw") => Kind::Card,
        _ => return None,
    })
}

/// The kind that a square's name suggests, when nothing else does.
fn suggested(name: &Cell, is_deck: &dyn Fn(&str) -> bool) -> Option<Kind> {
    let words = text::words(&text::spaced(name.name().ok()?));
    Some(match () {
        () if is_deck(&name.text) => Kind::Card,
        () if sends_to_jail(&words) => Kind::GoToJail,
        () if has(&words, "jail prison gaol visiting") => Kind::Jail,
        () if has(&words, "parking") => Kind::FreeParking,
        () if has(&words, "tax") => Kind::Tax,
        () => {
            return named(name)
                .filter(|kind| matches!(kind, Kind::Go | Kind::Card | Kind::GoToJail));
        }
    })
}

/// Whether the action is "Go to the Dungeon", and that is a square that could be the jail.
fn sends_to_renamed_jail(action: &Cell, lines: &[Line<'_>]) -> bool {
    let words = text::words(&action.text);
    let [go, to, name @ ..] = &words[..] else { return false };
    let is_jail = |line: &Line<'_>| {
        let is_idle =
            line.filled(Column::Action).is_none_or(|it| described(it, false) == Some(Kind::Jail));
        let is_named = line.cell(Column::Name).is_some_and(|it| it.key == text::key_of(name));
        is_named && is_idle && line.filled(Column::Price).or(line.filled(Column::Group)).is_none()
    };
    go.is("go") && to.is("to") && lines[1..].iter().any(is_jail)
}

/// The kind of the square with this index.
pub(super) fn of(
    lines: &[Line<'_>],
    index: usize,
    is_deck: &dyn Fn(&str) -> bool,
    problems: &mut Problems,
) -> Result<Kind, Problem> {
    let (line, is_first) = (&lines[index], index == 0);
    let (action, group) = (line.filled(Column::Action), line.filled(Column::Group));
    action.map(Cell::sentence).transpose()?;
    let by_name = || line.cell(Column::Name).and_then(|name| suggested(name, is_deck));
    // Programs say just "Jail" of both the jail and the way there.
    let described =
        |cell: &Cell, is_first| match cell.key == "jail" && by_name() == Some(Kind::GoToJail) {
            true => Some(Kind::GoToJail),
            false => described(cell, is_first),
        };
    let acted = action.and_then(|cell| {
        described(cell, is_first)
            .or_else(|| sends_to_renamed_jail(cell, lines).then_some(Kind::GoToJail))
    });
    let says = |answers| line.cell(Column::ForSale).filter(|cell| cell.is_any(answers));
    let has_rents = RENTS[1..].iter().all(|&rent| line.filled(rent).is_some_and(Cell::is_number))
        || (rents::listed(line).is_some() && rents::of_own(line).is_ok_and(|all| all.len() > 4));
    let is_priced = line.filled(Column::Price).is_some();
    let by_group = group.and_then(|cell| described(cell, is_first));
    // Programs put a tax, the salary or the jail fee under the price.
    let is_no_property = match acted.or(by_group).or_else(by_name) {
        Some(Kind::Tax) => true,
        Some(Kind::Street | Kind::Rented(_)) => false,
        kind => is_first || (kind.is_some() && group.is_none()),
    };
    let kind = match line.cells(Column::Kind).find_map(named) {
        Some(Kind::Jail) if acted.or_else(by_name) == Some(Kind::GoToJail) => Kind::GoToJail,
        Some(kind) => kind,
        None if says(YES).is_some()
            || has_rents
            || (is_priced && says(NO).is_none() && !is_no_property) =>
        {
            let has_some_rent = RENTS[1..].iter().any(|&rent| line.filled(rent).is_some());
            match by_group {
                Some(Kind::Rented(family)) => Kind::Rented(family),
                _ if has_rents => Kind::Street,
                _ if group.is_some_and(|it| colour::named(&it.text).is_some())
                    && line.filled(Column::Rent(0)).is_some_and(Cell::is_number) =>
                {
                    Kind::Street
                }
                _ if Family::hinted(line).is_some() => Kind::Renamed,
                _ if has_some_rent => Kind::Street,
                _ if line.filled(Column::Rent(0)).is_some_and(Cell::is_number) => Kind::Street,
                _ => Kind::Renamed,
            }
        }
        None => match (acted.or(by_group).or_else(by_name), action.or(group)) {
            (Some(kind), _) => kind,
            (None, _) if is_first => Kind::Go,
            (None, None) => Kind::Blank,
            (None, Some(_)) if action.is_none() && says(NO).is_none() => Kind::Street,
            (None, Some(cell)) => {
                let found = format!("{} does not say what {} does", cell.quoted(), line.quoted());
                return Err(cell.place().problem(Cause::Square, found, ACTIONS));
            }
        },
    };
    let is_property = matches!(kind, Kind::Street | Kind::Rented(_) | Kind::Renamed);
    if let Some(cell) = says(if is_property { NO } else { YES }) {
        let (is, answer) = if is_property { ("a property", "Yes") } else { ("no property", "No") };
        let found = format!("this says {}, but {} is {is}", cell.quoted(), line.quoted());
        return Err(cell.place().problem(
            Cause::Square,
            found,
            format!("write {answer}, or change the square"),
        ));
    }
    match (action, acted) {
        (Some(action), Some(acted))
            if acted != kind && (kind, acted) != (Kind::GoToJail, Kind::Jail) =>
        {
            let found =
                format!("{} does not fit the rest of {}'s row", action.quoted(), line.quoted());
            return Err(action.place().problem(
                Cause::Square,
                found,
                "clear it, or change the rest",
            ));
        }
        (Some(action), None)
            if !is_deck(&action.text)
                && !action.is_number()
                && rents::listed(line).is_none_or(|it| it.at != action.at) =>
        {
            let found = format!("the action {} is not understood", action.quoted());
            problems.add(
                Cause::Ignored,
                &action.place(),
                found,
                "the rest of the row was followed",
            );
        }
        _ => {}
    }
    Ok(kind)
}

/// Settles the squares that have only a name, and checks that there is one Go and one jail.
pub(super) fn settle(lines: &[Line<'_>], kinds: &mut [Option<Kind>], problems: &mut Problems) {
    let all = |kinds: &[Option<Kind>], kind| -> Vec<usize> {
        (0..kinds.len()).filter(|&index| kinds[index] == Some(kind)).collect()
    };
    let place = |index: usize| lines[index].place(Column::Name);
    if let ([only], []) = (&all(kinds, Kind::Blank)[..], &all(kinds, Kind::Jail)[..]) {
        let found =
            format!("{} has no action, and no square is called Jail", lines[*only].quoted());
        let advice = "it was taken for the jail, which the action Just visiting would confirm";
        problems.add(Cause::Assumed, &place(*only), found, advice);
        kinds[*only] = Some(Kind::Jail);
    }
    for index in all(kinds, Kind::Blank) {
        let found = format!("nothing says what {} does", lines[index].quoted());
        problems.add(Cause::Square, &lines[index].place(Column::Action), found, ACTIONS);
    }
    let jails = all(kinds, Kind::Jail);
    if jails.is_empty() {
        let advice = "give one square, such as this, the action Just visiting";
        problems.add(Cause::Square, &place(lines.len() / 4), "the board has no jail", advice);
    }
    for &index in jails.iter().skip(1) {
        let first = place(jails[0]).seen_from(&place(index));
        let found = format!("{} is a second jail, after {first}", lines[index].quoted());
        problems.add(Cause::Square, &place(index), found, "a board has one jail");
    }
    let advice = "Go is at position 1 and nowhere else";
    for index in all(kinds, Kind::Go).into_iter().filter(|&index| index > 0) {
        let found = format!("{} is Go, but is not the first square", lines[index].quoted());
        problems.add(Cause::Square, &place(index), found, advice);
    }
    if kinds[0].is_some_and(|kind| kind != Kind::Go) {
        let found = format!("the first square, {}, is not Go", lines[0].quoted());
        problems.add(Cause::Square, &place(0), found, advice);
    }
}
