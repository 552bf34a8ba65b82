//! Closing up the space that folding has emptied.
//!
//! Whole rows and columns of pixels are taken out, so every line stays straight and nothing
//! changes places.

use std::ops::Range;

use super::{Diagram, MARGIN, Point, Rect};
use crate::chart::{Chart, StateKind};

/// The space that is kept on each side of whatever is drawn.
const BREATHING_ROOM: i32 = 22;

/// Where each coordinate on one axis goes.
struct Axis {
    start: i32,
    moved: Vec<i32>,
}

impl Axis {
    /// Drops what lies across a folded state and across nothing else.
    fn new(whole: Range<i32>, folded: &[Range<i32>], kept: &[Range<i32>]) -> Self {
        let within = |spans: &[Range<i32>], at: i32| spans.iter().any(|span| span.contains(&at));
        let moved = (whole.start..=whole.end).scan(0, |next, at| {
            let here = *next;
            *next += i32::from(!within(folded, at) || within(kept, at));
            Some(here)
        });
        Self { start: whole.start, moved: moved.collect() }
    }

    fn apply(&self, at: i32) -> i32 {
        self.moved[(at - self.start) as usize]
    }
}

impl Diagram {
    /// The diagram closed up, and moved to the origin.
    pub(super) fn squeezed(mut self, chart: &Chart) -> Self {
        let mut drawn: Vec<_> = self.marks().collect();
        let bends = self.arrows.iter().flat_map(|arrow| &arrow.line.0);
        drawn.extend(bends.map(|&point| Rect::around(point, 0)));
        for shape in &self.shapes {
            let Rect { x, y, .. } = shape.rect;
            let corners = [(x, y), (shape.rect.right(), shape.rect.bottom())];
            match chart[shape.state].kind {
                StateKind::Super => drawn.extend(corners.map(|at| Rect::around(at.into(), 0))),
                _ => drawn.push(shape.rect),
            }
        }
        let whole = drawn.iter().copied().reduce(Rect::union).unwrap_or_default().grown(MARGIN);
        let folded = self.shapes.iter().filter(|shape| shape.folded);
        let axis = |span: fn(Rect) -> Range<i32>| {
            let folded: Vec<_> = folded.clone().map(|shape| span(shape.rect)).collect();
            let kept: Vec<_> = drawn.iter().map(|rect| span(rect.grown(BREATHING_ROOM))).collect();
            Axis::new(span(whole), &folded, &kept)
        };
        let (across, down) =
            (axis(|rect| rect.x..rect.right()), axis(|rect| rect.y..rect.bottom()));
        let point = |at: Point| Point { x: across.apply(at.x), y: down.apply(at.y) };
        let rect = |rect: Rect| {
            Rect::between(
                point((rect.x, rect.y).into()),
                point((rect.right(), rect.bottom()).into()),
            )
        };

        for shape in &mut self.shapes {
            shape.rect = rect(shape.rect);
            shape.dividers.iter_mut().for_each(|y| *y = down.apply(*y));
        }
        self.texts.iter_mut().for_each(|text| text.rect = rect(text.rect));
        let bends = self.arrows.iter_mut().flat_map(|arrow| &mut arrow.line.0);
        bends.chain(&mut self.diamonds).chain(&mut self.dots).for_each(|at| *at = point(*at));
        Rect { width: self.width, height: self.height, .. } = rect(whole);
        self
    }
}
