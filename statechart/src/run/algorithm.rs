//! The algorithm of the SCXML recommendation's appendix D, a microstep at a time. A function's
//! comment gives its name there.

use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::mem;

use crate::guard::{Directory, Test};
use crate::label::{DONE, Deed, deeds, takes};
use crate::{Behaviour, Chart, StateIx, StateKind, TransitionIx};

/// All that a running chart remembers.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Configuration {
    /// In document order, which is the order of entry.
    pub active: BTreeSet<StateIx>,
    history: BTreeMap<StateIx, Vec<StateIx>>,
    internal: VecDeque<String>,
    external: VecDeque<String>,
}

/// A set of transitions taken together.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Microstep {
    pub event: Option<String>,
    pub exited: Vec<StateIx>,
    pub taken: Vec<TransitionIx>,
    pub entered: Vec<StateIx>,
}

/// Says whether a switch is on.
pub(crate) type Switches<'a> = &'a mut dyn FnMut(&str) -> bool;

/// A chart, made ready to run.
#[derive(Debug)]
pub(crate) struct Interpreter<'a> {
    pub chart: &'a Chart,
    /// By transition.
    pub tests: Vec<Test>,
    pub triggers: Vec<Option<Cow<'a, str>>>,
    /// By state.
    pub in_turn: Vec<Vec<TransitionIx>>,
    states: Directory,
}

/// The states that a microstep enters, and the effects of the initial arrows that it follows.
#[derive(Default)]
struct Entry<'a> {
    states: BTreeSet<StateIx>,
    effects: Vec<(Option<StateIx>, &'a str)>,
}

impl Configuration {
    /// How many of its own events it has yet to hear. A very long one counts as several.
    pub fn backlog(&self) -> usize {
        self.internal.iter().chain(&self.external).map(|event| 1 + event.len() / 100).sum()
    }

    pub fn leaves(&self, chart: &Chart) -> Vec<StateIx> {
        self.active.iter().copied().filter(|&it| !chart[it].kind.holds_others()).collect()
    }

    /// Whether an outermost final state has been reached, after which nothing happens.
    pub fn is_over(&self, chart: &Chart) -> bool {
        self.active.first().is_some_and(|&outermost| chart[outermost].kind == StateKind::Final)
    }
}

impl<'a> Interpreter<'a> {
    pub fn new(chart: &'a Chart) -> Self {
        let triggers = chart.transitions().map(|(id, _)| chart.awaited(id)).collect();
        let in_turn = chart.states().map(|(id, _)| chart.in_turn(id)).collect();
        Self { chart, tests: chart.tests(), triggers, in_turn, states: chart.directory() }
    }

    /// `executeContent`. A deed that depends on a switch is only words.
    fn execute(&self, now: &mut Configuration, effect: Option<&str>) {
        for deed in effect.into_iter().flat_map(deeds) {
            match deed {
                Deed::Raise(event) => now.internal.push_back(event.to_owned()),
                Deed::Queue(event) => now.external.push_back(event.to_owned()),
                Deed::If(test, deed) => {
                    let (test, is_in) = (self.states.test(test), |it| now.active.contains(&it));
                    let holds = test.switches().is_empty() && test.holds(&is_in, &mut |_| false);
                    self.execute(now, holds.then_some(deed));
                }
                Deed::Words(_) => {}
            }
        }
    }

    fn perform(&self, now: &mut Configuration, action: &Option<Behaviour>) {
        self.execute(now, action.as_ref().map(|action| action.words.as_str()));
    }

    /// `interpret`, up to the first configuration.
    pub fn start(&self) -> (Configuration, Microstep) {
        let (mut now, mut entry) = (Configuration::default(), Entry::default());
        self.add_defaults(&now, None, &mut entry);
        self.execute(&mut now, self.chart.start(None).effect.as_deref());
        let entered = self.enter(&mut now, entry);
        (now, Microstep { entered, ..Microstep::default() })
    }

    /// One turn of `mainEventLoop`. There is none when the chart is at rest.
    pub fn go_on(&self, now: &mut Configuration, switches: Switches<'_>) -> Option<Microstep> {
        if now.is_over(self.chart) {
            return None;
        }
        let eventless = self.select(now, None, switches);
        if !eventless.is_empty() {
            return Some(self.take(now, None, eventless));
        }
        let event = now.internal.pop_front().or_else(|| now.external.pop_front())?;
        Some(self.hear(now, &event, switches))
    }

