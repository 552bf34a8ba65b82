//! A model as stateright sees it, and the search of it.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use statechart::{Coverage, Trace};
use stateright::{Checker, Model as _};

use super::progress::{Fingerprint, TURN_CAN_END, TurnGraph};
use super::{Checkable, Checked, Depth, Finding, Kind, Model, Pulse};
use crate::game::chart::StateId;
use crate::game::machine::Input;
use crate::game::{Action, Control, Event, Game, Seat};
use crate::notation::Scenario;
use crate::notation::scenario::Statement;
use crate::verify::watch::{
    self, Moment, Property, Real, Subject, Universe, Violation, Watched, permits,
};

/// Fixed, so that every run is the same.
const HASHER: ahash::RandomState = ahash::RandomState::with_seeds(1, 2, 3, 4);
/// The name of stateright's one property. The [`Violation`] says which of ours broke.
const SOUND: &str = "sound";
const PULSE: Duration = Duration::from_secs(10);

/// A state of the search.
#[derive(Debug, PartialEq)]
struct Node {
    fingerprint: Fingerprint,
    watched: Watched,
    /// What was wrong with the way here.
    violation: Option<Violation>,
}

impl Node {
    fn new(watched: Watched, violation: Option<Violation>) -> Arc<Self> {
        let fingerprint = HASHER.hash_one((&watched, violation.is_some()));
        Arc::new(Self { fingerprint, watched, violation })
    }
}

impl Hash for Node {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.fingerprint.hash(hasher);
    }
}

/// What the search has seen that belongs to its transitions and not to its states.
#[derive(Default)]
struct Tally {
    transitions: usize,
    cuts: usize,
    coverage: Coverage,
    /// The model's *sometimes* properties that have yet to happen.
    awaited: Vec<Property>,
    graph: TurnGraph,
}

/// A throw's first step, and where its automatic steps went from there, with their events.
struct Thrown {
    first: Watched,
    after: Game,
    later: Vec<Event>,
}

struct Search {
    model: Model,
    subject: &'static dyn Subject,
    starts: Vec<Game>,
    universe: Universe,
    /// The universe from every seat and from an empty one, and the model's outside inputs.
    inputs: Vec<Input>,
    /// A state that an earlier search found the turn could not be ended from.
    trap: Option<Fingerprint>,
    tally: Mutex<Tally>,
}

impl Search {
    fn new(model: Model, subject: &'static dyn Subject, trap: Option<Fingerprint>) -> Self {
        let starts = model.starts();
        let view = starts[0].view();
        let universe = Universe::new(view).with_deals(view, model.cap);
        let mut inputs = Vec::from_iter(model.has_clock.then_some(Input::TimeUp));
        for seat in Seat::ALL.into_iter().take(view.seats().len() + 1) {
            inputs.extend(universe.actions().iter().map(|&action| Input::Act(seat, action)));
            if model.has_hand_overs {
                inputs.extend(
                    [Control::Person, Control::Computer].map(|to| Input::HandOver(seat, to)),
                );
            }
        }
        let tally = Mutex::new(Tally { awaited: model.sometimes.to_vec(), ..Tally::default() });
        Self { model, subject, starts, universe, inputs, trap, tally }
    }

    fn tally(&self) -> MutexGuard<'_, Tally> {
        self.tally.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn judge(&self, node: &Node) -> Result<(), Violation> {
        node.violation.clone().map_or(Ok(()), Err)?;
        node.watched.examine(&self.universe)?;
        let illegal =
            self.inputs.iter().copied().filter(|&input| !permits(&node.watched.game, input));
        node.watched.expect_refusals(self.subject, illegal)?;
        if self.trap == Some(node.fingerprint) {
            return Err(Violation::new(TURN_CAN_END, "from here, no actions lead out of it"));
        }
        Ok(())
    }

    /// Plays a legal input, step by step and then whole. Gives the state that it leads to and
    /// whether it ended the turn, or nothing for a throw that goes just as one in `thrown` did.
    fn follow(
        &self,
        from: &Watched,
        input: Input,
        thrown: &mut Vec<Thrown>,
        tally: &mut Tally,
    ) -> Option<(Arc<Node>, bool)> {
        let (mut watched, mut turn_ended) = (from.clone(), false);
        let mut look = |moment: &Moment<'_>| {
            turn_ended |= moment.step.traces().any(|it| it == Trace::Exited(StateId::Turn.into()));
            tally.coverage.extend(moment.step.taken.clone().ok().flatten());
            tally.awaited.retain(|case| !(case.holds)(moment));
            self.model.always.iter().try_for_each(|property| property.require(moment))
        };
        let is_new = watched.step(self.subject, input, &mut look).and_then(|events| {
            let whole = |after: &Game, later: &[Event]| {
                from.expect_whole(self.subject, input, (after, &[&events, later].concat()))
            };
            if let Some(twin) = thrown.iter().find(|twin| twin.first == watched) {
                return whole(&twin.after, &twin.later).map(|()| false);
            }
            let first = matches!(input, Input::Act(_, Action::Roll(_))).then(|| watched.clone());
            let later = watched.settle(self.subject, &mut look)?;
            whole(&watched.game, &later)?;
            thrown.extend(first.map(|first| Thrown { first, after: watched.game.clone(), later }));
            Ok(true)
        });
        (is_new != Ok(false)).then(|| (Node::new(watched, is_new.err()), turn_ended))
    }

    fn is_over_the_cap(&self, node: &Node) -> bool {
        let view = node.watched.game.view();
        let sums = view.seats().iter().map(|seat| view.cash(seat));
        node.violation.is_none() && sums.chain([view.parking()]).any(|sum| sum > self.model.cap)
    }

    /// The way to a fault, and the fault.
    fn counter_example(&self, path: Vec<(Arc<Node>, Option<Edge>)>) -> Option<(Violation, String)> {
        let (start, end) = (&path.first()?.0.watched.game, &path.last()?.0);
        let violation = self.judge(end).err()?;
        let mut scenario =
            Scenario::starting_from(start, start.view().round().map_or(1, u32::from));
        scenario.title = format!("Counter-example: {violation}");
        scenario.edition = self.model.scenario().edition;
        let spelled = |input| watch::spelling(input, start.view());
        let played = path.iter().filter_map(|(_, edge)| spelled(edge.as_ref()?.0));
        let refused = violation.to_refuse.and_then(spelled).map(|it| Statement::Refuse(it, None));
        played.map(Statement::Play).chain(refused).for_each(|statement| scenario.push(statement));
        Some((violation, scenario.to_string()))
    }
}

