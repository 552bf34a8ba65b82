//! Bunco's states and transitions. The guards are worked out from the dice and the figures, not
//! by the machine's own functions, so that holding the machine against them means something.

use super::Trigger::{Continue, NextRound, Throw};
use crate::Rule::*;
use crate::bunco::Game;
use crate::bunco::machine::Input;
use crate::bunco::step::StateId::*;
use crate::chart::Spec;
use crate::chart::StateKind::{Automatic, Final, Super, Waiting};

pub(super) fn states(spec: &mut Spec<Game>) {
    spec.state(Playing, Super, None, "The game. It refuses whatever no inner state wanted.")
        .handled_by("playing");
    spec.state(Round, Super, Some(Playing), "A race to 21 points, with one number as its target.")
        .handled_by("round")
        .on_entry("clear the round scores", "open_round");
    spec.state(Turn, Super, Some(Round), "All of one player's throws.")
        .handled_by("turn")
        .on_entry("take the dice", "take_dice")
        .on_exit("pass the dice on", "pass_dice");
    spec.state(Rolling, Waiting, Some(Turn), "Waits for a throw.").handled_by("rolling");
    spec.state(Scoring, Automatic, Some(Turn), "Scores a throw, and sees if it earns another.")
        .handled_by("scoring")
        .stores("the throw")
        .on_entry("add the points", "add_points");
    spec.state(PassingDice, Automatic, Some(Round), "The moment between two turns.")
        .handled_by("passing_dice");
    spec.state(BetweenRounds, Waiting, Some(Playing), "Waits, with the round's scores on show.")
        .handled_by("between_rounds");
    spec.state(Over, Final, None, "Every round has been played.")
        .handled_by("over")
        .on_entry("announce the end", "close_game");
    spec.start_in(Rolling);
}

pub(super) fn transitions(spec: &mut Spec<Game>) {
    spec.on(Rolling, Throw, &[Bunco1]).when("fits the dice", fits_the_dice).to(Scoring);
    spec.on(Scoring, Continue, &[Bunco3, Bunco4])
        .when("on target, under 21", |game, _| is_on_target(game) && !has_21(game))
        .to(Rolling);
    spec.on(Scoring, Continue, &[Bunco5, Bunco6])
        .when("off target, under 21", |game, _| !is_on_target(game) && !has_21(game))
        .to(PassingDice);
    spec.on(PassingDice, Continue, &[Bunco5, Bunco6]).to(Rolling);
    spec.on(Round, Continue, &[Bunco7, Bunco8, Bunco9])
        .when("21, rounds to come", |game, _| has_21(game) && !is_last_round(game))
        .does("count the win")
        .to(BetweenRounds);
    spec.on(Round, Continue, &[Bunco2, Bunco7, Bunco10])
        .when("21, last round", |game, _| has_21(game) && is_last_round(game))
        .does("count the win")
        .to(Over);
    spec.on(BetweenRounds, NextRound, &[Bunco2, Bunco8]).does("next target").to(Rolling);
}

fn fits_the_dice(game: &Game, input: &Input) -> bool {
    let is_on_a_die = |face| game.sides().faces().any(|side| side == face);
    matches!(input, Input::Throw(throw) if throw.faces().into_iter().all(is_on_a_die))
}

fn is_on_target(game: &Game) -> bool {
    game.throw_being_scored().is_some_and(|throw| throw.faces().contains(&game.target()))
}

fn has_21(game: &Game) -> bool {
    game.figures().any(|(_, figures)| figures.round_score >= 21)
}

fn is_last_round(game: &Game) -> bool {
    game.sides().faces().last() == Some(game.target())
}
