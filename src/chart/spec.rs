//! A chart tied to a real machine: how one is declared, and how a step is held against it.

use std::fmt::Debug;

use super::diagram::Layout;
use super::{
    Behaviour, Chart, Coverage, SourceFile, State, StateIx, StateKind, Transition, TransitionIx,
};
use crate::Rule;

/// A machine that a chart can specify.
pub(crate) trait Charted {
    /// Its states, leaf or not. `Debug` gives their names.
    type State: Copy + Eq + Debug;
    /// The kinds of input.
    type Trigger: Copy + Eq;
    type Input;

    /// The active leaf.
    fn leaf(&self) -> Self::State;

    /// The kind of an input; nothing, if the machine turns it away before any state sees it.
    fn trigger(&self, input: &Self::Input) -> Option<Self::Trigger>;

    /// A trigger's word on an arrow. Completion has none.
    fn word(trigger: Self::Trigger) -> Option<&'static str>;
}

/// A guard, judged on the machine as it is before the step.
type Predicate<M> = fn(&M, &<M as Charted>::Input) -> bool;

/// A [`Chart`] with a predicate for each guard.
pub(crate) struct Spec<M: Charted> {
    chart: Chart,
    /// In step with the chart's states.
    states: Vec<M::State>,
    /// For each state, the transitions that leave it.
    leaving: Vec<Vec<(M::Trigger, TransitionIx)>>,
    /// In step with the chart's transitions.
    guards: Vec<Predicate<M>>,
}

/// What the real machine was seen to do with an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Seen<S> {
    Refused,
    /// The state whose handler took it, and the last state entered, if any was.
    Handled {
        by: S,
        target: Option<S>,
    },
}

/// A way in which a machine and its chart disagree.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub(crate) enum Mismatch {
    #[error("the guards of `{0}` and `{1}` overlap")]
    Overlap(String, String),
    #[error("the chart declares {declared}, but the machine's step was {seen}")]
    Strayed { declared: String, seen: String },
}

impl<M: Charted> Spec<M> {
    /// A chart with no states yet, whose handlers are in these [`source_files`](super::source_files).
    pub fn new(title: &'static str, sources: &'static [SourceFile]) -> Self {
        let (states, transitions) = (Vec::new(), Vec::new());
        let chart = Chart {
            title,
            states,
            transitions,
            initial: StateIx(0),
            sources,
            layout: Layout::default(),
        };
        Self { chart, states: Vec::new(), leaving: Vec::new(), guards: Vec::new() }
    }

    /// Declares a state, after the state around it.
    pub fn state(
        &mut self,
        state: M::State,
        kind: StateKind,
        parent: Option<M::State>,
        about: &'static str,
    ) -> &mut State {
        let (name, parent) = (format!("{state:?}"), parent.map(|parent| self.index(parent)));
        let (handler, storage, entry, exit) = (None, None, None, None);
        self.states.push(state);
        self.leaving.push(Vec::new());
        self.chart.states.push(State { name, kind, parent, about, handler, storage, entry, exit });
        &mut self.chart.states[self.states.len() - 1]
    }

    /// Declares the leaf in which the machine starts.
    pub fn start_in(&mut self, leaf: M::State) {
        self.chart.initial = self.index(leaf);
    }

