//! The Machine view, as a student uses it.

use std::time::Duration;

use i_slint_backend_testing::{ElementHandle, ElementQuery};
use slint::platform::{Key, PointerEventButton};

use super::gallery::MIDGAME;
use super::harness::Player;
use crate::app::machine::open_scenario;
use crate::app::ui::{ChartAdapter, MachineAdapter, Screen};
use crate::edition::Edition;
use crate::notation::Scenario;
use crate::study::LESSONS;

impl Player {
    fn active_states(&self) -> String {
        self.app.ui::<ChartAdapter>().get_path().into()
    }

    /// Waits for the steps that are playing.
    fn watch(&self) {
        while self.app.ui::<MachineAdapter>().get_playing() {
            self.wait(Duration::from_millis(250));
        }
        self.settle();
    }

    fn state(&self, name: &str) -> ElementHandle {
        let label = format!("State {name}");
        let is_it = move |it: &ElementHandle| it.accessible_label().is_some_and(|own| own == label);
        let all = ElementQuery::from_root(&self.app.window);
        all.match_predicate(is_it).find_first().unwrap()
    }

    /// Draws the window at both of the usual sizes, if the pictures are to be kept.
    fn keep(&self, name: &str) {
        if std::env::var_os("TYCOON_SHOTS").is_some() {
            self.resize(1440, 900);
            self.shot(&format!("machine-{name}-large"));
            self.resize(1280, 720);
            self.shot(&format!("machine-{name}"));
        }
    }
}

fn in_the_library() -> Player {
    let player = Player::new();
    player.click("Statecharts");
    player
}

#[test]
fn a_student_goes_through_the_first_lesson_and_the_last() {
    let player = in_the_library();
    player.keep("library");
    for number in [1, LESSONS.len()] {
        let lesson = &LESSONS[number - 1];
        player.click(&format!("{number}. {}", lesson.title));
        for page in 0..lesson.pages.len() {
            if page == lesson.question.page {
                assert_eq!(player.why_not("Next").unwrap(), "Choose an answer first");
                player.keep(&format!("question-{number}"));
                player.click(&lesson.question.choices[0]);
                assert_eq!(player.sees("Right."), lesson.question.right == 0);
                player.watch();
                player.keep(&format!("answer-{number}"));
            } else {
                player.click(if page + 1 == lesson.pages.len() { "Go on" } else { "Next" });
                player.watch();
            }
        }
        if number == 1 {
            assert!(player.sees("Lesson 2: Guards"));
            player.click("Back");
        }
    }
    assert_eq!(player.app.screen(), Screen::Library);
}

#[test]
fn the_sandbox_takes_chosen_dice_a_stacked_card_and_an_illegal_action() {
    let player = in_the_library();
    player.click("Open the sandbox");
    player.click("Fire buy");
    assert!(player.sees("Refused: no property is on offer (BUY-1)"));
    player.keep("sandbox");
    player.click("Cards");
    player.click("You left your umbrella");
    player.keep("cards");
    for label in ["Act", "Die 1: 1", "Die 2: 1", "Single-step", "Fire roll 1 1"] {
        player.click(label);
    }
    let mut visited = Vec::new();
    for _ in 0..4 {
        visited.extend(player.active_states().rsplit(' ').next().map(str::to_owned));
        player.press(Key::RightArrow);
    }
    assert_eq!(visited, ["Moving", "Landing", "Drawing", "Moving"]);
    player.press(Key::End);
    let field = player.control("Type an action");
    field.mock_single_click(PointerEventButton::Left);
    field.set_accessible_value("spoon end");
    player.press(Key::Return);
    assert!(player.sees("it is another player's decision"));
    field.set_accessible_value("dance");
    player.press(Key::Return);
    assert!(player.sees("“dance” is no action"));
}

