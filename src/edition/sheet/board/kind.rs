//! Telling what kind of square a row describes.

use super::notes::is_same_noun;
use super::{Board, colour, rents};
use crate::edition::sheet::answers::ASK;
use crate::edition::sheet::cards::Usual;
use crate::edition::sheet::text::{self, Word, has};
use crate::edition::sheet::{Cause, Cell, Line, Problem, Problems, Role};
use crate::edition::{Money, SquareKind};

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
pub(in crate::edition::sheet) enum Family {
    Station,
    Utility,
}

impl Family {
    pub const BOTH: [Self; 2] = [Self::Station, Self::Utility];

    pub fn called(word: &str) -> Option<Self> {
        let is = |nouns| text::is_among(word.strip_suffix('s').unwrap_or(word), nouns);
        let station =
            is("station railway railroad railwaystation trainstation").then_some(Self::Station);
        station.or(is("utility utilitie util").then_some(Self::Utility))
    }

    /// A square's rents, if it is of this family.
    pub fn rents(self, kind: &SquareKind) -> Option<&[Money]> {
        let is_member = match self {
            Self::Station => matches!(kind, SquareKind::Station { .. }),
            Self::Utility => matches!(kind, SquareKind::Utility { .. }),
        };
        is_member.then(|| kind.rents())
    }

    pub fn noun(self, count: usize) -> &'static str {
        [["station", "stations"], ["utility", "utilities"]][self as usize][usize::from(count != 1)]
    }
}

pub(in crate::edition::sheet) const YES: &str = "yes y true";
const NO: &str = "no n false";

const NAMES: [(Kind, &str); 7] = [
    (Kind::Go, "go start"),
    (Kind::Street, "street"),
    (Kind::Tax, "tax"),
    (Kind::Card, "card cards"),
    (Kind::Jail, "jail prison gaol justvisiting jailjustvisiting visiting"),
    (Kind::FreeParking, "freeparking parking"),
    (Kind::GoToJail, "gotojail gotoprison gotogaol"),
];

fn advice_on_actions() -> String {
    let actions =
        "Collect £200 on Go, Pay £100, Take card, Collect fines, Go to jail or Just visiting";
    format!("write {actions}, or give it a group, a price and rents, {ASK}")
}

/// The kind that a key names outright.
fn named(key: &str) -> Option<Kind> {
    let listed = NAMES.iter().find(|(_, names)| text::is_among(key, names)).map(|it| it.0);
    listed
        .or(Family::called(key).map(Kind::Rented))
        .or_else(|| Usual::called(key).map(|_| Kind::Card))
}

fn sends_to_jail(words: &[Word]) -> bool {
    has(words, "jail prison gaol") && has(words, "go goes send sends sent move moves")
}

/// The kind that an action, or a group's cell that was used for one, describes.
fn described(cell: &Cell, is_first: bool) -> Option<Kind> {
    let words = cell.words();
    let has_sum = words.iter().any(|word| word.number.is_some());
    let says = |verbs, nouns| has(&words, verbs) && has(&words, nouns);
    named(&cell.key).or(match &words[..] {
        _ if is_first && (has_sum || has(&words, "salary")) && !has(&words, "pay") => {
            Some(Kind::Go)
        }
        _ if sends_to_jail(&words) => Some(Kind::GoToJail),
        _ if has(&words, "visiting") => Some(Kind::Jail),
        _ if says("take takes draw draws pick", "card") => Some(Kind::Card),
        _ if says("collect collects take takes", "fines pile") => Some(Kind::FreeParking),
        _ if has(&words, "pay pays tax") && !has(&words, "each every") => Some(Kind::Tax),
        words => words.first().filter(|first| first.is("draw")).map(|_| Kind::Card),
    })
}

/// The kind that a square's name suggests, when nothing else does.
fn suggested(name: &str) -> Option<Kind> {
    let words = text::words(&text::spaced(name));
    match () {
        () if sends_to_jail(&words) => Some(Kind::GoToJail),
        () if has(&words, "jail prison gaol visiting") => Some(Kind::Jail),
        () if has(&words, "parking") => Some(Kind::FreeParking),
        () if has(&words, "tax") => Some(Kind::Tax),
        () => named(&text::key(name)).filter(|kind| matches!(kind, Kind::Go | Kind::Card)),
    }
}

