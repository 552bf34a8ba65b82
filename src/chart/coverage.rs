//! Which transitions have been taken.

use std::ops::BitOrAssign;

use super::{Chart, TransitionIx};

/// A set of one chart's transitions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Coverage(u128);

impl Coverage {
    /// The most transitions that a chart can have.
    pub const CAPACITY: usize = u128::BITS as usize;

    pub fn insert(&mut self, transition: TransitionIx) {
        self.0 |= 1 << transition.0;
    }

    pub fn contains(self, transition: TransitionIx) -> bool {
        self.0 >> transition.0 & 1 == 1
    }

    pub fn count(self) -> usize {
        self.0.count_ones() as usize
    }

    pub fn iter(self) -> impl Iterator<Item = TransitionIx> {
        (0..Self::CAPACITY).map(TransitionIx).filter(move |&id| self.contains(id))
    }

    /// The chart's transitions that are not in the set.
    pub fn missing(self, chart: &Chart) -> impl Iterator<Item = TransitionIx> {
        chart.transitions().map(|(id, _)| id).filter(move |&id| !self.contains(id))
    }
}

impl BitOrAssign for Coverage {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl FromIterator<TransitionIx> for Coverage {
    fn from_iter<I: IntoIterator<Item = TransitionIx>>(transitions: I) -> Self {
        let mut coverage = Self::default();
        transitions.into_iter().for_each(|transition| coverage.insert(transition));
        coverage
    }
}
