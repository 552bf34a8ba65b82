//! What the dice and the cards did to a player's chance.

use super::course::take;
use super::playout::{chance_of, play_on};
use crate::dice::{Generator, Seed, Throw};
use crate::game::{Action, Game, Seat};

/// How much better a throw left a player than the average throw would have. Each is played out by
/// the master, so what anybody made of it does not count.
pub(super) fn of_throw(before: &Game, thrown: Throw, seat: Seat, seed: Seed) -> f64 {
    let after = |mut game: Game, throw| {
        take(&mut game, Action::Roll(throw));
        play_on(&mut game, 0, seed);
        chance_of(game.view(), seat)
    };
    let (mut cards, mut usual) = (Generator::new(seed), 0.0);
    for throw in Throw::ALL.into_iter().filter(|throw| throw.faces().is_sorted()) {
        let ways = if throw.is_double() { 1.0 } else { 2.0 };
        usual += ways * after(before.view().imagine(&mut cards), throw);
    }
    after(before.clone(), thrown) - usual / Throw::ALL.len() as f64
}
