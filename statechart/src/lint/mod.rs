//! Mistakes that a chart can be seen to have, whatever it is a chart of.

mod conflicts;
mod reach;
mod spelling;

use std::collections::BTreeSet;
use std::fmt;

use crate::guard::Test;
use crate::label::printable;
use crate::{Chart, LineNumber, Part, StateIx};

/// A kind of mistake. `Display` gives its name, such as `dead-end`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Nothing says which state comes first.
    NoInitial,
    /// A name looks like a slip for another.
    Misspelling,
    /// No arrow leads to a state.
    Unreachable,
    /// No arrow leaves a state that is not final.
    DeadEnd,
    /// Two arrows want the same event at the same time.
    Conflict,
    /// A choice does not choose.
    BadChoice,
    /// Eventless arrows go round for ever.
    Loop,
    /// The text has something that is more than decoration, and is not honoured.
    Unsupported,
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::NoInitial => "no-initial",
            Self::Misspelling => "misspelling",
            Self::Unreachable => "unreachable",
            Self::DeadEnd => "dead-end",
            Self::Conflict => "conflict",
            Self::BadChoice => "bad-choice",
            Self::Loop => "loop",
            Self::Unsupported => "unsupported",
        })
    }
}

/// A mistake in a chart.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Finding {
    /// Where it is written.
    pub line: LineNumber,
    /// What sort it is.
    pub kind: Kind,
    /// What it is about, if that is in the diagram.
    pub part: Option<Part>,
    /// What is wrong, and how to mend it.
    pub message: String,
}

impl Finding {
    pub(crate) fn new(line: LineNumber, kind: Kind, message: impl Into<String>) -> Self {
        Self { line, kind, part: None, message: printable(&message.into()) }
    }
}

impl Chart {
    /// What the text had that is more than decoration, and that this chart does without.
    pub fn unhonoured(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().filter(|finding| finding.kind == Kind::Unsupported)
    }

    /// Every mistake, in the order of the lines.
    pub fn lint(&self) -> Vec<Finding> {
        let mut lint = Lint {
            chart: self,
            tests: self.tests(),
            reached: BTreeSet::new(),
            findings: self.findings.clone(),
        };
        lint.reach();
        for (state, _) in self.states() {
            lint.check_ways(state);
            lint.check_conflicts(state);
            lint.check_choice(state);
        }
        lint.check_regions();
        lint.check_loops();
        lint.check_names();
        lint.check_events();
        lint.findings.sort_by_key(|finding| (finding.line, finding.kind));
        lint.findings.dedup_by(|a, b| (a.line, &a.message) == (b.line, &b.message));
        lint.findings
    }

    /// The state that a part is, or leaves.
    pub fn state_of(&self, part: Part) -> StateIx {
        match part {
            Part::State(state) => state,
            Part::Transition(transition) => self[transition].source,
        }
    }

    /// Where a part is written.
    pub fn line_of(&self, part: Part) -> LineNumber {
        match part {
            Part::State(state) => self[state].line,
            Part::Transition(transition) => self[transition].line,
        }
    }
}

struct Lint<'a> {
    chart: &'a Chart,
    tests: Vec<Test>,
    reached: BTreeSet<StateIx>,
    findings: Vec<Finding>,
}

impl Lint<'_> {
    fn report(&mut self, part: Part, kind: Kind, message: String) {
        let line = self.chart.line_of(part);
        self.findings.push(Finding { line, kind, part: Some(part), message });
    }
}
