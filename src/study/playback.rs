//! A scenario, laid along the timeline of its game.

use std::sync::Arc;

use super::{Cause, Study, Subject, Timeline};
use crate::Rule;
use crate::edition::Edition;
use crate::notation::scenario::{Line, Run, Statement};
use crate::notation::{Scenario, ScenarioError};

#[derive(Clone, Debug)]
pub(crate) struct Script {
    pub title: String,
    pub rules: Vec<Rule>,
    pub lines: Vec<Line>,
    /// For each line that holds, the frame at which it is first seen to. They stop at a failure.
    pub(super) frames: Vec<usize>,
    /// Why the line after those does not hold.
    pub failure: Option<String>,
    last_frame: usize,
}

/// How a line stands at some frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Mark {
    ToCome,
    Passed,
    Failed,
}

impl Script {
    pub fn mark(&self, line: usize, frame: usize) -> Mark {
        match self.frames.get(line) {
            Some(&done) if done <= frame => Mark::Passed,
            None if line == self.frames.len() && frame == self.last_frame => Mark::Failed,
            _ => Mark::ToCome,
        }
    }

    /// The frame at which a line is done, or the last if it never is.
    pub fn frame_of(&self, line: usize) -> usize {
        self.frames.get(line).copied().unwrap_or(self.last_frame)
    }
}

/// Plays a scenario through. One that fails is recorded as far as its failure.
pub(super) fn record(
    scenario: &Scenario,
    edition: Arc<Edition>,
) -> Result<(Script, Timeline), ScenarioError> {
    let mut run = Run::new(scenario.clone(), edition)?;
    let mut timeline = Timeline::of_tokens(run.game().clone(), run.round());
    let (mut frames, mut failure) = (Vec::new(), None);
    for line in &scenario.script {
        if matches!(line.statement, Statement::Given(_)) {
            if run.game() != timeline.latest() {
                timeline = Timeline::of_tokens(run.game().clone(), run.round());
                frames.fill(0);
            }
            frames.push(timeline.last_frame());
            continue;
        }
        let first_step = timeline.last_frame() + 1;
        let done = match line.statement {
            Statement::Play(spelled) | Statement::Refuse(spelled, _) => {
                let input = spelled.input(run.game().view());
                input.into_iter().for_each(|input| timeline.play(Cause::Input(input)));
                first_step
            }
            _ => timeline.last_frame(),
        };
        match run.advance(&mut ()) {
            Ok(_) => frames.push(done),
            Err(failed @ ScenarioError::Failed { .. }) => {
                failure = Some(failed.to_string());
                break;
            }
            Err(bad_input) => return Err(bad_input),
        }
    }
    let Scenario { title, rules, edition, script: lines, .. } = scenario.clone();
    timeline.edition_name = edition.map(|(_, name)| name);
    let last_frame = timeline.last_frame();
    Ok((Script { title, rules, lines, frames, failure, last_frame }, timeline))
}

impl Study {
    pub fn scenario(scenario: &Scenario, edition: Arc<Edition>) -> Result<Self, ScenarioError> {
        let (script, timeline) = record(scenario, edition)?;
        Ok(Self::of(Subject::Scenario(script), timeline))
    }
}
