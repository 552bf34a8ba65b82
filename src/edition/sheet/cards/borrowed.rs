//! Fitting the standard cards to a board that came without cards of its own.

use super::reorder;
use super::title::are_counterparts;
use crate::edition::effect::Need;
use crate::edition::sheet::{Cause, Place, Reading, quoted, text};
use crate::edition::{Card, DeckId, Draft, MAX_SQUARES, SquareId};

/// Fills the draft's decks from the standard ones. `board` is the sheet that warnings name.
pub(in crate::edition::sheet) fn borrow(board: &Place, reading: &mut Reading<'_>) {
    let lenders = lenders(reading.standard, &reading.draft);
    let mut order: Vec<usize> = (0..lenders.len()).collect();
    order.sort_by_key(|&deck| lenders[deck].unwrap_or(usize::MAX));
    reorder(reading, &order);
    lend(board, |_| true, reading);
}

/// Fills the decks that `lacks` picks.
pub(super) fn lend(place: &Place, lacks: impl Fn(usize) -> bool, reading: &mut Reading<'_>) {
    let Reading { draft, standard, problems, .. } = reading;
    let lenders = lenders(standard, draft);
    let is_partial = !(0..lenders.len()).all(&lacks);
    for (deck, lender) in lenders.iter().enumerate().filter(|(deck, _)| lacks(*deck)) {
        let found = format!("no cards were given for the deck {}", quoted(&draft.decks[deck].name));
        let Some(usual) = lender.map(|lender| &standard.decks[lender]) else {
            problems.add(Cause::Deck, place, found, "add a sheet of cards for the board");
            continue;
        };
        if is_partial || !text::same(&usual.name, &draft.decks[deck].name) {
            let advice = format!("it has the standard ones of {}", quoted(&usual.name));
            problems.add(Cause::Assumed, place, found, advice);
        }
        for card in &usual.cards {
            let found =
                format!("the standard card {} names what this board lacks", quoted(&card.text));
            let Some(Card { text, effect }) = fit(card, standard, draft, &lenders) else {
                problems.add(Cause::Ignored, place, found, "it was left out");
                continue;
            };
            if text != card.text {
                problems.add(Cause::Assumed, place, found, format!("it became {}", quoted(&text)));
            }
            let text = text.replace('£', &draft.currency.to_string());
            draft.decks[deck].cards.push(Card { text, effect });
        }
    }
}

/// The standard deck for each of the board's: the one that plays its part, or else the next unused.
fn lenders(standard: &Draft, draft: &Draft) -> Vec<Option<usize>> {
    let counterpart = |name| standard.decks.iter().position(|it| are_counterparts(&it.name, name));
    let mut lenders: Vec<_> = draft.decks.iter().map(|deck| counterpart(&deck.name)).collect();
    for index in 0..lenders.len() {
        let unused = (0..standard.decks.len()).find(|&it| !lenders.contains(&Some(it)));
        lenders[index] = lenders[index].or(unused);
    }
    lenders
}

/// The card for the new board, with any name in its text brought up to date.
fn fit(card: &Card, standard: &Draft, draft: &Draft, lenders: &[Option<usize>]) -> Option<Card> {
    let mut effect = card.effect;
    let (old, new) = match effect.need() {
        Some(Need::Square(square)) => {
            let name = &standard.squares[square.index()].name;
            let mut squares = draft.squares.iter().take(MAX_SQUARES);
            let by_name = squares.position(|it| text::same(&it.name, name));
            let is_in_step =
                *square == SquareId::GO || draft.squares.len() == standard.squares.len();
            *square = SquareId::from_index(by_name.or(is_in_step.then_some(square.index()))?);
            (name, &draft.squares[square.index()].name)
        }
        Some(Need::Deck(deck)) => {
            let old = deck.index();
            *deck = DeckId::new(lenders.iter().position(|&lender| lender == Some(old))? as u8);
            (&standard.decks[old].name, &draft.decks[deck.index()].name)
        }
        Some(Need::Station | Need::Utility) | None => {
            return draft.can_obey(effect).then(|| card.clone());
        }
    };
    let text = if text::same(old, new) { card.text.clone() } else { card.text.replace(old, new) };
    Some(Card::new(text, effect))
}
