//! The states, and the data that lives only as long as one of them does.

use serde::{Deserialize, Serialize};

use crate::edition::{CardId, DeckId, Money, SquareId};
use crate::game::position::Position;
use crate::game::seat::PerSeat;
use crate::game::{Account, Motion, Offer, Purpose, Seat, SeatSet, Verdict};

/// The leaf states. Exactly one is active, and with it every superstate around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
pub(crate) enum State {
    PassingDice,
    SittingOut,
    Rolling,
    Moving(Progress, Motion),
    Landing(Progress),
    Drawing(Progress, DeckId),
    Choosing(Progress, CardId),
    Bidding(Lot),
    Rebidding(Lot),
    Awarding(Lot),
    Billing(Bill),
    Bankrupt(Bill),
    Offered,
    InDebt(Bill),
    Jailed,
    Managing,
    Trading { partner: Seat, offer: Offer },
    Voting { to_ask: SeatSet, resume: Resume },
    Retiring,
    Over(Verdict),
}

/// The states that hold other states. One that has storage borrows it from its active leaf.
#[derive(Debug)]
pub(crate) enum Superstate<'a> {
    Playing,
    Turn,
    Resolving,
    Auction(&'a mut Lot),
    Settling,
    RaisingFunds,
    Consulting,
}

/// How far one throw has been played out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Progress {
    /// The sum of the dice, for a utility's rent (RENT-5).
    pub total: u8,
    /// The cards drawn since (CARD-8).
    pub draws: u8,
}

/// An auction of the square that the decliner stands on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Lot {
    /// Who bids in this round of bids.
    pub bidders: SeatSet,
    /// Who among them has yet to.
    pub to_ask: SeatSet,
    /// What each stands on. Nothing is a pass.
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
}

impl From<Charge> for Purpose {
    #[inline]
    fn from(charge: Charge) -> Self {
        match charge {
            Charge::Tax(square) => Self::Tax(square),
            Charge::Rent(square) => Self::Rent(square),
            Charge::Card(card) => Self::Card(card),
        }
    }
}

/// Where a rejected retirement goes back to. statig has no history state, so the vote remembers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) enum Resume {
    #[serde(rename = "roll")]
    Rolling,
    #[serde(rename = "manage")]
    Managing,
}

impl State {
    /// Who the state is waiting for. With nobody, it is either final or ready to go on.
    #[inline(always)]
    pub(in crate::game) fn waits_for(&self, position: &Position) -> Option<Seat> {
        match self {
            Self::Rolling | Self::Choosing(..) | Self::Offered | Self::Jailed | Self::Managing => {
                Some(position.mover)
            }
            Self::Bidding(Lot { to_ask, .. })
            | Self::Rebidding(Lot { to_ask, .. })
            | Self::Voting { to_ask, .. } => to_ask.next_after(position.mover),
            Self::InDebt(bill) => {
                (position.ledger.cash(bill.debtor) < bill.amount).then_some(bill.debtor)
            }
            Self::Trading { partner, .. } => Some(*partner),
            Self::PassingDice
            | Self::SittingOut
            | Self::Moving(..)
            | Self::Landing(_)
            | Self::Drawing(..)
            | Self::Awarding(_)
            | Self::Billing(_)
            | Self::Bankrupt(_)
            | Self::Retiring
            | Self::Over(_) => None,
        }
    }

    /// Whether the machine stops here until it is given an input.
    #[inline(always)]
    pub(in crate::game) fn is_at_rest(&self, position: &Position) -> bool {
        matches!(self, Self::Over(_)) || self.waits_for(position).is_some()
    }
}
