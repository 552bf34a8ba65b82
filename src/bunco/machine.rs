//! Bunco's rules, as one statechart: a turn inside a round inside a game.
//!
//! ```text
//! Playing                refuses an input that comes at the wrong moment
//! ├─ Round               entry: clear the round scores; ends when somebody has 21
//! │  ├─ Turn             exit: pass the dice on
//! │  │  ├─ Rolling*
//! │  │  └─ Scoring       entry: add the points
//! │  └─ PassingDice
//! └─ BetweenRounds*
//! Over
//! ```
//!
//! Each state is one function. It matches the inputs that it cares about and answers `Super` to
//! the rest, which then go to the state around it. A starred state waits for a player. The other
//! leaves are automatic: they are sent [`Input::Continue`], the statechart's completion event.

use arrayvec::ArrayVec;
use statig::prelude::*;

use super::step::{Log, Trace};
use super::{Event, Face, Figures, PlayerCount, Refusal, Roll, Seat, Sides, Throw, WINNING_SCORE};

/// What the machine reacts to: in statechart terms, a trigger.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Input {
    /// The dice have landed. Chance comes in from outside, so the machine itself is pure.
    Throw(Throw),
    /// The players are ready for the next round.
    NextRound,
    /// The state waits for nobody, so it may go on.
    Continue,
}

/// What every state can reach: statig's shared storage.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Position {
    pub sides: Sides,
    pub target: Face,
    pub thrower: Seat,
    pub figures: ArrayVec<Figures, { PlayerCount::MOST.get() }>,
}

#[state_machine(
    initial = "State::rolling()",
    event_identifier = "input",
    context_identifier = "log",
    before_dispatch = "Self::note_who_is_asked",
    visibility = "pub(super)",
    state(derive(Clone, Copy, Debug, PartialEq, Eq, Hash)),
    superstate(derive(Clone, Copy, Debug))
)]
impl Position {
    /// Waits for a throw.
    #[state(superstate = "turn")]
    fn rolling(&mut self, input: &Input, log: &mut Log) -> Outcome<State> {
        match *input {
            Input::Throw(throw) if throw.fits(self.sides) => Transition(State::scoring(throw)),
            Input::Throw(_) => log.refuse(Refusal::NoSuchFace(self.sides)),
            _ => Super,
        }
    }

    /// The throw is this state's own storage: it exists only while it is being scored.
    #[state(superstate = "turn", entry_action = "add_points")]
    fn scoring(&mut self, throw: &Throw, input: &Input) -> Outcome<State> {
        let throws_again = throw.score(self.target).throws_again();
        match input {
            Input::Continue if self.round_is_won() => Super, // That is the round's business.
            Input::Continue if throws_again => Transition(State::rolling()), // BUNCO-3, BUNCO-4
            Input::Continue => Transition(State::passing_dice()), // BUNCO-5, BUNCO-6
            _ => Super,
        }
    }

    /// All of one player's throws. It handles nothing: it is there to be entered and left.
    #[superstate(superstate = "round", entry_action = "take_dice", exit_action = "pass_dice")]
    fn turn() -> Outcome<State> {
        Super
    }

    /// It lies outside `Turn`, so passing through it ends one turn and begins another.
    #[state(superstate = "round")]
    fn passing_dice(input: &Input) -> Outcome<State> {
        match input {
            Input::Continue => Transition(State::rolling()),
            _ => Super,
        }
    }

    /// Ends as soon as the thrower has 21, whatever the turn would have done next (BUNCO-7).
    #[superstate(superstate = "playing", entry_action = "open_round")]
    fn round(&mut self, input: &Input, log: &mut Log) -> Outcome<State> {
        match input {
            Input::Continue if self.round_is_won() => {
                self.figures[self.thrower.index()].rounds_won += 1;
                log.emit(Event::RoundWon(self.thrower));
                let was_last = self.target.get() == self.sides.get(); // BUNCO-2
                Transition(if was_last { State::over() } else { State::between_rounds() })
            }
            _ => Super,
        }
    }

    /// Waits, with the round's scores still standing, for the players to go on.
    #[state(superstate = "playing")]
    fn between_rounds(&mut self, input: &Input) -> Outcome<State> {
        match input {
            Input::NextRound => {
                self.target = self.target.next(); // BUNCO-2
                Transition(State::rolling())
            }
            _ => Super,
        }
    }

    /// What no inner state wanted ends up here, so it is refused in one place.
    #[superstate]
    fn playing(log: &mut Log) -> Outcome<State> {
        log.refuse(Refusal::NotNow)
    }

    /// The final state.
    #[state(entry_action = "close_game")]
    fn over(log: &mut Log) -> Outcome<State> {
        log.refuse(Refusal::GameOver)
    }

    #[action]
    fn open_round(&mut self, log: &mut Log) {
        self.figures.iter_mut().for_each(|figures| figures.round_score = 0);
        log.emit(Event::RoundBegan(self.target));
    }

    #[action]
    fn take_dice(&mut self, log: &mut Log) {
        log.emit(Event::TurnBegan(self.thrower));
    }

    #[action]
    fn add_points(&mut self, throw: &Throw, log: &mut Log) {
        let (seat, target, score) = (self.thrower, self.target, throw.score(self.target));
        let figures = &mut self.figures[seat.index()];
        figures.add(score);
        let round_score = figures.round_score;
        log.emit(Event::Threw(Roll { target, seat, throw: *throw, score, round_score }));
    }

    /// An exit action runs however its state is left. Winning a round leaves `Turn` too, so the
    /// seat after the winner opens the next round (BUNCO-8) with no code of its own.
    #[action]
    fn pass_dice(&mut self, log: &mut Log) {
        log.emit(Event::TurnEnded(self.thrower));
        self.thrower = self.thrower.next_of(self.figures.len());
    }

    #[action]
    fn close_game(log: &mut Log) {
        log.emit(Event::GameOver);
    }
}

impl Position {
    fn round_is_won(&self) -> bool {
        self.figures[self.thrower.index()].round_score >= WINNING_SCORE
    }

    fn note_who_is_asked(
        &mut self,
        asked: StateOrSuperstate<'_, State, Superstate>,
        _: &Input,
        log: &mut Log,
    ) {
        log.trace(Trace::Asked(match asked {
            StateOrSuperstate::State(state) => state.id(),
            StateOrSuperstate::Superstate(superstate) => superstate.id(),
        }));
    }
}
