//! Where the game waits: its questions, their legal answers, and the harmless one.

use super::{Account, Action, Offer, Seat, View};
use crate::dice::Throw;
use crate::edition::{DeckId, Money, SquareId};

/// Who the game is waiting for, and for what.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Waiting {
    /// Who must act.
    pub seat: Seat,
    /// What they must decide.
    pub prompt: Prompt,
}

/// A question that the game puts to a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Prompt {
    /// Throw the dice.
    Roll,
    /// Buy this property, or decline (BUY-1).
    Offer(SquareId),
    /// Bid or pass (AUCTION-2, HOUSE-5).
    #[non_exhaustive]
    Bid {
        /// The property.
        square: SquareId,
        /// The least bid allowed.
        min: Money,
        /// The greatest.
        max: Money,
        /// Whether this is the second bid after a tie at `min` (AUCTION-4).
        tie_break: bool,
    },
    /// Pay a fine or draw a card (CARD-6).
    #[non_exhaustive]
    Choice {
        /// The fine.
        fine: Money,
        /// The deck to draw from.
        deck: DeckId,
    },
    /// Raise funds until a bill is covered (DEBT-2).
    #[non_exhaustive]
    Debt {
        /// The whole bill.
        owed: Money,
        /// Who it is owed to.
        creditor: Account,
    },
    /// Pay, use a card or stay (JAIL-1, HOUSE-8).
    Jail,
    /// Build, trade and raise funds at will, then end (BUILD-1).
    Manage,
    /// Accept, reject or counter an offer from [its maker](View::offer_maker) (TRADE-1, TRADE-5).
    Trade(Offer),
    /// Agree or not that the player whose turn it is may retire (END-4).
    Vote,
}

impl Prompt {
    /// Every prompt's word.
    pub(crate) const WORDS: [&str; 9] =
        ["roll", "offer", "bid", "choice", "debt", "jail", "manage", "trade", "vote"];

    /// Its word in scenarios and in the bot protocol.
    pub const fn word(self) -> &'static str {
        match self {
            Self::Roll => "roll",
            Self::Offer(_) => "offer",
            Self::Bid { .. } => "bid",
            Self::Choice { .. } => "choice",
            Self::Debt { .. } => "debt",
            Self::Jail => "jail",
            Self::Manage => "manage",
            Self::Trade(_) => "trade",
            Self::Vote => "vote",
        }
    }

    /// Whether the player may demolish, mortgage and sell before answering (FUNDS-1).
    pub(crate) const fn allows_raising_funds(self) -> bool {
        matches!(self, Self::Offer(_) | Self::Debt { .. } | Self::Jail | Self::Manage)
    }
}

impl View<'_> {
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
}

/// The action taken for a player who is out of time, or for an agent that fails. It is always
/// legal. The numbers of a roll are for the table to replace with its own.
pub fn harmless(view: View<'_>, Waiting { seat, prompt }: Waiting) -> Action {
    match prompt {
        Prompt::Roll => Action::Roll(Throw::ALL[1]),
        Prompt::Offer(_) => Action::Decline,
        Prompt::Bid { .. } => Action::Pass,
        Prompt::Choice { .. } => Action::Pay,
        Prompt::Debt { .. } => {
            raise_funds(view, seat).expect("a debtor's worth is more than their cash")
        }
        Prompt::Jail => Action::Stay,
        Prompt::Manage => Action::End,
        Prompt::Trade(_) | Prompt::Vote => Action::Reject,
    }
}

/// Mortgages, else demolishes, else sells, on the lowest position.
fn raise_funds(view: View<'_>, seat: Seat) -> Option<Action> {
    (view.mortgageable(seat).first().map(Action::Mortgage))
        .or_else(|| view.demolishable(seat).first().map(Action::Demolish))
        .or_else(|| view.sellable(seat).first().map(Action::Sell))
}
