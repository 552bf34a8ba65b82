//! Looking back on a game with the coach.

use slint::Model;
use slint::platform::Key;

use super::harness::Player;
use crate::app::ui::{CoachAdapter, FormAdapter, Screen};
use crate::edition::SquareId;
use crate::game::Seat;

/// Ada is offered the last street of her group, with cash to spare.
const OFFERED: &str = "players boot cat
given boot lapped
given cat lapped
given boot owns 17 19
given cat owns 2 4 6
given cat cash 200
given boot at 15
boot roll 2 3
";

#[test]
fn a_blunder_is_found_and_the_game_goes_on_from_the_better_choice() {
    let home = tempfile::tempdir().unwrap();
    let player = Player::with_folder(Some(home.path()));
    player.sit_after(OFFERED, &["Ada", "Max"]);
    player.app.with_session(|session, _| {
        for action in ["decline", "bid 1", "pass"] {
            let seat = session.table.view().waiting().unwrap().seat;
            session.table.act(seat, action.parse().unwrap()).unwrap();
        }
    });
    let (penny_lane, blundered) = (SquareId::at(20).unwrap(), player.game());
    assert_eq!(blundered.view().owner(penny_lane), Some(Seat::Second));
    for label in ["Menu", "What if?", "Page: Review"] {
        player.click(label);
    }
    let adapter = player.app.ui::<CoachAdapter>();
    player.wait_until("the review", || adapter.get_progress() < 0.0);
    assert!(player.sees("Luck gave") && player.sees("completes the Orange group"));
    player.keep_both("coach-review");

    player.press(Key::Home);
    player.wait_until("the chances", || player.app.ui::<FormAdapter>().get_rows().row_count() > 2);
    assert!(player.sees("Ada to choose") && player.sees("Decline Penny Lane"));
    player.keep_both("coach-what-if");
    assert_eq!(player.game(), blundered);
    player.click("Buy Penny Lane: Play on");
    assert_eq!(player.app.screen(), Screen::Table);
    assert_eq!(player.game().view().owner(penny_lane), Some(Seat::First));
}
