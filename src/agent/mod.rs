//! Computer players.
//!
//! An [`Agent`] is shown a [`View`] of the game and answers with an [`Action`]. It is never asked
//! to roll: the table throws for it. A [`Lineup`] plays one game with any agents, and
//! [`sim`](crate::sim) plays thousands.

mod advice;
mod bot;
mod buyer;
#[cfg(feature = "cli")]
pub(crate) mod coach;
mod easy;
mod expert;
pub(crate) mod judgement;
mod kind;
mod lineup;
pub(crate) mod master;
mod random;
mod referee;
mod steady;

pub use crate::game::prompt::harmless;
pub use advice::{Chances, Hint, TurningPoint, chances, hint, turning_points};
#[cfg(feature = "gui")]
pub(crate) use advice::{Rebuff, rebuff};
pub use bot::Bot;
pub(crate) use bot::Leash;
#[cfg(feature = "cli")]
pub(crate) use bot::{Breakdown, Dialogue, Program, end_bots, split_list};
pub use buyer::Buyer;
pub(crate) use expert::Expert;
pub use kind::AgentKind;
pub use lineup::{Lineup, Played};
pub use random::Random;
pub(crate) use referee::{Conduct, Referee};

use crate::dice::Seed;
use crate::game::{Action, Event, Seat, View, Waiting};

/// A computer player. Only [`decide`](Self::decide) has to be written.
pub trait Agent: Send {
    /// Answers the question that the game is waiting on. If the answer is refused, the
    /// [`harmless`] action is taken in its place.
    fn decide(&mut self, view: View<'_>, waiting: Waiting) -> Action;

    /// Why it made its latest decision, in one sentence, if there is anything to say. The view
    /// may be from before the action or after it. The sentence holds names from the edition, so
    /// show it as plain text.
    fn reason(&self, _view: View<'_>) -> Option<String> {
        None
    }

    /// Takes a seat. An agent that draws all its own chance from `seed`, and forgets earlier
    /// games, plays the same way whenever the game is the same.
    fn begin(&mut self, _view: View<'_>, _seat: Seat, _seed: Seed) {}

    /// Whether it wants [`observe`](Self::observe) to be called. Games go faster if nobody does.
    fn is_observant(&self) -> bool {
        false
    }

    /// Sees what one action, anybody's, led to, and the game after it.
    fn observe(&mut self, _view: View<'_>, _events: &[Event]) {}

    /// Sees the game once it is over.
    fn finish(&mut self, _view: View<'_>) {}

    /// Why its latest answer was no good, if it knows. It is asked after a refusal.
    fn trouble(&self) -> Option<String> {
        None
    }

    /// What it has learned in this game, for a saved game to keep.
    fn memory(&self) -> serde_json::Value {
        serde_json::Value::Null
    }

    /// Takes up a [`memory`](Self::memory) again, after [`begin`](Self::begin). One that makes no
    /// sense to it is ignored.
    fn recall(&mut self, _memory: &serde_json::Value) {}
}

/// Tells agents what an action led to, and whether it ended the game.
pub(crate) fn tell<'a>(
    agents: impl IntoIterator<Item = &'a mut Box<dyn Agent>>,
    view: View<'_>,
    events: &[Event],
) {
    for agent in agents {
        if agent.is_observant() {
            agent.observe(view, events);
        }
        if view.verdict().is_some() {
            agent.finish(view);
        }
    }
}

/// Puts a stored memory in place, unless it makes no sense.
fn restore<T: serde::de::DeserializeOwned>(place: &mut T, memory: &serde_json::Value) {
    if let Ok(stored) = T::deserialize(memory) {
        *place = stored;
    }
}
