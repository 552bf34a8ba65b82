//! `Resolving`: one throw played out. A token moves, lands, and may draw a card that moves it again.

use statechart::Outcome::{Super, Transition};

use super::{Bill, Charge, Facts, Input, Machine, Observer, Outcome, Progress, State};
use crate::edition::{CardId, DeckId, Edition, Effect, Money, SquareId, SquareKind};
use crate::game::position::MAX_DRAWS;
use crate::game::{
    Account, Action, Event, GoSalary, JailRent, Motion, Offence, Prompt, Purpose, Waiting,
};

impl<O: Observer<Event>> Machine<'_, O> {
    /// The token goes round, and is paid each time it reaches or crosses Go forwards (MOVE-4).
    #[inline(always)]
    pub fn moving(&mut self, &progress: &Progress, &motion: &Motion) -> Outcome {
        let (seat, from) = (self.position.mover, self.position.here());
        let (laps, to) = match motion {
            Motion::Forward(steps) => self.edition.ahead(from, steps),
            Motion::Back(steps) => (0, self.edition.behind(from, steps)),
        };
        self.position.players[seat].at = to;
        self.emit(Event::Moved { seat, from, to, motion });
        self.pay_salaries(seat, laps);
        if to == SquareId::GO && laps > 0 && self.position.options.go == GoSalary::Double {
            self.pay_salaries(seat, 1); // HOUSE-3
        }
        if !self.position.lapped.contains(seat) && laps > 0 {
            self.position.lapped.set(seat, true); // MOVE-5
            self.emit(Event::Lapped(seat));
        }
        Transition(State::Landing(progress))
    }

    /// The square decides what comes next.
    #[inline(always)]
    pub fn landing(&mut self, &progress: &Progress) -> Outcome {
        let (seat, here) = (self.position.mover, self.position.here());
        if self.edition.properties().contains(here) {
            return self.land_on_property(progress);
        }
        match self.edition.square(here).kind {
            SquareKind::Tax { amount } => self.bill(Account::Bank, amount, Charge::Tax(here)), // LAND-1
            SquareKind::Card { deck } => Transition(State::Drawing(progress, deck)),
            SquareKind::GoToJail => self.send_to_jail(Offence::Square), // LAND-3
            SquareKind::FreeParking => {
                let fines = self.position.windfall();
                self.pay(Account::FreeParking, seat, fines, Purpose::Fines); // LAND-2
                Transition(State::Managing)
            }
            SquareKind::Go { .. } | SquareKind::Jail => Transition(State::Managing),
            SquareKind::Street { .. } | SquareKind::Station { .. } | SquareKind::Utility { .. } => {
                unreachable!("these are the properties")
            }
        }
    }

    #[inline(always)]
    pub fn land_on_property(&mut self, progress: Progress) -> Outcome {
        let (seat, here) = (self.position.mover, self.position.here());
        match self.position.estate.owner(here) {
            Some(owner) if owner == seat => {}
            Some(owner) if self.position.waives_rent(owner, here) => {
                self.emit(Event::RentWaived(seat, here))
            }
            Some(owner) => {
                let rent = self.position.listed_rent(self.edition, here).after(progress.total);
                let rent = progress.rent.map_or(rent, |it| it.of(rent, progress.total)); // CARD-9
                return self.bill(owner.into(), rent, Charge::Rent(here)); // RENT-1
            }
            None if self.position.lapped.contains(seat) => return Transition(State::Offered), // BUY-1
            None => self.emit(Event::TooEarlyToBuy(seat, here)), // BUY-2
        }
        Transition(State::Managing)
    }

    /// The top card goes under its deck, or into the player's hand, and is obeyed (CARD-1).
    #[inline(always)]
    pub fn drawing(&mut self, &progress: &Progress, &deck: &DeckId) -> Outcome {
        if progress.draws == MAX_DRAWS {
            return Transition(State::Managing); // CARD-8
        }
        let Some(card) = self.position.cards.take_top(deck) else {
            return Transition(State::Managing);
        };
        let seat = self.position.mover;
        self.emit(Event::Drew(seat, card));
        if matches!(self.edition.card(card).effect, Effect::Keep) {
            self.position.cards.put_in_hand(seat, card); // CARD-7
        } else {
            self.position.cards.put_under(card);
        }
        self.obey(card, Progress { draws: progress.draws + 1, ..progress })
    }

    #[inline(always)]
    pub fn obey(&mut self, card: CardId, progress: Progress) -> Outcome {
        let (edition, seat, here) = (self.edition, self.position.mover, self.position.here());
        let charge = Charge::Card(card);
        let go = |motion| Transition(State::Moving(progress, motion)); // CARD-3
        let go_to_next = |targets, rent| {
            let motion = Motion::Forward(edition.distance_to_next(here, targets));
            Transition(State::Moving(Progress { rent, ..progress }, motion))
        };
        match edition.card(card).effect {
            Effect::Keep | Effect::Nothing => Transition(State::Managing),
            Effect::Miss => {
                self.position.missing.set(seat, true); // CARD-10
                Transition(State::Managing)
            }
            Effect::Again => {
                let owed = &mut self.position.turn.extra.owed;
                *owed = owed.saturating_add(1); // CARD-10
                Transition(State::Managing)
            }
            Effect::Collect(amount) => {
                self.pay(Account::Bank, seat, amount, charge.into()); // CARD-2
                Transition(State::Managing)
            }
            Effect::Pay(amount) => self.bill(Account::Bank, amount, charge),
            Effect::Fine(amount) => self.bill(self.position.fines_go_to(), amount, charge),
            Effect::Repairs { house, hotel } => {
                self.bill(Account::Bank, self.position.repairs(seat, house, hotel), charge)
            }
            Effect::FineOrDraw(..) => Transition(State::Choosing(progress, card)),
            Effect::CollectEach(amount) | Effect::PayEach(amount) => {
                // CARD-4: the bills begin as if one between the drawer and themself had been paid.
                let queue = self.position.others();
                self.next_bill(&Bill { debtor: seat, creditor: seat.into(), amount, charge, queue })
            }
            Effect::Advance(to) => go(Motion::Forward(edition.distance(here, to))),
            Effect::BackTo(to) => go(Motion::Back(edition.distance(to, here))),
            Effect::Forward(steps) => go(Motion::Forward(steps)),
            Effect::Back(steps) => go(Motion::Back(steps)),
            Effect::NextStation => go_to_next(edition.stations(), None),
            Effect::NextUtility => go_to_next(edition.utilities(), None),
            Effect::NextStationAt(rent) => go_to_next(edition.stations(), Some(rent)),
            Effect::NextUtilityAt(rent) => go_to_next(edition.utilities(), Some(rent)),
            Effect::Jail => self.send_to_jail(Offence::Card),
        }
    }

    /// Waits for the choice that a fine-or-draw card gives. Paying needs no cash in hand, as the
    /// fine is a bill like any other (CARD-6).
    pub fn choosing(&mut self, &progress: &Progress, &card: &CardId, input: &Input) -> Outcome {
        let Some((fine, deck)) = fine_or_draw(self.edition, card) else { return Super };
        match input {
            Input::Act(_, Action::Pay) => {
                self.bill(self.position.fines_go_to(), fine, Charge::Card(card))
            }
            Input::Act(_, Action::Draw) => Transition(State::Drawing(progress, deck)),
            _ => Super,
        }
    }
}

