//! The client's spreadsheets, and other people's copies of them. They are not ours to ship, so:
//!
//!     TYCOON_REAL_SHEETS=FOLDER cargo test --test editions -- --ignored

use std::path::PathBuf;

use property_tycoon::edition::Edition;
use property_tycoon::edition::sheet::{Cause, Loaded, load};
use serde_json::Value;

use crate::support::{assert_problems, brief};

fn path(name: &str) -> PathBuf {
    let folder = std::env::var_os("TYCOON_REAL_SHEETS").expect("TYCOON_REAL_SHEETS should be set");
    PathBuf::from(folder).join(name)
}

fn loaded(name: &str) -> Loaded {
    load(&[path(name)]).unwrap_or_else(|problems| panic!("{problems}"))
}

fn json(loaded: &Loaded) -> Value {
    serde_json::to_value(loaded.edition.describe().with_warnings(&loaded.warnings)).unwrap()
}

fn expected() -> Value {
    serde_json::from_slice(&std::fs::read(path("client-2018/expected.json")).unwrap()).unwrap()
}

#[test]
#[ignore = "needs TYCOON_REAL_SHEETS"]
fn the_clients_files_load_exactly_and_with_no_warning() {
    for folder in ["client-2018", "csv-export"] {
        assert_eq!(json(&loaded(folder)).to_string(), expected().to_string(), "{folder}");
    }
}

#[test]
#[ignore = "needs TYCOON_REAL_SHEETS"]
fn the_standard_edition_differs_from_the_clients_only_in_its_wording() {
    let (mut ours, theirs) = (Edition::standard().draft().clone(), loaded("client-2018").edition);
    for (deck, (_, their_deck)) in ours.decks.iter_mut().zip(theirs.decks()) {
        for (card, their_card) in deck.cards.iter_mut().zip(&their_deck.cards) {
            assert_ne!(card.text, their_card.text);
            card.text.clone_from(&their_card.text);
        }
    }
    assert_eq!(&ours, theirs.draft());
}

#[test]
#[ignore = "needs TYCOON_REAL_SHEETS"]
fn unknown_columns_are_left_out() {
    let extra = loaded("extra-columns");
    assert_eq!(json(&extra)["decks"], expected()["decks"]);
    assert!(
        !extra.warnings.is_empty() && extra.warnings.iter().all(|it| it.cause == Cause::Ignored)
    );
}

#[test]
#[ignore = "needs TYCOON_REAL_SHEETS"]
fn a_bare_board_loads_with_its_assumptions_stated() {
    let bare = loaded("no-header-no-notes");
    assert_eq!(json(&bare)["squares"], expected()["squares"]);
    assert_problems(
        &bare.warnings,
        &[
            (Cause::Assumed, "", "client's column order"),
            (Cause::Assumed, "", "standard notes"),
            (Cause::Assumed, "I6", "standard notes"),
            (Cause::Assumed, "I13", "standard notes"),
        ],
    );
}

#[test]
#[ignore = "needs TYCOON_REAL_SHEETS"]
fn decks_on_two_sheets_load_and_the_action_wins() {
    let later = loaded("deck-per-sheet");
    let doubts = later.warnings.iter().filter(|it| it.cause != Cause::Ignored);
    assert_problems(&doubts.cloned().collect::<Vec<_>>(), &[(Cause::Disagreement, "A18", "£30")]);
    let (later, client) = (json(&later), expected());
    let renamed =
        (0..40).filter(|&it| later["squares"][it]["name"] != client["squares"][it]["name"]);
    assert_eq!(renamed.count(), 10);
    let deck = |id: &str| later["decks"][id].as_array().unwrap();
    assert_eq!((deck("pot-luck").len(), deck("opportunity-knocks").len()), (17, 16));
    assert_eq!(deck("pot-luck")[2]["effect"], "back-to 2");
    assert_eq!(deck("opportunity-knocks")[14]["effect"], "fine 20");
}

#[test]
#[ignore = "needs TYCOON_REAL_SHEETS"]
fn a_rethemed_board_loads_and_its_six_stale_cards_are_listed() {
    let board = json(&loaded("rethemed/board.xlsx"));
    assert_eq!(board["squares"][10]["kind"], "jail");
    assert_eq!(board["squares"][2]["deck"], "whats-in-the-cupboard");
    let errors = load(&[path("rethemed")]).unwrap_err().errors;
    let cells =
        ["D6", "A13", "D25", "A26", "A29", "A35"].map(|cell| (Cause::Card, cell.to_owned()));
    assert_eq!(brief(&errors), cells, "{errors:#?}");
    assert_eq!(errors[0].advice, "did you mean \"Crapper\"?");
}
