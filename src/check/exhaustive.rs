//! Every game from a start: each throw, each decision, and each order of shuffled decks.
//!
//! A deck of sixteen has too many orders to begin with each, so a card is chosen only when it is
//! drawn, from those that have not yet been seen.

use std::ops::AddAssign;

use arrayvec::ArrayVec;

use super::breadth::{Search, Space};
use super::question::{Question, Spot, shuffles, stacked};
use super::{Way, moves};
use crate::edition::{CardId, MAX_DECKS, MAX_DRAWS};
use crate::game::machine::Input;
use crate::game::{Event, Sink};

/// The most starts that the orders of decks may give, where a claim reads those orders.
const MAX_STARTS: usize = 5_040;
/// The most ways in which the cards may fall that are tried after one input.
const MAX_FALLS: usize = 2_000;

/// The cards that one input draws, of those that had not been seen.
type Fall = ArrayVec<CardId, { MAX_DRAWS as usize }>;

/// A position, in which the top so many cards of each deck could be in any order.
#[derive(Clone, Hash)]
pub(crate) struct Veiled {
    spot: Spot,
    unseen: [u8; MAX_DECKS],
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Move {
    input: Input,
    fall: Fall,
}

/// How often some of the moves or of the starts were left out.
#[derive(Clone, Copy, Default)]
pub(crate) struct Cuts(pub usize);

impl AddAssign for Cuts {
    fn add_assign(&mut self, more: Self) {
        self.0 += more.0;
    }
}

/// Notes the unseen cards that are drawn.
struct Unveiling<'a>(&'a mut [u8; MAX_DECKS], &'a mut Fall);

impl Sink for Unveiling<'_> {
    #[inline]
    fn emit(&mut self, event: Event) {
        if let Event::Drew(_, card) = event
            && let Some(fewer) = self.0[card.deck().index()].checked_sub(1)
        {
            self.0[card.deck().index()] = fewer;
            self.1.push(card);
        }
    }
}

impl Question {
    /// The search, or a game that needs no action.
    pub(super) fn exhaustive(&self) -> Result<Search<'_, Self>, Box<Way>> {
        let (game, stacks) = (&self.start.game, self.stacks());
        let (mut firsts, mut unseen, mut cuts) = (vec![game.clone()], [0; MAX_DECKS], Cuts(0));
        for (deck, _) in game.view().edition().decks().filter(|_| self.start.is_shuffled) {
            let size = game.pile(deck).count();
            let named: Vec<_> = stacks.iter().filter(|stack| stack[0].deck() == deck).collect();
            if named.is_empty() {
                unseen[deck.index()] = size as u8;
            } else if (1..=size).fold(firsts.len(), usize::saturating_mul) <= MAX_STARTS {
                firsts = firsts.iter().flat_map(|first| shuffles(first, deck)).collect();
            } else {
                let lifted = named.iter().flat_map(|it| firsts.iter().map(|on| stacked(on, it)));
                firsts = firsts.iter().cloned().chain(lifted).take(MAX_STARTS).collect();
                cuts += Cuts(1);
            }
        }
        let spots: Vec<_> = firsts.into_iter().map(|first| self.begin(first)).collect();
        if let Some(spot) = spots.iter().find(|spot| self.is_settled_by(spot)) {
            return Err(Way { first: spot.game.clone(), inputs: Vec::new() }.into());
        }
        let starts = spots.into_iter().map(|spot| Veiled { spot, unseen }).collect();
        let mut search = Search::new(self, starts);
        search.tally = cuts;
        Ok(search)
    }

    /// Makes a move, and gives all the unseen cards that it drew, or nothing if it is illegal.
    fn make(&self, state: &mut Veiled, Move { input, fall }: &Move) -> Option<Fall> {
        fall.iter().rev().for_each(|&card| state.spot.game.lift_to_top(card));
        let mut drawn = Fall::new();
        self.play(&mut state.spot, *input, Unveiling(&mut state.unseen, &mut drawn))
            .then_some(drawn)
    }
}

impl Space for Question {
    type State = Veiled;
    type Move = Move;
    type Tally = Cuts;
    /// The move that settles the claim.
    type Find = Move;

    fn expand(
        &self,
        from: &Veiled,
        _: usize,
        cuts: &mut Cuts,
        next: &mut impl FnMut(Move, &Veiled),
    ) -> Result<(), Move> {
        let Some(waiting) = from.spot.game.view().waiting() else { return Ok(()) };
        let choice = moves::every(from.spot.game.view());
        *cuts += Cuts((!choice.is_whole).into());
        let actions = choice.actions.into_iter().map(|action| Input::Act(waiting.seat, action));
        let mut untried = Vec::new();
        for input in actions.chain(self.time_up(&from.spot)) {
            untried.push(Fall::new());
            for _ in 0..MAX_FALLS {
                let Some(fall) = untried.pop() else { break };
                let (step, mut state) = (Move { input, fall }, from.clone());
                let Some(drawn) = self.make(&mut state, &step) else { continue };
                if let Some(deck) = drawn.get(step.fall.len()).map(|card| card.deck()) {
                    let unseen = from.spot.game.pile(deck).take(from.unseen[deck.index()].into());
                    let (others, first) =
                        (unseen.filter(|it| !step.fall.contains(it)), untried.len());
                    untried
                        .extend(others.map(|it| step.fall.iter().copied().chain([it]).collect()));
                    untried[first..].reverse();
                } else if self.is_settled_by(&state.spot) {
                    return Err(step);
                } else {
                    next(step, &state);
                }
            }
            *cuts += Cuts(untried.drain(..).count());
        }
        Ok(())
    }

    fn replay(&self, state: &mut Veiled, step: &Move) {
        self.make(state, step);
    }
}

impl Way {
    /// The game that these moves make, with the decks stacked as the cards fell.
    pub(super) fn of(start: &Veiled, moves: &[Move]) -> Self {
        let drawn: Vec<_> = moves.iter().flat_map(|step| step.fall.clone()).collect();
        let inputs = moves.iter().map(|step| step.input).collect();
        Self { first: stacked(&start.spot.game, &drawn), inputs }
    }
}
