//! Hosting or joining. Nothing touches the network before one of these buttons is pressed.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::time::Duration;

use super::{Party, lobby, waker};
use crate::agent::Bot;
use crate::app::models::{index, int, texts, updated};
use crate::app::ui::{FriendsAdapter, OptionData, Screen};
use crate::app::{App, bunco, setup};
use crate::net::{
    Cast, Chair, Holder, Identity, Invitation, Link, Lookout, Minutes, Neighbour, Part, Place,
    Reach, Rules, Setting, Terms,
};
use crate::table::save::{Kind, Saveable};
use crate::table::{Brain, Plan};
use crate::text::{capitalised, counted};

/// How long a computer waits before it acts, so that the game does not run far ahead of the screens.
const COMPUTERS_PAUSE: Duration = Duration::from_millis(if cfg!(test) { 0 } else { 250 });
const PUBLIC: &str = "public";
/// The choices of relay, each with what it means for the player.
const REACHES: [(&str, &str); 3] = [
    (
        "No relay",
        "Machines connect directly, and nobody else is contacted. That serves on one network, \
         and seldom over the internet.",
    ),
    (
        "Public relay",
        "For friends in other homes. A server run by number 0, who make the iroh library, helps \
         the machines to meet, and passes messages on when it must. It sees their addresses, and \
         cannot read the game. It is free for hobby use. Everybody must choose a relay.",
    ),
    (
        "Own relay",
        "An iroh relay that you or a friend runs. It sees the machines' addresses, and cannot \
         read the game. A guest also uses the relay that the invitation names.",
    ),
];

#[derive(Default)]
pub(super) struct Doorstep {
    /// The one address to use, if the command line gave one.
    pub only: Option<SocketAddr>,
    /// A game to take up again, and its file in the data folder.
    saved: Option<(Minutes, Option<PathBuf>)>,
    lookout: Option<Lookout>,
    nearby: Vec<Neighbour>,
}

pub(super) fn connect(app: &App) {
    let adapter = app.ui::<FriendsAdapter>();
    let preferences = app.preferences.borrow();
    let person = app.plan.borrow().sitters.iter().find(|it| it.brain == Brain::Person).cloned();
    let usual = person.map(|it| it.name).unwrap_or_default();
    adapter.set_names(preferences.people_here.clone().unwrap_or(usual).into());
    adapter.set_relay(preferences.relay.as_deref().filter(|&it| it != PUBLIC).unwrap_or("").into());
    adapter.on_pick_reach(app.handler1(|app, choice| {
        let own = app.ui::<FriendsAdapter>().get_relay().to_string();
        let relay = [None, Some(PUBLIC.to_owned()), Some(own)].into_iter().nth(index(choice));
        app.prefer(|preferences| preferences.relay = relay.flatten());
        show(app);
    }));
    adapter.on_host_tycoon(app.handler(|app| go(app, host_tycoon)));
    adapter.on_host_bunco(app.handler(|app| go(app, host_bunco)));
    adapter.on_host_saved(app.handler(|app| {
        go(app, |app, _| {
            let saved = app.friends.doorstep.borrow().saved.clone();
            Ok((Part::Resume(saved.ok_or("there is no game to take up")?.0), Cast::default()))
        });
    }));
    adapter.on_forget_saved(app.handler(|app| offer(app, None)));
    adapter.on_join(app.handler(|app| {
        go(app, |app, _| join(app, app.ui::<FriendsAdapter>().get_pasted().parse()?));
    }));
    adapter.on_join_nearby(app.handler1(|app, place| {
        let neighbour = app.friends.doorstep.borrow().nearby.get(index(place)).cloned();
        neighbour.into_iter().for_each(|it| go(app, move |app, _| join(app, it.invitation)));
    }));
    adapter.on_look(app.handler(|app| {
        let lookout = match app.friends.doorstep.borrow().only {
            Some(address) => Err(format!("only {address} is in use")),
            None => identity(app).and_then(|identity| Lookout::start(&identity, waker(app))),
        };
        match lookout {
            Ok(lookout) => app.friends.doorstep.borrow_mut().lookout = Some(lookout),
            Err(cause) => complain(app, &cause),
        }
        show_nearby(app);
    }));
}

