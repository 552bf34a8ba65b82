//! Fitting the standard cards to a board that came without cards of its own.

use super::super::problem::{Cause, Place, Problems, quoted};
use super::super::text;
use super::title::are_counterparts;
use super::{reorder, too_many_decks};
use crate::edition::effect::Need;
use crate::edition::{Card, DeckId, Draft, MAX_DECKS, MAX_SQUARES, SquareId};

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
    let lenders = lenders(standard, draft);
    let mut order: Vec<usize> = (0..draft.decks.len()).collect();
    order.sort_by_key(|&deck| lenders[deck].unwrap_or(usize::MAX));
    reorder(draft, &order);
    let lenders: Vec<_> = order.iter().map(|&deck| lenders[deck]).collect();
    lend(standard, board, &lenders, |_| true, draft, problems);
}

/// Fills the decks that `lacks` picks, beside others that were given at `place`.
pub(super) fn borrow_some(
    standard: &Draft,
    place: &Place,
    lacks: impl Fn(usize) -> bool,
    draft: &mut Draft,
    problems: &mut Problems,
) {
    lend(standard, place, &lenders(standard, draft), lacks, draft, problems);
}

fn lend(
    standard: &Draft,
    board: &Place,
    lenders: &[Option<usize>],
    lacks: impl Fn(usize) -> bool,
    draft: &mut Draft,
    problems: &mut Problems,
) {
    let is_partial = !(0..lenders.len()).all(&lacks);
    for (deck, lender) in lenders.iter().enumerate().filter(|(deck, _)| lacks(*deck)) {
        let name = &draft.decks[deck].name;
        let found = format!("no cards were given for the deck {}", quoted(name));
        match lender.map(|lender| &standard.decks[lender].name) {
            Some(usual) if text::key(usual) == text::key(name) && !is_partial => {}
            Some(usual) => {
                let advice = format!("it has the standard ones of {}", quoted(usual));
                problems.add(Cause::Assumed, board, found, advice);
            }
            None => problems.add(Cause::Deck, board, found, "add a sheet of cards for the board"),
        }
        for card in lender.iter().flat_map(|&lender| &standard.decks[lender].cards) {
            let fitted = fit(card, standard, draft, lenders);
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
            let by_name = squares.position(|it| text::key(&it.name) == text::key(name));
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
    let is_same = text::key(old) == text::key(new);
    Some(Card::new(if is_same { card.text.clone() } else { card.text.replace(old, new) }, effect))
}
