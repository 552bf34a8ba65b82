//! The running sums of a simulation. They are whole numbers, so any order of adding gives the same.

use std::collections::BTreeMap;
use std::time::Duration;

use super::record::parts_won;
use super::tally::SquareTotals;
use super::worker::{Fault, Harvest};
use super::{AgentReport, GameRecord, GroupReport, Lengths, Report, Score, Simulation, ratio};
use crate::edition::SquareSet;
use crate::game::PerSeat;

pub(super) struct Totals<'a> {
    simulation: &'a Simulation,
    pub games: u64,
    limited: u64,
    rounds: u64,
    turns: u64,
    throws: u64,
    entrants: Vec<EntrantTotals>,
    seat_parts: PerSeat<u64>,
    ended: BTreeMap<u32, u64>,
    squares: Vec<SquareTotals>,
}

#[derive(Clone, Default)]
struct EntrantTotals {
    parts: u64,
    faults: u64,
    first_fault: Option<Fault>,
}

impl<'a> Totals<'a> {
    pub fn new(simulation: &'a Simulation) -> Self {
        Self {
            simulation,
            games: 0,
            limited: 0,
            rounds: 0,
            turns: 0,
            throws: 0,
            entrants: vec![EntrantTotals::default(); simulation.entrants.len()],
            seat_parts: PerSeat::default(),
            ended: BTreeMap::new(),
            squares: vec![SquareTotals::default(); simulation.edition.size()],
        }
    }

    pub fn add(&mut self, harvest: &Harvest) {
        harvest.games.iter().for_each(|game| self.add_game(game));
        self.squares.iter_mut().zip(&harvest.squares).for_each(|(sum, &more)| *sum += more);
        for (entrant, fault) in self.entrants.iter_mut().zip(&harvest.first_faults) {
            entrant.first_fault = entrant.first_fault.iter().chain(fault).min().cloned();
        }
    }

    fn add_game(&mut self, game: &GameRecord) {
        self.games += 1;
        self.rounds += u64::from(game.rounds);
        self.turns += game.turns;
        self.throws += game.throws;
        if game.is_limited() {
            self.limited += 1;
        } else {
            *self.ended.entry(three_figures(game.rounds)).or_default() += 1;
        }
        for (index, entrant) in self.entrants.iter_mut().enumerate() {
            let seat = self.simulation.seat(index, game.number);
            let parts = parts_won(game.verdict.winners, seat);
            entrant.parts += parts;
            entrant.faults += game.faults[seat];
            self.seat_parts[seat] += parts;
        }
    }

    pub fn report(&self, elapsed: Duration, interrupted: bool) -> Report {
        let Simulation { entrants, edition, seed, .. } = self.simulation;
        let score = |parts| Score::of_parts(parts, self.games);
        let agents = entrants.iter().zip(&self.entrants).map(|(entrant, totals)| AgentReport {
            name: entrant.name().to_owned(),
            score: score(totals.parts),
            faults: totals.faults,
            first_fault: totals.first_fault.as_ref().map(Fault::to_string),
        });
        Report {
            games: self.games,
            limited: self.limited,
            rounds: self.rounds,
            turns: self.turns,
            throws: self.throws,
            seconds: elapsed.as_secs_f64(),
            seed: *seed,
            interrupted,
            agents: agents.collect(),
            seats: self.seat_parts.0.into_iter().take(entrants.len()).map(score).collect(),
            lengths: self.lengths(),
            landings: self.squares.iter().map(|square| square.landings).collect(),
            rents: self.squares.iter().map(|square| square.rent).collect(),
            invested: self.squares.iter().map(|square| square.invested).collect(),
            groups: edition.families().map(|squares| self.group(squares)).collect(),
        }
    }

    fn lengths(&self) -> Lengths {
        let (half, mut seen) = ((self.games - self.limited).div_ceil(2), 0);
        let median = self.ended.iter().find(|&(_, games)| {
            seen += games;
            seen >= half
        });
        Lengths {
            mean: ratio(self.rounds, self.games),
            median_ended: median.map(|(&rounds, _)| rounds),
            ended: self.ended.iter().map(|(&rounds, &games)| (rounds, games)).collect(),
        }
    }

    fn group(&self, squares: SquareSet) -> GroupReport {
        let edition = &self.simulation.edition;
        let mut sum = SquareTotals::default();
        squares.iter().for_each(|square| sum += self.squares[square.index()]);
        let name = match squares.first().and_then(|first| edition.group_of(first)) {
            Some(group) => &group.name,
            None if squares == edition.stations() => "Stations",
            None => "Utilities",
        };
        GroupReport {
            name: name.to_owned(),
            squares,
            invested: sum.invested,
            rent: sum.rent,
            rent_per_pound: ratio(sum.rent.pounds(), sum.invested.pounds()),
            completed: sum.completed,
            completer: Score::of_parts(sum.completer_parts, sum.completed),
        }
    }
}

/// Rounds down to three significant figures, which keeps the list of lengths short.
fn three_figures(rounds: u32) -> u32 {
    let unit = 10_u32.pow(rounds.max(100).ilog10() - 2);
    rounds - rounds % unit
}
