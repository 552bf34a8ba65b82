//! Charts written on one line, and random ones.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use statechart::{Chart, StateIx, StateKind};

/// Mermaid, with `¶` between its lines. The first of them is line 2.
pub fn mermaid(lines: &str) -> String {
    format!("stateDiagram-v2\n{}", lines.replace(" ¶ ", "\n"))
}

/// The same for PlantUML.
pub fn plant_uml(lines: &str) -> String {
    format!("@startuml\n{}\n@enduml", lines.replace(" ¶ ", "\n"))
}

/// The same for SCXML.
pub fn scxml(lines: &str) -> String {
    let root = "<scxml xmlns='http://www.w3.org/2005/07/scxml' version='1.0'>";
    format!("{root}\n{}</scxml>", lines.replace(" ¶ ", "\n"))
}

pub fn read(text: &str) -> Chart {
    text.parse().unwrap_or_else(|error| panic!("{error}\n{text}"))
}

/// The states as they nest, and then the transitions. A final state ends in `!` and a choice in `?`.
pub fn outline(chart: &Chart) -> String {
    let transitions = chart.transitions().map(|(id, _)| format!("; {}", chart.describe(id)));
    states(chart, None) + &transitions.collect::<String>()
}

fn states(chart: &Chart, parent: Option<StateIx>) -> String {
    let each = chart.children(parent).map(|(id, state)| {
        let kind = match state.kind {
            StateKind::Final => "!".to_owned(),
            StateKind::Choice => "?".to_owned(),
            StateKind::ShallowHistory => "(H)".to_owned(),
            StateKind::DeepHistory => "(H*)".to_owned(),
            StateKind::Super => format!("{{{}}}", states(chart, Some(id))),
            StateKind::Parallel => format!("||{{{}}}", states(chart, Some(id))),
            _ => String::new(),
        };
        let actions = [("entry", &state.entry), ("exit", &state.exit)].into_iter();
        let actions =
            actions.filter_map(|(when, it)| Some(format!("<{when} {}>", it.as_ref()?.words)));
        format!("{}{}{kind}", state.name, actions.collect::<String>())
    });
    each.collect::<Vec<_>>().join(" ")
}

/// This many cases, or as many as `CHARTS` says, and always the same ones.
pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 400,
        ..ProptestConfig::with_cases(
            std::env::var("CHARTS").map_or(cases, |it| it.parse().unwrap()),
        )
    }
}

/// Words that one language or another might take for its own.
const NAMES: [&str; 12] =
    ["Idle", "state", "a-b", "x.y", "H", "end", "é_1", "2nd", "note", "a__b", "title", "a:b"];
const EVENTS: &[&str] = &["", "a", "b", "c", "a b", "a.b", "*", "do", "exit", "else", "x,y", "i/o"];
const GUARDS: &[&str] =
    &["", "", "", "ok", "!ok", "n < 2 && (p || q)", "a[0] == 'x;'", "In('Idle')", "direction LR"];
const EFFECTS: &[&str] = &[
    "",
    "",
    "<raise event='b'/>",
    "<log label='50% &amp; &lt;b> #1; {x} %% -- end note'/>",
    "<if cond=\"In('Idle')\"><send event='c'/></if>",
];

/// How many states close before it, its element, and its entry action.
type Plan = (usize, &'static str, &'static str);
/// A source, a label, up to two targets, and whether it is internal.
type Arrow = (Index, [&'static str; 3], Vec<Index>, bool);

fn document(plans: &[Plan], arrows: &[Arrow]) -> String {
    let (mut text, mut open) = (String::new(), Vec::<&str>::new());
    for (number, &(closing, element, entry)) in plans.iter().enumerate() {
        let is_leaf = |it: &&str| ["final", "history"].contains(it);
        let closing = closing.max(open.last().is_some_and(is_leaf).into()).min(open.len());
        (0..closing).for_each(|_| text += &format!("</{}>", open.pop().unwrap()));
        // Only a state with another inside it already can have a history or a final state.
        let can_be = !open.is_empty()
            && closing > 0
            && (open.last(), element) != (Some(&"parallel"), "final");
        let element = if can_be || element == "parallel" { element } else { "state" };
        text += &format!("\n<{element} id='{}'>", NAMES[number]);
        open.extend(element.split(' ').next());
        if !element.starts_with("history") {
            text += &format!("<onentry>{entry}</onentry>");
        }
        let own = arrows.iter().filter(|it| it.0.index(plans.len()) == number);
        for (_, [event, guard, effect], targets, is_internal) in
            own.filter(|_| ["state", "parallel"].contains(&element))
        {
            let targets: Vec<_> = targets.iter().map(|it| NAMES[it.index(plans.len())]).collect();
            let (targets, reach) =
                (targets.join(" "), if *is_internal { "internal" } else { "external" });
            let guard = html_escape::encode_text(guard);
            text += &format!(
                "<transition event='{event}' cond=\"{guard}\" target='{targets}' type='{reach}'>{effect}</transition>"
            );
        }
    }
    scxml(&open.iter().rev().fold(text, |text, element| format!("{text}</{element}>")))
}

/// SCXML with regions, histories, forks and awkward words. An arrow that could not be is left out.
pub fn documents() -> impl Strategy<Value = String> {
    use proptest::collection::vec;
    let elements = ["state", "state", "parallel", "final", "history", "history type='deep'"];
    let plans = vec((0..3_usize, select(elements.to_vec()), select(EFFECTS)), 1..=NAMES.len());
    let label = [select(EVENTS), select(GUARDS), select(EFFECTS)];
    let arrows = vec((any::<Index>(), label, vec(any::<Index>(), 0..3), any::<bool>()), 0..12);
    (plans, arrows).prop_map(|(plans, mut arrows)| {
        for place in 0..arrows.len() {
            if document(&plans, &arrows[place..=place]).parse::<Chart>().is_err() {
                arrows[place].2.truncate(1);
            }
        }
        document(&plans, &arrows)
    })
}
