//! Whether moving is worth it: what a landing brings, and leaving jail.

use super::atlas::MEAN_THROW;
use super::{Choice, Outlook, Reason, money, pounds};
use crate::edition::{SpecialRent, SquareId, SquareKind};
use crate::game::{Action, GoSalary, JailRent, JailTerm};

/// The turns that staying in jail gives up (JAIL-4).
const TURNS_MISSED: f64 = 2.0;
/// The chance that a throw is no double.
const NO_DOUBLE: f64 = 5.0 / 6.0;

impl Outlook<'_> {
    /// Stays in jail only if two turns at large are worth less than getting out costs.
    pub fn jail(&self) -> Choice {
        if self.view.options().jail == JailTerm::Doubles {
            return self.try_or_leave();
        }
        let (view, fee) = (self.view, self.view.edition().jail_fee());
        let (earned, risked) = self.turn_at_large();
        let turns = TURNS_MISSED.min(self.rounds_left - 1.0);
        let (gain, loss) = (turns * earned, turns * risked);
        let reason = |leaves| Reason::Jail { leaves, gain: money(gain), loss: money(loss) };
        if gain > loss && view.jail_cards(self.seat).next().is_some() {
            Choice(Action::UseCard, reason(true))
        } else if gain > loss + pounds(fee) && fee <= self.liquid() {
            Choice(self.raise(fee).unwrap_or(Action::Pay), reason(true))
        } else {
            Choice(Action::Stay, reason(false))
        }
    }

    /// Leaves now only if that costs less than a try, with the best play after it (HOUSE-8).
    fn try_or_leave(&self) -> Choice {
        let (view, fee) = (self.view, self.view.edition().jail_fee());
        let (tries, has_card) =
            (view.turns_to_miss(self.seat), view.jail_cards(self.seat).next().is_some());
        if tries == 1 {
            let action = if has_card { Action::UseCard } else { Action::Stay };
            return Choice(action, Reason::LastTry { has_card });
        }
        let (gain, loss) = self.turn_at_large();
        let leaving = if has_card { 0.0 } else { pounds(fee) };
        let trying = |later: f64| NO_DOUBLE * (gain - loss + later);
        let at_the_last = NO_DOUBLE * leaving;
        let later = match tries {
            _ if self.rounds_left <= 1.0 => 0.0,
            2 => at_the_last,
            _ => leaving.min(trying(at_the_last)),
        };
        let leaves = leaving < trying(later) && (has_card || fee <= self.liquid());
        let action = match leaves {
            true if has_card => Action::UseCard,
            true => self.raise(fee).unwrap_or(Action::Pay),
            false => Action::Stay,
        };
        Choice(action, Reason::Jail { leaves, gain: money(gain), loss: money(loss) })
    }

    /// What an average round out of jail brings, and the rent that it risks.
    fn turn_at_large(&self) -> (f64, f64) {
        let (mut earned, mut risked) = (self.atlas.wage, 0.0);
        for square in self.view.edition().properties() {
            if self.view.owner(square) == Some(self.seat) {
                earned += self.visits(square, 0.5) * self.forfeit(square) * (1.0 + self.rivalry());
            } else {
                let value = self.atlas.landings(square) * self.landing_value(square);
                earned += value.max(0.0);
                risked -= value.min(0.0);
            }
        }
        (earned, risked)
    }

    /// What moving once more is worth. Rent comes in either way (CARD-10).
    pub(super) fn throw_value(&self) -> f64 {
        let properties = self.view.edition().properties().iter();
        let landings = properties.map(|it| self.atlas.landings(it) * self.landing_value(it));
        self.atlas.wage + landings.sum::<f64>()
    }

    /// What a card's rent costs on a square, over the usual one (CARD-9).
    pub(super) fn surcharge(&self, square: SquareId, special: SpecialRent) -> f64 {
        let rent = self.view.rent(square).filter(|_| self.view.owner(square) != Some(self.seat));
        rent.map(|rent| rent.after(MEAN_THROW)).map_or(0.0, |usual| {
            (pounds(special.of(usual, MEAN_THROW)) - pounds(usual)) * (1.0 + self.rivalry())
        })
    }

    /// The rent that being in jail loses this player at each visit to their property (RENT-7).
    fn forfeit(&self, square: SquareId) -> f64 {
        let is_lost = self.view.options().jail_rent == JailRent::Off;
        let rent = self.view.rent_at_large(square).filter(|_| is_lost);
        rent.map_or(0.0, |rent| pounds(rent.after(MEAN_THROW)))
    }

    fn rent(&self, square: SquareId) -> f64 {
        self.view.rent(square).map_or(0.0, |rent| pounds(rent.after(MEAN_THROW)))
    }

    pub(super) fn landing_value(&self, square: SquareId) -> f64 {
        let edition = self.view.edition();
        match edition.square(square).kind {
            _ if self.unsold.contains(square) => {
                self.weights.wanderlust * self.premium(square).max(0.0)
            }
            _ if self.view.owner(square) == Some(self.seat) => 0.0,
            SquareKind::Tax { amount } => -pounds(amount),
            SquareKind::Go { salary } if self.view.options().go == GoSalary::Double => {
                pounds(salary)
            }
            SquareKind::FreeParking => pounds(self.view.parking()),
            SquareKind::GoToJail => -pounds(edition.jail_fee()),
            _ => -self.rent(square) * (1.0 + self.rivalry()),
        }
    }
}
