//! The rules, as one hierarchical statechart. `machine/` has a file for each superstate, with its
//! handlers and, beside them, the guards that are named here.

use statechart::statechart;

use super::Action::*;
use super::machine::Input::{self, Act, Continue, HandOver, TimeUp};
use super::machine::{Bill, Lot, Progress, Resume, Sequel};
use super::position::Position;
use super::{Event, Game, Motion, Offer, Prompt, Refusal, Seat, SeatSet, Verdict, Waiting};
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
        pay: Act(_, Pay), draw: Act(_, Draw), use_card: Act(_, UseCard), stay: Act(_, Stay),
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
                    done / "move; salary at Go" -> Landing @ Move1, Move4, Move5;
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

            /// Sealed bids for a declined property. Both rounds of bids take a bid in the same way,
            /// so it is taken here.
            state Auction(lot: Lot) {
                entry / "open the auction" by enter_auction;
                holds self.is_for_sale() && self.lot_fits(lot);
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
                    done ["cash covers, last": self.cash_covers(bill) && bill.queue.is_empty()]
                        / "pay" -> Managing @ Debt1;
                    done ["cash covers, more": self.cash_covers(bill) && !bill.queue.is_empty()]
                        / "pay" -> Billing @ Debt1, Card4;
                    done ["only worth covers": !self.cash_covers(bill) && self.worth_covers(bill)]
                        -> InDebt @ Debt2, Setup6;
                    done ["worth falls short": !self.worth_covers(bill)] -> Bankrupt @ Debt3;
                }
                /// The bank buys everything, the creditor gets the cash, and the debtor leaves.
                auto Bankrupt {
                    done ["one left": self.one_would_remain()] / "sell up" -> Over @ Debt3, Debt4, End1;
                    done ["own turn": !self.one_would_remain() && bill.debtor == self.position.mover]
                        / "sell up" -> PassingDice @ Debt3, Debt4;
                    done ["out of turn, more bills": self.turn_outlasts(bill) && !bill.queue.is_empty()]
                        / "sell up" -> Billing @ Debt3, Debt4, Card4;
                    done ["out of turn, last bill": self.turn_outlasts(bill) && bill.queue.is_empty()]
                        / "sell up" -> Managing @ Debt3, Debt4, Card4;
                }
            }

            /// The four moments at which a player may turn property into cash. The three ways of
            /// doing so are written once, here.
            state RaisingFunds {
                on demolish ["stays even": self.is_most_built(seat, square)]
                    / "refund" by demolish @ Funds1, Funds2, Build3;
                on mortgage ["unmortgaged, group bare": self.is_free(seat, square) && !self.is_mortgaged(square)]
                    / "half price" by mortgage @ Funds1, Funds4, Funds5;
                on sell ["group bare": self.is_free(seat, square)] / "refund" by sell @ Funds1, Funds3, Funds5;

                /// Waits for the player to buy the property or decline it.
                waits Offered "Landed › Buy or auction?" {
                    asks self.of_mover(Prompt::Offer(self.position.here()));
                    holds self.is_for_sale() && self.position.lapped.contains(self.position.mover);
                    on buy ["has the price": self.has_the_price()] / "pay" -> Managing @ Buy1;
                    on decline choice {
                        ["two may bid": self.entitled_to_bid() >= 2] -> Bidding
                            by put_up_for_auction @ Auction1, Auction5;
                        ["too few bidders": self.entitled_to_bid() < 2] -> Managing
                            by put_up_for_auction @ Auction1, Auction5;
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
                    asks self.of_mover(Prompt::Jail);
                    holds self.position.here() == self.edition.jail();
                    on pay ["has the fee": self.has_the_fee()] / "release" -> PassingDice @ Jail1, Jail2;
                    on use_card ["holds one": self.holds_a_card()] / "release" -> PassingDice @ Jail1, Jail3, Card7;
                    on stay / "two turns to miss" -> PassingDice @ Jail1, Jail4;
                }
                /// The throw has been played out, and the player is free to build.
                waits Managing "Free to build" {
                    asks self.of_mover(Prompt::Manage);
                    on build ["whole, even, has cash": self.is_ready_to_build(seat, square)]
                        / "pay" by build @ Build1, Build2, Build3, Build4, Build5;
                    on redeem ["mortgaged, has cash": self.can_repay(seat, square)] / "pay" by redeem @ Funds6;
                    on end ["throw due": self.has_another_throw()] -> Rolling @ Move2, Card10;
                    on end ["none due": !self.has_another_throw()] -> PassingDice @ Setup5;
                    on trade ["terms allowed": self.terms_are_allowed(&offer)] -> Trading
                        by propose @ Trade1, Trade2, Trade3, Funds5;
                    on retire ["may ask": self.may_ask()] -> Voting by ask_to_retire @ End4, End5;
                }
            }

            /// The turn pauses while other players answer a question.
            state Consulting {
                /// Waits for the answer to an offer.
                waits Trading(partner: Seat, terms: Offer) "An offer" {
                    asks Some(Waiting { seat: *partner, prompt: Prompt::Trade(*terms) });
                    holds self.can_be_met(terms);
                    on accept / "exchange" -> Managing @ Trade1, Trade4;
                    on reject -> Managing @ Trade1;
                }
                /// Waits for each other person to agree to a retirement.
                waits Voting(to_ask: SeatSet, resume: Resume) "Retiring?" {
                    asks self.of_next(*to_ask, Prompt::Vote);
                    holds self.vote_fits(*to_ask);
                    on accept / "ask the next" @ End4;
                    on reject ["came from Rolling": *resume == Resume::Rolling] -> Rolling @ End4;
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
            done ["next may throw": !self.last_round_is_over() && !self.next_sits_out()] -> Rolling @ Setup5;
            done ["next sits out": !self.last_round_is_over() && self.next_sits_out()] -> SittingOut
                @ Setup5, Jail4, Card10;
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
