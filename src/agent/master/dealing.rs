//! Trades, by the chance of winning that they leave.

use super::Study;
use crate::agent::judgement::{
    Bargaining, Choice, Dealings, Objection, Reason, face, money, pounds, round_sum,
};
use crate::edition::{Money, SquareSet};
use crate::game::{Action, Bundle, Offer, PerSeat, Seat, Trading};

/// The least rise in its chance for which it makes an offer.
const WORTH_ASKING: f64 = 0.01;
/// How much a partner's gain counts beside its own, as a sign of what they would pay.
const SALEABLE: f64 = 0.7;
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
                (
                    partner,
                    swap,
                    after[seat] - now[seat] + SALEABLE * (after[partner] - now[partner]),
                )
            })
            .filter(|&(.., surplus)| surplus > 0.0)
            .collect();
        swaps.sort_by(|a, b| b.2.total_cmp(&a.2));
        swaps.truncate(SHORT_LIST);
        let table = (!swaps.is_empty()).then(|| Bargaining::new(self.view, seat))?;
        let priced = swaps.into_iter().filter_map(|(partner, swap, _)| {
            let offer = self.cheapest(&table, partner, swap, now[seat] + WORTH_ASKING)?;
            Some((offer, partner, self.after(seat, partner, &offer)))
        });
        let (offer, partner, after) = priced.max_by(|a, b| a.2[seat].total_cmp(&b.2[seat]))?;
        let changes = [seat, partner].map(|side| (side, now[side], after[side]));
        Some((offer, Reason::Trade { changes, objection: None }))
    }

    /// How it answers any terms from the maker of the offer in hand: as the expert does, but it
    /// also refuses what leaves it no better off. A rival who kept asking would find the mistakes of
    /// either judge alone.
    pub fn judge(self) -> impl Fn(Offer) -> Choice {
        let (view, seat, now) = (self.view, self.seat, self.chances(&self.sketch));
        let (usual, maker) =
            (Dealings::judge(view, seat), view.offer_maker().unwrap_or(view.turn()));
        move |offer| {
            let (usual, after) = (usual(offer), self.after(maker, seat, &offer));
            if usual.0 == Action::Reject || after[seat] > now[seat] {
                return usual;
            }
            let changes = [seat, maker].map(|side| (side, now[side], after[side]));
            Choice(Action::Reject, Reason::Trade { changes, objection: Some(Objection::NoGain) })
        }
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
            let completes =
                !take.is_empty() && (view.holdings(self.seat) | take).contains_all(family);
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
    fn cheapest(
        &self,
        table: &Bargaining<'_>,
        partner: Seat,
        swap: Offer,
        chance: f64,
    ) -> Option<Offer> {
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
    Offer {
        give: Bundle { cash: paid, ..swap.give },
        take: Bundle { cash: asked, ..swap.take },
        ..swap
    }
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
