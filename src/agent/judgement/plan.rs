//! Where a player's money should stand.
//!
//! Selling back and lifting a mortgage cost nothing, so the plan starts from the player's whole
//! worth as cash and spends it afresh. Each family is a ladder (keep the deeds, lift their
//! mortgages, build evenly), cash in hand is one more, and the best return is bought first. The
//! plan does not depend on how things stand now, so following it a step at a time always ends.
//!
//! Where a house rule makes undoing dear, a rung that is climbed already counts what undoing it
//! would lose, and a new one must earn its loss back.

use super::atlas::Family;
use super::{Choice, Outlook, Reason, money, pounds};
use crate::edition::{MAX_SQUARES, Money, SquareId, SquareSet};
use crate::game::{Action, Buildings, Interest, Resale};

/// With so little patience, nothing is sold while there is any other way.
const NEVER_SELL: f64 = 1e-6;
/// What a pound of a cushion is held to earn in a round: more than any house does.
const CUSHION_RETURN: f64 = 10.0;
/// The same for a pound that selling a building would lose: enough to keep the deeds under it
/// before any cushion, and less than a deed that is never to be sold.
const SUNK_RETURN: f64 = 100.0 * CUSHION_RETURN;
/// The rounds within which mortgaging must earn the interest that it will cost.
const LOAN_ROUNDS: f64 = 10.0;

#[derive(Clone, Copy)]
enum Use {
    Keep(SquareId),
    Redeem(SquareId),
    Build(SquareId),
    Hold,
}

/// One more thing to spend on, and what it earns in a round.
#[derive(Clone, Copy)]
struct Rung {
    what: Use,
    cost: f64,
    gain: f64,
}

struct Plan {
    kept: SquareSet,
    unmortgaged: SquareSet,
    buildings: [u8; MAX_SQUARES],
    /// The cash held back on purpose.
    held: f64,
    /// What the deeds that are not kept were worth keeping.
    forgone: f64,
}

