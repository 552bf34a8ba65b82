//! An edition as one file, as a page to print, and balanced from the terminal.
#![cfg(feature = "cli")]

use std::fs;

use property_tycoon::edition::sheet::load;
use serde_json::{Value, json};

use crate::command::{tycoon, write};
use crate::support::{BOARD, edited};

const FROZEN: &str = include_str!("../samples/town-1.edition");
const DRAWING: &str = r#"<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>"#;

#[test]
fn version_1_goes_to_workbooks_and_back_with_nothing_lost() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    fs::write(here.join("town.edition"), FROZEN).unwrap();
    let loaded = load(&[here.join("town.edition")]).unwrap();
    assert_eq!((loaded.edition.size(), loaded.edition.currency().to_string()), (12, "€".into()));
    assert_eq!(loaded.tokens[4].name.as_deref(), Some("Tibbles"));

    assert_eq!(tycoon(here, "data export books --data town.edition").0, Some(0));
    assert_eq!(tycoon(here, "data pack again.edition --data books").0, Some(0));
    let again = load(&[here.join("again.edition")]).unwrap();
    assert_eq!(again, loaded);
    let stored: Value =
        serde_json::from_slice(&fs::read(here.join("again.edition")).unwrap()).unwrap();
    assert_eq!(
        (stored["pictures"].as_object().unwrap().len(), &stored["pinned"]),
        (2, &json!([2, 5]))
    );
}

#[test]
fn stray_spaces_and_marks_in_its_names_make_no_difference() {
    let folder = tempfile::tempdir().unwrap();
    let file = [folder.path().join("town.edition")];
    let untidy = FROZEN.replace("Gas Works", " Gas\u{a0} Works").replace("Tibbles", "Tibbles\\n");
    fs::write(&file[0], format!("\u{feff}{untidy}\r\n")).unwrap();
    assert_eq!(load(&file), load(&["tests/samples/town-1.edition".into()]));
}

#[test]
fn a_file_that_is_damaged_or_newer_is_refused_with_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    let file = [folder.path().join("town.edition")];
    for (text, cause) in [
        (FROZEN[..200].to_owned(), "it is damaged (EOF"),
        (edited(FROZEN, r#"edition":1"#, r#"edition":2"#), "it is in format 2"),
        (edited(FROZEN, r#""group":0"#, r#""group":200"#), "square 2"),
        (edited(FROZEN, "Gas Works", " "), "square 8 is blank"),
        (edited(FROZEN, r#""centre":""#, r#""centre":"!"#), "not an SVG, PNG or JPEG"),
    ] {
        fs::write(&file[0], text).unwrap();
        let said = load(&file).unwrap_err().to_string();
        assert!(said.contains("town.edition") && said.contains(cause), "{said}");
    }
}

#[test]
fn the_page_has_every_deed_and_card_and_names_stay_text() {
    let folder = tempfile::tempdir().unwrap();
    let here = folder.path();
    write(&here.join("own"), &edited(BOARD, "Gas Works", "<script>Gas</script>"));
    fs::write(here.join("own/centre.svg"), DRAWING).unwrap();
    assert_eq!(tycoon(here, "data print page.html --data own").0, Some(0));
    let page = fs::read_to_string(here.join("page.html")).unwrap();
    assert!(page.contains("&lt;script&gt;Gas") && !page.contains("<script"));
    assert!(page.contains("data:image/svg+xml;base64,") && page.contains("You find a purse"));
    assert_eq!(page.matches(r#"<article class="deed">"#).count(), 5);
}

#[test]
fn no_command_replaces_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let own = folder.path().join("own.edition");
    fs::write(&own, "mine").unwrap();
    for command in ["pack", "print", "balance --out"] {
        let (status, _, err) = tycoon(folder.path(), &format!("data {command} own.edition"));
        assert!(status == Some(2) && err.contains("already exists"), "{err}");
    }
    assert_eq!(fs::read_to_string(own).unwrap(), "mine");
}

#[test]
fn balancing_writes_what_it_reports() {
    let folder = tempfile::tempdir().unwrap();
    let wish = "--data pier --agents buyer,buyer --games 100 --rounds 60 --length 30 --pin 2";
    let (_, out, err) =
        tycoon(folder.path(), &format!("data balance {wish} --json --out a.edition"));
    let report: Value = serde_json::from_str(&out).expect(&err);
    let changed = report["changed"].as_array().unwrap();
    assert!(!changed.is_empty() && !changed.contains(&json!(2)));
    let written = load(&[folder.path().join("a.edition")]).unwrap().edition;
    assert_eq!(report["edition"], json!(written.describe()));
}
