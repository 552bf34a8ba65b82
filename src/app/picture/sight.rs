//! Each line and word is an element that costs time in every frame. So of a large picture, the
//! window is given only what is in view.

use std::cell::RefCell;

use crate::app::App;
use crate::app::models::updated;
use crate::app::ui::{Area, ChartAdapter, Curve, Stroke, Words};

/// A picture with no more lines and words than this is given whole.
const FEW: usize = 1_200;
/// How far a line's thickness or a word's ground may reach beyond its area.
const BLEED: f32 = 8.0;

/// The lines and words of the picture on show.
#[derive(Default)]
pub(super) struct Marks {
    pub strokes: Vec<Stroke>,
    pub curves: Vec<Curve>,
    pub words: Vec<Words>,
}

#[derive(Default)]
pub(in crate::app) struct Sight {
    marks: RefCell<Marks>,
    /// What is in view, and whether words could be read there.
    view: RefCell<(Area, bool)>,
}

impl Marks {
    fn are_few(&self) -> bool {
        self.strokes.len() + self.curves.len() + self.words.len() <= FEW
    }
}

impl Sight {
    pub(super) fn show(&self, app: &App, marks: Marks) {
        self.marks.replace(marks);
        self.refresh(app);
    }

    pub(super) fn look_at(&self, app: &App, view: Area, is_legible: bool) {
        self.view.replace((view, is_legible));
        if !self.marks.borrow().are_few() {
            self.refresh(app);
        }
    }

    fn refresh(&self, app: &App) {
        let (marks, (view, is_legible)) = (self.marks.borrow(), self.view.borrow().clone());
        let is_seen = |area: &Area| {
            marks.are_few()
                || (area.x - BLEED < view.x + view.width && view.x < area.x + area.width + BLEED)
                    && (area.y - BLEED < view.y + view.height
                        && view.y < area.y + area.height + BLEED)
        };
        let is_made_out = |area: &Area| (is_legible || marks.are_few()) && is_seen(area);
        let adapter = app.ui::<ChartAdapter>();
        let strokes = marks.strokes.iter().filter(|it| is_seen(&it.area)).cloned();
        adapter.set_strokes(updated(adapter.get_strokes(), strokes));
        let curves = marks.curves.iter().filter(|it| is_made_out(&it.area)).cloned();
        adapter.set_curves(updated(adapter.get_curves(), curves));
        let words = marks.words.iter().filter(|it| is_made_out(&it.area)).cloned();
        adapter.set_words(updated(adapter.get_words(), words));
    }
}
