//! From the statements of Mermaid or PlantUML to a chart: which state is in which, and what the
//! markers, descriptions and regions come to.

use std::collections::{BTreeMap, HashMap, HashSet};

use super::draft::Draft;
use super::statement::{Declaration, End, after_word};
use super::{Dialect, ReadError, bars, limits};
use crate::label::{Label, both, tidy};
use crate::lint::Kind;
use crate::{Behaviour, Chart, LineNumber, StateIx, StateKind, Transition, Trigger};

/// How good a reason a line gives to think that a state is in the block where that line is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
enum Claim {
    /// Mermaid moves a state into any block that names it, however it was named outside.
    #[default]
    Outside,
    Named,
    StartsTheChart,
    StartsTheBlock,
    Declared,
}

/// What a state of the draft really is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Role {
    Start,
    Fork,
    Join,
}

/// A part of a block, between its braces and its dividers. The diagram's first has no owner.
#[derive(Clone, Copy)]
struct Scope {
    owner: Option<StateIx>,
    region: StateIx,
    opened: LineNumber,
}

pub(super) struct Sketch {
    pub draft: Draft,
    dialect: Dialect,
    named: HashMap<String, StateIx>,
    claims: HashMap<StateIx, Claim>,
    roles: BTreeMap<StateIx, Role>,
    /// The states that the text has no name for, by where they are and what they are.
    markers: HashMap<(StateIx, &'static str), StateIx>,
    regions: BTreeMap<Option<StateIx>, Vec<StateIx>>,
    /// The open blocks, the innermost last.
    scopes: Vec<Scope>,
    /// The state that a brace on a line of its own would open.
    latest: Option<StateIx>,
}

const REGION: &str = "region";

impl Sketch {
    pub fn new(dialect: Dialect) -> Self {
        let (named, claims, roles, markers, regions, scopes, latest) = Default::default();
        Self {
            draft: Draft::default(),
            dialect,
            named,
            claims,
            roles,
            markers,
            regions,
            scopes,
            latest,
        }
    }

    pub fn set_title(&mut self, title: &str) {
        self.draft.title = self.dialect.lines(title).join(" ");
    }

    fn add_region(&mut self, owner: Option<StateIx>, at: LineNumber) -> Result<Scope, ReadError> {
        let region = self.draft.add(REGION, owner, at)?;
        self.draft[region].label = Some(String::new());
        self.regions.entry(owner).or_default().push(region);
        Ok(Scope { owner, region, opened: at })
    }

    fn scope(&mut self, at: LineNumber) -> Result<Scope, ReadError> {
        if self.scopes.is_empty() {
            let outermost = self.add_region(None, at)?;
            self.scopes.push(outermost);
        }
        Ok(self.scopes[self.scopes.len() - 1])
    }

    /// The first region of a state, which is made if need be.
    fn inside(&mut self, owner: StateIx, at: LineNumber) -> Result<Scope, ReadError> {
        match self.regions.get(&Some(owner)) {
            Some(regions) => Ok(Scope { owner: Some(owner), region: regions[0], opened: at }),
            None => self.add_region(Some(owner), at),
        }
    }

    pub fn open(&mut self, at: LineNumber) -> Result<(), ReadError> {
        let owner =
            self.latest.take().ok_or_else(|| ReadError::new(at, "this “{” follows no state"))?;
        ReadError::limit(at, self.scopes.len(), limits::DEPTH, "states one inside another")?;
        let scope = self.inside(owner, at)?;
        self.scopes.push(scope);
        Ok(())
    }

    pub fn divide(&mut self, at: LineNumber) -> Result<(), ReadError> {
        let Scope { owner, opened, .. } = self.scope(at)?;
        let next = Scope { opened, ..self.add_region(owner, at)? };
        self.scopes.pop();
        self.scopes.push(next);
        Ok(())
    }

    pub fn close(&mut self, at: LineNumber) -> Result<(), ReadError> {
        self.latest = None;
        let closed = self.scopes.pop_if(|scope| scope.owner.is_some());
        closed.map(drop).ok_or_else(|| ReadError::new(at, "this “}” closes no state"))
    }