/// Whether the action is "Go to the Dungeon", and that is a square that could be the jail.
fn sends_to_renamed_jail(action: &Cell, lines: &[Line<'_>]) -> bool {
    let [go, to, name @ ..] = &action.words()[..] else { return false };
    let is_jail = |line: &Line<'_>| {
        text::key(line.name()) == text::key_of(name)
            && line.filled(Role::Action).is_none_or(|it| described(it, false) == Some(Kind::Jail))
            && line.filled(Role::Price).or(line.filled(Role::Group)).is_none()
    };
    go.is("go") && to.is("to") && lines[1..].iter().any(is_jail)
}

fn has_rents(line: Line<'_>) -> bool {
    Role::RENTS[1..].iter().all(|&rent| line.has_number(rent))
        || (rents::listed(line).is_some() && rents::of_own(line).is_ok_and(|all| all.len() > 4))
}

/// The cell that a person can be asked about: the first that might say what the square is.
fn term(line: Line<'_>) -> Option<&Cell> {
    let others =
        || line.filled(Role::Action).or(line.filled(Role::Group)).or(line.cell(Role::Name));
    line.cell(Role::Kind).or_else(|| others().filter(|_| !has_rents(line)))
}

/// The same, unless it is understood by itself.
#[cfg(any(feature = "gui", test))]
pub(in crate::edition::sheet) fn unknown_term(line: Line<'_>) -> Option<&Cell> {
    term(line).filter(|cell| match line.heading.role(cell.at.column) {
        _ if line.meaning(cell).is_some() => true,
        Some(Role::Kind) => named(&cell.key).is_none(),
        Some(Role::Name) => suggested(&cell.text).is_none(),
        _ => described(cell, suggested(line.name()) == Some(Kind::Go)).is_none(),
    })
}

/// Which kind of property a square is.
fn property(line: Line<'_>, by_group: Option<Kind>) -> Kind {
    let is_coloured = line.filled(Role::Group).is_some_and(|it| colour::named(&it.text).is_some());
    let has_rent = line.has_number(Role::Rent);
    match by_group {
        Some(kind @ Kind::Rented(_)) => kind,
        _ if has_rents(line) || (is_coloured && has_rent) => Kind::Street,
        _ if hinted_family(line).is_some() => Kind::Renamed,
        _ if has_rent || Role::RENTS[1..].iter().any(|&it| line.filled(it).is_some()) => {
            Kind::Street
        }
        _ => Kind::Renamed,
    }
}

/// The family that a square's name has a word of.
fn hinted_family(line: Line<'_>) -> Option<Family> {
    text::words(line.name()).iter().find_map(|word| Family::called(&word.text))
}

