//! A game being played: the people and computers in the seats, the dice, the clock and the history.
//!
//! The machine is pure. Everything about an evening's play that is not a rule lives here.

pub(crate) mod atomic;
#[cfg(feature = "gui")]
mod branch;
#[cfg(feature = "gui")]
pub(crate) mod chronicle;
mod clock;
mod computers;
#[cfg(feature = "protocol")]
mod following;
mod history;
mod narration;
#[cfg(feature = "cli")]
mod record;
pub(crate) mod save;
#[cfg(feature = "cli")]
mod script;
mod seating;
mod statistics;
#[cfg(test)]
mod tests;

use std::sync::Arc;
use std::time::Duration;

pub(crate) use clock::Clock;
#[cfg(feature = "gui")]
pub(crate) use computers::Thought;
pub(crate) use history::{Entry, History, Revision};
pub(crate) use narration::{Narrator, Sentence};
pub(crate) use seating::{Brain, Plan, Sitter};
pub(crate) use statistics::Statistics;

use crate::agent::{Agent, AgentKind, Leash, Referee};
use crate::dice::{Generator, Seed};
use crate::edition::Edition;
use crate::edition::picture::Pictures;
use crate::game::machine::Input;
use crate::game::{Action, Breach, Event, Game, PerSeat, Refusal, Seat, Step, View};
use crate::notation::Spelled;

/// One step of the machine, for an audience: what happened, its words, and the game after it.
#[derive(Clone, Debug)]
pub(crate) struct Beat {
    pub step: Step,
    pub sentences: Vec<Sentence>,
    pub game: Game,
}

/// A game with everything around it.
pub(crate) struct Table {
    sitters: Vec<Sitter>,
    /// A computer's agent is missing only while it is away in a [`Thought`].
    agents: PerSeat<Option<Box<dyn Agent>>>,
    /// They end the bots when the table goes, one that is away included.
    leashes: PerSeat<Option<Leash>>,
    /// What the agent that is away knew when it left, for a save made meanwhile.
    absent_memory: serde_json::Value,
    referee: Referee,
    /// The times that the harmless action has been taken for each computer.
    faults: PerSeat<u64>,
    notice: Option<String>,
    game: Game,
    /// Those of the edition, when the game began.
    pub pictures: Pictures,
    seed: Seed,
    dice: Generator,
    round: u32,
    pub clock: Clock,
    /// The round at whose start time will be called, whatever the clock says.
    pub finish_by: Option<u32>,
    history: History,
    statistics: Statistics,
    /// The game before each action that can still be taken back.
    undoable: Vec<Game>,
    #[cfg(feature = "protocol")]
    following: following::Following,
}

impl Table {
    /// Seats the players and shuffles the decks.
    pub fn new(edition: Arc<Edition>, plan: &Plan, seed: Seed) -> Result<Self, Breach> {
        let mut dice = Generator::new(seed);
        let game = Game::new(edition, &plan.setup(), &mut dice)?;
        Ok(Self::around(game, plan, seed, dice))
    }

    /// A table for a game as it stands.
    pub fn around(game: Game, plan: &Plan, seed: Seed, dice: Generator) -> Self {
        let mut table = Self {
            sitters: plan.sitters.clone(),
            agents: PerSeat::default(),
            leashes: PerSeat::default(),
            absent_memory: serde_json::Value::Null,
            referee: Referee::default(),
            faults: PerSeat::default(),
            notice: None,
            history: History::new(game.snapshot()),
            statistics: Statistics::new(game.view()),
            round: game.view().round().map_or(1, u32::from),
            game,
            pictures: Pictures::new(),
            seed,
            dice,
            clock: Clock::new(plan.time_limit, plan.turn_limit),
            finish_by: None,
            undoable: Vec::new(),
            #[cfg(feature = "protocol")]
            following: Default::default(),
        };
        table.foresee_the_end();
        table.view().seats().iter().for_each(|seat| table.seat_agent(seat));
        table
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn view(&self) -> View<'_> {
        self.game.view()
    }

    pub fn sitters(&self) -> &[Sitter] {
        &self.sitters
    }

    /// The set-up for another game like this one.
    pub fn plan(&self) -> Plan {
        let Clock { length, turn_limit, .. } = self.clock;
        let options = self.view().options();
        Plan { sitters: self.sitters.clone(), options, time_limit: length, turn_limit }
    }

