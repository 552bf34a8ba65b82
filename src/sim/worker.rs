//! One thread's table: its own agents, playing one game after another.

use std::fmt;
use std::num::NonZeroU32;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::scrutiny::Scrutiny;
use super::tally::{SquareTotals, Tally};
use super::{GameRecord, Simulation, SimulationError, Start};
use crate::agent::{Agent, AgentKind, Buyer, Conduct, Referee};
use crate::dice::Generator;
use crate::game::machine::State;
use crate::game::{Action, Game, PerSeat, Prompt, Seat, Setup, Sink, View, Waiting};
use crate::notation::Scenario;

pub(super) struct Worker<'a> {
    simulation: &'a Simulation,
    stop: &'a AtomicBool,
    setup: Setup,
    /// In the order of the entrants.
    agents: Vec<Box<dyn Agent>>,
    harvest: Harvest,
}

/// What a worker has found since it was last asked.
pub(super) struct Harvest {
    pub games: Vec<GameRecord>,
    pub squares: Vec<SquareTotals>,
    /// In the order of the entrants.
    pub first_faults: Vec<Option<Fault>>,
}

/// A time that the harmless action was taken for an agent. Earlier ones sort first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Fault {
    game: u64,
    cause: String,
}

/// A game being played.
struct Sitting<'a> {
    game: Game,
    dice: Generator,
    referee: Referee,
    /// In seat order.
    agents: &'a mut [Box<dyn Agent>],
    faults: PerSeat<u64>,
    first_causes: PerSeat<Option<String>>,
}

impl<'a> Worker<'a> {
    pub fn new(simulation: &'a Simulation, stop: &'a AtomicBool) -> Result<Self, SimulationError> {
        let setup = simulation.setup()?;
        let agents = simulation.entrants.iter().map(|entrant| entrant.create());
        let agents = agents.collect::<Result<_, _>>()?;
        Ok(Self { simulation, stop, setup, agents, harvest: Harvest::new(simulation) })
    }

    pub fn harvest(&mut self) -> Harvest {
        std::mem::replace(&mut self.harvest, Harvest::new(self.simulation))
    }

    pub fn play(&mut self, number: u64) -> Result<(), SimulationError> {
        self.sit(number, None)
    }

    pub fn write_out(mut self, number: u64) -> Result<Scenario, SimulationError> {
        let simulation = self.simulation;
        let mut scenario = Scenario::starting_from(&self.deal(number)?.0, 1);
        let cast = simulation.entrants.iter().enumerate().map(|(index, entrant)| {
            let (token, _) = self.setup.players[simulation.seat(index, number).index()];
            format!("{} as the {token}", entrant.name())
        });
        let cast = cast.collect::<Vec<_>>().join(", ");
        scenario.title = format!("Game {number} of seed {}: {cast}", simulation.seed);
        self.sit(number, Some(&mut scenario))?;
        Ok(scenario)
    }

    fn deal(&self, number: u64) -> Result<(Game, Generator), SimulationError> {
        let mut dice = Generator::new(self.simulation.deal(number));
        let game = match &self.simulation.start {
            Some(start) => start.deal(&mut dice),
            None => Game::new(self.simulation.edition.clone(), &self.setup, &mut dice)?,
        };
        Ok((game, dice))
    }

    fn sit(&mut self, number: u64, script: Option<&mut Scenario>) -> Result<(), SimulationError> {
        let (simulation, (game, dice)) = (self.simulation, self.deal(number)?);
        let shift = simulation.seat(0, number).index();
        self.agents.rotate_right(shift);
        for (seat, agent) in Seat::ALL.into_iter().zip(&mut self.agents) {
            agent.begin(game.view(), seat, simulation.deal(number).part(seat.index() as u64));
        }
        let observed = self.agents.iter().any(|agent| agent.is_observant());
        let mut tally = Tally::new(game.view());
        let mut sitting = Sitting {
            game,
            dice,
            referee: Referee::default(),
            agents: &mut self.agents,
            faults: PerSeat::default(),
            first_causes: PerSeat::default(),
        };
        let is_mid_throw = !matches!(sitting.game.state(), State::Rolling | State::Managing);
        if observed || is_mid_throw || simulation.check || script.is_some() {
            let scrutiny = Scrutiny::new(number, &sitting.game, simulation.check, script);
            sitting.play_closely(&mut tally, scrutiny, self.stop)?;
        } else if simulation.entrants.iter().all(|it| it.kind() == Some(AgentKind::Buyer)) {
            sitting.play::<true>(&mut tally, self.stop);
        } else {
            sitting.play::<false>(&mut tally, self.stop);
        }
        let Sitting { game, faults, mut first_causes, .. } = sitting;
        let view = game.view();
        // Stopping ends the bots, so a game that finished meanwhile may not be the true one.
        let verdict = view.verdict().filter(|_| !self.stop.load(Relaxed));
        let verdict = verdict.ok_or(SimulationError::Stopped)?;
        self.agents.iter_mut().for_each(|agent| agent.finish(view));
        self.agents.rotate_left(shift);

        for (index, first) in self.harvest.first_faults.iter_mut().enumerate() {
            if let Some(cause) = first_causes[simulation.seat(index, number)].take() {
                first.get_or_insert(Fault { game: number, cause });
            }
        }
        self.harvest.games.push(GameRecord {
            number,
            verdict,
            rounds: round(view) - simulation.start.as_ref().map_or(0, Start::rounds_past),
            turns: tally.turns,
            throws: tally.close(view, verdict.winners, &mut self.harvest.squares),
            worth: PerSeat(Seat::ALL.map(|seat| view.worth(seat).total())),
            faults,
        });
        Ok(())
    }
}

