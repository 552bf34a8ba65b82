//! A chart while it is being read: its states in any order, and not yet checked.

use std::collections::{HashMap, HashSet};

use super::{ReadError, UNTITLED, limits};
use crate::chart::Start;
use crate::export::identifier;
use crate::label::both;
use crate::lint::Kind;
use crate::{
    Behaviour, Chart, Finding, LineNumber, Part, State, StateIx, StateKind, Transition, Trigger,
};

#[derive(Default)]
pub(super) struct Draft {
    pub title: String,
    pub states: Vec<State>,
    pub transitions: Vec<Transition>,
    pub start: Start,
    pub findings: Vec<Finding>,
    /// The states that were only steps on the way, and are to be left out.
    pub dropped: HashSet<StateIx>,
    /// The bytes of all the labels. One that lists many events is copied for each.
    bulk: usize,
}

/// Adds some words to the end of an entry or exit action.
pub(super) fn add_to(
    action: &mut Option<Behaviour>,
    more: Option<String>,
    at: LineNumber,
) -> Result<(), ReadError> {
    *action = both(action.take().map(|it| it.words), more, "; ").map(|it| Behaviour::new(&it, ""));
    action.iter().try_for_each(|it| ReadError::too_long(at, &it.words))
}

impl std::ops::Index<StateIx> for Draft {
    type Output = State;

    fn index(&self, state: StateIx) -> &State {
        &self.states[state.0]
    }
}

impl std::ops::IndexMut<StateIx> for Draft {
    fn index_mut(&mut self, state: StateIx) -> &mut State {
        &mut self.states[state.0]
    }
}

impl Draft {
    pub fn add(
        &mut self,
        name: &str,
        parent: Option<StateIx>,
        line: LineNumber,
    ) -> Result<StateIx, ReadError> {
        // Each state may bring a region and an initial marker, which do not count in the end.
        ReadError::limit(line, self.states.len() / 3, limits::STATES, "states")?;
        self.states.push(State { line, ..State::new(name, StateKind::Waiting, parent) });
        Ok(StateIx(self.states.len() - 1))
    }

    pub fn connect(&mut self, ways: impl IntoIterator<Item = Transition>) -> Result<(), ReadError> {
        for way in ways {
            let words = way.guard.iter().chain(&way.effect).map(String::len);
            self.bulk += words.sum::<usize>() + way.targets.len() + way.joins.len();
            ReadError::limit(way.line, self.bulk, limits::BYTES, "bytes of labels")?;
            ReadError::limit(way.line, self.transitions.len() + 1, limits::TRANSITIONS, "arrows")?;
            self.transitions.push(way);
        }
        Ok(())
    }

    /// Takes all the transitions out, to be connected afresh.
    pub fn take_transitions(&mut self) -> Vec<Transition> {
        self.bulk = 0;
        std::mem::take(&mut self.transitions)
    }

    pub fn note(&mut self, line: LineNumber, kind: Kind, message: impl Into<String>) {
        // Past a screenful more would tell nobody anything.
        if self.findings.len() < 200 {
            self.findings.push(Finding::new(line, kind, message));
        }
    }

    pub fn ids(&self) -> impl Iterator<Item = StateIx> + use<> {
        (0..self.states.len()).map(StateIx).filter({
            let dropped = self.dropped.clone();
            move |it| !dropped.contains(it)
        })
    }

    pub fn lineage(&self, state: StateIx) -> impl Iterator<Item = StateIx> + Clone {
        std::iter::successors(Some(state), |&inner| self[inner].parent)
    }

    pub fn is_inside(&self, inner: StateIx, outer: StateIx) -> bool {
        self.lineage(inner).skip(1).any(|it| it == outer)
    }

    pub fn start_mut(&mut self, parent: Option<StateIx>) -> &mut Start {
        match parent {
            Some(parent) => &mut self[parent].start,
            None => &mut self.start,
        }
    }

    /// Whether each of the states is in a region that has none of the others.
    pub fn are_apart(&self, states: &[StateIx]) -> bool {
        let mut below = HashMap::new();
        states.iter().all(|&state| {
            // Each way up must meet the earlier ones first at a parallel state, and end none of them.
            let is_new = below.insert(state, false).is_none();
            let mut up = self.lineage(state).skip(1);
            let met = up.find_map(|outer| Some((outer, below.insert(outer, true)?)));
            is_new
                && match met {
                    Some((outer, is_passed)) => {
                        is_passed && self[outer].kind == StateKind::Parallel
                    }
                    None => state == states[0],
                }
        })
    }

