//! The machine in slow motion: one input at a time, with everything that it did.

use super::machine::{Input, Machine, Observer, StateId, Trace};
use super::{Event, Game, Refusal, Sink};
use crate::edition::{CardId, DeckId};

/// One thing that the machine did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Happening {
    Trace(Trace),
    Event(Event),
}

/// The record of one input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    pub input: Input,
    /// The leaf that was active before it.
    pub source: StateId,
    /// What happened, in order.
    pub happenings: Vec<Happening>,
    pub refusal: Option<Refusal>,
}

impl Step {
    pub fn events(&self) -> impl Iterator<Item = Event> {
        self.happenings.iter().filter_map(|happening| match happening {
            Happening::Event(event) => Some(*event),
            Happening::Trace(_) => None,
        })
    }
}

impl Sink for Step {
    fn emit(&mut self, event: Event) {
        self.happenings.push(Happening::Event(event));
    }
}

impl Observer for Step {
    fn trace(&mut self, trace: Trace) {
        self.happenings.push(Happening::Trace(trace));
    }
}

impl Game {
    /// Takes one input and stops, even in an automatic state. From there, the caller sends
    /// [`Input::Continue`] until the game [is at rest](Self::is_at_rest).
    pub(crate) fn step(&mut self, input: Input) -> Step {
        let mut step =
            Step { input, source: self.state.id(), happenings: Vec::new(), refusal: None };
        step.refusal = Machine::new(&self.edition, &mut self.position, &mut step)
            .step(&mut self.state, &input)
            .err();
        step
    }

    /// Whether the game is over or waiting for a player.
    pub(crate) fn is_at_rest(&self) -> bool {
        self.state.is_at_rest(&self.position)
    }

    /// Whether anybody has thrown or missed a turn in this round (END-2).
    pub(crate) fn round_has_begun(&self) -> bool {
        self.position.round.begun
    }

    /// Whether the player whose turn it is has asked to retire in it (END-4).
    pub(crate) fn has_asked_to_retire(&self) -> bool {
        self.position.turn.asked_to_retire
    }

    /// Stacks a deck, for the sandbox. A card that a player holds stays in their hand.
    pub(crate) fn lift_to_top(&mut self, card: CardId) {
        let cards = &mut self.position.cards;
        let mut pile: Vec<_> = std::iter::from_fn(|| cards.take_top(card.deck())).collect();
        pile.sort_by_key(|&other| other != card);
        pile.into_iter().for_each(|card| cards.put_under(card));
    }

    /// The card that would be drawn next. No view shows it.
    pub(crate) fn top_card(&self, deck: DeckId) -> Option<CardId> {
        self.position.cards.pile(deck).next()
    }
}
