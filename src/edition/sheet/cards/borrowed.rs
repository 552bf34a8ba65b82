//! Fitting the standard cards to a board that came without cards of its own.

use super::super::problem::{Cause, Place, Problems, quoted};
use super::super::text;
use super::{reorder, too_many_decks};
use crate::edition::{Card, DeckId, Draft, Effect, MAX_DECKS, MAX_SQUARES, SquareId, SquareKind};

/// Fills the draft's decks from the standard ones. `board` is the sheet that warnings name.
pub(in super::super) fn borrow(
    standard: &Draft,
    board: &Place,
    draft: &mut Draft,
    problems: &mut Problems,
) {
    if draft.decks.len() > MAX_DECKS {
        return problems.push(too_many_decks(draft, board));
    }
    let lenders = lenders(standard, board, draft, problems);
    let mut order: Vec<usize> = (0..draft.decks.len()).collect();
    order.sort_by_key(|&deck| lenders[deck].unwrap_or(usize::MAX));
    reorder(draft, &order);
    let lenders: Vec<_> = order.iter().map(|&deck| lenders[deck]).collect();
    for (deck, lender) in lenders.iter().enumerate() {
        for card in lender.iter().flat_map(|&lender| &standard.decks[lender].cards) {
            let fitted = fit(card, standard, draft, &lenders);
            let found =
                format!("the standard card {} names what this board lacks", quoted(&card.text));
            match &fitted {
                Some(fitted) if fitted.text == card.text => {}
                Some(fitted) => {
                    let advice = format!("it became {}", quoted(&fitted.text));
                    problems.add(Cause::Assumed, board, found, advice);
                }
                None => problems.add(Cause::Ignored, board, found, "it was left out"),
            }
            draft.decks[deck].cards.extend(fitted);
        }
    }
}

/// The standard deck for each of the board's: the one of that name, or else the next unused one.
fn lenders(
    standard: &Draft,
    board: &Place,
    draft: &Draft,
    problems: &mut Problems,
) -> Vec<Option<usize>> {
    let namesake =
        |name| standard.decks.iter().position(|it| text::key(&it.name) == text::key(name));
    let mut lenders: Vec<_> = draft.decks.iter().map(|deck| namesake(&deck.name)).collect();
    for (index, deck) in draft.decks.iter().enumerate() {
        if lenders[index].is_none() {
            lenders[index] = (0..standard.decks.len()).find(|&it| !lenders.contains(&Some(it)));
            let found = format!("no cards were given for the deck {}", quoted(&deck.name));
            match lenders[index].map(|lender| quoted(&standard.decks[lender].name)) {
                Some(name) => {
                    problems.add(Cause::Assumed, board, found, format!("it has those of {name}"))
                }
                None => {
                    problems.add(Cause::Deck, board, found, "add a sheet of cards for the board")
                }
            }
        }
    }
    lenders
}

/// The card for the new board, with any name in its text brought up to date.
fn fit(card: &Card, standard: &Draft, draft: &Draft, lenders: &[Option<usize>]) -> Option<Card> {
    let renamed = |old: &str, new: &str, effect| {
        let is_same = text::key(old) == text::key(new);
        Card::new(if is_same { card.text.clone() } else { card.text.replace(old, new) }, effect)
    };
    let to_square = |old: SquareId, effect: fn(SquareId) -> Effect| {
        let name = &standard.squares[old.index()].name;
        let mut squares = draft.squares.iter().take(MAX_SQUARES);
        let by_name = squares.position(|square| text::key(&square.name) == text::key(name));
        let is_in_step = old == SquareId::GO || draft.squares.len() == standard.squares.len();
        let index = by_name.or(is_in_step.then_some(old.index()))?;
        Some(renamed(name, &draft.squares[index].name, effect(SquareId::from_index(index))))
    };
    let has = |test: fn(&SquareKind) -> bool| draft.squares.iter().any(|square| test(&square.kind));
    match card.effect {
        Effect::Advance(square) => to_square(square, Effect::Advance),
        Effect::BackTo(square) => to_square(square, Effect::BackTo),
        Effect::FineOrDraw(fine, old) => {
            let new = lenders.iter().position(|&lender| lender == Some(old.index()))?;
            let effect = Effect::FineOrDraw(fine, DeckId::new(new as u8));
            Some(renamed(&standard.decks[old.index()].name, &draft.decks[new].name, effect))
        }
        Effect::NextStation if !has(|kind| matches!(kind, SquareKind::Station { .. })) => None,
        Effect::NextUtility if !has(|kind| matches!(kind, SquareKind::Utility { .. })) => None,
        _ => Some(card.clone()),
    }
}
