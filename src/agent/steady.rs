//! The middle level: sound rules of thumb.

use super::judgement::weights::Weights;
use super::judgement::{
    Appetite, Choice, Dealings, Outlook, Reason, bid_towards, haggle, is_settled,
};
use super::{Agent, harmless};
use crate::dice::Seed;
use crate::edition::{Money, SquareId};
use crate::game::{Action, Auctions, Prompt, Seat, View, Waiting};

/// Buys what it lands on, bids by its own valuation, keeps a cushion and builds with the rest. It
/// pays no heed to where its rivals stand, or to their cash.
#[derive(Clone, Debug, Default)]
pub(super) struct Steady {
    dealings: Dealings,
    reason: Reason,
}

impl Agent for Steady {
    fn decide(&mut self, view: View<'_>, waiting: Waiting) -> Action {
        let outlook = || Outlook::new(view, waiting.seat, &Weights::STEADY);
        let Choice(action, reason) = match waiting.prompt {
            Prompt::Offer(square) => consider(&outlook(), square),
            Prompt::Bid { square, min, .. } => bid(&outlook(), square, min),
            _ => routine(view, waiting, &Weights::STEADY, &mut self.dealings, Appetite::Fair),
        };
        self.reason = reason;
        action
    }

    fn reason(&self, view: View<'_>) -> Option<String> {
        self.reason.remark(view)
    }

    fn begin(&mut self, _: View<'_>, _: Seat, _: Seed) {
        *self = Self::default();
    }

    fn memory(&self) -> serde_json::Value {
        serde_json::json!(self.dealings)
    }

    fn recall(&mut self, memory: &serde_json::Value) {
        super::restore(&mut self.dealings, memory);
    }
}

fn consider(outlook: &Outlook<'_>, square: SquareId) -> Choice {
    let price = outlook.view.edition().price(square);
    if price > outlook.liquid() {
        return Choice(Action::Decline, Reason::Unaffordable(square));
    }
    // The bank will always buy it back, so it is never worth less than its price.
    let (merit, limit) = (outlook.merit(square), outlook.limit(square).max(price));
    Choice(outlook.raise(price).unwrap_or(Action::Buy), Reason::Worth { square, merit, limit })
}

/// Seals a bid halfway from a little under the price to the most that the property is worth. In
/// the open, it goes all the way if it must.
pub(super) fn bid(outlook: &Outlook<'_>, square: SquareId, min: Money) -> Choice {
    let (view, limit) = (outlook.view, outlook.limit(square));
    let halfway = (view.edition().price(square).pounds() * 4 / 5).midpoint(limit.pounds());
    let is_open = view.options().auctions == Auctions::Open;
    let most = if is_open { limit } else { limit.min(Money::new(halfway)) };
    let bid = bid_towards(view, outlook.seat, square, most);
    if bid < min {
        return Choice(Action::Pass, Reason::BetterLeft(square));
    }
    Choice(Action::Bid(bid), Reason::Worth { square, merit: outlook.merit(square), limit })
}

/// Every decision but buying and bidding. The expert makes them this way too, by its own weights.
pub(super) fn routine(
    view: View<'_>,
    waiting: Waiting,
    weights: &Weights,
    dealings: &mut Dealings,
    appetite: Appetite,
) -> Choice {
    let is_free = waiting.prompt == Prompt::Manage;
    let offer = is_free.then(|| dealings.propose(view, waiting.seat, appetite)).flatten();
    offer.unwrap_or_else(|| without_offers(view, waiting, weights, dealings))
}

/// The same, for a player who makes no offer now.
pub(super) fn without_offers(
    view: View<'_>,
    waiting: Waiting,
    weights: &Weights,
    dealings: &mut Dealings,
) -> Choice {
    let seat = waiting.seat;
    let outlook = || Outlook::new(view, seat, weights);
    match waiting.prompt {
        Prompt::Manage => {
            let choice = if is_settled(view, seat) {
                Choice(Action::End, Reason::NothingToDo)
            } else {
                outlook().arrange()
            };
            if choice.0 == Action::End {
                dealings.tick();
            }
            choice
        }
        Prompt::Debt { owed, .. } => Choice(
            outlook().raise(owed).unwrap_or_else(|| harmless(view, waiting)),
            Reason::Debt(owed),
        ),
        Prompt::Jail => outlook().jail(),
        Prompt::Choice { fine, deck } => outlook().fine_or_draw(fine, deck),
        Prompt::Trade(offer) => haggle(view, offer, Dealings::judge(view, seat)),
        Prompt::Vote => Choice(Action::Accept, Reason::Vote),
        _ => Choice(harmless(view, waiting), Reason::Throw),
    }
}
