//! A diagram and a moment, as the statechart widget paints them.

use std::cell::OnceCell;

use statechart::diagram::{Arrow, BULLS_EYE, DIAMOND, DOT, Diagram, Point, Rect, Shape, Style};
use statechart::{Chart, Coverage, Part, StateIx, StateKind, TransitionIx};

use crate::app::App;
use crate::app::models::{NONE, int, list, updated};
use crate::app::ui::{
    Area, ChartAdapter, Curve, Journey, Leg, Outline, StateBox, Stroke, Tone, Words,
};
use crate::study::Moment;

/// How far from a line a click still hits it.
const REACH: i32 = 6;

/// A chart as the reader has folded it, and the part that they have chosen.
#[derive(Debug)]
pub(super) struct Picture {
    pub chart: &'static Chart,
    pub selected: Option<Part>,
    folded: Vec<StateIx>,
    /// Laid out when it is first looked at.
    diagram: OnceCell<Diagram>,
}

fn area(rect: Rect) -> Area {
    let [x, y, width, height] = [rect.x, rect.y, rect.width, rect.height].map(|at| at as f32);
    Area { x, y, width, height }
}

/// A small path, about a point.
fn curve(about: Point, commands: String, tone: Tone) -> Curve {
    Curve {
        area: area(Rect::around(about, DIAMOND)),
        commands: commands.into(),
        tone,
        filled: false,
    }
}

impl Picture {
    pub fn new(chart: &'static Chart) -> Self {
        Self { chart, selected: None, folded: Vec::new(), diagram: OnceCell::new() }
    }

    fn diagram(&self) -> &Diagram {
        self.diagram.get_or_init(|| self.chart.diagram(&self.folded))
    }

    /// The number by which Slint knows a part.
    pub fn number(&self, part: Option<Part>) -> i32 {
        self.chart.parts().position(|other| Some(other) == part).map_or(NONE, int)
    }

    pub fn is_folded(&self, state: StateIx) -> bool {
        self.folded.contains(&state)
    }

    pub fn toggle_fold(&mut self, state: StateIx) {
        match self.folded.iter().position(|&other| other == state) {
            Some(place) => drop(self.folded.remove(place)),
            None => self.folded.push(state),
        }
        self.diagram.take();
    }

    /// What a click would choose. An open superstate is chosen by its head, not its empty inside.
    pub fn part_at(&self, point: Point) -> Option<Part> {
        let Diagram { texts, arrows, shapes, .. } = self.diagram();
        let words = texts.iter().find(|text| text.rect.grown(1).contains(point));
        let is_hit =
            |arrow: &&Arrow| arrow.line.bounds().any(|leg| leg.grown(REACH).contains(point));
        let arrow = || arrows.iter().filter(is_hit).find_map(|it| it.transitions.first().copied());
        let is_solid = |shape: &&Shape| {
            let is_open = self.chart[shape.state].kind == StateKind::Super && !shape.folded;
            !is_open || shape.dividers.iter().any(|&y| point.y <= y)
        };
        let shape = || shapes.iter().rfind(|shape| shape.rect.contains(point)).filter(is_solid);
        (words.map(|text| text.part))
            .or_else(|| arrow().map(Part::Transition))
            .or_else(|| shape().map(|shape| Part::State(shape.state)))
    }

    /// Where a part's words are; failing that, those of the nearest state that shows.
    fn place_of(&self, part: Part) -> Point {
        let state = match part {
            Part::State(state) => state,
            Part::Transition(transition) => self.chart[transition].source,
        };
        let mut candidates = [part].into_iter().chain(self.chart.lineage(state).map(Part::State));
        let text =
            candidates.find_map(|part| self.diagram().texts.iter().rfind(|text| text.part == part));
        text.map(|text| text.rect.centre()).unwrap_or_default()
    }

    /// Paints the moment. With `covered`, the transitions outside it fade.
    pub fn paint(&self, app: &App, moment: &Moment, covered: Option<&Coverage>) {
        let tone = |transitions: &[TransitionIx]| {
            let shares = |others: &Coverage| transitions.iter().any(|&it| others.contains(it));
            match self.selected {
                Some(Part::Transition(chosen)) if transitions.contains(&chosen) => Tone::Selected,
                _ if moment.taken.is_some_and(|taken| transitions.contains(&taken)) => Tone::Taken,
                _ if covered.is_some_and(|covered| !shares(covered)) => Tone::Faint,
                _ if shares(covered.unwrap_or(&moment.possible)) => Tone::Possible,
                _ => Tone::Plain,
            }
        };
        let adapter = app.ui::<ChartAdapter>();
        let diagram = self.diagram();
        adapter.set_extent(area(Rect::new(0, 0, diagram.width, diagram.height)));
        adapter.set_boxes(updated(adapter.get_boxes(), self.boxes(moment.leaf)));
        let (strokes, curves) = self.lines(tone);
        adapter.set_strokes(updated(adapter.get_strokes(), strokes));
        adapter.set_curves(updated(adapter.get_curves(), curves));
        let words = diagram.texts.iter().map(|text| Words {
            area: area(text.rect),
            text: text.words.as_str().into(),
            size: text.style.font_size() as f32,
            bold: text.style == Style::Name,
            tone: match text.part {
                Part::Transition(_) => tone(&text.transitions),
                Part::State(_) => Tone::Plain,
            },
        });
        adapter.set_words(updated(adapter.get_words(), words));
        let mut path: Vec<_> =
            self.chart.lineage(moment.leaf).map(|state| self.chart[state].name.as_str()).collect();
        path.reverse();
        adapter.set_path(path.join(" › ").into());
    }

