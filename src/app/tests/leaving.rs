//! Leaving a game that could not be saved.

use std::fs;
use std::path::Path;

use slint::ComponentHandle;
use slint::platform::WindowEvent;
use tempfile::{TempDir, tempdir};

use super::harness::Player;
use super::saves::{files, playing};
use crate::app::ui::Screen;
use crate::table::save::{self, Kind};

/// A game that has been played in a data folder where no save can be written.
fn unsaved() -> (TempDir, Player) {
    let data = tempdir().unwrap();
    fs::write(data.path().join("saves"), "").unwrap();
    let player = playing(data.path(), &["Ada", "Max"]);
    player.click("Dismiss");
    (data, player)
}

impl Player {
    fn close_the_window(&self) {
        self.app.window.window().dispatch_event(WindowEvent::CloseRequested);
        self.settle();
    }

    fn is_open(&self) -> bool {
        self.app.window.window().is_visible()
    }

    fn is_asked_about(&self, game: &str) -> bool {
        self.is_open() && self.app.screen() == Screen::Unsaved && self.sees(game)
    }

    fn save_as(&self, file: &Path) {
        self.click("Save as");
        self.enter_path(file);
        self.click("Save");
        self.wait_until("the copy", || self.app.screen() != Screen::SaveAs);
    }
}

#[test]
fn a_saved_game_is_left_without_a_question() {
    let data = tempdir().unwrap();
    let player = playing(data.path(), &["Ada", "Max"]);
    player.close_the_window();
    assert!(!player.is_open());
}

#[test]
fn closing_asks_about_each_unsaved_game_and_save_as_keeps_it() {
    let ((_data, player), own) = (unsaved(), tempdir().unwrap());
    player.choose_from_menu("Title screen");
    for button in ["Bunco", "Start", "Throw"] {
        player.click(button);
    }
    player.close_the_window();
    assert!(player.is_asked_about("Property Tycoon") && player.sees("is in the way"));
    player.shot("unsaved");
    let [tycoon, bunco] = ["one.tycoon", "other.tycoon"].map(|name| own.path().join(name));
    player.save_as(&tycoon);
    assert_eq!(save::load(&tycoon).unwrap().table().game(), &player.game());
    assert!(player.is_asked_about("Bunco"));
    player.save_as(&bunco);
    assert_eq!(save::load(&bunco).unwrap().game.summary().kind(), Kind::Bunco);
    assert!(!player.is_open());
}

#[test]
fn every_other_way_out_asks_too_and_can_be_taken_back() {
    let (_data, player) = unsaved();
    let game = player.game();
    player.choose_from_menu("Title screen");
    let open_another = || {
        player.click("Saved games");
        player.enter_path(
            &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/saves/version-1.tycoon"),
        );
        player.click("Open");
        player.wait_for(Screen::Unsaved);
    };
    let ways: [&dyn Fn(); 3] =
        [&|| player.click("Quit"), &|| player.click("Quick start"), &open_another];
    for way_out in ways {
        way_out();
        assert!(player.is_asked_about("Property Tycoon"));
        player.click("Back");
        assert!(player.is_open() && player.game() == game);
    }
    for button in ["Back", "Quick start", "Leave it unsaved"] {
        player.click(button);
    }
    assert!(player.app.screen() == Screen::Table && player.game() != game);
}

#[test]
fn the_question_answers_itself_when_the_disk_has_room_again() {
    let (data, player) = unsaved();
    player.close_the_window();
    assert!(player.is_asked_about("Property Tycoon"));
    fs::remove_file(data.path().join("saves")).unwrap();
    player.wait_until("the window to close", || !player.is_open());
    assert_eq!(save::load(&files(data.path())[0]).unwrap().table().game(), &player.game());
}

#[test]
fn with_nobody_to_ask_the_game_goes_to_the_first_place_that_takes_it() {
    let ((data, player), own) = (unsaved(), tempdir().unwrap());
    let nowhere = data.path().join("nowhere");
    assert!(matches!(player.app.rescue(std::slice::from_ref(&nowhere))[..], [Err(_)]));
    let [Ok(file)] = &player.app.rescue(&[nowhere, own.path().to_owned()])[..] else {
        panic!("the game should be in one file")
    };
    assert_eq!(save::load(file).unwrap().table().game(), &player.game());
}