#[test]
fn a_state_or_an_arrow_shows_its_rules_and_source_and_a_scenario_that_gets_there() {
    let player = in_the_library();
    player.click("Open the sandbox");
    player.state("Rolling").mock_single_click(PointerEventButton::Left);
    player.settle();
    assert!(player.sees("fn rolling(") && player.sees("MOVE-3"));
    player.keep("inspector");
    player.click("Coverage");
    player.click("Playing → Over: time-up");
    assert!(player.sees("fn playing("));
    player.keep("arrow");
    player.click("Show me");
    player.watch();
    assert_eq!(player.active_states(), "Over");
    player.press(Key::Escape);
    assert!(player.sees("Sandbox: a copy"));
    player.click("Chart only");
    player.keep("alone");
    player.click("Whole chart");
    player.keep("whole");
    player.click("Fold Resolving");
    assert!(!player.sees("State Landing") && player.sees("State Billing"));
    player.keep("folded");
}

#[test]
fn a_scenario_is_ticked_off_on_the_board_and_a_failure_is_shown() {
    let player = in_the_library();
    let (folder, text) = (
        tempfile::tempdir().unwrap(),
        include_str!("../../../tests/scenarios/tied-auction.scenario"),
    );
    let open = |text: &str| {
        let file = folder.path().join("a.scenario");
        std::fs::write(&file, text).unwrap();
        open_scenario(&file, &Edition::standard()).map(|study| player.app.study(study.unwrap()))
    };
    assert!(open("players boot cat\nboot rol").unwrap_err().contains("a.scenario:2:"));
    player.click("Scenarios: Buying");
    player.click("Tied bidders bid once more");
    assert!(player.sees("0 of 8 checks so far"));
    player.click("Step forward");
    player.click("cat bid 120");
    assert!(player.sees("Bidding stores { Cat: £120; to ask: Boot }"));
    player.keep("scenario");
    player.click("Play");
    player.watch();
    assert!(player.sees("Passed: 8 checks"));
    open(&text.replace("cash 1379", "cash 1")).unwrap();
    player.settle();
    player.press(Key::End);
    assert!(player.sees("but found `boot cash 1379`"));
    player.keep("failure");
}

#[test]
fn the_chart_runs_beside_a_game_whose_history_can_be_scrubbed_and_exported_without_changing_it() {
    let folder = tempfile::tempdir().unwrap();
    let player = Player::with_folder(Some(folder.path()));
    player.sit_after(&MIDGAME.replace("computers goblet spoon", ""), &["Ada", "Max", "Ivy", "Rex"]);
    player.click("Statechart");
    assert_eq!(player.active_states(), "Playing › Turn › Rolling");
    player.keep("live-start");
    let mut shown = std::collections::BTreeSet::new();
    for _ in 0..12 {
        player.press(Key::Return);
        if player.decision().is_some() {
            let leaf = format!("{:?}", player.game().state().id());
            assert!(player.active_states().ends_with(&leaf));
            shown.insert(leaf);
        }
    }
    assert!(shown.len() > 1, "{shown:?}");
    player.keep("live");
    let game = player.game();
    player.click("Step through");
    player.keep("history");
    player.press(Key::Home);
    assert_eq!(player.active_states(), "Playing › Turn › Rolling");
    player.click("Sandbox");
    player.click("Fire retire");
    assert!(player.active_states().ends_with("Voting"));
    player.press(Key::Escape);
    player.press(Key::End);
    player.click("Coverage");
    player.keep("coverage");
    player.click("Export");
    player.keep("export");
    player.click("Save");
    let saved = Scenario::open(&folder.path().join("scenarios/turns-1.scenario")).unwrap();
    saved.run(Edition::standard()).unwrap();
    player.click("Dismiss");
    player.click("Back");
    assert_eq!((player.app.screen(), player.game()), (Screen::Table, game));
}

#[test]
fn a_game_of_bunco_is_stepped_through_on_its_own_chart() {
    let player = Player::new();
    for label in ["Bunco", "Remove player 4", "Remove player 3", "Start", "Play round"] {
        player.click(label);
    }
    player.wait_until("the round", || player.find("Skip").is_none());
    player.click("Statechart");
    assert_eq!(player.active_states(), "Playing › BetweenRounds");
    assert!(player.sees("wins the round") && player.find("Export").is_none());
    player.keep("bunco");
    player.click("Round 1");
    player.press(Key::RightArrow);
    assert_eq!(player.active_states(), "Playing › Round › Turn › Scoring");
    assert!(player.sees("Scoring stores { throw: ") && player.sees("Ada 1, Max 0"));
    player.click("Back");
    assert_eq!(player.app.screen(), Screen::Bunco);
}
