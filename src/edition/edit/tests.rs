//! Edits keep the cards true, and leave an edition that can be kept and read again.

use std::path::Path;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::names::target;
use super::*;
use crate::edition::remark::Gravity;
use crate::edition::{CardId, DeckId, Edition, Effect, Money, sheet};

fn standard() -> Bundle {
    Bundle::of(&Edition::standard().into())
}

fn at(position: usize) -> SquareId {
    SquareId::at(position).unwrap()
}

/// Each card that leads to a square: its text, and that square's name.
fn journeys(bundle: &Bundle) -> Vec<(String, String)> {
    let cards = bundle.draft.decks.iter().flat_map(|deck| &deck.cards);
    let name = |square: SquareId| bundle.draft.squares[square.index()].name.clone();
    cards.filter_map(|card| Some((card.text.clone(), name(target(card.effect)?)))).collect()
}

fn is_sound(bundle: &Bundle) -> bool {
    bundle.remarks().iter().all(|remark| remark.gravity == Gravity::Odd)
}

#[test]
fn cards_follow_a_list_of_names_even_if_it_only_shuffles_the_old_ones() {
    let mut bundle = standard();
    let name = |it: SquareId| bundle.draft.squares[it.index()].name.clone();
    let mut names: Vec<_> = bundle.draft.streets().iter().map(name).collect();
    names.reverse();
    let before = journeys(&bundle);
    bundle.rename_streets(&names).unwrap();
    assert_eq!(bundle.draft.squares[1].name, "Turing Heights");
    let after = journeys(&bundle);
    assert_ne!(before, after);
    for ((old_text, old), (text, new)) in before.iter().zip(&after) {
        assert!(old_text.contains(old), "{old_text}");
        assert_eq!(*text, old_text.replace(old, new));
    }
}

#[test]
fn a_list_is_understood_however_it_was_pasted() {
    for list in [
        "High St\n10 Mill Lane",
        "\u{feff}High St\r\n\r\n 10 Mill  Lane \r\n",
        "1. High St\n2) 10 Mill Lane",
        "- High St,\n• 10 Mill Lane",
        "High St, 10 Mill Lane",
        "High St\t10 Mill Lane\n",
    ] {
        assert_eq!(listed_names(list), ["High St", "10 Mill Lane"], "{list:?}");
    }
}

#[test]
fn cards_follow_a_square_that_moves_and_the_corners_stay() {
    let mut bundle = standard();
    bundle.pinned.set(at(40), true);
    bundle.move_square(at(40), at(2)).unwrap();
    assert_eq!(bundle.draft.squares[1].name, "Turing Heights");
    assert_eq!((journeys(&bundle), bundle.pinned), (journeys(&standard()), SquareSet::only(at(2))));
    assert_eq!(bundle.draft.squares[10].kind, SquareKind::Jail);
    assert!(bundle.move_square(at(1), at(2)).is_err());
}

#[test]
fn a_new_group_closes_the_ring_and_is_priced_between_its_neighbours() {
    let mut bundle = standard();
    let group = bundle.add_group(at(7)).unwrap();
    let edition = bundle.load(Path::new("")).unwrap().edition;
    assert_eq!((edition.size(), edition.jail()), (44, at(12)));
    let prices: Vec<_> = edition.streets().iter().map(|it| edition.price(it)).collect();
    assert!(prices.is_sorted(), "{prices:?}");
    assert_eq!(bundle.draft.streets_in(group).len(), 3);
    assert_eq!(journeys(&bundle), journeys(&standard()));
}

#[test]
fn a_card_keeps_its_story_and_takes_new_figures() {
    let mut bundle = standard();
    let card = bundle.add_card(DeckId::new(0)).unwrap();
    bundle.draft.card_mut(card).text = "Gran sends £50 for your 50th".into();
    bundle.set_effect(card, Effect::Collect(Money::new(1200)));
    bundle.set_currency("€".parse().unwrap());
    assert_eq!(bundle.draft.card(card).text, "Gran sends €1,200 for your 50th");
}

#[test]
fn one_piece_of_typing_is_undone_at_once_and_a_refusal_changes_nothing() {
    let mut history = History::new(standard());
    for typed in ["G", "Go", "Golf Road"] {
        history.change(Some("name"), |now| now.rename(at(40), typed)).unwrap();
    }
    let renamed = history.now().clone();
    assert!(journeys(&renamed).iter().all(|(text, name)| text.contains(name)));
    assert!(history.change(None, |now| now.rename(at(2), " ")).is_err());
    history.undo();
    assert!(*history.now() == standard() && !history.can_undo());
    history.redo();
    assert!(*history.now() == renamed && !history.can_redo());
}

/// One of all the edits, chosen and aimed by three numbers.
fn edit(now: &mut Bundle, [which, a, b]: [usize; 3]) -> Edited {
    let [square, other] = [a, b].map(|it| SquareId::from_index(it % now.draft.squares.len()));
    let deck = DeckId::new((a % now.draft.decks.len().max(1)) as u8);
    let cards = now.draft.decks.get(deck.index()).map(|deck| deck.cards.len());
    match (which, cards) {
        (0, _) => now.add_square(square).map(drop),
        (1, _) => now.remove_square(square).map(drop),
        (2, _) => now.move_square(square, other),
        (3, _) => now.set_kind(square, Kind::CHOICES[b % Kind::CHOICES.len()]),
        (4, _) => now.add_group(square).map(drop),
        (5, _) => now.rename(square, &format!("=Road {b}")),
        (6, Some(_)) => now.remove_deck(deck),
        (7, Some(_)) => now.add_card(deck).map(drop),
        (8, Some(count @ 1..)) => {
            let card = CardId::new(deck, (b % count) as u8);
            now.set_effect(card, effects_like(now.draft.card(card).effect)[a % 20]);
            Ok(())
        }
        (9, _) if now.draft.group_at(square).is_some() => {
            now.set_group(square, now.draft.group_at(other));
            Ok(())
        }
        _ => {
            now.suggest(square);
            Ok(())
        }
    }
}

#[test]
fn any_edits_can_be_gone_on_with_kept_in_each_form_and_undone() {
    let (rng_seed, failure_persistence) = (RngSeed::Fixed(1), None);
    let config = Config { cases: 48, rng_seed, failure_persistence, ..Config::default() };
    let edits = prop::collection::vec([0..11_usize, 0..640, 0..640], 1..12);
    let exported = std::cell::Cell::new(0);
    let result = TestRunner::new(config).run(&edits, |edits| {
        let (mut history, folder) = (History::new(standard()), tempfile::tempdir().unwrap());
        for numbers in edits {
            let _refusal = history.change(None, |now| edit(now, numbers));
            prop_assert!(history.now().is_editable(), "{:?}", history.now().remarks());
        }
        let (now, file) = (history.now().clone(), folder.path().join("draft.edition"));
        std::fs::write(&file, now.to_bytes()).unwrap();
        prop_assert_eq!(&Bundle::read(&file).unwrap(), &now);
        if is_sound(&now) {
            exported.set(exported.get() + 1);
            sheet::export(&now.load(&file).unwrap(), folder.path()).unwrap();
            let again = sheet::load(&[folder.path().to_owned()]).unwrap();
            prop_assert_eq!(again.edition.draft(), &now.draft);
        }
        (0..12).for_each(|_| history.undo());
        prop_assert_eq!(history.now(), &standard());
        Ok(())
    });
    result.unwrap_or_else(|failure| panic!("{failure}"));
    assert!(exported.get() >= 8, "only {} had no fault", exported.get());
}
