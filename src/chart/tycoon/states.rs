//! The states: how they nest, what they store, and their entry and exit actions.

use crate::chart::Spec;
use crate::chart::StateKind::{Automatic, Final, Super, Waiting};
use crate::game::Game;
use crate::game::machine::StateId::*;

#[rustfmt::skip] // A state to a paragraph reads better than rustfmt's call to a line.
pub(super) fn declare(chart: &mut Spec<Game>) {
    chart.state(Playing, Super, None, "The game is on. The clock and the seats are handled here once, whatever is going on inside.")
        .handled_by("playing");
    chart.state(PassingDice, Automatic, Some(Playing), "Between turns: finds who is next, and notices the end of a round.")
        .handled_by("passing_dice");
    chart.state(SittingOut, Automatic, Some(Playing), "A jailed player gives up a turn.")
        .handled_by("sitting_out");
    chart.state(Turn, Super, Some(Playing), "All of one player's throws, from taking the dice to giving them up.")
        .on_entry("announce the player", "enter_turn")
        .on_exit("forget doubles and offers", "exit_turn");
    chart.state(Rolling, Waiting, Some(Turn), "Waits for a throw.")
        .handled_by("rolling");

    chart.state(Resolving, Super, Some(Turn), "One throw, played out: the token moves, lands, and may draw a card that moves it again.");
    chart.state(Moving, Automatic, Some(Resolving), "The token goes round, and is paid if it passes Go.")
        .handled_by("moving").stores("the throw, and how far to go");
    chart.state(Landing, Automatic, Some(Resolving), "The square decides what comes next.")
        .handled_by("landing").stores("the throw");
    chart.state(Drawing, Automatic, Some(Resolving), "The top card is drawn and obeyed.")
        .handled_by("drawing").stores("the throw, and the deck");
    chart.state(Choosing, Waiting, Some(Resolving), "Waits for the choice that a fine-or-draw card gives.")
        .handled_by("choosing").stores("the throw, and the card");

    chart.state(Auction, Super, Some(Turn), "Sealed bids for a declined property. Both rounds of bids take a bid in the same way, so it is taken here.")
        .handled_by("auction").stores("the bidders and their bids")
        .on_entry("open the auction", "enter_auction");
    chart.state(Bidding, Waiting, Some(Auction), "Waits for one bid or pass from each bidder.")
        .handled_by("bidding").stores("the bidders and their bids")
        .on_exit("show bids", "show_bids");
    chart.state(Rebidding, Waiting, Some(Auction), "Waits for the second bids of those who tied.")
        .handled_by("rebidding").stores("the tied bidders and their bids")
        .on_entry("call the tie", "enter_rebidding")
        .on_exit("show bids", "show_bids");
    chart.state(Awarding, Automatic, Some(Auction), "The highest bidder buys; of several, the earliest asked.")
        .handled_by("awarding").stores("the bids");

    chart.state(Settling, Super, Some(Turn), "A bill is paid, or becomes a debt, or ruins its debtor.");
    chart.state(Billing, Automatic, Some(Settling), "Every bill, whatever it is for, meets the same guards.")
        .handled_by("billing").stores("the bill");
    chart.state(Bankrupt, Automatic, Some(Settling), "The bank buys everything, the creditor gets the cash, and the debtor leaves.")
        .handled_by("bankrupt").stores("the bill");

    chart.state(RaisingFunds, Super, Some(Turn), "The four moments at which a player may turn property into cash. The three ways of doing so are written once, here.")
        .handled_by("raising_funds");
    chart.state(Offered, Waiting, Some(RaisingFunds), "Waits for the player to buy the property or decline it.")
        .handled_by("offered");
    chart.state(InDebt, Waiting, Some(RaisingFunds), "Waits until the debtor's cash covers the bill. It has no action of its own.")
        .handled_by("in_debt").stores("the bill")
        .on_entry("warn debtor", "enter_in_debt");
    chart.state(Jailed, Waiting, Some(RaisingFunds), "Waits for the prisoner's choice. Whichever it is, the turn ends.")
        .handled_by("jailed")
        .on_entry("token to jail", "enter_jailed");
    chart.state(Managing, Waiting, Some(RaisingFunds), "The throw has been played out, and the player is free to build.")
        .handled_by("managing");

    chart.state(Consulting, Super, Some(Turn), "The turn pauses while other players answer a question.");
    chart.state(Trading, Waiting, Some(Consulting), "Waits for the answer to an offer.")
        .handled_by("trading").stores("the offer");
    chart.state(Voting, Waiting, Some(Consulting), "Waits for each other person to agree to a retirement.")
        .handled_by("voting").stores("who has yet to vote, and where to go back to");
    chart.state(Retiring, Automatic, Some(Turn), "The leaver's cash and assets go to the bank.")
        .handled_by("retiring");

    chart.state(Over, Final, None, "The game has ended, and every input is refused.")
        .handled_by("over").stores("the winners")
        .on_entry("name the winners", "enter_over");
    chart.start_in(Rolling);
}
