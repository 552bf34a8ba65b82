//! A chart drawn in UML's notation, as plain geometry. The SVG export and the window both paint it.

mod geometry;
mod layout;
mod squeeze;
#[cfg(test)]
mod tests;
mod text;

pub(crate) use geometry::{Line, Point, Rect};
pub(super) use layout::Layout;
pub(crate) use text::{Style, Text};

use super::{Chart, Coverage, StateIx, StateKind, TransitionIx};

/// From a diamond's centre to its corners.
pub(crate) const DIAMOND: i32 = 12;
/// The radius of an initial marker.
pub(crate) const DOT: i32 = 6;
/// The height of the compartment that holds a state's name.
const NAME_BAND: i32 = 26;
/// From a box's edge to its words.
const PADDING: i32 = 9;
/// The empty space around everything.
const MARGIN: i32 = 12;

/// Something that a reader can point at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Part {
    State(StateIx),
    Transition(TransitionIx),
}

/// A state's box, or a final state's bull's-eye.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Shape {
    pub state: StateIx,
    pub rect: Rect,
    /// The heights at which lines part its compartments.
    pub dividers: Vec<i32>,
    /// Whether the states inside it are hidden.
    pub folded: bool,
}

/// A line with an arrowhead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Arrow {
    /// One transition; several on the way to a diamond; none from an initial marker.
    pub transitions: Coverage,
    pub line: Line,
}

/// Everything to be painted, in this order, with the top left corner at the origin.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Diagram {
    pub width: i32,
    pub height: i32,
    /// Outer ones first.
    pub shapes: Vec<Shape>,
    pub arrows: Vec<Arrow>,
    pub diamonds: Vec<Point>,
    /// The initial markers.
    pub dots: Vec<Point>,
    pub texts: Vec<Text>,
}

impl Chart {
    /// The diagram, with the insides of the `folded` superstates hidden. An arrow to a hidden
    /// state stops at the edge of the folded one, and loses its label if no room is left for it.
    pub(crate) fn diagram(&self, folded: &[StateIx]) -> Diagram {
        let mut draughtsman =
            Draughtsman { chart: self, folded, diagram: Diagram::default(), labels: Vec::new() };
        for (state, _) in self.states() {
            draughtsman.draw_state(state);
        }
        draughtsman.draw_choices();
        for (transition, _) in self.transitions() {
            draughtsman.draw_transition(transition);
        }
        draughtsman.place_labels();
        draughtsman.diagram.squeezed(self)
    }
}

struct Draughtsman<'a> {
    chart: &'a Chart,
    folded: &'a [StateIx],
    diagram: Diagram,
    /// In step with the arrows.
    labels: Vec<Vec<String>>,
}

