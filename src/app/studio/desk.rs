//! One edition's work in the studio, and the part of it that is in hand.

use std::path::PathBuf;

use super::balancing::Balancing;
use super::trial::Trial;
use crate::app::paths::documents;
use crate::app::ui::{StudioAdapter, StudioTab};
use crate::app::{App, form};
use crate::edition::bundle::Bundle;
use crate::edition::edit::History;
use crate::edition::picture::Subject;
use crate::edition::sheet::Stamp;
use crate::edition::{CardId, DeckId, Draft, GroupId, SquareId};
use crate::settings::Origin;

pub(super) struct Desk {
    pub origin: Origin,
    /// The edition as its files had it, and how they stood then.
    pub saved: Bundle,
    pub stamp: Stamp,
    pub history: History,
    /// What was last kept against a crash, and whether keeping it failed.
    pub kept: Bundle,
    pub is_stranded: bool,

    pub tab: StudioTab,
    pub square: SquareId,
    pub group: GroupId,
    pub deck: DeckId,
    pub card: Option<CardId>,
    /// What a picture is being chosen for, and the path as it is typed.
    pub choosing: Option<(Subject, String)>,
    pub is_dragging: bool,
    /// What came of the last thing that was done, where that does not show.
    pub news: String,

    /// What it is to be saved as, and the folder as it is typed.
    pub name: String,
    pub folder: String,
    /// A file that is in the way, with what would be written there.
    pub in_the_way: Option<(PathBuf, super::files::Product)>,

    pub trial: Trial,
    pub balancing: Balancing,
}

impl Desk {
    pub fn new(origin: &Origin, saved: Bundle, draft: Option<Bundle>) -> Self {
        let mut history = History::new(saved.clone());
        let news = draft.map(|draft| {
            history.apply(|now| *now = draft);
            "This is your unsaved draft. Undo goes back to the edition as it is saved.".to_owned()
        });
        let own = origin.paths().first();
        let folder = own.and_then(|path| path.parent()).map_or_else(documents, PathBuf::from);
        Self {
            origin: origin.clone(),
            stamp: Stamp::of(origin.paths()),
            kept: history.now().clone(),
            is_stranded: false,
            tab: StudioTab::Square,
            square: history.now().draft.streets().first().unwrap_or_default(),
            group: GroupId::new(0),
            deck: DeckId::new(0),
            card: None,
            choosing: None,
            is_dragging: false,
            news: news.unwrap_or_default(),
            name: if own.is_some() { origin.name() } else { "My board".to_owned() },
            folder: folder.display().to_string(),
            in_the_way: None,
            trial: Trial::default(),
            balancing: Balancing::default(),
            saved,
            history,
        }
    }

    pub fn draft(&self) -> &Draft {
        &self.history.now().draft
    }

    pub fn is_changed(&self) -> bool {
        *self.history.now() != self.saved
    }

    /// Shows a page from its top.
    pub fn turn_to(&mut self, app: &App, tab: StudioTab) {
        if tab != self.tab {
            self.news.clear();
        }
        (self.tab, self.card, self.choosing, self.in_the_way) = (tab, None, None, None);
        self.history.end_stroke();
        app.ui::<StudioAdapter>().set_list("".into());
        form::turn(app);
    }

    /// Lets go of whatever a change, or undoing one, has taken away.
    pub fn catch_up(&mut self) {
        let Draft { squares, groups, decks, .. } = &self.history.now().draft;
        let within = |index: usize, count: usize| index.min(count.saturating_sub(1));
        self.square = SquareId::from_index(within(self.square.index(), squares.len()));
        self.group = GroupId::new(within(self.group.index(), groups.len()) as u8);
        self.deck = DeckId::new(within(self.deck.index(), decks.len()) as u8);
        self.card = self.card.filter(|card| {
            decks.get(card.deck().index()).is_some_and(|deck| card.index() < deck.cards.len())
        });
        self.balancing.forget_unless_of(self.history.now());
    }
}
