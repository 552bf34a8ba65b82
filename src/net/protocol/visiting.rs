//! `Visiting`: a guest checks all that the host sends, and proposes its own entries.

use std::sync::Arc;

use statechart::Observer;
use statechart::Outcome::{Handled, Super, Transition};

use super::chart::{Facts, Machine, State};
use super::hosting::lines_from;
use super::{Desk, Ending, Input, Outcome, Output, Visit};
use crate::net::board::Play;
use crate::net::message::{Message, Remark, Room, tidy_line};
use crate::net::minutes::{Deed, Entry, Line, Mark, Minutes};

#[derive(Clone, Debug, Default)]
pub(super) struct Guest {
    pub visit: Option<Visit>,
    /// How many entries it had that the table went on without, and how many actions.
    pub dropped: (usize, usize),
    /// The rest is about the present connection: whether the host has sent its room,
    is_let_in: bool,
    /// how many of this machine's lines the host is known to share, and how many it has,
    agreed: Option<usize>,
    total: usize,
    /// and the entry that is on its way.
    proposed: Option<Entry>,
}

#[cfg(test)]
impl Guest {
    pub fn connection(&self) -> impl std::hash::Hash {
        (self.is_let_in, self.agreed, self.total, &self.proposed)
    }
}

impl Desk {
    /// A guest signs only for the machine that its minutes name as the host.
    fn next_proposal(&self) -> Option<Deed> {
        let (minutes, visit) = (self.minutes.as_ref()?, self.guest.visit.as_ref()?);
        let is_waiting = self.guest.proposed.as_ref().is_some_and(|it| minutes.is_pending(it));
        self.own_deed().filter(|_| minutes.host() == visit.host && !is_waiting)
    }

    fn take_room(&mut self, room: &Arc<Room>) -> Result<(), Ending> {
        if self.guest.is_let_in && self.room.as_ref().is_some_and(|known| known.edit >= room.edit) {
            return Ok(());
        }
        room.charter.terms.check().map_err(Ending::Unsound)?;
        let is_the_same = self.minutes.as_ref().is_some_and(|it| *it.charter() == room.charter);
        if !room.has_begun || !is_the_same {
            // Minutes that were brought along may be of another game. Those played here may not.
            if self.minutes.is_some() && self.room.is_some() {
                return Err(Ending::Rewritten(0));
            }
            let minutes = room.has_begun.then(|| Minutes::new(room.charter.clone()));
            self.minutes = minutes.transpose().map_err(Ending::Unsound)?;
        }
        let mut room = room.clone();
        Arc::make_mut(&mut room).company.iter_mut().for_each(|it| it.1 = tidy_line(&it.1));
        (self.room, self.guest.is_let_in) = (Some(room), true);
        Ok(())
    }

    fn take_line(&mut self, place: usize, line: &Line) -> Result<(), Ending> {
        let Some(minutes) = &mut self.minutes else { return Ok(()) };
        let differs = |objection| Ending::Differs(place + 1, objection);
        match minutes.lines().get(place) {
            None => minutes.follow(line).map_err(differs),
            Some(own) if own == line => Ok(()),
            // What this machine has seen gives way only to a new host who went on without it.
            Some(_) => {
                let mut other = minutes.up_to(place);
                let is_a_new_start = matches!(line.entry.deed, Deed::Host { .. })
                    && other.follow(line).is_ok()
                    && !other.is_here(self.identity.machine());
                if !is_a_new_start {
                    return Err(Ending::Rewritten(place + 1));
                }
                let actions = |it: &Minutes| it.plays().iter().map(Play::actions).sum::<usize>();
                self.guest.dropped.0 += minutes.lines().len() - place;
                self.guest.dropped.1 += actions(minutes).saturating_sub(actions(&other));
                *minutes = other;
                self.intents.clear();
                Ok(())
            }
        }
    }
}

