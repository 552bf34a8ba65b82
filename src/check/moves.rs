//! The actions that are open to the player whom a game waits for.

use crate::dice::Throw;
use crate::edition::Money;
use crate::game::{Action, Bundle, Offer, Prompt, Seat, Trading, View, Waiting};

/// The most bids, or trade offers to one player, that are listed in one position.
const MAX_DEALS: u64 = 10_000;

/// The legal actions but for bids and offers. The rules read only a throw's total and whether it
/// is a double, so one throw stands for all that are alike in those.
pub(super) fn plain(view: View<'_>) -> Vec<Action> {
    let mut actions = view.legal_actions();
    actions.retain(|action| !matches!(*action, Action::Roll(throw) if !is_typical(throw)));
    actions
}

/// A double, or the one of its total whose dice differ most.
pub(super) fn is_typical(throw: Throw) -> bool {
    let [first, second] = throw.faces();
    first == second || first == 1 || second == 6
}

/// Legal actions, and whether they are all that there are.
pub(crate) struct Choice {
    pub actions: Vec<Action>,
    pub is_whole: bool,
}

/// Every legal action, unless there are too many bids or offers. Then there are some of those.
pub(crate) fn every(view: View<'_>) -> Choice {
    let (mut actions, mut is_whole) = (plain(view), true);
    match view.waiting() {
        Some(Waiting { prompt: Prompt::Bid { min, max, .. }, .. }) => {
            // A scenario cannot name a greater sum.
            let sums = min.pounds()..=max.min(Money::LIMIT).pounds();
            is_whole = max <= Money::LIMIT && (max - min).pounds() < MAX_DEALS;
            actions.extend(sums.take(MAX_DEALS as usize).map(|sum| Action::Bid(Money::new(sum))));
        }
        Some(Waiting { prompt: Prompt::Manage | Prompt::Trade(_), seat }) => {
            for partner in view.may_be_offered().iter() {
                let mut terms = terms(view, seat, partner);
                let some = terms.by_ref().take(MAX_DEALS as usize).map(Action::Trade);
                actions.extend(some.filter(|&offer| view.check(seat, offer).is_ok()));
                is_whole &= terms.next().is_none();
            }
        }
        _ => {}
    }
    Choice { actions, is_whole }
}

/// Every offer of what the two could part with, legal or not.
fn terms(view: View<'_>, maker: Seat, partner: Seat) -> impl Iterator<Item = Offer> {
    let to = view.token(partner);
    let has_cash = view.options().trading == Trading::Cash;
    let sums = move |seat| {
        let most = if has_cash { view.cash(seat) } else { Money::ZERO };
        (1..=most.pounds()).map(Money::new)
    };
    let paid = sums(maker).map(|sum| (sum, Money::ZERO));
    let asked = sums(partner).map(|sum| (Money::ZERO, sum));
    let (mine, yours) = (view.sellable(maker), view.sellable(partner));
    // Cash alone is no trade, however many sums there are to try.
    let cash = [(Money::ZERO, Money::ZERO)].into_iter().chain(paid).chain(asked);
    cash.take_while(move |_| !(mine | yours).is_empty()).flat_map(move |(paid, asked)| {
        (mine | yours).subsets().map(move |moved| Offer {
            to,
            give: Bundle { squares: moved & mine, cash: paid },
            take: Bundle { squares: moved & yours, cash: asked },
        })
    })
}