    /// The microstep for an event, which takes nothing if no state wants it.
    pub fn hear(&self, now: &mut Configuration, event: &str, switches: Switches<'_>) -> Microstep {
        let taken = self.select(now, Some(event), switches);
        self.take(now, Some(event.to_owned()), taken)
    }

    /// `selectTransitions` and `selectEventlessTransitions`.
    fn select(
        &self,
        now: &Configuration,
        event: Option<&str>,
        switches: Switches<'_>,
    ) -> Vec<TransitionIx> {
        let (mut enabled, mut asked) = (Vec::new(), vec![false; self.in_turn.len()]);
        for leaf in now.leaves(self.chart) {
            // A state that an earlier leaf has asked would give the same answer again.
            let unasked =
                self.chart.lineage(leaf).take_while(|it| !mem::replace(&mut asked[it.0], true));
            let mut ways = unasked.flat_map(|state| &self.in_turn[state.0]);
            let first = ways.find(|id| {
                let is_triggered = match (&self.triggers[id.0], event) {
                    (Some(trigger), Some(event)) => takes(trigger, event),
                    (trigger, event) => trigger.is_none() && event.is_none(),
                };
                is_triggered && self.tests[id.0].holds(&|it| now.active.contains(&it), switches)
            });
            enabled.extend(first);
        }
        self.without_conflicts(now, enabled)
    }

    /// `removeConflictingTransitions`. A transition exits all that is active inside its domain, so
    /// two exit sets meet just when one domain lies in the other.
    fn without_conflicts(
        &self,
        now: &Configuration,
        enabled: Vec<TransitionIx>,
    ) -> Vec<TransitionIx> {
        let chart = self.chart;
        let mut kept: Vec<(TransitionIx, Option<Domain>)> = Vec::new();
        for id in enabled {
            let domain = self.domain(now, id);
            let clashes = |other: Option<Domain>| {
                domain.zip(other).is_some_and(|(one, other)| one.meets(other, chart))
            };
            let outranks =
                |other: TransitionIx| is_inside(chart, chart[id].source, Some(chart[other].source));
            if kept.iter().all(|&(other, theirs)| !clashes(theirs) || outranks(other)) {
                kept.retain(|&(_, theirs)| !clashes(theirs));
                kept.push((id, domain));
            }
        }
        kept.into_iter().map(|(id, _)| id).collect()
    }

    /// `getTransitionDomain`. An internal transition has none.
    fn domain(&self, now: &Configuration, id: TransitionIx) -> Option<Domain> {
        let (chart, transition) = (self.chart, &self.chart[id]);
        transition.target()?;
        let targets = self.effective(now, &transition.targets);
        let around = chart.lineage(transition.source).skip(transition.is_external.into());
        let mut around = around.filter(|&state| chart[state].kind == StateKind::Super);
        Some(Domain(
            around.find(|&state| targets.iter().all(|&it| is_inside(chart, it, Some(state)))),
        ))
    }

    /// What a history stands for now.
    fn recalled(&self, now: &Configuration, history: StateIx) -> Vec<StateIx> {
        now.history.get(&history).cloned().unwrap_or_else(|| self.chart.first_time(history))
    }

    /// `getEffectiveTargetStates`.
    fn effective(&self, now: &Configuration, targets: &[StateIx]) -> Vec<StateIx> {
        let stands_for = |&target: &StateIx| match self.chart[target].kind.is_history() {
            true => self.effective(now, &self.recalled(now, target)),
            false => vec![target],
        };
        targets.iter().flat_map(stands_for).collect()
    }

    /// `microstep`.
    fn take(
        &self,
        now: &mut Configuration,
        event: Option<String>,
        taken: Vec<TransitionIx>,
    ) -> Microstep {
        let moves: Vec<_> =
            taken.iter().filter_map(|&id| Some((id, self.domain(now, id)?))).collect();
        let exited = self.exit(now, &moves);
        taken.iter().for_each(|&id| self.execute(now, self.chart[id].effect.as_deref()));
        let mut entry = Entry::default();
        for (id, Domain(domain)) in moves {
            self.add_targets(now, &self.chart[id].targets, domain, &mut entry);
        }
        Microstep { event, exited, taken, entered: self.enter(now, entry) }
    }

