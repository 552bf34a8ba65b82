//! Letting a rival who buys whatever comes up spend their cash where it does no harm.
//!
//! A duel is nearly always won by a built-up group. A rival with no cash cannot spoil one, because
//! all that they land on goes to auction.

use super::atlas::Family;
use super::{Outlook, Rivals, pounds};
use crate::edition::{Money, SquareId, SquareSet};

/// The least part of the price that the rival must be able to spend.
const BITE: f64 = 0.4;
/// How passive a rival must seem to be offered what is harmless. A stranger is tried once.
const WORTH_A_TRY: f64 = 0.1;
/// The same, for a street that would leave them one more to go for a dear group.
const PROVEN: f64 = 0.5;
/// A group is dear, and so slow to complete and to build, from this many average prices a street.
const DEAR: f64 = 1.25;
/// The least part of the time left for which a street now on sale can be expected to be held.
const TIME_TO_HUNT: f64 = 0.25;

impl Outlook<'_> {
    /// What the only rival would spend on a property, if it is best left to them.
    pub fn bait(&self, rivals: &Rivals, square: SquareId) -> Option<Money> {
        let (view, edition) = (self.view, self.view.edition());
        let rival =
            (self.rivals & view.lapped()).iter().next().filter(|_| self.rivals.len() == 1)?;
        let (mine, theirs) = (view.holdings(self.seat), view.holdings(rival));
        let mut deadly = self.atlas.families.iter().filter(|family| self.is_deadly(family));
        let is_hunting = self.horizon.once_sold(1) >= TIME_TO_HUNT
            && !deadly.clone().any(|group| mine.contains_all(group.squares))
            && deadly.any(|group| !group.squares.overlaps(theirs));
        let (family, price) = (edition.family(square), edition.price(square));
        let passivity_needed = if !edition.streets().contains(square) {
            edition.utilities().contains(square).then_some(WORTH_A_TRY)?
        } else if !family.overlaps(theirs) {
            return None;
        } else if family.overlaps(mine) {
            WORTH_A_TRY
        } else {
            let can_block_later = !(family - theirs - SquareSet::only(square)).is_empty();
            (can_block_later && pounds(price) >= DEAR * self.atlas.unit).then_some(PROVEN)?
        };
        let spent = view.cash(rival).min(price);
        let is_taken = rivals.passivity(self, rival) > passivity_needed
            && pounds(spent) >= BITE * pounds(price);
        (is_hunting && is_taken).then_some(spent)
    }

    /// A deed of this player's that would be better back on sale, as bait for a proven spender.
    pub fn spare_deed(&self, rivals: &Rivals) -> Option<(SquareId, Money)> {
        let (view, edition) = (self.view, self.view.edition());
        if self.rivals.iter().any(|rival| rivals.passivity(self, rival) <= PROVEN) {
            return None;
        }
        let is_spare = |&square: &SquareId| {
            let blockers = edition.family(square) & view.holdings(self.seat);
            square != view.location(self.seat)
                && (blockers.len() > 1 || edition.utilities().contains(square))
        };
        let mut spare = view.sellable(self.seat).iter().filter(is_spare);
        spare.find_map(|square| Some((square, self.bait(rivals, square)?)))
    }

    /// Whether a group's hotels would cost a rival more than the bank pays them.
    fn is_deadly(&self, family: &Family) -> bool {
        family.is_group() && family.built_with(f64::MAX).rate > self.atlas.wage
    }
}
