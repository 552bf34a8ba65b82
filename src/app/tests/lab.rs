//! The Lab.

use slint::Model;

use super::harness::Player;
use crate::agent::AgentKind;
use crate::app::ui::{LabAdapter, Screen};
use crate::game::Bidders;
use crate::sim::Simulation;

fn four_buyers() -> Player {
    let player = Player::new();
    player.click("Lab");
    for seat in 1..=4 {
        while player.find(&format!("Agent {seat}: Buyer")).is_none() {
            player.click(&format!("Agent {seat}:"));
        }
    }
    player
}

#[test]
fn a_run_shows_the_simulators_figures_and_opens_a_game() {
    let player = four_buyers();
    assert!(player.sees("the exact odds") && player.why_not("Heat map: Returns").is_some());
    player.shot("lab-empty");
    player.click("Games: 100");
    player.click("Bidders: Only the others");
    player.click("Run");
    player.wait_until("the games", || !player.app.ui::<LabAdapter>().get_running());
    assert!(player.sees("bidders others; rounds 500; seed 1"));
    let mut simulation = Simulation { games: 100, ..Simulation::new([AgentKind::Buyer; 4]) };
    simulation.options.bidders = Bidders::Others;
    let report = simulation.run().unwrap();
    for agent in &report.agents {
        assert!(player.sees(&format!("Buyer: {:.1}% (", agent.score.share * 100.0)));
    }
    let jail = 100.0 * report.landings[10] as f64 / report.throws as f64;
    assert!(player.sees(&format!("{jail:.2}% of throws end here")));
    player.shot("lab-wins");

    player.click("Page: Is the board balanced?");
    player.click("Heat map: Returns");
    assert!(player.sees("Do games end? Often not.") && player.sees("more games to tell"));
    assert!(player.sees("of what was invested"));
    player.resize(1440, 900);
    player.shot("lab-balance");

    player.resize(1280, 720);
    player.click("Page: How long are games?");
    assert!(player.sees(&format!("limit: {}.0%", report.limited)));
    player.shot("lab-lengths");
    player.click("Game number");
    player.type_text("101\n");
    assert!(player.sees("numbered from 1 to 100"));
    player.click("The shortest");
    player.wait_until("the timeline", || player.app.screen() != Screen::Lab);
    assert!(player.sees("of seed 1"));
}

#[test]
fn a_long_run_leaves_the_window_free_and_can_be_cancelled() {
    let player = Player::new();
    player.click("Lab");
    player.click("Agent 5: nobody");
    player.click("Round limit: 50");
    player.click("Games: 100,000");
    player.click("Run");
    let adapter = player.app.ui::<LabAdapter>();
    player.wait_until("some games", || adapter.get_progress() > 0.0003);
    assert_eq!(adapter.get_shares().row_count(), 5);
    player.shot("lab-running");
    player.click("Page: Is the board balanced?");
    player.click("Cancel");
    assert!(player.sees("Cancelled after") && player.sees("Are the seats fair?"));
    player.shot("lab-cancelled");
}
