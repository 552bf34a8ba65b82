//! Which deeds to have: buying, bidding and selling, by the chance of winning that each leaves.

use super::sketch::Sketch;
use super::{Study, knob};
use crate::agent::expert::{self, most_cash};
use crate::agent::judgement::{Choice, Reason, TopBid, money, pounds};
use crate::edition::{Money, SquareId, SquareSet};
use crate::game::{Action, Auctions, Bidders, Seat, SeatSet};

const POUND: Money = Money::new(1);
/// The most sales that are weighed together.
const SALES: usize = 4;
/// The multiples of its price at which winning a property is valued. Between them is a line.
const KNOTS: [f64; 5] = [0.0, 1.0, 1.75, 3.0, 6.0];

/// This player's chance if somebody wins a property, by what they pay.
struct Curve {
    price: f64,
    chances: [f64; KNOTS.len()],
}

impl Curve {
    fn at(&self, paid: Money) -> f64 {
        let multiple = pounds(paid) / self.price;
        let above = KNOTS.iter().position(|&knot| knot > multiple).unwrap_or(KNOTS.len() - 1);
        let part = (multiple - KNOTS[above - 1]) / (KNOTS[above] - KNOTS[above - 1]);
        self.chances[above - 1] + part * (self.chances[above] - self.chances[above - 1])
    }
}

