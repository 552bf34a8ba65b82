//! Who is there, who is being waited for, and what has been said.

use std::collections::VecDeque;
use std::time::Duration;

use super::{leave, order, playing};
use crate::agent::AgentKind;
use crate::app::App;
use crate::app::models::{NONE, texts, token_index, updated};
use crate::app::ui::{Attendee, FriendsAdapter, Screen, Talk};
use crate::edition::Edition;
use crate::game::Row;
use crate::net::{
    Holder, Input, MachineId, Minutes, Node, Note, Place, Rules, Stage, Standing, Status,
};
use crate::text::{capitalised, counted, listed};

const TALK_KEPT: usize = 40;
/// A draw takes an instant. One that takes longer than this is being held up.
const HELD_UP: Duration = Duration::from_millis(900);

#[derive(Clone, Copy, Debug)]
enum Step {
    Leave,
    Start,
    ToTheGame,
}

type Actions = Vec<(&'static str, Input)>;

#[derive(Default)]
pub(super) struct Lobby {
    /// What the buttons on the screen do.
    actions: Vec<Actions>,
    steps: Vec<Step>,
    /// Those that are described on the screen.
    rules: Option<Rules>,
    talk: VecDeque<Talk>,
    /// The notes and how many lines of chat have been taken, and the other things last told.
    notes: Vec<Note>,
    said: usize,
    told: [Option<String>; 3],
    advice: Option<&'static str>,
    knocking: Vec<MachineId>,
}

pub(super) fn act(app: &App, row: usize, action: usize) {
    let party = app.friends.party.borrow();
    let input =
        party.as_ref().and_then(|it| Some(it.lobby.actions.get(row)?.get(action)?.1.clone()));
    input.into_iter().for_each(|input| order(app, input));
    // The button is about to mean something else.
    app.disarm();
}

pub(super) fn step(app: &App, place: usize) {
    let step =
        app.friends.party.borrow().as_ref().and_then(|it| it.lobby.steps.get(place).copied());
    match step {
        Some(Step::Leave) => {
            leave(app);
            app.go(Screen::Friends);
            app.reclaim_focus();
        }
        Some(Step::Start) => order(app, Input::Start),
        Some(Step::ToTheGame) => playing(app).into_iter().for_each(|kind| app.return_to(kind)),
        None => {}
    }
}

/// The edition and the rules, in a few sentences.
pub(super) fn describe(rules: &Rules) -> String {
    let (edition, options, time_limit, turn_limit) = match rules {
        Rules::Bunco(sides) => return format!("Bunco, with dice of {sides} sides."),
        Rules::Tycoon { edition, options, time_limit, turn_limit } => {
            (&edition.0, *options, time_limit, turn_limit)
        }
    };
    let mut built_in = Edition::BUILT_IN.iter();
    let board = match built_in.find(|name| Edition::built_in(name).as_ref() == Some(edition)) {
        Some(name) => format!("The {name} edition"),
        None => {
            let mut names = edition.properties().iter().map(|it| &edition.square(it).name[..]);
            let (first, last) = (names.next().unwrap_or("Go"), names.last().unwrap_or("Go"));
            format!("An edition of {} squares, from {first} to {last}", edition.size())
        }
    };
    let title = |row: &'static Row| {
        let setting = options.chosen().find(|&it| it == row.setting_in(options))?;
        let value = row.values.iter().find(|value| row.setting(value.code) == setting);
        Some(value.map_or(setting.to_string(), |it| {
            format!("{}: {}", row.title, it.title.to_lowercase())
        }))
    };
    let length = time_limit.map(|it| counted(it.as_secs().div_ceil(60) as usize, "minute"));
    let turn = turn_limit.map(|it| format!("{} a turn", counted(it.as_secs() as usize, "second")));
    let mut chosen = Vec::from_iter(Row::ALL.iter().filter_map(title));
    if chosen.is_empty() {
        chosen.push("Watson's rules".to_owned());
    }
    let parts = [board].into_iter().chain(length).chain(turn).chain(chosen);
    parts.map(|part| capitalised(part) + ".").collect::<Vec<_>>().join(" ")
}

