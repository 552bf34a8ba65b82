//! Bunco, from the title screen to the podium.

use std::time::Duration;

use slint::Model;
use slint::platform::Key;

use super::harness::Player;
use super::saves::files;
use crate::app::preferences::{Pace, TextSize};
use crate::app::ui::{BuncoAdapter, BuncoCheer, BuncoStage, Screen};
use crate::bunco::{Players, Score, Shown, Sides, Table};
use crate::dice::Seed;
use crate::table::save::{BuncoSave, SavedGame};

const LONG_NAMES: [&str; 10] = [
    "Bartholomew Featherstonehaugh-Cholmondeley",
    "Ann",
    "Maximiliana Wolfeschlegelstein",
    "Zoë",
    "Αλέξανδρος",
    "Владислава Преображенская",
    "Bo",
    "Christopher Marlborough",
    "Wilhelmina",
    "Jo",
];

impl Player {
    fn bunco(&self) -> BuncoAdapter<'_> {
        self.app.ui()
    }

    fn round_scores(&self) -> Vec<i32> {
        self.bunco().get_players().iter().map(|player| player.round_score).collect()
    }

    fn continue_bunco(&self, button: &str) {
        self.click(button);
        self.wait_until("the race", || self.find("Play game").is_some());
    }

    fn wait_for_the_dice(&self) {
        self.wait_until("the dice to rest", || !self.bunco().get_self_playing());
    }
}

/// Ada and Max, whose dice are those of `src/bunco/transcripts/`.
fn two_sit_down(player: &Player) {
    for label in ["Bunco", "Remove player 4", "Remove player 3", "Start"] {
        player.click(label);
    }
}

/// A window that has continued a game in which the next throw scores so.
fn about_to_throw(score: Score, sides: u8) -> (Player, tempfile::TempDir) {
    let new = |seed| {
        Table::new(Players::new(LONG_NAMES).unwrap(), Sides::try_from(sides).unwrap(), Seed(seed))
    };
    let find = |seed| {
        let mut table = new(seed);
        while table.throw().is_some() {}
        let throws = table.rolls().iter().position(|roll| {
            roll.score == score && roll.target.get() == 4 && (12..21).contains(&roll.round_score)
        })?;
        let mut table = new(seed);
        (0..throws).for_each(|_| drop(table.throw()));
        Some(table)
    };
    let save = BuncoSave {
        table: (1..).find_map(find).unwrap(),
        shown: Shown { rolls: true, rounds: true },
    };
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("saves")).unwrap();
    SavedGame::of(&save).write(&folder.path().join("saves/ten.tycoon")).unwrap();
    let player = Player::with_folder(Some(folder.path()));
    player.app.preferences.borrow_mut().pace = Pace::Normal;
    player.click("Bunco");
    player.continue_bunco("Continue");
    (player, folder)
}

#[test]
fn a_game_is_played_by_click_by_key_and_by_itself_to_the_podium() {
    let player = Player::new();
    two_sit_down(&player);
    player.shot("bunco-opening");
    player.click("Throw");
    assert!(player.sees("A die showing 1, on target") && player.sees("throws again"));
    player.press(" ");
    assert!(player.sees("No score"));
    assert_eq!(player.round_scores(), [1, 0]);

    player.press("t");
    player.wait_for_the_dice();
    assert_eq!(player.round_scores(), [1, 5]);
    player.click("Play round");
    player.wait_for_the_dice();
    assert_eq!(player.round_scores(), [17, 22]);
    assert!(player.sees("The figures after round 1") && player.sees("Max, Total: 22, the best"));
    player.shot("bunco-round-won");

    player.click("Next round");
    assert!(player.sees("The target is 2"));
    player.click("Play game");
    player.wait_for_the_dice();
    for line in [
        "Highest total: Ada",
        "Most rounds won: Ada",
        "Most rounds won: Max",
        "Most Big Buncos: Nobody",
        "Most Little Buncos: Ada",
    ] {
        assert!(player.sees(line), "{line}");
    }
    player.wait(Duration::from_secs(2));
    player.shot("bunco-podium");

    player.press(" ");
    assert_eq!(player.bunco().get_stage(), BuncoStage::Podium, "a stray key leaves the podium up");
    player.click("Play again");
    assert_eq!(player.round_scores(), [0, 0]);
}