impl Sitting<'_> {
    /// The simulator's inner loop. Nearly every question is one of two, and naming those here lets
    /// the compiler make a lean copy of [`answer`](Self::answer) for each. At a table of `BUYERS`,
    /// the usual one, naming the agent lets it be inlined too.
    #[inline(never)]
    fn play<const BUYERS: bool>(&mut self, tally: &mut Tally, stop: &AtomicBool) {
        while !stop.load(Relaxed) {
            let seat = self.game.view().turn();
            if let State::Rolling = self.game.state() {
                self.answer::<BUYERS>(Waiting { seat, prompt: Prompt::Roll }, tally);
            }
            if let State::Managing = self.game.state() {
                let seat = self.game.view().turn();
                self.answer::<BUYERS>(Waiting { seat, prompt: Prompt::Manage }, tally);
            } else if self.answer_any(tally).is_none() {
                return;
            }
        }
    }

    /// Answers whatever the game is waiting for, unless it is over.
    #[inline(never)]
    fn answer_any(&mut self, sink: &mut impl Sink) -> Option<(Seat, Action)> {
        let waiting = self.game.view().waiting()?;
        let agent = &mut *self.agents[waiting.seat.index()];
        let (action, conduct) =
            self.referee.play(&mut self.game, waiting, agent, &mut self.dice, sink);
        self.note(waiting.seat, conduct);
        Some((waiting.seat, action))
    }

    #[inline(always)]
    fn answer<const BUYER: bool>(&mut self, waiting: Waiting, tally: &mut Tally) {
        let Self { game, dice, referee, agents, .. } = self;
        let (_, conduct) = if BUYER {
            referee.play_with::<true, _>(game, waiting, &mut Buyer, dice, tally)
        } else {
            let agent = &mut *agents[waiting.seat.index()];
            referee.play_with::<true, _>(game, waiting, agent, dice, tally)
        };
        self.note(waiting.seat, conduct);
    }

    #[inline(always)]
    fn note(&mut self, seat: Seat, conduct: Conduct) {
        if conduct == Conduct::Fault {
            self.note_fault(seat);
        }
    }

    /// Plays as [`play`](Self::play) does, keeping each action's events for those who want to see them.
    fn play_closely(
        &mut self,
        tally: &mut Tally,
        mut scrutiny: Scrutiny<'_>,
        stop: &AtomicBool,
    ) -> Result<(), SimulationError> {
        let (mut events, mut has_thrown) = (Vec::new(), false);
        while !stop.load(Relaxed)
            && let Some((seat, action)) = self.answer_any(&mut events)
        {
            scrutiny.follow(seat, action, &self.game)?;
            for agent in self.agents.iter_mut().filter(|agent| agent.is_observant()) {
                agent.observe(self.game.view(), &events);
            }
            events.drain(..).for_each(|event| tally.emit(event));
            has_thrown |= matches!(action, Action::Roll(_));
            if !has_thrown {
                tally.forget_the_move();
            }
        }
        Ok(())
    }

    #[cold]
    fn note_fault(&mut self, seat: Seat) {
        self.faults[seat] += 1;
        self.first_causes[seat].get_or_insert_with(|| {
            (self.agents[seat.index()].trouble()).unwrap_or_else(|| Referee::USUAL_FAULT.into())
        });
    }
}

fn round(view: View<'_>) -> u32 {
    view.round().map_or(0, NonZeroU32::get)
}

impl Harvest {
    fn new(simulation: &Simulation) -> Self {
        Self {
            games: Vec::new(),
            squares: vec![SquareTotals::default(); simulation.edition.size()],
            first_faults: vec![None; simulation.entrants.len()],
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "in game {}, {}", self.game, self.cause)
    }
}
