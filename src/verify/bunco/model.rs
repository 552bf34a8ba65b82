//! Every position of a round, or of a game, played on the real machine.
//!
//! Two positions count as one state if they differ only in totals and counts. Those have no say
//! in what happens next, and each move is checked to change them as it should.

use std::collections::BTreeSet;
use std::hash::{Hash, Hasher};
use std::ops::AddAssign;

use super::properties::{ALWAYS, Move, PROGRESS, Property, SOMETIMES};
use super::{dice, new_game};
use crate::bunco::Bunco;
use crate::bunco::machine::Input;
use crate::bunco::{Game, Phase, Sides, Throw};
use crate::check::breadth::{End, Search, Space};
use crate::verify::model::{Checkable, Checked, Depth, Finding, Kind, Pulse};
use statechart::{Coverage, Statechart};

const FOLLOWS_THE_CHART: &str = "every step is the one that the chart declares";
const REFUSES_CLEANLY: &str =
    "an input is refused exactly when it is out of place, and then changes nothing";

/// A game with six-sided dice, and how much of it is explored.
#[derive(Clone, Copy)]
pub(super) struct Model {
    name: &'static str,
    concern: &'static str,
    depth: Depth,
    players: usize,
    /// The last round that is played.
    rounds: u8,
    /// Whether all 216 throws are tried, or one of each kind.
    tries_every_throw: bool,
    always: &'static [Property],
}

const ROUND: Model = Model {
    name: "bunco-round",
    concern: "A round for two, with every throw tried at every score.",
    depth: Depth::Ordinary,
    players: 2,
    rounds: 1,
    tries_every_throw: true,
    always: ALWAYS,
};

pub(super) const MODELS: &[Model] = &[
    ROUND,
    Model {
        name: "bunco-game",
        concern: "A whole game for two.",
        rounds: 6,
        tries_every_throw: false,
        ..ROUND
    },
    Model {
        name: "bunco-round-of-three",
        concern: "A round for three, in which the next seat is not the only other one.",
        players: 3,
        tries_every_throw: false,
        ..ROUND
    },
];

#[derive(Clone)]
pub(super) struct Node(Game);

impl Hash for Node {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.0.state.id(), self.0.target(), self.0.thrower()).hash(hasher);
        self.0.figures().for_each(|(_, figures)| figures.round_score.hash(hasher));
    }
}

/// What the search has seen that belongs to its moves and not to its states.
#[derive(Default)]
pub(super) struct Tally {
    moves: usize,
    cuts: usize,
    coverage: Coverage,
    happened: BTreeSet<&'static str>,
}

impl AddAssign for Tally {
    fn add_assign(&mut self, more: Self) {
        self.moves += more.moves;
        self.cuts += more.cuts;
        self.coverage.extend(more.coverage.iter());
        self.happened.extend(more.happened);
    }
}

impl Space for Model {
    type State = Node;
    type Move = Input;
    type Tally = Tally;
    /// An input, and the property that it breaks.
    type Find = (Input, &'static str);

    fn expand(
        &self,
        Node(before): &Node,
        _: usize,
        tally: &mut Tally,
        next: &mut impl FnMut(Input, &Node),
    ) -> Result<(), Self::Find> {
        for input in self.inputs(before) {
            let made = self.make(before, input, tally).map_err(|broken| (input, broken))?;
            let Some(game) = made else { continue };
            tally.moves += 1;
            match game.target().get() > self.rounds {
                true => tally.cuts += 1,
                false => next(input, &Node(game)),
            }
        }
        Ok(())
    }

    fn replay(&self, Node(game): &mut Node, &input: &Input) {
        Bunco::steps(game, input);
    }
}

impl Model {
    fn inputs(&self, game: &Game) -> impl Iterator<Item = Input> {
        let on = game.target().get();
        let (off, other) = (on % 6 + 1, (on + 1) % 6 + 1);
        let kinds = [[on; 3], [off; 3], [on, off, on], [off, on, off], [off, off, other]];
        let throws: Vec<Throw> = match self.tries_every_throw {
            true => Sides::SIX.throws().collect(),
            false => kinds.map(dice).into(),
        };
        let throws = throws.into_iter().chain([dice([on, on, 7])]).map(Input::Throw);
        throws.chain([Input::NextRound, Input::Continue])
    }

