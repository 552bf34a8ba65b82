//! A fault for tests to plant: every sum is conserved, but some are wrong.

use std::sync::Arc;

use super::Subject;
use crate::edition::Edition;
use crate::game::machine::Input;
use crate::game::{Event, Game, Refusal, Step};

/// A machine that plays on another board than the one that is printed.
pub(in crate::verify) struct Misprinted(pub Arc<Edition>);

impl Subject for Misprinted {
    fn step(&self, game: &mut Game, input: Input) -> Step {
        let printed = game.swap_edition(self.0.clone());
        let step = game.step(input);
        game.swap_edition(printed);
        step
    }

    fn apply(&self, game: &mut Game, input: Input, events: &mut Vec<Event>) -> Result<(), Refusal> {
        let printed = game.swap_edition(self.0.clone());
        let taken = game.apply(&input, events);
        game.swap_edition(printed);
        taken
    }
}
