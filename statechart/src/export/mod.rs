//! A chart as text that other programs read.

mod dot;
mod mermaid;
mod scxml;
mod svg;

use std::fmt;

use html_escape::encode_double_quoted_attribute as escaped;
pub use mermaid::mermaid_text;

use crate::{Chart, StateIx, StateKind};

/// A language for statecharts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A Mermaid state diagram.
    Mermaid,
    /// A Graphviz graph.
    Dot,
    /// W3C State Chart XML.
    Scxml,
    /// A picture.
    Svg,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Mermaid, Self::Dot, Self::Scxml, Self::Svg];
}

impl Chart {
    /// The chart in another language.
    pub fn export(&self, format: Format) -> String {
        Writer::collect(|out| match format {
            Format::Mermaid => mermaid::write(self, &self.graph(&[]), out),
            Format::Dot => dot::write(self, &self.graph(&[]), out),
            Format::Scxml => scxml::write(self, out),
            Format::Svg => svg::write(self, &self.diagram(&[]), out),
        })
    }

    /// The chart as SVG, with the insides of these superstates hidden.
    pub fn folded_svg(&self, folded: &[StateIx]) -> String {
        Writer::collect(|out| svg::write(self, &self.diagram(folded), out))
    }

    fn compartment_lines(&self, state: StateIx) -> impl Iterator<Item = String> {
        self.compartment(state).into_iter().map(|(_, parts)| parts.join(" "))
    }

    fn fill(&self, state: StateIx) -> &'static str {
        match self[state].kind {
            StateKind::Waiting => WAITING,
            StateKind::Automatic | StateKind::Final => "#ffffff",
            StateKind::Super => ["#fbf8f1", "#f0f5f7", "#dcebf0"][self.depth(state) % 3],
        }
    }
}

const INK: &str = "#1d2b45";
const WAITING: &str = "#ffe9a8";

/// Lines of text, indented by how deeply they nest.
#[derive(Default)]
struct Writer {
    text: String,
    depth: usize,
}

impl Writer {
    fn collect(write: impl FnOnce(&mut Self)) -> String {
        let mut out = Self::default();
        write(&mut out);
        out.text
    }

    fn line(&mut self, line: impl fmt::Display) {
        self.text += &format!("{}{line}\n", "  ".repeat(self.depth));
    }

    fn nest(&mut self, open: impl fmt::Display, close: &str, inside: impl FnOnce(&mut Self)) {
        self.line(open);
        self.depth += 1;
        inside(self);
        self.depth -= 1;
        if !close.is_empty() {
            self.line(close);
        }
    }
}
