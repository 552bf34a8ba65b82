//! Trades, by the chance of winning that they leave.

use super::{Study, knob};
use crate::agent::judgement::{
    Bargaining, Choice, Dealings, Objection, Reason, face, money, pounds, round_sum,
};
use crate::edition::{Money, SquareSet};
use crate::game::{Action, Bundle, Offer, PerSeat, Seat, Trading};

/// The least rise in its chance for which it makes an offer.
const WORTH_ASKING: f64 = 0.01;
/// The same for taking one. It is more, as a rival who keeps asking finds the network's mistakes.
const WORTH_TAKING: f64 = 0.02;
/// The swaps for which it looks for a price.
const SHORT_LIST: usize = 10;
/// The times that the range of prices is halved.
const HALVINGS: usize = 5;

impl Study<'_> {
    /// The best offer that one of the partners can be expected to accept.
    pub fn propose(&self, dealings: &Dealings, partners: &[Seat]) -> Option<(Offer, Reason)> {
        let (seat, now) = (self.seat, self.chances(&self.sketch));
        let swaps = partners.iter().flat_map(|&partner| self.swaps(partner));
        let mut swaps: Vec<_> = (swaps.filter(|(_, swap)| dealings.is_new(swap)))
            .map(|(partner, swap)| {
                let after = self.after(seat, partner, &self.at_face_value(partner, swap));
                (partner, swap, after[seat] - now[seat] + knob(5, 0.7) * (after[partner] - now[partner]))
            })
            .filter(|&(.., surplus)| surplus > 0.0)
            .collect();
        swaps.sort_by(|a, b| b.2.total_cmp(&a.2));
        swaps.truncate(knob(6, SHORT_LIST as f64) as usize);
        let table = (!swaps.is_empty()).then(|| Bargaining::new(self.view, seat))?;
        let priced = swaps.into_iter().filter_map(|(partner, swap, _)| {
            let offer = self.cheapest(&table, partner, swap, now[seat] + knob(7, WORTH_ASKING))?;
            Some((offer, partner, self.after(seat, partner, &offer)))
        });
        let (offer, partner, after) = priced.max_by(|a, b| a.2[seat].total_cmp(&b.2[seat]))?;
        let changes = [seat, partner].map(|side| (side, now[side], after[side]));
        Some((offer, Reason::Trade { changes, objection: None }))
    }

    /// The answer to some terms from the maker of the offer in hand.
    pub fn judge(&self, offer: Offer) -> Choice {
        let (view, seat) = (self.view, self.seat);
        let maker = view.offer_maker().unwrap_or(view.turn());
        let (now, after) = (self.chances(&self.sketch), self.after(maker, seat, &offer));
        // What is paid over the bank's prices is lost for certain, so it must be worth paying twice.
        let extra = pounds(face(view, offer.take).saturating_sub(face(view, offer.give)));
        let dearer = self.sketch.traded(view, maker, seat, &offer).spent(seat, knob(9, 0.5) * extra);
        let objection = if after[seat] < now[seat] + knob(8, WORTH_TAKING) * 4.0 * now[seat] * (1.0 - now[seat]) || after[seat] <= now[seat] {
            Some(Objection::NoGain)
        } else {
            (self.chance(&dearer) <= now[seat]).then_some(Objection::TooDear)
        };
        let changes = [seat, maker].map(|side| (side, now[side], after[side]));
        let action = if objection.is_none() { Action::Accept } else { Action::Reject };
        Choice(action, Reason::Trade { changes, objection })
    }

    fn after(&self, maker: Seat, partner: Seat, offer: &Offer) -> PerSeat<f64> {
        self.chances(&self.sketch.traded(self.view, maker, partner, offer))
    }

    /// Each side's part of one family, or nothing, for the other's part of another; and for a
    /// part that completes a group, this player's parts of any two.
    fn swaps(&self, partner: Seat) -> Vec<(Seat, Offer)> {
        let (view, edition) = (self.view, self.view.edition());
        let parts = |seat| -> Vec<_> {
            let deeds = view.sellable(seat);
            let parts = edition.families().map(|family| family & deeds).filter(|it| !it.is_empty());
            parts.chain([SquareSet::EMPTY]).collect()
        };
        let (mine, mut swaps) = (parts(self.seat), Vec::new());
        for take in parts(partner) {
            let family = take.first().map_or(SquareSet::EMPTY, |deed| edition.family(deed));
            let completes = !take.is_empty() && (view.holdings(self.seat) | take).contains_all(family);
            for (index, &first) in mine.iter().enumerate() {
                let seconds = if completes { &mine[index..] } else { &mine[index..=index] };
                for &second in seconds.iter().filter(|it| first.is_empty() || !it.is_empty()) {
                    let (give, take) = (Bundle::of(first | second), Bundle::of(take));
                    if !give.squares.overlaps(family) && give != take {
                        swaps.push((partner, Offer { to: view.token(partner), give, take }));
                    }
                }
            }
        }
        swaps
    }

    /// The least and the most that this player can add to a swap. Less than nothing is a demand.
    fn range(&self, partner: Seat) -> (f64, f64) {
        let purse = |seat| pounds(self.view.cash(seat).min(Money::LIMIT));
        match self.view.options().trading {
            Trading::Cash => (-purse(partner), purse(self.seat)),
            Trading::Off | Trading::Property => (0.0, 0.0),
        }
    }

    fn at_face_value(&self, partner: Seat, swap: Offer) -> Offer {
        let (least, most) = self.range(partner);
        let balance = pounds(face(self.view, swap.take)) - pounds(face(self.view, swap.give));
        paying(swap, balance.clamp(least, most))
    }

    /// The swap with the least added that the partner should accept, if that leaves this `chance`.
    fn cheapest(&self, table: &Bargaining<'_>, partner: Seat, swap: Offer, chance: f64) -> Option<Offer> {
        let is_good = |sum| self.after(self.seat, partner, &paying(swap, sum))[self.seat] > chance;
        let suits = |sum| {
            let offer = paying(swap, sum);
            self.view.allows_terms(self.seat, &offer) && table.would_suit(partner, offer)
        };
        let (least, most) = self.range(partner);
        let limit = Some(furthest(least, most, is_good)).filter(|&sum| suits(sum))?;
        Some(furthest(limit, least, suits)).filter(|&sum| is_good(sum)).map(|sum| paying(swap, sum))
    }
}

/// A swap with a round sum from its maker, or if it is negative, to them.
fn paying(swap: Offer, sum: f64) -> Offer {
    let [paid, asked] = [sum, -sum].map(|sum| round_sum(money(sum).pounds()));
    Offer { give: Bundle { cash: paid, ..swap.give }, take: Bundle { cash: asked, ..swap.take }, ..swap }
}

/// About the furthest sum from `near` towards `far` that passes a test.
fn furthest(mut near: f64, mut far: f64, passes: impl Fn(f64) -> bool) -> f64 {
    if near == far || passes(far) {
        return far;
    }
    for _ in 0..HALVINGS {
        let middle = near.midpoint(far);
        *(if passes(middle) { &mut near } else { &mut far }) = middle;
    }
    near
}