/// The fine and the deck that a card lets its drawer choose between.
fn fine_or_draw(edition: &Edition, card: CardId) -> Option<(Money, DeckId)> {
    let Effect::FineOrDraw(fine, deck) = edition.card(card).effect else { return None };
    Some((fine, deck))
}

impl Facts<'_> {
    #[inline]
    pub fn ask_fine_or_draw(self, card: CardId) -> Option<Waiting> {
        let (fine, deck) = fine_or_draw(self.edition, card)?;
        self.of_mover(Prompt::Choice { fine, deck })
    }

    pub fn choice_fits(self, progress: &Progress, card: CardId) -> bool {
        let is_possible = (2..=12).contains(&progress.total) && progress.draws <= MAX_DRAWS;
        is_possible && self.edition.has_card(card) && fine_or_draw(self.edition, card).is_some()
    }
}

/// What the rule book says comes of a square or a card.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Sequel {
    Nothing,
    Move,
    Card,
    Bill,
    Jail,
    Question,
}

// The declared guards.
impl Facts<'_> {
    pub fn square_means(self, sequel: Sequel) -> bool {
        let (mover, here) = (self.position.mover, self.position.here());
        let collects = |it| !self.is_in_jail(it) || self.position.options.jail_rent == JailRent::On;
        let charges = |owner| owner != mover && !self.is_mortgaged(here) && collects(owner);
        let meant = match self.edition.square(here).kind {
            SquareKind::Go { .. } | SquareKind::Jail | SquareKind::FreeParking => Sequel::Nothing,
            SquareKind::Tax { .. } => Sequel::Bill,
            SquareKind::Card { .. } => Sequel::Card,
            SquareKind::GoToJail => Sequel::Jail,
            SquareKind::Street { .. } | SquareKind::Station { .. } | SquareKind::Utility { .. } => {
                match self.position.estate.owner(here) {
                    Some(owner) if charges(owner) => Sequel::Bill,
                    None if self.position.lapped.contains(mover) => Sequel::Question,
                    Some(_) | None => Sequel::Nothing,
                }
            }
        };
        meant == sequel
    }

    /// Of the card about to be drawn. There is none in an empty deck, or after eight (CARD-8).
    pub fn card_means(self, sequel: Sequel) -> bool {
        use Effect::*;
        let State::Drawing(progress, deck) = *self.state else { return false };
        let card = self.position.cards.pile(deck).next().filter(|_| progress.draws < 8);
        let meant = card.map_or(Sequel::Nothing, |card| match self.edition.card(card).effect {
            Collect(_) | Keep | Miss | Again | Nothing => Sequel::Nothing,
            Advance(_) | BackTo(_) | Forward(_) | Back(_) => Sequel::Move,
            NextStation | NextUtility | NextStationAt(_) | NextUtilityAt(_) => Sequel::Move,
            Pay(_) | Fine(_) | Repairs { .. } | CollectEach(_) | PayEach(_) => Sequel::Bill,
            FineOrDraw(..) => Sequel::Question,
            Jail => Sequel::Jail,
        });
        meant == sequel
    }
}
