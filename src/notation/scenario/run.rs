//! Playing a scenario, a line at a time.

use std::sync::Arc;

use super::expect::standing;
use super::given::{Stage, locate};
use super::read::not_seated;
use super::{Fault, Line, Scenario, ScenarioError, Spelled, Statement};
use crate::edition::Edition;
use crate::game::machine::Input;
use crate::game::{Event, Game, Sink};

/// A scenario being played.
#[derive(Clone, Debug)]
pub(crate) struct Run {
    scenario: Arc<Scenario>,
    stage: Stage,
    game: Game,
    /// Counted here, as the game counts rounds only under a round limit.
    round: u32,
    /// The place in the script of the next line.
    next: usize,
}

impl Run {
    /// Checks the scenario against the edition, and sets up its opening position.
    pub fn new(scenario: Scenario, edition: Arc<Edition>) -> Result<Self, ScenarioError> {
        for line in &scenario.script {
            if let Statement::Given(fact) | Statement::Expect(fact) = &line.statement {
                locate(fact, &edition).map_err(at(line))?;
            }
        }
        let stage = Stage::new(edition, &scenario.setup);
        let game = stage.game().map_err(|breach| ScenarioError::bad(1, breach))?;
        let mut run = Self { scenario: Arc::new(scenario), stage, game, round: 1, next: 0 };
        run.set_the_stage()?;
        Ok(run)
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    #[cfg(feature = "cli")]
    pub fn round(&self) -> u32 {
        self.round
    }

    /// The line that [`advance`](Self::advance) will play. It is never a `given`.
    pub fn upcoming(&self) -> Option<&Line> {
        self.scenario.script.get(self.next)
    }

    /// Plays the next line and gives it, or gives nothing at the end.
    pub fn advance(&mut self, sink: &mut impl Sink) -> Result<Option<Line>, ScenarioError> {
        let Some(line) = self.upcoming().cloned() else { return Ok(None) };
        let failed = |expected, found| ScenarioError::Failed { line: line.number, expected, found };
        match &line.statement {
            Statement::Play(spelled) => {
                let mut events = Vec::new();
                self.game.apply(&self.input(*spelled).map_err(at(&line))?, &mut events).map_err(
                    |refusal| {
                        let found = format!(
                            "it refused at `{}`: {refusal} ({})",
                            standing(self.game.view()),
                            refusal.rule()
                        );
                        failed(format!("`{spelled}` to be legal"), found)
                    },
                )?;
                self.round +=
                    events.iter().filter(|event| **event == Event::RoundBegan).count() as u32;
                events.into_iter().for_each(|event| sink.emit(event));
            }
            Statement::Refuse(spelled, rule) => {
                let (mut tried, mut events) = (self.game.clone(), Vec::new());
                let outcome = tried.apply(&self.input(*spelled).map_err(at(&line))?, &mut events);
                let found = match outcome {
                    Ok(()) => Some("it legal".to_owned()),
                    Err(_) if tried != self.game || !events.is_empty() => {
                        Some("that it changed the game".to_owned())
                    }
                    Err(refusal) => (rule.is_some_and(|rule| rule != refusal.rule()))
                        .then(|| format!("it refused by {}: {refusal}", refusal.rule())),
                };
                if let Some(found) = found {
                    let by = rule.map(|rule| format!(" by {rule}")).unwrap_or_default();
                    return Err(failed(format!("`{spelled}` to be refused{by}"), found));
                }
            }
            Statement::Expect(fact) => {
                if let Some(found) = fact.contradiction(&self.game, self.round) {
                    return Err(failed(format!("`{fact}`"), found));
                }
            }
            Statement::Given(_) => unreachable!("givens are taken as soon as they come up"),
        }
        self.next += 1;
        self.set_the_stage()?;
        Ok(Some(line))
    }

    fn input(&self, spelled: Spelled) -> Result<Input, Fault> {
        spelled.input(self.game.view()).map_err(not_seated)
    }

    /// Takes the run of `given` lines that comes next, and judges the position after the last.
    fn set_the_stage(&mut self) -> Result<(), ScenarioError> {
        let mut last = None;
        while let Some(line @ Line { statement: Statement::Given(fact), .. }) =
            self.scenario.script.get(self.next)
        {
            self.stage.set(fact).map_err(at(line))?;
            last = Some(line.number);
            self.next += 1;
        }
        if let Some(line) = last {
            self.game = self.stage.game().map_err(|breach| {
                ScenarioError::bad(line, format!("the given position breaks a rule: {breach}"))
            })?;
            self.round = self.stage.round();
        }
        Ok(())
    }
}

fn at(line: &Line) -> impl Fn(Fault) -> ScenarioError {
    |Fault(cause)| ScenarioError::bad(line.number, cause)
}
