//! Whether each sum is the right one, worked out again from the printed board and cards.
//!
//! Like the chart's guards, this says what the rule book says and calls none of the machine's own
//! arithmetic. It follows one input, from a game at rest to the next.

use super::Violation;
use super::invariants::SUMS_ARE_RIGHT;
use crate::edition::{CardId, Effect, Money, SpecialRent, SquareId, SquareKind};
use crate::game::machine::{Charge, State};
use crate::game::{
    Account, Buildings, Event, Game, GoSalary, Interest, JailRent, Motion, Parking, Payment,
    Purpose, Resale, Seat, View,
};

/// What is due, as the events of one input go by.
struct Reckoning<'a> {
    before: &'a Game,
    view: View<'a>,
    pips: u64,
    special: Option<SpecialRent>,
    /// The sum of the latest square or card that charges or gives one.
    due: Option<Money>,
    /// The salaries, gifts and piles of fines that have been earned and not yet paid.
    unpaid: usize,
    highest_bid: Option<Money>,
    /// What lies on Free Parking, where a last try's fee may come before its move (HOUSE-8).
    pile: Money,
    /// What the input itself got from the bank for a building or a property.
    raised: Option<Payment>,
}

pub(super) fn check(before: &Game, events: &[Event]) -> Result<(), Violation> {
    let mut reckoning = Reckoning::new(before);
    for &event in events {
        reckoning.follow(event).map_err(|wrong| Violation::new(SUMS_ARE_RIGHT, wrong))?;
    }
    match reckoning.unpaid {
        0 => Ok(()),
        _ => Err(Violation::new(SUMS_ARE_RIGHT, "a salary, a gift or the fines went unpaid")),
    }
}

impl<'a> Reckoning<'a> {
    fn new(before: &'a Game) -> Self {
        let view = before.view();
        let (special, due, highest_bid, raised) = (None, None, None, None);
        let pile = view.parking();
        let mut it =
            Self { before, view, pips: 0, special, due, unpaid: 0, highest_bid, pile, raised };
        match *before.state() {
            State::InDebt(bill) => {
                it.due = Some(bill.amount);
                if let Charge::JailFee(total) = bill.charge {
                    it.pips = total.into();
                }
            }
            State::Calling(lot) => it.highest_bid = lot.bids.0.into_iter().max(),
            State::Choosing(progress, card) => {
                (it.pips, it.due) = (progress.total.into(), it.sum_on(card));
            }
            _ => {}
        }
        it
    }

    fn follow(&mut self, event: Event) -> Result<(), String> {
        let edition = self.view.edition();
        match event {
            Event::Threw(_, throw) => self.pips = throw.faces().into_iter().map(u64::from).sum(),
            Event::Moved { from, to, motion, .. } => {
                if let Motion::Forward(steps) = motion {
                    self.unpaid += (from.index() + usize::from(steps)) / edition.size();
                    let is_double = self.view.options().go == GoSalary::Double; // HOUSE-3
                    self.unpaid += usize::from(is_double && to == SquareId::GO);
                }
                self.unpaid += usize::from(edition.square(to).kind == SquareKind::FreeParking);
                self.due = self.charge_at(to);
            }
            Event::Drew(_, card) => {
                self.due = self.sum_on(card);
                match edition.card(card).effect {
                    Effect::Collect(_) => self.unpaid += 1,
                    Effect::NextStationAt(it) | Effect::NextUtilityAt(it) => {
                        self.special = Some(it)
                    }
                    _ => {}
                }
            }
            Event::BidShown(_, _, bid) | Event::BidCalled(_, _, bid) => {
                self.highest_bid = self.highest_bid.max(bid)
            }
            Event::TryFailed(_) => self.due = Some(edition.draft().jail_fee),
            Event::FellIntoDebt(_, owed) if Some(owed) != self.due => {
                return Err(format!("a debt of {owed} stands for {}", told(self.due)));
            }
            Event::Paid(payment) => return self.take(payment),
            _ => {}
        }
        Ok(())
    }

