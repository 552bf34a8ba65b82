//! Who holds how much money, and the one way in which that changes.

use serde::{Deserialize, Serialize};

use statechart::Observer;

use super::seat::PerSeat;
use super::{Event, Payment, Seat};
use crate::edition::Money;

/// Somewhere that money can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Account {
    /// The bank, which never runs short (SETUP-3).
    Bank,
    /// The pile of fines (LAND-2).
    FreeParking,
    /// A player's cash.
    Player(Seat),
}

impl From<Seat> for Account {
    #[inline]
    fn from(seat: Seat) -> Self {
        Self::Player(seat)
    }
}

/// The balances. The bank has none to keep.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Ledger {
    cash: PerSeat<Money>,
    parking: Money,
}

impl Ledger {
    pub(super) fn opening(cash: PerSeat<Money>, parking: Money) -> Self {
        Self { cash, parking }
    }

    #[inline]
    pub(super) fn cash(&self, seat: Seat) -> Money {
        self.cash[seat]
    }

    #[inline]
    pub(super) fn parking(&self) -> Money {
        self.parking
    }

    /// Makes a payment any number of times, and says so each time. The payer must have the money.
    #[inline(always)]
    pub(super) fn transfer(
        &mut self,
        payment: Payment,
        times: u8,
        observer: &mut impl Observer<Event>,
    ) {
        let (Payment { from, to, .. }, amount) = (payment, payment.amount * times.into());
        if let Some(balance) = self.balance(from) {
            *balance -= amount;
        }
        if let Some(balance) = self.balance(to) {
            *balance += amount;
        }
        (0..times).for_each(|_| observer.emit(Event::Paid(payment)));
    }

    #[inline(always)]
    fn balance(&mut self, account: Account) -> Option<&mut Money> {
        match account {
            Account::Bank => None,
            Account::FreeParking => Some(&mut self.parking),
            Account::Player(seat) => Some(&mut self.cash[seat]),
        }
    }
}
