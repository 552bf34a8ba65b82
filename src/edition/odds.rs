//! Where tokens land in the long run, from the board's Markov chain.

use super::effect::Destination;
use super::{Edition, MAX_DRAWS, MAX_SQUARES, SquareId, SquareKind};
use crate::dice::Throw;

/// A number for each square, by its index.
pub(crate) type BySquare = [f64; MAX_SQUARES];

/// The landing odds of an edition, worked out and not sampled.
///
/// Doubles, cards and jail are all counted. Each draw is taken to be any card of the full deck,
/// a fine-or-draw card to be paid, and a throw that a card gives to be the next turn's. How long
/// a player stays in jail makes no difference, as nobody throws there (JAIL-4).
#[derive(Clone, Debug)]
pub struct Odds {
    /// By the square that it begins on.
    turns: Vec<Turn>,
    /// The chance that a turn begins on each square.
    beginnings: BySquare,
}

/// What to expect of one turn, with all its throws.
#[derive(Clone, Debug)]
struct Turn {
    /// The throws that come to rest on each square.
    landings: BySquare,
    /// The chance that the last of them does.
    end: BySquare,
}

/// Where a token comes to rest once it has obeyed a square.
#[derive(Clone)]
struct Rest {
    free: BySquare,
    jailed: f64,
}

impl Odds {
    /// Solves an edition's chain.
    pub fn new(edition: &Edition) -> Self {
        let rests = rests(edition);
        let turns: Vec<_> =
            edition.squares().map(|(from, _)| Turn::from(from, edition, &rests)).collect();
        Self { beginnings: steady_state(&turns), turns }
    }

    /// The share of all throws whose token comes to rest on a square. The jail square's includes
    /// both visits and arrests.
    pub fn per_throw(&self, square: SquareId) -> f64 {
        let throws: f64 =
            (0..self.turns.len()).map(|index| self.per_turn(SquareId::from_index(index))).sum();
        self.per_turn(square) / throws
    }

    /// The throws that come to rest on a square in an average turn.
    pub fn per_turn(&self, square: SquareId) -> f64 {
        let turns = self.turns.iter().zip(self.beginnings);
        turns.map(|(turn, chance)| chance * turn.landings[square.index()]).sum()
    }

    /// The throws that come to rest on a square in one turn that begins on `from`.
    pub(crate) fn in_turn_from(&self, from: SquareId, square: SquareId) -> f64 {
        self.turns[from.index()].landings[square.index()]
    }
}

impl Turn {
    fn from(start: SquareId, edition: &Edition, rests: &[Rest]) -> Self {
        let (size, jail) = (edition.size(), edition.jail().index());
        let mut turn = Self { landings: [0.0; MAX_SQUARES], end: [0.0; MAX_SQUARES] };
        let mut throwing = Rest::on(start.index()).free;
        for doubles in 0..3 {
            let mut again = [0.0; MAX_SQUARES];
            for from in (0..size).filter(|&from| throwing[from] > 0.0) {
                let chance = throwing[from] / Throw::ALL.len() as f64;
                for throw in Throw::ALL {
                    let rest = if throw.is_double() && doubles == 2 {
                        &Rest::JAILED // MOVE-3
                    } else {
                        &rests[(from + usize::from(throw.total())) % size]
                    };
                    let next = if throw.is_double() { &mut again } else { &mut turn.end };
                    add(next, &rest.free, chance); // MOVE-2
                    add(&mut turn.landings, &rest.free, chance);
                    turn.end[jail] += chance * rest.jailed; // JAIL-1
                    turn.landings[jail] += chance * rest.jailed;
                }
            }
            throwing = again;
        }
        turn
    }
}

impl Rest {
    const JAILED: Self = Self { free: [0.0; MAX_SQUARES], jailed: 1.0 };
    const NOWHERE: Self = Self { free: [0.0; MAX_SQUARES], jailed: 0.0 };

    fn on(index: usize) -> Self {
        let mut rest = Self::NOWHERE;
        rest.free[index] = 1.0;
        rest
    }
}

/// The rest that follows a throw onto each square. Each pass allows one more card (CARD-8).
fn rests(edition: &Edition) -> Vec<Rest> {
    let undrawn = edition.squares().map(|(id, square)| match square.kind {
        SquareKind::GoToJail => Rest::JAILED,
        _ => Rest::on(id.index()),
    });
    (0..MAX_DRAWS).fold(undrawn.collect(), |fewer: Vec<Rest>, _| {
        edition.squares().map(|(here, _)| draw(edition, here, &fewer)).collect()
    })
}

/// The rest from one square, given those with one card fewer left to draw.
fn draw(edition: &Edition, here: SquareId, fewer: &[Rest]) -> Rest {
    let cards = match edition.square(here).kind {
        SquareKind::Card { deck } if !edition.deck(deck).cards.is_empty() => {
            &edition.deck(deck).cards
        }
        _ => return fewer[here.index()].clone(),
    };
    let chance = 1.0 / cards.len() as f64;
    let mut rest = Rest::NOWHERE;
    for card in cards {
        let after = match card.effect.destination(edition, here) {
            Destination::Square(to) => &fewer[to.index()],
            Destination::Jail => &Rest::JAILED,
            Destination::Unmoved => &Rest::on(here.index()),
        };
        add(&mut rest.free, &after.free, chance);
        rest.jailed += chance * after.jailed;
    }
    rest
}

/// Where turns begin in the long run. Any turn can end in jail, so there is just one answer. Half
/// of each step stands still, so that a board whose cards make a cycle settles too.
fn steady_state(turns: &[Turn]) -> BySquare {
    const SETTLED: f64 = 1e-13;
    let mut now = Rest::on(SquareId::GO.index()).free;
    loop {
        let mut next = now.map(|chance| chance / 2.0);
        turns.iter().zip(now).for_each(|(turn, chance)| add(&mut next, &turn.end, chance / 2.0));
        let change: f64 = next.iter().zip(now).map(|(next, now)| (next - now).abs()).sum();
        if change < SETTLED {
            return next;
        }
        now = next;
    }
}

fn add(total: &mut BySquare, part: &BySquare, weight: f64) {
    total.iter_mut().zip(part).for_each(|(total, part)| *total += weight * part);
}