    fn take(&mut self, payment: Payment) -> Result<(), String> {
        let (edition, Payment { from, to, amount, purpose }) = (self.view.edition(), payment);
        let (options, payee) =
            (self.view.options(), self.view.seats().iter().find(|&it| to == it.into()));
        let right = match purpose {
            _ if to == Account::FreeParking && options.parking == Parking::Empty => None, // HOUSE-2
            Purpose::Salary => match edition.square(SquareId::GO).kind {
                SquareKind::Go { salary } => Some(salary),
                _ => None,
            },
            Purpose::Rent(square) if self.view.owner(square).map(Account::from) != Some(to) => None,
            Purpose::Tax(_) | Purpose::Rent(_) | Purpose::Card(_) => self.due,
            Purpose::Fines if options.parking == Parking::Empty => Some(Money::ZERO),
            Purpose::Fines => Some(self.pile),
            Purpose::Purchase(square) => Some(self.price(square)),
            Purpose::WinningBid(_) => self.highest_bid,
            Purpose::Build(street, _) => self.building(street, self.level(street) + 1),
            Purpose::Demolish(street, _) => self.refund(street, self.level(street)),
            Purpose::Redeem(square) if options.interest == Interest::On => {
                Some(Money::new((self.half_price(square).pounds() * 11).div_ceil(10))) // HOUSE-7
            }
            Purpose::Mortgage(square) | Purpose::Redeem(square) => Some(self.half_price(square)),
            Purpose::Sale(square) => Some(self.resale(square)),
            Purpose::JailFee => Some(edition.draft().jail_fee),
            Purpose::Trade => match self.before.state() {
                State::Trading(talks) if from == talks.asked.into() => Some(talks.terms.take.cash),
                State::Trading(talks) => Some(talks.terms.give.cash),
                _ => None,
            },
            Purpose::Liquidation => payee.map(|seat| self.deeds(seat) + self.buildings(seat)),
            Purpose::Clearance => payee.map(|seat| self.buildings(seat)),
            // That it is all of their cash is another invariant. It must fall short of the bill.
            Purpose::Bankruptcy => self.due.filter(|&due| amount < due).map(|_| amount),
            Purpose::Retirement => Some(self.view.cash(self.view.turn())),
        };
        match purpose {
            Purpose::Salary | Purpose::Fines => self.unpaid = self.unpaid.wrapping_sub(1),
            Purpose::Card(_) if from == Account::Bank => self.unpaid = self.unpaid.wrapping_sub(1),
            Purpose::Demolish(..) | Purpose::Mortgage(_) | Purpose::Sale(_) => {
                self.raised = Some(payment);
            }
            _ => {}
        }
        if to == Account::FreeParking {
            self.pile += amount;
        }
        if right == Some(amount) {
            return Ok(());
        }
        Err(format!("{amount} was paid for {purpose:?}, and not {}", told(right)))
    }

    /// LAND-1, RENT-1 to RENT-7, CARD-9.
    fn charge_at(&self, square: SquareId) -> Option<Money> {
        let (view, kind) = (self.view, &self.view.edition().square(square).kind);
        if let SquareKind::Tax { amount } = *kind {
            return Some(amount);
        }
        let jail_is_no_bar = view.options().jail_rent == JailRent::On; // HOUSE-4
        let collects = |&owner: &Seat| {
            owner != view.turn() && (jail_is_no_bar || view.turns_to_miss(owner) == 0)
        };
        let owner =
            view.owner(square).filter(collects).filter(|_| !view.mortgaged().contains(square))?;
        let alike = view.edition().squares().filter(|(_, other)| match (kind, &other.kind) {
            (SquareKind::Street { group, .. }, SquareKind::Street { group: its, .. }) => {
                group == its
            }
            (kind, other) => std::mem::discriminant(kind) == std::mem::discriminant(other),
        });
        let (owned, all) = alike.fold((0, 0), |(owned, all), (other, _)| {
            (owned + usize::from(view.owner(other) == Some(owner)), all + 1)
        });
        let by_number = |rents: &[Money]| rents.get(owned - 1).or(rents.last()).copied();
        let usual = match (kind, self.level(square)) {
            (SquareKind::Street { rents, .. }, 0) if owned == all => rents[0] + rents[0],
            (SquareKind::Street { rents, .. }, level) => rents[usize::from(level)],
            (SquareKind::Station { rents, .. }, _) => by_number(rents)?,
            (SquareKind::Utility { rents, .. }, _) => by_number(rents)? * self.pips,
            _ => return None,
        };
        Some(match self.special {
            None => usual,
            Some(SpecialRent::Double) => usual + usual,
            Some(SpecialRent::Dice(times)) => Money::new(u64::from(times) * self.pips),
        })
    }

