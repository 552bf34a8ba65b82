//! A search for balance on other threads, and what it has proposed.

use std::num::NonZeroU32;
use std::path::Path;
use std::sync::Arc;

use super::{Desk, pages, refresh};
use crate::app::App;
use crate::app::form::{self, Taken};
use crate::app::inquiry::Inquiry;
use crate::app::ui::{StudioAdapter, StudioTab};
use crate::balance::{GAMES, Proposal, Wish};
use crate::edition::Edition;
use crate::edition::bundle::Bundle;
use crate::sim::Simulation;

#[derive(Default)]
pub(super) struct Balancing {
    pub length: Option<NonZeroU32>,
    search: Option<Search>,
}

struct Search {
    /// What it began from. Any change to that makes it worthless.
    of: Bundle,
    original: Arc<Edition>,
    inquiry: Inquiry<Proposal>,
}

impl Balancing {
    pub fn is_running(&self) -> bool {
        self.progress().is_some()
    }

    /// The share of the search that is done, while it goes on.
    pub fn progress(&self) -> Option<f32> {
        self.search.as_ref()?.inquiry.progress()
    }

    pub fn proposal(&self) -> Option<&Proposal> {
        let Inquiry::Answered(proposal) = &self.search.as_ref()?.inquiry else { return None };
        Some(proposal)
    }

    /// Each changed square's name, and its figures before and after.
    pub fn changes(&self) -> Vec<[String; 3]> {
        let Some((search, proposal)) = self.search.as_ref().zip(self.proposal()) else {
            return Vec::new();
        };
        proposal.changed.iter().map(|square| proposal.change(&search.original, square)).collect()
    }

    pub fn cancel(&mut self) {
        self.search = None;
    }

    pub fn forget_unless_of(&mut self, now: &Bundle) {
        self.search.take_if(|search| search.of != *now);
    }

    pub fn show_progress(&self, app: &App) {
        app.ui::<StudioAdapter>().set_progress(self.progress().unwrap_or(-1.0));
    }
}

pub(super) fn start(app: &App, desk: &mut Desk) -> Taken {
    let of = desk.history.now().clone();
    let original = of.load(Path::new("")).map_err(|_| pages::MEND_FIRST)?.edition;
    let trial = Simulation { games: GAMES, ..desk.trial.simulation(original.clone()) };
    let wish = Wish { trial, length: desk.balancing.length, pinned: of.pinned };
    let inquiry = Inquiry::start(app, check, move |stop, tell| wish.grant(stop, tell).ok());
    desk.trial.rules.get_or_insert_default();
    desk.trial.pause();
    desk.balancing.search = Some(Search { of, original, inquiry });
    Ok(())
}

fn check(app: &App) {
    let ended_in_view = app.at_desk(|Desk { balancing, tab, .. }| {
        balancing.show_progress(app);
        let inquiry = &mut balancing.search.as_mut()?.inquiry;
        inquiry.has_just_ended().then_some(())?;
        if let Inquiry::Lost = inquiry {
            app.notify("The search stopped unexpectedly.");
        }
        Some(*tab == StudioTab::Balance)
    });
    if let Some(is_in_view) = ended_in_view.flatten() {
        refresh(app);
        if is_in_view {
            app.disarm();
            form::keep_focus(app, "");
        }
    }
}
