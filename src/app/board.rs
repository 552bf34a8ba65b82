//! An edition, or a game on it, as the board widget draws it.

use std::fmt::Display;

use slint::Color;
use unicode_width::UnicodeWidthChar;

use super::models::{NONE, colour, int, token_index, updated};
use super::ui::{BoardData, Cell, Pawn};
use crate::edition::edit::Kind;
use crate::edition::{Draft, Money, SquareId, SquareKind};
use crate::game::{Buildings, Rent, Seat, View};
use crate::table::Narrator;
use crate::text::{counted, grouped};

const CREAM: Color = Color::from_rgb_u8(0xff, 0xf6, 0xe2);
const MORTGAGED: Color = Color::from_rgb_u8(0xd2, 0xce, 0xc4);
const STATION: Color = Color::from_rgb_u8(0x5b, 0x6b, 0x8c);
const UTILITY: Color = Color::from_rgb_u8(0xa9, 0xb4, 0xc4);
/// The largest board whose squares have room for the word "mortgaged".
const ROOMY: usize = 44;
const DECK_PAPERS: [u32; 4] = [0xcdeee8, 0xffdcd2, 0xe6dcfa, 0xffe9bd];

/// How a square is marked out, on the board and wherever else it is named.
pub(super) struct Livery {
    pub paper: Color,
    pub band: Color,
    /// For a street, its place in `Art.patterns`.
    pub pattern: i32,
    /// For any other square, its place in `Art.squares`.
    pub picture: i32,
}

pub(super) fn livery(draft: &Draft, square: SquareId) -> Livery {
    let kind = &draft.squares[square.index()].kind;
    let earlier = &draft.squares[..square.index()];
    let rank = || earlier.iter().filter(|other| Kind::of(&other.kind) == Kind::of(kind)).count();
    let special = |picture: usize, paper: u32| {
        let paper = Color::from_argb_encoded(0xff00_0000 | paper);
        Livery { paper, band: paper, pattern: NONE, picture: int(picture) }
    };
    let property =
        |picture: usize, band| Livery { paper: CREAM, band, pattern: NONE, picture: int(picture) };
    match *kind {
        SquareKind::Street { group, .. } => {
            let band = colour(draft.groups[group.index()].colour);
            Livery { paper: CREAM, band, pattern: int(group.index()), picture: NONE }
        }
        SquareKind::Card { deck } => special(deck.index(), DECK_PAPERS[deck.index()]),
        SquareKind::Station { .. } => property(4 + rank() % 4, STATION),
        SquareKind::Utility { .. } => property(8 + rank() % 2, UTILITY),
        SquareKind::Tax { .. } => special(10 + rank() % 2, 0xece4d2),
        SquareKind::Go { .. } => special(12, 0xffd970),
        SquareKind::Jail => special(13, 0xffc9a3),
        SquareKind::FreeParking => special(14, 0xc4ecd6),
        SquareKind::GoToJail => special(15, 0xc9d6fa),
    }
}

fn grid(draft: &Draft, square: SquareId) -> (i32, i32) {
    let (column, row) = draft.grid(square);
    (int(column), int(row))
}

/// A sum short enough for a square: `£1,400`, `£250k`, `£1.2m`, `£2.0bn`. It is never rounded up.
fn brief(sign: impl Display, sum: Money) -> String {
    match sum.pounds() {
        pounds @ ..10_000 => format!("{sign}{}", grouped(pounds)),
        pounds @ ..1_000_000 => format!("{sign}{}k", pounds / 1000),
        pounds @ ..100_000_000 => format!("{sign}{:.1}m", (pounds / 100_000) as f64 / 10.0),
        pounds @ ..1_000_000_000 => format!("{sign}{}m", pounds / 1_000_000),
        pounds => format!("{sign}{:.1}bn", (pounds / 100_000_000) as f64 / 10.0),
    }
}

/// A name with a word on each line. Chinese and Japanese may break anywhere, so they give nothing.
fn words(name: &str) -> String {
    match name.chars().any(|letter| letter.width() == Some(2)) {
        true => String::new(),
        false => name.split_whitespace().collect::<Vec<_>>().join("\n"),
    }
}

/// `£18`, or `4× dice`.
pub(super) fn rent_words(rent: Rent) -> String {
    match rent {
        Rent::Fixed(sum) => sum.to_string(),
        Rent::PerPip(sum) => format!("{}× dice", sum.pounds()),
    }
}

