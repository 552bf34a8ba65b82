//! All that is around the position: the seats, the dice, the clock and the statistics.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Cause, ensure};
use crate::agent::AgentKind;
use crate::dice::{Generator, Seed};
use crate::edition::{Money, SquareId};
use crate::game::{Game, PerSeat, Seat};
use crate::table::{Brain, History, Plan, Sitter, Statistics, Table};

const PERSON: &str = "person";
const BOT: &str = "bot";
/// A round that no save small enough to open can have reached.
const MAX_ROUND: u32 = 1_000_000_000;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct TableRecord {
    round: u32,
    seed: u64,
    dice: Generator,
    milliseconds_agreed: Option<u64>,
    milliseconds_left: Option<u64>,
    milliseconds_a_turn: Option<u64>,
    seats: Vec<SeatRecord>,
    rent_by_square: Vec<(SquareId, Money)>,
    /// How often the dice came to 2, to 3, and so on to 12.
    thrown: [u32; 11],
}

#[derive(Debug, Serialize, Deserialize)]
struct SeatRecord {
    name: String,
    /// `person`, `bot`, or a built-in agent's name. A file never says what program to run.
    player: String,
    memory: Value,
    rent_paid: Money,
    rent_earned: Money,
}

pub(crate) fn milliseconds(time: Duration) -> u64 {
    time.as_millis().try_into().unwrap_or(u64::MAX)
}

impl TableRecord {
    pub fn of(table: &Table) -> Self {
        let Statistics { worth: _, rent_paid, rent_earned, rent_by_square, totals } =
            table.statistics();
        let record = |(seat, sitter): (Seat, &Sitter)| {
            let (player, memory) = match (&sitter.brain, &table.agents[seat]) {
                (Brain::Person, _) => (PERSON, Value::Null),
                (Brain::Bot(_), _) => (BOT, Value::Null),
                (Brain::Agent(kind), Some(agent)) => (kind.name(), agent.memory()),
                (Brain::Agent(kind), None) => (kind.name(), table.absent_memory.clone()),
            };
            SeatRecord {
                name: sitter.name.clone(),
                player: player.to_owned(),
                memory,
                rent_paid: rent_paid[seat],
                rent_earned: rent_earned[seat],
            }
        };
        Self {
            round: table.round,
            seed: table.seed.0,
            dice: table.dice.clone(),
            milliseconds_agreed: table.clock.length.map(milliseconds),
            milliseconds_left: table.clock.left.map(milliseconds),
            milliseconds_a_turn: table.clock.turn_limit.map(milliseconds),
            seats: Seat::ALL.into_iter().zip(table.sitters()).map(record).collect(),
            rent_by_square: rent_by_square.iter().map(|(&square, &rent)| (square, rent)).collect(),
            thrown: *totals,
        }
    }

    /// The table around a game, and a notice for each seat that has changed hands.
    pub fn table(
        self,
        game: Game,
        history: History,
        worth: Vec<PerSeat<Money>>,
    ) -> Result<(Table, Vec<String>), Cause> {
        let view = game.view();
        ensure(self.seats.len() == view.seats().len(), "there should be one seat for each player")?;
        let agreed = view.round().is_none_or(|round| round.get() == self.round);
        ensure(agreed && self.round <= MAX_ROUND, "the round does not fit the position")?;
        let mut earners = self.rent_by_square.iter().map(|&(square, _)| square);
        ensure(
            earners.all(|square| view.edition().properties().contains(square)),
            "only a property earns rent",
        )?;

        let mut plan = Plan {
            options: view.options(),
            time_limit: self.milliseconds_agreed.map(Duration::from_millis),
            turn_limit: self.milliseconds_a_turn.map(Duration::from_millis),
            ..Plan::default()
        };
        let rent_by_square = self.rent_by_square.into_iter().collect();
        let mut statistics =
            Statistics { worth, rent_by_square, totals: self.thrown, ..Statistics::default() };
        let mut notices = Vec::new();
        for (seat, record) in Seat::ALL.into_iter().zip(&self.seats) {
            let brain = record.brain().unwrap_or_else(|notice| {
                notices.push(notice);
                Brain::Agent(AgentKind::Buyer)
            });
            ensure(
                brain.control() == view.control(seat),
                "a seat has both a person and a computer",
            )?;
            let name = record.name.replace(crate::text::is_control, "");
            plan.sitters.push(Sitter { name, token: view.token(seat), brain });
            statistics.rent_paid[seat] = record.rent_paid;
            statistics.rent_earned[seat] = record.rent_earned;
        }

        let mut table = Table::around(game, &plan, Seed(self.seed), self.dice);
        table.clock.left = self.milliseconds_left.map(Duration::from_millis);
        (table.round, table.history, table.statistics) = (self.round, history, statistics);
        for (agent, record) in table.agents.0.iter_mut().zip(&self.seats) {
            agent.iter_mut().for_each(|agent| agent.recall(&record.memory));
        }
        Ok((table, notices))
    }
}

impl SeatRecord {
    /// Who plays the seat, or the notice that `buyer` has to.
    fn brain(&self) -> Result<Brain, String> {
        let replaced =
            |by| format!("{} was played by {by}. The buyer computer takes over.", self.name);
        match self.player.as_str() {
            PERSON => Ok(Brain::Person),
            BOT => Err(replaced("an outside program, which a saved game never starts")),
            name => AgentKind::named(name)
                .map(Brain::Agent)
                .ok_or_else(|| replaced("a computer that this version does not have")),
        }
    }
}
