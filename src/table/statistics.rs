//! The figures that a table keeps for its charts. None of them affects play.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Beat;
use crate::edition::{Money, SquareId};
use crate::game::{Event, PerSeat, Taking, Takings, View};

/// Worth over time, rent, and the dice.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Statistics {
    /// Everybody's worth at the start of each round, and at the end of the game.
    pub worth: Vec<PerSeat<Money>>,
    pub rent_paid: PerSeat<Money>,
    pub rent_earned: PerSeat<Money>,
    pub rent_by_square: BTreeMap<SquareId, Money>,
    /// How often the dice came to 2, to 3, and so on to 12.
    pub totals: [u32; 11],
}

impl Statistics {
    pub(super) fn new(view: View<'_>) -> Self {
        Self { worth: vec![Self::worth_now(view)], ..Self::default() }
    }

    pub fn worth_now(view: View<'_>) -> PerSeat<Money> {
        let mut worth = PerSeat::default();
        view.seats().iter().for_each(|seat| worth[seat] = view.worth(seat).total());
        worth
    }

    /// The property that has earned the most rent, if any has earned some.
    pub fn best_property(&self) -> Option<(SquareId, Money)> {
        let earners = self.rent_by_square.iter().map(|(&square, &rent)| (square, rent));
        earners.filter(|(_, rent)| !rent.is_zero()).max_by_key(|&(_, rent)| rent)
    }

    /// Counts all that one input led to.
    pub(super) fn note(&mut self, beats: &[Beat]) {
        let mut takings = Takings::default();
        for beat in beats {
            for event in beat.step.events() {
                if let Some(Taking { visitor, owner, square, amount }) = takings.follow(event) {
                    self.rent_paid[visitor] += amount;
                    self.rent_earned[owner] += amount;
                    *self.rent_by_square.entry(square).or_default() += amount;
                } else if let Event::Threw(_, throw) = event {
                    let count = &mut self.totals[usize::from(throw.total()) - 2];
                    *count = count.saturating_add(1);
                } else if let Event::RoundBegan | Event::Ended(_) = event {
                    self.worth.push(Self::worth_now(beat.game.view()));
                }
            }
        }
    }
}
