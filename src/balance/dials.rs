//! The few numbers that a search turns, and the edition that they give. All are logarithms.

use std::sync::Arc;

use super::{Wish, findings};
use crate::edition::{Edition, Money, SquareId, SquareKind, SquareSet};
use crate::sim::{Report, ratio};

/// The spread between the groups' returns at which to stop. It is well within the Lab's "even",
/// so that other dice give the same verdict.
const SPREAD: f64 = 1.9;
/// How many times longer or shorter than is wanted a game may be.
const LENGTH_SLACK: f64 = 1.08;
/// How much of a group's correction its prices take. Its rents take the rest.
const PRICE_SHARE: f64 = 0.15;
/// No dial goes past about fifty times, either way.
const FULL_TURN: f64 = 4.0;

pub(super) struct Dials<'a> {
    wish: &'a Wish,
    /// Raises every rent, which shortens the game.
    all_rents: f64,
    /// How far that moves for a given miss. It falls each time that the dial overshoots.
    gain: f64,
    last_miss: f64,
    /// Raises the return of each colour group.
    groups: Vec<(SquareSet, f64)>,
}

impl<'a> Dials<'a> {
    pub fn new(wish: &'a Wish) -> Self {
        let edition = &wish.trial.edition;
        let groups = edition.families().filter(|family| family.overlaps(edition.streets()));
        let groups = groups.map(|group| (group, 0.0)).collect();
        Self { wish, all_rents: 0.0, gain: 0.6, last_miss: 0.0, groups }
    }

    /// Turns the dials against what these games showed, and says how far they were from the wish.
    pub fn turn(&mut self, report: &Report) -> f64 {
        self.turn_groups(report) + self.turn_length(report)
    }

    fn turn_length(&mut self, report: &Report) -> f64 {
        let Some(wanted) = self.wish.length else { return 0.0 };
        // Where most games never end, how many do still tells the way.
        let limit = f64::from(self.wish.trial.options.rounds.map_or(0, u32::from));
        let endless = 2.0 * limit * ratio(report.limited, report.games);
        let length = findings::median_length(report).map_or(endless, f64::from);
        let miss = (length / f64::from(wanted.get())).ln();
        if miss * std::mem::replace(&mut self.last_miss, miss) < 0.0 {
            self.gain = (self.gain * 0.6).max(0.25);
        }
        let step = (self.gain * miss).clamp(-0.7, 0.7);
        self.all_rents = (self.all_rents + step).clamp(-FULL_TURN, FULL_TURN);
        (miss.abs() - LENGTH_SLACK.ln()).max(0.0)
    }

    fn turn_groups(&mut self, report: &Report) -> f64 {
        let bought = findings::colour_groups(&self.wish.trial.edition, report);
        let returns: Vec<_> =
            bought.iter().map(|it| (it.squares, it.rent_per_pound.max(1e-3).ln())).collect();
        let [(_, least), .., (_, most)] = returns[..] else { return 0.0 };
        let miss = (most - least - SPREAD.ln()).max(0.0);
        // The others gather round the middle group, or as near to it as pinned groups allow.
        let reach = SPREAD.ln() / 3.0;
        let mut middle = returns[returns.len() / 2].1;
        for &(_, fixed) in returns.iter().filter(|it| self.wish.pinned.contains_all(it.0)) {
            middle = middle.clamp(fixed - reach, fixed + reach);
        }
        for (group, dial) in &mut self.groups {
            let Some(&(_, own)) = returns.iter().find(|it| it.0 == *group) else { continue };
            if miss > 0.0 && (own - middle).abs() > reach {
                *dial = (*dial + 0.8 * (middle - own)).clamp(-FULL_TURN, FULL_TURN);
            }
        }
        miss
    }

    pub fn edition(&self) -> Arc<Edition> {
        let original = &self.wish.trial.edition;
        let mut draft = original.draft().clone();
        for square in original.properties() - self.wish.pinned {
            let group = self.groups.iter().find(|(group, _)| group.contains(square));
            let dial = group.map_or(0.0, |&(_, dial)| dial);
            let kind = &mut draft.squares[square.index()].kind;
            if let SquareKind::Street { price, .. } = kind {
                *price = in_order(original, square, scaled(*price, -PRICE_SHARE * dial));
            }
            let by = self.all_rents + (1.0 - PRICE_SHARE) * dial;
            kind.rents_mut().iter_mut().for_each(|rent| *rent = scaled(*rent, by));
        }
        Edition::new(draft).map_or_else(|_| original.clone(), Arc::new)
    }
}

/// A figure that is not to change is not rounded either.
fn scaled(sum: Money, by: f64) -> Money {
    if by == 0.0 { sum } else { Money::round(sum.pounds() as f64 * by.exp()) }
}

/// The nearest price that passes that of no street in another group, as a board gets dearer all
/// the way round.
fn in_order(edition: &Edition, street: SquareId, price: Money) -> Money {
    let old = edition.price(street);
    let others = (edition.streets() - edition.family(street)).iter().map(|it| edition.price(it));
    others.fold(price, |price, other| match other.cmp(&old) {
        std::cmp::Ordering::Less => price.max(other),
        std::cmp::Ordering::Equal => price,
        std::cmp::Ordering::Greater => price.min(other),
    })
}
