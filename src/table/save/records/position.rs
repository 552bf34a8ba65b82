//! A position, with its players named by token.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

use super::waiting::{CardRecord, Seating, Waiting};
use super::{Cause, ensure};
use crate::edition::{Money, SquareId, SquareSet};
use crate::game::snapshot::PlayerRecord;
use crate::game::snapshot::Version;
use crate::game::{Bidders, Buildings, Control, Options, Snapshot, Token, Trading};

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Position {
    #[serde(flatten)]
    waiting: Waiting,
    turn: Token,
    doubles: u8,
    offers: u8,
    asked_to_retire: bool,
    round: u32,
    round_begun: bool,
    time_is_up: bool,
    trading: Trading,
    bidding: Bidders,
    rounds: Option<NonZeroU32>,
    parking: Money,
    players: Vec<Player>,
    buildings: Vec<(SquareId, Buildings)>,
    mortgaged: SquareSet,
    /// Each deck, top first, by the cards' places in sheet order.
    decks: Vec<Vec<u8>>,
}

#[derive(Debug, Serialize, Deserialize)]
struct Player {
    token: Token,
    computer: bool,
    cash: Money,
    at: SquareId,
    lapped: bool,
    jailed: u8,
    out: bool,
    owns: SquareSet,
    holds: Vec<CardRecord>,
}

/// More cash than any game can reach, yet far from where a sum would overflow.
const MAX_CASH: Money = Money::new(1 << 60);

impl Position {
    pub fn of(snapshot: &Snapshot) -> Self {
        let Snapshot {
            version: _,
            options: Options { trading, bidders, rounds },
            players,
            buildings,
            mortgaged,
            decks,
            parking,
            turn,
            doubles,
            offers,
            asked_to_retire,
            round,
            round_begun,
            time_is_up,
            waiting,
        } = snapshot.clone();
        let seating = Seating(players.iter().map(|player| player.token).collect());
        Self {
            waiting: Waiting::of(waiting, &seating),
            turn: seating.token(turn),
            doubles,
            offers,
            asked_to_retire,
            round,
            round_begun,
            time_is_up,
            trading,
            bidding: bidders,
            rounds,
            parking,
            players: players.into_iter().map(Player::from).collect(),
            buildings,
            mortgaged,
            decks,
        }
    }

    pub fn snapshot(self) -> Result<Snapshot, Cause> {
        let mut sums = self.players.iter().map(|player| player.cash).chain([self.parking]);
        ensure(sums.all(|sum| sum <= MAX_CASH), "no game has that much cash")?;
        let seating = Seating(self.players.iter().map(|player| player.token).collect());
        Ok(Snapshot {
            version: Version::LATEST,
            options: Options { trading: self.trading, bidders: self.bidding, rounds: self.rounds },
            players: self.players.into_iter().map(PlayerRecord::from).collect(),
            buildings: self.buildings,
            mortgaged: self.mortgaged,
            decks: self.decks,
            parking: self.parking,
            turn: seating.seat(self.turn)?,
            doubles: self.doubles,
            offers: self.offers,
            asked_to_retire: self.asked_to_retire,
            round: self.round,
            round_begun: self.round_begun,
            time_is_up: self.time_is_up,
            waiting: self.waiting.phase(&seating)?,
        })
    }
}

impl From<PlayerRecord> for Player {
    fn from(player: PlayerRecord) -> Self {
        let PlayerRecord { token, control, cash, at, lapped, jailed, out, owns, holds } = player;
        let computer = control == Control::Computer;
        let holds = holds.into_iter().map(Into::into).collect();
        Self { token, computer, cash, at, lapped, jailed, out, owns, holds }
    }
}

impl From<Player> for PlayerRecord {
    fn from(player: Player) -> Self {
        let Player { token, computer, cash, at, lapped, jailed, out, owns, holds } = player;
        let control = if computer { Control::Computer } else { Control::Person };
        let holds = holds.into_iter().map(Into::into).collect();
        Self { token, control, cash, at, lapped, jailed, out, owns, holds }
    }
}
