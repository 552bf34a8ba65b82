//! What the studio can do to an edition. A change may leave it with faults, which
//! [`Bundle::remarks`] tells of, but never with an id that leads nowhere.

mod cards;
mod groups;
mod history;
mod kinds;
mod layout;
mod names;
mod suggest;
#[cfg(test)]
mod tests;
mod wording;

pub(crate) use cards::{effect_name, effects_like};
pub(crate) use history::History;
pub(crate) use kinds::Kind;
pub(crate) use names::{listed_names, typed_text};

use super::bundle::Bundle;
use super::effect::Need;
use super::{Draft, Flaw, MAX_SQUARES, SquareId, SquareKind, SquareSet};

/// A change, or in words why it was not made.
pub(crate) type Edited<T = ()> = Result<T, String>;

impl Draft {
    /// The squares whose kind passes a test.
    pub(crate) fn those(&self, test: impl Fn(&SquareKind) -> bool) -> SquareSet {
        let ids = (0..MAX_SQUARES).map(SquareId::from_index);
        ids.zip(&self.squares).filter(|(_, it)| test(&it.kind)).map(|(id, _)| id).collect()
    }

    pub(crate) fn streets(&self) -> SquareSet {
        self.those(|kind| Kind::of(kind) == Kind::Street)
    }
}

impl Bundle {
    /// Whether it is such as the studio could have made, and so is safe to go on with.
    pub(crate) fn is_editable(&self) -> bool {
        let draft = &self.draft;
        let leads_somewhere = |mut effect: super::Effect| {
            matches!(effect.need(), Some(Need::Station | Need::Utility)) || draft.can_obey(effect)
        };
        draft.flaws().into_iter().all(|flaw| match flaw {
            Flaw::BoardSize(size) => (layout::FEWEST..=MAX_SQUARES).contains(&size),
            Flaw::CardToNowhere(card) => leads_somewhere(draft.card(card).effect),
            Flaw::NoJail | Flaw::Repeated(_) => true,
            Flaw::NoGo | Flaw::Incomplete(_) | Flaw::EmptyGroup(_) | Flaw::SumTooLarge(_) => false,
            Flaw::TooManyDecks(_) | Flaw::TooManyCards(_) => false,
        })
    }
}
