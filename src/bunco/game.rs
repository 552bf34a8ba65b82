//! The machine, as the rest of the program sees it.

use statechart::Statechart;

use super::chart::{Bunco, Facts, State};
use super::machine::{Input, Position};
use super::{Category, Event, Face, Figures, PlayerCount, Refusal, Seat, Sides, Throw};

/// A game of Bunco. It has no dice of its own, so the same inputs always give the same game.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    pub(super) position: Position,
    pub(crate) state: State,
}

/// What a game is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// A throw.
    Throwing,
    /// The next round. The scores of the last one still stand.
    BetweenRounds,
    /// Nothing.
    Over,
}

impl Game {
    /// A game in which the first seat is to throw for ones (BUNCO-2, BUNCO-8).
    pub fn new(players: PlayerCount, sides: Sides) -> Self {
        let figures = players.seats().map(|_| Figures::default()).collect();
        let position = Position { sides, target: Face::ONE, thrower: Seat::FIRST, figures };
        let mut game = Self { position, state: State::default() };
        Bunco::start(&mut game, ());
        game
    }

    /// Scores a throw for the player who has the dice, and says what came of it.
    pub fn throw(&mut self, throw: Throw) -> Result<Vec<Event>, Refusal> {
        self.run(Input::Throw(throw))
    }

    /// Begins the next round, once this one is won.
    pub fn next_round(&mut self) -> Result<Vec<Event>, Refusal> {
        self.run(Input::NextRound)
    }

    fn run(&mut self, input: Input) -> Result<Vec<Event>, Refusal> {
        let mut events = Vec::new();
        Bunco::run(self, input, |event| events.push(event)).map(|()| events)
    }

    /// What the game is waiting for.
    pub fn phase(&self) -> Phase {
        Facts::of(self).question().unwrap_or(Phase::Over)
    }

    /// The size of the dice, which is also the number of rounds.
    pub fn sides(&self) -> Sides {
        self.position.sides
    }

    /// The latest round's number and target.
    pub fn target(&self) -> Face {
        self.position.target
    }

    /// Who has the dice.
    pub fn thrower(&self) -> Seat {
        self.position.thrower
    }

    /// Each player's figures, in the order of the seats.
    pub fn figures(&self) -> impl Iterator<Item = (Seat, Figures)> {
        PlayerCount::MOST.seats().zip(self.position.figures.iter().copied())
    }

    /// One player's figures. An empty seat's are all zero.
    pub fn figures_of(&self, seat: Seat) -> Figures {
        self.position.figures.get(seat.index()).copied().unwrap_or_default()
    }

    /// Who leads a category, and at the end wins it. Equals share it, and it has no leader while
    /// nobody has scored in it (BUNCO-10).
    pub fn leaders(&self, category: Category) -> Vec<Seat> {
        let best = self.best(category);
        let leading =
            self.figures().filter(|(_, figures)| best > 0 && figures.of(category) == best);
        leading.map(|(seat, _)| seat).collect()
    }

    /// The highest figure in a category.
    pub fn best(&self, category: Category) -> u16 {
        self.figures().map(|(_, figures)| figures.of(category)).max().unwrap_or(0)
    }
}
