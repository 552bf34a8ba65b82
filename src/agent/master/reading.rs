//! Foreseeing sealed bids.
//!
//! A rival who makes the best reply to the bids seen so far can be foreseen, as those bids are
//! public. So the master works out what the expert would bid in each rival's place, and checks that
//! against what they do bid. While a rival keeps to it, the master bids a pound more; and now and
//! then it lets a small deed go, which teaches such a rival to bid low.

use serde::{Deserialize, Serialize};

use crate::agent::expert;
use crate::agent::judgement::weights::Style;
use crate::agent::judgement::{Choice, Outlook, Reason, Rivals, money, pounds, rounds_left};
use crate::edition::{Money, SquareId};
use crate::game::{Action, Auctions, Bidders, Event, PerSeat, Prompt, Seat, SeatSet, View};

const POUND: Money = Money::new(1);
/// The most that a feint may give up, in average prices: to try a stranger, and later on.
const STAKES: [f64; 2] = [1.0, 0.5];
/// The part of the price that a rival must be about to bid, for a feint to be no gift.
const FAIR: f64 = 0.9;
/// The rounds that must be left for a feint to pay.
const PAYBACK: f64 = 20.0;

/// How well each seat's bids have been foreseen.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Reading {
    trust: PerSeat<Trust>,
    /// What each is expected to bid in the auction under way. Nothing is a pass.
    expected: PerSeat<Option<Money>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Trust {
    /// They have not yet bid.
    #[default]
    Untried,
    /// Their bids were foreseen, but were only the price or all their cash, as anybody's might be.
    Unproven,
    Read,
    /// One was not foreseen.
    Lost,
}

impl Reading {
    /// Learns from what one action led to, which `rivals` has already seen.
    pub fn observe(&mut self, view: View<'_>, events: &[Event], rivals: &Rivals) {
        for event in events {
            if let Event::BidShown(seat, square, bid) = *event
                && let Some(expected) = self.expected[seat].take()
            {
                let bid = bid.unwrap_or_default();
                let is_plain = bid == view.edition().price(square)
                    || view.cash(seat) == bid
                    || view.cash(seat).is_zero();
                self.trust[seat] = match self.trust[seat] {
                    _ if bid != expected => Trust::Lost,
                    Trust::Untried | Trust::Unproven if is_plain => Trust::Unproven,
                    Trust::Untried | Trust::Unproven | Trust::Read => Trust::Read,
                    Trust::Lost => Trust::Lost,
                };
            }
        }
        if let Some(Prompt::Bid { square, tie_break: false, .. }) =
            view.waiting().map(|it| it.prompt)
            && let Some((bidders, _)) = view.bidders().filter(|(all, to_ask)| all == to_ask)
            && view.options().auctions == Auctions::Sealed
        {
            for seat in bidders.filter(|seat| self.trust[seat] != Trust::Lost).iter() {
                self.expected[seat] = Some(foresee(view, rivals, seat, square, bidders));
            }
        }
    }

    /// What to do about a property on offer, if the auction can be foreseen or is worth a feint.
    pub fn consider(
        &self,
        outlook: &Outlook<'_>,
        rivals: &Rivals,
        square: SquareId,
    ) -> Option<Choice> {
        let (view, price) = (outlook.view, outlook.view.edition().price(square));
        let (options, others) = (view.options(), view.lapped().without(outlook.seat));
        if options.auctions != Auctions::Sealed || options.bidders != Bidders::All {
            return None;
        }
        let top = self.top_bid(outlook, rivals, square, others)?;
        if self.is_worth_a_feint(outlook, square, others, top) {
            return Some(Choice(Action::Decline, Reason::Feint(square)));
        }
        let needed = price.min(top + POUND);
        let answer = if needed < price { Action::Decline } else { Action::Buy };
        (self.reads(others) && needed <= outlook.liquid())
            .then(|| Choice(outlook.raise(needed).unwrap_or(answer), Reason::Foreseen(square, top)))
    }

    /// The same for a first sealed bid.
    pub fn bid(
        &self,
        outlook: &Outlook<'_>,
        rivals: &Rivals,
        square: SquareId,
        max: Money,
    ) -> Option<Choice> {
        let others = outlook.view.bidders()?.0.without(outlook.seat);
        let top = self.top_bid(outlook, rivals, square, others)?;
        if self.is_worth_a_feint(outlook, square, others, top) {
            return Some(Choice(Action::Pass, Reason::Feint(square)));
        }
        // Losing is the less of a loss, the more that the winner overpays.
        let price = outlook.view.edition().price(square);
        let over = pounds(outlook.limit(square).saturating_sub(price));
        let limit = price + money(over * others.len() as f64 / (others.len() + 1) as f64);
        let action = if top < limit.min(max).min(Money::LIMIT) {
            Action::Bid(top + POUND)
        } else {
            Action::Pass
        };
        self.reads(others).then_some(Choice(action, Reason::Foreseen(square, top)))
    }

    fn reads(&self, seats: SeatSet) -> bool {
        seats.iter().all(|seat| self.trust[seat] == Trust::Read)
    }

    /// The highest bid to expect from these rivals, unless one has shown that there is no telling.
    fn top_bid(
        &self,
        outlook: &Outlook<'_>,
        rivals: &Rivals,
        square: SquareId,
        others: SeatSet,
    ) -> Option<Money> {
        let bidders = others.iter().chain([outlook.seat]).collect();
        let bid = |rival| foresee(outlook.view, rivals, rival, square, bidders);
        let is_open = others.iter().all(|rival| self.trust[rival] != Trust::Lost);
        is_open.then(|| others.iter().map(bid).max())?
    }

    /// In a duel, against a rival who has been read; and once against a stranger, to try them.
    fn is_worth_a_feint(
        &self,
        outlook: &Outlook<'_>,
        square: SquareId,
        others: SeatSet,
        top: Money,
    ) -> bool {
        let view = outlook.view;
        let stake = |rival| match self.trust[rival] {
            Trust::Untried => Some(STAKES[0]),
            Trust::Read => Some(STAKES[1]),
            Trust::Unproven | Trust::Lost => None,
        };
        view.in_game().len() == 2
            && rounds_left(view) >= PAYBACK
            && pounds(top) >= FAIR * pounds(view.edition().price(square))
            && others
                .iter()
                .filter_map(stake)
                .any(|stake| outlook.premium(square) <= stake * pounds(outlook.typical_price()))
    }
}

/// What the expert would bid in a seat, having seen all that `rivals` has.
fn foresee(
    view: View<'_>,
    rivals: &Rivals,
    seat: Seat,
    square: SquareId,
    bidders: SeatSet,
) -> Money {
    let outlook = Outlook::new(view, seat, Style::TUNED.at(view));
    match expert::bid(&outlook, rivals, square, bidders, Money::ZERO, view.cash(seat)) {
        Choice(Action::Bid(bid), _) => bid,
        _ => Money::ZERO,
    }
}
