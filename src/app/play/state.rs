//! What the screen holds besides the game: how far it has got, how fast it goes, and what is open.

use std::collections::VecDeque;

use crate::app::ui::{Choice, Drawer, Screen};
use crate::edition::{SquareId, SquareSet};
use crate::game::{Control, Game, Seat, View};
use crate::table::{Sentence, Table};

/// What the screen is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Activity {
    /// Nothing: it is paused, or a computer is thinking.
    Idle,
    /// A cue is playing, until its timer ends it.
    Playing,
    /// A person's card stays until they dismiss it.
    Holding,
    /// A decision card is waiting for an answer.
    Asking,
}

/// What hurries the game along, or holds it back.
#[derive(Debug, Default)]
pub(super) struct Tempo {
    pub paused: bool,
    /// While paused, whether one computer's move has been asked for.
    pub one_step: bool,
    /// Whether cues are being skipped, until a person is next wanted.
    pub skipping: bool,
    /// Whether the action on show touches no person.
    pub brisk: bool,
    /// The round at which a game that is being finished at once is counted up.
    pub finish_by: Option<u32>,
    /// Whether people have been playing, and have not yet been offered a quick finish.
    pub had_people: bool,
    pub result_shown: bool,
    /// A screen to go to, as soon as the session has been let go of.
    pub leaving_for: Option<Screen>,
}

impl Tempo {
    pub fn for_table(table: &Table) -> Self {
        Self { had_people: people(table.view()) > 0, ..Self::default() }
    }
}

pub(super) fn people(view: View<'_>) -> usize {
    view.in_game().filter(|seat| view.control(seat) == Control::Person).len()
}

/// More than the sidebar has room for.
pub(super) const LOG_LINES: usize = 16;

/// How far the screen has got.
pub(super) struct Shown {
    pub game: Game,
    pub round: u32,
    /// A token between the start of its move and the end.
    pub travelling: Option<(Seat, SquareId)>,
    /// The squares that the moment on show is about.
    pub glowing: SquareSet,
    /// Those that a throw could reach, each with its total, while a person looks ahead.
    pub ahead: Vec<(SquareId, u8)>,
    /// Newest first.
    pub log: VecDeque<Sentence>,
}

impl Shown {
    /// Right up to date.
    pub fn of(table: &Table) -> Self {
        let log = table.history().sentences().rev().take(LOG_LINES).cloned().collect();
        let (travelling, glowing, ahead) = Default::default();
        Self { game: table.game().clone(), round: table.round(), travelling, glowing, ahead, log }
    }
}

/// Which drawer is open.
#[derive(Default)]
pub(super) struct DrawerState {
    pub open: Drawer,
    /// The square of the deed drawer, and the drawer that it was opened from.
    pub deed: (SquareId, Drawer),
    /// Whether the menu is asking if all agree to count worth.
    pub confirming: bool,
}

/// What every drawer has around its own contents.
#[derive(Default)]
pub(super) struct Frame {
    pub title: String,
    pub note: String,
    pub choices: Vec<Choice>,
}

impl Frame {
    pub fn titled(title: impl Into<String>) -> Self {
        Self { title: title.into(), ..Self::default() }
    }
}

/// An offer being put together.
#[derive(Default)]
pub(super) struct Draft {
    /// Nobody, until one is picked.
    pub partner: Option<Seat>,
    pub picked: SquareSet,
    /// What is typed as each side's cash, the maker's first.
    pub cash: [String; 2],
}
