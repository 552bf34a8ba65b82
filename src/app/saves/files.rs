//! Open and Save as, by the system's dialog or by a typed path.

use std::path::PathBuf;

use rfd::FileDialog;

use crate::app::App;
use crate::app::paths::{ALWAYS_A_DIALOG, documents, typed_path};
use crate::app::ui::{SavesAdapter, Screen, Shell};
use crate::table::save::{EXTENSION, Kind, Saveable, SavedGame};

fn suggested_name(app: &App) -> String {
    let kind = app.saves.in_front.get();
    let round = app.in_hand(kind).map_or(1, |summary| summary.round);
    format!("{} round {round}.{EXTENSION}", kind.title())
}

/// Save as has been chosen: the dialog opens, with a path to type behind it.
pub(in crate::app) fn ask_where(app: &App) {
    let adapter = app.ui::<SavesAdapter>();
    adapter.set_path(documents().join(suggested_name(app)).display().to_string().into());
    adapter.set_remark("".into());
    adapter.set_replacing(false);
    show_dialog(app, |app| {
        if ALWAYS_A_DIALOG {
            app.ui::<Shell>().invoke_back();
        }
    });
}

pub(super) fn browse(app: &App) {
    show_dialog(app, |app| {
        if !ALWAYS_A_DIALOG {
            app.remark("No file was chosen. If no dialog appeared, type the path instead.");
        }
    });
}

fn show_dialog(app: &App, if_nothing: fn(&App)) {
    let (screen, name) = (app.screen(), suggested_name(app));
    let ask = move || {
        let dialog = FileDialog::new()
            .set_directory(documents())
            .add_filter("Saved games", &[EXTENSION])
            .add_filter("All files", &["*"]);
        match screen {
            // The tests stand for a desktop that has no dialogs.
            _ if cfg!(test) => None,
            Screen::SaveAs => dialog.set_title("Save as").set_file_name(name).save_file(),
            _ => dialog.set_title("Open a saved game").pick_file(),
        }
    };
    app.send(
        |app| &app.saves.dialog,
        ask,
        move |app, chosen| match chosen {
            Some(file) if screen == Screen::SaveAs => save_as(app, file),
            Some(file) => app.open_save(&file),
            None if app.screen() == screen => if_nothing(app),
            None => {}
        },
    );
}

pub(super) fn use_typed_path(app: &App) {
    let adapter = app.ui::<SavesAdapter>();
    let Some(mut file) = typed_path(&adapter.get_path()) else { return };
    if file.is_dir() {
        return app.remark("That is a folder. Add the name of the file.");
    }
    if file.extension().is_none() && !file.exists() {
        file.set_extension(EXTENSION);
    }
    if app.screen() == Screen::Saves {
        app.open_save(&file);
    } else if file.exists() && !adapter.get_replacing() {
        adapter.set_replacing(true);
        app.disarm();
        app.remark("There is a file of that name already. Replace it, or change the name.");
    } else {
        save_as(app, file);
    }
}

/// Tells a game's keeper that a copy has been written.
type NoteCopy = Box<dyn FnOnce(&App) + Send>;

impl App {
    /// This window's game of a kind, ready to be written.
    pub(super) fn copy_of(&self, kind: Kind) -> Option<(SavedGame, NoteCopy)> {
        if let Some(shared) = crate::app::friends::copy_of(self, kind) {
            return Some((shared, Box::new(|_| {})));
        }
        Some(match kind {
            Kind::Tycoon => {
                let session = self.session.borrow();
                let table = &session.as_ref()?.table;
                let revision = Saveable::revision(table);
                let note = move |app: &App| app.with_session(|it, _| it.keeper.note_copy(revision));
                (SavedGame::of(table), Box::new(note))
            }
            Kind::Bunco => {
                let save = self.bunco.save()?;
                let revision = save.revision();
                let note = move |app: &App| {
                    app.bunco.keeper.borrow_mut().iter_mut().for_each(|it| it.note_copy(revision));
                };
                (SavedGame::of(&save), Box::new(note))
            }
        })
    }
}

fn save_as(app: &App, file: PathBuf) {
    if app.playing_in(&file).is_some() {
        return app.remark("That is the file where a game here saves itself. Choose another.");
    }
    let Some((game, note_copy)) = app.copy_of(app.saves.in_front.get()) else { return };
    let write = move || game.write(&file).map(|()| file);
    app.send(
        |app| &app.saves.disk,
        write,
        |app, written| match written {
            Ok(file) => {
                note_copy(app);
                if app.screen() == Screen::SaveAs {
                    app.ui::<Shell>().invoke_back();
                }
                app.notify(format_args!("Saved as {}.", file.display()));
                super::leaving::go_on(app);
            }
            Err(error) => app.remark(error),
        },
    );
}
