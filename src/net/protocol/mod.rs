//! One machine's part in a game. `chart` declares it; `hosting`, `door` and `visiting` have the
//! handlers of its superstates, and this file those of `Offline` and `Online`.

mod chart;
mod door;
mod hosting;
mod visiting;

use std::collections::VecDeque;
use std::sync::Arc;

pub(crate) use chart::Network;
use chart::{Facts, Machine, State};
#[cfg(feature = "gui")]
pub(crate) use door::Standing;
use statechart::Outcome::{Handled, Super, Transition};
use statechart::{Observer, Statechart};

use super::key::{Identity, MachineId, Secret};
use super::message::{Farewell, Message, Remark, Room};
use super::minutes::{Deed, Minutes, Objection, Question};
use super::terms::{Charter, Holder, Place};
use crate::game::Action;

/// How many lines of chat are kept.
const CHAT_KEPT: usize = 200;

type Outcome = statechart::Outcome<State>;

/// What the protocol reacts to.
#[derive(Clone, Debug)]
pub(crate) enum Input {
    Continue,
    Host(Box<Charter>),
    Resume(Box<Minutes>),
    Join(Box<Visit>),
    Leave,
    /// A connection is made.
    Linked(MachineId),
    Lost(MachineId),
    /// A message, or why it is none.
    Heard(MachineId, Result<Message, String>),
    /// A second has passed.
    Tick,
    /// The host begins, or goes on without those who have not come back.
    Start,
    /// The host opens a computer's seat to a guest, or gives an open one to a computer.
    Reseat(Place, Holder),
    Admit(MachineId),
    /// The host goes on without a machine, until it is next connected.
    StandIn(MachineId),
    /// The same, and it will have to be admitted again.
    Remove(MachineId),
    /// The players agree to count worth after this round.
    CallTime,
    Intend(Intent),
    Say(String),
}

/// What the sockets are to do.
#[derive(Clone, Debug)]
pub(crate) enum Output {
    Send(MachineId, Message),
    /// After all that has been sent.
    HangUp(MachineId),
}

/// Whom a guest visits, and with what.
#[derive(Clone, Debug)]
pub(crate) struct Visit {
    pub host: MachineId,
    pub pass: Option<Secret>,
    /// One for each seat that it wants.
    pub names: Vec<String>,
    /// Whether it is content to watch, if no seat is left.
    pub watches: bool,
    /// What it has of the game already.
    pub minutes: Option<Minutes>,
}

/// The answer that this machine means to give to one question, and to no other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Intent {
    pub question: Question,
    pub action: Action,
}

impl Intent {
    /// Asks for the dice, whose numbers are not the asker's to choose.
    pub fn throw(question: Question) -> Self {
        Self { question, action: Action::Roll(crate::dice::Throw::ALL[0]) }
    }
}

/// What a machine is waiting in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Stage {
    Offline,
    Inviting,
    Gathering,
    Ordering,
    Dialling,
    Knocking,
    InLobby,
    CatchingUp,
    Following,
    Ended,
}

/// Why a machine has stopped before the end of the game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Ending {
    #[error("this machine has left the game")]
    Left,
    #[error("the host hung up, as {0}")]
    SentAway(Farewell),
    #[error("the host sent something that this version cannot use: {0}")]
    Unsound(String),
    #[error("the host's game differs from this machine's at entry {0}: {1}")]
    Differs(usize, Objection),
    #[error(
        "the host's game is an earlier or another one than this machine played, from entry {0}"
    )]
    Rewritten(usize),
    #[error("this machine cannot go on as the host: {0}")]
    Unfit(Objection),
}

/// All that a machine knows.
#[derive(Clone, Debug)]
pub(crate) struct Desk {
    identity: Identity,
    room: Option<Arc<Room>>,
    minutes: Option<Minutes>,
    intents: VecDeque<Intent>,
    chat: VecDeque<Remark>,
    /// How many lines of chat there have been.
    said: usize,
    ending: Option<Ending>,
    door: door::Door,
    clocks: hosting::Clocks,
    guest: visiting::Guest,
}

/// The protocol, at one machine.
#[derive(Clone, Debug)]
pub(crate) struct Node {
    desk: Desk,
    state: State,
}

impl Node {
    pub fn new(identity: Identity) -> Self {
        let (room, minutes, intents, chat, ending, door, clocks, guest) = Default::default();
        let desk =
            Desk { identity, room, minutes, intents, chat, said: 0, ending, door, clocks, guest };
        Self { desk, state: State::default() }
    }

    /// Takes an input, and all that follows from it.
    pub fn take(&mut self, input: Input) -> Vec<Output> {
        let mut outputs = Vec::new();
        let _ = Network::run(self, input, |output| outputs.push(output));
        outputs
    }

    pub fn stage(&self) -> Stage {
        Facts::of(self).question().unwrap_or(Stage::Ended)
    }

    pub fn me(&self) -> MachineId {
        self.desk.identity.machine()
    }

    pub fn is_host(&self) -> bool {
        matches!(self.stage(), Stage::Inviting | Stage::Gathering | Stage::Ordering)
    }

    pub fn room(&self) -> Option<&Room> {
        self.desk.room.as_deref()
    }

    pub fn minutes(&self) -> Option<&Minutes> {
        self.desk.minutes.as_ref()
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.desk.ending.as_ref()
    }

