//! `Hosting`: putting entries in order, and getting the minutes to everybody.

use std::collections::{BTreeMap, BTreeSet};
use std::time::Duration;

use statechart::Observer;
use statechart::Outcome::{Handled, Super, Transition};

use super::chart::{Facts, Machine, State};
use super::door::EACH_ENTRY;
use super::{Desk, Ending, Input, Outcome, Output};
use crate::game::Seat;
use crate::net::key::MachineId;
use crate::net::message::{BATCH, Edit, Farewell, Message};
use crate::net::minutes::{Deed, Entry, Line, Mark, Minutes, Note, Objection};
use crate::net::terms::{Holder, Place};

const SECOND: Duration = Duration::from_secs(1);
/// A guest's own window times its turn, from when the animation gets there. The host steps in
/// only this much later.
const GRACE: Duration = Duration::from_secs(60);
/// How long, once the game is over, the host waits for a machine that has not heard.
const LINGER: Duration = Duration::from_secs(15);
/// And for one that the table has gone on without, which may be on its way back.
const LAST_CALL: Duration = Duration::from_secs(2);

#[derive(Clone, Debug, Default, Hash)]
pub(super) struct Clocks {
    /// Whether this machine has taken the game up, and so makes its entries.
    is_ordering: bool,
    time_is_called: bool,
    /// The round and the turn that are being timed, and how long each seat has taken in them.
    turn: Option<(u32, Seat)>,
    taken: BTreeMap<Place, Duration>,
    since_the_end: Duration,
    have_the_end: BTreeSet<MachineId>,
}

/// Some lines of the minutes, as a message.
pub(super) fn lines_from(minutes: &Minutes, from: usize) -> (Message, usize) {
    let lines = Vec::from_iter(minutes.lines()[from..].iter().take(BATCH).cloned());
    let (end, total) = (from + lines.len(), minutes.lines().len());
    let after = minutes.mark_at(from).expect("the lines begin within the minutes");
    (Message::Lines { after, lines, total, played: minutes.played }, end)
}

impl Desk {
    fn has_reported(&self, machine: MachineId) -> bool {
        machine == self.identity.machine()
            || self.door.peers.get(&machine).is_some_and(|peer| peer.sent.is_some())
    }

    /// All but the last host, for it is their going that the others are making up for.
    pub(super) fn yet_to_gather(&self) -> Vec<MachineId> {
        let Some(minutes) = self.minutes.as_ref().filter(|it| !it.is_over()) else {
            return Vec::new();
        };
        minutes.here().filter(|&it| it != minutes.host() && !self.has_reported(it)).collect()
    }

    pub(super) fn none_lack_the_end(&self) -> bool {
        let members = self.minutes.iter().flat_map(|it| it.here().filter(|&one| one != it.host()));
        let mut others = members.chain(self.door.peers.keys().copied());
        let all_know = others
            .all(|it| it == self.identity.machine() || self.clocks.have_the_end.contains(&it));
        let least = if self.minutes.as_ref().is_some_and(Minutes::lacks_a_member) {
            LAST_CALL
        } else {
            Duration::ZERO
        };
        self.clocks.since_the_end >= if all_know { least } else { LINGER }
    }

    /// The host's next entry: a ruling that is due, or else its own deed.
    fn next_entry(&self) -> Option<Deed> {
        let (minutes, me) = (self.minutes.as_ref()?, self.identity.machine());
        let is_up = self.clocks.time_is_called || minutes.time_left() == Some(Duration::ZERO);
        let is_overdue = minutes.asked().zip(minutes.turn_limit()).is_some_and(|(asked, limit)| {
            self.clocks
                .taken
                .get(&asked.0)
                .is_some_and(|&taken| taken > limit.saturating_add(GRACE))
                && self.clocks.turn == turn_of(minutes)
        });
        let current = self.door.peers.iter().filter(|(_, peer)| peer.is_current);
        let rulings = current.map(|(&machine, _)| Deed::Back(machine));
        let mut rulings =
            rulings.chain(is_up.then_some(Deed::TimeUp)).chain(is_overdue.then_some(Deed::Hurry));
        rulings.find(|deed| minutes.allows(me, deed).is_ok()).or_else(|| self.own_deed())
    }

