//! `Settling`: a bill is paid, or becomes a debt, or ruins its debtor.

use statechart::Outcome::Transition;

use super::{Bill, Charge, Facts, Machine, Observer, Outcome, State};
use crate::edition::{Effect, Money};
use crate::game::{Account, Ending, Event, Purpose};

impl<O: Observer<Event>> Machine<'_, O> {
    /// Every bill, whatever it is for, meets the same three guards.
    #[inline(always)]
    pub fn billing(&mut self, bill: &Bill) -> Outcome {
        if self.position.ledger.cash(bill.debtor) >= bill.amount {
            self.pay(bill.debtor, bill.creditor, bill.amount, bill.charge.into()); // DEBT-1
            self.next_bill(bill)
        } else if self.position.worth(self.edition, bill.debtor).total() >= bill.amount {
            Transition(State::InDebt(*bill)) // DEBT-2
        } else {
            Transition(State::Bankrupt(*bill)) // DEBT-3
        }
    }

    /// The bank buys everything, and all the cash goes to the creditor (DEBT-3).
    pub fn bankrupt(&mut self, bill: &Bill) -> Outcome {
        let worth = self.position.worth(self.edition, bill.debtor);
        self.pay(
            Account::Bank,
            bill.debtor,
            worth.property + worth.buildings,
            Purpose::Liquidation,
        );
        self.remove(bill.debtor, bill.creditor, Purpose::Bankruptcy);
        self.emit(Event::WentBankrupt(bill.debtor));
        if self.position.in_game.len() == 1 {
            self.finish(Ending::LastPlayer)
        } else if bill.debtor == self.position.mover {
            Transition(State::PassingDice)
        } else {
            self.next_bill(bill)
        }
    }

    /// Goes on to the next player in a card's queue, clockwise from its drawer (CARD-4).
    #[inline(always)]
    pub fn next_bill(&self, settled: &Bill) -> Outcome {
        let drawer = self.position.mover;
        let Charge::Card(card) = settled.charge else { return Transition(State::Managing) };
        let Some(next) = settled.queue.next_after(drawer) else {
            return Transition(State::Managing);
        };
        let (debtor, creditor) = match self.edition.card(card).effect {
            Effect::CollectEach(_) => (next, drawer.into()),
            _ => (drawer, next.into()),
        };
        Transition(State::Billing(Bill {
            debtor,
            creditor,
            queue: settled.queue.without(next),
            ..*settled
        }))
    }
}

impl Facts<'_> {
    pub fn bill_fits(self, bill: &Bill) -> bool {
        let position = self.position;
        let creditor_fits = match bill.creditor {
            Account::Player(creditor) => position.in_game.without(bill.debtor).contains(creditor),
            Account::Bank | Account::FreeParking => true,
        };
        let charge_fits = match bill.charge {
            Charge::Tax(square) | Charge::Rent(square) => {
                square == position.here() && bill.queue.is_empty()
            }
            Charge::Card(card) => {
                let strangers = bill.queue - position.others().without(bill.debtor);
                self.edition.has_card(card) && strangers.is_empty()
            }
        };
        position.in_game.contains(bill.debtor) && creditor_fits && charge_fits
    }
}

// The declared guards.
impl Facts<'_> {
    pub fn cash_covers(self, bill: &Bill) -> bool {
        self.affords(bill.debtor, bill.amount)
    }

    /// Worth is cash, and what the bank would pay for all else (FUNDS-2, FUNDS-3).
    pub fn worth_covers(self, bill: &Bill) -> bool {
        let fetches = |square| {
            let lent =
                if self.is_mortgaged(square) { self.half_price(square) } else { Money::ZERO };
            let built = (1..=self.level(square)).filter_map(|it| self.cost_of_level(square, it));
            self.price(square) - lent + built.sum()
        };
        let owned = self.edition.squares().filter(|&(square, _)| self.owns(bill.debtor, square));
        self.affords(
            bill.debtor,
            bill.amount.saturating_sub(owned.map(|(it, _)| fetches(it)).sum()),
        )
    }

    /// Whether the turn goes on once this bill has ruined its debtor.
    pub fn turn_outlasts(self, bill: &Bill) -> bool {
        !self.one_would_remain() && bill.debtor != self.position.mover
    }
}
