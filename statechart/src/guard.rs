//! What a guard's words come to. There is no data, so whatever is not logic is a switch.

use std::collections::HashMap;

use crate::export::identifier;
use crate::label::{pieces, unwrapped};
use crate::{Chart, StateIx, TransitionIx, Trigger};

/// Brackets and negations that nest deeper than this are left as part of a switch's name.
const DEEPEST: usize = 16;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Test {
    Fixed(bool),
    /// It is named by its words.
    Switch(String),
    /// The state is active.
    In(StateIx),
    Not(Box<Test>),
    All(Vec<Test>),
    Any(Vec<Test>),
}

/// Finds a state by the name that `In` gives it.
type States<'a> = &'a dyn Fn(&str) -> Option<StateIx>;

/// Whether a guard holds just when no other does.
pub(crate) fn is_else(guard: Option<&str>) -> bool {
    guard.is_some_and(|it| ["else", "otherwise"].iter().any(|word| it.eq_ignore_ascii_case(word)))
}

impl Test {
    pub fn read(words: &str, states: States<'_>) -> Self {
        Self::nested(words, states, 0)
    }

    fn nested(words: &str, states: States<'_>, depth: usize) -> Self {
        let inner = |words| Self::nested(words, states, depth + 1);
        let (any, all) = (pieces(words, &["||"]), pieces(words, &["&&"]));
        let negated = words.strip_prefix("not ").or(words.strip_prefix('!'));
        let asked = words.strip_prefix("In(").or(words.strip_prefix("in("));
        let asked =
            asked.and_then(|it| states(it.strip_suffix(')')?.trim_matches([' ', '\'', '"'])));
        match (negated, asked, unwrapped(words, '(', ')')) {
            _ if depth > DEEPEST => Self::Switch(words.to_owned()),
            _ if any.len() > 1 => Self::Any(any.into_iter().map(inner).collect()),
            _ if all.len() > 1 => Self::All(all.into_iter().map(inner).collect()),
            (Some(rest), ..) => Self::Not(Box::new(inner(rest.trim()))),
            (_, Some(state), _) => Self::In(state),
            (.., inside) if inside.len() < words.len() => inner(inside.trim()),
            (.., "true") => Self::Fixed(true),
            (.., "false") => Self::Fixed(false),
            _ => Self::Switch(words.to_owned()),
        }
    }

    pub fn holds(
        &self,
        is_in: &dyn Fn(StateIx) -> bool,
        is_on: &mut dyn FnMut(&str) -> bool,
    ) -> bool {
        match self {
            Self::Fixed(value) => *value,
            Self::Switch(name) => is_on(name),
            Self::In(state) => is_in(*state),
            Self::Not(test) => !test.holds(is_in, is_on),
            Self::All(tests) => tests.iter().all(|test| test.holds(is_in, is_on)),
            Self::Any(tests) => tests.iter().any(|test| test.holds(is_in, is_on)),
        }
    }

    /// Whether it holds whatever is active and however the switches stand, by its form alone.
    pub fn is_certain(&self) -> bool {
        match self {
            Self::Fixed(value) => *value,
            Self::All(tests) => tests.iter().all(Self::is_certain),
            Self::Any(tests) => tests.iter().any(Self::is_certain),
            Self::Switch(_) | Self::In(_) | Self::Not(_) => false,
        }
    }

    pub fn switches(&self) -> Vec<&str> {
        match self {
            Self::Fixed(_) | Self::In(_) => Vec::new(),
            Self::Switch(name) => vec![name],
            Self::Not(test) => test.switches(),
            Self::All(tests) | Self::Any(tests) => tests.iter().flat_map(Self::switches).collect(),
        }
    }
}

#[derive(Debug)]
pub(crate) struct Directory(HashMap<String, StateIx>);

impl Directory {
    pub fn test(&self, words: &str) -> Test {
        Test::read(words, &|name| self.0.get(name).copied())
    }
}

impl Chart {
    /// The states by their names, and by the identifiers that exports give them.
    pub(crate) fn directory(&self) -> Directory {
        let identifiers = self.states().map(|(id, it)| (identifier(&it.name), id));
        Directory(identifiers.chain(self.states().map(|(id, it)| (it.name.clone(), id))).collect())
    }

    /// For each transition, all that must hold for it: its `when`, its guard and its join.
    pub(crate) fn tests(&self) -> Vec<Test> {
        let states = self.directory();
        let test = |id: TransitionIx| {
            let change = match &self[id].trigger {
                Trigger::Change(condition) => Some(condition.as_str()),
                Trigger::Event(_) | Trigger::Completion => None,
            };
            let guard = self[id].guard.as_deref().filter(|&it| !is_else(Some(it)));
            let written = change.into_iter().chain(guard).map(|it| states.test(it));
            Test::All(written.chain(self[id].joins.iter().copied().map(Test::In)).collect())
        };
        self.transitions().map(|(id, _)| test(id)).collect()
    }

    /// A state's own transitions as they are tried: in the order of the text, but `[else]` last.
    pub(crate) fn in_turn(&self, state: StateIx) -> Vec<TransitionIx> {
        let mut ways: Vec<_> = self.leaving(state).map(|(id, _)| id).collect();
        ways.sort_by_key(|&id| is_else(self[id].guard.as_deref()));
        ways
    }
}
