//! The cards for buying a property, and for bidding.

use std::ops::RangeInclusive;

use super::choices::keyed;
use super::command::Command;
use super::decision::card;
use super::session::Session;
use super::state::people;
use crate::app::deed::deed;
use crate::app::ui::{Decision, Picture};
use crate::edition::{Money, SquareId};
use crate::game::{Action, Auctions, Seat, View};

/// The raises of an open auction and their keys, the usual one first.
const RAISES: [(char, u64); 4] = [('2', 10), ('1', 1), ('3', 50), ('4', 100)];

/// What owning a property would mean to a player.
fn prospects(view: View<'_>, seat: Seat, square: SquareId) -> String {
    let edition = view.edition();
    let family = edition.family(square);
    let kind = match edition.group_of(square) {
        Some(group) => format!("{} streets", group.name),
        None if edition.stations().contains(square) => "stations".to_owned(),
        None => "utilities".to_owned(),
    };
    match (view.holdings(seat) & family).len() + 1 {
        all if all == family.len() => format!("That would make all the {kind}!"),
        some => format!("That would make {some} of the {} {kind}.", family.len()),
    }
}

impl Session {
    pub(super) fn offer(&mut self, view: View<'_>, seat: Seat, square: SquareId) -> Decision {
        let (price, cash) = (view.edition().price(square), view.cash(seat));
        let buy = self.commands.action(view, format!("Buy for {price}"), Action::Buy);
        let text = if view.options().auctions == Auctions::Off { "Leave it" } else { "Auction it" };
        let decline = self.commands.action(view, text, Action::Decline);
        let (balance, main, other) = match cash >= price {
            true => (format!("{} would be left.", cash - price), buy, decline),
            false => (format!("{} is still to raise.", price - cash), decline, buy),
        };
        let others =
            std::iter::once(other).chain(self.property_choice(view, seat, "Raise funds")).collect();
        let body = format!("{}\n{balance}", prospects(view, seat, square));
        Decision {
            has_deed: true,
            deed: deed(view, &self.names, square),
            ..card(Picture::None, "", body, main, others)
        }
    }

    pub(super) fn bid(
        &mut self,
        view: View<'_>,
        square: SquareId,
        (min, max): (Money, Money),
        tie_break: bool,
    ) -> Decision {
        let seal = self.commands.choice("Seal the bid", Command::Bid);
        let pass = self.commands.action(
            view,
            if tie_break { "Stand on my bid" } else { "Pass" },
            Action::Pass,
        );
        let masks_bid = people(view) > 1;
        let body = format!(
            "{} from {min} to {max}.{}",
            if tie_break { "A tie! Bid" } else { "One sealed bid," },
            if masks_bid { "\nEverybody else, look away." } else { "" }
        );
        Decision {
            has_deed: true,
            deed: deed(view, &self.names, square),
            takes_bid: true,
            masks_bid,
            ..card(Picture::None, "", body, seal, vec![pass])
        }
    }

    pub(super) fn open_bid(
        &mut self,
        view: View<'_>,
        square: SquareId,
        allowed: RangeInclusive<Money>,
    ) -> Decision {
        let standing = allowed.start().saturating_sub(Money::new(1));
        // A raise past the bidder's cash becomes all that they have.
        let mut bids = RAISES
            .map(|(key, raise)| (key, (standing + Money::new(raise)).min(*allowed.end())))
            .to_vec();
        bids.dedup_by_key(|&mut (_, bid)| bid);
        let raise = |(key, bid)| {
            keyed(key, self.commands.action(view, format!("Bid {bid}"), Action::Bid(bid)))
        };
        let mut others: Vec<_> = bids.into_iter().map(raise).collect();
        let main = others.remove(0);
        others.push(keyed('P', self.commands.action(view, "Drop out", Action::Pass)));
        let body = match view.standing_bid() {
            Some((leader, bid)) => format!("{} has bid {bid}.", self.names.name(leader)),
            None => "Nobody has bid yet.".to_owned(),
        };
        Decision {
            has_deed: true,
            deed: deed(view, &self.names, square),
            ..card(Picture::None, "", body, main, others)
        }
    }
}
