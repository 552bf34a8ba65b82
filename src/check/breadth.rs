//! Breadth-first search of anything, on every core and in about 25 bytes a state.
//!
//! No state is kept, but only its fingerprint and the move that first led to it. A state is played
//! again from its start when its turn comes, which is cheap because neighbours in the queue share
//! nearly all of their past. The result does not depend on the number of cores.

use std::hash::Hash;
use std::ops::{AddAssign, Range};

use ahash::{AHashMap, AHashSet};
use rayon::prelude::*;

use super::seen::{Fingerprint, Seen};

/// The pieces of work in one call of [`Search::advance`].
const TASKS: usize = 16;
/// The most states in a piece, and the moves after which it stops early.
const TASK_STATES: usize = 512;
const TASK_MOVES: usize = 8_192;

/// States, and the moves between them.
pub(crate) trait Space: Sync {
    /// Two are the same if they hash alike.
    type State: Clone + Hash + Sync;
    type Move: Clone + Eq + Hash + Send + Sync;
    /// What is counted on the way.
    type Tally: Default + AddAssign + Send + Sync;
    /// What ends the search.
    type Find: Send;

    /// Gives `next` each move from a state, and where it leads. States are numbered as found.
    fn expand(
        &self,
        state: &Self::State,
        number: usize,
        tally: &mut Self::Tally,
        next: &mut impl FnMut(Self::Move, &Self::State),
    ) -> Result<(), Self::Find>;

    /// Makes again a move that `expand` gave.
    fn replay(&self, state: &mut Self::State, step: &Self::Move);
}

/// The end of a search.
pub(crate) enum End<S: Space> {
    /// Every state has been expanded.
    Exhausted,
    /// A shortest way to a state whose expansion found something.
    Found { start: S::State, moves: Vec<S::Move>, find: S::Find },
}

/// How a state was first reached: from which, and by which of the search's `moves`.
#[derive(Clone, Copy)]
struct Link {
    parent: u32,
    step: u32,
}

/// A search that can be taken up again after each small piece of work.
pub(crate) struct Search<'a, S: Space> {
    space: &'a S,
    starts: Vec<S::State>,
    seen: Seen,
    /// One for each state, in the order found. Those of the starts mean nothing.
    links: Vec<Link>,
    moves: Vec<S::Move>,
    move_numbers: AHashMap<S::Move, u32>,
    /// The states at the present depth that have yet to be expanded.
    level: Range<usize>,
    depth: usize,
    /// How many states a piece of work is likely to get through.
    stride: usize,
    /// The moves that have been made, as a measure of work.
    pub effort: usize,
    pub tally: S::Tally,
}

/// What one piece of work came to.
struct Harvest<S: Space> {
    fresh: Vec<(Fingerprint, u32, S::Move)>,
    tally: S::Tally,
    moves: usize,
    /// The states that it did not get to, from the one with the find if there is one.
    left: Range<usize>,
    find: Option<S::Find>,
}

impl<'a, S: Space> Search<'a, S> {
    pub fn new(space: &'a S, mut starts: Vec<S::State>) -> Self {
        let mut seen = Seen::default();
        starts.retain(|start| seen.insert(Fingerprint::of(start)));
        let (links, level) = (vec![Link { parent: 0, step: 0 }; starts.len()], 0..starts.len());
        let (moves, move_numbers, tally) = Default::default();
        Self {
            space,
            starts,
            seen,
            links,
            moves,
            move_numbers,
            level,
            depth: 0,
            stride: 1,
            effort: 0,
            tally,
        }
    }

    /// The distinct states found so far.
    pub fn states(&self) -> usize {
        self.links.len()
    }

    /// Every state within this many moves of a start has been found.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The most memory that what has been found can take, while the tables grow.
    pub fn bytes(&self) -> usize {
        self.states() * (Seen::MOST_BYTES_EACH + 2 * size_of::<Link>())
            + self.moves.len() * 6 * size_of::<S::Move>()
    }

