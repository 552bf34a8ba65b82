//! Mermaid's `stateDiagram-v2`.

use super::{INK, WAITING, Writer};
use crate::graph::{Graph, Node};
use crate::{Chart, StateIx, StateKind};

/// Text that stays text in Mermaid: whatever might be taken for syntax or HTML is an entity code.
pub fn mermaid_text(text: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || " ,.-/[]()?!'’“”£→".contains(c);
    let spell = |c: char| match c {
        _ if is_plain(c) => c.to_string(),
        _ if c.is_control() => " ".to_owned(),
        _ => format!("#{};", u32::from(c)),
    };
    text.chars().map(spell).collect()
}

pub(super) fn write(chart: &Chart, graph: &Graph, out: &mut Writer) {
    out.nest("stateDiagram-v2", "", |out| {
        write_region(chart, graph, None, out);
        for edge in graph.edges.iter().filter(|edge| !edge.transitions.is_empty()) {
            let (from, to) = (chart.node_name(edge.from), chart.node_name(edge.to));
            let colon = if edge.label.is_empty() { "" } else { ": " };
            out.line(format_args!("{from} --> {to}{colon}{}", mermaid_text(&edge.label.join(" "))));
        }
        out.line(format_args!("classDef waiting fill:{WAITING},color:{INK}"));
        for (_, state) in chart.states().filter(|(_, state)| state.kind == StateKind::Waiting) {
            out.line(format_args!("class {} waiting", state.name));
        }
    });
}

fn write_region(chart: &Chart, graph: &Graph, parent: Option<StateIx>, out: &mut Writer) {
    for node in graph.region(chart, parent) {
        let id = chart.owner(node);
        let name = &chart[id].name;
        let lines: Vec<_> = chart.compartment_lines(id).map(|line| mermaid_text(&line)).collect();
        match node {
            Node::Start(_) => out.line(format_args!("[*] --> {name}")),
            Node::End(_) => out.line(format_args!("{name} --> [*]")),
            Node::Choice(_) => out.line(format_args!("state {} <<choice>>", chart.node_name(node))),
            Node::State(_) if chart[id].kind == StateKind::Super => {
                out.nest(format_args!("state {name} {{"), "}", |out| {
                    write_region(chart, graph, Some(id), out);
                });
                // Mermaid gives a superstate no compartment, and a box inside it would be a state.
                if !lines.is_empty() {
                    out.nest(format_args!("note right of {name}"), "end note", |out| {
                        lines.iter().for_each(|line| out.line(line));
                    });
                }
            }
            Node::State(_) => {
                out.line(format_args!("{name}: {name}"));
                lines.iter().for_each(|line| out.line(format_args!("{name}: {line}")));
            }
        }
    }
}
