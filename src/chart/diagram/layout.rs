//! Where a chart's author has put its boxes and arrows. The words are placed for them.

use super::{Line, Point, Rect};
use crate::chart::{Charted, Spec, StateIx};

#[derive(Debug, Default)]
pub(crate) struct Layout {
    pub(super) boxes: Vec<(StateIx, Rect)>,
    pub(super) choices: Vec<Choice>,
    pub(super) routes: Vec<Route>,
}

/// A diamond at which the transitions that share a source and a trigger part ways.
#[derive(Debug)]
pub(super) struct Choice {
    pub source: StateIx,
    pub trigger: Option<&'static str>,
    /// From the source's edge to the diamond's centre.
    pub trunk: Line,
}

#[derive(Debug)]
pub(super) struct Route {
    pub source: StateIx,
    pub trigger: Option<&'static str>,
    pub target: StateIx,
    /// From the source's edge, or its diamond's centre, to the target's edge.
    pub line: Line,
}

fn line(points: &[(i32, i32)]) -> Line {
    Line(points.iter().copied().map(Point::from).collect())
}

impl<M: Charted> Spec<M> {
    /// Gives a state its box: left, top, width and height.
    pub fn place(&mut self, state: M::State, [x, y, width, height]: [i32; 4]) {
        let state = self.index(state);
        self.layout().boxes.push((state, Rect::new(x, y, width, height)));
    }

    /// Draws the transitions on one trigger through a diamond, at the end of this line.
    pub fn choice(&mut self, source: M::State, trigger: M::Trigger, trunk: &[(i32, i32)]) {
        let (source, trigger) = (self.index(source), M::word(trigger));
        self.layout().choices.push(Choice { source, trigger, trunk: line(trunk) });
    }

    /// Gives a transition its line.
    pub fn route(
        &mut self,
        source: M::State,
        trigger: M::Trigger,
        target: M::State,
        points: &[(i32, i32)],
    ) {
        let (source, trigger, target) = (self.index(source), M::word(trigger), self.index(target));
        self.layout().routes.push(Route { source, trigger, target, line: line(points) });
    }
}
