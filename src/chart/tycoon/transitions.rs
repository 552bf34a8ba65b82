//! The transitions. Each guard is stated in full, with no "else", so that an overlap or a gap
//! between two of them shows.

use super::Trigger::*;
use super::guards::*;
use crate::Rule::*;
use crate::chart::Spec;
use crate::game::Game;
use crate::game::machine::Resume;
use crate::game::machine::StateId::*;

pub(super) fn declare(chart: &mut Spec<Game>) {
    between_turns(chart);
    throwing(chart);
    auctioning(chart);
    settling(chart);
    deciding(chart);
    consulting(chart);
}

#[rustfmt::skip] // Here and below, a transition to a paragraph.
fn between_turns(chart: &mut Spec<Game>) {
    chart.on(Playing, TimeUp, &[End2]).does("last round")
        .when("round begun", |game, _| !game.view().time_is_up() && game.round_has_begun());
    chart.on(Playing, TimeUp, &[End2])
        .when("up already", |game, _| game.view().time_is_up());
    chart.on(Playing, TimeUp, &[End2, End3]).to(Over)
        .when("round not begun", |game, _| !game.view().time_is_up() && !game.round_has_begun());
    chart.on(Playing, HandOver, &[Setup1, End4]).does("reseat")
        .when("in the game, no vote open", may_hand_over);

    chart.on(PassingDice, Done, &[Setup5]).to(Rolling)
        .when("next is free", |game, _| !last_round_is_over(game) && !next_is_jailed(game));
    chart.on(PassingDice, Done, &[Setup5, Jail4]).to(SittingOut)
        .when("next is in jail", |game, _| !last_round_is_over(game) && next_is_jailed(game));
    chart.on(PassingDice, Done, &[End2, End3, End6]).to(Over)
        .when("last round over", |game, _| last_round_is_over(game));
    chart.on(SittingOut, Done, &[Jail4]).to(PassingDice).does("miss a turn");
}

#[rustfmt::skip]
fn throwing(chart: &mut Spec<Game>) {
    chart.on(Rolling, Roll, &[Move1]).to(Moving)
        .when("no third double", |game, input| !is_third_double(game, input));
    chart.on(Rolling, Roll, &[Move3, Jail1]).to(Jailed)
        .when("third double", is_third_double);
    chart.on(Rolling, Retire, &[End4, End5]).to(Voting).by("ask_to_retire")
        .when("may ask", may_ask_to_retire);
    chart.on(Moving, Done, &[Move1, Move4, Move5]).to(Landing).does("move; salary at Go");

    chart.on(Landing, Done, &[Card1]).to(Drawing)
        .when("card square", |game, _| on_card_square(game));
    chart.on(Landing, Done, &[Land1, Rent1, Rent2, Rent3, Rent4, Rent5]).to(Billing)
        .when("rent or tax due", |game, _| on_charging_square(game));
    chart.on(Landing, Done, &[Land3, Jail1]).to(Jailed)
        .when("Go To Jail", |game, _| on_go_to_jail(game));
    chart.on(Landing, Done, &[Buy1]).to(Offered).by("land_on_property")
        .when("for sale, lapped", |game, _| on_square_to_buy(game));
    chart.on(Landing, Done, &[Land2, Land3, Buy2, Rent6, Rent7]).to(Managing).does("take any fines")
        .when("nothing due", |game, _| on_quiet_square(game));

    chart.on(Drawing, Done, &[Card1, Card3]).to(Moving).by("obey")
        .when("card moves", |game, _| card_moves(game));
    chart.on(Drawing, Done, &[Card6]).to(Choosing).by("obey")
        .when("fine or draw", |game, _| card_gives_choice(game));
    chart.on(Drawing, Done, &[Card2, Card4, Card5]).to(Billing).by("obey")
        .when("card bills", |game, _| card_bills(game));
    chart.on(Drawing, Done, &[Card1, Jail1]).to(Jailed).by("obey")
        .when("card jails", |game, _| card_jails(game));
    chart.on(Drawing, Done, &[Card1, Card2, Card7, Card8]).to(Managing).does("take it")
        .when("gift, or no card", |game, _| card_asks_nothing(game));
    chart.on(Choosing, Pay, &[Card6]).to(Billing);
    chart.on(Choosing, Draw, &[Card6]).to(Drawing);
}

#[rustfmt::skip]
fn auctioning(chart: &mut Spec<Game>) {
    chart.on(Auction, Bid, &[Auction2, Auction4]).does("seal it").by("bid")
        .when("in range", bid_is_in_range);
    chart.on(Auction, Pass, &[Auction2, Auction4]).does("seal it");
    chart.on(Bidding, Done, &[Auction3]).to(Awarding)
        .when("all in, no tie", |game, _| all_have_answered(game) && !top_bids_tie(game));
    chart.on(Bidding, Done, &[Auction4]).to(Rebidding)
        .when("all in, tie", |game, _| all_have_answered(game) && top_bids_tie(game));
    chart.on(Rebidding, Done, &[Auction4]).to(Awarding)
        .when("all in", |game, _| all_have_answered(game));
    chart.on(Awarding, Done, &[Auction3, Auction4]).to(Managing).does("sell to top bid");
}

