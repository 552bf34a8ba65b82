//! W3C State Chart XML.
//!
//! The arithmetic stays in Rust, so a guard is a look-up of its words in the `guards` object, which
//! whoever runs the document fills in, and an action logs its words. An automatic step is the event
//! `continue`, which lets an interpreter single-step as the real machine does.

use super::{Writer, escaped};
use crate::{Chart, StateIx, StateKind, TransitionIx, Trigger};

pub(super) fn write(chart: &Chart, out: &mut Writer) {
    out.line(r#"<?xml version="1.0" encoding="UTF-8"?>"#);
    let open = format!(
        r#"<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0" datamodel="ecmascript" name="{}" initial="{}">"#,
        chart.title().replace(|c: char| !c.is_alphanumeric(), ""),
        chart[chart.initial()].name
    );
    out.nest(open, "</scxml>", |out| {
        out.line(r#"<datamodel><data id="guards" expr="({})"/></datamodel>"#);
        write_region(chart, None, out);
    });
}

fn log(words: &str) -> String {
    format!(r#"<log label="{}"/>"#, escaped(words))
}

fn write_region(chart: &Chart, parent: Option<StateIx>, out: &mut Writer) {
    for (id, state) in chart.children(parent) {
        let tag = if state.kind == StateKind::Final { "final" } else { "state" };
        out.nest(format_args!(r#"<{tag} id="{}">"#, state.name), &format!("</{tag}>"), |out| {
            for (tag, action) in [("onentry", &state.entry), ("onexit", &state.exit)] {
                if let Some(action) = action {
                    out.line(format_args!("<{tag}>{}</{tag}>", log(&action.words)));
                }
            }
            chart.leaving(id).for_each(|(transition, _)| write_transition(chart, transition, out));
            write_region(chart, Some(id), out);
        });
    }
}

fn write_transition(chart: &Chart, id: TransitionIx, out: &mut Writer) {
    let transition = &chart[id];
    let (event, change) = match &transition.trigger {
        Trigger::Event(word) => (word.as_str(), None),
        Trigger::Completion => ("continue", None),
        Trigger::Change(condition) => ("continue", Some(condition)),
    };
    let look_up =
        |words: &String| format!("guards['{}']", words.replace('\\', r"\\").replace('\'', r"\'"));
    let tests: Vec<_> = change.into_iter().chain(&transition.guard).map(look_up).collect();
    let mut open = format!(r#"<transition event="{event}""#);
    if !tests.is_empty() {
        open += &format!(r#" cond="{}""#, escaped(&tests.join(" && ")));
    }
    let target = transition.target.map_or(String::new(), |target| {
        // statig does not exit a superstate on the way to a state inside it.
        let is_local = target != transition.source && chart.is_within(target, transition.source);
        let kind = if is_local { r#" type="internal""# } else { "" };
        format!(r#" target="{}"{kind}"#, chart[target].name)
    });
    match transition.effect.as_deref().map(log) {
        None => out.line(format_args!("{open}{target}/>")),
        // SCXML would exit first. So one transition has the effect, and sets off another that leaves.
        Some(effect) if chart.has_effect_before_exit(id) => {
            let leave = format!("after-effect-{}", id.0);
            out.line(format_args!(r#"{open}>{effect}<raise event="{leave}"/></transition>"#));
            out.line(format_args!(r#"<transition event="{leave}"{target}/>"#));
        }
        Some(effect) => out.line(format_args!("{open}{target}>{effect}</transition>")),
    }
}
