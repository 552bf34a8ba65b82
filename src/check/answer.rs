//! What a search may use, how far it got, and what that says of the claim.

use std::fmt;
use std::time::Duration;

use serde::Serialize;

use super::{Question, Way};
use crate::notation::Scenario;
use crate::notation::claim::Mood;
use crate::text::{counted, grouped};

/// The time and the memory that an answer may take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limits {
    pub time: Duration,
    pub megabytes: u32,
}

impl Limits {
    pub const USUAL: Self = Self { time: Duration::from_secs(30), megabytes: 2_000 };
    /// What is set aside for the program itself and the work in hand.
    pub const RESERVED_MEGABYTES: u32 = 200;

    pub(super) fn bytes_for_states(self) -> usize {
        (self.megabytes.saturating_sub(Self::RESERVED_MEGABYTES) as usize).saturating_mul(1_000_000)
    }
}

/// How far the searches have got. `Display` gives it in a line.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Reach {
    /// The distinct positions that the exhaustive search has found.
    pub states: usize,
    /// It has tried every game of up to this many actions, but for its cuts.
    pub depth: usize,
    /// How often it left out some bids, offers or orders of the cards, as being too many.
    pub cuts: usize,
    /// The positions that the guided search has weighed, which need not be distinct.
    pub guided: usize,
    pub time: Duration,
}

impl fmt::Display for Reach {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (states, guided) = (grouped(self.states), grouped(self.guided));
        let (depth, seconds) = (counted(self.depth, "action"), self.time.as_secs_f64());
        write!(f, "{states} states, {depth} deep; {guided} guided positions; {seconds:.1} s")
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Verdict {
    Holds,
    Broken,
    Unknown,
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Ending {
    /// A game settles the claim.
    Settled,
    /// No state was left to try.
    Exhausted,
    Time,
    /// The exhaustive search filled its memory, and the guided one had the rest of the time.
    Memory,
    Cancelled,
}

/// What came of a question. `Display` gives the verdict and its grounds, in a sentence or two.
#[derive(Clone, Debug)]
pub(crate) struct Answer {
    pub verdict: Verdict,
    /// A game that breaks an `always` or a `never`, or meets a `sometimes`.
    pub scenario: Option<Scenario>,
    /// The actions in it, after the start.
    pub actions: Option<usize>,
    /// Whether no game with fewer would do.
    pub is_shortest: bool,
    /// Whether every position was visited, and nothing was cut.
    pub is_complete: bool,
    pub ending: Ending,
    pub reach: Reach,
}

impl Answer {
    pub(super) fn new(
        question: &Question,
        way: Option<&Way>,
        ending: Ending,
        reach: Reach,
    ) -> Self {
        let is_complete = ending == Ending::Exhausted && reach.cuts == 0;
        let actions = way.map(|way| way.inputs.len());
        let is_wanted = question.claim.mood == Mood::Sometimes;
        let verdict = match way {
            None if !is_complete => Verdict::Unknown,
            _ if way.is_some() == is_wanted => Verdict::Holds,
            _ => Verdict::Broken,
        };
        let shortest_possible = if reach.cuts == 0 { reach.depth + 1 } else { 0 };
        Self {
            verdict,
            scenario: way.map(|way| question.start.scenario(way, &question.claim)),
            actions,
            is_shortest: actions.is_some_and(|actions| actions <= shortest_possible),
            is_complete,
            ending,
            reach,
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (word, verb) = match (self.verdict, self.actions) {
            (Verdict::Holds, Some(_)) => ("holds", "meets it"),
            (Verdict::Holds, None) => ("holds", "breaks it"),
            (Verdict::Broken, Some(_)) => ("broken", "breaks it"),
            (Verdict::Broken, None) => ("broken", "meets it"),
            (Verdict::Unknown, _) => ("unknown", "settles it"),
        };
        if let Some(actions) = self.actions {
            let length =
                if self.is_shortest { "None is shorter" } else { "A shorter one may exist" };
            return write!(f, "{word}: a game of {} {verb}. {length}.", counted(actions, "action"));
        }
        let why = match self.ending {
            Ending::Settled | Ending::Exhausted => {
                let states = grouped(self.reach.states);
                return write!(f, "{word}: no game {verb}. All {states} positions were visited.");
            }
            Ending::Time => "Time ran out",
            Ending::Memory => "The memory limit was reached",
            Ending::Cancelled => "The search was stopped",
        };
        let depth = counted(self.reach.depth, "action");
        write!(f, "{word}: no game was found that {verb}. {why}; ")?;
        match self.reach.cuts {
            0 => write!(f, "every game of up to {depth} was tried."),
            _ => f.write_str("some bids, offers or orders of the cards were too many to try."),
        }
    }
}
