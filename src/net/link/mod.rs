//! A machine's part in a game, with its sockets, its clock, its save and its computers. The
//! window and the commands both play through one of these.

mod computers;
mod driver;

use std::path::PathBuf;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

pub(crate) use computers::Cast;
use computers::Computers;
use driver::Driver;

use super::board::Play;
use super::key::{Digest, Identity};
use super::minutes::{Minutes, Question};
use super::protocol::{Input, Node, Stage, Visit};
use super::terms::{Charter, Place, Terms};
use super::wire::{Duty, Event, Invitation, Reach, Wire};
use crate::dice::Seed;
use crate::table::save::Autosave;

pub(crate) enum Part {
    Host(Terms),
    Resume(Minutes),
    Join { invitation: Invitation, names: Vec<String>, watches: bool, minutes: Option<Minutes> },
}

pub(crate) struct Setting {
    pub identity: Identity,
    pub reach: Reach,
    /// The words by which a host's game is listed nearby, if it is to be.
    pub listing: Option<String>,
    pub cast: Cast,
    pub autosave: Option<Autosave<Minutes>>,
    /// The least time that a host leaves between actions, and that a computer waits before one.
    pub pace: Duration,
    pub computers_pause: Duration,
    /// Called, on another thread, whenever the status may have changed.
    pub wake: Box<dyn Fn() + Send>,
}

/// How things stand.
pub(crate) struct Status {
    pub node: Node,
    /// A host's, once it knows its address.
    pub invitation: Option<Invitation>,
    /// Why the network cannot be used.
    pub failure: Option<String>,
    /// Where the game saves itself, and why it does not, if that fails.
    pub file: Option<PathBuf>,
    pub unsaved: Option<String>,
    /// The latest thing that the players should be told.
    pub warning: Option<String>,
    /// Since when the game could have gone on, and has not.
    pub still_since: Instant,
}

impl Status {
    pub fn has_ended(&self) -> bool {
        self.failure.is_some() || self.node.stage() == Stage::Ended
    }

    /// Why it has ended before the game did.
    pub fn why_stopped(&self) -> Option<String> {
        self.failure.clone().or(self.node.ending().map(ToString::to_string))
    }
}

fn locked(status: &Mutex<Status>) -> MutexGuard<'_, Status> {
    status.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The way to tell a link what the people at this machine want.
#[derive(Clone)]
pub(crate) struct Orders {
    sender: Sender<Event>,
    /// How many answers are on their way.
    unread: Arc<AtomicUsize>,
}

impl Orders {
    pub fn give(&self, input: Input) {
        self.unread.fetch_add(usize::from(matches!(input, Input::Intend(_))), Ordering::SeqCst);
        // One that comes after the end has nothing left to change.
        let _ = self.sender.send(Event::Order(Box::new(input)));
    }
}

/// What a screen needs, to keep up with the game.
pub(crate) struct News {
    pub plays: Vec<Play>,
    /// The question, if it is for a person at this machine and no answer is on its way.
    pub question: Option<Question>,
    pub time_left: Option<Duration>,
    pub is_host: bool,
    /// The seats that people play here.
    pub places: Vec<Place>,
}

/// Dropping it leaves the game, once that is saved.
pub(crate) struct Link {
    status: Arc<Mutex<Status>>,
    orders: Orders,
    thread: Option<JoinHandle<()>>,
}

impl Link {
    pub fn open(part: Part, setting: Setting) -> Result<Self, String> {
        let Setting { identity, reach, listing, cast, autosave, pace, computers_pause, wake } =
            setting;
        let mut node = Node::new(identity.clone());
        let (input, duty) = match part {
            Part::Host(terms) => {
                terms.check()?;
                let serial = Digest::of(&[Seed::from_system(), Seed::from_system()]);
                (
                    Input::Host(Box::new(Charter { terms, host: node.me(), serial })),
                    Duty::Listen(listing),
                )
            }
            Part::Resume(minutes) => (Input::Resume(Box::new(minutes)), Duty::Listen(listing)),
            Part::Join { invitation, .. } if invitation.host() == node.me() => {
                return Err("the invitation is this machine's own: a second player on one \
                    computer needs a data folder of their own, in TYCOON_HOME"
                    .to_owned());
            }
            Part::Join { invitation, names, watches, minutes } => {
                let (host, pass) = (invitation.host(), invitation.pass);
                let visit = Visit { host, pass, names, watches, minutes };
                (Input::Join(Box::new(visit)), Duty::Dial(invitation.address))
            }
        };
        // Nobody is connected yet, so there is nothing to send.
        node.take(input);
        let pass = node.room().map(|room| identity.pass_for(&room.charter));
        let (sender, events) = mpsc::channel();
        let wire = Wire::open(identity, reach, duty, sender.clone())?;
        let orders = Orders { sender, unread: Arc::default() };
        let (invitation, failure, file, unsaved, warning) = Default::default();
        let status = Arc::new(Mutex::new(Status {
            node,
            invitation,
            failure,
            file,
            unsaved,
            warning,
            still_since: Instant::now(),
        }));
        let driver = Driver {
            status: status.clone(),
            unread: orders.unread.clone(),
            wake,
            computers: Computers::new(cast),
            autosave,
            pass,
            pace,
            computers_pause,
            outlets: Default::default(),
            seen: None,
            rests_until: Instant::now(),
            deferred: Default::default(),
        };
        let thread = thread::spawn(move || {
            driver.run(&events);
            // The connections end only once all that holds a way into them has gone.
            drop(events);
            drop(wire);
        });
        Ok(Self { status, orders, thread: Some(thread) })
    }

    /// The game waits while this is held.
    pub fn status(&self) -> MutexGuard<'_, Status> {
        locked(&self.status)
    }

    pub fn order(&self, input: Input) {
        self.orders.give(input);
    }

    pub fn orders(&self) -> Orders {
        self.orders.clone()
    }

    /// What has happened after so many plays, by a status that is in hand.
    pub fn news(&self, Status { node, .. }: &Status, shown: usize) -> Option<News> {
        let minutes = node.minutes()?;
        let places = Vec::from_iter(minutes.charter().terms.seats_of(node.me()));
        let is_for_a_person = minutes.asked().is_some_and(|(place, _)| places.contains(&place));
        let is_settled = self.orders.unread.load(Ordering::SeqCst) == 0;
        Some(News {
            plays: minutes.plays().get(shown..)?.to_vec(),
            question: node.question().filter(|_| is_for_a_person && is_settled),
            time_left: minutes.time_left(),
            is_host: node.is_host(),
            places,
        })
    }

    /// Leaves, unless it has ended, and waits for the save and the last messages.
    pub fn close(&mut self) {
        self.order(Input::Leave);
        self.thread.take().map(JoinHandle::join);
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        self.close();
    }
}
