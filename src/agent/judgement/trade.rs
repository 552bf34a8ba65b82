//! Finding and judging trades, by what they do to both sides' chances.

use serde::{Deserialize, Serialize};

use super::forecast::{Forecast, Model};
use super::reason::Objection;
use super::{Choice, Reason, face, round_sum, whole_groups};
use crate::edition::{Money, SquareSet};
use crate::game::{Action, Bundle, Control, Offer, PerSeat, Seat, Trading, View};

/// The least rise in its chance that is worth a trade.
const WORTHWHILE: f64 = 0.01;
/// How many times its own gain a player lets the other side have; and lets the leader have.
const GENEROSITY: [f64; 2] = [4.0, 1.5];
/// The throws between one search for a trade and the next.
const SEARCH_EVERY: u32 = 3;
/// The throws before a person is asked again. Each refusal in a row doubles it.
const PEACE: u32 = 8;

/// Which of the offers that both sides gain from a player makes.
#[derive(Clone, Copy)]
pub enum Appetite {
    /// The one whose smaller gain is greatest.
    Fair,
    /// The one that is best for itself.
    Keen,
}

/// The offers that a player has made, so that they neither repeat nor pester.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Dealings {
    /// The throws until the next search.
    rest: u32,
    /// The throws until each seat may be asked again.
    peace: PerSeat<u32>,
    refusals: PerSeat<u8>,
    awaiting: Option<Offer>,
    rejected: Vec<Offer>,
}

impl Dealings {
    /// To be told of the end of each of the player's throws.
    pub fn tick(&mut self) {
        for wait in self.peace.0.iter_mut().chain([&mut self.rest]) {
            *wait = wait.saturating_sub(1);
        }
    }

    /// The offer to make now, if it is time to look for one and there is a good one.
    pub fn propose(&mut self, view: View<'_>, seat: Seat, appetite: Appetite) -> Option<Choice> {
        // Between two players, what one gains in chances the other loses.
        if view.in_game().len() < 3 {
            return None;
        }
        self.offer(view, seat, |dealings, partners| {
            let table = Bargaining::new(view, seat);
            let deals = partners.iter().flat_map(|&partner| table.deals(partner));
            let appeal = |deal: &Deal| match appetite {
                Appetite::Fair => deal.smaller_gain(),
                Appetite::Keen => deal.gains[0],
            };
            let deal = deals
                .filter(|deal| dealings.is_new(&deal.offer) && table.suits_both(deal))
                .max_by(|a, b| appeal(a).total_cmp(&appeal(b)))?;
            Some((deal.offer, table.reason(&deal, 0, None)))
        })
    }

    /// Lets `search` find an offer to one of the partners who may be asked now, and makes it.
    pub fn offer(
        &mut self,
        view: View<'_>,
        seat: Seat,
        search: impl FnOnce(&Self, &[Seat]) -> Option<(Offer, Reason)>,
    ) -> Option<Choice> {
        self.hear_answer(view, seat);
        if self.rest > 0 || view.options().trading == Trading::Off || view.offers_made() > 0 {
            return None;
        }
        self.rest = SEARCH_EVERY;
        let partners: Vec<_> = view.trade_partners().filter(|s| self.peace[s] == 0).into();
        let (offer, reason) = search(self, &partners)?;
        self.awaiting = Some(offer);
        Some(Choice(Action::Trade(offer), reason))
    }

    /// Whether these deeds have never been refused, whatever cash went with them.
    pub fn is_new(&self, offer: &Offer) -> bool {
        let deeds = |offer: &Offer| (offer.to, offer.give.squares, offer.take.squares);
        self.rejected.iter().all(|old| deeds(old) != deeds(offer))
    }