fn seat(node: &Node, place: Place, holder: Holder) -> (String, bool, Actions) {
    let is_open_to_change = node.stage() == Stage::Inviting;
    let reseat = |text, holder| {
        Vec::from_iter(is_open_to_change.then_some((text, Input::Reseat(place, holder))))
    };
    let machine = match holder {
        Holder::Open => {
            let computer = reseat("Seat a computer", Holder::Computer(AgentKind::ALL[0]));
            return ("Open for a guest".to_owned(), true, computer);
        }
        Holder::Computer(kind) => {
            let open = reseat("Open to a guest", Holder::Open);
            return (format!("{} computer", capitalised(kind)), false, open);
        }
        Holder::Machine(machine) => machine,
    };
    let is_away = node.minutes().is_some_and(|minutes| !minutes.is_here(machine));
    let can_rule = node.is_host() && node.stage() != Stage::Gathering;
    let ruling = |text, input| Vec::from_iter(can_rule.then_some((text, input)));
    let is_the_host =
        node.room().is_some_and(|room| room.company.first().is_some_and(|it| it.0 == machine));
    let (detail, is_urgent, actions) = match (is_away, node.is_connected(machine)) {
        (true, _) => ("A computer stands in", false, Vec::new()),
        _ if machine == node.me() => ("At this machine", false, Vec::new()),
        (_, false) => {
            ("Not connected", true, ruling("Let a computer stand in", Input::StandIn(machine)))
        }
        _ if is_the_host => ("The host", false, Vec::new()),
        (_, true) => ("Connected", false, ruling("Remove", Input::Remove(machine))),
    };
    (detail.to_owned(), is_urgent, actions)
}

fn attendees(node: &Node) -> Vec<(Attendee, Actions)> {
    let Some(room) = node.room() else { return Vec::new() };
    let row = |token, name: &str, (detail, is_urgent, actions): (String, bool, Actions)| {
        let (name, detail) = (name.into(), detail.into());
        (Attendee { token, name, detail, is_urgent, actions: Default::default() }, actions)
    };
    let terms = &room.charter.terms;
    let knockers =
        node.callers().filter(|it| it.2 == Standing::Knocking).map(|(machine, name, _)| {
            let actions =
                vec![("Admit", Input::Admit(machine)), ("Refuse", Input::Remove(machine))];
            row(NONE, &name, ("Asks to come in".to_owned(), true, actions))
        });
    let seats = terms.chairs.iter().enumerate().map(|(place, chair)| {
        row(
            chair.token.map_or(NONE, token_index),
            &chair.name,
            seat(node, Place(place), chair.holder),
        )
    });
    let seatless = room.company.iter().filter(|it| terms.names_at(it.0).is_none());
    let watchers = seatless.map(|&(machine, ref name)| {
        let remove =
            (node.is_host() && machine != node.me()).then_some(("Remove", Input::Remove(machine)));
        row(NONE, name, ("Watching".to_owned(), false, Vec::from_iter(remove)))
    });
    // A machine that has hosted has a share in each draw, even with no seat.
    let absent = node.minutes().into_iter().flat_map(|minutes| {
        let absent =
            minutes.here().filter(|&it| !node.is_connected(it) && terms.names_at(it).is_none());
        absent.filter(|_| node.stage() == Stage::Ordering).map(|machine| {
            let go_on = vec![("Go on without", Input::StandIn(machine))];
            row(NONE, &minutes.name_of(machine), ("Not connected".to_owned(), true, go_on))
        })
    });
    knockers.chain(seats).chain(watchers).chain(absent).collect()
}

/// What can be done about a machine that has gone.
fn advice(node: &Node) -> Option<&'static str> {
    let mut here = node.minutes().filter(|it| !it.is_over() && node.room().is_some())?.here();
    match node.stage() {
        Stage::Dialling => {
            Some("If the host does not return, the Friends button lets anybody host the rest.")
        }
        Stage::Ordering if here.any(|machine| !node.is_connected(machine)) => Some(
            "Somebody has dropped out. Wait, or let a computer stand in with the Friends button.",
        ),
        _ => None,
    }
}

impl Lobby {
    /// Who the table is waiting for. Nothing, in the instant that a draw takes.
    fn waiting(Status { node, still_since, .. }: &Status, minutes: &Minutes) -> Option<String> {
        let named = |machine| match node.is_connected(machine) {
            true => minutes.name_of(machine),
            false => format!("{} (not connected)", minutes.name_of(machine)),
        };
        match minutes.asked().filter(|_| node.stage() != Stage::Gathering) {
            _ if minutes.is_over() => Some("The game is over".to_owned()),
            Some((place, machine)) if node.is_connected(machine) => {
                let chair = &minutes.charter().terms.chairs[place.0];
                let is_here = chair.holder == Holder::Machine(node.me()) && machine == node.me();
                Some(if is_here {
                    format!("Your move, {}", chair.name)
                } else {
                    format!("Waiting for {}", chair.name)
                })
            }
            _ if still_since.elapsed() < HELD_UP && node.stage() != Stage::Gathering => None,
            _ => Some(format!("Waiting for {}", listed(node.awaited().into_iter().map(named)))),
        }
    }

