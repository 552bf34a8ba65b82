//! Everything about a game that outlasts any one state of the machine.

use serde::{Deserialize, Serialize};

use super::cards::Cards;
use super::estate::Estate;
use super::ledger::Ledger;
use super::seat::PerSeat;
use super::{Options, Seat, SeatSet, Token};
use crate::edition::SquareId;

/// The machine's shared storage. It is fixed in size and holds no text and no statistics, so
/// that it is cheap to clone and the model checker can tell when it has seen it before.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub(super) options: Options,
    pub(super) seated: SeatSet,
    pub(super) in_game: SeatSet,
    pub(super) lapped: SeatSet,
    pub(super) computers: SeatSet,
    /// Who gives up their next turn for a card (CARD-10).
    pub(super) missing: SeatSet,
    pub(super) players: PerSeat<Player>,
    pub(super) ledger: Ledger,
    pub(super) estate: Estate,
    pub(super) cards: Cards,
    /// Whose turn it is.
    pub(super) mover: Seat,
    pub(super) turn: TurnSoFar,
    pub(super) round: RoundSoFar,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Player {
    pub token: Token,
    pub at: SquareId,
    /// The turns still to be given up in jail (JAIL-4), or the tries left there (HOUSE-8).
    pub turns_to_miss: u8,
}

/// What the rules count in a turn. Leaving the `Turn` state clears it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct TurnSoFar {
    /// Doubles in a row, up to the latest throw. While it is not zero, another throw is due.
    pub doubles: u8,
    pub offers: u8,
    pub asked_to_retire: bool,
    pub extra: ExtraThrows,
}

/// What a turn counts only where cards give throws (CARD-10).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct ExtraThrows {
    /// The throws that cards have given, and that are still to be made.
    pub owed: u8,
    /// The turn's doubles before those in a row, which count towards the third too (MOVE-3).
    pub earlier_doubles: u8,
}

impl ExtraThrows {
    pub fn is_none(&self) -> bool {
        *self == Self::default()
    }
}

impl TurnSoFar {
    /// Whether a double or a card has earned a throw that is yet to be made (MOVE-2, CARD-10).
    #[inline(always)]
    pub fn throw_is_due(self) -> bool {
        self.doubles | self.extra.owed != 0
    }
}

/// What the rules count in a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct RoundSoFar {
    /// From 1. It moves only under a round limit, or no position would ever come round again.
    pub number: u32,
    /// Whether anybody has thrown or missed a turn in it (END-2).
    pub begun: bool,
    /// Whether time has run out, so that it is the last.
    pub time_is_up: bool,
}

/// The double that jails (MOVE-3).
pub(super) const JAILING_DOUBLE: u8 = 3;
/// The turns given up by staying in jail (JAIL-4).
pub(super) const SENTENCE: u8 = 2;
/// The throws that a prisoner has for a double (HOUSE-8).
pub(super) const TRIES: u8 = 3;
/// The most counters to one offer (TRADE-5).
pub(super) const MAX_COUNTERS: u8 = 3;
/// The most offers in a turn (TRADE-1).
pub(super) const MAX_OFFERS: u8 = 3;
pub(super) use crate::edition::MAX_DRAWS;

impl Position {
    /// Where the token of the player whose turn it is stands.
    #[inline]
    pub(super) fn here(&self) -> SquareId {
        self.players[self.mover].at
    }

    #[inline]
    pub(super) fn is_jailed(&self, seat: Seat) -> bool {
        self.players[seat].turns_to_miss > 0
    }

    /// The players in the game, but for the one whose turn it is.
    #[inline]
    pub(super) fn others(&self) -> SeatSet {
        self.in_game.without(self.mover)
    }

    pub(super) fn seat_of(&self, token: Token) -> Option<Seat> {
        self.seated.iter().find(|&seat| self.players[seat].token == token)
    }
}
