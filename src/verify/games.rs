//! The games that are verified. Another joins by adding itself to [`GAMES`].

use statechart::{Chart, Statechart};

use super::evidence::Evidence;
use super::model::{Checkable, MODELS};
use super::trials;
use crate::Rule;
use crate::game::Tycoon;
use crate::notation::scenario::BUILT_IN;

/// A game, and how to find out whether it keeps its rules.
pub(super) struct Verified {
    /// Its models must between them take every transition.
    pub chart: fn() -> &'static Chart,
    /// Whether a rule is one of its own, each of which must have evidence.
    pub has_rule: fn(Rule) -> bool,
    /// Runs its scenarios and trials.
    pub evidence: fn() -> Vec<Evidence>,
    pub models: fn() -> Vec<&'static dyn Checkable>,
}

pub(super) const GAMES: &[Verified] = &[TYCOON, super::bunco::BUNCO];

const TYCOON: Verified = Verified {
    chart: Tycoon::chart,
    has_rule: |rule| rule < Rule::Bunco1,
    evidence: || BUILT_IN.iter().copied().map(Evidence::of_scenario).chain(trials::all()).collect(),
    models: || MODELS.iter().map(|model| model as _).collect(),
};
