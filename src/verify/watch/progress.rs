//! Whether the turn can be ended. A player may mortgage and redeem for ever, so what matters is
//! not that it must end but that a way out always exists. One is looked for, and played.

use std::collections::{HashSet, VecDeque};

use super::invariants::TURN_CAN_END;
use super::{MAX_AUTOMATIC_STEPS, Subject, Violation, without_panic};
use crate::game::machine::Input;
use crate::game::prompt::harmless;
use crate::game::{Action, Event, Game};

/// Harmless actions end a turn sooner than this, unless cards keep giving throws.
const MAX_HARMLESS: usize = 40;
/// More positions than any turn of a model has.
const MAX_POSITIONS: usize = 100_000;

pub(in crate::verify) fn ends_the_turn(event: Event) -> bool {
    matches!(event, Event::TurnBegan(_) | Event::Ended(_))
}

pub(in crate::verify) fn expect_a_way_out(
    subject: &dyn Subject,
    start: &Game,
) -> Result<(), Violation> {
    let mut game = start.clone();
    for _ in 0..MAX_HARMLESS {
        let Some(waiting) = game.view().waiting() else { return Ok(()) };
        let action = without_panic(|| harmless(game.view(), waiting))?;
        if leads_out(subject, &mut game, action) {
            return Ok(());
        }
    }
    let (mut seen, mut queue) = (HashSet::new(), VecDeque::from([start.clone()]));
    while let Some(game) = queue.pop_front().filter(|_| seen.len() < MAX_POSITIONS) {
        for action in game.view().legal_actions() {
            let mut next = game.clone();
            if leads_out(subject, &mut next, action) {
                return Ok(());
            }
            queue.extend(seen.insert(next.clone()).then_some(next));
        }
    }
    Err(Violation::new(TURN_CAN_END, "from here, no actions lead out of it"))
}

/// Plays an action. Any other fault counts as a way out, to be named when the search gets to it.
fn leads_out(subject: &dyn Subject, game: &mut Game, action: Action) -> bool {
    let Some(waiting) = game.view().waiting() else { return true };
    let mut input = Input::Act(waiting.seat, action);
    for _ in 0..MAX_AUTOMATIC_STEPS {
        let step = without_panic(|| subject.step(game, input));
        if step.map_or(true, |step| step.events().any(ends_the_turn)) {
            return true;
        } else if game.is_at_rest() {
            return false;
        }
        input = Input::Continue;
    }
    true
}