    pub fn seed(&self) -> Seed {
        self.seed
    }

    pub fn round(&self) -> u32 {
        self.round
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn statistics(&self) -> &Statistics {
        &self.statistics
    }

    /// Takes a player's action. The numbers of a roll are ignored: the table throws its own dice.
    pub fn act(&mut self, seat: Seat, action: Action) -> Result<Vec<Beat>, Refusal> {
        self.view().check(seat, action)?;
        let action = match action {
            Action::Roll(_) => {
                self.referee.note_throw(self.game.view());
                Action::Roll(self.dice.throw())
            }
            _ => action,
        };
        let (before, mut undoable) = (self.game.clone(), std::mem::take(&mut self.undoable));
        let beats = self.play(Input::Act(seat, action))?;
        // An action that settles a debt lets the game go on, and so stands.
        if action.rearranges() && beats.len() == 1 {
            undoable.push(before);
            self.undoable = undoable;
        }
        Ok(beats)
    }

    /// Runs the clock down.
    pub fn pass_time(&mut self, passed: Duration) {
        self.clock.advance(passed);
        self.foresee_the_end();
    }

    /// Lets whoever is shown the game, be it an agent or a hint, know how much of it is left.
    fn foresee_the_end(&mut self) {
        // A game taken up from a scenario has had fewer rounds on this clock than its number says.
        let timed = self.statistics.worth.len().saturating_sub(1);
        let by_clock = self.clock.rounds_left(timed, self.view().seats().len());
        let by_call = self.finish_by.map(|round| round.saturating_sub(self.round + 1));
        self.game.expect_rounds(by_clock.into_iter().chain(by_call).min());
    }

    /// Ends the game at the end of this round, whether the clock says so or the people agree to.
    pub fn call_time(&mut self) -> Result<Vec<Beat>, Refusal> {
        self.play(Input::TimeUp)
    }

    /// Gives a seat to a computer, or with `None` back to a person.
    pub fn hand_over(
        &mut self,
        seat: Seat,
        agent: Option<AgentKind>,
    ) -> Result<Vec<Beat>, Refusal> {
        let brain = agent.map_or(Brain::Person, Brain::Agent);
        let beats = self.play(Input::HandOver(seat, brain.control()))?;
        self.sitters[seat.index()].brain = brain;
        self.seat_agent(seat);
        Ok(beats)
    }

    pub fn can_undo(&self) -> bool {
        !self.undoable.is_empty()
    }

    /// Takes back the latest building, mortgaging or selling, if nothing else has happened since.
    pub fn undo(&mut self) {
        if let Some(before) = self.undoable.pop() {
            self.game = before;
            self.history.take_back();
        }
    }

    /// Runs an input to completion, step by step, and records it.
    fn play(&mut self, input: Input) -> Result<Vec<Beat>, Refusal> {
        let beats = beats(&mut self.game, input, &Narrator::of(&self.sitters))?;
        self.undoable.clear();
        if let Some(input) = Spelled::of(input, self.view()) {
            let sentences = beats.iter().flat_map(|beat| beat.sentences.clone()).collect();
            self.history.push(Entry { round: self.round, input, sentences });
        }
        let events: Vec<_> = beats.iter().flat_map(|beat| beat.step.events()).collect();
        self.round += events.iter().filter(|&&event| event == Event::RoundBegan).count() as u32;
        self.statistics.note(&beats);
        self.foresee_the_end();
        self.tell_agents(&events);
        Ok(beats)
    }
}

/// Runs an input to completion on any game, keeping each step.
pub(crate) fn beats(
    game: &mut Game,
    mut input: Input,
    narrator: &Narrator,
) -> Result<Vec<Beat>, Refusal> {
    let mut beats = Vec::new();
    loop {
        let step = game.step(input);
        if let Some(refusal) = step.refusal {
            return Err(refusal);
        }
        let sentences =
            step.events().filter_map(|event| narrator.tell(event, game.view())).collect();
        beats.push(Beat { step, sentences, game: game.clone() });
        if game.is_at_rest() {
            return Ok(beats);
        }
        input = Input::Continue;
    }
}