impl Outlook<'_> {
    /// The next step towards the best use of this player's money, or the end of the throw.
    pub fn arrange(&self) -> Choice {
        let (view, seat) = (self.view, self.seat);
        let plan = self.plan(Money::ZERO, self.weights.patience.max(NEVER_SELL));
        let wanting = view.holdings(seat).filter(|s| plan.buildings[s.index()] > self.level(s));
        let purpose = match self.busiest(wanting) {
            Some(street) => self.reason_to_build(street, &plan),
            None if plan.held > 0.0 && self.weights.cushion == 0.0 => {
                Reason::ReadyToBid(money(plan.held))
            }
            None if plan.held > 0.0 => Reason::Cushion(money(plan.held)),
            None => Reason::BetterRents,
        };
        // Swapping one mortgage for another gains pennies, and is not worth anybody's attention.
        let spare = pounds(view.cash(seat)) - plan.held;
        let is_needed =
            !wanting.is_empty() || (spare < 0.0 && view.options().interest == Interest::Off);
        let if_needed = |squares: SquareSet| squares.first().filter(|_| is_needed);
        let freeing = (if_needed(view.sellable(seat) - plan.kept).map(Action::Sell))
            .or_else(|| {
                self.surplus_building(&plan).filter(|_| view.options().resale == Resale::Full)
            })
            .or_else(|| {
                if_needed(view.mortgageable(seat) - plan.unmortgaged).map(Action::Mortgage)
            });
        if let Some(action) = freeing {
            return Choice(action, purpose);
        }
        let within_means = |square| pounds(view.redemption_cost(square)) <= spare;
        if let Some(square) =
            (view.redeemable(seat) & plan.unmortgaged).filter(within_means).first()
        {
            let reason = if wanting.is_empty() { Reason::Redeem(square) } else { purpose };
            return Choice(Action::Redeem(square), reason);
        }
        match self.busiest(view.buildable(seat) & wanting) {
            Some(street) => Choice(Action::Build(street), self.reason_to_build(street, &plan)),
            None => Choice(Action::End, Reason::NothingToDo),
        }
    }

    /// The least painful step towards having `needed` in cash. None, if it is there already.
    pub fn raise(&self, needed: Money) -> Option<Action> {
        let (view, seat) = (self.view, self.seat);
        if view.cash(seat) >= needed {
            return None;
        }
        let plan = self.plan(needed, NEVER_SELL);
        let idle = view.mortgageable(seat) - plan.unmortgaged;
        let rent = |&square: &SquareId| self.atlas.bare_rate(SquareSet::only(square), 1);
        (idle.iter().min_by(|a, b| rent(a).total_cmp(&rent(b))).map(Action::Mortgage))
            .or_else(|| self.surplus_building(&plan))
            .or_else(|| (view.sellable(seat) - plan.kept).first().map(Action::Sell))
    }

    /// The cash that can be had without giving up a deed.
    pub fn liquid(&self) -> Money {
        let deeds = self.view.holdings(self.seat).iter().map(|square| self.equity(square));
        self.view.worth(self.seat).total().saturating_sub(deeds.sum())
    }

    /// What would be lost in deeds by raising a sum. None, if it cannot be raised.
    pub(super) fn cost_of_raising(&self, sum: Money) -> Option<f64> {
        if sum <= self.liquid() {
            return Some(0.0);
        }
        (pounds(sum) <= self.worth[self.seat]).then(|| self.plan(sum, NEVER_SELL).forgone)
    }

    fn plan(&self, set_aside: Money, patience: f64) -> Plan {
        let holdings = self.view.holdings(self.seat);
        let families = self.atlas.families.iter().filter(|f| f.squares.overlaps(holdings));
        // Valuing deeds is most of the work, and is not needed while none could be sold.
        let has_uses =
            !self.groups[self.seat].is_empty() || self.liquid() < self.typical_price() * 2;
        let may_sell = set_aside > self.liquid() || (patience > NEVER_SELL && has_uses);
        let mut ladders: Vec<_> =
            families.map(|family| self.ladder(family, may_sell.then_some(patience))).collect();
        if set_aside.is_zero() {
            ladders.push(self.cash_ladder());
        }
        let mut plan = Plan {
            kept: SquareSet::EMPTY,
            unmortgaged: SquareSet::EMPTY,
            buildings: [0; MAX_SQUARES],
            held: 0.0,
            forgone: 0.0,
        };
        let mut budget = self.worth[self.seat] - pounds(set_aside);
        while let Some((ladder, rungs)) = best_climb(&ladders, budget) {
            for rung in ladders[ladder].drain(..rungs) {
                budget -= rung.cost;
                match rung.what {
                    Use::Keep(square) => plan.kept.set(square, true),
                    Use::Redeem(square) => plan.unmortgaged.set(square, true),
                    Use::Build(street) => plan.buildings[street.index()] += 1,
                    Use::Hold => plan.held += rung.cost,
                }
            }
        }
        let unkept = ladders.iter().flatten().filter(|rung| matches!(rung.what, Use::Keep(_)));
        plan.forgone = unkept.map(|rung| rung.gain * patience).sum();
        plan
    }

    /// Without any `patience`, the deeds are kept whatever else is wanted.
    fn ladder(&self, family: &Family, patience: Option<f64>) -> Vec<Rung> {
        let (view, atlas) = (self.view, &self.atlas);
        let held = view.holdings(self.seat) & family.squares;
        let standing = |kept| {
            let holdings = |seat| if seat == self.seat { kept } else { view.holdings(seat) };
            patience.map_or(0.0, |_| self.standing(family, holdings))
        };
        let mut rungs = Vec::with_capacity(7 * held.len());
        let (mut kept, mut before) = (SquareSet::EMPTY, standing(SquareSet::EMPTY));
        for square in held {
            kept.set(square, true);
            let after = standing(kept);
            // Nobody sells what they bought a moment ago.
            let patience = patience.filter(|_| square != view.location(self.seat));
            let gain = (after - before).max(0.01 * atlas.unit) / patience.unwrap_or(NEVER_SELL);
            rungs.push(Rung { what: Use::Keep(square), cost: pounds(self.equity(square)), gain });
            before = after;
        }
        let mut add_best_first = |rung: &dyn Fn(SquareId) -> Rung| {
            let start = rungs.len();
            rungs.extend(held.iter().map(rung));
            rungs[start..].sort_by(|a, b| b.gain.total_cmp(&a.gain));
        };
        add_best_first(&|square| {
            self.redeeming(square, self.visits(square, 0.0) * atlas.bare_rent(square, held.len()))
        });
        if family.is_group() && held == family.squares {
            let aim = self.weights.aim / (1.0 + self.weights.aim);
            for level in (1..).map_while(Buildings::new) {
                let count = usize::from(level.count());
                add_best_first(&|street| {
                    let rise =
                        atlas.built_rent(street, count) - atlas.built_rent(street, count - 1);
                    self.building(street, level, self.visits(street, aim) * rise)
                });
            }
        }
        rungs
    }

    /// The rung for having a deed unmortgaged, which earns this `rent` (HOUSE-7).
    fn redeeming(&self, square: SquareId, rent: f64) -> Rung {
        let loan = pounds(self.view.edition().mortgage_value(square));
        let interest = pounds(self.view.redemption_cost(square)) - loan;
        let (cost, gain) = match self.view.mortgaged().contains(square) {
            true => (loan + interest, rent - self.each_round(interest)),
            false => (loan, rent + interest / LOAN_ROUNDS),
        };
        Rung { what: Use::Redeem(square), cost, gain }
    }

    /// The rung for having a building, which earns this `rent` (HOUSE-6).
    fn building(&self, street: SquareId, level: Buildings, rent: f64) -> Rung {
        let resale = pounds(self.view.resale_value(street, level));
        let loss = pounds(self.view.building_price(street, level)) - resale;
        let (cost, gain) = match self.view.buildings(street) >= level {
            true => (resale, rent + loss * SUNK_RETURN),
            false => (resale + loss, rent - self.each_round(loss)),
        };
        Rung { what: Use::Build(street), cost, gain }
    }

    /// A loss, spread over the rounds of rent that are left to make it good.
    fn each_round(&self, loss: f64) -> f64 {
        loss / self.horizon.paydays[self.seat].max(0.1)
    }

    /// Nobody may raise funds in an auction (AUCTION-2), so cash earns its keep by being ready.
    fn cash_ladder(&self) -> Vec<Rung> {
        let cushion = (self.weights.cushion * self.atlas.unit).round();
        let mut needs = self.auction_needs();
        needs.push((cushion, cushion * CUSHION_RETURN));
        needs.retain(|&(_, gain)| gain > 0.0);
        needs.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut below = 0.0;
        let rung = |(cash, gain)| Rung {
            what: Use::Hold,
            cost: cash - std::mem::replace(&mut below, cash),
            gain,
        };
        needs.into_iter().map(rung).collect()
    }

    /// What stays tied up in a deed once it is mortgaged.
    fn equity(&self, square: SquareId) -> Money {
        self.view.edition().price(square) - self.view.edition().mortgage_value(square)
    }

    fn level(&self, street: SquareId) -> u8 {
        self.view.buildings(street).count()
    }

    fn surplus_building(&self, plan: &Plan) -> Option<Action> {
        let surplus = |street: &SquareId| self.level(*street) > plan.buildings[street.index()];
        self.view.demolishable(self.seat).iter().find(surplus).map(Action::Demolish)
    }

    fn busiest(&self, streets: SquareSet) -> Option<SquareId> {
        streets.iter().max_by(|&a, &b| self.visits(a, 1.0).total_cmp(&self.visits(b, 1.0)))
    }

    fn reason_to_build(&self, street: SquareId, plan: &Plan) -> Reason {
        let rent = money(self.atlas.built_rent(street, plan.buildings[street.index()].into()));
        let missed = |rival| (1.0 - self.next_landings(rival, street)).max(0.0);
        let chance = 1.0 - self.rivals.iter().map(missed).product::<f64>();
        let is_aimed =
            self.weights.aim > 0.0 && self.visits(street, 1.0) > self.visits(street, 0.0);
        Reason::Build { street, rent, chance: is_aimed.then_some(chance) }
    }
}

/// The ladder, and the number of its next rungs, with the best return that the budget allows. It
/// looks past poor rungs, as the first houses earn less than the third.
fn best_climb(ladders: &[Vec<Rung>], budget: f64) -> Option<(usize, usize)> {
    let (mut best, mut best_return) = (None, -f64::MIN_POSITIVE);
    for (index, ladder) in ladders.iter().enumerate() {
        let (mut cost, mut gain) = (0.0, 0.0);
        for (climbed, rung) in ladder.iter().enumerate() {
            (cost, gain) = (cost + rung.cost, gain + rung.gain);
            if cost > budget {
                break;
            }
            if gain > best_return * cost.max(0.5) {
                (best, best_return) = (Some((index, climbed + 1)), gain / cost.max(0.5));
            }
        }
    }
    best
}
