//! The rules, as one hierarchical statechart. `machine/` has a file for each superstate, with its
//! handlers and, beside them, the guards that are named here.
//!
//! A guard whose words begin `house rule` never holds in the client's game. Marking relies on that.

use statechart::statechart;

use super::Action::*;
use super::machine::Input::{self, Act, Continue, HandOver, TimeUp};
use super::machine::{Bill, Lot, Progress, Resume, Sequel, Start, Talks};
use super::position::Position;
use super::{Auctions, Event, Game, Motion, Prompt, Refusal, SeatSet, Verdict, Waiting};
use crate::Rule;
use crate::edition::{CardId, DeckId, Edition};

statechart! {
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub(crate) chart Tycoon "Property Tycoon";
    runs Game { edition: &Edition, position: &mut Position }
    takes Input {
        done: Continue, time_up: TimeUp, hand_over: HandOver(seat, _),
        roll: Act(seat, Roll(throw)), end: Act(seat, End), retire: Act(_, Retire),
        buy: Act(_, Buy), decline: Act(_, Decline), bid: Act(seat, Bid(sum)), pass: Act(_, Pass),
        pay: Act(seat, Pay), draw: Act(_, Draw), use_card: Act(_, UseCard), stay: Act(_, Stay),
        build: Act(seat, Build(square)), demolish: Act(seat, Demolish(square)),
        mortgage: Act(seat, Mortgage(square)), redeem: Act(seat, Redeem(square)),
        sell: Act(seat, Sell(square)),
        trade: Act(_, Trade(offer)), accept: Act(_, Accept), reject: Act(_, Reject),
    }
    emits Event;
    refuses Refusal;
    asks Waiting;
    cites Rule;
    gate admit if self.is_their_decision(input);
    express roll: Rolling, Moving, Landing, Drawing, Billing;
    express end: Managing, PassingDice;
    express pay: Jailed, PassingDice;
    start Rolling;

    /// The game is on. The clock and the seats are handled here once, whatever is going on inside.
    state Playing {
        on time_up ["round begun": !self.time_is_up() && self.round_has_begun()] / "last round" @ End2;
        on time_up ["up already": self.time_is_up()] @ End2;
        on time_up ["round not begun": !self.time_is_up() && !self.round_has_begun()] -> Over @ End2, End3;
        on hand_over ["in the game, no vote open": self.may_hand_over(seat)] / "reseat" @ Setup1, End4;

        /// All of one player's throws, from taking the dice to giving them up.
        state Turn {
            entry / "announce the player" by enter_turn;
            exit / "forget doubles and offers" by exit_turn;

            /// Waits for a throw.
            waits Rolling "To throw" {
                asks self.of_mover(Prompt::Roll);
                on roll choice {
                    ["no third double": !self.is_third_double(throw)] -> Moving @ Move1;
                    ["third double": self.is_third_double(throw)] -> Jailed @ Move3, Jail1;
                }
                on retire ["may ask": self.may_ask()] -> Voting by ask_to_retire @ End4, End5;
            }

            /// One throw, played out: the token moves, lands, and may draw a card that moves it again.
            state Resolving(progress: Progress) {
                /// The token goes round, and is paid if it passes Go.
                auto Moving(motion: Motion) "Moving" {
                    done / "move; salary at Go" -> Landing @ Move1, Move4, Move5, House3;
                }
                /// The square decides what comes next.
                auto Landing "Landed" {
                    done ["card square": self.square_means(Sequel::Card)] -> Drawing @ Card1;
                    done ["rent or tax due": self.square_means(Sequel::Bill)] -> Billing
                        @ Land1, Rent1, Rent2, Rent3, Rent4, Rent5, Card9;
                    done ["Go To Jail": self.square_means(Sequel::Jail)] -> Jailed @ Land3, Jail1;
                    done ["for sale, lapped": self.square_means(Sequel::Question)] -> Offered
                        by land_on_property @ Buy1;
                    done ["nothing due": self.square_means(Sequel::Nothing)] / "take any fines" -> Managing
                        @ Land2, Land3, Buy2, Rent6, Rent7;
                }
                /// The top card is drawn and obeyed.
                auto Drawing(deck: DeckId) "Landed › A card" {
                    done ["card moves": self.card_means(Sequel::Move)] -> Moving by obey @ Card1, Card3, Card9;
                    done ["fine or draw": self.card_means(Sequel::Question)] -> Choosing by obey @ Card6;
                    done ["card bills": self.card_means(Sequel::Bill)] -> Billing by obey @ Card2, Card4, Card5;
                    done ["card jails": self.card_means(Sequel::Jail)] -> Jailed by obey @ Card1, Jail1;
                    done ["gift, or no card": self.card_means(Sequel::Nothing)] / "take it" -> Managing
                        @ Card1, Card2, Card7, Card8, Card10;
                }
                /// Waits for the choice that a fine-or-draw card gives.
                waits Choosing(card: CardId) "A card › Pay or draw?" {
                    asks self.ask_fine_or_draw(*card);
                    holds self.choice_fits(progress, *card);
                    on pay -> Billing @ Card6;
                    on draw -> Drawing @ Card6;
                }
            }

            /// Bids for a declined property. Both rounds of sealed bids take a bid in the same way,
            /// so it is taken here.
            state Auction(lot: Lot) {
                entry / "open the auction" by enter_auction;
                holds self.is_for_sale() && self.lot_fits(lot) && self.auction_is_played();
                on bid ["in range": self.is_in_range(lot, seat, sum)] / "seal it" by bid @ Auction2, Auction4;
                on pass / "seal it" @ Auction2, Auction4;

                /// Waits for one bid or pass from each bidder.
                waits Bidding "Auction › Sealed bids" {
                    exit / "show bids" by show_bids;
                    asks self.ask_for_bid(lot);
                    when ["all in": lot.to_ask.is_empty()] choice {
                        ["tie": self.top_bids_tie(lot)] -> Rebidding @ Auction4;
                        ["no tie": !self.top_bids_tie(lot)] -> Awarding @ Auction3;
                    }
                }
                /// Waits for the second bids of those who tied.
                waits Rebidding "Auction › A tie" {
                    entry / "call the tie" by enter_rebidding;
                    exit / "show bids" by show_bids;
                    asks self.ask_for_bid(lot);
                    when ["all in": lot.to_ask.is_empty()] -> Awarding @ Auction4;
                }
                /// Under a house rule, waits for each bidder in turn to beat the standing bid.
                waits Calling "Auction › Open bids" {
                    asks self.ask_to_outbid(lot);
                    holds self.open_lot_fits(lot);
                    on bid ["beats the rest": self.outbids(lot, seat, sum)] / "it stands" by call @ House5;
                    on pass / "drop out" @ House5;
                    when ["no rival left": lot.to_ask.is_empty()] -> Awarding @ House5;
                }
                /// The highest bidder buys; of several, the earliest asked.
                auto Awarding "Auction › The bids" {
                    done / "sell to top bid" -> Managing @ Auction3, Auction4;
                }
            }

            /// A bill is paid, or becomes a debt, or ruins its debtor.
            state Settling(bill: Bill) "A bill to pay" {
                holds self.bill_fits(bill);

                /// Every bill, whatever it is for, meets the same guards.
                auto Billing {
                    done ["cash covers, last": self.cash_covers(bill) && self.is_the_last(bill)]
                        / "pay" -> Managing @ Debt1;
                    done ["cash covers, more": self.cash_covers(bill) && !bill.queue.is_empty()]
                        / "pay" -> Billing @ Debt1, Card4;
                    done ["house rule: fee covered": self.cash_covers(bill) && self.is_the_fee(bill)]
                        / "pay" -> Moving @ House8;
                    done ["only worth covers": !self.cash_covers(bill) && self.worth_covers(bill)]
                        -> InDebt @ Debt2, Setup6;
                    done ["worth falls short": !self.worth_covers(bill)] -> Bankrupt @ Debt3;
                }
                /// The bank buys everything, the creditor gets the cash, and the debtor leaves.
                auto Bankrupt {
                    done ["one left": self.one_would_remain()] / "sell up" -> Over @ Debt3, Debt4, End1;
                    done ["house rule: first ends it": !self.one_would_remain() && !self.game_outlasts_ruin()]
                        / "sell up" -> Over @ House10;
                    done ["own turn": self.game_outlasts_ruin() && bill.debtor == self.position.mover]
                        / "sell up" -> PassingDice @ Debt3, Debt4, House9;
                    done ["out of turn, more bills": self.turn_outlasts(bill) && !bill.queue.is_empty()]
                        / "sell up" -> Billing @ Debt3, Debt4, Card4;
                    done ["out of turn, last bill": self.turn_outlasts(bill) && bill.queue.is_empty()]
                        / "sell up" -> Managing @ Debt3, Debt4, Card4;
                }
            }

            /// The moments at which a player may turn property into cash. The three ways of
            /// doing so are written once, here.
            state RaisingFunds {
                on demolish ["stays even": self.is_most_built(seat, square)]
                    / "refund" by demolish @ Funds1, Funds2, Build3, House6;
                on mortgage ["unmortgaged, group bare": self.is_free(seat, square) && !self.is_mortgaged(square)]
                    / "half price" by mortgage @ Funds1, Funds4, Funds5;
                on sell ["group bare": self.is_free(seat, square)] / "refund" by sell @ Funds1, Funds3, Funds5;

                /// Waits for the player to buy the property or decline it.
                waits Offered "Landed › Buy or auction?" {
                    asks self.of_mover(Prompt::Offer(self.position.here()));
                    holds self.is_for_sale() && self.position.lapped.contains(self.position.mover);
                    on buy ["has the price": self.has_the_price()] / "pay" -> Managing @ Buy1;
                    on decline choice {
                        ["two may bid": self.auction_would_be(Auctions::Sealed)] -> Bidding
                            by put_up_for_auction @ Auction1, Auction5;
                        ["house rule: open bids": self.auction_would_be(Auctions::Open)] -> Calling
                            by put_up_for_auction @ House5;
                        ["too few may bid": self.auction_would_be(Auctions::Off)] -> Managing
                            by put_up_for_auction @ Auction1, Auction5, House5;
                    }
                }
                /// Waits until the debtor's cash covers the bill. It has no action of its own.
                waits InDebt(bill: Bill) "A bill › Raising funds" {
                    entry / "warn debtor" by enter_in_debt;
                    asks self.ask_for_funds(bill);
                    holds self.bill_fits(bill) && self.worth_covers(bill);
                    when ["cash covers": self.cash_covers(bill)] -> Billing @ Debt2;
                }
                /// Waits for the prisoner's choice. Whichever it is, the turn ends.
                waits Jailed "In jail" {
                    entry / "token to jail" by enter_jailed;
                    asks self.ask_on_arrival();
                    holds self.position.here() == self.edition.jail();
                    on pay ["has the fee": self.has_the_fee()] / "release" -> PassingDice @ Jail1, Jail2, House2;
                    on use_card ["holds one": self.holds_a_card()] / "release" -> PassingDice @ Jail1, Jail3, Card7;
                    on stay / "two turns to miss" -> PassingDice @ Jail1, Jail4;
                    when ["house rule: doubles": self.jail_is_for_doubles()] / "three tries" -> PassingDice @ House8;
                }
                /// Under a house rule, waits for the choice with which a prisoner's turn begins.
                waits Confined "A turn in jail" {
                    asks self.of_mover(Prompt::Jail);
                    holds self.is_yet_to_try() && !self.position.turn.asked_to_retire;
                    on pay ["has the fee": self.has_the_fee()] / "release" -> Rolling @ House8, Jail2;
                    on use_card ["holds one": self.holds_a_card()] / "release" -> Rolling @ House8, Jail3;
                    on stay -> Trying @ House8;
                }
                /// The throw has been played out, and the player is free to build.
                waits Managing "Free to build" {
                    asks self.of_mover(Prompt::Manage);
                    on build ["whole, even, has cash": self.is_ready_to_build(seat, square)]
                        / "pay" by build @ Build1, Build2, Build3, Build4, Build5;
                    on redeem ["mortgaged, has cash": self.can_repay(seat, square)] / "pay" by redeem @ Funds6, House7;
                    on end ["throw due": self.has_another_throw()] -> Rolling @ Move2, Card10;
                    on end ["none due": !self.has_another_throw()] -> PassingDice @ Setup5;
                    on trade ["terms allowed": self.terms_are_allowed(&offer)] -> Trading
                        by propose @ Trade1, Trade2, Trade3, Funds5;
                    on retire ["may ask": self.may_ask()] -> Voting by ask_to_retire @ End4, End5;
                }
            }

            /// Under a house rule, waits for a prisoner's try at a double.
            waits Trying "To throw for a double" {
                asks self.of_mover(Prompt::Roll);
                holds self.is_yet_to_try();
                on roll choice {
                    ["double": self.is_a_double(throw)] / "release" -> Moving @ House8;
                    ["tries remain": !self.is_a_double(throw) && !self.is_the_last_try()]
                        / "use a try" -> PassingDice @ House8;
                    ["last try": !self.is_a_double(throw) && self.is_the_last_try()]
                        / "release" -> Billing @ House8;
                }
                on retire ["may ask": self.may_ask()] -> Voting by ask_to_retire @ House8, End4;
            }

            /// The turn pauses while other players answer a question.
            state Consulting {
                /// Waits for the answer to an offer.
                waits Trading(talks: Talks) "An offer" {
                    asks self.ask_about(talks);
                    holds self.talks_fit(talks);
                    on accept / "exchange" -> Managing @ Trade1, Trade4;
                    on reject -> Managing @ Trade1;
                    on trade ["house rule: may counter": self.may_counter(talks, &offer)] -> Trading by counter @ Trade5;
                }
                /// Waits for each other person to agree to a retirement.
                waits Voting(to_ask: SeatSet, resume: Resume) "Retiring?" {
                    asks self.of_next(*to_ask, Prompt::Vote);
                    holds self.vote_fits(*to_ask);
                    on accept / "ask the next" @ End4;
                    on reject ["came from Rolling": *resume == Resume::Rolling && !self.is_yet_to_try()]
                        -> Rolling @ End4;
                    on reject ["house rule: from Trying": *resume == Resume::Rolling && self.is_yet_to_try()]
                        -> Trying @ House8, End4;
                    on reject ["came from Managing": *resume == Resume::Managing] -> Managing @ End4;
                    when ["all agree": to_ask.is_empty()] -> Retiring @ End4;
                }
            }

            /// The leaver's cash and assets go to the bank.
            auto Retiring "Retiring?" {
                done ["one left": self.one_would_remain()] / "leave" -> Over @ End4, Debt4, End1;
                done ["others play on": !self.one_would_remain()] / "leave" -> PassingDice @ End4, Debt4;
            }
        }

        /// Between turns: finds who is next, and notices the end of a round.
        auto PassingDice "Passing the dice" {
            done ["next may throw": self.next_turn_is(Start::Throw)] -> Rolling @ Setup5;
            done ["next sits out": self.next_turn_is(Start::Missed)] -> SittingOut @ Setup5, Jail4, Card10;
            done ["house rule: next has tries": self.next_turn_is(Start::InJail)] -> Confined @ House8;
            done ["last round over": self.last_round_is_over()] -> Over @ End2, End3, End6;
        }
        /// A player gives up a turn, in jail or for a card.
        auto SittingOut "Missing a turn" {
            done / "miss a turn" -> PassingDice @ Jail4, Card10;
        }
    }

    /// The game has ended, and every input is refused.
    final Over(verdict: Verdict) {
        entry / "name the winners" by enter_over;
        holds self.verdict_fits(verdict);
        refuses Refusal::GameOver;
    }
}