/// How an owned property stands: `2 houses, rent £30`.
pub(super) fn condition(view: View<'_>, square: SquareId) -> String {
    let rent = match view.rent(square) {
        Some(rent) => format!("rent {}", rent_words(rent)),
        None if view.mortgaged().contains(square) => "mortgaged".to_owned(),
        None => "no rent from jail".to_owned(),
    };
    match view.buildings(square) {
        Buildings::NONE => rent,
        Buildings::HOTEL => format!("hotel, {rent}"),
        houses => format!("{}, {rent}", counted(houses.count().into(), "house")),
    }
}

/// The squares of an edition on which nobody is playing.
pub(super) fn bare_cells(draft: &Draft) -> Vec<Cell> {
    let cell = |(id, square): (SquareId, &crate::edition::Square)| {
        let (Livery { paper, band, pattern, picture }, (column, row)) =
            (livery(draft, id), grid(draft, id));
        Cell {
            name: square.name.as_str().into(),
            words: words(&square.name).into(),
            label: format!("Square {id}: {}", square.name).into(),
            figure: square
                .kind
                .figure()
                .map(|sum| brief(draft.currency, sum))
                .unwrap_or_default()
                .into(),
            owner: NONE,
            column,
            row,
            paper,
            band,
            pattern,
            picture,
            ..Cell::default()
        }
    };
    draft.those(|_| true).iter().zip(&draft.squares).map(cell).collect()
}

/// The board with these squares and tokens, changing only what differs from `old`.
pub(super) fn board(old: BoardData, cells: Vec<Cell>, pawns: Vec<Pawn>) -> BoardData {
    BoardData {
        side: int(cells.len().div_ceil(4)),
        cells: updated(old.cells, cells),
        pawns: updated(old.pawns, pawns),
    }
}

/// The board of a game. `travelling` is a token that is on its way, and the square it has got to.
/// `mark` adds whatever the screen has to say of a square.
pub(super) fn game_board(
    old: BoardData,
    view: View<'_>,
    names: &Narrator,
    travelling: Option<(Seat, SquareId)>,
    mark: impl Fn(SquareId, &mut Cell),
) -> BoardData {
    let edition = view.edition();
    let at = |seat| {
        travelling
            .filter(|&(mover, _)| mover == seat)
            .map_or(view.location(seat), |(_, square)| square)
    };
    let standing_on = |square| view.in_game().filter(|seat| at(seat) == square);
    let mut cells = bare_cells(edition.draft());
    for ((square, _), cell) in edition.squares().zip(&mut cells) {
        cell.crowd = int(standing_on(square).len());
        cell.lit = view.verdict().is_none() && standing_on(square).contains(view.turn());
        mark(square, cell);
        let Some(owner) = view.owner(square) else { continue };
        let mortgaged = view.mortgaged().contains(square);
        cell.owner = token_index(view.token(owner));
        cell.buildings = view.buildings(square).count().into();
        cell.mortgaged = mortgaged;
        cell.whole = (edition.family(square) - view.holdings(owner)).is_empty();
        cell.paper = if mortgaged { MORTGAGED } else { cell.paper };
        cell.label =
            format!("{}, {}'s, {}", cell.label, names.name(owner), condition(view, square)).into();
        cell.figure = match view.rent(square) {
            Some(Rent::Fixed(rent)) => brief(edition.currency(), rent),
            Some(Rent::PerPip(rent)) => brief("×", rent),
            None if mortgaged && cell.pattern != NONE && edition.size() <= ROOMY => {
                "mortgaged".to_owned()
            }
            None => brief(edition.currency(), Money::ZERO),
        }
        .into();
    }
    let pawn = |seat| {
        let (company, (column, row)) = (standing_on(at(seat)), grid(edition.draft(), at(seat)));
        Pawn {
            token: token_index(view.token(seat)),
            column,
            row,
            slot: int(company.iter().take_while(|&other| other != seat).count()),
            crowd: int(company.len()),
            jailed: view.turns_to_miss(seat) > 0,
            shown: view.in_game().contains(seat),
        }
    };
    board(old, cells, view.seats().iter().map(pawn).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_sum_on_a_square_is_longer_than_six_letters() {
        let sums = [9_999, 10_000, 999_999, 1_290_000, 99_999_999, 999_999_999, 2_000_000_000];
        assert_eq!(
            sums.map(|pounds| brief("£", Money::new(pounds))),
            ["£9,999", "£10k", "£999k", "£1.2m", "£99.9m", "£999m", "£2.0bn"]
        );
    }
}
