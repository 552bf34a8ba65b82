//! A fixed set of actions to try, whatever the position: a few are legal, and most are not.

use crate::dice::Throw;
use crate::edition::{Money, SquareId};
use crate::game::{Action, Bundle, Offer, Token, Trading, View};

#[derive(Clone, Debug)]
pub(in crate::verify) struct Universe {
    actions: Vec<Action>,
    /// How many come before the bids and trade offers.
    listable: usize,
}

impl Universe {
    /// Every action but bids and offers, on every square and on one beyond the board.
    pub fn new(view: View<'_>) -> Self {
        use Action::*;
        let mut actions = Vec::from(Throw::ALL.map(Roll));
        actions.extend([Buy, Decline, Pass, Pay, Draw, UseCard, Stay, End, Retire, Accept, Reject]);
        for square in (1..=view.edition().size() + 1).filter_map(SquareId::at) {
            actions.extend([Build, Demolish, Mortgage, Redeem, Sell].map(|verb| verb(square)));
        }
        Self { listable: actions.len(), actions }
    }

    /// Adds every bid and offer that a player with at most `cap` in cash could make, and some that
    /// nobody could. There are four times as many offers for each property on the board.
    pub fn with_deals(mut self, view: View<'_>, cap: Money) -> Self {
        let sums = || (0..=cap.pounds() + 1).map(Money::new);
        self.actions.extend(sums().map(Action::Bid));

        let (none, one, properties) = (Money::ZERO, Money::new(1), view.edition().properties());
        let trading = view.options().trading;
        let mut cash = vec![(none, none)];
        match trading {
            Trading::Off => {}
            Trading::Property => cash.extend([(one, none), (none, one)]),
            Trading::Cash => {
                cash.extend(sums().skip(1).flat_map(|sum| [(sum, none), (none, sum)]));
                cash.push((one, one));
            }
        }
        let sets: Vec<_> = properties.subsets().collect();
        for to in view.seats().iter().map(|seat| view.token(seat)) {
            for (&mine, &yours) in sets.iter().flat_map(|a| sets.iter().map(move |b| (a, b))) {
                // With trading off, the offers that would otherwise be sound are enough.
                if trading == Trading::Off && (mine != properties - yours) {
                    continue;
                }
                self.actions.extend(cash.iter().map(|&(paid, asked)| {
                    let give = Bundle { squares: mine, cash: paid };
                    Action::Trade(Offer { to, give, take: Bundle { squares: yours, cash: asked } })
                }));
            }
        }
        let stranger = Token::ALL.into_iter().find(|&token| view.seat_of(token).is_none());
        let (give, take) = (Bundle::of(properties), Bundle { cash: one, ..Bundle::default() });
        self.actions.extend(stranger.map(|to| Action::Trade(Offer { to, give, take })));
        self
    }

    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    /// Those that [`View::legal_actions`] chooses among.
    pub fn listable(&self) -> &[Action] {
        &self.actions[..self.listable]
    }
}