    fn boxes(&self, leaf: StateIx) -> impl Iterator<Item = StateBox> {
        let states = self.diagram().shapes.iter().map(move |shape| {
            let (state, part) = (&self.chart[shape.state], Some(Part::State(shape.state)));
            StateBox {
                area: area(shape.rect),
                name: state.name.as_str().into(),
                outline: match state.kind {
                    StateKind::Waiting => Outline::Waiting,
                    StateKind::Super => Outline::Outer,
                    _ => Outline::Automatic,
                },
                depth: int(self.chart.depth(shape.state)),
                active: self.chart.is_within(leaf, shape.state),
                selected: self.selected == part,
                folded: shape.folded,
                fold_x: (shape.name.right() + 7) as f32,
                part: self.number(part),
            }
        });
        let marker = |radius, outline, name: &'static str| {
            move |&centre| StateBox {
                area: area(Rect::around(centre, radius)),
                name: name.into(),
                outline,
                part: NONE,
                ..StateBox::default()
            }
        };
        let Diagram { dots, bulls_eyes, .. } = self.diagram();
        let dots = dots.iter().map(marker(DOT, Outline::Dot, ""));
        states.chain(dots).chain(bulls_eyes.iter().map(marker(BULLS_EYE, Outline::Final, "final")))
    }

    /// Straight stretches are rectangles, which cost far less to paint than long paths do.
    fn lines(&self, tone: impl Fn(&[TransitionIx]) -> Tone) -> (Vec<Stroke>, Vec<Curve>) {
        let (mut strokes, mut curves) = (Vec::new(), Vec::new());
        for Shape { rect, dividers, .. } in &self.diagram().shapes {
            let divider =
                |&y| Stroke { area: area(Rect { y, height: 0, ..*rect }), tone: Tone::Faint };
            strokes.extend(dividers.iter().map(divider));
        }
        let mut arrows: Vec<_> = self.diagram().arrows.iter().collect();
        // Arrows share stretches of line, and the one that matters goes on top.
        let layers = [Tone::Faint, Tone::Plain, Tone::Possible, Tone::Taken, Tone::Selected];
        arrows.sort_by_key(|arrow| layers.iter().position(|&it| it == tone(&arrow.transitions)));
        for Arrow { transitions, line, .. } in arrows {
            let (tone, mut from) = (tone(transitions), line.0[0]);
            for bend in line.bends() {
                strokes.push(Stroke { area: area(Rect::between(from, bend.start)), tone });
                curves.push(curve(bend.corner, format!("M {} {}", bend.start, bend.curve()), tone));
                from = bend.end;
            }
            let tip = line.0[line.0.len() - 1];
            strokes.push(Stroke { area: area(Rect::between(from, tip)), tone });
            curves.push(curve(tip, line.head(), tone));
        }
        let diamond = |&at: &Point| Curve { filled: true, ..curve(at, at.diamond(), Tone::Plain) };
        curves.extend(self.diagram().diamonds.iter().map(diamond));
        (strokes, curves)
    }

    /// Brings the chosen part into view, or else the active state and the way into it.
    pub fn aim(&self, app: &App, moment: &Moment) {
        let leaf = self.place_of(Part::State(moment.leaf));
        let arrival = moment.taken.map(|taken| match self.way(moment).last() {
            Some(&(_, tip)) => tip,
            None if self.chart[taken].target.is_none() => self.place_of(Part::Transition(taken)),
            None => leaf,
        });
        // An internal transition of a far-off superstate must not pull the leaf out of sight.
        let arrival = Rect::around(leaf, 300).clamp(arrival.unwrap_or(leaf));
        let centre =
            self.selected.map_or(Rect::between(leaf, arrival).centre(), |it| self.place_of(it));
        app.ui::<ChartAdapter>().set_centre_x(centre.x as f32);
        app.ui::<ChartAdapter>().set_centre_y(centre.y as f32);
    }

    /// The stretches of the last transition, through its diamond if it has one.
    fn way(&self, moment: &Moment) -> Vec<(Point, Point)> {
        let is_taken =
            |arrow: &&Arrow| moment.taken.is_some_and(|it| arrow.transitions.contains(&it));
        self.diagram().arrows.iter().filter(is_taken).flat_map(|arrow| arrow.line.legs()).collect()
    }

    /// Sends a token along the last transition.
    pub fn animate(&self, app: &App, moment: &Moment) {
        let way = self.way(moment);
        let whole = way.iter().map(|(from, to)| from.distance(*to)).sum::<i32>() as f32;
        let legs = way.iter().scan(0.0, |end, &(from, to)| {
            let start = std::mem::replace(end, *end + from.distance(to) as f32 / whole);
            let [x, y, dx, dy] = [from.x, from.y, to.x - from.x, to.y - from.y].map(|at| at as f32);
            // Rounding must not leave the token stranded just short of the end.
            Some(Leg { x, y, dx, dy, start, end: end.min(0.999) })
        });
        app.ui::<ChartAdapter>().set_journey(list([Journey { legs: list(legs) }]));
    }
}
