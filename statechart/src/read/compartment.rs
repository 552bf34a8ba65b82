//! The lines in a state's box: actions, internal transitions and prose.

use super::lines::Line;
use super::sketch::{Claim, Sketch};
use super::statement::after_word;
use super::{Dialect, ReadError};
use crate::label::{Label, tidy};
use crate::lint::Kind;
use crate::{LineNumber, StateIx, Transition, Trigger};

/// What a line in a state's box is.
pub(crate) enum Compartment {
    Entry(Option<String>),
    Exit(Option<String>),
    Internal(Label),
    /// UML's `do / activity`, which lasts as long as the state and changes nothing.
    Activity,
    Prose,
}

impl Compartment {
    pub fn read(line: &str) -> Self {
        let action = |words| after_word(line, words)?.strip_prefix(['/', ':']).map(tidy);
        if let Some(words) = action(&["entry", "enter", "onEntry", "on entry"]) {
            return Self::Entry(words);
        } else if let Some(words) = action(&["exit", "onExit", "on exit"]) {
            return Self::Exit(words);
        } else if action(&["do"]).is_some() {
            return Self::Activity;
        }
        // Prose has slashes and brackets too, as in “and/or”. So a trigger here is one word, and
        // what follows is spaced or bracketed as a label is.
        let is_internal = |label: &Label| {
            let (trigger, after) = line.split_at_checked(label.trigger.len()).unwrap_or_default();
            let is_marked = [" /", " [", "/ "].iter().any(|mark| after.starts_with(mark))
                || (label.effect.is_some()
                    && (after.starts_with('[') || after.ends_with([')', ';'])));
            let is_one_word = !trigger.is_empty() && !trigger.replace(", ", ",").contains(' ');
            let is_whole =
                ["when (", "after (", "after(", "\""].iter().any(|it| trigger.starts_with(it));
            trigger == label.trigger && (is_one_word || is_whole) && is_marked
        };
        Label::read(line).filter(is_internal).map_or(Self::Prose, Self::Internal)
    }
}

impl Sketch {
    pub fn describe(&mut self, id: StateIx, at: LineNumber, line: &str) -> Result<(), ReadError> {
        let state = &mut self.draft[id];
        match Compartment::read(line) {
            Compartment::Entry(words) => super::draft::add_to(&mut state.entry, words, at)?,
            Compartment::Exit(words) => super::draft::add_to(&mut state.exit, words, at)?,
            Compartment::Internal(label) => {
                if label.effect.as_deref() == Some("defer") {
                    let message = "An event cannot be deferred, so this one is taken and forgotten. \
                                   Give the later state an arrow for it, or remember it in a region.";
                    self.draft.note(at, Kind::Unsupported, message);
                }
                let like = Transition { line: at, ..Transition::new(id, Trigger::Completion) };
                self.draft.connect([label.on(like)])?;
            }
            // Mermaid shows descriptions in place of the name, so people repeat it.
            Compartment::Prose if line == state.heading() => {}
            Compartment::Activity | Compartment::Prose => state.descriptions.push(line.to_owned()),
        }
        Ok(())
    }

    /// Mermaid has no compartment for a state that holds others, so a note that has no prose
    /// stands for one.
    pub fn annotate(
        &mut self,
        at: LineNumber,
        name: &str,
        note: &[Line<'_>],
    ) -> Result<(), ReadError> {
        let dialect = self.dialect;
        let lines =
            || note.iter().flat_map(|(at, it)| dialect.lines(it).into_iter().map(|it| (*at, it)));
        let is_prose =
            |(_, line): (_, String)| matches!(Compartment::read(&line), Compartment::Prose);
        if dialect == Dialect::PlantUml || note.is_empty() || lines().any(is_prose) {
            return Ok(());
        }
        let state = self.state(name, at, Claim::Outside)?;
        lines().try_for_each(|(at, line)| self.describe(state, at, &line))
    }
}
