//! The measures that guesses are made of: walking, earning, losing money and drawing a card.

use std::iter::Sum;
use std::ops::Add;

use crate::check::question::Spot;
use crate::edition::{Edition, Effect, Money, Square, SquareId, SquareKind};
use crate::game::{PerSeat, Prompt, Seat, View};

/// How far a token goes in a throw that is chosen for it, allowing for squares to avoid.
const STRIDE: f64 = 8.0;

/// What is left to do.
#[derive(Clone, Copy)]
pub(super) struct Cost {
    pub throws: f64,
    /// The cash that each player needs to have. Wishes share a purse, so it is added up first.
    pub cash: PerSeat<f64>,
}

impl Cost {
    pub const NEVER: Self = Self::of(f64::INFINITY);

    pub const fn of(throws: f64) -> Self {
        Self { throws, cash: PerSeat([0.0; 6]) }
    }

    pub fn spending(seat: Seat, pounds: f64) -> Self {
        let mut cost = Self::of(0.0);
        cost.cash[seat] = pounds;
        cost
    }
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let cash = PerSeat(Seat::ALL.map(|seat| self.cash[seat] + other.cash[seat]));
        Self { throws: self.throws + other.throws, cash }
    }
}

impl Sum for Cost {
    fn sum<I: Iterator<Item = Self>>(costs: I) -> Self {
        costs.fold(Self::of(0.0), Add::add)
    }
}

/// The sizes of things on one board.
pub(super) struct Scale {
    /// The throws that go once round it.
    pub lap: f64,
    /// The sum that is as hard to come by, or to be rid of, as a throw is to make.
    pub pounds_a_throw: f64,
    /// How much it counts to be short of cash.
    pub thrift: f64,
    /// Whether money is to be made and lost at auction, which needs players who have lapped.
    pub uses_auctions: bool,
}

impl Scale {
    pub fn of(edition: &Edition) -> Self {
        let lap = edition.size() as f64 / STRIDE + 1.0;
        let prices = edition.properties().iter().map(|square| edition.price(square));
        let income = prices.chain([edition.salary()]).max().unwrap_or_default();
        Self {
            lap,
            pounds_a_throw: income.pounds().max(1) as f64 / lap,
            thrift: 1.0,
            uses_auctions: true,
        }
    }
}

/// A position being measured. Each measure is in throws.
pub(super) struct Gauge<'a> {
    pub spot: &'a Spot,
    pub view: View<'a>,
    pub scale: &'a Scale,
}

impl<'a> Gauge<'a> {
    pub fn new(spot: &'a Spot, scale: &'a Scale) -> Self {
        Self { spot, view: spot.game.view(), scale }
    }

    /// The throws, and those that it takes to earn the cash.
    pub fn total(&self, cost: Cost) -> f64 {
        let edition = self.view.edition();
        let earning = |seat| {
            let short = cost.cash[seat] - self.view.cash(seat).pounds() as f64;
            if short <= 0.0 {
                return 0.0;
            }
            // The salary is counted as earned bit by bit, so that walking on is progress.
            let unearned = edition.salary().pounds() as f64 * self.share_of_lap_left(seat);
            (short + unearned) / self.scale.pounds_a_throw + self.to_use_auctions(seat)
        };
        cost.throws + self.scale.thrift * self.view.in_game().iter().map(earning).sum::<f64>()
    }

    pub fn cheapest(&self, costs: impl Iterator<Item = Cost>) -> Cost {
        let totals = costs.map(|cost| (self.total(cost), cost));
        totals.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(Cost::NEVER, |(_, cost)| cost)
    }

    pub fn level(&self, square: SquareId) -> f64 {
        self.view.buildings(square).count().into()
    }

    pub fn share_of_lap_left(&self, seat: Seat) -> f64 {
        1.0 - self.view.location(seat).index() as f64 / self.view.edition().size() as f64
    }

    pub fn to_lap(&self, seat: Seat) -> f64 {
        if self.view.lapped().contains(seat) {
            return 0.0;
        }
        1.0 + self.scale.lap * self.share_of_lap_left(seat)
    }

    /// To land on the nearest of some squares. One that is being sold counts as reached.
    pub fn to_reach(&self, seat: Seat, squares: impl Iterator<Item = SquareId>) -> f64 {
        let (edition, here) = (self.view.edition(), self.view.location(seat));
        let on_sale = self.view.waiting().and_then(|waiting| match waiting.prompt {
            Prompt::Offer(square) | Prompt::Bid { square, .. } => Some(square),
            _ => None,
        });
        let steps = |square| match usize::from(edition.distance(here, square)) {
            _ if on_sale == Some(square) => 0,
            // No throw is so short.
            steps @ (0 | 1) => steps + edition.size(),
            steps => steps,
        };
        squares.map(steps).min().unwrap_or(edition.size()) as f64 / STRIDE
    }

    pub fn to_own_anything(&self, seat: Seat) -> f64 {
        if self.view.holdings(seat).is_empty() { 2.0 + self.to_lap(seat) } else { 0.0 }
    }

    /// Until this player can bid, which takes one other who has lapped.
    pub fn to_open_auctions(&self, seat: Seat) -> f64 {
        let others = self.view.in_game().without(seat).iter().map(|other| self.to_lap(other));
        self.to_lap(seat) + others.min_by(f64::total_cmp).unwrap_or(0.0)
    }

    /// A bid of £1 for what sells at its price is the quick way to money, and a wild one is the
    /// quick way to be rid of it.
    fn to_use_auctions(&self, seat: Seat) -> f64 {
        if self.scale.uses_auctions { self.to_open_auctions(seat) } else { 0.0 }
    }

    /// Lapping counts twice, to outweigh the salary that it brings.
    pub fn to_lose(&self, seat: Seat, pounds: f64) -> f64 {
        pounds / self.scale.pounds_a_throw + 2.0 * self.to_use_auctions(seat)
    }

    /// To meet a tax or a rent that is more than these means.
    pub fn to_be_billed_over(&self, seat: Seat, means: Money) -> f64 {
        let bill = |(id, square): (SquareId, &Square)| match square.kind {
            SquareKind::Tax { amount } => Some((amount, id)),
            _ if self.view.owner(id) == Some(seat) => None,
            _ => Some((self.view.rent(id)?.after(12), id)),
        };
        let heaviest = self.view.edition().squares().filter_map(bill).max();
        let (bill, square) = heaviest.unwrap_or((Money::ZERO, SquareId::GO));
        match means < bill {
            true => self.to_reach(seat, [square].into_iter()) / self.scale.lap,
            false => 1.5 + self.to_lose(seat, (means - bill).pounds() as f64),
        }
    }

    /// To draw a card of some kind, with all those above it.
    pub fn to_draw(&self, seat: Seat, is_wanted: impl Fn(Effect) -> bool) -> f64 {
        let edition = self.view.edition();
        let from = |(deck, _)| {
            let mut pile = self.spot.game.pile(deck);
            let above = pile.position(|card| is_wanted(edition.card(card).effect))?;
            let squares = edition.squares().filter(|it| it.1.kind == SquareKind::Card { deck });
            let walk = self.to_reach(seat, squares.map(|(square, _)| square));
            Some(1.0 + above as f64 + walk / self.scale.lap)
        };
        edition.decks().filter_map(from).min_by(f64::total_cmp).unwrap_or(1.0)
    }
}
