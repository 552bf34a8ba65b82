//! The panels that open in the middle of the board, one at a time.

use super::Session;
use super::director::Activity;
use crate::app::App;
use crate::app::models::updated;
use crate::app::ui::{Choice, Drawer, Shell, TableAdapter};
use crate::edition::SquareId;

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

impl Session {
    /// Opens a drawer in place of any other, or with `Drawer::None` closes it.
    pub(super) fn open(&mut self, app: &App, drawer: Drawer) {
        let was_open = std::mem::replace(&mut self.drawer.open, drawer);
        if was_open == Drawer::None && drawer == Drawer::None {
            return;
        }
        self.drawer.confirming = false;
        self.trade = Default::default();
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

    /// What a drawer's Close button does. A deed goes back to the list that it came from.
    pub(super) fn show_drawer(&mut self, app: &App, drawer: Drawer) {
        let back_to_register = drawer == Drawer::None
            && self.drawer.open == Drawer::Deed
            && self.drawer.deed.1 == Drawer::Register;
        self.open(app, if back_to_register { Drawer::Register } else { drawer });
        if self.drawer.open == Drawer::None && self.activity == Activity::Asking {
            self.proceed(app);
        }
    }

    pub(super) fn open_deed(&mut self, app: &App, square: SquareId) {
        if self.table.view().edition().has(square) {
            self.skip(app);
            self.drawer.deed = (square, self.drawer.open);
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
}