    fn hear_answer(&mut self, view: View<'_>, seat: Seat) {
        let Some(offer) = self.awaiting.take() else { return };
        let Some(partner) = view.seat_of(offer.to) else { return };
        if view.holdings(seat).contains_all(offer.take.squares) {
            self.refusals[partner] = 0;
        } else {
            self.rejected.push(offer);
            self.refusals[partner] = self.refusals[partner].saturating_add(1);
        }
        let usual = if view.control(partner) == Control::Person { PEACE } else { 1 };
        self.peace[partner] = usual << self.refusals[partner].min(8);
    }

    /// How a player answers any terms from the maker of the offer in hand.
    pub fn judge(view: View<'_>, seat: Seat) -> impl Fn(Offer) -> Choice {
        let table = Bargaining::new(view, view.offer_maker().unwrap_or(view.turn()));
        move |offer| {
            let deal = table.weigh(seat, offer);
            let objection = table.objection(&deal, 1);
            let action = if objection.is_none() { Action::Accept } else { Action::Reject };
            Choice(action, table.reason(&deal, 1, objection))
        }
    }
}

/// An offer, with what it does. Side 0 is its maker and side 1 their partner.
#[derive(Clone, Copy)]
struct Deal {
    offer: Offer,
    sides: [Seat; 2],
    gains: [f64; 2],
}

impl Deal {
    fn smaller_gain(&self) -> f64 {
        self.gains[0].min(self.gains[1])
    }

    fn given_by(&self, side: usize) -> Bundle {
        [self.offer.give, self.offer.take][side]
    }
}

/// The table as it stands, for weighing one player's offers.
pub struct Bargaining<'a> {
    view: View<'a>,
    maker: Seat,
    forecast: Forecast,
    chances: PerSeat<f64>,
}

impl<'a> Bargaining<'a> {
    pub fn new(view: View<'a>, maker: Seat) -> Self {
        let forecast = Forecast::new(view);
        Self { view, maker, chances: forecast.chances(&Model::FITTED), forecast }
    }

    /// Whether a partner who goes by the forecast would accept an offer.
    pub fn would_suit(&self, partner: Seat, offer: Offer) -> bool {
        self.objection(&self.weigh(partner, offer), 1).is_none()
    }

    fn weigh(&self, partner: Seat, offer: Offer) -> Deal {
        let after = self.forecast.after(self.view, self.maker, partner, &offer);
        let (after, sides) = (after.chances(&Model::FITTED), [self.maker, partner]);
        Deal { offer, sides, gains: sides.map(|seat| after[seat] - self.chances[seat]) }
    }

    /// Each way to get the partner's part of a family that both are in, for the maker's part of
    /// another or, if that completes a group, for whatever makes it fair.
    fn deals(&self, partner: Seat) -> Vec<Deal> {
        let view = self.view;
        let (mine, theirs) = (view.sellable(self.maker), view.sellable(partner));
        let families = view.edition().families();
        let shared: Vec<_> = families.filter(|f| f.overlaps(mine) && f.overlaps(theirs)).collect();
        let mut deals = Vec::new();
        for &wanted in &shared {
            let completes = (mine | theirs).contains_all(wanted);
            let ceded = shared.iter().copied().filter(|&family| family != wanted);
            for ceded in ceded.chain(completes.then_some(SquareSet::EMPTY)) {
                let (give, take) = (Bundle::of(mine & ceded), Bundle::of(theirs & wanted));
                let deal = self.weigh(partner, Offer { to: view.token(partner), give, take });
                deals.push(deal);
                if completes && deal.gains[0] + deal.gains[1] > 2.0 * WORTHWHILE {
                    let sweetened = |deal: &Deal| self.sweeten(deal, wanted | ceded);
                    deals.extend(std::iter::successors(sweetened(&deal), sweetened).take(3));
                }
            }
        }
        deals
    }

