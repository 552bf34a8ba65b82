//! What owning a property is worth, over and above the price that the bank will always repay.

use super::atlas::Family;
use super::{Merit, Outlook, money, pounds};
use crate::edition::{Money, SquareId, SquareSet};
use crate::game::{Seat, Trading};

/// What most of a group counts for, against all of it, when the rest might be traded for.
const BARTER: f64 = 0.2;

impl Outlook<'_> {
    /// How much better off this player is if `taker` gets an unsold property.
    pub(super) fn edge(&self, square: SquareId, taker: Seat) -> f64 {
        let Some(family) = self.family_of(square) else { return 0.0 };
        let taken = SquareSet::only(square);
        let after = |seat| self.view.holdings(seat) | taken.filter(|_| seat == taker);
        let tied_up = if taker == self.seat { self.atlas.price(taken) } else { 0.0 };
        self.standing(family, after)
            - self.standing(family, |seat| self.view.holdings(seat))
            - self.weights.tie_up * tied_up
    }

    /// How much better it is to have an unsold property than to see a rival get it.
    pub fn premium(&self, square: SquareId) -> f64 {
        let lost: f64 = self.rivals.iter().map(|rival| self.edge(square, rival)).sum();
        self.edge(square, self.seat) - lost * self.rivalry()
    }

    /// The most that an unsold property is worth paying for.
    pub fn limit(&self, square: SquareId) -> Money {
        money(pounds(self.view.edition().price(square)) + self.premium(square))
            .min(self.ceiling(square))
    }

    /// What is paid over the price is gone for good, and there must be enough left to build with.
    pub(super) fn ceiling(&self, square: SquareId) -> Money {
        self.view.edition().price(square) + money(self.weights.daring * self.worth[self.seat])
    }

    /// The chief thing that an unsold property would do for this player.
    pub fn merit(&self, square: SquareId) -> Merit {
        let edition = self.view.edition();
        let others = edition.family(square) - SquareSet::only(square);
        let held = self.view.holdings(self.seat) & others;
        let is_street = edition.streets().contains(square);
        let has_the_rest = |seat| is_street && self.view.holdings(seat).contains_all(others);
        if has_the_rest(self.seat) {
            Merit::Completes
        } else if let Some(rival) = self.rivals.filter(has_the_rest).iter().next() {
            Merit::Blocks(rival)
        } else if is_street && (held | self.unsold).contains_all(others) {
            if held.is_empty() { Merit::Opens } else { Merit::Extends }
        } else {
            let rent = self.atlas.bare_rent(square, held.len() + 1);
            Merit::Earns(money(rent))
        }
    }

    /// This player's prospects in a family less their rivals', were the deeds held like this.
    pub(super) fn standing(&self, family: &Family, holdings: impl Fn(Seat) -> SquareSet) -> f64 {
        let open = (self.view.in_game().iter()).fold(family.squares, |open, s| open - holdings(s));
        let calm = self.calm / self.stays_broken(family);
        let prospect =
            |seat| self.prospect(seat, family, holdings(seat) & family.squares, open, calm);
        let theirs: f64 = self.rivals.iter().map(prospect).sum();
        prospect(self.seat) - self.weights.spite * self.rivalry() * theirs
    }

    /// The chance that nobody will have the whole of a group. It is never quite nothing.
    pub(super) fn stays_broken(&self, family: &Family) -> f64 {
        if !family.is_group() {
            return 1.0;
        }
        let (players, open) = (self.view.in_game(), family.squares & self.unsold);
        let hope = |seat| {
            let held = self.view.holdings(seat) & family.squares;
            self.hope_of_whole(family, held, open, 1.0 / players.len() as f64)
        };
        (1.0 - players.iter().map(hope).sum::<f64>()).max(0.02)
    }

    /// The rent that a player can hope for from a family, of which `open` is still for sale. The
    /// calmer the rest of the board, the longer the game, and so the more rounds count.
    fn prospect(
        &self,
        seat: Seat,
        family: &Family,
        held: SquareSet,
        open: SquareSet,
        calm: f64,
    ) -> f64 {
        let (weights, atlas) = (self.weights, &self.atlas);
        let rounds =
            |usual: f64, further: f64| (usual + calm * further).min(self.horizon.paydays[seat]);
        let luck = if seat == self.seat { weights.own_share } else { weights.rival_share };
        let share = luck / (luck + self.rivals.len() as f64);
        // Stations and utilities raise each other's rent, so those still to come count too.
        let soon = share * self.horizon.once_sold(1);
        let hoped =
            held.len() as f64 + if family.is_group() { 0.0 } else { soon * open.len() as f64 };
        let rate = |count| atlas.bare_rate(held, count) + soon * atlas.bare_rate(open, count);
        let (count, mut bare) = (hoped as usize, rate(hoped as usize));
        if hoped > count as f64 {
            bare += (hoped - count as f64) * (rate(count + 1) - bare);
        }
        let mut rent = bare * rounds(weights.rent_rounds, weights.calm_rent_rounds);
        let hope = self.hope_of_whole(family, held, open, share);
        if family.is_group() && hope > 0.0 {
            let others = self.groups[seat] - family.squares;
            let others = atlas.families.iter().filter(|other| other.squares.overlaps(others));
            let fund = weights.building_fund * self.worth[seat] / (1 + others.count()) as f64;
            let built = family.built_with(fund).rate;
            rent += hope * built
                / (1.0 + weights.satiety * built / atlas.wage.max(0.1 * atlas.unit))
                * rounds(weights.group_rounds, weights.calm_group_rounds);
        }
        rent * self.rivals.len() as f64
    }

    fn hope_of_whole(&self, group: &Family, held: SquareSet, open: SquareSet, share: f64) -> f64 {
        let all_won = || open.iter().map(|_| share).product::<f64>();
        let in_time = self.horizon.once_sold(open.len());
        let by_buying = if held | open == group.squares { all_won() * in_time } else { 0.0 };
        if self.view.options().trading == Trading::Off || self.rivals.len() < 2 {
            return by_buying;
        }
        let part = held.len() as f64 / group.squares.len() as f64;
        by_buying.max(BARTER * part * part)
    }

    fn family_of(&self, square: SquareId) -> Option<&Family> {
        self.atlas.families.iter().find(|family| family.squares.contains(square))
    }
}