    /// The lines of chat after so many, as far as they are kept; and how many there have been.
    pub fn chat_after(&self, count: usize) -> (impl Iterator<Item = &Remark>, usize) {
        let (chat, said) = (&self.desk.chat, self.desk.said);
        (chat.iter().skip((count + chat.len()).saturating_sub(said)), said)
    }

    /// What this machine had that the table went on without, if there was anything.
    pub fn tell_dropped(&self) -> Option<String> {
        let (entries, actions) = Some(self.desk.guest.dropped).filter(|it| it.0 > 0)?;
        Some(format!(
            "A new host went on without this machine, and without the last {entries} of its \
             entries, which held {}.",
            crate::text::counted(actions, "action")
        ))
    }

    /// The question that this machine is to answer, unless it has done so.
    pub fn question(&self) -> Option<Question> {
        let minutes = self.minutes().filter(|it| it.asked().is_some_and(|it| it.1 == self.me()))?;
        let is_playing = matches!(self.stage(), Stage::Ordering | Stage::Following);
        (is_playing && self.desk.intents.is_empty()).then(|| minutes.question())
    }

    /// Whether a machine is this one, or can be reached through the host.
    pub fn is_connected(&self, machine: MachineId) -> bool {
        let room = self.room().filter(|_| self.state != State::Dialling);
        machine == self.me()
            || room.is_some_and(|room| room.company.iter().any(|it| it.0 == machine))
    }

    /// The machines that the game cannot go on without.
    pub fn awaited(&self) -> Vec<MachineId> {
        match self.stage() {
            Stage::Gathering => self.desk.yet_to_gather(),
            _ => self.minutes().map(Minutes::awaited).unwrap_or_default(),
        }
    }
}

#[cfg(test)]
impl Node {
    /// Tells apart any two nodes of one game that could behave differently.
    pub fn fingerprint(&self, hasher: &mut impl std::hash::Hasher) {
        use std::hash::Hash;
        let Desk { room, minutes, intents, door, clocks, guest, .. } = &self.desk;
        (self.state, room.as_ref().map(|it| it.edit), minutes.as_ref().map(Minutes::mark))
            .hash(hasher);
        (intents, door, clocks, guest.connection()).hash(hasher);
    }
}

impl Desk {
    /// What this machine has to enter for its own seats and shares.
    fn own_deed(&self) -> Option<Deed> {
        let minutes = self.minutes.as_ref().filter(|_| self.ending.is_none())?;
        minutes.owed_by(&self.identity).or_else(|| {
            let intent = self.intents.front().filter(|it| it.question == minutes.question())?;
            minutes.deed_for(&self.identity, intent.action)
        })
    }

    /// Drops the answers to questions that are past, and all if the next cannot be given.
    fn review_intents(&mut self) {
        let Some(minutes) = &self.minutes else { return self.intents.clear() };
        self.intents.retain(|intent| intent.question >= minutes.question());
        let is_refused = |intent: &Intent| {
            intent.question > minutes.question()
                || minutes.deed_for(&self.identity, intent.action).is_none()
        };
        if minutes.asked().is_some() && self.intents.front().is_some_and(is_refused) {
            self.intents.clear();
        }
    }

    fn note_remark(&mut self, remark: Remark) {
        self.said += 1;
        self.chat.push_back(remark);
        if self.chat.len() > CHAT_KEPT {
            self.chat.pop_front();
        }
    }
}

impl<O: Observer<Output>> Machine<'_, O> {
    pub fn offline(&mut self, input: &Input) -> Outcome {
        match input {
            Input::Host(charter) => {
                self.open_the_door((**charter).clone(), false);
                Transition(State::Inviting)
            }
            Input::Resume(minutes) => {
                self.open_the_door(minutes.charter().clone(), true);
                self.desk.minutes = Some((**minutes).clone());
                Transition(State::Gathering)
            }
            Input::Join(visit) => {
                let mut visit = (**visit).clone();
                self.desk.minutes = visit.minutes.take();
                self.desk.guest.visit = Some(visit);
                Transition(State::Dialling)
            }
            _ => Super,
        }
    }

    pub fn online(&mut self, input: &Input) -> Outcome {
        match input {
            Input::Intend(intent) => {
                self.desk.intents.push_back(*intent);
                self.desk.review_intents();
                Handled
            }
            Input::Leave => {
                self.desk.ending = Some(Ending::Left);
                Transition(State::Stopped)
            }
            Input::Continue if self.desk.ending.is_some() => Transition(State::Stopped),
            Input::Continue => Transition(State::Finished),
            _ => Super,
        }
    }
}

impl Facts<'_> {
    /// A state waits unless it has a step of its own to take, or `Online` has.
    pub fn rests(self, stage: Stage, has_a_step: bool) -> Option<Stage> {
        (!has_a_step && !self.has_failed() && !self.all_have_the_end()).then_some(stage)
    }

    pub fn has_failed(self) -> bool {
        self.desk.ending.is_some()
    }

    pub fn all_have_the_end(self) -> bool {
        self.desk.minutes.as_ref().is_some_and(Minutes::is_over)
            && match self.state {
                State::Ordering => self.desk.none_lack_the_end(),
                state => *state == State::Following,
            }
    }
}
