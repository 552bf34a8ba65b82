//! Things to spend on that must be bought in order, and which of them to buy next.

use crate::edition::SquareId;

#[derive(Clone, Copy, Debug)]
pub enum Use {
    Keep(SquareId),
    Redeem(SquareId),
    Build(SquareId),
    Hold,
}

/// One more thing to spend on, and what it earns in a round.
#[derive(Clone, Copy, Debug)]
pub struct Rung {
    pub what: Use,
    pub cost: f64,
    pub gain: f64,
}

/// The ladder, and the number of its next rungs, with the best return that the budget allows. It
/// looks past poor rungs, as the first houses earn less than the third.
pub fn best_climb(ladders: &[Vec<Rung>], budget: f64) -> Option<(usize, usize)> {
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
