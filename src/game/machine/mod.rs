//! The handlers of the states in `chart.rs`, with a file for each superstate.
//!
//! A handler matches the inputs that its state cares about and answers `Super` to the rest, which
//! then go to the state around it. Under the handlers, each file has its states' questions and
//! invariants, and the guards that the chart declares. Those say again what the rule book says,
//! from the raw position, and so never call `guards.rs`, `value.rs` or a `View`.

mod auction;
mod consulting;
mod effects;
mod facts;
mod jail;
mod open_auction;
mod playing;
mod raising_funds;
mod resolving;
mod settling;
mod storage;
mod turn;

pub(super) use playing::Start;
pub(super) use resolving::Sequel;
use statechart::Observer;
pub(crate) use storage::{Bill, Charge, Lot, Progress, Resume, Talks};

pub(crate) use super::chart::State;
use super::chart::{Facts, Machine};
use super::{Action, Control, Refusal, Seat};

/// What the machine reacts to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Input {
    /// A decision of the player that the game is waiting for.
    Act(Seat, Action),
    /// The state waits for nobody, so it may go on.
    Continue,
    /// The agreed time has run out.
    TimeUp,
    /// A seat goes to a computer, or back to a person.
    HandOver(Seat, Control),
}

/// A handler's answer: `Handled`, `Super`, or a `Transition`.
type Outcome = statechart::Outcome<State>;

/// What comes of an action with conditions. They are all checked before anything changes.
type Attempt = Result<Outcome, Refusal>;
