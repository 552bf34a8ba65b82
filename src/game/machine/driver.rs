//! Runs inputs through the chart.
//!
//! statig's own `StateMachine` wrapper runs every entry action again when a machine is restored,
//! and cannot be hashed. So a game keeps its position and its state as a plain pair, and this
//! drives them with statig's `StateExt`.

use statig::Outcome::Transition;
use statig::blocking::StateExt;

use super::wiring::{ANY_LEAF, Wired};
use super::{Input, Machine, Observer, State, StateId};
use crate::edition::Edition;
use crate::game::Refusal;
use crate::game::position::Position;

impl<'a, O: Observer> Machine<'a, O> {
    #[inline(always)]
    pub(in crate::game) fn new(
        edition: &'a Edition,
        position: &'a mut Position,
        observer: &'a mut O,
    ) -> Self {
        Self { edition, position, observer, refusal: None }
    }

    /// Takes one input, and then every automatic step that follows from it.
    #[inline(never)]
    pub(in crate::game) fn run_to_completion(
        mut self,
        state: &mut State,
        input: &Input,
    ) -> Result<(), Refusal> {
        self.step(state, input)?;
        self.complete(state);
        Ok(())
    }

    /// Takes automatic steps until there is none left to take.
    #[inline(never)]
    pub(super) fn complete(&mut self, state: &mut State) {
        while !state.is_at_rest(self.position) {
            self.dispatch(state, &Input::Continue);
        }
    }

    /// Takes one input, and no more.
    pub(in crate::game) fn step(
        &mut self,
        state: &mut State,
        input: &Input,
    ) -> Result<(), Refusal> {
        // Every arrow has the guard "it is this player's decision", so it is checked here, once.
        let in_order = match *input {
            Input::Act(seat, _) => state.waits_for(self.position) == Some(seat),
            Input::Continue => !state.is_at_rest(self.position),
            Input::TimeUp | Input::HandOver(..) => true,
        };
        if !in_order && !matches!(state, State::Over(_)) {
            return Err(Refusal::NotYourDecision);
        }
        self.dispatch(state, input);
        self.refusal.take().map_or(Ok(()), Err)
    }

    /// Puts the input to the active states, innermost first, and takes the transition that one of
    /// them asks for.
    fn dispatch(&mut self, state: &mut State, input: &Input) {
        if let Transition(target) = state.handle(&mut Wired::<O, ANY_LEAF>(self), input, &mut ()) {
            self.transition::<ANY_LEAF, ANY_LEAF>(state, target);
        }
    }

    /// Runs the exit actions outward from the source, then the entry actions inward.
    #[inline(always)]
    pub(super) fn transition<const FROM: u8, const TO: u8>(
        &mut self,
        state: &mut State,
        target: State,
    ) {
        let known =
            |leaf: u8, state: &State| *StateId::ALL.get(usize::from(leaf)).unwrap_or(&state.id());
        let (exits, entries) = known(FROM, state).route_to(known(TO, &target));
        state.exit(&mut Wired::<O, FROM>(self), &mut (), exits);
        *state = target;
        state.enter(&mut Wired::<O, TO>(self), &mut (), entries);
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Bill, Charge, Lot, Progress, Resume, Untraced};
    use super::*;
    use crate::edition::{CardId, DeckId, Money, SquareId};
    use crate::game::{Account, Bundle, Ending, Motion, Offer, Seat, SeatSet, Token, Verdict};

    fn every_leaf() -> [State; 20] {
        let (deck, nobody) = (DeckId::new(0), SeatSet::EMPTY);
        let progress = Progress { total: 7, draws: 0 };
        let lot = Lot { bidders: nobody, to_ask: nobody, bids: Default::default() };
        let bill = Bill {
            debtor: Seat::First,
            creditor: Account::Bank,
            amount: Money::ZERO,
            charge: Charge::Tax(SquareId::GO),
            queue: nobody,
        };
        let offer = Offer { to: Token::Cat, give: Bundle::default(), take: Bundle::default() };
        [
            State::PassingDice,
            State::SittingOut,
            State::Rolling,
            State::Moving(progress, Motion::Back(1)),
            State::Landing(progress),
            State::Drawing(progress, deck),
            State::Choosing(progress, CardId::new(deck, 0)),
            State::Bidding(lot),
            State::Rebidding(lot),
            State::Awarding(lot),
            State::Billing(bill),
            State::Bankrupt(bill),
            State::Offered,
            State::InDebt(bill),
            State::Jailed,
            State::Managing,
            State::Trading { partner: Seat::Second, offer },
            State::Voting { to_ask: nobody, resume: Resume::Rolling },
            State::Retiring,
            State::Over(Verdict { winners: nobody, ending: Ending::Time }),
        ]
    }

    #[test]
    fn every_route_is_the_one_that_statig_would_find() {
        assert_eq!(every_leaf().map(|leaf| leaf.id()), StateId::ALL[..20]);
        for mut source in every_leaf() {
            for mut target in every_leaf() {
                let found = StateExt::<Wired<'_, '_, Untraced<()>, ANY_LEAF>>::transition_path(
                    &mut source,
                    &mut target,
                );
                assert_eq!(source.id().route_to(target.id()), found, "{source:?} to {target:?}");
            }
        }
    }
}