    /// The state of this name, which is made, or moved to the open block, if that is the best claim yet.
    fn state(&mut self, name: &str, at: LineNumber, claim: Claim) -> Result<StateIx, ReadError> {
        let (mut scope, mut name) = (self.scope(at)?, self.dialect.lines(name).join(" "));
        let mut claim = match (scope.owner, claim, self.dialect) {
            (Some(_), ..) => claim,
            (None, Claim::StartsTheBlock, _) => Claim::StartsTheChart,
            (None, _, Dialect::Mermaid) => Claim::Outside,
            (None, _, Dialect::PlantUml) => Claim::Named,
        };
        // PlantUML's `Outer.Inner`.
        let path =
            name.rsplit_once('.').filter(|(outer, inner)| !outer.is_empty() && !inner.is_empty());
        if let Some((outer, inner)) =
            path.filter(|_| self.dialect == Dialect::PlantUml && !name.contains(' '))
        {
            ReadError::limit(
                at,
                outer.matches('.').count(),
                limits::DEPTH,
                "states one inside another",
            )?;
            let outer = self.state(outer, at, Claim::Named)?;
            (scope, claim) = (self.inside(outer, at)?, Claim::Declared);
            let is_elsewhere =
                |&it: &StateIx| !self.draft.lineage(it).skip(1).any(|it| it == outer);
            if !self.named.get(inner).is_some_and(is_elsewhere) {
                name = inner.to_owned();
            }
        }
        if name.is_empty() {
            return Err(ReadError::new(at, "a state needs a name"));
        }
        let state = match self.named.get(&name) {
            Some(&known) => known,
            None => self.draft.add(&name, Some(scope.region), at)?,
        };
        self.named.insert(name, state);
        let best = self.claims.entry(state).or_insert(claim);
        if claim > *best && !self.draft.lineage(scope.region).any(|outer| outer == state) {
            (*best, self.draft[state].parent) = (claim, Some(scope.region));
        }
        Ok(state)
    }

    fn marker(
        &mut self,
        region: StateIx,
        what: &'static str,
        kind: StateKind,
        at: LineNumber,
    ) -> Result<StateIx, ReadError> {
        if let Some(&known) = self.markers.get(&(region, what)) {
            return Ok(known);
        }
        let marker = self.draft.add(what, Some(region), at)?;
        self.draft[marker].kind = kind;
        self.draft[marker].label = (!kind.is_history()).then(String::new);
        self.markers.insert((region, what), marker);
        Ok(marker)
    }

    fn end(&mut self, end: End<'_>, at: LineNumber, claim: Claim) -> Result<StateIx, ReadError> {
        let mut region = self.scope(at)?.region;
        match end {
            End::Marker => self.marker(region, "final", StateKind::Final, at),
            End::State(name) => self.state(name, at, claim),
            End::Bar(name) => {
                self.state(name, at, claim).inspect(|&bar| self.roles.extend([(bar, Role::Join)]))
            }
            End::History { of, is_deep } => {
                let (what, kind) = if is_deep {
                    ("deep_history", StateKind::DeepHistory)
                } else {
                    ("history", StateKind::ShallowHistory)
                };
                if of.is_empty() {
                    return self.marker(region, what, kind, at);
                }
                let owner = self.state(of, at, Claim::Named)?;
                region = self.inside(owner, at)?.region;
                // Named from outside, it is the history of all the state's regions.
                self.marker(region, what, kind, at)
                    .inspect(|&it| self.draft[it].parent = Some(owner))
            }
        }
    }

    pub fn arrow(
        &mut self,
        at: LineNumber,
        from: End<'_>,
        to: End<'_>,
        label: &str,
    ) -> Result<(), ReadError> {
        self.latest = None;
        let (source, claim) = match from {
            End::Marker => {
                let region = self.scope(at)?.region;
                let start = self.marker(region, "start", StateKind::Waiting, at)?;
                self.roles.insert(start, Role::Start);
                (start, Claim::StartsTheBlock)
            }
            _ => (self.end(from, at, Claim::Named)?, Claim::Named),
        };
        let targets = vec![self.end(to, at, claim)?];
        let label = Label::read(&self.dialect.lines(label).join(" "));
        let label =
            label.ok_or_else(|| ReadError::new(at, "a guard that opens with “[” needs a “]”"))?;
        let like = Transition { targets, line: at, ..Transition::new(source, Trigger::Completion) };
        self.draft.connect(label.transitions(&like))
    }

