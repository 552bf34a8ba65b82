//! Mermaid's `stateDiagram-v2` and PlantUML, which differ in little but their trimmings.

use std::collections::HashMap;

use super::spelling::{in_box, mermaid_text, spelled};
use super::{INK, WAITING, Writer, identifier};
use crate::graph::{Edge, Graph, Node};
use crate::read::{Dialect, UNTITLED};
use crate::{Chart, StateIx, StateKind, TransitionIx, Trigger};

pub(super) fn write(chart: &Chart, dialect: Dialect, out: &mut Writer) {
    let graph = chart.graph(&[]);
    let mut uml = Uml { chart, graph: &graph, dialect, homes: HashMap::new() };
    uml.homes = chart.states().map(|(id, _)| (id, uml.home(id))).collect();
    let waiting =
        chart.states().filter(|(_, it)| it.kind == StateKind::Waiting && it.name.is_ascii());
    let front_matter = match chart.is_declared || chart.title() == UNTITLED {
        true => String::new(),
        false => format!("---\ntitle: \"{}\"\n---\n", mermaid_text(chart.title())),
    };
    match dialect {
        Dialect::Mermaid => out.nest(format_args!("{front_matter}stateDiagram-v2"), "", |out| {
            uml.region(None, out);
            out.line(format_args!("classDef waiting fill:{WAITING},color:{INK}"));
            waiting.for_each(|(_, it)| {
                out.line(format_args!("class {} waiting", identifier(&it.name)))
            });
        }),
        Dialect::PlantUml => out.nest("@startuml", "@enduml", |out| {
            out.line(format_args!("title {}", dialect.text(chart.title())));
            out.line("hide empty description");
            uml.region(None, out);
        }),
    }
}

struct Uml<'a> {
    chart: &'a Chart,
    graph: &'a Graph,
    dialect: Dialect,
    /// The block that each state's arrows are written in. They stay together, as their order counts.
    homes: HashMap<StateIx, Option<StateIx>>,
}

