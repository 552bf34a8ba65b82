//! A game as a list of signed entries. Every machine checks each one in the same way and applies
//! it to its own copy of the game, so to read the minutes is to audit them.
//!
//! `admission` says whether an entry may be made, `effect` what it does, and `duty` what a
//! machine has to enter next.

mod admission;
mod duty;
mod effect;
mod entry;
mod note;

use std::sync::Arc;
use std::time::Duration;

pub(crate) use entry::{Deed, Entry, Line, Mark, Move, Objection};
pub(crate) use note::Note;

use super::board::{Board, GameCopy, Play};
use super::key::{Digest, MachineId, Secret};
use super::terms::{Charter, Holder, Place, Rules};
use crate::game::machine::Input;
use crate::game::{Action, Game};

/// Ten times what six machines make in 500 rounds.
const MAX_ENTRIES: usize = 400_000;
/// Mortgaging and redeeming can go on for ever. After so many actions, only a harmless one is taken.
const MAX_BETWEEN_THROWS: usize = 1_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Presence {
    Here,
    Away,
    /// Away for good.
    Barred,
}

/// A machine that has a seat or has been the host. Each has a share in every draw while it is here.
#[derive(Clone, Debug)]
struct Member {
    machine: MachineId,
    presence: Presence,
    pledge: Option<Commitment>,
}

#[derive(Clone, Copy, Debug)]
struct Commitment {
    lock: Digest,
    /// The digest of what its maker had seen, from which it can work the secret out again.
    occasion: Digest,
}

/// What a draw is for.
#[derive(Clone, Copy, Debug)]
enum Chance {
    Deal,
    Throw,
    /// An action that turns up a card for the first time.
    Card(Input),
}

#[derive(Clone, Debug)]
struct Draw {
    chance: Chance,
    shares: Vec<(MachineId, Secret)>,
    /// A host reveals last, and so may know the result before anybody else.
    hosts: Vec<MachineId>,
}

#[derive(Clone, Copy, Debug)]
enum Bid {
    Sealed { by: MachineId, commitment: Commitment, masked: u64 },
    Known(Action),
}

#[derive(Clone, Debug)]
enum Phase {
    /// A seat is asked, unless the game is over.
    Asking,
    Drawing(Draw),
    /// All the bids are sealed, and none could be opened until now.
    Opening,
}

#[derive(Clone, Debug)]
pub(crate) struct Minutes {
    charter: Arc<Charter>,
    first_digest: Digest,
    lines: Vec<Line>,
    host: MachineId,
    members: Vec<Member>,
    board: Board,
    phase: Phase,
    bids: Vec<(Place, Bid)>,
    /// A deed is in time if its maker had seen this many entries.
    since: usize,
    /// Those who have revealed falsely since then.
    liars: Vec<MachineId>,
    question: Question,
    actions_since_a_throw: usize,
    plays: Vec<Play>,
    notes: Vec<Note>,
    /// How long the game has gone on, by the host's word. No digest covers it.
    pub played: Duration,
}

/// The number of a question that is put to a seat.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Question(usize);

impl Question {
    pub fn next(self) -> Self {
        Self(self.0 + 1)
    }
}

impl Minutes {
    /// Empty minutes, unless no game could be played on the terms.
    pub fn new(charter: Charter) -> Result<Self, String> {
        charter.terms.check()?;
        let mut machines = vec![charter.host];
        for chair in &charter.terms.chairs {
            match chair.holder {
                Holder::Open => return Err("a seat is empty".to_owned()),
                Holder::Machine(it) if !machines.contains(&it) => machines.push(it),
                Holder::Machine(_) | Holder::Computer(_) => {}
            }
        }
        let member = |machine| Member { machine, presence: Presence::Here, pledge: None };
        let hosts = vec![charter.host];
        Ok(Self {
            first_digest: Digest::of(&charter),
            lines: Vec::new(),
            host: charter.host,
            members: machines.into_iter().map(member).collect(),
            board: Board::new(&charter.terms, None),
            phase: Phase::Drawing(Draw { chance: Chance::Deal, shares: Vec::new(), hosts }),
            bids: Vec::new(),
            since: 0,
            liars: Vec::new(),
            question: Question::default(),
            actions_since_a_throw: 0,
            plays: Vec::new(),
            notes: Vec::new(),
            played: Duration::ZERO,
            charter: Arc::new(charter),
        })
    }