    pub fn declare(&mut self, at: LineNumber, it: &Declaration<'_>) -> Result<(), ReadError> {
        let state =
            self.state(it.name, at, if it.is_explicit { Claim::Declared } else { Claim::Named })?;
        self.latest = Some(state);
        let mut label = it.label.map(|label| self.dialect.lines(label).into_iter());
        let heading = label.as_mut().map(|lines| lines.next().unwrap_or_default());
        let letters = heading.as_deref().unwrap_or_default().trim_matches(['[', ']', '(', ')']);
        let is_nested = self.scopes.len() > 1;
        match (it.stereotype.to_lowercase().replace([' ', '_'], "").as_str(), letters) {
            ("choice", _) => self.draft[state].kind = StateKind::Choice,
            ("end", _) => self.draft[state].kind = StateKind::Final,
            ("start", _) => self.roles.extend([(state, Role::Start)]),
            ("fork", _) => self.roles.extend([(state, Role::Fork)]),
            ("join", _) => self.roles.extend([(state, Role::Join)]),
            ("history" | "shallowhistory", _) => self.draft[state].kind = StateKind::ShallowHistory,
            ("history*" | "deephistory", _) => self.draft[state].kind = StateKind::DeepHistory,
            (_, "H") if is_nested => self.draft[state].kind = StateKind::ShallowHistory,
            (_, "H*") if is_nested => self.draft[state].kind = StateKind::DeepHistory,
            _ => {}
        }
        if heading.is_some() && !(self.draft[state].kind.is_history() && letters.len() <= 2) {
            self.draft[state].label = heading;
        }
        let description = it.description.map(|it| self.dialect.lines(it)).unwrap_or_default();
        label
            .into_iter()
            .flatten()
            .chain(description)
            .try_for_each(|line| self.describe(state, at, &line))
    }

    /// Takes a line in a state's box: an action, an internal transition, or prose.
    fn describe(&mut self, id: StateIx, at: LineNumber, line: &str) -> Result<(), ReadError> {
        let state = &mut self.draft[id];
        match Compartment::read(line) {
            Compartment::Entry(words) => state.entry = added(state.entry.take(), words),
            Compartment::Exit(words) => state.exit = added(state.exit.take(), words),
            Compartment::Internal(label) => {
                let like = Transition { line: at, ..Transition::new(id, Trigger::Completion) };
                return self.draft.connect(label.transitions(&like));
            }
            // Mermaid shows descriptions in place of the name, so people repeat it.
            Compartment::Prose if line == state.heading() => {}
            Compartment::Prose => state.descriptions.push(line.to_owned()),
        }
        Ok(())
    }

    /// Mermaid has no compartment for a state that holds others, so a note that has nothing but
    /// actions and internal transitions stands for one.
    pub fn annotate(&mut self, name: &str, lines: &[(LineNumber, String)]) {
        let state =
            self.named.get(name).copied().filter(|&it| self.regions.contains_key(&Some(it)));
        let lines: Vec<_> =
            lines.iter().map(|(at, it)| (*at, self.dialect.lines(it).join(" "))).collect();
        let is_prose =
            lines.iter().any(|(_, it)| matches!(Compartment::read(it), Compartment::Prose));
        if let Some(state) = state.filter(|_| self.dialect == Dialect::Mermaid && !is_prose) {
            // Too many arrows is reported when the next is added, or at the end.
            lines
                .iter()
                .take(limits::TRANSITIONS)
                .for_each(|(at, line)| drop(self.describe(state, *at, line)));
        }
    }

    pub fn finish(mut self) -> Result<Chart, ReadError> {
        if let Some(Scope { owner: Some(owner), opened, .. }) = self.scopes.last() {
            return Err(ReadError::new(
                *opened,
                format!("the “{{” of {} is never closed", self.draft[*owner].name),
            ));
        }
        self.draft.connect(Vec::new())?;
        for id in self.draft.ids() {
            // Each level may still have its region.
            let depth = self.draft.lineage(id).take(2 * limits::DEPTH + 4).count() / 2;
            ReadError::limit(
                self.draft[id].line,
                depth,
                limits::DEPTH,
                "states one inside another",
            )?;
        }
        self.settle_regions()?;
        self.settle_choices();
        bars::settle(&mut self.draft, &self.roles)?;
        self.settle_starts()?;
        self.settle_finals();
        self.name_the_nameless();
        self.draft.finish()
    }

