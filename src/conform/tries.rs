//! Inputs drawn at random: legal ones, and ones that miss by as little as can be.

use super::deal::{chance, one_of};
use crate::dice::Generator;
use crate::edition::{Money, SquareId, SquareSet};
use crate::game::machine::State;
use crate::game::{Action, Bundle, Game, Offer, Prompt, Seat, Trading, View};
use crate::notation::Spelled;

/// An input that is most likely legal. Each kind of action is as likely, however many squares it
/// could be taken on.
pub(super) fn legal_try(game: &Game, dice: &mut Generator) -> Option<Spelled> {
    let view = game.view();
    let waiting = view.waiting()?;
    if !view.time_is_up() && dice.below(120) == 0 {
        return Some(Spelled::TimeUp);
    }
    let mut actions = view.legal_actions();
    // Retiring cuts a game short.
    if chance(dice, 92) {
        actions.retain(|&action| action != Action::Retire);
    }
    match (waiting.prompt, game.state()) {
        (
            Prompt::Bid { min, max, .. },
            State::Bidding(lot) | State::Rebidding(lot) | State::Calling(lot),
        ) => {
            let (top, any) = (lot.leaders().1, Money::new(dice.below(max.pounds() + 1)));
            let sum = one_of(dice, &[min, max, top, top, top + Money::new(1), any, any, any]);
            actions.push(Action::Bid(sum.min(Money::LIMIT)));
        }
        (Prompt::Manage, _) if view.options().trading != Trading::Off => {
            actions.push(offer(view, waiting.seat, dice, 0));
        }
        (Prompt::Trade(_), _) if view.counters_left() > 0 => {
            actions.push(offer(view, waiting.seat, dice, 0))
        }
        _ => {}
    }
    let mut verbs: Vec<_> = actions.iter().map(Action::verb).collect();
    verbs.dedup();
    let verb = *dice.pick(&verbs)?;
    actions.retain(|action| action.verb() == verb);
    Some(Spelled::Act(view.token(waiting.seat), *dice.pick(&actions)?))
}

/// Any action by anybody. It is mostly the asked player's, and on a square where it would be legal
/// at another time or is barred by one rule.
pub(super) fn any_try(view: View<'_>, dice: &mut Generator) -> Spelled {
    use Action::*;
    let anybody = one_of(dice, &Vec::from(view.seats()));
    let seat = view.waiting().filter(|_| chance(dice, 70)).map_or(anybody, |it| it.seat);
    let mut square = |fitting: SquareSet| {
        let choices = [
            fitting,
            fitting,
            view.holdings(seat),
            view.holdings(seat),
            view.edition().properties(),
        ];
        let squares = Some(one_of(dice, &choices)).filter(|it| !it.is_empty());
        dice.pick(&Vec::from(squares.unwrap_or(view.holdings(seat))))
            .copied()
            .unwrap_or(SquareId::GO)
    };
    let on_squares = [
        Build(square(view.buildable(seat))),
        Build(square(
            view.holdings(seat)
                .filter(|it| view.holdings(seat).contains_all(view.edition().family(it))),
        )),
        Demolish(square(view.demolishable(seat))),
        Mortgage(square(view.mortgageable(seat))),
        Redeem(square(view.redeemable(seat))),
        Sell(square(view.sellable(seat))),
    ];
    let (one, cash) = (Money::new(1), view.cash(seat).min(Money::LIMIT - Money::new(1)));
    let least = match view.waiting().map(|it| it.prompt) {
        Some(Prompt::Bid { min, .. }) => min,
        _ => one,
    };
    let beyond = view.worth(seat).total().min(Money::LIMIT - one) + one;
    let bid = Bid(one_of(dice, &[least - one, least, least, cash + one, beyond]));
    let others = [
        Roll(dice.throw()),
        Buy,
        Decline,
        bid,
        Pass,
        Pay,
        Draw,
        UseCard,
        Stay,
        End,
        Retire,
        Accept,
        Reject,
    ];
    let action = match (dice.below(10), view.waiting().map(|it| it.prompt)) {
        (0..3, Some(Prompt::Bid { .. })) => bid,
        (0..2, Some(Prompt::Jail)) => one_of(dice, &[Pay, UseCard]),
        (0..2, Some(Prompt::Offer(_))) => Buy,
        (0..3, _) if view.options().trading != Trading::Off => offer(view, seat, dice, 20),
        (0..6, _) => one_of(dice, &on_squares),
        _ => one_of(dice, &others),
    };
    // An edition may have no property to name.
    let names_go =
        [Build, Demolish, Mortgage, Redeem, Sell].iter().any(|verb| verb(SquareId::GO) == action);
    Spelled::Act(view.token(seat), if names_go { End } else { action })
}

/// An offer in which each thing goes wrong `slips` times in a hundred.
fn offer(view: View<'_>, seat: Seat, dice: &mut Generator, slips: u64) -> Action {
    let anybody = one_of(dice, &Vec::from(view.seats().without(seat)));
    let maker = view.offer_maker().filter(|&it| it != seat && view.counters_left() > 0);
    let partner = maker.filter(|_| !chance(dice, slips)).unwrap_or(anybody);
    let payer = one_of(dice, &[Some(seat), Some(partner), None]);
    let takes_cash = view.options().trading == Trading::Cash;
    let mut side = |giver| {
        let from = match chance(dice, slips) {
            true => one_of(dice, &[view.holdings(giver), view.edition().properties()]),
            false => view.sellable(giver),
        };
        let from = Vec::from(from);
        let pays = (takes_cash && payer == Some(giver)) || chance(dice, slips);
        let count = if pays { dice.below(2) } else { 1 + dice.below(2) };
        let squares: SquareSet = (0..count).filter_map(|_| dice.pick(&from).copied()).collect();
        let most = view.cash(giver).pounds().min(Money::LIMIT.pounds() - 1);
        let any = dice.below(most + 1);
        let sum = if chance(dice, slips) { most + 1 } else { one_of(dice, &[most, any]).max(1) };
        // The protocol has no spelling for a side that gives nothing.
        Bundle { squares, cash: Money::new(if pays || squares.is_empty() { sum } else { 0 }) }
    };
    Action::Trade(Offer { to: view.token(partner), give: side(seat), take: side(partner) })
}