impl<O: Observer<Output>> Machine<'_, O> {
    fn send(&mut self, message: Message) {
        if let Some(host) = self.desk.guest.visit.as_ref().map(|visit| visit.host) {
            self.emit(Output::Send(host, message));
        }
    }

    pub fn dialling(&mut self, input: &Input) -> Outcome {
        if let Input::Linked(_) = input { Transition(State::Knocking) } else { Super }
    }

    pub fn enter_connected(&mut self) {
        let Guest { visit, dropped, .. } = std::mem::take(&mut self.desk.guest);
        self.desk.guest = Guest { visit, dropped, ..Guest::default() };
    }

    pub fn connected(&mut self, input: &Input) -> Outcome {
        match input {
            Input::Lost(_) => return Transition(State::Dialling),
            Input::Heard(_, heard) => {
                let message = heard.as_ref().map_err(|cause| Ending::Unsound(cause.clone()));
                self.desk.ending = message.and_then(|message| self.hear_host(message)).err();
                if let Some(why @ (Ending::Differs(..) | Ending::Rewritten(_))) = &self.desk.ending
                {
                    self.send(Message::Say(tidy_line(&format!("My game has stopped, as {why}."))));
                }
            }
            Input::Say(text) if self.desk.guest.is_let_in => {
                self.send(Message::Say(tidy_line(text)))
            }
            Input::Say(_) => {}
            Input::Tick if self.desk.guest.is_let_in => {
                self.report();
                let minutes = self.desk.minutes.as_ref();
                let proposed = self.desk.guest.proposed.clone();
                let pending = proposed.filter(|it| minutes.is_some_and(|all| all.is_pending(it)));
                pending.into_iter().for_each(|entry| self.send(Message::Propose(entry)));
            }
            Input::Tick => self.greet(),
            _ => return Super,
        }
        Handled
    }

    pub fn greet(&mut self) {
        if let Some(Visit { pass, names, watches, .. }) = self.desk.guest.visit.clone() {
            self.send(Message::Hello { pass, names, watches });
        }
    }

    pub fn knocking(&mut self, input: &Input) -> Outcome {
        let is_due = matches!(input, Input::Continue) && self.desk.guest.is_let_in;
        if is_due { Transition(State::InLobby) } else { Super }
    }

    pub fn in_lobby(&mut self, input: &Input) -> Outcome {
        let is_due = matches!(input, Input::Continue) && self.desk.minutes.is_some();
        if is_due { Transition(State::CatchingUp) } else { Super }
    }

    pub fn report(&mut self) {
        let room = self.desk.room.as_ref().map(|room| room.edit).unwrap_or_default();
        let mark = self.desk.minutes.as_ref().and_then(|minutes| {
            minutes.mark_at(self.desk.guest.agreed.unwrap_or(minutes.lines().len()))
        });
        self.send(Message::Have { room, mark });
    }

    pub fn catching_up(&mut self, input: &Input) -> Outcome {
        let length = self.desk.minutes.as_ref().map(|minutes| minutes.lines().len());
        let is_level = self.desk.guest.agreed == length && length == Some(self.desk.guest.total);
        if matches!(input, Input::Continue) && is_level {
            Transition(State::Following)
        } else {
            Super
        }
    }

    pub fn following(&mut self, input: &Input) -> Outcome {
        let deed = matches!(input, Input::Continue).then(|| self.desk.next_proposal()).flatten();
        let (Some(deed), Some(minutes)) = (deed, &self.desk.minutes) else { return Super };
        let entry = minutes.signed(&self.desk.identity, deed);
        match minutes.allows(entry.by, &entry.deed) {
            Ok(()) => self.send(Message::Propose(entry.clone())),
            Err(objection) => self.desk.ending = Some(Ending::Differs(entry.seen + 1, objection)),
        }
        self.desk.guest.proposed = Some(entry);
        Transition(State::Following)
    }

    fn hear_host(&mut self, message: &Message) -> Result<(), Ending> {
        match message {
            Message::Room(room) => self.desk.take_room(room)?,
            &Message::Bye(why) => return Err(Ending::SentAway(why)),
            Message::Said(Remark { who, text }) => {
                self.desk.note_remark(Remark { who: tidy_line(who), text: tidy_line(text) });
            }
            Message::Want(_) | Message::Lines { .. } if !self.desk.guest.is_let_in => {}
            &Message::Want(mark) => self.hand_over_lines(mark),
            &Message::Lines { after, ref lines, total, played } => {
                self.desk.minutes.iter_mut().for_each(|minutes| minutes.played = played);
                self.take_lines(after, lines, total)?;
            }
            Message::Hello { .. }
            | Message::Have { .. }
            | Message::Propose(_)
            | Message::Say(_) => {
                return Err(Ending::Unsound("it is a guest's message".to_owned()));
            }
        }
        Ok(())
    }

    fn hand_over_lines(&mut self, mark: Mark) {
        match self.desk.minutes.as_ref().filter(|minutes| minutes.reach(mark)) {
            Some(minutes) => self.send(lines_from(minutes, mark.length).0),
            None => self.desk.guest.agreed = self.desk.guest.agreed.or(Some(0)),
        }
        self.report();
    }

    fn take_lines(&mut self, after: Mark, lines: &[Line], total: usize) -> Result<(), Ending> {
        let length = |desk: &Desk| desk.minutes.as_ref().map_or(0, |it| it.lines().len());
        let (before, from) = (self.desk.guest.agreed, after.length);
        if !self.desk.minutes.as_ref().is_some_and(|minutes| minutes.reach(after)) {
            // The next report mends the gap. One for each stray message would multiply them.
            return Ok(());
        }
        (from..).zip(lines).try_for_each(|(place, line)| self.desk.take_line(place, line))?;
        self.desk.review_intents();
        let agreed = before.unwrap_or_default().max(from + lines.len());
        (self.desk.guest.agreed, self.desk.guest.total) =
            (Some(agreed), self.desk.guest.total.max(total));
        if agreed == self.desk.guest.total && agreed < length(self.desk) {
            return Err(Ending::Rewritten(agreed + 1));
        }
        let is_over = self.desk.minutes.as_ref().is_some_and(Minutes::is_over);
        if before != Some(agreed) && (agreed < total || is_over) {
            self.report();
        }
        Ok(())
    }
}

impl Facts<'_> {
    pub fn is_let_in(self) -> bool {
        self.desk.guest.is_let_in
    }

    pub fn game_has_begun(self) -> bool {
        self.desk.room.as_ref().is_some_and(|room| room.has_begun)
    }

    pub fn is_in_step(self) -> bool {
        let Guest { agreed, total, .. } = self.desk.guest;
        agreed == Some(total)
            && self.desk.minutes.as_ref().is_some_and(|it| it.lines().len() == total)
    }

    pub fn has_an_entry_to_propose(self) -> bool {
        self.desk.next_proposal().is_some()
    }
}
