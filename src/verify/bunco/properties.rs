//! What must be so of every move of Bunco, and what must happen in some. The rules are put in
//! other words here than in the machine, and use none of its scoring.

use super::big_bunco;
use crate::bunco::machine::Input;
use crate::bunco::{Face, Figures, Game, Phase, Throw};

/// One input that the machine took, run to completion.
pub(super) struct Move<'a> {
    pub before: &'a Game,
    pub input: Input,
    pub after: &'a Game,
}

#[derive(Clone, Copy)]
pub(super) struct Property {
    pub words: &'static str,
    pub holds: fn(&Move<'_>) -> bool,
}

const fn that(words: &'static str, holds: fn(&Move<'_>) -> bool) -> Property {
    Property { words, holds }
}

/// The thrower's figures after a throw, and whether they throw again.
pub(super) fn by_the_book(mut figures: Figures, throw: Throw, target: Face) -> (Figures, bool) {
    let faces = throw.faces();
    let (is_triple, is_on_target) = (faces == [faces[0]; 3], faces.contains(&target));
    let points = match (is_triple, is_on_target) {
        (true, true) => 5,
        (true, false) => 3,
        (false, _) => faces.iter().map(|&face| u16::from(face == target)).sum(),
    };
    figures.total += points;
    figures.round_score += points;
    figures.big_buncos += u16::from(points == 5);
    figures.little_buncos += u16::from(points == 3);
    figures.rounds_won += u16::from(figures.round_score >= 21);
    (figures, is_on_target && figures.round_score < 21)
}

impl Move<'_> {
    /// Whether it holds of a throw, given what the book says of it. It does of any other move.
    fn of_a_throw(&self, holds: impl Fn(Figures, bool) -> bool) -> bool {
        let Input::Throw(throw) = self.input else { return true };
        let figures = self.before.figures_of(self.before.thrower());
        let (figures, throws_again) = by_the_book(figures, throw, self.before.target());
        holds(figures, throws_again)
    }

    fn score_before(&self) -> u16 {
        self.before.figures_of(self.before.thrower()).round_score
    }

    /// The winner's score, if the move won a round.
    fn winning_score(&self) -> Option<u16> {
        let score = self.after.figures_of(self.before.thrower()).round_score;
        (self.after.phase() != Phase::Throwing).then_some(score)
    }

    fn seats(&self) -> usize {
        self.before.figures().count()
    }
}

pub(super) const ALWAYS: &[Property] = &[
    that("a throw changes the thrower's five figures as the rules say", |m| {
        m.of_a_throw(|figures, _| m.after.figures_of(m.before.thrower()) == figures)
    }),
    that("a throw changes no other player's figures, and not the target", |m| {
        let pairs = || m.before.figures().zip(m.after.figures());
        let are_kept = || pairs().all(|(old, new)| old == new || old.0 == m.before.thrower());
        m.of_a_throw(|_, _| are_kept() && m.after.target() == m.before.target())
    }),
    that(
        "the dice stay after a throw on target, unless it wins, and else go to the next seat",
        |m| {
            let next = |again: bool| (m.before.thrower().index() + usize::from(!again)) % m.seats();
            m.of_a_throw(|_, throws_again| m.after.thrower().index() == next(throws_again))
        },
    ),
    that("a round is over exactly when one player has 21 or more", |m| {
        let winners = m.after.figures().filter(|(_, figures)| figures.round_score >= 21).count();
        winners == usize::from(m.after.phase() != Phase::Throwing)
    }),
    that("the game is over exactly when the round of the highest face is", |m| {
        let is_last = m.after.target().get() == m.after.sides().get();
        (m.after.phase() == Phase::Over) == (is_last && m.winning_score().is_some())
    }),
    that(
        "a new round raises the target by one, clears the round scores and changes no more",
        |m| {
            let cleared =
                m.before.figures().map(|(seat, old)| (seat, Figures { round_score: 0, ..old }));
            m.input != Input::NextRound
                || (m.after.figures().eq(cleared)
                    && m.after.target().get() == m.before.target().get() + 1
                    && m.after.thrower() == m.before.thrower())
        },
    ),
];

pub(super) const PROGRESS: Property =
    that("from every state, five throws can end the round", |m| {
        let mut game = m.after.clone();
        (0..5).for_each(|_| drop(game.throw(big_bunco(game.target()))));
        game.phase() != Phase::Throwing
    });

pub(super) const SOMETIMES: &[Property] = &[
    that("the first seat wins a round", |m| {
        m.winning_score().is_some() && m.before.thrower().index() == 0
    }),
    that("the last seat wins a round", |m| {
        m.winning_score().is_some() && m.after.thrower().index() == 0
    }),
    that("a round is won with exactly 21", |m| m.winning_score() == Some(21)),
    that("a round is won with 25", |m| m.winning_score() == Some(25)),
    that("a Little Bunco wins a round", |m| m.winning_score() == Some(m.score_before() + 3)),
    that("every player has 20", |m| {
        m.after.figures().all(|(_, figures)| figures.round_score == 20)
    }),
];
