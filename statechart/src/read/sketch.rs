//! The statements of Mermaid or PlantUML, put together: which state is in which.

use std::collections::{BTreeMap, HashMap};

use super::draft::Draft;
use super::statement::{Arrow, End};
use super::{Dialect, ReadError};
use crate::label::Label;
use crate::{LineNumber, StateIx, StateKind, Transition, Trigger};

/// How good a reason a line gives to think that a state is in the block where that line is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Claim {
    /// Mermaid moves a state into any block that names it, however it was named outside.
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
    pub dialect: Dialect,
    pub named: HashMap<String, StateIx>,
    /// Each state that the text has a name for has one.
    pub claims: HashMap<StateIx, Claim>,
    pub roles: BTreeMap<StateIx, Role>,
    pub regions: BTreeMap<Option<StateIx>, Vec<StateIx>>,
    /// The states that the text has no name for, by where they are and what they are.
    markers: HashMap<(StateIx, &'static str), StateIx>,
    /// The open blocks, the innermost last.
    scopes: Vec<Scope>,
    /// The state that a brace on a line of its own would open.
    pub latest: Option<StateIx>,
    /// The states that were first named outside all blocks, and the region that they were then in.
    pub outsiders: HashMap<StateIx, StateIx>,
    /// The ends of the arrows that are written outside all blocks.
    pub outer_arrows: Vec<[StateIx; 2]>,
}

pub(super) const REGION: &str = "region";

impl Sketch {
    pub fn new(dialect: Dialect) -> Self {
        let (draft, named, claims, roles, regions, markers, scopes, latest) = Default::default();
        let (outsiders, outer_arrows) = Default::default();
        Self {
            draft,
            dialect,
            named,
            claims,
            roles,
            regions,
            markers,
            scopes,
            latest,
            outsiders,
            outer_arrows,
        }
    }

    pub fn set_title(&mut self, title: &str) {
        self.draft.title = self.dialect.words(title);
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
        let owner = self.latest.take().ok_or(ReadError::new(at, "this “{” follows no state"))?;
        ReadError::too_deep(at, self.scopes.len())?;
        let scope = self.inside(owner, at)?;
        self.scopes.push(scope);
        Ok(())
    }

    /// Opens a block that only draws a line around some states.
    pub fn open_frame(&mut self, at: LineNumber) -> Result<(), ReadError> {
        let around = self.scope(at)?;
        self.scopes.push(Scope { opened: at, ..around });
        ReadError::too_deep(at, self.scopes.len() - 1)
    }

    pub fn divide(&mut self, at: LineNumber) -> Result<(), ReadError> {
        let Scope { owner, opened, .. } = self.scope(at)?;
        let next = Scope { opened, ..self.add_region(owner, at)? };
        self.scopes.pop();
        self.scopes.push(next);
        Ok(())
    }

    pub fn close(&mut self, at: LineNumber) -> Result<(), ReadError> {
        (self.latest, _) = (None, self.scopes.pop());
        self.scopes.first().map(drop).ok_or(ReadError::new(at, "this “}” closes no state"))
    }

    /// Where the innermost block that is still open began.
    pub fn unclosed(&self) -> Option<LineNumber> {
        self.scopes.iter().skip(1).next_back().map(|scope| scope.opened)
    }

    /// The state of this name, which is made, or moved to the open block if that is the best claim yet.
    pub fn state(
        &mut self,
        name: &str,
        at: LineNumber,
        claim: Claim,
    ) -> Result<StateIx, ReadError> {
        let (mut scope, mut name) = (self.scope(at)?, self.dialect.words(name));
        ReadError::too_long(at, &name)?;
        let mut claim = match (scope.owner, claim, self.dialect) {
            (Some(_), ..) => claim,
            (None, Claim::StartsTheBlock, _) => Claim::StartsTheChart,
            (None, _, Dialect::Mermaid) => Claim::Outside,
            (None, _, Dialect::PlantUml) => Claim::Named,
        };
        // PlantUML's `Outer.Inner`.
        let is_path = self.dialect == Dialect::PlantUml
            && !name.contains(' ')
            && !name.split('.').any(str::is_empty);
        if let Some((outer, inner)) = name.rsplit_once('.').filter(|_| is_path) {
            ReadError::too_deep(at, name.split('.').count())?;
            let outer = self.state(outer, at, Claim::Outside)?;
            (scope, claim) = (self.inside(outer, at)?, Claim::Declared);
            let is_elsewhere = |&it: &StateIx| !self.draft.is_inside(it, outer);
            if !self.named.contains_key(&name) && !self.named.get(inner).is_some_and(is_elsewhere) {
                name = inner.to_owned();
            }
        }
        let state = match self.named.get(&name) {
            _ if name.is_empty() => return Err(ReadError::new(at, "a state needs a name")),
            Some(&known) => known,
            None => self.draft.add(&name, Some(scope.region), at)?,
        };
        self.named.insert(name, state);
        if scope.owner.is_none() && !self.claims.contains_key(&state) {
            self.outsiders.insert(state, scope.region);
        }
        let best = self.claims.entry(state).or_insert(claim);
        if claim > *best && !self.draft.is_inside(scope.region, state) {
            (*best, self.draft[state].parent) = (claim, Some(scope.region));
        }
        Ok(state)
    }

    fn marker(
        &mut self,
        region: StateIx,
        kind: StateKind,
        at: LineNumber,
    ) -> Result<StateIx, ReadError> {
        let what = match kind {
            StateKind::Final => "final",
            StateKind::ShallowHistory => "history",
            StateKind::DeepHistory => "deep_history",
            _ => "start",
        };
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
        let region = self.scope(at)?.region;
        match end {
            End::Marker => self.marker(region, StateKind::Final, at),
            End::State { name, stereotype } => {
                self.state(name, at, claim).inspect(|&state| self.cast(state, stereotype))
            }
            End::History { of: "", kind } => self.marker(region, kind, at),
            End::History { of, kind } => {
                let owner = self.state(of, at, Claim::Named)?;
                self.inside(owner, at)?;
                // Named from outside, it is the history of all the state's regions.
                self.marker(owner, kind, at)
            }
        }
    }

    pub fn arrow(&mut self, at: LineNumber, arrow: &Arrow<'_>) -> Result<(), ReadError> {
        self.latest = None;
        if arrow.shaft.contains("hidden") {
            // It is there only to move the boxes.
            let mut named = [arrow.from, arrow.to].into_iter().filter(|&it| it != End::Marker);
            return named.try_for_each(|end| self.end(end, at, Claim::Named).map(drop));
        }
        let (source, claim) = match arrow.from {
            End::Marker => {
                let region = self.scope(at)?.region;
                let start = self.marker(region, StateKind::Waiting, at)?;
                self.roles.insert(start, Role::Start);
                (start, Claim::StartsTheBlock)
            }
            from => (self.end(from, at, Claim::Named)?, Claim::Named),
        };
        let targets = vec![self.end(arrow.to, at, claim)?];
        self.outer_arrows.extend((self.scopes.len() == 1).then_some([source, targets[0]]));
        let label = Label::read(&self.dialect.words(arrow.label));
        let label = label.ok_or(ReadError::new(at, "a guard that opens with “[” needs a “]”"))?;
        let like = Transition { targets, line: at, ..Transition::new(source, Trigger::Completion) };
        self.draft.connect([label.on(like)])
    }
}
