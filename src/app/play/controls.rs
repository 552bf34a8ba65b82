//! What sets the game going or holds it up: the drawers, skipping, pausing, and the clock's tick.

use super::coaching;
use super::session::Session;
use super::state::Activity;
use crate::app::App;
use crate::app::ui::{Drawer, Screen, Shell, TableAdapter};
use crate::edition::SquareId;

/// A game that is finished at once gets this many more rounds to find a last player.
const ROUNDS_TO_FINISH: u32 = 200;

impl Session {
    /// Opens a drawer in place of any other, or with `Drawer::None` closes it.
    pub(super) fn open(&mut self, app: &App, drawer: Drawer) {
        let was_open = std::mem::replace(&mut self.drawer.open, drawer);
        if was_open == Drawer::None && drawer == Drawer::None {
            return;
        }
        self.drawer.confirming = false;
        let adapter = app.ui::<TableAdapter>();
        adapter.set_holdings(Default::default());
        adapter.set_trade(Default::default());
        adapter.set_drawer(drawer);
        app.ui::<Shell>().set_tip("".into());
        if drawer == Drawer::None {
            app.reclaim_focus();
        }
        app.disarm();
        self.refresh_drawer(app);
        self.wake(app);
    }

    /// What a drawer's Close button does. A deed goes back to the drawer that it was opened from.
    pub(super) fn show_drawer(&mut self, app: &App, drawer: Drawer) {
        let closes_a_deed = drawer == Drawer::None && self.drawer.open == Drawer::Deed;
        self.open(app, if closes_a_deed { self.drawer.deed.1 } else { drawer });
        if self.drawer.open == Drawer::None && self.activity == Activity::Asking {
            self.proceed(app);
        }
    }

    pub(super) fn open_deed(&mut self, app: &App, square: SquareId) {
        if self.table.view().edition().has(square) {
            self.skip(app);
            let behind = match self.drawer.open {
                Drawer::Deed => self.drawer.deed.1,
                list @ (Drawer::Register | Drawer::Trade) => list,
                _ => Drawer::None,
            };
            self.drawer.deed = (square, behind);
            self.open(app, Drawer::Deed);
        }
    }

    /// Escape closes a drawer, or else opens the menu.
    pub fn escape(&mut self, app: &App) {
        self.show_drawer(
            app,
            if self.drawer.open == Drawer::None { Drawer::Menu } else { Drawer::None },
        );
    }

    /// The table is on the screen again.
    pub fn come_back(&mut self, app: &App) {
        app.reclaim_focus();
        match self.activity {
            Activity::Idle | Activity::Asking => self.proceed(app),
            Activity::Playing | Activity::Holding => self.keep_time(app),
        }
    }

    /// Any click or key jumps to the next moment at which a person is wanted.
    pub(super) fn skip(&mut self, app: &App) {
        if self.activity == Activity::Playing
            && app.screen() == Screen::Table
            && self.drawer.open == Drawer::None
        {
            self.tempo.skipping = true;
            app.ui::<TableAdapter>().set_hop(0);
            self.proceed(app);
        }
    }

    pub(super) fn dismiss(&mut self, app: &App) {
        if self.activity == Activity::Holding {
            self.proceed(app);
        }
    }

    pub(super) fn toggle_pause(&mut self, app: &App) {
        self.tempo.paused = !self.tempo.paused;
        self.show_standings(app);
        self.wake(app);
    }

    pub(super) fn step(&mut self, app: &App) {
        self.tempo.one_step = true;
        self.wake(app);
    }

    pub(super) fn finish_at_once(&mut self) {
        self.tempo.finish_by = Some(self.table.round().saturating_add(ROUNDS_TO_FINISH));
        (self.tempo.paused, self.tempo.had_people) = (false, false);
    }

    pub(super) fn dismiss_coaching(&mut self, app: &App) {
        coaching::dismiss(app, self.table.view());
        if self.activity == Activity::Asking {
            self.proceed(app);
        }
    }

    pub(super) fn tick(&mut self, app: &App) {
        if !self.is_running(app) {
            return self.keep_time(app);
        }
        let timing = self.is_timing_a_person();
        let left = self.table.clock.left;
        self.timekeeper.count(&mut self.table, timing);
        if self.following.is_some() {
            // The game's clock is the host's.
            self.table.clock.left = left;
        }
        self.keeper.keep(app, &self.table);
        self.show_clock(app);
        let out_of_time = self.table.clock.has_run_out() && !self.table.view().time_is_up();
        if timing && self.timekeeper.turn_is_overdue(&self.table) {
            self.last_asked = None;
            self.open(app, Drawer::None);
            self.proceed(app);
        } else if out_of_time && self.activity == Activity::Asking {
            self.proceed(app);
        }
    }
}
