//! Exported workbooks load back as the same edition, tokens and all.

use std::fs;
use std::path::Path;
use std::sync::Arc;

use calamine::{Data, Reader, Xlsx, open_workbook};
use property_tycoon::edition::Edition;
use property_tycoon::edition::sheet::{Cause, ExportError, Loaded, Source, export, load, read};

use crate::support::{BOARD, CARDS, assert_problems, edited, loaded, workbook};

fn round_trip(loaded: &Loaded, folder: &Path) -> Loaded {
    export(loaded, folder).unwrap_or_else(|error| panic!("{error}"));
    load(&[folder.to_owned()]).unwrap_or_else(|problems| panic!("{problems}"))
}

#[test]
fn text_stays_text() {
    let folder = tempfile::tempdir().unwrap();
    let original =
        loaded(&edited(BOARD, "Road Tax", "=1+2"), &edited(CARDS, "You find", "=HYPERLINK(A1)"));
    assert_eq!(round_trip(&original, folder.path()), original);
    for (file, sheet, at, text) in [
        ("board.xlsx", "Board", (11, 1), "=1+2"),
        ("cards.xlsx", "Cards", (2, 0), "=HYPERLINK(A1) a purse"),
    ] {
        let mut book: Xlsx<_> = open_workbook(folder.path().join(file)).unwrap();
        assert_eq!(
            book.worksheet_range(sheet).unwrap().get_value(at),
            Some(&Data::String(text.into()))
        );
        assert!(book.worksheet_formula(sheet).unwrap().is_empty());
        assert!(book.sheet_names().contains(&"Help".to_owned()));
    }
}

#[test]
fn no_file_is_replaced() {
    let folder = tempfile::tempdir().unwrap();
    let mine = folder.path().join("cards.xlsx");
    fs::write(&mine, "mine").unwrap();
    let result = export(&Edition::standard().into(), folder.path());
    assert!(matches!(result, Err(ExportError::Exists(path)) if path == mine));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    assert_eq!(fs::read_to_string(mine).unwrap(), "mine");
}

#[test]
fn an_edition_that_sheets_cannot_hold_is_not_written() {
    let mut draft = Edition::standard().draft().clone();
    draft.squares[4].name = "two\nlines".into();
    let folder = tempfile::tempdir().unwrap();
    let result = export(&Arc::new(Edition::new(draft).unwrap()).into(), folder.path());
    assert!(matches!(result, Err(ExportError::Unwritable(_))));
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

/// The sample was exported in format 1, and must never be made again.
#[test]
fn format_1_still_loads_and_a_newer_one_is_refused() {
    assert_eq!(load(&["tests/editions/samples/format-1".into()]), Ok(loaded(BOARD, CARDS)));
    let mut newer =
        workbook(&[("Board", BOARD), ("Help", "\"Property Tycoon edition, format 2\"")]);
    let errors =
        read(&[Source::new("new.xlsx", newer.save_to_buffer().unwrap())]).unwrap_err().errors;
    assert_problems(&errors, &[(Cause::Unreadable, "A1", "newer than format 1")]);
}

#[test]
fn tokens_take_names_and_pictures_from_the_folder() {
    let (folder, copy) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    fs::create_dir(folder.path().join("tokens")).unwrap();
    for (name, content) in [
        ("board.csv", BOARD),
        ("cards.csv", CARDS),
        ("names.csv", "Token,Name\nCat,Seagull\nspon,Oar"),
        ("tokens/Cat.SVG", "<svg/>"),
        ("boot.png", "not a picture"),
    ] {
        fs::write(folder.path().join(name), content).unwrap();
    }
    let original = load(&[folder.path().to_owned()]).unwrap();
    let expected =
        [(Cause::Ignored, "", "boot.png"), (Cause::Ignored, "A3", "did you mean \"spoon\"?")];
    assert_problems(&original.warnings, &expected);
    for Loaded { tokens, .. } in [round_trip(&original, copy.path()), original] {
        let [boot, .., cat, _] = tokens;
        assert_eq!((boot.name, boot.picture), (None, None));
        assert_eq!((cat.id, cat.name.as_deref()), ("cat", Some("Seagull")));
        assert_eq!(fs::read_to_string(cat.picture.unwrap()).unwrap(), "<svg/>");
    }
}
