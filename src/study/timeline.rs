//! Property Tycoon under study.

use super::tape::{Studied, Tape};
use super::{Cause, sandbox, storage};
use crate::dice::{Generator, Seed};
use crate::edition::CardId;
use crate::game::machine::Input;
use crate::game::{Action, Event, Game, Refusal, Tycoon};
use crate::notation::Spelled;
use crate::table::{Narrator, Table};

pub(crate) type Timeline = Tape<Tycoon>;

impl Studied for Tycoon {
    type Names = Narrator;
    /// A card to lift to the top of its deck.
    type Trick = CardId;

    fn play_trick(game: &mut Game, card: CardId) -> String {
        game.lift_to_top(card);
        format!("stack “{}”", game.view().edition().card(card).text)
    }

    fn spell(game: &Game, input: Input) -> Option<String> {
        Spelled::of(input, game.view()).map(|spelled| spelled.to_string())
    }

    fn tell(names: &Narrator, game: &Game, event: &Event) -> Option<String> {
        names.tell(*event, game.view()).map(|sentence| sentence.text)
    }

    fn explain(refusal: &Refusal) -> String {
        format!("{refusal} ({})", refusal.rule())
    }

    fn begins_a_round(event: &Event) -> bool {
        *event == Event::RoundBegan
    }

    fn is_sealed(input: Input) -> bool {
        matches!(input, Input::Act(_, Action::Bid(_) | Action::Pass))
    }

    fn samples(game: &Game) -> Vec<Input> {
        sandbox::samples(game)
    }

    fn storage(names: &Narrator, game: &Game, is_secret: bool) -> Option<String> {
        storage::describe(game, names, is_secret)
    }
}

impl Timeline {
    /// A timeline whose players go by their tokens.
    pub fn of_tokens(game: Game, first_round: u32) -> Self {
        let names = Narrator::by_tokens(game.view());
        Self::new(game, first_round, names)
    }

    /// All that has happened at a table.
    pub fn of_table(table: &Table) -> Self {
        let history = table.history();
        let opening = Game::restore(table.view().edition().clone(), history.opening());
        let first_round = history.entries().first().map_or(table.round(), |entry| entry.round);
        let names = Narrator::of(table.sitters());
        let mut timeline =
            Self::new(opening.unwrap_or(table.game().clone()), first_round, names.clone());
        for input in history.entries().iter().flat_map(|entry| entry.input.input(table.view())) {
            timeline.play(Cause::Input(input));
        }
        // A history that does not lead to its game, as in an edited save, is of no use.
        if timeline.latest() != table.game() {
            timeline = Self::new(table.game().clone(), table.round(), names);
        }
        timeline.is_secret = table.view().verdict().is_none();
        timeline
    }

    /// A new timeline from a frame of this one. Secrets are drawn afresh, so it gives none away.
    pub(super) fn branch(&self, frame: usize) -> Self {
        let mut game = self.game(frame);
        if self.is_secret {
            game = game.view().imagine(&mut Generator::new(Seed(frame as u64)));
        }
        let mut branch = Self::new(game, self.round(frame), self.names.clone());
        branch.edition_name.clone_from(&self.edition_name);
        branch.settle();
        branch
    }
}
