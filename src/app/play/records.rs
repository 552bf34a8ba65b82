//! The drawers about the game so far: its charts, and its whole log.

use super::session::Session;
use super::standings::log_line;
use super::state::Frame;
use crate::app::models::{list, token_index, updated};
use crate::app::ui::{Account, DiceBar, TableAdapter};
use crate::app::{App, result};
use crate::game::Seat;

/// The most sentences that the log drawer lists.
const LOG_LINES: usize = 300;

fn dice_bars(totals: [u32; 11]) -> Vec<DiceBar> {
    let throws = totals.iter().sum::<u32>().max(1) as f32;
    let fair = |total: i32| throws * (6 - (total - 7).abs()) as f32 / 36.0;
    let tallest = totals.iter().map(|&count| count as f32).fold(fair(7), f32::max);
    let bar = |(total, count): (i32, u32)| DiceBar {
        total,
        thrown: count as f32 / tallest,
        fair: fair(total) / tallest,
        label: format!("{total} came up {count} times; fair dice would give {:.1}", fair(total))
            .into(),
    };
    (2..).zip(totals).map(bar).collect()
}

impl Session {
    pub(super) fn charts_drawer(&mut self, app: &App) -> Frame {
        let chances: Vec<_> =
            Seat::ALL.map(|seat| self.adviser.chance(&self.shown.game, seat)).into();
        let (adapter, view, statistics) =
            (app.ui::<TableAdapter>(), self.table.view(), self.table.statistics());
        let account = |seat: Seat| Account {
            token: token_index(view.token(seat)),
            name: self.names.name(seat).into(),
            paid: statistics.rent_paid[seat].to_string().into(),
            earned: statistics.rent_earned[seat].to_string().into(),
            chance: chances[seat.index()]
                .map_or("…".to_owned(), |chance| format!("{:.0}%", 100.0 * chance))
                .into(),
        };
        adapter.set_accounts(updated(adapter.get_accounts(), view.seats().iter().map(account)));
        adapter.set_dice_bars(updated(adapter.get_dice_bars(), dice_bars(statistics.totals)));
        Frame {
            note: result::highlights(&self.table).join(" "),
            ..Frame::titled("How it is going")
        }
    }

    pub(super) fn log_drawer(&mut self, app: &App) -> Frame {
        // While cues are playing, the history is ahead of the screen.
        if self.cues.is_empty() {
            let sentences = self.table.history().sentences().rev().take(LOG_LINES);
            app.ui::<TableAdapter>().set_whole_log(list(
                sentences.map(|sentence| log_line(self.table.view(), sentence)),
            ));
        }
        Frame::titled("The log, newest first")
    }

    pub(super) fn moves(&self) -> String {
        self.table.scenario().map(|scenario| scenario.to_string()).unwrap_or_default()
    }
}
