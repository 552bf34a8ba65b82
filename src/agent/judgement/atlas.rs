//! What an edition's odds and rents come to. It is all that the agents know of a board.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use super::cards::card_wage;
use super::pounds;
use crate::dice::Throw;
use crate::edition::{Edition, Odds, SquareId, SquareKind, SquareSet};

/// The average throw, by which a utility's rent is reckoned.
pub const MEAN_THROW: u8 = 7;

/// An edition's figures. A *rate* is the rent to expect from one turn of one rival.
pub struct Atlas {
    pub edition: Arc<Edition>,
    pub odds: Odds,
    /// Those whose houses earn the most for their cost come first.
    pub families: Vec<Family>,
    /// What the bank gives a player in an average turn: salary and cards, less tax.
    pub wage: f64,
    /// The average price of a property, and at least £1: the scale of sums on this board.
    pub unit: f64,
    /// The landings on the average property in one turn.
    pub typical_landings: f64,
    landings: Vec<f64>,
}

/// A colour group, the stations or the utilities.
pub struct Family {
    pub squares: SquareSet,
    /// For a colour group held whole: what its buildings cost and its rate, with 0 to 5 on each
    /// street. Empty for the others.
    pub levels: Vec<Level>,
    /// The landings on it in one turn.
    pub landings: f64,
}

#[derive(Clone, Copy)]
pub struct Level {
    pub cost: f64,
    pub rate: f64,
}

impl Atlas {
    /// Solving a board takes longer than playing a game on it, so each thread keeps its latest.
    pub fn of(edition: &Arc<Edition>) -> Rc<Self> {
        thread_local!(static LATEST: RefCell<Option<Rc<Atlas>>> = const { RefCell::new(None) });
        LATEST.with_borrow_mut(|latest| {
            latest.take_if(|atlas| !Arc::ptr_eq(&atlas.edition, edition));
            Rc::clone(latest.get_or_insert_with(|| Rc::new(Self::new(edition))))
        })
    }

    fn new(edition: &Arc<Edition>) -> Self {
        let odds = Odds::new(edition);
        let landings = edition.squares().map(|(square, _)| odds.per_turn(square)).collect();
        let mut atlas = Self {
            edition: Arc::clone(edition),
            odds,
            families: Vec::new(),
            wage: 0.0,
            unit: 0.0,
            typical_landings: 0.0,
            landings,
        };
        let mut families: Vec<_> = edition.families().map(|set| atlas.survey(set)).collect();
        families.sort_by(|a, b| b.best_return().total_cmp(&a.best_return()));
        atlas.families = families;
        atlas.wage = atlas.mean_wage();
        let properties = edition.properties();
        atlas.unit = (atlas.price(properties) / properties.len().max(1) as f64).max(1.0);
        let landings: f64 = atlas.families.iter().map(|family| family.landings).sum();
        atlas.typical_landings = landings / properties.len().max(1) as f64;
        atlas
    }

    /// The landings on a square in an average turn.
    pub fn landings(&self, square: SquareId) -> f64 {
        self.landings[square.index()]
    }

    pub fn price(&self, squares: SquareSet) -> f64 {
        squares.iter().map(|square| pounds(self.edition.price(square))).sum()
    }

    /// The rent of a property without buildings, when its owner has `held` of its family.
    pub fn bare_rent(&self, square: SquareId, held: usize) -> f64 {
        let listed = |rents: &[_]| pounds(rents[held.clamp(1, rents.len()) - 1]);
        match &self.edition.square(square).kind {
            SquareKind::Street { rents, .. } if held == self.edition.family(square).len() => {
                2.0 * pounds(rents[0])
            }
            SquareKind::Street { rents, .. } => pounds(rents[0]),
            SquareKind::Station { rents, .. } => listed(rents),
            SquareKind::Utility { rents, .. } => listed(rents) * f64::from(MEAN_THROW),
            _ => 0.0,
        }
    }

    /// The rate of some of one family, without buildings, when their owner has `held` of it.
    pub fn bare_rate(&self, squares: SquareSet, held: usize) -> f64 {
        squares.iter().map(|square| self.landings(square) * self.bare_rent(square, held)).sum()
    }

    /// The rent of a street in a whole group, with this many buildings.
    pub fn built_rent(&self, street: SquareId, level: usize) -> f64 {
        match &self.edition.square(street).kind {
            SquareKind::Street { rents, .. } if level > 0 => pounds(rents[level]),
            _ => self.bare_rent(street, self.edition.family(street).len()),
        }
    }

    pub fn ahead(&self, from: SquareId, steps: usize) -> SquareId {
        SquareId::from_index((from.index() + steps) % self.edition.size())
    }

    fn laps(&self, from: SquareId, steps: u8) -> f64 {
        ((from.index() + usize::from(steps)) / self.edition.size()) as f64
    }

    /// Fines are left out, as Free Parking pays them back.
    fn mean_wage(&self) -> f64 {
        let mut wage = 0.0;
        for (from, _) in self.edition.squares() {
            for throw in Throw::ALL {
                let to = self.ahead(from, throw.total().into());
                let there = match self.edition.square(to).kind {
                    SquareKind::Tax { amount } => -pounds(amount),
                    SquareKind::Card { deck } => {
                        let cards = &self.edition.deck(deck).cards;
                        let money =
                            cards.iter().map(|card| card_wage(&self.edition, card.effect, to));
                        money.sum::<f64>() / cards.len().max(1) as f64
                    }
                    _ => 0.0,
                };
                let salary = self.laps(from, throw.total()) * pounds(self.edition.salary());
                wage += self.landings(from) * (salary + there) / Throw::ALL.len() as f64;
            }
        }
        wage
    }

    fn survey(&self, squares: SquareSet) -> Family {
        let group = squares.first().and_then(|first| self.edition.group_of(first));
        let levels = group.into_iter().flat_map(|group| {
            (0..=5).map(move |level| Level {
                cost: squares.len() as f64
                    * pounds(group.house * level.min(4) + group.hotel * (level / 5)),
                rate: (squares.iter())
                    .map(|street| self.landings(street) * self.built_rent(street, level as usize))
                    .sum(),
            })
        });
        Family {
            squares,
            levels: levels.collect(),
            landings: squares.iter().map(|square| self.landings(square)).sum(),
        }
    }
}

impl Family {
    pub fn is_group(&self) -> bool {
        !self.levels.is_empty()
    }

    /// The whole group with as many buildings as a budget buys.
    pub fn built_with(&self, budget: f64) -> Level {
        let budget = budget.max(0.0);
        let Some(next) = self.levels.iter().position(|level| level.cost > budget) else {
            return self.levels.last().copied().unwrap_or(Level { cost: 0.0, rate: 0.0 });
        };
        let (below, above) = (self.levels[next - 1], self.levels[next]);
        let part = (budget - below.cost) / (above.cost - below.cost);
        Level { cost: budget, rate: below.rate + part * (above.rate - below.rate) }
    }

    fn best_return(&self) -> f64 {
        self.levels.iter().skip(1).map(|level| level.rate / (level.cost + 1.0)).fold(0.0, f64::max)
    }
}
