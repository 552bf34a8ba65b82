//! The expert's buying and bidding: the best reply to what its rivals are likely to bid.

use super::{Outlook, Rivals, pounds};
use crate::edition::{Money, SquareId};
use crate::game::{Auctions, Bidders, Seat, SeatSet};

const POUND: Money = Money::new(1);

/// What to do about a property on offer.
pub enum Course {
    Buy,
    /// Decline, and then bid this.
    Undercut(Money),
    LetGo,
}

/// One way that the rivals' bids may fall.
struct Outcome {
    highest: Money,
    chance: f64,
    /// What it means for this player if that bid wins.
    if_lost: f64,
}

impl Outlook<'_> {
    /// Weighs buying a property against sending it to auction.
    pub fn course(&self, rivals: &Rivals, square: SquareId) -> Course {
        let (view, price) = (self.view, self.view.edition().price(square));
        let (others, own_bid) = match view.options().bidders {
            Bidders::All => (view.lapped() & self.rivals, true),
            _ => ((view.lapped() & self.rivals).filter(|s| view.turns_to_miss(s) == 0), false),
        };
        let is_held = view.options().auctions != Auctions::Off;
        let (bid, declining) = if !is_held || others.len() + usize::from(own_bid) < 2 {
            (None, 0.0) // AUCTION-1, HOUSE-5
        } else {
            let most = if own_bid { self.liquid() } else { Money::ZERO };
            self.best_bid(rivals, square, others, Money::ZERO, most)
        };
        let buying = self.cost_of_raising(price).map(|cost| self.edge(square, self.seat) - cost);
        // An auction is not worth everybody's time for the sake of small change.
        let bother = 0.02 * pounds(price);
        match bid {
            _ if buying.is_some_and(|buying| buying + bother >= declining) => Course::Buy,
            Some(bid) => Course::Undercut(bid),
            None => Course::LetGo,
        }
    }

    /// The best bid of at most `most`, if any beats passing, and what it is expected to gain.
    /// Everyone already stands on `floor`.
    pub fn best_bid(
        &self,
        rivals: &Rivals,
        square: SquareId,
        others: SeatSet,
        floor: Money,
        most: Money,
    ) -> (Option<Money>, f64) {
        let outcomes = self.outcomes(rivals, square, others, floor);
        let if_free = self.edge(square, self.seat) + pounds(self.view.edition().price(square));
        let expected = |bid: Money| -> f64 {
            let result =
                |o: &Outcome| if bid > o.highest { if_free - pounds(bid) } else { o.if_lost };
            outcomes.iter().map(|outcome| outcome.chance * result(outcome)).sum()
        };
        let most = most.min(self.ceiling(square)).min(Money::LIMIT);
        let bids = outcomes.iter().map(|outcome| (outcome.highest + POUND).min(most));
        bids.filter(|&bid| bid > floor).fold((None, expected(Money::ZERO)), |best, bid| {
            let gain = expected(bid);
            if gain > best.1 { (Some(bid), gain) } else { best }
        })
    }

    fn outcomes(
        &self,
        rivals: &Rivals,
        lot: SquareId,
        others: SeatSet,
        floor: Money,
    ) -> Vec<Outcome> {
        let price = pounds(self.view.edition().price(lot));
        let in_order = others.clockwise_from(self.view.turn());
        let all: Vec<_> = in_order.map(|rival| (rival, rivals.bids(self, rival, lot))).collect();
        let mut outcomes = Vec::new();
        for (place, (rival, bids)) in all.iter().enumerate() {
            let (edge, drain) = (self.edge(lot, *rival), self.drain(rivals, *rival));
            for &(bid, mut chance) in bids {
                for (other, (_, theirs)) in all.iter().enumerate().filter(|(i, _)| *i != place) {
                    // A tie goes to the earlier bidder (AUCTION-4).
                    let beaten = theirs.iter().filter(|(their, _)| (*their, place) < (bid, other));
                    chance *= beaten.map(|(_, chance)| chance).sum::<f64>();
                }
                let highest = bid.max(floor);
                let paid = pounds(highest);
                let sold = edge + self.rivalry() * (paid - price) + drain * paid;
                let if_lost = if highest.is_zero() { 0.0 } else { sold };
                outcomes.push(Outcome { highest, chance, if_lost });
            }
        }
        if outcomes.is_empty() {
            outcomes.push(Outcome { highest: floor, chance: 1.0, if_lost: 0.0 });
        }
        outcomes
    }

    /// What each pound that a rival spends is worth: one who runs short sends property to auction.
    fn drain(&self, rivals: &Rivals, rival: Seat) -> f64 {
        let to_come = self.atlas.price(self.unsold) / self.view.in_game().len() as f64;
        let shortage = (to_come / (pounds(self.view.cash(rival)) + self.atlas.unit)).min(1.0);
        let effect = self.weights.drain * rivals.passivity(self, rival) * shortage;
        if effect == 0.0 {
            return 0.0;
        }
        let at_stake =
            self.unsold.iter().map(|lot| self.edge(lot, self.seat) - self.edge(lot, rival));
        effect * at_stake.sum::<f64>().max(0.0) / self.atlas.price(self.unsold)
    }

    /// Sums of cash that an auction in the next round may call for, each with what having it gains.
    pub(super) fn auction_needs(&self) -> Vec<(f64, f64)> {
        let (view, weights, mut needs) = (self.view, self.weights, Vec::new());
        let may_bid = view.lapped().contains(self.seat) && view.options().auctions != Auctions::Off;
        if !may_bid || weights.guard + weights.pounce == 0.0 {
            return needs;
        }
        for square in self.unsold {
            let price = view.edition().price(square);
            let (mut landings, mut short, mut richest) = (0.0, 0.0, Money::ZERO);
            for rival in self.rivals.iter() {
                let passes_go = square < view.location(rival);
                let cash = view.cash(rival) + view.edition().salary() * passes_go.into();
                if passes_go || view.lapped().contains(rival) {
                    let chance = self.next_landings(rival, square);
                    landings += chance;
                    short += if cash < price { chance } else { 0.0 };
                    richest = richest.max(cash);
                }
            }
            let guarded =
                weights.guard * landings * pounds(price) * self.rivalry() * self.rivalry();
            needs.push((pounds(price), guarded));
            if short > 0.0 {
                let bid = pounds(richest.min(price) + POUND);
                let gain = self.premium(square) + pounds(price) - bid;
                needs.push((bid, weights.pounce * short * gain));
            }
        }
        needs
    }
}
