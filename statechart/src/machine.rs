//! A declared machine: running it, and asking its chart what it should do.

use std::fmt::Debug;

use crate::{Chart, StateIx, Step, TransitionIx};

/// One move of the machinery.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Trace {
    /// The input was put to this state. The last state asked is the one that handled it.
    Asked(StateIx),
    /// No state wanted it.
    Ignored,
    /// This state was exited. What its exit action emits comes next.
    Exited(StateIx),
    /// This state was entered. What its entry action emits comes next.
    Entered(StateIx),
}

/// Takes what a machine emits. `()` drops it at no cost, and a closure is called with it.
pub trait Observer<Event> {
    /// Takes the next event.
    fn emit(&mut self, event: Event);

    /// Takes the next move of the machinery.
    #[inline(always)]
    fn trace(&mut self, _: Trace) {}
}

impl<Event> Observer<Event> for () {
    #[inline(always)]
    fn emit(&mut self, _: Event) {}
}

impl<Event, F: FnMut(Event)> Observer<Event> for F {
    #[inline(always)]
    fn emit(&mut self, event: Event) {
        self(event);
    }
}

/// A way in which a machine and its chart disagree.
#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
pub enum Mismatch {
    /// Two transitions of one state could both be taken.
    #[error("the guards of `{0}` and `{1}` overlap")]
    Overlap(String, String),
    /// No guard held at a diamond beside this state.
    #[error("no guard holds at the choice after {0}")]
    Gap(String),
    /// The handlers did something other than what is declared.
    #[error("the chart declares {declared}, but the machine's step was {seen}")]
    Strayed {
        /// What should have happened.
        declared: String,
        /// What did.
        seen: String,
    },
}

/// A machine, as [`statechart!`](crate::statechart) declares it. Only the macro implements this.
pub trait Statechart: Copy + Debug + Eq + 'static {
    /// What keeps the data and the active state. To clone it is to save the machine: going on from
    /// a copy runs no entry action again.
    type Host;
    /// What the machine reacts to.
    type Input: Clone + Debug;
    /// What its handlers emit.
    type Event: Clone + Debug;
    /// Why they turn an input down.
    type Refusal: Clone + Debug;

    /// The chart, as data.
    fn chart() -> &'static Chart;

    /// The innermost active state.
    fn leaf(host: &Self::Host) -> StateIx;

    /// The input of the automatic step that is due, unless the machine is at rest.
    fn completion(host: &Self::Host) -> Option<Self::Input>;

    /// Enters the first state from outside the chart, with its entry actions, and runs to completion.
    fn start(host: &mut Self::Host, observer: impl Observer<Self::Event>);

    /// Takes an input and every automatic step that follows, at full speed and with no check.
    fn run(
        host: &mut Self::Host,
        input: Self::Input,
        observer: impl Observer<Self::Event>,
    ) -> Result<(), Self::Refusal>;

    /// Takes an input and no more, with no check.
    fn dispatch(
        host: &mut Self::Host,
        input: &Self::Input,
        observer: impl Observer<Self::Event>,
    ) -> Result<(), Self::Refusal>;

    /// Gives each active transition that the input triggers, innermost first, and whether its
    /// guard holds.
    #[doc(hidden)]
    fn judge(host: &Self::Host, input: &Self::Input, verdict: impl FnMut(TransitionIx, bool));

    /// The transition that the chart says an input takes, without running any handler. As in UML,
    /// an inner state's comes before an outer's. With none, the input is to be refused or ignored.
    #[inline]
    fn enabled(host: &Self::Host, input: &Self::Input) -> Result<Option<TransitionIx>, Mismatch> {
        let (mut chosen, mut rival, mut fork) = (None, None, None);
        let source = |id: TransitionIx| Self::chart()[id].source;
        Self::judge(host, input, |id, holds| match chosen {
            Some(first) if holds && source(first) == source(id) => rival = Some(id),
            Some(_) => {}
            None if holds => chosen = Some(id),
            None => fork = fork.or(Self::chart()[id].choice),
        });
        match (chosen, rival, fork) {
            (Some(one), Some(other), _) => {
                Err(Mismatch::Overlap(Self::chart().describe(other), Self::chart().describe(one)))
            }
            (_, _, Some(fork)) if chosen.map(source) != Some(source(fork)) => {
                Err(Mismatch::Gap(Self::chart()[source(fork)].name.clone()))
            }
            _ => Ok(chosen),
        }
    }

    /// Takes an input and no more, even into an automatic state. It records all that happens, and
    /// holds it against the chart.
    fn step(host: &mut Self::Host, input: Self::Input) -> Step<Self> {
        Step::take(host, input)
    }

    /// [`run`](Self::run) in slow motion: a [`step`](Self::step) for the input, and one for each
    /// automatic step after it. They stop at one that is refused or strays from the chart.
    fn steps(host: &mut Self::Host, input: Self::Input) -> Vec<Step<Self>> {
        let (mut steps, mut next) = (Vec::new(), Some(input));
        while let Some(input) = next {
            let step = Self::step(host, input);
            next = Self::completion(host).filter(|_| matches!(step.taken, Ok(Some(_))));
            steps.push(step);
        }
        steps
    }
}
