//! The record of one input, held against the chart.

use crate::{Mismatch, Observer, StateIx, Statechart, Trace, TransitionIx};

/// One thing that a machine did.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Happening<Event> {
    /// The machinery moved.
    Trace(Trace),
    /// A handler or an action emitted this.
    Event(Event),
}

/// The record of one input. `Display` tells it in a few lines.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Step<M: Statechart> {
    /// The input.
    pub input: M::Input,
    /// The leaf that was active before it.
    pub source: StateIx,
    /// What happened, in order.
    pub happenings: Vec<Happening<M::Event>>,
    /// Why the input was turned down, if it was.
    pub refusal: Option<M::Refusal>,
    /// The declared transition that the handlers took, if they took any; or how they strayed.
    pub taken: Result<Option<TransitionIx>, Mismatch>,
}

struct Recorder<'a, Event>(&'a mut Vec<Happening<Event>>);

impl<Event> Observer<Event> for Recorder<'_, Event> {
    fn emit(&mut self, event: Event) {
        self.0.push(Happening::Event(event));
    }

    fn trace(&mut self, trace: Trace) {
        self.0.push(Happening::Trace(trace));
    }
}

impl<M: Statechart> Step<M> {
    pub(crate) fn take(host: &mut M::Host, input: M::Input) -> Self {
        let (source, declared, mut happenings) = (M::leaf(host), M::enabled(host, &input), vec![]);
        let refusal = M::dispatch(host, &input, Recorder(&mut happenings)).err();
        let step = Self { input, source, happenings, refusal, taken: Ok(None) };
        Self { taken: declared.and_then(|declared| step.confirm(declared)), ..step }
    }

    /// What was emitted.
    pub fn events(&self) -> impl Iterator<Item = M::Event> {
        self.happenings.iter().filter_map(|happening| match happening {
            Happening::Event(event) => Some(event.clone()),
            Happening::Trace(_) => None,
        })
    }

    /// How the machinery moved.
    pub fn traces(&self) -> impl Iterator<Item = Trace> {
        self.happenings.iter().filter_map(|happening| match *happening {
            Happening::Trace(trace) => Some(trace),
            Happening::Event(_) => None,
        })
    }

    fn confirm(&self, declared: Option<TransitionIx>) -> Result<Option<TransitionIx>, Mismatch> {
        // The state that handled the input, and the last one entered.
        let seen = self.traces().fold(None, |seen, trace| match trace {
            Trace::Asked(state) => Some((state, None)),
            Trace::Ignored => None,
            Trace::Exited(_) => seen,
            Trace::Entered(state) => seen.map(|(source, _)| (source, Some(state))),
        });
        let (chart, seen) = (M::chart(), seen.filter(|_| self.refusal.is_none()));
        if seen == declared.map(|id| (chart[id].source, chart[id].target())) {
            return Ok(declared);
        }
        Err(Mismatch::Strayed {
            declared: declared
                .map_or("no transition".into(), |id| format!("`{}`", chart.describe(id))),
            seen: match seen {
                None => "no transition".to_owned(),
                Some((by, None)) => format!("internal to {}", chart[by].name),
                Some((by, Some(target))) => format!("{} → {}", chart[by].name, chart[target].name),
            },
        })
    }
}
