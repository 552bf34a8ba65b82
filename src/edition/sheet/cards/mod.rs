//! Reading the decks: which cards belong to which, and what each card does.

mod borrowed;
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

use super::answers::ASK;
use super::{Cause, Place, Problems, Reading, quoted, text};
use crate::edition::remark::Site;
use crate::edition::{Card, CardId, DeckId, Effect, MAX_CARDS, MAX_DECKS, SquareKind};
pub(super) use borrowed::borrow;
pub(super) use effect::means;
#[cfg(any(feature = "gui", test))]
pub(super) use entry::{is_described, unknown_term};
pub(super) use names::Names;
use piles::{Pile, Title};
pub(super) use table::{CardSheet, Table, heading, heading_rows, is_called};
pub(super) use title::Usual;
pub(super) use wording::seems_card;

/// Fills the draft's decks from the sheets, and puts them in sheet order.
pub(super) fn read(sheets: &[CardSheet], reading: &mut Reading<'_>) {
    let keys: Vec<_> = reading.draft.decks.iter().map(|deck| text::key(&deck.name)).collect();
    let (mut piles, problems) = (Vec::new(), &mut reading.problems);
    for CardSheet { tables, .. } in sheets {
        for table in tables {
            for pile in piles::of(table, tables.len() == 1, &keys, problems) {
                merge(pile, &mut piles, problems);
            }
        }
    }
    // Beside a full set of decks, a list with no heading and no title is some other table.
    let is_full = piles.iter().filter_map(Pile::deck).count() == keys.len();
    piles.retain(|pile| !(is_full && pile.is_bare) || pile.deck().is_some());
    for pile in piles.iter().filter(|pile| pile.is_bare) {
        let advice =
            "the first text in a row was taken for its description, and any next for its action";
        problems.add(Cause::Assumed, &pile.place.whole(), "the cards have no header row", advice);
    }
    let lacking = match_piles(&mut piles, reading);
    let mut order: Vec<usize> = piles.iter().filter_map(Pile::deck).collect();
    order.extend(Vec::from_iter((0..keys.len()).filter(|deck| !order.contains(deck))));
    // A file for each deck puts them in no order, so the board does.
    if piles.iter().map(|pile| &pile.place.file).collect::<BTreeSet<_>>().len() == piles.len() {
        order.sort_unstable();
    }
    reorder(reading, &order);
    reading.draft.decks.iter_mut().for_each(|deck| deck.cards.clear());
    let names = Names::new(&reading.draft, reading.first);
    for pile in piles.iter().take(4 * MAX_DECKS) {
        let read = |(index, &line)| {
            let card = (index < MAX_CARDS).then(|| entry::card(line, &names));
            let (card, warning) = card.and_then(|card| reading.problems.check(card)).unzip();
            reading.problems.extend(warning.flatten());
            card.unwrap_or(Card::new("?", Effect::Nothing))
        };
        let cards = pile.cards.iter().enumerate().map(read).collect();
        let Some(index) = order.iter().position(|&deck| Some(deck) == pile.deck()) else {
            continue;
        };
        reading.draft.decks[index].cards = cards;
        let id = DeckId::new(index as u8);
        let site =
            |(index, &line)| (Site::Card(CardId::new(id, index)), table::sides(line)[0].place());
        reading.sites.extend((0..=u8::MAX).zip(&pile.cards).map(site));
        reading.sites.push((Site::Deck(id), pile.place.clone()));
    }
    if let Some(pile) = piles.first() {
        borrowed::lend(&pile.place.whole(), |deck| lacking.contains(&order[deck]), reading);
    }
}

/// Adds a pile to the one with its title, if there is one.
fn merge<'a>(pile: Pile<'a>, piles: &mut Vec<Pile<'a>>, problems: &mut Problems) {
    let is_full = piles.len() > 100;
    match piles.iter_mut().find(|known| known.title == pile.title && pile.title != Title::None) {
        None if (is_full || pile.cards.is_empty()) && pile.deck().is_none() => {}
        None => piles.push(pile),
        Some(_) if pile.cards.is_empty() => {}
        Some(known) if known.cards.is_empty() => *known = pile,
        // Most likely a copy of the file, which would double the deck.
        Some(known) if known.place.whole() != pile.place.whole() => {
            let found = format!("this deck is also at {}", known.place);
            problems.add(Cause::Deck, &pile.place, found, "keep each deck's cards on one sheet");
        }
        Some(known) => known.cards.extend(pile.cards),
    }
}