impl Board<'_> {
    /// The kind of the square with this index.
    pub(super) fn kind(&self, index: usize, problems: &mut Problems) -> Result<Kind, Problem> {
        let Self { lines, is_deck, .. } = self;
        let (line, is_first) = (lines[index], index == 0);
        let (action, group) = (line.filled(Role::Action), line.filled(Role::Group));
        action.map(Cell::sentence).transpose()?;
        if let Some(kind) = term(line).and_then(|it| named(&text::key(line.meaning(it)?.wording))) {
            return Ok(kind);
        }
        let by_name = if is_deck(line.name()) { Some(Kind::Card) } else { suggested(line.name()) };
        let by_group = group.and_then(|cell| described(cell, is_first));
        let acted = action.and_then(|cell| match described(cell, is_first) {
            // Programs say just "Jail" of both the jail and the way there.
            _ if cell.is("jail") && by_name == Some(Kind::GoToJail) => by_name,
            None if sends_to_renamed_jail(cell, lines) => Some(Kind::GoToJail),
            kind => kind,
        });
        let hinted = acted.or(by_group).or(by_name);
        let says = |answers| line.cell(Role::ForSale).filter(|cell| cell.is(answers));
        // Programs put a tax, the salary or the jail fee under the price.
        let has_other_price = match hinted {
            Some(Kind::Street | Kind::Rented(_)) => false,
            kind => is_first || kind == Some(Kind::Tax) || (kind.is_some() && group.is_none()),
        };
        let is_priced =
            line.filled(Role::Price).is_some() && says(NO).is_none() && !has_other_price;
        let kind = match (line.cells(Role::Kind).find_map(|cell| named(&cell.key)), hinted) {
            (Some(Kind::Jail), _) if acted.or(by_name) == Some(Kind::GoToJail) => Kind::GoToJail,
            (Some(kind), _) => kind,
            _ if says(YES).is_some() || has_rents(line) || is_priced => property(line, by_group),
            (None, Some(kind)) => kind,
            _ if is_first => Kind::Go,
            _ => match action.or(group) {
                None => Kind::Blank,
                Some(_) if action.is_none() && says(NO).is_none() => Kind::Street,
                Some(cell) => {
                    let found = format!("does not say what \"{}\" does", line.name());
                    return Err(cell.problem(Cause::Square, found, advice_on_actions()));
                }
            },
        };
        let is_property = matches!(kind, Kind::Street | Kind::Rented(_) | Kind::Renamed);
        let is_at_odds =
            acted.is_some_and(|it| it != kind && (kind, it) != (Kind::GoToJail, Kind::Jail));
        if let Some(cell) =
            says(if is_property { NO } else { YES }).or(action.filter(|_| is_at_odds))
        {
            let found = format!("does not fit the rest of \"{}\"'s row", line.name());
            return Err(cell.problem(Cause::Square, found, "clear it, or change the rest"));
        }
        let unknown = action.filter(|it| acted.is_none() && !is_deck(&it.text) && !it.is_number());
        let advice = "the rest of the row was followed";
        problems.extend(unknown.map(|it| it.problem(Cause::Ignored, "is not understood", advice)));
        Ok(kind)
    }

    /// Settles the squares that have only a name, and the groups that have no rents.
    pub(super) fn settle(&mut self, problems: &mut Problems) {
        let Self { lines, kinds, notes, .. } = self;
        let all = |kinds: &[Option<Kind>], kind| -> Vec<usize> {
            (0..kinds.len()).filter(|&index| kinds[index] == Some(kind)).collect()
        };
        if let ([only], []) = (&all(kinds, Kind::Blank)[..], &all(kinds, Kind::Jail)[..]) {
            let found = "has no action, and no square is called Jail";
            let advice = "it was taken for the jail, which the action Just visiting would confirm";
            problems.push(lines[*only].problem(Role::Name, Cause::Assumed, found, advice));
            kinds[*only] = Some(Kind::Jail);
        }
        for line in all(kinds, Kind::Blank).into_iter().map(|index| lines[index]) {
            let found = format!("nothing says what \"{}\" does", line.name());
            problems.add(Cause::Square, &line.place(Role::Action), found, advice_on_actions());
        }
        let group = |index: usize| lines[index].filled(Role::Group).map(|cell| cell.key.as_str());
        // A street whose rents were left out is still a street.
        for index in all(kinds, Kind::Renamed) {
            if all(kinds, Kind::Street).into_iter().any(|other| group(other) == group(index)) {
                kinds[index] = Some(Kind::Street);
            }
        }
        while let unsettled @ &[first, ..] = &all(kinds, Kind::Renamed)[..] {
            let (line, key) = (lines[first], group(first).unwrap_or_default());
            let members: Vec<_> =
                unsettled.iter().filter(|&&it| it == first || group(it) == Some(key)).collect();
            let noted = notes.nouns.iter().find(|(noun, _)| is_same_noun(noun, key)).map(|it| it.1);
            let mut absent =
                Family::BOTH.into_iter().filter(|&it| all(kinds, Kind::Rented(it)).is_empty());
            let is_last = members.len() == unsettled.len() && members.len() > 1;
            let left = absent.next().filter(|_| absent.next().is_none() && is_last);
            let family = noted.or(hinted_family(line)).or(left);
            let (cause, advice) = match family {
                Some(family) => {
                    (Cause::Assumed, format!("its group was taken for the {}", family.noun(2)))
                }
                None => {
                    let advice =
                        format!("give it rents, write Station or Utility under Kind, {ASK}");
                    (Cause::Square, text::suggest(key, ["Station", "Utilities"], &advice))
                }
            };
            let found = "has no street's rents, and its group is not Station or Utility";
            problems
                .extend(noted.is_none().then(|| line.problem(Role::Group, cause, found, advice)));
            members.into_iter().for_each(|&index| kinds[index] = family.map(Kind::Rented));
        }
    }
}
