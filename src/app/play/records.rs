//! The drawers about the game so far: its charts, and its whole log.

use super::session::Session;
use super::standings::log_line;
use super::state::Frame;
use crate::app::models::{list, token_index, updated};
use crate::app::ui::{Account, DiceBar, TableAdapter};
use crate::app::{App, result};
use crate::game::{Action, Game, Seat};
use crate::notation::scenario::Statement;
use crate::notation::{Scenario, Spelled};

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

    /// The game so far as a scenario. It stops before an open auction, whose bids are secret, and
    /// the decks are given only as far as they have been drawn.
    pub(super) fn moves(&self) -> String {
        let (history, view) = (self.table.history(), self.table.view());
        let Ok(opening) = Game::restore(view.edition().clone(), history.opening()) else {
            return String::new();
        };
        let mut entries = history.entries();
        while view.bidders().is_some()
            && let Some((last, earlier)) = entries.split_last()
        {
            entries = earlier;
            if matches!(last.input, Spelled::Act(_, Action::Decline)) {
                break;
            }
        }
        let (mut scenario, mut replay, mut events) =
            (Scenario::starting_from(&opening, 1), opening.clone(), Vec::new());
        for entry in entries {
            let played = entry
                .input
                .input(replay.view())
                .is_ok_and(|input| replay.apply(&input, &mut events).is_ok());
            if !played {
                break;
            }
            scenario.push(Statement::Play(entry.input));
        }
        scenario.hide_undrawn_cards(view.edition(), &events);
        scenario.to_string()
    }
}
