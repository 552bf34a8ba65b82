//! The abridged game's clock, and the limit on a turn.

use std::time::Duration;

use slint::{Timer, TimerMode};

use super::Session;
use super::director::Activity;
use crate::app::App;
use crate::app::ui::{Drawer, TableAdapter};
use crate::game::Seat;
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
}

fn minutes_and_seconds(time: Duration) -> String {
    format!("{}:{:02}", time.as_secs() / 60, time.as_secs() % 60)
}

impl Session {
    /// Starts or stops the clock, as things now stand.
    pub(super) fn keep_time(&mut self, app: &App) {
        let clock = self.table.clock;
        let counting =
            (clock.left.is_some() && !self.table.view().time_is_up()) || clock.turn_limit.is_some();
        let ticker = &self.timekeeper.ticker;
        if !counting || !self.is_running(app) {
            ticker.stop();
        } else if !ticker.running() {
            ticker.start(TimerMode::Repeated, TICK, app.session_handler(Self::tick));
        }
    }

    fn is_timing_a_person(&self) -> bool {
        matches!(self.activity, Activity::Asking | Activity::Holding)
            && super::director::people(self.table.view()) > 0
    }

    fn tick(&mut self, app: &App) {
        if !self.is_running(app) {
            return self.keep_time(app);
        }
        self.table.clock.advance(TICK);
        self.keeper.keep(app, &self.table);
        let timing = self.is_timing_a_person();
        if let Some(seat) = self.timekeeper.deciding.filter(|_| timing) {
            self.timekeeper.taken[seat] += TICK;
        }
        self.show_clock(app);
        let out_of_time = self.table.clock.has_run_out() && !self.table.view().time_is_up();
        if timing && self.timekeeper.turn_is_overdue(&self.table) {
            app.ui::<TableAdapter>().set_bid("".into());
            self.open(app, Drawer::None);
            self.proceed(app);
        } else if out_of_time && self.activity == Activity::Asking {
            self.proceed(app);
        }
    }

    pub(super) fn show_clock(&self, app: &App) {
        let view = self.shown.game.view();
        let game = match self.table.clock.left {
            _ if view.verdict().is_some() => None,
            _ if view.time_is_up() => Some("Last round".to_owned()),
            left => left.map(|left| format!("{} left", minutes_and_seconds(left))),
        };
        let turn = self
            .timekeeper
            .turn_left(&self.table)
            .filter(|_| self.is_timing_a_person() && view.verdict().is_none());
        let parts =
            game.into_iter().chain(turn.map(|left| format!("turn {}", minutes_and_seconds(left))));
        app.ui::<TableAdapter>().set_clock(parts.collect::<Vec<_>>().join(", ").into());
    }
}
