//! Searching a model to its end or its first fault, and what came of that.

use std::time::{Duration, Instant};

use super::explorer::{Explorer, Fault};
use super::{Checkable, Checked, Depth, Finding, Kind, Model, Pulse};
use crate::check::breadth::{End, Search};
use crate::notation::Scenario;
use crate::verify::watch::{self, Property, Real, Subject, Violation, Watched};

const PULSE: Duration = Duration::from_secs(10);

impl Model {
    pub(super) fn check_on(&self, subject: &'static dyn Subject, pulse: Pulse<'_>) -> Checked {
        let starts = self.starts();
        let explorer = Explorer::new(*self, subject, &starts[0]);
        let bounds = self.bounds(starts[0].view(), starts.len(), explorer.universe.actions().len());
        let mut search = Search::new(&explorer, starts.into_iter().map(Watched::new).collect());
        let mut last_pulse = Instant::now();
        let end = search.finish(|search| {
            if last_pulse.elapsed() >= PULSE {
                pulse(search.states());
                last_pulse = Instant::now();
            }
        });
        let (violation, counter_example) = match end {
            End::Exhausted => (None, None),
            End::Found { start, mut moves, find: Fault(violation, last) } => {
                moves.extend(last.as_deref());
                let scenario = watch::counter_example(&start.game, &moves, &violation);
                let named = Scenario { edition: self.scenario().edition, ..scenario };
                (Some(violation), Some(named.to_string()))
            }
        };
        Checked {
            name: self.name,
            concern: self.concern,
            bounds,
            states: search.states(),
            transitions: search.tally.transitions,
            cuts: search.tally.cuts,
            complete: violation.is_none(),
            findings: self.findings(violation.as_ref(), search.tally.happened),
            coverage: search.tally.coverage,
            counter_example,
        }
    }

    fn findings(&self, violation: Option<&Violation>, happened: u64) -> Vec<Finding> {
        let own = self.always.iter().map(|property| property.words);
        let always = watch::always().chain(own).map(|words| (Kind::Always, words));
        let progress = watch::PROGRESS.map(|words| (Kind::Progress, words));
        let promised = always.chain(progress).map(|(kind, words)| {
            let holds = violation.map_or(Some(true), |it| (it.property == words).then_some(false));
            Finding { kind, words, holds }
        });
        let reached = self.sometimes.iter().enumerate().map(|(place, &Property { words, .. })| {
            let happened = happened >> place & 1 == 1;
            let holds = (happened || violation.is_none()).then_some(happened);
            Finding { kind: Kind::Sometimes, words, holds }
        });
        promised.chain(reached).collect()
    }
}

impl Checkable for Model {
    fn name(&self) -> &'static str {
        self.name
    }

    fn depth(&self) -> Depth {
        self.depth
    }

    fn check(&self, pulse: Pulse<'_>) -> Checked {
        self.check_on(&Real, pulse)
    }
}
