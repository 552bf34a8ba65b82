//! Decks and cards: adding and removing them, and changing what a card does.

use super::groups::unused_name;
use super::names::{target, typed_text};
use super::wording::{Change, reworded};
use super::{Bundle, Edited, Need};
use crate::edition::remark::MAX_NAME;
use crate::edition::{
    Card, CardId, Deck, DeckId, Draft, Effect, MAX_CARDS, MAX_DECKS, Money, SpecialRent, SquareId,
    SquareKind,
};

const USUAL_SUM: Money = Money::new(50);

/// One effect of each kind, keeping the sum, the square or the steps of this one.
pub(crate) fn effects_like(effect: Effect) -> [Effect; 20] {
    use Effect::*;
    let sum = effect.sums().first().copied().unwrap_or(USUAL_SUM);
    let square = target(effect).unwrap_or(SquareId::GO);
    let steps = if let Forward(steps) | Back(steps) = effect { steps } else { 3 };
    let all = [
        [Collect(sum), Pay(sum), Fine(sum), FineOrDraw(sum, DeckId::new(0))],
        [CollectEach(sum), PayEach(sum), Repairs { house: sum, hotel: sum * 2 }, Nothing],
        [Advance(square), BackTo(square), Forward(steps), Back(steps)],
        [
            NextStation,
            NextUtility,
            NextStationAt(SpecialRent::Double),
            NextUtilityAt(SpecialRent::Dice(10)),
        ],
        [Jail, Keep, Miss, Again],
    ];
    std::array::from_fn(|index| match all.as_flattened()[index] {
        other if effect_name(other) == effect_name(effect) => effect,
        Repairs { house, hotel } => Repairs { house, hotel: hotel.min(Money::LIMIT) },
        other => other,
    })
}

/// What its kind is called in a list.
pub(crate) fn effect_name(effect: Effect) -> &'static str {
    match effect {
        Effect::Collect(_) => "Collect",
        Effect::Pay(_) => "Pay the bank",
        Effect::Fine(_) => "Pay a fine",
        Effect::FineOrDraw(..) => "Fine or draw",
        Effect::CollectEach(_) => "All pay you",
        Effect::PayEach(_) => "Pay everyone",
        Effect::Repairs { .. } => "Repairs",
        Effect::Nothing => "Nothing",
        Effect::Advance(_) => "Advance to",
        Effect::BackTo(_) => "Go back to",
        Effect::Forward(_) => "Steps on",
        Effect::Back(_) => "Steps back",
        Effect::NextStation => "Next station",
        Effect::NextUtility => "Next utility",
        Effect::NextStationAt(_) => "Dear station",
        Effect::NextUtilityAt(_) => "Dear utility",
        Effect::Jail => "Go to jail",
        Effect::Keep => "Out of jail",
        Effect::Miss => "Miss a turn",
        Effect::Again => "Throw again",
    }
}

impl Draft {
    pub(crate) fn card(&self, card: CardId) -> &Card {
        &self.decks[card.deck().index()].cards[card.index()]
    }

    pub(crate) fn card_mut(&mut self, card: CardId) -> &mut Card {
        &mut self.decks[card.deck().index()].cards[card.index()]
    }

    /// The sums, the names and the numbers that a card with this effect would spell out.
    fn particulars(&self, effect: Effect) -> Vec<String> {
        let mut all: Vec<_> = effect.sums().into_iter().map(|it| self.currency.write(it)).collect();
        all.extend(target(effect).map(|square| self.squares[square.index()].name.clone()));
        if let Effect::FineOrDraw(_, deck) = effect {
            all.push(self.decks[deck.index()].name.clone());
        }
        if let Effect::Forward(steps) | Effect::Back(steps) = effect {
            all.push(steps.to_string());
        }
        all
    }
}

impl Bundle {
    pub(crate) fn add_card(&mut self, deck: DeckId) -> Edited<CardId> {
        let effect = Effect::Collect(USUAL_SUM);
        let card = Card::new(effect.words(&self.draft), effect);
        let cards = &mut self.draft.decks[deck.index()].cards;
        if cards.len() == MAX_CARDS {
            return Err(format!("a deck has at most {MAX_CARDS} cards"));
        }
        cards.push(card);
        Ok(CardId::new(deck, cards.len() as u8 - 1))
    }

    /// A text that only told the old effect tells the new one. Any other keeps its story, and
    /// takes the new figures.
    pub(crate) fn set_effect(&mut self, id: CardId, effect: Effect) {
        let (draft, old) = (&self.draft, self.draft.card(id));
        let text = if old.text == old.effect.words(draft) {
            effect.words(draft)
        } else if effect_name(old.effect) == effect_name(effect) {
            let pairs = draft.particulars(old.effect).into_iter().zip(draft.particulars(effect));
            reworded(&old.text, &pairs.collect::<Vec<Change>>())
        } else {
            old.text.clone()
        };
        *self.draft.card_mut(id) = Card::new(text, effect);
    }

    pub(crate) fn add_deck(&mut self) -> Edited<DeckId> {
        let decks = &mut self.draft.decks;
        if decks.len() == MAX_DECKS {
            return Err(format!("an edition has at most {MAX_DECKS} decks"));
        }
        let name = unused_name("New deck", |name| decks.iter().any(|deck| deck.name == name));
        decks.push(Deck::new(name, Vec::new()));
        Ok(DeckId::new(decks.len() as u8 - 1))
    }

    /// Its squares, and the cards that offer a draw from it, take the name too.
    pub(crate) fn rename_deck(&mut self, deck: DeckId, name: &str) -> Edited {
        let name = typed_text(name, "the name", MAX_NAME)?;
        let old = std::mem::replace(&mut self.draft.decks[deck.index()].name, name.clone());
        let own = self.draft.those(|kind| *kind == SquareKind::Card { deck });
        let namesakes = own.filter(|square| self.draft.squares[square.index()].name == old);
        self.rename_all(&namesakes.iter().map(|square| (square, name.clone())).collect::<Vec<_>>());
        let change = [(old, name)];
        for card in self.draft.decks.iter_mut().flat_map(|deck| &mut deck.cards) {
            if matches!(card.effect, Effect::FineOrDraw(_, other) if other == deck) {
                card.text = reworded(&card.text, &change);
            }
        }
        Ok(())
    }

    /// What drew from it draws from the first of the others.
    pub(crate) fn remove_deck(&mut self, gone: DeckId) -> Edited {
        let heir = DeckId::new(u8::from(gone.index() == 0));
        let squares = self.draft.those(|kind| *kind == SquareKind::Card { deck: gone });
        match self.draft.decks.get(heir.index()) {
            Some(deck) => self.rename_deck(gone, &deck.name.clone())?,
            None if squares.is_empty() => {}
            None => return Err("make its squares something else first".to_owned()),
        }
        self.draft.decks.remove(gone.index());
        let renumber = |deck: &mut DeckId| {
            let index = if *deck == gone { 0 } else { deck.index() - usize::from(*deck > gone) };
            *deck = DeckId::new(index as u8);
        };
        for square in &mut self.draft.squares {
            if let SquareKind::Card { deck } = &mut square.kind {
                renumber(deck);
            }
        }
        for card in self.draft.decks.iter_mut().flat_map(|deck| &mut deck.cards) {
            if let Some(Need::Deck(deck)) = card.effect.need() {
                renumber(deck);
            }
        }
        Ok(())
    }
}
