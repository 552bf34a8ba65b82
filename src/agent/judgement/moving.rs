//! Whether moving is worth it: leaving jail, and drawing a card in place of a fine.

use super::atlas::MEAN_THROW;
use super::{Choice, Outlook, Reason, money, pounds};
use crate::edition::{DeckId, Effect, Money, SquareId, SquareKind};
use crate::game::Action;

/// The turns that staying in jail gives up (JAIL-4).
const TURNS_MISSED: f64 = 2.0;

impl Outlook<'_> {
    /// Stays in jail only if two turns at large are worth less than getting out costs.
    pub fn jail(&self) -> Choice {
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

    /// Pays a fine only if the average card of the other deck is worse.
    pub fn fine_or_draw(&self, fine: Money, deck: DeckId) -> Choice {
        let cards = &self.view.edition().deck(deck).cards;
        let total: f64 = cards.iter().map(|card| self.card_value(card.effect)).sum();
        let average = total / cards.len().max(1) as f64;
        let action = if average > -pounds(fine) { Action::Draw } else { Action::Pay };
        Choice(action, Reason::Card { deck, fine, average })
    }

    /// What an average round out of jail brings, and the rent that it risks.
    fn turn_at_large(&self) -> (f64, f64) {
        let (mut earned, mut risked) = (self.atlas.wage, 0.0);
        for square in self.view.edition().properties() {
            if self.view.owner(square) == Some(self.seat) {
                // RENT-7
                earned += self.visits(square, 0.5) * self.rent(square) * (1.0 + self.rivalry());
            } else {
                let value = self.atlas.landings(square) * self.landing_value(square);
                earned += value.max(0.0);
                risked -= value.min(0.0);
            }
        }
        (earned, risked)
    }

    fn rent(&self, square: SquareId) -> f64 {
        self.view.rent(square).map_or(0.0, |rent| pounds(rent.after(MEAN_THROW)))
    }

    fn landing_value(&self, square: SquareId) -> f64 {
        let edition = self.view.edition();
        match edition.square(square).kind {
            _ if self.unsold.contains(square) => {
                self.weights.wanderlust * self.premium(square).max(0.0)
            }
            _ if self.view.owner(square) == Some(self.seat) => 0.0,
            SquareKind::Tax { amount } => -pounds(amount),
            SquareKind::FreeParking => pounds(self.view.parking()),
            SquareKind::GoToJail => -pounds(edition.jail_fee()),
            _ => -self.rent(square) * (1.0 + self.rivalry()),
        }
    }

    fn card_value(&self, effect: Effect) -> f64 {
        let (view, edition) = (self.view, self.view.edition());
        let (here, size) = (view.location(self.seat), edition.size());
        // A move forward also brings the next salary nearer, and one past Go puts it further off.
        let progress = |to: SquareId| {
            pounds(edition.salary()) * (to.index() as f64 - here.index() as f64) / size as f64
        };
        let go = |to| self.landing_value(to) + progress(to);
        let next = |targets| {
            let steps = edition.distance_to_next(here, targets);
            self.card_value(Effect::Forward(steps))
        };
        let rivals = self.rivals.len() as f64;
        self.atlas.card_money(effect, here)
            + match effect {
                Effect::Fine(sum) | Effect::FineOrDraw(sum, _) => -pounds(sum),
                Effect::CollectEach(sum) => pounds(sum) * rivals,
                Effect::PayEach(sum) => -pounds(sum) * rivals,
                Effect::Advance(to) | Effect::BackTo(to) => go(to),
                Effect::Forward(steps) => go(self.atlas.ahead(here, steps.into())),
                Effect::Back(steps) => go(self.atlas.ahead(here, size - usize::from(steps) % size)),
                Effect::NextStation => next(edition.stations()),
                Effect::NextUtility => next(edition.utilities()),
                Effect::Repairs { house, hotel } => {
                    let built = view.holdings(self.seat).iter().map(|s| view.buildings(s));
                    let bill = built.map(|b| b.more().map_or(hotel, |_| house * b.houses().into()));
                    -pounds(bill.sum())
                }
                Effect::Jail => progress(edition.jail()) - pounds(edition.jail_fee()),
                Effect::Keep => pounds(edition.jail_fee()),
                Effect::Collect(_) | Effect::Pay(_) => 0.0,
            }
    }
}
