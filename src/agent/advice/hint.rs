//! What the expert would do in a person's place.

use crate::agent::Expert;
use crate::agent::judgement::Choice;
use crate::agent::judgement::weights::Style;
use crate::game::{Action, View};

/// Advice on one decision.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// A legal action. The numbers of a roll are for the table to replace with its own.
    pub action: Action,
    /// Why, in one sentence. It holds names from the edition, so show it as plain text.
    pub why: String,
}

/// A hint for whoever the game is waiting for; none, once it is over.
///
/// Where the best course takes several actions, such as mortgaging in order to build, this is the
/// first of them, and the next hint is the next.
pub fn hint(view: View<'_>) -> Option<Hint> {
    let Choice(action, reason) = Expert::new(Style::TUNED).choose(view, view.waiting()?);
    Some(Hint { action, why: reason.sentence(view) })
}
