//! What the sandbox offers to try.

use crate::dice::Throw;
use crate::game::machine::Input;
use crate::game::{Game, Seat, one_of_each};

/// An input to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Trial {
    pub input: Input,
    pub is_legal: bool,
}

/// One input of each kind from a seat, and whether the machine would take it.
pub(crate) fn trials(game: &Game, seat: Seat, throw: Throw) -> Vec<Trial> {
    let trial = |input| Trial { input, is_legal: game.clone().step(input).refusal.is_none() };
    one_of_each(game.view(), seat, throw).into_iter().map(trial).collect()
}

/// Every legal action but bids and offers, and one of each kind of input.
pub(super) fn samples(game: &Game) -> Vec<Input> {
    let Some(waiting) = game.view().waiting() else { return Vec::new() };
    let trials = one_of_each(game.view(), waiting.seat, Throw::ALL[0]).into_iter();
    let listed = game.view().legal_actions().into_iter();
    trials.chain(listed.map(|action| Input::Act(waiting.seat, action))).collect()
}
