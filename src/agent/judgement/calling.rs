//! Bidding in an open auction (HOUSE-5), in steps that bring it to an end.

use super::round_sum;
use crate::edition::{Money, SquareId};
use crate::game::{Auctions, Seat, View};

/// The bid to make now, for a player who would go as far as `limit`. It may be too low to make.
///
/// A sealed bid is the limit itself. An open one starts at half the price and rises by about a
/// tenth at a time, but never past what shuts out the richest rival.
pub fn bid_towards(view: View<'_>, seat: Seat, square: SquareId, limit: Money) -> Money {
    let limit = limit.min(view.cash(seat)).min(Money::LIMIT);
    if view.options().auctions != Auctions::Open {
        return limit;
    }
    let price = view.edition().price(square).pounds();
    let standing = view.standing_bid().map_or(0, |(_, bid)| bid.pounds());
    let step = round_sum(price.max(standing) / 10).pounds().max(1);
    let raised = Money::new(standing + step).max(round_sum(price / 2));
    let rivals = view.bidders().into_iter().flat_map(|(all, _)| all.without(seat).iter());
    let richest = rivals.map(|rival| view.cash(rival)).max().unwrap_or_default();
    raised.min(richest.max(Money::new(standing + 1))).min(limit)
}