#[rustfmt::skip]
fn settling(chart: &mut Spec<Game>) {
    chart.on(Billing, Done, &[Debt1]).to(Managing).does("pay")
        .when("cash covers, last", |game, _| cash_covers(game) && !more_bills(game));
    chart.on(Billing, Done, &[Debt1, Card4]).to(Billing).does("pay")
        .when("cash covers, more", |game, _| cash_covers(game) && more_bills(game));
    chart.on(Billing, Done, &[Debt2, Setup6]).to(InDebt)
        .when("only worth covers", |game, _| !cash_covers(game) && worth_covers(game));
    chart.on(Billing, Done, &[Debt3]).to(Bankrupt)
        .when("worth falls short", |game, _| !worth_covers(game));

    chart.on(Bankrupt, Done, &[Debt3, Debt4, End1]).to(Over).does("sell up")
        .when("one left", |game, _| one_would_remain(game));
    chart.on(Bankrupt, Done, &[Debt3, Debt4]).to(PassingDice).does("sell up")
        .when("own turn", |game, _| !one_would_remain(game) && debtor_has_the_turn(game));
    chart.on(Bankrupt, Done, &[Debt3, Debt4, Card4]).to(Billing).does("sell up")
        .when("out of turn, more bills", |game, _| turn_outlasts_debtor(game) && more_bills(game));
    chart.on(Bankrupt, Done, &[Debt3, Debt4, Card4]).to(Managing).does("sell up")
        .when("out of turn, last bill", |game, _| turn_outlasts_debtor(game) && !more_bills(game));
}

#[rustfmt::skip]
fn deciding(chart: &mut Spec<Game>) {
    chart.on(RaisingFunds, Demolish, &[Funds1, Funds2, Build3]).does("refund").by("demolish")
        .when("stays even", square_allows_it);
    chart.on(RaisingFunds, Mortgage, &[Funds1, Funds4, Funds5]).does("half price").by("mortgage")
        .when("unmortgaged, group bare", square_allows_it);
    chart.on(RaisingFunds, Sell, &[Funds1, Funds3, Funds5]).does("refund").by("sell")
        .when("group bare", square_allows_it);

    chart.on(Offered, Buy, &[Buy1]).to(Managing).does("pay")
        .when("has the price", |game, _| has_the_price(game));
    chart.on(Offered, Decline, &[Auction1, Auction5]).to(Bidding).by("put_up_for_auction")
        .when("two may bid", |game, _| entitled_to_bid(game) >= 2);
    chart.on(Offered, Decline, &[Auction1, Auction5]).to(Managing).by("put_up_for_auction")
        .when("too few bidders", |game, _| entitled_to_bid(game) < 2);
    chart.on(InDebt, Done, &[Debt2]).to(Billing)
        .when("cash covers", |game, _| cash_covers(game));

    chart.on(Jailed, Pay, &[Jail1, Jail2]).to(PassingDice).does("release")
        .when("has the fee", |game, _| has_the_jail_fee(game));
    chart.on(Jailed, UseCard, &[Jail1, Jail3, Card7]).to(PassingDice).does("release")
        .when("holds one", |game, _| holds_a_jail_card(game));
    chart.on(Jailed, Stay, &[Jail1, Jail4]).to(PassingDice).does("two turns to miss");

    chart.on(Managing, Build, &[Build1, Build2, Build3, Build4, Build5]).does("pay").by("build")
        .when("whole, even, has cash", square_allows_it);
    chart.on(Managing, Redeem, &[Funds6]).does("pay").by("redeem")
        .when("mortgaged, has cash", square_allows_it);
    chart.on(Managing, End, &[Move2]).to(Rolling)
        .when("a double", |game, _| game.view().doubles() > 0);
    chart.on(Managing, End, &[Setup5]).to(PassingDice)
        .when("no double", |game, _| game.view().doubles() == 0);
    chart.on(Managing, Trade, &[Trade1, Trade2, Trade3, Funds5]).to(Trading).by("propose")
        .when("terms allowed", offer_is_allowed);
    chart.on(Managing, Retire, &[End4, End5]).to(Voting).by("ask_to_retire")
        .when("may ask", may_ask_to_retire);
}

#[rustfmt::skip]
fn consulting(chart: &mut Spec<Game>) {
    chart.on(Trading, Accept, &[Trade1, Trade4]).to(Managing).does("exchange");
    chart.on(Trading, Reject, &[Trade1]).to(Managing);

    chart.on(Voting, Accept, &[End4]).does("ask the next");
    chart.on(Voting, Reject, &[End4]).to(Rolling)
        .when("came from Rolling", |game, _| resumes(game, Resume::Rolling));
    chart.on(Voting, Reject, &[End4]).to(Managing)
        .when("came from Managing", |game, _| resumes(game, Resume::Managing));
    chart.on(Voting, Done, &[End4]).to(Retiring)
        .when("all agree", |game, _| all_have_answered(game));
    chart.on(Retiring, Done, &[End4, Debt4, End1]).to(Over).does("leave")
        .when("one left", |game, _| one_would_remain(game));
    chart.on(Retiring, Done, &[End4, Debt4]).to(PassingDice).does("leave")
        .when("others play on", |game, _| !one_would_remain(game));
}
