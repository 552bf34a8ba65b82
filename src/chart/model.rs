//! A statechart in words, for any machine.

use std::collections::BTreeSet;
use std::ops::Index;

use super::SourceFile;
use super::diagram::{Layout, Part};
use crate::Rule;

/// The states of a machine, their nesting, and the transitions between them.
#[derive(Debug)]
pub struct Chart {
    pub(crate) title: &'static str,
    /// Each comes after the state around it.
    pub(super) states: Vec<State>,
    pub(super) transitions: Vec<Transition>,
    /// The leaf in which the machine starts.
    pub(crate) initial: StateIx,
    /// The files in which the handlers are written.
    pub(super) sources: &'static [SourceFile],
    pub(super) layout: Layout,
}

/// A state's place in its chart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct StateIx(pub usize);

/// A transition's place in its chart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct TransitionIx(pub usize);

/// What a state does while it is active.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum StateKind {
    /// A leaf that waits for a player.
    Waiting,
    /// A leaf that goes on by itself.
    Automatic,
    /// A state that holds others.
    Super,
    /// A leaf that nothing leaves.
    Final,
}

#[derive(Debug)]
pub(crate) struct State {
    pub name: String,
    pub kind: StateKind,
    pub parent: Option<StateIx>,
    /// What it is for, in a sentence.
    pub about: &'static str,
    /// The function that takes its inputs, if it takes any.
    pub handler: Option<&'static str>,
    /// The data that lives only as long as it does.
    pub storage: Option<&'static str>,
    pub entry: Option<Behaviour>,
    pub exit: Option<Behaviour>,
}

impl State {
    /// `entry / …` and `exit / …`, if it has them.
    pub fn action_labels(&self) -> impl Iterator<Item = String> {
        let actions = [("entry", self.entry), ("exit", self.exit)].into_iter();
        actions.filter_map(|(when, action)| Some(format!("{when} / {}", action?.words)))
    }
}

/// An entry or exit action.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Behaviour {
    pub words: &'static str,
    /// The function that does it.
    pub handler: &'static str,
}

#[derive(Debug)]
pub(crate) struct Transition {
    pub source: StateIx,
    /// A completion transition has none: it is taken as soon as its guard allows.
    pub trigger: Option<&'static str>,
    pub guard: Option<&'static str>,
    pub effect: Option<&'static str>,
    /// A leaf. An internal transition has none: it exits nothing and enters nothing.
    pub target: Option<StateIx>,
    pub rules: &'static [Rule],
    /// The function that implements it.
    pub handler: &'static str,
}

impl Transition {
    /// `trigger [guard] / effect`, less the parts that it lacks.
    pub fn label(&self) -> String {
        self.label_parts().collect::<Vec<_>>().join(" ")
    }

    pub fn label_parts(&self) -> impl Iterator<Item = String> {
        let guard = self.guard.map(|guard| format!("[{guard}]"));
        let effect = self.effect.map(|effect| format!("/ {effect}"));
        [self.trigger.map(str::to_owned), guard, effect].into_iter().flatten()
    }
}

impl Chart {
    /// The chart of each game.
    #[cfg(test)]
    pub(crate) fn all() -> [&'static Self; 2] {
        [Self::tycoon(), Self::bunco()]
    }

    pub(crate) fn states(&self) -> impl Iterator<Item = (StateIx, &State)> + Clone {
        self.states.iter().enumerate().map(|(index, state)| (StateIx(index), state))
    }

    pub(crate) fn transitions(
        &self,
    ) -> impl ExactSizeIterator<Item = (TransitionIx, &Transition)> + Clone {
        self.transitions.iter().enumerate().map(|(index, arrow)| (TransitionIx(index), arrow))
    }

    /// Every state, and then every transition.
    pub(crate) fn parts(&self) -> impl Iterator<Item = Part> {
        let states = self.states().map(|(id, _)| Part::State(id));
        states.chain(self.transitions().map(|(id, _)| Part::Transition(id)))
    }

    /// The rules that a transition serves. A state's are those of its own transitions or, if it
    /// has none, of those that lead into it.
    pub(crate) fn rules(&self, part: Part) -> Vec<Rule> {
        let concerns = |(id, arrow): &(TransitionIx, &Transition)| match part {
            Part::Transition(wanted) => *id == wanted,
            Part::State(state) if self.leaving(state).next().is_some() => arrow.source == state,
            Part::State(state) => arrow.target.is_some_and(|leaf| self.is_within(leaf, state)),
        };
        let cited = self.transitions().filter(concerns).flat_map(|(_, arrow)| arrow.rules);
        cited.copied().collect::<BTreeSet<_>>().into_iter().collect()
    }

    /// The state with this name, in any case.
    pub(crate) fn state_named(&self, name: &str) -> Option<StateIx> {
        self.states().find(|(_, state)| state.name.eq_ignore_ascii_case(name)).map(|(id, _)| id)
    }

    /// The states directly inside one, or with `None` the outermost.
    pub(crate) fn children(
        &self,
        parent: Option<StateIx>,
    ) -> impl Iterator<Item = (StateIx, &State)> {
        self.states().filter(move |(_, state)| state.parent == parent)
    }

    /// The transitions that a state declares itself, without those that it inherits.
    pub(crate) fn leaving(
        &self,
        source: StateIx,
    ) -> impl Iterator<Item = (TransitionIx, &Transition)> {
        self.transitions().filter(move |(_, transition)| transition.source == source)
    }

    /// How many states lie around one.
    pub(crate) fn depth(&self, state: StateIx) -> usize {
        self.lineage(state).count() - 1
    }

    /// The state and those around it, innermost first.
    pub(crate) fn lineage(&self, state: StateIx) -> impl Iterator<Item = StateIx> + Clone {
        std::iter::successors(Some(state), |&inner| self[inner].parent)
    }

    /// Whether `inner` is `outer`, or lies inside it at any depth.
    pub(crate) fn is_within(&self, inner: StateIx, outer: StateIx) -> bool {
        self.lineage(inner).any(|state| state == outer)
    }

    /// A transition in one line, as `Rolling → Jailed: roll [third double]`.
    pub(crate) fn describe(&self, transition: TransitionIx) -> String {
        let transition = &self[transition];
        let source = &self[transition.source].name;
        let ends = match transition.target {
            Some(target) => format!("{source} → {}", self[target].name),
            None => source.clone(),
        };
        match transition.label() {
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
