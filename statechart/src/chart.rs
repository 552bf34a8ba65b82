//! A statechart as data.

use std::ops::Index;

/// The states of a machine, their nesting, and the transitions between them.
#[derive(Clone, Debug)]
pub struct Chart {
    title: String,
    states: Vec<State>,
    transitions: Vec<Transition>,
    initial: StateIx,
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
    /// A state that holds others.
    Super,
    /// A leaf that nothing leaves.
    Final,
}

/// A state.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct State {
    /// Its name, which is an identifier.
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
    /// Its source has been entered, and waits for nothing.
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
    /// A leaf. An internal transition has none: it exits nothing and enters nothing.
    pub target: Option<StateIx>,
    /// The requirements that it serves.
    pub cites: Vec<String>,
    /// The function that implements it.
    pub handler: String,
}

// These three constructors, and the chart's, are for the macro.

impl State {
    #[doc(hidden)]
    pub fn new(name: &str, kind: StateKind, parent: Option<StateIx>) -> Self {
        let (about, caption, storage, handler, entry, exit) = Default::default();
        Self { name: name.into(), kind, parent, about, caption, storage, handler, entry, exit }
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
        let (choice, guard, effect, target, cites, handler) = Default::default();
        Self { source, trigger, choice, guard, effect, target, cites, handler }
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
    /// Each state is followed at once by those inside it.
    #[doc(hidden)]
    pub fn new(
        title: &str,
        states: Vec<State>,
        transitions: Vec<Transition>,
        initial: StateIx,
    ) -> Self {
        Self { title: title.into(), states, transitions, initial }
    }

    /// What it is a chart of.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The leaf in which the machine starts.
    pub fn initial(&self) -> StateIx {
        self.initial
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
        self.states().filter(move |(_, state)| state.parent == parent)
    }

    /// The transitions that a state declares itself, without those that it inherits.
    pub fn leaving(&self, source: StateIx) -> impl Iterator<Item = (TransitionIx, &Transition)> {
        self.transitions().filter(move |(_, transition)| transition.source == source)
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
        self.lineage(inner).any(|state| state == outer)
    }

    /// Whether a transition has an effect, and can exit a state that has an exit action. statig
    /// runs the effect first and UML the exit action, so there a diagram has to say which is meant.
    pub fn has_effect_before_exit(&self, transition: TransitionIx) -> bool {
        let Transition { source, target, effect, .. } = &self[transition];
        let is_exited = |state, target| {
            (self.is_within(*source, state) || self.is_within(state, *source))
                && (state == target || !self.is_within(target, state))
        };
        let acts =
            |target| self.states().any(|(id, it)| it.exit.is_some() && is_exited(id, target));
        effect.is_some() && target.is_some_and(acts)
    }

    /// `trigger`, `[guard]` and `/ effect`, less those that a transition lacks.
    pub(crate) fn label_parts(&self, id: TransitionIx) -> Vec<String> {
        let guard = self[id].guard.as_ref().map(|guard| format!("[{guard}]"));
        let effect = self[id].effect.as_ref().map(|effect| format!("/ {effect}"));
        let order = self.has_effect_before_exit(id).then(|| "{before exit}".to_owned());
        [self[id].trigger.words(), guard, effect, order].into_iter().flatten().collect()
    }

    /// A state's entry and exit actions and its internal transitions, each in the parts of its label.
    pub(crate) fn compartment(&self, id: StateIx) -> Vec<(Part, Vec<String>)> {
        let actions = [("entry", &self[id].entry), ("exit", &self[id].exit)].into_iter();
        let actions = actions.filter_map(|(when, action)| {
            Some((Part::State(id), vec![format!("{when} / {}", action.as_ref()?.words)]))
        });
        let internal = self.leaving(id).filter(|(_, arrow)| arrow.target.is_none());
        actions
            .chain(internal.map(|(id, _)| (Part::Transition(id), self.label_parts(id))))
            .collect()
    }

    /// A transition in one line, as `Locked → Unlocked: coin [enough]`.
    pub fn describe(&self, transition: TransitionIx) -> String {
        let source = &self[self[transition].source].name;
        let ends = match self[transition].target {
            Some(target) => format!("{source} → {}", self[target].name),
            None => source.clone(),
        };
        match self.label_parts(transition).join(" ") {
            label if label.is_empty() => ends,
            label => format!("{ends}: {label}"),
        }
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
