//! All that has happened at a table, found by playing its history again.

use super::Table;
use crate::edition::{Money, SquareId};
use crate::game::{Event, Game, Seat, Taking, Takings};

/// Each event and its round, the earliest first.
#[derive(Clone, Debug, Default)]
pub(crate) struct Chronicle(Vec<(u32, Event)>);

/// A rent, and when it was paid.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rent {
    pub round: u32,
    pub visitor: Seat,
    pub owner: Seat,
    pub square: SquareId,
    pub amount: Money,
}

impl Chronicle {
    /// It stops where a history from before a change to the rules no longer makes sense.
    pub fn of(table: &Table) -> Self {
        let Ok(mut game) = Game::restore(table.view().edition().clone(), table.history().opening())
        else {
            return Self::default();
        };
        let (mut all, mut events) = (Vec::new(), Vec::new());
        for entry in table.history().entries() {
            if !entry.input.input(game.view()).is_ok_and(|it| game.apply(&it, &mut events).is_ok())
            {
                break;
            }
            all.extend(events.drain(..).map(|event| (entry.round, event)));
        }
        Self(all)
    }

    pub fn events(&self) -> impl DoubleEndedIterator<Item = (u32, Event)> + Clone {
        self.0.iter().copied()
    }

    pub fn rents(&self) -> impl Iterator<Item = Rent> {
        let mut takings = Takings::default();
        self.events().filter_map(move |(round, event)| {
            let Taking { visitor, owner, square, amount } = takings.follow(event)?;
            Some(Rent { round, visitor, owner, square, amount })
        })
    }

    /// What has happened since a player last gave up the dice, or else since the start.
    pub fn since_last_turn(&self, seat: Seat) -> Self {
        let is_a_throw =
            |(_, event): &(_, Event)| matches!(*event, Event::Threw(it, _) if it == seat);
        let own = self.0.iter().rposition(is_a_throw);
        let later = own.map_or(&self.0[..], |own| &self.0[own..]).iter().copied();
        let passes =
            |(_, event): &(_, Event)| own.is_none() || matches!(event, Event::TurnBegan(_));
        Self(later.skip_while(|event| !passes(event)).collect())
    }
}