impl Uml<'_> {
    /// Mermaid moves a state into the last block that names it, so arrows go outside them all,
    /// unless they are among the states of one region, or lead to the `[*]` of one block.
    fn home(&self, source: StateIx) -> Option<StateIx> {
        let chart = self.chart;
        let recalled =
            chart[source].start.targets.iter().filter(|_| chart[source].kind.is_history());
        let ends = chart.leaving(source).flat_map(|(_, it)| it.targets.iter().chain(&it.joins));
        let ends: Vec<_> = ends.chain(recalled).map(|&it| &chart[it]).collect();
        let parent = chart[source].parent.filter(|&it| chart[it].kind == StateKind::Super)?;
        let is_wanted = chart.is_region(parent) || ends.iter().any(|end| end.heading().is_empty());
        (is_wanted && ends.iter().all(|end| end.parent == Some(parent))).then_some(parent)
    }

    /// Whether a state can be written as `[*]`.
    fn is_marker(&self, state: StateIx) -> bool {
        let (chart, parent) = (self.chart, self.chart[state].parent);
        let is_beside = |(_, it): (_, &crate::Transition)| {
            !it.targets.contains(&state) || self.homes[&it.source] == parent
        };
        let mut starts = chart.states().map(|(id, _)| Some(id)).chain([None]);
        chart.is_marker(state)
            && chart.transitions().all(is_beside)
            && !starts.any(|it| chart.start(it).targets.contains(&state))
    }

    fn name(&self, node: Node) -> String {
        match node {
            Node::Start(_) | Node::End(_) => "[*]".to_owned(),
            Node::State(state) if self.is_marker(state) => "[*]".to_owned(),
            Node::State(_) | Node::Choice(_) | Node::Bar(_) => self.chart.node_name(node),
        }
    }

    fn region(&self, parent: Option<StateIx>, out: &mut Writer) {
        let chart = self.chart;
        // An initial arrow waits until its target has been declared, so that it cannot move it.
        let is_start = |edge: &&Edge| matches!(edge.from, Node::Start(beside) if chart[beside].parent == parent);
        let (direct, deep): (Vec<_>, Vec<_>) = self
            .graph
            .edges
            .iter()
            .filter(is_start)
            .partition(|edge| chart[chart.owner(edge.to)].parent == parent);
        for node in self.graph.region(chart, parent) {
            match node {
                Node::Start(_) => direct.iter().for_each(|edge| self.arrow(edge, out)),
                Node::End(state) => {
                    out.line(format_args!("{} --> [*]", self.name(Node::State(state))))
                }
                Node::Choice(_) => out.line(format_args!("state {} <<choice>>", self.name(node))),
                Node::Bar(_) => {}
                Node::State(state) => self.state(state, out),
            }
        }
        deep.into_iter().for_each(|edge| self.arrow(edge, out));
        chart
            .states()
            .filter(|(id, _)| self.homes[id] == parent)
            .for_each(|(id, _)| self.ways_out(id, out));
    }

    fn state(&self, id: StateIx, out: &mut Writer) {
        let (state, name) = (&self.chart[id], self.name(Node::State(id)));
        let alias = |heading: &str| match heading == name {
            true => name.clone(),
            false => format!("\"{}\" as {name}", self.dialect.heading(heading)),
        };
        let (head, lines) = (alias(state.heading()), self.lines(id));
        match (state.kind, self.dialect) {
            _ if name == "[*]" => return,
            (StateKind::Choice, _) => out.line(format_args!("state {name} <<choice>>")),
            (StateKind::ShallowHistory, _) => out.line(format_args!("state \"H\" as {name}")),
            (StateKind::DeepHistory, _) => out.line(format_args!("state \"H*\" as {name}")),
            (StateKind::Super, _) => {
                out.nest(format_args!("state {head} {{"), "}", |out| self.region(Some(id), out))
            }
            (StateKind::Parallel, Dialect::PlantUml) if self.is_crossed(id) => {
                out.nest(format_args!("state {head} <<parallel>> {{"), "}", |out| {
                    self.chart.children(Some(id)).for_each(|(region, _)| self.state(region, out));
                });
            }
            (StateKind::Parallel, _) => {
                out.nest(format_args!("state {head} {{"), "}", |out| self.regions(id, out))
            }
            (StateKind::Waiting, Dialect::PlantUml) => {
                out.line(format_args!("state {head} {WAITING}"))
            }
            (_, Dialect::Mermaid) if head == name => {
                // A description replaces the name, and only a bare name says where the state is.
                out.line(&name);
                lines.first().into_iter().for_each(|_| out.line(format_args!("{name}: {name}")));
            }
            _ => out.line(format_args!("state {head}")),
        }
        if self.chart.is_marker(id) {
            out.line(format_args!("{name} --> [*]"));
        }
        self.compartment(id, &lines, out);
    }

    fn regions(&self, parallel: StateIx, out: &mut Writer) {
        let chart = self.chart;
        for (place, (id, region)) in chart.children(Some(parallel)).enumerate() {
            if place > 0 {
                out.line("--");
            }
            let is_bare = region.heading().is_empty()
                && region.kind == StateKind::Super
                && !region.start.targets.is_empty()
                && chart.compartment(id).is_empty()
                && !self.is_named(id);
            match is_bare && self.is_closed(id) {
                true => self.region(Some(id), out),
                false => self.state(id, out),
            }
        }
        if chart.children(Some(parallel)).count() == 1 {
            out.line("--");
        }
    }

    /// Whether a state is named anywhere but where it is declared.
    fn is_named(&self, state: StateIx) -> bool {
        let mut ends = self.graph.edges.iter().flat_map(|edge| [edge.from, edge.to]);
        ends.any(|end| end == Node::State(state)) || self.is_interleaved(state)
    }

    /// Whether an arrow enters or leaves one of a state's regions. PlantUML lets none cross a
    /// divider's edge, so the regions are then boxes in a state that is marked as parallel.
    fn is_crossed(&self, parallel: StateIx) -> bool {
        let chart = self.chart;
        let region = |node| {
            let owner = Some(chart.owner(node)).filter(|_| !matches!(node, Node::Bar(_)))?;
            chart.lineage(owner).find(|&it| chart[it].parent == Some(parallel))
        };
        chart.children(Some(parallel)).any(|(id, _)| self.is_named(id))
            || self.graph.edges.iter().any(|edge| region(edge.from) != region(edge.to))
    }

    /// Whether a region can do without a box. In PlantUML only it can then name the states in it.
    fn is_closed(&self, region: StateIx) -> bool {
        let chart = self.chart;
        let is_in = |node| chart[chart.owner(node)].parent == Some(region);
        self.dialect == Dialect::Mermaid
            || (chart.children(Some(region)).all(|(id, _)| self.homes[&id] == Some(region))
                && self.graph.edges.iter().all(|edge| is_in(edge.from) == is_in(edge.to)))
    }

    /// Whether a state's internal transitions must be written among its arrows, as one of those
    /// comes first and may take the same event.
    fn is_interleaved(&self, state: StateIx) -> bool {
        let ways: Vec<_> = self.chart.leaving(state).collect();
        let is_rival = |a, b| self.chart.covers(a, b) || self.chart.covers(b, a);
        let is_late = |(place, (id, _)): (usize, &(TransitionIx, _))| {
            ways[..place].iter().any(|(other, it)| it.target().is_some() && is_rival(*id, *other))
        };
        ways.iter().enumerate().filter(|(_, (_, it))| it.targets.is_empty()).any(is_late)
    }

    fn lines(&self, state: StateIx) -> Vec<String> {
        let is_early = !self.is_interleaved(state);
        let internal =
            self.chart.leaving(state).filter(|(_, it)| is_early && it.targets.is_empty());
        self.chart.own_lines(state).chain(internal.map(|(id, _)| self.internal(id))).collect()
    }

    /// An internal transition, spelled so that it cannot be taken for prose.
    fn internal(&self, id: TransitionIx) -> String {
        let (transition, mut parts) = (&self.chart[id], self.chart.label_parts(id));
        match (&transition.trigger, self.chart.awaited(id)) {
            (Trigger::Event(event), _) => parts[0] = in_box(event),
            (Trigger::Completion, Some(done)) => parts.insert(0, in_box(&done)),
            (Trigger::Completion, None) => parts.insert(0, "when (true)".to_owned()),
            (Trigger::Change(_), _) => {}
        }
        parts.extend((parts.len() == 1).then(|| "/".to_owned()));
        parts.join(" ")
    }

    fn compartment(&self, state: StateIx, lines: &[String], out: &mut Writer) {
        let name = self.name(Node::State(state));
        if self.dialect == Dialect::PlantUml || !self.chart[state].kind.holds_others() {
            return lines
                .iter()
                .for_each(|line| out.line(format_args!("{name}: {}", self.dialect.text(line))));
        }
        // Mermaid gives a superstate no compartment, and a box inside it would be a state.
        let is_prose = |line: &String| self.chart[state].descriptions.contains(line);
        for note in lines.chunk_by(|a, b| is_prose(a) == is_prose(b)) {
            out.nest(format_args!("note right of {name}"), "end note", |out| {
                note.iter().for_each(|line| out.line(self.dialect.text(line)))
            });
        }
    }

    fn ways_out(&self, state: StateIx, out: &mut Writer) {
        let (chart, is_interleaved) = (self.chart, self.is_interleaved(state));
        let from_history =
            |edge: &&Edge| edge.from == Node::State(state) && chart[state].kind.is_history();
        self.graph.edges.iter().filter(from_history).for_each(|edge| self.arrow(edge, out));
        for (id, transition) in chart.leaving(state) {
            if transition.targets.is_empty() && is_interleaved {
                self.compartment(state, &[self.internal(id)], out);
            } else if transition.targets.len() > 1 || !transition.joins.is_empty() {
                let kind = if transition.joins.is_empty() { "fork" } else { "join" };
                out.line(format_args!("state {} <<{kind}>>", self.name(Node::Bar(id))));
            }
            self.graph
                .edges
                .iter()
                .filter(|it| it.transitions.first() == Some(&id))
                .for_each(|edge| self.arrow(edge, out));
        }
    }

    fn arrow(&self, edge: &Edge, out: &mut Writer) {
        let mut label = edge.label.clone();
        if let Some((first, &id)) = label.first_mut().zip(edge.transitions.first())
            && self.chart[id].trigger == Trigger::Event(first.clone())
        {
            *first = spelled(first);
        }
        let (from, to, colon) =
            (self.name(edge.from), self.name(edge.to), if label.is_empty() { "" } else { ": " });
        out.line(format_args!("{from} --> {to}{colon}{}", self.dialect.text(&label.join(" "))));
    }
}