    /// A block with no divider needs no region, and nor does one state alone with no initial arrow.
    fn settle_regions(&mut self) -> Result<(), ReadError> {
        let mut members = HashMap::<_, Vec<_>>::new();
        self.draft.ids().for_each(|id| members.entry(self.draft[id].parent).or_default().push(id));
        for (mut owner, regions) in std::mem::take(&mut self.regions) {
            let members = |region| members.get(&Some(region)).cloned().unwrap_or_default();
            let is_parallel = regions.len() > 1;
            if is_parallel {
                let whole =
                    owner.map_or_else(|| self.draft.add("Regions", None, LineNumber(1)), Ok)?;
                self.draft.start.targets.extend(owner.is_none().then_some(whole));
                (owner, self.draft[whole].kind) = (Some(whole), StateKind::Parallel);
            }
            for region in regions {
                self.draft[region].parent = owner;
                if !is_parallel || members(region).len() <= 1 {
                    members(region)
                        .into_iter()
                        .for_each(|member| self.draft[member].parent = owner);
                    self.draft.dropped.insert(region);
                }
            }
        }
        Ok(())
    }

    /// A choice waits for nothing, so the bare words on a way out of it are a guard.
    fn settle_choices(&mut self) {
        let draft = &mut self.draft;
        let mut ways = std::mem::take(&mut draft.transitions);
        for way in &mut ways {
            let Some(words) =
                way.trigger.words().filter(|_| draft[way.source].kind == StateKind::Choice)
            else {
                continue;
            };
            if way.guard.is_some() {
                let message = format!(
                    "A way out of a choice cannot wait for “{words}”, so that is not honoured. Put the trigger on the arrow into the choice."
                );
                draft.note(way.line, Kind::BadChoice, message);
            }
            (way.guard, way.trigger) = (way.guard.take().or(Some(words)), Trigger::Completion);
        }
        draft.transitions = ways;
    }

    /// Takes the arrows from initial markers and histories out of the transitions.
    fn settle_starts(&mut self) -> Result<(), ReadError> {
        let is_start = |id| self.roles.get(&id) == Some(&Role::Start);
        let mut starts = BTreeMap::<_, Vec<Transition>>::new();
        for way in std::mem::take(&mut self.draft.transitions) {
            if way.targets.iter().any(|&target| is_start(target)) {
                return Err(ReadError::new(way.line, "no arrow can lead to an initial marker"));
            }
            match self.draft[way.source].kind.is_history() {
                true => starts.entry(Some(way.source)).or_default().push(way),
                false if is_start(way.source) => {
                    starts.entry(self.draft[way.source].parent).or_default().push(way)
                }
                false => self.draft.transitions.push(way),
            }
        }
        self.draft.dropped.extend(self.roles.keys());
        for (owner, mut ways) in starts {
            ways.retain(|way| !way.targets.is_empty());
            ways.dedup_by(|a, b| a.targets == b.targets);
            let Some(first) = ways.first().cloned() else { continue };
            let said = |way: &Transition| both(way.trigger.words(), way.guard.clone(), " ");
            let mut targets: Vec<_> = ways.iter().flat_map(|way| way.targets.clone()).collect();
            let mut effect = both(said(&first), first.effect.clone(), "; ");
            if ways.len() == 1 || self.draft.are_apart(&targets) {
            } else if ways.iter().any(|way| said(way).is_some())
                && !self.draft[first.source].kind.is_history()
            {
                let choice = self.marker(first.source, "choice", StateKind::Choice, first.line)?;
                self.draft[choice].parent = owner;
                let guarded = |way: &Transition| Transition {
                    source: choice,
                    guard: said(way),
                    trigger: Trigger::Completion,
                    ..way.clone()
                };
                self.draft.connect(ways.iter().map(guarded).collect())?;
                (targets, effect) = (vec![choice], None);
            } else {
                let message = format!(
                    "This initial arrow conflicts with the one on line {}, which always wins. Delete one, or part the states into regions with “--”.",
                    first.line
                );
                self.draft.note(ways[1].line, Kind::Conflict, message);
                targets = first.targets;
            }
            *self.draft.start_mut(owner) = crate::chart::Start { targets, effect };
        }
        Ok(())
    }

