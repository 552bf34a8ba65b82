//! Every way that a chart can go, when each guard may be true or false whenever it is looked at.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};
use std::rc::Rc;

use super::algorithm::{Configuration, Interpreter, Switches};
use super::{LONGEST_QUEUE, Stall};
use crate::label::{Deed, deeds, takes};
use crate::{Chart, StateIx, StateKind, TransitionIx};

pub(super) const MOST_RESTS: usize = 100_000;
/// A step counts once for each active state and each switch that it looks at.
pub(super) const MOST_WORK: usize = 20_000_000;

/// A configuration in which a chart waits for an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rest(usize);

/// Where a chart may come to rest.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Arrival {
    /// The configuration.
    pub rest: Rest,
    /// A shortest way there.
    pub taken: Vec<TransitionIx>,
    /// The transitions of all the ways there.
    pub via: BTreeSet<TransitionIx>,
}

/// What a chart may do with an event.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Answer {
    /// The arrows that may take it. With none, it is not taken.
    pub arrows: BTreeSet<TransitionIx>,
    /// Whether it is taken however the guards fall.
    pub is_certain: bool,
    /// Where that may lead.
    pub arrivals: Vec<Arrival>,
}

/// Follows a chart down all its ways at once, and remembers what it has found.
#[derive(Debug)]
pub struct Explorer<'a> {
    interpreter: Interpreter<'a>,
    rests: Vec<Rc<Configuration>>,
    numbers: HashMap<Rc<Configuration>, Rest>,
    answers: Vec<HashMap<String, Rc<Answer>>>,
    work: usize,
}

/// A configuration on the way to rest, and how it was come to.
type Journey = (Configuration, Vec<TransitionIx>);

/// Where one setting of the switches leads, and by which transitions if there was a step to take.
type Way = (Configuration, Option<Vec<TransitionIx>>);

/// A microstep into a configuration, and the number of the one that it left, unless it was the first.
type Hop = (Option<usize>, Vec<TransitionIx>);

/// The transitions of every hop that leads, in the end, to a configuration.
fn leading_to(end: usize, hops_into: &[Vec<Hop>]) -> BTreeSet<TransitionIx> {
    let (mut via, mut seen, mut open) = (BTreeSet::new(), HashSet::from([end]), vec![end]);
    while let Some(here) = open.pop() {
        for (from, taken) in &hops_into[here] {
            via.extend(taken);
            open.extend(from.filter(|&from| seen.insert(from)));
        }
    }
    via
}

impl<'a> Explorer<'a> {
    /// Nothing has been explored yet.
    pub fn new(chart: &'a Chart) -> Self {
        let (rests, numbers, answers, work) = Default::default();
        Self { interpreter: Interpreter::new(chart), rests, numbers, answers, work }
    }

    /// Where the chart may be before its first event.
    pub fn start(&mut self) -> Result<Vec<Arrival>, Stall> {
        self.settle(vec![(self.interpreter.start().0, Vec::new())])
    }

    /// The active states that hold no others.
    pub fn leaves(&self, rest: Rest) -> Vec<StateIx> {
        self.rests[rest.0].leaves(self.interpreter.chart)
    }

    /// The events that have an arrow from an active state.
    pub fn offered(&self, rest: Rest) -> Vec<String> {
        self.interpreter.offered(&self.rests[rest.0]).into_iter().map(str::to_owned).collect()
    }

    /// What may come of an event.
    pub fn answer(&mut self, rest: Rest, event: &str) -> Result<Rc<Answer>, Stall> {
        if let Some(known) = self.answers[rest.0].get(event).cloned() {
            self.spend(1 + known.arrivals.len())?;
            return Ok(known);
        }
        let from = self.rests[rest.0].clone();
        let mut ways = self.every_way(&from, |it, now, on| Some(it.hear(now, event, on).taken))?;
        let is_certain =
            ways.iter().all(|(_, taken)| taken.as_ref().is_some_and(|it| !it.is_empty()));
        let ways = ways.drain(..).filter_map(|(now, taken)| Some((now, taken?)));
        let ways: Vec<_> = ways.filter(|(_, taken)| !taken.is_empty()).collect();
        let arrows = ways.iter().flat_map(|(_, taken)| taken.iter().copied()).collect();
        let answer = Rc::new(Answer { arrows, is_certain, arrivals: self.settle(ways)? });
        self.answers[rest.0].insert(event.to_owned(), answer.clone());
        Ok(answer)
    }

    /// Every configuration that some events lead to, the nearest first.
    pub fn reachable(&mut self) -> Result<Vec<Rest>, Stall> {
        self.start()?;
        let mut found = Vec::new();
        while found.len() < self.rests.len() {
            let rest = Rest(found.len());
            found.push(rest);
            self.offered(rest).iter().try_for_each(|it| self.answer(rest, it).map(drop))?;
        }
        Ok(found)
    }

