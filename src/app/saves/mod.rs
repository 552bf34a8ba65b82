//! Saved games in the window: saving as play goes on, the list of unfinished games, Open and Save as.

mod files;
mod keeper;
mod leaving;
mod unfinished;

use std::cell::{Cell, RefCell};
use std::path::Path;

pub(super) use files::ask_where;
pub(super) use keeper::Keeper;
pub(super) use leaving::{enter, refuges};
pub(super) use unfinished::{continue_latest, latest, refresh};

use super::errand::Errand;
use super::ui::{SavesAdapter, Screen, Shell};
use super::{App, bunco};
use crate::table::save::{
    self, Claim, Folder, Kind, Listed, Opened, Restored, SaveError, Saveable, Summary,
};

#[derive(Default)]
pub(super) struct Saves {
    /// The game that was last on the screen, which is the one that Save as and Continue mean.
    pub in_front: Cell<Kind>,
    /// The games that the list is showing.
    listed: RefCell<Vec<Listed>>,
    /// A file being read or written.
    disk: Errand,
    /// The system's file dialog, while it is open.
    dialog: Errand,
    departure: RefCell<Option<leaving::Departure>>,
}

pub(super) fn connect(app: &App) {
    let adapter = app.ui::<SavesAdapter>();
    adapter.on_resume(app.handler1(unfinished::resume));
    adapter.on_put_away(app.handler1(unfinished::put_away));
    adapter.on_browse(app.handler(files::browse));
    adapter.on_use_path(app.handler(files::use_typed_path));
    adapter.on_abandon(app.handler(leaving::abandon));
}

fn folder_in(data: Option<&Path>) -> Option<Folder> {
    data.map(|data| Folder::new(data.join("saves")))
}

/// Reads a saved game, which is to go on saving itself in the data folder, if there is one.
pub(super) fn open(data: Option<&Path>, file: &Path) -> Result<Opened, SaveError> {
    folder_in(data).map_or_else(|| save::load(file), |folder| folder.open(file))
}

impl App {
    pub(super) fn saves_folder(&self) -> Option<Folder> {
        folder_in(self.folder.as_deref())
    }

    /// What saves a new game.
    pub(super) fn new_keeper<G: Saveable>(&self, game: &G) -> Keeper<G> {
        Keeper::new(self.saves_folder().as_ref().map(Folder::begin), game)
    }

    fn old_keeper<G: Saveable>(&self, game: &G, claim: Option<Claim>) -> Keeper<G> {
        Keeper::new(self.saves_folder().map(|folder| folder.resume(claim)), game)
    }

    /// Shows a game that has been read.
    pub(super) fn resume(&self, Opened { game, notices, claim }: Opened) {
        match game {
            Restored::Tycoon(table) => {
                let plan = table.plan();
                self.sit_with(self.old_keeper(&*table, claim), *table, plan);
            }
            Restored::Bunco(save) => bunco::sit(self, self.old_keeper(&save, claim), save),
            Restored::Shared(minutes) => super::friends::take_up(self, *minutes, claim),
        }
        if !notices.is_empty() {
            self.notify(notices.join(" "));
        }
    }

    /// This window's game of a kind, unless there is none.
    pub(super) fn in_hand(&self, kind: Kind) -> Option<Summary> {
        match kind {
            Kind::Tycoon => self.session.borrow().as_ref().map(|session| session.table.summary()),
            Kind::Bunco => self.bunco.save().map(|save| save.summary()),
        }
    }

    pub(super) fn return_to(&self, kind: Kind) {
        match kind {
            Kind::Tycoon => self.go(Screen::Table),
            Kind::Bunco => bunco::come_back(self),
        }
    }

    /// Reads a saved game on another thread, and shows it.
    fn open_save(&self, file: &Path) {
        if let Some(kind) = self.playing_in(file) {
            return self.return_to(kind);
        }
        let (data, file, asked_on) = (self.folder.clone(), file.to_owned(), self.screen());
        self.send(
            |app| &app.saves.disk,
            move || open(data.as_deref(), &file),
            move |app, read| {
                match read {
                    // The player may have started another game while a long one was being read.
                    Ok(_) if app.screen() != asked_on => {}
                    Ok(saved) => app.leave(&[saved.game.summary().kind()], |app| app.resume(saved)),
                    Err(error) => app.remark(error),
                }
            },
        );
    }

    /// Which of this window's games saves itself in a file, if either does.
    fn playing_in(&self, file: &Path) -> Option<Kind> {
        let here = Kind::ALL.into_iter().find(|kind| match kind {
            Kind::Tycoon => {
                self.session.borrow().as_ref().is_some_and(|it| it.keeper.saves_in(file))
            }
            Kind::Bunco => self.bunco.keeper.borrow().as_ref().is_some_and(|it| it.saves_in(file)),
        });
        here.or_else(|| super::friends::saving_in(self, file))
    }

    /// Says something beside the path, or across the top if no path is showing.
    fn remark(&self, message: impl std::fmt::Display) {
        match self.screen() {
            Screen::Saves | Screen::SaveAs => {
                self.ui::<SavesAdapter>().set_remark(message.to_string().into());
                self.ui::<Shell>().invoke_refuse_entry();
            }
            _ => self.notify(message),
        }
    }
}
