//! The rules that one step of the machine rests on.
//!
//! They are those that its arrow cites in the chart. An arrow such as "rent or tax due" cites
//! several, so the square, the card and the events tell which of them is in play.

use std::sync::LazyLock;

use statechart::{Statechart, TransitionIx};

use super::aspect::{Aspects, LEGAL, WAITING};
use super::cite::Cite;
use crate::Rule::*;
use crate::edition::{Effect, MAX_DRAWS, SquareId, SquareKind, SquareSet};
use crate::game::machine::{Input, State, Talks};
use crate::game::{
    Action, Auctions, Bidders, Buildings, Event, Game, JailRent, Motion, Parking, Purpose, Step,
    Trading, Tycoon, View,
};

/// The rules that each arrow of the chart cites.
static DECLARED: LazyLock<Vec<Vec<Cite>>> = LazyLock::new(|| {
    let rules =
        |ids: &[String]| ids.iter().filter_map(|id| id.parse().ok()).map(Cite::of).collect();
    Tycoon::chart().transitions().map(|(_, arrow)| rules(&arrow.cites)).collect()
});

/// One step that the machine has taken.
pub(super) struct Scene<'a> {
    /// The game before it.
    pub view: View<'a>,
    pub state: State,
    pub action: Option<Action>,
    pub events: Vec<Event>,
    /// Where the token of the player whose turn it is stood.
    pub here: SquareId,
    input: Input,
    arrow: Option<TransitionIx>,
}

impl<'a> Scene<'a> {
    pub fn new(before: &'a Game, step: &Step) -> Self {
        let (view, input) = (before.view(), step.input);
        Self {
            view,
            state: *before.state(),
            action: if let Input::Act(_, action) = input { Some(action) } else { None },
            events: step.events().collect(),
            here: view.location(view.turn()),
            input,
            arrow: step.taken.clone().ok().flatten(),
        }
    }

    pub fn cites(&self) -> Vec<Cite> {
        let declared = self.arrow.iter().flat_map(|arrow| &DECLARED[arrow.0]);
        let declared = declared.filter_map(|&cite| self.in_play(cite));
        // Whether an action is allowed is up to the rules on its own arrow.
        let guard = if self.input == Input::Continue { Aspects::empty() } else { LEGAL };
        let mut cites: Vec<_> =
            declared.map(|cite| cite.over((cite.say - LEGAL) | guard)).collect();
        cites.retain(|cite| !cite.say.is_empty());
        cites.extend(self.events.iter().flat_map(|&event| self.touched_by(event)).flatten());
        cites.extend(self.undeclared().into_iter().flatten());
        cites.extend(self.house_rules());
        cites.extend(self.rulings());
        cites.into_iter().map(|cite| Cite { arrow: self.arrow, ..cite }).collect()
    }

    pub fn has(&self, test: impl Fn(Event) -> bool) -> bool {
        self.events.iter().copied().any(test)
    }

    /// The card that is drawn, or whose bills are being paid.
    pub fn card(&self) -> Option<Effect> {
        let billed = match self.state {
            State::Billing(bill) | State::Bankrupt(bill) => Some(bill.charge.into()),
            _ => None,
        };
        let drawn = self.events.iter().find_map(|event| match *event {
            Event::Drew(_, card) => Some(Purpose::Card(card)),
            _ => None,
        });
        let Purpose::Card(card) = drawn.or(billed)? else { return None };
        Some(self.view.edition().card(card).effect)
    }

    /// The properties that count with the one landed on, if they are another player's.
    pub fn landlords_share(&self) -> Option<SquareSet> {
        let owner = self.view.owner(self.here).filter(|&owner| owner != self.view.turn())?;
        Some(self.view.holdings(owner) & self.view.edition().family(self.here))
    }

