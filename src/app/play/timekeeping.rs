//! The abridged game's clock, and the limit on a turn.

use std::time::Duration;

use slint::{Timer, TimerMode};

use crate::game::{Seat, View};
use crate::table::Table;

const TICK: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(super) struct Timekeeper {
    /// Runs only while there is something to count, so that an idle window sleeps.
    ticker: Timer,
    /// The round and the turn that are being timed.
    turn: Option<(u32, Seat)>,
    /// Who is deciding, and how long each person has taken in this turn.
    deciding: Option<Seat>,
    taken: crate::game::PerSeat<Duration>,
}

impl Timekeeper {
    /// Stopped. While it runs, it calls `tick` every second.
    pub fn new(tick: impl Fn() + 'static) -> Self {
        let keeper = Self::default();
        keeper.ticker.start(TimerMode::Repeated, TICK, tick);
        keeper.ticker.stop();
        keeper
    }

    /// Runs if the game does and there is something to count, and otherwise stops.
    pub fn keep_time(&self, table: &Table, game_is_running: bool) {
        let counting = (table.clock.left.is_some() && !table.view().time_is_up())
            || table.clock.turn_limit.is_some();
        if !counting || !game_is_running {
            self.ticker.stop();
        } else if !self.ticker.running() {
            self.ticker.restart();
        }
    }

    /// Counts a second of the game, and of the turn if a person is being timed.
    pub fn count(&mut self, table: &mut Table, timing: bool) {
        table.pass_time(TICK);
        if let Some(seat) = self.deciding.filter(|_| timing) {
            self.taken[seat] += TICK;
        }
    }

    /// Turns to the person who is about to be asked.
    pub fn watch(&mut self, table: &Table, seat: Seat) {
        let turn = Some((table.round(), table.view().turn()));
        if std::mem::replace(&mut self.turn, turn) != turn {
            self.taken = Default::default();
        }
        self.deciding = Some(seat);
    }

    fn turn_left(&self, table: &Table) -> Option<Duration> {
        Some(table.clock.turn_limit?.saturating_sub(self.taken[self.deciding?]))
    }

    pub fn turn_is_overdue(&self, table: &Table) -> bool {
        self.turn_left(table) == Some(Duration::ZERO)
    }

    /// What the clock says, beside the game as it is `shown`.
    pub fn reading(&self, table: &Table, shown: View<'_>, timing: bool) -> String {
        let game = match table.clock.left {
            _ if shown.verdict().is_some() => None,
            _ if shown.time_is_up() => Some("Last round".to_owned()),
            left => left.map(|left| format!("{} left", minutes_and_seconds(left))),
        };
        let turn = self.turn_left(table).filter(|_| timing && shown.verdict().is_none());
        let parts =
            game.into_iter().chain(turn.map(|left| format!("turn {}", minutes_and_seconds(left))));
        parts.collect::<Vec<_>>().join(", ")
    }
}

fn minutes_and_seconds(time: Duration) -> String {
    format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60)
}
