//! Play across machines, in the window. `doorstep` hosts or joins, `lobby` shows who is there,
//! and this file keeps the game on the screen in step with the link.

mod doorstep;
mod lobby;

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use slint::ComponentHandle;

use super::models::index;
use super::play::Session;
use super::ui::{FriendsAdapter, Screen, Shell};
use super::{App, bunco};
use crate::net::{Digest, GameCopy, Input, Link, Mark, Minutes, News, Stage};
use crate::table::save::{Claim, Kind, Saveable, SavedGame};
use crate::text::capitalised;

#[derive(Default)]
pub(super) struct Friends {
    doorstep: RefCell<doorstep::Doorstep>,
    party: RefCell<Option<Party>>,
    /// Whether the window has been woken and has yet to look.
    is_woken: Arc<AtomicBool>,
}

/// This machine's part in a game.
struct Party {
    link: Link,
    /// The game that is on the screen, with how far it has been shown: a place, and so many plays.
    seated: Option<(Kind, Mark, usize)>,
    /// An earlier save of what may be this game, which this one's own file then replaces.
    earlier: Option<(Digest, Mark, PathBuf)>,
    lobby: lobby::Lobby,
}

/// What is to be done to the screen, once the link has been let go of.
enum Change {
    Seat(Kind, GameCopy),
    Follow(Kind, News),
    Stop(String),
}

pub(super) fn connect(app: &App, only: Option<std::net::SocketAddr>) {
    app.friends.doorstep.borrow_mut().only = only;
    doorstep::connect(app);
    let adapter = app.ui::<FriendsAdapter>();
    adapter.on_woken(app.handler(catch_up));
    adapter.on_act(app.handler2(|app, row, action| lobby::act(app, index(row), index(action))));
    adapter.on_step(app.handler1(|app, step| lobby::step(app, index(step))));
    adapter.on_say(app.handler(|app| {
        order(app, Input::Say(app.ui::<FriendsAdapter>().get_draft().into()));
        app.ui::<FriendsAdapter>().set_draft("".into());
    }));
    adapter.on_stop_typing(app.handler(|app| {
        app.ui::<Shell>().set_chatting(false);
        app.reclaim_focus();
        if app.screen() == Screen::Table {
            app.with_session(Session::come_back);
        }
    }));
}

pub(super) fn enter(app: &App, screen: Screen) {
    app.ui::<Shell>().set_chatting(false);
    doorstep::enter(app, screen);
}

pub(super) fn order(app: &App, input: Input) {
    app.friends.party.borrow().iter().for_each(|party| party.link.order(input.clone()));
}

/// What another thread calls to have the window look at the link.
fn waker(app: &App) -> impl Fn() + Send + 'static {
    let (window, is_woken) = (app.window.as_weak(), app.friends.is_woken.clone());
    move || {
        if !is_woken.swap(true, Ordering::AcqRel) {
            let _ = window.upgrade_in_event_loop(|it| it.global::<FriendsAdapter>().invoke_woken());
        }
    }
}

fn catch_up(app: &App) {
    app.friends.is_woken.store(false, Ordering::Release);
    doorstep::show_nearby(app);
    let change = app.friends.party.borrow_mut().as_mut().and_then(|party| party.look(app));
    match change {
        Some(Change::Seat(kind, copy)) => seat(app, kind, copy),
        Some(Change::Follow(Kind::Tycoon, news)) => {
            app.with_session(|it, app| it.follow(app, news))
        }
        Some(Change::Follow(Kind::Bunco, news)) => bunco::follow(app, news),
        Some(Change::Stop(why)) => {
            leave(app);
            app.go(Screen::Friends);
            app.ui::<FriendsAdapter>().set_trouble(format!("{}.", capitalised(why)).into());
        }
        None => {}
    }
}

impl Party {
    fn look(&mut self, app: &App) -> Option<Change> {
        let status = self.link.status();
        if let Some(why) = status.why_stopped() {
            let file = status.file.as_ref().filter(|_| status.unsaved.is_none());
            let saved = file.map(|file| format!(". The game is saved in {}", file.display()));
            return Some(Change::Stop(why + &saved.unwrap_or_default()));
        }
        self.lobby.show(app, &status, self.seated.is_some());
        let minutes = status.node.minutes().filter(|it| !it.plays().is_empty())?;
        if let Some((kind, mark, shown)) = self.seated.as_mut().filter(|it| minutes.reach(it.1)) {
            let news = self.link.news(&status, *shown)?;
            (*mark, *shown) = (minutes.mark(), minutes.plays().len());
            let is_saved = status.file.is_some() && status.unsaved.is_none();
            if let Some((serial, end, file)) = self.earlier.take_if(|_| is_saved)
                && serial == minutes.charter().serial
            {
                // If this fails, the game is only listed twice.
                let _ = app.saves_folder().map(|folder| match minutes.reach(end) {
                    true => folder.discard(&file),
                    false => folder.put_away(&file),
                });
            }
            return Some(Change::Follow(*kind, news));
        }
        let is_in_step =
            matches!(status.node.stage(), Stage::Ordering | Stage::Following | Stage::Ended);
        let kind = is_in_step.then(|| minutes.summary().kind())?;
        self.seated = Some((kind, minutes.mark(), minutes.plays().len()));
        Some(Change::Seat(kind, minutes.copy()))
    }
}

