//! Where the money should stand for one round.
//!
//! Houses and mortgages can be moved again next turn for nothing, so only the rivals' next throws
//! count. A pound earns as rent where they may land, or as cash in the auctions that they may call.

use super::sketch::Manner;
use super::{Study, knob};
use crate::agent::judgement::ladder::{Rung, Use, best_climb};
use crate::agent::judgement::{Choice, Family, Reason, money, pounds, unsold, whole_groups};
use crate::edition::{MAX_SQUARES, SquareId, SquareSet};
use crate::game::{Action, Auctions, Bidders, Buildings, PerSeat, Seat};

/// How much a square's usual traffic counts beside the next throws': enough to settle ties.
const LONG_RUN: f64 = 0.03;
/// The least gain, in average prices, that is worth undoing anything for.
const FUSS: f64 = 0.004;

/// Houses and mortgages as they should be.
#[derive(Clone, Debug)]
pub struct Layout {
    unmortgaged: SquareSet,
    buildings: [u8; MAX_SQUARES],
    /// The cash held back for auctions.
    held: f64,
    /// Every rung that there is, to value the present layout by.
    rungs: Vec<Rung>,
    gain: f64,
}

impl Study<'_> {
    /// The best layout. It depends only on the sketch, so following it a step at a time ends.
    pub fn layout(&self) -> Layout {
        let (deeds, spite) = (self.view.holdings(self.seat), self.spite());
        let families = self.lens.atlas.families.iter().filter(|it| it.squares.overlaps(deeds));
        let mut ladders: Vec<_> = families.map(|family| self.ladder(family, &spite)).collect();
        ladders.push(self.cash_ladder(&spite));
        let mut layout = Layout {
            unmortgaged: SquareSet::EMPTY,
            buildings: [0; MAX_SQUARES],
            held: 0.0,
            rungs: ladders.concat(),
            gain: 0.0,
        };
        let mut budget = self.liquid(deeds);
        while let Some((ladder, rungs)) = best_climb(&ladders, budget) {
            for rung in ladders[ladder].drain(..rungs) {
                budget -= rung.cost;
                layout.gain += rung.gain;
                match rung.what {
                    Use::Redeem(square) => layout.unmortgaged.set(square, true),
                    Use::Build(street) => layout.buildings[street.index()] += 1,
                    Use::Hold | Use::Keep(_) => layout.held += rung.cost,
                }
            }
        }
        layout
    }

    /// The next step towards a layout, or the end of the throw.
    pub fn follow(&self, layout: &Layout) -> Choice {
        let (view, seat) = (self.view, self.seat);
        let level = |street: SquareId| view.buildings(street).count();
        let wanting = view.holdings(seat).filter(|s| layout.buildings[s.index()] > level(s));
        let building = |street: SquareId| {
            let rent = self.lens.atlas.built_rent(street, layout.buildings[street.index()].into());
            let missed = |rival| (1.0 - self.lens.next_landings(&self.sketch, rival, street)).max(0.0);
            let chance = 1.0 - self.others().map(missed).product::<f64>();
            Reason::Build { street, rent: money(rent), chance: (chance > 0.05).then_some(chance) }
        };
        let spare = pounds(view.cash(seat)) - layout.held;
        let redeemable = view.redeemable(seat) & layout.unmortgaged;
        if let Some(square) = redeemable.filter(|s| pounds(view.redemption_cost(s)) <= spare).first() {
            return Choice(Action::Redeem(square), Reason::Redeem(square));
        }
        let within_means = |street| {
            let next = view.buildings(street).more();
            next.is_some_and(|next| pounds(view.building_price(street, next)) <= spare)
        };
        if let Some(street) = (view.buildable(seat) & wanting).filter(within_means).first() {
            return Choice(Action::Build(street), building(street));
        }
        let surplus = view.demolishable(seat).filter(|s| level(s) > layout.buildings[s.index()]);
        let freeing = ((view.mortgageable(seat) - layout.unmortgaged).first().map(Action::Mortgage))
            .or(surplus.first().map(Action::Demolish))
            .filter(|_| layout.gain - self.present_gain(layout) > knob(2, FUSS) * self.lens.atlas.unit);
        match (freeing, wanting.first()) {
            (None, _) => Choice(Action::End, Reason::NothingToDo),
            (Some(action), Some(street)) => Choice(action, building(street)),
            (Some(action), None) if spare < 0.0 => Choice(action, Reason::ReadyToBid(money(layout.held))),
            (Some(action), None) => Choice(action, Reason::BetterRents),
        }
    }

    /// What the rungs that are climbed already earn.
    fn present_gain(&self, layout: &Layout) -> f64 {
        let (view, mut levels) = (self.view, [0; MAX_SQUARES]);
        let mut cash = pounds(view.cash(self.seat));
        let is_climbed = |rung: &&Rung| match rung.what {
            Use::Redeem(square) => !view.mortgaged().contains(square),
            Use::Build(street) => {
                levels[street.index()] += 1;
                levels[street.index()] <= view.buildings(street).count()
            }
            Use::Hold | Use::Keep(_) => {
                cash -= rung.cost;
                cash >= 0.0
            }
        };
        layout.rungs.iter().filter(is_climbed).map(|rung| rung.gain).sum()
    }

    /// What a pound to each rival costs this player, in pounds of their own. It is worth
    /// asking only with houses to pay for.
    fn spite(&self) -> PerSeat<f64> {
        if whole_groups(self.view, self.view.holdings(self.seat)).is_empty() || knob(13, 0.0) > 0.0 {
            return PerSeat([1.0 / self.others().count() as f64; 6]);
        }
        let (step, now) = (self.lens.atlas.unit, self.chance(&self.sketch));
        let effect = |seat| self.chance(&self.sketch.spent(seat, -step)) - now;
        let (own, even) = (effect(self.seat), 1.0 / self.others().count() as f64);
        let mut spite = PerSeat::default();
        for rival in self.others() {
            spite[rival] = if own > 0.0 { (-effect(rival) / own).clamp(0.2 * even, 5.0) } else { even };
        }
        spite
    }

    fn ladder(&self, family: &Family, spite: &PerSeat<f64>) -> Vec<Rung> {
        let (view, atlas) = (self.view, &self.lens.atlas);
        let held = view.holdings(self.seat) & family.squares;
        let takings = |square, rent: f64| -> f64 {
            let from = |rival: Seat| {
                // Nobody pays more than they have, but ruining them is worth something.
                let most = self.sketch.figures[rival].worth + atlas.unit;
                let next = self.lens.next_landings(&self.sketch, rival, square);
                (next * rent.min(most) + knob(3, LONG_RUN) * atlas.landings(square) * rent) * (1.0 + spite[rival])
            };
            self.others().map(from).sum()
        };
        let mut rungs = Vec::with_capacity(6 * held.len());
        let mut add_best_first = |rung: &dyn Fn(SquareId) -> Rung| {
            let start = rungs.len();
            rungs.extend(held.iter().map(rung));
            rungs[start..].sort_by(|a, b| b.gain.total_cmp(&a.gain));
        };
        add_best_first(&|square| Rung {
            what: Use::Redeem(square),
            cost: pounds(view.edition().mortgage_value(square)),
            gain: takings(square, atlas.bare_rent(square, held.len())),
        });
        let is_whole = family.is_group() && held == family.squares;
        for level in (1..).map_while(Buildings::new).filter(|_| is_whole) {
            let with = |street, count: u8| takings(street, atlas.built_rent(street, count.into()));
            add_best_first(&|street| Rung {
                what: Use::Build(street),
                cost: pounds(view.building_price(street, level)),
                gain: with(street, level.count()) - with(street, level.count() - 1),
            });
        }
        rungs
    }

    /// Nobody may raise funds in an auction (AUCTION-2). So cash keeps a rival from winning a
    /// property for less than its price, and wins what a rival cannot pay for.
    fn cash_ladder(&self, spite: &PerSeat<f64>) -> Vec<Rung> {
        let (view, options) = (self.view, self.view.options());
        if !view.lapped().contains(self.seat) || options.auctions == Auctions::Off {
            return Vec::new();
        }
        // Each pound from `from` to `to` earns an even part of `gain`.
        let mut spans = Vec::new();
        for rival in self.others() {
            let rest = view.lapped().without(self.seat).without(rival);
            let covered = rest.iter().map(|other| pounds(view.cash(other))).fold(0.0, f64::max);
            let figure = &self.sketch.figures[rival];
            for square in unsold(view) {
                let landings = self.lens.next_landings(&self.sketch, rival, square);
                let passes_go = square < figure.at;
                if landings < 0.002 || !(passes_go || view.lapped().contains(rival)) {
                    continue;
                }
                let price = pounds(view.edition().price(square));
                let means = if figure.manner == Manner::Blind { pounds(view.cash(rival)) } else { figure.worth };
                let means = means + pounds(view.edition().salary()) * f64::from(passes_go);
                if means < price {
                    let bid = means.max(covered).min(price) + 1.0;
                    spans.push((bid - 1.0, bid, landings * self.prize(square, rival, bid)));
                } else if figure.manner != Manner::Blind && options.bidders == Bidders::All && covered < price {
                    spans.push((covered, price, knob(4, 1.0) * landings * spite[rival] * (price - covered)));
                }
            }
        }
        let earned = |cash: f64| -> f64 {
            let part = |&(from, to, gain): &(f64, f64, f64)| gain * ((cash - from) / (to - from)).clamp(0.0, 1.0);
            spans.iter().map(part).sum()
        };
        let mut stops: Vec<_> = spans.iter().map(|span| span.1).collect();
        let (most, step) = (stops.iter().copied().fold(0.0, f64::max), (self.lens.atlas.unit / 4.0).ceil());
        stops.extend((1..=16).map(|steps| f64::from(steps) * step).take_while(|&stop| stop < most));
        stops.sort_by(f64::total_cmp);
        stops.dedup();
        let mut below = (0.0, 0.0);
        let rung = |cash: f64| {
            let (less, gain) = std::mem::replace(&mut below, (cash, earned(cash)));
            Rung { what: Use::Hold, cost: cash - less, gain: below.1 - gain }
        };
        stops.into_iter().map(rung).collect()
    }

    /// What winning a property for `bid` is worth in pounds, against losing it to a rival.
    fn prize(&self, square: SquareId, rival: Seat, bid: f64) -> f64 {
        let (unit, saved) = (self.lens.atlas.unit, pounds(self.view.edition().price(square)) - bid);
        let taken = |seat| self.sketch.with(seat, square).spent(seat, -saved);
        let won = self.chance(&taken(self.seat));
        let a_unit = self.chance(&taken(self.seat).spent(self.seat, -unit)) - won;
        let prize = unit * (won - self.chance(&taken(rival))) / a_unit.max(1e-9);
        prize.min(10.0 * unit).max(saved).max(0.0)
    }
}
