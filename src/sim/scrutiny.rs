//! The slow extras of a simulated game: checking each step, and writing each action down.

use super::SimulationError;
use crate::game::machine::Input;
use crate::game::{Action, Audit, Breach, Game, Seat, Sink};
use crate::notation::scenario::Statement;
use crate::notation::{Scenario, Spelled};

/// The most actions that are written out, which keeps a scenario within the size that is read.
pub(super) const MAX_SCRIPT: usize = 500_000;

pub(super) struct Scrutiny<'a> {
    number: u64,
    shadow: Option<Shadow>,
    script: Option<&'a mut Scenario>,
}

/// A copy of the game that takes the same actions one step at a time.
struct Shadow {
    game: Game,
    books: Audit,
}

impl<'a> Scrutiny<'a> {
    pub fn new(number: u64, game: &Game, check: bool, script: Option<&'a mut Scenario>) -> Self {
        let shadow = check.then(|| Shadow { game: game.clone(), books: Audit::open(game.view()) });
        Self { number, shadow, script }
    }

    /// Takes in an action, and the game after it.
    pub fn follow(
        &mut self,
        seat: Seat,
        action: Action,
        game: &Game,
    ) -> Result<(), SimulationError> {
        if let Some(shadow) = &mut self.shadow {
            (shadow.catch_up(Input::Act(seat, action), game))
                .map_err(|breach| SimulationError::Broken { game: self.number, breach })?;
        }
        if let Some(scenario) = &mut self.script {
            if scenario.script.len() > MAX_SCRIPT {
                return Err(SimulationError::TooLong);
            }
            scenario.push(Statement::Play(Spelled::Act(game.view().token(seat), action)));
            if game.view().verdict().is_some() {
                scenario.expect_standing(game.view());
            }
        }
        Ok(())
    }
}

impl Shadow {
    fn catch_up(&mut self, mut input: Input, real: &Game) -> Result<(), Breach> {
        loop {
            self.game.step(input).events().for_each(|event| self.books.emit(event));
            self.game.validate()?;
            self.books.check(self.game.view())?;
            if self.game.is_at_rest() {
                return if self.game == *real { Ok(()) } else { Err(Breach::ImpossiblePhase) };
            }
            input = Input::Continue;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::dice::{Generator, Seed, Throw};
    use crate::edition::Edition;
    use crate::game::Setup;

    #[test]
    fn a_game_that_strays_from_its_actions_is_caught() {
        let mut dice = Generator::new(Seed(1));
        let mut game = Game::new(Edition::standard(), &Setup::computers(2), &mut dice).unwrap();
        let mut scrutiny = Scrutiny::new(7, &game, true, None);
        game.act(Seat::First, Action::Roll(Throw::ALL[2]), &mut ()).unwrap();
        let found = scrutiny.follow(Seat::First, Action::Roll(Throw::ALL[4]), &game);
        assert!(matches!(found, Err(SimulationError::Broken { game: 7, .. })), "{found:?}");
    }
}
