//! `RaisingFunds`: the moments at which a player may turn property into cash (FUNDS-1).

use statechart::Outcome::{Handled, Super, Transition};

use super::{Attempt, Bill, Facts, Input, Machine, Observer, Outcome, Resume, State};
use crate::Rule;
use crate::edition::{Money, SquareId};
use crate::game::value::building_price;
use crate::game::{Account, Action, Event, Interest, Prompt, Purpose, Seat, Waiting};

impl<O: Observer<Event>> Machine<'_, O> {
    /// Three internal transitions, written once for all the leaves. None changes the player's
    /// worth, so a debt that worth covers can always be raised.
    pub fn raising_funds(&mut self, input: &Input) -> Outcome {
        match *input {
            Input::Act(seat, Action::Demolish(street)) => {
                self.attempt(|m| m.demolish(seat, street))
            }
            Input::Act(seat, Action::Mortgage(square)) => {
                self.attempt(|m| m.mortgage(seat, square))
            }
            Input::Act(seat, Action::Sell(square)) => self.attempt(|m| m.sell(seat, square)),
            _ => Super,
        }
    }

    pub fn demolish(&mut self, seat: Seat, street: SquareId) -> Attempt {
        let left = self.position.may_demolish(self.edition, seat, street)?;
        let level = self.position.estate.buildings(street);
        let refund = self.position.resale_value(self.edition, street, level);
        self.position.estate.set_buildings(street, left);
        self.pay(Account::Bank, seat, refund, Purpose::Demolish(street, left));
        Ok(Handled)
    }

    pub fn mortgage(&mut self, seat: Seat, square: SquareId) -> Attempt {
        self.position.may_mortgage(self.edition, seat, square)?;
        self.position.estate.mortgaged.set(square, true);
        self.pay(
            Account::Bank,
            seat,
            self.edition.mortgage_value(square),
            Purpose::Mortgage(square),
        ); // FUNDS-4
        Ok(Handled)
    }

    pub fn sell(&mut self, seat: Seat, square: SquareId) -> Attempt {
        self.position.may_sell(self.edition, seat, square)?;
        let value = self.position.sale_value(self.edition, square); // FUNDS-3
        self.position.estate.return_to_bank(self.edition, square);
        self.pay(Account::Bank, seat, value, Purpose::Sale(square));
        Ok(Handled)
    }

    /// Waits for the player to buy the square that they stand on, or decline it (BUY-1).
    pub fn offered(&mut self, input: &Input) -> Outcome {
        let square = self.position.here();
        match *input {
            Input::Act(seat, Action::Buy) => self.attempt(|m| {
                let price = m.edition.price(square);
                m.position.may_spend(seat, price, Rule::Buy1)?;
                m.acquire(seat, square, price, Purpose::Purchase(square));
                Ok(Transition(State::Managing))
            }),
            Input::Act(seat, Action::Decline) => {
                self.emit(Event::Declined(seat, square));
                self.put_up_for_auction()
            }
            _ => Super,
        }
    }

    pub fn enter_in_debt(&mut self, bill: &Bill) {
        self.emit(Event::FellIntoDebt(bill.debtor, bill.amount));
    }

    /// Has no action of its own. It completes as soon as cash covers the bill (DEBT-2).
    pub fn in_debt(&mut self, bill: &Bill, input: &Input) -> Outcome {
        let Input::Continue = input else { return Super };
        Transition(State::Billing(*bill))
    }

    /// The throw has been played out, and the player is free to build (BUILD-1).
    #[inline(always)]
    pub fn managing(&mut self, input: &Input) -> Outcome {
        match *input {
            Input::Act(_, Action::End) if self.position.turn.throw_is_due() => {
                Transition(State::Rolling) // MOVE-2, CARD-10
            }
            Input::Act(_, Action::End) => Transition(State::PassingDice),
            Input::Act(seat, Action::Build(street)) => self.attempt(|m| m.build(seat, street)),
            Input::Act(seat, Action::Redeem(square)) => self.attempt(|m| m.redeem(seat, square)),
            Input::Act(_, Action::Trade(ref offer)) => self.attempt(|m| m.propose(offer)),
            Input::Act(_, Action::Retire) => self.attempt(|m| m.ask_to_retire(Resume::Managing)),
            _ => Super,
        }
    }

    pub fn build(&mut self, seat: Seat, street: SquareId) -> Attempt {
        let level = self.position.may_build(self.edition, seat, street)?;
        self.position.estate.set_buildings(street, level);
        let price = building_price(self.edition, street, level); // BUILD-4
        self.pay(seat, Account::Bank, price, Purpose::Build(street, level));
        Ok(Handled)
    }

    pub fn redeem(&mut self, seat: Seat, square: SquareId) -> Attempt {
        self.position.may_redeem(self.edition, seat, square)?;
        self.position.estate.mortgaged.set(square, false);
        let cost = self.position.redemption_cost(self.edition, square);
        self.pay(seat, Account::Bank, cost, Purpose::Redeem(square));
        Ok(Handled)
    }
}

impl Facts<'_> {
    #[inline]
    pub fn ask_for_funds(self, &Bill { debtor, creditor, amount, .. }: &Bill) -> Option<Waiting> {
        let prompt = Prompt::Debt { owed: amount, creditor };
        (self.position.ledger.cash(debtor) < amount).then_some(Waiting { seat: debtor, prompt })
    }
}

// The declared guards.
impl Facts<'_> {
    /// Whether it has buildings, and no street of its group has more (BUILD-3).
    pub fn is_most_built(self, seat: Seat, street: SquareId) -> bool {
        let level = self.level(street);
        self.owns(seat, street) && level > 0 && self.group(street).all(|it| self.level(it) <= level)
    }

    /// BUILD-2 to BUILD-5.
    pub fn is_ready_to_build(self, seat: Seat, street: SquareId) -> bool {
        let level = self.level(street);
        let is_ready =
            |it| self.owns(seat, it) && !self.is_mortgaged(it) && self.level(it) >= level;
        self.owns(seat, street)
            && level < 5
            && self.group(street).all(is_ready)
            && self.cost_of_level(street, level + 1).is_some_and(|cost| self.affords(seat, cost))
    }

    /// FUNDS-6, HOUSE-7.
    pub fn can_repay(self, seat: Seat, square: SquareId) -> bool {
        let tenths = if self.position.options.interest == Interest::On { 11 } else { 10 };
        let cost = || Money::new((self.half_price(square).pounds() * tenths).div_ceil(10));
        self.owns(seat, square) && self.is_mortgaged(square) && self.affords(seat, cost())
    }

    pub fn has_the_price(self) -> bool {
        self.affords(self.position.mover, self.price(self.position.here()))
    }
}
