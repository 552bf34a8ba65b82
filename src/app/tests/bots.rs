//! Outside bots in the window's seats.

use super::harness::Player;
use crate::app::ui::SetupAdapter;
use crate::game::Seat;

/// Starts a game in which the first seat is a bot.
fn start_with(command: &str) -> Player {
    let player = Player::new();
    player.click("Set up a game");
    player.click("Seat 1: Computer");
    let is_a_bot = |_| {
        player.click("Seat 1 level");
        player.find("Seat 1 command").is_some()
    };
    assert!((0..10).any(is_a_bot), "no level is a bot");
    assert!(player.why_not("Start the game").is_some_and(|why| why.contains("needs a command")));
    player.app.ui::<SetupAdapter>().invoke_name_bot(0, command.into());
    player.shot("setup-bot");
    player.click("Start the game");
    player
}

#[test]
fn a_bots_bad_answer_is_reported_and_the_game_goes_on() {
    let player =
        start_with("sh -c 'while read -r it; do case $it in *legal*) echo hm;; esac; done'");
    player.wait_until("a fault", || player.sees("it answered `hm`"));
    player.wait_until("the next turn", || player.game().view().turn() != Seat::First);
}

#[test]
fn a_bot_that_cannot_start_is_replaced_with_a_notice() {
    let player = start_with("./no-such-bot");
    assert!(player.sees("Buyer plays instead"));
    let session = player.app.session.borrow();
    assert_eq!(session.as_ref().unwrap().table.sitters()[0].brain.name(), "buyer");
}
