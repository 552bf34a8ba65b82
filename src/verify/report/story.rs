//! A scenario for a reader: its lines, what came of each, and small pictures of the board.

use maud::{Markup, html};

use super::picture::{board, picture};
use crate::notation::position::Standing;
use crate::verify::evidence::Told;

/// The most pictures of one scenario.
const PICTURES: usize = 4;

/// A heading, the pictures and the steps. Links to `id` lead here.
pub(crate) fn story(id: &str, heading: Markup, steps: &[Told]) -> Markup {
    let pictured = pictured(steps);
    let games = || pictured.iter().filter_map(|&place| steps[place].game.as_ref());
    let board_id = format!("{id}-board");
    // The lines that set the game up have no result, and so stand several abreast.
    let setting = pictured.first().map_or(0, |first| first + 1);
    let badge = |place| html! { @if let Ok(index) = pictured.binary_search(&place) { span.number { (index + 1) } } };
    html! { article id=(id) {
        (heading)
        @if let Some(first) = games().next() { div.pictures {
            (board(&board_id, first.view().edition()))
            @for (number, game) in (1..).zip(games()) {
                figure { (picture(&board_id, game.view())) figcaption { span.number { (number) } } }
            }
        } }
        table.steps {
            colgroup { col; col; col; }
            @if setting > 0 { tr {
                td { (badge(setting - 1)) }
                td colspan="2" { div.setting { @for step in &steps[..setting] {
                    div { code { (step.statement) } " " i { (step.comment) } }
                } } }
            } }
            @for (place, step) in steps.iter().enumerate().skip(setting) { tr {
                td { (badge(place)) }
                td { code { (step.statement) } }
                td { (step.result) " " i { (step.comment) } }
            } "\n" }
        }
    } "\n" }
}

/// The places of the steps to draw: of those that change what can be seen, the first, the last and
/// some evenly between.
fn pictured(steps: &[Told]) -> Vec<usize> {
    let seen = |(place, step): (usize, &Told)| {
        Some((place, serde_json::to_string(&Standing::of(step.game.as_ref()?.view(), 1)).ok()?))
    };
    let mut changes: Vec<_> = steps.iter().enumerate().filter_map(seen).collect();
    changes.dedup_by(|later, earlier| later.1 == earlier.1);
    let count = changes.len().min(PICTURES);
    (0..count).map(|index| changes[index * (changes.len() - 1) / (count - 1).max(1)].0).collect()
}
