//! The diagram. A turn runs from left to right, through the throw, then whatever it costs or
//! offers, to `Managing`; the dice pass along the bottom. `tycoon chart --format svg` shows it.

use super::Trigger::*;
use crate::chart::Spec;
use crate::game::Game;
use crate::game::machine::StateId::*;

#[rustfmt::skip] // A table.
pub(super) fn declare(chart: &mut Spec<Game>) {
    chart.place(Playing,      [  20,    0, 1745, 1085]);
    chart.place(Turn,         [  62,  100, 1688,  865]);
    chart.place(Rolling,      [ 170,  176,  110,   68]);
    chart.place(Resolving,    [  95,  318,  345,  430]);
    chart.place(Moving,       [ 170,  356,  110,   38]);
    chart.place(Landing,      [ 170,  428,  110,   38]);
    chart.place(Drawing,      [ 170,  625,  110,   40]);
    chart.place(Choosing,     [ 328,  625,  100,   40]);
    chart.place(Auction,      [ 470,  250,  405,  222]);
    chart.place(Rebidding,    [ 482,  394,  125,   66]);
    chart.place(Awarding,     [ 750,  340,  112,   44]);
    chart.place(Bidding,      [ 750,  404,  112,   52]);
    chart.place(Settling,     [ 470,  566,  405,  262]);
    chart.place(Billing,      [ 484,  606,   86,  124]);
    chart.place(Bankrupt,     [ 590,  746,  100,   38]);
    chart.place(RaisingFunds, [ 892,  250,  498,  702]);
    chart.place(Offered,      [ 910,  478,  130,   44]);
    chart.place(InDebt,       [ 910,  648,  130,   60]);
    chart.place(Jailed,       [ 910,  870,  130,   70]);
    chart.place(Managing,     [1205,  340,  172,  520]);
    chart.place(Consulting,   [1406,  250,  330,  340]);
    chart.place(Voting,       [1580,  300,  142,  116]);
    chart.place(Trading,      [1580,  470,   92,  104]);
    chart.place(Retiring,     [1540,  670,  100,   40]);
    chart.place(PassingDice,  [ 700,  988,  130,   80]);
    chart.place(SittingOut,   [ 390,  988,  110,   50]);
    chart.place(Over,         [1574, 1106,   32,   32]);

    chart.route(Playing, TimeUp, Over, &[(200, 1085), (200, 1122), (1574, 1122)]);
    chart.choice(PassingDice, Done, &[(700, 1054), (640, 1054)]);
    chart.route(PassingDice, Done, Rolling, &[(640, 1054), (40, 1054), (40, 226), (170, 226)]);
    chart.route(PassingDice, Done, SittingOut, &[(640, 1054), (640, 1026), (500, 1026)]);
    chart.route(PassingDice, Done, Over, &[(640, 1054), (640, 1122), (1574, 1122)]);
    chart.route(SittingOut, Done, PassingDice, &[(500, 1000), (700, 1000)]);

    chart.choice(Rolling, Roll, &[(225, 244), (225, 282)]);
    chart.route(Rolling, Roll, Moving, &[(225, 282), (225, 356)]);
    chart.route(Rolling, Roll, Jailed, &[(225, 282), (78, 282), (78, 905), (910, 905)]);
    chart.route(Rolling, Retire, Voting, &[(280, 186), (1690, 186), (1690, 300)]);
    chart.route(Moving, Done, Landing, &[(225, 394), (225, 428)]);
    chart.choice(Landing, Done, &[(225, 466), (225, 500)]);
    chart.route(Landing, Done, Drawing, &[(225, 500), (225, 625)]);
    chart.route(Landing, Done, Jailed, &[(225, 500), (78, 500), (78, 905), (910, 905)]);
    chart.route(Landing, Done, Offered, &[(225, 500), (910, 500)]);
    chart.route(Landing, Done, Managing, &[(225, 500), (225, 544), (1205, 544)]);
    chart.route(Landing, Done, Billing, &[(225, 500), (225, 578), (455, 578), (455, 618), (484, 618)]);
    chart.choice(Drawing, Done, &[(225, 665), (225, 700)]);
    chart.route(Drawing, Done, Moving, &[(225, 700), (112, 700), (112, 375), (170, 375)]);
    chart.route(Drawing, Done, Choosing, &[(225, 700), (378, 700), (378, 665)]);
    chart.route(Drawing, Done, Billing, &[(225, 700), (225, 734), (455, 734), (455, 700), (484, 700)]);
    chart.route(Drawing, Done, Managing, &[(225, 700), (225, 848), (1205, 848)]);
    chart.route(Drawing, Done, Jailed, &[(225, 700), (225, 905), (910, 905)]);
    chart.route(Choosing, Pay, Billing, &[(428, 645), (484, 645)]);
    chart.route(Choosing, Draw, Drawing, &[(328, 645), (280, 645)]);

    chart.choice(Bidding, Done, &[(750, 430), (706, 430)]);
    chart.route(Bidding, Done, Awarding, &[(706, 430), (706, 374), (750, 374)]);
    chart.route(Bidding, Done, Rebidding, &[(706, 430), (607, 430)]);
    chart.route(Rebidding, Done, Awarding, &[(544, 394), (544, 352), (750, 352)]);
    chart.route(Awarding, Done, Managing, &[(862, 366), (1205, 366)]);

    chart.choice(Billing, Done, &[(570, 660), (745, 660)]);
    chart.route(Billing, Done, Billing, &[(745, 660), (745, 622), (570, 622)]);
    chart.route(Billing, Done, Managing, &[(745, 660), (745, 622), (1205, 622)]);
    chart.route(Billing, Done, InDebt, &[(745, 660), (910, 660)]);
    chart.route(Billing, Done, Bankrupt, &[(745, 660), (745, 724), (615, 724), (615, 746)]);
    chart.choice(Bankrupt, Done, &[(690, 765), (745, 765)]);
    chart.route(Bankrupt, Done, Managing, &[(745, 765), (1205, 765)]);
    chart.route(Bankrupt, Done, Billing, &[(745, 765), (745, 812), (527, 812), (527, 730)]);
    chart.route(Bankrupt, Done, PassingDice, &[(745, 765), (745, 988)]);
    chart.route(Bankrupt, Done, Over, &[(745, 765), (745, 945), (868, 945), (868, 1122), (1574, 1122)]);

    chart.route(Offered, Buy, Managing, &[(1040, 500), (1205, 500)]);
    chart.choice(Offered, Decline, &[(1010, 478), (1010, 430)]);
    chart.route(Offered, Decline, Bidding, &[(1010, 430), (862, 430)]);
    chart.route(Offered, Decline, Managing, &[(1010, 430), (1205, 430)]);
    chart.route(InDebt, Done, Billing, &[(910, 694), (570, 694)]);
    chart.route(Jailed, Pay, PassingDice, &[(1040, 882), (1280, 882), (1280, 1028), (830, 1028)]);
    chart.route(Jailed, UseCard, PassingDice, &[(1040, 906), (1255, 906), (1255, 1028), (830, 1028)]);
    chart.route(Jailed, Stay, PassingDice, &[(1040, 930), (1230, 930), (1230, 1028), (830, 1028)]);
    chart.route(Managing, End, Rolling, &[(1290, 340), (1290, 235), (280, 235)]);
    chart.route(Managing, End, PassingDice, &[(1350, 860), (1350, 1028), (830, 1028)]);
    chart.route(Managing, Trade, Trading, &[(1377, 486), (1580, 486)]);
    chart.route(Managing, Retire, Voting, &[(1377, 362), (1580, 362)]);

    chart.route(Trading, Accept, Managing, &[(1580, 524), (1377, 524)]);
    chart.route(Trading, Reject, Managing, &[(1580, 558), (1377, 558)]);
    chart.route(Voting, Reject, Rolling, &[(1620, 300), (1620, 211), (280, 211)]);
    chart.route(Voting, Reject, Managing, &[(1580, 398), (1377, 398)]);
    chart.route(Voting, Done, Retiring, &[(1700, 416), (1700, 690), (1640, 690)]);
    chart.choice(Retiring, Done, &[(1590, 710), (1590, 765)]);
    chart.route(Retiring, Done, PassingDice, &[(1590, 765), (1480, 765), (1480, 1028), (830, 1028)]);
    chart.route(Retiring, Done, Over, &[(1590, 765), (1590, 1106)]);
}