/// Gives the piles that are left to the decks that are left, and reports whatever has no partner.
/// Returns the decks that are to have the standard cards.
fn match_piles(piles: &mut [Pile<'_>], reading: &mut Reading<'_>) -> Vec<usize> {
    let Reading { draft, sites, problems, .. } = reading;
    let names: Vec<&str> = draft.decks.iter().map(|deck| deck.name.as_str()).collect();
    let mut left: Vec<usize> = (0..names.len()).collect();
    left.retain(|&deck| piles.iter().all(|pile| pile.deck() != Some(deck)));
    let untitled = piles.iter().filter(|pile| pile.title == Title::None).count();
    let (titled, bare): (Vec<_>, Vec<_>) = piles.iter_mut().partition(|it| it.title != Title::None);
    let (mut titles, mut are_all_placed) = (Vec::new(), true);
    let mut is_clear = None;
    for pile in titled.into_iter().chain(bare).filter(|pile| pile.deck().is_none()) {
        let free = text::listed(left.iter().map(|&deck| names[deck]));
        let (found, partner, advice) = if let Title::Other(title) = &pile.title {
            titles.push(title.clone());
            let partner = left.iter().position(|&deck| title::stands_for(title, names[deck]));
            let advice = match left.is_empty() {
                true => "give a square that name and the action Take card".to_owned(),
                false => format!("name one of the board's decks, {free}, {ASK}"),
            };
            let found = format!("no square draws from the deck {}", quoted(title));
            (found, partner, text::suggest(title, names.iter().copied(), &advice))
        } else {
            let all = text::listed(names.clone());
            let advice = format!("write one of {all} above them or in a Deck column, {ASK}");
            let partner = is_clear.get_or_insert(untitled == left.len()).then_some(0);
            ("these cards have no deck's name".to_owned(), partner, advice)
        };
        let deck = partner.map(|index| left.remove(index));
        let taken =
            |deck: usize| (Cause::Assumed, format!("they were taken for {}", quoted(names[deck])));
        let (cause, advice) = deck.map_or((Cause::Deck, advice), taken);
        problems.add(cause, &pile.place, found, advice);
        pile.title = deck.map_or(pile.title.clone(), Title::Deck);
        are_all_placed &= deck.is_some();
    }
    let (lacking, left): (Vec<usize>, Vec<usize>) =
        left.into_iter().partition(|&deck| are_all_placed && Usual::called(names[deck]).is_some());
    for deck in left {
        let square = sites.iter().find(|it| it.0 == Site::Deck(DeckId::new(deck as u8)));
        let place: Option<Place> =
            square.map(|it| it.1.clone()).or(piles.first().map(|it| it.place.whole()));
        let titles = titles.iter().map(String::as_str);
        let advice = text::suggest(names[deck], titles, "add cards under that title");
        let found = format!("the board draws from {}, which has no cards", quoted(names[deck]));
        problems.extend(place.map(|place| place.problem(Cause::Deck, found, advice)));
    }
    lacking
}

/// Puts the decks in this order, and renumbers whatever names them.
fn reorder(Reading { draft, sites, .. }: &mut Reading<'_>, order: &[usize]) {
    draft.decks = order.iter().map(|&deck| draft.decks[deck].clone()).collect();
    let new = |deck: &DeckId| order.iter().take_while(|&&old| old != deck.index()).count() as u8;
    for square in &mut draft.squares {
        let SquareKind::Card { deck } = &mut square.kind else { continue };
        *deck = DeckId::new(new(deck));
    }
    for (site, _) in sites {
        let Site::Deck(deck) = site else { continue };
        *deck = DeckId::new(new(deck));
    }
}
