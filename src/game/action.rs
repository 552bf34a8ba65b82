//! What a player can do, and what the game can be waiting for.

use serde::{Deserialize, Serialize};

use super::{Account, Seat, Token};
use crate::dice::Throw;
use crate::edition::{DeckId, Money, SquareId, SquareSet};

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
    /// Make a sealed bid.
    Bid(Money),
    /// Make no bid; in a tie-break, stand on the tied amount.
    Pass,
    /// Pay a card's fine, or the fee to leave jail.
    Pay,
    /// Draw another card in place of paying a fine.
    Draw,
    /// Leave jail with a card.
    UseCard,
    /// Stay in jail for two turns.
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
    /// Offer a trade.
    Trade(Offer),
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

/// Who the game is waiting for, and for what.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Waiting {
    /// Who must act.
    pub seat: Seat,
    /// What they must decide.
    pub prompt: Prompt,
}

/// A question that the game puts to a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Prompt {
    /// Throw the dice.
    Roll,
    /// Buy this property, or decline (BUY-1).
    Offer(SquareId),
    /// Bid or pass (AUCTION-2).
    #[non_exhaustive]
    Bid {
        /// The property.
        square: SquareId,
        /// The least bid allowed.
        min: Money,
        /// The greatest.
        max: Money,
        /// Whether this is the second bid after a tie at `min` (AUCTION-4).
        tie_break: bool,
    },
    /// Pay a fine or draw a card (CARD-6).
    #[non_exhaustive]
    Choice {
        /// The fine.
        fine: Money,
        /// The deck to draw from.
        deck: DeckId,
    },
    /// Raise funds until a bill is covered (DEBT-2).
    #[non_exhaustive]
    Debt {
        /// The whole bill.
        owed: Money,
        /// Who it is owed to.
        creditor: Account,
    },
    /// Pay, use a card or stay (JAIL-1).
    Jail,
    /// Build, trade and raise funds at will, then end (BUILD-1).
    Manage,
    /// Accept or reject an offer from the player whose turn it is (TRADE-1).
    Trade(Offer),
    /// Agree or not that the player whose turn it is may retire (END-4).
    Vote,
}

impl Prompt {
    /// Every prompt's word.
    pub(crate) const WORDS: [&str; 9] =
        ["roll", "offer", "bid", "choice", "debt", "jail", "manage", "trade", "vote"];

    /// Its word in scenarios and in the bot protocol.
    pub const fn word(self) -> &'static str {
        match self {
            Self::Roll => "roll",
            Self::Offer(_) => "offer",
            Self::Bid { .. } => "bid",
            Self::Choice { .. } => "choice",
            Self::Debt { .. } => "debt",
            Self::Jail => "jail",
            Self::Manage => "manage",
            Self::Trade(_) => "trade",
            Self::Vote => "vote",
        }
    }

    /// Whether the player may demolish, mortgage and sell before answering (FUNDS-1).
    pub(crate) const fn allows_raising_funds(self) -> bool {
        matches!(self, Self::Offer(_) | Self::Debt { .. } | Self::Jail | Self::Manage)
    }
}
