//! The panel that is open in the middle of the board: filling it, and again when something changes.

use super::session::Session;
use crate::app::App;
use crate::app::models::{index, updated};
use crate::app::ui::{Drawer, TableAdapter};
use crate::edition::SquareId;

impl Session {
    pub(super) fn refresh_drawer(&mut self, app: &App) {
        let frame = match self.drawer.open {
            Drawer::None => return,
            Drawer::Deed => self.deed_drawer(app),
            Drawer::Estate => self.estate_drawer(app),
            Drawer::Register => self.register_drawer(app),
            Drawer::Trade => self.trade_drawer(app),
            Drawer::Charts => self.charts_drawer(app),
            Drawer::Log => self.log_drawer(app),
            Drawer::Menu => self.menu_drawer(),
        };
        let adapter = app.ui::<TableAdapter>();
        adapter.set_drawer_title(frame.title.into());
        adapter.set_drawer_note(frame.note.into());
        adapter.set_drawer_choices(updated(adapter.get_drawer_choices(), frame.choices));
    }

    pub(super) fn confirm_counting(&mut self, app: &App) {
        self.drawer.confirming = true;
        app.reclaim_focus();
        app.disarm();
        self.refresh_drawer(app);
    }

    pub(super) fn pick_partner(&mut self, app: &App, place: i32) {
        let view = self.table.view();
        let maker = super::trade::composer(view);
        let partner = super::trade::partners(view, maker).get(index(place)).copied();
        if std::mem::replace(&mut self.trade.partner, partner) != partner {
            self.trade.picked = self.trade.picked & view.holdings(maker);
        }
        self.refresh_drawer(app);
    }

    pub(super) fn pick_for_trade(&mut self, app: &App, square: i32) {
        if let Some(square) = SquareId::at(index(square).saturating_add(1)) {
            self.trade.picked.set(square, !self.trade.picked.contains(square));
        }
        self.refresh_drawer(app);
    }

    pub(super) fn type_cash(&mut self, app: &App, side: i32, text: &str) {
        if let Some(typed) = self.trade.cash.get_mut(index(side)) {
            text.trim().clone_into(typed);
        }
        self.refresh_drawer(app);
    }

    /// Shows whatever advice has come.
    pub(super) fn take_advice(&mut self, app: &App) {
        if self.adviser.deliver(app, self.table.game(), &self.names) {
            self.refresh_drawer(app);
        }
    }
}
