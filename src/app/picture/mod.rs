//! A diagram and what is lit in it, as the statechart widget paints them.

mod paint;
mod sight;

use std::borrow::Cow;
use std::cell::OnceCell;

use statechart::diagram::{Arrow, Diagram, Point, Rect, Shape};
use statechart::{Chart, Coverage, Part, StateIx, Statechart, Stop, TransitionIx};

pub(super) use sight::Sight;

use super::models::{NONE, index, int, list};
use super::ui::{ChartAdapter, Journey, Leg, Screen};
use super::{App, machine, workbench};
use crate::game::Tycoon;
use crate::study::Moment;

/// How far from a line a click still hits it.
const REACH: i32 = 6;

/// What stands out in a picture.
#[derive(Clone, Debug, Default)]
pub(super) struct Lit {
    /// The active states that hold no others.
    pub leaves: Vec<StateIx>,
    /// The transitions that led to them.
    pub taken: Vec<TransitionIx>,
    /// Those that could come next.
    pub possible: Coverage,
    /// The parts that have something wrong with them.
    pub flagged: Vec<Part>,
}

impl From<&Moment> for Lit {
    fn from(moment: &Moment) -> Self {
        let (taken, possible) = (Vec::from_iter(moment.taken), moment.possible.clone());
        Self { leaves: vec![moment.leaf], taken, possible, flagged: Vec::new() }
    }
}

impl From<&Stop> for Lit {
    fn from(stop: &Stop) -> Self {
        Self { leaves: stop.leaves.clone(), taken: stop.taken.clone(), ..Self::default() }
    }
}

/// A chart as the reader has folded it, and the part that they have chosen.
#[derive(Debug)]
pub(super) struct Picture {
    pub chart: Cow<'static, Chart>,
    pub selected: Option<Part>,
    folded: Vec<StateIx>,
    /// Laid out when it is first looked at.
    diagram: OnceCell<Diagram>,
}

impl Picture {
    pub fn new(chart: Cow<'static, Chart>) -> Self {
        Self { chart, selected: None, folded: Vec::new(), diagram: OnceCell::new() }
    }

    /// A chart whose diagram has been laid out already.
    pub fn drawn(chart: Chart, diagram: Diagram) -> Self {
        Self { diagram: diagram.into(), ..Self::new(Cow::Owned(chart)) }
    }

    /// One with nothing in it.
    pub fn blank() -> Self {
        Self { diagram: Diagram::default().into(), ..Self::new(Cow::Borrowed(Tycoon::chart())) }
    }

    /// It is blank if the chart cannot be drawn.
    pub fn diagram(&self) -> &Diagram {
        self.diagram.get_or_init(|| self.chart.diagram(&self.folded).unwrap_or_default())
    }

    /// The part that Slint knows by a number.
    pub fn part(&self, number: i32) -> Option<Part> {
        self.chart.parts().nth(index(number))
    }

    /// The number by which Slint knows a part.
    pub fn number(&self, part: Option<Part>) -> i32 {
        part.map_or(NONE, |part| match part {
            Part::State(state) => int(state.0),
            Part::Transition(transition) => int(self.chart.states().len() + transition.0),
        })
    }

    pub fn is_folded(&self, state: StateIx) -> bool {
        self.folded.contains(&state)
    }

    /// Folds or unfolds the state that Slint knows by a number.
    pub fn toggle_fold(&mut self, number: i32) {
        let Some(Part::State(state)) = self.part(number) else { return };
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
            let is_open = self.chart[shape.state].kind.holds_others() && !shape.folded;
            !is_open || shape.dividers.iter().any(|&y| point.y <= y)
        };
        let shape = || shapes.iter().rfind(|shape| shape.rect.contains(point)).filter(is_solid);
        (words.map(|text| text.part))
            .or_else(|| arrow().map(Part::Transition))
            .or_else(|| shape().map(|shape| Part::State(shape.state)))
    }

    /// Where a part's words are; failing that, its line, or the nearest state that shows.
    fn place_of(&self, part: Part) -> Rect {
        let Diagram { texts, arrows, shapes, .. } = self.diagram();
        let words = || Some(texts.iter().rfind(|text| text.part == part)?.rect);
        let is_its = |it: &&Arrow| it.transitions.iter().any(|&id| Part::Transition(id) == part);
        let line = || arrows.iter().rfind(is_its)?.line.bounds().next();
        let mut around = self.chart.lineage(self.chart.state_of(part));
        let shape = around.find_map(|state| shapes.iter().find(|shape| shape.state == state));
        words().or_else(line).or(shape.map(|shape| shape.rect)).unwrap_or_default()
    }

    /// Brings the chosen part into view, or else the active state and the way into it.
    pub fn aim(&self, app: &App, lit: &Lit) {
        let active = lit.leaves.first().map(|&leaf| {
            let leaf = self.place_of(Part::State(leaf)).centre();
            let arrival = lit.taken.last().map(|&taken| match self.way(lit).last() {
                Some(&(_, tip)) => tip,
                None if self.chart[taken].targets.is_empty() => {
                    self.place_of(Part::Transition(taken)).centre()
                }
                None => leaf,
            });
            // An internal transition of a far-off superstate must not pull the leaf out of sight.
            Rect::between(leaf, Rect::around(leaf, 300).clamp(arrival.unwrap_or(leaf)))
        });
        if let Some(centre) = self.selected.map(|it| self.place_of(it)).or(active).map(Rect::centre)
        {
            app.ui::<ChartAdapter>().set_centre_x(centre.x as f32);
            app.ui::<ChartAdapter>().set_centre_y(centre.y as f32);
        }
    }

    /// The stretches of the last transitions, through any diamonds.
    fn way(&self, lit: &Lit) -> Vec<(Point, Point)> {
        let arrows = &self.diagram().arrows;
        let of = |taken| arrows.iter().filter(move |arrow| arrow.transitions.contains(taken));
        lit.taken.iter().take(8).flat_map(of).flat_map(|arrow| arrow.line.legs()).collect()
    }

    /// Sends a token along them.
    pub fn animate(&self, app: &App, lit: &Lit) {
        let way = self.way(lit);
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

/// Answers the widget for whichever screen has it.
pub(super) fn connect(app: &App) {
    let chart = app.ui::<ChartAdapter>();
    chart.on_select(app.handler1(|app, number| match app.screen() {
        Screen::Workbench => workbench::select(app, number),
        _ => machine::select(app, number),
    }));
    chart.on_fold(app.handler1(|app, number| match app.screen() {
        Screen::Workbench => workbench::fold(app, number),
        _ => machine::fold(app, number),
    }));
    chart
        .on_look_at(app.handler2(|app, view, is_legible| app.sight.look_at(app, view, is_legible)));
    let me = app.me.clone();
    chart.on_part_at(move |x, y| {
        let point = Point { x: x as i32, y: y as i32 };
        let number = |picture: &Picture| picture.number(picture.part_at(point));
        let found = me.upgrade().and_then(|app| match app.screen() {
            Screen::Workbench => app.workbench.desk.try_borrow().ok()?.picture.as_ref().map(number),
            _ => Some(number(&app.machine.try_borrow().ok()?.picture)),
        });
        found.unwrap_or(NONE)
    });
}
