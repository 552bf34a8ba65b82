//! `tycoon show`: a saved game of either kind, or the settings, as understood.

mod plain;

use std::io::ErrorKind;
use std::path::PathBuf;

use serde::Serialize;

use super::bunco::json::Document;
use super::outcome::{Outcome, Status};
use super::terminal::{remark, say, say_json};
use crate::bunco::{self, Face, Phase};
use crate::game::{Options, Token};
use crate::net::{GameCopy, Minutes};
use crate::notation::position::Position;
use crate::settings::{Preferences, SettingsError};
use crate::table::Table;
use crate::table::save::{self, Fault, Opened, Restored};

#[derive(Debug, clap::Args)]
pub(super) struct Arguments {
    /// A saved game of Property Tycoon or of Bunco, or settings.json. It is only read
    file: PathBuf,
    /// Print it as one JSON document
    #[arg(long)]
    json: bool,
}

pub(super) fn run(Arguments { file, json }: &Arguments) -> Outcome {
    match save::load(file) {
        Ok(Opened { game, notices, .. }) => {
            notices.iter().for_each(|notice| remark(format_args!("warning: {notice}")));
            match &game {
                Restored::Tycoon(table) if *json => say_json(&Game::tycoon(table))?,
                Restored::Tycoon(table) => say(plain::tycoon(table))?,
                Restored::Bunco(save) if *json => say_json(&Game::bunco(&save.table))?,
                Restored::Bunco(save) => say(plain::bunco(&save.table))?,
                Restored::Shared(it) if *json => say_json(&Audited::of(it, &it.copy()))?,
                Restored::Shared(it) => say(audited(it, &it.copy()))?,
            }
        }
        Err(error) if error.fault == Fault::NotASave => match Preferences::read(file) {
            Ok(settings) if *json => say_json(&settings)?,
            Ok(settings) => say(plain::settings(&settings))?,
            Err(cause) => {
                let cause = match cause {
                    SettingsError::NotSettings => {
                        "it is neither a saved game nor the settings".into()
                    }
                    SettingsError::Unreadable(cause) if cause.kind() == ErrorKind::FileTooLarge => {
                        format!("it is not a saved game, and as settings {cause}")
                    }
                    cause => cause.to_string(),
                };
                return Err(format!("Cannot open {}: {cause}.", file.display()).into());
            }
        },
        Err(error) => return Err(error.into()),
    }
    Ok(Status::Done)
}

#[derive(Serialize)]
#[serde(tag = "game", rename_all = "lowercase")]
enum Game<'a> {
    Tycoon {
        actions: usize,
        seats: Vec<Seat<'a>>,
        options: Options,
        seconds_left: Option<u64>,
        #[serde(flatten)]
        position: Position,
    },
    Bunco {
        actions: usize,
        round: Face,
        over: bool,
        #[serde(flatten)]
        so_far: Document<'a>,
    },
}

#[derive(Serialize)]
struct Seat<'a> {
    token: Token,
    name: &'a str,
    player: &'static str,
}

impl<'a> Game<'a> {
    fn tycoon(table: &'a Table) -> Self {
        let seats = table.sitters().iter();
        Self::Tycoon {
            actions: table.history().entries().len(),
            seats: seats
                .map(|it| Seat { token: it.token, name: &it.name, player: it.brain.name() })
                .collect(),
            options: table.view().options(),
            seconds_left: table.clock.left.map(|left| left.as_secs()),
            position: Position::of(table.view(), table.round()),
        }
    }

    fn bunco(table: &'a bunco::Table) -> Self {
        let (round, over) = (table.game().target(), table.game().phase() == Phase::Over);
        Self::Bunco { actions: table.rolls().len(), round, over, so_far: Document::of(table) }
    }
}

/// A game across machines, whose minutes have been checked.
#[derive(Serialize)]
pub(super) struct Audited<'a> {
    #[serde(flatten)]
    game: Game<'a>,
    digest: String,
    entries: usize,
    notes: Vec<String>,
}

impl<'a> Audited<'a> {
    pub fn of(minutes: &Minutes, copy: &'a GameCopy) -> Self {
        Self {
            game: match copy {
                GameCopy::Tycoon(table) => Game::tycoon(table),
                GameCopy::Bunco(table) => Game::bunco(table),
            },
            digest: minutes.mark().digest.to_string(),
            entries: minutes.lines().len(),
            notes: minutes.notes().iter().map(|&note| minutes.tell(note)).collect(),
        }
    }
}

/// The same, in words.
pub(super) fn audited(minutes: &Minutes, copy: &GameCopy) -> String {
    let game = match copy {
        GameCopy::Tycoon(table) => plain::tycoon(table),
        GameCopy::Bunco(table) => plain::bunco(table),
    };
    let Audited { digest, entries, notes, .. } = Audited::of(minutes, copy);
    let notes: String = notes.iter().map(|note| format!("\n  {note}")).collect();
    format!(
        "{game}\n\nPlayed across machines. All {entries} entries are truly signed, and every throw, \
         card and sealed bid follows from its commitments.{notes}\nDigest {digest}"
    )
}
