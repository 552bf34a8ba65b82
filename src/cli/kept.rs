//! A game of Property Tycoon from a file: a save, or a scenario played to its end.

use std::error::Error;
use std::path::Path;

use super::data::DataArgs;
use crate::agent::coach::{Move, Record};
use crate::edition::CardId;
use crate::game::{Event, Game};
use crate::net::GameCopy;
use crate::notation::scenario::{Run, Statement};
use crate::notation::{Scenario, ScenarioError};
use crate::table::save::{self, Restored};

/// Where a game stands, and how it got there.
pub(super) struct Kept {
    pub game: Game,
    pub round: u32,
    pub record: Record,
}

impl Kept {
    /// A scenario that names no edition is played on `data`'s. A save has its own.
    pub fn open(path: &Path, data: &DataArgs) -> Result<Self, Box<dyn Error>> {
        if !save::is_save(path) {
            let placed = |error: ScenarioError| error.in_file(path);
            let scenario = Scenario::open(path).map_err(placed)?;
            let edition = match scenario.edition(path.parent().unwrap_or(path)).map_err(placed)? {
                Some(own) => own,
                None => data.load()?.edition,
            };
            return Ok(Run::new(scenario, edition).and_then(Self::after).map_err(placed)?);
        }
        let table = match save::load(path)?.game {
            Restored::Tycoon(table) => Some(table),
            Restored::Shared(minutes) => match minutes.copy() {
                GameCopy::Tycoon(table) => Some(table),
                GameCopy::Bunco(_) => None,
            },
            Restored::Bunco(_) => None,
        };
        let name = path.display();
        let table = table.ok_or_else(|| format!("{name} is a game of Bunco"))?;
        let record = table.record().ok_or_else(|| format!("{name}: its opening breaks a rule"))?;
        Ok(Self { game: table.game().clone(), round: table.round(), record })
    }

    fn after(mut run: Run) -> Result<Self, ScenarioError> {
        let mut record = Record { opening: run.game().clone(), moves: Vec::new() };
        while let (round, Some(line)) = (run.round(), run.advance(&mut ())?) {
            if let Statement::Play(input) = line.statement {
                record.moves.push(Move { round, rounds_left: None, input });
            } else if record.moves.is_empty() {
                record.opening = run.game().clone();
            }
        }
        Ok(Self { game: run.game().clone(), round: run.round(), record })
    }

    /// The cards that everybody has seen: those drawn, and those held from the start.
    pub fn seen_cards(&self) -> Vec<CardId> {
        let (mut game, mut events) = (self.record.opening.clone(), Vec::new());
        let view = self.record.opening.view();
        for entry in &self.record.moves {
            if !entry.input.input(game.view()).is_ok_and(|it| game.apply(&it, &mut events).is_ok())
            {
                break;
            }
        }
        let drawn = events
            .into_iter()
            .filter_map(|event| if let Event::Drew(_, card) = event { Some(card) } else { None });
        let mut seen: Vec<_> = view.seats().iter().flat_map(|seat| view.jail_cards(seat)).collect();
        drawn.for_each(|card| seen.extend((!seen.contains(&card)).then_some(card)));
        seen
    }
}
