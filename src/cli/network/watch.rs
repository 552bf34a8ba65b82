//! Telling the terminal what is new.

use std::time::Duration;

use crate::cli::terminal::remark;
use crate::net::{Mark, Note, Stage, Status};
use crate::text::listed;

/// After this, whoever holds the table up is named.
const A_LONG_WAIT: Duration = Duration::from_secs(5);

/// What has been told already.
#[derive(Default)]
pub(super) struct Watch {
    stage: Option<Stage>,
    company: Vec<String>,
    /// Where the minutes ended at the last wait that was told.
    long_wait: Option<Mark>,
    notes: Vec<Note>,
    chat: usize,
    warnings: [Option<String>; 3],
}

impl Watch {
    pub fn tell(&mut self, status: &Status) {
        let (node, before) = (&status.node, self.stage.replace(status.node.stage()));
        match node.stage() {
            stage if before == Some(stage) => {}
            Stage::Inviting => remark("Waiting for the guests."),
            Stage::Gathering => remark("Waiting for the others to join again."),
            Stage::Dialling if before.is_some() => remark("The host has gone. Trying again."),
            Stage::Ordering | Stage::Following => remark("Playing."),
            Stage::Offline
            | Stage::Dialling
            | Stage::Knocking
            | Stage::InLobby
            | Stage::CatchingUp
            | Stage::Ended => {}
        }
        let company =
            node.room().iter().flat_map(|room| &room.company).map(|it| it.1.clone()).collect();
        if self.company != company && !status.has_ended() {
            self.company = company;
            remark(format_args!("Connected: {}.", self.company.join(", ")));
        }
        if let Some(minutes) = node.minutes().filter(|_| node.room().is_some()) {
            let is_long = status.still_since.elapsed() > A_LONG_WAIT && !node.awaited().is_empty();
            if is_long && self.long_wait.replace(minutes.mark()) != Some(minutes.mark()) {
                let names = node.awaited().into_iter().map(|machine| minutes.name_of(machine));
                remark(format_args!("Waiting for: {}.", listed(names)));
            }
            minutes.untold(&mut self.notes).iter().for_each(|&note| remark(minutes.tell(note)));
        }
        let (chat, said) = node.chat_after(self.chat);
        chat.for_each(|line| remark(format_args!("{} says: {}", line.who, line.text)));
        self.chat = said;
        let now = [status.warning.clone(), status.unsaved.clone(), node.tell_dropped()];
        for (told, now) in self.warnings.iter_mut().zip(&now) {
            if told != now {
                told.clone_from(now);
                now.iter().for_each(|warning| remark(format_args!("warning: {warning}")));
            }
        }
    }
}
