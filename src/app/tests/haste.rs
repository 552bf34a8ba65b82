//! A player in a hurry: nothing that was typed is lost or changed, and no slip of a key answers.

use std::time::Duration;

use slint::platform::Key;

use super::decisions::{DEBT, MANAGE, OFFER, TRADE, after, table};
use super::harness::Player;
use crate::app::preferences::Pace;
use crate::app::ui::{Drawer, Screen, Shell, TableAdapter};

const AUCTION: &str = "boot roll 2 3\nboot decline\n";

impl Player {
    /// Presses Enter so many times, with that many milliseconds after each.
    fn tap(&self, times: usize, gap: u64) {
        for _ in 0..times {
            self.press_hastily(Key::Return);
            self.look();
            self.wait(Duration::from_millis(gap));
        }
    }

    fn bid(&self) -> String {
        self.app.ui::<TableAdapter>().get_bid().into()
    }
}

#[test]
fn a_bid_keeps_its_caret_through_a_look_at_anything_else() {
    let player = table(AUCTION);
    player.type_text("1");
    player.click("Deeds");
    player.press(Key::Escape);
    player.type_text("3");
    player.press(Key::LeftArrow);
    player.choose_from_menu("Rules");
    player.press(Key::Escape);
    player.type_text("2\n");
    assert_eq!(player.game(), after(&format!("{AUCTION}cat bid 123")));
}

#[test]
fn a_refused_bid_is_replaced_by_the_next_however_it_was_sealed() {
    let player = table(AUCTION);
    player.type_text("9999\n");
    player.type_text("8888");
    assert_eq!(player.bid(), "8888");
    player.press(Key::Tab);
    player.click("Seal the bid");
    player.type_text("lots\n");
    player.type_text("40\n");
    assert_eq!(player.game(), after(&format!("{AUCTION}cat bid 40")));
}

#[test]
fn a_masked_bid_can_be_seen_for_a_moment_and_typed_on() {
    let player = table(AUCTION);
    player.type_text("12");
    player.press(Key::Tab);
    player.press(Key::Return);
    assert_eq!(player.control("Peek").accessible_checked(), Some(true));
    player.shot("bid-peek");
    player.wait(Duration::from_secs(2));
    assert_eq!(player.control("Peek").accessible_checked(), Some(false));
    player.type_text("5");
    assert_eq!(player.bid(), "125");
}

#[test]
fn half_a_bid_is_not_left_for_the_next_bidder() {
    let player = table(AUCTION);
    player.type_text("7");
    player.choose_from_menu("Hand Max to a computer");
    player.wait_until("Ada's bid", || player.decision().is_some_and(|card| card.who == "Ada"));
    assert_eq!(player.bid(), "");
}

#[test]
fn a_suggested_path_is_typed_after_and_a_refused_one_is_typed_over() {
    let player = table("");
    player.choose_from_menu("Save as");
    let path = || String::from(player.control("File path").accessible_value().unwrap());
    let suggested = path();
    player.type_text("/x");
    assert_eq!(path(), format!("{suggested}/x"));
    player.press(Key::Return);
    player.wait_until("the refusal", || player.sees("Cannot save"));
    player.type_text("y");
    assert_eq!(path(), "y");
}

#[test]
fn enter_alone_never_makes_a_costly_choice() {
    let short_of_the_price = "given boot cash 150\nboot roll 2 3\n";
    let short_of_the_fee = "given boot cash 10\ngiven boot at 28\nboot roll 1 2\n";
    for position in [TRADE, "boot retire\n", DEBT, short_of_the_price, short_of_the_fee] {
        let player = table(position);
        player.tap(3, 2_000);
        assert_eq!(player.game(), after(position));
        assert!(player.app.ui::<Shell>().get_tip().contains("Tab to your answer"));
        player.press(Key::Tab);
        player.press(Key::Return);
        assert_ne!(player.game(), after(position));
    }
}

#[test]
fn tapping_to_skip_never_answers_and_one_press_after_it_does() {
    for gap in [120, 400, 650] {
        let player = table(OFFER);
        player.app.preferences.borrow_mut().pace = Pace::Normal;
        player.press_hastily(Key::Return);
        let bought = after(&format!("{OFFER}boot buy"));
        player.tap(8, gap);
        assert_eq!(player.game(), bought, "there is room to build, so ending is a choice");
        player.settle();
        player.press(Key::Return);
        assert_eq!(player.game(), after(&format!("{OFFER}boot buy\nboot end")));
    }
}

#[test]
fn routine_turns_take_a_tap_each() {
    let player = Player::after("players boot cat");
    player.tap(2, 400);
    assert_eq!(player.moves().matches(" roll ").count(), 2, "{}", player.moves());
}

#[test]
fn tapping_does_not_dismiss_the_result() {
    let player = Player::after("players boot cat\noption rounds 1\nboot roll 4 6\nboot end");
    player.tap(12, 400);
    assert_eq!(player.app.screen(), Screen::Result);
}

#[test]
fn half_an_offer_is_kept_through_other_panels_and_a_rejection_until_the_turn_ends() {
    let player = table(MANAGE);
    for control in ["Trade", "Trade Crapper Street", "Trade Hove Station", "Ada gives cash"] {
        player.click(control);
    }
    player.type_text("25");
    for control in ["Square 16:", "Close", "Charts", "Close", "Trade"] {
        player.click(control);
    }
    assert_eq!(player.control("Ada gives cash").accessible_value().unwrap(), "25");
    for control in ["Make the offer", "Reject", "Trade", "Make the offer", "Reject"] {
        player.click(control);
    }
    let rejected = "boot trade cat 2,£25 for 16\ncat reject\n";
    assert_eq!(player.game(), after(&format!("{MANAGE}{rejected}{rejected}")));
    player.click("End turn");
    player.app.ui::<TableAdapter>().invoke_open(Drawer::Trade);
    player.settle();
    assert_eq!(player.control("Trade Crapper Street").accessible_checked(), Some(false));
}
