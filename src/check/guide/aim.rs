//! What one attempt steers for: the claim's facts as wishes, each with a weight drawn by lot.

use std::ops::RangeInclusive;

use statechart::{StateIx, Statechart};

use super::gauge::{Cost, Gauge, Scale};
use crate::check::question::{Question, Spot};
use crate::dice::Generator;
use crate::edition::SquareId;
use crate::game::chart::StateId;
use crate::game::{Buildings, SeatSet, Tycoon, View};
use crate::notation::claim::Formula;
use crate::notation::scenario::Fact;

/// The leaves that wait, each with what it waits for.
const ASKING: [(StateId, &str); 13] = [
    (StateId::Rolling, "roll"),
    (StateId::Offered, "offer"),
    (StateId::Bidding, "bid"),
    (StateId::Rebidding, "bid"),
    (StateId::Calling, "bid"),
    (StateId::Choosing, "choice"),
    (StateId::InDebt, "debt"),
    (StateId::Jailed, "jail"),
    (StateId::Confined, "jail"),
    (StateId::Trying, "roll"),
    (StateId::Managing, "manage"),
    (StateId::Trading, "trade"),
    (StateId::Voting, "vote"),
];

/// One thing to bring about.
pub(super) enum Wish {
    /// That a fact is so, or that it is not.
    Fact(Fact, bool),
    /// That a fact's number is one of these.
    Number(Fact, RangeInclusive<u64>),
    /// That a street has so many buildings, with these players as the ones to put them up.
    Buildings(SquareId, RangeInclusive<u64>, SeatSet),
    /// That the game is decided by worth, in favour of these.
    Richest(SeatSet),
}

/// Wishes, joined. There is no `not` left.
enum Plan {
    Wish(Wish, f64),
    All(Vec<Plan>),
    Any(Vec<Plan>),
}

pub(super) struct Aim {
    plan: Plan,
    scale: Scale,
}

/// A number between two, with each order of size as likely.
pub(super) fn between(lot: &mut Generator, least: f64, most: f64) -> f64 {
    least * (most / least).powf(lot.below(1_001) as f64 / 1_000.0)
}

impl Aim {
    /// A plain aim leaves nothing to chance.
    pub fn draw(question: &Question, lot: &mut Generator, is_plain: bool) -> Self {
        let view = question.start.view();
        let can_end_early = question.start.has_clock || view.options().rounds.is_some();
        let mut planner = Planner { view, lot, is_plain, can_end_early };
        let plan = planner.formula(&question.claim.sought, true);
        let mut scale = Scale::of(view.edition());
        if !is_plain {
            (scale.thrift, scale.uses_auctions) = (between(lot, 0.1, 2.0), lot.below(4) > 0);
        }
        Self { plan, scale }
    }

    /// About how many throws are still needed. It is infinite where no way is left.
    pub fn distance(&self, spot: &Spot) -> f64 {
        let gauge = Gauge::new(spot, &self.scale);
        gauge.total(self.plan.cost(&gauge))
    }
}

impl Plan {
    fn cost(&self, gauge: &Gauge<'_>) -> Cost {
        match self {
            Self::Wish(wish, weight) => {
                let Cost { throws, cash } = gauge.cost(wish);
                Cost { throws: throws * weight, cash }
            }
            Self::All(parts) => parts.iter().map(|part| part.cost(gauge)).sum(),
            Self::Any(parts) => gauge.cheapest(parts.iter().map(|part| part.cost(gauge))),
        }
    }
}

struct Planner<'a> {
    view: View<'a>,
    lot: &'a mut Generator,
    is_plain: bool,
    can_end_early: bool,
}