#[test]
fn the_set_up_says_what_is_wrong_and_keeps_to_the_limits() {
    let player = Player::new();
    player.click("Bunco");
    player.shot("bunco-setup");
    for (typed, complaint) in [(" ", "player 2 is empty"), ("ADA", "`ADA` is repeated")] {
        player.control("Player 2 name").set_accessible_value(typed);
        assert!(player.why_not("Start").unwrap().contains(complaint));
    }
    player.click("Remove player 2");
    player.click("Remove player 2");
    assert!(player.why_not("Remove player 1").is_some() && player.why_not("Start").is_none());
    (0..8).for_each(|_| player.click("Add a player"));
    assert!(player.why_not("Add a player").is_some());
    player.click("26 sides");
    player.click("Start");
    assert!(player.sees("Round 1 of 26") && player.round_scores().len() == 10);
}

#[test]
fn both_display_options_change_in_mid_game() {
    let player = Player::new();
    two_sit_down(&player);
    player.click("Throw");
    assert!(player.sees("1 point, making 1"));
    player.click("Each throw: Hide");
    assert!(!player.sees("making"));
    player.click("Play round");
    assert!(player.sees("The figures after round 1"));
    player.click("Figures after a round: Hide");
    assert!(!player.sees("The figures after") && player.sees("wins the round"));
    player.click("Each throw: Show");
    assert!(player.sees("2 points, making 22") && !player.sees("The figures after"));
}

#[test]
fn a_game_goes_on_in_a_new_window_with_the_same_dice() {
    let folder = tempfile::tempdir().unwrap();
    let first = Player::with_folder(Some(folder.path()));
    two_sit_down(&first);
    (0..3).for_each(|_| first.click("Throw"));
    first.click("Figures after a round: Hide");
    drop(first);

    let second = Player::with_folder(Some(folder.path()));
    second.click("Bunco");
    assert!(second.sees("Round 1 of 6, with 2 players"));
    second.continue_bunco("Continue");
    assert_eq!((second.round_scores(), second.bunco().get_show_figures()), (vec![1, 1], false));
    second.click("Play round");
    second.wait_for_the_dice();
    assert_eq!(second.round_scores(), [17, 22]);
}

#[test]
fn two_windows_keep_a_game_each_and_neither_can_take_the_other_s() {
    let data = tempfile::tempdir().unwrap();
    let windows = [1, 3].map(|throws| {
        let player = Player::with_folder(Some(data.path()));
        player.click("Bunco");
        assert!(player.find("Continue").is_none());
        player.click("Start");
        (0..throws).for_each(|_| player.click("Throw"));
        player
    });
    let mut played = windows.each_ref().map(Player::round_scores);
    drop(windows);
    let later = [(); 2].map(|()| {
        let player = Player::with_folder(Some(data.path()));
        player.continue_bunco("Continue");
        player
    });
    let mut resumed = later.each_ref().map(Player::round_scores);
    played.sort();
    resumed.sort();
    assert!(played[0] != played[1] && resumed == played, "{played:?} became {resumed:?}");
}

#[test]
fn the_first_release_s_game_is_listed_and_goes_on_and_save_as_copies_it() {
    let (data, own) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let old = include_str!("../../../tests/bunco/version-1.json");
    std::fs::write(data.path().join("bunco.json"), old).unwrap();
    let player = Player::with_folder(Some(data.path()));
    player.click("Saved games");
    assert!(player.sees("Ann, Bo and 美咲") && player.sees("Bunco, round 2 of 8"));
    player.continue_bunco("Continue game 1");
    assert!(player.bunco().get_show_throws() && !player.bunco().get_show_figures());
    player.click("Throw");
    let game = player.app.bunco.save().unwrap();
    assert_eq!(game.table.rolls().len(), 201);

    player.click("Save as");
    player.enter_path(&own.path().join("ours"));
    player.click("Save");
    player.wait_for(Screen::Bunco);
    drop(player);
    assert_eq!(files(data.path()).len(), 1);
    let other = Player::new();
    other.app.resume(crate::app::saves::open(None, &own.path().join("ours.tycoon")).unwrap());
    assert_eq!((other.app.screen(), other.app.bunco.save()), (Screen::Bunco, Some(game)));
}

