//! `tycoon host` and `tycoon join`: play across machines, with no window.

pub(super) mod host;
pub(super) mod join;
mod spare;
mod watch;

use std::error::Error;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::mpsc;
use std::time::Duration;

use super::outcome::{Outcome, Status};
use super::show;
use super::terminal::{remark, say, say_json};
use crate::agent::{Agent, Bot};
use crate::edition::Edition;
use crate::edition::sheet;
use crate::net::{self, Cast, GameCopy, Identity, Link, Minutes, Part, Reach, Setting};
use crate::sim::Entrant;
use crate::table::save::{Autosave, Folder};
use crate::table::{Table, atomic};
use spare::Spare;
use watch::Watch;

/// The flags that both commands take.
#[derive(Debug, clap::Args)]
struct Shared {
    /// Use this address and nothing else, such as 127.0.0.1:0 [default: every network, no relay]
    #[arg(long, value_name = "ADDRESS")]
    listen: Option<SocketAddr>,
    /// Go through this relay when no direct way serves; `public` is iroh's own
    #[arg(long, value_name = "URL", conflicts_with = "listen")]
    relay: Option<String>,
    /// Use the relay alone, so that the others do not learn this machine's address
    #[arg(long, requires = "relay")]
    relay_only: bool,
    /// Keep the game in this file as it goes on. Anybody's can be given to `host --resume`
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Write the whole game here at its end, as a scenario
    #[arg(long, value_name = "FILE")]
    scenario: Option<PathBuf>,
    /// Print the end as one JSON document
    #[arg(long)]
    json: bool,
}

fn identity() -> Result<Identity, String> {
    let folder = crate::settings::data_folder();
    Identity::kept_in(&folder.ok_or("there is no data folder for the key: set TYCOON_HOME")?)
}

/// The one agent or bot that a flag names.
fn agent(name: &str) -> Result<Box<dyn Agent>, Box<dyn Error>> {
    match &Entrant::list(name, Bot::PATIENCE)?[..] {
        [entrant] => Ok(entrant.create()?),
        _ => Err("--agent takes one name".into()),
    }
}

impl Shared {
    fn reach(&self) -> Result<Reach, String> {
        let relay = self.relay.as_deref().map(Reach::relay).transpose()?;
        Ok(match (self.listen, relay) {
            (Some(address), _) => Reach::Only(address),
            (None, None) => Reach::Direct,
            (None, Some(relay)) if self.relay_only => Reach::RelayOnly(relay),
            (None, Some(relay)) => Reach::Relayed(relay),
        })
    }

    /// Plays to the end. `steer` is called whenever anything has changed, and may stop the game.
    fn play(
        &self,
        (identity, part, cast): (Identity, Part, Cast),
        pace: Duration,
        mut steer: impl FnMut(&Link, &net::Status) -> Result<Option<String>, Box<dyn Error>>,
    ) -> Outcome {
        for file in self.save.iter().chain(&self.scenario) {
            let folder = std::path::absolute(file)?.with_file_name("");
            if file.is_dir() || !folder.is_dir() {
                return Err(
                    format!("cannot write {}: it is a folder, or in none", file.display()).into()
                );
            }
        }
        let known = match &part {
            Part::Resume(minutes) | Part::Join { minutes: Some(minutes), .. } => {
                Some(minutes.mark())
            }
            Part::Host(_) | Part::Join { minutes: None, .. } => None,
        };
        let mut spare = self.save.as_deref().map_or(Ok(None), |file| Spare::of(file, known))?;
        let (wake, woken) = mpsc::sync_channel(1);
        let setting = Setting {
            identity,
            reach: self.reach()?,
            listing: None,
            cast,
            autosave: self.save.clone().map(Autosave::in_file),
            pace,
            computers_pause: Duration::ZERO,
            wake: Box::new(move || _ = wake.try_send(())),
        };
        let (mut link, mut watch, mut given_up) =
            (Link::open(part, setting)?, Watch::default(), None);
        while given_up.is_none() && woken.recv().is_ok() {
            let status = link.status();
            watch.tell(&status);
            Spare::settle(&mut spare, &status.node);
            given_up = steer(&link, &status)?;
        }
        link.close();
        let status = link.status();
        watch.tell(&status);
        // Until a host has answered, the minutes are only those that were brought along.
        let minutes = status.node.minutes().filter(|_| status.node.room().is_some());
        match minutes.filter(|minutes| minutes.is_over()) {
            Some(minutes) => self.report(minutes),
            None if status.failure.is_some() => {
                Err(status.why_stopped().unwrap_or_default().into())
            }
            None => {
                let why = given_up.or(status.why_stopped()).unwrap_or_default();
                remark(format_args!("The game has stopped: {why}."));
                minutes.filter(|it| !it.plays().is_empty()).inspect(|it| keep(it, &status));
                Ok(Status::Failed)
            }
        }
    }

    fn report(&self, minutes: &Minutes) -> Outcome {
        let copy = minutes.copy();
        match self.json {
            true => say_json(&show::Audited::of(minutes, &copy))?,
            false => say(show::audited(minutes, &copy))?,
        }
        match (&self.scenario, &copy) {
            (Some(file), GameCopy::Tycoon(table)) => write_scenario(file, table)
                .map_err(|cause| format!("cannot write {}: {cause}", file.display()))?,
            (Some(_), GameCopy::Bunco(_)) => remark("warning: Bunco has no scenarios."),
            (None, _) => {}
        }
        Ok(Status::Done)
    }
}

/// Writes a game as a scenario. An edition that is not built in is put in a folder beside it.
fn write_scenario(file: &std::path::Path, table: &Table) -> Result<(), Box<dyn Error>> {
    let (mut scenario, edition) =
        (table.scenario().ok_or("it does not replay")?, table.view().edition());
    let mut names = Edition::BUILT_IN.iter().copied();
    let name = match names.find(|name| Edition::built_in(name).as_ref() == Some(edition)) {
        Some(name) => name.to_owned(),
        None => {
            let name = format!("edition-{}", table.seed());
            if !file.with_file_name(&name).exists() {
                sheet::export(&edition.clone().into(), &file.with_file_name(&name))?;
            }
            name
        }
    };
    scenario.edition = Some((0, name));
    scenario.expect_standing(table.view());
    Ok(atomic::write(file, scenario.to_string().as_bytes())?)
}

/// Says where a game that has stopped is. With no `--save`, it goes to the data folder.
fn keep(minutes: &Minutes, status: &net::Status) {
    let file = status.file.clone().filter(|_| status.unsaved.is_none()).or_else(|| {
        let mut autosave = Folder::new(crate::settings::data_folder()?.join("saves")).begin();
        autosave.save(minutes);
        autosave.receipt().wait();
        autosave.file().filter(|_| autosave.trouble().is_none())
    });
    match file {
        Some(file) => remark(format_args!(
            "It is saved in {}, from which `tycoon host --resume` can go on.",
            file.display()
        )),
        None => remark("It could not be saved here, but the other machines have it."),
    }
}
