//! What a player can do.

use serde::{Deserialize, Serialize};

use super::Token;
use crate::dice::Throw;
use crate::edition::{Money, SquareId, SquareSet};

/// One decision of one player. [`notation`](crate::notation) spells and reads it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Action {
    /// Throw the dice. The machine is pure, so their numbers arrive with the action.
    Roll(Throw),
    /// Buy the property on offer.
    Buy,
    /// Turn it down, which sends it to auction.
    Decline,
    /// Make a bid.
    Bid(Money),
    /// Make no bid; in a tie-break, stand on the tied amount; in an open auction, drop out.
    Pass,
    /// Pay a card's fine, or the fee to leave jail.
    Pay,
    /// Draw another card in place of paying a fine.
    Draw,
    /// Leave jail with a card.
    UseCard,
    /// Stay in jail for two turns, or under HOUSE-8 to throw for a double.
    Stay,
    /// Finish with this throw.
    End,
    /// Ask to leave the game.
    Retire,
    /// Agree to a trade or a retirement.
    Accept,
    /// Turn down a trade or a retirement.
    Reject,
    /// Buy one building.
    Build(SquareId),
    /// Sell one building back.
    Demolish(SquareId),
    /// Mortgage a property.
    Mortgage(SquareId),
    /// Lift a mortgage.
    Redeem(SquareId),
    /// Sell a property back to the bank.
    Sell(SquareId),
    /// Offer a trade, or under TRADE-5 counter one.
    Trade(Offer),
}

impl Action {
    /// Whether it only moves a player's own worth between cash and property.
    pub(crate) fn rearranges(self) -> bool {
        use Action::{Build, Demolish, Mortgage, Redeem, Sell};
        matches!(self, Build(_) | Demolish(_) | Mortgage(_) | Redeem(_) | Sell(_))
    }
}

/// A proposed trade, as its maker sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Offer {
    /// Who is asked.
    pub to: Token,
    /// What the maker would hand over.
    pub give: Bundle,
    /// What the maker would get.
    pub take: Bundle,
}

/// One side of a trade.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Bundle {
    /// The properties.
    pub squares: SquareSet,
    /// The cash.
    pub cash: Money,
}

impl Bundle {
    /// These properties and no cash.
    pub fn of(squares: SquareSet) -> Self {
        Self { squares, cash: Money::ZERO }
    }

    /// Whether there is nothing in it.
    pub fn is_empty(self) -> bool {
        self.squares.is_empty() && self.cash.is_zero()
    }
}
