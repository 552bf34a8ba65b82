//! What could be tried on a game, legal or not.

use super::machine::Input;
use super::{Action, Bundle, Control, Offer, Prompt, Seat, View};
use crate::dice::Throw;
use crate::edition::{Money, SquareId, SquareSet};

/// One input of each kind from a seat, with figures that make it legal where any do. The
/// kinds always come in the same order.
pub(crate) fn one_of_each(view: View<'_>, seat: Seat, throw: Throw) -> Vec<Input> {
    use Action::*;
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
    inputs.chain([Input::TimeUp, Input::HandOver(seat, other)]).collect()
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
