//! W3C State Chart XML, without its data model.

use std::collections::{HashMap, HashSet};

use super::draft::{Draft, add_to};
use super::xml::{self, Element};
use super::{ReadError, quoted};
use crate::chart::Start;
use crate::export::scxml::{AFTER_EFFECT, CONTINUE, DECLARED_TABLE, TABLE};
use crate::label::{DONE, pieces, tidy, unwrapped};
use crate::lint::Kind;
use crate::{Chart, Finding, StateIx, StateKind, Transition, Trigger};

pub(super) fn read(text: &str, skipped: usize) -> Result<Chart, ReadError> {
    let document = xml::read(text, skipped)?;
    let no_chart = || {
        ReadError::new(
            document.line,
            "this picture does not carry a chart. Give the text that it was drawn from",
        )
    };
    let root = document.find("scxml").ok_or_else(no_chart)?;
    let is_declared = root.find("data").is_some_and(|it| is_table(it, DECLARED_TABLE));
    let mut reader = Reader {
        draft: Draft::default(),
        root,
        ids: HashMap::new(),
        elements: Vec::new(),
        is_declared,
    };
    reader.draft.title = root.get("name").and_then(tidy).unwrap_or_default();
    reader.add_states(root, None)?;
    reader.fill(root, None)?;
    for (index, element) in reader.elements.clone().into_iter().enumerate() {
        reader.fill(element, Some(StateIx(index)))?;
    }
    let chart = reader.draft.finish()?;
    let chart = chart.with_transitions(|_, it| {
        // On a state that can be done, no trigger is UML's way to wait for that.
        if chart.can_finish(it.source) {
            let done = |name: &str| Trigger::Event(format!("{DONE}{name}"));
            let name = &chart[it.source].name;
            if it.trigger == Trigger::Completion {
                it.trigger = Trigger::Change("true".to_owned());
            } else if [done(name), done(&crate::export::identifier(name))].contains(&it.trigger) {
                it.trigger = Trigger::Completion;
            }
        }
    });
    Ok(if document.name == "svg" { only_carried(chart) } else { chart })
}

/// Says of a chart that it came from a picture's baggage, and not from the picture.
pub(super) fn only_carried(mut chart: Chart) -> Chart {
    let line = chart[StateIx(0)].line;
    let message = "This picture is read by the SCXML that it carries, so changes to its shapes are not \
                   seen. Edit a Mermaid, PlantUML or SCXML file instead.";
    chart.findings.push(Finding::new(line, Kind::Unsupported, message));
    chart
}

/// Whether an element is the empty table in which an export looks its guards up.
fn is_table(data: &Element, name: &str) -> bool {
    data.get("id") == Some(name) && data.get("expr") == Some("({})")
}

pub(super) struct Reader<'a> {
    pub draft: Draft,
    root: &'a Element,
    ids: HashMap<&'a str, StateIx>,
    /// By state.
    elements: Vec<&'a Element>,
    /// Whether it is the export of a declared machine.
    pub is_declared: bool,
}

impl<'a> Reader<'a> {
    /// What is in another namespace is an editor's own, such as where it draws a state.
    pub fn inside(&self, element: &'a Element) -> impl Iterator<Item = &'a Element> + use<'a> {
        let root = self.root;
        element.children.iter().filter(|child| child.namespace == root.namespace)
    }

    /// The state with this id, if the document has one.
    pub fn state(&self, id: &str) -> Option<StateIx> {
        self.ids.get(id).copied()
    }

    fn add_states(
        &mut self,
        element: &'a Element,
        parent: Option<StateIx>,
    ) -> Result<(), ReadError> {
        for child in self.inside(element) {
            let kind = match (child.name.as_str(), child.get("type")) {
                ("state", _) if child.get("chart:kind") == Some("choice") => StateKind::Choice,
                ("state", _) => StateKind::Waiting,
                ("parallel", _) => StateKind::Parallel,
                ("final", _) => StateKind::Final,
                ("history", Some("deep")) => StateKind::DeepHistory,
                ("history", None | Some("shallow")) => StateKind::ShallowHistory,
                ("history", Some(other)) => {
                    return Err(ReadError::new(
                        child.line,
                        format!("a history is “shallow” or “deep”, not {}", quoted(other)),
                    ));
                }
                _ => continue,
            };
            let unnamed = format!("{} {}", child.name, self.elements.len() + 1);
            let name = child.get("id").and_then(tidy).unwrap_or(unnamed);
            let id = self.draft.add(&name, parent, child.line)?;
            (self.draft[id].kind, self.draft[id].label) =
                (kind, child.raw("chart:label").map(|it| tidy(it).unwrap_or_default()));
            self.draft[id].descriptions.extend(
                child.get("chart:description").into_iter().flat_map(str::lines).filter_map(tidy),
            );
            if let Some(earlier) = child.get("id").and_then(|name| self.ids.insert(name, id)) {
                let cause = format!(
                    "the id {} is used on line {} too",
                    quoted(&name),
                    self.draft[earlier].line
                );
                return Err(ReadError::new(child.line, cause));
            }
            self.elements.push(child);
            self.add_states(child, Some(id))?;
        }
        Ok(())
    }

