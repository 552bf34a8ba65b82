//! Where a token can get to on a board, from its layout alone.
//!
//! It takes any throw to be open at any time, and any card to be on top. So it may include what
//! cannot happen, but whatever it leaves out is impossible.

use std::collections::BTreeSet;

use crate::edition::{CardId, DeckId, Edition, Effect, SquareId, SquareKind, SquareSet};

#[derive(Default)]
pub(super) struct Reach {
    pub landed_on: SquareSet,
    /// The squares that a token may be on while the game waits.
    pub stayed_on: SquareSet,
    pub drawn: BTreeSet<CardId>,
    pub can_lap: bool,
    pub ownable: SquareSet,
}

impl Reach {
    pub fn of(edition: &Edition) -> Self {
        let mut reach = Self::default();
        reach.stay(edition, SquareId::GO);
        reach.stay(edition, edition.jail());
        if reach.can_lap {
            reach.ownable = reach.landed_on & edition.properties();
        }
        reach
    }

    fn stay(&mut self, edition: &Edition, square: SquareId) {
        if !self.stayed_on.contains(square) {
            self.stayed_on.set(square, true);
            let throws =
                (2..=12).filter_map(|it| destination(edition, square, Effect::Forward(it)));
            throws.for_each(|way| self.land(edition, way));
        }
    }

    fn land(&mut self, edition: &Edition, (square, passes_go): (SquareId, bool)) {
        self.can_lap |= passes_go;
        if self.landed_on.contains(square) {
            return;
        }
        self.landed_on.set(square, true);
        let decks = decks_at(edition, square);
        let cards: Vec<_> = decks.into_iter().flat_map(|deck| cards_of(edition, deck)).collect();
        if cards.is_empty() && edition.square(square).kind != SquareKind::GoToJail {
            self.stay(edition, square);
        }
        for card in cards {
            self.drawn.insert(card);
            let effect = edition.card(card).effect;
            match destination(edition, square, effect) {
                Some(way @ (to, _)) => {
                    self.land(edition, way);
                    // After eight cards, a card square does nothing (CARD-8).
                    if !decks_at(edition, to).is_empty() {
                        self.stay(edition, to);
                    }
                }
                None if effect == Effect::Jail => {}
                None => self.stay(edition, square),
            }
        }
    }
}

pub(super) fn cards_of(edition: &Edition, deck: DeckId) -> impl Iterator<Item = CardId> + use<> {
    (0..edition.deck(deck).cards.len() as u8).map(move |index| CardId::new(deck, index))
}

/// The decks that may be drawn from on a square: its own, and those that its cards offer (CARD-6).
pub(super) fn decks_at(edition: &Edition, square: SquareId) -> Vec<DeckId> {
    let SquareKind::Card { deck } = edition.square(square).kind else { return Vec::new() };
    let (mut decks, mut read) = (vec![deck], 0);
    while let Some(&deck) = decks.get(read) {
        for card in &edition.deck(deck).cards {
            match card.effect {
                Effect::FineOrDraw(_, other) if !decks.contains(&other) => decks.push(other),
                _ => {}
            }
        }
        read += 1;
    }
    decks
}

/// Where a card moves a token from a square, if it moves it, and whether that earns a salary. It
/// is counted out square by square, and not by the machine's own arithmetic.
pub(super) fn destination(
    edition: &Edition,
    from: SquareId,
    effect: Effect,
) -> Option<(SquareId, bool)> {
    use Effect::*;
    let board = edition.squares().map(|(square, _)| square).collect::<Vec<_>>();
    let forward = |steps: usize| {
        let index = from.index() + steps;
        Some((board[index % board.len()], index >= board.len()))
    };
    let first_of = |least: usize, targets: SquareSet| {
        (least..=board.len()).filter_map(forward).find(|&(square, _)| targets.contains(square))
    };
    match effect {
        Forward(steps) => forward(steps.into()),
        Advance(to) => first_of(0, SquareSet::only(to)),
        NextStation | NextStationAt(_) => first_of(1, edition.stations()),
        NextUtility | NextUtilityAt(_) => first_of(1, edition.utilities()),
        BackTo(to) => Some((to, false)),
        Back(steps) => {
            let mut behind = board.iter().rev().cycle().skip_while(|&&square| square != from);
            behind.nth(steps.into()).map(|&square| (square, false))
        }
        Collect(_) | Pay(_) | Fine(_) | FineOrDraw(..) | CollectEach(_) | PayEach(_) => None,
        Repairs { .. } | Jail | Keep | Miss | Again | Nothing => None,
    }
}
