//! A table that follows a game whose dice, cards and sealed bids are settled elsewhere.

use super::{Beat, Table};
use crate::edition::CardId;
use crate::game::machine::Input;
use crate::game::{Action, Game, Refusal, Seat};

#[derive(Default)]
pub(super) struct Following {
    /// The cards that have been drawn, in the order of their first drawing.
    drawn: Vec<CardId>,
    /// The game before each pass that stands for a sealed bid.
    before_seals: Vec<Game>,
}

impl Table {
    /// Takes an input as it is, dice and all, with these cards on top of their decks.
    pub fn follow(&mut self, input: Input, cards: &[CardId]) -> Result<Vec<Beat>, Refusal> {
        if !cards.is_empty() {
            self.game.stack(cards);
            self.following.drawn.extend(cards);
            // The history still replays, as if the decks had been in this order all along.
            self.history.stack_opening(&self.following.drawn);
        }
        self.play(input)
    }

    /// Takes a sealed bid whose amount is not known here. Until it is, a pass stands for it.
    pub fn seal_unseen(&mut self, seat: Seat) -> Result<Vec<Beat>, Refusal> {
        self.following.before_seals.push(self.game.clone());
        self.play(Input::Act(seat, Action::Pass))
    }

    /// Puts the true bids in place of those passes, and takes the last bid of the round.
    pub fn open_bids(&mut self, bids: &[(Seat, Action)]) -> Result<Vec<Beat>, Refusal> {
        while let Some(before) = self.following.before_seals.pop() {
            self.game = before;
            self.history.take_back();
        }
        bids.iter().try_fold(Vec::new(), |_, &(seat, bid)| self.play(Input::Act(seat, bid)))
    }
}
