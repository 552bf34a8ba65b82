//! The kinds of input.

use crate::chart::Charted;
use crate::game::machine::{Input, StateId};
use crate::game::{Action, Game};

/// An input, less who gave it and its figures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Trigger {
    /// The state has nothing left to wait for.
    Done,
    TimeUp,
    HandOver,
    Roll,
    Buy,
    Decline,
    Bid,
    Pass,
    Pay,
    Draw,
    UseCard,
    Stay,
    End,
    Retire,
    Accept,
    Reject,
    Build,
    Demolish,
    Mortgage,
    Redeem,
    Sell,
    Trade,
}

impl Trigger {
    pub fn of(input: &Input) -> Self {
        match input {
            Input::Continue => Self::Done,
            Input::TimeUp => Self::TimeUp,
            Input::HandOver(..) => Self::HandOver,
            Input::Act(_, action) => match action {
                Action::Roll(_) => Self::Roll,
                Action::Buy => Self::Buy,
                Action::Decline => Self::Decline,
                Action::Bid(_) => Self::Bid,
                Action::Pass => Self::Pass,
                Action::Pay => Self::Pay,
                Action::Draw => Self::Draw,
                Action::UseCard => Self::UseCard,
                Action::Stay => Self::Stay,
                Action::End => Self::End,
                Action::Retire => Self::Retire,
                Action::Accept => Self::Accept,
                Action::Reject => Self::Reject,
                Action::Build(_) => Self::Build,
                Action::Demolish(_) => Self::Demolish,
                Action::Mortgage(_) => Self::Mortgage,
                Action::Redeem(_) => Self::Redeem,
                Action::Sell(_) => Self::Sell,
                Action::Trade(_) => Self::Trade,
            },
        }
    }
}

impl Charted for Game {
    type State = StateId;
    type Trigger = Trigger;
    type Input = Input;

    fn leaf(&self) -> StateId {
        self.state().id()
    }

    /// Every action has the guard "it is this player's decision", which no arrow repeats.
    fn trigger(&self, input: &Input) -> Option<Trigger> {
        match *input {
            Input::Act(seat, _) if self.view().waiting()?.seat != seat => None,
            _ => Some(Trigger::of(input)),
        }
    }

    fn word(trigger: Trigger) -> Option<&'static str> {
        Some(match trigger {
            Trigger::Done => return None,
            Trigger::TimeUp => "time-up",
            Trigger::HandOver => "hand-over",
            Trigger::Roll => "roll",
            Trigger::Buy => "buy",
            Trigger::Decline => "decline",
            Trigger::Bid => "bid",
            Trigger::Pass => "pass",
            Trigger::Pay => "pay",
            Trigger::Draw => "draw",
            Trigger::UseCard => "use-card",
            Trigger::Stay => "stay",
            Trigger::End => "end",
            Trigger::Retire => "retire",
            Trigger::Accept => "accept",
            Trigger::Reject => "reject",
            Trigger::Build => "build",
            Trigger::Demolish => "demolish",
            Trigger::Mortgage => "mortgage",
            Trigger::Redeem => "redeem",
            Trigger::Sell => "sell",
            Trigger::Trade => "trade",
        })
    }
}