impl Study<'_> {
    /// Weighs buying a property against sending it to auction.
    pub fn consider(&self, square: SquareId) -> Choice {
        let (view, seat, price) = (self.view, self.seat, self.view.edition().price(square));
        let (others, may_bid) = match view.options().bidders {
            Bidders::All => (view.lapped().without(seat), true),
            Bidders::Others => {
                (view.lapped().without(seat).filter(|s| view.turns_to_miss(s) == 0), false)
            }
        };
        let is_held = view.options().auctions != Auctions::Off;
        let (bid, declining) = if is_held && others.len() + usize::from(may_bid) >= 2 {
            let most = money(self.liquid(view.holdings(seat))).max(price).min(view.worth(seat).total());
            let most = if may_bid { most } else { Money::ZERO };
            self.best_bid(square, others, Money::ZERO, most, None)
        } else {
            (None, self.chance(&self.sketch)) // AUCTION-1, HOUSE-5
        };
        let buying = (price <= view.worth(seat).total()).then(|| self.winning(square, price));
        let usual = expert::consider(&self.outlook(), self.rivals, square);
        let gain = buying.map_or(-1.0, |buying| buying - declining);
        let would_buy = matches!(usual.1, Reason::Worth { .. });
        if if would_buy { -gain } else { gain } <= self.doubt(declining) {
            return usual;
        }
        let ahead = |course, chance, otherwise| Reason::Ahead { course, chance, otherwise };
        match (buying, bid) {
            (Some(buying), _) if !would_buy => {
                let action = self.raise(price, self.bought(square, price)).unwrap_or(Action::Buy);
                let merit = self.outlook().merit(square);
                Choice(action, Reason::Buying { square, merit, chance: buying })
            }
            (_, Some(bid)) => {
                let action = self.raise(bid, self.bought(square, bid)).unwrap_or(Action::Decline);
                Choice(action, Reason::Undercut { square, bid, richest: most_cash(self.view, others) })
            }
            (Some(buying), None) => Choice(Action::Decline, ahead("Declining", declining, buying)),
            (None, None) => Choice(Action::Decline, Reason::Unaffordable(square)),
        }
    }

    /// The best reply to the bids that the rivals are likely to seal.
    pub fn bid(&self, square: SquareId, floor: Money, max: Money) -> Choice {
        let others = self.view.bidders().map_or(SeatSet::EMPTY, |(all, _)| all.without(self.seat));
        let usual = expert::bid(&self.outlook(), self.rivals, square, floor, max);
        let usual_bid = if let Action::Bid(bid) = usual.0 { bid } else { Money::ZERO };
        match self.best_bid(square, others, floor, max, Some(usual_bid)).0 {
            bid if bid.unwrap_or_default() == usual_bid => usual,
            Some(bid) => {
                let (merit, richest) = (self.outlook().merit(square), most_cash(self.view, others));
                Choice(Action::Bid(bid), Reason::Bid { square, merit, bid, richest })
            }
            None => Choice(Action::Pass, Reason::BetterLeft(square)),
        }
    }

    /// A deed that is better turned back into money, if there is one.
    pub fn spare_deed(&self) -> Option<SquareId> {
        let now = self.chance(&self.sketch);
        let least = now + knob(1, 0.5) * self.doubt(now);
        if least >= 1.0 {
            return None;
        }
        let deeds = self.sketch.figures[self.seat].deeds.iter();
        let alone = |deed| self.chance(&self.sketch.without(self.seat, deed));
        let mut sales: Vec<_> = deeds.map(|deed| (deed, alone(deed))).collect();
        sales.sort_by(|a, b| b.1.total_cmp(&a.1));
        // The first houses earn little, so several sales may pay where one does not.
        let mut after = self.sketch;
        let mut sold = sales.iter().take(knob(12, SALES as f64) as usize).map(|&(deed, _)| {
            after = after.without(self.seat, deed);
            self.chance(&after)
        });
        sold.any(|chance| chance > least).then(|| sales[0].0)
    }

    /// The next step towards having `needed` in cash, which once paid leaves the game as `after`.
    /// None, if it is there already.
    pub fn raise(&self, needed: Money, after: Sketch) -> Option<Action> {
        if self.view.cash(self.seat) >= needed {
            return None;
        }
        let sale = self.least_missed(needed, &after).map(|deed| self.part_with(deed));
        sale.or_else(|| self.outlook().raise(needed))
    }

    /// Sells a deed, or first a building that is in the way (FUNDS-5).
    pub fn part_with(&self, deed: SquareId) -> Action {
        let built = self.view.demolishable(self.seat) & self.view.edition().family(deed);
        built.first().map_or(Action::Sell(deed), Action::Demolish)
    }

    /// The cash that this player could have now, keeping these of their deeds.
    pub fn liquid(&self, kept: SquareSet) -> f64 {
        pounds(self.view.worth(self.seat).total()) - kept.iter().map(|deed| self.equity(deed)).sum::<f64>()
    }

    /// What stays tied up in a deed once it is mortgaged.
    fn equity(&self, deed: SquareId) -> f64 {
        pounds(self.view.edition().price(deed) - self.view.edition().mortgage_value(deed))
    }

    /// The deed to sell first, if those that `sketch` keeps leave too little to raise a sum.
    fn least_missed(&self, needed: Money, sketch: &Sketch) -> Option<SquareId> {
        let deeds = sketch.figures[self.seat].deeds & self.view.holdings(self.seat);
        let short = pounds(needed) - self.liquid(deeds);
        if short <= 0.0 {
            return None;
        }
        let before = self.chance(sketch);
        let loss = |deed| {
            let loss = before - self.chance(&sketch.without(self.seat, deed));
            loss / self.equity(deed).min(short).max(1.0)
        };
        deeds.iter().map(|deed| (deed, loss(deed))).min_by(|a, b| a.1.total_cmp(&b.1)).map(|it| it.0)
    }

    /// The game once this player has paid for a property. They may be short of the cash.
    fn bought(&self, square: SquareId, paid: Money) -> Sketch {
        let over = pounds(paid) - pounds(self.view.edition().price(square));
        self.sketch.with(self.seat, square).spent(self.seat, over)
    }

    /// The chance after paying for a property, with whatever must be sold for that.
    fn winning(&self, square: SquareId, paid: Money) -> f64 {
        let mut after = self.bought(square, paid);
        // No deed is sold in order to pay more than the price.
        let paid = paid.min(self.view.edition().price(square));
        while let Some(deed) = self.least_missed(paid, &after) {
            after = after.without(self.seat, deed);
        }
        self.chance(&after).max(self.chance(&after.without(self.seat, square)))
    }

    fn curve(&self, square: SquareId, winner: Seat) -> Curve {
        let price = pounds(self.view.edition().price(square)).max(1.0);
        let mut chances = KNOTS.map(|multiple| match winner == self.seat {
            true if multiple * price > self.sketch.figures[winner].worth => 0.0,
            true => self.winning(square, money(multiple * price)),
            false => self.chance(&self.sketch.with(winner, square).spent(winner, (multiple - 1.0) * price)),
        });
        // However the network wavers, paying more is never better.
        for knot in (1..KNOTS.len()).filter(|_| winner == self.seat) {
            chances[knot] = chances[knot].min(chances[knot - 1] * 0.9999);
        }
        Curve { price, chances }
    }

    /// The best bid of at most `most`, if any beats passing, and the chance that it leaves.
    /// Everyone already stands on `floor`. A `usual` bid is kept unless another is clearly better.
    fn best_bid(
        &self,
        square: SquareId,
        others: SeatSet,
        floor: Money,
        most: Money,
        usual: Option<Money>,
    ) -> (Option<Money>, f64) {
        let (own, unsold) = (self.curve(square, self.seat), self.chance(&self.sketch));
        let mut outcomes = Vec::new();
        let tops = self.rivals.top_bids(self.view, square, others);
        for bids in tops.chunk_by(|a, b| a.rival == b.rival) {
            let theirs = self.curve(square, bids[0].rival);
            // The bank repays the price, so nobody is counted on to bid less until they have.
            let least = match self.rivals.bids_low(bids[0].rival) {
                true => floor,
                false => floor.max(money(own.price - 1.0).min(most_cash(self.view, others))),
            };
            for &TopBid { bid, chance, .. } in bids.iter().filter(|top| top.chance > 0.0) {
                let highest = bid.max(least);
                let if_lost = if highest.is_zero() { unsold } else { theirs.at(highest) };
                outcomes.push((highest, chance, if_lost));
            }
        }
        if outcomes.is_empty() {
            outcomes.push((floor, 1.0, unsold));
        }
        let expected = |bid: Money| -> f64 {
            let won = own.at(bid);
            let result = |&(top, chance, lost)| chance * if bid > top { won } else { lost };
            outcomes.iter().map(result).sum()
        };
        let bids = outcomes.iter().map(|outcome| (outcome.0 + POUND).min(most).min(Money::LIMIT));
        let passing = (None, expected(Money::ZERO));
        let best = bids.filter(|&bid| bid > floor).fold(passing, |best, bid| {
            let chance = expected(bid);
            if chance > best.1 { (Some(bid), chance) } else { best }
        });
        let usual = usual.map(|bid| (Some(bid).filter(|bid| !bid.is_zero()), expected(bid)));
        usual.filter(|usual| best.1 - usual.1 <= knob(31, 1.0) * self.doubt(usual.1)).unwrap_or(best)
    }
}
