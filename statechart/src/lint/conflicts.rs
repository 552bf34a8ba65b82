//! Arrows that get in one another's way, or never let the chart rest.

use std::collections::HashMap;

use super::{Kind, Lint};
use crate::guard::is_else;
use crate::label::stem;
use crate::{Part, StateIx, StateKind, TransitionIx};

impl Lint<'_> {
    fn is_certain(&self, id: TransitionIx) -> bool {
        self.tests[id.0].is_certain()
    }

    pub(super) fn check_conflicts(&mut self, state: StateIx) {
        let chart = self.chart;
        let ways = chart.in_turn(state);
        if chart[state].kind == StateKind::Choice {
            return;
        }
        let at_once = ways.iter().copied().find(|&it| {
            self.is_certain(it) && chart.awaited(it).is_none() && chart[it].target().is_some()
        });
        let inner = chart
            .transitions()
            .filter(|(_, it)| at_once.is_some() && chart.is_within(it.source, state));
        let starved = inner.map(|(id, _)| id).find(|&it| chart.event(it).is_some());
        if let Some((first, starved)) = at_once.zip(starved) {
            let message = format!(
                "“{}” has no trigger, so it is taken at once and “{}” never can be. Give it a trigger or a guard.",
                chart.describe(first),
                chart.describe(starved)
            );
            self.report(Part::Transition(first), Kind::Conflict, message);
        }
        // The places of the arrows so far, by the stems of their triggers.
        let mut earlier = HashMap::<_, Vec<usize>>::new();
        for (place, &later) in ways.iter().enumerate() {
            let hides = |&place: &usize| {
                let it = ways[place];
                (self.is_certain(it) || self.tests[it.0] == self.tests[later.0])
                    && (chart[it].line, &chart[it].targets)
                        != (chart[later].line, &chart[later].targets)
            };
            let own =
                chart.awaited(later).map(|it| stem(&it).replace(' ', "_")).unwrap_or_default();
            let prefixes =
                own.match_indices('.').map(|(end, _)| &own[..end]).filter(|it| !it.is_empty());
            let rivals = prefixes.chain([own.as_str()]).chain((!own.is_empty()).then_some("*"));
            let first = rivals.filter_map(|it| earlier.get(it)?.iter().copied().find(hides)).min();
            earlier.entry(own).or_default().push(place);
            if let Some(first) = first.map(|place| ways[place]) {
                let message = format!(
                    "“{}” conflicts with “{}” on line {}, which always wins. Give them different guards, or delete one.",
                    chart.describe(later),
                    chart.describe(first),
                    chart[first].line
                );
                self.report(Part::Transition(later), Kind::Conflict, message);
            }
        }
    }

    pub(super) fn check_choice(&mut self, state: StateIx) {
        let (chart, name) = (self.chart, &self.chart[state].name);
        if chart[state].kind != StateKind::Choice {
            return;
        }
        let ways = chart.in_turn(state);
        let is_open = |it: &&TransitionIx| self.is_certain(**it);
        let is_repeated = |(place, it): (usize, &TransitionIx)| {
            ways[..place].iter().any(|other| self.tests[other.0] == self.tests[it.0])
        };
        let unguarded_first =
            ways.split_last().and_then(|(_, earlier)| earlier.iter().find(is_open));
        let message = match unguarded_first {
            _ if ways.len() < 2 => format!(
                "The choice {name} has nothing to choose between. Give it two ways out or more, each with a [guard]."
            ),
            Some(&open) if !is_else(chart[open].guard.as_deref()) => format!(
                "“{}” has no guard, so the choice always takes it. Give it a [guard], or write [else].",
                chart.describe(open)
            ),
            _ if ways.iter().enumerate().any(is_repeated) => format!(
                "Two ways out of the choice {name} have the same guard. Change one of them."
            ),
            _ => return,
        };
        self.report(Part::State(state), Kind::BadChoice, message);
    }

    /// Two regions cannot both be left, for different places, on one event.
    pub(super) fn check_regions(&mut self) {
        let chart = self.chart;
        let mut first_out = HashMap::new();
        for (id, transition) in chart.transitions() {
            let Some((event, target)) = chart.event(id).zip(transition.target()) else { continue };
            let left = chart.lineage(transition.source).filter(|&it| chart.is_region(it));
            let left = left.filter_map(|region| Some((chart[region].parent?, region)));
            for (parallel, region) in left.filter(|&(it, _)| !chart.is_within(target, it)) {
                if !self.is_certain(id) {
                    continue;
                }
                let (first, theirs) = *first_out.entry((parallel, event)).or_insert((id, region));
                if theirs != region && chart[first].targets != transition.targets {
                    let message = format!(
                        "“{}” conflicts with “{}” on line {}: both leave {}, and only one can. Draw one arrow from {3} itself.",
                        chart.describe(id),
                        chart.describe(first),
                        chart[first].line,
                        chart[parallel].name
                    );
                    self.report(Part::Transition(id), Kind::Conflict, message);
                }
            }
        }
    }

    /// The arrow that a leaf is sure to take at once, and the leaf that it is sure to lead to.
    fn next_at_once(
        &self,
        leaf: StateIx,
        eventless: &[Option<TransitionIx>],
    ) -> Option<(TransitionIx, StateIx)> {
        let chart = self.chart;
        let first =
            chart.lineage(leaf).find_map(|it| eventless[it.0]).filter(|&it| self.is_certain(it))?;
        let target = chart[first].target().unwrap_or(leaf);
        let inward = std::iter::successors(Some(target), |&it| {
            chart.defaults(Some(it)).first().copied().filter(|_| chart[it].kind.holds_others())
        });
        Some((first, inward.last().filter(|&it| !chart[it].kind.is_history())?))
    }

    pub(super) fn check_loops(&mut self) {
        let (chart, mut walked) = (self.chart, HashMap::new());
        let first = |(id, _)| chart.in_turn(id).into_iter().find(|&it| chart.awaited(it).is_none());
        let eventless: Vec<_> = chart.states().map(first).collect();
        let leaves = self.reached.iter().copied().filter(|&it| !self.chart[it].kind.holds_others());
        for start in leaves.collect::<Vec<_>>() {
            let (mut here, mut way) = (start, Vec::new());
            while let Some((arrow, next)) =
                self.next_at_once(here, &eventless).filter(|_| !walked.contains_key(&here))
            {
                walked.insert(here, start);
                way.push(here);
                if walked.get(&next) == Some(&start) {
                    let round: Vec<_> =
                        way.iter().copied().skip_while(|&it| it != next).take(8).collect();
                    let message = format!(
                        "The chart goes round {} for ever, without waiting. Give one of those arrows a trigger.",
                        self.chart.names(&round)
                    );
                    self.report(Part::Transition(arrow), Kind::Loop, message);
                }
                here = next;
            }
        }
    }
}
