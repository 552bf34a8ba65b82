//! What a card is worth to whoever draws it.

use super::{Choice, Outlook, Reason, pounds};
use crate::edition::{DeckId, Edition, Effect, Money, SquareId};
use crate::game::Action;

/// What a card drawn on `here` is counted as adding to anybody's wage, however the game stands.
pub(super) fn card_wage(edition: &Edition, effect: Effect, here: SquareId) -> f64 {
    use Effect::*;
    let salary = pounds(edition.salary());
    match effect {
        Collect(sum) => pounds(sum),
        Pay(sum) => -pounds(sum),
        Advance(to) if to < here => salary,
        Forward(steps) => f64::from(edition.ahead(here, steps).0) * salary,
        Fine(_) | FineOrDraw(..) | CollectEach(_) | PayEach(_) | Repairs { .. } => 0.0,
        Advance(_) | BackTo(_) | Back(_) | NextStation | NextUtility | Jail | Keep => 0.0,
        NextStationAt(_) | NextUtilityAt(_) | Miss | Again | Nothing => 0.0,
    }
}

impl Outlook<'_> {
    /// Pays a fine only if the average card of the other deck is worse.
    pub fn fine_or_draw(&self, fine: Money, deck: DeckId) -> Choice {
        let cards = &self.view.edition().deck(deck).cards;
        let total: f64 = cards.iter().map(|card| self.card_value(card.effect)).sum();
        let average = total / cards.len().max(1) as f64;
        let action = if average > -pounds(fine) { Action::Draw } else { Action::Pay };
        Choice(action, Reason::Card { deck, fine, average })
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
        let next_at = |targets, rent| {
            let to = edition.ahead(here, edition.distance_to_next(here, targets)).1;
            next(targets) - self.surcharge(to, rent)
        };
        let rivals = self.rivals.len() as f64;
        card_wage(edition, effect, here)
            + match effect {
                Effect::Fine(sum) | Effect::FineOrDraw(sum, _) => -pounds(sum),
                Effect::CollectEach(sum) => pounds(sum) * rivals,
                Effect::PayEach(sum) => -pounds(sum) * rivals,
                Effect::Advance(to) | Effect::BackTo(to) => go(to),
                Effect::Forward(steps) => go(edition.ahead(here, steps).1),
                Effect::Back(steps) => go(edition.behind(here, steps)),
                Effect::NextStation => next(edition.stations()),
                Effect::NextUtility => next(edition.utilities()),
                Effect::NextStationAt(rent) => next_at(edition.stations(), rent),
                Effect::NextUtilityAt(rent) => next_at(edition.utilities(), rent),
                // In the last round there is no next turn to lose.
                Effect::Miss => -self.throw_value() * (self.rounds_left - 1.0).clamp(0.0, 1.0),
                Effect::Again => self.throw_value(),
                Effect::Repairs { house, hotel } => {
                    let built = view.holdings(self.seat).iter().map(|s| view.buildings(s));
                    let bill = built.map(|b| b.more().map_or(hotel, |_| house * b.houses().into()));
                    -pounds(bill.sum())
                }
                Effect::Jail => progress(edition.jail()) - pounds(edition.jail_fee()),
                Effect::Keep => pounds(edition.jail_fee()),
                Effect::Collect(_) | Effect::Pay(_) | Effect::Nothing => 0.0,
            }
    }
}
