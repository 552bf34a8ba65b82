//! Each player's chance of winning.
//!
//! The unsold property is dealt out in many ways, and counts from when it is likely to be sold. In
//! each deal, every player builds what they can afford, and their worth is carried forward at the
//! rents that result, until the game would end.
//! The leads that this gives, measured against the luck of that many throws, are the chances.

use std::rc::Rc;
use std::sync::LazyLock;

use super::weights::tunable;
use super::{Atlas, Horizon, face, pounds, unsold, worths};
use crate::dice::{Generator, Seed};
use crate::edition::{MAX_SQUARES, Money, SquareId, SquareSet};
use crate::game::{Account, Offer, PerSeat, Prompt, Seat, SeatSet, Trading, View, Waiting};

/// Every table size divides it, so each player is dealt each square equally often.
const DEALS: usize = 60;
/// The rounds that are taken to be left after the last throw, as they are divided by.
const LAST_MOMENT: f64 = 1e-6;

tunable! {
    /// The numbers that turn leads into chances.
    Model {
        /// How decisive a lead is.
        sharpness,
        /// The rounds of wages that are counted towards building.
        saving,
        /// The part of a deed's price that is not free for building.
        locked,
        /// How much the rent of a fully built group counts, as odds against what is affordable.
        potential,
        /// How long a game lasts, against the time that rents take to use up an average worth.
        stamina,
        /// The rent, in wages, that players can bear for ever.
        tolerance,
        /// The luck in a round without buildings, in average property prices.
        luck,
        /// The doubt about future rents, as a part of them.
        doubt,
        /// What most of a group counts for when the rest might be traded for.
        barter,
        /// The rounds that a game with trading is expected to last at most.
        trading_rounds,
    }
}

impl Model {
    /// Where fitting starts.
    #[cfg(feature = "cli")]
    pub const UNFITTED: Self = Self {
        sharpness: 1.3,
        saving: 10.0,
        locked: 0.5,
        potential: 0.3,
        stamina: 1.5,
        tolerance: 1.5,
        luck: 0.4,
        doubt: 0.1,
        barter: 0.1,
        trading_rounds: 80.0,
    };

    /// From `tycoon tune chances`. The players in its games trade by these very numbers, so each
    /// new fit differs a little.
    pub const FITTED: Self = Self {
        sharpness: 1.523,
        saving: 8.639,
        locked: 0.471,
        potential: 0.141,
        stamina: 1.709,
        tolerance: 3.552,
        luck: 0.259,
        doubt: 0.192,
        barter: 0.422,
        trading_rounds: 201.302,
    };
}

/// As much of a game as its forecast depends on.
#[derive(Clone)]
pub struct Forecast {
    atlas: Rc<Atlas>,
    players: SeatSet,
    holdings: PerSeat<SquareSet>,
    worth: PerSeat<f64>,
    unsold: SquareSet,
    horizon: Horizon,
    trading: bool,
}

/// What one player's property asks of one turn of one rival.
#[derive(Clone, Copy, Default)]
struct Toll {
    mean: f64,
    variance: f64,
}

impl Forecast {
    pub fn new(view: View<'_>) -> Self {
        let mut worth = worths(view);
        if let Some(Waiting { seat, prompt: Prompt::Debt { owed, creditor } }) = view.waiting() {
            worth[seat] -= pounds(owed);
            if let Account::Player(creditor) = creditor {
                worth[creditor] += pounds(owed);
            }
        }
        let atlas = Atlas::of(view.edition());
        Self {
            horizon: Horizon::new(view, &atlas),
            atlas,
            players: view.in_game(),
            holdings: PerSeat(Seat::ALL.map(|seat| view.holdings(seat))),
            worth,
            unsold: unsold(view),
            trading: view.options().trading != Trading::Off && view.in_game().len() > 2,
        }
    }

    /// The forecast once `partner` has accepted an offer from `maker`.
    pub(super) fn after(&self, view: View<'_>, maker: Seat, partner: Seat, offer: &Offer) -> Self {
        let mut after = self.clone();
        for (from, to, bundle) in [(maker, partner, offer.give), (partner, maker, offer.take)] {
            after = after.paid(from, to, face(view, bundle));
            after.holdings[from] = after.holdings[from] - bundle.squares;
            after.holdings[to] = after.holdings[to] | bundle.squares;
        }
        after
    }

    /// The forecast once one player has paid another.
    pub(super) fn paid(mut self, from: Seat, to: Seat, sum: Money) -> Self {
        self.worth[from] -= pounds(sum);
        self.worth[to] += pounds(sum);
        self
    }

    /// The forecast from only what is held already, with no hope of what is still on sale.
    pub(super) fn sure(&self) -> Self {
        Self { unsold: SquareSet::EMPTY, ..self.clone() }
    }

