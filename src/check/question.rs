//! A claim put to a starting position, and the positions that the searches pass through.

use super::Start;
use crate::edition::{CardId, DeckId};
use crate::game::machine::Input;
use crate::game::{Event, Game, Sink};
use crate::notation::claim::{Claim, Mistake};
use crate::notation::scenario::Fact;

/// A claim, and the games that it is about.
#[derive(Clone, Debug)]
pub(crate) struct Question {
    pub claim: Claim,
    pub(super) start: Start,
    /// The first round that the claim cannot tell from those after it.
    last_round: u32,
}

/// A game at rest, and its round as far as the claim cares.
#[derive(Clone, Debug, Hash)]
pub(super) struct Spot {
    pub game: Game,
    pub round: u32,
}

struct RoundsBegun(u32);

impl Sink for RoundsBegun {
    #[inline]
    fn emit(&mut self, event: Event) {
        self.0 += u32::from(matches!(event, Event::RoundBegan));
    }
}

impl Question {
    /// Reads a claim about the games that go on from `start`.
    pub fn new(text: &str, start: Start) -> Result<Self, Mistake> {
        let claim = Claim::read(text, start.view())?;
        let rounds = claim.sought.facts().into_iter().filter_map(|named| match named {
            (Fact::Round(_), Some(range)) => Some([*range.start(), range.end().wrapping_add(1)]),
            _ => None,
        });
        let last_round = rounds.flatten().max().unwrap_or(0) as u32;
        Ok(Self { claim, start, last_round })
    }

    /// The edition that it is asked of.
    #[cfg(feature = "gui")]
    pub fn edition(&self) -> &std::sync::Arc<crate::edition::Edition> {
        self.start.view().edition()
    }

    /// The start, with the decks as they are in `first`.
    pub(super) fn begin(&self, first: Game) -> Spot {
        Spot { game: first, round: self.start.round.min(self.last_round) }
    }

    /// Takes an input, and says whether it was legal.
    pub(super) fn play(&self, spot: &mut Spot, input: Input, sink: impl Sink) -> bool {
        let mut sinks = (RoundsBegun(0), sink);
        let is_legal = spot.game.apply(&input, &mut sinks).is_ok();
        spot.round = (spot.round + sinks.0.0).min(self.last_round);
        is_legal
    }

    /// Whether a game that has come here settles the claim.
    pub(super) fn is_settled_by(&self, spot: &Spot) -> bool {
        self.claim.sought.is_so(&spot.game, spot.round)
    }

    /// The clock's input, if it can change anything.
    pub(super) fn time_up(&self, spot: &Spot) -> Option<Input> {
        (self.start.has_clock && !spot.game.view().time_is_up()).then_some(Input::TimeUp)
    }

    /// The cards that the claim's `deck` facts put on top, a list for each.
    pub(super) fn stacks(&self) -> Vec<Vec<CardId>> {
        let stack = |(fact, _): (&Fact, _)| match fact {
            Fact::Deck(slug, numbers) => {
                let deck = self.deck_called(slug)?;
                Some(numbers.iter().map(|number| CardId::new(deck, number - 1)).collect())
            }
            _ => None,
        };
        self.claim.sought.facts().into_iter().filter_map(stack).collect()
    }

    pub(super) fn deck_called(&self, slug: &str) -> Option<DeckId> {
        let mut decks = self.start.view().edition().decks();
        decks.find(|(_, deck)| deck.slug() == slug).map(|(id, _)| id)
    }
}

/// The game with these cards on top of their decks, in this order.
pub(crate) fn stacked(game: &Game, cards: &[CardId]) -> Game {
    let mut game = game.clone();
    cards.iter().rev().for_each(|&card| game.lift_to_top(card));
    game
}

/// The game with a deck in each order that it could be in, its present one first.
pub(crate) fn shuffles(game: &Game, deck: DeckId) -> Vec<Game> {
    let mut orders = vec![Vec::new()];
    for card in game.pile(deck) {
        let insertions = |order: Vec<CardId>| {
            (0..=order.len()).rev().map(move |at| [&order[..at], &[card], &order[at..]].concat())
        };
        orders = orders.into_iter().flat_map(insertions).collect();
    }
    orders.iter().map(|order| stacked(game, order)).collect()
}
