//! What the network is told of a sketch. Sums are in average prices and rents in rates, so the
//! same figures describe any edition.

use std::rc::Rc;

use arrayvec::ArrayVec;

use super::sketch::{Manner, Sketch};
use crate::agent::judgement::{Atlas, Family, pounds};
use crate::edition::{SquareId, SquareSet};
use crate::game::{
    Auctions, Bidders, Finish, JailRent, JailTerm, Options, PerSeat, Resale, Seat, Trading, View,
};

/// The figures for each player.
pub const OWN: usize = 38;
/// The figures for the whole table.
pub const SHARED: usize = 15;
/// The average prices that a group's owner can usually find for houses at once.
const FIRST_HOUSES: f64 = 4.0;

/// The network's input.
#[derive(Clone, Debug)]
pub struct Features {
    /// For each player in the game, in seat order.
    pub own: ArrayVec<[f32; OWN], 6>,
    pub shared: [f32; SHARED],
}

/// What stays the same from one sketch of a moment to another.
pub struct Lens {
    pub atlas: Rc<Atlas>,
    pub options: Options,
    parking: f64,
}

/// What some colour groups would earn their owner: with the first houses, and with hotels.
#[derive(Clone, Copy, Default)]
struct Promise {
    soon: f64,
    full: f64,
}

/// One player's deeds, summed up.
#[derive(Clone, Copy, Default)]
struct Portfolio {
    face: f64,
    /// Half the price of the deeds that neither make a group, nor promise one, nor block one.
    spare: f64,
    bare_rate: f64,
    /// What stations and utilities still on sale would add.
    rate_to_come: f64,
    whole: SquareSet,
    /// Groups that nobody else is in, with one street still on sale, and with more.
    one_to_go: Promise,
    more_to_go: Promise,
    /// Groups of which a rival has the last street.
    blocked: Promise,
    /// Groups of which a rival has one street, and the bank some.
    contested: f64,
    /// Groups of which this player has the last street.
    blocking: f64,
    /// Groups that two rivals are in.
    scattered: f64,
    /// For each rival, the best group that their deeds would complete.
    wanted: PerSeat<f64>,
    /// The promise of the groups that the next turn may complete, and may block.
    may_complete: f64,
    may_block: f64,
}

/// What a player's groups earn with some sum spent on houses.
#[derive(Clone, Copy, Default)]
struct Yield {
    rate: f64,
    /// The variance of one rival's turn.
    variance: f64,
}

impl Lens {
    pub fn new(view: View<'_>) -> Self {
        let atlas = Atlas::of(view.edition());
        Self { atlas, options: view.options(), parking: pounds(view.parking()) }
    }

    /// A player's landings on a square in their next turn.
    pub fn next_landings(&self, sketch: &Sketch, seat: Seat, square: SquareId) -> f64 {
        let figure = &sketch.figures[seat];
        let waits = figure.turns_to_miss > 0 && self.options.jail == JailTerm::Wait;
        if waits { 0.0 } else { self.atlas.odds.in_turn_from(figure.at, square) }
    }

