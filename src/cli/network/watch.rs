//! Telling the terminal what is new.

use crate::cli::terminal::remark;
use crate::net::{Stage, Status};

/// What has been told already.
#[derive(Default)]
pub(super) struct Watch {
    stage: Option<Stage>,
    company: Vec<String>,
    notes: usize,
    chat: usize,
    dropped: usize,
    warning: Option<String>,
    unsaved: Option<String>,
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
        if let Some(minutes) = node.minutes() {
            let told = std::mem::replace(&mut self.notes, minutes.notes().len());
            minutes.notes().iter().skip(told).for_each(|&note| remark(minutes.tell(note)));
        }
        let (chat, said) = node.chat_after(self.chat);
        chat.for_each(|line| remark(format_args!("{} says: {}", line.who, line.text)));
        self.chat = said;
        if std::mem::replace(&mut self.dropped, node.actions_dropped()) != self.dropped {
            node.tell_dropped().inspect(|it| remark(it));
        }
        for (told, now) in
            [(&mut self.warning, &status.warning), (&mut self.unsaved, &status.unsaved)]
        {
            if told != now {
                told.clone_from(now);
                now.iter().for_each(|warning| remark(format_args!("warning: {warning}")));
            }
        }
    }
}