#[test]
fn continue_and_save_as_mean_the_game_that_was_last_on_the_screen() {
    let (player, own) = (Player::after("players boot cat"), tempfile::tempdir().unwrap());
    player.app.go(Screen::Title);
    player.settle();
    two_sit_down(&player);
    player.click("Title screen");
    player.click("Continue");
    assert_eq!(player.app.screen(), Screen::Bunco);

    player.app.go(Screen::Table);
    player.app.go(Screen::SaveAs);
    player.settle();
    player.enter_path(&own.path().join("ours"));
    player.click("Save");
    player.wait_for(Screen::Table);
    let copy = crate::table::save::load(&own.path().join("ours.tycoon")).unwrap();
    assert_eq!(copy.table().game(), &player.game());
}

#[test]
fn the_set_up_offers_the_players_of_a_game_that_has_ended() {
    let data = tempfile::tempdir().unwrap();
    let first = Player::with_folder(Some(data.path()));
    two_sit_down(&first);
    first.click("Play game");
    first.click("Skip");
    drop(first);
    let second = Player::with_folder(Some(data.path()));
    second.click("Bunco");
    assert!(second.find("Continue").is_none());
    assert_eq!(second.bunco().get_names().row_count(), 2);
}

#[test]
fn a_damaged_save_is_listed_and_kept_and_a_failed_one_does_not_stop_play() {
    let folder = tempfile::tempdir().unwrap();
    let file = |name| folder.path().join(name);
    std::fs::write(file("bunco.json"), "{").unwrap();
    std::fs::write(file("saves"), "").unwrap();
    let player = Player::with_folder(Some(folder.path()));
    player.click("Saved games");
    assert!(player.sees("bunco.json: it is damaged"));
    player.press(Key::Escape);
    two_sit_down(&player);
    player.click("Throw");
    player.wait_until("a warning", || player.notice().starts_with("This game is not being saved"));
    player.click("Dismiss");
    player.press(" ");
    assert!(player.sees("No score") && player.notice().is_empty());
    assert_eq!(std::fs::read_to_string(file("bunco.json")).unwrap(), "{");
}

#[test]
fn leaving_stops_a_game_that_is_playing_itself() {
    let player = Player::new();
    two_sit_down(&player);
    player.click("Play game");
    player.press(Key::Escape);
    (0..300).for_each(|_| player.wait(Duration::from_secs(1)));
    player.click("Bunco");
    assert!(player.sees("Round 1 of 6") && player.find("Throw").is_some());
}

#[test]
fn gallery_of_ten_players_with_long_names() {
    for (score, cheer, sides, (width, height), text_size) in [
        (Score::BigBunco, BuncoCheer::Big, 6, (1280, 720), TextSize::Normal),
        (Score::LittleBunco, BuncoCheer::Little, 20, (1440, 900), TextSize::Normal),
        (Score::TwoOnTarget, BuncoCheer::None, 10, (1280, 720), TextSize::Largest),
    ] {
        let (player, _folder) = about_to_throw(score, sides);
        player.app.prefer(|preferences| preferences.text_size = text_size);
        player.resize(width, height);
        let shot = |name| player.shot(&format!("bunco-{sides}-sides-{name}"));
        player.click("Throw");
        player.settle();
        assert_eq!(player.bunco().get_cheer(), cheer);
        shot("throw");
        player.click("Play round");
        player.press("s");
        player.wait_until("the figures", || player.bunco().get_figures_due());
        shot("figures");
        player.click("New game");
        shot("setup");
        player.press(Key::Escape);
        shot("title");
        player.click("Saved games");
        shot("saves");
        player.continue_bunco("Continue game 1");
        player.click("Play game");
        player.click("Skip");
        player.wait(Duration::from_secs(2));
        assert!(player.sees("The final figures"));
        shot("podium");
    }
}
