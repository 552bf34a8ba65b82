//! Set-up, settings, and what is kept of them.

use slint::platform::Key;
use slint::{Color, Model};

use super::harness::Player;
use crate::app::preferences::{Pace, Preferences, TextSize, Tip};
use crate::app::ui::{Screen, Theme};
use crate::game::{Bidders, Row, Seat, Token, Trading};
use crate::settings::Origin;

#[test]
fn a_game_can_be_set_up_and_begun_by_keyboard_alone() {
    let player = Player::new();
    player.press(Key::Tab);
    player.press(Key::Return);
    assert_eq!(player.app.screen(), Screen::Setup);
    player.press(Key::Return);
    player.press(Key::Return);
    assert!(player.sees("Kit threw"));
}

#[test]
fn every_option_can_be_chosen_by_keyboard_with_the_largest_text() {
    let player = Player::new();
    player.app.prefer(|preferences| preferences.text_size = TextSize::Largest);
    player.click("Set up a game");
    (0..2).for_each(|_| player.press_hastily(Key::Backtab));
    player.press(Key::Return);
    // That opened the single rules, which come after a name for them and a button to keep them.
    (0..2).for_each(|_| player.press_hastily(Key::Tab));
    for row in Row::ALL.iter().filter(|row| row.word != "rounds") {
        for value in row.values {
            player.press_hastily(Key::Tab);
            player.press(Key::Return);
            assert_eq!(row.setting_in(player.app.plan.borrow().options), row.setting(value.code));
            // Only what has been scrolled into view can be found.
            let button = player.control(&format!("{}: {}", row.title, value.title));
            assert_eq!(button.accessible_checked(), Some(true));
        }
    }
    player.shot("setup-single-rules");
}

#[test]
fn set_up_refuses_repeated_names_warns_of_endless_games_and_is_remembered() {
    let folder = tempfile::tempdir().unwrap();
    let player = Player::with_folder(Some(folder.path()));
    player.click("Set up a game");
    player.control("Seat 1 name").set_accessible_value(" ada ");
    assert_eq!(player.why_not("Start the game").unwrap(), "Two players are called Ada");
    player.control("Seat 1 name").set_accessible_value("Zoë");
    for button in ["Seat 1 token", "Add a player", "Rules: Watson's rules", "Length: Full game"] {
        player.click(button);
    }
    let forecast = || player.app.ui::<crate::app::ui::SetupAdapter>().get_forecast();
    player.wait_until("the forecast", || forecast().starts_with("Likely"));
    assert!(player.sees("Likely to last over 200 rounds"));
    player.click("Rounds: 25");
    player.wait_until("the forecast", || forecast().starts_with("Likely"));
    assert!(player.sees("its limit: 25 rounds"));
    player.click("Start the game");
    let game = player.game();
    assert_eq!(
        (game.view().token(Seat::First), game.view().token(Seat::Fourth)),
        (Token::Spoon, Token::Cat)
    );
    assert_eq!(
        (game.view().options().trading, game.view().options().bidders),
        (Trading::Off, Bidders::All)
    );
    player.click("Got it");
    assert!(player.find("Got it").is_none());
    drop(player);

    let again = Player::with_folder(Some(folder.path()));
    assert_eq!(again.app.plan.borrow().sitters.len(), 5);
    assert_eq!(again.app.plan.borrow().sitters[0].name, "Zoë");
    assert_eq!(again.app.plan.borrow().options.rounds.map(u32::from), Some(25));
    assert!(again.app.preferences.borrow().tips_dismissed.contains(&Tip::FirstLap));
}

#[test]
fn the_frozen_settings_open_whole() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(
        folder.path().join("settings.json"),
        include_str!("../../../tests/samples/settings-1.json"),
    )
    .unwrap();
    let (read, trouble) = Preferences::load(Some(folder.path()));
    assert_eq!(trouble, None);
    assert_eq!((read.pace, read.text_size), (Pace::Fast, TextSize::Large));
    assert!(read.reduced_motion && read.muted && read.brisk_turns);
    assert_eq!(read.tips_dismissed, [Tip::FirstLap, Tip::Jail].into());
    let plan = read.last_plan().unwrap();
    assert_eq!((plan.sitters[0].token, plan.sitters[1].brain.name()), (Token::Hatstand, "buyer"));
    assert_eq!(
        (plan.options.trading, plan.options.bidders, plan.options.rounds.map(u32::from)),
        (Trading::Cash, Bidders::Others, Some(25))
    );
    assert_eq!([&plan.sitters[0].name, &plan.sitters[1].name], ["Zoë", "Max"]);
    assert_eq!(
        [plan.time_limit, plan.turn_limit].map(|limit| limit.unwrap().as_secs()),
        [1800, 60]
    );
}

