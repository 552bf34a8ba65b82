//! Property Tycoon's chart, and the real machine held against it.

#[cfg(test)]
mod conformance;
mod guards;
mod layout;
mod states;
mod transitions;
mod trigger;

use std::sync::LazyLock;

pub(crate) use trigger::Trigger;

use super::{Chart, Coverage, Mismatch, Seen, Spec, TransitionIx, source_files};
use crate::game::machine::{Input, StateId, Trace};
use crate::game::{Game, Happening, Refusal, Sink, Step};

pub(crate) static SPEC: LazyLock<Spec<Game>> = LazyLock::new(|| {
    let mut spec = Spec::new(
        "Property Tycoon",
        source_files![
            "src/game/machine/auction.rs",
            "src/game/machine/consulting.rs",
            "src/game/machine/playing.rs",
            "src/game/machine/raising_funds.rs",
            "src/game/machine/resolving.rs",
            "src/game/machine/settling.rs",
            "src/game/machine/turn.rs",
        ],
    );
    states::declare(&mut spec);
    transitions::declare(&mut spec);
    layout::declare(&mut spec);
    spec
});

impl Chart {
    /// The chart of Property Tycoon's machine.
    pub fn tycoon() -> &'static Self {
        SPEC.chart()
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
    let taken = SPEC.confirm(enabled, seen(&step))?;
    Ok((step, taken))
}

/// [`Game::apply`], with every step held against the chart and added to `taken`.
pub(crate) fn apply(
    game: &mut Game,
    mut input: Input,
    sink: &mut impl Sink,
    taken: &mut Coverage,
) -> Result<Result<(), Refusal>, Mismatch> {
    loop {
        let (step, transition) = step(game, input)?;
        step.events().for_each(|event| sink.emit(event));
        *taken |= transition.into_iter().collect();
        if step.refusal.is_some() || game.is_at_rest() {
            return Ok(step.refusal.map_or(Ok(()), Err));
        }
        input = Input::Continue;
    }
}

fn seen(step: &Step) -> Seen<StateId> {
    if step.refusal.is_some() {
        return Seen::Refused;
    }
    let (mut by, mut target) = (step.source, None);
    for happening in &step.happenings {
        match *happening {
            Happening::Trace(Trace::Asked(state)) => by = state,
            Happening::Trace(Trace::Entered(state)) => target = Some(state),
            _ => {}
        }
    }
    Seen::Handled { by, target }
}
