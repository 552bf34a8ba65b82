//! What could be tried on a game, legal or not.

use crate::dice::Throw;
use crate::edition::{Money, SquareId, SquareSet};
use crate::game::machine::Input;
use crate::game::{Action, Bundle, Control, Game, Offer, Prompt, Seat, View};

/// An input to try.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Trial {
    pub input: Input,
    pub is_legal: bool,
}

/// One input of each kind from a seat, with figures that make it legal where any do.
pub(crate) fn trials(game: &Game, seat: Seat, throw: Throw) -> Vec<Trial> {
    use Action::*;
    let view = game.view();
    let some_property = view.holdings(seat).first().or(view.edition().properties().first());
    let best = |squares: SquareSet| squares.first().or(some_property).unwrap_or(SquareId::GO);
    let bid = match view.waiting().map(|waiting| waiting.prompt) {
        Some(Prompt::Bid { min, .. }) => min,
        _ => Money::new(1),
    };
    let actions = [
        Roll(throw),
        End,
        Buy,
        Decline,
        Bid(bid),
        Pass,
        Pay,
        Draw,
        UseCard,
        Stay,
        Retire,
        Accept,
        Reject,
        Build(best(view.buildable(seat))),
        Demolish(best(view.demolishable(seat))),
        Mortgage(best(view.mortgageable(seat))),
        Redeem(best(view.redeemable(seat))),
        Sell(best(view.sellable(seat))),
        Trade(offer(view, seat)),
    ];
    let other = match view.control(seat) {
        Control::Person => Control::Computer,
        Control::Computer => Control::Person,
    };
    let inputs = actions.map(|action| Input::Act(seat, action)).into_iter();
    let trial = |input| Trial { input, is_legal: game.clone().step(input).refusal.is_none() };
    inputs.chain([Input::TimeUp, Input::HandOver(seat, other)]).map(trial).collect()
}

/// The smallest legal offer, if there is one, and otherwise one that is well spelled.
fn offer(view: View<'_>, maker: Seat) -> Offer {
    let pound = Bundle { squares: SquareSet::EMPTY, cash: Money::new(1) };
    let sides = |seat| {
        let property =
            view.sellable(seat).first().map(|square| Bundle::of(SquareSet::only(square)));
        property.into_iter().chain([pound])
    };
    let mut offers = view.seats().without(maker).iter().flat_map(|partner| {
        let to = view.token(partner);
        sides(maker).flat_map(move |give| sides(partner).map(move |take| Offer { to, give, take }))
    });
    let fallback =
        offers.clone().next().unwrap_or(Offer { to: view.token(maker), give: pound, take: pound });
    offers.find(|&offer| view.check(maker, Action::Trade(offer)).is_ok()).unwrap_or(fallback)
}

/// Every legal action but bids and offers, and one of each kind of input.
pub(super) fn samples(game: &Game) -> Vec<Input> {
    let Some(waiting) = game.view().waiting() else { return Vec::new() };
    let trials = trials(game, waiting.seat, Throw::ALL[0]).into_iter().map(|trial| trial.input);
    let listed = game.view().legal_actions().into_iter();
    trials.chain(listed.map(|action| Input::Act(waiting.seat, action))).collect()
}
