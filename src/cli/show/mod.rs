//! `tycoon show`: a saved game of either kind, or the settings, as understood.

mod plain;

use std::io::ErrorKind;
use std::path::PathBuf;

use serde::Serialize;

use super::bunco::json::Document;
use super::outcome::{Outcome, Status};
use super::terminal::{remark, say, say_json};
use crate::bunco::{Face, Phase};
use crate::game::{Options, Token};
use crate::notation::position::Position;
use crate::settings::{Preferences, SettingsError};
use crate::table::Table;
use crate::table::save::{self, BuncoSave, Fault, Opened, Restored};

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
                Restored::Bunco(save) if *json => say_json(&Game::bunco(save))?,
                Restored::Bunco(save) => say(plain::bunco(save))?,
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

    fn bunco(BuncoSave { table, .. }: &'a BuncoSave) -> Self {
        let (round, over) = (table.game().target(), table.game().phase() == Phase::Over);
        Self::Bunco { round, over, so_far: Document::of(table) }
    }
}
