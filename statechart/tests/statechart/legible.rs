//! What must be so of any diagram.

use statechart::diagram::{BULLS_EYE, DIAMOND, DOT, Diagram, Point, Rect};
use statechart::{Chart, StateIx};

fn encloses(outer: Rect, inner: Rect) -> bool {
    outer.contains(Point { x: inner.x, y: inner.y })
        && outer.contains(Point { x: inner.right(), y: inner.bottom() })
}

fn is_on_border(rect: Rect, point: Point) -> bool {
    rect.grown(1).contains(point) && !rect.grown(-2).contains(point)
}

/// Everything that makes the diagram wrong or hard to read.
pub fn faults(chart: &Chart, folded: &[StateIx]) -> Vec<String> {
    let diagram = chart.diagram(folded).unwrap();
    let checks = [boxes_nest, words_are_clear, arrows_join_their_states];
    let mut faults = Vec::new();
    for check in checks {
        check(chart, &diagram, &mut |is_so, what| faults.extend((!is_so).then_some(what)));
    }
    let is_shown = |state| !chart.lineage(state).skip(1).any(|outer| folded.contains(&outer));
    let shown = chart.states().map(|(id, _)| id).filter(|&id| is_shown(id));
    if !shown.eq(diagram.shapes.iter().map(|shape| shape.state)) {
        faults.push("the states are not those that should show".to_owned());
    }
    for (id, transition) in chart.transitions().filter(|_| folded.is_empty()) {
        let texts = diagram.texts.iter().filter(|text| text.transitions.contains(&id));
        let written: Vec<_> = texts.map(|text| text.words.as_str()).collect();
        let label = chart.describe(id).split_once(": ").map(|(_, label)| label.to_owned());
        let is_drawn = diagram.arrows.iter().any(|arrow| arrow.transitions == [id]);
        if written.join(" ") != label.unwrap_or_default()
            || is_drawn != transition.target().is_some()
        {
            faults.push(format!("{} is not drawn whole", chart.describe(id)));
        }
    }
    faults
}

type Require<'a> = &'a mut dyn FnMut(bool, String);

fn boxes_nest(chart: &Chart, diagram: &Diagram, require: Require<'_>) {
    for (index, inner) in diagram.shapes.iter().enumerate() {
        for outer in &diagram.shapes[..index] {
            let is_right = match chart.is_within(inner.state, outer.state) {
                true => {
                    encloses(outer.rect, inner.rect.grown(4))
                        && outer.dividers.iter().all(|&y| y < inner.rect.y)
                }
                false => !outer.rect.grown(2).overlaps(inner.rect),
            };
            let names = (&chart[inner.state].name, &chart[outer.state].name);
            require(is_right, format!("the boxes {names:?} lie wrongly"));
        }
    }
}

fn words_are_clear(_: &Chart, diagram: &Diagram, require: Require<'_>) {
    let marks =
        [(&diagram.diamonds, DIAMOND), (&diagram.dots, DOT), (&diagram.bulls_eyes, BULLS_EYE)];
    let marks =
        marks.into_iter().flat_map(|(all, size)| all.iter().map(move |&at| Rect::around(at, size)));
    let lines = diagram.arrows.iter().flat_map(|arrow| arrow.line.bounds());
    let heads = diagram.arrows.iter().map(|it| Rect::around(*it.line.0.last().unwrap(), 4));
    let drawn: Vec<_> =
        marks.chain(lines).chain(heads).chain(diagram.texts.iter().map(|it| it.rect)).collect();
    let page = Rect::new(0, 0, diagram.width, diagram.height);
    for text in &diagram.texts {
        let is_alone = drawn.iter().filter(|rect| rect.overlaps(text.rect)).count() == 1;
        let is_cut = diagram
            .shapes
            .iter()
            .any(|shape| shape.rect.overlaps(text.rect) && !encloses(shape.rect, text.rect));
        require(
            is_alone && !is_cut && encloses(page, text.rect),
            format!("`{}` is covered", text.words),
        );
    }
}

fn arrows_join_their_states(chart: &Chart, diagram: &Diagram, require: Require<'_>) {
    let is_on = |point, state| {
        let shown = diagram.shapes.iter().rfind(|shape| chart.is_within(state, shape.state));
        is_on_border(shown.unwrap().rect, point)
    };
    let is_at_diamond = |point| diagram.diamonds.iter().any(|at| at.distance(point) == DIAMOND);
    let is_at_bar = |point| diagram.bars.iter().any(|bar| bar.grown(1).contains(point));
    for arrow in &diagram.arrows {
        let Some(&id) = arrow.transitions.first() else { continue };
        let (name, points) = (chart.describe(id), &arrow.line.0);
        let (first, last) = (points[0], points[points.len() - 1]);
        let ends_well = match arrow.transitions.len() {
            1 => chart[id].targets.iter().any(|&it| is_on(last, it)) || is_at_bar(last),
            _ => is_at_diamond(last),
        };
        let starts_well =
            is_on(first, chart[id].source) || is_at_diamond(first) || is_at_bar(first);
        require(starts_well && ends_well, format!("{name} is adrift"));
        for leg in arrow.line.bounds() {
            let is_solid = |state: StateIx, folded| folded || !chart[state].kind.holds_others();
            let mut solids = diagram.shapes.iter().filter(|it| is_solid(it.state, it.folded));
            let is_clear = !solids.any(|shape| shape.rect.grown(-1).overlaps(leg));
            require(is_clear, format!("{name} crosses a state"));
            require((leg.width == 0) != (leg.height == 0), format!("{name} slants"));
        }
    }
}
