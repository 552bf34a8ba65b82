//! The rules that a step keeps without its arrow citing them: mostly by what does not happen.

use super::aspect::*;
use super::cite::Cite;
use super::scene::Scene;
use crate::Rule::*;
use crate::edition::{Effect, Money};
use crate::game::machine::State;
use crate::game::{Account, Action, Auctions, Buildings, Ending, Event, Motion, Purpose, Seat};

/// What the client's banker begins with, and what is in the classic game's box (SETUP-3).
const BANK: Money = Money::new(50_000);
const HOUSES: u8 = 32;
const HOTELS: usize = 12;

impl Scene<'_> {
    /// The rules that an event brings in.
    pub(super) fn touched_by(&self, event: Event) -> Vec<Option<Cite>> {
        let view = self.view;
        match event {
            Event::Threw(_, throw) => {
                let doubles = view.doubles_in_turn();
                let is_safe = doubles + u8::from(throw.is_double()) == 2;
                vec![
                    throw.is_double().then(|| Cite::of(Move2).nearby().case(doubles)),
                    is_safe.then(|| Cite::of(Move3).nearby().case(doubles)),
                ]
            }
            Event::Jailed(seat, offence) => vec![
                Some(Cite::of(Move4).case((offence, self.here > view.edition().jail()))),
                (!view.lapped().contains(seat)).then(|| Cite::of(Move5).nearby()),
            ],
            Event::Moved { seat, from, to, motion: Motion::Back(_) } if to > from => {
                vec![Some(Cite::of(Move4).case(view.lapped().contains(seat)))]
            }
            Event::Paid(payment) => {
                let is_drained =
                    view.in_game().iter().map(|it| view.cash(it)).sum::<Money>() > BANK;
                vec![
                    (payment.to == Account::FreeParking)
                        .then(|| Cite::of(Land2).case(view.parking().is_zero())),
                    (payment.purpose == Purpose::Liquidation)
                        .then(|| Cite::of(Debt3).case(payment.amount.is_zero())),
                    (payment.from == Account::Bank && is_drained).then(|| Cite::of(Setup3)),
                ]
            }
            Event::Ended(verdict) if verdict.ending != Ending::LastPlayer => {
                let tied = Cite::of(End3).case(verdict.winners.len());
                view.in_game()
                    .iter()
                    .flat_map(|seat| self.valuing(seat, WINNERS))
                    .chain([Some(tied)])
                    .collect()
            }
            Event::Traded(_, offer) => {
                let has_cash = !(offer.give.cash + offer.take.cash).is_zero();
                vec![
                    has_cash.then(|| Cite::of(Trade3)),
                    Some(Cite::of(Trade2).nearby().over(OWNER)),
                    (view.offer_maker() != Some(view.turn()))
                        .then(|| Cite::of(Trade5).over(OWNER | CASH | WHO)),
                ]
            }
            _ => Vec::new(),
        }
    }

    /// The rules that say what a player's belongings are worth.
    fn valuing(&self, seat: Seat, say: Aspects) -> [Option<Cite>; 3] {
        let (view, owned) = (self.view, self.view.holdings(seat));
        let held = [
            (view.mortgaged().overlaps(owned), Funds3),
            (owned.iter().any(|it| view.buildings(it) != Buildings::NONE), Funds2),
            (view.jail_cards(seat).next().is_some(), Card7),
        ];
        held.map(|(is_held, rule)| is_held.then(|| Cite::of(rule).nearby().over(say)))
    }

    /// The rules that the state brings in.
    pub(super) fn undeclared(&self) -> Vec<Option<Cite>> {
        let (view, here) = (self.view, self.here);
        let when = |is_so: bool, cite: Cite| is_so.then_some(cite);
        match (self.state, self.action) {
            (State::Landing(progress), _) => {
                let (owner, share) = (view.owner(here), self.landlords_share().unwrap_or_default());
                let is_visiting =
                    |it| it != view.turn() && view.location(it) == view.edition().jail();
                vec![
                    when(progress.draws > 0, Cite::of(Card3).over(CASH | QUESTION | PARKING | AT)),
                    when(
                        owner == Some(view.turn()),
                        Cite::of(Rent1).nearby().over(CASH | QUESTION),
                    ),
                    when(
                        !share.is_empty() && !view.lapped().contains(view.turn()),
                        Cite::of(Rent1).nearby(),
                    ),
                    when(view.mortgaged().overlaps(share), Cite::of(Rent6).nearby()),
                    when(owner.is_some_and(is_visiting), Cite::of(Rent7).nearby()),
                ]
            }
            (State::Drawing(..), _) => {
                let is_kept =
                    view.in_game().iter().any(|seat| view.jail_cards(seat).next().is_some());
                vec![when(is_kept && self.card() != Some(Effect::Keep), Cite::of(Card7).nearby())]
            }
            (State::Choosing(..), Some(Action::Pay)) => vec![Some(Cite::of(Card2).nearby())],
            (State::Managing, Some(Action::End)) => {
                vec![when(view.doubles() == 0, Cite::of(Move2).nearby())]
            }
            (State::Managing, Some(Action::Build(_))) => {
                let built = || view.edition().streets().iter().map(|it| view.buildings(it));
                let is_short = built().map(Buildings::houses).sum::<u8>() >= HOUSES
                    || built().filter(|&it| it == Buildings::HOTEL).count() >= HOTELS;
                vec![when(is_short, Cite::of(Setup3).over(LEGAL | BUILDINGS))]
            }
            (State::Jailed, Some(Action::Pay | Action::UseCard | Action::Stay)) => {
                vec![when(view.doubles() > 0, Cite::of(Move2).nearby())]
            }
            (State::Offered, Some(Action::Decline)) => {
                let is_penniless = view.lapped().iter().any(|seat| view.cash(seat).is_zero());
                vec![
                    Some(Cite::of(Auction2).nearby().case(is_penniless)),
                    Some(Cite::of(Buy1).nearby().over(LEGAL | OWNER | CASH)),
                ]
            }
            (State::Bidding(_), Some(_)) => {
                let has_jailed = view.lapped().iter().any(|seat| view.turns_to_miss(seat) > 0);
                let is_chosen = view.options().bidders != Default::default();
                vec![
                    Some(
                        Cite::of(Auction1)
                            .nearby()
                            .case((has_jailed, view.lapped() == view.in_game())),
                    ),
                    when(is_chosen, Cite::of(Auction5).nearby().case(has_jailed)),
                ]
            }
            (State::Awarding(_), _) if view.options().auctions == Auctions::Open => {
                vec![Some(Cite::of(House5))]
            }
            (State::Awarding(lot), _) => vec![Some(Cite::of(Auction3).case(lot.leaders().0.len()))],
            (State::Billing(bill), _) if view.cash(bill.debtor) < bill.amount => {
                let is_exact = view.worth(bill.debtor).total() == bill.amount;
                let either =
                    [Debt2, Debt3].map(|rule| Some(Cite::of(rule).nearby().case(is_exact)));
                either.into_iter().chain(self.valuing(bill.debtor, CASH | PARKING | OUT)).collect()
            }
            (State::Billing(bill), _) => {
                vec![when(view.cash(bill.debtor) == bill.amount, Cite::of(Debt1).case(()))]
            }
            (State::InDebt(_), Some(_)) => {
                vec![Some(Cite::of(Debt2).nearby().over(LEGAL | QUESTION | CASH))]
            }
            (State::PassingDice, _) => vec![
                when(view.time_is_up(), Cite::of(End2).nearby()),
                when(view.rounds_left().is_some_and(|it| it < 2), Cite::of(End6).nearby()),
                when(view.seats() != view.in_game(), Cite::of(Debt4).nearby().over(WHO)),
                when(view.seats() != view.in_game(), Cite::of(End1).nearby()),
            ],
            _ => Vec::new(),
        }
    }
}
