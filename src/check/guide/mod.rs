//! The guided search: dice and decisions are chosen to bring the claim's facts nearer.
//!
//! An attempt is a beam search. It keeps a few games going, an action at a time, and of all their
//! next positions goes on with those that look nearest (`distance`) and least alike. No guess at
//! distance suits every claim, so each attempt draws its own `aim`, width and shuffle by lot.
//! Guesses only choose where to look: the machine plays every action, and the claim judges the end.

mod aim;
mod deals;
mod distance;
mod gauge;

use ahash::{AHashMap, AHashSet};
use rayon::prelude::*;

use super::question::{Question, Spot, stacked};
use super::seen::Fingerprint;
use super::{Stop, Way, moves};
use crate::dice::{Generator, Seed};
use crate::edition::SquareId;
use crate::game::machine::Input;
use crate::game::{Game, Seat};
use aim::{Aim, between};

/// The attempts in one turn of the guided search. The shortest game among them is taken.
const ATTEMPTS: u64 = 8;
/// The most positions that an attempt goes on from, which bounds its memory.
const MAX_KEPT: usize = 200_000;

/// The work done so far.
#[derive(Clone, Copy, Default)]
pub(super) struct Effort {
    attempts: u64,
    pub positions: usize,
}

/// Who is asked what.
type Asking = (Seat, &'static str);

/// Positions that are much alike: in the question, the mover's square and the doubles thrown.
type Niche = (Asking, SquareId, u8);

/// A position that an attempt might go on from.
struct Candidate {
    /// The place in the beam of the one before it.
    parent: usize,
    input: Input,
    niche: Niche,
    distance: f64,
    /// The lowest is taken first.
    rank: f64,
}

struct Attempt<'a> {
    question: &'a Question,
    lot: Generator,
    aim: Aim,
    width: usize,
    /// How much further a position seems for each time that its niche has been tried in vain.
    boredom: f64,
    visits: AHashMap<Niche, u32>,
    kept: AHashSet<Fingerprint>,
    /// For each action so far, how each game in the beam came from the beam before.
    layers: Vec<Vec<(usize, Input)>>,
    positions: usize,
}

impl Question {
    /// Makes a few more attempts, and gives a game that settles the claim if one does.
    pub(super) fn steer(&self, effort: &mut Effort, stop: Stop<'_>) -> Option<Way> {
        let attempt = |number| {
            let mut attempt = Attempt::new(self, number);
            let first = attempt.shuffle(number);
            let inputs = attempt.run(self.begin(first.clone()), stop);
            (inputs.map(|inputs| Way { first, inputs }), attempt.positions)
        };
        let numbers = effort.attempts..effort.attempts + ATTEMPTS;
        let (ways, positions): (Vec<_>, Vec<_>) = numbers.into_par_iter().map(attempt).unzip();
        effort.attempts += ATTEMPTS;
        effort.positions += positions.iter().sum::<usize>().max(1);
        ways.into_iter().flatten().min_by_key(|way| way.inputs.len())
    }
}

impl<'a> Attempt<'a> {
    fn new(question: &'a Question, number: u64) -> Self {
        let mut lot = Generator::new(Seed(number));
        Self {
            question,
            aim: Aim::draw(question, &mut lot, number == 0),
            width: between(&mut lot, 12.0, 32.0 + number.min(160) as f64) as usize,
            boredom: between(&mut lot, 0.005, 0.5),
            lot,
            visits: AHashMap::new(),
            kept: AHashSet::new(),
            layers: Vec::new(),
            positions: 0,
        }
    }

    /// The start, with its decks in an order that they could be in.
    fn shuffle(&mut self, number: u64) -> Game {
        let start = &self.question.start;
        if !start.is_shuffled || number < ATTEMPTS || number.is_multiple_of(4) {
            return start.game.clone();
        }
        let stack = self.lot.pick(&self.question.stacks()).cloned().unwrap_or_default();
        stacked(&start.view().imagine(&mut self.lot), &stack)
    }

