//! Tips on what differs from Monopoly, each shown beside its question until it is dismissed.

use crate::app::App;
use crate::app::preferences::Tip;
use crate::app::ui::TableAdapter;
use crate::game::{Auctions, Interest, JailRent, JailTerm, Prompt, Resale, View, Waiting};

impl Tip {
    fn text(self) -> &'static str {
        match self {
            Self::FirstLap => {
                "Nobody can buy anything until they have been once round the board, past Go."
            }
            Self::SealedBids => {
                "An auction is one secret bid each, all opened together. The highest bidder pays what they bid."
            }
            Self::Jail => {
                "Choose now: there is no throwing for doubles later. A player in jail collects no rent."
            }
            Self::Funds => {
                "The bank buys property and houses back at the full price, and a mortgage costs no interest."
            }
        }
    }

    fn at(view: View<'_>, Waiting { seat, prompt }: Waiting) -> Option<Self> {
        let options = view.options();
        let is_watsons_jail = options.jail == JailTerm::Wait && options.jail_rent == JailRent::Off;
        let is_watsons_bank = options.resale == Resale::Full && options.interest == Interest::Off;
        match prompt {
            Prompt::Roll if !view.lapped().contains(seat) => Some(Self::FirstLap),
            Prompt::Offer(_) | Prompt::Bid { .. } if options.auctions == Auctions::Sealed => {
                Some(Self::SealedBids)
            }
            Prompt::Jail if is_watsons_jail => Some(Self::Jail),
            Prompt::Debt { .. } | Prompt::Manage if is_watsons_bank => Some(Self::Funds),
            _ => None,
        }
    }
}

/// Shows the tip that goes with a question, if there is one.
pub(super) fn coach(app: &App, view: View<'_>, waiting: Waiting) {
    let tip =
        Tip::at(view, waiting).filter(|tip| !app.preferences.borrow().tips_dismissed.contains(tip));
    app.ui::<TableAdapter>().set_coaching(tip.map_or("", Tip::text).into());
}

/// Puts away for good the tip that is showing.
pub(super) fn dismiss(app: &App, view: View<'_>) {
    let tip = view.waiting().and_then(|waiting| Tip::at(view, waiting));
    app.prefer(|preferences| preferences.tips_dismissed.extend(tip));
}