    /// The deal with the one thing added, by the side that gains more, that makes it fairest.
    fn sweeten(&self, deal: &Deal, settled: SquareSet) -> Option<Deal> {
        let (view, side) = (self.view, usize::from(deal.gains[1] > deal.gains[0]));
        let (giver, given) = (deal.sides[side], deal.given_by(side));
        let spare = view.sellable(giver) - settled - given.squares;
        let deeds = view.edition().families().map(|family| family & spare);
        let deeds = deeds.filter(|deeds| !deeds.is_empty());
        let mut extras: Vec<_> =
            deeds.map(|deeds| Bundle { squares: given.squares | deeds, ..given }).collect();
        if view.options().trading == Trading::Cash && deal.given_by(1 - side).cash.is_zero() {
            let purse = view.cash(giver).min(Money::LIMIT).pounds();
            let sums = [1, 2, 4, 7].map(|eighths| round_sum(purse * eighths / 8));
            extras.extend(sums.map(|cash| Bundle { cash, ..given }));
        }
        let with = |extra| match side {
            0 => Offer { give: extra, ..deal.offer },
            _ => Offer { take: extra, ..deal.offer },
        };
        (extras.into_iter().map(|extra| self.weigh(deal.sides[1], with(extra))))
            .max_by(|a, b| a.smaller_gain().total_cmp(&b.smaller_gain()))
            .filter(|better| better.smaller_gain() > deal.smaller_gain())
    }

    fn suits_both(&self, deal: &Deal) -> bool {
        (0..2).all(|side| self.objection(deal, side).is_none())
            && self.view.check(self.maker, Action::Trade(deal.offer)).is_ok()
    }

    /// Why one side would turn a deal down, if it would.
    fn objection(&self, deal: &Deal, side: usize) -> Option<Objection> {
        let (view, other) = (self.view, 1 - side);
        let completes = |side: usize| {
            let got = deal.given_by(1 - side).squares;
            let after = (view.holdings(deal.sides[side]) | got) - deal.given_by(side).squares;
            whole_groups(view, after).overlaps(got)
        };
        let [given, got] = [side, other].map(|side| face(view, deal.given_by(side)));
        let leads = self.chances.0.iter().all(|&chance| chance <= self.chances[deal.sides[other]]);
        let (gain, theirs) = (deal.gains[side], deal.gains[other]);
        // In a crowd, uneven swaps are how groups get made, and both sides gain on the rest.
        let is_wary = view.in_game().len() == 2 || !deal.given_by(side).cash.is_zero();
        if completes(other) && !completes(side) && got < given * 2 {
            Some(Objection::GroupForJunk)
        } else if gain <= 0.0 || (gain < WORTHWHILE && theirs > 0.0) {
            Some(Objection::NoGain)
        } else if theirs > gain * GENEROSITY[usize::from(leads)] {
            Some(if leads { Objection::HelpsLeader } else { Objection::Lopsided })
        } else if given > got && is_wary && !self.repays(deal, side, given - got) {
            Some(Objection::TooDear)
        } else {
            None
        }
    }

    /// Whether a side that pays `extra` over the bank's prices would still gain if it paid that
    /// twice, and nothing more came up for sale. The extra is lost for certain and the rent is only
    /// hoped for, so a rival who keeps asking would otherwise find each of the forecast's mistakes.
    fn repays(&self, deal: &Deal, side: usize, extra: Money) -> bool {
        let (seat, before) = (deal.sides[side], self.forecast.sure());
        let after = before.after(self.view, self.maker, deal.sides[1], &deal.offer);
        let after = after.paid(seat, deal.sides[1 - side], extra);
        after.chances(&Model::FITTED)[seat] > before.chances(&Model::FITTED)[seat]
    }

    fn reason(&self, deal: &Deal, side: usize, objection: Option<Objection>) -> Reason {
        let change = |side: usize| {
            let (seat, before) = (deal.sides[side], self.chances[deal.sides[side]]);
            (seat, before, before + deal.gains[side])
        };
        Reason::Trade { changes: [change(side), change(1 - side)], objection }
    }
}
