//! The table around the decisions: its pace, its clock and its seats.

use std::time::Duration;

use slint::Model;
use slint::platform::Key;

use super::harness::Player;
use crate::app::preferences::Pace;
use crate::app::ui::{Screen, TableAdapter};
use crate::edition::Edition;
use crate::game::{Control, Ending, Seat};
use crate::notation::Scenario;

fn set_up(buttons: &[&str]) -> Player {
    let player = Player::new();
    for button in ["Set up a game", "Remove seat 4", "Remove seat 3"]
        .iter()
        .chain(buttons)
        .chain(&["Start the game"])
    {
        player.click(button);
    }
    player
}

fn wait_seconds(player: &Player, seconds: u32) {
    (0..seconds).for_each(|_| player.wait(Duration::from_secs(1)));
}

fn moves_made(player: &Player) -> usize {
    player.app.session.borrow().as_ref().unwrap().table.history().entries().len()
}

#[test]
fn figures_change_when_the_money_arrives_and_a_key_skips_there() {
    let player = Player::after("players boot cat\ngiven boot lapped\nboot roll 2 3");
    player.app.preferences.borrow_mut().pace = Pace::Relaxed;
    let cash = || player.app.ui::<TableAdapter>().get_standings().row_data(0).unwrap().cash;
    player.click_hastily("Buy for");
    assert_eq!(
        (player.game().view().cash(Seat::First).pounds(), cash().as_str()),
        (1300, "£1,500")
    );
    player.press_hastily("x");
    assert_eq!(cash(), "£1,300");
    assert!(player.decision().is_some());
}

#[test]
fn the_clock_runs_pauses_and_calls_the_last_round() {
    let player = set_up(&["Seat 2: Person", "Length: 15 min"]);
    let clock = || player.app.ui::<TableAdapter>().get_clock();
    player.click("Throw the dice");
    player.click("Pause");
    let paused_at = clock();
    wait_seconds(&player, 5);
    assert!(paused_at.starts_with("14:5") && clock() == paused_at);
    player.click("Resume");
    wait_seconds(&player, 900);
    player.play_until_over();
    assert_eq!(player.game().view().verdict().unwrap().ending, Ending::Time);
    assert!(player.sees("when time was called, in round 1"));
}

#[test]
fn a_person_who_stalls_has_the_turn_taken_for_them() {
    let player = set_up(&["Seat 2: Person", "Time a turn: 30 s"]);
    wait_seconds(&player, 25);
    assert_eq!(moves_made(&player), 0);
    wait_seconds(&player, 10);
    assert_eq!(player.decision().unwrap().who, "Ada");
}

#[test]
fn computers_can_be_paused_stepped_and_relieved() {
    let player = Player::after("players boot cat\ncomputers cat");
    for button in ["Pause", "Menu", "Hand Ada to a computer"] {
        player.click(button);
    }
    let before = moves_made(&player);
    wait_seconds(&player, 3);
    assert_eq!(moves_made(&player), before);
    player.click("Step");
    player.wait_until("one move", || moves_made(&player) > before);
    assert_eq!(moves_made(&player), before + 1);
    player.press(Key::Escape);
    player.click("Hand Ada to a person");
    assert_eq!(player.game().view().control(Seat::First), Control::Person);
}

#[test]
fn when_the_last_person_leaves_the_game_can_be_finished_at_once() {
    let player = Player::after("players boot cat spoon\ncomputers cat spoon\noption rounds 12");
    for button in ["Menu", "Retire", "Yes, retire", "Finish at once"] {
        player.click(button);
    }
    player.wait_until("the result", || player.app.screen() == Screen::Result);
    assert!(player.sees("after 12 rounds"));
}

#[test]
fn the_people_can_agree_to_count_worth() {
    let player = Player::after("players boot cat\ngiven cat cash 1501");
    for button in ["Menu", "Stop and count worth", "Yes, after this round"] {
        player.click(button);
    }
    assert!(player.sees("Max wins!"));
}

#[test]
fn the_copied_moves_replay_and_give_away_no_undrawn_card() {
    let player = set_up(&["Seat 1: Computer", "Rounds: 10"]);
    player.wait_until("the result", || player.app.screen() == Screen::Result);
    let moves = player.moves();
    let replayed = moves.parse::<Scenario>().unwrap().run(Edition::standard()).unwrap();
    assert_eq!(replayed.snapshot().players, player.game().snapshot().players);
    let cards_given: usize = moves
        .lines()
        .filter(|line| line.starts_with("given deck"))
        .map(|line| line.split(' ').count() - 3)
        .sum();
    let session = player.app.session.borrow();
    let drawn = session
        .as_ref()
        .unwrap()
        .table
        .history()
        .sentences()
        .filter(|sentence| sentence.text.contains(" drew "))
        .count();
    assert_eq!(cards_given, drawn);
}
