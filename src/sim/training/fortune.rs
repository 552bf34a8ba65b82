//! The luck of a throw, for the learner to take out of what follows.
//!
//! Most of a game's result is luck, and would take a million games to average away. How much better
//! a throw looks than the mean of all throws averages nothing, however roughly they are judged. So
//! subtracting it leaves the lesson true, and far less noisy.

use crate::agent::master::features::Lens;
use crate::agent::master::{Intuition, Manner, Sketch};
use crate::dice::Throw;
use crate::game::{Action, Game, PerSeat, Prompt, Seat, Waiting};

/// The change in the thrower's worth, in average prices, below which a throw is not worth judging.
const QUIET: f64 = 0.2;

/// Nor is any, once somebody has this chance.
const DECIDED: f64 = 0.97;

/// What a throw with this total gives each player's chance, over the average throw.
pub fn luck(
    intuition: &Intuition,
    manners: PerSeat<Manner>,
    game: &Game,
    total: u8,
) -> PerSeat<f64> {
    let (view, seat) = (game.view(), game.view().turn());
    let (lens, before) = (Lens::new(view), Sketch::new(view, manners));
    let (mut luck, now) = (PerSeat::<f64>::default(), intuition.chances(&lens, &before));
    if now.0.iter().any(|&chance| chance > DECIDED) {
        return luck;
    }
    for other in 2..=12 {
        let first = (other - 1).min(6);
        let mut after = game.clone();
        let throw = Throw::new(first, other - first).expect("both are from 1 to 6");
        after.act(seat, Action::Roll(throw), &mut ()).expect("the game waits for a throw");
        let mut sketch = Sketch::new(after.view(), manners);
        if let Some(Waiting { prompt: Prompt::Offer(square), .. }) = after.view().waiting() {
            sketch = sketch.with(seat, square);
        }
        let [was, is] = [&before, &sketch].map(|it| it.figures[seat]);
        if was.deeds == is.deeds && (is.worth - was.worth).abs() < QUIET * lens.atlas.unit {
            continue;
        }
        let then = intuition.chances(&lens, &sketch);
        let surprise = f64::from(other == total) - f64::from(6 - other.abs_diff(7)) / 36.0;
        Seat::ALL.into_iter().for_each(|seat| luck[seat] += surprise * (then[seat] - now[seat]));
    }
    luck
}
