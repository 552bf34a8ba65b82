//! A whole game, from the title screen to the result, by clicking.

use slint::Model;

use super::harness::Player;
use crate::app::ui::{ResultAdapter, Screen};

#[test]
fn a_whole_game_is_played_to_the_result_by_clicking() {
    let player = Player::new();
    for label in [
        "Set up a game",
        "Remove seat 4",
        "Seat 2: Person",
        "Rules: Watson's rules",
        "Length: Full game",
        "Rounds: 25",
        "Start the game",
    ] {
        player.click(label);
    }
    let clicked = player.play_until_over();
    for expected in ["Throw the dice", "Throw again", "Buy for", "End turn", "Carry on"] {
        assert!(
            clicked.iter().any(|label| label.starts_with(expected)),
            "{expected} never came up"
        );
    }
    let game = player.game();
    let winner = game.view().verdict().unwrap().winners.iter().next().unwrap();
    assert!(player.sees(&format!("{} wins!", ["Kit", "Ada", "Max"][winner.index()])));
    let top = player.app.ui::<ResultAdapter>().get_rows().row_data(0).unwrap();
    assert_eq!(top.cells.row_data(4).unwrap(), game.view().worth(winner).total().to_string());

    player.click("Ask the coach");
    assert!(player.sees("The coach") && player.find("Player 1: Kit").is_some());
    player.click("Back");
    player.click("Rematch");
    assert_eq!(
        (player.app.screen(), player.game().view().round().map(u32::from)),
        (Screen::Table, Some(1))
    );
}
