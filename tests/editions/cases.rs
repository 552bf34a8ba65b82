//! The folders of `samples/cases`. Each is `00-clean` with one thing changed.

use property_tycoon::edition::sheet::Cause::{self, *};
use property_tycoon::edition::sheet::{Loaded, Problems, Source, load, read};
use property_tycoon::edition::{Edition, Effect, Money, SpecialRent, SquareKind};

use crate::support::{assert_problems, kind};

fn open(name: &str) -> Result<Loaded, Problems> {
    load(&[format!("tests/editions/samples/cases/{name}").into()])
}

#[track_caller]
fn case(name: &str) -> Loaded {
    open(name).unwrap_or_else(|problems| panic!("{problems}"))
}

#[track_caller]
fn assert_warns(loaded: &Loaded, cause: Cause, words: &str) {
    let mut warnings = loaded.warnings.iter();
    assert!(
        warnings.any(|it| it.cause == cause && it.to_string().contains(words)),
        "{:#?}",
        loaded.warnings
    );
}

fn effects(edition: &Edition) -> Vec<(String, Vec<Effect>)> {
    let decks = edition.decks().map(|(_, deck)| deck);
    decks.map(|it| (it.slug(), it.cards.iter().map(|card| card.effect).collect())).collect()
}

#[test]
fn other_forms_of_the_same_edition_load_as_it_and_with_no_more_warnings() {
    let clean = case("00-clean");
    for name in ["02-deck-in-file-name", "06-json", "07-pipes"] {
        let other = case(name);
        assert_eq!(
            (&other.edition, other.warnings.len()),
            (&clean.edition, clean.warnings.len()),
            "{name}"
        );
    }
}

#[test]
fn what_is_left_out_or_assumed_is_named() {
    for (name, cause, words) in [
        ("01-stray-file", Ignored, "tiles.csv"),
        ("03-zero-filled", Assumed, "rise as usual (25, 50, 100, 200)"),
        ("10-hidden-sheet", Ignored, "\"Old notes\": the sheet is hidden"),
    ] {
        assert_eq!(case(name).edition, case("00-clean").edition, "{name}");
        assert_warns(&case(name), cause, words);
    }
}

#[test]
fn a_programs_headings_are_understood() {
    let mut expected = case("00-clean").edition.draft().clone();
    (expected.groups[0].house, expected.groups[0].hotel) = (Money::new(70), Money::new(70));
    assert_eq!(case("04-other-headings").edition.draft(), &expected);
}

#[test]
fn the_classic_decks_get_the_standard_cards() {
    let classic = case("05-classic-names");
    let (own, standard) = (effects(&classic.edition), effects(&Edition::standard()));
    for (index, slug) in ["community-chest", "chance"].into_iter().enumerate() {
        assert_eq!((own[index].0.as_str(), &own[index].1[..2]), (slug, &standard[index].1[..2]));
    }
    assert_warns(
        &classic,
        Assumed,
        "\"Chance\"; it has the standard ones of \"Opportunity Knocks\"",
    );
}

#[test]
fn one_deck_alone_is_joined_by_the_other_standard_one() {
    let alone = case("08-one-deck-alone");
    let mut expected = Edition::standard().draft().clone();
    expected.decks[0].cards.clone_from(&case("00-clean").edition.draft().decks[0].cards);
    assert_eq!(alone.edition.draft(), &expected);
    assert_warns(&alone, Assumed, "no cards were given for the deck \"Opportunity Knocks\"");
}

#[test]
fn cards_need_no_headings() {
    let bare = case("09-cards-without-headings").edition;
    assert_eq!(effects(&bare), effects(&case("00-clean").edition));
    assert_eq!(bare.draft().decks[1].cards[0].text, "The roof leaks. Pay £30");
}

#[test]
fn a_card_may_double_the_rent() {
    let effects = effects(&case("11-double-rent-card").edition);
    assert_eq!(effects[0].1, [Effect::NextStationAt(SpecialRent::Double)]);
}

#[test]
fn a_cell_that_has_lost_its_figure_is_refused() {
    let errors = |name| open(name).unwrap_err().errors;
    assert_problems(&errors("12-error-cell"), &[(Value, "B11", "#N/A")]);
    assert_problems(&errors("13-date-for-rents"), &[(Value, "F7", "date"), (Value, "F9", "date")]);
    assert_problems(&errors("14-uncalculated-formula"), &[(Value, "F5", "open the workbook")]);
}

#[test]
fn a_name_merged_over_two_rows_is_in_both() {
    let merged = case("15-merged-cells");
    assert_eq!(merged.edition.draft().groups[0].name, "Brown");
    for position in [2, 3] {
        assert!(
            matches!(kind(&merged, position), SquareKind::Street { group, .. } if group.index() == 0)
        );
    }
}

#[test]
fn the_json_that_is_shown_loads_as_what_it_shows() {
    let built_in = ["standard", "pier", "tiny-fares", "tiny-turns", "tiny-oddities"];
    let editions = built_in.map(|name| Loaded::from(Edition::built_in(name).unwrap()));
    for shown in editions.into_iter().chain([case("05-classic-names")]) {
        let json = serde_json::to_string(&shown.edition.describe().with_warnings(&shown.warnings));
        let again =
            read(&[Source::new("shown.json", json.unwrap())]).unwrap_or_else(|it| panic!("{it}"));
        assert_eq!(again.edition.describe(), shown.edition.describe());
        assert!(again.warnings.iter().all(|it| it.cause != Ignored), "{:#?}", again.warnings);
    }
}
