//! Model checking: every position of a tiny game, played on the real machine.
//!
//! A *state* is a position at which the game waits for somebody, or is over. A *transition* is
//! one input and the automatic steps that follow it, each of which is checked on the way.

mod cases;
mod catalogue;
mod explorer;
mod house;
mod search;
#[cfg(test)]
mod tests;

use std::path::Path;

pub(super) use catalogue::MODELS;

use super::watch::Property;
use crate::check::shuffles;
use crate::edition::{Edition, Money};
use crate::game::{Game, View};
use crate::notation::Scenario;
use statechart::Coverage;

/// How far to search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Depth {
    /// The models that take seconds.
    Ordinary,
    /// Those, and some that take minutes.
    Deep,
}

/// Is told, now and then, how many states a search has found.
pub(super) type Pulse<'a> = &'a (dyn Fn(usize) + Sync);

/// A model of any game.
pub(super) trait Checkable: Sync {
    fn name(&self) -> &'static str;

    fn depth(&self) -> Depth;

    /// Explores it to the end, or to its first fault.
    fn check(&self, pulse: Pulse<'_>) -> Checked;
}

/// What came of checking a model.
#[derive(Clone, Debug, Default)]
pub(super) struct Checked {
    pub name: &'static str,
    /// What it is there to show.
    pub concern: &'static str,
    /// What it leaves out, a line for each limit.
    pub bounds: Vec<String>,
    pub states: usize,
    pub transitions: usize,
    /// The transitions that led out of bounds, and so were checked but not followed.
    pub cuts: usize,
    /// Whether every state within the bounds was visited.
    pub complete: bool,
    pub findings: Vec<Finding>,
    /// The transitions of its game's chart that were taken.
    pub coverage: Coverage,
    /// The shortest way to the fault, if there is one, as a scenario.
    pub counter_example: Option<String>,
}

impl Checked {
    pub fn passed(&self) -> bool {
        self.complete && self.findings.iter().all(|finding| finding.holds == Some(true))
    }
}

/// One property of a model, and whether it holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Finding {
    pub kind: Kind,
    pub words: &'static str,
    /// Unknown, if the search stopped at another fault.
    pub holds: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub(super) enum Kind {
    /// It is so of every state and step.
    Always,
    /// The game cannot get stuck in this way.
    Progress,
    /// It happens somewhere, so the other properties do not hold for want of it.
    Sometimes,
}

/// A tiny game of Property Tycoon, and its bounds.
#[derive(Clone, Copy)]
pub(super) struct Model {
    name: &'static str,
    concern: &'static str,
    depth: Depth,
    /// The edition, table and starting position, as a scenario with `;` between its lines.
    opening: &'static str,
    /// The most cash that a player or Free Parking may have in a state that is followed further.
    cap: Money,
    /// Whether time may run out at any moment.
    has_clock: bool,
    /// Whether any seat may be handed over at any moment.
    has_hand_overs: bool,
    /// One state in so many is checked for everything. In the rest, each legal action is only
    /// taken whole and held to the invariants and the sums, which is about ten times as fast.
    /// A model that leaves any out has no clock, no hand-overs and no `always` of its own.
    scrutinises_one_in: usize,
    /// What must hold in this model, beyond the invariants of every game.
    always: &'static [Property],
    sometimes: &'static [Property],
}

impl Model {
    fn scenario(&self) -> Scenario {
        self.opening.replace(';', "\n").parse().expect("a model's opening is a scenario")
    }

    /// The opening position, once for each order of the decks.
    fn starts(&self) -> Vec<Game> {
        let scenario = self.scenario();
        let edition = scenario.edition(Path::new("")).ok().flatten();
        let edition = edition.unwrap_or_else(Edition::standard);
        let opening = scenario.run(edition.clone()).expect("a model's opening is valid");
        edition.decks().fold(vec![opening], |starts, (deck, _)| {
            starts.iter().flat_map(|start| shuffles(start, deck)).collect()
        })
    }

    /// Its limits, in words. `view` is of its opening position.
    fn bounds(&self, view: View<'_>, deck_orders: usize, universe: usize) -> Vec<String> {
        let (edition, players) = (view.edition(), view.seats().len());
        let squares: Vec<_> = edition.squares().map(|(_, square)| square.name.as_str()).collect();
        let rounds = view.options().rounds.map_or("any number".to_owned(), |last| last.to_string());
        let mut bounds = vec![
            format!("Players: {players}. Rounds: {rounds}. Cash cap: {}.", self.cap),
            format!("Board: {}.", squares.join(", ")),
        ];
        let cards = edition.decks().flat_map(|(_, deck)| &deck.cards);
        let cards = cards.map(|card| card.text.as_str()).collect::<Vec<_>>().join("; ");
        bounds
            .extend((!cards.is_empty()).then(|| format!("Cards: {cards}. Orders: {deck_orders}.")));
        bounds.extend(self.has_clock.then(|| "Time may run out at any moment.".to_owned()));
        bounds.extend(self.has_hand_overs.then(|| "Seats may be handed over.".to_owned()));
        bounds.push(match self.scrutinises_one_in {
            1 => format!("{universe} actions are tried from every seat in every state."),
            many => format!(
                "In every state, each legal action is taken whole and held to the invariants and \
                 the sums. The chart, the refusal of {universe} actions from every seat, saving \
                 and progress are checked in only one state in {many}."
            ),
        });
        bounds.push(format!("Opening: {}.", self.opening));
        bounds
    }
}
