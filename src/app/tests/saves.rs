//! Autosave, Continue, the list of games, Open and Save as.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use slint::Model;
use slint::platform::Key;
use tempfile::tempdir;

use super::harness::Player;
use crate::app::preferences::TextSize;
use crate::app::ui::{SavesAdapter, Screen, Shell, TableAdapter};
use crate::table::save::{self, Folder};

const SAMPLE: &str = include_str!("../../../tests/saves/version-1.tycoon");
/// The first player is offered square 4.
const OFFERED: &str = "players boot cat\ngiven boot lapped\ngiven boot owns 2\nboot roll 1 2";

/// A window in which one action has been taken, and saved if it can be.
pub(super) fn playing(data: &Path, names: &[&str]) -> Player {
    let player = Player::with_folder(Some(data));
    player.sit_after(OFFERED, names);
    player.click("Buy");
    player.wait_for_the_disk();
    player
}

pub(super) fn files(data: &Path) -> Vec<PathBuf> {
    Folder::new(data.join("saves")).unfinished().into_iter().map(|game| game.path).collect()
}

impl Player {
    fn wait_for_the_disk(&self) {
        let receipt = self.app.session.borrow().as_ref().unwrap().keeper.receipt();
        receipt.inspect(save::Receipt::wait);
        self.settle();
    }

    pub fn wait_for(&self, screen: Screen) {
        self.wait_until("another screen", || self.app.screen() == screen);
    }

    fn wait_for_a_remark(&self) -> String {
        let remark = || self.app.ui::<SavesAdapter>().get_remark();
        self.wait_until("a remark", || !remark().is_empty());
        remark().into()
    }

    pub fn notice(&self) -> String {
        self.app.ui::<Shell>().get_notice().into()
    }

    pub fn enter_path(&self, path: &Path) {
        self.control("File path").set_accessible_value(path.to_str().unwrap());
        self.settle();
    }

    pub fn choose_from_menu(&self, entry: &str) {
        self.click("Menu");
        self.click(entry);
    }
}

#[test]
fn a_reopened_game_shows_the_dice_as_they_last_fell() {
    let data = tempdir().unwrap();
    let dice = |player: &Player| Vec::from_iter(player.app.ui::<TableAdapter>().get_dice().iter());
    let first = Player::with_folder(Some(data.path()));
    first.sit_after("players boot cat", &["Ada", "Max"]);
    let at_rest = dice(&first);
    first.click("Throw the dice");
    first.wait_for_the_disk();
    let thrown = dice(&first);
    assert_ne!(thrown, at_rest);
    drop(first);
    let second = Player::with_folder(Some(data.path()));
    second.click("Continue");
    second.wait_for(Screen::Table);
    assert_eq!(dice(&second), thrown);
}

#[test]
fn continue_resumes_where_the_last_window_stopped() {
    let data = tempdir().unwrap();
    let first = playing(data.path(), &["Ada", "Max"]);
    let game = first.game();
    drop(first);
    let second = Player::with_folder(Some(data.path()));
    assert!(second.sees("Ada and Max · Round 1"));
    second.shot("title-continue");
    second.press(Key::Return);
    second.wait_for(Screen::Table);
    assert_eq!(second.game(), game);
    second.click("End");
    second.wait_for_the_disk();
    let [file] = &files(data.path())[..] else { panic!("it should go on in the same file") };
    assert_eq!(save::load(file).unwrap().table().game(), &second.game());
}

#[test]
fn undo_and_the_clock_are_saved_too() {
    let data = tempdir().unwrap();
    let player = playing(data.path(), &["Ada", "Max"]);
    let on_disk = || {
        player.wait_for_the_disk();
        save::load(&files(data.path())[0]).unwrap().table()
    };
    let change = |change: fn(&mut crate::table::Table)| {
        player.app.with_session(|session, app| {
            change(&mut session.table);
            session.come_back(app);
        });
    };
    let before = player.game();
    change(|table| drop(table.act(table.view().turn(), "build 2".parse().unwrap()).unwrap()));
    assert_ne!(on_disk().game(), &before);
    change(crate::table::Table::undo);
    assert_eq!(on_disk().game(), &before);
    change(|table| table.clock.left = Some(Duration::from_secs(100)));
    (0..25).for_each(|_| player.wait(Duration::from_secs(1)));
    assert_eq!(on_disk().clock.left, Some(Duration::from_secs(80)));
}

