//! Graphviz, with a cluster for each superstate.

use super::{Node, Writer, ink};
use crate::chart::{Chart, StateIx, StateKind};
use crate::text::escaped;

pub(super) fn write(chart: &Chart, out: &mut Writer) {
    out.nest(format_args!("digraph {:?} {{", chart.title), "}", |out| {
        let font = r#"fontname="Lato,Helvetica,sans-serif""#;
        out.line(format_args!(
            "graph [compound=true, newrank=true, labeljust=l, {font}, fontsize=11];"
        ));
        out.line(format_args!(r#"node [shape=box, style="rounded,filled", {font}, fontsize=11];"#));
        out.line(format_args!("edge [arrowhead=vee, {font}, fontsize=10];"));
        out.line("start [shape=point, width=0.15];");
        write_region(chart, None, out);
        out.line(format_args!("start -> {};", chart[chart.initial].name));
        for edge in chart.edges() {
            // An edge cannot leave a cluster, only a node in it; `ltail` cuts it off at the edge.
            let cut = match edge.from {
                Node::State(state) if chart[state].kind == StateKind::Super => {
                    format!(", ltail=cluster_{}", chart[state].name)
                }
                _ => String::new(),
            };
            let (from, to) = (chart.node_name(edge.from), chart.node_name(edge.to));
            out.line(format_args!("{from} -> {to} [label={:?}{cut}];", edge.label));
        }
    });
}

fn write_region(chart: &Chart, parent: Option<StateIx>, out: &mut Writer) {
    for (id, state) in chart.children(parent) {
        let name = &state.name;
        let lines = chart.compartment(id).into_iter();
        let lines: String = lines.map(|line| escaped(&line) + r#"<br align="left"/>"#).collect();
        let label = format!(r#"<<b>{name}</b><br align="left"/>{lines}>"#);
        let leaf = |fill| format!("{name} [label={label}, fillcolor={fill:?}];");
        match state.kind {
            StateKind::Waiting => out.line(leaf(ink::WAITING)),
            StateKind::Automatic => out.line(leaf(ink::AUTOMATIC)),
            StateKind::Final => out.line(format_args!(
                r#"{name} [shape=doublecircle, width=0.25, fillcolor=black, label="", xlabel={label}];"#
            )),
            StateKind::Super => out.nest(format_args!("subgraph cluster_{name} {{"), "}", |out| {
                let fill = ink::SUPER[chart.depth(id) % ink::SUPER.len()];
                out.line(format_args!(r#"label={label}; style="rounded,filled"; fillcolor={fill:?};"#));
                if chart.leaving(id).any(|(_, arrow)| arrow.target.is_some()) {
                    out.line(format_args!("{name} [shape=point, style=invis];"));
                }
                write_region(chart, Some(id), out);
            }),
        }
        for choice in chart.choices(id) {
            out.line(format_args!(
                r#"{} [shape=diamond, style=filled, fillcolor=white, label="", width=0.3, height=0.3];"#,
                chart.node_name(Node::Choice(choice))
            ));
        }
    }
}
