//! How the levels and the hints size up a game.
//!
//! Only `+ - * /` and square roots are used. They give the same answer on every platform, as a
//! seed must.

mod atlas;
mod auction;
mod bait;
mod calling;
mod cards;
pub(crate) mod forecast;
mod haggling;
mod horizon;
mod moving;
mod plan;
mod reason;
mod rivals;
mod trade;
mod value;
pub(crate) mod weights;

use std::rc::Rc;

#[cfg(feature = "cli")]
pub(super) use atlas::MEAN_THROW;
pub(super) use atlas::{Atlas, Family};
pub(super) use auction::Course;
pub(super) use calling::bid_towards;
#[cfg(any(feature = "gui", test))]
pub(super) use haggling::counter;
pub(super) use haggling::haggle;
use horizon::Horizon;
pub(super) use horizon::rounds_left;
pub(super) use reason::{Choice, Merit, Objection, Reason};
pub(super) use rivals::Rivals;
pub(super) use trade::{Appetite, Bargaining, Dealings};
use weights::Weights;

use crate::edition::{Money, SquareId, SquareSet};
use crate::game::{Bundle, JailTerm, PerSeat, Seat, SeatSet, View};

/// A game as one player weighs it.
pub(super) struct Outlook<'a> {
    pub view: View<'a>,
    pub seat: Seat,
    atlas: Rc<Atlas>,
    weights: &'a Weights,
    rivals: SeatSet,
    worth: PerSeat<f64>,
    /// What the bank has for sale.
    unsold: SquareSet,
    rounds_left: f64,
    horizon: Horizon,
    /// Each player's streets in whole groups.
    groups: PerSeat<SquareSet>,
    /// The chance that nobody ever completes a group.
    calm: f64,
}

impl<'a> Outlook<'a> {
    pub fn new(view: View<'a>, seat: Seat, weights: &'a Weights) -> Self {
        let atlas = Atlas::of(view.edition());
        let mut outlook = Self {
            view,
            seat,
            horizon: Horizon::new(view, &atlas),
            atlas,
            weights,
            rivals: view.in_game().without(seat),
            worth: worths(view),
            unsold: unsold(view),
            rounds_left: rounds_left(view),
            groups: PerSeat(Seat::ALL.map(|seat| whole_groups(view, view.holdings(seat)))),
            calm: 1.0,
        };
        outlook.calm = outlook.atlas.families.iter().map(|f| outlook.stays_broken(f)).product();
        outlook
    }

    /// The average price of a property.
    pub fn typical_price(&self) -> Money {
        money(self.atlas.unit)
    }

    /// The landings of one rival on a square in their next turn.
    fn next_landings(&self, rival: Seat, square: SquareId) -> f64 {
        let landings = self.atlas.odds.in_turn_from(self.view.location(rival), square);
        match (self.view.turns_to_miss(rival), self.view.options().jail) {
            // A prisoner with tries may pay and throw at once (HOUSE-8).
            (0, _) | (_, JailTerm::Doubles) => landings,
            (_, JailTerm::Wait) => 0.0,
        }
    }

    /// The landings of all rivals on a square in a round, leaning by `aim` towards the next one.
    fn visits(&self, square: SquareId, aim: f64) -> f64 {
        let usual = self.atlas.landings(square) * self.rivals.len() as f64;
        let next: f64 = self.rivals.iter().map(|rival| self.next_landings(rival, square)).sum();
        usual + aim * (next - usual)
    }

    /// What a pound to one rival costs this player: all of it in a duel, and less in a crowd.
    fn rivalry(&self) -> f64 {
        1.0 / self.rivals.len().max(1) as f64
    }
}

/// Whether a player has nothing left to build or redeem, and cash for anything on sale. Most turns
/// of a long game are like that, and need no more thought.
pub(super) fn is_settled(view: View<'_>, seat: Seat) -> bool {
    let edition = view.edition();
    let on_sale = unsold(view).iter().map(|square| edition.price(square)).max();
    let hotels = |street| view.buildings(street).more().is_none();
    !view.holdings(seat).overlaps(view.mortgaged())
        && on_sale.is_none_or(|dearest| view.cash(seat) > dearest)
        && whole_groups(view, view.holdings(seat)).iter().all(hotels)
}

/// The streets among `holdings` whose whole colour group is there.
pub(super) fn whole_groups(view: View<'_>, holdings: SquareSet) -> SquareSet {
    let edition = view.edition();
    (holdings & edition.streets()).filter(|street| holdings.contains_all(edition.family(street)))
}

/// What one side of a trade would fetch from the bank.
pub(super) fn face(view: View<'_>, bundle: Bundle) -> Money {
    bundle.cash + bundle.squares.iter().map(|square| view.sale_value(square)).sum()
}

fn unsold(view: View<'_>) -> SquareSet {
    view.in_game().iter().fold(view.edition().properties(), |left, seat| left - view.holdings(seat))
}

fn worths(view: View<'_>) -> PerSeat<f64> {
    let mut worths = PerSeat::default();
    view.in_game().iter().for_each(|seat| worths[seat] = pounds(view.worth(seat).total()));
    worths
}

pub(super) fn pounds(sum: Money) -> f64 {
    sum.pounds() as f64
}

/// To the nearest pound, and nothing if it is negative.
pub(super) fn money(pounds: f64) -> Money {
    Money::new(pounds.round() as u64)
}

/// A sum as a person would name it: to two figures.
pub(super) fn round_sum(pounds: u64) -> Money {
    let step = 10_u64.pow(pounds.max(1).ilog10().saturating_sub(1));
    Money::new(pounds / step * step)
}
