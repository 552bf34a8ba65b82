//! What shows that a rule is kept: a scenario played through, or a trial where no script could.

use statechart::{Coverage, Statechart};

use crate::Rule;
use crate::game::{Game, Tycoon};
use crate::notation::scenario::{BuiltIn, Run, Statement};
use crate::notation::{Scenario, ScenarioError};
use crate::table::Narrator;

/// One demonstration of some rules, as it went just now.
#[derive(Clone, Debug, Default)]
pub(super) struct Evidence {
    /// Unique among all evidence, and fit for a link.
    pub name: &'static str,
    pub title: String,
    pub rules: Vec<Rule>,
    /// Whether it is a trial, and not a scenario.
    pub is_trial: bool,
    pub steps: Vec<Told>,
    /// What went wrong, if anything did.
    pub failure: Option<String>,
    /// The transitions of its game's chart that it took.
    pub coverage: Coverage,
}

/// One step of a demonstration, for a reader.
#[derive(Clone, Debug, Default)]
pub(crate) struct Told {
    /// What was set up, done or expected.
    pub statement: String,
    /// The author's remark on it.
    pub comment: String,
    /// What the game made of it.
    pub result: String,
    /// The game after it, for a picture.
    pub game: Option<Game>,
}

impl Told {
    /// The lines of a scenario that has just been started, as far as it passes.
    pub fn of(scenario: &Scenario, run: Run) -> Vec<Self> {
        let mut evidence = Evidence::default();
        // The line that fails is left out, with all after it.
        let _ = evidence.tell(scenario, run);
        evidence.steps
    }
}

impl Evidence {
    pub fn of_scenario(built_in: BuiltIn) -> Self {
        let mut evidence = Self { name: built_in.name, ..Self::default() };
        evidence.failure = evidence.play(built_in).err().map(|error| error.to_string());
        evidence
    }

    fn play(&mut self, built_in: BuiltIn) -> Result<(), ScenarioError> {
        let scenario = built_in.scenario()?;
        (self.title, self.rules) = (scenario.title.clone(), scenario.rules.clone());
        self.tell(&scenario, built_in.start()?)
    }

    fn tell(&mut self, scenario: &Scenario, mut run: Run) -> Result<(), ScenarioError> {
        let told = |statement: String| Told { statement, ..Told::default() };
        let mut table = scenario.clone();
        (table.title, table.rules, table.script) = Default::default();
        self.steps.extend(table.to_string().lines().map(|line| told(line.to_owned())));

        for line in &scenario.script {
            // The opening position goes with the last line that sets it up.
            if let Some(last) = self.steps.last_mut()
                && !matches!(line.statement, Statement::Given(_))
            {
                last.game = Some(run.game().clone());
            }
            let result = match line.statement {
                Statement::Given(_) => String::new(),
                _ => self.advance(&mut run, &line.statement)?,
            };
            let comment = line.comment.clone();
            self.steps.push(Told { comment, result, ..told(line.statement.to_string()) });
        }
        if let Some(last) = self.steps.last_mut() {
            last.game = Some(run.game().clone());
        }
        Ok(())
    }

    /// Plays one line, and says what came of it.
    fn advance(&mut self, run: &mut Run, statement: &Statement) -> Result<String, ScenarioError> {
        let (mut before, mut events) = (run.game().clone(), Vec::new());
        let number = run.advance(&mut events)?.map_or(0, |line| line.number);
        let view = run.game().view();
        let (Statement::Play(spelled) | Statement::Refuse(spelled, _)) = statement else {
            return Ok("It is so.".to_owned());
        };
        let Ok(input) = spelled.input(view) else { return Ok(String::new()) };
        let steps = Tycoon::steps(&mut before, input);
        match self.coverage.record(&steps).map(|()| steps[0].refusal) {
            Ok(None) => Ok(Narrator::by_tokens(view).paragraph(&events, view)),
            Ok(Some(refusal)) => Ok(format!("Refused: {refusal} ({}).", refusal.rule())),
            Err(mismatch) => Err(ScenarioError::Failed {
                line: number,
                expected: "a step that the chart declares".to_owned(),
                found: format!("that {mismatch}"),
            }),
        }
    }
}
