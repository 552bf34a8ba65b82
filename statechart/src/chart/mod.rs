//! A statechart as data.

mod state;
mod transition;

use std::fmt;
use std::ops::Index;

use crate::Finding;
pub(crate) use state::Start;
pub use state::{Behaviour, State, StateKind};
pub use transition::{Transition, Trigger};

/// The states of a machine, their nesting, and the transitions between them.
#[derive(Clone, Debug)]
pub struct Chart {
    title: String,
    states: Vec<State>,
    transitions: Vec<Transition>,
    start: Start,
    /// For each state, the first that comes after all those inside it.
    ends: Vec<StateIx>,
    /// For each state, the transitions that it declares.
    ways_out: Vec<Vec<TransitionIx>>,
    /// Whether it is the chart of a declared machine, whose automatic steps are inputs too.
    pub(crate) is_declared: bool,
    /// What was noticed while it was read.
    pub(crate) findings: Vec<Finding>,
}

/// A line of the text that a chart was read from, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct LineNumber(pub usize);

impl Default for LineNumber {
    fn default() -> Self {
        Self(1)
    }
}

impl fmt::Display for LineNumber {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A state's place in its chart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct StateIx(pub usize);

/// A transition's place in its chart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TransitionIx(pub usize);

/// Something in a chart that a reader can point at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    /// A state.
    State(StateIx),
    /// A transition.
    Transition(TransitionIx),
}

impl Chart {
    /// The chart of a machine that starts in this leaf.
    #[doc(hidden)]
    pub fn new(
        title: &str,
        mut states: Vec<State>,
        transitions: Vec<Transition>,
        initial: StateIx,
    ) -> Self {
        let mut inner = initial;
        while let Some(outer) = states[inner.0].parent {
            states[outer.0].start.targets = vec![inner];
            inner = outer;
        }
        let start = Start { targets: vec![inner], effect: None };
        Self { is_declared: true, ..Self::of(title, states, transitions, start) }
    }

    /// Each state is followed at once by those inside it.
    pub(crate) fn of(
        title: &str,
        states: Vec<State>,
        transitions: Vec<Transition>,
        start: Start,
    ) -> Self {
        let mut ends: Vec<_> = (1..=states.len()).map(StateIx).collect();
        for (index, state) in states.iter().enumerate().rev() {
            if let Some(StateIx(parent)) = state.parent {
                ends[parent] = ends[parent].max(ends[index]);
            }
        }
        let mut ways_out = vec![Vec::new(); states.len()];
        for (index, transition) in transitions.iter().enumerate() {
            ways_out[transition.source.0].push(TransitionIx(index));
        }
        let (title, is_declared, findings) = (title.into(), false, Vec::new());
        Self { title, states, transitions, start, ends, ways_out, is_declared, findings }
    }

    /// The same chart with each transition changed, in anything but its source.
    pub fn with_transitions(&self, mut change: impl FnMut(TransitionIx, &mut Transition)) -> Self {
        let mut chart = self.clone();
        let numbered = chart.transitions.iter_mut().enumerate();
        numbered.for_each(|(index, transition)| change(TransitionIx(index), transition));
        chart
    }

    /// What it is a chart of.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The arrow by which a state, or with `None` the chart, is entered when no state inside it is named.
    pub(crate) fn start(&self, parent: Option<StateIx>) -> &Start {
        parent.map_or(&self.start, |parent| &self[parent].start)
    }

    /// Where that arrow leads. Without one, it is to the first state.
    pub(crate) fn defaults(&self, parent: Option<StateIx>) -> Vec<StateIx> {
        match &self.start(parent).targets[..] {
            [] => self.substates(parent).take(1).collect(),
            targets => targets.to_vec(),
        }
    }

    /// Where a history leads while it has nothing to remember: by its own arrow, or else its parent's.
    pub(crate) fn first_time(&self, history: StateIx) -> Vec<StateIx> {
        let parent = self[history].parent;
        let is_beside = |it: &StateIx| self[*it].kind.is_history() && self[*it].parent == parent;
        match (&self[history].start.targets[..], self.defaults(parent)) {
            ([], usual) if usual.iter().any(is_beside) => self.substates(parent).take(1).collect(),
            ([], usual) => usual,
            (own, _) => own.to_vec(),
        }
    }

