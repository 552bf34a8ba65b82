//! A table's history, as the coach takes it.

use super::Table;
use crate::agent::coach::{Move, Record};
use crate::game::Game;
use crate::notation::Spelled;

impl Table {
    /// The game so far, for another thread to study. None, if its opening no longer makes sense.
    pub fn record(&self) -> Option<Record> {
        let (view, entries) = (self.view(), self.history().entries());
        // What the clock showed is not kept, but the round in which it ran out, or will, is as good.
        let time_up = entries.iter().find(|entry| entry.input == Spelled::TimeUp);
        let to_come = || Some(self.round().saturating_add(view.rounds_by_clock()?));
        let last = self.clock.length.and(time_up.map(|entry| entry.round).or_else(to_come));
        let moves = entries.iter().map(|entry| Move {
            round: entry.round,
            rounds_left: last.map(|last| last.saturating_sub(entry.round)),
            input: entry.input,
        });
        let opening = Game::restore(view.edition().clone(), self.history().opening()).ok()?;
        Some(Record { opening, moves: moves.collect() })
    }
}
