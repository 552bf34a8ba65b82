//! What a sketch's regions, markers and labels come to, once all of it has been read.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::draft::Draft;
use super::sketch::{Claim, REGION, Role, Sketch};
use super::{ReadError, bars, limits};
use crate::chart::Start;
use crate::label::{both, triggers};
use crate::lint::Kind;
use crate::{Chart, LineNumber, StateIx, StateKind, Transition, Trigger};

impl Sketch {
    pub fn finish(mut self) -> Result<Chart, ReadError> {
        if let Some(opened) = self.unclosed() {
            return Err(ReadError::new(opened, "this “{” is never closed"));
        }
        for id in self.draft.ids() {
            // Each level may still have its region.
            let depth = self.draft.lineage(id).take(2 * limits::DEPTH + 4).count() / 2;
            ReadError::too_deep(self.draft[id].line, depth)?;
        }
        self.settle_outsiders();
        self.settle_regions()?;
        self.settle_strays();
        self.settle_choices();
        bars::settle(&mut self.draft, &self.roles)?;
        self.settle_starts()?;
        self.settle_triggers()?;
        self.settle_finals();
        self.name_the_nameless();
        self.draft.finish()
    }

    /// A state that a block only names stays outside it, if it was first named outside and has an
    /// arrow there to or from the whole block.
    fn settle_outsiders(&mut self) {
        for [state, block] in self.outer_arrows.iter().flat_map(|&[a, b]| [[a, b], [b, a]]) {
            if let Some(&region) = self.outsiders.get(&state)
                && self.claims[&state] == Claim::Named
                && self.draft.is_inside(state, block)
            {
                self.draft[state].parent = Some(region);
            }
        }
    }

    /// A block with no divider needs no region, and nor does one state alone with no initial arrow.
    fn settle_regions(&mut self) -> Result<(), ReadError> {
        let draft = &mut self.draft;
        let mut members = HashMap::<_, Vec<_>>::new();
        draft.ids().for_each(|id| members.entry(draft[id].parent).or_default().push(id));
        for (mut owner, regions) in std::mem::take(&mut self.regions) {
            let is_parallel = regions.len() > 1;
            if is_parallel {
                let whole = owner.map_or_else(|| draft.add("Regions", None, LineNumber(1)), Ok)?;
                draft.start.targets.extend(owner.is_none().then_some(whole));
                (owner, draft[whole].kind) = (Some(whole), StateKind::Parallel);
            }
            for region in regions {
                let members = members.remove(&Some(region)).unwrap_or_default();
                draft[region].parent = owner;
                let has_end = members.iter().any(|&it| draft[it].kind == StateKind::Final);
                if !is_parallel || (members.len() <= 1 && !has_end) {
                    members.into_iter().for_each(|member| draft[member].parent = owner);
                    draft.dropped.insert(region);
                }
            }
        }
        Ok(())
    }

    /// What cannot be the history, bar or final state that it is said to be is left as a plain state.
    fn settle_strays(&mut self) {
        let draft = &mut self.draft;
        let is_plain = |id: &StateIx| !draft[*id].kind.is_history() && !self.roles.contains_key(id);
        let parents: HashSet<_> =
            draft.ids().filter(is_plain).filter_map(|id| draft[id].parent).collect();
        let sources: HashSet<_> = draft.transitions.iter().map(|way| way.source).collect();
        for id in draft.ids() {
            let is_bar = matches!(self.roles.get(&id), Some(Role::Fork | Role::Join));
            let is_homeless = draft[id].parent.is_none_or(|it| !parents.contains(&it));
            let message = if is_bar && !sources.contains(&id) {
                "This bar leads nowhere, so it is read as a plain state. Draw an arrow from it."
            } else if draft[id].kind == StateKind::Final && sources.contains(&id) {
                "Nothing can leave a final state, so this is read as a plain one. Delete its arrows."
            } else if draft[id].kind.is_history() && is_homeless {
                "This history has no states to remember, so it is read as a plain state. \
                 Put it inside a state that holds others."
            } else {
                continue;
            };
            self.roles.remove(&id);
            draft[id].kind = StateKind::Waiting;
            draft.note(draft[id].line, Kind::Unsupported, message);
        }
    }

    /// A choice waits for nothing, so the bare words on a way out of it are a guard.
    fn settle_choices(&mut self) {
        let draft = &mut self.draft;
        let mut ways = std::mem::take(&mut draft.transitions);
        for way in &mut ways {
            let is_choice = draft[way.source].kind == StateKind::Choice;
            let Some(words) = way.trigger.words().filter(|_| is_choice) else { continue };
            if way.guard.is_some() {
                let message = format!(
                    "A way out of a choice cannot wait for “{words}”, so that is not honoured. \
                     Put the trigger on the arrow into the choice."
                );
                draft.note(way.line, Kind::BadChoice, message);
            }
            (way.guard, way.trigger) = (way.guard.take().or(Some(words)), Trigger::Completion);
        }
        draft.transitions = ways;
    }