    /// The game after an input, or nothing if that is rightly refused; or the property broken.
    fn make(
        &self,
        before: &Game,
        input: Input,
        tally: &mut Tally,
    ) -> Result<Option<Game>, &'static str> {
        let is_in_place = match (input, before.phase()) {
            (Input::Throw(throw), Phase::Throwing) => {
                throw.faces().iter().all(|face| face.get() <= 6)
            }
            (input, phase) => (input, phase) == (Input::NextRound, Phase::BetweenRounds),
        };
        let mut game = before.clone();
        let steps = Bunco::steps(&mut game, input);
        match tally.coverage.record(&steps).map(|()| steps[0].refusal) {
            Err(_) => Err(FOLLOWS_THE_CHART),
            Ok(Some(_)) if !is_in_place && game == *before => Ok(None),
            Ok(None) if is_in_place => {
                let made = Move { before, input, after: &game };
                let happening = SOMETIMES.iter().filter(|case| (case.holds)(&made));
                tally.happened.extend(happening.map(|case| case.words));
                let mut promised = self.always.iter().chain([&PROGRESS]);
                let broken = promised.find(|property| !(property.holds)(&made));
                broken.map_or(Ok(Some(game)), |property| Err(property.words))
            }
            Ok(_) => Err(REFUSES_CLEANLY),
        }
    }

    fn bounds(&self) -> Vec<String> {
        let throws = match self.tries_every_throw {
            true => "All 216 throws are",
            false => "One throw of each of the five kinds is",
        };
        vec![
            format!(
                "{} players with six-sided dice, to the end of round {}.",
                self.players, self.rounds
            ),
            format!("{throws} tried in every state, and so are inputs that must be refused."),
            "Positions that differ only in totals and counts are one state.".to_owned(),
        ]
    }
}

impl Checkable for Model {
    fn name(&self) -> &'static str {
        self.name
    }

    fn depth(&self) -> Depth {
        self.depth
    }

    fn check(&self, _: Pulse<'_>) -> Checked {
        let mut search = Search::new(self, vec![Node(new_game(self.players, Sides::SIX))]);
        let (way, broken) = match search.finish(|_| ()) {
            End::Exhausted => (None, None),
            End::Found { moves, find: (last, broken), .. } => {
                (Some(moves.into_iter().chain([last]).map(spelled).collect()), Some(broken))
            }
        };
        let (complete, states, tally) = (broken.is_none(), search.states(), search.tally);

        let promised = |kind, words| {
            let holds = (complete || broken == Some(words)).then_some(complete);
            Finding { kind, words, holds }
        };
        let always = self.always.iter().map(|property| property.words);
        let always = [FOLLOWS_THE_CHART, REFUSES_CLEANLY].into_iter().chain(always);
        let mut findings: Vec<_> = always.map(|words| promised(Kind::Always, words)).collect();
        findings.push(promised(Kind::Progress, PROGRESS.words));
        findings.extend(SOMETIMES.iter().map(|&Property { words, .. }| {
            let happened = tally.happened.contains(words);
            Finding {
                kind: Kind::Sometimes,
                words,
                holds: (happened || complete).then_some(happened),
            }
        }));

        Checked {
            name: self.name,
            concern: self.concern,
            bounds: self.bounds(),
            states,
            transitions: tally.moves,
            cuts: tally.cuts,
            complete,
            findings,
            coverage: tally.coverage,
            counter_example: way,
        }
    }
}

fn spelled(input: Input) -> String {
    match input {
        Input::Throw(throw) => format!("throw {throw}\n"),
        Input::NextRound => "next-round\n".to_owned(),
        Input::Continue => "continue\n".to_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// In play, each of two players has 0 to 20 and either has the dice. At the end, either has
    /// 21 to 25 and the other 0 to 20.
    const STATES_OF_A_ROUND: usize = 21 * 21 * 2 + 2 * 5 * 21;

    #[test]
    fn the_models_reach_exactly_the_states_that_arithmetic_predicts() {
        let of_three = 21 * 21 * 21 * 3 + 3 * 5 * 21 * 21;
        for (model, states) in
            MODELS.iter().zip([STATES_OF_A_ROUND, 6 * STATES_OF_A_ROUND, of_three])
        {
            let checked = model.check(&|_| {});
            assert!(checked.passed(), "{checked:?}");
            assert_eq!(checked.states, states, "{}", model.name);
        }
    }

    #[test]
    fn a_false_property_is_refuted_by_a_shortest_game() {
        const FALSE: Property = Property {
            words: "nobody has 25",
            holds: |made| made.after.figures().all(|(_, figures)| figures.round_score < 25),
        };
        let checked = Model { always: &[FALSE], tries_every_throw: false, ..ROUND }.check(&|_| {});
        let refuted = checked.findings.iter().filter(|finding| finding.holds == Some(false));
        assert_eq!(refuted.map(|finding| finding.words).collect::<Vec<_>>(), [FALSE.words]);
        assert_eq!(checked.counter_example, Some("throw 1 1 1\n".repeat(5)));
    }
}
