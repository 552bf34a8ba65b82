//! Shortening a game that settles a claim, by leaving out runs of actions.
//!
//! A throw that is left out would shift every later landing. So each throw is remembered by where
//! it took the token, and is made again with whatever dice now lead there.

use super::question::{Question, Spot};
use super::{Stop, Way, moves};
use crate::dice::Throw;
use crate::edition::SquareId;
use crate::game::machine::Input;
use crate::game::{Action, Game};

/// Every run of up to this many actions is tried. Longer ones go by halves.
const SHORT_RUN: usize = 48;

/// An input, and where the token would first come to if it is a throw.
#[derive(Clone, Copy)]
struct Intent {
    input: Input,
    target: Option<SquareId>,
}

impl Intent {
    fn of(input: Input, game: &Game) -> Self {
        let view = game.view();
        let target = match input {
            Input::Act(seat, Action::Roll(throw)) => {
                Some(view.edition().ahead(view.location(seat), throw.total()).1)
            }
            _ => None,
        };
        Self { input, target }
    }

    /// The input with dice that reach its target, and are a double or not as they were if they can be.
    fn aimed(self, game: &Game) -> Input {
        let Input::Act(seat, Action::Roll(thrown)) = self.input else { return self.input };
        let roll = |throw| Input::Act(seat, Action::Roll(throw));
        let reaches = |&throw: &Throw| Self::of(roll(throw), game).target == self.target;
        if reaches(&thrown) {
            return self.input;
        }
        let throws = Throw::ALL.into_iter().filter(|&it| moves::is_typical(it)).filter(reaches);
        throws.min_by_key(|it| it.is_double() != thrown.is_double()).map_or(self.input, roll)
    }
}

impl Question {
    /// A game that settles the claim too, and from which no short run of actions can be left out.
    pub(super) fn shrink(&self, way: Way, stop: Stop<'_>) -> Way {
        let mut spot = self.begin(way.first.clone());
        let note = |&input: &Input| {
            let intent = Intent::of(input, &spot.game);
            self.play(&mut spot, input, ());
            intent
        };
        let mut intents: Vec<_> = way.inputs.iter().map(note).collect();
        loop {
            let before = intents.len();
            let halves = std::iter::successors(Some(before / 2), |run| Some(run / 2));
            for run in halves.take_while(|&run| run > SHORT_RUN).chain((1..=SHORT_RUN).rev()) {
                self.leave_out(run, &way.first, &mut intents, stop);
            }
            if intents.len() == before {
                break;
            }
        }
        let in_sheet_order = self.follow(self.begin(self.start.game.clone()), &intents, false);
        let (first, intents) = match in_sheet_order {
            Some(intents) => (self.start.game.clone(), intents),
            None => (way.first, intents),
        };
        Way { first, inputs: intents.iter().map(|intent| intent.input).collect() }
    }

    /// Leaves out each run of this length that is not needed.
    fn leave_out(&self, run: usize, first: &Game, intents: &mut Vec<Intent>, stop: Stop<'_>) {
        let (mut spot, mut kept) = (self.begin(first.clone()), 0);
        while kept + run < intents.len() && !stop.is_due() {
            let rest = &intents[kept + run..];
            match [true, false].into_iter().find_map(|aims| self.follow(spot.clone(), rest, aims)) {
                Some(rest) => drop(intents.splice(kept.., rest)),
                None => {
                    self.play(&mut spot, intents[kept].input, ());
                    kept += 1;
                }
            }
        }
    }

    /// Plays what is still legal of the intents, and gives that if it comes to settle the claim.
    fn follow(&self, mut spot: Spot, intents: &[Intent], aims: bool) -> Option<Vec<Intent>> {
        let mut played = Vec::new();
        for intent in intents {
            let input = if aims { intent.aimed(&spot.game) } else { intent.input };
            let intent = Intent::of(input, &spot.game);
            if self.play(&mut spot, input, ()) {
                played.push(intent);
                if self.is_settled_by(&spot) {
                    return Some(played);
                }
            }
        }
        None
    }
}
