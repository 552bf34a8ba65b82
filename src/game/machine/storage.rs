//! The data that lives only as long as a state does.

use serde::{Deserialize, Serialize};

use crate::edition::{CardId, Money, SpecialRent, SquareId};
use crate::game::seat::PerSeat;
use crate::game::{Account, Offer, Purpose, Seat, SeatSet};

/// How far one throw has been played out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Progress {
    /// The sum of the dice, for a utility's rent (RENT-5).
    pub total: u8,
    /// The cards drawn since (CARD-8).
    pub draws: u8,
    /// The rent that the card which moves the token has set (CARD-9).
    pub rent: Option<SpecialRent>,
}

/// An auction of the square that the decliner stands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Lot {
    /// Who bids in this round of bids. In an open auction, who is not out of it.
    pub bidders: SeatSet,
    /// Who among them has yet to. In an open auction, that is all but the standing bidder.
    pub to_ask: SeatSet,
    /// What each stands on. Nothing is a pass, or an open bid that has been beaten.
    pub bids: PerSeat<Money>,
}

/// A sum that must be paid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bill {
    pub debtor: Seat,
    pub creditor: Account,
    pub amount: Money,
    pub charge: Charge,
    /// The players whom the same card has yet to bill or to pay (CARD-4).
    pub queue: SeatSet,
}

/// What a bill is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Charge {
    Tax(SquareId),
    Rent(SquareId),
    Card(CardId),
    /// Leaving jail after a last try, by whose total the token then moves (HOUSE-8).
    #[serde(rename = "jail-fee")]
    JailFee(u8),
}

impl From<Charge> for Purpose {
    #[inline]
    fn from(charge: Charge) -> Self {
        match charge {
            Charge::Tax(square) => Self::Tax(square),
            Charge::Rent(square) => Self::Rent(square),
            Charge::Card(card) => Self::Card(card),
            Charge::JailFee(_) => Self::JailFee,
        }
    }
}

/// An offer, and the counters that follow it (TRADE-5).
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Talks {
    /// Who made the latest terms.
    pub maker: Seat,
    /// Who must answer them.
    pub asked: Seat,
    pub terms: Offer,
    /// The counters so far.
    pub counters: u8,
}

/// Where a rejected retirement goes back to. statig has no history state, so the vote remembers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Resume {
    #[serde(rename = "roll")]
    Rolling,
    #[serde(rename = "manage")]
    Managing,
}
