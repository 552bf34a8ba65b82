//! A position as a small drawing, in SVG.

use maud::{Markup, html};

use crate::edition::{Colour, Edition, SquareId, SquareKind};
use crate::game::{Buildings, Seat, Token, View};
use crate::text::listed;

/// The side of the drawing.
const SIDE: f32 = 132.0;
/// How far a square reaches in from the edge.
const DEPTH: f32 = 13.0;
/// The depth of a street's band.
const BAND: f32 = 3.0;
const DISC: f32 = 4.2;
const INK: &str = "#55646f";
/// For each seat. They stay apart for the colour-blind, and a disc has its token's initial too.
const COLOURS: [&str; 6] = ["#0072b2", "#d55e00", "#007a59", "#a3478a", "#806000", "#333333"];

/// Where a square is drawn.
#[derive(Clone, Copy)]
struct Cell {
    x: f32,
    y: f32,
    width: f32,
    height: f32,
    /// The way to the middle of the board.
    inward: (f32, f32),
}

impl Cell {
    fn of(square: SquareId, edition: &Edition) -> Self {
        let quarter = edition.size() / 4;
        let (side, place) = (square.index() / quarter, square.index() % quarter);
        let breadth = (SIDE - 2.0 * DEPTH) / (quarter - 1) as f32;
        let (width, inward) =
            if place == 0 { (DEPTH, (-1.0, -1.0)) } else { (breadth, (0.0, -1.0)) };
        let x = SIDE - DEPTH - breadth * place as f32;
        let at_the_bottom = Self { x, y: SIDE - DEPTH, width, height: DEPTH, inward };
        (0..side).fold(at_the_bottom, |cell, _| cell.turned())
    }

    /// A quarter of a turn clockwise about the middle of the board.
    fn turned(self) -> Self {
        let Self { x, y, width, height, inward: (across, down) } = self;
        Self { x: SIDE - y - height, y: x, width: height, height: width, inward: (-down, across) }
    }

    /// The point this far inward of its centre.
    fn point(self, inset: f32) -> (f32, f32) {
        let (across, down) = self.inward;
        (self.x + self.width / 2.0 + across * inset, self.y + self.height / 2.0 + down * inset)
    }

    /// The strip along its outer edge.
    fn band(self) -> Self {
        match self.inward {
            (0.0, -1.0) => Self { y: SIDE - BAND, height: BAND, ..self },
            (-1.0, 0.0) => Self { x: SIDE - BAND, width: BAND, ..self },
            (0.0, _) => Self { height: BAND, ..self },
            _ => Self { width: BAND, ..self },
        }
    }

    fn outline(self) -> String {
        format!("M{:.1} {:.1}h{2:.1}v{3:.1}h-{2:.1}z", self.x, self.y, self.width, self.height)
    }
}

fn short(length: f32) -> String {
    format!("{length:.1}")
}

fn mark((x, y): (f32, f32), text: impl maud::Render) -> Markup {
    html! { text.mark x=(short(x)) y=(short(y + 2.5)) { (text) } }
}

/// The empty board, unseen, for [`picture`]s to share by its `id`.
pub(super) fn board(id: &str, edition: &Edition) -> Markup {
    let cell = |square| Cell::of(square, edition);
    let grid: String = edition.squares().map(|(square, _)| cell(square).outline()).collect();
    html! { svg.board aria-hidden="true" { defs { g id=(id) {
        @for (square, place) in edition.squares() {
            @if let Some(Colour(red, green, blue)) = edition.group_of(square).map(|it| it.colour) {
                path d=(cell(square).band().outline()) fill=(format!("#{red:02x}{green:02x}{blue:02x}")) {}
            } @else if edition.properties().contains(square) {
                path d=(cell(square).band().outline()) fill="#b8c2c9" {}
            } @else {
                @let sign = match place.kind {
                    SquareKind::Go { .. } => "Go",
                    SquareKind::Jail => "J",
                    SquareKind::GoToJail => "!",
                    SquareKind::FreeParking => "P",
                    SquareKind::Tax { .. } => "£",
                    _ => "?",
                };
                @let (x, y) = cell(square).point(0.0);
                text x=(short(x)) y=(short(y + 2.5)) font-size="7" text-anchor="middle" opacity=".5" { (sign) }
            }
        }
        path d=(grid) fill="none" stroke=(INK) stroke-width=".4" {}
    } } } }
}

/// Who stands where and has what, on the [`board`] with this id.
pub(super) fn picture(board: &str, view: View<'_>) -> Markup {
    let edition = view.edition();
    let places = view
        .in_game()
        .iter()
        .map(|seat| format!("the {} on square {}", view.token(seat), view.location(seat)));
    let top =
        SIDE / 2.0 - 4.5 * view.seats().len() as f32 + f32::from(view.parking().is_zero()) * 4.5;
    let row = |index: usize| top + 9.0 * index as f32;
    html! { svg viewBox={ "-1 -1 " (SIDE + 2.0) " " (SIDE + 2.0) } role="img" aria-label=(listed(places)) {
        @for seat in view.in_game().iter().filter(|&seat| !view.holdings(seat).is_empty()) {
            @let cells = view.holdings(seat).iter().map(|it| Cell::of(it, edition).outline());
            path d=(cells.collect::<String>()) fill=(COLOURS[seat.index()]) opacity=".35" {}
        }
        use href={ "#" (board) } {}
        @for square in edition.properties() {
            @let point = Cell::of(square, edition).point(BAND / 2.0);
            @match view.buildings(square) {
                Buildings::NONE => @if view.mortgaged().contains(square) { (mark(point, "M")) },
                Buildings::HOTEL => (mark(point, "H")),
                houses => (mark(point, houses.count())),
            }
        }
        @for seat in view.seats().iter() {
            @let y = row(seat.index());
            (disc(view, seat, (36.0, y)))
            text x="43" y=(short(y + 2.5)) {
                (view.token(seat)) " "
                @if view.in_game().contains(seat) { (view.cash(seat)) } @else { "is out" }
            }
        }
        @if !view.parking().is_zero() {
            text x="32" y=(short(row(view.seats().len()) + 2.5)) { "Parking " (view.parking()) }
        }
        @for seat in view.in_game().iter() { (disc(view, seat, standing_place(view, seat))) }
    } }
}

/// Tokens stand just inside the ring, so that they hide nothing, and queue inward when they meet.
fn standing_place(view: View<'_>, seat: Seat) -> (f32, f32) {
    let here = view.location(seat);
    let before = view.in_game().filter(|other| other < seat && view.location(other) == here);
    let cell = Cell::of(here, view.edition());
    let is_corner = cell.inward.0 * cell.inward.1 != 0.0;
    let (first, gap) =
        if is_corner { (DEPTH / 2.0, DISC * 1.1) } else { (DEPTH / 2.0 + DISC - 1.0, DISC * 1.5) };
    cell.point(first + gap * before.len() as f32)
}

fn disc(view: View<'_>, seat: Seat, (x, y): (f32, f32)) -> Markup {
    let token = view.token(seat);
    // The spoon has the S.
    let initial = if token == Token::Smartphone { "p" } else { &token.word()[..1] };
    let rounding = if view.turns_to_miss(seat) > 0 { 0.0 } else { DISC };
    html! {
        rect x=(short(x - DISC)) y=(short(y - DISC)) width=(DISC * 2.0) height=(DISC * 2.0) rx=(rounding)
            fill=(COLOURS[seat.index()]) stroke="#fff" stroke-width=".5" {}
        text.initial x=(short(x)) y=(short(y + 2.5)) { (initial.to_uppercase()) }
    }
}
