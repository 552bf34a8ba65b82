//! Every screen, drawn. `TYCOON_SHOTS=FOLDER cargo test --lib gallery` keeps the pictures.

use std::time::Duration;

use slint::platform::Key;

use super::harness::Player;
use crate::app::preferences::Pace;
use crate::app::ui::Screen;

/// Four players, well into a game. The boot is on square 15, to throw.
pub(super) const MIDGAME: &str = "players boot cat goblet spoon
computers goblet spoon
option trading cash
given boot lapped
given cat lapped
given goblet lapped
given spoon lapped
given boot owns 17 19 20 24 6 13 2
given cat owns 7 9 10 16 4 40
given goblet owns 32 33 38 29
given spoon owns 12 14 26 27 28
given square 17 houses 2
given square 19 houses 2
given square 20 houses 3
given square 7 hotel
given square 9 houses 4
given square 10 houses 4
given square 38 mortgaged
given square 2 mortgaged
given boot at 15
given cat at 9
given goblet jailed 1
given spoon at 36
given boot cash 840
given cat cash 1215
given goblet cash 310
given spoon cash 655
given spoon holds pot-luck 16
given parking 135
";

fn midgame(then: &str) -> Player {
    Player::after(&format!("{MIDGAME}{then}"))
}

#[test]
fn the_screens_around_the_game() {
    let player = Player::new();
    player.shot("title");
    for (button, screen, name) in [
        ("Rules", Screen::Rules, "rules"),
        ("Settings", Screen::Settings, "settings"),
        ("About", Screen::About, "about"),
        ("Set up a game", Screen::Setup, "setup"),
    ] {
        player.click(button);
        assert_eq!(player.app.screen(), screen);
        player.shot(name);
        player.press(Key::Escape);
        assert_eq!(player.app.screen(), Screen::Title);
    }
    player.click("Quick start");
    player.shot("first-throw");
}

#[test]
fn text_with_no_font_of_its_own_needs_none_from_the_system() {
    let _player = Player::new();
    let mut fonts = slint::fontique_011::shared_collection();
    let first =
        fonts.generic_families(slint::fontique_011::fontique::GenericFamily::SansSerif).next();
    assert_eq!(first.and_then(|family| fonts.family_name(family)), Some("Lato"));
}

#[test]
fn the_decisions() {
    let player = midgame("boot roll 3 4");
    player.shot("offer");
    player.resize(1440, 900);
    player.shot("offer-1440");
    player.resize(1280, 720);
    player.click("Auction it");
    player.type_text("120");
    player.shot("bid");
    for (script, button, name) in [
        ("given boot at 4\ngiven boot cash 60\nboot roll 1 2", "Let me choose", "debt"),
        ("given boot at 28\nboot roll 1 2", "Stay two turns", "jail"),
        ("given deck pot-luck 10\nboot roll 1 2", "Take a card", "choice"),
        ("boot roll 1 3\nboot trade cat 2,£100 for 4", "Accept", "trade-answer"),
        ("boot retire", "Agree", "vote"),
    ] {
        let player = midgame(script);
        assert!(player.find(button).is_some(), "{name}");
        player.shot(name);
    }
}

#[test]
fn the_drawers() {
    let player = midgame("boot roll 1 3");
    player.shot("manage");
    for (buttons, words, name) in [
        (&["Build"][..], "Ada's properties", "estate"),
        (&["Square 20:"], "Title deed", "deed"),
        (&["Deeds"], "Who owns what", "register"),
        (&["Trade", "Trade Crapper Street", "Trade Gangsters Paradise"], "Offer a trade", "trade"),
        (&["Menu"], "Whole log", "menu"),
    ] {
        buttons.iter().for_each(|button| player.click(button));
        assert!(player.sees(words), "{name}");
        player.shot(name);
        player.press(Key::Escape);
    }
}

#[test]
fn the_moments() {
    let player = midgame("given deck pot-luck 10\ngiven deck opportunity-knocks 9\nboot roll 1 2");
    player.click("Take a card");
    player.shot("card");
    player.app.preferences.borrow_mut().pace = Pace::Normal;
    player.click_hastily("Carry on");
    for _ in 0..3 {
        player.sees("£");
        player.wait(Duration::from_millis(130));
    }
    player.shot("money");

    let player = midgame("boot roll 3 4\nboot decline\ncat bid 150\ngoblet pass\nspoon bid 220");
    player.app.preferences.borrow_mut().pace = Pace::Normal;
    player.click("Pass");
    player.shot("bids");
}

#[test]
fn a_long_game_and_its_result() {
    let player = Player::new();
    for label in ["Set up a game", "Seat 1: Computer", "Rounds: 50", "Start the game"] {
        player.click_hastily(label);
        player.settle();
    }
    player.wait_until("the result", || player.app.screen() == Screen::Result);
    player.wait(Duration::from_secs(3));
    player.shot("result");
    player.click("See the board");
    player.shot("game-over");
    player.click("Charts");
    player.shot("charts");
    player.click("Menu");
    player.click("Whole log");
    player.shot("log");
}
