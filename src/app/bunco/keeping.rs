//! The latest game of Bunco, kept in the data folder.

use std::cell::{Cell, RefCell};
use std::error::Error;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use super::sitting::Sitting;
use crate::app::App;
use crate::atomic;
use crate::bunco::Save;

const FILE: &str = "bunco.json";

#[derive(Default)]
pub(super) struct Keeper {
    has_looked: Cell<bool>,
    /// The text that was last written, or tried.
    latest: RefCell<String>,
    /// So that a full disk is reported once, and not after every throw.
    is_failing: Cell<bool>,
}

/// The kept game, the first time that it is asked for. A file that cannot be used is set aside,
/// so that the next game does not overwrite it.
pub(super) fn open_once(app: &App) -> Option<Save> {
    let path = app.folder.as_ref()?.join(FILE);
    if app.bunco.keeper.has_looked.replace(true) || !path.is_file() {
        return None;
    }
    let complain = |cause| {
        let fate = set_aside(&path).map(|name| format!(" It has been renamed {name}."));
        let (path, fate) = (path.display(), fate.unwrap_or_default());
        app.notify(format!("Cannot continue the game in {path}: {cause}.{fate}"));
    };
    read(&path).map_err(complain).ok()
}

fn read(path: &Path) -> Result<Save, Box<dyn Error>> {
    let mut text = String::new();
    File::open(path)?.take(Save::LIMIT as u64 + 1).read_to_string(&mut text)?;
    Ok(Save::from_json(&text)?)
}

fn set_aside(path: &Path) -> Option<String> {
    let mut names = (1..).map(|number: u32| format!("bunco-unreadable-{number}.json"));
    let name = names.find(|name| !path.with_file_name(name).exists())?;
    fs::rename(path, path.with_file_name(&name)).ok().map(|()| name)
}

/// Saves the game, if it has changed. Play goes on even if that fails.
pub(super) fn keep(app: &App, sitting: &Sitting) {
    let (Some(folder), keeper) = (&app.folder, &app.bunco.keeper) else { return };
    let text = Save::new(sitting.table().clone(), sitting.shown).to_json();
    if keeper.latest.replace(text.clone()) == text {
        return;
    }
    let path = folder.join(FILE);
    let written: io::Result<()> =
        fs::create_dir_all(folder).and_then(|()| atomic::write(&path, text.as_bytes()));
    if let (false, Err(cause)) = (keeper.is_failing.replace(written.is_err()), written) {
        app.notify(format!("This game cannot be saved in {}: {cause}.", path.display()));
    }
}
