//! The mistakes that the grammar lets through, each reported where it was made.

use syn::{Error, Ident, Result};

use crate::declaration::{Arrow, COMPLETION, Declaration, Kind, Lane, State};

/// Passes if the condition holds, and otherwise complains at the name.
fn ensure(condition: bool, at: &Ident, otherwise: &str) -> Result<()> {
    if condition { Ok(()) } else { Err(Error::new(at.span(), format!("`{at}`: {otherwise}"))) }
}

fn distinct<'a>(names: impl Iterator<Item = &'a Ident>) -> Result<()> {
    let mut seen = std::collections::HashSet::new();
    names.into_iter().try_for_each(|name| ensure(seen.insert(name), name, "declared twice"))
}

impl Declaration {
    pub fn validate(&self) -> Result<()> {
        distinct(self.states.iter().map(|state| &state.name))?;
        distinct(self.triggers.iter().map(|(name, _)| name))?;
        let start = self.leaf(&self.start)?;
        ensure(start.storage.is_empty(), &self.start, "the first state can have no storage")?;
        self.lanes.iter().try_for_each(|lane| self.validate_lane(lane))?;
        self.states.iter().try_for_each(|state| self.validate_state(state))
    }

    fn leaf(&self, name: &Ident) -> Result<&State> {
        let missing = || Error::new(name.span(), format!("there is no state `{name}`"));
        let state = self.find(name).ok_or_else(missing)?;
        ensure(state.kind != Kind::Super, name, "it holds other states; name one of them")?;
        Ok(state)
    }

    fn validate_trigger(&self, name: &Ident) -> Result<()> {
        ensure(self.pattern(&name.to_string()).is_some(), name, "`takes` lists no such trigger")
    }

    fn validate_lane(&self, Lane { trigger, first, rest }: &Lane) -> Result<()> {
        self.validate_trigger(trigger)?;
        let State { kind, storage, .. } = self.leaf(first)?;
        let is_plain = *kind == Kind::Waiting && storage.is_empty();
        ensure(is_plain, first, "`express` begins in a state that waits, and has no storage")?;
        rest.iter().try_for_each(|name| {
            ensure(self.leaf(name)?.kind == Kind::Automatic, name, "it is not `auto`")
        })
    }

    fn validate_state(&self, state: &State) -> Result<()> {
        let (name, kind) = (&state.name, state.kind);
        let holds_others = self.states.iter().any(|inner| inner.parent == Some(state.index));
        ensure(holds_others || kind != Kind::Super, name, "a leaf is `waits`, `auto` or `final`")?;
        ensure(!holds_others || kind == Kind::Super, name, "only a `state` holds other states")?;
        ensure(kind == Kind::Waiting || state.asks.is_none(), name, "only `waits` can ask")?;
        ensure(kind != Kind::Automatic || !state.arrows.is_empty(), name, "it needs a `done`")?;
        let is_outermost = kind != Kind::Final || state.parent.is_none();
        ensure(
            is_outermost,
            name,
            "a final state ends the machine, so it lies outside all others",
        )?;
        distinct(state.stored().into_iter())?;
        for (place, arrow) in state.arrows.iter().enumerate() {
            self.validate_arrow(state, arrow)?;
            let always = |it: &Arrow| it.guard.is_none() && it.change.is_none();
            let clashes = |it: &Arrow| it.trigger == arrow.trigger && (always(it) || always(arrow));
            let is_clear = !state.arrows[..place].iter().any(clashes);
            ensure(is_clear, &arrow.trigger, "arrows that share a trigger each need a guard")?;
        }
        Ok(())
    }

    fn validate_arrow(&self, source: &State, arrow: &Arrow) -> Result<()> {
        let (trigger, is_change) = (&arrow.trigger, arrow.change.is_some());
        let is_automatic = trigger == COMPLETION;
        self.validate_trigger(trigger)?;
        arrow.target.iter().try_for_each(|target| self.leaf(target).map(drop))?;
        ensure(!is_automatic || arrow.target.is_some(), trigger, "it needs a target")?;
        for cited in &arrow.cites {
            ensure(self.citation.is_some(), cited, "the chart has no `cites` line")?;
        }
        // UML's completion comes once, as its state is entered. What comes true later is a change.
        let (is_in_place, otherwise) = match source.kind {
            Kind::Final => (false, "no arrow leaves a final state"),
            Kind::Automatic => (is_automatic && !is_change, "an `auto` state has only `done`s"),
            Kind::Super => (!is_automatic || is_change, "here it must be a `when`"),
            Kind::Waiting => (
                !is_automatic || is_change && source.asks.is_some(),
                "here it must be a `when`, in a state that `asks` until then",
            ),
        };
        ensure(is_in_place, trigger, otherwise)
    }
}
