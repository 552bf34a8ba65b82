//! What stands behind a state or an arrow: its rules, and its source, which is built in.

use std::collections::BTreeSet;

use statechart::{Chart, Part, Transition, TransitionIx};

use crate::Rule;

struct SourceFile {
    path: &'static str,
    text: &'static str,
}

macro_rules! source_files {
    ($($path:literal),* $(,)?) => {
        &[$(SourceFile { path: concat!("src/", $path), text: include_str!(concat!("../", $path)) }),*]
    };
}

const BUNCO: &[SourceFile] = source_files!["bunco/machine.rs"];
const TYCOON: &[SourceFile] = source_files![
    "game/machine/auction.rs",
    "game/machine/consulting.rs",
    "game/machine/jail.rs",
    "game/machine/open_auction.rs",
    "game/machine/playing.rs",
    "game/machine/raising_funds.rs",
    "game/machine/resolving.rs",
    "game/machine/settling.rs",
    "game/machine/turn.rs",
];

/// One function, with its doc comment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Excerpt {
    pub path: &'static str,
    /// The number of its first line, from 1.
    pub line: usize,
    /// Less the indent that all its lines share.
    pub code: String,
}

impl SourceFile {
    /// rustfmt closes a function at the indent at which it opened, so no parser is needed.
    fn function(&self, name: &str) -> Option<Excerpt> {
        let lines: Vec<_> = self.text.lines().collect();
        let signature = format!("fn {name}(");
        let opening = lines.iter().position(|line| line.contains(&signature))?;
        let indent = lines[opening].len() - lines[opening].trim_start().len();
        let closes = |line: &&str| line.len() == indent + 1 && line.trim_start() == "}";
        let closing = opening + lines[opening..].iter().position(closes)?;
        let is_preamble = |line: &&&str| line.trim_start().starts_with(['/', '#']);
        let first = opening - lines[..opening].iter().rev().take_while(is_preamble).count();
        let code: Vec<_> =
            lines[first..=closing].iter().map(|line| line.get(indent..).unwrap_or("")).collect();
        Some(Excerpt { path: self.path, line: first + 1, code: code.join("\n") })
    }
}

/// The functions behind a state or a transition. One that is not found is `None`.
pub(crate) fn excerpts(chart: &Chart, part: Part) -> impl Iterator<Item = Option<Excerpt>> {
    let files = if std::ptr::eq(chart, &**crate::chart::Chart::bunco()) { BUNCO } else { TYCOON };
    let names: Vec<_> = match part {
        Part::State(id) => {
            let actions = chart[id].entry.iter().chain(&chart[id].exit);
            chart[id].handler.iter().chain(actions.map(|action| &action.handler)).collect()
        }
        Part::Transition(id) => vec![&chart[id].handler],
    };
    names.into_iter().map(|name| files.iter().find_map(|file| file.function(name)))
}

/// The rules that a transition serves. A state's are those of its own transitions or, if it has
/// none, of those that lead into it.
pub(crate) fn rules(chart: &Chart, part: Part) -> BTreeSet<Rule> {
    let concerns = |(id, arrow): &(TransitionIx, &Transition)| match part {
        Part::Transition(wanted) => *id == wanted,
        Part::State(state) if chart.leaving(state).next().is_some() => arrow.source == state,
        Part::State(state) => arrow.target().is_some_and(|leaf| chart.is_within(leaf, state)),
    };
    let cited = chart.transitions().filter(concerns).flat_map(|(_, arrow)| &arrow.cites);
    cited.flat_map(|id| id.parse()).collect()
}
