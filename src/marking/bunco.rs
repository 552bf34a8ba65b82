//! Bunco, for diagrams to be marked against.

use std::hash::Hash;

use super::playable::{Opening, Playable};
use crate::Rule;
use crate::bunco::machine::Input;
use crate::bunco::{Bunco, Game, Players, Refusal, Sides, Throw};

impl Playable for Bunco {
    const GAME: super::Game = super::Game::Bunco;
    const OPENINGS: &[Opening] = &[Opening { needs: "throw", script: "" }];
    const OPTIONAL: &[&str] = &[];
    const WAYS_ON: &[&str] = &["throw", "next-round"];

    fn words() -> Vec<String> {
        Self::WAYS_ON.iter().map(|&word| word.to_owned()).collect()
    }

    fn one_of_each(game: &Game) -> Vec<Input> {
        game.sides().throws().take(1).map(Input::Throw).chain([Input::NextRound]).collect()
    }

    fn variants(game: &Game, input: Input) -> Vec<Input> {
        let (hit, miss) = (game.target().get(), game.target().get() % 6 + 1);
        let throws = [[hit; 3], [hit, miss, miss], [miss; 3]].into_iter().filter_map(Throw::new);
        if input == Input::NextRound { vec![input] } else { throws.map(Input::Throw).collect() }
    }

    fn open(_: &str) -> Option<Game> {
        Some(Game::new(Players::new(["Ann", "Bo"]).ok()?.count(), Sides::SIX))
    }

    fn outline(game: &Game) -> impl Hash + use<> {
        let best = game.figures().map(|(_, has)| has.round_score).max();
        (game.target(), game.thrower(), best)
    }

    fn spell(_: &Game, input: Input) -> String {
        input.spelled().unwrap_or_default()
    }

    fn cite(refusal: Refusal) -> (Rule, String) {
        (refusal.rule(), refusal.to_string())
    }
}
