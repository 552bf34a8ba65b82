//! What a button can stand for.

use crate::agent::AgentKind;
use crate::app::ui::{Drawer, Screen};
use crate::dice::Throw;
use crate::game::{Action, Seat};

/// A roll, whose numbers the table replaces with its own.
pub(super) const THROW: Action = Action::Roll(Throw::ALL[0]);

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Command {
    Act(Action),
    /// After a double: end this throw, and make the next.
    ThrowAgain,
    /// Bid what has been typed.
    Bid,
    /// Raise what a debt needs, in the suggested way.
    Settle,
    Hint,
    /// Show or hide what lies ahead of a throw.
    LookAhead,
    /// Change the offer in hand, to send it back.
    Counter,
    Undo,
    /// Ask whether the player really means to retire.
    ConfirmRetiring,
    /// Ask whether all the people agree to count worth after this round.
    ConfirmCounting,
    /// Go back to the question in hand.
    Reconsider,
    Interrupt(Interruption),
    FinishAtOnce,
    KeepWatching,
    Open(Drawer),
    Go(Screen),
}

/// A change to the table that nobody was asked for. It waits until no computer is thinking.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Interruption {
    CallTime,
    HandOver(Seat, Option<AgentKind>),
}
