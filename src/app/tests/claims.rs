//! The box in which an assessor asks about a claim.

use slint::platform::Key;

use super::harness::Player;
use crate::app::ui::{ClaimsAdapter, Screen};

#[test]
fn a_mistyped_claim_is_put_right_broken_and_shown_on_the_board() {
    let player = Player::new();
    player.click("Statecharts");
    player.click("Can it happen?");
    player.type_text("never boot cahs < 1400");
    player.press(Key::Return);
    assert!(player.sees("never boot »cahs« < 1400"));
    player.keep_both("claims-mistake");
    player.click("Check “never boot cash < 1400”");
    player.wait_until("an answer", || !player.app.ui::<ClaimsAdapter>().get_busy());
    player.keep_both("claims-broken");
    assert!(player.sees("Broken") && player.sees("A game of 1 action breaks it"));
    player.click("Show the game");
    assert_eq!(player.app.screen(), Screen::Machine);
    assert!(player.sees("boot roll"));
}

#[test]
fn a_search_that_is_stopped_is_unknown() {
    let player = Player::new();
    player.app.go(Screen::Claims);
    player.settle();
    player.type_text("never boot cash > 900000");
    player.press_hastily(Key::Return);
    player.click_hastily("Stop");
    player.wait_until("an answer", || !player.app.ui::<ClaimsAdapter>().get_busy());
    assert!(player.sees("Unknown") && player.sees("The search was stopped"));
}
