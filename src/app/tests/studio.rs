//! Making an edition in the studio, and saying what a foreign table means.

use std::fs;
use std::path::Path;

use slint::Model;
use slint::platform::Key;

use super::editions::{RED_SQUARE, open};
use super::harness::Player;
use crate::app::ui::{Screen, StudioAdapter};
use crate::edition::{Effect, Money, SquareId, sheet};

fn in_the_studio(home: &Path, edition: &str) -> Player {
    let player = Player::with_folder(Some(home));
    for label in ["Editions", &format!("Edition: {edition}"), "Edit in the studio"] {
        player.click(label);
    }
    player
}

#[test]
fn a_family_makes_a_board_of_its_own_and_plays_on_it() {
    let home = tempfile::tempdir().unwrap();
    let player = in_the_studio(home.path(), "Standard");
    player.keep_both("studio-square");
    player.click("Names tab");
    let names: Vec<_> = (1..=22).map(|number| format!("Elm Road {number}")).collect();
    player.fill("The list of names", &names.join("\n"));
    assert!(player.sees("All 22 are renamed") && player.sees("Square 40: Elm Road 22"));
    player.keep_both("studio-names");

    player.click("Groups tab");
    player.click("Add a group");
    player.type_text("Docks");
    player.keep_both("studio-groups");
    player.click("Cards tab");
    player.keep_both("studio-cards");
    player.click("Write a card");
    player.type_text("Gran");
    player.click("Effect: Pay everyone");
    player.fill("Sum", "7");
    player.keep_both("studio-card");
    player.click("Money tab");
    player.click("Currency: €");
    player.keep_both("studio-money");

    let picture = home.path().join("red.svg");
    fs::write(&picture, RED_SQUARE).unwrap();
    player.click("Pictures tab");
    player.click("Cat: Choose a picture");
    player.fill("The picture's file", picture.to_str().unwrap());
    player.press(Key::Return);
    player.wait_until("the picture", || player.why_not("Cat: Usual").is_none());
    player.keep_both("studio-pictures");

    player.click("Play on it");
    player.click("Start the game");
    let game = player.game();
    let draft = game.view().edition().draft();
    assert_eq!((draft.squares.len(), draft.groups[8].name.as_str()), (44, "Docks"));
    let card = draft.decks[0].cards.last().unwrap();
    assert_eq!((card.text.as_str(), card.effect), ("Gran", Effect::PayEach(Money::new(7))));
    assert!(draft.decks[1].cards.iter().any(|card| card.text.contains("Elm Road 22")));
    assert!(player.sees("€1,500") && !player.sees("£"));
    assert_eq!(player.app.session.borrow().as_ref().unwrap().table.pictures.len(), 1);
    let kept = sheet::load(&[home.path().join("editions/My board.edition")]).unwrap();
    assert_eq!(kept.edition.draft(), draft);
}

#[test]
fn problems_show_in_place_and_a_draft_outlives_its_window() {
    let home = tempfile::tempdir().unwrap();
    let player = in_the_studio(home.path(), "Pier");
    player.fill("Price", "lots");
    assert!(player.sees("A sum is a whole number"));
    player.click("Remove");
    assert!(player.sees("The board has 19 squares") && player.why_not("Play on it").is_some());
    player.click("Problems");
    player.keep_both("studio-problems");

    // The first window is never closed, as after a crash.
    let later = Player::with_folder(Some(home.path()));
    for label in ["Editions", "Edition: Pier", "Go on with your draft"] {
        later.click(label);
    }
    assert!(later.sees("The board has 19 squares"));
    later.click("Undo");
    assert!(later.sees("Square 20:") && later.why_not("Play on it").is_none());
}

#[test]
fn a_balance_changes_nothing_until_it_is_accepted_and_saving_asks_before_it_replaces() {
    let home = tempfile::tempdir().unwrap();
    let player = in_the_studio(home.path(), "Pier");
    let adapter = player.app.ui::<StudioAdapter>();
    for label in ["Balance", "Players: 2", "Rounds: 25", "Square 2:"] {
        player.click(label);
    }
    player.wait_until("the simulator", || adapter.get_findings().row_count() == 4);
    player.keep_both("studio-balance");
    player.click("Balance it");
    player.wait_until("the search", || adapter.get_progress() < 0.0);
    player.keep_both("studio-proposal");
    player.click("Accept");

    let file = home.path().join("My board.edition");
    fs::write(&file, "somebody else's").unwrap();
    player.click("Save, share or print");
    player.fill("Folder", home.path().to_str().unwrap());
    player.keep_both("studio-save");
    player.click("Save as one file");
    assert_eq!(fs::read_to_string(&file).unwrap(), "somebody else's");
    player.click("Replace it");
    let (saved, pier) = (sheet::load(&[file]).unwrap(), crate::edition::Edition::built_in("pier"));
    let (pier, pinned) = (pier.unwrap(), SquareId::at(2).unwrap());
    assert!(saved.edition != pier && saved.edition.square(pinned) == pier.square(pinned));
    player.click("Play on it");
    assert_eq!(player.app.plan.borrow().options, Default::default());
}

#[test]
fn a_spanish_table_is_explained_once_and_then_loads_anywhere() {
    let home = tempfile::tempdir().unwrap();
    let folder = home.path().join("Madrid");
    fs::create_dir(&folder).unwrap();
    for name in ["tablero.csv", "cartas.csv"] {
        fs::copy(Path::new("tests/editions/samples/spanish").join(name), folder.join(name))
            .unwrap();
    }
    let player = Player::with_folder(Some(home.path()));
    player.click("Editions");
    open(&player, &folder);
    player.keep_both("columns-refused");
    player.click("Say what its columns");
    player.wait_until("the tables", || player.app.screen() == Screen::Columns);
    player.keep_both("columns");
    assert!(sheet::load(std::slice::from_ref(&folder)).is_err());
    player.click("Keep these answers");
    assert!(player.sees("Square 20: Plaza Mayor"));
    assert_eq!(sheet::load(&[folder]).unwrap().edition.size(), 20);
}