pub(super) fn enter(app: &App, screen: Screen) {
    app.friends.doorstep.borrow_mut().lookout = None;
    if screen == Screen::Friends {
        app.ui::<FriendsAdapter>().set_trouble("".into());
        show(app);
    }
}

/// Puts a game on the doorstep, to be hosted or joined again; or takes it off.
pub(super) fn offer(app: &App, saved: Option<(Minutes, Option<PathBuf>)>) {
    let host = app.preferences.borrow().last_host.clone().filter(|_| saved.is_some());
    app.ui::<FriendsAdapter>().set_pasted(host.unwrap_or_default().into());
    app.friends.doorstep.borrow_mut().saved = saved;
    show(app);
}

fn show(app: &App) {
    let adapter = app.ui::<FriendsAdapter>();
    let current =
        app.preferences.borrow().relay.as_ref().map_or(0, |it| 1 + usize::from(it != PUBLIC));
    adapter.set_reach(OptionData {
        name: "Relay".into(),
        values: updated(adapter.get_reach().values, REACHES.map(|(name, _)| name.into())),
        current: int(current),
        reason: REACHES[current].1.into(),
    });
    adapter.set_has_own_relay(current == 2);
    let plan = app.plan.borrow();
    let rules = Rules::tycoon(app.edition.borrow().edition.clone(), &plan);
    adapter.set_tycoon(format!("{} seats. {}", plan.sitters.len(), lobby::describe(&rules)).into());
    let (names, sides) = bunco::choices(app);
    adapter.set_bunco(
        format!("{} seats. {}", names.len(), lobby::describe(&Rules::Bunco(sides))).into(),
    );
    let saved = app.friends.doorstep.borrow().saved.as_ref().map(|it| it.0.summary().to_string());
    adapter.set_saved(saved.unwrap_or_default().into());
    show_nearby(app);
}

pub(super) fn show_nearby(app: &App) {
    let (mut doorstep, adapter) = (app.friends.doorstep.borrow_mut(), app.ui::<FriendsAdapter>());
    let found = doorstep.lookout.as_ref().map(Lookout::neighbours);
    let about = match &found {
        None => "A game nearby needs no invitation: its host is asked to let you in.".to_owned(),
        Some(Ok(games)) => format!("Looking. {} found so far.", counted(games.len(), "game")),
        Some(Err(cause)) => format!("No game can be found, as {cause}."),
    };
    doorstep.nearby = found.and_then(Result::ok).unwrap_or_default();
    let words = doorstep.nearby.iter().map(|game| game.words.as_str().into());
    adapter.set_nearby(updated(adapter.get_nearby(), words));
    adapter.set_about_nearby(about.into());
}

fn complain(app: &App, cause: &str) {
    app.ui::<FriendsAdapter>().set_trouble(format!("{}.", capitalised(cause)).into());
}

fn identity(app: &App) -> Result<Identity, String> {
    Identity::kept_in(app.folder.as_deref().ok_or("there is no data folder to keep a key in")?)
}

fn names(app: &App) -> Vec<String> {
    let typed = app.ui::<FriendsAdapter>().get_names();
    let names = typed.split([',', ';']).map(str::trim).filter(|name| !name.is_empty());
    names.take(10).map(str::to_owned).collect()
}

/// Seats the people here in the first of the people's seats. The rest are open, and one always is.
fn hosted(app: &App, identity: &Identity, rules: Rules, chairs: Vec<Chair>) -> Part {
    let (mut terms, names) = (Terms { rules, chairs }, names(app));
    while terms.open_seats() <= names.len()
        && let Some(chair) = terms.chairs.iter_mut().find(|it| it.holder != Holder::Open)
    {
        chair.holder = Holder::Open;
    }
    terms.name_open_seats();
    terms.seat(identity.machine(), &names);
    Part::Host(terms)
}