    pub fn features(&self, sketch: &Sketch) -> Features {
        let (atlas, unit, count) = (&*self.atlas, self.atlas.unit, sketch.players.len() as f64);
        let seats: ArrayVec<Seat, 6> = sketch.players.iter().collect();
        let owned = seats.iter().fold(SquareSet::EMPTY, |all, &s| all | sketch.figures[s].deeds);
        let unsold = atlas.edition.properties() - owned;
        let mut portfolios = PerSeat::<Portfolio>::default();
        let mut untouched = 0.0;
        for family in &atlas.families {
            if unsold.contains_all(family.squares) {
                untouched += self.promise(family).soon;
            } else {
                self.sum_up(sketch, &seats, family, unsold, &mut portfolios);
            }
        }
        let worth = |seat: Seat| sketch.figures[seat].worth.max(0.0);
        let liquid = |seat| (worth(seat) - portfolios[seat].face / 2.0).max(0.0);
        let (mut yields, mut takings, mut dues) =
            (PerSeat::<Yield>::default(), PerSeat::<f64>::default(), PerSeat::<f64>::default());
        for &seat in &seats {
            let whole = portfolios[seat].whole;
            yields[seat] = self.built(whole, liquid(seat) + portfolios[seat].spare);
            if sketch.figures[seat].turns_to_miss > 0 && self.options.jail_rent == JailRent::Off {
                continue;
            }
            // The houses go to whichever group is in a rival's way, and no deed is sold for them.
            for group in atlas.families.iter().filter(|family| family.squares.overlaps(whole)) {
                let rent =
                    group.built_with(liquid(seat)).rate / group.landings.max(f64::MIN_POSITIVE);
                for &rival in seats.iter().filter(|&&rival| rival != seat) {
                    let visits = group.squares.iter().map(|s| self.next_landings(sketch, rival, s));
                    let (visits, means) = (visits.sum::<f64>(), worth(rival) + 0.1 * unit);
                    takings[seat] += visits * rent.min(means);
                    dues[rival] += visits * (rent / means).min(1.0);
                }
            }
        }
        // Where rents alone would leave everybody at the round limit, against the luck until then.
        let rate = |seat: Seat| portfolios[seat].bare_rate + yields[seat].rate;
        let turns: f64 = seats.iter().map(|&seat| sketch.turns_left(seat)).sum();
        let rents: f64 = seats.iter().map(|&seat| rate(seat)).sum();
        let projected = |seat| {
            let own = sketch.turns_left(seat);
            worth(seat) + rate(seat) * (turns - own) + own * (atlas.wage + rate(seat) - rents)
        };
        let variance: f64 = seats.iter().map(|&seat| yields[seat].variance).sum();
        let spread = (turns * (0.1 * unit * unit + variance + rents * rents) + unit).sqrt();
        let lead = |seat: Seat, score: &dyn Fn(Seat) -> f64| {
            let rivals = seats.iter().filter(|&&rival| rival != seat);
            let lead = score(seat) - rivals.map(|&rival| score(rival)).fold(f64::MIN, f64::max);
            3.0 * lead / (3.0 * spread + lead.abs())
        };
        let root = |sum: f64| (sum.max(0.0) / unit).sqrt();
        let own = seats.iter().map(|&seat| {
            let (figure, has) = (&sketch.figures[seat], &portfolios[seat]);
            let earning = |budget| root(self.built(has.whole, budget).rate);
            let swap = seats.iter().filter(|&&rival| portfolios[rival].wanted[seat] > 0.0);
            let on_sale = unsold.iter().map(|square| {
                self.next_landings(sketch, seat, square) * pounds(atlas.edition.price(square))
            });
            let place =
                seats.iter().filter(|&&s| (s < sketch.mover, s) < (seat < sketch.mover, seat));
            let figures: [f64; OWN] = [
                root(worth(seat)) / 2.0 - 1.5,
                4.0 * worth(seat) / (worth(seat) + 40.0 * unit) - 1.0,
                2.0 * unit / (unit + worth(seat)),
                root(liquid(seat)) / 2.0 - 1.0,
                root(liquid(seat) + has.spare) / 2.0 - 1.0,
                has.face / unit / 8.0 - 1.0,
                root(worth(seat) - has.face) / 2.0,
                squash(12.0 * has.bare_rate / unit),
                squash(12.0 * has.rate_to_come / unit),
                1.5 * earning(liquid(seat)),
                1.5 * root(yields[seat].rate),
                1.5 * earning(worth(seat)),
                earning(liquid(seat) + has.spare + 5.0 * unit),
                earning(f64::MAX),
                (has.whole.len() as f64).sqrt() / 2.0,
                squash(1.5 * takings[seat] / unit),
                3.0 * dues[seat],
                squash(2.0 * has.one_to_go.soon / unit),
                squash(has.one_to_go.full / unit),
                squash(2.0 * has.more_to_go.soon / unit),
                squash(has.more_to_go.full / unit),
                squash(2.0 * has.blocked.soon / unit),
                squash(has.blocked.full / unit),
                squash(2.0 * has.contested / unit),
                squash(2.0 * has.blocking / unit),
                squash(2.0 * has.scattered / unit),
                squash(3.0 * swap.map(|&rival| has.wanted[rival]).fold(0.0, f64::max) / unit),
                squash(15.0 * has.may_complete / unit),
                squash(15.0 * has.may_block / unit),
                on_sale.sum::<f64>() / unit,
                figure.at.index() as f64 / atlas.edition.size() as f64 - 0.5,
                f64::from(!sketch.lapped.contains(seat)),
                f64::from(figure.turns_to_miss) / 2.0,
                place.count() as f64 / count,
                f64::from(figure.manner == Manner::Masterly),
                f64::from(figure.manner == Manner::Blind),
                lead(seat, &worth),
                lead(seat, &projected),
            ];
            figures.map(|figure| figure as f32)
        });
        let (options, rounds) = (self.options, sketch.rounds_left);
        let shared: [f64; SHARED] = [
            4.0 / count - 1.0,
            3.0 / (rounds + 3.0),
            2.0 * 20.0 / (rounds + 20.0),
            2.0 * 100.0 / (rounds + 100.0) - 1.0,
            2.0 * unsold.len() as f64 / atlas.edition.properties().len().max(1) as f64,
            squash(untouched / unit),
            squash(5.0 * atlas.wage / unit) - 0.6,
            squash(40.0 * atlas.typical_landings - 1.0),
            squash(self.parking / unit),
            f64::from(options.trading != Trading::Off),
            f64::from(options.trading == Trading::Cash),
            f64::from(options.auctions == Auctions::Off || options.bidders == Bidders::Others),
            f64::from(options.resale == Resale::Half),
            f64::from(options.ending == Finish::First),
            f64::from(options.jail_rent == JailRent::On),
        ];
        Features { own: own.collect(), shared: shared.map(|figure| figure as f32) }
    }

