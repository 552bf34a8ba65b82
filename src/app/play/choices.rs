//! Buttons, and the commands behind them.

use super::command::Command;
use crate::app::models::{index, int};
use crate::app::ui::Choice;
use crate::game::{Action, Refusal, View};
use crate::text::capitalised;

/// A refusal as the player reads it, with its rule.
pub(super) fn explained(refusal: Refusal) -> String {
    format!("{} ({})", capitalised(refusal), refusal.rule())
}

/// The same button, with a key that presses it.
pub(super) fn keyed(key: char, choice: Choice) -> Choice {
    Choice { text: format!("{} ({key})", choice.text).into(), key: key.into(), ..choice }
}

/// The commands that buttons on the screen stand for. A button carries only its place here.
#[derive(Default)]
pub(super) struct Commands(Vec<Command>);

impl Commands {
    pub fn get(&self, place: i32) -> Option<Command> {
        self.0.get(index(place)).copied()
    }

    /// A button that is always enabled. The same command always has the same place, so a button
    /// that is shown again is unchanged, and there are only as many places as commands.
    pub fn choice(&mut self, text: impl Into<String>, command: Command) -> Choice {
        let place = self.0.iter().position(|&known| known == command).unwrap_or_else(|| {
            self.0.push(command);
            self.0.len() - 1
        });
        let text: slint::SharedString = text.into().into();
        Choice { label: text.clone(), text, command: int(place), ..Choice::default() }
    }

    /// A button for an action of whoever the game is waiting for, enabled if the machine would take it.
    pub fn action(&mut self, view: View<'_>, text: impl Into<String>, action: Action) -> Choice {
        Choice { why_not: why_not(view, action).into(), ..self.choice(text, Command::Act(action)) }
    }
}

/// Why the machine would refuse an action; nothing, if it would take it.
pub(super) fn why_not(view: View<'_>, action: Action) -> String {
    let seat = view.waiting().map_or(view.turn(), |waiting| waiting.seat);
    view.check(seat, action).err().map(explained).unwrap_or_default()
}
