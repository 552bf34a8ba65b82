//! Every chart's diagram is whole and legible, folded or not.

use super::*;

fn superstates(chart: &Chart) -> Vec<StateIx> {
    let supers = chart.states().filter(|(_, state)| state.kind == StateKind::Super);
    supers.map(|(id, _)| id).collect()
}

/// Each chart open, with each superstate folded, and with all the innermost ones folded.
fn every_diagram() -> impl Iterator<Item = (&'static Chart, Diagram)> {
    Chart::all().into_iter().flat_map(|chart| {
        let supers = superstates(chart);
        let innermost = supers.iter().copied().filter(|&state| chart.depth(state) == 2).collect();
        let choices = supers.into_iter().map(|state| vec![state]).chain([Vec::new(), innermost]);
        choices.map(move |folded| (chart, chart.diagram(&folded)))
    })
}

#[test]
fn every_state_has_a_place_and_every_transition_all_its_words() {
    for chart in Chart::all() {
        let diagram = chart.diagram(&[]);
        let placed: Vec<_> = diagram.shapes.iter().map(|shape| shape.state).collect();
        assert_eq!(placed, chart.states().map(|(id, _)| id).collect::<Vec<_>>());
        let mut wanting = Vec::new();
        for (id, transition) in chart.transitions() {
            let texts = diagram.texts.iter().filter(|text| text.transitions.contains(id));
            let is_written = |part: String| texts.clone().any(|text| text.words.contains(&part));
            let is_drawn = diagram.arrows.iter().any(|it| it.transitions.iter().eq([id]));
            if is_drawn != transition.target.is_some() || !transition.label_parts().all(is_written)
            {
                wanting.push(chart.describe(id));
            }
        }
        assert_eq!(wanting, [""; 0]);
        let external = chart.transitions().filter(|(_, arrow)| arrow.target.is_some());
        assert_eq!(chart.layout.routes.len(), external.count());
    }
}

#[test]
fn boxes_nest_as_their_states_do_and_otherwise_never_overlap() {
    for (chart, diagram) in every_diagram() {
        for (index, inner) in diagram.shapes.iter().enumerate() {
            for outer in &diagram.shapes[..index] {
                let names = (&chart[inner.state].name, &chart[outer.state].name);
                if chart.is_within(inner.state, outer.state) {
                    assert!(outer.rect.encloses(inner.rect.grown(4)), "{names:?}");
                    assert!(outer.dividers.iter().all(|&y| y < inner.rect.y), "{names:?}");
                } else {
                    assert!(!outer.rect.grown(4).overlaps(inner.rect), "{names:?}");
                }
            }
        }
    }
}

#[test]
fn no_words_overlap_other_words_an_edge_a_diamond_or_a_line() {
    for (chart, diagram) in every_diagram() {
        let edges = diagram.shapes.iter().flat_map(|shape| shape.rect.edges());
        let lines = diagram.arrows.iter().flat_map(|arrow| arrow.line.bounds());
        let drawn: Vec<_> = diagram.marks().chain(edges).chain(lines).collect();
        for text in &diagram.texts {
            let touching = drawn.iter().filter(|rect| rect.overlaps(text.rect));
            assert_eq!(touching.count(), 1, "{} in {}", text.words, chart.title);
            assert_eq!(text.rect.width, text.style.width(&text.words));
            assert!(Rect::new(0, 0, diagram.width, diagram.height).encloses(text.rect));
        }
    }
}

#[test]
fn an_arrow_runs_from_its_source_to_its_target_and_through_no_other_state() {
    for (chart, diagram) in every_diagram() {
        let is_on = |point: Point, state: StateIx| {
            let shown = diagram.shapes.iter().rfind(|shape| chart.is_within(state, shape.state));
            shown.unwrap().rect.edges().iter().any(|edge| edge.contains(point))
        };
        let is_at_diamond = |point| diagram.diamonds.iter().any(|at| at.distance(point) == DIAMOND);
        for arrow in &diagram.arrows {
            let Some(id) = arrow.transitions.iter().next() else { continue };
            let (name, points) = (chart.describe(id), &arrow.line.0);
            let (first, last) = (points[0], points[points.len() - 1]);
            assert!(is_on(first, chart[id].source) || is_at_diamond(first), "{name}");
            match arrow.transitions.count() {
                1 => assert!(is_on(last, chart[id].target.unwrap()), "{name}"),
                _ => assert!(is_at_diamond(last), "{name}"),
            }
            for leg in arrow.line.bounds() {
                assert!((leg.width == 0) != (leg.height == 0), "{name} has a slanting leg");
                let crossed = diagram.shapes.iter().find(|shape| {
                    let is_solid = shape.folded || chart[shape.state].kind != StateKind::Super;
                    is_solid && shape.rect.overlaps(leg)
                });
                assert_eq!(crossed.map(|shape| &chart[shape.state].name), None, "{name}");
            }
        }
    }
}

#[test]
fn folding_hides_what_is_inside_and_closes_up_the_space() {
    let chart = Chart::tycoon();
    let turn = chart.state_named("Turn").unwrap();
    let (whole, folded) = (chart.diagram(&[]), chart.diagram(&[turn]));
    let names: Vec<_> = folded.shapes.iter().map(|shape| &chart[shape.state].name).collect();
    assert_eq!(names, ["Playing", "PassingDice", "SittingOut", "Turn", "Over"]);
    assert!(folded.height < whole.height / 2);
}

#[test]
fn every_handler_that_a_chart_names_is_found_whole_in_the_source() {
    for chart in Chart::all() {
        for handler in chart.parts().flat_map(|part| chart.handlers(part)) {
            let excerpt = chart.source(handler).unwrap_or_else(|| panic!("no `fn {handler}`"));
            let file = std::fs::read_to_string(excerpt.path).unwrap();
            let on_disk = file.lines().skip(excerpt.line - 1).map(str::trim);
            assert!(excerpt.code.lines().zip(on_disk).all(|(ours, real)| ours.trim() == real));
            assert_eq!(excerpt.code.matches('{').count(), excerpt.code.matches('}').count());
        }
    }
}
