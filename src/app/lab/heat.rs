//! The board as a heat map.

use slint::Color;

use super::Results;
use crate::app::board::bare_cells;
use crate::app::ui::Cell;
use crate::edition::{Edition, Odds, SquareId};
use crate::sim::ratio;

/// From cold to hot. Navy text can be read on them all.
const SCALE: [Color; 3] = [
    Color::from_rgb_u8(0xd6, 0xe8, 0xff),
    Color::from_rgb_u8(0xff, 0xe9, 0xa8),
    Color::from_rgb_u8(0xff, 0x7d, 0x52),
];
const NO_FIGURE: Color = Color::from_rgb_u8(0xe4, 0xe2, 0xdc);

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Heat {
    #[default]
    Landings,
    Returns,
}

pub(super) struct HeatMap {
    pub cells: Vec<Cell>,
    pub caption: String,
}

/// The landings that the edition's Markov chain foretells.
pub(super) fn exact(edition: &Edition) -> HeatMap {
    let odds = Odds::new(edition);
    let cells = paint(edition, Heat::Landings, |square| Some(odds.per_throw(square)));
    HeatMap { cells, caption: caption("the exact odds that a throw ends on each square") }
}

pub(super) fn measured(Results { simulation, readings }: &Results, heat: Heat) -> HeatMap {
    let report = &readings.report;
    let cells = paint(&simulation.edition, heat, |square| {
        let (rent, invested) = (report.rents[square.index()], report.invested[square.index()]);
        match heat {
            Heat::Landings => Some(ratio(report.landings[square.index()], report.throws)),
            Heat::Returns => (!invested.is_zero()).then(|| ratio(rent.pounds(), invested.pounds())),
        }
    });
    let caption = caption(match heat {
        Heat::Landings => "the share of throws that ended on each square",
        Heat::Returns => "each property's rent, as a multiple of what was invested in it",
    });
    HeatMap { cells, caption }
}

fn caption(subject: &str) -> String {
    format!("The board shows {subject}: blue is least, orange most.")
}

fn paint(edition: &Edition, heat: Heat, value: impl Fn(SquareId) -> Option<f64>) -> Vec<Cell> {
    let values: Vec<_> = edition.squares().map(|(square, _)| value(square)).collect();
    // Shades go by rank. On an even scale the jail alone would be hot.
    let known: Vec<f64> = values.iter().flatten().copied().collect();
    let rank = |value| known.iter().filter(|&&other| other < value).count() as u64;
    let mut cells = bare_cells(edition.draft());
    for (cell, value) in cells.iter_mut().zip(values) {
        let Some(value) = value else {
            (cell.paper, cell.figure) = (NO_FIGURE, "".into());
            continue;
        };
        let (figure, meaning) = match heat {
            Heat::Landings => (format!("{:.2}%", value * 100.0), "of throws end here"),
            Heat::Returns => (format!("×{value:.2}"), "of what was invested came back as rent"),
        };
        cell.paper = shade(ratio(rank(value), known.len() as u64 - 1));
        cell.label = format!("{}, {figure} {meaning}", cell.label).into();
        (cell.figure, cell.stressed) = (figure.into(), true);
    }
    cells
}

fn shade(warmth: f64) -> Color {
    let place = 2.0 * warmth.clamp(0.0, 1.0) as f32;
    if place < 1.0 { SCALE[1].mix(&SCALE[0], place) } else { SCALE[2].mix(&SCALE[1], place - 1.0) }
}
