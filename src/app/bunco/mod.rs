//! Bunco in the window: its set-up, its race and its podium.

mod setup;
mod showing;
mod sitting;

use std::cell::{Cell, RefCell};

use slint::{Timer, TimerMode};

use super::saves::{self, Keeper};
use super::sound::Sound;
use super::ui::{BuncoAdapter, BuncoStage, BuncoStretch, Screen};
use super::{App, friends};
use crate::bunco::{Phase, Players, Score, Shown, Sides, Table};
use crate::net::{Input, Intent, News, Play};
use crate::records::Played;
use crate::study::{Recording, Reel, Study};
use crate::table::save::{BuncoSave, Kind};
use setup::Choices;
use sitting::{Moment, Sitting, Stretch};

/// Even at the fastest pace, a Bunco and a round's figures stay long enough to be seen.
const LEAST_STRETCH: f32 = 0.3;

/// All that the window keeps of Bunco.
#[derive(Default)]
pub(super) struct Bunco {
    choices: RefCell<Choices>,
    sitting: RefCell<Option<Sitting>>,
    /// What saves the sitting.
    pub keeper: RefCell<Option<Keeper<BuncoSave>>>,
    /// Whether the set-up screen has been filled in from the last game on the disk.
    has_recalled: Cell<bool>,
    timer: Timer,
}

impl Bunco {
    /// The game at this window, as it would be saved.
    pub fn save(&self) -> Option<BuncoSave> {
        self.sitting.borrow().as_ref().map(Sitting::save)
    }
}

pub(super) fn connect(app: &App) {
    setup::connect(app);
    let adapter = app.ui::<BuncoAdapter>();
    adapter.on_go_on(app.handler(|app| act(app, Sitting::go_on)));
    adapter.on_skip(app.handler(|app| act(app, Sitting::skip)));
    adapter.on_play(app.handler1(|app, stretch| {
        let stretch = match stretch {
            BuncoStretch::Turn => Stretch::Turn,
            BuncoStretch::Round => Stretch::Round,
            BuncoStretch::Game => Stretch::Game,
        };
        act(app, |sitting| sitting.play(stretch));
    }));
    adapter.on_set_shown(app.handler2(|app, rolls, rounds| {
        let shown = Shown { rolls, rounds };
        app.bunco.choices.borrow_mut().shown = shown;
        match app.ui::<BuncoAdapter>().get_stage() {
            BuncoStage::Setup => setup::show(app),
            _ => act(app, |sitting| sitting.shown = shown),
        }
    }));
    adapter.on_study(app.handler(|app| {
        let reel = app.bunco.sitting.borrow().as_ref().map(|it| Reel::of_table(it.table()));
        if let Some(reel) = reel {
            app.study(Study::history(Recording::Bunco(Box::new(reel))));
        }
    }));
    adapter.on_resume(app.handler(|app| saves::continue_latest(app, &[Kind::Bunco])));
    adapter.on_set_up(app.handler(|app| {
        act(app, Sitting::stop);
        setup::enter(app);
    }));
    adapter.on_play_again(app.handler(|app| {
        if friends::playing(app) == Some(Kind::Bunco) {
            friends::leave(app);
            return app.go(Screen::Friends);
        }
        let last = app.bunco.sitting.borrow().as_ref().map(|last| last.table().clone());
        if let Some(last) = last {
            start(app, last.players().clone(), last.game().sides());
        }
    }));
}

/// Called whenever Bunco's screen is entered. A game that was left in play is still in play.
pub(super) fn enter(app: &App) {
    match app.ui::<BuncoAdapter>().get_stage() {
        BuncoStage::Playing => act(app, Sitting::stop),
        _ => setup::enter(app),
    }
}

/// Shows the game at this window, from any screen.
pub(super) fn come_back(app: &App) {
    set_stage(app, BuncoStage::Playing);
    app.go(Screen::Bunco);
}

/// Shows a game, new or reopened, in place of any other. The next is set up as this one was.
pub(super) fn sit(app: &App, keeper: Keeper<BuncoSave>, save: BuncoSave) {
    app.bunco.choices.replace(Choices::of(&save));
    seat(app, Some(keeper), Sitting::new(save.table, save.shown));
}

/// Shows a game with friends, which its link saves.
pub(super) fn sit_with_friends(app: &App, table: Table) {
    let shown = app.bunco.choices.borrow().shown;
    seat(app, None, Sitting::with_friends(table, shown));
}

