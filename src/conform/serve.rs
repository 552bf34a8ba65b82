//! Our own machine, at the other end of the protocol.

use std::error::Error;
use std::sync::Arc;

use serde_json::Value;

use super::protocol::{PROTOCOL, Request, Start};

use crate::edition::{CardId, Edition, Money};
use crate::game::machine::Input;
use crate::game::{Control, Event, Game, Setup, Snapshot};
use crate::notation::Spelled;
use crate::notation::position::Position;

type Bad = Box<dyn Error>;

/// The largest sum in a `start` line. It leaves room for any game that follows.
const MOST: Money = Money::new(1_000_000_000_000);

const REFUSED: &str = r#"{"refused":true}"#;

/// Answers the lines of one game after another.
#[derive(Default)]
pub(crate) struct Server {
    game: Option<Game>,
    round: u32,
}

impl Server {
    /// The answer to a line, or what is wrong with the line.
    pub fn answer(&mut self, line: &str) -> Result<String, Bad> {
        self.answer_by(line, |game, input, events| game.apply(&input, events).is_ok())
    }

    /// `play` takes an input, and says whether it was legal.
    pub(super) fn answer_by(
        &mut self,
        line: &str,
        play: impl FnOnce(&mut Game, Input, &mut Vec<Event>) -> bool,
    ) -> Result<String, Bad> {
        let input = match serde_json::from_str::<Request<Value>>(line)? {
            Request::Start(start) => {
                (self.game, self.round) = (Some(Self::set_up(&start)?), start.round);
                None
            }
            Request::Act { player, action } => Some(Spelled::Act(player, action.parse()?)),
            Request::TimeUp => Some(Spelled::TimeUp),
        };
        let game = self.game.as_mut().ok_or("no game has been started")?;
        if let Some(input) = input {
            let mut events = Vec::new();
            if !input.input(game.view()).is_ok_and(|input| play(game, input, &mut events)) {
                return Ok(REFUSED.to_owned());
            }
            let begun = events.iter().filter(|&&event| event == Event::RoundBegan).count();
            self.round = self.round.saturating_add(begun as u32);
        }
        Ok(serde_json::to_string(&Position::of(game.view(), self.round))?)
    }

    fn set_up(start: &Start<Value>) -> Result<Game, Bad> {
        if start.protocol != PROTOCOL {
            return Err(format!("the protocol is {PROTOCOL}, not {}", start.protocol).into());
        }
        let edition = Arc::new(Edition::described(&start.edition)?);
        let sums = start.players.iter().map(|player| player.cash);
        if sums.chain([start.parking]).any(|sum| sum > MOST) {
            return Err(format!("a sum is over the limit of {MOST}").into());
        }
        let control = |computer| if computer { Control::Computer } else { Control::Person };
        let mut setup = Setup::new(start.players.iter().map(|it| (it.token, control(it.computer))));
        for (word, value) in &start.options {
            let value = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            setup.options.set(format!("{word} {value}").parse()?);
        }
        let deck = |slug: &str| {
            let found = edition.decks().find(|(_, deck)| deck.slug() == slug);
            found.map(|(id, _)| id).ok_or_else(|| format!("there is no deck `{slug}`"))
        };
        let mut snapshot = Snapshot::opening(&edition, &setup);
        for (slug, numbers) in &start.decks {
            snapshot.decks[deck(slug)?.index()] =
                numbers.iter().map(|number| number.wrapping_sub(1)).collect();
        }
        for (record, player) in snapshot.players.iter_mut().zip(&start.players) {
            (record.cash, record.at, record.lapped) = (player.cash, player.at, player.lapped);
            (record.jailed, record.out) = (player.jailed, player.out);
            let owned = start.squares.iter().filter(|deed| deed.owner == Some(player.token));
            record.owns = owned.map(|deed| deed.position).collect();
            for held in &player.held {
                record.holds.push(CardId::new(deck(&held.deck)?, held.card.wrapping_sub(1)));
            }
        }
        for deed in &start.squares {
            snapshot.buildings.push((deed.position, deed.buildings));
            snapshot.mortgaged.set(deed.position, deed.mortgaged);
        }
        (snapshot.parking, snapshot.round) = (start.parking, start.round);
        snapshot.turn = super::case::seat_of(&snapshot, start.turn)
            .ok_or_else(|| format!("the {} is not among the players", start.turn))?;
        Ok(super::case::opened(edition, snapshot)?)
    }
}
