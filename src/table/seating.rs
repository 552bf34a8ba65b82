//! Who sits where, and what they have agreed before the game.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::agent::AgentKind;
use crate::game::{Control, Options, Setup, Token};

/// What makes a seat's decisions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Brain {
    Person,
    Agent(AgentKind),
    /// An outside program, by its command line. A saved game never holds the command.
    Bot(String),
}

impl Brain {
    /// `person`, or the computer's level.
    pub fn name(&self) -> &'static str {
        match self {
            Self::Person => "person",
            Self::Agent(kind) => kind.name(),
            Self::Bot(_) => "bot",
        }
    }

    /// A bot's command line.
    pub fn command(&self) -> Option<&str> {
        if let Self::Bot(command) = self { Some(command) } else { None }
    }

    pub fn control(&self) -> Control {
        if *self == Self::Person { Control::Person } else { Control::Computer }
    }
}

/// One seat's player.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sitter {
    pub name: String,
    pub token: Token,
    pub brain: Brain,
}

/// All that a table is set up with.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Plan {
    /// In seat order.
    pub sitters: Vec<Sitter>,
    pub options: Options,
    /// The length of an abridged game (END-2).
    pub time_limit: Option<Duration>,
    /// How long a person may take over a turn before the harmless choices are made for them.
    pub turn_limit: Option<Duration>,
}

impl Plan {
    pub fn setup(&self) -> Setup {
        let mut setup =
            Setup::new(self.sitters.iter().map(|sitter| (sitter.token, sitter.brain.control())));
        setup.options = self.options;
        setup
    }
}
