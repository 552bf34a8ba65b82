//! Scenarios: short scripted games, with the dice written out and the outcome stated.
//!
//! `docs/scenarios.md` describes the format.

#[cfg(feature = "cli")]
mod built_in;
mod expect;
mod fact;
mod given;
mod read;
mod run;
mod write;

use std::path::Path;
use std::sync::Arc;

#[cfg(feature = "cli")]
pub(crate) use built_in::{BUILT_IN, BuiltIn};
#[cfg(feature = "cli")]
pub(crate) use expect::standing;
pub(crate) use fact::Fact;
pub(crate) use run::Run;

use super::{Misspelling, Spelled};
use crate::Rule;
use crate::edition::{Edition, sheet};
use crate::game::{Game, Setup};

/// A scenario, read but not yet run. `FromStr` reads one and `Display` writes it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scenario {
    pub(crate) title: String,
    pub(crate) rules: Vec<Rule>,
    /// The name or path of the edition, and the line that gives it.
    pub(crate) edition: Option<(usize, String)>,
    pub(crate) setup: Setup,
    pub(crate) script: Vec<Line>,
}

/// A statement, where it stood, and the comment beside it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Line {
    /// From 1.
    pub number: usize,
    pub statement: Statement,
    pub comment: String,
}

/// What a line of the script says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Statement {
    Given(Fact),
    Play(Spelled),
    /// With the rule that the refusal must cite, if one is named.
    Refuse(Spelled, Option<Rule>),
    Expect(Fact),
}

/// Why a scenario did not pass.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ScenarioError {
    /// The file cannot be read.
    #[error("{0}")]
    Unreadable(String),
    /// A line is misspelled, out of place, or sets up what the rules forbid.
    #[error("line {line}: {cause}")]
    BadInput {
        /// From 1.
        line: usize,
        /// What is wrong with it.
        cause: String,
    },
    /// The game did not do what a line says.
    #[error("line {line}: expected {expected}, but found {found}")]
    Failed {
        /// From 1.
        line: usize,
        /// What the line says.
        expected: String,
        /// What the game did.
        found: String,
    },
}

impl ScenarioError {
    fn bad(line: usize, cause: impl std::fmt::Display) -> Self {
        Self::BadInput { line, cause: crate::text::plain(cause) }
    }

    /// The message, opening with `FILE:LINE` as editors expect.
    #[cfg(feature = "cli")]
    pub(crate) fn in_file(&self, path: &Path) -> String {
        let path = path.display();
        match self {
            Self::Unreadable(cause) => format!("{path}: {cause}"),
            Self::BadInput { line, cause } => format!("{path}:{line}: {cause}"),
            Self::Failed { line, expected, found } => {
                format!("{path}:{line}: expected {expected}, but found {found}")
            }
        }
    }
}

/// What is wrong with a line, before its number is known.
struct Fault(String);

impl From<Misspelling> for Fault {
    fn from(misspelling: Misspelling) -> Self {
        Self(misspelling.to_string())
    }
}

impl From<&str> for Fault {
    fn from(cause: &str) -> Self {
        Self(cause.to_owned())
    }
}

#[cfg(feature = "cli")]
impl Fact {
    /// Why the edition has no place for it, if it names a square or a card that is not there.
    pub(super) fn misfit(&self, edition: &Edition) -> Option<String> {
        given::locate(self, edition).err().map(|Fault(cause)| cause)
    }
}

impl Scenario {
    /// What it shows.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The rules that it is evidence for.
    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// The edition that it names, if it names one: a built-in one, or a path from `folder`.
    pub fn edition(&self, folder: &Path) -> Result<Option<Arc<Edition>>, ScenarioError> {
        let Some((line, name)) = &self.edition else { return Ok(None) };
        if let Some(built_in) = Edition::built_in(name) {
            return Ok(Some(built_in));
        }
        let path = folder.join(name);
        if !path.exists() {
            let message = format!("no edition `{name}` in {}", folder.display());
            return Err(ScenarioError::bad(*line, message));
        }
        match sheet::load(&[path]) {
            Ok(loaded) => Ok(Some(loaded.edition)),
            Err(problems) => Err(ScenarioError::bad(*line, problems.to_string())),
        }
    }

    /// Plays it through on the [edition that it names](Self::edition), or on `otherwise`.
    pub fn run_in(&self, folder: &Path, otherwise: Arc<Edition>) -> Result<Game, ScenarioError> {
        self.run(self.edition(folder)?.unwrap_or(otherwise))
    }

    /// Plays it through on this edition, whichever it names, and gives the game as it then stands.
    pub fn run(&self, edition: Arc<Edition>) -> Result<Game, ScenarioError> {
        let mut run = Run::new(self.clone(), edition)?;
        while run.advance(&mut ())?.is_some() {}
        Ok(run.game().clone())
    }
}
