//! What a declaration says of a state: its kind, its heading and the lines in its box.

use super::ReadError;
use super::sketch::{Claim, Role, Sketch};
use super::statement::Declaration;
use crate::lint::Kind;
use crate::{LineNumber, StateIx, StateKind};

impl Sketch {
    /// Makes a state what a stereotype says. An entry or exit point acts as a plain state does,
    /// and any other stereotype is a style's name.
    pub fn cast(&mut self, state: StateIx, stereotype: &str) {
        let (is_nested, kind) = (self.unclosed().is_some(), &mut self.draft[state].kind);
        match stereotype.to_lowercase().replace([' ', '_'], "").as_str() {
            "choice" | "junction" => *kind = StateKind::Choice,
            "terminate" if is_nested => {
                *kind = StateKind::Final;
                let message = "This ends only the state that it is in. \
                               To end the whole chart, declare it outside all others.";
                self.draft.note(self.draft[state].line, Kind::Unsupported, message);
            }
            "end" | "final" | "terminate" => *kind = StateKind::Final,
            "history" | "shallowhistory" => *kind = StateKind::ShallowHistory,
            "history*" | "deephistory" => *kind = StateKind::DeepHistory,
            "parallel" => *kind = StateKind::Parallel,
            "start" => self.roles.extend([(state, Role::Start)]),
            "fork" => self.roles.extend([(state, Role::Fork)]),
            "join" => self.roles.extend([(state, Role::Join)]),
            _ => {}
        }
    }

    pub fn declare(&mut self, at: LineNumber, it: &Declaration<'_>) -> Result<(), ReadError> {
        let claim = if it.is_explicit { Claim::Declared } else { Claim::Named };
        let state = self.state(it.name, at, claim)?;
        self.latest = Some(state);
        let mut label = self.dialect.lines(it.label.unwrap_or_default()).into_iter();
        let heading = it.label.map(|_| label.next().unwrap_or_default());
        let is_nested = self.unclosed().is_some();
        // An escape makes an H a plain letter.
        match it.label.unwrap_or_default().trim_matches(['[', ']', '(', ')']) {
            "H" if is_nested => self.draft[state].kind = StateKind::ShallowHistory,
            "H*" if is_nested => self.draft[state].kind = StateKind::DeepHistory,
            _ if heading.is_some() => self.draft[state].label = heading,
            _ => {}
        }
        self.cast(state, it.stereotype);
        let mut description = self.dialect.lines(it.description.unwrap_or_default());
        if description.first().is_some_and(|line| line.ends_with(['/', '{'])) {
            // It is one action, over several lines.
            description = vec![description.join(" ")];
        }
        label.chain(description).try_for_each(|line| self.describe(state, at, &line))
    }
}
