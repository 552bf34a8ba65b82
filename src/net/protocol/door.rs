//! Who a host lets in, and what costs a guest its connection.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use statechart::Observer;

use super::chart::Machine;
use super::{Node, Output};
use crate::net::key::{Identity, MachineId, Purpose, Secret};
use crate::net::message::{Edit, Farewell, Message, Remark, Room, tidy_line};
use crate::net::terms::{Charter, Holder, Place, tidy_name};
use crate::text::listed;

/// The most machines that are let in, and the most that may wait at the door.
const MAX_GUESTS: usize = 24;
const MAX_WAITING: usize = 8;
/// The most seats that one machine may ask for.
const MAX_NAMES: usize = 10;
/// The seconds in which a new connection must say hello.
const TIME_FOR_HELLO: u32 = 10;
/// A guest may send this many messages at once, and so many more with each second and each entry.
const BURST: u32 = 200;
const EACH_SECOND: u32 = 20;
pub(super) const EACH_ENTRY: u32 = 3;
/// What a line of chat counts as.
const CHAT_COST: u32 = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Standing {
    /// It has not said hello, for so many seconds.
    Silent(u32),
    /// It has no invitation, and waits for the host to admit it.
    Knocking,
    Admitted,
}

/// A machine that is connected.
#[derive(Clone, Debug, Hash)]
pub(super) struct Peer {
    pub standing: Standing,
    names: Vec<String>,
    watches: bool,
    /// How many more messages it may send.
    allowance: u32,
    /// How many lines it has been sent, once its minutes are known not to be longer.
    pub sent: Option<usize>,
    /// The most that it has ever been sent.
    pub furthest: usize,
    /// Whether it is sent each new line unasked.
    pub is_current: bool,
}

impl Peer {
    pub fn allow(&mut self, messages: u32) {
        self.allowance = self.allowance.saturating_add(messages).min(BURST);
    }

    fn name(&self) -> String {
        Some(listed(self.names.clone())).filter(|it| !it.is_empty()).unwrap_or("A guest".to_owned())
    }
}

#[derive(Clone, Debug, Default, Hash)]
pub(super) struct Door {
    pub peers: BTreeMap<MachineId, Peer>,
    /// Those who have been let in, and may come again without the invitation.
    known: BTreeSet<MachineId>,
    /// Those whom the invitation no longer lets in.
    removed: BTreeSet<MachineId>,
}

impl Identity {
    /// What this machine's invitation to a game holds.
    pub fn pass_for(&self, charter: &Charter) -> Secret {
        self.secret(Purpose::Invitation, charter.serial)
    }
}

impl Node {
    /// The machines at a host's door, and what each calls itself.
    pub fn callers(&self) -> impl Iterator<Item = (MachineId, String, Standing)> {
        self.desk.door.peers.iter().map(|(&machine, peer)| (machine, peer.name(), peer.standing))
    }
}

