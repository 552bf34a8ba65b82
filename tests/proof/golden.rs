//! Whole games, pinned. Each snapshot is a scenario whose comments tell the story.

use std::sync::Arc;

use property_tycoon::agent::{Agent, Buyer};
use property_tycoon::dice::{Generator, Seed};
use property_tycoon::edition::Edition;
use property_tycoon::game::{Action, Ending, Game, Prompt, Setup};
use property_tycoon::verify::Playthrough;

use crate::{arbitrary, play};

/// Lets `buyer` play every seat to the end, with time called after that many actions.
fn story_of_buyers(game: Game, mut dice: Generator, time: usize, ending: Ending) -> String {
    let mut game = Playthrough::new(game);
    for count in 1..=time + 100 {
        let Some(waiting) = game.view().waiting() else { break };
        let action = match waiting.prompt {
            Prompt::Roll => Action::Roll(dice.throw()),
            _ => Buyer.decide(game.view(), waiting),
        };
        assert_eq!(game.act(waiting.seat, action), Ok(true));
        if count == time {
            assert_eq!(game.time_up(), Ok(true));
        }
    }
    assert_eq!(game.view().verdict().map(|verdict| verdict.ending), Some(ending));
    game.scenario().to_string()
}

#[test]
fn three_buyers_play_against_the_clock() {
    let mut dice = Generator::new(Seed(1));
    let game = Game::new(Edition::standard(), &Setup::computers(3), &mut dice).unwrap();
    insta::assert_snapshot!(story_of_buyers(game, dice, 150, Ending::Time));
}

#[test]
fn three_landlords_play_to_the_last() {
    let game = play(
        "players boot cat spoon; computers boot cat spoon; \
         given boot lapped; given boot cash 900; given boot owns 7 9 10 17 19 20; \
         given cat lapped; given cat cash 600; given cat owns 22 24 25; \
         given spoon lapped; given spoon cash 300; given spoon owns 6 16 13",
    );
    let dice = Generator::new(Seed(2));
    insta::assert_snapshot!(story_of_buyers(game, dice, 1000, Ending::LastPlayer));
}

#[test]
fn four_people_haggle_and_try_anything() {
    let edition: Arc<Edition> = Edition::standard();
    let mut game = arbitrary::open(edition, [2, 0b1111, 2, 0, 128, 3]);
    let mut chance = Generator::new(Seed(3));
    for _ in 0..250 {
        arbitrary::attempt(&mut game, [0; 4].map(|_| chance.below(256) as u8)).unwrap();
    }
    insta::assert_snapshot!(game.scenario());
}
