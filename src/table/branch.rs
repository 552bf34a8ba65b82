//! A new game from an earlier moment of this one.

use super::{Brain, Table};
use crate::agent::AgentKind;
use crate::dice::{Generator, Seed};
use crate::game::{Action, Control, Game};

impl Table {
    /// The same players, where `game` stood in that round, once whoever was to act has taken these
    /// actions. The dice and the decks are new, so the old game gives nothing away.
    pub fn branch(&self, game: &Game, round: u32, actions: &[Action], seed: Seed) -> Self {
        let then = game.view();
        let (mut plan, mut dice) = (self.plan(), Generator::new(seed));
        for (seat, sitter) in then.seats().iter().zip(&mut plan.sitters) {
            match then.control(seat) {
                control if control == sitter.brain.control() => {}
                Control::Person => sitter.brain = Brain::Person,
                Control::Computer => sitter.brain = Brain::Agent(AgentKind::Steady),
            }
        }
        let share_left = |left: u32| f64::from(left + 1) / f64::from(round + left);
        let share = then.rounds_by_clock().map_or(1.0, share_left);
        plan.time_limit = plan.time_limit.map(|limit| limit.mul_f64(share));
        // Bids that were sealed then still stand, unless some are secret even now.
        let is_secret = self.view().bidders().is_some();
        let mut game = if is_secret { then.imagine(&mut dice) } else { game.clone() };
        game.shuffle_unseen(&[], &mut dice);
        // With this game's seed, the records count the two as one.
        let mut table = Self::around(game, &plan, self.seed, dice);
        (table.round, table.pictures) = (round, self.pictures.clone());
        if let Some(chooser) = then.waiting() {
            // A rival's answer to an offer is refused here, and left to them.
            let _ =
                actions.iter().try_for_each(|&action| table.act(chooser.seat, action).map(drop));
        }
        table
    }
}
