//! What the next run in the Lab is to be.

use std::num::NonZeroU32;
use std::sync::Arc;

use slint::SharedString;

use crate::agent::AgentKind;
use crate::app::App;
use crate::app::background::spare_cores;
use crate::app::options::OptionRow;
use crate::dice::Seed;
use crate::edition::Edition;
use crate::game::{Options, Row, Seat};
use crate::sim::Simulation;
use crate::text::capitalised;

pub(super) struct Choices {
    agents: Vec<AgentKind>,
    /// A built-in edition's name. Without one, it is the edition that new games use.
    built_in: Option<&'static str>,
    options: Options,
    games: u64,
}

impl Default for Choices {
    fn default() -> Self {
        Self {
            agents: crate::balance::usual_table(4),
            built_in: None,
            options: Options { rounds: Some(Simulation::ROUNDS), ..Options::default() },
            games: 1000,
        }
    }
}

impl Choices {
    /// Gives a seat the next kind of agent. After the last kind, the last seat is emptied.
    pub fn next_agent(&mut self, seat: usize) {
        let Some(&current) = self.agents.get(seat) else {
            let room = self.agents.len() < Seat::ALL.len();
            return self.agents.extend(room.then_some(AgentKind::ALL[0]));
        };
        match AgentKind::ALL.iter().skip_while(|&&kind| kind != current).nth(1) {
            Some(&next) => self.agents[seat] = next,
            None if seat >= 2 && seat + 1 == self.agents.len() => self.agents.truncate(seat),
            None => self.agents[seat] = AgentKind::ALL[0],
        }
    }

    pub fn agent_names(&self) -> [SharedString; 6] {
        let name = |seat: Seat| self.agents.get(seat.index()).map(capitalised);
        Seat::ALL.map(|seat| name(seat).unwrap_or_default().into())
    }

    pub fn edition(&self, app: &App) -> Arc<Edition> {
        let in_use = || app.edition.borrow().edition.clone();
        self.built_in.and_then(Edition::built_in).unwrap_or_else(in_use)
    }

    pub fn rows(&self) -> Vec<OptionRow<Self>> {
        type Choice = OptionRow<Choices>;
        let built_in = Edition::BUILT_IN.iter().map(|&name| (name, Some(name)));
        let editions: Vec<_> = [("In use", None)].into_iter().chain(built_in).collect();
        let limits = [("50", 50), ("100", 100), ("500", 500), ("2,000", 2000)]
            .map(|(name, rounds)| (name, NonZeroU32::new(rounds)));
        let games = [("100", 100), ("1,000", 1000), ("10,000", 10_000), ("100,000", 100_000)];
        let rounds = self.options.rounds;
        let mut rows = vec![
            Choice::new("Edition", &editions, self.built_in, |next, name| next.built_in = name),
            Choice::new("Games", &games, self.games, |next, value| next.games = value),
            Choice::new("Round limit", &limits, rounds, |next, value| next.options.rounds = value),
        ];
        // A simulation must have a round limit, and a longer one than people play to.
        let others = Row::ALL.iter().filter(|row| row.word != "rounds");
        let set = |next: &mut Self, setting| next.options.set(setting);
        rows.extend(others.map(|row| Choice::of(row, self.options, set)));
        rows
    }

    pub fn simulation(&self, app: &App, seed: Seed) -> Simulation {
        Simulation {
            edition: self.edition(app),
            options: self.options,
            games: self.games,
            seed,
            threads: Some(spare_cores()),
            ..Simulation::new(self.agents.iter().copied())
        }
    }
}
