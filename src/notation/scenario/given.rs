//! Setting up a position from `given` facts.

use std::sync::Arc;

use super::{Fact, Fault};
use crate::edition::{CardId, DeckId, Edition, Money};
use crate::game::snapshot::PlayerRecord;
use crate::game::{Breach, Game, Seat, Setup, Snapshot, Token};

/// A position being set up. It may break the rules until it is finished.
#[derive(Clone, Debug)]
pub(super) struct Stage {
    edition: Arc<Edition>,
    snapshot: Snapshot,
    /// Whose cash was stated. Anybody else who is given as out leaves their cash behind.
    cash_given: Vec<Token>,
}

/// Checks that the squares and cards of a fact are in the edition, and gives its deck.
pub(super) fn locate(fact: &Fact, edition: &Edition) -> Result<Option<DeckId>, Fault> {
    if let Some(square) = fact.squares().iter().find(|&square| !edition.has(square)) {
        return Err(Fault(format!("there is no square {square} on a board of {}", edition.size())));
    }
    let Some((slug, numbers)) = fact.cards() else { return Ok(None) };
    let Some((id, deck)) = edition.decks().find(|(_, deck)| deck.slug() == slug) else {
        let slugs: Vec<_> = edition.decks().map(|(_, deck)| format!("`{}`", deck.slug())).collect();
        let known = if slugs.is_empty() { "none".to_owned() } else { slugs.join(", ") };
        return Err(Fault(format!("there is no deck `{slug}`; this edition has {known}")));
    };
    for (place, number) in numbers.iter().enumerate() {
        if usize::from(*number) > deck.cards.len() {
            return Err(Fault(format!(
                "there is no card {number} among the {} of `{slug}`",
                deck.cards.len()
            )));
        } else if numbers[..place].contains(number) {
            return Err(Fault(format!("card {number} is named twice")));
        }
    }
    Ok(Some(id))
}

impl Stage {
    pub fn new(edition: Arc<Edition>, setup: &Setup) -> Self {
        Self { snapshot: Snapshot::opening(&edition, setup), edition, cash_given: Vec::new() }
    }

    pub fn round(&self) -> u32 {
        self.snapshot.round
    }

    pub fn set(&mut self, fact: &Fact) -> Result<(), Fault> {
        let deck = locate(fact, &self.edition)?;
        let jail = self.edition.jail();
        match (fact, deck) {
            (&Fact::Cash(token, cash), _) => {
                self.player(token)?.cash = cash;
                self.cash_given.push(token);
            }
            (&Fact::At(token, square), _) => self.player(token)?.at = square,
            (&Fact::Lapped(token, lapped), _) => self.player(token)?.lapped = lapped,
            (&Fact::Owns(token, squares), _) => self.player(token)?.owns = squares,
            (&Fact::Jailed(token, turns), _) => {
                let player = self.player(token)?;
                player.jailed = turns;
                player.at = if turns > 0 { jail } else { player.at };
            }
            (&Fact::Misses(token, misses), _) => self.player(token)?.misses = misses,
            (&Fact::Out(token), _) => self.player(token)?.out = true,
            (&Fact::Parking(pile), _) => self.snapshot.parking = pile,
            (&Fact::Buildings(square, buildings), _) => {
                self.snapshot.buildings.push((square, buildings))
            }
            (&Fact::Mortgaged(square, mortgaged), _) => {
                self.snapshot.mortgaged.set(square, mortgaged)
            }
            (&Fact::Round(round), _) => self.snapshot.round = round,
            (&Fact::Turn(token), _) => self.snapshot.turn = self.seat(token)?,
            (&Fact::Holds(token, _, number), Some(deck)) => {
                self.take_out(deck, number)?;
                self.player(token)?.holds.push(CardId::new(deck, number - 1));
            }
            (Fact::Deck(_, numbers), Some(deck)) => {
                for &number in numbers.iter().rev() {
                    self.take_out(deck, number)?;
                    self.snapshot.decks[deck.index()].insert(0, number - 1);
                }
            }
            _ => return Err(Fault(format!("`{fact}` cannot be given"))),
        }
        Ok(())
    }

    /// The game that the facts so far describe.
    pub fn game(&self) -> Result<Game, Breach> {
        let mut snapshot = self.snapshot.clone();
        for leaver in snapshot
            .players
            .iter_mut()
            .filter(|player| player.out && !self.cash_given.contains(&player.token))
        {
            leaver.cash = Money::ZERO;
        }
        snapshot.begin_turn();
        Game::restore(self.edition.clone(), &snapshot)
    }

    fn seat(&self, token: Token) -> Result<Seat, Fault> {
        let mut seats = Seat::ALL.into_iter().zip(&self.snapshot.players);
        seats
            .find(|(_, player)| player.token == token)
            .map(|(seat, _)| seat)
            .ok_or_else(|| super::read::not_seated(token))
    }

    fn player(&mut self, token: Token) -> Result<&mut PlayerRecord, Fault> {
        let seat = self.seat(token)?;
        Ok(&mut self.snapshot.players[seat.index()])
    }

    fn take_out(&mut self, deck: DeckId, number: u8) -> Result<(), Fault> {
        let pile = &mut self.snapshot.decks[deck.index()];
        let place = pile.iter().position(|&index| index == number - 1);
        pile.remove(
            place.ok_or_else(|| Fault(format!("card {number} is in a player's hand (CARD-7)")))?,
        );
        Ok(())
    }
}
