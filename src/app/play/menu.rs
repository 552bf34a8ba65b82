//! The table's menu. While it is open, the computers and the clock wait.

use super::command::{Command, Interruption};
use super::session::Session;
use super::state::{Frame, people};
use crate::app::ui::{Choice, Drawer, Screen};
use crate::game::Control;

impl Session {
    pub(super) fn menu_drawer(&mut self) -> Frame {
        if self.drawer.confirming {
            let choices = vec![
                self.commands.choice("No, play on", Command::Open(Drawer::None)),
                self.commands
                    .choice("Yes, after this round", Command::Interrupt(Interruption::CallTime)),
            ];
            return Frame { choices, ..Frame::titled("Do all agree to count worth?") };
        }
        let game = self.table.game().clone();
        let view = game.view();
        let mut choices = vec![
            self.commands.choice("Rules", Command::Go(Screen::Rules)),
            self.commands.choice("Settings", Command::Go(Screen::Settings)),
            self.commands.choice("Whole log", Command::Open(Drawer::Log)),
            self.commands.choice("What if?", Command::Go(Screen::Coach)),
            self.commands.choice("Save as…", Command::Go(Screen::SaveAs)),
            self.commands.choice("Title screen", Command::Go(Screen::Title)),
        ];
        if view.verdict().is_some() {
            return Frame { choices, ..Frame::titled("Menu") };
        }
        let why_not = match &self.following {
            _ if view.time_is_up() => "This is the last round already (END-2)",
            Some(following) if !following.is_host => "Ask the host, in the chat",
            _ => "",
        };
        choices.push(Choice {
            why_not: why_not.into(),
            ..self.commands.choice("Stop and count worth", Command::ConfirmCounting)
        });
        if self.following.is_some() {
            choices.push(self.retire_choice());
            choices.push(self.commands.choice("Friends, or leave", Command::Go(Screen::Friends)));
            return Frame { choices, ..Frame::titled("Menu") };
        }
        choices.push(match people(view) {
            0 => self.commands.choice("Finish at once", Command::FinishAtOnce),
            _ => self.retire_choice(),
        });
        for seat in view.in_game().iter() {
            let (text, agent) = match view.control(seat) {
                Control::Person => ("to a computer", Some(super::advice::STAND_IN)),
                Control::Computer => ("to a person", None),
            };
            let text = format!("Hand {} {text}", self.names.name(seat));
            choices.push(
                self.commands.choice(text, Command::Interrupt(Interruption::HandOver(seat, agent))),
            );
        }
        Frame { choices, ..Frame::titled("Menu") }
    }
}
