//! Every card of an edition, drawn on each square that draws it and held to its effect. The watch
//! checks the sums; this checks who pays whom, and where the token goes.

use super::reach::{cards_of, decks_at, destination};
use super::{Bench, called};
use crate::Rule;
use crate::dice::Throw;
use crate::edition::{CardId, DeckId, Effect, Money, SquareId, SquareKind};
use crate::game::snapshot::Phase;
use crate::game::{Account, Action, Buildings, Event, Game, Prompt, Purpose, Seat, Snapshot};
use crate::table::Narrator;
use crate::verify::evidence::Evidence;

const THROW: Throw = Throw::ALL[1];

impl Bench<'_> {
    pub(super) fn cards(self) -> Evidence {
        let title = "Every card of this edition is drawn, and does what it says";
        let mut trial = Evidence::trial("edition-cards", title, Rule::Card1);
        for (id, deck) in self.edition.decks() {
            let leads_there = |&square: &SquareId| decks_at(self.edition, square).contains(&id);
            let squares: Vec<_> =
                self.edition.squares().map(|it| it.0).filter(leads_there).collect();
            for (index, card) in (0..).zip(&deck.cards) {
                let tried = format!("{} {}", deck.slug(), index + 1);
                let told: Result<Vec<_>, _> = squares
                    .iter()
                    .map(|&square| self.draw(CardId::new(id, index), square))
                    .collect();
                match told.as_deref() {
                    Ok([]) => {
                        trial.record(tried, format!("No square leads to “{}”.", card.text), true)
                    }
                    Ok([first, ..]) => trial.record(tried, first, true),
                    Err(fault) => trial.record(tried, fault, false),
                }
            }
        }
        trial
    }

    /// Draws a card on a square, and tells what came of it.
    fn draw(self, card: CardId, square: SquareId) -> Result<String, String> {
        let mut position = self.well_off(square);
        position.decks[card.deck().index()].sort_by_key(|&it| usize::from(it) != card.index());
        let mut actions = vec![Action::Roll(THROW)];
        if self.edition.square(square).kind != (SquareKind::Card { deck: card.deck() }) {
            let choice = self.choice_of(card.deck()).ok_or("no card leads to its deck")?;
            position.players[0].at = square;
            position.waiting = Phase::Choice { card: choice, total: THROW.total(), draws: 1 };
            (position.round_begun, actions) = (true, vec![Action::Draw]);
        }
        let effect = self.edition.card(card).effect;
        actions.extend(matches!(effect, Effect::FineOrDraw(..)).then_some(Action::Pay));
        let (game, events) = self.play(&position, &actions)?;
        let drawing = events.iter().position(|&event| event == Event::Drew(Seat::First, card));
        let events = &events[drawing.ok_or("it was not drawn")?..];
        let told = Narrator::by_tokens(game.view()).paragraph(events, game.view());
        match is_obeyed(card, square, &events[1..], &game) {
            true => Ok(told),
            false => Err(format!("on {}, it was not obeyed: {told}", called(self.edition, square))),
        }
    }

    /// All can pay. The drawer has buildings to repair, and a rival has the stations and utilities.
    fn well_off(self, square: SquareId) -> Snapshot {
        let (edition, mut position) = (self.edition, self.approaching(square, THROW));
        position.players.iter_mut().for_each(|player| player.cash = Money::LIMIT * 10_000);
        position.players[1].owns = edition.stations() | edition.utilities();
        position.players[0].owns = edition.streets();
        let level = |street| match edition.family(street).first() == Some(street) {
            true => Buildings::HOTEL,
            false => Buildings::HOTEL.fewer().unwrap_or_default(),
        };
        position.buildings.extend(edition.streets().iter().map(|street| (street, level(street))));
        position
    }

    /// A card that offers a draw from this deck.
    fn choice_of(self, deck: DeckId) -> Option<CardId> {
        let offers_it = |it: &CardId| matches!(self.edition.card(*it).effect, Effect::FineOrDraw(_, to) if to == deck);
        self.edition.decks().flat_map(|(id, _)| cards_of(self.edition, id)).find(offers_it)
    }
}

/// Whether the first seat's card, drawn on a square, accounts for the events since and the game now.
fn is_obeyed(card: CardId, square: SquareId, events: &[Event], game: &Game) -> bool {
    use Effect::*;
    let (view, edition) = (game.view(), game.view().edition());
    let [drawer, second, third] = [Seat::First, Seat::Second, Seat::Third].map(Account::from);
    let pays = |parties: &[(Account, Account)]| {
        let payment = |event: &Event| match *event {
            Event::Paid(it) if it.purpose == Purpose::Card(card) => Some((it.from, it.to)),
            _ => None,
        };
        events.iter().map(payment).eq(parties.iter().copied().map(Some))
    };
    match edition.card(card).effect {
        Collect(_) => pays(&[(Account::Bank, drawer)]),
        Pay(_) | Repairs { .. } => pays(&[(drawer, Account::Bank)]),
        Fine(_) | FineOrDraw(..) => pays(&[(drawer, Account::FreeParking)]),
        CollectEach(_) => pays(&[(second, drawer), (third, drawer)]),
        PayEach(_) => pays(&[(drawer, second), (drawer, third)]),
        Jail => {
            view.location(Seat::First) == edition.jail()
                && view.waiting().is_some_and(|waiting| waiting.prompt == Prompt::Jail)
        }
        Keep => view.jail_cards(Seat::First).eq([card]),
        Miss => view.misses_next_turn(Seat::First),
        Again => view.throw_is_due(),
        Nothing => events.is_empty(),
        effect @ (Advance(_) | BackTo(_) | Forward(_) | Back(_) | NextStation | NextUtility
        | NextStationAt(_) | NextUtilityAt(_)) => {
            let Some(&Event::Moved { to, .. }) = events.first() else { return false };
            let is_paid =
                matches!(events.get(1), Some(Event::Paid(it)) if it.purpose == Purpose::Salary);
            destination(edition, square, effect) == Some((to, is_paid))
        }
    }
}
