//! What a player may do now.

use super::machine::{Input, Machine, Untraced};
use super::{Action, Prompt, Refusal, Seat, SeatSet, View, Waiting};
use crate::dice::Throw;
use crate::edition::SquareSet;

impl View<'_> {
    /// Whether the machine would take this action now, and if not, why not. It is tried on a copy.
    pub fn check(self, seat: Seat, action: Action) -> Result<(), Refusal> {
        let (mut position, mut state) = (self.position().clone(), self.game.state);
        Machine::new(self.edition(), &mut position, &mut Untraced(()))
            .step(&mut state, &Input::Act(seat, action))
    }

    /// Every legal action of the player that the game is waiting for, but for bids and trade
    /// offers, which are too many to list. A roll is listed once for each of the 36 throws.
    pub fn legal_actions(self) -> Vec<Action> {
        let Some(Waiting { seat, prompt }) = self.waiting() else { return Vec::new() };
        let (edition, cash) = (self.edition(), self.cash(seat));
        let mut actions = Vec::new();
        match prompt {
            Prompt::Roll => actions.extend(Throw::ALL.map(Action::Roll)),
            Prompt::Offer(square) => {
                actions.extend((cash >= edition.price(square)).then_some(Action::Buy));
                actions.push(Action::Decline);
            }
            Prompt::Bid { .. } => actions.push(Action::Pass),
            Prompt::Choice { .. } => actions.extend([Action::Pay, Action::Draw]),
            Prompt::Debt { .. } => {}
            Prompt::Jail => {
                actions.extend((cash >= edition.jail_fee()).then_some(Action::Pay));
                actions.extend(self.jail_cards(seat).next().map(|_| Action::UseCard));
                actions.push(Action::Stay);
            }
            Prompt::Manage => {
                actions.push(Action::End);
                actions.extend(self.buildable(seat).iter().map(Action::Build));
                actions.extend(self.redeemable(seat).iter().map(Action::Redeem));
            }
            Prompt::Trade(_) | Prompt::Vote => actions.extend([Action::Accept, Action::Reject]),
        }
        if prompt.allows_raising_funds() {
            actions.extend(self.demolishable(seat).iter().map(Action::Demolish));
            actions.extend(self.mortgageable(seat).iter().map(Action::Mortgage));
            actions.extend(self.sellable(seat).iter().map(Action::Sell));
        }
        if matches!(prompt, Prompt::Roll | Prompt::Manage)
            && self.position().may_ask_to_retire().is_ok()
        {
            actions.push(Action::Retire);
        }
        actions
    }

    /// The streets that a player could build on, were they free to build.
    #[inline(always)]
    pub fn buildable(self, seat: Seat) -> SquareSet {
        let estate = &self.position().estate;
        let candidates = (self.holdings(seat) & estate.in_whole_groups()) - estate.hotels();
        if candidates.is_empty() {
            return candidates;
        }
        candidates.filter(|street| self.position().may_build(self.edition(), seat, street).is_ok())
    }

    /// The mortgages that a player could lift, were they free to build.
    #[inline]
    pub fn redeemable(self, seat: Seat) -> SquareSet {
        let candidates = self.holdings(seat) & self.mortgaged();
        candidates.filter(|square| self.position().may_redeem(self.edition(), seat, square).is_ok())
    }

    /// The streets that a player could sell a building from, were they raising funds.
    pub fn demolishable(self, seat: Seat) -> SquareSet {
        let candidates = self.holdings(seat) & self.position().estate.built_on();
        candidates
            .filter(|street| self.position().may_demolish(self.edition(), seat, street).is_ok())
    }

    /// The properties that a player could mortgage, were they raising funds.
    pub fn mortgageable(self, seat: Seat) -> SquareSet {
        self.holdings(seat)
            .filter(|square| self.position().may_mortgage(self.edition(), seat, square).is_ok())
    }

    /// The properties that a player could sell or trade (FUNDS-5).
    pub fn sellable(self, seat: Seat) -> SquareSet {
        self.holdings(seat)
            .filter(|square| self.position().may_sell(self.edition(), seat, square).is_ok())
    }

    /// Those to whom the player whose turn it is could make an offer, were they free to build.
    pub fn trade_partners(self) -> SeatSet {
        self.in_game().filter(|partner| self.position().may_approach(partner).is_ok())
    }
}
