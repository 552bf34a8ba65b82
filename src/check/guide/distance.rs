//! Guessing how far a position is from a wish, in throws and in cash still to be found.
//!
//! A guess need not be right, but it should fall with each thing that has to be done: lapping,
//! walking to a street, buying it, earning the price of a house, building the house.

use std::ops::RangeInclusive;

use super::aim::Wish;
use super::gauge::{Cost, Gauge};
use crate::edition::{Effect, Money, SquareId, SquareKind, SquareSet};
use crate::game::{Buildings, Prompt, Seat, SeatSet};
use crate::notation::scenario::Fact;

impl Gauge<'_> {
    pub fn cost(&self, wish: &Wish) -> Cost {
        let (game, round) = (&self.spot.game, self.spot.round);
        match wish {
            // It is kept by hanging back.
            Wish::Fact(fact @ Fact::Lapped(_, lapped), is_wanted)
                if lapped != is_wanted && fact.is_so(game, round) == *is_wanted =>
            {
                Cost::of(1.0 - self.share_of_lap_left(fact.seat(self.view)))
            }
            Wish::Fact(fact, is_wanted) if fact.is_so(game, round) == *is_wanted => Cost::of(0.0),
            Wish::Fact(fact, true) => self.to_make(fact, fact.seat(self.view)),
            Wish::Fact(fact, false) => self.to_undo(fact, fact.seat(self.view)),
            Wish::Number(fact, range) => match fact.as_found(game, round).number() {
                Some(now) => self.to_count(fact, now, range),
                None => Cost::NEVER,
            },
            Wish::Buildings(street, range, builders) => self.to_build(*street, range, *builders),
            Wish::Richest(winners) => self.to_be_richest(*winners),
        }
    }

    /// Nothing changes for a player who has left.
    fn is_final(&self, fact: &Fact, seat: Seat) -> bool {
        !fact.tokens().is_empty() && !self.view.in_game().contains(seat)
    }

    fn to_make(&self, fact: &Fact, seat: Seat) -> Cost {
        let view = self.view;
        match *fact {
            _ if self.is_final(fact, seat) => Cost::NEVER,
            Fact::Lapped(_, true) => Cost::of(self.to_lap(seat)),
            Fact::Lapped(_, false) | Fact::Out(_) => self.to_ruin(seat),
            Fact::Owns(_, squares) => {
                let spare = (view.holdings(seat) - squares).iter();
                Cost::of(spare.map(|it| 1.0 + self.level(it)).sum()) + self.to_own(seat, squares)
            }
            Fact::Mortgaged(square, true) => {
                let built: f64 =
                    view.edition().family(square).iter().map(|it| self.level(it)).sum();
                let to_own = |seat| self.to_own(seat, SquareSet::only(square));
                Cost::of(1.0 + built) + self.cheapest(view.in_game().iter().map(to_own))
            }
            Fact::Holds(..) => Cost::of(self.to_draw(seat, |effect| effect == Effect::Keep)),
            Fact::Waiting(_, word) => Cost::of(1.0 + self.to_be_asked(seat, word)),
            _ => Cost::of(1.0),
        }
    }

    fn to_undo(&self, fact: &Fact, seat: Seat) -> Cost {
        match *fact {
            _ if self.is_final(fact, seat) => Cost::NEVER,
            Fact::Lapped(token, lapped) => self.to_make(&Fact::Lapped(token, !lapped), seat),
            Fact::Mortgaged(square, it) => self.to_make(&Fact::Mortgaged(square, !it), seat),
            Fact::Owns(_, SquareSet::EMPTY) => Cost::of(self.to_own_anything(seat)),
            _ => Cost::of(1.0),
        }
    }

    fn to_count(&self, fact: &Fact, now: u64, range: &RangeInclusive<u64>) -> Cost {
        let (view, seat, least) = (self.view, fact.seat(self.view), *range.start());
        let (short, over) =
            (least.saturating_sub(now) as f64, now.saturating_sub(*range.end()) as f64);
        let assets = || (view.worth(seat).total() - view.cash(seat)).pounds() as f64;
        let throws = match *fact {
            _ if range.contains(&now) => 0.0,
            _ if self.is_final(fact, seat) => return Cost::NEVER,
            Fact::Cash(..) | Fact::Worth(..) if over > 0.0 => 1.0 + self.to_lose(seat, over),
            // From above, one bid is exact.
            Fact::Cash(..) | Fact::Worth(..) => 2.0 + self.scale.lap + self.to_open_auctions(seat),
            Fact::At(..) => {
                let squares = view.edition().squares().map(|(square, _)| square);
                1.0 + self
                    .to_reach(seat, squares.filter(|it| range.contains(&(it.position() as u64))))
            }
            Fact::Jailed(..) if short > 0.0 => {
                1.0 + self.to_be_asked(seat, "jail") + 4.0 * now as f64
            }
            Fact::Misses(..) if short > 0.0 => self.to_draw(seat, |effect| effect == Effect::Miss),
            Fact::HoldsCount(..) if short > 0.0 => {
                short * self.scale.lap * 4.0 + self.to_draw(seat, |effect| effect == Effect::Keep)
            }
            Fact::Parking(_) if short > 0.0 => {
                let payer = view.in_game().iter().max_by_key(|&seat| view.cash(seat));
                let fees = short / view.edition().jail_fee().pounds().max(1) as f64;
                let cost = Cost::of(1.0 + 3.0 * fees.min(short / self.scale.pounds_a_throw));
                return cost + Cost::spending(payer.unwrap_or(seat), short);
            }
            Fact::Parking(_) => {
                let rests =
                    view.edition().squares().filter(|it| it.1.kind == SquareKind::FreeParking);
                1.0 + self.to_reach(view.turn(), rests.map(|(square, _)| square))
            }
            Fact::Round(_) if over > 0.0 => return Cost::NEVER,
            _ => short + over,
        };
        Cost::of(throws)
            + match fact {
                Fact::Cash(..) => Cost::spending(seat, least as f64),
                Fact::Worth(..) if short > 0.0 => Cost::spending(seat, least as f64 - assets()),
                _ => Cost::of(0.0),
            }
    }

    fn to_be_asked(&self, seat: Seat, word: &str) -> f64 {
        let view = self.view;
        let asked = view.waiting().filter(|waiting| waiting.seat == seat).map(|it| it.prompt);
        match word {
            "offer" => self.to_lap(seat),
            "bid" => self.to_open_auctions(seat),
            "choice" => self.to_draw(seat, |effect| matches!(effect, Effect::FineOrDraw(..))),
            "debt" => self.to_be_billed_over(seat, view.cash(seat)) + self.to_own_anything(seat),
            "jail" if asked == Some(Prompt::Jail) => 0.0,
            "jail" if view.turn() == seat => 3.0 - f64::from(view.doubles()),
            "jail" => 3.0,
            "trade" => view.in_game().iter().map(|seat| self.to_own_anything(seat)).sum(),
            _ => 0.0,
        }
    }

    /// Bankruptcy comes of a bill that worth does not cover.
    fn to_ruin(&self, seat: Seat) -> Cost {
        let worth = self.view.worth(seat).total();
        Cost::of(self.scale.lap + self.to_be_billed_over(seat, worth))
    }

    fn to_own(&self, seat: Seat, squares: SquareSet) -> Cost {
        let (view, lap) = (self.view, self.scale.lap);
        let missing = squares - view.holdings(seat);
        if missing.is_empty() {
            return Cost::of(0.0);
        } else if !view.edition().properties().contains_all(missing) {
            return Cost::NEVER;
        }
        // Buying one must gain more than is lost by then having to walk to the next.
        let held =
            missing.iter().filter(|&it| view.owner(it).is_some()).map(|it| 1.0 + self.level(it));
        let getting = 1.5 * lap * missing.len() as f64 + held.sum::<f64>();
        let walking = match view.lapped().contains(seat) {
            true => self.to_reach(seat, missing.iter()),
            false => self.to_lap(seat) + lap,
        };
        let price: Money = missing.iter().map(|it| view.edition().price(it)).sum();
        Cost::of(getting + walking) + Cost::spending(seat, price.pounds() as f64)
    }

    fn to_build(&self, street: SquareId, range: &RangeInclusive<u64>, builders: SeatSet) -> Cost {
        let (view, group) = (self.view, self.view.edition().family(street));
        let (least, most) = (*range.start(), *range.end());
        let count = |square| u64::from(view.buildings(square).count());
        if count(street) >= least {
            let excess = |it| count(it).saturating_sub(most.saturating_add((it != street).into()));
            return Cost::of(group.iter().map(excess).sum::<u64>() as f64);
        } else if least > Buildings::HOTEL.count().into()
            || !view.edition().streets().contains(street)
        {
            return Cost::NEVER;
        }
        let (mut actions, mut price) = (0.0, Money::ZERO);
        for square in group {
            let levels = count(square) + 1..least + u64::from(square == street);
            for level in levels.filter_map(|level| Buildings::new(level as u8)) {
                (actions, price) = (actions + 1.0, price + view.building_price(square, level));
            }
            if view.mortgaged().contains(square) {
                (actions, price) = (actions + 1.0, price + view.edition().mortgage_value(square));
            }
        }
        let by = |seat| self.to_own(seat, group) + Cost::spending(seat, price.pounds() as f64);
        Cost::of(actions) + self.cheapest((builders & view.in_game()).iter().map(by))
    }

    fn to_be_richest(&self, winners: SeatSet) -> Cost {
        let view = self.view;
        let worth = |seat| view.worth(seat).total().pounds() as f64;
        let poorest = winners.iter().map(worth).fold(f64::INFINITY, f64::min);
        let lead = |seat| (worth(seat) - poorest + f64::from(!winners.contains(seat))).max(0.0);
        let leads = view.in_game().iter().map(lead).filter(|&lead| lead > 0.0);
        let throws: f64 = leads.map(|lead| 1.0 + lead / self.scale.pounds_a_throw).sum();
        match (winners - view.in_game()).is_empty() {
            true => Cost::of(throws + f64::from(view.rounds_left().unwrap_or(1))),
            false => Cost::NEVER,
        }
    }
}