    fn status(status @ Status { node, .. }: &Status) -> Option<String> {
        let open = node.room().map_or(0, |room| room.charter.terms.open_seats());
        let words = match node.stage() {
            Stage::Dialling if node.room().is_some() => "The host has gone. Trying again…",
            Stage::Offline | Stage::Dialling => {
                "Looking for the host… From another network, both need a relay."
            }
            Stage::Knocking => "Waiting for the host to let you in…",
            Stage::Inviting | Stage::InLobby if open > 0 => {
                return Some(format!("Waiting for {}", counted(open, "more guest")));
            }
            Stage::Inviting => "Every seat is taken",
            Stage::InLobby => "Waiting for the host to start",
            Stage::CatchingUp => "Catching up…",
            Stage::Gathering | Stage::Ordering | Stage::Following | Stage::Ended => {
                return Self::waiting(status, node.minutes()?);
            }
        };
        Some(words.to_owned())
    }

    /// Takes what has been said or noted since the last look. What is grave is also put in the way.
    fn listen(&mut self, app: &App, status: &Status) {
        let (node, mut new) = (&status.node, Vec::new());
        let mut note = |text: String, is_grave: bool| {
            if is_grave {
                app.notify(&text);
            }
            new.push(Talk { who: "".into(), text: text.into() });
        };
        if let Some(minutes) = node.minutes() {
            minutes
                .untold(&mut self.notes)
                .iter()
                .for_each(|&it| note(minutes.tell(it), it.is_grave()));
        }
        let unsaved =
            status.unsaved.as_ref().map(|it| format!("This game is not being saved here. {it}"));
        for (told, now) in
            self.told.iter_mut().zip([status.warning.clone(), unsaved, node.tell_dropped()])
        {
            if std::mem::replace(told, now.clone()) != now {
                now.into_iter().for_each(|warning| note(warning, true));
            }
        }
        let advice = advice(node);
        if std::mem::replace(&mut self.advice, advice) != advice {
            advice.into_iter().for_each(|advice| note(advice.to_owned(), false));
        }
        let knocking = Vec::from_iter(node.callers().filter(|it| it.2 == Standing::Knocking));
        for (_, name, _) in knocking.iter().filter(|it| !self.knocking.contains(&it.0)) {
            note(format!("{name} asks to come in."), false);
        }
        self.knocking = knocking.into_iter().map(|it| it.0).collect();
        let (chat, said) = node.chat_after(self.said);
        new.extend(
            chat.map(|it| Talk { who: it.who.as_str().into(), text: it.text.as_str().into() }),
        );
        self.said = said;
        new.into_iter().for_each(|line| self.talk.push_front(line));
        self.talk.truncate(TALK_KEPT);
    }

    pub fn show(&mut self, app: &App, status: &Status, is_seated: bool) {
        let (adapter, node) = (app.ui::<FriendsAdapter>(), &status.node);
        self.listen(app, status);
        adapter.set_talk(updated(adapter.get_talk(), self.talk.iter().cloned()));
        Self::status(status).inspect(|words| adapter.set_status(words.into()));
        let invitation = status.invitation.as_ref().filter(|_| node.is_host());
        adapter.set_invitation(invitation.map(ToString::to_string).unwrap_or_default().into());
        let terms = node.room().map(|room| &room.charter.terms);
        if self.rules.as_ref() != terms.map(|it| &it.rules) || terms.is_none() {
            self.rules = terms.map(|it| it.rules.clone());
            adapter.set_rules(self.rules.as_ref().map(describe).unwrap_or_default().into());
        }

        let shown = Vec::from_iter(slint::Model::iter(&adapter.get_attendees()));
        let (mut rows, actions): (Vec<_>, Vec<Actions>) = attendees(node).into_iter().unzip();
        for (place, (row, actions)) in rows.iter_mut().zip(&actions).enumerate() {
            let old = shown.get(place).map_or_else(|| texts([""; 0]), |it| it.actions.clone());
            row.actions = updated(old, actions.iter().map(|action| action.0.into()));
        }
        self.actions = actions;
        adapter.set_attendees(updated(adapter.get_attendees(), rows));

        let is_hostless = node.stage() == Stage::Dialling && is_seated;
        let leave =
            if is_hostless { "Host the rest, or join a new host" } else { "Leave the game" };
        let main = match node.stage() {
            Stage::Inviting => Some(("Start the game", Step::Start)),
            Stage::Gathering => Some(("Go on without them", Step::Start)),
            _ => is_seated.then_some(("To the game", Step::ToTheGame)),
        };
        let steps = Vec::from_iter([(leave, Step::Leave)].into_iter().chain(main));
        adapter.set_steps(updated(adapter.get_steps(), steps.iter().map(|it| it.0.into())));
        self.steps = steps.into_iter().map(|it| it.1).collect();
        let is_short =
            node.stage() == Stage::Inviting && terms.is_some_and(|it| it.open_seats() > 0);
        adapter.set_why_not(
            if is_short { "Each seat needs a guest or a computer" } else { "" }.into(),
        );
    }
}
