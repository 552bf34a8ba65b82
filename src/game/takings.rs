//! Which payments are rent. Every figure of rent is counted from here.

use super::{Account, Event, Payment, Purpose, Seat};
use crate::edition::{Money, SquareId};

/// Money that a visitor handed over for landing on a property.
pub(crate) struct Taking {
    pub visitor: Seat,
    pub owner: Seat,
    pub square: SquareId,
    pub amount: Money,
}

/// Picks the rents out of a run of events, which must begin where an action does.
#[derive(Default)]
pub(crate) struct Takings {
    /// Where a token has landed, unless it has since drawn a card, whose bills are not rent.
    landed: Option<SquareId>,
}

impl Takings {
    /// Follows the next event, and gives the rent if it is one.
    #[inline(always)]
    pub fn follow(&mut self, event: Event) -> Option<Taking> {
        if let Event::Moved { to, .. } = event {
            self.landed = Some(to);
        } else if let Event::Drew(..) = event {
            self.landed = None;
        }
        let Event::Paid(Payment { from, to, amount, purpose }) = event else { return None };
        let square = if let Purpose::Rent(square) = purpose {
            square
        } else {
            // All that a ruined visitor has is the last rent that they pay (DEBT-3).
            self.landed.filter(|_| purpose == Purpose::Bankruptcy)?
        };
        let (Account::Player(visitor), Account::Player(owner)) = (from, to) else { return None };
        Some(Taking { visitor, owner, square, amount })
    }
}
