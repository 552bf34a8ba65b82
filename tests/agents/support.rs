//! Games played a step at a time, and positions written as scenarios.

use std::num::NonZeroU32;
use std::sync::Arc;

use property_tycoon::agent::{Agent, AgentKind};
use property_tycoon::dice::{Generator, Seed};
use property_tycoon::edition::Edition;
use property_tycoon::game::{Action, Game, Prompt, Seat, Setup, Trading};
use property_tycoon::notation::Scenario;

/// A game with an agent in each seat, and no referee to cover for them.
pub struct Sitting {
    pub game: Game,
    pub agents: Vec<Box<dyn Agent>>,
    pub dice: Generator,
}

impl Sitting {
    pub fn new(edition: Arc<Edition>, setup: &Setup, kinds: &[AgentKind], seed: Seed) -> Self {
        let mut dice = Generator::new(seed);
        let game = Game::new(edition, setup, &mut dice).unwrap();
        Self { agents: seated(&game, kinds, seed), game, dice }
    }

    /// On the standard edition.
    pub fn standard(kinds: &[AgentKind], trading: Trading, rounds: u32, seed: u64) -> Self {
        let mut setup = Setup::computers(kinds.len());
        (setup.options.trading, setup.options.rounds) = (trading, NonZeroU32::new(rounds));
        Self::new(Edition::standard(), &setup, kinds, Seed(seed))
    }

    /// Takes the next action, which must be legal. None, if the game is over.
    pub fn step(&mut self) -> Option<(Seat, Action)> {
        let waiting = self.game.view().waiting()?;
        let action = match waiting.prompt {
            Prompt::Roll => Action::Roll(self.dice.throw()),
            _ => self.agents[waiting.seat.index()].decide(self.game.view(), waiting),
        };
        let mut events = Vec::new();
        assert_eq!(
            self.game.act(waiting.seat, action, &mut events),
            Ok(()),
            "{action} at {waiting:?}"
        );
        self.agents.iter_mut().for_each(|agent| agent.observe(self.game.view(), &events));
        Some((waiting.seat, action))
    }
}

/// New agents, each of which has taken its seat at the game as it stands.
pub fn seated(game: &Game, kinds: &[AgentKind], seed: Seed) -> Vec<Box<dyn Agent>> {
    let seat = |(seat, kind): (Seat, &AgentKind)| {
        let mut agent = kind.create();
        agent.begin(game.view(), seat, seed.part(seat.index() as u64));
        agent
    };
    Seat::ALL.into_iter().zip(kinds).map(seat).collect()
}

/// The game at the end of a scenario, whose statements are parted by semicolons.
pub fn position(statements: &str) -> Game {
    let scenario: Scenario = statements.replace(';', "\n").parse().unwrap();
    scenario.run(Edition::standard()).unwrap()
}

/// What a newly seated agent answers, as the notation spells it, and its reason.
pub fn answer(kind: AgentKind, game: &Game) -> (String, String) {
    let (view, mut agent) = (game.view(), kind.create());
    let waiting = view.waiting().unwrap();
    agent.begin(view, waiting.seat, Seed(1));
    let action = agent.decide(view, waiting);
    (action.to_string(), agent.reason(view).unwrap_or_default())
}
