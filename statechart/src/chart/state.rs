//! A state, and what it does.

use super::{LineNumber, StateIx};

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

// These two constructors are for the macro.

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
