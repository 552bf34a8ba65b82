//! What a game has to add to its machine, for a diagram to be marked against it.

use std::hash::Hash;

use statechart::Statechart;

use super::Game;
use crate::Rule;

/// A position to search from.
#[derive(Clone, Copy, Debug)]
pub(super) struct Opening {
    /// The head of a script.
    pub script: &'static str,
    /// It is used only for a diagram that has this action.
    pub needs: &'static str,
}

pub(super) trait Playable: Statechart<Host: Clone, Input: Copy> {
    const GAME: Game;
    /// The first is the start of a game, and the rest are at the start of a turn.
    const OPENINGS: &[Opening];
    /// The actions that a diagram may leave out, as an ordinary game never has them.
    const OPTIONAL: &[&str];
    /// Actions that are always a way on. A state's own is the first that it has an arrow for.
    const WAYS_ON: &[&str];

    /// The first word of each kind of input.
    fn words() -> Vec<String>;
    /// An input of each kind in that order, with figures that make it legal where any do.
    fn one_of_each(game: &Self::Host) -> Vec<Self::Input>;
    /// Inputs of the same kind as one that is legal, which between them lead everywhere.
    fn variants(game: &Self::Host, input: Self::Input) -> Vec<Self::Input>;
    /// The game that the head of a script sets up, if it keeps the rules.
    fn open(script: &str) -> Option<Self::Host>;
    /// Of games that are alike in this, in their state and in what is legal, one is followed.
    fn outline(game: &Self::Host) -> impl Hash + use<Self>;
    /// An input as a script has it.
    fn spell(game: &Self::Host, input: Self::Input) -> String;
    /// The rule that a refusal cites, and its reason.
    fn cite(refusal: Self::Refusal) -> (Rule, String);
}
