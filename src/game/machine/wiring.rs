//! statig's traits: how the states nest, and which functions handle, enter and exit each.
//!
//! statig's macro would write this from a single `impl` block. Written out, it lets each
//! superstate have a file of its own.

use statig::Outcome::Super;
use statig::StateOrSuperstate;
use statig::blocking::{self, IntoStateMachine};

use super::state::{State, Superstate};
use super::{Input, Machine, Observer, Outcome, StateId, Trace};

/// The machine as statig holds it, while the leaf with this number is active, or [`ANY_LEAF`].
/// The number changes no behaviour: `express.rs` says what it is for.
pub(super) struct Wired<'m, 'a, O, const LEAF: u8>(pub &'m mut Machine<'a, O>);

pub(super) const ANY_LEAF: u8 = StateId::ALL.len() as u8;

impl State {
    /// Tells the compiler which arm of a `match` on the state will be taken.
    #[inline(always)]
    fn known_as<const LEAF: u8>(&mut self) -> &mut Self {
        assert!(LEAF == ANY_LEAF || LEAF == self.id() as u8);
        self
    }
}

impl<O: Observer, const LEAF: u8> IntoStateMachine for Wired<'_, '_, O, LEAF> {
    type Event<'e> = Input;
    type Context<'c> = ();
    type State = State;
    type Superstate<'s> = Superstate<'s>;

    fn initial() -> State {
        State::Rolling
    }

    #[inline(always)]
    fn before_dispatch(
        &mut self,
        asked: StateOrSuperstate<'_, State, Superstate<'_>>,
        _: &Input,
        _: &mut (),
    ) {
        self.0.observer.trace(Trace::Asked(match asked {
            StateOrSuperstate::State(state) => state.id(),
            StateOrSuperstate::Superstate(superstate) => superstate.id(),
        }));
    }
}

impl<O: Observer, const LEAF: u8> blocking::State<Wired<'_, '_, O, LEAF>> for State {
    #[inline(always)]
    fn superstate(&mut self) -> Option<Superstate<'_>> {
        Some(match self.known_as::<LEAF>() {
            Self::PassingDice | Self::SittingOut => Superstate::Playing,
            Self::Rolling | Self::Retiring => Superstate::Turn,
            Self::Moving(..) | Self::Landing(_) | Self::Drawing(..) | Self::Choosing(..) => {
                Superstate::Resolving
            }
            Self::Bidding(lot) | Self::Rebidding(lot) | Self::Awarding(lot) => {
                Superstate::Auction(lot)
            }
            Self::Billing(_) | Self::Bankrupt(_) => Superstate::Settling,
            Self::Offered | Self::InDebt(_) | Self::Jailed | Self::Managing => {
                Superstate::RaisingFunds
            }
            Self::Trading { .. } | Self::Voting { .. } => Superstate::Consulting,
            Self::Over(_) => return None,
        })
    }

    #[inline(always)]
    fn call_handler(
        &mut self,
        Wired(machine): &mut Wired<'_, '_, O, LEAF>,
        input: &Input,
        _: &mut (),
    ) -> Outcome {
        match self.known_as::<LEAF>() {
            Self::PassingDice => machine.passing_dice(input),
            Self::SittingOut => machine.sitting_out(input),
            Self::Rolling => machine.rolling(input),
            Self::Moving(progress, motion) => machine.moving(*progress, *motion, input),
            Self::Landing(progress) => machine.landing(*progress, input),
            Self::Drawing(progress, deck) => machine.drawing(*progress, *deck, input),
            Self::Choosing(progress, card) => machine.choosing(*progress, *card, input),
            Self::Bidding(lot) => machine.bidding(lot, input),
            Self::Rebidding(lot) => machine.rebidding(lot, input),
            Self::Awarding(lot) => machine.awarding(lot, input),
            Self::Billing(bill) => machine.billing(bill, input),
            Self::Bankrupt(bill) => machine.bankrupt(bill, input),
            Self::Offered => machine.offered(input),
            Self::InDebt(bill) => machine.in_debt(bill, input),
            Self::Jailed => machine.jailed(input),
            Self::Managing => machine.managing(input),
            Self::Trading { partner, offer } => machine.trading(*partner, offer, input),
            Self::Voting { to_ask, resume } => machine.voting(to_ask, *resume, input),
            Self::Retiring => machine.retiring(input),
            Self::Over(_) => machine.over(),
        }
    }

    #[inline(always)]
    fn call_entry_action(&mut self, Wired(machine): &mut Wired<'_, '_, O, LEAF>, _: &mut ()) {
        machine.observer.trace(Trace::Entered(self.id()));
        match self.known_as::<LEAF>() {
            Self::Rebidding(lot) => machine.enter_rebidding(lot),
            Self::InDebt(bill) => machine.enter_in_debt(bill),
            Self::Jailed => machine.enter_jailed(),
            Self::Over(verdict) => machine.enter_over(*verdict),
            _ => {}
        }
    }

    #[inline(always)]
    fn call_exit_action(&mut self, Wired(machine): &mut Wired<'_, '_, O, LEAF>, _: &mut ()) {
        machine.observer.trace(Trace::Exited(self.id()));
        if let Self::Bidding(lot) | Self::Rebidding(lot) = self.known_as::<LEAF>() {
            machine.show_bids(lot);
        }
    }
}

impl<O: Observer, const LEAF: u8> blocking::Superstate<Wired<'_, '_, O, LEAF>> for Superstate<'_> {
    #[inline(always)]
    fn superstate(&mut self) -> Option<Superstate<'_>> {
        match self {
            Self::Playing => None,
            Self::Turn => Some(Superstate::Playing),
            Self::Resolving
            | Self::Auction(_)
            | Self::Settling
            | Self::RaisingFunds
            | Self::Consulting => Some(Superstate::Turn),
        }
    }

    #[inline(always)]
    fn call_handler(
        &mut self,
        Wired(machine): &mut Wired<'_, '_, O, LEAF>,
        input: &Input,
        _: &mut (),
    ) -> Outcome {
        match self {
            Self::Playing => machine.playing(input),
            Self::Auction(lot) => machine.auction(lot, input),
            Self::RaisingFunds => machine.raising_funds(input),
            Self::Turn | Self::Resolving | Self::Settling | Self::Consulting => Super,
        }
    }

    #[inline(always)]
    fn call_entry_action(&mut self, Wired(machine): &mut Wired<'_, '_, O, LEAF>, _: &mut ()) {
        machine.observer.trace(Trace::Entered(self.id()));
        match self {
            Self::Turn => machine.enter_turn(),
            Self::Auction(_) => machine.enter_auction(),
            _ => {}
        }
    }

    #[inline(always)]
    fn call_exit_action(&mut self, Wired(machine): &mut Wired<'_, '_, O, LEAF>, _: &mut ()) {
        machine.observer.trace(Trace::Exited(self.id()));
        if let Self::Turn = self {
            machine.exit_turn();
        }
    }
}
