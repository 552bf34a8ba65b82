//! Reading the decks: which cards belong to which, and what each card does.

mod borrowed;
mod columns;
mod effect;
mod entry;
mod gist;
mod movement;
mod names;
mod payment;
mod piles;
mod table;
mod title;
mod wording;

use std::collections::BTreeSet;

use super::problem::{Cause, Place, Problem, Problems, quoted};
use super::text;
use crate::edition::{Card, DeckId, Draft, Effect, MAX_CARDS, MAX_DECKS, SquareKind};
pub(super) use borrowed::borrow;
pub(super) use names::Names;
use piles::{DeckKeys, Pile, Title};
pub(super) use table::{CardSheet, first_heading};
pub(super) use title::Usual;
pub(super) use wording::{EXAMPLES, seems_card};

/// Fills the draft's decks from the sheets, and puts them in sheet order. `squares` has the first
/// square that draws from each deck, unless the board is the standard one.
pub(super) fn read(
    sheets: &[CardSheet],
    squares: &[Place],
    standard: &Draft,
    draft: &mut Draft,
    problems: &mut Problems,
) {
    let keys = DeckKeys::new(&draft.decks);
    let mut piles: Vec<Pile<'_>> = Vec::new();
    for sheet in sheets {
        for table in &sheet.tables {
            for pile in piles::of(table, sheet.tables.len() == 1, &keys, problems) {
                merge(pile, &mut piles, problems);
            }
        }
    }
    // Beside a full set of decks, a list with no heading and no title is some other table.
    if (0..draft.decks.len()).all(|deck| piles.iter().any(|pile| deck_of(pile) == Some(deck))) {
        piles.retain(|pile| pile.has_heading || deck_of(pile).is_some());
    }
    for pile in piles.iter().filter(|pile| !pile.has_heading) {
        let (sheet, advice) = (
            Place { cell: None, ..pile.place.clone() },
            "the columns were told from what they hold",
        );
        problems.add(Cause::Assumed, &sheet, "the cards have no header row that is known", advice);
    }
    let lacking = match_piles(&mut piles, squares, draft, problems);
    let mut order: Vec<usize> = piles.iter().filter_map(deck_of).collect();
    order.extend((0..draft.decks.len()).filter(|deck| !order.contains(deck)).collect::<Vec<_>>());
    // A file for each deck puts them in no order, so the board does.
    if piles.iter().map(|pile| &pile.place.file).collect::<BTreeSet<_>>().len() == piles.len() {
        order.sort_unstable();
    }
    reorder(draft, &order);
    draft.decks.iter_mut().for_each(|deck| deck.cards.clear());
    let names = Names::new(draft);
    for pile in piles.iter().take(4 * MAX_DECKS) {
        let cards = cards(pile, &names, problems);
        if let Some(index) = order.iter().position(|&deck| Some(deck) == deck_of(pile)) {
            draft.decks[index].cards = cards;
        }
    }
    if let Some(pile) = piles.first().filter(|_| draft.decks.len() <= MAX_DECKS) {
        let lacks = |deck| lacking.contains(&order[deck]);
        borrowed::borrow_some(
            standard,
            &Place { cell: None, ..pile.place.clone() },
            lacks,
            draft,
            problems,
        );
    }
    if let Some(place) = squares.get(MAX_DECKS) {
        problems.push(too_many_decks(draft, place));
    }
}

fn too_many_decks(draft: &Draft, place: &Place) -> Problem {
    let names = text::listed(draft.decks.iter().map(|deck| deck.name.as_str()));
    let found = format!("the squares draw from {} decks: {names}", draft.decks.len());
    place.problem(Cause::Limit, found, format!("the limit is {MAX_DECKS}"))
}

fn deck_of(pile: &Pile<'_>) -> Option<usize> {
    if let Title::Deck(deck) = pile.title { Some(deck) } else { None }
}

/// Adds a pile to the one with its title, if there is one.
fn merge<'a>(pile: Pile<'a>, piles: &mut Vec<Pile<'a>>, problems: &mut Problems) {
    let is_full = piles.len() > 100;
    match piles.iter_mut().find(|known| known.title == pile.title && pile.title != Title::None) {
        _ if pile.cards.is_empty() && deck_of(&pile).is_none() => {}
        None if is_full && deck_of(&pile).is_none() => {}
        None => piles.push(pile),
        Some(known) if known.cards.is_empty() && !pile.cards.is_empty() => *known = pile,
        // Most likely a copy of the file, which would double the deck.
        Some(known)
            if (&known.place.file, &known.place.sheet) != (&pile.place.file, &pile.place.sheet)
                && !pile.cards.is_empty() =>
        {
            let found = format!("this deck is also at {}", known.place);
            problems.add(Cause::Deck, &pile.place, found, "keep each deck's cards on one sheet");
        }
        Some(known) => known.cards.extend(pile.cards),
    }
}

