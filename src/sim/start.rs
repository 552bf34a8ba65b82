//! A game under way, for every game of a simulation to go on from.

use crate::dice::Generator;
use crate::edition::CardId;
use crate::game::Game;

/// A position, with the cards whose places in the decks are known.
#[derive(Clone, Debug)]
pub(crate) struct Start {
    game: Game,
    seen: Vec<CardId>,
}

impl Start {
    /// A game in this round, to be played on by computers under these options.
    #[cfg(feature = "cli")]
    pub fn new(
        game: &Game,
        round: u32,
        options: crate::game::Options,
        seen: Vec<CardId>,
    ) -> Result<Self, crate::game::Breach> {
        let snapshot = crate::game::Snapshot { options, round, ..game.snapshot() };
        let mut game = Game::restore(game.view().edition().clone(), &snapshot)?;
        for seat in game.view().in_game().iter() {
            // It is refused during a vote, in which the agents then answer as the people.
            let _ = game.hand_over(seat, crate::game::Control::Computer, &mut ());
        }
        Ok(Self { game, seen })
    }

    /// The rounds that were over before it.
    pub(super) fn rounds_past(&self) -> u32 {
        self.game.view().round().map_or(0, |round| round.get() - 1)
    }

    pub(super) fn deal(&self, dice: &mut Generator) -> Game {
        let mut game = self.game.clone();
        game.shuffle_unseen(&self.seen, dice);
        game
    }
}
