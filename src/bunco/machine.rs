//! The handlers of the states in `chart.rs`, and under them its guards.
//!
//! A handler matches the inputs that its state cares about and answers `Super` to the rest, which
//! then go to the state around it.

use arrayvec::ArrayVec;
use statechart::Observer;
use statechart::Outcome::{self, Super, Transition};

use super::chart::{Facts, Machine, State};
use super::{Event, Face, Figures, PlayerCount, Refusal, Roll, Seat, Sides, Throw, WINNING_SCORE};

/// What the machine reacts to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Input {
    /// The dice have landed. Chance comes in from outside, so the machine itself is pure.
    Throw(Throw),
    /// The players are ready for the next round.
    NextRound,
    /// The state waits for nobody, so it may go on.
    Continue,
}

/// What every state can reach.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub sides: Sides,
    pub target: Face,
    pub thrower: Seat,
    pub figures: ArrayVec<Figures, { PlayerCount::MOST.get() }>,
}

impl<O: Observer<Event>> Machine<'_, O> {
    /// Waits for a throw.
    pub fn rolling(&mut self, input: &Input) -> Outcome<State> {
        let sides = self.position.sides;
        match *input {
            Input::Throw(throw) if throw.fits(sides) => Transition(State::Scoring(throw)),
            Input::Throw(_) => self.refuse(Refusal::NoSuchFace(sides)),
            Input::NextRound | Input::Continue => Super,
        }
    }

    /// The throw is this state's own storage: it exists only while it is being scored.
    pub fn scoring(&mut self, throw: &Throw) -> Outcome<State> {
        if self.round_is_won() {
            Super // That is the round's business.
        } else if throw.score(self.position.target).throws_again() {
            Transition(State::Rolling) // BUNCO-3, BUNCO-4
        } else {
            Transition(State::PassingDice) // BUNCO-5, BUNCO-6
        }
    }

    /// It lies outside `Turn`, so passing through it ends one turn and begins another.
    pub fn passing_dice(&mut self) -> Outcome<State> {
        Transition(State::Rolling)
    }

    /// Ends as soon as the thrower has 21, whatever the turn would have done next (BUNCO-7). The
    /// win is counted before `Turn` is exited, while the winner still has the dice.
    pub fn round(&mut self, input: &Input) -> Outcome<State> {
        if *input != Input::Continue || !self.round_is_won() {
            return Super;
        }
        self.own_figures().rounds_won += 1;
        self.emit(Event::RoundWon(self.position.thrower));
        let was_last = self.position.target.get() == self.position.sides.get(); // BUNCO-2
        Transition(if was_last { State::Over } else { State::BetweenRounds })
    }

    /// Waits, with the round's scores still standing, for the players to go on.
    pub fn between_rounds(&mut self, input: &Input) -> Outcome<State> {
        let Input::NextRound = input else { return Super };
        self.position.target = self.position.target.next(); // BUNCO-2
        Transition(State::Rolling)
    }

    pub fn open_round(&mut self) {
        self.position.figures.iter_mut().for_each(|figures| figures.round_score = 0);
        self.emit(Event::RoundBegan(self.position.target));
    }

    pub fn take_dice(&mut self) {
        self.emit(Event::TurnBegan(self.position.thrower));
    }

    pub fn add_points(&mut self, &throw: &Throw) {
        let (seat, target) = (self.position.thrower, self.position.target);
        let score = throw.score(target);
        self.own_figures().add(score);
        let round_score = self.own_figures().round_score;
        self.emit(Event::Threw(Roll { target, seat, throw, score, round_score }));
    }

    /// An exit action runs however its state is left. Winning a round leaves `Turn` too, so the
    /// seat after the winner opens the next round (BUNCO-8) with no code of its own.
    pub fn pass_dice(&mut self) {
        self.emit(Event::TurnEnded(self.position.thrower));
        self.position.thrower = self.position.thrower.next_of(self.position.figures.len());
    }

    pub fn close_game(&mut self) {
        self.emit(Event::GameOver);
    }

    fn own_figures(&mut self) -> &mut Figures {
        &mut self.position.figures[self.position.thrower.index()]
    }

    fn round_is_won(&mut self) -> bool {
        self.own_figures().round_score >= WINNING_SCORE
    }
}

// The declared guards, worked out from the dice and the figures and not by the handlers' functions.
impl Facts<'_> {
    pub fn fits_the_dice(self, throw: Throw) -> bool {
        throw.faces().into_iter().all(|face| self.position.sides.faces().any(|side| side == face))
    }

    pub fn is_on_target(self, throw: &Throw) -> bool {
        throw.faces().contains(&self.position.target)
    }

    pub fn has_21(self) -> bool {
        self.position.figures.iter().any(|figures| figures.round_score >= 21)
    }

    pub fn is_last_round(self) -> bool {
        self.position.sides.faces().last() == Some(self.position.target)
    }
}

#[cfg(feature = "cli")]
impl Input {
    /// As a script has it. An automatic step has no spelling.
    pub fn spelled(self) -> Option<String> {
        match self {
            Self::Throw(throw) => {
                let [first, second, third] = throw.faces();
                Some(format!("throw {first} {second} {third}"))
            }
            Self::NextRound => Some("next-round".to_owned()),
            Self::Continue => None,
        }
    }
}
