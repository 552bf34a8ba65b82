//! Running any chart, with switches for its guards.

mod algorithm;
mod explore;

use std::cell::Cell;
use std::collections::{BTreeSet, HashSet};

use algorithm::{Configuration, Interpreter, Microstep};
pub use explore::{Answer, Arrival, Explorer, Rest};

use crate::label::{DONE, stem, takes};
use crate::{Chart, Coverage, LineNumber, Remark, RemarkKind, StateIx, StateKind, TransitionIx};

/// The most steps that a chart may take by itself, one after another.
const MOST_STEPS: usize = 10_000;
/// The most work in them all: a step counts its active states, their switches and its pairs of arrows.
const MOST_EFFORT: usize = 5_000_000;
/// The most events that it may have raised and not yet heard.
const LONGEST_QUEUE: usize = 1_000;

/// Why a chart cannot be followed any further.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stall {
    /// It goes on by itself for ever.
    #[error(
        "line {line}: the chart loops for ever through {states}, without waiting for an event. \
         Give one of those arrows a trigger"
    )]
    Loop {
        /// That of an arrow in the loop.
        line: LineNumber,
        /// The names of states in it.
        states: String,
    },
    /// It comes to a choice that it can never leave.
    #[error("line {line}: the choice {name} has no way out that can be taken")]
    Stuck {
        /// That of the choice.
        line: LineNumber,
        /// Its name.
        name: String,
    },
    /// There are too many ways to try them all.
    #[error(
        "it is past the limit for comparing, of {} combinations of states or {} million steps",
        explore::MOST_RESTS,
        explore::MOST_WORK / 1_000_000
    )]
    TooLarge,
}

impl Stall {
    /// The loop that ends some steps.
    fn looping(chart: &Chart, taken: impl DoubleEndedIterator<Item = TransitionIx>) -> Self {
        let mut seen = BTreeSet::new();
        let round: Vec<_> = taken.rev().take_while(|&it| seen.insert(it)).take(8).collect();
        let sources: BTreeSet<_> = round.iter().map(|&it| chart[it].source).collect();
        let line = round.iter().map(|&it| chart[it].line).min().unwrap_or_default();
        Self::Loop { line, states: chart.names(&Vec::from_iter(sources)) }
    }
}

/// A chart being run, by the W3C's algorithm. Every switch is off until it is set.
#[derive(Debug)]
pub struct Run<'a> {
    interpreter: Interpreter<'a>,
    now: Configuration,
    on: BTreeSet<String>,
    /// What the latest input led to.
    steps: Vec<Microstep>,
    stall: Option<Stall>,
}

impl<'a> Run<'a> {
    /// Starts a chart with these switches on, and lets it come to rest.
    pub fn start(chart: &'a Chart, on: impl IntoIterator<Item = String>) -> Self {
        let interpreter = Interpreter::new(chart);
        let (now, step) = interpreter.start();
        let on = on.into_iter().collect();
        let mut run = Self { interpreter, now, on, steps: vec![step], stall: None };
        run.settle();
        run
    }

    /// Sends an event, lets the chart come to rest, and gives whether any arrow took it.
    pub fn fire(&mut self, event: &str) -> bool {
        let step = self.interpreter.hear(&mut self.now, event, &mut |it| self.on.contains(it));
        let is_taken = !step.taken.is_empty();
        self.steps = vec![step];
        self.settle();
        is_taken
    }

    /// Turns a switch over, and takes the eventless arrows that this opens.
    pub fn toggle(&mut self, switch: &str) {
        if !self.on.remove(switch) {
            self.on.insert(switch.to_owned());
        }
        self.steps.clear();
        self.settle();
    }

    fn settle(&mut self) {
        let (mut seen, effort) = (HashSet::new(), Cell::new(0));
        let mut is_on = |switch: &str| {
            effort.update(|it| it + 1);
            self.on.contains(switch)
        };
        self.stall = None;
        while let Some(step) = self.interpreter.go_on(&mut self.now, &mut is_on) {
            effort.update(|it| it + self.now.active.len() + step.taken.len().pow(2) / 8);
            self.steps.push(step);
            let is_endless = self.steps.len() > MOST_STEPS
                || effort.get() > MOST_EFFORT
                || self.now.backlog() > LONGEST_QUEUE;
            if is_endless || !seen.insert(self.now.clone()) {
                let taken = self.steps.iter().flat_map(|step| step.taken.iter().copied());
                self.stall = Some(Stall::looping(self.interpreter.chart, taken));
                return;
            }
        }
    }

