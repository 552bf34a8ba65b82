//! A chart as text that other programs read.

mod dot;
mod mermaid;
mod scxml;
pub(super) mod sequence;
mod svg;

use std::fmt;

use super::{Chart, StateIx, Transition, TransitionIx};

/// A language for statecharts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[non_exhaustive]
pub enum Format {
    /// A Mermaid state diagram.
    Mermaid,
    /// A Graphviz graph.
    Dot,
    /// W3C State Chart XML.
    Scxml,
    /// A picture, laid out as in the game's Machine view.
    Svg,
}

impl Chart {
    /// The chart in another language.
    pub fn export(&self, format: Format) -> String {
        self.export_folded(format, &[])
    }

    /// The same, with these superstates folded if the format is a picture.
    pub(crate) fn export_folded(&self, format: Format, folded: &[StateIx]) -> String {
        let mut out = Writer::default();
        match format {
            Format::Mermaid => mermaid::write(self, &mut out),
            Format::Dot => dot::write(self, &mut out),
            Format::Scxml => scxml::write(self, &mut out),
            Format::Svg => svg::write(self, &self.diagram(folded), &mut out),
        }
        out.text
    }

    /// A state's entry and exit actions and internal transitions, a line each.
    fn compartment(&self, state: StateIx) -> Vec<String> {
        let internal = self.leaving(state).filter(|(_, arrow)| arrow.target.is_none());
        self[state].action_labels().chain(internal.map(|(_, arrow)| arrow.label())).collect()
    }

    /// The diamond that a transition goes through, if it shares its source and trigger with another.
    /// It is known by the first transition that does.
    fn choice(&self, transition: &Transition) -> Option<TransitionIx> {
        let mut branches = self
            .leaving(transition.source)
            .filter(|(_, other)| other.trigger == transition.trigger && other.target.is_some());
        branches.next().filter(|_| branches.next().is_some()).map(|(first, _)| first)
    }

    /// The diamonds beside a state.
    fn choices(&self, state: StateIx) -> impl Iterator<Item = TransitionIx> {
        self.leaving(state).filter(|&(id, it)| self.choice(it) == Some(id)).map(|(id, _)| id)
    }

    /// The arrows, for languages in which a diamond is a node like any other.
    fn edges(&self) -> Vec<Edge> {
        let mut edges = Vec::new();
        for (id, transition) in self.transitions() {
            let Some(target) = transition.target else { continue };
            let (source, to) = (Node::State(transition.source), Node::State(target));
            let mut label: Vec<_> = transition.label_parts().collect();
            let choice = self.choice(transition);
            if let Some(first) = choice {
                let trigger = label.drain(..usize::from(transition.trigger.is_some())).collect();
                if first == id {
                    edges.push(Edge { from: source, to: Node::Choice(first), label: trigger });
                }
            }
            let from = choice.map_or(source, Node::Choice);
            edges.push(Edge { from, to, label: label.join(" ") });
        }
        edges
    }

    fn node_name(&self, node: Node) -> String {
        match node {
            Node::State(state) => self[state].name.clone(),
            Node::Choice(first) => {
                let trigger = self[first].trigger.unwrap_or("done").replace('-', "_");
                format!("{}_{trigger}", self[self[first].source].name)
            }
        }
    }
}

#[derive(Clone, Copy)]
enum Node {
    State(StateIx),
    Choice(TransitionIx),
}

struct Edge {
    from: Node,
    to: Node,
    label: String,
}

/// Lines of text, indented by how deeply they nest.
#[derive(Default)]
struct Writer {
    text: String,
    depth: usize,
}

impl Writer {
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

/// The colours that the pictures share.
mod ink {
    pub const LINE: &str = "#1d2b45";
    pub const WAITING: &str = "#ffe9a8";
    pub const AUTOMATIC: &str = "#ffffff";
    /// By depth.
    pub const SUPER: [&str; 3] = ["#fbf8f1", "#f0f5f7", "#dcebf0"];
}