    /// Makes an entry, whole or not at all.
    pub fn enter(&mut self, entry: Entry) -> Result<(), Objection> {
        self.admit(&entry)?;
        let digest = self.digest_after(&entry);
        self.lines.push(Line { entry, digest });
        Ok(())
    }

    /// Makes an entry that another machine has made, and compares the results.
    pub fn follow(&mut self, line: &Line) -> Result<(), Objection> {
        self.enter(line.entry.clone())?;
        if self.mark().digest == line.digest { Ok(()) } else { Err(Objection::Differs) }
    }

    fn digest_after(&mut self, entry: &Entry) -> Digest {
        self.apply(entry);
        Digest::of(&(self.mark().digest, entry, self.board.digest()))
    }

    /// The minutes as they were with so many entries.
    pub fn up_to(&self, length: usize) -> Self {
        let mut earlier = Self::new((*self.charter).clone()).expect("the terms have been checked");
        for line in &self.lines[..length] {
            earlier.apply(&line.entry);
            earlier.lines.push(line.clone());
        }
        Self { played: self.played, ..earlier }
    }

    pub fn charter(&self) -> &Charter {
        &self.charter
    }

    pub fn lines(&self) -> &[Line] {
        &self.lines
    }

    pub fn plays(&self) -> &[Play] {
        &self.plays
    }

    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    pub fn host(&self) -> MachineId {
        self.host
    }

    pub fn question(&self) -> Question {
        self.question
    }

    pub fn round(&self) -> u32 {
        self.board.round()
    }

    /// Property Tycoon, as whoever is asked may see it.
    pub fn game(&self) -> Option<&Game> {
        self.board.game()
    }

    pub fn copy(&self) -> GameCopy {
        let mut copy = GameCopy::of(&self.charter.terms, &self.plays);
        if let GameCopy::Tycoon(table) = &mut copy {
            table.pass_time(self.played);
        }
        copy
    }

    pub fn time_left(&self) -> Option<Duration> {
        match self.charter.terms.rules {
            Rules::Tycoon { time_limit, .. } => Some(time_limit?.saturating_sub(self.played)),
            Rules::Bunco(_) => None,
        }
    }

    pub fn turn_limit(&self) -> Option<Duration> {
        match self.charter.terms.rules {
            Rules::Tycoon { turn_limit, .. } => turn_limit,
            Rules::Bunco(_) => None,
        }
    }

    pub fn is_over(&self) -> bool {
        self.board.asked().is_none()
    }

    /// The end of the minutes.
    pub fn mark(&self) -> Mark {
        let digest = self.lines.last().map_or(self.first_digest, |line| line.digest);
        Mark { length: self.lines.len(), digest }
    }

    pub fn mark_at(&self, length: usize) -> Option<Mark> {
        let digest = match length.checked_sub(1) {
            Some(last) => self.lines.get(last)?.digest,
            None => self.first_digest,
        };
        Some(Mark { length, digest })
    }

    /// Whether these minutes pass through a place.
    pub fn reach(&self, mark: Mark) -> bool {
        self.mark_at(mark.length) == Some(mark)
    }

    fn presence(&self, machine: MachineId) -> Option<Presence> {
        self.member(machine).map(|member| member.presence)
    }

    fn member(&self, machine: MachineId) -> Option<&Member> {
        self.members.iter().find(|member| member.machine == machine)
    }

    pub fn is_member(&self, machine: MachineId) -> bool {
        self.member(machine).is_some()
    }

    pub fn is_here(&self, machine: MachineId) -> bool {
        self.presence(machine) == Some(Presence::Here)
    }

    pub fn lacks_a_member(&self) -> bool {
        self.here().count() < self.members.len()
    }

    /// Whether it may only watch, and neither play nor host.
    pub fn is_barred(&self, machine: MachineId) -> bool {
        self.presence(machine) == Some(Presence::Barred)
    }

    /// The machines that the table does not go on without.
    pub fn here(&self) -> impl Iterator<Item = MachineId> {
        self.members.iter().filter(|it| it.presence == Presence::Here).map(|it| it.machine)
    }

    /// The seat that is asked, and the machine that is to answer for it.
    pub fn asked(&self) -> Option<(Place, MachineId)> {
        let place = self.board.asked().filter(|_| matches!(self.phase, Phase::Asking))?;
        match self.charter.terms.chairs[place.0].holder {
            Holder::Machine(machine) if self.is_here(machine) => Some((place, machine)),
            Holder::Machine(_) | Holder::Computer(_) | Holder::Open => Some((place, self.host)),
        }
    }
}
