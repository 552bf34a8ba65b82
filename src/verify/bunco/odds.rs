//! The exact chance that whoever opens a round wins it, worked out from the real machine.
//!
//! A throw changes nobody's score but the thrower's, so the number of turns that each player
//! needs to reach 21 is independent of the others'. The opener wins unless somebody needs fewer.

use super::{dice, new_game};
use crate::Rule;
use crate::bunco::{Phase, Seat, Sides, WINNING_SCORE};
use crate::verify::evidence::Evidence;

/// The known figures, for six sides: the number of players, and the opener's chance.
const KNOWN: [(usize, &str); 3] = [(2, "52.028%"), (4, "27.088%"), (10, "11.447%")];
const SCORES: usize = WINNING_SCORE as usize;
/// The chance of needing more turns than this is under 10⁻³⁰.
const TURNS: usize = 400;

pub(super) fn evidence() -> Evidence {
    let title = "Whoever opens a round wins it exactly as often as the rules imply";
    let mut trial = Evidence::trial("bunco-opener", title, Rule::Bunco7);
    for (players, known) in KNOWN {
        let found = format!("{:.3}%", 100.0 * opener_wins(players));
        trial.record(
            format!("{players} players, six sides: expect {known}"),
            &found,
            found == known,
        );
    }
    trial
}

/// Where a throw leaves its thrower.
#[derive(Clone, Copy)]
enum Then {
    Wins,
    ThrowsAgain(usize),
    Passes(usize),
}

/// What the machine makes of each of the 216 throws, from each round score.
fn moves(players: usize) -> [Vec<Then>; SCORES] {
    let mut game = new_game(players, Sides::SIX);
    std::array::from_fn(|_| {
        let moves = Sides::SIX.throws().map(|throw| {
            let mut game = game.clone();
            // A refusal would leave the score as it was, and the figures would show it.
            let _ = game.throw(throw);
            let score = game.figures_of(Seat::FIRST).round_score.into();
            match game.phase() {
                Phase::Throwing if game.thrower() == Seat::FIRST => Then::ThrowsAgain(score),
                Phase::Throwing => Then::Passes(score),
                _ => Then::Wins,
            }
        });
        let moves = moves.collect();
        let _ = game.throw(dice([1, 2, 3]));
        moves
    })
}

fn opener_wins(players: usize) -> f64 {
    let moves = moves(players);
    // The chance that one player begins a turn with each score.
    let mut holding = [0.0; SCORES];
    holding[0] = 1.0;
    let mut chance = 0.0;
    for _ in 0..TURNS {
        let others_have_not_won = holding.iter().sum::<f64>().powi(players as i32 - 1);
        let mut passed = [0.0; SCORES];
        // Another throw comes only with a higher score, so one pass upward plays a whole turn.
        for (score, moves) in moves.iter().enumerate() {
            let each = holding[score] / moves.len() as f64;
            for &then in moves {
                match then {
                    Then::Wins => chance += each * others_have_not_won,
                    Then::ThrowsAgain(score) => holding.get_mut(score).map_or((), |p| *p += each),
                    Then::Passes(score) => passed.get_mut(score).map_or((), |p| *p += each),
                }
            }
        }
        holding = passed;
    }
    chance
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bunco::Category;
    use crate::dice::{Generator, Seed};

    #[test]
    fn the_exact_chances_are_the_known_ones() {
        let evidence = evidence();
        assert_eq!((evidence.failure, evidence.steps.len()), (None, 3));
    }

    #[test]
    fn rounds_played_with_real_dice_agree() {
        const ROUNDS: usize = 12_000;
        let mut generator = Generator::new(Seed(1));
        let won = (0..ROUNDS).filter(|_| {
            let mut game = new_game(4, Sides::SIX);
            while game.throw(Sides::SIX.throw(&mut generator)).is_ok() {}
            game.leaders(Category::RoundsWon) == [Seat::FIRST]
        });
        // Three standard errors, which leaves out the 25% of a round with no advantage.
        let share = won.count() as f64 / ROUNDS as f64;
        assert!((share - opener_wins(4)).abs() < 0.012, "{share}");
    }
}
