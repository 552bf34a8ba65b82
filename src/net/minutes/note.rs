//! What everybody is told about a machine. Each works it out from its own copy of the minutes.

use super::Minutes;
use crate::net::key::MachineId;
use crate::net::terms::Place;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Note {
    /// It signed a secret that does not fit its commitment.
    Lied(MachineId),
    /// The table went on without its share of a draw, and drew afresh.
    WithheldShare(MachineId),
    /// The table went on without its sealed bid.
    WithheldBid(MachineId),
    /// It sealed a bid that the rules refuse.
    FalseBid(Place),
    Away(MachineId),
    /// It left as a host who could have seen the draw in hand.
    Barred(MachineId),
    Back(MachineId),
    Hosts(MachineId),
    Hurried(Place),
}

impl Note {
    /// Whether it could be cheating.
    pub fn is_grave(self) -> bool {
        match self {
            Self::Lied(_)
            | Self::WithheldShare(_)
            | Self::WithheldBid(_)
            | Self::FalseBid(_)
            | Self::Barred(_) => true,
            Self::Away(_) | Self::Back(_) | Self::Hosts(_) | Self::Hurried(_) => false,
        }
    }
}

impl Minutes {
    /// `Ada and Max`, or what a machine is called when it has no seat.
    pub fn name_of(&self, machine: MachineId) -> String {
        let seatless = if machine == self.charter.host { "The first host" } else { "A watcher" };
        self.charter.terms.names_at(machine).unwrap_or_else(|| seatless.to_owned())
    }

    /// The notes that are not among those `told`, which they then are.
    pub fn untold(&self, told: &mut Vec<Note>) -> &[Note] {
        let same = told.iter().zip(&self.notes).take_while(|(old, new)| old == new).count();
        told.clone_from(&self.notes);
        &self.notes[same..]
    }

    /// A note, as a sentence.
    pub fn tell(&self, note: Note) -> String {
        let seat = |place: Place| self.charter.terms.chairs[place.0].name.clone();
        let of = |machine| self.name_of(machine);
        let (who, what) = match note {
            Note::Lied(it) => (of(it), "revealed a number that does not fit their commitment"),
            Note::WithheldShare(it) => (of(it), "withheld a share of a draw, so it is made afresh"),
            Note::WithheldBid(it) => (of(it), "withheld a sealed bid, which counts as a pass"),
            Note::FalseBid(it) => (seat(it), "sealed an illegal bid, which counts as a pass"),
            Note::Away(it) if self.charter.terms.names_at(it).is_none() => (of(it), "left"),
            Note::Away(it) => (of(it), "left, and a computer stands in"),
            Note::Barred(it) => (of(it), "could have seen that draw, and so may only watch"),
            Note::Back(it) => (of(it), "came back"),
            Note::Hosts(it) => (of(it), "took the game up as its host"),
            Note::Hurried(it) => (seat(it), "ran out of time"),
        };
        format!("{who} {what}.")
    }
}
