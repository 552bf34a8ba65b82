//! The worst case for room: 1280×720, the largest text, six players, and long names and sums.

use i_slint_backend_testing::{AccessibleRole, ElementHandle, ElementQuery};
use slint::platform::Key;

use super::harness::Player;
use crate::app::preferences::{Pace, TextSize};
use crate::app::ui::Screen;

const TOKENS: [&str; 6] = ["boot", "smartphone", "goblet", "hatstand", "cat", "spoon"];
const NAMES: [&str; 6] = [
    "Wilhelmina Moo",
    "Maximilian Jnr",
    "Bartholomew Wm",
    "Zoë Montgomery",
    "Ελένη",
    "Mohammed Hamza",
];

fn crowded(player: &Player, then: &str) {
    let givens = TOKENS.map(|it| format!("given {it} lapped\ngiven {it} cash 9876543\n")).concat();
    let script = format!(
        "players {}\noption trading cash\n{givens}given parking 1234567
given boot owns 2 4 6 7 9 10 12 13 14 15\ngiven smartphone owns 17 19 20 22 24 25 26
given goblet owns 27\ngiven hatstand owns 28\ngiven cat owns 29\ngiven spoon owns 30\n{then}",
        TOKENS.join(" ")
    );
    player.app.prefer(|preferences| preferences.text_size = TextSize::Largest);
    player.sit_after(&script, &NAMES);
}

/// Where something is: left, top, right and bottom.
fn edges(element: &ElementHandle) -> [f32; 4] {
    let (at, size) = (element.absolute_position(), element.size());
    [at.x, at.y, at.x + size.width, at.y + size.height]
}

fn overlap(one: [f32; 4], other: [f32; 4]) -> bool {
    (0..2).all(|axis| one[axis].max(other[axis]) + 1.0 < one[axis + 2].min(other[axis + 2]))
}

impl Player {
    /// Drawing is slow and these tests only measure, so it is done only for somebody to look at.
    fn picture(&self, name: &str) {
        if std::env::var_os("TYCOON_SHOTS").is_some() {
            self.shot(&format!("room-{name}"));
        }
    }

    /// Checks that no words or controls inside the board lie on any others.
    /// What is cut off by scrolling lies on what follows it, so that is found too.
    fn assert_clear(&self, name: &str, needed: &[&str]) {
        self.picture(name);
        let is_read = |element: &ElementHandle| {
            use AccessibleRole::{Button, Text, TextInput};
            let [left, top, right, bottom] = edges(element);
            matches!(element.accessible_role(), Some(Button | Text | TextInput))
                && (left > 92.0 && top > 72.0 && right < 851.0 && bottom < 647.0)
        };
        let query = ElementQuery::from_root(&self.app.window);
        let read: Vec<_> = (query.match_predicate(is_read).find_all().iter())
            .map(|element| (element.accessible_label().unwrap_or_default(), edges(element)))
            // A deck's name is scenery.
            .filter(|(label, _)| !["Pot Luck", "Opportunity Knocks"].contains(&label.as_str()))
            .collect();
        for words in needed.iter().chain(&["'s turn"]) {
            assert!(read.iter().any(|(label, _)| label.contains(words)), "{name}: no `{words}`");
        }
        for (place, one) in read.iter().enumerate() {
            let other = read[..place].iter().find(|other| *other != one && overlap(one.1, other.1));
            assert!(other.is_none(), "{name}: {one:?} lies on {other:?}");
        }
    }

    fn ask_for_a_hint(&self) {
        self.click("Hint");
        self.wait_until("the hint", || self.sees("Hint: "));
    }
}

#[test]
fn no_question_is_covered_or_cut_with_a_hint_or_without() {
    let player = Player::new();
    let landing = "given boot at 30\nboot roll 1 2\n";
    let tie = "boot decline\nsmartphone bid 1000000\ngoblet bid 1000000\nhatstand pass\ncat pass\nspoon pass\nboot pass";
    for (name, script, needed) in [
        ("offer", landing.to_owned(), "Each building"),
        ("bid", format!("{landing}boot decline"), "from £1 to"),
        ("tie", format!("{landing}{tie}"), "from £1,000,000 to"),
        ("debt", "given boot cash 1\ngiven boot at 36\nboot roll 1 2".to_owned(), "Suggested"),
        ("jail", "given boot at 28\nboot roll 1 2".to_owned(), "this turn is over"),
        (
            "choice",
            "given boot at 15\ngiven deck pot-luck 10\nboot roll 1 2".to_owned(),
            "Take a card",
        ),
        ("manage", "boot roll 4 6".to_owned(), "room to build"),
        (
            "trade",
            "boot roll 4 6\nboot trade smartphone 2,4,6,7,£1000000 for 17,19,20,22".to_owned(),
            "whole",
        ),
    ] {
        crowded(&player, &script);
        player.assert_clear(name, &[needed]);
        player.ask_for_a_hint();
        player.assert_clear(&format!("{name}-hint"), &[needed, "Hint: "]);
    }
    crowded(&player, &format!("{landing}boot decline"));
    player.type_text("99999999\n");
    player.assert_clear("bid-refused", &["from £1 to", "AUCTION-2", "Each building"]);
    player.app.notify("This game is not being saved. Cannot save to /home/ada/.local/share/propertytycoon/saves: the disk is full. Play on, and use Save as to keep it.");
    player.settle();
    player.assert_clear("notice", &["from £1 to"]);
}

#[test]
fn every_panel_and_screen_keeps_its_controls_in_the_window() {
    let player = Player::new();
    let look = |name: &str| {
        player.picture(name);
        for control in player.controls() {
            let [left, top, right, bottom] = edges(&control);
            let is_inside = left.min(top) >= 0.0 && right <= 1280.0 && bottom <= 720.0;
            assert!(is_inside, "{name}: {:?}", control.accessible_label());
        }
    };
    crowded(&player, "boot roll 4 6");
    for panel in ["Build", "Trade", "Deeds", "Charts", "Menu", "Square 4:"] {
        player.click(panel);
        look(panel.trim_end_matches(" 4:"));
        player.press(Key::Escape);
    }
    let bids = TOKENS[1..].iter().zip(1..).map(|(it, sum)| format!("{it} bid {sum}000000\n"));
    crowded(
        &player,
        &format!("given boot at 30\nboot roll 1 2\nboot decline\n{}", String::from_iter(bids)),
    );
    player.app.preferences.borrow_mut().pace = Pace::Normal;
    player.click("Pass");
    look("bids");
    player.app.preferences.borrow_mut().pace = Pace::Instant;
    crowded(&player, "time-up");
    player.wait(std::time::Duration::from_secs(3));
    assert_eq!(player.app.screen(), Screen::Result);
    look("result");
    *player.app.plan.borrow_mut() = player.app.session.borrow().as_ref().unwrap().plan.clone();
    use Screen::*;
    for screen in
        [Setup, Title, Saves, SaveAs, Rules, Settings, About, Editions, Lab, Library, Bunco]
    {
        player.app.go(screen);
        player.settle();
        look(&format!("{screen:?}"));
    }
}
