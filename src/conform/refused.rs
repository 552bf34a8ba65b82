//! The rules that a refusal rests on.

use std::mem::discriminant;

use super::aspect::LEGAL;
use super::cite::Cite;
use crate::Rule::{self, *};
use crate::game::machine::Input;
use crate::game::{
    Action, Auctions, Bidders, Buildings, Ending, JailTerm, Prompt, Refusal, Seat, View,
};

/// The rule that the refusal cites, and the others that a program which takes the action breaks.
pub(super) fn cites(view: View<'_>, input: Input, refusal: Refusal) -> Vec<Cite> {
    let Input::Act(seat, action) = input else { return vec![Cite::of(refusal.rule()).over(LEGAL)] };
    let waiting = view.waiting();
    let is_bid = matches!(action, Action::Bid(_) | Action::Pass);
    let is_auction = view.bidders().is_some();
    let is_untimely = matches!(refusal, Refusal::NotNow(_) | Refusal::NotYourDecision);
    let is_jailed = view.turns_to_miss(seat) > 0;
    let ending = view.verdict().filter(|_| view.in_game().len() > 1);
    let others = [
        // Out of turn, it is also out of its own time.
        (refusal == Refusal::NotYourDecision).then(|| view.untimely(action).rule()),
        waiting.filter(|_| is_untimely).and_then(|it| in_hand(view, it.prompt)),
        (is_untimely && is_jailed && !is_auction)
            .then_some(if view.options().jail == JailTerm::Doubles { House8 } else { Jail4 }),
        (is_untimely && view.waiting().is_some() && !view.in_game().contains(seat))
            .then_some(Debt4),
        (is_untimely && !view.lapped().contains(seat) && action == Action::Buy).then_some(Buy2),
        (is_untimely && is_bid && is_auction).then_some(Auction1),
        (is_untimely && is_bid && view.options().bidders == Bidders::Others).then_some(Auction5),
        matches!(refusal, Refusal::NoJailCard).then_some(Card7),
        (matches!(action, Action::Demolish(_)) && refusal == Refusal::Uneven).then_some(Funds2),
        (matches!(action, Action::Sell(_)) && refusal == Refusal::GroupBuiltOn).then_some(Funds3),
        (matches!(action, Action::Mortgage(_)) && refusal == Refusal::GroupBuiltOn)
            .then_some(Funds4),
        ending.map(|verdict| match verdict.ending {
            Ending::Bankruptcy => House10,
            Ending::Time => End2,
            Ending::Rounds | Ending::LastPlayer => End6,
        }),
    ];
    let particulars = (
        discriminant(&refusal),
        action.verb(),
        waiting.filter(|_| is_untimely).map(|it| it.prompt.word()),
        refusal == Refusal::NotYourDecision && is_jailed,
        is_bid && view.lapped().contains(seat),
        gap(view, seat, action, refusal),
    );
    let own = Cite { gap: particulars.5, ..Cite::of(refusal.rule()) };
    let others = others.into_iter().flatten().filter(|&rule| rule != own.rule);
    let is_credit = matches!(refusal, Refusal::ShortOfCash { .. })
        || matches!(action, Action::Bid(sum) if !is_untimely && sum > view.cash(seat));
    let cites = [own].into_iter().chain(is_credit.then(|| Cite::of(Setup6)));
    let cites = cites.chain(others.map(|rule| Cite::of(rule).nearby()));
    cites.map(|cite| cite.over(LEGAL).case(particulars)).collect()
}

/// The rule by which a question must be answered before anything else is done.
fn in_hand(view: View<'_>, prompt: Prompt) -> Option<Rule> {
    match prompt {
        Prompt::Bid { .. } if view.options().auctions == Auctions::Open => Some(House5),
        Prompt::Roll | Prompt::Jail if view.turns_to_miss(view.turn()) > 0 => Some(House8),
        Prompt::Roll | Prompt::Manage => None,
        Prompt::Offer(_) => Some(Buy1),
        Prompt::Bid { tie_break: false, .. } => Some(Auction2),
        Prompt::Bid { tie_break: true, .. } => Some(Auction4),
        Prompt::Choice { .. } => Some(Card6),
        Prompt::Debt { .. } => Some(Debt2),
        Prompt::Jail => Some(Jail1),
        Prompt::Trade(_) => Some(Trade1),
        Prompt::Vote => Some(End4),
    }
}

/// The question that the client leaves open, if a fair reading of the brief allows the action.
fn gap(view: View<'_>, seat: Seat, action: Action, refusal: Refusal) -> Option<&'static str> {
    use Action::*;
    let is_untimely = matches!(refusal, Refusal::NotNow(_) | Refusal::NotYourDecision);
    let is_asked = refusal != Refusal::NotYourDecision;
    let prompt = view.waiting()?.prompt;
    let may_bid = matches!(prompt, Prompt::Bid { .. }) && view.lapped().contains(seat);
    let is_jailed = view.turns_to_miss(seat) > 0;
    Some(match (action, refusal) {
        (Bid(sum), Refusal::BidOutOfRange) if sum <= view.worth(seat).total() => {
            "the least and the most that may be bid"
        }
        (_, Refusal::BidBelowTie(_)) => "how a tie is broken",
        (Bid(_) | Pass, _) if is_untimely && may_bid => {
            "the form of an auction, who bids and in which order"
        }
        (_, Refusal::GroupMortgaged) => "whether a group with a mortgage may be built on",
        (Sell(square), Refusal::GroupBuiltOn) if view.buildings(square) != Buildings::NONE => {
            return None;
        }
        (_, Refusal::GroupBuiltOn) => {
            "whether buildings bar a sale, a mortgage or a trade in all their group"
        }
        (Demolish(_) | Mortgage(_) | Sell(_), _)
            if is_untimely && (is_asked || seat == view.turn()) =>
        {
            "when funds may be raised"
        }
        (Redeem(_), _) => "how a mortgage ends",
        (Roll(_) | Pay | UseCard, _)
            if is_jailed && prompt == Prompt::Roll && was_passed_over(view, seat) =>
        {
            "whether a prisoner may try again to get out"
        }
        (Retire, _) if refusal != Refusal::ComputerRetiring => {
            "when a person may retire, and who must agree"
        }
        (Accept | Reject, _) if prompt == Prompt::Vote => {
            "when a person may retire, and who must agree"
        }
        (
            Trade(_),
            Refusal::NotPropertyForProperty | Refusal::NotOwned(_) | Refusal::ShortOfCash { .. },
        ) => return None,
        (Trade(_), _) => "when and how offers are made",
        _ => return None,
    })
}

/// Whether the dice passed over a seat on their way to the mover.
fn was_passed_over(view: View<'_>, seat: Seat) -> bool {
    let able = view.in_game().filter(|it| view.turns_to_miss(it) == 0);
    able.next_after(seat) == Some(view.turn())
}
