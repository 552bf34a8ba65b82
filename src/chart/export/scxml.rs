//! W3C State Chart XML.
//!
//! The rules' arithmetic stays in Rust, so a guard is a look-up of its words in the `guards`
//! object, which whoever runs the document fills in, and an action logs its words. Completion is
//! the event `continue`, which lets an interpreter single-step as the real machine does.

use super::Writer;
use crate::chart::{Chart, StateIx, StateKind, Transition};
use crate::text::escaped;

pub(super) fn write(chart: &Chart, out: &mut Writer) {
    out.line(r#"<?xml version="1.0" encoding="UTF-8"?>"#);
    let open = format!(
        r#"<scxml xmlns="http://www.w3.org/2005/07/scxml" version="1.0" datamodel="ecmascript" name="{}" initial="{}">"#,
        escaped(&chart.title.replace(' ', "")),
        chart[chart.initial].name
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
            for (tag, action) in [("onentry", state.entry), ("onexit", state.exit)] {
                if let Some(action) = action {
                    out.line(format_args!("<{tag}>{}</{tag}>", log(action.words)));
                }
            }
            chart.leaving(id).for_each(|(_, transition)| write_transition(chart, transition, out));
            write_region(chart, Some(id), out);
        });
    }
}

fn write_transition(chart: &Chart, transition: &Transition, out: &mut Writer) {
    let mut open = format!(r#"<transition event="{}""#, transition.trigger.unwrap_or("continue"));
    if let Some(guard) = transition.guard {
        open += &format!(r#" cond="guards['{}']""#, escaped(&guard.replace('\'', "\\'")));
    }
    if let Some(target) = transition.target {
        open += &format!(r#" target="{}""#, chart[target].name);
    }
    match transition.effect {
        Some(effect) => out.line(format_args!("{open}>{}</transition>", log(effect))),
        None => out.line(format_args!("{open}/>")),
    }
}
