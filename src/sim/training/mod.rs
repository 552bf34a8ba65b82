//! How the master learns: by temporal differences, from games that it plays as it goes.
//!
//! Each step plays some games, and then moves the chances at each moment of those and of some
//! earlier ones towards the chances that followed. Games are played in parallel and learned from
//! in order, so a seed gives the same weights on any number of threads.

mod fortune;
mod practice;

use std::collections::VecDeque;
use std::sync::Arc;

use rayon::prelude::*;

use crate::agent::master::Intuition;
use crate::agent::master::features::Features;
use crate::agent::master::network::{Network, Shares};
use crate::dice::{Generator, Seed};
use crate::edition::Edition;
use practice::{Episode, Moment, by_seat, practise};

/// The steps behind the weights that come with the game.
pub(crate) const STEPS: u32 = 150;
/// The games of a step.
const GAMES: u64 = 100;
/// The games that are remembered, and how many of them a step learns from again.
const MEMORY: usize = 12_000;
const REHEARSED: usize = 600;
/// The moments behind each change of the weights.
const BATCH: usize = 128;
/// How far the first changes move a weight. The last move it a hundredth as far.
const STRIDE: f32 = 0.002;
/// How much of a moment's lesson comes from beyond the next moment.
const LAMBDA: f32 = 0.7;

/// The intuition that so many steps lead to, from random weights.
pub(crate) fn train(steps: u32, seed: Seed, mut progress: impl FnMut(u32)) -> Intuition {
    let mut generator = Generator::new(seed);
    let mut intuition = Intuition([(); 2].map(|()| Network::random(&mut generator)));
    let (mut learners, mut memory) = ([(); 2].map(|()| Adam::new()), VecDeque::new());
    let editions = [Edition::standard(), Edition::built_in("pier").expect("it is built in")];
    for step in 1..=steps {
        // At first it only watches experts, as its own play would teach it nothing.
        let player = (step > steps.min(200) / 10).then(|| Arc::new(intuition.clone()));
        let game = |number| {
            let edition = &editions[usize::from(number < GAMES / 10)];
            practise(edition, player.as_ref(), seed.part(step.into()).part(number))
        };
        memory.extend((0..GAMES).into_par_iter().map(game).collect::<Vec<_>>());
        memory.drain(..memory.len().saturating_sub(MEMORY));
        let fresh = memory.len() - GAMES as usize..memory.len();
        let rehearsed = (0..REHEARSED).map(|_| generator.below(memory.len() as u64) as usize);
        let mut lessons: Vec<_> =
            fresh.chain(rehearsed).flat_map(|game| lessons(&intuition, &memory[game])).collect();
        generator.shuffle(&mut lessons);
        let to_go = (steps - step + 1) as f32 / steps as f32;
        for (place, (network, learner)) in intuition.0.iter_mut().zip(&mut learners).enumerate() {
            let own = lessons.iter().filter(|(seen, _)| Intuition::place(seen.own.len()) == place);
            for batch in own.collect::<Vec<_>>().chunks_exact(BATCH) {
                let mut gradient = Network::zero();
                batch.iter().for_each(|(seen, target)| network.learn(seen, target, &mut gradient));
                learner.descend(network, &gradient, STRIDE * (to_go * to_go + 0.01));
            }
        }
        progress(step);
    }
    intuition
}

/// Each moment of a game, with a blend of the chances at later ones and the result: TD(λ).
fn lessons<'a>(intuition: &Intuition, episode: &'a Episode) -> Vec<(&'a Features, Shares)> {
    let mut later = episode.result();
    let lesson = |&Moment { players, ref seen, luck }: &'a Moment| {
        later.0.iter_mut().zip(luck.0).for_each(|(later, luck)| *later -= luck);
        let target = players.iter().map(|seat| later[seat]).collect();
        let now = by_seat(players, intuition.0[Intuition::place(players.len())].chances(seen));
        later
            .0
            .iter_mut()
            .zip(now.0)
            .for_each(|(later, now)| *later = now + LAMBDA * (*later - now));
        (seen, target)
    };
    episode.moments.iter().rev().map(lesson).collect()
}

/// Kingma and Ba's gradient descent, which gives each weight a stride of its own.
struct Adam {
    mean: Network,
    square: Network,
    /// How much of `square` has been filled in, as it starts from nothing.
    filled: f32,
}

impl Adam {
    fn new() -> Self {
        Self { mean: Network::zero(), square: Network::zero(), filled: 0.0 }
    }

    fn descend(&mut self, network: &mut Network, gradient: &Network, stride: f32) {
        self.filled += 0.002 * (1.0 - self.filled);
        let moments = self.mean.0.iter_mut().zip(self.square.0.iter_mut());
        for ((weight, slope), (mean, square)) in
            network.0.iter_mut().zip(gradient.0.iter()).zip(moments)
        {
            // A little of the weight itself keeps those of unused figures near nothing.
            let slope = slope + 1e-4 * *weight;
            *mean += 0.1 * (slope - *mean);
            *square += 0.002 * (slope * slope - *square);
            *weight -= stride * *mean / ((*square / self.filled).sqrt() + 1e-3);
        }
    }
}