    /// Works for some milliseconds, and says if that ended the search.
    pub fn advance(&mut self) -> Option<End<S>> {
        let Range { start, end } = self.level;
        let size = self.stride.min(self.level.len().div_ceil(TASKS)).max(1);
        let tasks: Vec<_> =
            (start..end).step_by(size).take(TASKS).map(|from| from..end.min(from + size)).collect();
        let harvests: Vec<_> = tasks.into_par_iter().map(|task| self.harvest(task)).collect();
        self.stride = (self.stride + 1 + self.stride / 16).min(TASK_STATES);
        self.effort += harvests.iter().map(|harvest| harvest.moves).sum::<usize>();
        for Harvest { fresh, tally, left, find, .. } in harvests {
            self.tally += tally;
            fresh.into_iter().for_each(|(print, parent, step)| self.admit(print, parent, step));
            if let Some(find) = find {
                return Some(self.way_to(left.start, find));
            }
            self.level.start = left.start;
            if !left.is_empty() {
                // The later pieces are done again, so that states stay in the order found.
                self.stride = (size - left.len()).div_ceil(2);
                break;
            }
        }
        if self.level.is_empty() {
            (self.level, self.depth) = (end..self.states(), self.depth + 1);
        }
        self.level.is_empty().then_some(End::Exhausted)
    }

    pub fn finish(&mut self, mut now_and_then: impl FnMut(&Self)) -> End<S> {
        loop {
            match self.advance() {
                Some(end) => return end,
                None => now_and_then(self),
            }
        }
    }

    fn admit(&mut self, print: Fingerprint, parent: u32, step: S::Move) {
        if self.seen.insert(print) {
            let step = *self.move_numbers.entry(step).or_insert_with_key(|step| {
                self.moves.push(step.clone());
                self.moves.len() as u32 - 1
            });
            self.links.push(Link { parent, step });
        }
    }

    fn harvest(&self, mut left: Range<usize>) -> Harvest<S> {
        let (mut fresh, mut tally, mut find) = (Vec::new(), S::Tally::default(), None);
        let (mut path, mut met, mut moves) = (Vec::new(), AHashSet::new(), 0);
        while !left.is_empty() && moves < TASK_MOVES && find.is_none() {
            let number = left.start;
            let state = self.walk(&mut path, number);
            let mut next = |step, state: &S::State| {
                let print = Fingerprint::of(state);
                moves += 1;
                if met.insert(print) {
                    fresh.push((print, number as u32, step));
                }
            };
            find = self.space.expand(state, number, &mut tally, &mut next).err();
            left.start += usize::from(find.is_none());
        }
        // Looked up together, the misses of the processor's cache overlap.
        fresh.retain(|&(print, ..)| !self.seen.contains(print));
        Harvest { fresh, tally, moves, left, find }
    }

    /// Makes `path` the states from a start to this one, keeping what it can of the last path.
    fn walk<'p>(&self, path: &'p mut Vec<(usize, S::State)>, number: usize) -> &'p S::State {
        let lineage = self.lineage(number).zip((0..=self.depth).rev());
        let is_missing = |&(it, depth): &_| path.get::<usize>(depth).is_none_or(|on| on.0 != it);
        let missing: Vec<_> = lineage.take_while(is_missing).collect();
        for (number, depth) in missing.into_iter().rev() {
            path.truncate(depth);
            let before = path.last().map_or_else(|| &self.starts[number], |(_, state)| state);
            path.push((number, before.clone()));
            if depth > 0 {
                self.space.replay(&mut path[depth].1, self.move_to(number));
            }
        }
        &path[self.depth].1
    }

    /// A state's number, its parent's, and so on to a start's.
    fn lineage(&self, number: usize) -> impl Iterator<Item = usize> {
        let parent =
            |&it: &usize| (it >= self.starts.len()).then(|| self.links[it].parent as usize);
        std::iter::successors(Some(number), parent)
    }

    fn move_to(&self, number: usize) -> &S::Move {
        &self.moves[self.links[number].step as usize]
    }

    fn way_to(&self, number: usize, find: S::Find) -> End<S> {
        let mut lineage: Vec<_> = self.lineage(number).collect();
        lineage.reverse();
        let moves = lineage[1..].iter().map(|&it| self.move_to(it).clone()).collect();
        End::Found { start: self.starts[lineage[0]].clone(), moves, find }
    }
}
