//! The effects that arrows in several files share.

use statechart::Outcome::Transition;

use super::{Bill, Charge, Machine, Observer, Outcome, State};
use crate::edition::{Money, SquareId, SquareSet};
use crate::game::{Account, Ending, Event, Offence, Payment, Purpose, Seat, SeatSet, Verdict};

impl<O: Observer<Event>> Machine<'_, O> {
    #[inline(always)]
    pub(super) fn pay(
        &mut self,
        from: impl Into<Account>,
        to: impl Into<Account>,
        amount: Money,
        purpose: Purpose,
    ) {
        let payment = Payment { from: from.into(), to: to.into(), amount, purpose };
        self.position.ledger.transfer(payment, 1, self.observer);
    }

    /// Pays a salary for each lap, which is usually none (MOVE-4).
    #[inline(always)]
    pub(super) fn pay_salaries(&mut self, seat: Seat, laps: u8) {
        let (amount, purpose) = (self.edition.salary(), Purpose::Salary);
        let payment = Payment { from: Account::Bank, to: seat.into(), amount, purpose };
        self.position.ledger.transfer(payment, laps, self.observer);
    }

    /// Presents a bill to the player whose turn it is.
    #[inline(always)]
    pub(super) fn bill(&self, creditor: Account, amount: Money, charge: Charge) -> Outcome {
        let debtor = self.position.mover;
        Transition(State::Billing(Bill { debtor, creditor, amount, charge, queue: SeatSet::EMPTY }))
    }

    #[inline(always)]
    pub(super) fn send_to_jail(&mut self, offence: Offence) -> Outcome {
        self.emit(Event::Jailed(self.position.mover, offence));
        Transition(State::Jailed)
    }

    /// Buys a property from the bank.
    pub(super) fn acquire(&mut self, seat: Seat, square: SquareId, price: Money, purpose: Purpose) {
        self.pay(seat, Account::Bank, price, purpose);
        self.convey(SquareSet::only(square), seat);
    }

    /// Puts properties in a player's name, mortgaged or not as they are (TRADE-4).
    pub(super) fn convey(&mut self, squares: SquareSet, seat: Seat) {
        for square in squares {
            self.position.estate.set_owner(self.edition, square, Some(seat));
            if self.position.estate.in_whole_groups().contains(square) {
                self.emit(Event::GroupCompleted(seat, square));
            }
        }
    }

    /// Takes a player out of the game, with their cash going to `heir` (DEBT-4).
    pub(super) fn remove(&mut self, seat: Seat, heir: Account, purpose: Purpose) {
        self.pay(seat, heir, self.position.ledger.cash(seat), purpose);
        let position = &mut *self.position;
        for square in position.estate.holdings(seat) {
            position.estate.return_to_bank(self.edition, square);
        }
        while position.cards.give_back_first(seat).is_some() {}
        position.in_game.set(seat, false);
        position.lapped.set(seat, false);
        position.missing.set(seat, false);
        position.players[seat].at = SquareId::GO;
        position.players[seat].turns_to_miss = 0;
    }

    /// Ends the game. A last player is the richest too, so one count serves (END-1, END-3).
    #[inline(always)]
    pub(super) fn finish(&self, ending: Ending) -> Outcome {
        Transition(State::Over(Verdict { winners: self.position.richest(self.edition), ending }))
    }
}
