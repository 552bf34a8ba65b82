//! A transition, and what sets it off.

use super::{LineNumber, StateIx, TransitionIx};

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

    /// Whether it has no trigger, guard or effect, and waits at no join.
    pub(crate) fn is_bare(&self) -> bool {
        self.trigger == Trigger::Completion
            && self.guard.is_none()
            && self.effect.is_none()
            && self.joins.is_empty()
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