    /// One of the arrow's rules, if it is in play. A rule that is not named here always is.
    fn in_play(&self, cite: Cite) -> Option<Cite> {
        let (view, here, card) = (self.view, self.here, self.card());
        let (edition, mover, options) = (view.edition(), view.turn(), view.options());
        let (kind, built) = (&edition.square(here).kind, view.buildings(here));
        let share = self.landlords_share().unwrap_or_default();
        let when = |is_so: bool| is_so.then_some(cite);
        let or_nearby = |is_so: bool| Some(if is_so { cite } else { cite.nearby() });
        let progress = match self.state {
            State::Moving(it, _) | State::Landing(it) | State::Drawing(it, _) => Some(it),
            _ => None,
        };
        let (draws, special) = progress.map_or((0, None), |it| (it.draws, it.rent));
        let is_paid = self.has(|it| matches!(it, Event::Paid(it) if it.purpose == Purpose::Salary));
        let is_backward = matches!(self.state, State::Moving(_, Motion::Back(_)));
        let next = view.in_game().next_after(mover).unwrap_or(mover);
        let sitter = if self.state == State::SittingOut { mover } else { next };
        let level = match self.action {
            Some(Action::Build(street) | Action::Demolish(street)) => view.buildings(street),
            _ => Buildings::NONE,
        };
        match cite.rule {
            Setup5 => Some(Cite { gap: None, ..cite }.case(view.seats() == view.in_game())),
            Move1 => {
                let motion =
                    if let State::Moving(_, motion) = self.state { Some(motion) } else { None };
                when(draws == 0).map(|it| it.case(motion))
            }
            Move2 => when(view.doubles() > 0).map(|it| it.case(view.doubles())),
            Move4 if is_paid || is_backward => Some(cite.case((draws, is_backward))),
            Move4 => when(here == SquareId::GO).map(Cite::nearby),
            Move5 if view.lapped().contains(mover) => None,
            Move5 => or_nearby(is_paid).map(|it| it.case((draws, is_backward))),
            Land1 => when(matches!(kind, SquareKind::Tax { .. })).map(|it| it.case(here)),
            Land2 if options.parking == Parking::Empty => None,
            Land2 => {
                when(*kind == SquareKind::FreeParking).map(|it| it.case(view.parking().is_zero()))
            }
            Land3 => when(matches!(kind, SquareKind::Jail | SquareKind::GoToJail)),
            Buy1 if self.action.is_some() => {
                Some(cite.case(view.cash(mover) == edition.price(here)))
            }
            Buy1 => Some(cite.case((here, view.cash(mover) < edition.price(here)))),
            Buy2 => when(self.has(|it| matches!(it, Event::TooEarlyToBuy(..)))),
            Rent1 => {
                when(!share.is_empty()).map(|it| it.case((here, view.lapped().contains(mover))))
            }
            Rent2 if edition.streets().contains(here) => {
                let is_whole = share == edition.family(here);
                or_nearby(is_whole && built == Buildings::NONE)
                    .map(|it| it.case((is_whole, share.len())))
            }
            Rent2 => None,
            Rent3 => when(built != Buildings::NONE).map(|it| it.case(built)),
            Rent4 => when(edition.stations().contains(here)).map(|it| it.case(share.len())),
            Rent5 => when(edition.utilities().contains(here)).map(|it| it.case(share.len())),
            Rent6 => when(!share.is_empty() && view.mortgaged().contains(here)),
            Rent7 if options.jail_rent == JailRent::On => None,
            Rent7 => {
                let sentence = view.owner(here).map_or(0, |owner| view.turns_to_miss(owner));
                when(sentence > 0).map(|it| it.case(sentence))
            }
            Card1 => Some(cite.case(card)),
            Card2 => {
                let pays = matches!(card?, Effect::Collect(_) | Effect::Pay(_) | Effect::Fine(_));
                let bills = matches!(
                    card?,
                    Effect::Repairs { .. } | Effect::CollectEach(_) | Effect::PayEach(_)
                );
                or_nearby(pays).filter(|_| pays || bills).map(|it| it.case(card))
            }
            Card3 => Some(cite.case(card)),
            Card4 => when(matches!(card?, Effect::CollectEach(_) | Effect::PayEach(_))),
            Card5 => when(matches!(card?, Effect::Repairs { .. }))
                .map(|it| it.case(view.holdings(mover).iter().map(|it| view.buildings(it)).max())),
            Card7 => when(card == Some(Effect::Keep) || self.action == Some(Action::UseCard)),
            Card8 => when(draws == MAX_DRAWS),
            Card9 => {
                let sets_it =
                    matches!(card, Some(Effect::NextStationAt(_) | Effect::NextUtilityAt(_)));
                when(sets_it || special.is_some())
            }
            Card10 => when(match self.state {
                State::Drawing(..) => {
                    matches!(card?, Effect::Miss | Effect::Again | Effect::Nothing)
                }
                State::Managing => view.doubles() == 0,
                _ => view.misses_next_turn(sitter),
            }),
            Auction2 => or_nearby(matches!(self.state, State::Bidding(_))),
            Auction4 => when(match self.state {
                State::Bidding(_) => self.action.is_none(),
                state => matches!(state, State::Rebidding(_)),
            }),
            Auction5 => when(options.bidders == Bidders::Others),
            Build3 | Build4 | Funds2 => Some(cite.case(level)),
            Build5 => when(level.count() >= 4),
            Funds1 => {
                Some(cite.case(view.waiting().map(|it| (it.prompt.word(), it.seat == mover))))
            }
            Funds3 => {
                Some(cite.case(
                    matches!(self.action?, Action::Sell(it) if view.mortgaged().contains(it)),
                ))
            }
            // What each choice does to the sentence is that choice's own rule.
            Jail1 if self.state == State::Jailed => Some(cite.over(WAITING).case(view.doubles())),
            Jail1 => Some(cite.case(view.doubles())),
            Jail4 if self.action.is_none() => {
                when(view.turns_to_miss(sitter) > 0).map(|it| it.case(view.turns_to_miss(sitter)))
            }
            End2 => when(view.time_is_up() || self.input == Input::TimeUp),
            End6 => when(!view.time_is_up()),
            Trade1 => Some(cite.case(view.offers_made())),
            Trade2 => when(options.trading == Trading::Property),
            Trade3 => when(options.trading == Trading::Cash),
            Trade4 => {
                let State::Trading(Talks { terms: offer, .. }) = self.state else { return None };
                when(view.mortgaged().overlaps(offer.give.squares | offer.take.squares))
            }
            House5 => when(options.auctions != Auctions::Sealed)
                .map(|it| it.case(view.standing_bid().is_some())),
            House8 => Some(cite.case(view.turns_to_miss(mover))),
            Trade5 => Some(cite.case(view.counters_left())),
            House2 | House3 | House6 | House7 | House9 => None,
            _ => Some(cite),
        }
    }
}
