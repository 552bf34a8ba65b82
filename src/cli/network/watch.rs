//! Telling the terminal what is new.

use std::time::{Duration, Instant};

use crate::cli::terminal::remark;
use crate::net::{Mark, Stage, Status};
use crate::text::listed;

/// After this, whoever holds the table up is named.
const A_LONG_WAIT: Duration = Duration::from_secs(5);

/// What has been told already.
#[derive(Default)]
pub(super) struct Watch {
    stage: Option<Stage>,
    company: Vec<String>,
    /// Where the minutes end, since when, and whether the wait has been told.
    still: Option<(Mark, Instant, bool)>,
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
            let mark = minutes.mark();
            let (_, since, is_told) =
                self.still.take_if(|it| it.0 == mark).unwrap_or((mark, Instant::now(), false));
            let is_long = since.elapsed() > A_LONG_WAIT && !node.awaited().is_empty();
            if is_long && !is_told {
                let names = node.awaited().into_iter().map(|machine| minutes.name_of(machine));
                remark(format_args!("Waiting for: {}.", listed(names)));
            }
            self.still = Some((mark, since, is_told || is_long));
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
