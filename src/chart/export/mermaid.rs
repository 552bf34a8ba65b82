//! Mermaid's `stateDiagram-v2`.

use super::{Node, Writer, ink};
use crate::chart::{Chart, StateIx, StateKind};

/// Text that stays text: whatever Mermaid might take for syntax or for HTML is an entity code.
pub(super) fn escape(text: &str) -> String {
    let is_plain = |c: char| c.is_alphanumeric() || " ,.-/[]()?!'’“”£→".contains(c);
    let spell = |c: char| match c {
        _ if is_plain(c) => c.to_string(),
        _ if c.is_control() => " ".to_owned(),
        _ => format!("#{};", u32::from(c)),
    };
    text.chars().map(spell).collect()
}

pub(super) fn write(chart: &Chart, out: &mut Writer) {
    out.nest("stateDiagram-v2", "", |out| {
        write_region(chart, None, out);
        for edge in chart.edges() {
            let (from, to) = (chart.node_name(edge.from), chart.node_name(edge.to));
            let colon = if edge.label.is_empty() { "" } else { ": " };
            out.line(format_args!("{from} --> {to}{colon}{}", escape(&edge.label)));
        }
        let named = |kind| {
            let states = chart.states().filter(move |(_, state)| state.kind == kind);
            states.map(|(_, state)| state.name.as_str())
        };
        named(StateKind::Final).for_each(|name| out.line(format_args!("{name} --> [*]")));
        out.line(format_args!("classDef waiting fill:{},color:{}", ink::WAITING, ink::LINE));
        let waiting: Vec<_> = named(StateKind::Waiting).collect();
        out.line(format_args!("class {} waiting", waiting.join(",")));
    });
}

fn write_region(chart: &Chart, parent: Option<StateIx>, out: &mut Writer) {
    for (id, state) in chart.children(parent) {
        let name = &state.name;
        let lines: Vec<_> = chart.compartment(id).iter().map(|line| escape(line)).collect();
        if state.kind == StateKind::Super {
            // Mermaid gives a superstate no compartment, so its actions get a box inside it.
            out.nest(format_args!("state {name} {{"), "}", |out| {
                if !lines.is_empty() {
                    out.line(format_args!("state \"{}\" as {name}_actions", lines.join("<br>")));
                }
                write_region(chart, Some(id), out);
            });
        } else {
            out.line(format_args!("{name}: {name}"));
            lines.iter().for_each(|line| out.line(format_args!("{name}: {line}")));
        }
        if chart.is_within(chart.initial, id) {
            out.line(format_args!("[*] --> {name}"));
        }
        for choice in chart.choices(id) {
            out.line(format_args!("state {} <<choice>>", chart.node_name(Node::Choice(choice))));
        }
    }
}