/// An input, with the state that it was found to lead to.
type Edge = (Input, Arc<Node>);

impl stateright::Model for Search {
    type State = Arc<Node>;
    type Action = Edge;

    fn init_states(&self) -> Vec<Arc<Node>> {
        self.starts.iter().map(|game| Node::new(Watched::new(game.clone()), None)).collect()
    }

    fn actions(&self, node: &Arc<Node>, edges: &mut Vec<Edge>) {
        let mut tally = self.tally();
        let (mut thrown, mut has_exit) = (Vec::new(), node.watched.game.view().verdict().is_some());
        // The clock and a change of seat are no way for a player to end a turn.
        let is_an_action = |input: &Input| matches!(input, Input::Act(..));
        for input in self.inputs.iter().filter(|&&input| permits(&node.watched.game, input)) {
            let followed = self.follow(&node.watched, *input, &mut thrown, &mut tally);
            let Some((next, turn_ended)) = followed else { continue };
            let is_cut = self.is_over_the_cap(&next);
            tally.transitions += 1;
            tally.cuts += usize::from(is_cut);
            has_exit |= is_an_action(input) && (turn_ended || is_cut);
            edges.extend((!is_cut).then_some((*input, next)));
        }
        if !has_exit {
            let moves = edges.iter().filter(|(input, _)| is_an_action(input));
            tally.graph.add(node.fingerprint, moves.map(|(_, next)| next.fingerprint));
        }
    }

    fn next_state(&self, _: &Arc<Node>, (_, next): Edge) -> Option<Arc<Node>> {
        Some(next)
    }

    fn properties(&self) -> Vec<stateright::Property<Self>> {
        vec![stateright::Property::always(SOUND, |search: &Self, node: &Arc<Node>| {
            search.judge(node).is_ok()
        })]
    }
}

/// Searches breadth first on one thread, so that the first fault found is a nearest one.
fn explore(search: Search, pulse: Pulse<'_>) -> (Checked, Tally, Option<Violation>) {
    let checker = search.checker().threads(1).spawn_bfs();
    let mut last_pulse = Instant::now();
    while !checker.is_done() {
        std::thread::sleep(Duration::from_millis(5));
        if last_pulse.elapsed() >= PULSE {
            pulse(checker.unique_state_count());
            last_pulse = Instant::now();
        }
    }
    let checker = checker.join();
    let search @ Search { starts, .. } = checker.model();
    let tally = std::mem::take(&mut *search.tally());
    let path = checker.discovery(SOUND);
    let complete = path.is_none();
    let (violation, counter_example) =
        path.and_then(|path| search.counter_example(path.into_vec())).unzip();
    let checked = Checked {
        name: search.model.name,
        concern: search.model.concern,
        bounds: search.model.bounds(
            starts[0].view(),
            starts.len(),
            search.universe.actions().len(),
        ),
        states: checker.unique_state_count(),
        transitions: tally.transitions,
        cuts: tally.cuts,
        complete,
        findings: Vec::new(),
        coverage: tally.coverage.clone(),
        counter_example,
    };
    (checked, tally, violation)
}

impl Model {
    pub(super) fn check_on(&self, subject: &'static dyn Subject, pulse: Pulse<'_>) -> Checked {
        let (mut checked, tally, mut violation) = explore(Search::new(*self, subject, None), pulse);
        if let Some(trap) = checked.complete.then(|| tally.graph.first_trap()).flatten() {
            let (found, _, trapped) = explore(Search::new(*self, subject, Some(trap)), pulse);
            (checked.counter_example, violation) = (found.counter_example, trapped);
        }
        let unless_broken = |words| match &violation {
            Some(violation) if violation.property == words => Some(false),
            _ => checked.complete.then_some(true),
        };
        let own = self.always.iter().map(|property| property.words);
        let always = watch::always().chain(own).map(|words| (Kind::Always, words));
        let progress =
            [watch::AUTOMATIC_STEPS_END, TURN_CAN_END].map(|words| (Kind::Progress, words));
        let promised = (always.chain(progress)).map(|(kind, words)| Finding {
            kind,
            words,
            holds: unless_broken(words),
        });
        let reached = self.sometimes.iter().map(|&Property { words, .. }| {
            let happened = tally.awaited.iter().all(|awaited| awaited.words != words);
            let holds = (happened || checked.complete).then_some(happened);
            Finding { kind: Kind::Sometimes, words, holds }
        });
        checked.findings = promised.chain(reached).collect();
        checked
    }
}

impl Checkable for Model {
    fn name(&self) -> &'static str {
        self.name
    }

    fn depth(&self) -> Depth {
        self.depth
    }

    fn check(&self, pulse: Pulse<'_>) -> Checked {
        self.check_on(&Real, pulse)
    }
}
