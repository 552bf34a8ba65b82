//! What might have been: the chance of winning that each choice leaves, and a game's mistakes.
//!
//! | to | call | which takes about |
//! |---|---|---|
//! | weigh the choices at any waiting moment | [`what_if`] | under a second |
//! | find a player's costliest decisions, and their luck | [`review`] | two to nine seconds |
//! | keep a game's history for that | `Table::record`, which gives a [`Record`] | no time |
//! | get the game as it stood before an entry of the history | [`Record::game_before`] | no time |
//! | play on from a choice | its [`Course::actions`], in order | |
//!
//! All that goes in and comes out is `Send`, so the slow two belong on a thread of their own. Each
//! gives `None` soon after its `stop` flag is set. Their effort is counted, so the same game always
//! gets the same answer. Their sentences hold names from the edition: show them as plain text.
//!
//! A choice is judged by playing on from it many times, with the master in every seat (making no offers), for a few
//! rounds; the master's intuition then says who is winning. Every choice meets the same dice. The
//! decks and the sealed bids are drawn afresh each time, so only what the player knew counts. A
//! margin is the 95% one of that sampling, and says nothing of the master's own errors.

mod course;
mod estimate;
mod lesson;
mod luck;
mod playout;
mod record;
mod review;
#[cfg(test)]
mod tests;

use std::sync::atomic::AtomicBool;

pub(crate) use course::Course;
pub(crate) use estimate::Estimate;
pub(crate) use record::{Move, Record};
pub(crate) use review::{Mistake, Review, review};

use crate::dice::Seed;
use crate::game::Game;
use playout::{DEEP, Trials};

/// The turns that one what-if may play in all.
const EFFORT: usize = if cfg!(test) { 6000 } else { 48_000 };

/// One choice, and what it leads to.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Prospect {
    pub course: Course,
    /// The chooser's chance of winning after it.
    pub chance: Estimate,
    /// How far that is below the best choice's. Common dice make this margin much the smaller.
    pub behind: Estimate,
}

/// The sensible choices of whoever the game is waiting for, the best first. Before a throw there is
/// only that one, and once the game is over there are none.
pub(crate) fn what_if(game: &Game, stop: &AtomicBool) -> Option<Vec<Prospect>> {
    let courses = Course::sensible(game.view());
    let plays = EFFORT / DEEP / courses.len().max(2);
    let trials = Trials { plays, turns: DEEP, seed: Seed(1) };
    let results = trials.run(game.view(), &courses, stop)?;
    let best = results.iter().max_by(|a, b| Estimate::of(a).mean.total_cmp(&Estimate::of(b).mean));
    let prospect = |(course, own): (Course, &Vec<f64>)| Prospect {
        course,
        chance: Estimate::of(own),
        behind: Estimate::of_lead(best.unwrap_or(own), own),
    };
    let mut prospects: Vec<_> = courses.into_iter().zip(&results).map(prospect).collect();
    prospects.sort_by(|a, b| b.chance.mean.total_cmp(&a.chance.mean));
    Some(prospects)
}
