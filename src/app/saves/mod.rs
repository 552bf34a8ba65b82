//! Saved games in the window: saving as play goes on, the list of unfinished games, Open and Save as.

mod files;
mod keeper;
mod unfinished;

use std::cell::RefCell;
use std::path::Path;
use std::time::Duration;

pub(super) use files::ask_where;
pub(super) use keeper::Keeper;
pub(super) use unfinished::{continue_latest, latest, refresh};

use super::App;
use super::background::{Job, Progress};
use super::ui::{SavesAdapter, Screen};
use crate::table::Table;
use crate::table::save::{self, Folder, Listed, Opened, SaveError};

/// What the window is to do when some work on another thread has ended.
type Sequel = Box<dyn FnOnce(&App) + Send>;
type Errand = RefCell<Option<Job<Sequel>>>;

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
            |saves| &saves.disk,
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

    /// Does some work on another thread and then hands over its result, unless that errand is busy.
    fn send<T: Send + 'static>(
        &self,
        errand: fn(&Saves) -> &Errand,
        work: impl FnOnce() -> T + Send + 'static,
        then: impl FnOnce(&Self, T) + Send + 'static,
    ) {
        let work = move || -> Sequel {
            let result = work();
            Box::new(move |app| then(app, result))
        };
        let check = self.handler(move |app| {
            let errand = errand(&app.saves);
            let progress = errand.borrow().as_ref().map(|job| job.progress(Duration::ZERO));
            if !matches!(progress, Some(Progress::Working)) {
                errand.take();
            }
            if let Some(Progress::Done(sequel)) = progress {
                sequel(app);
            }
        });
        errand(&self.saves).borrow_mut().get_or_insert_with(|| Job::start(work, check));
    }
}
