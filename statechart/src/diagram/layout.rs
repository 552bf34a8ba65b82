//! From a chart's graph to its diagram, by way of the layout kernel.
//!
//! Three things are settled here, because the kernel would settle them worse. Each edge is given to
//! it pointing from the earlier node to the later, so that none has to go round a superstate to get
//! in. Each label is a node beside its arrow's source, so that a state's ways out can be read
//! together. And a superstate's words go between the arrows that cross its head.

use std::collections::HashMap;

use serde_json::Value;

use super::elk::{self, BESIDE_LINE, BORDER, Effort, Placed, SHOULDER};
use super::text::{Block, Heading, Style, Text};
use super::{
    Arrow, BULLS_EYE, DIAMOND, DOT, Diagram, Figure, HISTORY, Line, MOST_PARTS, Point, Rect, Shape,
    Undrawable,
};
use crate::graph::{Edge, Graph, Node};
use crate::{Chart, Part, StateIx, StateKind};

/// The kernel's search for few crossings is a random one, so it is given a few tries.
const SEEDS: u32 = 4;
/// The most times that a diagram is drawn again to make room for words.
const REDRAWINGS: usize = 12;
/// The length of line that one crossing is as bad as.
const CROSSING: i32 = 300;
/// The same, for each pixel that a superstate must be widened by.
const CRAMPING: i32 = 10;
/// From a line to its label.
const GAP: i32 = 5;
/// The room above and below a label, which an arrowhead may need.
const LEAD: i32 = 4;
/// Between the two sides of an arrow that returns to its source.
const LOOP: i32 = 14;
/// With more edges than this, labels are broken into short lines, or the diagram would be too wide.
const FEW_EDGES: usize = 20;
/// With more nodes and edges than this, a careful layout would be too slow to follow typing.
const FEW_PARTS: usize = 40;
/// With more rows and borders than this for arrows to pass, even a quick one takes many seconds.
const MOST_PASSINGS: usize = 25_000;
/// The size of a fork's or a join's bar.
const BAR: (i32, i32) = (60, 6);
const ROOT: &str = "the chart";

pub(super) fn best(chart: &Chart, folded: &[StateIx]) -> Result<Diagram, Undrawable> {
    if chart.states().len() + chart.transitions().len() > MOST_PARTS {
        return Err(Undrawable::TooLarge);
    }
    let graph = chart.graph(folded);
    let is_small = graph.nodes.len() + graph.edges.len() <= FEW_PARTS;
    let effort = if chart.is_declared || is_small { Effort::Careful } else { Effort::Quick };
    let places = super::order::places(chart, &graph);
    if !chart.is_declared && super::order::passings(chart, &graph, &places) > MOST_PASSINGS {
        let why =
            format!("its arrows are past the limit of {MOST_PASSINGS} rows and borders to pass");
        return Err(Undrawable::Tangled(why));
    }
    let mut layout =
        Layout { chart, graph: &graph, folded, effort, places, indents: HashMap::new() };
    let mut best = (1, layout.draw(1)?);
    if effort == Effort::Careful {
        let cost = |(diagram, cramped): &Drawing| {
            diagram.clutter() + CRAMPING * cramped.iter().map(|(_, by)| by).sum::<i32>()
        };
        for seed in 2..=SEEDS {
            best = std::cmp::min_by_key(best, (seed, layout.draw(seed)?), |(_, it)| cost(it));
        }
    }
    let (seed, (mut diagram, mut cramped)) = best;
    // Indenting a superstate's insides moves the arrows that cross its head, and those around it.
    for _ in 0..REDRAWINGS {
        if cramped.is_empty() {
            break;
        }
        cramped.into_iter().for_each(|(state, by)| *layout.indents.entry(state).or_default() += by);
        (diagram, cramped) = layout.draw(seed)?;
    }
    Ok(diagram)
}

/// A diagram, and how much more room the superstates need whose words did not fit.
type Drawing = (Diagram, Vec<(StateIx, i32)>);

struct Layout<'a> {
    chart: &'a Chart,
    graph: &'a Graph,
    folded: &'a [StateIx],
    effort: Effort,
    /// Each node's place in the graph.
    places: HashMap<Node, usize>,
    /// The room that has been made for a superstate's words, at its left.
    indents: HashMap<StateIx, i32>,
}

