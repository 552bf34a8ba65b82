//! W3C State Chart XML.
//!
//! There is no arithmetic in a chart, so a guard is a look-up of its words in an object that
//! whoever runs the document fills in, and an action logs its words. A declared machine's automatic
//! step is the event `continue`, which lets an interpreter single-step as the real machine does.

use super::{Writer, escaped, identifier};
use crate::guard::{Directory, Test, is_else};
use crate::label::{DONE, Deed, deeds};
use crate::{Chart, StateIx, StateKind, TransitionIx, Trigger};

/// The object that guards are looked up in.
pub(crate) const TABLE: &str = "switches";
/// A declared machine's has another name, which tells a reader what these two events mean.
pub(crate) const DECLARED_TABLE: &str = "guards";
pub(crate) const CONTINUE: &str = "continue";
pub(crate) const AFTER_EFFECT: &str = "after-effect-";

pub(super) fn write(chart: &Chart, out: &mut Writer) {
    let document = Document { chart, tests: chart.tests(), states: chart.directory() };
    let first_leaf =
        std::iter::successors(chart.defaults(None).pop(), |&it| chart.defaults(Some(it)).pop())
            .last();
    let initial = if chart.is_declared { Vec::from_iter(first_leaf) } else { chart.defaults(None) };
    let ours = if chart.is_declared { "" } else { r#" xmlns:chart="urn:statechart""# };
    out.line(r#"<?xml version="1.0" encoding="UTF-8"?>"#);
    let open = format!(
        r#"<scxml xmlns="http://www.w3.org/2005/07/scxml"{ours} version="1.0" datamodel="ecmascript" name="{}" initial="{}">"#,
        chart.title().replace(|c: char| !c.is_alphanumeric(), ""),
        document.ids(&initial)
    );
    out.nest(open, "</scxml>", |out| {
        out.line(format_args!(
            r#"<datamodel><data id="{}" expr="({{}})"/></datamodel>"#,
            document.table()
        ));
        document.region(None, out);
    });
}

fn event_name(event: &str) -> String {
    escaped(&event.replace(' ', "_")).into_owned()
}

struct Document<'a> {
    chart: &'a Chart,
    tests: Vec<Test>,
    states: Directory,
}

impl Document<'_> {
    fn table(&self) -> &'static str {
        if self.chart.is_declared { DECLARED_TABLE } else { TABLE }
    }

    fn id(&self, state: StateIx) -> String {
        let name = &self.chart[state].name;
        let is_fit =
            name.chars().all(|c| c.is_alphanumeric() || "._-".contains(c)) && !name.contains("_x");
        if is_fit { name.clone() } else { identifier(name) }
    }

    fn ids(&self, states: &[StateIx]) -> String {
        states.iter().map(|&state| self.id(state)).collect::<Vec<_>>().join(" ")
    }

    /// An effect as executable content.
    fn content(&self, effect: &str) -> String {
        let log = |words: &str| format!(r#"<log label="{}"/>"#, escaped(words));
        if deeds(effect).all(|deed| matches!(deed, Deed::Words(_))) {
            return log(effect);
        }
        let element = |deed| match deed {
            Deed::Raise(event) => format!(r#"<raise event="{}"/>"#, event_name(event)),
            Deed::Queue(event) => format!(r#"<send event="{}"/>"#, event_name(event)),
            Deed::If(words, deed) => match self.states.test(words) {
                test if test.switches().is_empty() => {
                    format!(
                        r#"<if cond="{}">{}</if>"#,
                        escaped(&self.expression(&test)),
                        self.content(deed)
                    )
                }
                _ => log(&format!("if {words}: {deed}")),
            },
            Deed::Words(words) => log(words),
        };
        deeds(effect).map(element).collect()
    }

    fn region(&self, parent: Option<StateIx>, out: &mut Writer) {
        let chart = self.chart;
        for (id, state) in chart.children(parent) {
            let (tag, kind) = match state.kind {
                StateKind::Waiting | StateKind::Automatic | StateKind::Super => ("state", ""),
                StateKind::Choice => ("state", r#" chart:kind="choice""#),
                StateKind::Final => ("final", ""),
                StateKind::Parallel => ("parallel", ""),
                StateKind::ShallowHistory => ("history", ""),
                StateKind::DeepHistory => ("history", r#" type="deep""#),
            };
            let mut open = format!(r#"<{tag} id="{}"{kind}"#, self.id(id));
            if state.heading() != self.id(id) {
                open += &format!(r#" chart:label="{}""#, escaped(state.heading()));
            }
            if !state.descriptions.is_empty() {
                let lines = escaped(&state.descriptions.join("\n")).replace('\n', "&#10;");
                open += &format!(r#" chart:description="{lines}""#);
            }
            out.nest(open + ">", &format!("</{tag}>"), |out| {
                for (tag, action) in [("onentry", &state.entry), ("onexit", &state.exit)] {
                    if let Some(action) = action {
                        out.line(format_args!("<{tag}>{}</{tag}>", self.content(&action.words)));
                    }
                }
                self.start(id, out);
                chart
                    .in_turn(id)
                    .into_iter()
                    .for_each(|transition| self.transition(transition, out));
                self.region(Some(id), out);
            });
        }
    }

    fn start(&self, id: StateIx, out: &mut Writer) {
        let (chart, state) = (self.chart, &self.chart[id]);
        let effect = state.start.effect.as_deref().map(|it| self.content(it)).unwrap_or_default();
        let arrow = |targets| {
            format!(r#"<transition target="{}">{effect}</transition>"#, self.ids(targets))
        };
        let is_usual = state.start.targets.iter().copied().eq(chart.substates(Some(id)).take(1))
            && effect.is_empty();
        match &state.start.targets[..] {
            // SCXML needs a history to say where it leads at first.
            [] if state.kind.is_history() => out.line(arrow(&chart.first_time(id))),
            targets if state.kind.is_history() => out.line(arrow(targets)),
            targets if targets.is_empty() || is_usual => {}
            targets => out.line(format_args!("<initial>{}</initial>", arrow(targets))),
        }
    }

    /// In ECMAScript.
    fn expression(&self, test: &Test) -> String {
        let inner = |test: &Test| match test {
            Test::All(_) | Test::Any(_) => format!("({})", self.expression(test)),
            _ => self.expression(test),
        };
        match test {
            Test::Fixed(value) => value.to_string(),
            Test::Switch(words) => {
                format!("{}['{}']", self.table(), words.replace('\\', r"\\").replace('\'', r"\'"))
            }
            Test::In(state) => format!("In('{}')", self.id(*state)),
            Test::Not(test) => format!("!{}", inner(test)),
            Test::All(tests) => tests.iter().map(inner).collect::<Vec<_>>().join(" && "),
            Test::Any(tests) => tests.iter().map(inner).collect::<Vec<_>>().join(" || "),
        }
    }

    fn transition(&self, id: TransitionIx, out: &mut Writer) {
        let (chart, transition) = (self.chart, &self.chart[id]);
        let event = match (&transition.trigger, chart.awaited(id)) {
            (Trigger::Completion, Some(_)) => Some(format!("{DONE}{}", self.id(transition.source))),
            (_, event) => {
                event.as_deref().map(event_name).or(chart.is_declared.then(|| CONTINUE.to_owned()))
            }
        };
        let mut open = "<transition".to_owned();
        let kind = match transition.trigger {
            _ if chart.is_declared => None,
            Trigger::Change(_) => Some("when"),
            Trigger::Event(_) | Trigger::Completion => {
                is_else(transition.guard.as_deref()).then_some("else")
            }
        };
        let test = match &self.tests[id.0] {
            Test::All(tests) if tests.len() == 1 && kind.is_none() => &tests[0],
            test => test,
        };
        let condition = Some(escaped(&self.expression(test)).into_owned());
        for (name, value) in
            [("event", event), ("cond", condition), ("chart:kind", kind.map(str::to_owned))]
        {
            open.extend(
                value.filter(|it| !it.is_empty()).map(|value| format!(r#" {name}="{value}""#)),
            );
        }
        let reach = if chart.leads_inward(id) && !transition.is_external {
            r#" type="internal""#
        } else {
            ""
        };
        let target = transition
            .target()
            .map(|_| format!(r#" target="{}"{reach}"#, self.ids(&transition.targets)));
        let target = target.unwrap_or_default();
        match transition.effect.as_deref().map(|it| self.content(it)) {
            None => out.line(format_args!("{open}{target}/>")),
            // SCXML would exit first. So one transition has the effect, and sets off another that leaves.
            Some(effect) if chart.has_effect_before_exit(id) => {
                let leave = format!("{AFTER_EFFECT}{}", id.0);
                out.line(format_args!(r#"{open}>{effect}<raise event="{leave}"/></transition>"#));
                out.line(format_args!(r#"<transition event="{leave}"{target}/>"#));
            }
            Some(effect) => out.line(format_args!("{open}{target}>{effect}</transition>")),
        }
    }
}
