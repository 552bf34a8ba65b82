//! A statechart as data.

use std::fmt;
use std::ops::Index;

use crate::Finding;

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

/// What a state does while it is active.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum StateKind {
    /// A leaf that waits for an input.
    Waiting,
    /// A leaf that goes on by itself.
    Automatic,
    /// A state that holds others, one of which is active.
    Super,
    /// A leaf that nothing leaves.
    Final,
    /// A state that holds regions, all of which are active.
    Parallel,
    /// A diamond, which is left at once by the first way out whose guard holds.
    Choice,
    /// Stands for the state directly inside its parent that was last active.
    ShallowHistory,
    /// Stands for the leaves inside its parent that were last active.
    DeepHistory,
}

impl StateKind {
    /// Whether it has states inside it.
    pub fn holds_others(self) -> bool {
        matches!(self, Self::Super | Self::Parallel)
    }

    pub(crate) fn is_history(self) -> bool {
        matches!(self, Self::ShallowHistory | Self::DeepHistory)
    }
}

/// The arrow from an initial marker, or from a history that has nothing to remember yet.
#[derive(Clone, Debug, Default)]
pub(crate) struct Start {
    /// None, if the chart has no such arrow.
    pub targets: Vec<StateIx>,
    pub effect: Option<String>,
}

/// A state.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct State {
    /// Its name, which no other state has.
    pub name: String,
    /// What it does while it is active.
    pub kind: StateKind,
    /// The state directly around it.
    pub parent: Option<StateIx>,
    /// What it is for: its doc comment.
    pub about: String,
    /// What the machine's users might call it.
    pub caption: Option<String>,
    /// The data that lives only as long as it does, each as `name: Type`.
    pub storage: Vec<String>,
    /// The function that takes its inputs, if it has any transitions.
    pub handler: Option<String>,
    /// What is done whenever it is entered.
    pub entry: Option<Behaviour>,
    /// What is done whenever it is exited.
    pub exit: Option<Behaviour>,
    /// Where it is first written.
    pub line: LineNumber,
    /// What it is headed, if not its name. That of a bare region or final marker is empty.
    pub(crate) label: Option<String>,
    /// Lines of prose for its box.
    pub(crate) descriptions: Vec<String>,
    pub(crate) start: Start,
}

/// An entry or exit action.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Behaviour {
    /// What it does.
    pub words: String,
    /// The function that does it.
    pub handler: String,
}

/// What sets a transition off.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trigger {
    /// An input of this kind.
    Event(String),
    /// Its source has been entered and waits for nothing; or has final states, and has reached them.
    Completion,
    /// This has come to be so. UML writes it `when (…)`.
    Change(String),
}

/// An arrow, or an internal transition.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Transition {
    /// The state that declares it.
    pub source: StateIx,
    /// What sets it off.
    pub trigger: Trigger,
    /// If it is a way out of a diamond, the first that is.
    pub choice: Option<TransitionIx>,
    /// When it may be taken.
    pub guard: Option<String>,
    /// What it does.
    pub effect: Option<String>,
    /// One, or several after a fork. An internal transition has none: it exits and enters nothing.
    pub targets: Vec<StateIx>,
    /// The requirements that it serves.
    pub cites: Vec<String>,
    /// The function that implements it.
    pub handler: String,
    /// Where it is written.
    pub line: LineNumber,
    /// The other sources of a join, which must be active too.
    pub(crate) joins: Vec<StateIx>,
    /// Whether it exits its source even on the way to a state inside it.
    pub(crate) is_external: bool,
}

// These three constructors, and the chart's, are for the macro.

impl State {
    #[doc(hidden)]
    pub fn new(name: &str, kind: StateKind, parent: Option<StateIx>) -> Self {
        Self {
            name: name.into(),
            kind,
            parent,
            about: String::new(),
            caption: None,
            storage: Vec::new(),
            handler: None,
            entry: None,
            exit: None,
            line: LineNumber::default(),
            label: None,
            descriptions: Vec::new(),
            start: Start::default(),
        }
    }

    /// What a diagram calls it.
    pub fn heading(&self) -> &str {
        self.label.as_deref().unwrap_or(&self.name)
    }
}

impl Behaviour {
    #[doc(hidden)]
    pub fn new(words: &str, handler: &str) -> Self {
        Self { words: words.into(), handler: handler.into() }
    }
}

impl Transition {
    #[doc(hidden)]
    pub fn new(source: StateIx, trigger: Trigger) -> Self {
        let (choice, guard, effect, targets, cites, handler, line, joins) = Default::default();
        let is_external = false;
        Self {
            source,
            trigger,
            choice,
            guard,
            effect,
            targets,
            cites,
            handler,
            line,
            joins,
            is_external,
        }
    }

    /// Its first target. In a declared machine that is the only one, and a leaf.
    pub fn target(&self) -> Option<StateIx> {
        self.targets.first().copied()
    }
}

impl Trigger {
    /// How an arrow's label begins. Completion is written as nothing.
    pub fn words(&self) -> Option<String> {
        match self {
            Self::Event(word) => Some(word.clone()),
            Self::Completion => None,
            Self::Change(condition) => Some(format!("when ({condition})")),
        }
    }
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
