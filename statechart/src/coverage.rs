//! Which transitions have been taken.

use std::collections::BTreeSet;

use crate::{Chart, Mismatch, Statechart, Step, TransitionIx};

/// A set of one chart's transitions.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Coverage(BTreeSet<TransitionIx>);

impl Coverage {
    /// Adds the transitions that some steps took, and fails at one that strayed from the chart.
    pub fn record<M: Statechart>(&mut self, steps: &[Step<M>]) -> Result<(), Mismatch> {
        steps.iter().try_for_each(|step| step.taken.clone().map(|taken| self.extend(taken)))
    }

    /// Whether a transition is in the set.
    pub fn contains(&self, transition: TransitionIx) -> bool {
        self.0.contains(&transition)
    }

    /// Those in the set, in the chart's order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = TransitionIx> {
        self.0.iter().copied()
    }

    /// The chart's transitions that are not in the set, each in a line of words.
    pub fn missing(&self, chart: &Chart) -> Vec<String> {
        let untaken = chart.transitions().filter(|&(id, _)| !self.contains(id));
        untaken.map(|(id, _)| chart.describe(id)).collect()
    }
}

impl Extend<TransitionIx> for Coverage {
    fn extend<I: IntoIterator<Item = TransitionIx>>(&mut self, transitions: I) {
        self.0.extend(transitions);
    }
}

impl FromIterator<TransitionIx> for Coverage {
    fn from_iter<I: IntoIterator<Item = TransitionIx>>(transitions: I) -> Self {
        Self(transitions.into_iter().collect())
    }
}
