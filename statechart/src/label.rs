//! The words on an arrow, `trigger [guard] / effect`: writing them, and reading them.

use std::borrow::Cow;

use crate::{Chart, Part, StateIx, Transition, TransitionIx, Trigger};

const BEFORE_EXIT: &str = "{before exit}";
const EXTERNAL: &str = "{external}";
/// How the event begins that tells of a state's being done.
pub(crate) const DONE: &str = "done.state.";

/// A label, taken apart.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Label {
    /// As it was written, with any commas.
    pub trigger: String,
    pub guard: Option<String>,
    pub effect: Option<String>,
    pub is_external: bool,
}

/// The text with single spaces, unless it has nothing else.
pub(crate) fn tidy(text: &str) -> Option<String> {
    let words =
        text.split(|c: char| c.is_whitespace() || c.is_control()).filter(|it| !it.is_empty());
    Some(words.collect::<Vec<_>>().join(" ")).filter(|text| !text.is_empty())
}

/// The text with a mark for each character that a terminal would obey.
pub(crate) fn printable(text: &str) -> String {
    text.replace(char::is_whitespace, " ").replace(char::is_control, "\u{fffd}")
}

/// Each character that is outside all round brackets and quotes, and where it is.
pub(crate) fn outermost(text: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut depth, mut is_quoted) = (0_usize, false);
    let has_pairs = text.matches('(').count() == text.matches(')').count();
    let has_quotes = text.matches('"').count().is_multiple_of(2);
    text.char_indices().filter(move |&(_, c)| {
        match c {
            '"' if has_quotes => is_quoted = !is_quoted,
            '(' if has_pairs && !is_quoted => depth += 1,
            ')' if has_pairs && !is_quoted => depth = depth.saturating_sub(1),
            _ => return depth == 0 && !is_quoted,
        }
        false
    })
}

/// The pieces of a text between these separators, where they are outside brackets and quotes.
pub(crate) fn pieces<'a>(text: &'a str, separators: &[&str]) -> Vec<&'a str> {
    let (mut pieces, mut start) = (Vec::new(), 0);
    for (at, _) in outermost(text) {
        if let Some(found) = separators.iter().find(|it| at >= start && text[at..].starts_with(*it))
        {
            pieces.push(text[start..at].trim());
            start = at + found.len();
        }
    }
    pieces.push(text[start..].trim());
    pieces
}

/// What is in the square brackets that open a text, and what follows them.
fn bracketed(text: &str) -> Option<(&str, &str)> {
    let mut depth = 0;
    let (end, _) = text.char_indices().find(|&(_, c)| {
        depth += i32::from(c == '[') - i32::from(c == ']');
        depth == 0
    })?;
    Some((text.get(1..end)?, &text[end + 1..]))
}

impl Label {
    /// Fails only if a guard is not closed.
    pub fn read(text: &str) -> Option<Self> {
        let text = text.trim().trim_end_matches(BEFORE_EXIT).trim_end();
        let mut rest = text.trim_end_matches(EXTERNAL);
        let mut label = Self { is_external: rest.len() < text.len(), ..Self::default() };
        while let Some((at, mark)) = outermost(rest).find(|&(_, c)| "[/^".contains(c)) {
            label.trigger += &rest[..at];
            if mark != '[' {
                label.effect = tidy(rest[at..].strip_prefix('/').unwrap_or(&rest[at..]));
                rest = "";
                break;
            }
            let (guard, after) = bracketed(&rest[at..])?;
            label.guard = both(label.guard, tidy(guard), " && ");
            rest = after;
        }
        label.trigger = tidy(&(label.trigger + rest)).unwrap_or_default();
        if label.guard.is_none() && (label.trigger == "else" || label.trigger.starts_with("if ")) {
            let words = std::mem::take(&mut label.trigger);
            label.guard = tidy(words.strip_prefix("if ").unwrap_or(&words));
        }
        Some(label)
    }

    /// A transition with this label. Its trigger is still all that was written, for [`triggers`].
    pub fn on(self, transition: Transition) -> Transition {
        let Self { trigger, guard, effect, is_external } = self;
        let trigger = tidy(&trigger).map_or(Trigger::Completion, Trigger::Event);
        Transition { trigger, guard, effect, is_external, ..transition }
    }
}

/// Each trigger that the start of a label lists.
pub(crate) fn triggers(text: &str) -> Vec<Trigger> {
    let change = text.strip_prefix("when").filter(|it| it.starts_with([' ', '(']));
    if let Some(condition) = change.and_then(|it| tidy(unwrapped(it.trim(), '(', ')'))) {
        return vec![Trigger::Change(condition)];
    }
    let events = pieces(text, &[", or ", ",", "|", " or "]).into_iter();
    let events = events.filter_map(|event| tidy(unwrapped(event.trim_end_matches("()"), '"', '"')));
    let mut triggers: Vec<_> = events.map(Trigger::Event).collect();
    triggers.extend(triggers.is_empty().then_some(Trigger::Completion));
    triggers
}

/// The text without a pair of brackets or quotes that is around all of it.
pub(crate) fn unwrapped(text: &str, open: char, close: char) -> &str {
    let inside = text.strip_prefix(open).and_then(|it| it.strip_suffix(close));
    inside.filter(|_| outermost(text).next().is_none()).unwrap_or(text)
}

/// One text after another, of which either may be missing.
pub(crate) fn both(first: Option<String>, second: Option<String>, between: &str) -> Option<String> {
    first.into_iter().chain(second).reduce(|first, second| first + between + &second)
}