    fn named(&self, element: &Element, attribute: &str) -> Result<Vec<StateIx>, ReadError> {
        let state = |id| {
            let cause = || format!("no state has the id {}", quoted(id));
            self.state(id).ok_or_else(|| ReadError::new(element.line, cause()))
        };
        let mut states = element
            .get(attribute)
            .unwrap_or_default()
            .split_whitespace()
            .map(state)
            .collect::<Result<Vec<_>, _>>()?;
        let mut seen = HashSet::new();
        states.retain(|&state| seen.insert(state));
        Ok(states)
    }

    /// Reads all that is in a state, or with `None` the root, but for other states.
    fn fill(&mut self, element: &'a Element, state: Option<StateIx>) -> Result<(), ReadError> {
        let kind = state.map_or(StateKind::Waiting, |it| self.draft[it].kind);
        let mut start = Start { targets: self.named(element, "initial")?, effect: None };
        let mut children = self.inside(element).peekable();
        while let Some(child) = children.next() {
            match (child.name.as_str(), state) {
                ("state" | "parallel" | "final" | "history", _) => {}
                ("initial", _) => start = self.start(child.find("transition").unwrap_or(child))?,
                ("transition", _) if kind.is_history() => start = self.start(child)?,
                ("transition", Some(source)) if kind != StateKind::Final => {
                    self.transition(child, children.peek().copied(), source)?
                }
                (when @ ("onentry" | "onexit"), Some(state)) => {
                    let (more, state) = (self.effect(child), &mut self.draft[state]);
                    let action = if when == "onentry" { &mut state.entry } else { &mut state.exit };
                    add_to(action, more, child.line)?;
                }
                ("datamodel", _)
                    if child
                        .children
                        .iter()
                        .all(|it| is_table(it, TABLE) || is_table(it, DECLARED_TABLE)) => {}
                _ => self.pass_over(child),
            }
        }
        // With nothing said, SCXML starts at the first state, so that is no mistake.
        if start.targets.is_empty() && kind == StateKind::Waiting {
            let mut later = (state.map_or(0, |it| it.0 + 1)..self.elements.len()).map(StateIx);
            start.targets.extend(
                later.find(|&it| {
                    self.draft[it].parent == state && !self.draft[it].kind.is_history()
                }),
            );
        }
        *self.draft.start_mut(state) = start;
        Ok(())
    }

    fn start(&mut self, transition: &'a Element) -> Result<Start, ReadError> {
        Ok(Start { targets: self.named(transition, "target")?, effect: self.effect(transition) })
    }

    fn transition(
        &mut self,
        element: &'a Element,
        next: Option<&'a Element>,
        source: StateIx,
    ) -> Result<(), ReadError> {
        let events = element.get("event").and_then(tidy).unwrap_or_default();
        let (mut like, mut arrow) = (Transition::new(source, Trigger::Completion), element);
        like.guard = element.get("cond").and_then(|it| tidy(&condition(it)));
        if self.is_declared {
            if events.starts_with(AFTER_EFFECT) {
                return Ok(());
            }
            // One transition has the effect, and sets off the next, which has the target.
            let raised = element
                .find("raise")
                .and_then(|it| it.get("event"))
                .filter(|it| it.starts_with(AFTER_EFFECT));
            arrow =
                next.filter(|it| raised.is_some() && it.get("event") == raised).unwrap_or(element);
        }
        (like.line, like.effect, like.targets) =
            (element.line, self.effect(element), self.named(arrow, "target")?);
        like.is_external = arrow.get("type") != Some("internal");
        if let Some(guard) = like.guard.take_if(|_| element.get("chart:kind") == Some("when")) {
            let mut tests = pieces(&guard, &["&&"]).into_iter();
            like.trigger =
                Trigger::Change(unwrapped(tests.next().unwrap_or_default(), '(', ')').to_owned());
            like.guard = tidy(&tests.collect::<Vec<_>>().join(" && "));
        }
        like.guard =
            like.guard.or(element.get("chart:kind").filter(|&it| it == "else").map(str::to_owned));
        let events = events.split_whitespace().filter(|&it| !(self.is_declared && it == CONTINUE));
        let mut triggers: Vec<_> = events.map(|it| Trigger::Event(it.to_owned())).collect();
        triggers.extend(triggers.is_empty().then(|| like.trigger.clone()));
        self.draft
            .connect(triggers.into_iter().map(|trigger| Transition { trigger, ..like.clone() }))
    }
}

/// A condition, with each look-up of an export's turned back into its words.
fn condition(mut rest: &str) -> String {
    let mut words = String::new();
    while let Some((before, after)) = rest.split_once("['") {
        let Some(before) = [TABLE, DECLARED_TABLE].iter().find_map(|it| before.strip_suffix(it))
        else {
            break;
        };
        words += before;
        let mut letters = after.chars();
        while let Some(c) = letters.next().filter(|&c| c != '\'') {
            words.extend(if c == '\\' { letters.next() } else { Some(c) });
        }
        rest = letters.as_str().strip_prefix(']').unwrap_or(letters.as_str());
    }
    words + rest
}