#[test]
fn settings_that_cannot_be_read_are_reported_and_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("settings.json");
    for (contents, cause) in
        [(r#"{"version": 99}"#, "newer version"), (r#"{"version": 1, "pace"#, "line 1")]
    {
        std::fs::write(&path, contents).unwrap();
        let player = Player::with_folder(Some(folder.path()));
        assert!(player.sees(cause));
        for button in ["Dismiss", "Settings", "Text size: Largest"] {
            player.click(button);
        }
        assert!(player.app.ui::<Theme>().get_text_scale() > 1.0);
        assert_eq!(std::fs::read_to_string(&path).unwrap(), contents);
    }
}

#[test]
fn two_windows_keep_each_others_changes() {
    let folder = tempfile::tempdir().unwrap();
    let [one, other] = [(); 2].map(|()| Player::with_folder(Some(folder.path())));
    let [ours, theirs] = ["ours", "theirs"].map(|name| Origin::Files(vec![name.into()]));
    one.app.prefer(|all| {
        (all.muted, all.tips_dismissed) = (true, [Tip::Jail].into());
        all.editions_opened = vec![ours.clone()];
    });
    other.app.prefer(|all| {
        (all.text_size, all.tips_dismissed) = (TextSize::Large, [Tip::Funds].into());
        all.editions_opened = vec![theirs.clone()];
    });
    one.app.prefer(|all| all.editions_opened.clear());
    let (read, _) = Preferences::load(Some(folder.path()));
    assert_eq!((read.muted, read.text_size), (true, TextSize::Large));
    assert_eq!(read.tips_dismissed, [Tip::Jail, Tip::Funds].into());
    assert_eq!(read.editions_opened, [theirs]);
}

#[test]
fn a_setting_that_could_not_be_stored_is_stored_as_the_window_closes() {
    let data = tempfile::tempdir().unwrap();
    let folder = data.path().join("data");
    std::fs::write(&folder, "").unwrap();
    let player = Player::with_folder(Some(&folder));
    player.app.prefer(|all| all.muted = true);
    assert!(player.notice().starts_with("The settings cannot be kept"));
    std::fs::remove_file(&folder).unwrap();
    player.app.wind_up();
    assert!(Preferences::load(Some(&folder)).0.muted);
}

/// The contrast of two colours, as WCAG 2 defines it.
fn contrast(one: Color, other: Color) -> f32 {
    let luminance = |colour: Color| {
        let linear = |channel: u8| match f32::from(channel) / 255.0 {
            low @ ..0.04045 => low / 12.92,
            high => ((high + 0.055) / 1.055).powf(2.4),
        };
        0.05 + 0.2126 * linear(colour.red())
            + 0.7152 * linear(colour.green())
            + 0.0722 * linear(colour.blue())
    };
    (luminance(one) / luminance(other)).max(luminance(other) / luminance(one))
}

#[test]
fn every_ink_has_enough_contrast_on_its_grounds() {
    let player = Player::new();
    let theme = player.app.ui::<Theme>();
    let squares = crate::app::board::bare_cells(crate::edition::Edition::standard().draft());
    let papers = [theme.get_white(), theme.get_cream(), theme.get_shell(), theme.get_sand()];
    let light: Vec<_> = papers.into_iter().chain(squares.iter().map(|cell| cell.paper)).collect();
    let dark = vec![theme.get_navy(), theme.get_panel(), theme.get_panel_light()];
    let coloured: Vec<_> =
        theme.get_token_colours().iter().chain(theme.get_deck_colours().iter()).collect();
    for (ink, grounds) in [
        (theme.get_navy(), [&light[..], &[theme.get_gold()]].concat()),
        (theme.get_muted_on_light(), light),
        (theme.get_white(), [dark.clone(), coloured.clone()].concat()),
        (theme.get_muted_on_dark(), dark),
        (theme.get_gold(), vec![theme.get_navy()]),
        (theme.get_cream(), theme.get_deck_colours().iter().collect()),
    ] {
        for ground in grounds {
            assert!(contrast(ink, ground) >= 4.5, "{ink} on {ground} is {}", contrast(ink, ground));
        }
    }
}