impl Planner<'_> {
    fn dares(&mut self, one_in: u64) -> bool {
        !self.is_plain && self.lot.below(one_in) == 0
    }

    fn formula(&mut self, formula: &Formula, is_wanted: bool) -> Plan {
        match formula {
            Formula::Not(inner) => self.formula(inner, !is_wanted),
            Formula::All(parts) | Formula::Any(parts) => {
                let plans = parts.iter().map(|part| self.formula(part, is_wanted)).collect();
                let needs_all = matches!(formula, Formula::All(_)) == is_wanted;
                if needs_all { Plan::All(plans) } else { self.any(plans) }
            }
            Formula::Within(fact, range) if is_wanted => self.number(fact, range.clone()),
            Formula::Within(fact, range) => {
                let below = range.start().checked_sub(1).map(|most| 0..=most);
                let above = range.end().checked_add(1).map(|least| least..=u64::MAX);
                let mut plans: Vec<_> =
                    below.into_iter().chain(above).map(|it| self.number(fact, it)).collect();
                // A player who has left is on no square.
                if let Fact::At(token, _) = *fact {
                    plans.push(self.fact(Fact::Out(token), true));
                }
                self.any(plans)
            }
            Formula::Fact(fact) => self.fact(fact.clone(), is_wanted),
        }
    }

    /// The way that looks nearest may be shut, so now and then one is settled on blindly.
    fn any(&mut self, mut plans: Vec<Plan>) -> Plan {
        if plans.is_empty() || !self.dares(2) {
            return Plan::Any(plans);
        }
        plans.swap_remove(self.lot.below(plans.len() as u64) as usize)
    }

    /// What lasts once it is so weighs more, so that it is brought about first.
    fn wish(&mut self, wish: Wish) -> Plan {
        let lasts = matches!(
            wish,
            Wish::Buildings(..)
                | Wish::Fact(Fact::Owns(..) | Fact::Mortgaged(..) | Fact::Holds(..), _)
                | Wish::Number(Fact::HoldsCount(..) | Fact::Parking(_), _)
        );
        let luck = if self.is_plain { 1.0 } else { between(self.lot, 0.2, 5.0) };
        Plan::Wish(wish, luck * if lasts { 1.0 } else { 0.25 })
    }

    fn number(&mut self, fact: &Fact, range: RangeInclusive<u64>) -> Plan {
        let wish = match *fact {
            _ if range.is_empty() => return Plan::Any(Vec::new()),
            Fact::Buildings(street, _) if self.dares(2) => {
                Wish::Buildings(street, range, self.one_of(self.view.in_game()))
            }
            Fact::Buildings(street, _) => Wish::Buildings(street, range, self.view.in_game()),
            _ => Wish::Number(fact.clone(), range),
        };
        self.wish(wish)
    }

    fn one_of(&mut self, seats: SeatSet) -> SeatSet {
        self.lot.pick(&Vec::from(seats)).copied().into_iter().collect()
    }

    fn fact(&mut self, fact: Fact, is_wanted: bool) -> Plan {
        let view = self.view;
        let mut plans = Vec::new();
        match fact {
            Fact::Winners(ref tokens) if is_wanted => {
                return self.victory(tokens.iter().filter_map(|&it| view.seat_of(it)).collect());
            }
            Fact::State(state) => plans.push(self.state(state, is_wanted)),
            // Taxes and bare rents may be too little to ruin anybody.
            Fact::Out(_) | Fact::Waiting(_, "debt") if is_wanted && self.dares(4) => {
                let rivals = self.one_of(view.in_game().without(fact.seat(view)));
                let streets = Vec::from(view.edition().streets());
                let dearest = streets.iter().max_by_key(|&&it| view.edition().rents(it).last());
                if let Some(&street) = if self.dares(2) { dearest } else { self.lot.pick(&streets) }
                {
                    let hotel = Buildings::HOTEL.count().into();
                    plans.push(self.wish(Wish::Buildings(street, hotel..=hotel, rivals)));
                }
            }
            _ => {}
        }
        plans.push(self.wish(Wish::Fact(fact, is_wanted)));
        Plan::All(plans)
    }

    fn victory(&mut self, winners: SeatSet) -> Plan {
        let view = self.view;
        let mut plans = Vec::new();
        if winners.len() == 1 {
            let fate = |seat| self.fact(Fact::Out(view.token(seat)), !winners.contains(seat));
            plans.push(Plan::All(view.in_game().iter().map(fate).collect()));
        }
        if self.can_end_early {
            plans.push(self.wish(Wish::Richest(winners)));
        }
        self.any(plans)
    }

    /// The ways into a state, or out of it.
    fn state(&mut self, state: StateIx, is_wanted: bool) -> Plan {
        let view = self.view;
        let suits = |leaf: StateId| Tycoon::chart().is_within(leaf.into(), state) == is_wanted;
        let mut plans = Vec::new();
        for seat in view.in_game().iter() {
            for (_, word) in ASKING.into_iter().filter(|&(leaf, _)| suits(leaf)) {
                plans.push(self.fact(Fact::Waiting(view.token(seat), word), true));
            }
            if suits(StateId::Over) {
                plans.push(self.victory(SeatSet::only(seat)));
            }
        }
        self.any(plans)
    }
}
