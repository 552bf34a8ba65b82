//! Each decision, by mouse and by keyboard.

use slint::platform::Key;

use super::harness::Player;
use crate::edition::{Edition, Money, SquareId};
use crate::game::{Buildings, Game, Seat};
use crate::notation::Scenario;

/// Two people who have lapped. Ada, the boot, has the brown streets; Max has a station.
const TWO: &str = "players boot cat
option trading cash
given boot lapped
given cat lapped
given boot owns 2 4
given cat owns 16
";

pub(super) fn after(script: &str) -> Game {
    format!("{TWO}{script}").parse::<Scenario>().unwrap().run(Edition::standard()).unwrap()
}

pub(super) fn table(script: &str) -> Player {
    Player::after(&format!("{TWO}{script}"))
}

pub(super) const OFFER: &str = "boot roll 2 3\n";
pub(super) const MANAGE: &str = "boot roll 4 6\n";
const JAIL: &str = "given boot holds pot-luck 16\ngiven boot at 28\nboot roll 1 2\n";
const CHOICE: &str =
    "given boot at 15\ngiven deck pot-luck 10\ngiven deck opportunity-knocks 12\nboot roll 1 2\n";
pub(super) const TRADE: &str = "boot roll 4 6\nboot trade cat 2 for 16\n";
pub(super) const DEBT: &str = "given boot cash 150\nboot roll 1 3\n";

/// A position, a button, its place in the order of focus, and the action that it stands for.
const ANSWERS: [(&str, &str, usize, &str); 12] = [
    (OFFER, "Buy for £200", 0, "boot buy"),
    (OFFER, "Auction it", 1, "boot decline"),
    ("boot roll 2 3\nboot decline\n", "Pass", 3, "cat pass"),
    (JAIL, "Use a card", 0, "boot use-card"),
    (JAIL, "Pay £50", 1, "boot pay"),
    (JAIL, "Stay two turns", 2, "boot stay"),
    (CHOICE, "Pay £10", 0, "boot pay"),
    (MANAGE, "End turn", 0, "boot end"),
    (TRADE, "Accept", 1, "cat accept"),
    (TRADE, "Reject", 2, "cat reject"),
    ("boot retire\n", "Agree", 1, "cat accept"),
    ("boot retire\n", "Refuse", 2, "cat reject"),
];

#[test]
fn each_button_takes_its_action_by_mouse_and_by_keyboard() {
    let player = Player::new();
    for (position, button, tabs, action) in ANSWERS {
        let expected = after(&format!("{position}{action}"));
        player.sit_after(&format!("{TWO}{position}"), &["Ada", "Max"]);
        player.click(button);
        assert_eq!(player.game(), expected, "clicking {button}");

        player.sit_after(&format!("{TWO}{position}"), &["Ada", "Max"]);
        (0..tabs).for_each(|_| player.press(Key::Tab));
        player.press(Key::Return);
        assert_eq!(player.game(), expected, "keying {button}");
    }
}

#[test]
fn a_persons_card_stays_until_it_is_dismissed() {
    let player = table(CHOICE);
    player.click("Take a card");
    player.wait(std::time::Duration::from_secs(60));
    assert!(player.decision().is_none());
    player.press(" ");
    assert!(player.find("Carry on").is_none() && player.decision().is_some());
}

#[test]
fn sealed_bids_leave_no_trace_until_they_are_opened() {
    let player = table("boot roll 2 3\nboot decline\n");
    assert!(player.decision().unwrap().masks_bid);
    player.type_text("9999\n");
    assert!(player.sees("A bid runs from £1 to the bidder's cash (AUCTION-2)"));
    player.type_text("£137\n");
    assert_eq!(player.decision().unwrap().who, "Ada");
    assert_eq!(player.control("Bid in pounds").accessible_value().unwrap(), "");
    assert!(!player.sees("137") && !player.moves().contains("137"));
    player.type_text("20");
    player.click("Seal the bid");
    assert!(
        player.sees("Max bid £137") && player.sees("Max won Brighton Station at auction for £137")
    );
}

