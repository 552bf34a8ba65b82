//! A step in words, in the order in which it ran.

use std::fmt;

use crate::{Behaviour, Chart, Happening, StateIx, Statechart, Step, Trace};

/// A line of a step's story.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remark {
    /// What it is about.
    pub kind: RemarkKind,
    /// What it says.
    pub text: String,
}

/// What a [`Remark`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RemarkKind {
    /// What began the step.
    Input,
    /// The states that it was put to.
    Bubbling,
    /// The transition's effect, and the states exited and entered.
    Passage,
    /// Something that was emitted.
    Event,
    /// A refusal, or a departure from the chart.
    Refusal,
}

impl Remark {
    /// A remark of one's own, to go among a step's.
    pub fn new(kind: RemarkKind, text: impl Into<String>) -> Self {
        Self { kind, text: text.into() }
    }

    pub(crate) fn exit(chart: &Chart, state: StateIx) -> Self {
        Self::passage("exit", &chart[state].name, &chart[state].exit)
    }

    pub(crate) fn entry(chart: &Chart, state: StateIx) -> Self {
        Self::passage("enter", &chart[state].name, &chart[state].entry)
    }

    fn passage(verb: &str, name: &str, action: &Option<Behaviour>) -> Self {
        let action = action.as_ref().map(|action| format!(" / {}", action.words));
        Self::new(RemarkKind::Passage, format!("{verb} {name}{}", action.unwrap_or_default()))
    }
}

impl<M: Statechart> Step<M> {
    /// Its story, with these words for its input, its events and its refusal. An event that has no
    /// words is left out.
    pub fn tell(
        &self,
        input: &str,
        event: impl Fn(&M::Event) -> Option<String>,
        refusal: impl Fn(&M::Refusal) -> String,
    ) -> Vec<Remark> {
        let chart = M::chart();
        let taken = self.taken.clone().ok().flatten().map(|id| &chart[id]);
        let guard = taken.and_then(|it| it.guard.as_ref()).map(|guard| format!(" [{guard}]"));
        let mut remarks = vec![
            Remark::new(RemarkKind::Input, input.to_owned() + &guard.unwrap_or_default()),
            Remark::new(
                RemarkKind::Bubbling,
                self.bubbling(taken.is_some_and(|it| it.targets.is_empty())),
            ),
        ];
        let effect = taken.and_then(|it| it.effect.as_ref());
        remarks.extend(effect.map(|it| Remark::new(RemarkKind::Passage, format!("effect / {it}"))));
        for happening in &self.happenings {
            let passage = match *happening {
                Happening::Trace(Trace::Asked(_) | Trace::Ignored) => continue,
                Happening::Trace(Trace::Exited(state)) => Remark::exit(chart, state),
                Happening::Trace(Trace::Entered(state)) => Remark::entry(chart, state),
                Happening::Event(ref emitted) => {
                    remarks.extend(event(emitted).map(|it| Remark::new(RemarkKind::Event, it)));
                    continue;
                }
            };
            match remarks.last_mut() {
                Some(last) if last.kind == passage.kind => {
                    last.text += &format!(", {}", passage.text)
                }
                _ => remarks.push(passage),
            }
        }
        let refused = self.refusal.iter().map(|it| format!("Refused: {}", refusal(it)));
        let strayed = self.taken.as_ref().err().map(|it| format!("Off the chart: {it}"));
        remarks.extend(refused.chain(strayed).map(|it| Remark::new(RemarkKind::Refusal, it)));
        remarks
    }

    fn bubbling(&self, is_internal: bool) -> String {
        let asked = |trace| match trace {
            Trace::Asked(state) => Some(M::chart()[state].name.as_str()),
            Trace::Ignored | Trace::Exited(_) | Trace::Entered(_) => None,
        };
        let fate = match self.refusal {
            Some(_) => "refuses it",
            None if self.traces().any(|trace| trace == Trace::Ignored) => "ignores it",
            None if is_internal => "handles it, with no exit or entry",
            None => "handles it",
        };
        match self.traces().filter_map(asked).collect::<Vec<_>>().as_slice() {
            [] => "turned away before any state is asked".to_owned(),
            [only] => format!("{only} {fate}"),
            path => format!("bubbles up {}, which {fate}", path.join(" → ")),
        }
    }
}

impl<M: Statechart> fmt::Display for Step<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let input = format!("{:?}", self.input);
        let remarks = self.tell(&input, |it| Some(format!("{it:?}")), |it| format!("{it:?}"));
        let lines: Vec<_> = remarks.into_iter().map(|remark| remark.text).collect();
        f.write_str(&lines.join("\n  "))
    }
}
