//! A second set of books, kept from the events alone.

use super::seat::PerSeat;
use super::{Account, Breach, Event, Sink, View};

/// A sink that follows every payment, to show that no pound is made or lost anywhere else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Audit {
    cash: PerSeat<i128>,
    parking: i128,
}

impl Audit {
    /// Opens the books on a game as it stands.
    pub fn open(view: View<'_>) -> Self {
        let mut cash = PerSeat::default();
        view.seats().iter().for_each(|seat| cash[seat] = view.cash(seat).pounds().into());
        Self { cash, parking: view.parking().pounds().into() }
    }

    /// Holds the books against the game. Each payment takes from one account what it gives to
    /// another, so if these agree, the bank has gained exactly what the rest have lost.
    pub fn check(&self, view: View<'_>) -> Result<(), Breach> {
        if *self == Self::open(view) { Ok(()) } else { Err(Breach::MoneyUnaccounted) }
    }

    fn post(&mut self, account: Account, change: i128) {
        match account {
            Account::Bank => {}
            Account::FreeParking => self.parking += change,
            Account::Player(seat) => self.cash[seat] += change,
        }
    }
}

impl Sink for Audit {
    fn emit(&mut self, event: Event) {
        if let Event::Paid(payment) = event {
            let amount = i128::from(payment.amount.pounds());
            self.post(payment.from, -amount);
            self.post(payment.to, amount);
        }
    }
}