impl Draughtsman<'_> {
    /// The state itself, or the outermost folded state around it.
    fn shown_as(&self, state: StateIx) -> StateIx {
        self.chart
            .lineage(state)
            .filter(|outer| self.folded.contains(outer))
            .last()
            .unwrap_or(state)
    }

    fn rect(&self, state: StateIx) -> Option<Rect> {
        self.chart.layout.boxes.iter().find(|(placed, _)| *placed == state).map(|&(_, rect)| rect)
    }

    fn add_arrow(&mut self, transitions: Coverage, line: Line, label: Vec<String>) {
        self.diagram.arrows.push(Arrow { transitions, line });
        self.labels.push(label);
    }

    fn draw_state(&mut self, id: StateIx) -> Option<()> {
        let (state, rect) = (&self.chart[id], self.rect(id).filter(|_| self.shown_as(id) == id)?);
        let (kind, folded) = (state.kind, self.folded.contains(&id));
        let inside = self.compartment(id);
        let name_left = match kind {
            StateKind::Super => rect.x + PADDING,
            StateKind::Final => rect.right() + PADDING,
            _ => rect.centre().x - Style::Name.width(&state.name) / 2,
        };
        let band =
            if inside.is_empty() && kind != StateKind::Super { rect.height } else { NAME_BAND };
        let corner = Point { x: name_left, y: rect.y + (band - Style::Name.line_height()) / 2 };
        let name = std::slice::from_ref(&state.name);
        self.diagram.texts.extend(Text::block(Part::State(id), Style::Name, corner, name));

        let (mut corner, room) = match kind {
            StateKind::Final => (Point { x: name_left, y: rect.y + NAME_BAND - 3 }, i32::MAX),
            _ => {
                (Point { x: rect.x + PADDING, y: rect.y + NAME_BAND + 3 }, rect.width - 2 * PADDING)
            }
        };
        for (part, words) in &inside {
            let lines = text::wrap(words, room);
            let mut block = Text::block(*part, Style::Label, corner, &lines);
            block.iter_mut().skip(1).for_each(|continued| continued.rect.x += PADDING);
            self.diagram.texts.extend(block);
            corner.y += lines.len() as i32 * Style::Label.line_height();
        }
        let dividers = match (kind, inside.is_empty()) {
            (StateKind::Super, false) => vec![rect.y + NAME_BAND, corner.y + 4],
            (StateKind::Final, _) | (StateKind::Waiting | StateKind::Automatic, true) => Vec::new(),
            _ => vec![rect.y + NAME_BAND],
        };
        self.diagram.shapes.push(Shape { state: id, rect, dividers, folded });

        if self.chart.is_within(self.chart.initial, id) {
            let edge = Point { x: rect.x, y: rect.y + 16 };
            let dot = Point { x: edge.x - 24, ..edge };
            self.diagram.dots.push(dot);
            self.add_arrow(Coverage::default(), Line(vec![dot, edge]), Vec::new());
        }
        Some(())
    }

    /// The entry and exit actions and the internal transitions, each in the parts of its label.
    fn compartment(&self, id: StateIx) -> Vec<(Part, Vec<String>)> {
        let actions = self.chart[id].action_labels().map(|label| (Part::State(id), vec![label]));
        let internal = self.chart.leaving(id).filter(|(_, arrow)| arrow.target.is_none());
        let internal = internal.map(|(id, it)| (Part::Transition(id), it.label_parts().collect()));
        actions.chain(internal).collect()
    }

    fn draw_choices(&mut self) {
        for choice in &self.chart.layout.choices {
            if self.shown_as(choice.source) != choice.source {
                continue;
            }
            let branches = self.chart.leaving(choice.source);
            let branches = branches.filter(|(_, arrow)| arrow.trigger == choice.trigger);
            self.diagram.diamonds.extend(choice.trunk.0.last());
            self.add_arrow(
                branches.map(|(id, _)| id).collect(),
                clear_of_diamond(&choice.trunk.reversed()).reversed(),
                choice.trigger.map(str::to_owned).into_iter().collect(),
            );
        }
    }

    fn draw_transition(&mut self, id: TransitionIx) -> Option<()> {
        let (layout, transition) = (&self.chart.layout, &self.chart[id]);
        let (source, trigger, target) = (transition.source, transition.trigger, transition.target?);
        let mut routes = layout.routes.iter();
        let route =
            routes.find(|it| (it.source, it.trigger, it.target) == (source, trigger, target))?;
        let (from, to) = (self.shown_as(source), self.shown_as(target));
        let mut label: Vec<_> = transition.label_parts().collect();
        let mut line = route.line.clone();
        if from == to && to != target {
            return None;
        } else if from != source {
            line = line.leaving(self.rect(from)?);
        } else if layout.choices.iter().any(|it| (it.source, it.trigger) == (source, trigger)) {
            line = clear_of_diamond(&line);
            label.drain(..usize::from(trigger.is_some()));
        }
        if to != target {
            line = line.reversed().leaving(self.rect(to)?).reversed();
        }
        self.add_arrow([id].into_iter().collect(), line, label);
        Some(())
    }

    fn place_labels(&mut self) {
        let mut obstacles = self.diagram.obstacles(self.chart);
        for (index, (arrow, label)) in self.diagram.arrows.iter().zip(&self.labels).enumerate() {
            let Some(transition) = arrow.transitions.iter().next() else { continue };
            let others =
                self.diagram.arrows.iter().enumerate().filter(|(other, _)| *other != index);
            let others: Vec<_> = others.flat_map(|(_, other)| other.line.bounds()).collect();
            let part = Part::Transition(transition);
            let texts = text::place_label(part, label, &arrow.line, &others, &obstacles);
            obstacles.extend(texts.iter().flatten().map(|text| text.rect));
            let label = |text| Text { transitions: arrow.transitions, ..text };
            self.diagram.texts.extend(texts.into_iter().flatten().map(label));
        }
    }
}

/// A line that starts at a diamond's centre, from the diamond's corner on.
fn clear_of_diamond(line: &Line) -> Line {
    line.0.first().map(|&centre| line.leaving(Rect::around(centre, DIAMOND))).unwrap_or_default()
}

impl Diagram {
    /// What a label must keep clear of, but for the arrows' lines.
    fn obstacles(&self, chart: &Chart) -> Vec<Rect> {
        let shapes = self.shapes.iter().flat_map(|shape| {
            if chart[shape.state].kind != StateKind::Super || shape.folded {
                return vec![shape.rect];
            }
            let head = shape.dividers.last().map_or(0, |divider| divider - shape.rect.y);
            [&shape.rect.edges()[..], &[Rect { height: head, ..shape.rect }]].concat()
        });
        shapes.chain(self.marks()).collect()
    }

    /// The room that the words, diamonds, dots and arrowheads take.
    fn marks(&self) -> impl Iterator<Item = Rect> {
        let tips = self.arrows.iter().filter_map(|arrow| arrow.line.legs().next_back());
        let heads = tips.map(|(from, tip)| Rect::around(tip.towards(from, 4), 4));
        (self.texts.iter().map(|text| text.rect))
            .chain(self.diamonds.iter().map(|&centre| Rect::around(centre, DIAMOND)))
            .chain(self.dots.iter().map(|&centre| Rect::around(centre, DOT)))
            .chain(heads)
    }
}
