//! An agent with no plan at all, which reaches corners of the rules that no sensible one would.

use super::{Agent, harmless};
use crate::dice::{Generator, Seed};
use crate::edition::{Money, SquareSet};
use crate::game::{Action, Bundle, Offer, Prompt, Seat, Trading, View, Waiting};

/// Takes any legal action, bids and trade offers included.
#[derive(Clone, Debug)]
pub struct Random(Generator);

impl Random {
    /// An agent whose choices this seed fixes.
    pub fn new(seed: Seed) -> Self {
        Self(Generator::new(seed))
    }

    fn between(&mut self, least: Money, most: Money) -> Money {
        let room = most.min(Money::LIMIT).saturating_sub(least);
        least + Money::new(self.0.below(room.pounds() + 1))
    }

    fn some_of(&mut self, squares: SquareSet) -> Bundle {
        let share = squares.len() as u64;
        Bundle::of(squares.filter(|_| self.0.below(share) == 0))
    }

    fn offer(&mut self, view: View<'_>, seat: Seat) -> Option<Action> {
        let partners: Vec<_> = view.may_be_offered().into();
        let partner = *self.0.pick(&partners)?;
        let (give, take) =
            (self.some_of(view.sellable(seat)), self.some_of(view.sellable(partner)));
        let mut offer = Offer { to: view.token(partner), give, take };
        if view.options().trading == Trading::Cash {
            let (payer, side) = if self.0.below(2) == 0 {
                (seat, &mut offer.give)
            } else {
                (partner, &mut offer.take)
            };
            side.cash = self.between(Money::ZERO, view.cash(payer));
        }
        Some(Action::Trade(offer)).filter(|&trade| view.check(seat, trade).is_ok())
    }
}

impl Agent for Random {
    fn decide(&mut self, view: View<'_>, waiting: Waiting) -> Action {
        let mut actions = view.legal_actions();
        match waiting.prompt {
            Prompt::Bid { min, max, .. } => actions.push(Action::Bid(self.between(min, max))),
            // Looking for an offer uses up chance, even where there is none to make.
            Prompt::Trade(_) if view.counters_left() == 0 => {}
            Prompt::Manage | Prompt::Trade(_) => actions.extend(self.offer(view, waiting.seat)),
            _ => {}
        }
        self.0.pick(&actions).copied().unwrap_or_else(|| harmless(view, waiting))
    }

    fn begin(&mut self, _: View<'_>, _: Seat, seed: Seed) {
        *self = Self::new(seed);
    }

    fn memory(&self) -> serde_json::Value {
        serde_json::json!(self.0)
    }

    fn recall(&mut self, memory: &serde_json::Value) {
        super::restore(&mut self.0, memory);
    }
}
