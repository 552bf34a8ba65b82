//! Graphviz, with a cluster for each superstate.

use super::{Writer, escaped};
use crate::graph::{Graph, Node};
use crate::read::IN_DOT;
use crate::{Chart, StateIx, StateKind};

const BULLS_EYE: &str = "shape=point, width=0.15, peripheries=2";
const DIAMOND: &str =
    r#"shape=diamond, style=filled, fillcolor=white, label="", width=0.3, height=0.3"#;

pub(super) fn write(chart: &Chart, graph: &Graph, out: &mut Writer) {
    out.nest(format_args!("digraph {} {{", quoted(chart.title())), "}", |out| {
        let font = r#"fontname="Lato,Helvetica,sans-serif""#;
        out.line(format_args!(
            "graph [compound=true, newrank=true, labeljust=l, {font}, fontsize=11];"
        ));
        out.line(format_args!(r#"node [shape=box, style="rounded,filled", {font}, fontsize=11];"#));
        out.line(format_args!("edge [arrowhead=vee, {font}, fontsize=10];"));
        write_region(chart, graph, None, out);
        for edge in &graph.edges {
            // An edge cannot end at a cluster, only at a node in it; these cut it off at the border.
            let cut = |end, node| match node {
                Node::State(state) if chart[state].kind.holds_others() => {
                    format!(", {end}=cluster_{}", chart.node_name(node))
                }
                Node::State(_) | Node::Start(_) | Node::End(_) | Node::Choice(_) | Node::Bar(_) => {
                    String::new()
                }
            };
            let (from, to) = (chart.node_name(edge.from), chart.node_name(edge.to));
            let (label, cuts) =
                (quoted(&edge.label.join(" ")), cut("ltail", edge.from) + &cut("lhead", edge.to));
            out.line(format_args!("{from:?} -> {to:?} [label={label}{cuts}];"));
        }
    });
    out.line(format_args!("{IN_DOT}{}", chart.baggage()));
}

/// Graphviz knows no escape but those of the quote and the backslash.
fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', r"\\").replace('"', "\\\""))
}

fn write_region(chart: &Chart, graph: &Graph, parent: Option<StateIx>, out: &mut Writer) {
    for node in graph.region(chart, parent) {
        let name = chart.node_name(node);
        let look = match node {
            Node::Start(_) => "shape=point, width=0.15".to_owned(),
            Node::End(_) => BULLS_EYE.to_owned(),
            Node::Choice(_) => DIAMOND.to_owned(),
            Node::Bar(_) => r#"style=filled, fillcolor=black, label="", height=0.06"#.to_owned(),
            Node::State(id) if chart[id].kind == StateKind::Choice => DIAMOND.to_owned(),
            Node::State(id) if chart.is_marker(id) => BULLS_EYE.to_owned(),
            Node::State(id) if chart[id].kind.is_history() => {
                format!("shape=circle, fillcolor=white, label={}", quoted(chart.shown_name(id)))
            }
            Node::State(id) => {
                let line = |line: String| format!(r#"{}<br align="left"/>"#, escaped(&line));
                let lines: String = chart.compartment_lines(id).map(line).collect();
                let (fill, heading) = (chart.fill(id), escaped(chart[id].heading()));
                let heading = if heading.is_empty() { " ".into() } else { heading };
                let border = if chart.is_region(id) { ",dashed" } else { "" };
                let look = format!(
                    r#"label=<<b>{heading}</b><br align="left"/>{lines}>, fillcolor="{fill}""#
                );
                if chart[id].kind.holds_others() {
                    out.nest(format_args!("subgraph cluster_{name} {{"), "}", |out| {
                        out.line(format_args!(
                            r#"graph [{look}, style="rounded,filled{border}"];"#
                        ));
                        if graph.edges.iter().any(|edge| edge.from == node || edge.to == node) {
                            out.line(format_args!("{name:?} [shape=point, style=invis];"));
                        }
                        write_region(chart, graph, Some(id), out);
                    });
                    continue;
                }
                look
            }
        };
        out.line(format_args!("{name:?} [{look}];"));
    }
}
