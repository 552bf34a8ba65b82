//! The file of answers, which says what a table's columns and terms mean.

use std::fs;

use property_tycoon::edition::sheet::{Cause, Loaded, Problems, load};
use property_tycoon::edition::{Effect, Money, SquareKind};
use serde_json::{Value, json};

use crate::support::{assert_problems, edited, kind, rows};

const FILE: &str = "tycoon-answers.json";

/// A file that is refused by itself, as it loads with this answer.
#[track_caller]
pub fn with_answers(name: &str, text: &str, table: Value) -> Loaded {
    let folder = tempfile::tempdir().unwrap();
    let paths = [folder.path().join(name)];
    fs::write(&paths[0], text).unwrap();
    let refusal = load(&paths).expect_err(text).to_string();
    assert!(refusal.contains("Editions screen"), "{refusal}");
    fs::write(folder.path().join(FILE), json!({"version": 1, "tables": [table]}).to_string())
        .unwrap();
    load(&paths).unwrap_or_else(|problems| panic!("{problems}\n{text}"))
}

/// The same for some CSV, with a role for each column. A first row with a figure is no heading.
#[track_caller]
pub fn answered(name: &str, text: &str, holds: &str, roles: &str, meanings: Value) -> Loaded {
    let first = &rows(text)[0];
    let has_headings = first.iter().all(|cell| cell.parse::<u32>().is_err());
    let column = |((column, seen), role)| json!({"column": column, "seen": [seen], "role": role});
    let columns: Vec<_> = ('A'..).zip(first).zip(roles.split(' ')).map(column).collect();
    let table = json!({"file": name, "holds": holds, "has_headings": has_headings, "columns": columns, "meanings": meanings});
    with_answers(name, text, table)
}

/// The Spanish sample, with its answers changed. They were kept in version 1, and must never be
/// made again.
fn spanish(old: &str, new: &str) -> Result<Loaded, Problems> {
    let folder = tempfile::tempdir().unwrap();
    for name in ["tablero.csv", "cartas.csv"] {
        fs::copy(format!("tests/editions/samples/spanish/{name}"), folder.path().join(name))
            .unwrap();
    }
    let answers = edited(include_str!("samples/answers-1.json"), old, new);
    fs::write(folder.path().join(FILE), answers).unwrap();
    load(&[folder.path().to_owned()])
}

#[test]
fn version_1_still_loads_and_can_be_edited_by_hand() {
    let loaded = spanish("", "").unwrap();
    assert_eq!(kind(&loaded, 5), &SquareKind::Tax { amount: Money::new(150) });
    assert!(loaded.warnings.iter().all(|it| it.cause == Cause::Assumed), "{:#?}", loaded.warnings);
    let first = |loaded: Loaded| loaded.edition.draft().decks[0].cards[0].effect;
    assert_eq!(first(loaded), Effect::Collect(Money::new(100)));
    let changed = spanish("\"COBRAR\": \"collect\"", "\"cobrar\": \"fine\"").unwrap();
    assert_eq!(first(changed), Effect::Fine(Money::new(100)));
}

#[test]
fn answers_that_are_damaged_or_newer_are_refused() {
    for (old, new, words) in [
        ("\"version\": 1,", "\"version\": 2, \"tables\": 0}", "trailing characters"),
        ("\"version\": 1,", "\"version\": 2,", "version 2 is newer"),
        ("\"version\": 1,", "", "missing field `version`"),
        ("\"position\"", "\"place\"", "unknown variant `place`"),
        ("\"destination\"", "\"hotel\"", "column E cannot be Hotel"),
        ("\"keep\"", "\"dance\"", "\"dance\" is none of \"collect\""),
        ("\"meanings\"", "\"meaning\"", "unknown field `meaning`"),
    ] {
        let errors = spanish(old, new).unwrap_err().errors;
        let own: Vec<_> = errors.into_iter().filter(|it| it.place.file.ends_with(FILE)).collect();
        assert_problems(&own, &[(Cause::Unreadable, "", words)]);
    }
}

#[test]
fn answers_for_another_sheet_or_other_columns_are_refused() {
    let errors = spanish("\"Destino\"", "\"Copias\"").unwrap_err().errors;
    assert_problems(&errors, &[(Cause::Layout, "", "the columns have changed")]);
    let errors = spanish("\"sheet\": null", "\"sheet\": \"Hoja1\"").unwrap_err().errors;
    assert_problems(&errors, &[(Cause::Layout, "", "a sheet has gone"); 2]);
}