#[test]
fn the_list_has_every_unfinished_game_and_says_why_one_cannot_be_played() {
    let data = tempdir().unwrap();
    let _other_window = playing(data.path(), &["Rex", "Flo"]);
    let player = playing(data.path(), &["Ada", "Max"]);
    fs::write(data.path().join("saves/cut.tycoon"), &SAMPLE.as_bytes()[..999]).unwrap();
    fs::write(data.path().join("saves/sample.tycoon"), SAMPLE).unwrap();
    player.choose_from_menu("Title screen");
    player.click("Saved games");
    player.shot("saves");
    let button = |verb: &str, title: &str| {
        let labels = player.controls().into_iter().filter_map(|control| control.accessible_label());
        labels.map(String::from).find(|label| label.starts_with(verb) && label.contains(title))
    };
    let why_not = |title| player.why_not(&button("Continue", title).unwrap());
    assert_eq!(why_not("Rex").unwrap(), "It is being played in another window");
    assert_eq!(why_not("cannot").unwrap(), "The end of the file is missing");
    assert_eq!(why_not("Ada and Max"), None);
    player.app.prefer(|preferences| preferences.text_size = TextSize::Largest);
    player.settle();
    player.shot("saves-largest");
    player.click(&button("Put away", "cannot").unwrap());
    assert_eq!(button("Continue", "cannot"), None);
    player.click(&button("Continue", "Ivy").unwrap());
    player.wait_for(Screen::Table);
    assert_eq!(player.game().view().waiting().unwrap().prompt.word(), "bid");
    player.shot("resumed-auction");
    let plan = player.app.session.borrow().as_ref().unwrap().plan.clone();
    assert_eq!(plan.time_limit, Some(Duration::from_secs(45 * 60)));
    assert_eq!(files(data.path()).len(), 3);
}

#[test]
fn save_as_and_open_work_by_a_typed_path() {
    let (data, own) = (tempdir().unwrap(), tempdir().unwrap());
    let (player, file) = (playing(data.path(), &["Ada", "Max"]), own.path().join("ours.tycoon"));
    fs::write(&file, "precious").unwrap();
    player.choose_from_menu("Save as");
    player.shot("save-as");
    player.enter_path(&own.path().join("nowhere/ours"));
    player.click("Save");
    assert!(player.wait_for_a_remark().ends_with("there is no such file or folder."));
    player.enter_path(&own.path().join("ours"));
    player.click("Save");
    assert_eq!(fs::read_to_string(&file).unwrap(), "precious");
    player.click("Replace");
    player.wait_for(Screen::Table);
    assert_eq!(player.notice(), format!("Saved as {}.", file.display()));

    let other = Player::new();
    other.click("Saved games");
    other.click("Browse");
    assert!(other.wait_for_a_remark().contains("type the path"));
    other.shot("saves-empty");
    other.enter_path(&file);
    other.click("File path");
    other.press(Key::Return);
    other.wait_for(Screen::Table);
    assert_eq!(other.game(), player.game());
}

#[test]
fn an_edited_file_gets_a_message() {
    let own = tempdir().unwrap();
    let (player, file) = (Player::new(), own.path().join("edited.tycoon"));
    fs::write(&file, SAMPLE.replace("1485", "9485")).unwrap();
    player.click("Saved games");
    player.enter_path(&file);
    player.click("Open");
    assert!(player.wait_for_a_remark().contains("edited or damaged"));
    assert_eq!(player.app.screen(), Screen::Saves);
}

#[test]
fn a_folder_that_cannot_be_written_warns_until_it_can_and_play_goes_on() {
    let data = tempdir().unwrap();
    fs::write(data.path().join("saves"), "").unwrap();
    let player = playing(data.path(), &["Ada", "Max"]);
    assert!(player.notice().starts_with("This game is not being saved."));
    player.shot("not-saving");
    fs::remove_file(data.path().join("saves")).unwrap();
    player.wait_until("the warning to go", || player.notice().is_empty());
    assert_eq!(save::load(&files(data.path())[0]).unwrap().table().game(), &player.game());
}
