//! A table's history, as a scenario.

use super::Table;
use crate::edition::Edition;
use crate::game::{Action, Event, Game};
use crate::notation::scenario::{Fact, Statement};
use crate::notation::{Scenario, Spelled};

impl Table {
    /// The game so far. It stops before an auction that is under way, whose bids may be secret, and
    /// the decks are given only as far as they have been drawn.
    pub fn scenario(&self) -> Option<Scenario> {
        let (history, view) = (self.history(), self.view());
        let mut replay = Game::restore(view.edition().clone(), history.opening()).ok()?;
        let mut entries = history.entries();
        while view.bidders().is_some()
            && let Some((last, earlier)) = entries.split_last()
        {
            entries = earlier;
            if matches!(last.input, Spelled::Act(_, Action::Decline)) {
                break;
            }
        }
        let (mut scenario, mut events) = (Scenario::starting_from(&replay, 1), Vec::new());
        for entry in entries {
            let input = entry.input.input(replay.view());
            if !input.is_ok_and(|input| replay.apply(&input, &mut events).is_ok()) {
                break;
            }
            scenario.push(Statement::Play(entry.input));
        }
        scenario.hide_undrawn_cards(view.edition(), &events);
        Some(scenario)
    }
}

impl Scenario {
    /// Cuts each given deck down to the cards that these events drew, so that the scenario still
    /// plays the same but gives away nothing that is yet to come.
    pub(crate) fn hide_undrawn_cards(&mut self, edition: &Edition, events: &[Event]) {
        self.script.retain_mut(|line| {
            let Statement::Given(Fact::Deck(slug, numbers)) = &mut line.statement else { return true };
            let from_this_deck = |event: &&Event| matches!(event, Event::Drew(_, card) if edition.deck(card.deck()).slug() == *slug);
            numbers.truncate(events.iter().filter(from_this_deck).count());
            !numbers.is_empty()
        });
    }
}
