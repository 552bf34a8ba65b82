//! A chart as text that other programs read.

mod dot;
pub(crate) mod scxml;
mod spelling;
mod svg;
mod uml;

use std::fmt;

use html_escape::encode_double_quoted_attribute as escaped;
pub use spelling::mermaid_text;

use crate::diagram::{Diagram, Undrawable};
use crate::read::Dialect;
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
    /// A PlantUML state diagram.
    PlantUml,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] = &[Self::Mermaid, Self::Dot, Self::Scxml, Self::Svg, Self::PlantUml];
}

impl Chart {
    /// The chart in another language. Each reads back as the same chart: SVG and Graphviz, which
    /// are only pictures, carry it as SCXML. Only SVG can fail.
    pub fn export(&self, format: Format) -> Result<String, Undrawable> {
        Ok(match format {
            Format::Mermaid => Writer::collect(|out| uml::write(self, Dialect::Mermaid, out)),
            Format::PlantUml => Writer::collect(|out| uml::write(self, Dialect::PlantUml, out)),
            Format::Dot => Writer::collect(|out| dot::write(self, &self.graph(&[]), out)),
            Format::Scxml => Writer::collect(|out| scxml::write(self, out)),
            Format::Svg => self.svg(&self.diagram(&[])?, &[]),
        })
    }

    /// One of the chart's diagrams as SVG, with these states lit.
    pub fn svg(&self, diagram: &Diagram, lit: &[StateIx]) -> String {
        Writer::collect(|out| svg::write(self, diagram, lit, out))
    }

    /// The chart as SCXML on one line, for a picture to carry.
    fn baggage(&self) -> String {
        Writer::collect(|out| scxml::write(self, out)).lines().skip(1).map(str::trim).collect()
    }

    fn compartment_lines(&self, state: StateIx) -> impl Iterator<Item = String> {
        self.compartment(state).into_iter().map(|(_, parts)| parts.join(" "))
    }

    fn fill(&self, state: StateIx) -> &'static str {
        match self[state].kind {
            StateKind::Waiting => WAITING,
            kind if kind.holds_others() => ["#fbf8f1", "#f0f5f7", "#dcebf0"][self.depth(state) % 3],
            _ => "#ffffff",
        }
    }
}

/// A name as a word that every language takes, and that no other name gives. It never has two
/// underscores in a row, which are kept for the names of markers.
pub(crate) fn identifier(name: &str) -> String {
    const RESERVED: &str = "state note class classdef style direction click default end as title \
        hide scale legend header footer newpage acctitle accdescr statediagram href endstate \
        caption allowmixing allow_mixing";
    let is_reserved = RESERVED.split(' ').any(|word| word.eq_ignore_ascii_case(name));
    let spell = |(at, c): (usize, char)| {
        let is_lone = c == '_'
            && name[at + 1..].starts_with(|next: char| next.is_alphanumeric() && next != 'x');
        let is_plain = (c.is_alphanumeric() || (is_lone && at > 0)) && !(is_reserved && at == 0);
        if is_plain { c.to_string() } else { format!("_x{:02x}x", u32::from(c)) }
    };
    name.char_indices().map(spell).collect()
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
