//! A picture, as the boxes, strokes, curves and words that the widget paints.

use statechart::diagram::{
    Arrow, BULLS_EYE, DIAMOND, DOT, Diagram, Figure, Point, Rect, Shape, Style,
};
use statechart::{Coverage, Part, StateIx, StateKind, TransitionIx};

use super::sight::Marks;
use super::{Lit, Picture};
use crate::app::App;
use crate::app::models::{NONE, int, updated};
use crate::app::ui::{Area, ChartAdapter, Curve, Outline, StateBox, Stroke, Tone, Words};

/// The size of the mark on a part that has something wrong with it.
const FLAG: i32 = 20;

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

/// A dashed outline, which Slint has no pen for.
fn dashes(rect: Rect) -> Curve {
    let (Rect { x, y, .. }, right, bottom) = (rect, rect.right(), rect.bottom());
    let along = |from: i32, to: i32| (from + 4..to - 7).step_by(12);
    let across = along(x, right).map(|x| format!("M {x} {y} h 7 M {x} {bottom} h 7 "));
    let down = along(y, bottom).map(|y| format!("M {x} {y} v 7 M {right} {y} v 7 "));
    let commands = across.chain(down).collect::<String>().into();
    Curve { area: area(rect), commands, tone: Tone::Plain, filled: false }
}

impl Picture {
    /// With `covered`, the transitions outside it fade.
    pub fn paint(&self, app: &App, lit: &Lit, covered: Option<&Coverage>) {
        let tone = |transitions: &[TransitionIx]| {
            let shares = |others: &Coverage| transitions.iter().any(|&it| others.contains(it));
            match self.selected {
                Some(Part::Transition(chosen)) if transitions.contains(&chosen) => Tone::Selected,
                _ if lit.taken.iter().any(|taken| transitions.contains(taken)) => Tone::Taken,
                _ if covered.is_some_and(|covered| !shares(covered)) => Tone::Faint,
                _ if shares(covered.unwrap_or(&lit.possible)) => Tone::Possible,
                _ => Tone::Plain,
            }
        };
        let adapter = app.ui::<ChartAdapter>();
        let diagram = self.diagram();
        adapter.set_extent(area(Rect::new(0, 0, diagram.width, diagram.height)));
        adapter.set_boxes(updated(adapter.get_boxes(), self.boxes(&lit.leaves)));
        let (strokes, curves) = self.lines(tone);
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
        app.sight.show(app, Marks { strokes, curves, words: words.collect() });
        let flag = |&part: &Part| {
            let Rect { x, y, .. } = match part {
                Part::State(id) => {
                    diagram.shapes.iter().find(|it| it.state == id).map(|it| it.rect)
                }
                Part::Transition(_) => None,
            }
            .unwrap_or_else(|| self.place_of(part).grown(8));
            area(Rect::new(x, y, FLAG, FLAG))
        };
        adapter.set_flags(updated(adapter.get_flags(), lit.flagged.iter().map(flag)));
        adapter.set_path(self.path(&lit.leaves).into());
    }

    /// One leaf with the states around it, or else just the leaves.
    fn path(&self, leaves: &[StateIx]) -> String {
        let &[leaf] = leaves else { return self.chart.names(leaves) };
        let mut path: Vec<_> =
            self.chart.lineage(leaf).map(|it| &self.chart[it].name[..]).collect();
        path.reverse();
        path.join(" › ")
    }

    fn boxes(&self, leaves: &[StateIx]) -> impl Iterator<Item = StateBox> {
        let states = self.diagram().shapes.iter().map(move |shape| {
            let (state, part) = (&self.chart[shape.state], Some(Part::State(shape.state)));
            let can_fold = state.kind.holds_others() && !state.heading().is_empty();
            // A diamond is a curve, with only a spot of colour beneath it.
            let inset = if shape.figure == Figure::Diamond { DIAMOND / 2 } else { 0 };
            StateBox {
                area: area(shape.rect.grown(-inset)),
                name: state.name.as_str().into(),
                outline: match (shape.figure, state.kind) {
                    (Figure::Circle, _) => Outline::History,
                    (Figure::BullsEye, _) => Outline::Final,
                    (_, StateKind::Waiting) => Outline::Waiting,
                    (_, kind) if kind.holds_others() => Outline::Outer,
                    _ => Outline::Automatic,
                },
                depth: int(self.chart.depth(shape.state)),
                active: leaves.iter().any(|&leaf| self.chart.is_within(leaf, shape.state)),
                selected: self.selected == part,
                folded: shape.folded,
                dashed: matches!(shape.figure, Figure::Region | Figure::Diamond),
                fold_x: if can_fold { (shape.name.right() + 7) as f32 } else { 0.0 },
                part: self.number(part),
            }
        });
        let marker = |rect, outline, name: &str| StateBox {
            area: area(rect),
            name: name.into(),
            outline,
            part: NONE,
            ..StateBox::default()
        };
        let Diagram { dots, bulls_eyes, bars, .. } = self.diagram();
        let solid = dots.iter().map(|&at| Rect::around(at, DOT)).chain(bars.iter().copied());
        let finals = bulls_eyes.iter().map(|&at| Rect::around(at, BULLS_EYE));
        (states.chain(solid.map(move |rect| marker(rect, Outline::Dot, ""))))
            .chain(finals.map(move |rect| marker(rect, Outline::Final, "final")))
    }

    /// Straight stretches are rectangles, which cost far less to paint than long paths do.
    fn lines(&self, tone: impl Fn(&[TransitionIx]) -> Tone) -> (Vec<Stroke>, Vec<Curve>) {
        let (mut strokes, mut curves) = (Vec::new(), Vec::new());
        for Shape { rect, dividers, figure, .. } in &self.diagram().shapes {
            match figure {
                Figure::Region => curves.push(dashes(*rect)),
                Figure::Diamond => {
                    curves.push(curve(rect.centre(), rect.centre().diamond(), Tone::Plain))
                }
                _ => {}
            }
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
}