impl Layout<'_> {
    fn is_open(&self, state: StateIx) -> bool {
        self.chart[state].kind.holds_others() && !self.folded.contains(&state)
    }

    fn figure(&self, state: StateIx) -> Figure {
        match self.chart[state].kind {
            StateKind::Choice => Figure::Diamond,
            kind if kind.is_history() => Figure::Circle,
            _ if self.chart.is_marker(state) => Figure::BullsEye,
            _ if self.chart.is_region(state) => Figure::Region,
            _ => Figure::Box,
        }
    }

    /// The radius of a node that arrows meet only at its four points.
    fn radius(&self, node: Node) -> Option<i32> {
        match node {
            Node::Start(_) => Some(DOT),
            Node::End(_) => Some(BULLS_EYE),
            Node::Choice(_) => Some(DIAMOND),
            Node::Bar(_) => None,
            Node::State(state) => match self.figure(state) {
                Figure::Box | Figure::Region => None,
                Figure::Diamond => Some(DIAMOND),
                Figure::Circle => Some(HISTORY),
                Figure::BullsEye => Some(BULLS_EYE),
            },
        }
    }

    fn label(&self, edge: &Edge) -> Block {
        Block::label(&edge.label, if self.graph.edges.len() > FEW_EDGES { 96 } else { 220 })
    }

    fn goes_up(&self, edge: &Edge) -> bool {
        self.places[&edge.from] > self.places[&edge.to]
    }

    /// The state that an edge's label is directly inside.
    fn label_parent(&self, edge: &Edge) -> Option<StateIx> {
        let (source, target) = (self.chart.owner(edge.from), self.chart.owner(edge.to));
        let is_local = source != target && self.chart.is_within(target, source);
        let is_inside = is_local && edge.from == Node::State(source);
        if is_inside { Some(source) } else { self.chart[source].parent }
    }

    fn region(&self, parent: Option<StateIx>) -> Vec<Value> {
        let edges = self.graph.edges.iter().enumerate();
        let labels = edges.filter(|(_, edge)| self.label_parent(edge) == parent);
        let nodes = self.graph.region(self.chart, parent).map(|node| self.node(node));
        nodes
            .chain(labels.map(|(number, edge)| label_node(number, edge, &self.label(edge))))
            .collect()
    }

    fn node(&self, node: Node) -> Value {
        let id = self.chart.node_name(node);
        let round = |radius| {
            let sides = [("NORTH", 1, 0), ("SOUTH", 1, 2), ("WEST", 0, 1), ("EAST", 2, 1)];
            let port =
                |(side, x, y)| elk::port(format!("{id} {side}"), side, (x * radius, y * radius));
            elk::fixed(id.clone(), (2 * radius, 2 * radius), &sides.map(port))
        };
        match (node, self.radius(node)) {
            (_, Some(radius)) => round(radius),
            (Node::State(state), None) => {
                let Heading { width, height, .. } = Heading::of(self.chart, state);
                if !self.is_open(state) {
                    return elk::elastic(id, (width - 2 * SHOULDER, height));
                }
                // With no time to look for a gap among the arrows, the words have a margin of their own.
                let margin = if self.effort == Effort::Quick { width } else { 0 };
                let left = BORDER.max(margin) + self.indents.get(&state).unwrap_or(&0);
                elk::around(id, (left, height + 4), self.region(Some(state)), self.effort)
            }
            (_, None) => elk::elastic(id, BAR),
        }
    }

    /// An edge's two stretches, to its label and on from it, each from its upper end.
    fn stretches(&self, number: usize, edge: &Edge) -> [[String; 2]; 2] {
        let end = |node, side: &str| match self.radius(node) {
            None => self.chart.node_name(node),
            Some(_) => format!("{} {side}", self.chart.node_name(node)),
        };
        let label = |port| format!("label {number} {port}");
        let mut earlier = self.graph.edges[..number].iter().filter(|it| it.from == edge.from);
        let side = match self.goes_up(edge) {
            true => "WEST",
            false if earlier.any(|it| !self.goes_up(it)) => "EAST",
            false => "SOUTH",
        };
        let (from, to) = (end(edge.from, side), end(edge.to, "NORTH"));
        match (self.goes_up(edge), edge.from == edge.to) {
            (true, _) => [[label("bottom"), from], [to, label("top")]],
            (false, true) => [[from, label("top")], [to, label("return")]],
            (false, false) => [[from, label("top")], [label("bottom"), to]],
        }
    }

    fn draw(&self, seed: u32) -> Result<Drawing, Undrawable> {
        let edges = self.graph.edges.iter().enumerate();
        let stretches: Vec<_> =
            edges.clone().flat_map(|(it, edge)| self.stretches(it, edge)).collect();
        let root = elk::around(ROOT.to_owned(), (BORDER, 10), self.region(None), self.effort);
        let placed = elk::lay_out(root, &stretches, seed).map_err(Undrawable::Tangled)?;
        let Rect { width, height, .. } = placed.nodes[ROOT];
        let (mut diagram, mut cramped) = (Diagram { width, height, ..Diagram::default() }, vec![]);
        edges.for_each(|(number, edge)| self.draw_edge(number, edge, &placed, &mut diagram));
        for &node in &self.graph.nodes {
            let rect = placed.nodes[&self.chart.node_name(node)];
            match node {
                Node::Start(_) => diagram.dots.push(rect.centre()),
                Node::End(_) => diagram.bulls_eyes.push(rect.centre()),
                Node::Choice(_) => diagram.diamonds.push(rect.centre()),
                Node::Bar(_) => diagram.bars.push(Rect {
                    x: rect.x - SHOULDER,
                    width: rect.width + 2 * SHOULDER,
                    ..rect
                }),
                Node::State(state) => {
                    cramped
                        .extend(self.draw_state(state, rect, &mut diagram).map(|by| (state, by)));
                }
            }
        }
        Ok((diagram, cramped))
    }

    fn draw_edge(&self, number: usize, edge: &Edge, placed: &Placed, diagram: &mut Diagram) {
        let [mut there, mut on] = [0, 1].map(|half| placed.edges[&(2 * number + half)].clone());
        let label = placed.nodes[&format!("label {number}")];
        let mut corner = Point { x: label.x + GAP, y: label.y + LEAD };
        if edge.from == edge.to {
            there.extend([0, LOOP].map(|x| Point { x: label.x + x, y: label.bottom() - LEAD }));
            corner.x += LOOP;
            on.reverse();
        } else if self.goes_up(edge) {
            there.reverse();
            on.reverse();
        }
        let transitions = edge.transitions.clone();
        let beside = Part::State(self.chart.owner(edge.from));
        let texts = self
            .label(edge)
            .at(corner, transitions.first().copied().map_or(beside, Part::Transition));
        diagram.texts.extend(texts.map(|text| text.labelling(&transitions)));
        diagram
            .arrows
            .push(Arrow { transitions, line: Line::through(there.into_iter().chain(on)) });
    }

    /// Gives the room that its words lack, if they do.
    fn draw_state(&self, state: StateIx, mut rect: Rect, diagram: &mut Diagram) -> Option<i32> {
        let figure = self.figure(state);
        if self.radius(Node::State(state)).is_some() {
            let letters = self.chart.shown_name(state);
            let Point { x, y } = rect.centre();
            let corner = Point {
                x: x - Style::Label.width(letters) / 2,
                y: y - Style::Label.line_height() / 2,
            };
            let text = Text::new(Part::State(state), Style::Label, corner, letters.to_owned());
            diagram.texts.extend((figure == Figure::Circle).then_some(text));
            diagram.shapes.push(Shape {
                state,
                figure,
                rect,
                name: rect,
                dividers: Vec::new(),
                folded: false,
            });
            return None;
        }
        let heading = Heading::of(self.chart, state);
        let mut dividers = Vec::from_iter(heading.divider().map(|y| rect.y + y));
        let mut room = Ok(rect.centre().x - heading.width / 2);
        if self.is_open(state) {
            dividers.extend((heading.width > 0).then_some(rect.y + heading.height));
            room = diagram.room_across(Rect { height: heading.height, ..rect }, heading.width);
        } else {
            (rect.x, rect.width) = (rect.x - SHOULDER, rect.width + 2 * SHOULDER);
        }
        let texts = heading.at(Point { x: room.unwrap_or(rect.x), y: rect.y });
        let (name, folded) =
            (texts.first().map_or(Rect::default(), |it| it.rect), self.folded.contains(&state));
        diagram.shapes.push(Shape { state, figure, rect, name, dividers, folded });
        diagram.texts.extend(texts);
        room.err()
    }
}

