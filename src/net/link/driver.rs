//! The protocol's thread: it gives the statechart its inputs, and does what that emits.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::Receiver;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use super::computers::{Asked, Computers};
use super::{Status, locked};
use crate::net::board::Play;
use crate::net::key::{MachineId, Secret};
use crate::net::message::{Message, VERSION};
use crate::net::minutes::{Mark, Minutes};
use crate::net::protocol::{Input, Output};
use crate::net::wire::{Event, Invitation, Outlet, Serial};
use crate::table::save::Autosave;

const TICK: Duration = Duration::from_secs(1);

pub(super) struct Driver {
    pub status: Arc<Mutex<Status>>,
    pub unread: Arc<AtomicUsize>,
    pub wake: Box<dyn Fn() + Send>,
    pub computers: Computers,
    pub autosave: Option<Autosave<Minutes>>,
    /// A host's, for its invitation.
    pub pass: Option<Secret>,
    pub pace: Duration,
    pub computers_pause: Duration,
    pub outlets: BTreeMap<MachineId, (Serial, Outlet)>,
    /// The minutes when they were last looked at, and how many plays they had.
    pub seen: Option<(Mark, usize)>,
    /// When the pace allows the next action, and each guest's proposal that waits for that.
    pub rests_until: Instant,
    pub deferred: BTreeMap<MachineId, Message>,
}

impl Driver {
    pub fn run(mut self, events: &Receiver<Event>) {
        let mut next_tick = Instant::now() + TICK;
        while !locked(&self.status).has_ended() {
            let asked = self.computers.asked(&locked(&self.status).node);
            let answer_at = asked.as_ref().map(|_| self.rests_until + self.computers_pause);
            let due_at = if self.deferred.is_empty() { answer_at } else { Some(self.rests_until) };
            let until = due_at.map_or(next_tick, |at| at.min(next_tick));
            match events.recv_timeout(until.saturating_duration_since(Instant::now())) {
                Ok(event) => self.react(event),
                Err(_) if due_at.is_some_and(|at| at <= Instant::now()) => self.go_on(asked),
                Err(_) => {}
            }
            if Instant::now() >= next_tick {
                // After a long sleep, as of a laptop, the seconds that were missed are not counted.
                next_tick = (next_tick + TICK).max(Instant::now());
                self.give(Input::Tick);
                self.look_at_the_save();
            }
        }
        if let Some(autosave) = self.autosave.as_mut().filter(|_| self.seen.is_some()) {
            locked(&self.status).node.minutes().inspect(|minutes| autosave.save(minutes));
            autosave.receipt().wait();
        }
        self.look_at_the_save();
        (self.wake)();
    }

    fn go_on(&mut self, asked: Option<Asked>) {
        if let Some((machine, proposal)) = self.deferred.pop_first() {
            self.give(Input::Heard(machine, Ok(proposal)));
        } else if let Some(asked) = asked {
            let (intent, fault) = self.computers.answer(asked);
            fault.into_iter().for_each(|fault| self.warn(fault));
            self.give(Input::Intend(intent));
        }
    }

    fn react(&mut self, event: Event) {
        let is_live = |machine, serial| self.outlets.get(&machine).is_some_and(|it| it.0 == serial);
        match event {
            Event::Order(input) => {
                let answers = usize::from(matches!(*input, Input::Intend(_)));
                self.give(*input);
                self.unread.fetch_sub(answers, Ordering::SeqCst);
            }
            Event::Linked(machine, serial, outlet) => {
                if self.outlets.insert(machine, (serial, outlet)).is_some() {
                    self.give(Input::Lost(machine));
                }
                self.give(Input::Linked(machine));
            }
            Event::Heard(machine, serial, message, _permit) if is_live(machine, serial) => {
                match *message {
                    Ok(proposal @ Message::Propose(_)) if Instant::now() < self.rests_until => {
                        self.deferred.insert(machine, proposal);
                    }
                    heard => self.give(Input::Heard(machine, heard)),
                }
            }
            Event::Lost(machine, serial) if is_live(machine, serial) => self.lose(machine),
            Event::Heard(..) | Event::Lost(..) => {}
            Event::Address(address) => {
                locked(&self.status).invitation = Some(Invitation { address, pass: self.pass });
            }
            Event::Failed(cause) => locked(&self.status).failure = Some(cause),
            Event::OtherVersion(version) => {
                let clash = format!(
                    "version {version} of the protocol, and this one version {VERSION}: \
                     the older Property Tycoon needs updating"
                );
                match self.pass {
                    Some(_) => self.warn(format!("A machine cannot join, as it speaks {clash}.")),
                    None => locked(&self.status).failure = Some(format!("the host speaks {clash}")),
                }
            }
        }
        (self.wake)();
    }

    fn lose(&mut self, machine: MachineId) {
        self.outlets.remove(&machine);
        self.give(Input::Lost(machine));
    }

    fn give(&mut self, input: Input) {
        if let Input::Linked(machine) | Input::Lost(machine) = &input {
            self.deferred.remove(machine);
        }
        let outputs = locked(&self.status).node.take(input);
        let mut deaf = Vec::new();
        for output in outputs {
            match output {
                Output::Send(machine, message) => {
                    let outlet = self.outlets.get(&machine);
                    let is_full =
                        outlet.is_some_and(|it| it.1.try_send(message.encoded()).is_err());
                    deaf.extend(is_full.then_some(machine));
                }
                Output::HangUp(machine) => drop(self.outlets.remove(&machine)),
            }
        }
        self.keep_up();
        (self.wake)();
        deaf.dedup();
        deaf.into_iter().for_each(|machine| self.lose(machine));
    }

    /// Saves what is new and tells it to the computers.
    fn keep_up(&mut self) {
        let mut status = locked(&self.status);
        let Some(minutes) = status.node.minutes() else { return };
        let before = self.seen.replace((minutes.mark(), minutes.plays().len()));
        if before == self.seen || status.node.room().is_none() {
            self.seen = before;
            return;
        }
        self.autosave.iter_mut().for_each(|autosave| autosave.save(minutes));
        self.computers.follow(minutes);
        let new = minutes.plays().iter().skip(before.map_or(usize::MAX, |it| it.1));
        let actions = new.map(Play::actions).sum::<usize>() as u32;
        self.rests_until = self.rests_until.max(Instant::now() + self.pace.saturating_mul(actions));
        status.still_since = self.rests_until;
    }

    fn look_at_the_save(&mut self) {
        let trouble = self.autosave.as_ref().and_then(Autosave::trouble);
        let mut status = locked(&self.status);
        status.file = self.autosave.as_ref().and_then(Autosave::file);
        status.unsaved = trouble.map(|trouble| trouble.to_string());
    }

    fn warn(&mut self, warning: String) {
        locked(&self.status).warning = Some(warning);
    }
}
