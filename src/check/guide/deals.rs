//! The few bids and trade offers that the guided search tries, of the thousands that are legal.

use crate::check::Question;
use crate::dice::Generator;
use crate::edition::{Money, SquareId};
use crate::game::{Action, Bundle, Offer, Prompt, Seat, Trading, View, Waiting};
use crate::notation::scenario::Fact;

/// The offers that are drawn by lot in one position.
const OFFERS: usize = 8;

/// Some may be illegal.
pub(super) fn worth_trying(
    question: &Question,
    view: View<'_>,
    Waiting { seat, prompt }: Waiting,
    lot: &mut Generator,
) -> Vec<Action> {
    match prompt {
        Prompt::Bid { square, min, max, .. } => {
            let any = min + Money::new(lot.below((max - min).pounds() + 1));
            let bids = [min, max, any].into_iter();
            let bids = bids.chain(to_the_pound(question, view, seat, view.edition().price(square)));
            bids.map(|bid| Action::Bid(bid.min(Money::LIMIT))).collect()
        }
        Prompt::Manage | Prompt::Trade(_) if !view.may_be_offered().is_empty() => {
            (0..OFFERS).filter_map(|_| offer(view, seat, lot)).map(Action::Trade).collect()
        }
        _ => Vec::new(),
    }
}

/// The bids that would leave the winner with just a cash or a worth that the claim names, at once
/// or on selling the property.
fn to_the_pound(question: &Question, view: View<'_>, seat: Seat, price: Money) -> Vec<Money> {
    let mut bids = Vec::new();
    for (fact, range) in question.claim.sought.facts() {
        let Some(range) = range.filter(|_| fact.seat(view) == seat) else { continue };
        let means = match fact {
            Fact::Cash(..) => vec![view.cash(seat), view.cash(seat) + price],
            Fact::Worth(..) => vec![view.worth(seat).total() + price],
            _ => continue,
        };
        let (least, most) = (*range.start(), *range.end());
        for left in [least.saturating_sub(1), least, most, most.saturating_add(1)] {
            bids.extend(means.iter().map(|sum| sum.saturating_sub(Money::new(left))));
        }
    }
    bids.sort_unstable();
    bids.dedup();
    bids
}

/// A property for a property, or for £1 or all of somebody's cash.
fn offer(view: View<'_>, maker: Seat, lot: &mut Generator) -> Option<Offer> {
    let partner = *lot.pick(&Vec::from(view.may_be_offered()))?;
    let has_cash = view.options().trading == Trading::Cash;
    let mut side = |seat| {
        let deeds: Vec<SquareId> = view.sellable(seat).into();
        match lot.pick(&deeds).filter(|_| !has_cash || lot.below(2) == 0) {
            Some(&deed) => Bundle::of([deed].into_iter().collect()),
            None => {
                let cash = if lot.below(2) == 0 { Money::new(1) } else { view.cash(seat) };
                Bundle { cash: cash.min(Money::LIMIT), ..Bundle::default() }
            }
        }
    };
    Some(Offer { to: view.token(partner), give: side(maker), take: side(partner) })
}
