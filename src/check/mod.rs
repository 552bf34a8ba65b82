//! Answering a user's own claim, by searching the real machine. `docs/check.md` is the manual.
//!
//! A [`Question`] is a claim and a [`Start`]. [`Question::answer`] takes turns between two searches:
//! - `exhaustive` tries every game, shortest first, on the search in `breadth`. It alone can show
//!   that there is no game that settles the claim.
//! - `guide` steers single games towards the claim's facts, and `shrink` shortens what it finds.

mod answer;
pub(crate) mod breadth;
mod exhaustive;
mod guide;
pub(crate) mod moves;
mod question;
mod seen;
mod shrink;
mod start;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

pub(crate) use answer::{Answer, Limits, Reach, Verdict};
pub(crate) use question::{Question, shuffles};
pub(crate) use start::Start;

use answer::Ending;
use breadth::{End, Search};
use start::Way;

/// The moves of the exhaustive search before the guided one has its first turn.
const HEAD_START: usize = 200_000;
/// The moves that it may go up to once a game is known, in the hope of a shortest; and those that
/// it may if it is by then half as deep as that game is long.
const LAST_CHANCE: [usize; 2] = [1_000_000, 30_000_000];
/// The time allowed for shrinking a game, on top of that for the search.
const SHRINKING: Duration = Duration::from_secs(3);
const BETWEEN_REPORTS: Duration = Duration::from_millis(200);

/// Says when to give up. It can be asked from any thread.
#[derive(Clone, Copy)]
struct Stop<'a> {
    cancel: &'a AtomicBool,
    deadline: Instant,
}

impl Stop<'_> {
    fn reason(self) -> Option<Ending> {
        let is_late = || (Instant::now() >= self.deadline).then_some(Ending::Time);
        self.cancel.load(Ordering::Relaxed).then_some(Ending::Cancelled).or_else(is_late)
    }

    fn is_due(self) -> bool {
        self.reason().is_some()
    }
}

/// A question being answered.
struct Inquiry<'a> {
    question: &'a Question,
    search: Search<'a, Question>,
    /// Why the exhaustive search can go no further, once it cannot.
    ending: Option<Ending>,
    way: Option<Way>,
    guided: guide::Effort,
    memory: usize,
    stop: Stop<'a>,
    began: Instant,
    reported: Instant,
    report: &'a mut dyn FnMut(Reach),
}

impl Question {
    /// Searches on every core until the claim is settled, a limit is met or `cancel` is set.
    /// `report` is called on this thread, a few times a second.
    pub fn answer(
        &self,
        limits: Limits,
        cancel: &AtomicBool,
        report: &mut dyn FnMut(Reach),
    ) -> Answer {
        let began = Instant::now();
        let search = match self.exhaustive() {
            Ok(search) => search,
            Err(way) => {
                let reach = Reach { states: 1, ..Reach::default() };
                return Answer::new(self, Some(&way), Ending::Settled, reach);
            }
        };
        let mut inquiry = Inquiry {
            question: self,
            search,
            ending: None,
            way: None,
            guided: guide::Effort::default(),
            memory: limits.bytes_for_states(),
            stop: Stop { cancel, deadline: began + limits.time },
            began,
            reported: began,
            report,
        };
        let ending = inquiry.run();
        Answer::new(self, inquiry.way.as_ref(), ending, inquiry.reach())
    }
}

impl Inquiry<'_> {
    /// The turns are measured in work and not in time, so that any machine finds the same game.
    fn run(&mut self) -> Ending {
        loop {
            self.exhaust_to(HEAD_START + 2 * self.guided.positions);
            let is_complete = self.ending == Some(Ending::Exhausted) && self.search.tally.0 == 0;
            if self.way.is_some() || is_complete {
                return self.ending.unwrap_or(Ending::Settled);
            }
            if let Some(reason) = self.stop.reason() {
                return self.ending.filter(|&it| it == Ending::Memory).unwrap_or(reason);
            }
            if let Some(way) = self.question.steer(&mut self.guided, self.stop) {
                let patience = Stop { deadline: Instant::now() + SHRINKING, ..self.stop };
                let length = self.way.insert(self.question.shrink(way, patience)).inputs.len();
                self.exhaust_to(LAST_CHANCE[0]);
                if 2 * self.search.depth() >= length {
                    self.exhaust_to(LAST_CHANCE[1]);
                }
                return Ending::Settled;
            }
            self.tell();
        }
    }

    /// Goes on with the exhaustive search, for as long as it could find a shorter game.
    fn exhaust_to(&mut self, effort: usize) {
        while self.ending.is_none() && self.search.effort < effort && !self.stop.is_due() {
            if self.way.as_ref().is_some_and(|way| way.inputs.len() <= self.search.depth() + 1) {
                return;
            }
            self.ending = match self.search.advance() {
                Some(End::Found { start, mut moves, find }) => {
                    moves.push(find);
                    self.way = Some(Way::of(&start, &moves));
                    Some(Ending::Settled)
                }
                Some(End::Exhausted) => Some(Ending::Exhausted),
                None => (self.search.bytes() >= self.memory).then_some(Ending::Memory),
            };
            self.tell();
        }
    }

    fn tell(&mut self) {
        if self.reported.elapsed() >= BETWEEN_REPORTS {
            self.reported = Instant::now();
            let reach = self.reach();
            (self.report)(reach);
        }
    }

    fn reach(&self) -> Reach {
        Reach {
            states: self.search.states(),
            depth: self.search.depth(),
            cuts: self.search.tally.0,
            guided: self.guided.positions,
            time: self.began.elapsed(),
        }
    }
}