    fn promise(&self, family: &Family) -> Promise {
        Promise {
            soon: family.built_with(FIRST_HOUSES * self.atlas.unit).rate,
            full: family.levels.last().map_or(0.0, |hotels| hotels.rate),
        }
    }

    /// Adds one family to the portfolio of each player who is in it.
    fn sum_up(
        &self,
        sketch: &Sketch,
        seats: &[Seat],
        family: &Family,
        unsold: SquareSet,
        portfolios: &mut PerSeat<Portfolio>,
    ) {
        let (atlas, open, promise) = (&*self.atlas, family.squares & unsold, self.promise(family));
        let part = |seat: Seat| sketch.figures[seat].deeds & family.squares;
        let holders: ArrayVec<_, 6> = seats.iter().filter(|&&s| !part(s).is_empty()).collect();
        for &&seat in &holders {
            let (held, has) = (part(seat), &mut portfolios[seat]);
            let (count, face) = (held.len(), atlas.price(held));
            has.face += face;
            if family.is_group() && held == family.squares {
                has.whole = has.whole | held;
                continue;
            }
            let rate = atlas.bare_rate(held, count);
            has.bare_rate += rate;
            if !family.is_group() {
                has.spare += face / 2.0;
                if !open.is_empty() {
                    has.rate_to_come += atlas.bare_rate(held | open, count + open.len()) - rate;
                }
                continue;
            }
            match (&holders[..], open.first()) {
                ([_], Some(last)) if open == SquareSet::only(last) => {
                    has.one_to_go.add(promise);
                    has.may_complete += self.next_landings(sketch, seat, last) * promise.soon;
                    for &rival in seats.iter().filter(|&&rival| rival != seat) {
                        let landings = self.next_landings(sketch, rival, last);
                        portfolios[rival].may_block += landings * promise.soon;
                    }
                }
                ([_], _) => has.more_to_go.add(promise),
                (&[&first, &second], on_sale) => {
                    let rival = if first == seat { second } else { first };
                    has.spare += face / 2.0 * (count - 1) as f64 / count as f64;
                    if on_sale.is_some() {
                        has.contested += promise.soon;
                        continue;
                    }
                    has.wanted[rival] = has.wanted[rival].max(promise.soon);
                    if part(rival).len() == 1 {
                        has.blocked.add(promise);
                    }
                    if count == 1 {
                        has.blocking += promise.soon;
                    }
                }
                _ => {
                    has.spare += face / 2.0;
                    has.scattered += promise.soon;
                }
            }
        }
    }

    /// Spends a budget on whole groups, the best first.
    fn built(&self, whole: SquareSet, mut budget: f64) -> Yield {
        let mut total = Yield::default();
        if whole.is_empty() {
            return total;
        }
        for family in self.atlas.families.iter().filter(|family| family.squares.overlaps(whole)) {
            let level = family.built_with(budget);
            let rent = level.rate / family.landings.max(f64::MIN_POSITIVE);
            budget -= level.cost;
            total.rate += level.rate;
            total.variance += level.rate * rent;
        }
        total
    }
}

impl Promise {
    fn add(&mut self, other: Self) {
        self.soon += other.soon;
        self.full += other.full;
    }
}

/// Nearly itself while it is small, and never past 4, so that no edition is far out of range.
fn squash(figure: f64) -> f64 {
    figure / (1.0 + figure.abs() / 4.0)
}
