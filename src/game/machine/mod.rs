//! The rules, as one hierarchical statechart.
//!
//! Each superstate has a file, with a handler for itself and one for each of its leaves. A
//! handler matches the inputs that its state cares about and answers `Super` to the rest, which
//! then go to the state around it. A starred state waits for a player. The others are automatic:
//! the driver sends them [`Input::Continue`], the statechart's completion event.
//!
//! ```text
//! Playing                      playing.rs        time-up and handing over a seat, in any state
//! ├─ PassingDice                                 who is next; the end of a round
//! ├─ SittingOut                                  a turn given up in jail
//! └─ Turn                      turn.rs           counts doubles and offers until it is left
//!    ├─ Rolling*
//!    ├─ Resolving              resolving.rs      one throw, played out
//!    │  ├─ Moving
//!    │  ├─ Landing
//!    │  ├─ Drawing
//!    │  └─ Choosing*
//!    ├─ Auction                auction.rs        bid and pass, for both rounds of bids
//!    │  ├─ Bidding*
//!    │  ├─ Rebidding*
//!    │  └─ Awarding
//!    ├─ Settling               settling.rs       a bill
//!    │  ├─ Billing
//!    │  └─ Bankrupt
//!    ├─ RaisingFunds           raising_funds.rs  demolish, mortgage and sell, for all four leaves
//!    │  ├─ Offered*
//!    │  ├─ InDebt*
//!    │  ├─ Jailed*
//!    │  └─ Managing*
//!    ├─ Consulting             consulting.rs     a question for other players
//!    │  ├─ Trading*
//!    │  └─ Voting*
//!    └─ Retiring
//! Over                         playing.rs
//! ```
//!
//! `state.rs` declares the states and their storage, `wiring.rs` tells statig how they nest and
//! which function handles each, and `driver.rs` runs one input through them. `express.rs` is only
//! for speed.

mod auction;
mod consulting;
mod driver;
mod effects;
mod express;
mod outline;
mod playing;
mod raising_funds;
mod resolving;
mod settling;
mod state;
mod turn;
mod wiring;

pub(crate) use outline::StateId;
pub(super) use resolving::fine_or_draw;
pub(crate) use state::{Bill, Charge, Lot, Progress, Resume, State};

use super::position::Position;
use super::{Action, Control, Event, Refusal, Seat, Sink};
use crate::edition::Edition;

/// What the machine reacts to: in statechart terms, a trigger.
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

/// One move of the machinery, for those who study it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Trace {
    /// The input was put to this state. The last state asked is the one that handled it.
    Asked(StateId),
    Exited(StateId),
    Entered(StateId),
}

/// A sink that may also watch the machinery.
pub(crate) trait Observer: Sink {
    fn trace(&mut self, trace: Trace);
}

/// A sink that does not.
pub(crate) struct Untraced<S>(pub S);

impl<S: Sink> Sink for Untraced<S> {
    #[inline(always)]
    fn emit(&mut self, event: Event) {
        self.0.emit(event);
    }
}

impl<S: Sink> Observer for Untraced<S> {
    #[inline(always)]
    fn trace(&mut self, _: Trace) {}
}

/// All that a handler can reach, borrowed for the length of one input: statig's shared storage.
pub(super) struct Machine<'a, O> {
    edition: &'a Edition,
    position: &'a mut Position,
    observer: &'a mut O,
    /// statig's handlers have no way to fail, so a refusal is left here for the driver.
    refusal: Option<Refusal>,
}

/// A handler's answer: `Handled`, `Super`, or a `Transition`.
type Outcome = statig::Outcome<State>;

/// What comes of an action with conditions. They are all checked before anything changes.
type Attempt = Result<Outcome, Refusal>;