    /// Declares a transition. Until told otherwise, it is internal, has no guard, and is
    /// implemented by its source's handler.
    pub fn on(
        &mut self,
        source: M::State,
        trigger: M::Trigger,
        rules: &'static [Rule],
    ) -> Declaring<'_, M> {
        let (source, id) = (self.index(source), TransitionIx(self.guards.len()));
        assert!(id.0 < Coverage::CAPACITY, "the chart has too many transitions");
        self.leaving[source.0].push((trigger, id));
        self.guards.push(|_, _| true);
        self.chart.transitions.push(Transition {
            source,
            trigger: M::word(trigger),
            guard: None,
            effect: None,
            target: None,
            rules,
            handler: self.chart[source].handler.expect("a transition's source has a handler"),
        });
        Declaring { spec: self, id }
    }

    pub fn chart(&self) -> &Chart {
        &self.chart
    }

    pub(super) fn layout(&mut self) -> &mut Layout {
        &mut self.chart.layout
    }

    /// A state's place in the chart.
    pub fn index(&self, state: M::State) -> StateIx {
        let found = self.states.iter().position(|&declared| declared == state);
        StateIx(found.expect("a state is declared before it is used"))
    }

    /// The one transition that the chart says this input takes. With none, it is to be refused.
    pub fn enabled(&self, machine: &M, input: &M::Input) -> Result<Option<TransitionIx>, Mismatch> {
        let Some(trigger) = machine.trigger(input) else { return Ok(None) };
        let active = self.chart.lineage(self.index(machine.leaf()));
        let mut enabled = active
            .flat_map(|state| &self.leaving[state.0])
            .filter(|(on, id)| *on == trigger && self.guards[id.0](machine, input))
            .map(|&(_, id)| id);
        match (enabled.next(), enabled.next()) {
            (Some(one), Some(other)) => {
                Err(Mismatch::Overlap(self.chart.describe(one), self.chart.describe(other)))
            }
            (only, _) => Ok(only),
        }
    }

    /// Holds what the machine did against what was [`enabled`](Self::enabled) before it did so.
    pub fn confirm(
        &self,
        enabled: Option<TransitionIx>,
        seen: Seen<M::State>,
    ) -> Result<Option<TransitionIx>, Mismatch> {
        let declared = enabled.map_or(Seen::Refused, |id| Seen::Handled {
            by: self.states[self.chart[id].source.0],
            target: self.chart[id].target.map(|target| self.states[target.0]),
        });
        if declared == seen {
            return Ok(enabled);
        }
        Err(Mismatch::Strayed {
            declared: enabled
                .map_or("a refusal".to_owned(), |id| format!("`{}`", self.chart.describe(id))),
            seen: match seen {
                Seen::Refused => "a refusal".to_owned(),
                Seen::Handled { by, target: None } => format!("internal to {by:?}"),
                Seen::Handled { by, target: Some(target) } => format!("{by:?} → {target:?}"),
            },
        })
    }
}

impl State {
    pub fn handled_by(&mut self, handler: &'static str) -> &mut Self {
        self.handler = Some(handler);
        self
    }

    pub fn stores(&mut self, words: &'static str) -> &mut Self {
        self.storage = Some(words);
        self
    }

    pub fn on_entry(&mut self, words: &'static str, handler: &'static str) -> &mut Self {
        self.entry = Some(Behaviour { words, handler });
        self
    }

    pub fn on_exit(&mut self, words: &'static str, handler: &'static str) -> &mut Self {
        self.exit = Some(Behaviour { words, handler });
        self
    }
}

/// The transition that is being declared.
pub(crate) struct Declaring<'a, M: Charted> {
    spec: &'a mut Spec<M>,
    id: TransitionIx,
}

impl<M: Charted> Declaring<'_, M> {
    fn transition(&mut self) -> &mut Transition {
        &mut self.spec.chart.transitions[self.id.0]
    }

    /// Its guard, in words and as a predicate.
    pub fn when(mut self, words: &'static str, predicate: Predicate<M>) -> Self {
        self.transition().guard = Some(words);
        self.spec.guards[self.id.0] = predicate;
        self
    }

    /// Its effect.
    pub fn does(mut self, words: &'static str) -> Self {
        self.transition().effect = Some(words);
        self
    }

    /// Its target, which is a leaf.
    pub fn to(mut self, target: M::State) -> Self {
        self.transition().target = Some(self.spec.index(target));
        self
    }

    /// The function that implements it, where the source's handler only passes it on.
    pub fn by(mut self, handler: &'static str) -> Self {
        self.transition().handler = handler;
        self
    }
}