/// A part of an effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Deed<'a> {
    /// `raise(event)` or `^event`: it is heard before anything from outside.
    Raise(&'a str),
    /// `queue(event)`: it is heard as if from outside, once the chart has come to rest.
    Queue(&'a str),
    /// `if (In(state)) raise(event)`: the test, and the deed that depends on it.
    If(&'a str, &'a str),
    /// Words, which do nothing.
    Words(&'a str),
}

pub(crate) fn deeds(effect: &str) -> impl Iterator<Item = Deed<'_>> {
    pieces(effect, &[";"]).into_iter().filter(|it| !it.is_empty()).map(|words| {
        let call = |name| words.strip_prefix(name)?.strip_suffix(')').map(str::trim);
        let raised = words.strip_prefix('^').map(str::trim).or_else(|| call("raise("));
        let tested = words.strip_prefix("if ").filter(|it| it.starts_with('(')).and_then(|rest| {
            let (test, deed) = rest.split_at(outermost(rest).next()?.0);
            let sends =
                ["raise(", "queue(", "^"].iter().any(|it| deed.trim_start().starts_with(it));
            sends.then(|| Deed::If(unwrapped(test, '(', ')'), deed.trim_start()))
        });
        tested
            .or(raised.map(Deed::Raise))
            .or_else(|| call("queue(").map(Deed::Queue))
            .unwrap_or(Deed::Words(words))
    })
}

/// Whether a trigger takes an event: it is `*`, or the event up to one of its dots. As SCXML has no
/// spaces in a name, an underscore counts as one.
pub(crate) fn takes(trigger: &str, event: &str) -> bool {
    let stem = stem(trigger).as_bytes();
    let same = |(a, b): (&u8, &u8)| a == b || (b" _".contains(a) && b" _".contains(b));
    let rest = event.as_bytes().get(stem.len()..);
    stem == b"*"
        || rest.is_some_and(|rest| rest.first().is_none_or(|&next| next == b'.'))
            && stem.iter().zip(event.as_bytes()).all(same)
}

/// A trigger without the `.*` or the dot that it may end in.
pub(crate) fn stem(trigger: &str) -> &str {
    match trigger.strip_suffix(".*").or(trigger.strip_suffix('.')) {
        Some("") => "*",
        stem => stem.unwrap_or(trigger),
    }
}

impl Chart {
    /// The trigger that a transition waits for, unless it is eventless.
    pub(crate) fn awaited(&self, id: TransitionIx) -> Option<Cow<'_, str>> {
        let source = self[id].source;
        match &self[id].trigger {
            Trigger::Event(event) => Some(event.into()),
            Trigger::Completion if self.can_finish(source) => {
                Some(format!("{DONE}{}", self[source].name).into())
            }
            Trigger::Completion | Trigger::Change(_) => None,
        }
    }

    /// Whether everything that sets off the second transition also sets off the first.
    pub(crate) fn covers(&self, first: TransitionIx, second: TransitionIx) -> bool {
        match (self.awaited(first), self.awaited(second)) {
            (Some(first), Some(second)) => takes(&first, stem(&second)),
            (first, second) => first == second,
        }
    }

    /// Whether a transition leads only to states inside its source.
    pub(crate) fn leads_inward(&self, id: TransitionIx) -> bool {
        let Transition { source, targets, .. } = &self[id];
        !targets.is_empty() && targets.iter().all(|it| it != source && self.is_within(*it, *source))
    }

    /// `trigger`, `[guard]` and `/ effect`, less those that a transition lacks.
    pub(crate) fn label_parts(&self, id: TransitionIx) -> Vec<String> {
        let guard = self[id].guard.as_ref().map(|guard| format!("[{guard}]"));
        let effect = self[id].effect.as_ref().map(|effect| format!("/ {effect}"));
        let order = self.has_effect_before_exit(id).then(|| BEFORE_EXIT.to_owned());
        let reach = (self[id].is_external && self.leads_inward(id)).then(|| EXTERNAL.to_owned());
        [self[id].trigger.words(), guard, effect, order, reach].into_iter().flatten().collect()
    }

    /// A state's descriptions and its entry and exit actions.
    pub(crate) fn own_lines(&self, id: StateIx) -> impl Iterator<Item = String> {
        let actions = [("entry", &self[id].entry), ("exit", &self[id].exit)].into_iter();
        let actions =
            actions.filter_map(|(when, it)| Some(format!("{when} / {}", it.as_ref()?.words)));
        self[id].descriptions.iter().cloned().chain(actions)
    }

    /// Those, and its internal transitions, each in the parts of its label.
    pub(crate) fn compartment(&self, id: StateIx) -> Vec<(Part, Vec<String>)> {
        let internal = self.leaving(id).filter(|(_, arrow)| arrow.targets.is_empty());
        (self.own_lines(id).map(|line| (Part::State(id), vec![line])))
            .chain(internal.map(|(id, _)| (Part::Transition(id), self.label_parts(id))))
            .collect()
    }

    /// The names of some states, with commas between.
    pub fn names(&self, states: &[StateIx]) -> String {
        states.iter().map(|&it| self[it].name.as_str()).collect::<Vec<_>>().join(", ")
    }

    /// A transition in one line, as `Locked → Unlocked: coin [enough]`.
    pub fn describe(&self, transition: TransitionIx) -> String {
        let Transition { source, joins, targets, .. } = &self[transition];
        let sources = self.names(&[&[*source], &joins[..]].concat());
        let ends = both(Some(sources), tidy(&self.names(targets)), " → ");
        both(ends, tidy(&self.label_parts(transition).join(" ")), ": ").unwrap_or_default()
    }
}
