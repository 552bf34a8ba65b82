//! What the expert learns of each rival by watching.

use serde::{Deserialize, Serialize};

use super::{Outlook, whole_groups};
use crate::edition::{Money, SquareId, SquareSet};
use crate::game::{Account, Event, PerSeat, Prompt, Purpose, Seat, View};

const BANDS: usize = 16;
/// The top of each band of bids, in hundredths of the price. The last stands for all their cash.
const TOPS: [u64; BANDS] =
    [0, 25, 50, 70, 85, 99, 100, 110, 125, 150, 175, 200, 250, 325, 450, 100_000];
const AT_PRICE: usize = 6;
/// What a stranger is expected to bid for an ordinary property, and for one that settles a group.
const EXPECTED: [[u16; BANDS]; 2] = [
    [3, 2, 4, 4, 6, 7, 26, 12, 11, 9, 5, 4, 3, 2, 1, 1],
    [1, 1, 1, 1, 2, 2, 16, 7, 9, 11, 9, 10, 9, 8, 6, 7],
];
/// What one bid seen counts for, on the scale of `EXPECTED`.
const EVIDENCE: u32 = 120;

/// Every seat's habits.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Rivals {
    habits: PerSeat<Habits>,
    /// The next bids shown are a tie-break's, which say little.
    tied: bool,
    /// The next funds raised are for a debt, and not by choice.
    in_debt: bool,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
struct Habits {
    /// The evidence for each band, laid out as `EXPECTED` is.
    bids: [[u16; BANDS]; 2],
    /// Whether they raise funds when they need not, once they have shown it.
    resourceful: Option<bool>,
}

impl Rivals {
    /// Learns from what one action led to.
    pub fn observe(&mut self, view: View<'_>, events: &[Event]) {
        for event in events {
            match *event {
                Event::BidShown(seat, square, bid) if !self.tied => {
                    self.note_bid(view, events, seat, square, bid.unwrap_or_default());
                }
                Event::Declined(seat, square)
                    if view.cash(seat) < view.edition().price(square)
                        && !view.mortgageable(seat).is_empty() =>
                {
                    self.habits[seat].resourceful.get_or_insert(false);
                }
                Event::Paid(payment) if !self.in_debt => {
                    if let (Purpose::Mortgage(_), Account::Player(seat)) =
                        (payment.purpose, payment.to)
                    {
                        self.habits[seat].resourceful = Some(true);
                    }
                }
                _ => {}
            }
        }
        let prompt = view.waiting().map(|waiting| waiting.prompt);
        self.tied = matches!(prompt, Some(Prompt::Bid { tie_break: true, .. }));
        self.in_debt = matches!(prompt, Some(Prompt::Debt { .. }));
    }

    fn note_bid(
        &mut self,
        view: View<'_>,
        events: &[Event],
        seat: Seat,
        lot: SquareId,
        bid: Money,
    ) {
        // The view is from after the sale, so the winner's payment is put back.
        let cash = |bidder: Seat| {
            let paid = events.iter().filter_map(|event| match event {
                Event::Paid(payment) if payment.from == bidder.into() => Some(payment.amount),
                _ => None,
            });
            view.cash(bidder) + paid.sum()
        };
        let richest_rival = view.lapped().without(seat).iter().map(cash).max().unwrap_or_default();
        let price = view.edition().price(lot);
        let band = TOPS.iter().position(|&top| bid * 100 <= price * top).unwrap_or(BANDS - 1);
        // A bid held down by anyone's cash shows only the least that they would have paid.
        let held_down = bid >= cash(seat) || bid == richest_rival + Money::new(1);
        let bands = band..if held_down { BANDS } else { band + 1 };
        let (stakes, habits) = (stakes(view, lot), &mut self.habits[seat]);
        let belief = habits.belief(stakes);
        let total: u32 = belief[bands.clone()].iter().sum();
        for band in bands {
            let evidence = (EVIDENCE * belief[band] / total) as u16;
            habits.bids[stakes][band] = habits.bids[stakes][band].saturating_add(evidence);
        }
    }

    /// What a rival may bid for a property, each with its chance. Nothing is a pass.
    pub(super) fn bids(
        &self,
        outlook: &Outlook<'_>,
        rival: Seat,
        lot: SquareId,
    ) -> Vec<(Money, f64)> {
        let view = outlook.view;
        let belief = self.habits[rival].belief(stakes(view, lot));
        let total = f64::from(belief.iter().sum::<u32>());
        let bid = |top| Money::new((view.edition().price(lot) * top).pounds() / 100);
        let bands = TOPS.into_iter().zip(belief);
        bands
            .map(|(top, weight)| (bid(top).min(view.cash(rival)), f64::from(weight) / total))
            .collect()
    }

    /// The chance that a rival who is short of cash lets a property go.
    pub fn passivity(&self, outlook: &Outlook<'_>, rival: Seat) -> f64 {
        let (habits, odds) = (&self.habits[rival], outlook.weights.credulity);
        // One who bids just the price is not thinking about what things are worth.
        let seen = |band: usize| f64::from(habits.bids[0][band]) + f64::from(habits.bids[1][band]);
        let (at_price, all) = (seen(AT_PRICE), (0..BANDS).map(seen).sum::<f64>());
        let doubt = f64::from(EVIDENCE) / 4.0;
        match habits.resourceful {
            Some(true) => 0.0,
            Some(false) => 1.0,
            None => (at_price + doubt * odds / (1.0 + odds)) / (all + doubt),
        }
    }
}

impl Habits {
    /// Bids at the other stakes count for a little too.
    fn belief(&self, stakes: usize) -> [u32; BANDS] {
        std::array::from_fn(|band| {
            u32::from(EXPECTED[stakes][band])
                + u32::from(self.bids[stakes][band])
                + u32::from(self.bids[1 - stakes][band]) / 8
        })
    }
}

/// 1 if the property would complete somebody's group, and otherwise 0.
fn stakes(view: View<'_>, lot: SquareId) -> usize {
    let completes =
        |seat| whole_groups(view, view.holdings(seat) | SquareSet::only(lot)).contains(lot);
    view.in_game().iter().any(completes).into()
}