    /// Every state, in the order of the declaration.
    pub fn states(&self) -> impl ExactSizeIterator<Item = (StateIx, &State)> + Clone {
        self.states.iter().enumerate().map(|(index, state)| (StateIx(index), state))
    }

    /// Every transition, in the order of their sources.
    pub fn transitions(
        &self,
    ) -> impl ExactSizeIterator<Item = (TransitionIx, &Transition)> + Clone {
        self.transitions.iter().enumerate().map(|(index, arrow)| (TransitionIx(index), arrow))
    }

    /// Every state, and then every transition.
    pub fn parts(&self) -> impl Iterator<Item = Part> {
        let states = self.states().map(|(id, _)| Part::State(id));
        states.chain(self.transitions().map(|(id, _)| Part::Transition(id)))
    }

    /// The state with this name, in any case.
    pub fn state_named(&self, name: &str) -> Option<StateIx> {
        self.states().find(|(_, state)| state.name.eq_ignore_ascii_case(name)).map(|(id, _)| id)
    }

    /// The states directly inside one, or with `None` the outermost.
    pub fn children(&self, parent: Option<StateIx>) -> impl Iterator<Item = (StateIx, &State)> {
        let first = parent.map_or(StateIx(0), |StateIx(parent)| StateIx(parent + 1));
        let end = parent.map_or(StateIx(self.states.len()), |parent| self.ends[parent.0]);
        let siblings = std::iter::successors(Some(first), |it| self.ends.get(it.0).copied());
        siblings.take_while(move |&it| it < end).map(|it| (it, &self[it]))
    }

    /// The children that can be active, which a history cannot.
    pub(crate) fn substates(&self, parent: Option<StateIx>) -> impl Iterator<Item = StateIx> {
        self.children(parent).filter(|(_, state)| !state.kind.is_history()).map(|(id, _)| id)
    }

    /// Whether a state is directly inside a parallel one.
    pub(crate) fn is_region(&self, state: StateIx) -> bool {
        self[state].parent.is_some_and(|parent| self[parent].kind == StateKind::Parallel)
    }

    /// Whether a state has the final states inside it that make it done.
    pub(crate) fn can_finish(&self, state: StateIx) -> bool {
        let mut inside = self.substates(Some(state));
        match self[state].kind == StateKind::Parallel {
            true => inside.all(|region| self.can_finish(region)),
            false => inside.any(|inner| self[inner].kind == StateKind::Final),
        }
    }

    /// The transitions that a state declares itself, without those that it inherits.
    pub fn leaving(&self, source: StateIx) -> impl Iterator<Item = (TransitionIx, &Transition)> {
        self.ways_out[source.0].iter().map(|&id| (id, &self[id]))
    }

    /// How many states lie around one.
    pub fn depth(&self, state: StateIx) -> usize {
        self.lineage(state).count() - 1
    }

    /// The state and those around it, innermost first.
    pub fn lineage(&self, state: StateIx) -> impl Iterator<Item = StateIx> + Clone {
        std::iter::successors(Some(state), |&inner| self[inner].parent)
    }

    /// Whether `inner` is `outer`, or lies inside it at any depth.
    pub fn is_within(&self, inner: StateIx, outer: StateIx) -> bool {
        (outer..self.ends[outer.0]).contains(&inner)
    }

    /// Whether a transition has an effect, and can exit a state that has an exit action. statig
    /// runs the effect first and UML the exit action, so there a diagram has to say which is meant.
    pub fn has_effect_before_exit(&self, transition: TransitionIx) -> bool {
        let Transition { source, effect, .. } = &self[transition];
        let is_exited = |state, target| {
            (self.is_within(*source, state) || self.is_within(state, *source))
                && (state == target || !self.is_within(target, state))
        };
        let acts =
            |target| self.states().any(|(id, it)| it.exit.is_some() && is_exited(id, target));
        self.is_declared && effect.is_some() && self[transition].target().is_some_and(acts)
    }
}

impl Index<StateIx> for Chart {
    type Output = State;

    fn index(&self, state: StateIx) -> &State {
        &self.states[state.0]
    }
}

impl Index<TransitionIx> for Chart {
    type Output = Transition;

    fn index(&self, transition: TransitionIx) -> &Transition {
        &self.transitions[transition.0]
    }
}