    /// Takes the arrows from initial markers and histories out of the transitions.
    fn settle_starts(&mut self) -> Result<(), ReadError> {
        let draft = &mut self.draft;
        let is_start = |id| self.roles.get(&id) == Some(&Role::Start);
        let mut starts = BTreeMap::<_, Vec<Transition>>::new();
        for way in std::mem::take(&mut draft.transitions) {
            if way.targets.iter().any(|&target| is_start(target)) {
                return Err(ReadError::new(way.line, "no arrow can lead to an initial marker"));
            }
            let owner = match &draft[way.source] {
                source if source.kind.is_history() => Some(way.source),
                source if is_start(way.source) => source.parent,
                _ => {
                    draft.transitions.push(way);
                    continue;
                }
            };
            starts.entry(owner).or_default().extend(way.target().map(|_| way));
        }
        draft.dropped.extend(self.roles.keys());
        for (owner, mut ways) in starts.into_iter().filter(|(_, ways)| !ways.is_empty()) {
            ways.dedup_by(|a, b| a.targets == b.targets);
            *draft.start_mut(owner) = start(draft, owner, &ways)?;
        }
        Ok(())
    }

    /// A label that lists several events stands for an arrow on each.
    fn settle_triggers(&mut self) -> Result<(), ReadError> {
        for way in self.draft.take_transitions() {
            let listed = triggers(&way.trigger.words().unwrap_or_default());
            self.draft
                .connect(listed.into_iter().map(|trigger| Transition { trigger, ..way.clone() }))?;
        }
        Ok(())
    }

    /// A leaf whose only way out is a bare arrow to the `[*]` beside it is a final state itself.
    fn settle_finals(&mut self) {
        let draft = &mut self.draft;
        let mut ways = std::mem::take(&mut draft.transitions);
        let mut counts = HashMap::<_, usize>::new();
        ways.iter().for_each(|way| *counts.entry(way.source).or_default() += 1);
        let parents: HashSet<_> = draft.ids().filter_map(|id| draft[id].parent).collect();
        let is_marker =
            |id: &StateIx| draft[*id].kind == StateKind::Final && !self.claims.contains_key(id);
        let mut markers: HashSet<_> = draft.ids().filter(is_marker).collect();
        ways.retain(|way| {
            let (source, end) =
                (&draft[way.source], way.target().filter(|it| markers.contains(it)));
            let is_final = way.is_bare()
                && (counts[&way.source], way.targets.len(), source.kind)
                    == (1, 1, StateKind::Waiting)
                && !parents.contains(&way.source)
                && end.is_some_and(|end| draft[end].parent == source.parent);
            if is_final {
                draft[way.source].kind = StateKind::Final;
            }
            !is_final
        });
        let starts = draft.states.iter().map(|it| &it.start).chain([&draft.start]);
        for used in starts.flat_map(|it| &it.targets).chain(ways.iter().flat_map(|it| &it.targets))
        {
            markers.remove(used);
        }
        draft.dropped.extend(markers);
        draft.transitions = ways;
    }

    /// Names each region and marker after the state that it is in, as `Door_final`.
    fn name_the_nameless(&mut self) {
        let draft = &mut self.draft;
        let mut taken: HashSet<_> = self.named.keys().cloned().collect();
        let mut numbers = HashMap::<_, usize>::new();
        for id in draft.ids().filter(|id| !self.claims.contains_key(id)) {
            let outer = draft.lineage(id).skip(1).find(|it| self.claims.contains_key(it));
            let own = &draft[id].name;
            let stem = outer.map_or(own.clone(), |it| format!("{:.100}_{own}", draft[it].name));
            let number = numbers.entry(stem.clone()).or_default();
            let mut name = stem.clone();
            while (own == REGION && name == stem) || !taken.insert(name.clone()) {
                *number += 1;
                name = format!("{stem}{number}");
            }
            draft[id].name = name;
        }
    }
}

/// What the initial arrows of a state come to. Several with labels make a choice.
fn start(
    draft: &mut Draft,
    owner: Option<StateIx>,
    ways: &[Transition],
) -> Result<Start, ReadError> {
    let said = |way: &Transition| both(way.trigger.words(), way.guard.clone(), " ");
    let first = &ways[0];
    let mut targets: Vec<_> = ways.iter().flat_map(|way| way.targets.clone()).collect();
    if ways.len() > 1 && !draft.are_apart(&targets) {
        if ways.iter().any(|way| said(way).is_some()) && !draft[first.source].kind.is_history() {
            let (source, trigger) = (draft.add("choice", owner, first.line)?, Trigger::Completion);
            draft[source].kind = StateKind::Choice;
            let guarded = |way: &Transition| Transition {
                source,
                trigger: trigger.clone(),
                guard: said(way),
                ..way.clone()
            };
            draft.connect(ways.iter().map(guarded))?;
            return Ok(Start { targets: vec![source], effect: None });
        }
        let message = format!(
            "This initial arrow conflicts with the one on line {}, which always wins. \
             Delete one, or part the states into regions with “--”.",
            first.line
        );
        ways[1..].iter().for_each(|way| draft.note(way.line, Kind::Conflict, &message));
        targets.truncate(first.targets.len());
    }
    Ok(Start { targets, effect: both(said(first), first.effect.clone(), "; ") })
}