fn host_tycoon(app: &App, identity: &Identity) -> Result<(Part, Cast), String> {
    let (plan, mut cast): (Plan, _) = (setup::ready_plan(app)?, Cast::default());
    let mut chairs = Vec::new();
    for (place, sitter) in plan.sitters.iter().enumerate() {
        let holder = match &sitter.brain {
            Brain::Person => Holder::Open,
            &Brain::Agent(kind) => Holder::Computer(kind),
            Brain::Bot(command) => {
                let bot = Bot::start(command, Bot::PATIENCE);
                let bot =
                    bot.map_err(|cause| format!("{}'s bot cannot start: {cause}", sitter.name))?;
                cast.computers.insert(Place(place), Box::new(bot));
                Holder::BOT
            }
        };
        chairs.push(Chair { name: sitter.name.clone(), token: Some(sitter.token), holder });
    }
    let rules = Rules::tycoon(app.edition.borrow().edition.clone(), &plan);
    Ok((hosted(app, identity, rules, chairs), cast))
}

fn host_bunco(app: &App, identity: &Identity) -> Result<(Part, Cast), String> {
    let (names, sides) = bunco::choices(app);
    let chairs = names.into_iter().map(|name| Chair { name, token: None, holder: Holder::Open });
    Ok((hosted(app, identity, Rules::Bunco(sides), chairs.collect()), Cast::default()))
}

fn join(app: &App, invitation: Invitation) -> Result<(Part, Cast), String> {
    let host = invitation.without_its_pass().to_string();
    app.prefer(|preferences| preferences.last_host = Some(host));
    let minutes = app.friends.doorstep.borrow().saved.as_ref().map(|it| it.0.clone());
    Ok((Part::Join { invitation, names: names(app), watches: true, minutes }, Cast::default()))
}

/// Opens a link, once any game that it may displace is safe.
fn go(app: &App, part: impl FnOnce(&App, &Identity) -> Result<(Part, Cast), String> + 'static) {
    app.leave(&Kind::ALL, |app| match open(app, part) {
        Ok(party) => {
            app.friends.party.replace(Some(party));
            app.friends.doorstep.borrow_mut().lookout = None;
            let adapter = app.ui::<FriendsAdapter>();
            adapter.set_steps(texts([""; 0]));
            adapter.set_is_connected(true);
            app.reclaim_focus();
            app.disarm();
            super::catch_up(app);
        }
        Err(cause) => complain(app, &cause),
    });
}

fn open(
    app: &App,
    part: impl FnOnce(&App, &Identity) -> Result<(Part, Cast), String>,
) -> Result<Party, String> {
    let adapter = app.ui::<FriendsAdapter>();
    app.prefer(|preferences| {
        preferences.people_here = Some(adapter.get_names().into());
        if adapter.get_has_own_relay() {
            preferences.relay = Some(adapter.get_relay().into());
        }
    });
    let relay = app.preferences.borrow().relay.clone();
    let reach = match (app.friends.doorstep.borrow().only, relay) {
        (Some(address), _) => Reach::Only(address),
        (None, Some(relay)) => Reach::Relayed(Reach::relay(&relay)?),
        (None, None) => Reach::Direct,
    };
    let identity = identity(app)?;
    let (part, cast) = part(app, &identity)?;
    let host = names(app).into_iter().next().unwrap_or("Somebody".to_owned());
    let setting = Setting {
        identity,
        reach,
        listing: Some(format!("{host}'s game")),
        cast,
        autosave: app.saves_folder().map(|folder| folder.begin()),
        pace: Duration::ZERO,
        computers_pause: COMPUTERS_PAUSE,
        wake: Box::new(waker(app)),
    };
    let link = Link::open(part, setting)?;
    let saved = app.friends.doorstep.borrow_mut().saved.take();
    let earlier =
        saved.and_then(|(minutes, file)| Some((minutes.charter().serial, minutes.mark(), file?)));
    Ok(Party { link, seated: None, earlier, lobby: lobby::Lobby::default() })
}
