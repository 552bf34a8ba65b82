//! Every throw of every size of die against every target, each played on the real machine.

use rayon::iter::{IntoParallelIterator, ParallelIterator};

use super::properties::by_the_book;
use super::{big_bunco, new_game};
use crate::Rule;
use crate::bunco::{Game, Phase, Sides};
use crate::verify::evidence::Evidence;

/// The points that a throw can score, from a Big Bunco down.
const POINTS: [u16; 5] = [5, 3, 2, 1, 0];

/// How many of a round's throws score each of [`POINTS`].
type Counts = [u32; 5];

pub(super) fn evidence() -> Evidence {
    let title = "Every throw of every size of die scores as the rules say, against every target";
    let mut trial = Evidence::trial("bunco-every-throw", title, Rule::Bunco2);
    trial.rules.extend([Rule::Bunco3, Rule::Bunco4, Rule::Bunco5, Rule::Bunco6]);
    let sizes = Vec::from_iter(Sides::all()).into_par_iter();
    for (sides, counted) in sizes.map(|sides| (sides, count(sides))).collect::<Vec<_>>() {
        let throws = u32::from(sides.get()).pow(3);
        let tried = format!("{sides} sides: all {throws} throws, in each of {sides} rounds");
        match counted {
            Ok([big, little, two, one, none]) => {
                let result = format!(
                    "{big} Big Bunco, {little} Little, {two} score two, {one} score one and {none} nothing."
                );
                trial.record(tried, result, true);
            }
            Err(fault) => trial.record(tried, fault, false),
        }
    }
    trial
}

/// The counts that combinatorics gives, from the number of faces that are off target.
fn expected(sides: Sides) -> Counts {
    let off = u32::from(sides.get()) - 1;
    [1, off, 3 * off, 3 * off * off, off * off * off - off]
}

fn count(sides: Sides) -> Result<Counts, String> {
    let (mut game, mut counts) = (new_game(2, sides), Counts::default());
    for target in sides.faces() {
        counts = count_round(&game)?;
        if game.target() != target || counts != expected(sides) {
            return Err(format!(
                "round {target} has target {}, and counts {counts:?}",
                game.target()
            ));
        }
        for _ in 0..5 {
            game.throw(big_bunco(target)).map_err(|refusal| refusal.to_string())?;
        }
        // After the last round this is refused, and the phase shows it.
        let _ = game.next_round();
    }
    (game.phase() == Phase::Over).then_some(counts).ok_or_else(|| "the game goes on".to_owned())
}

fn count_round(opening: &Game) -> Result<Counts, String> {
    let (mut counts, seat, target) = (Counts::default(), opening.thrower(), opening.target());
    for throw in opening.sides().throws() {
        let mut game = opening.clone();
        game.throw(throw).map_err(|refusal| format!("{throw}: {refusal}"))?;
        let found = (game.figures_of(seat), game.thrower() == seat);
        if found != by_the_book(opening.figures_of(seat), throw, target) {
            return Err(format!("{throw} against {target} gives {found:?}"));
        }
        for (count, points) in counts.iter_mut().zip(POINTS) {
            *count += u32::from(found.0.round_score == points);
        }
    }
    Ok(counts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_216_throws_of_ordinary_dice() {
        assert_eq!(count(Sides::SIX), Ok([1, 5, 15, 75, 120]));
    }
}
