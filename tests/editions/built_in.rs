//! The editions that come with the program.

use property_tycoon::edition::{Edition, Money, SquareId, sheet};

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

#[test]
fn each_built_in_edition_is_its_folder_and_has_no_warnings() {
    for (name, folder) in Edition::BUILT_IN.iter().zip(["data", "data/pier"]) {
        let loaded = sheet::load(&[folder.into()]).unwrap();
        assert_eq!(Edition::built_in(name), Some(loaded.edition));
        assert_eq!(loaded.warnings, []);
    }
}

#[test]
fn no_paths_give_the_standard_edition() {
    assert_eq!(sheet::load(&[]).unwrap(), Edition::standard().into());
}