impl<O: Observer<Output>> Machine<'_, O> {
    pub(super) fn open_the_door(&mut self, charter: Charter, has_begun: bool) {
        let room = Room { edit: Edit::default(), charter, has_begun, company: Vec::new() };
        self.desk.room = Some(Arc::new(room));
        self.change_room(|_| {});
    }

    /// Changes the room, and tells all who are in it.
    pub(super) fn change_room(&mut self, change: impl FnOnce(&mut Room)) {
        let Some(room) = self.desk.room.as_mut().map(Arc::make_mut) else { return };
        change(room);
        room.edit.0 += 1;
        let guests = self.desk.door.peers.iter().filter(|it| it.1.standing == Standing::Admitted);
        let host = (self.desk.identity.machine(), "The host".to_owned());
        let company = [host].into_iter().chain(guests.map(|(&it, peer)| (it, peer.name())));
        let terms = &room.charter.terms;
        room.company = company.map(|(it, name)| (it, terms.names_at(it).unwrap_or(name))).collect();
        if let Some(room) = self.desk.room.clone() {
            self.tell_all(&Message::Room(room));
        }
    }

    fn tell_all(&mut self, message: &Message) {
        let guests = self.desk.door.peers.iter().filter(|it| it.1.standing == Standing::Admitted);
        for guest in Vec::from_iter(guests.map(|(&machine, _)| machine)) {
            self.emit(Output::Send(guest, message.clone()));
        }
    }

    pub(super) fn pass_on(&mut self, from: MachineId, text: &str) {
        let mut company = self.desk.room.iter().flat_map(|room| &room.company);
        let (text, speaker) = (tidy_line(text), company.find(|it| it.0 == from));
        if let Some((_, who)) = speaker.filter(|_| !text.is_empty()) {
            let remark = Remark { who: who.clone(), text };
            self.desk.note_remark(remark.clone());
            self.tell_all(&Message::Said(remark));
        }
    }

    pub(super) fn answer_the_door(&mut self, machine: MachineId) {
        self.forget(machine);
        let (standing, (names, watches, sent, furthest, is_current)) =
            (Standing::Silent(0), Default::default());
        let peer = Peer { standing, names, watches, allowance: BURST, sent, furthest, is_current };
        self.desk.door.peers.insert(machine, peer);
    }

    fn is_known(&self, machine: MachineId) -> bool {
        let is_a_member = self.desk.minutes.as_ref().is_some_and(|it| it.is_member(machine));
        is_a_member || self.desk.door.known.contains(&machine)
    }

    /// Counts a message against its sender, and gives it back unless the door has dealt with it.
    pub(super) fn screen<'m>(
        &mut self,
        from: MachineId,
        heard: &'m Result<Message, String>,
    ) -> Result<Option<&'m Message>, Farewell> {
        // A message may still be on its way when the connection is ended.
        let Some(peer) = self.desk.door.peers.get_mut(&from) else { return Ok(None) };
        let message = heard.as_ref().map_err(|_| Farewell::Unsound)?;
        let cost = if let Message::Say(_) = message { CHAT_COST } else { 1 };
        peer.allowance = peer.allowance.checked_sub(cost).ok_or(Farewell::TooFast)?;
        match (message, peer.standing) {
            (Message::Hello { names, .. }, _) if names.len() > MAX_NAMES => Err(Farewell::Unsound),
            (Message::Hello { pass, names, watches }, Standing::Silent(_)) => {
                peer.names = names.iter().map(|name| tidy_name(name)).collect();
                (peer.watches, peer.standing) = (*watches, Standing::Knocking);
                self.look_at_pass(from, *pass).map(|()| None)
            }
            (Message::Hello { .. }, Standing::Knocking) => Ok(None),
            (Message::Say(text), Standing::Admitted) => {
                self.pass_on(from, text);
                Ok(None)
            }
            (_, Standing::Admitted) => Ok(Some(message)),
            (_, Standing::Silent(_) | Standing::Knocking) => Err(Farewell::Unsound),
        }
    }

    fn look_at_pass(&mut self, machine: MachineId, pass: Option<Secret>) -> Result<(), Farewell> {
        let true_pass = self.desk.room.as_ref().map(|it| self.desk.identity.pass_for(&it.charter));
        // Their digests are compared, so that the time taken tells nothing of the pass.
        let is_invited = pass.is_some() && pass.map(Secret::lock) == true_pass.map(Secret::lock);
        let is_removed = self.desk.door.removed.contains(&machine);
        let knocking = self.desk.door.peers.values().filter(|it| it.standing == Standing::Knocking);
        match pass {
            _ if !is_removed && (is_invited || self.is_known(machine)) => self.let_in(machine),
            Some(_) if !is_removed => Err(Farewell::Uninvited),
            _ if knocking.count() > MAX_WAITING => Err(Farewell::Full),
            _ => Ok(()),
        }
    }

    pub(super) fn let_in(&mut self, machine: MachineId) -> Result<(), Farewell> {
        let Some(room) = self.desk.room.clone() else { return Ok(()) };
        let is_seated = room.charter.terms.seats_of(machine).next().is_some();
        let peer = self.desk.door.peers.get_mut(&machine);
        let Some(peer) = peer.filter(|peer| peer.standing == Standing::Knocking) else {
            return Ok(());
        };
        if !is_seated && room.company.len() > MAX_GUESTS {
            return Err(Farewell::Full);
        }
        if !is_seated && !peer.watches && room.charter.terms.open_seats() == 0 {
            return Err(Farewell::NoSeat);
        }
        peer.standing = Standing::Admitted;
        let names = if is_seated { Vec::new() } else { peer.names.clone() };
        self.desk.door.known.insert(machine);
        self.desk.door.removed.remove(&machine);
        self.change_room(|room| room.charter.terms.seat(machine, &names));
        Ok(())
    }

    /// Changes a seat that nobody has. One that is opened goes to anybody who is waiting for one.
    pub(super) fn reseat(&mut self, place: Place, holder: Holder) {
        let guests = self.desk.door.peers.iter().filter(|it| it.1.standing == Standing::Admitted);
        let guests = Vec::from_iter(guests.map(|(&machine, peer)| (machine, peer.names.clone())));
        self.change_room(|room| {
            let terms = &mut room.charter.terms;
            if terms.chairs.get(place.0).is_some_and(|it| !matches!(it.holder, Holder::Machine(_)))
            {
                terms.reseat(place, holder);
            }
            for (machine, names) in guests {
                let seated = terms.seats_of(machine).count();
                terms.seat(machine, names.get(seated..).unwrap_or_default());
            }
        });
    }

    pub(super) fn remove(&mut self, machine: MachineId) {
        if self.desk.door.peers.contains_key(&machine) {
            self.desk.door.removed.insert(machine);
            self.send_away(machine, Farewell::Removed);
        }
    }

    pub(super) fn send_away(&mut self, machine: MachineId, why: Farewell) {
        self.emit(Output::Send(machine, Message::Bye(why)));
        self.hang_up(machine);
    }

    /// With no farewell, a guest tries again.
    pub(super) fn hang_up(&mut self, machine: MachineId) {
        self.emit(Output::HangUp(machine));
        self.forget(machine);
    }

    /// A connection has ended. Before the game begins, that frees its seats.
    pub(super) fn forget(&mut self, machine: MachineId) {
        if self.desk.door.peers.remove(&machine).is_some_and(|it| it.standing == Standing::Admitted)
        {
            self.change_room(|room| {
                if !room.has_begun {
                    room.charter.terms.unseat(machine);
                }
            });
        }
    }

    /// A second has passed.
    pub(super) fn mind_the_door(&mut self) {
        let mut silent = Vec::new();
        for (&machine, peer) in &mut self.desk.door.peers {
            peer.allow(EACH_SECOND);
            if let Standing::Silent(seconds) = &mut peer.standing {
                *seconds += 1;
                silent.extend((*seconds > TIME_FOR_HELLO).then_some(machine));
            }
        }
        silent.into_iter().for_each(|machine| self.hang_up(machine));
    }
}