/// Gives piles without a title to the decks that are left, and reports whatever has no partner.
/// Returns the decks that are to have the standard cards.
fn match_piles(
    piles: &mut [Pile<'_>],
    squares: &[Place],
    draft: &Draft,
    problems: &mut Problems,
) -> Vec<usize> {
    let has_pile = |deck: &usize| piles.iter().any(|pile| deck_of(pile) == Some(*deck));
    let mut left: Vec<usize> = (0..draft.decks.len()).filter(|deck| !has_pile(deck)).collect();
    let name = |deck: &usize| draft.decks[*deck].name.as_str();
    let all = text::listed(draft.decks.iter().map(|deck| deck.name.as_str()));
    for pile in piles.iter_mut() {
        let Title::Other(title) = &pile.title else { continue };
        if let Some(index) = left.iter().position(|deck| title::are_counterparts(title, name(deck)))
        {
            let found = format!("no square draws from the deck {}", quoted(title));
            let advice = format!("it was taken for {}", quoted(name(&left[index])));
            problems.add(Cause::Assumed, &pile.place, found, advice);
            pile.title = Title::Deck(left.remove(index));
        }
    }
    let untitled = piles.iter().filter(|pile| pile.title == Title::None).count();
    let is_clear = untitled == left.len();
    for pile in piles.iter_mut() {
        match &pile.title {
            Title::None if is_clear => {
                let deck = left.remove(0);
                let advice = format!("they were taken for {}", quoted(name(&deck)));
                problems.add(
                    Cause::Assumed,
                    &pile.place,
                    "these cards have no deck's name",
                    advice,
                );
                pile.title = Title::Deck(deck);
            }
            Title::None => {
                let advice = format!("write one above them, or in a Deck column: {all}");
                problems.add(Cause::Deck, &pile.place, "these cards have no deck's name", advice);
            }
            Title::Other(title) => {
                let advice = match &left[..] {
                    [] => "give a square that name and the action Take card".to_owned(),
                    _ => format!("the board draws from {}", text::listed(left.iter().map(name))),
                };
                let advice =
                    text::suggest(title, draft.decks.iter().map(|it| it.name.as_str()), &advice);
                let found = format!("no square draws from the deck {}", quoted(title));
                problems.add(Cause::Deck, &pile.place, found, advice);
            }
            Title::Deck(deck) if pile.cards.is_empty() => {
                let found = format!("the deck {} has no cards", quoted(name(deck)));
                problems.add(
                    Cause::Odd,
                    &pile.place,
                    found,
                    "its squares will do nothing (CARD-1)",
                );
            }
            Title::Deck(_) => {}
        }
    }
    let titles = piles.iter().filter_map(|pile| match &pile.title {
        Title::Deck(deck) => Some(name(deck)),
        Title::Other(title) => Some(title.as_str()),
        Title::None => None,
    });
    let are_all_placed = piles.iter().all(|pile| deck_of(pile).is_some());
    let (lacking, left): (Vec<usize>, Vec<usize>) =
        left.into_iter().partition(|deck| are_all_placed && Usual::called(name(deck)).is_some());
    for deck in &left {
        let sheet = || piles.first().map(|pile| Place { cell: None, ..pile.place.clone() });
        let Some(place) = squares.get(*deck).cloned().or_else(sheet) else { continue };
        let advice = text::suggest(name(deck), titles.clone(), "add cards under that title");
        let found = format!("the board draws from {}, which has no cards", quoted(name(deck)));
        problems.add(Cause::Deck, &place, found, advice);
    }
    lacking
}

/// Puts the decks in this order, and renumbers the squares that draw from them.
fn reorder(draft: &mut Draft, order: &[usize]) {
    draft.decks = order.iter().map(|&deck| draft.decks[deck].clone()).collect();
    for square in &mut draft.squares {
        if let SquareKind::Card { deck } = &mut square.kind
            && let Some(index) = order.iter().position(|&old| old == deck.index())
        {
            *deck = DeckId::new(index as u8);
        }
    }
}

fn cards(pile: &Pile<'_>, names: &Names, problems: &mut Problems) -> Vec<Card> {
    if let Some(extra) = pile.cards.get(MAX_CARDS) {
        let cell = extra.description.as_ref().or(extra.action.as_ref());
        let place = cell.map_or(pile.place.clone(), |cell| cell.place());
        let found = format!("the deck has {} cards", pile.cards.len());
        problems.add(Cause::Limit, &place, found, format!("the limit is {MAX_CARDS}"));
    }
    pile.cards.iter().take(MAX_CARDS).filter_map(|it| entry::card(it, names, problems)).collect()
}

/// Whether an action, by itself, is read as exactly this effect.
pub(super) fn means(action: &str, effect: Effect, names: &Names) -> bool {
    matches!(effect::read("", action, names), Ok((read, None)) if read == effect)
}