    /// The loop that the latest input ran into, if it did. The chart was stopped part of the way round.
    pub fn stall(&self) -> Option<&Stall> {
        self.stall.as_ref()
    }

    /// The active states that hold no others, in the order of the text.
    pub fn leaves(&self) -> Vec<StateIx> {
        self.now.leaves(self.interpreter.chart)
    }

    /// The transitions that the latest input led to.
    pub fn taken(&self) -> Vec<TransitionIx> {
        self.steps.iter().flat_map(|step| step.taken.iter().copied()).collect()
    }

    /// The transitions that some event would take now.
    pub fn possible(&self) -> Coverage {
        let hear = |event: &str| {
            self.interpreter.hear(&mut self.now.clone(), event, &mut |it| self.on.contains(it))
        };
        self.interpreter.offered(&self.now).into_iter().flat_map(|it| hear(it).taken).collect()
    }

    /// Every switch and whether it is on, those that an active state looks at first.
    pub fn switches(&self) -> Vec<(&str, bool)> {
        let Interpreter { chart, tests, .. } = &self.interpreter;
        let mut ways: Vec<_> = chart.transitions().collect();
        ways.sort_by_key(|(_, it)| !self.now.active.contains(&it.source));
        let mut seen = HashSet::new();
        let names = ways.into_iter().flat_map(|(id, _)| tests[id.0].switches());
        names.filter(|it| seen.insert(*it)).map(|it| (it, self.on.contains(it))).collect()
    }

    /// What the latest input led to: for each step its exits, its effect and its entries, in order.
    pub fn story(&self) -> Vec<Remark> {
        let chart = self.interpreter.chart;
        let mut remarks = Vec::new();
        for step in &self.steps {
            let cause = match (&step.event, step.taken.is_empty()) {
                (Some(event), true) if event.starts_with(DONE) => continue,
                (Some(event), _) => event,
                (None, true) => "start",
                (None, false) => "by itself",
            };
            remarks.push(Remark::new(RemarkKind::Input, cause));
            remarks.extend(step.exited.iter().map(|&it| Remark::exit(chart, it)));
            let effects = step.taken.iter().filter_map(|&it| chart[it].effect.as_ref());
            remarks
                .extend(effects.map(|it| Remark::new(RemarkKind::Event, format!("effect / {it}"))));
            remarks.extend(step.entered.iter().map(|&it| Remark::entry(chart, it)));
            let aside = match (step.taken.is_empty(), step.entered.is_empty()) {
                (true, true) => "No arrow takes it.",
                (false, true) => "It is internal: nothing is exited or entered.",
                (_, false) => continue,
            };
            remarks.push(Remark::new(RemarkKind::Bubbling, aside));
        }
        let choice = self.leaves().into_iter().find(|&it| chart[it].kind == StateKind::Choice);
        let choice = choice.map(|it| format!("No guard holds at the choice {}.", chart[it].name));
        let trouble = self.stall.as_ref().map(|it| format!("Stopped at {it}.")).or(choice);
        remarks.extend(trouble.map(|it| Remark::new(RemarkKind::Refusal, it)));
        remarks
    }
}

/// Whether an event is one that can be sent from outside.
fn is_public(event: &str) -> bool {
    !takes(DONE, event)
}

impl Interpreter<'_> {
    /// The events that the active states have arrows for.
    fn offered(&self, now: &Configuration) -> BTreeSet<&str> {
        let ways = now.active.iter().flat_map(|state| &self.in_turn[state.0]);
        let events = ways.filter_map(|id| self.triggers[id.0].as_deref().map(stem));
        events.filter(|event| is_public(event)).collect()
    }
}

impl Chart {
    /// The event that a transition waits for, if it is one that can be sent from outside.
    pub fn event(&self, transition: TransitionIx) -> Option<&str> {
        match &self[transition].trigger {
            crate::Trigger::Event(event) => Some(stem(event)).filter(|it| is_public(it)),
            crate::Trigger::Completion | crate::Trigger::Change(_) => None,
        }
    }

    /// Every such event, in the order of the text.
    pub fn events(&self) -> Vec<&str> {
        let mut seen = HashSet::new();
        let events = self.transitions().filter_map(|(id, _)| self.event(id));
        events.filter(|event| seen.insert(*event)).collect()
    }
}
