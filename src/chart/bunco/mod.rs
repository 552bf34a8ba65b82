//! Bunco's chart, and the real machine held against it.

#[cfg(test)]
mod conformance;
mod declaration;
mod layout;

use std::sync::LazyLock;

use super::{Chart, Charted, Coverage, Mismatch, Seen, Spec, TransitionIx, source_files};
use crate::bunco::machine::Input;
use crate::bunco::step::{StateId, Step};
use crate::bunco::{Event, Game, Refusal};

pub(crate) static SPEC: LazyLock<Spec<Game>> = LazyLock::new(|| {
    let mut spec = Spec::new("Bunco", source_files!["src/bunco/machine.rs"]);
    declaration::states(&mut spec);
    declaration::transitions(&mut spec);
    layout::declare(&mut spec);
    spec
});

impl Chart {
    /// The chart of Bunco's machine.
    pub fn bunco() -> &'static Self {
        SPEC.chart()
    }
}

/// An [`Input`] without its data.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trigger {
    Throw,
    NextRound,
    Continue,
}

impl Charted for Game {
    type State = StateId;
    type Trigger = Trigger;
    type Input = Input;

    fn leaf(&self) -> StateId {
        Game::leaf(self)
    }

    fn trigger(&self, input: &Input) -> Option<Trigger> {
        Some(match input {
            Input::Throw(_) => Trigger::Throw,
            Input::NextRound => Trigger::NextRound,
            Input::Continue => Trigger::Continue,
        })
    }

    fn word(trigger: Trigger) -> Option<&'static str> {
        match trigger {
            Trigger::Throw => Some("throw"),
            Trigger::NextRound => Some("next-round"),
            Trigger::Continue => None,
        }
    }
}

/// Takes one step of the real machine, and gives the declared transition that it took: none, if
/// the input was refused.
pub(crate) fn step(
    game: &mut Game,
    input: Input,
) -> Result<(Step, Option<TransitionIx>), Mismatch> {
    let enabled = SPEC.enabled(game, &input)?;
    let step = game.step(input);
    let seen = match step.refusal {
        Some(_) => Seen::Refused,
        None => Seen::Handled { by: step.last_asked(), target: step.last_entered() },
    };
    Ok((step, SPEC.confirm(enabled, seen)?))
}

/// Runs an input to completion, with every step held against the chart and added to `taken`.
pub(crate) fn apply(
    game: &mut Game,
    input: Input,
    taken: &mut Coverage,
) -> Result<Result<Vec<Event>, Refusal>, Mismatch> {
    let (mut events, mut next) = (Vec::new(), Some(input));
    while let Some(input) = next {
        let (step, transition) = step(game, input)?;
        if let Some(refusal) = step.refusal {
            return Ok(Err(refusal));
        }
        events.extend(step.events());
        *taken |= transition.into_iter().collect();
        next = (!game.is_at_rest()).then_some(Input::Continue);
    }
    Ok(Ok(events))
}
