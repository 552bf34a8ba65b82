//! A position, with its players named by token.

use std::num::NonZeroU32;

use serde::{Deserialize, Serialize};

use super::waiting::{CardRecord, Seating, Waiting};
use super::{Cause, ensure};
use crate::edition::{Money, SquareId, SquareSet};
use crate::game::snapshot::Version;
use crate::game::snapshot::{ExtraThrows, PlayerRecord};
use crate::game::{Bidders, Buildings, Control, Options, Snapshot, Token, Trading};

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Position {
    #[serde(flatten)]
    waiting: Waiting,
    turn: Token,
    doubles: u8,
    #[serde(default, skip_serializing_if = "ExtraThrows::is_none")]
    extra_throws: ExtraThrows,
    offers: u8,
    asked_to_retire: bool,
    round: u32,
    round_begun: bool,
    time_is_up: bool,
    #[serde(flatten)]
    first_options: Option<FirstOptions>,
    /// Stands in place of `first_options` when they cannot say it all. A release that has only
    /// those then refuses the file, and does not play on by other rules.
    #[serde(skip_serializing_if = "Option::is_none")]
    options: Option<Options>,
    parking: Money,
    players: Vec<Player>,
    buildings: Vec<(SquareId, Buildings)>,
    mortgaged: SquareSet,
    /// Each deck, top first, by the cards' places in sheet order.
    decks: Vec<Vec<u8>>,
}

/// The three options that the format began with.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct FirstOptions {
    trading: Trading,
    bidding: Bidders,
    rounds: Option<NonZeroU32>,
}

impl FirstOptions {
    fn of(options: Options) -> Option<Self> {
        let Options { trading, bidders, rounds, .. } = options;
        Some(Self { trading, bidding: bidders, rounds }).filter(|first| first.options() == options)
    }

    fn options(self) -> Options {
        let Self { trading, bidding, rounds } = self;
        Options { trading, bidders: bidding, rounds, ..Options::default() }
    }
}

#[derive(Debug, Serialize, Deserialize)]
struct Player {
    token: Token,
    computer: bool,
    cash: Money,
    at: SquareId,
    lapped: bool,
    jailed: u8,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    misses: bool,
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
            options,
            players,
            buildings,
            mortgaged,
            decks,
            parking,
            turn,
            doubles,
            extra_throws,
            offers,
            asked_to_retire,
            round,
            round_begun,
            time_is_up,
            waiting,
        } = snapshot.clone();
        let seating = Seating(players.iter().map(|player| player.token).collect());
        let first_options = FirstOptions::of(options);
        Self {
            waiting: Waiting::of(waiting, &seating),
            turn: seating.token(turn),
            doubles,
            extra_throws,
            offers,
            asked_to_retire,
            round,
            round_begun,
            time_is_up,
            first_options,
            options: first_options.is_none().then_some(options),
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
        let options = self.first_options.map(FirstOptions::options).xor(self.options);
        Ok(Snapshot {
            version: Version::LATEST,
            options: options
                .ok_or("its options are missing, repeated or unknown to this version")?,
            players: self.players.into_iter().map(PlayerRecord::from).collect(),
            buildings: self.buildings,
            mortgaged: self.mortgaged,
            decks: self.decks,
            parking: self.parking,
            turn: seating.seat(self.turn)?,
            doubles: self.doubles,
            extra_throws: self.extra_throws,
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
        let PlayerRecord { token, control, cash, at, lapped, jailed, misses, out, owns, holds } =
            player;
        let computer = control == Control::Computer;
        let holds = holds.into_iter().map(Into::into).collect();
        Self { token, computer, cash, at, lapped, jailed, misses, out, owns, holds }
    }
}

impl From<Player> for PlayerRecord {
    fn from(player: Player) -> Self {
        let Player { token, computer, cash, at, lapped, jailed, misses, out, owns, holds } = player;
        let control = if computer { Control::Computer } else { Control::Person };
        let holds = holds.into_iter().map(Into::into).collect();
        Self { token, control, cash, at, lapped, jailed, misses, out, owns, holds }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::edition::Edition;
    use crate::game::{Setting, Setup};

    fn written(setup: &Setup) -> String {
        let opening = Snapshot::opening(&Edition::standard(), setup);
        serde_json::to_string(&Position::of(&opening)).unwrap()
    }

    fn options_in(text: &str) -> Result<Options, Cause> {
        Ok(serde_json::from_str::<Position>(text)?.snapshot()?.options)
    }

    #[test]
    fn every_setting_is_kept() {
        for setting in Setting::all() {
            let mut setup = Setup::computers(2);
            setup.options.set(setting);
            assert_eq!(options_in(&written(&setup)).unwrap(), setup.options, "{setting}");
        }
    }

    #[test]
    fn an_unknown_option_is_refused_and_not_dropped() {
        const FIRST: &str = r#""trading":"off","bidding":"all","rounds":null"#;
        let with = |fields: &str| options_in(&written(&Setup::computers(2)).replace(FIRST, fields));
        assert_eq!(with(r#""options":{"bidders":"others"}"#).unwrap().bidders, Bidders::Others);
        for (fields, cause) in [
            (r#""options":{"gravity":"off"}"#, "unknown field `gravity`"),
            (r#""trading":"gifts","bidding":"all""#, "unknown to this version"),
            (r#""trading":"off","bidding":"all","options":{}"#, "repeated"),
        ] {
            let message = with(fields).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
    }
}
