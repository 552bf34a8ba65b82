//! Unsaved work, kept in the data folder against a crash: one file for each edition.

use std::path::PathBuf;
use std::{fs, io};

use super::Desk;
use crate::app::App;
use crate::edition::bundle::{Bundle, EXTENSION};
use crate::settings::Origin;
use crate::table::atomic;

const FOLDER: &str = "studio";

fn file(app: &App, origin: &Origin) -> Option<PathBuf> {
    let sum = crc32fast::hash(format!("{} {}", origin.name(), origin.whereabouts()).as_bytes());
    Some(app.folder.as_ref()?.join(FOLDER).join(format!("{sum:08x}.{EXTENSION}")))
}

pub(super) fn exists(app: &App, origin: &Origin) -> bool {
    file(app, origin).is_some_and(|file| file.exists())
}

/// The draft, if there is one. One that cannot be used is set aside, and the person is told.
pub(super) fn read(app: &App, origin: &Origin) -> Option<Bundle> {
    let file = file(app, origin).filter(|file| file.exists())?;
    let why = match Bundle::read(&file) {
        Ok(draft) if draft.is_editable() => return Some(draft),
        Ok(_) => "it is damaged".to_owned(),
        Err(problem) => problem.found,
    };
    let mut names = (1..).map(|number| file.with_extension(format!("unread-{number}")));
    let aside = names.find(|name| !name.exists()).filter(|name| fs::rename(&file, name).is_ok());
    let place = aside.unwrap_or(file);
    app.notify(format_args!(
        "Your draft cannot be used: {why}. It is kept as {}.",
        place.display()
    ));
    None
}

/// Brings the file up to date. There is none while nothing is unsaved.
pub(super) fn keep(app: &App, desk: &mut Desk) {
    let now = desk.history.now();
    if *now == desk.kept && !desk.is_stranded {
        return;
    }
    let write = || {
        let file = file(app, &desk.origin).ok_or(io::Error::other("there is no data folder"))?;
        file.parent().map_or(Ok(()), fs::create_dir_all)?;
        atomic::write(&file, &now.to_bytes())
    };
    let written = if desk.is_changed() {
        write().err()
    } else {
        discard(app, &desk.origin);
        None
    };
    if let Some(error) = written.as_ref().filter(|_| !desk.is_stranded) {
        app.notify(format_args!(
            "Your draft cannot be kept ({error}), so save it before you quit."
        ));
    }
    (desk.kept, desk.is_stranded) = (now.clone(), written.is_some());
}

pub(super) fn discard(app: &App, origin: &Origin) {
    // One that stays is only offered again.
    let _ = file(app, origin).map(fs::remove_file);
}
