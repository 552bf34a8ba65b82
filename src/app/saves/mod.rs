//! Saved games in the window: saving as play goes on, the list of unfinished games, Open and Save as.

mod files;
mod keeper;
mod unfinished;

use std::cell::RefCell;
use std::path::Path;

pub(super) use files::ask_where;
pub(super) use keeper::Keeper;
pub(super) use unfinished::{continue_latest, latest, refresh};

use super::App;
use super::errand::Errand;
use super::ui::{SavesAdapter, Screen};
use crate::table::Table;
use crate::table::save::{self, Folder, Listed, Opened, SaveError};

#[derive(Default)]
pub(super) struct Saves {
    /// The games that the list is showing.
    listed: RefCell<Vec<Listed>>,
    /// A file being read or written.
    disk: Errand,
    /// The system's file dialog, while it is open.
    dialog: Errand,
}

/// A saved game that has been read, and is not yet on the screen.
pub(super) struct Reopened {
    table: Table,
    autosave: Option<save::Autosave>,
    notices: Vec<String>,
}

pub(super) fn connect(app: &App) {
    let adapter = app.ui::<SavesAdapter>();
    adapter.on_resume(app.handler1(unfinished::resume));
    adapter.on_put_away(app.handler1(unfinished::put_away));
    adapter.on_browse(app.handler(files::browse));
    adapter.on_use_path(app.handler(files::use_typed_path));
}

fn folder_in(data: Option<&Path>) -> Option<Folder> {
    data.map(|data| Folder::new(data.join("saves")))
}

/// Reads a saved game, which is to go on saving itself in the data folder, if there is one.
pub(super) fn open(data: Option<&Path>, file: &Path) -> Result<Reopened, SaveError> {
    let Some(folder) = folder_in(data) else {
        let (table, notices) = save::load(file)?;
        return Ok(Reopened { table, autosave: None, notices });
    };
    let Opened { table, autosave, notices } = folder.open(file)?;
    Ok(Reopened { table, autosave: Some(autosave), notices })
}

impl App {
    fn saves_folder(&self) -> Option<Folder> {
        folder_in(self.folder.as_deref())
    }

    /// What saves a new game.
    pub(super) fn new_keeper(&self, table: &Table) -> Keeper {
        Keeper::new(self.saves_folder().as_ref().map(Folder::begin), table)
    }

    /// Shows a game that has been read.
    pub(super) fn resume(&self, Reopened { table, autosave, notices }: Reopened) {
        let plan = table.plan();
        self.sit_with(Keeper::new(autosave, &table), table, plan);
        if !notices.is_empty() {
            self.notify(notices.join(" "));
        }
    }

    /// Reads a saved game on another thread, and shows it.
    fn open_save(&self, file: &Path) {
        if self.is_playing(file) {
            return self.go(Screen::Table);
        }
        let (data, file, asked_on) = (self.folder.clone(), file.to_owned(), self.screen());
        self.send(
            |app| &app.saves.disk,
            move || open(data.as_deref(), &file),
            move |app, read| {
                match read {
                    // The player may have started another game while a long one was being read.
                    Ok(_) if app.screen() != asked_on => {}
                    Ok(saved) => app.resume(saved),
                    Err(error) => app.remark(error),
                }
            },
        );
    }

    /// Whether the game at this window is the one that saves itself in a file.
    fn is_playing(&self, file: &Path) -> bool {
        self.session.borrow().as_ref().is_some_and(|session| session.keeper.saves_in(file))
    }

    /// Says something beside the path, or across the top if no path is showing.
    fn remark(&self, message: impl std::fmt::Display) {
        match self.screen() {
            Screen::Saves | Screen::SaveAs => {
                self.ui::<SavesAdapter>().set_remark(message.to_string().into());
            }
            _ => self.notify(message),
        }
    }
}