    /// Counts a second, unless the table is waiting for a machine that is not connected.
    fn count_a_second(&mut self) {
        let Some(minutes) = self.minutes.as_ref().filter(|_| self.clocks.is_ordering) else {
            return;
        };
        if minutes.is_over() {
            self.clocks.since_the_end += SECOND;
        } else if minutes.awaited().into_iter().all(|machine| self.has_reported(machine)) {
            let turn = turn_of(minutes);
            if std::mem::replace(&mut self.clocks.turn, turn) != turn {
                self.clocks.taken.clear();
            }
            if let Some((place, _)) = minutes.asked().filter(|_| minutes.turn_limit().is_some()) {
                *self.clocks.taken.entry(place).or_default() += SECOND;
            }
            self.minutes.iter_mut().for_each(|it| it.played = it.played.saturating_add(SECOND));
        }
    }
}

fn turn_of(minutes: &Minutes) -> Option<(u32, Seat)> {
    minutes.game().map(|game| (minutes.round(), game.view().turn()))
}

impl<O: Observer<Output>> Machine<'_, O> {
    pub fn hosting(&mut self, input: &Input) -> Outcome {
        match input {
            &Input::Linked(machine) => self.answer_the_door(machine),
            &Input::Lost(machine) => self.forget(machine),
            &Input::Heard(from, ref heard) => {
                let screened = self.screen(from, heard);
                if let Err(why) =
                    screened.and_then(|it| it.map_or(Ok(()), |it| self.hear(from, it)))
                {
                    self.send_away(from, why);
                }
            }
            &Input::Admit(machine) => {
                if let Err(why) = self.let_in(machine) {
                    self.send_away(machine, why);
                }
            }
            &Input::StandIn(machine) => {
                self.hang_up(machine);
                self.go_on_without(machine);
            }
            &Input::Remove(machine) => {
                self.remove(machine);
                self.go_on_without(machine);
            }
            Input::CallTime => self.desk.clocks.time_is_called = true,
            Input::Say(text) => self.pass_on(self.desk.identity.machine(), text),
            Input::Tick => {
                self.mind_the_door();
                self.desk.count_a_second();
            }
            _ => return Super,
        }
        Handled
    }

    pub fn inviting(&mut self, input: &Input) -> Outcome {
        if let Input::Reseat(place, holder) = *input {
            self.reseat(place, holder);
            return Handled;
        }
        let (Input::Start, Some(room)) = (input, &self.desk.room) else { return Super };
        let Ok(minutes) = Minutes::new(room.charter.clone()) else { return Super };
        self.desk.minutes = Some(minutes);
        self.desk.clocks.is_ordering = true;
        self.change_room(|room| room.has_begun = true);
        Transition(State::Ordering)
    }

    pub fn gathering(&mut self, input: &Input) -> Outcome {
        let is_due = matches!(input, Input::Continue) && self.desk.yet_to_gather().is_empty();
        if !is_due && !matches!(input, Input::Start) {
            return Super;
        }
        self.desk.clocks.is_ordering = true;
        if let Some(minutes) = self.desk.minutes.as_ref().filter(|it| !it.is_over()) {
            let mut without =
                Vec::from_iter(minutes.here().filter(|&it| !self.desk.has_reported(it)));
            without.sort();
            self.make(Deed::Host { without });
        }
        Transition(State::Ordering)
    }

    pub fn ordering(&mut self, input: &Input) -> Outcome {
        let is_due = matches!(input, Input::Continue) && self.desk.ending.is_none();
        let Some(deed) = is_due.then(|| self.desk.next_entry()).flatten() else { return Super };
        self.make(deed);
        Transition(State::Ordering)
    }

    fn go_on_without(&mut self, machine: MachineId) {
        let (me, away) = (self.desk.identity.machine(), Deed::Away(machine));
        let minutes = self.desk.minutes.as_ref().filter(|_| self.desk.clocks.is_ordering);
        if minutes.is_some_and(|minutes| minutes.allows(me, &away).is_ok()) {
            self.make(away);
        }
    }

    fn make(&mut self, deed: Deed) {
        let Some(minutes) = &mut self.desk.minutes else { return };
        match minutes.enter(minutes.signed(&self.desk.identity, deed)) {
            Ok(()) => self.send_round(),
            Err(objection) => self.desk.ending = Some(Ending::Unfit(objection)),
        }
    }

    /// Sends what is new to all who had everything before it.
    fn send_round(&mut self) {
        self.desk.review_intents();
        let current = self.desk.door.peers.iter().filter(|(_, peer)| peer.is_current);
        for (guest, sent) in Vec::from_iter(current.map(|(&guest, peer)| (guest, peer.sent))) {
            self.send_lines(guest, sent.unwrap_or_default());
        }
    }

    fn send_lines(&mut self, guest: MachineId, from: usize) {
        let (Some(minutes), Some(peer)) =
            (&self.desk.minutes, self.desk.door.peers.get_mut(&guest))
        else {
            return;
        };
        let (message, end) = lines_from(minutes, from);
        peer.allow(EACH_ENTRY * end.saturating_sub(peer.furthest) as u32);
        (peer.sent, peer.furthest) = (Some(end), peer.furthest.max(end));
        peer.is_current = end == minutes.lines().len();
        self.emit(Output::Send(guest, message));
    }

    /// Answers a guest who has been let in.
    fn hear(&mut self, from: MachineId, message: &Message) -> Result<(), Farewell> {
        match message {
            Message::Hello { .. } => self.hear_how_far(from, Edit::default(), None),
            &Message::Have { room, mark } => self.hear_how_far(from, room, mark),
            Message::Propose(entry) => return self.hear_proposal(from, entry),
            &Message::Lines { after, ref lines, .. } => {
                return self.hear_lines(from, after, lines);
            }
            Message::Say(_)
            | Message::Room(_)
            | Message::Want(_)
            | Message::Said(_)
            | Message::Bye(_) => return Err(Farewell::Unsound),
        }
        Ok(())
    }

    fn hear_how_far(&mut self, guest: MachineId, edit: Edit, mark: Option<Mark>) {
        if let Some(room) = self.desk.room.clone().filter(|room| room.edit != edit) {
            self.emit(Output::Send(guest, Message::Room(room)));
        }
        let (Some(minutes), Some(mark)) = (&self.desk.minutes, mark) else { return };
        let own = minutes.mark();
        if mark == own && minutes.is_over() {
            self.desk.clocks.have_the_end.insert(guest);
        }
        let is_heard_out = self.desk.clocks.is_ordering || self.desk.has_reported(guest);
        if mark.length > own.length && !is_heard_out {
            self.emit(Output::Send(guest, Message::Want(own)));
        } else {
            // Minutes that have gone another way are compared from the start.
            self.send_lines(guest, if minutes.reach(mark) { mark.length } else { 0 });
        }
    }

    fn hear_proposal(&mut self, from: MachineId, entry: &Entry) -> Result<(), Farewell> {
        let minutes = self.desk.minutes.as_mut().filter(|_| entry.by == from);
        let minutes = minutes.filter(|_| !entry.deed.is_a_ruling()).ok_or(Farewell::Unsound)?;
        // A host that has resumed its own game may be sent what a guest still owes it.
        if !self.desk.clocks.is_ordering {
            return Ok(());
        }
        let notes = minutes.notes().len();
        match minutes.enter(entry.clone()) {
            Ok(()) => {
                let has_lied = minutes.notes()[notes..].contains(&Note::Lied(from));
                self.send_round();
                if has_lied { Err(Farewell::Unsound) } else { Ok(()) }
            }
            Err(Objection::Late) => Ok(()),
            Err(Objection::TooLong) => {
                self.desk.ending = Some(Ending::Unfit(Objection::TooLong));
                Ok(())
            }
            Err(_) => Err(Farewell::Unsound),
        }
    }

    /// Takes the lines that a guest has beyond a new host's own. Each is checked like any other.
    fn hear_lines(
        &mut self,
        guest: MachineId,
        after: Mark,
        lines: &[Line],
    ) -> Result<(), Farewell> {
        let minutes = self.desk.minutes.as_mut().ok_or(Farewell::Unsound)?;
        let known = minutes.lines().len();
        if self.desk.clocks.is_ordering || !minutes.reach(after) {
            return Ok(());
        }
        let (mut followed, mut is_its_own_game) = (Ok(()), false);
        for line in lines.iter().skip(known - after.length) {
            // Anybody can host a game alone, and pick its dice. Only another's word vouches for it.
            let Entry { by, deed, .. } = &line.entry;
            is_its_own_game =
                matches!(deed, Deed::Host { .. }) && (*by == guest || !minutes.is_here(*by));
            if is_its_own_game || followed.is_err() {
                break;
            }
            followed = minutes.follow(line);
        }
        let gained = minutes.lines().len() - known;
        if let Some(peer) = self.desk.door.peers.get_mut(&guest) {
            peer.allow(EACH_ENTRY * gained as u32);
            peer.sent = peer.sent.or(is_its_own_game.then_some(0));
        }
        self.send_round();
        followed.map_err(|_| Farewell::Unsound)
    }
}

impl Facts<'_> {
    pub fn seats_are_taken(self) -> bool {
        let mut chairs = self.desk.room.iter().flat_map(|room| &room.charter.terms.chairs);
        chairs.all(|chair| chair.holder != Holder::Open)
    }

    pub fn all_are_gathered(self) -> bool {
        self.desk.yet_to_gather().is_empty()
    }

    pub fn has_an_entry_to_make(self) -> bool {
        !self.has_failed() && self.desk.next_entry().is_some()
    }
}