    /// CARD-2, CARD-4 to CARD-6.
    fn sum_on(&self, card: CardId) -> Option<Money> {
        use Effect::*;
        match self.view.edition().card(card).effect {
            Collect(sum) | Pay(sum) | Fine(sum) | FineOrDraw(sum, _) => Some(sum),
            CollectEach(sum) | PayEach(sum) => Some(sum),
            Repairs { house, hotel } => {
                let levels = self.view.holdings(self.view.turn()).iter().map(|it| self.level(it));
                Some(
                    levels.map(|level| if level == 5 { hotel } else { house * level.into() }).sum(),
                )
            }
            Advance(_) | BackTo(_) | Forward(_) | Back(_) | Jail | Keep | Miss | Again => None,
            NextStation | NextUtility | NextStationAt(_) | NextUtilityAt(_) | Nothing => None,
        }
    }

    /// What stands there, once the input has sold any building.
    fn level(&self, square: SquareId) -> u8 {
        let is_sold =
            |it: Payment| matches!(it.purpose, Purpose::Demolish(street, _) if street == square);
        self.view.buildings(square).count() - u8::from(self.raised.is_some_and(is_sold))
    }

    fn price(&self, square: SquareId) -> Money {
        self.view.edition().square(square).kind.price().unwrap_or_default()
    }

    /// FUNDS-4, FUNDS-6.
    fn half_price(&self, square: SquareId) -> Money {
        Money::new(self.price(square).pounds() / 2)
    }

    /// FUNDS-3.
    fn resale(&self, square: SquareId) -> Money {
        let is_mortgaged = self.view.mortgaged().contains(square);
        self.price(square) - if is_mortgaged { self.half_price(square) } else { Money::ZERO }
    }

    /// BUILD-4.
    fn building(&self, street: SquareId, level: u8) -> Option<Money> {
        let group = self.view.edition().group_of(street)?;
        Some(if level == Buildings::HOTEL.count() { group.hotel } else { group.house })
    }

    /// FUNDS-2, HOUSE-6.
    fn refund(&self, street: SquareId, level: u8) -> Option<Money> {
        let parts = if self.view.options().resale == Resale::Half { 2 } else { 1 };
        self.building(street, level).map(|cost| Money::new(cost.pounds() / parts))
    }

    /// What the bank pays for a bankrupt's buildings (DEBT-3, HOUSE-9).
    fn buildings(&self, seat: Seat) -> Money {
        let built = |street| (1..=self.level(street)).filter_map(move |it| self.refund(street, it));
        self.view.holdings(seat).iter().flat_map(built).sum()
    }

    /// What it pays for their properties, less what the input has just raised on one (DEBT-3).
    fn deeds(&self, seat: Seat) -> Money {
        let raised = self
            .raised
            .filter(|it| it.to == seat.into() && !matches!(it.purpose, Purpose::Demolish(..)));
        let all: Money = self.view.holdings(seat).iter().map(|it| self.resale(it)).sum();
        all.saturating_sub(raised.map_or(Money::ZERO, |it| it.amount))
    }
}

fn told(sum: Option<Money>) -> String {
    sum.map_or("nothing".to_owned(), |sum| sum.to_string())
}
