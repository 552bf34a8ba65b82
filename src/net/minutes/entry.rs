//! What the minutes are made of. These types are the stored format and the spoken one.

use serde::{Deserialize, Serialize};

use crate::game::{Action, Token};
use crate::net::key::{Digest, MachineId, Secret, Signature};
use crate::net::terms::Place;
use crate::notation::Spelled;

/// Something that one machine does.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Deed {
    /// Commits to its share of the next draw.
    Pledge(Digest),
    /// Gives that share, and commits to the one after.
    Reveal {
        share: Secret,
        next: Digest,
    },
    /// Asks for the dice to be thrown.
    Throw,
    /// Any other action that is made in the open.
    Act(Move),
    /// Commits to a bid, in pounds, or with 0 to a pass.
    Seal {
        lock: Digest,
        masked: u64,
    },
    Open(Place, Secret),

    /// The host's: the agreed time is up.
    TimeUp,
    /// The host's: whoever is asked is out of time, and the harmless action is taken.
    Hurry,
    /// The host's: the table goes on without a machine, and a computer plays its seats.
    Away(MachineId),
    /// The host's: that machine takes its seats again.
    Back(MachineId),
    /// Anybody's: it is the host from here on, and the table goes on without these.
    Host {
        without: Vec<MachineId>,
    },
}

impl Deed {
    /// Whether it is for a host to do, and so never arrives from a guest.
    pub fn is_a_ruling(&self) -> bool {
        matches!(
            self,
            Self::TimeUp | Self::Hurry | Self::Away(_) | Self::Back(_) | Self::Host { .. }
        )
    }
}

/// An action, in the notation: `boot buy`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub(crate) struct Move(pub Token, pub Action);

impl TryFrom<String> for Move {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        match text.parse::<Spelled>().map_err(|misspelling| misspelling.to_string())? {
            Spelled::Act(token, action) => Ok(Self(token, action)),
            Spelled::TimeUp | Spelled::HandOver(..) => Err("it is no player's action".to_owned()),
        }
    }
}

impl From<Move> for String {
    fn from(Move(token, action): Move) -> Self {
        Spelled::Act(token, action).to_string()
    }
}

/// A deed, signed together with all the minutes that its maker had seen.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub by: MachineId,
    /// How many entries that was.
    pub seen: usize,
    pub deed: Deed,
    pub signature: Signature,
}

/// An entry, and the digest of the minutes and the game once it is made.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Line {
    #[serde(flatten)]
    pub entry: Entry,
    pub digest: Digest,
}

/// A place in one game's minutes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Mark {
    pub length: usize,
    pub digest: Digest,
}

/// Why an entry cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Objection {
    /// An honest machine can do this, when messages cross or come twice.
    #[error("it comes too late")]
    Late,
    #[error("it is not that machine's to make, or not now")]
    OutOfTurn,
    #[error("that machine left in the middle of a draw, and may only watch")]
    Barred,
    #[error("its signature is false")]
    Forged,
    #[error("the rules refuse it: {0}")]
    Illegal(crate::game::Refusal),
    #[error("the game after it is not the same here")]
    Differs,
    #[error("a game has at most {} entries", crate::text::grouped(super::MAX_ENTRIES))]
    TooLong,
}
