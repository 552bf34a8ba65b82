//! Who takes part.

use std::sync::Arc;
use std::time::Duration;
use std::{fmt, io};

use crate::agent::{Agent, AgentKind, Bot};

/// A name, and a way to make the agent that plays under it. Each thread makes its own, and keeps
/// it from game to game.
#[derive(Clone)]
pub struct Entrant {
    name: String,
    kind: Option<AgentKind>,
    make: Arc<dyn Fn() -> io::Result<Box<dyn Agent>> + Send + Sync>,
}

/// Why an entrant cannot play.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EntrantError {
    /// No built-in agent has this name.
    #[error("there is no agent `{0}`: choose {choices} or exec:COMMAND", choices = built_in())]
    Unknown(String),
    /// A bot's program did not start.
    #[error("cannot start `{name}`: {cause}")]
    CannotStart {
        /// The entrant's name.
        name: String,
        /// What went wrong.
        cause: io::Error,
    },
}

fn built_in() -> String {
    AgentKind::ALL.iter().map(|kind| kind.name()).collect::<Vec<_>>().join(", ")
}

impl Entrant {
    /// Enters an agent of your own.
    pub fn new<A: Agent + 'static>(
        name: impl Into<String>,
        make: impl Fn() -> A + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.into(), kind: None, make: Arc::new(move || Ok(Box::new(make()))) }
    }

    /// Enters an outside program, as a [`Bot`].
    pub fn bot(command: &str, patience: Duration) -> Self {
        let command = command.trim().to_owned();
        Self::fallible(&format!("exec:{command}"), move || Bot::start(&command, patience))
    }

    /// Enters an agent that may fail to start.
    pub(crate) fn fallible<A: Agent + 'static>(
        name: &str,
        make: impl Fn() -> io::Result<A> + Send + Sync + 'static,
    ) -> Self {
        Self { name: name.to_owned(), kind: None, make: Arc::new(move || Ok(Box::new(make()?))) }
    }

    /// Reads a list such as `buyer,exec:python3 bot.py`.
    #[cfg(feature = "cli")]
    pub(crate) fn list(list: &str, patience: Duration) -> Result<Vec<Self>, EntrantError> {
        let read = |name: &str| match (name.strip_prefix("exec:"), AgentKind::named(name)) {
            (Some(command), _) => Ok(Self::bot(command, patience)),
            (None, Some(kind)) => Ok(kind.into()),
            (None, None) => Err(EntrantError::Unknown(name.to_owned())),
        };
        crate::agent::split_list(list)
            .map(str::trim)
            .filter(|name| !name.is_empty())
            .map(read)
            .collect()
    }

    /// Its name in reports.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Which built-in agent it is, if it is one.
    pub(super) fn kind(&self) -> Option<AgentKind> {
        self.kind
    }

    pub(crate) fn create(&self) -> Result<Box<dyn Agent>, EntrantError> {
        (self.make)().map_err(|cause| EntrantError::CannotStart { name: self.name.clone(), cause })
    }
}

impl From<AgentKind> for Entrant {
    fn from(kind: AgentKind) -> Self {
        Self {
            name: kind.name().to_owned(),
            kind: Some(kind),
            make: Arc::new(move || Ok(kind.create())),
        }
    }
}

impl fmt::Debug for Entrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Entrant").field(&self.name).finish()
    }
}
