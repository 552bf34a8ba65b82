//! The yardstick for speed and strength.

use super::Agent;
use crate::game::{Action, Prompt, View, Waiting};

/// Buys and builds whatever it can pay for, and never trades.
///
/// Published figures are measured against it, so its play must never change.
#[derive(Clone, Copy, Debug, Default)]
pub struct Buyer;

impl Agent for Buyer {
    #[inline(always)]
    fn decide(&mut self, view: View<'_>, Waiting { seat, prompt }: Waiting) -> Action {
        let (edition, cash) = (view.edition(), view.cash(seat));
        match prompt {
            Prompt::Manage => match view.buildable(seat).first() {
                Some(street) => Action::Build(street),
                None => view.redeemable(seat).first().map_or(Action::End, Action::Redeem),
            },
            Prompt::Offer(square) if cash >= edition.price(square) => Action::Buy,
            Prompt::Bid { square, min, max, tie_break: false } => {
                let bid = edition.price(square).min(max);
                if bid >= min { Action::Bid(bid) } else { Action::Pass }
            }
            Prompt::Jail if view.jail_cards(seat).next().is_some() => Action::UseCard,
            Prompt::Jail if cash >= edition.jail_fee() => Action::Pay,
            _ => super::harmless(view, Waiting { seat, prompt }),
        }
    }
}