fn seat(app: &App, keeper: Option<Keeper<BuncoSave>>, sitting: Sitting) {
    friends::give_way(app, Kind::Bunco);
    app.bunco.sitting.replace(Some(sitting));
    app.bunco.keeper.replace(keeper);
    come_back(app);
}

/// Takes the throws that have been made with friends.
pub(super) fn follow(app: &App, news: News) {
    let seeds = news.plays.iter().filter_map(Play::bunco_dice).collect();
    // A cheer or a tumble that is under way keeps its time, and nothing starts off the screen.
    let is_free = !app.bunco.timer.running() && is_showing(app);
    let mut sitting = app.bunco.sitting.borrow_mut();
    let has_changed = sitting.as_mut().is_some_and(|it| it.receive(seeds, news.question));
    drop(sitting);
    if is_free && has_changed {
        act(app, |_| {});
    }
}

/// Clears the table of a game with friends.
pub(super) fn get_up(app: &App) {
    app.bunco.sitting.take();
    app.ui::<BuncoAdapter>().set_stage(BuncoStage::Setup);
}

/// The names and the dice that are chosen for the next game.
pub(super) fn choices(app: &App) -> (Vec<String>, Sides) {
    let choices = app.bunco.choices.borrow();
    (choices.names.clone(), choices.sides)
}

fn start(app: &App, players: Players, sides: Sides) {
    let table = Table::new(players, sides, app.take_seed());
    let save = BuncoSave { table, shown: app.bunco.choices.borrow().shown };
    app.leave(&[Kind::Bunco], |app| sit(app, app.new_keeper(&save), save));
}

/// Changes the game, and then saves it, shows it, sounds it and sets the timer for what is next.
fn act(app: &App, change: impl FnOnce(&mut Sitting)) {
    let mut sitting = app.bunco.sitting.borrow_mut();
    let Some(sitting) = sitting.as_mut() else { return };
    let before = (sitting.moment(), sitting.table().game().phase());
    change(sitting);
    if let Some(question) = sitting.take_request() {
        friends::order(app, Input::Intend(Intent::throw(question)));
    }
    let after = (sitting.moment(), sitting.table().game().phase());

    app.saves.in_front.set(Kind::Bunco);
    if let Some(keeper) = app.bunco.keeper.borrow_mut().as_mut() {
        keeper.keep(app, &sitting.save());
    }
    if before.1 != Phase::Over && after.1 == Phase::Over {
        super::records::count(app, Played::bunco(sitting.table()));
    }
    showing::show(app, sitting);
    if before.1 == Phase::Throwing && after.1 != Phase::Throwing {
        // The button is about to mean something else, and a hasty click is not meant for that.
        app.disarm();
    }
    if let Some(sound) = sound(before, after) {
        app.sound(sound);
    }
    let stretch = app.preferences.borrow().pace.stretch().max(LEAST_STRETCH);
    match sitting.wait() {
        Some(wait) => {
            app.bunco.timer.start(TimerMode::SingleShot, wait.mul_f32(stretch), app.handler(tick))
        }
        None => app.bunco.timer.stop(),
    }
}

fn is_showing(app: &App) -> bool {
    app.screen() == Screen::Bunco && app.ui::<BuncoAdapter>().get_stage() == BuncoStage::Playing
}

fn tick(app: &App) {
    if is_showing(app) {
        act(app, Sitting::tick);
    } else if let Some(sitting) = app.bunco.sitting.borrow_mut().as_mut() {
        sitting.stop();
    }
}

fn sound(before: (Moment, Phase), after: (Moment, Phase)) -> Option<Sound> {
    match after {
        _ if after == before => None,
        (Moment::Tumbling, _) => Some(Sound::Dice),
        (Moment::Cheering(roll), _) if roll.score == Score::BigBunco => Some(Sound::Fanfare),
        (Moment::Cheering(_), _) => Some(Sound::Coins),
        (Moment::Podium, _) => Some(Sound::Win),
        (Moment::Still, Phase::Throwing) => None,
        (Moment::Still, _) => (before.1 == Phase::Throwing).then_some(Sound::Fanfare),
    }
}

/// Shows another of Bunco's screens, if it is not the one showing.
fn set_stage(app: &App, stage: BuncoStage) {
    let adapter = app.ui::<BuncoAdapter>();
    if adapter.get_stage() != stage {
        adapter.set_stage(stage);
        app.ui::<super::ui::Shell>().set_tip("".into());
        app.reclaim_focus();
        app.disarm();
    }
}