#[test]
fn building_shows_its_cost_and_rent_and_can_be_undone() {
    let player = table(MANAGE);
    player.click("Build");
    assert_eq!(
        player.control("House: Crapper Street").accessible_description().unwrap(),
        "rent £10"
    );
    player.click("House: Crapper Street");
    assert_eq!(player.game(), after("boot roll 4 6\nboot build 2"));
    assert!(player.why_not("House: Crapper Street").unwrap().ends_with("(BUILD-3)"));
    assert!(player.why_not("Mortgage: Gangsters Paradise").unwrap().ends_with("(FUNDS-5)"));
    for button in [
        "Sell house: Crapper Street",
        "Mortgage: Crapper Street",
        "Redeem: Crapper Street",
        "Sell: Gangsters Paradise",
    ] {
        player.click(button);
    }
    assert_eq!(player.game(), after("boot roll 4 6\nboot sell 4"));
    (0..5).for_each(|_| player.click("Undo"));
    assert_eq!(player.game(), after(MANAGE));
    assert!(player.why_not("Undo").is_some() && !player.sees("built a house"));
}

#[test]
fn a_square_on_the_board_opens_its_deed_to_build_on() {
    let player = table(MANAGE);
    player.click("Square 4:");
    player.press(Key::Tab);
    player.press(Key::Return);
    assert_eq!(
        player.game().view().buildings(SquareId::at(4).unwrap()),
        Buildings::new(1).unwrap()
    );
    player.click("Square 16:");
    assert!(player.sees("Owned by Max") && player.find("Mortgage").is_none());
}

#[test]
fn a_debt_is_settled_in_one_click_or_by_choice() {
    let player = table(DEBT);
    assert!(player.sees("Still to raise") && player.sees("£50"));
    player.click("Do that, and pay");
    assert!(player.sees("Ada paid £200 for Income Tax"));

    player.sit_after(&format!("{TWO}{DEBT}"), &["Ada", "Max"]);
    player.click("Let me choose");
    player.click("Mortgage: Crapper Street");
    assert!(player.sees("£20 still to raise"));
    player.click("Sell: Gangsters Paradise");
    assert_eq!(player.game().view().cash(Seat::First), Money::new(40));
    assert!(player.find("End turn").is_some());
}

#[test]
fn a_trade_is_composed_by_picking_deeds() {
    let player = table(MANAGE);
    player.click("Trade");
    assert!(player.why_not("Make the offer").unwrap().ends_with("(TRADE-3)"));
    for control in ["Trade Crapper Street", "Trade Hove Station", "Ada gives cash"] {
        player.click(control);
    }
    player.type_text("1,000");
    assert!(player.sees("Worth £1,060") && player.sees("Worth £200"));
    player.click("Make the offer");
    assert_eq!(player.game(), after("boot roll 4 6\nboot trade cat 2,£1000 for 16"));
}

#[test]
fn retiring_asks_first() {
    let player = table("");
    for button in ["Menu", "Retire", "Keep playing"] {
        player.click(button);
    }
    assert_eq!(player.game(), after(""));
    for button in ["Menu", "Retire", "Yes, retire"] {
        player.click(button);
    }
    assert_eq!(player.game(), after("boot retire"));
}

#[test]
fn a_player_with_nothing_to_manage_is_not_asked_to_end() {
    let player = Player::after("players boot cat\nboot roll 4 6");
    assert_eq!(player.decision().unwrap().who, "Max");
    player.sit_after("players boot cat\nboot roll 5 5", &["Ada", "Max"]);
    assert_eq!(player.decision().unwrap().main.text, "Throw again");
}

#[test]
fn a_double_click_or_a_held_key_does_not_answer_the_next_question() {
    let player = table(MANAGE);
    player.click_hastily("End turn");
    player.click_hastily("Throw the dice");
    player.settle();
    player.hold(Key::Return);
    assert_eq!(player.game(), after("boot roll 4 6\nboot end"));
}

#[test]
fn a_hint_advises_and_does_not_act() {
    let player = table(MANAGE);
    player.click("Hint");
    player.wait_until("the hint", || player.sees("Hint: "));
    assert_eq!(player.game(), after(MANAGE));
}
