//! From a handler's name to its real source, which is built into the program.

use super::Chart;
use super::diagram::Part;

/// A file of this package.
#[derive(Debug)]
pub(crate) struct SourceFile {
    pub path: &'static str,
    pub text: &'static str,
}

/// The files at these paths from the package's root, as a `&'static [SourceFile]`.
macro_rules! source_files {
    ($($path:literal),* $(,)?) => {
        &[$($crate::chart::SourceFile {
            path: $path,
            text: include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $path)),
        }),*]
    };
}
pub(crate) use source_files;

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

impl Chart {
    /// The names of the functions behind a state or a transition.
    pub(crate) fn handlers(&self, part: Part) -> Vec<&'static str> {
        match part {
            Part::State(id) => {
                let actions = [self[id].entry, self[id].exit].into_iter().flatten();
                self[id].handler.into_iter().chain(actions.map(|action| action.handler)).collect()
            }
            Part::Transition(id) => vec![self[id].handler],
        }
    }

    /// The source of one of the machine's functions.
    pub(crate) fn source(&self, handler: &str) -> Option<Excerpt> {
        self.sources.iter().find_map(|file| file.function(handler))
    }
}
