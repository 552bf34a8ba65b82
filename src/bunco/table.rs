//! A game being played: the machine, with names and seeded dice around it.

use serde::{Deserialize, Serialize};

use super::{Event, Game, Phase, Players, Roll, Sides};
use crate::dice::{Generator, Seed};

/// What the players have chosen to see. Neither choice affects the play (BUNCO-11).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Shown {
    /// Each throw.
    pub rolls: bool,
    /// Everyone's figures after each round.
    pub rounds: bool,
}

/// A game with its players and its dice. The seed fixes every throw.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    players: Players,
    seed: Seed,
    generator: Generator,
    game: Game,
    rolls: Vec<Roll>,
}

impl Table {
    /// A table at which the first player is about to throw.
    pub fn new(players: Players, sides: Sides, seed: Seed) -> Self {
        let game = Game::new(players.count(), sides);
        Self { players, seed, generator: Generator::new(seed), game, rolls: Vec::new() }
    }

    /// Makes the next throw, beginning a round first if one is due, and says what happened.
    /// There is none once the game is over.
    pub fn throw(&mut self) -> Option<Vec<Event>> {
        if self.game.phase() == Phase::Over {
            return None;
        }
        let mut events = self.next_round().unwrap_or_default();
        events.extend(self.game.throw(self.game.sides().throw(&mut self.generator)).ok()?);
        self.rolls.extend(events.iter().filter_map(|event| match event {
            Event::Threw(roll) => Some(roll),
            _ => None,
        }));
        Some(events)
    }

    /// The same, with dice that have been drawn elsewhere.
    #[cfg(feature = "protocol")]
    pub(crate) fn throw_from(&mut self, seed: Seed) -> Option<Vec<Event>> {
        self.generator = Generator::new(seed);
        self.throw()
    }

    /// Begins the next round without throwing, if one is due.
    pub fn next_round(&mut self) -> Option<Vec<Event>> {
        self.game.next_round().ok()
    }

    /// The game as it stands.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Who is playing.
    pub fn players(&self) -> &Players {
        &self.players
    }

    /// The seed of the dice.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// Every throw so far.
    pub fn rolls(&self) -> &[Roll] {
        &self.rolls
    }
}
