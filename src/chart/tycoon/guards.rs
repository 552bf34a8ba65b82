//! The guards' predicates. Each reads the game as it is before the step, and none runs the machine.

use crate::edition::{Effect, Money, SquareId, SquareKind};
use crate::game::machine::{Bill, Input, Resume, State};
use crate::game::{Action, Bidders, Control, Game, Prompt, Seat, Waiting};

fn mover(game: &Game) -> Seat {
    game.view().turn()
}

fn here(game: &Game) -> SquareId {
    game.view().location(mover(game))
}

fn next_player(game: &Game) -> Seat {
    game.view().in_game().next_after(mover(game)).unwrap_or(mover(game))
}

pub(super) fn may_hand_over(game: &Game, input: &Input) -> bool {
    matches!(*input, Input::HandOver(seat, _) if game.view().in_game().contains(seat))
        && !matches!(game.state(), State::Voting { .. })
}

pub(super) fn last_round_is_over(game: &Game) -> bool {
    let view = game.view();
    let at_the_limit = view.round().is_some() && view.round() >= view.options().rounds;
    next_player(game) <= mover(game) && (view.time_is_up() || at_the_limit)
}

pub(super) fn next_is_jailed(game: &Game) -> bool {
    game.view().turns_to_miss(next_player(game)) > 0
}

pub(super) fn is_third_double(game: &Game, input: &Input) -> bool {
    matches!(input, Input::Act(_, Action::Roll(throw)) if throw.is_double())
        && game.view().doubles() == 2
}

pub(super) fn may_ask_to_retire(game: &Game, _: &Input) -> bool {
    game.view().control(mover(game)) == Control::Person && !game.has_asked_to_retire()
}

fn square(game: &Game) -> &SquareKind {
    &game.view().edition().square(here(game)).kind
}

pub(super) fn on_card_square(game: &Game) -> bool {
    matches!(square(game), SquareKind::Card { .. })
}

pub(super) fn on_go_to_jail(game: &Game) -> bool {
    matches!(square(game), SquareKind::GoToJail)
}

pub(super) fn on_charging_square(game: &Game) -> bool {
    let (view, here) = (game.view(), here(game));
    matches!(square(game), SquareKind::Tax { .. })
        || view.owner(here) != Some(mover(game)) && view.rent(here).is_some()
}

pub(super) fn on_square_to_buy(game: &Game) -> bool {
    square(game).price().is_some()
        && game.view().owner(here(game)).is_none()
        && game.view().lapped().contains(mover(game))
}

pub(super) fn on_quiet_square(game: &Game) -> bool {
    let (view, here) = (game.view(), here(game));
    match (square(game), view.owner(here)) {
        (SquareKind::Go { .. } | SquareKind::Jail | SquareKind::FreeParking, _) => true,
        (_, Some(owner)) => {
            owner == mover(game) || view.mortgaged().contains(here) || view.turns_to_miss(owner) > 0
        }
        (kind, None) => kind.price().is_some() && !view.lapped().contains(mover(game)),
    }
}

/// What the card about to be drawn does. There is none in an empty deck, or after eight (CARD-8).
fn card(game: &Game) -> Option<Effect> {
    let State::Drawing(progress, deck) = *game.state() else { return None };
    let card = game.top_card(deck).filter(|_| progress.draws < 8)?;
    Some(game.view().edition().card(card).effect)
}

pub(super) fn card_moves(game: &Game) -> bool {
    use Effect::{Advance, Back, BackTo, Forward, NextStation, NextUtility};
    matches!(
        card(game),
        Some(Advance(_) | BackTo(_) | Forward(_) | Back(_) | NextStation | NextUtility)
    )
}

pub(super) fn card_bills(game: &Game) -> bool {
    use Effect::{CollectEach, Fine, Pay, PayEach, Repairs};
    matches!(card(game), Some(Pay(_) | Fine(_) | Repairs { .. } | CollectEach(_) | PayEach(_)))
}

pub(super) fn card_gives_choice(game: &Game) -> bool {
    matches!(card(game), Some(Effect::FineOrDraw(..)))
}

pub(super) fn card_jails(game: &Game) -> bool {
    card(game) == Some(Effect::Jail)
}

pub(super) fn card_asks_nothing(game: &Game) -> bool {
    matches!(card(game), None | Some(Effect::Collect(_) | Effect::Keep))
}

pub(super) fn has_the_price(game: &Game) -> bool {
    game.view().cash(mover(game)) >= game.view().edition().price(here(game))
}

