//! Whether two charts take the same sequences of events.

use std::collections::{BTreeSet, HashSet};

use crate::run::{Explorer, Rest};
use crate::{Chart, LineNumber, Stall, StateIx, TransitionIx, names};

/// The most pairs of places in the two charts that are visited.
const MOST_PAIRS: usize = 200_000;

/// Which way a chart errs from the one that it is held to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault {
    /// It does not take an event that the other takes.
    Lacks,
    /// It takes an event that the other does not.
    Allows,
}

/// Where a chart is, at one point in a sequence of events.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stop {
    /// Its active states that hold no others.
    pub leaves: Vec<StateIx>,
    /// The transitions that led there.
    pub taken: Vec<TransitionIx>,
}

/// A sequence of events whose last is taken by only one side.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference {
    /// Which side that is.
    pub fault: Fault,
    /// The events. There is at least one.
    pub events: Vec<String>,
    /// The way of the chart that was judged: its start, and a stop for each event that it takes.
    pub stops: Vec<Stop>,
}

impl Difference {
    /// Traces a chart's way back from where it meets the last event. `before` has, for each event,
    /// the places where the chart may be when it comes, and `end` is one of the last of those.
    pub fn traced(
        explorer: &mut Explorer<'_>,
        events: Vec<String>,
        before: &[&[Rest]],
        end: Rest,
    ) -> Result<Self, Stall> {
        let stop = |explorer: &Explorer<'_>, rest, taken: &[_]| Stop {
            leaves: explorer.leaves(rest),
            taken: taken.to_vec(),
        };
        let last = explorer.answer(end, events.last().map_or("", String::as_str))?;
        let fault = if last.arrivals.is_empty() { Fault::Lacks } else { Fault::Allows };
        let mut stops =
            Vec::from_iter(last.arrivals.first().map(|it| stop(explorer, it.rest, &it.taken)));
        let mut here = end;
        for (event, places) in events.iter().zip(before).rev().skip(1) {
            for &place in *places {
                if let Some(way) =
                    explorer.answer(place, event)?.arrivals.iter().find(|it| it.rest == here)
                {
                    stops.push(stop(explorer, here, &way.taken));
                    here = place;
                    break;
                }
            }
        }
        stops.push(stop(explorer, here, &[]));
        stops.reverse();
        Ok(Self { fault, events, stops })
    }

    /// The event that only one side takes.
    pub fn last_event(&self) -> &str {
        self.events.last().map_or("", String::as_str)
    }

    /// Where the chart that was judged is when that event comes.
    pub fn place(&self) -> &[StateIx] {
        &self.stops[self.events.len() - 1].leaves
    }

    /// The arrow by which it takes that event, if it does.
    pub fn arrow(&self) -> Option<TransitionIx> {
        self.stops.get(self.events.len())?.taken.first().copied()
    }

    /// The line of that arrow, or else that of the state which lacks one.
    pub fn line(&self, chart: &Chart) -> Option<LineNumber> {
        let state = || self.place().first().map(|&state| chart[state].line);
        self.arrow().map(|arrow| chart[arrow].line).or_else(state)
    }

    /// In a sentence or two, for whoever drew `chart` and had it held to `model`.
    pub fn explain(&self, chart: &Chart, model: &Chart) -> String {
        let (event, place) = (self.last_event(), chart.names(self.place()));
        let when = match &self.events[..self.events.len() - 1] {
            [] => "At the start".to_owned(),
            earlier => format!("After {}", earlier.join(", ")),
        };
        let (verdict, other) = match self.fault {
            Fault::Lacks => (format!("does not allow “{event}” in {place}, and it should"), chart),
            Fault::Allows => (format!("allows “{event}” in {place}, and it should not"), model),
        };
        let spelling = match names::nearest(event, &other.events()) {
            Some(near) if near != event => format!(" Check the spelling: “{event}” or “{near}”?"),
            _ => String::new(),
        };
        format!("{when}, your diagram {verdict}.{spelling}")
    }
}

/// Where each chart may be after some events.
struct Pair {
    places: [Vec<Rest>; 2],
    /// The pair before it, and the event that led here.
    from: Option<(usize, String)>,
}

impl Chart {
    /// A shortest sequence of events whose last only one of the charts takes, unless there is none.
    ///
    /// Guards are not read: each may be true or false whenever it is looked at. Effects, names and
    /// nesting do not count.
    pub fn difference(&self, model: &Self) -> Result<Option<Difference>, Stall> {
        let mut sides = [Explorer::new(self), Explorer::new(model)];
        // What `*` takes and nothing else does.
        let (ours, theirs) = (self.events(), model.events());
        let is_unused =
            |it: &String| ours.iter().chain(&theirs).all(|used| !used.eq_ignore_ascii_case(it));
        let others = std::iter::successors(Some("other".to_owned()), |it| Some(format!("{it}+")));
        let other = others.into_iter().find(is_unused).unwrap_or_default();

        let mut starts = [Vec::new(), Vec::new()];
        for (side, places) in sides.iter_mut().zip(&mut starts) {
            places.extend(side.start()?.iter().map(|it| it.rest));
        }
        let mut seen = HashSet::from([starts.clone()]);
        let (mut pairs, mut next) = (vec![Pair { places: starts, from: None }], 0);
        while let Some(places) = pairs.get(next).map(|pair| pair.places.clone()) {
            let offered = sides
                .iter()
                .zip(&places)
                .flat_map(|(side, all)| all.iter().flat_map(|&it| side.offered(it)));
            for event in offered
                .map(|it| if it == "*" { other.clone() } else { it })
                .collect::<BTreeSet<_>>()
            {
                let after = [
                    follow(&mut sides[0], &places[0], &event)?,
                    follow(&mut sides[1], &places[1], &event)?,
                ];
                if after[0].is_empty() != after[1].is_empty() {
                    return witness(&mut sides[0], &pairs, next, event).map(Some);
                }
                if seen.insert(after.clone()) {
                    pairs.push(Pair { places: after, from: Some((next, event)) });
                }
            }
            if pairs.len() > MOST_PAIRS {
                return Err(Stall::TooLarge);
            }
            next += 1;
        }
        Ok(None)
    }
}

/// Where a chart may be after it has taken an event in one of these places.
fn follow(side: &mut Explorer<'_>, places: &[Rest], event: &str) -> Result<Vec<Rest>, Stall> {
    let mut after = BTreeSet::new();
    for &place in places {
        after.extend(side.answer(place, event)?.arrivals.iter().map(|it| it.rest));
    }
    Ok(after.into_iter().collect())
}

fn witness(
    side: &mut Explorer<'_>,
    pairs: &[Pair],
    last: usize,
    event: String,
) -> Result<Difference, Stall> {
    let back =
        std::iter::successors(Some(&pairs[last]), |pair| Some(&pairs[pair.from.as_ref()?.0]));
    let mut way: Vec<_> = back.collect();
    way.reverse();
    let places = &pairs[last].places[0];
    let mut takes = |place| side.answer(place, &event).is_ok_and(|it| !it.arrivals.is_empty());
    let end = places.iter().copied().find(|&place| takes(place)).unwrap_or(places[0]);
    let events = way.iter().filter_map(|pair| Some(pair.from.as_ref()?.1.clone())).chain([event]);
    let before: Vec<_> = way.iter().map(|pair| &pair.places[0][..]).collect();
    Difference::traced(side, events.collect(), &before, end)
}