    /// A leaf whose only way out is a bare arrow to the `[*]` beside it is a final state itself.
    fn settle_finals(&mut self) {
        let mut ways = std::mem::take(&mut self.draft.transitions);
        let draft = &mut self.draft;
        let mut counts = HashMap::<_, usize>::new();
        ways.iter().for_each(|way| *counts.entry(way.source).or_default() += 1);
        let parents: HashSet<_> = draft.ids().filter_map(|id| draft[id].parent).collect();
        let is_marker = |draft: &Draft, id: StateIx| {
            draft[id].kind == StateKind::Final && !self.claims.contains_key(&id)
        };
        ways.retain(|way| {
            let is_bare = (&way.trigger, &way.guard, &way.effect) == (&Trigger::Completion, &None, &None) && way.joins.is_empty();
            let is_last = counts[&way.source] == 1 && !parents.contains(&way.source) && draft[way.source].kind == StateKind::Waiting;
            let ends = matches!(way.targets[..], [end] if is_marker(draft, end) && draft[end].parent == draft[way.source].parent);
            if is_bare && is_last && ends {
                draft[way.source].kind = StateKind::Final;
            }
            !(is_bare && is_last && ends)
        });
        let starts = draft
            .states
            .iter()
            .map(|it| &it.start)
            .chain([&draft.start])
            .flat_map(|it| &it.targets);
        let used: HashSet<_> =
            ways.iter().flat_map(|way| &way.targets).chain(starts).copied().collect();
        let unused: Vec<_> =
            draft.ids().filter(|&id| is_marker(draft, id) && !used.contains(&id)).collect();
        draft.dropped.extend(unused);
        draft.transitions = ways;
    }

    /// Names each region and marker after the state that it is in, as `Door_final`.
    fn name_the_nameless(&mut self) {
        let mut taken: HashSet<_> = self.named.keys().cloned().collect();
        for id in self.draft.ids().filter(|id| !self.claims.contains_key(id)) {
            let outer = self.draft.lineage(id).skip(1).find(|it| self.claims.contains_key(it));
            let stem =
                both(outer.map(|it| self.draft[it].name.clone()), tidy(&self.draft[id].name), "_")
                    .unwrap_or_default();
            let first = (self.draft[id].name != REGION).then(|| stem.clone());
            let mut names =
                first.into_iter().chain((1..).map(|number: usize| format!("{stem}{number}")));
            self.draft[id].name = names.find(|name| taken.insert(name.clone())).unwrap_or_default();
        }
    }
}

fn added(action: Option<Behaviour>, more: Option<String>) -> Option<Behaviour> {
    both(action.map(|it| it.words), more, "; ").map(|words| Behaviour::new(&words, ""))
}

/// What a line in a state's box is.
enum Compartment {
    Entry(Option<String>),
    Exit(Option<String>),
    Internal(Label),
    Prose,
}

impl Compartment {
    fn read(line: &str) -> Self {
        let action = |words| after_word(line, words)?.strip_prefix(['/', ':']).map(tidy);
        if let Some(words) = action(&["entry", "enter", "onEntry", "on entry"]) {
            return Self::Entry(words);
        } else if let Some(words) = action(&["exit", "onExit", "on exit"]) {
            return Self::Exit(words);
        }
        // Prose has slashes and brackets too, so a trigger here is one word, with a space after it.
        let is_trigger = |label: &Label| {
            let after = line.strip_prefix(&label.trigger).unwrap_or_default();
            let is_one_word = !label.trigger.replace(", ", ",").contains(' ')
                && !["", "do"].contains(&label.trigger.as_str());
            (is_one_word || label.trigger.starts_with("when ("))
                && (after.starts_with(" /") || after.starts_with(" ["))
        };
        Label::read(line).filter(is_trigger).map_or(Self::Prose, Self::Internal)
    }
}