/// The line runs down its left side. The words overhang into the space that is kept beside it.
fn label_node(number: usize, edge: &Edge, words: &Block) -> Value {
    let indent = if edge.from == edge.to { LOOP } else { 0 };
    let width = indent + (2 * GAP + words.width() - BESIDE_LINE + SHOULDER / 2).max(1);
    let height = words.height() + 2 * LEAD;
    let ports = [
        ("top", "NORTH", (0, 0)),
        ("return", "NORTH", (indent, 0)),
        ("bottom", "SOUTH", (0, height)),
    ];
    let ports = ports.map(|(name, side, at)| elk::port(format!("label {number} {name}"), side, at));
    elk::fixed(format!("label {number}"), (width, height), &ports)
}

impl Diagram {
    fn legs(&self) -> impl Iterator<Item = Rect> + Clone {
        self.arrows.iter().flat_map(|arrow| arrow.line.bounds())
    }

    /// The leftmost place in a band where something of this width meets no line; or else how much
    /// more room it needs at the band's left end.
    fn room_across(&self, band: Rect, width: i32) -> Result<i32, i32> {
        let crossing = self.legs().filter(|leg| leg.overlaps(band));
        let starts = crossing.clone().map(Rect::right).chain([band.x]);
        let is_free = |&x: &i32| {
            x + width <= band.right()
                && !crossing.clone().any(|it| it.overlaps(Rect { x, width, ..band }))
        };
        let first = crossing.clone().map(|leg| leg.x).min().unwrap_or(band.right());
        starts.filter(is_free).min().ok_or(band.x + width - first)
    }

    /// How hard it is to read: its lines, its crossings, and how far it must shrink to fit a page.
    fn clutter(&self) -> i32 {
        let length: i32 = self.legs().map(|leg| leg.width + leg.height).sum();
        let crossings = self.legs().flat_map(|one| self.legs().filter(move |it| it.overlaps(one)));
        let (short, long) = (self.width.min(self.height), self.width.max(self.height));
        length + CROSSING * crossings.count() as i32 / 2 + (28 * short).max(20 * long)
    }
}
