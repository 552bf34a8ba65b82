//! The steps at which our ruling is one of several fair readings of the brief.
//!
//! A rule whose only source is a ruling is such a reading wherever it applies. These are the gaps
//! in rules that otherwise come from the client; `docs/requirements.md` gives our reasons.

use super::aspect::*;
use super::cite::Cite;
use super::scene::Scene;
use crate::Rule::{self, *};
use crate::edition::{Effect, SquareId};
use crate::game::machine::{Charge, State};
use crate::game::{Action, Bidders, Buildings, Control, Event, Motion};

/// A ruling on a question that the client leaves open, and what another answer would change.
pub(super) fn ruling(rule: Rule, say: Aspects, gap: &'static str) -> Cite {
    Cite { gap: Some(gap), ..Cite::of(rule).over(say) }
}

impl Scene<'_> {
    pub(super) fn rulings(&self) -> Vec<Cite> {
        let mut found = Vec::new();
        let mut note =
            |is_so: bool, rule, say, gap| found.extend(is_so.then(|| ruling(rule, say, gap)));
        self.of_the_state(&mut note);
        self.action.into_iter().for_each(|action| self.of_an_action(action, &mut note));
        self.events.iter().for_each(|&event| self.of_an_event(event, &mut note));
        found
    }

    fn of_the_state(&self, note: &mut impl FnMut(bool, Rule, Aspects, &'static str)) {
        let (view, here, edition) = (self.view, self.here, self.view.edition());
        let is_short = |seat, amount| view.cash(seat) < amount;
        match self.state {
            State::Moving(progress, motion) => {
                let (by_card, is_backward) =
                    (progress.draws > 0, matches!(motion, Motion::Back(_)));
                let meets_go = self.has(|event| match event {
                    Event::Moved { from, to, .. } if is_backward => to > from || to == SquareId::GO,
                    Event::Moved { to, .. } => to == SquareId::GO,
                    Event::Paid(_) => by_card,
                    _ => false,
                });
                let gap = "what Go pays for stopping on it, for a card's move, or for going back";
                note(meets_go, Move4, CASH | LAPPED | QUESTION, gap);
            }
            State::Landing(progress) => {
                let gap = "what happens on the square that a card moves a token to";
                let does_something = here != SquareId::GO && here != edition.jail();
                note(
                    progress.draws > 0 && does_something,
                    Card3,
                    CASH | PARKING | QUESTION | HOLDS,
                    gap,
                );
                let Some(share) = self.landlords_share().filter(|_| view.rent(here).is_some())
                else {
                    return;
                };
                let is_pledged = view.mortgaged().overlaps(share);
                let is_built_on =
                    share.iter().any(|street| view.buildings(street) != Buildings::NONE);
                let is_doubled = edition.streets().contains(here)
                    && share == edition.family(here)
                    && view.buildings(here) == Buildings::NONE;
                let gap = "whether rent is doubled beside buildings or a mortgage";
                note(is_doubled && (is_pledged || is_built_on), Rent2, CASH, gap);
                let gap = "whether a mortgaged one counts towards the rent";
                note(is_pledged && edition.stations().contains(here), Rent4, CASH, gap);
                note(is_pledged && edition.utilities().contains(here), Rent5, CASH, gap);
            }
            State::Drawing(progress, _) => {
                let card = self.card();
                note(card.is_none(), Card1, Aspects::all() - LEGAL, "what an empty deck does");
                note(
                    progress.draws > 0,
                    Card1,
                    DECK | AT,
                    "when a card that leads to another goes back",
                );
                let has_hotel = view
                    .holdings(view.turn())
                    .iter()
                    .any(|it| view.buildings(it) == Buildings::HOTEL);
                let repairs = matches!(card, Some(Effect::Repairs { .. }));
                note(
                    repairs && has_hotel,
                    Card5,
                    CASH,
                    "whether a hotel's houses are repaired too",
                );
                if let Some(Effect::CollectEach(sum) | Effect::PayEach(sum)) = card {
                    let all = sum * (view.in_game().len() as u64 - 1);
                    let is_hard = |seat| match seat == view.turn() {
                        true => card == Some(Effect::PayEach(sum)) && is_short(seat, all),
                        false => view.turns_to_miss(seat) > 0 || is_short(seat, sum),
                    };
                    let gap = "whether the jailed pay each other, and in which order";
                    note(view.in_game().iter().any(is_hard), Card4, CASH | WAITING, gap);
                }
            }
            State::Billing(bill) | State::InDebt(bill) => {
                let is_rent = matches!(bill.charge, Charge::Rent(_));
                let must_sell = is_short(bill.debtor, bill.amount)
                    && view.worth(bill.debtor).total() >= bill.amount;
                let gap = "whether funds are raised for a bill other than rent";
                note(!is_rent && must_sell && self.action.is_none(), Debt2, WAITING | OUT, gap);
                note(
                    !bill.queue.is_empty() && self.action.is_some(),
                    Card4,
                    WAITING,
                    "the order of a card's bills",
                );
            }
            State::Awarding(lot) => {
                let is_narrowed = view.options().bidders == Bidders::Others;
                note(
                    is_narrowed,
                    Auction5,
                    WAITING,
                    "whether the decliner and the jailed may be left out",
                );
                let is_skipped = view
                    .lapped()
                    .iter()
                    .any(|seat| view.cash(seat).is_zero() && !lot.bidders.contains(seat));
                note(
                    is_skipped,
                    Auction2,
                    WAITING,
                    "whether a player with no cash is asked to bid",
                );
            }
            State::PassingDice => {
                let may_end = view.rounds_left().is_some();
                let say = if may_end { WAITING | JAILED | WINNERS } else { WHO | JAILED };
                note(
                    view.in_game().without(view.turn()).len() > 1,
                    Setup5,
                    say,
                    "the order of play",
                );
                let is_near =
                    view.options().rounds.is_some() && view.rounds_left().is_some_and(|it| it < 2);
                note(is_near, End6, QUESTION | WINNERS, "whether there is a limit on rounds");
            }
            State::SittingOut => {
                let gap = "whether a prisoner may try again to get out";
                note(view.turns_to_miss(view.turn()) > 0, Jail4, QUESTION, gap);
            }
            _ => {}
        }
    }

    fn of_an_action(
        &self,
        action: Action,
        note: &mut impl FnMut(bool, Rule, Aspects, &'static str),
    ) {
        let (view, edition, mover) = (self.view, self.view.edition(), self.view.turn());
        if let Action::Demolish(square) | Action::Mortgage(square) | Action::Sell(square) = action {
            let is_choosing = matches!(self.state, State::Offered | State::Jailed);
            note(is_choosing, Funds1, LEGAL, "when funds may be raised");
            let is_hotel = view.buildings(square) == Buildings::HOTEL;
            note(is_hotel, Funds2, BUILDINGS, "what is left when a hotel is sold");
            let is_halved =
                matches!(action, Action::Mortgage(_)) || view.mortgaged().contains(square);
            note(
                is_halved && edition.price(square).pounds() % 2 == 1,
                Funds4,
                CASH,
                "half of an odd price",
            );
        }
        match (action, self.state) {
            (Action::Decline, _) => {
                // A later note of the client's wants three, besides the decliner and the jailed.
                let free =
                    view.lapped().without(mover).filter(|seat| view.turns_to_miss(seat) == 0);
                let is_full = free.filter(|seat| !view.cash(seat).is_zero()).len() >= 3;
                note(
                    !is_full,
                    Auction1,
                    WAITING,
                    "how many bidders an auction needs, and who counts",
                );
                note(true, Auction2, WHO, "the order of bidding");
            }
            (Action::Bid(_) | Action::Pass, State::Bidding(lot)) => {
                let gap = "the form of an auction, who bids and in which order";
                note(
                    true,
                    Auction2,
                    if lot.to_ask.len() > 1 { LEGAL | WAITING } else { LEGAL },
                    gap,
                );
            }
            (Action::Pay, State::Choosing(_, card)) => {
                let fine = edition.card(card).effect;
                let is_short = matches!(fine, Effect::FineOrDraw(sum, _) if view.cash(mover) < sum);
                note(is_short, Card6, LEGAL, "whether a fine may be chosen without the cash");
            }
            (Action::UseCard, _) => {
                note(
                    view.jail_cards(mover).count() > 1,
                    Jail3,
                    DECK,
                    "which of two jail cards is used",
                );
            }
            (Action::Pay | Action::Stay, State::Jailed) => {
                note(
                    view.jail_cards(mover).next().is_some(),
                    Jail3,
                    LEGAL,
                    "whether a jail card must be used",
                );
            }
            (Action::Retire, _) | (Action::Accept, State::Voting(..)) => {
                let others = view.in_game().without(mover);
                let has_voters = others.iter().any(|seat| view.control(seat) == Control::Person);
                let say = if has_voters { LEGAL | WAITING | OUT } else { LEGAL | WAITING };
                note(true, End4, say, "when a person may retire, and who must agree");
            }
            (Action::Trade(_), _) => {
                note(true, Trade1, LEGAL | WAITING, "when and how offers are made")
            }
            _ => {}
        }
    }

    fn of_an_event(&self, event: Event, note: &mut impl FnMut(bool, Rule, Aspects, &'static str)) {
        let view = self.view;
        match event {
            Event::TooEarlyToBuy(..) => note(
                true,
                Buy2,
                WAITING,
                "whether a landing before the first lap starts an auction",
            ),
            Event::Jailed(seat, _) => {
                let gap = "whether a jail card must be used";
                note(view.jail_cards(seat).next().is_some(), Jail3, WAITING, gap);
            }
            Event::WentBankrupt(seat) | Event::Retired(seat) => {
                let gap = "what becomes of a leaver's buildings, mortgages and jail cards";
                note(view.jail_cards(seat).next().is_some(), Debt4, HOLDS | DECK, gap);
                note(!view.holdings(seat).is_empty(), Debt4, BUILDINGS | MORTGAGED, gap);
            }
            Event::TimeRanOut => {
                let gap = "whether time that runs out between rounds ends the game at once";
                note(self.has(|it| matches!(it, Event::Ended(_))), End2, QUESTION, gap);
            }
            Event::Ended(verdict) => {
                note(verdict.winners.len() > 1, End3, WINNERS, "who wins when worth is equal")
            }
            _ => {}
        }
    }
}
