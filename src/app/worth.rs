//! Worth over time, as the chart widget draws it.

use std::fmt::Write;

use super::models::{token_index, updated};
use super::ui::{WorthData, WorthLine};
use crate::edition::Money;
use crate::game::{PerSeat, View};
use crate::table::Statistics;

/// The most points in a line, so that round 5,000 costs no more to draw than round 100.
const MAX_POINTS: usize = 100;

/// The chart of `past` rounds, ending with the game as it stands.
pub(super) fn chart(old: WorthData, past: &[PerSeat<Money>], view: View<'_>) -> WorthData {
    let sampled = past.iter().step_by(past.len().div_ceil(MAX_POINTS).max(1)).copied();
    let points: Vec<_> = sampled.chain([Statistics::worth_now(view)]).collect();
    let sums = || points.iter().flat_map(|point| view.seats().iter().map(|seat| point[seat]));
    let (least, most) = (sums().min().unwrap_or_default(), sums().max().unwrap_or_default());
    let depth = |sum: Money| match most - least {
        Money::ZERO => 0.5,
        range => (most - sum).pounds() as f32 / range.pounds() as f32,
    };
    let line = |seat| {
        let mut path = String::new();
        for (index, point) in points.iter().enumerate() {
            let x = 1000 * index / (points.len() - 1).max(1);
            let _ = write!(
                path,
                "{} {x} {:.0} ",
                if index == 0 { 'M' } else { 'L' },
                1000.0 * depth(point[seat])
            );
        }
        WorthLine {
            token: token_index(view.token(seat)),
            path: path.into(),
            end: depth(view.worth(seat).total()),
        }
    };
    WorthData {
        lines: updated(old.lines, view.seats().iter().map(line)),
        caption: "Worth".into(),
        top: if least == most { String::new() } else { format!("{least} to {most}") }.into(),
    }
}