pub(super) fn entitled_to_bid(game: &Game) -> usize {
    let view = game.view();
    let barred = |seat| {
        view.options().bidders == Bidders::Others
            && (seat == mover(game) || view.turns_to_miss(seat) > 0)
    };
    view.lapped().filter(|seat| !barred(seat)).len()
}

pub(super) fn bid_is_in_range(game: &Game, input: &Input) -> bool {
    match (game.view().waiting(), input) {
        (
            Some(Waiting { prompt: Prompt::Bid { min, max, .. }, .. }),
            Input::Act(_, Action::Bid(amount)),
        ) => (min..=max).contains(amount),
        _ => false,
    }
}

/// Whether nobody is left to ask, in an auction or a vote.
pub(super) fn all_have_answered(game: &Game) -> bool {
    match game.state() {
        State::Bidding(lot) | State::Rebidding(lot) => lot.to_ask.is_empty(),
        State::Voting { to_ask, .. } => to_ask.is_empty(),
        _ => false,
    }
}

pub(super) fn top_bids_tie(game: &Game) -> bool {
    let State::Bidding(lot) = game.state() else { return false };
    let bids = lot.bidders.iter().map(|seat| lot.bids[seat]).filter(|&bid| bid > Money::ZERO);
    let top = bids.clone().max();
    bids.filter(|&bid| Some(bid) == top).count() > 1
}

fn bill(game: &Game) -> Option<&Bill> {
    match game.state() {
        State::Billing(bill) | State::InDebt(bill) | State::Bankrupt(bill) => Some(bill),
        _ => None,
    }
}

pub(super) fn cash_covers(game: &Game) -> bool {
    bill(game).is_some_and(|bill| game.view().cash(bill.debtor) >= bill.amount)
}

pub(super) fn worth_covers(game: &Game) -> bool {
    bill(game).is_some_and(|bill| game.view().worth(bill.debtor).total() >= bill.amount)
}

pub(super) fn more_bills(game: &Game) -> bool {
    bill(game).is_some_and(|bill| !bill.queue.is_empty())
}

/// Whether the player who is leaving leaves one behind.
pub(super) fn one_would_remain(game: &Game) -> bool {
    game.view().in_game().len() == 2
}

pub(super) fn debtor_has_the_turn(game: &Game) -> bool {
    bill(game).is_some_and(|bill| bill.debtor == mover(game))
}

pub(super) fn turn_outlasts_debtor(game: &Game) -> bool {
    !one_would_remain(game) && !debtor_has_the_turn(game)
}

/// Whether the square that an action names is one of those that the view lists for it.
pub(super) fn square_allows_it(game: &Game, input: &Input) -> bool {
    let view = game.view();
    match *input {
        Input::Act(seat, Action::Build(square)) => view.buildable(seat).contains(square),
        Input::Act(seat, Action::Redeem(square)) => view.redeemable(seat).contains(square),
        Input::Act(seat, Action::Demolish(square)) => view.demolishable(seat).contains(square),
        Input::Act(seat, Action::Mortgage(square)) => view.mortgageable(seat).contains(square),
        Input::Act(seat, Action::Sell(square)) => view.sellable(seat).contains(square),
        _ => false,
    }
}

pub(super) fn has_the_jail_fee(game: &Game) -> bool {
    game.view().cash(mover(game)) >= game.view().edition().jail_fee()
}

pub(super) fn holds_a_jail_card(game: &Game) -> bool {
    game.view().jail_cards(mover(game)).next().is_some()
}

pub(super) fn offer_is_allowed(game: &Game, input: &Input) -> bool {
    let view = game.view();
    let Input::Act(maker, Action::Trade(offer)) = *input else { return false };
    let Some(partner) = view.seat_of(offer.to) else { return false };
    let sides = [(maker, offer.give), (partner, offer.take)];
    let sides_with_cash = usize::from(view.options().trading == crate::game::Trading::Cash);
    view.trade_partners().contains(partner)
        && sides.iter().filter(|(_, side)| !side.cash.is_zero()).count() <= sides_with_cash
        && sides.iter().all(|&(seat, side)| {
            !side.is_empty()
                && view.sellable(seat).contains_all(side.squares)
                && view.cash(seat) >= side.cash
        })
}

pub(super) fn resumes(game: &Game, place: Resume) -> bool {
    matches!(*game.state(), State::Voting { resume, .. } if resume == place)
}
