//! What a game has to do to be saved. Lines, checksums, files, locks and threads are done for it.

use std::time::Duration;

use super::records::Cause;
use super::restore::Reader;
use super::{BuncoSave, Summary, Update};
use crate::table::Table;

/// A game, with all around it that is worth keeping.
pub(crate) trait Saveable: Sized {
    /// Tells one moment of a game from another.
    type Revision: Copy + PartialEq + Send + 'static;

    fn revision(&self) -> Self::Revision;

    /// What is left on its clock, which runs with no new revision.
    fn time_left(&self) -> Duration {
        Duration::ZERO
    }

    /// What a list of games shows of it.
    fn summary(&self) -> Summary;

    /// The records that have changed since a revision, or all of them.
    fn update(&self, since: Option<Self::Revision>) -> Update;

    /// The game that those records hold. They may hold anything, so everything is checked.
    fn restore(reader: &mut Reader<'_>) -> Result<Self, Cause>;
}

/// Which game a save is of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    #[default]
    Tycoon,
    Bunco,
}

impl Kind {
    pub const ALL: [Self; 2] = [Self::Tycoon, Self::Bunco];

    #[cfg(feature = "gui")]
    pub fn title(self) -> &'static str {
        match self {
            Self::Tycoon => "Property Tycoon",
            Self::Bunco => "Bunco",
        }
    }
}

/// A game of either kind, as read from a file.
pub(crate) enum Restored {
    Tycoon(Box<Table>),
    Bunco(BuncoSave),
    #[cfg(feature = "protocol")]
    Shared(Box<crate::net::Minutes>),
}

impl Restored {
    pub fn summary(&self) -> Summary {
        match self {
            Self::Tycoon(table) => table.summary(),
            Self::Bunco(save) => save.summary(),
            #[cfg(feature = "protocol")]
            Self::Shared(minutes) => minutes.summary(),
        }
    }
}