    /// Counts some work against the limit.
    pub fn spend(&mut self, work: usize) -> Result<(), Stall> {
        self.work += work;
        if self.work > MOST_WORK || self.rests.len() > MOST_RESTS {
            Err(Stall::TooLarge)
        } else {
            Ok(())
        }
    }

    /// Takes a step once for each setting of the switches that it looks at.
    fn every_way(
        &mut self,
        from: &Configuration,
        step: impl Fn(&Interpreter<'_>, &mut Configuration, Switches<'_>) -> Option<Vec<TransitionIx>>,
    ) -> Result<Vec<Way>, Stall> {
        let (mut ways, mut settings) = (Vec::new(), Vec::<bool>::new());
        loop {
            let (mut now, mut places) = (from.clone(), HashMap::new());
            let taken = step(&self.interpreter, &mut now, &mut |switch| {
                let next = places.len();
                let place = *places.entry(switch.to_owned()).or_insert(next);
                settings.extend((place == settings.len()).then_some(true));
                settings[place]
            });
            let arrows = from.active.iter().map(|it| self.interpreter.in_turn[it.0].len() / 8);
            self.spend(
                8 + 4 * from.active.len() + now.backlog() + places.len() + arrows.sum::<usize>(),
            )?;
            ways.push((now, taken));
            // The next setting differs in the last switch that was on.
            let Some(last) = settings.iter().rposition(|&is_on| is_on) else { return Ok(ways) };
            settings.truncate(last);
            settings.push(false);
        }
    }

    /// Where these may come to rest. It is a stall if none can.
    fn settle(&mut self, journeys: Vec<Journey>) -> Result<Vec<Arrival>, Stall> {
        let chart = self.interpreter.chart;
        let first = journeys.into_iter().map(|(now, taken)| ((now, taken.clone()), (None, taken)));
        let (mut queue, mut seen) = (first.collect::<VecDeque<(Journey, Hop)>>(), HashMap::new());
        let (mut hops_into, mut ends, mut stall) = (Vec::<Vec<Hop>>::new(), Vec::new(), None);
        while let Some(((from, taken), hop)) = queue.pop_front() {
            if from.backlog() > LONGEST_QUEUE {
                return Err(Stall::looping(chart, taken.into_iter()));
            }
            let here = *seen.entry(from.clone()).or_insert(hops_into.len());
            if let Some(known) = hops_into.get_mut(here) {
                known.push(hop);
                stall = Some(Stall::looping(chart, taken.into_iter()));
                continue;
            }
            hops_into.push(vec![hop]);
            let choice =
                from.active.iter().map(|&it| &chart[it]).find(|it| it.kind == StateKind::Choice);
            let mut is_at_rest = false;
            for (now, more) in
                self.every_way(&from, |it, now, on| Some(it.go_on(now, on)?.taken))?
            {
                self.spend(taken.len() / 8)?;
                match more {
                    Some(more) => {
                        queue.push_back(((now, [&taken[..], &more].concat()), (Some(here), more)))
                    }
                    None => is_at_rest = true,
                }
            }
            match choice {
                _ if !is_at_rest => {}
                Some(choice) => {
                    stall = Some(Stall::Stuck { line: choice.line, name: choice.name.clone() })
                }
                None => ends.push((here, self.number(from), taken)),
            }
        }
        self.spend(ends.len() * hops_into.len() / 8)?;
        let arrive = |(end, rest, taken)| Arrival { rest, taken, via: leading_to(end, &hops_into) };
        let arrivals: Vec<_> = ends.into_iter().map(arrive).collect();
        stall.filter(|_| arrivals.is_empty()).map_or(Ok(arrivals), Err)
    }

    fn number(&mut self, configuration: Configuration) -> Rest {
        *self.numbers.entry(Rc::new(configuration)).or_insert_with_key(|configuration| {
            self.rests.push(configuration.clone());
            self.answers.push(HashMap::new());
            Rest(self.rests.len() - 1)
        })
    }
}

impl Chart {
    /// Whether the chart sends itself this event, by an effect or an entry or exit action.
    pub fn raises(&self, event: &str) -> bool {
        let actions = self.states().flat_map(|(_, state)| state.entry.iter().chain(&state.exit));
        let effects = self.transitions().filter_map(|(_, it)| it.effect.as_deref());
        let mut all = effects.chain(actions.map(|it| it.words.as_str())).flat_map(deeds);
        all.any(|deed| matches!(deed, Deed::Raise(it) | Deed::Queue(it) if takes(event, it)))
    }
}