fn seat(app: &App, kind: Kind, copy: GameCopy) {
    // With no party in hand, the new game does not take itself for one that displaces it.
    let Some(party) = app.friends.party.take() else { return };
    match copy {
        GameCopy::Tycoon(table) => app.sit_with_friends(*table, party.link.orders()),
        GameCopy::Bunco(table) => bunco::sit_with_friends(app, table),
    }
    let lacks_somebody = {
        let node = &party.link.status().node;
        let chairs = node.room().into_iter().flat_map(|room| &room.charter.terms.chairs);
        let mut machines = chairs.filter_map(|chair| chair.holder.machine());
        node.is_host() && machines.any(|machine| !node.is_connected(machine))
    };
    app.friends.party.replace(Some(party));
    show_place(app, Some(kind));
    if lacks_somebody {
        // They will need the new invitation.
        app.go(Screen::Friends);
    }
    catch_up(app);
}

fn show_place(app: &App, kind: Option<Kind>) {
    let adapter = app.ui::<FriendsAdapter>();
    adapter.set_at_table(kind == Some(Kind::Tycoon));
    adapter.set_at_bunco(kind == Some(Kind::Bunco));
}

/// The kind of game that is being played with friends, if one is.
pub(super) fn playing(app: &App) -> Option<Kind> {
    Some(app.friends.party.borrow().as_ref()?.seated?.0)
}

/// A game at this screen alone takes the place of the one with friends, if that is of its kind.
pub(super) fn give_way(app: &App, kind: Kind) {
    if playing(app) == Some(kind) {
        leave(app);
    }
}

/// Leaves the game. If it is not over, it stays on the doorstep to be taken up again.
pub(super) fn leave(app: &App) {
    let Some(Party { mut link, seated, earlier, .. }) = app.friends.party.take() else { return };
    link.close();
    match seated {
        Some((Kind::Tycoon, ..)) => {
            app.session.take();
            app.forget_visits_to(&[Screen::Table, Screen::Result]);
        }
        Some((Kind::Bunco, ..)) => bunco::get_up(app),
        None => {}
    }
    show_place(app, None);
    app.ui::<FriendsAdapter>().set_is_connected(false);
    let status = link.status();
    let minutes = status.node.minutes().filter(|it| !it.is_over() && !it.plays().is_empty());
    let file = status.file.clone().or(earlier.map(|it| it.2));
    doorstep::offer(app, minutes.cloned().map(|minutes| (minutes, file)));
}

/// Shows a saved game, which is to be hosted or joined again.
pub(super) fn take_up(app: &App, minutes: Minutes, claim: Option<Claim>) {
    if minutes.is_over() {
        app.notify(format_args!(
            "This game was played across machines. All {} entries have been checked, and are sound. {}",
            minutes.lines().len(),
            minutes.notes().iter().map(|&note| minutes.tell(note)).collect::<Vec<_>>().join(" ")
        ));
        return match minutes.copy() {
            GameCopy::Tycoon(table) => app.sit_at_the_end(*table),
            GameCopy::Bunco(table) => bunco::sit_with_friends(app, table),
        };
    }
    leave(app);
    doorstep::offer(app, Some((minutes, claim.map(|claim| claim.path().to_owned()))));
    app.go(Screen::Friends);
}

/// The game with friends, ready to be written, if it is of this kind.
pub(super) fn copy_of(app: &App, kind: Kind) -> Option<SavedGame> {
    let party = app.friends.party.borrow();
    let status = party.as_ref().filter(|_| playing(app) == Some(kind))?.link.status();
    status.node.minutes().map(SavedGame::of)
}

/// The kind of the game with friends, if that saves itself in this file.
pub(super) fn saving_in(app: &App, file: &Path) -> Option<Kind> {
    let own = app.friends.party.borrow().as_ref()?.link.status().file.clone()?;
    playing(app).filter(|_| own.canonicalize().ok() == file.canonicalize().ok())
}