    fn run(&mut self, start: Spot, stop: Stop<'_>) -> Option<Vec<Input>> {
        let view = start.game.view();
        // Time for everybody to go round the board a few times.
        let patience = (view.edition().size() + 24) * view.seats().len();
        let (mut beam, mut nearest, mut stale) = (vec![start], f64::INFINITY, 0);
        while !beam.is_empty() && stale < patience && self.kept.len() < MAX_KEPT && !stop.is_due() {
            let candidates = match self.candidates(&beam) {
                Ok(candidates) => candidates,
                Err((parent, input)) => return Some(self.inputs_to(parent, input)),
            };
            let distance = candidates.iter().map(|it| it.distance).fold(f64::INFINITY, f64::min);
            stale += 1;
            if distance < nearest {
                (nearest, stale) = (distance, 0);
                self.visits.clear();
            }
            beam = self.choose(candidates, &beam);
        }
        None
    }

    /// Every position that is one action on, or the action that settles the claim.
    fn candidates(&mut self, beam: &[Spot]) -> Result<Vec<Candidate>, (usize, Input)> {
        let mut candidates = Vec::new();
        for (parent, from) in beam.iter().enumerate() {
            let view = from.game.view();
            let Some(waiting) = view.waiting() else { continue };
            let deals = deals::worth_trying(self.question, view, waiting, &mut self.lot);
            let actions = moves::plain(view).into_iter().chain(deals);
            let inputs = actions.map(|action| Input::Act(waiting.seat, action));
            for input in inputs.chain(self.question.time_up(from)) {
                let mut spot = from.clone();
                if !self.question.play(&mut spot, input, ()) {
                    continue;
                }
                self.positions += 1;
                if self.question.is_settled_by(&spot) {
                    return Err((parent, input));
                }
                let (view, distance) = (spot.game.view(), self.aim.distance(&spot));
                let Some(next) = view.waiting().filter(|_| distance.is_finite()) else { continue };
                let asking = (next.seat, next.prompt.word());
                let niche = (asking, view.location(view.turn()), view.doubles());
                let visits = f64::from(self.visits.get(&niche).copied().unwrap_or(0));
                let luck = self.lot.below(1_000) as f64 / 1_000.0;
                let rank = distance + self.boredom * (visits + luck);
                candidates.push(Candidate { parent, input, niche, distance, rank });
            }
        }
        Ok(candidates)
    }

    /// The next beam: the best of each niche, taken from each question in turn. So a game that is
    /// half way through an auction is not crowded out by those that have merely moved on.
    fn choose(&mut self, mut candidates: Vec<Candidate>, beam: &[Spot]) -> Vec<Spot> {
        candidates.sort_by(|a, b| a.rank.total_cmp(&b.rank));
        let (mut filled, mut queues) = (AHashMap::new(), AHashMap::<Asking, usize>::new());
        let mut chosen = Vec::new();
        for Candidate { parent, input, niche, .. } in candidates {
            let (taken, queue) =
                (filled.entry(niche).or_insert(0), queues.entry(niche.0).or_default());
            if *taken > self.width / 32 || *queue >= self.width {
                continue;
            }
            let mut spot = beam[parent].clone();
            self.question.play(&mut spot, input, ());
            let print = Fingerprint::of(&spot);
            if !self.kept.contains(&print) {
                chosen.push((*queue, (parent, input), niche, print, Box::new(spot)));
                (*taken, *queue) = (*taken + 1, *queue + 1);
            }
        }
        chosen.sort_by_key(|&(place_in_queue, ..)| place_in_queue);
        let (mut links, mut spots) = (Vec::new(), Vec::new());
        for (_, link, niche, print, spot) in chosen.into_iter().take(self.width) {
            if self.kept.insert(print) {
                *self.visits.entry(niche).or_default() += 1;
                links.push(link);
                spots.push(*spot);
            }
        }
        self.layers.push(links);
        spots
    }

    fn inputs_to(&self, mut parent: usize, last: Input) -> Vec<Input> {
        let mut inputs = vec![last];
        for layer in self.layers.iter().rev() {
            inputs.push(layer[parent].1);
            parent = layer[parent].0;
        }
        inputs.reverse();
        inputs
    }
}
