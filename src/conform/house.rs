//! The house rules that a step rests on, where they change a sum and have no arrow of their own.

use super::cite::Cite;
use super::scene::Scene;
use crate::Rule::*;
use crate::edition::{Effect, SquareId};
use crate::game::machine::State;
use crate::game::{
    Account, Action, Event, GoSalary, Heir, Interest, JailRent, Parking, Purpose, Resale,
};

impl Scene<'_> {
    pub(super) fn house_rules(&self) -> impl Iterator<Item = Cite> {
        let (view, options) = (self.view, self.view.options());
        let is_a_fine = |purpose| match purpose {
            Purpose::Card(card) => {
                matches!(view.edition().card(card).effect, Effect::Fine(_) | Effect::FineOrDraw(..))
            }
            other => matches!(other, Purpose::JailFee | Purpose::Fines),
        };
        let (ruinous, billed) = match self.state {
            State::Bankrupt(bill) => (Some(bill), Some(bill)),
            State::Billing(bill) => (None, Some(bill)),
            _ => (None, None),
        };
        let is_fined = billed.is_some_and(|bill| is_a_fine(bill.charge.into()))
            || self.has(|event| matches!(event, Event::Paid(it) if is_a_fine(it.purpose)));
        let stops_on_go = self.has(|it| matches!(it, Event::Moved { to: SquareId::GO, .. }));
        let visits_a_prisoner = matches!(self.state, State::Landing(_))
            && view.owner(self.here).is_some_and(|owner| view.turns_to_miss(owner) > 0);
        let must_sell = billed.filter(|bill| view.cash(bill.debtor) < bill.amount);
        let values_buildings = matches!(self.action, Some(Action::Demolish(_)))
            || must_sell.is_some_and(|bill| !view.worth(bill.debtor).buildings.is_zero());
        let owes_a_player = ruinous.is_some_and(|it| matches!(it.creditor, Account::Player(_)));
        let rules = [
            (House2, options.parking == Parking::Empty && is_fined),
            (House3, options.go == GoSalary::Double && stops_on_go),
            (House4, options.jail_rent == JailRent::On && visits_a_prisoner),
            (House6, options.resale == Resale::Half && values_buildings),
            (
                House7,
                options.interest == Interest::On && matches!(self.action, Some(Action::Redeem(_))),
            ),
            (House9, options.estate == Heir::Creditor && owes_a_player),
        ];
        rules.into_iter().filter(|&(_, applies)| applies).map(|(rule, _)| Cite::of(rule))
    }
}
