//! `Settling`: a bill is paid, or becomes a debt, or ruins its debtor.

use statechart::Outcome::Transition;

use super::{Bill, Charge, Facts, Machine, Observer, Outcome, Progress, State};
use crate::edition::{Effect, Money};
use crate::game::{Account, Buildings, Ending, Event, Finish, Heir, Purpose, Resale, Seat};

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
        match bill.creditor {
            Account::Player(heir) if self.position.options.estate == Heir::Creditor => {
                self.bequeath(bill.debtor, heir);
            }
            _ => {
                let worth = self.position.worth(self.edition, bill.debtor);
                let proceeds = worth.property + worth.buildings;
                self.pay(Account::Bank, bill.debtor, proceeds, Purpose::Liquidation);
            }
        }
        self.remove(bill.debtor, bill.creditor, Purpose::Bankruptcy);
        self.emit(Event::WentBankrupt(bill.debtor));
        if self.position.in_game.len() == 1 {
            self.finish(Ending::LastPlayer)
        } else if self.position.options.ending == Finish::First {
            self.finish(Ending::Bankruptcy) // HOUSE-10
        } else if bill.debtor == self.position.mover {
            Transition(State::PassingDice)
        } else {
            self.next_bill(bill)
        }
    }

    /// The bank buys only the buildings, and the creditor takes the deeds as they are (HOUSE-9).
    fn bequeath(&mut self, debtor: Seat, heir: Seat) {
        let deeds = self.position.estate.holdings(debtor);
        if deeds.is_empty() {
            return;
        }
        let proceeds = self.position.worth(self.edition, debtor).buildings;
        self.pay(Account::Bank, debtor, proceeds, Purpose::Clearance);
        deeds.iter().for_each(|street| self.position.estate.set_buildings(street, Buildings::NONE));
        self.position.lapped.set(heir, true);
        self.emit(Event::Inherited { heir, from: debtor, deeds });
        self.convey(deeds, heir);
    }

    /// Goes on to the next player in a card's queue, clockwise from its drawer (CARD-4); or
    /// after the jail fee, to the move that was waiting on it (HOUSE-8).
    #[inline(always)]
    pub fn next_bill(&self, settled: &Bill) -> Outcome {
        let drawer = self.position.mover;
        let card = match settled.charge {
            Charge::Tax(_) | Charge::Rent(_) => return Transition(State::Managing),
            Charge::JailFee(total) => return Transition(Progress::setting_off(total)),
            Charge::Card(card) => card,
        };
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
            Charge::JailFee(total) => {
                let is_a_prisoners = bill.debtor == position.mover && bill.queue.is_empty();
                let at_the_gate = position.here() == self.edition.jail();
                self.jail_is_for_doubles()
                    && is_a_prisoners
                    && at_the_gate
                    && (3..=11).contains(&total)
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

    pub fn is_the_fee(self, bill: &Bill) -> bool {
        matches!(bill.charge, Charge::JailFee(_))
    }

    /// Whether the throw is played out once this bill is paid.
    pub fn is_the_last(self, bill: &Bill) -> bool {
        bill.queue.is_empty() && !self.is_the_fee(bill)
    }

    /// Worth is cash, and what the bank would pay for all else (FUNDS-2, FUNDS-3, HOUSE-6).
    pub fn worth_covers(self, bill: &Bill) -> bool {
        let parts = if self.position.options.resale == Resale::Half { 2 } else { 1 };
        let fetches = |square| {
            let lent =
                if self.is_mortgaged(square) { self.half_price(square) } else { Money::ZERO };
            let built = (1..=self.level(square)).filter_map(|it| self.cost_of_level(square, it));
            self.price(square) - lent + built.map(|cost| Money::new(cost.pounds() / parts)).sum()
        };
        let owned = self.edition.squares().filter(|&(square, _)| self.owns(bill.debtor, square));
        self.affords(
            bill.debtor,
            bill.amount.saturating_sub(owned.map(|(it, _)| fetches(it)).sum()),
        )
    }

    /// Whether the game goes on after a bankruptcy now (END-1, HOUSE-10).
    pub fn game_outlasts_ruin(self) -> bool {
        !self.one_would_remain() && self.position.options.ending == Finish::Last
    }

    /// Whether the turn goes on once this bill has ruined its debtor.
    pub fn turn_outlasts(self, bill: &Bill) -> bool {
        self.game_outlasts_ruin() && bill.debtor != self.position.mover
    }
}
