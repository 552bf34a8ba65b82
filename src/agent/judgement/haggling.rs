//! What a player would take in place of an offer that they refuse.

use super::{Choice, face, round_sum};
use crate::edition::{Money, SquareSet};
use crate::game::{Action, Bundle, Offer, Seat, Trading, View};

/// The further cash that is asked for, in tenths of what the larger side of the offer would fetch.
const SWEETENERS: [u64; 10] = [0, 1, 2, 4, 7, 10, 15, 20, 30, 50];

/// The answer of a player who weighs terms by `judge`: a counter, where one may follow a refusal.
pub fn haggle(view: View<'_>, offer: Offer, judge: impl Fn(Offer) -> Choice) -> Choice {
    let Choice(answer, reason) = judge(offer);
    let may_counter = answer == Action::Reject && view.counters_left() > 0;
    let counter = may_counter.then(|| counter(view, offer, judge)).flatten();
    Choice(counter.map_or(answer, Action::Trade), reason)
}

/// The nearest terms to the offer in hand that `judge` accepts, as an offer back to its maker.
/// More cash for the same deeds comes first, and then whatever costs the maker least.
pub fn counter(view: View<'_>, offer: Offer, judge: impl Fn(Offer) -> Choice) -> Option<Offer> {
    let maker = view.offer_maker()?;
    let mut terms: Vec<_> = other_deeds(view, maker, offer)
        .flat_map(|deeds| with_more_cash(view, maker, deeds))
        .filter(|terms| *terms != offer && view.allows_terms(maker, terms))
        .collect();
    let deeds = |terms: &Offer| (terms.give.squares, terms.take.squares);
    let fetches = |side| i128::from(face(view, side).pounds());
    terms.sort_by_key(|it| (deeds(it) != deeds(&offer), fetches(it.give) - fetches(it.take)));
    terms.dedup();
    let Offer { give, take, .. } = terms.into_iter().find(|&it| judge(it).0 == Action::Accept)?;
    Some(Offer { to: view.token(maker), give: take, take: give })
}

/// The offer itself; with one deed fewer for its maker; and with some of the maker's added, or put
/// in place of those offered.
fn other_deeds(view: View<'_>, maker: Seat, offer: Offer) -> impl Iterator<Item = Offer> {
    let Offer { give, take, .. } = offer;
    let spare = view.sellable(maker) - give.squares;
    let families = view.edition().families().map(move |family| family & spare);
    let wanted = spare.iter().map(SquareSet::only).chain(families.filter(|deeds| deeds.len() > 1));
    let given = wanted.flat_map(move |deeds| [give.squares | deeds, deeds]);
    let taken = take.squares.iter().map(move |kept| take.squares - SquareSet::only(kept));
    std::iter::once(offer)
        .chain(taken.map(move |squares| Offer { take: Bundle { squares, ..take }, ..offer }))
        .chain(given.map(move |squares| Offer { give: Bundle { squares, ..give }, ..offer }))
}

/// The same deeds, with less and less cash for the maker, and then more and more from them.
fn with_more_cash(view: View<'_>, maker: Seat, offer: Offer) -> impl Iterator<Item = Offer> {
    let Offer { to, give, take } = offer;
    let scale = face(view, give).max(face(view, take));
    let steps = if view.options().trading == Trading::Cash { SWEETENERS.len() } else { 1 };
    SWEETENERS.into_iter().take(steps).map(move |tenths| {
        let paid = give.cash + round_sum((scale * tenths).pounds() / 10);
        let cash = paid.saturating_sub(take.cash).min(view.cash(maker)).min(Money::LIMIT);
        let take = Bundle { cash: take.cash.saturating_sub(paid), ..take };
        Offer { to, give: Bundle { cash, ..give }, take }
    })
}
