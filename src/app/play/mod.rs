//! The table screen: a game being played and shown.
//!
//! The [`Table`] is always up to date. What the screen shows follows behind it, as the `director`
//! plays the `cues` that each action gave, so a figure changes only when the animation gets there.
//!
//! A file uses only those before it, whether by name or through a method of [`Session`]:
//!
//! 1. parts that know no session: `command`, `choices`, `cues`, `moments`, `remarks`, `outlook`, `state`, `advice`, `coaching` and
//!    `timekeeping`;
//! 2. `session`, which holds them;
//! 3. what is shown: `stage`, `standings`, `holdings`, `trade`, `decision` with `throwing`, `buying` and `haggling`,
//!    `records`, `menu` and
//!    `drawers`;
//! 4. `director`, which plays on;
//! 5. what a person does, `controls` and `answers`; and what friends do, `following`;
//! 6. this file, which seats a table and connects the callbacks.

mod advice;
mod answers;
mod buying;
mod choices;
mod coaching;
mod command;
mod controls;
mod cues;
mod decision;
mod director;
mod drawers;
mod following;
mod haggling;
mod holdings;
mod menu;
mod moments;
mod outlook;
mod records;
mod remarks;
mod session;
mod stage;
mod standings;
mod state;
mod throwing;
mod timekeeping;
mod trade;

use std::collections::VecDeque;
use std::sync::Arc;

use slint::{SharedString, Timer};

use super::App;
use super::models::{index, list, texts};
use super::saves::Keeper;
use super::ui::{Drawer, Screen, Shell, TableAdapter};
use crate::edition::picture::Pictures;
use crate::edition::sheet::Loaded;
use crate::edition::{Edition, SquareId};
use crate::net::Orders;
use crate::table::save::Kind;
use crate::table::{Narrator, Plan, Table};
use advice::Adviser;
use choices::Commands;
use following::Following;
pub(super) use session::Session;
use state::{Activity, Shown, Tempo};
use timekeeping::Timekeeper;

impl App {
    /// Starts a new game on the chosen edition, and shows it.
    pub(super) fn start_game(&self, plan: &Plan) {
        let Loaded { edition, pictures, .. } = self.edition.borrow().clone();
        self.start_game_on(edition, pictures, plan);
    }

    pub(super) fn start_game_on(&self, edition: Arc<Edition>, pictures: Pictures, plan: &Plan) {
        match Table::new(edition, plan, self.take_seed()) {
            Ok(mut table) => {
                table.pictures = pictures;
                let plan = plan.clone();
                self.leave(&[Kind::Tycoon], |app| app.sit_at(table, plan));
            }
            Err(breach) => self.notify(format_args!("This game cannot start: {breach}.")),
        }
    }

    /// Shows a new table in place of any other. It saves itself in a file of its own.
    pub(super) fn sit_at(&self, table: Table, plan: Plan) {
        let keeper = self.new_keeper(&table);
        self.sit_with(keeper, table, plan);
    }

    /// Shows a table, new or reopened, with what saves it.
    pub(super) fn sit_with(&self, keeper: Keeper, table: Table, plan: Plan) {
        self.seat(keeper, table, plan, None);
    }

    /// Shows a game with friends, which its link saves.
    pub(super) fn sit_with_friends(&self, table: Table, orders: Orders) {
        let (keeper, plan) = (Keeper::idle(&table), table.plan());
        self.seat(keeper, table, plan, Some(Following::new(orders)));
    }

    /// Shows a finished game, which has a file of its own.
    pub(super) fn sit_at_the_end(&self, table: Table) {
        let plan = table.plan();
        self.sit_with(Keeper::idle(&table), table, plan);
    }

    fn seat(&self, keeper: Keeper, table: Table, plan: Plan, following: Option<Following>) {
        super::friends::give_way(self, Kind::Tycoon);
        let adapter = self.ui::<TableAdapter>();
        adapter.set_board(Default::default());
        adapter.set_decks(texts(table.view().edition().decks().map(|(_, deck)| &deck.name)));
        let faces = table.history().last_throw().map_or([3, 4], |throw| throw.faces());
        adapter.set_dice(list(faces.map(i32::from)));
        adapter.set_drawer(Drawer::None);
        adapter.set_aside(Default::default());
        self.session.replace(Some(Session {
            names: Narrator::of(table.sitters()),
            shown: Shown::of(&table),
            tempo: Tempo::for_table(&table),
            table,
            plan,
            keeper,
            following,
            cues: VecDeque::new(),
            deferred: Vec::new(),
            looks_ahead: false,
            activity: Activity::Idle,
            cue_timer: Timer::default(),
            thinking: None,
            interruptions: VecDeque::new(),
            timekeeper: Timekeeper::new(self.session_handler(Session::tick)),
            commands: Commands::default(),
            last_asked: None,
            drawer: Default::default(),
            trade: Default::default(),
            adviser: Adviser::new(self.session_handler(Session::take_advice)),
        }));
        self.with_session(|session, app| session.clear_stage(app));
        self.go(Screen::Table);
    }
}

pub(super) fn connect(app: &App) {
    let adapter = app.ui::<TableAdapter>();
    app.ui::<Shell>().on_skip(app.session_handler(Session::skip));
    adapter.on_choose(app.session_handler1(Session::choose));
    let me = app.me.clone();
    adapter.on_press(move |key| {
        let mut is_taken = false;
        me.upgrade()
            .inspect(|app| app.with_session(|session, app| is_taken = session.press(app, &key)));
        is_taken
    });
    adapter.on_open(app.session_handler1(Session::show_drawer));
    adapter.on_open_deed(app.session_handler1(|session, app, square| {
        SquareId::at(index(square).saturating_add(1))
            .inspect(|&square| session.open_deed(app, square));
    }));
    adapter.on_dismiss(app.session_handler(Session::dismiss));
    adapter.on_dismiss_coaching(app.session_handler(Session::dismiss_coaching));
    adapter.on_toggle_pause(app.session_handler(Session::toggle_pause));
    adapter.on_step(app.session_handler(Session::step));
    adapter.on_change_speed(
        app.handler(|app| app.prefer(|preferences| preferences.pace = preferences.pace.next())),
    );
    adapter.on_pick_partner(app.session_handler1(Session::pick_partner));
    adapter.on_pick_for_trade(app.session_handler1(Session::pick_for_trade));
    adapter.on_type_cash(app.handler2(|app, side, text: SharedString| {
        app.with_session(|session, app| session.type_cash(app, side, &text));
    }));
    let me = app.me.clone();
    adapter.on_moves(move || {
        let moves = me.upgrade().and_then(|app| app.session.borrow().as_ref().map(Session::moves));
        moves.unwrap_or_default().into()
    });
}
