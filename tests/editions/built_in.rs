//! The editions that come with the program.

use property_tycoon::edition::{Edition, Money, SquareId};

#[test]
fn the_standard_edition_has_the_clients_shape() {
    let edition = Edition::standard();
    assert_eq!(edition.size(), 40);
    assert_eq!(edition.jail().position(), 11);
    assert_eq!(edition.salary(), Money::new(200));
    assert_eq!(edition.price(SquareId::at(40).unwrap()), Money::new(400));
    let decks: Vec<_> = edition.decks().map(|(_, deck)| (deck.slug(), deck.cards.len())).collect();
    assert_eq!(decks, [("pot-luck".to_owned(), 16), ("opportunity-knocks".to_owned(), 16)]);
}

#[test]
fn built_in_editions_are_found_by_name() {
    assert_eq!(Edition::built_in("standard"), Some(Edition::standard()));
    assert_eq!(Edition::built_in("deluxe"), None);
}
