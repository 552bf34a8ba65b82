//! `Settling`: a bill is paid, or becomes a debt, or ruins its debtor.

use statig::Outcome::{Super, Transition};

use super::{Bill, Charge, Input, Machine, Observer, Outcome, State};
use crate::edition::Effect;
use crate::game::{Account, Ending, Event, Purpose};

impl<O: Observer> Machine<'_, O> {
    /// Every bill, whatever it is for, meets the same three guards.
    #[inline(always)]
    pub(super) fn billing(&mut self, bill: &Bill, input: &Input) -> Outcome {
        let Input::Continue = input else { return Super };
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
    pub(super) fn bankrupt(&mut self, bill: &Bill, input: &Input) -> Outcome {
        let Input::Continue = input else { return Super };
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
    pub(super) fn next_bill(&self, settled: &Bill) -> Outcome {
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
