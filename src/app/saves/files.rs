//! Open and Save as, by the system's dialog or by a typed path.

use std::path::PathBuf;

use rfd::FileDialog;

use crate::app::App;
use crate::app::paths::{ALWAYS_A_DIALOG, documents, typed_path};
use crate::app::ui::{SavesAdapter, Screen, Shell};
use crate::table::save::{EXTENSION, Kind, SavedGame};

fn suggested_name(app: &App) -> String {
    let kind = app.saves.in_front.get();
    let game = match kind {
        Kind::Tycoon => "Property Tycoon",
        Kind::Bunco => "Bunco",
    };
    format!("{game} round {}.{EXTENSION}", app.in_hand(kind).map_or(1, |summary| summary.round))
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

fn save_as(app: &App, file: PathBuf) {
    if app.playing_in(&file).is_some() {
        return app.remark("That is the file where a game here saves itself. Choose another.");
    }
    let game = match app.saves.in_front.get() {
        Kind::Tycoon => app.session.borrow().as_ref().map(|session| SavedGame::of(&session.table)),
        Kind::Bunco => app.bunco.save().as_ref().map(SavedGame::of),
    };
    let Some(game) = game else { return };
    let write = move || game.write(&file).map(|()| file);
    app.send(
        |app| &app.saves.disk,
        write,
        |app, written| match written {
            Ok(file) => {
                if app.screen() == Screen::SaveAs {
                    app.ui::<Shell>().invoke_back();
                }
                app.notify(format_args!("Saved as {}.", file.display()));
            }
            Err(error) => app.remark(error),
        },
    );
}