    /// `exitStates`.
    fn exit(&self, now: &mut Configuration, moves: &[(TransitionIx, Domain)]) -> Vec<StateIx> {
        let chart = self.chart;
        let is_exited =
            |&state: &StateIx| moves.iter().any(|(_, it)| is_inside(chart, state, it.0));
        let exited: Vec<_> = now.active.iter().rev().copied().filter(is_exited).collect();
        for &state in &exited {
            for (id, history) in chart.children(Some(state)).filter(|(_, it)| it.kind.is_history())
            {
                let is_kept = |&it: &StateIx| match history.kind == StateKind::DeepHistory {
                    true => !chart[it].kind.holds_others() && chart.is_within(it, state),
                    false => chart[it].parent == Some(state),
                };
                now.history.insert(id, now.active.iter().copied().filter(is_kept).collect());
            }
        }
        for state in &exited {
            self.perform(now, &chart[*state].exit);
            now.active.remove(state);
        }
        exited
    }

    /// `computeEntrySet` for one arrow, with `addAncestorStatesToEnter`.
    fn add_targets(
        &self,
        now: &Configuration,
        targets: &[StateIx],
        domain: Option<StateIx>,
        entry: &mut Entry<'a>,
    ) {
        let chart = self.chart;
        for &history in targets.iter().filter(|it| !now.history.contains_key(it)) {
            let effect =
                chart[history].start.effect.as_deref().filter(|_| chart[history].kind.is_history());
            entry.effects.extend(effect.map(|effect| (chart[history].parent, effect)));
        }
        let targets = self.effective(now, targets);
        targets.iter().for_each(|&target| self.add_with_insides(now, target, entry));
        for &target in &targets {
            for outer in chart.lineage(target).skip(1).take_while(|&it| Some(it) != domain) {
                entry.states.insert(outer);
                self.add_regions(now, outer, entry);
            }
        }
    }

    /// `addDescendantStatesToEnter`.
    fn add_with_insides(&self, now: &Configuration, state: StateIx, entry: &mut Entry<'a>) {
        entry.states.insert(state);
        self.add_regions(now, state, entry);
        if self.chart[state].kind == StateKind::Super {
            entry
                .effects
                .extend(self.chart[state].start.effect.as_deref().map(|it| (Some(state), it)));
            self.add_defaults(now, Some(state), entry);
        }
    }

    fn add_defaults(&self, now: &Configuration, parent: Option<StateIx>, entry: &mut Entry<'a>) {
        self.add_targets(now, &self.chart.defaults(parent), parent, entry);
    }

    /// Enters each region of a parallel state that nothing else has.
    fn add_regions(&self, now: &Configuration, state: StateIx, entry: &mut Entry<'a>) {
        if self.chart[state].kind == StateKind::Parallel {
            for region in self.chart.substates(Some(state)) {
                if !entry
                    .states
                    .range(region..)
                    .next()
                    .is_some_and(|&it| self.chart.is_within(it, region))
                {
                    self.add_with_insides(now, region, entry);
                }
            }
        }
    }

    /// `enterStates`.
    fn enter(&self, now: &mut Configuration, entry: Entry<'_>) -> Vec<StateIx> {
        let chart = self.chart;
        for &state in &entry.states {
            now.active.insert(state);
            self.perform(now, &chart[state].entry);
            let effects = entry.effects.iter().filter(|(after, _)| *after == Some(state));
            effects.for_each(|&(_, effect)| self.execute(now, Some(effect)));
            if chart[state].kind == StateKind::Final {
                let around = chart.lineage(state).skip(1).take(2);
                let done: Vec<_> = around.take_while(|&it| self.is_done(now, it)).collect();
                now.internal.extend(done.into_iter().map(|it| format!("{DONE}{}", chart[it].name)));
            }
        }
        entry.states.into_iter().collect()
    }

    /// `isInFinalState`.
    fn is_done(&self, now: &Configuration, state: StateIx) -> bool {
        let mut inside = self.chart.substates(Some(state));
        match self.chart[state].kind == StateKind::Parallel {
            true => inside.all(|region| self.is_done(now, region)),
            false => {
                inside.any(|it| self.chart[it].kind == StateKind::Final && now.active.contains(&it))
            }
        }
    }
}

/// The innermost state that a transition stays inside, or with `None` the whole chart.
#[derive(Clone, Copy)]
struct Domain(Option<StateIx>);

impl Domain {
    fn meets(self, other: Self, chart: &Chart) -> bool {
        self.0.zip(other.0).is_none_or(|(a, b)| chart.is_within(a, b) || chart.is_within(b, a))
    }
}

/// `isDescendant`.
fn is_inside(chart: &Chart, inner: StateIx, outer: Option<StateIx>) -> bool {
    outer.is_none_or(|outer| inner != outer && chart.is_within(inner, outer))
}
