//! Agents in their seats, playing one game an action at a time.

use std::fmt;

use super::{Agent, Conduct, Referee};
use crate::dice::{Generator, Seed};
use crate::game::{Action, Event, Game, Seat, Token, View};

/// An agent for each seat of a game. It throws the dice for them, tells them all that the
/// [`Agent`] trait promises, and takes the [harmless](super::harmless) action for one that fails.
///
/// ```
/// use property_tycoon::agent::{AgentKind, Lineup};
/// use property_tycoon::dice::{Generator, Seed};
/// use property_tycoon::edition::Edition;
/// use property_tycoon::game::{Game, Setup};
///
/// let (mut setup, mut dice) = (Setup::computers(2), Generator::new(Seed(1)));
/// setup.options.rounds = Some(20.try_into()?);
/// let mut game = Game::new(Edition::standard(), &setup, &mut dice)?;
/// let mut lineup = Lineup::new(game.view(), Seed(1), |_| AgentKind::Steady.create());
/// while let Some(played) = lineup.play(&mut game, &mut dice) {
///     println!("{played}");
/// }
/// assert!(game.view().verdict().is_some());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Lineup {
    /// In seat order.
    agents: Vec<Box<dyn Agent>>,
    referee: Referee,
}

/// An action that a [`Lineup`] took. `Display` gives it as a line of a scenario: `boot roll 3 4`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Played {
    /// Whose it was.
    pub token: Token,
    /// What was done.
    pub action: Action,
    /// What came of it.
    pub events: Vec<Event>,
    /// Why the harmless action was taken in place of the agent's own, if it was.
    pub fault: Option<String>,
}

impl Lineup {
    /// Seats the agent that `cast` gives for each seat. Their own chance comes from the seed.
    pub fn new(view: View<'_>, seed: Seed, mut cast: impl FnMut(Seat) -> Box<dyn Agent>) -> Self {
        let seated = |seat: Seat| {
            let mut agent = cast(seat);
            agent.begin(view, seat, seed.part(seat.index() as u64));
            agent
        };
        Self { agents: view.seats().iter().map(seated).collect(), referee: Referee::default() }
    }

    /// A seat's agent, as for its [`memory`](Agent::memory) when the game is saved.
    pub fn agent(&mut self, seat: Seat) -> Option<&mut dyn Agent> {
        Some(self.agents.get_mut(seat.index())?.as_mut())
    }

    /// Takes the next action. There is none once the game is over, or for a seat with no agent.
    pub fn play(&mut self, game: &mut Game, dice: &mut Generator) -> Option<Played> {
        let waiting = game.view().waiting()?;
        let (agent, mut events) = (self.agents.get_mut(waiting.seat.index())?, Vec::new());
        let (action, conduct) = self.referee.play(game, waiting, &mut **agent, dice, &mut events);
        let fault = (conduct == Conduct::Fault)
            .then(|| agent.trouble().unwrap_or_else(|| Referee::USUAL_FAULT.to_owned()));
        super::tell(&mut self.agents, game.view(), &events);
        Some(Played { token: game.view().token(waiting.seat), action, events, fault })
    }
}

impl fmt::Debug for Lineup {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Lineup").field("seats", &self.agents.len()).finish_non_exhaustive()
    }
}

impl fmt::Display for Played {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.token, self.action)
    }
}
