//! The built-in scenarios, and which states and arrows each reaches.

use std::path::Path;
use std::sync::LazyLock;

use statechart::{Part, Statechart, TransitionIx};

use super::{Study, source};
use crate::Rule;
use crate::edition::Edition;
use crate::game::Tycoon;
use crate::notation::scenario::{BUILT_IN, BuiltIn};

/// A built-in scenario, with what it does.
#[derive(Debug)]
pub(crate) struct Exhibit {
    source: BuiltIn,
    pub title: String,
    pub rules: Vec<Rule>,
    /// The transition of each step.
    steps: Vec<Option<TransitionIx>>,
}

pub(crate) static CATALOGUE: LazyLock<Vec<Exhibit>> =
    LazyLock::new(|| BUILT_IN.iter().copied().filter_map(Exhibit::new).collect());

fn open(source: BuiltIn) -> Option<Study> {
    let scenario = source.scenario().ok()?;
    let edition = scenario.edition(Path::new("")).ok()?.unwrap_or_else(Edition::standard);
    Study::scenario(&scenario, edition).ok()
}

impl Exhibit {
    fn new(source: BuiltIn) -> Option<Self> {
        let scenario = source.scenario().ok()?;
        let steps = open(source)?.timeline()?.transitions().collect();
        Some(Self { source, title: scenario.title, rules: scenario.rules, steps })
    }

    pub fn open(&self) -> Option<Study> {
        open(self.source)
    }

    /// The first frame at which it has taken an arrow, or gone into a state, of Property Tycoon's.
    pub fn reaches(&self, part: Part) -> Option<usize> {
        let chart = Tycoon::chart();
        let does = |taken: TransitionIx| match part {
            Part::Transition(wanted) => taken == wanted,
            Part::State(state) => {
                chart[taken].target().is_some_and(|leaf| chart.is_within(leaf, state))
            }
        };
        Some(1 + self.steps.iter().position(|taken| taken.is_some_and(does))?)
    }

    /// The places in the [`CATALOGUE`] of those that reach a part: first the ones that are about
    /// its rules, and among equals the quickest.
    pub fn reaching(part: Part) -> Vec<usize> {
        let rules = source::rules(Tycoon::chart(), part);
        let rank = |(place, exhibit): (usize, &Self)| {
            let is_aside = !exhibit.rules.iter().any(|rule| rules.contains(rule));
            Some((is_aside, exhibit.reaches(part)?, place))
        };
        let mut ranked: Vec<_> = CATALOGUE.iter().enumerate().filter_map(rank).collect();
        ranked.sort_unstable();
        ranked.into_iter().map(|(.., place)| place).collect()
    }
}
