//! The top level, which plays these rules and not Monopoly's.

use serde::{Deserialize, Serialize};

use super::Agent;
use super::judgement::weights::{Style, Weights};
use super::judgement::{Appetite, Choice, Course, Dealings, Outlook, Reason, Rivals, bid_towards};
use super::steady::{self, routine};
use crate::dice::Seed;
use crate::edition::{Money, SquareId};
use crate::game::{Action, Auctions, Bidders, Event, Prompt, Seat, SeatSet, View, Waiting};

/// Moves its money to where rivals are about to land, and bids by their cash and their habits.
#[derive(Clone, Debug)]
pub(crate) struct Expert {
    style: Style,
    memory: Memory,
    reason: Reason,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
struct Memory {
    rivals: Rivals,
    dealings: Dealings,
}

impl Expert {
    pub fn new(style: Style) -> Self {
        Self { style, memory: Memory::default(), reason: Reason::default() }
    }

    pub(super) fn choose(&mut self, view: View<'_>, waiting: Waiting) -> Choice {
        let weights = self.style.at(view);
        about_deeds(view, waiting, weights, &self.memory.rivals).unwrap_or_else(|| {
            routine(view, waiting, weights, &mut self.memory.dealings, Appetite::Keen)
        })
    }
}

/// Its answer to an offer or in an auction, or a sale that lays bait. None, for all else.
pub(super) fn about_deeds(
    view: View<'_>,
    waiting: Waiting,
    weights: &Weights,
    rivals: &Rivals,
) -> Option<Choice> {
    let outlook = || Outlook::new(view, waiting.seat, weights);
    Some(match waiting.prompt {
        Prompt::Offer(square) => consider(&outlook(), rivals, square),
        Prompt::Bid { square, min, .. } if view.options().auctions == Auctions::Open => {
            call(&outlook(), rivals, square, min)
        }
        Prompt::Bid { square, min, max, tie_break } => {
            let bidders = view.bidders().map_or(SeatSet::EMPTY, |(all, _)| all);
            bid(&outlook(), rivals, square, bidders, if tie_break { min } else { Money::ZERO }, max)
        }
        _ => return lay_bait(view, waiting, weights, rivals),
    })
}

fn lay_bait(
    view: View<'_>,
    waiting: Waiting,
    weights: &Weights,
    rivals: &Rivals,
) -> Option<Choice> {
    if waiting.prompt != Prompt::Manage || view.in_game().len() > 2 {
        return None;
    }
    let outlook = Outlook::new(view, waiting.seat, weights);
    let (square, spent) = outlook.spare_deed(rivals)?;
    Some(Choice(Action::Sell(square), Reason::Bait(square, spent)))
}

fn consider(outlook: &Outlook<'_>, rivals: &Rivals, square: SquareId) -> Choice {
    let (view, price) = (outlook.view, outlook.view.edition().price(square));
    if view.options().bidders == Bidders::All
        && view.options().auctions != Auctions::Off
        && let Some(spent) = outlook.bait(rivals, square)
    {
        return Choice(Action::Decline, Reason::Bait(square, spent));
    }
    match outlook.course(rivals, square) {
        Course::Buy => {
            let (merit, limit) = (outlook.merit(square), outlook.limit(square).max(price));
            let action = outlook.raise(price).unwrap_or(Action::Buy);
            Choice(action, Reason::Worth { square, merit, limit })
        }
        Course::Undercut(bid) => {
            let richest = most_cash(view, view.lapped().without(outlook.seat));
            let action = outlook.raise(bid).unwrap_or(Action::Decline);
            Choice(action, Reason::Undercut { square, bid, richest })
        }
        Course::LetGo if price > outlook.liquid() => {
            Choice(Action::Decline, Reason::Unaffordable(square))
        }
        Course::LetGo => Choice(Action::Decline, Reason::BetterLeft(square)),
    }
}

/// In the open there is nothing to guess: it stays in for as long as the property is worth it.
fn call(outlook: &Outlook<'_>, rivals: &Rivals, square: SquareId, min: Money) -> Choice {
    let Some(spent) = outlook.bait(rivals, square) else {
        return steady::bid(outlook, square, min);
    };
    let bid = bid_towards(outlook.view, outlook.seat, square, spent.saturating_sub(Money::new(1)));
    Choice(if bid < min { Action::Pass } else { Action::Bid(bid) }, Reason::Bait(square, spent))
}

/// Its sealed bid, were these the bidders.
pub(super) fn bid(
    outlook: &Outlook<'_>,
    rivals: &Rivals,
    square: SquareId,
    bidders: SeatSet,
    floor: Money,
    max: Money,
) -> Choice {
    if let Some(spent) = outlook.bait(rivals, square) {
        // Should the rival bid less after all, it is a bargain.
        let under = spent.saturating_sub(Money::new(1)).min(max);
        let action = if under > floor { Action::Bid(under) } else { Action::Pass };
        return Choice(action, Reason::Bait(square, spent));
    }
    let others = bidders.without(outlook.seat);
    match outlook.best_bid(rivals, square, others, floor, max).0 {
        Some(bid) => {
            let (merit, richest) = (outlook.merit(square), most_cash(outlook.view, others));
            Choice(Action::Bid(bid), Reason::Bid { square, merit, bid, richest })
        }
        None => Choice(Action::Pass, Reason::BetterLeft(square)),
    }
}

fn most_cash(view: View<'_>, seats: SeatSet) -> Money {
    seats.iter().map(|seat| view.cash(seat)).max().unwrap_or_default()
}

impl Agent for Expert {
    fn decide(&mut self, view: View<'_>, waiting: Waiting) -> Action {
        let Choice(action, reason) = self.choose(view, waiting);
        self.reason = reason;
        action
    }

    fn reason(&self, view: View<'_>) -> Option<String> {
        self.reason.remark(view)
    }

    fn begin(&mut self, _: View<'_>, _: Seat, _: Seed) {
        *self = Self::new(self.style);
    }

    fn is_observant(&self) -> bool {
        true
    }

    fn observe(&mut self, view: View<'_>, events: &[Event]) {
        self.memory.rivals.observe(view, events);
    }

    fn memory(&self) -> serde_json::Value {
        serde_json::json!(self.memory)
    }

    fn recall(&mut self, memory: &serde_json::Value) {
        super::restore(&mut self.memory, memory);
    }
}
