//! Bunco's set-up screen.

use super::{set_stage, start};
use crate::app::models::{index, updated};
use crate::app::ui::{BuncoAdapter, BuncoStage};
use crate::app::{App, saves};
use crate::bunco::{Name, PlayerCount, Players, Shown, Sides};
use crate::table::save::{self, BuncoSave, Kind, Restored};
use crate::text::capitalised;

/// What a new player is called until somebody types a name.
const NAMES: [&str; PlayerCount::MOST.get()] =
    ["Ada", "Max", "Ivy", "Rex", "Flo", "Kit", "Pip", "Sam", "Una", "Zed"];

/// The next game, as it has been typed so far.
#[derive(Clone)]
pub(super) struct Choices {
    pub names: Vec<String>,
    pub sides: Sides,
    pub shown: Shown,
}

impl Default for Choices {
    fn default() -> Self {
        let names = NAMES[..4].iter().copied().map(str::to_owned).collect();
        Self { names, sides: Sides::SIX, shown: Shown { rolls: true, rounds: true } }
    }
}

impl Choices {
    /// Those that gave this game.
    pub fn of(BuncoSave { table, shown }: &BuncoSave) -> Self {
        let names = table.players().names().iter().map(Name::to_string).collect();
        Self { names, sides: table.game().sides(), shown: *shown }
    }

    fn add_player(&mut self) {
        let is_free =
            |name: &&str| !self.names.iter().any(|taken| taken.eq_ignore_ascii_case(name));
        if self.names.len() < PlayerCount::MOST.get() {
            self.names.extend(NAMES.into_iter().find(is_free).map(str::to_owned));
        }
    }
}

pub(super) fn connect(app: &App) {
    let adapter = app.ui::<BuncoAdapter>();
    adapter.on_rename(app.handler2(|app, seat, typed: slint::SharedString| {
        change(app, |choices| {
            if let Some(name) = choices.names.get_mut(index(seat)) {
                *name = typed.into();
            }
        });
    }));
    adapter.on_add_player(app.handler(|app| change(app, Choices::add_player)));
    adapter.on_remove_player(app.handler1(|app, seat| {
        change(app, |choices| {
            if index(seat) < choices.names.len() {
                choices.names.remove(index(seat));
            }
        });
        app.reclaim_focus();
    }));
    adapter.on_set_sides(app.handler1(|app, sides: i32| {
        if let Some(sides) = Sides::all().find(|all| i32::from(all.get()) == sides) {
            change(app, |choices| choices.sides = sides);
        }
    }));
    adapter.on_start(app.handler(|app| {
        let Choices { names, sides, .. } = app.bunco.choices.borrow().clone();
        if let Ok(players) = Players::new(names) {
            start(app, players, sides);
        }
    }));
}

fn change(app: &App, change: impl FnOnce(&mut Choices)) {
    change(&mut app.bunco.choices.borrow_mut());
    show(app);
}

pub(super) fn show(app: &App) {
    let (adapter, choices) = (app.ui::<BuncoAdapter>(), app.bunco.choices.borrow());
    adapter.set_names(updated(adapter.get_names(), choices.names.iter().map(Into::into)));
    adapter.set_sides(choices.sides.get().into());
    adapter.set_show_throws(choices.shown.rolls);
    adapter.set_show_figures(choices.shown.rounds);
    let fault = Players::new(&choices.names).err();
    adapter.set_why_not_start(fault.map(capitalised).unwrap_or_default().into());
}

/// Opens the screen. The first time, it offers the players and the dice of the last game.
pub(super) fn enter(app: &App) {
    if !app.bunco.has_recalled.replace(true)
        && app.bunco.sitting.borrow().is_none()
        && let Some(last) = app.saves_folder().and_then(|folder| folder.latest(Kind::Bunco))
        && let Ok(Restored::Bunco(last)) = save::load(&last.path).map(|opened| opened.game)
    {
        app.bunco.choices.replace(Choices::of(&last));
    }
    let unfinished = saves::latest(app, &[Kind::Bunco]).and_then(|game| {
        let players = game.players.len();
        Some(format!("Round {} of {}, with {players} players", game.round, game.sides?))
    });
    app.ui::<BuncoAdapter>().set_unfinished(unfinished.unwrap_or_default().into());
    show(app);
    set_stage(app, BuncoStage::Setup);
}
