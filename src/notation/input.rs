//! The spelling of anything that comes to the machine from outside.

use std::fmt;
use std::str::FromStr;

use super::words::{Misspelling, Words};
use crate::edition::Money;
use crate::game::machine::Input;
use crate::game::{Action, Control, Token, View};

const CONTROLS: [(&str, Control); 2] =
    [("person", Control::Person), ("computer", Control::Computer)];

/// An input with its player named by token: `boot buy`, `time-up`, `hand-over cat computer`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spelled {
    Act(Token, Action),
    TimeUp,
    HandOver(Token, Control),
}

impl Spelled {
    /// The spelling of an input at this table. An automatic step has none.
    pub fn of(input: Input, view: View<'_>) -> Option<Self> {
        match input {
            Input::Act(seat, action) => Some(Self::Act(view.token(seat), action)),
            Input::HandOver(seat, control) => Some(Self::HandOver(view.token(seat), control)),
            Input::TimeUp => Some(Self::TimeUp),
            Input::Continue => None,
        }
    }

    /// The input at this table, or the token that is not at it.
    pub fn input(self, view: View<'_>) -> Result<Input, Token> {
        let seat = |token| view.seat_of(token).ok_or(token);
        Ok(match self {
            Self::Act(token, action) => Input::Act(seat(token)?, action),
            Self::HandOver(token, control) => Input::HandOver(seat(token)?, control),
            Self::TimeUp => Input::TimeUp,
        })
    }
}

impl Words<'_> {
    pub(super) fn input(&mut self) -> Result<Spelled, Misspelling> {
        if self.take_word("time-up") {
            Ok(Spelled::TimeUp)
        } else if self.take_word("hand-over") {
            Ok(Spelled::HandOver(self.token()?, self.one_of(&CONTROLS)?))
        } else {
            Ok(Spelled::Act(self.token()?, self.action()?))
        }
    }
}

impl FromStr for Spelled {
    type Err = Misspelling;

    /// Reads back what `Display` wrote, so a sum may be as large as any reached in play.
    fn from_str(text: &str) -> Result<Self, Misspelling> {
        let mut words = Words::new(text).up_to(Money::new(u64::MAX));
        let input = words.input()?;
        words.finish(input)
    }
}

impl fmt::Display for Spelled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Act(token, action) => write!(f, "{token} {action}"),
            Self::TimeUp => f.write_str("time-up"),
            Self::HandOver(token, Control::Person) => write!(f, "hand-over {token} person"),
            Self::HandOver(token, Control::Computer) => write!(f, "hand-over {token} computer"),
        }
    }
}