    pub fn chances(&self, model: &Model) -> PerSeat<f64> {
        let all = &deals()[self.players.len()];
        let deals = if self.unsold.is_empty() { &all[..1] } else { &all[..] };
        let mut chances = PerSeat::<f64>::default();
        for deal in deals {
            let mut tolls = PerSeat::<Toll>::default();
            for (seat, &hand) in self.players.iter().zip(deal) {
                tolls[seat] = self.toll(model, seat, hand & self.unsold);
            }
            let odds = self.race(model, &tolls);
            let total = odds.0.iter().sum::<f64>() * deals.len() as f64;
            self.players.iter().for_each(|seat| chances[seat] += odds[seat] / total);
        }
        chances
    }

    fn toll(&self, model: &Model, seat: Seat, dealt: SquareSet) -> Toll {
        let (atlas, rounds, soon) =
            (&self.atlas, self.horizon.paydays[seat], self.horizon.once_sold(1));
        let holdings = self.holdings[seat] | dealt;
        let mut budget = self.worth[seat] + model.saving.min(rounds / 2.0) * atlas.wage
            - model.locked * (atlas.price(self.holdings[seat]) + soon * atlas.price(dealt));
        let mut toll = Toll::default();
        for family in atlas.families.iter().filter(|family| family.squares.overlaps(holdings)) {
            let (held, to_come) = (holdings & family.squares, dealt & family.squares);
            // What it will come to earn, and until then what the deeds in hand do.
            let in_time = |rate: f64, part: f64| match held - to_come {
                in_hand if in_hand == held => rate,
                in_hand => part * rate + (1.0 - part) * atlas.bare_rate(in_hand, in_hand.len()),
            };
            if family.is_group() && held == family.squares {
                let built = family.built_with(budget);
                let full = family.built_with(budget + rounds * atlas.wage.max(0.0));
                let rate = (built.rate + model.potential * full.rate) / (1.0 + model.potential);
                let whole = self.horizon.once_sold(to_come.len());
                budget -= whole * built.cost;
                toll.mean += in_time(rate, whole);
                toll.variance += whole * rate * rate / family.landings.max(f64::MIN_POSITIVE);
            } else {
                toll.mean += in_time(atlas.bare_rate(held, held.len()), soon);
                if self.trading && family.is_group() {
                    let part = held.len() as f64 / family.squares.len() as f64;
                    toll.mean += soon * model.barter * part * part * family.built_with(budget).rate;
                }
            }
        }
        toll
    }

    /// Each player's odds, with the favourite's as 1.
    fn race(&self, model: &Model, tolls: &PerSeat<Toll>) -> PerSeat<f64> {
        let (atlas, count) = (&self.atlas, self.players.len() as f64);
        let rent: f64 = tolls.0.iter().map(|toll| toll.mean).sum();
        let variance: f64 = tolls.0.iter().map(|toll| toll.variance).sum();
        // Rents ruin nobody until they outgrow the wage.
        let borne = model.tolerance * atlas.wage.max(0.0);
        let loss = rent * rent * rent / (rent * rent + borne * borne).max(f64::MIN_POSITIVE);
        let mean_worth = self.worth.0.iter().sum::<f64>() / count;
        let paydays = self.players.iter().map(|seat| self.horizon.paydays[seat]);
        let rounds_left = (paydays.sum::<f64>() / count).max(LAST_MOMENT);
        let pace = 1.0 / rounds_left
            + loss / (model.stamina * (mean_worth + atlas.unit))
            + if self.trading { 1.0 / model.trading_rounds } else { 0.0 };
        let rounds = 1.0 / pace;
        let (luck, doubt) = (model.luck * atlas.unit, model.doubt * rent * rounds);
        let spread = (rounds * (luck * luck + count * variance) + doubt * doubt).sqrt();
        let earning = |seat| rounds * self.horizon.paydays[seat] / rounds_left;
        let score = |seat| self.worth[seat] + count * tolls[seat].mean * earning(seat);
        let best = self.players.iter().map(score).fold(f64::MIN, f64::max);
        let mut odds = PerSeat::default();
        for seat in self.players.iter() {
            odds[seat] = decay(model.sharpness * (best - score(seat)) / spread);
        }
        odds
    }
}

/// Like e to the power of minus `x`, with a longer tail for upsets.
pub(super) fn decay(x: f64) -> f64 {
    (0..4).fold(1.0 / (1.0 + x / 16.0), |power, _| power * power)
}

/// For each number of players, ways of dealing every square among them. They are always the same,
/// so that two forecasts differ only by what differs in the game.
fn deals() -> &'static [Vec<[SquareSet; 6]>] {
    static ALL: LazyLock<Vec<Vec<[SquareSet; 6]>>> = LazyLock::new(|| {
        let mut generator = Generator::new(Seed(0));
        let among = |players: usize| {
            let mut deals = vec![[SquareSet::EMPTY; 6]; DEALS];
            for square in (0..MAX_SQUARES).map(SquareId::from_index) {
                let mut takers: Vec<_> = (0..DEALS).map(|deal| deal % players.max(1)).collect();
                generator.shuffle(&mut takers);
                deals
                    .iter_mut()
                    .zip(takers)
                    .for_each(|(deal, taker)| deal[taker].set(square, true));
            }
            deals
        };
        (0..=Seat::ALL.len()).map(among).collect()
    });
    &ALL
}