    /// Puts the states in order, works out their kinds, and checks what running relies on.
    pub fn finish(mut self) -> Result<Chart, ReadError> {
        let order = self.in_order()?;
        self.check()?;
        let mut places = vec![StateIx(0); self.states.len()];
        order.iter().enumerate().for_each(|(place, old)| places[old.0] = StateIx(place));
        let renumber = |state: &mut StateIx| *state = places[state.0];
        let mut states: Vec<_> = order.iter().map(|&old| self[old].clone()).collect();
        for state in &mut states {
            state.parent.iter_mut().chain(&mut state.start.targets).for_each(renumber);
            // An export spells an odd name as an identifier, and gives the real one as the label.
            if let Some(label) =
                state.label.take_if(|it| *it == state.name || identifier(it) == state.name)
            {
                state.name = label;
            }
        }
        self.start.targets.iter_mut().for_each(renumber);
        for Transition { source, targets, joins, .. } in &mut self.transitions {
            targets.iter_mut().chain(joins).chain([source]).for_each(renumber);
        }
        self.transitions.sort_by_key(|transition| transition.source);
        for ways in self.transitions.chunk_by(|a, b| a.source == b.source) {
            let kind = &mut states[ways[0].source.0].kind;
            let is_prompt =
                |it: &Transition| it.trigger == Trigger::Completion && it.joins.is_empty();
            if *kind == StateKind::Waiting && ways.iter().all(is_prompt) {
                *kind = StateKind::Automatic;
            }
        }
        let title = if self.title.is_empty() { UNTITLED } else { &self.title };
        let mut chart = Chart::of(title, states, self.transitions, self.start);
        for finding in &mut self.findings {
            let arrow = chart.transitions().find(|(_, it)| it.line == finding.line);
            finding.part = arrow.map(|(id, _)| Part::Transition(id));
        }
        chart.findings = self.findings;
        Ok(chart)
    }

    /// Each state followed by those inside it. It also settles which of them hold others.
    fn in_order(&mut self) -> Result<Vec<StateIx>, ReadError> {
        let mut inside = vec![Vec::new(); self.states.len() + 1];
        self.ids().for_each(|id| inside[self[id].parent.map_or(0, |it| it.0 + 1)].push(id));
        // A state that was made around a fork's branches stands where the fork did.
        inside.iter_mut().for_each(|siblings| siblings.sort_by_key(|&it| self[it].line));
        let (mut order, mut waiting) =
            (Vec::new(), Vec::from_iter(inside[0].iter().rev().map(|&it| (it, 1))));
        while let Some((id, depth)) = waiting.pop() {
            order.push(id);
            ReadError::limit(self[id].line, order.len(), limits::STATES, "states")?;
            ReadError::too_deep(self[id].line, depth)?;
            let inside = &inside[id.0 + 1];
            waiting.extend(inside.iter().rev().map(|&it| (it, depth + 1)));
            let holds_others = inside.iter().any(|&it| !self[it].kind.is_history());
            let is_region = self[id].parent.is_some_and(|it| self[it].kind == StateKind::Parallel);
            let State { kind, name, line, parent, .. } = &mut self[id];
            let refusal = |cause| Err(ReadError::new(*line, format!("{name} {cause}")));
            *kind = match *kind {
                it if it.is_history() && parent.is_none() => {
                    return refusal("is a history, and belongs inside the state that it remembers");
                }
                StateKind::Final if is_region => {
                    return refusal("is final, and belongs inside a region");
                }
                StateKind::Parallel if holds_others => StateKind::Parallel,
                StateKind::Waiting if holds_others => StateKind::Super,
                _ if holds_others => return refusal("is of a kind that cannot hold other states"),
                _ if !inside.is_empty() => {
                    return refusal("has a history, but no states to remember");
                }
                StateKind::Parallel => StateKind::Waiting,
                leaf => leaf,
            };
        }
        match order.is_empty() {
            true => Err(ReadError::new(LineNumber(1), "the diagram has no states")),
            false => Ok(order),
        }
    }

    fn check(&self) -> Result<(), ReadError> {
        let fits = |line, words: &String| ReadError::too_long(line, words);
        let apart = |line, targets: &[StateIx]| match self.are_apart(targets) {
            true => Ok(()),
            false => Err(ReadError::new(
                line,
                "an arrow can have several targets only if each is in a different region",
            )),
        };
        apart(LineNumber(1), &self.start.targets)?;
        self.start.effect.iter().chain([&self.title]).try_for_each(|it| fits(LineNumber(1), it))?;
        for id in self.ids() {
            let State { name, line, kind, parent, start, label, entry, exit, descriptions, .. } =
                &self[id];
            let actions = entry.iter().chain(exit).map(|action| &action.words);
            let mut words =
                actions.chain(label).chain(descriptions).chain(&start.effect).chain([name]);
            words.try_for_each(|words| fits(*line, words))?;
            ReadError::limit(*line, descriptions.len(), 100, "lines of description")?;
            apart(*line, &start.targets)?;
            let home = if kind.is_history() { *parent } else { Some(id) };
            for &target in &start.targets {
                let is_own_history = kind.is_history()
                    && self[target].kind.is_history()
                    && self[target].parent == home;
                if is_own_history || !self.lineage(target).skip(1).any(|it| Some(it) == home) {
                    let (target, home) = (&self[target].name, home.map_or("", |it| &self[it].name));
                    let cause = format!(
                        "{name} cannot start at {target}, which is not a state inside {home}. \
                         Each state needs a name of its own"
                    );
                    return Err(ReadError::new(*line, cause));
                }
            }
        }
        self.transitions.iter().try_for_each(|it| {
            apart(it.line, &it.targets)?;
            let trigger = it.trigger.words();
            trigger
                .iter()
                .chain(&it.guard)
                .chain(&it.effect)
                .try_for_each(|words| fits(it.line, words))
        })
    }
}
