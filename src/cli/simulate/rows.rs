//! The CSV file, with a row for each game.

use std::fs::File;
use std::path::Path;

use crate::game::Seat;
use crate::sim::{GameRecord, Simulation};
use crate::text::plain;

pub(super) struct Rows<'a> {
    path: &'a Path,
    simulation: &'a Simulation,
    names: Vec<String>,
    /// Opened with the first games, so that a run that cannot start leaves an older file alone.
    file: Option<csv::Writer<File>>,
}

impl<'a> Rows<'a> {
    pub fn new(path: &'a Path, simulation: &'a Simulation) -> Self {
        // A name is a built-in agent's or begins with `exec:`, so none is taken for a formula.
        let names = simulation.entrants.iter().map(|entrant| plain(entrant.name())).collect();
        Self { path, simulation, names, file: None }
    }

    pub fn write(&mut self, games: &[GameRecord]) -> Result<(), String> {
        self.append(games).map_err(|error| format!("cannot write {}: {error}", self.path.display()))
    }

    fn append(&mut self, games: &[GameRecord]) -> csv::Result<()> {
        let mut file = self.file.take().map_or_else(|| self.create(), Ok)?;
        games.iter().try_for_each(|game| file.write_record(self.row(game)))?;
        Ok(self.file.insert(file).flush()?)
    }

    fn create(&self) -> csv::Result<csv::Writer<File>> {
        let mut file = csv::Writer::from_path(self.path)?;
        let of_game = ["game", "rounds", "turns", "throws", "limited", "winners"].map(String::from);
        let of_agents = (1..=self.names.len()).flat_map(|agent| {
            ["agent", "seat", "win", "worth", "faults"].map(|column| format!("{column}_{agent}"))
        });
        file.write_record(of_game.into_iter().chain(of_agents))?;
        Ok(file)
    }

    fn row(&self, game: &GameRecord) -> Vec<String> {
        let winners = game.verdict.winners;
        let seats = (0..).map(|index| self.simulation.seat(index, game.number));
        let seated: Vec<(&str, Seat)> = self.names.iter().map(String::as_str).zip(seats).collect();
        let winning = seated.iter().filter(|&&(_, seat)| winners.contains(seat));
        let figures =
            [game.number, game.rounds.into(), game.turns, game.throws, game.is_limited().into()];
        let mut row = Vec::from(figures.map(|figure| figure.to_string()));
        row.push(winning.map(|&(name, _)| name).collect::<Vec<_>>().join(" & "));
        for (name, seat) in seated {
            row.extend([
                name.to_owned(),
                (seat.index() + 1).to_string(),
                game.win_of(seat).to_string(),
                game.worth[seat].pounds().to_string(),
                game.faults[seat].to_string(),
            ]);
        }
        row
    }
}
