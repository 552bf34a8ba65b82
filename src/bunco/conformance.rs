//! Bunco's chart held against the real machine.

use statechart::{Coverage, Statechart};

use super::machine::Input;
use super::{Bunco, Game, Phase, PlayerCount, Sides, Throw};
use crate::dice::{Generator, Seed};

#[test]
fn every_input_is_a_declared_transition_or_a_refusal_and_every_transition_is_taken() {
    let (mut generator, mut taken) = (Generator::new(Seed(1)), Coverage::default());
    let [fits, too_high] = [[1, 2, 3], [1, 1, 26]].map(|it| Input::Throw(Throw::new(it).unwrap()));
    for (players, sides) in (2..=10).zip(Sides::all()) {
        let mut game = Game::new(players.try_into().unwrap(), sides);
        loop {
            for input in [fits, too_high, Input::NextRound, Input::Continue] {
                let mut tried = game.clone();
                let step = Bunco::step(&mut tried, input);
                let transition = step.taken.clone().unwrap();
                assert_eq!(transition.is_none(), step.refusal.is_some(), "{step}");
                assert!(transition.is_some() || (&tried, step.events().count()) == (&game, 0));
                taken.extend(transition);
            }
            let input = match (Bunco::completion(&game), game.phase()) {
                (Some(automatic), _) => automatic,
                (None, Phase::Throwing) => Input::Throw(sides.throw(&mut generator)),
                (None, Phase::BetweenRounds) => Input::NextRound,
                (None, Phase::Over) => break,
            };
            Bunco::step(&mut game, input);
        }
    }
    assert_eq!(taken.missing(Bunco::chart()), [""; 0]);
}

#[test]
fn a_win_rises_to_the_round_and_is_counted_before_the_dice_are_passed_on() {
    let mut game = Game::new(PlayerCount::FEWEST, Sides::SIX);
    let big_bunco = Input::Throw(Throw::new([1, 1, 1]).unwrap());
    let steps: Vec<_> = (0..5).flat_map(|_| Bunco::steps(&mut game, big_bunco)).collect();
    let story = steps[9].tell("automatic", |event| Some(format!("{event:?}")), |_| unreachable!());
    assert_eq!(
        story.iter().map(|remark| remark.text.as_str()).collect::<Vec<_>>(),
        [
            "automatic [rounds to come]",
            "bubbles up Scoring → Turn → Round, which handles it",
            "effect / count the win",
            "RoundWon(Seat(0))",
            "exit Scoring, exit Turn / pass the dice on",
            "TurnEnded(Seat(0))",
            "exit Round, enter BetweenRounds",
        ]
    );
}
