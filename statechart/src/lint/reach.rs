//! States that cannot be entered, or cannot be left.

use std::collections::BTreeSet;

use super::{Finding, Kind, Lint};
use crate::{Part, StateIx, StateKind};

impl Lint<'_> {
    /// Follows every arrow from the start, whatever its guard, and checks that each state that is
    /// entered as a whole says where it begins.
    pub(super) fn reach(&mut self) {
        let chart = self.chart;
        let (mut arrows, mut defaulted) = (vec![chart.defaults(None)], BTreeSet::new());
        if chart.start(None).targets.is_empty() {
            let first = &chart[arrows[0][0]];
            let message = format!(
                "Nothing says where the chart starts. Add “[*] --> {}”, or name another state.",
                first.name
            );
            self.findings.push(Finding::new(first.line, Kind::NoInitial, message));
        }
        while let Some(targets) = arrows.pop() {
            let way: BTreeSet<_> = targets.iter().flat_map(|&it| chart.lineage(it)).collect();
            for &state in &way {
                if self.reached.insert(state) {
                    arrows.extend(chart.leaving(state).map(|(_, it)| it.targets.clone()));
                }
            }
            let parallels = way.iter().filter(|&&it| chart[it].kind == StateKind::Parallel);
            let regions =
                parallels.flat_map(|&it| chart.substates(Some(it))).filter(|it| !way.contains(it));
            for state in targets.iter().copied().chain(regions).filter(|&it| defaulted.insert(it)) {
                let (kind, start) = (chart[state].kind, &chart[state].start.targets);
                arrows.push(match start.is_empty() {
                    true if kind.is_history() => Vec::from_iter(chart[state].parent),
                    true if kind == StateKind::Super => chart.defaults(Some(state)),
                    _ => start.clone(),
                });
                arrows.push(vec![state]);
            }
        }
        for state in defaulted {
            if chart[state].kind == StateKind::Super && chart[state].start.targets.is_empty() {
                let (name, first) = (&chart[state].name, chart.names(&chart.defaults(Some(state))));
                let message = format!(
                    "{name} is entered, but nothing says where it starts. Add “[*] --> {first}” inside it, or name another state."
                );
                self.report(Part::State(state), Kind::NoInitial, message);
            }
        }
    }

    pub(super) fn check_ways(&mut self, id: StateIx) {
        let (state, name) = (&self.chart[id], &self.chart[id].name);
        let is_bare_marker = state.kind == StateKind::Final && state.heading().is_empty();
        if !self.reached.contains(&id) {
            if !is_bare_marker && state.parent.is_none_or(|parent| self.reached.contains(&parent)) {
                let message = format!(
                    "{name} can never be reached. Draw an arrow to it from a state that can, or delete it."
                );
                self.report(Part::State(id), Kind::Unreachable, message);
            }
        } else if state.kind == StateKind::Waiting && !self.has_a_way_out(id) {
            let message = format!(
                "Nothing leaves {name}. Draw an arrow from it, or make it a final state with “{name} --> [*]”."
            );
            self.report(Part::State(id), Kind::DeadEnd, message);
        }
    }

    /// Whether a leaf has an arrow of its own, inherits one, or is left when another region is.
    fn has_a_way_out(&self, leaf: StateIx) -> bool {
        let chart = self.chart;
        let own = |state| {
            let can_finish = chart.can_finish(state);
            chart.leaving(state).any(|(_, it)| {
                state == leaf
                    || (it.target().is_some() && it.trigger != crate::Trigger::Completion)
                    || !can_finish
            })
        };
        let mut regions = chart.lineage(leaf).filter(|&it| chart.is_region(it));
        let is_left_for_it = |region: StateIx| {
            let parallel = chart[region].parent.unwrap_or(region);
            chart.transitions().any(|(_, it)| {
                chart.is_within(it.source, parallel)
                    && !chart.is_within(it.source, region)
                    && it.targets.iter().any(|&target| !chart.is_within(target, parallel))
            })
        };
        chart.is_region(leaf) || chart.lineage(leaf).any(own) || regions.any(is_left_for_it)
    }
}
