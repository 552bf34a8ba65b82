//! Opening an edition and making a copy of one, by the system's dialog or by a typed path.

use std::path::{Path, PathBuf};

use rfd::FileDialog;

use super::open;
use super::origin::{Origin, last_part};
use crate::app::App;
use crate::app::paths::{documents, typed_path};
use crate::app::ui::{EditionForm, EditionsAdapter, Screen, Shell};
use crate::edition::bundle::EXTENSION;
use crate::edition::sheet::{self, Loaded, SPREADSHEETS};

pub(super) fn connect(app: &App) {
    let adapter = app.ui::<EditionsAdapter>();
    adapter.on_ask(app.handler1(ask));
    adapter.on_browse_folders(app.handler(|app| {
        browse(app, |dialog| Some(vec![dialog.set_title("Choose a folder").pick_folder()?]));
    }));
    adapter.on_browse_files(app.handler(|app| {
        browse(app, |dialog| {
            let dialog = dialog.set_title("Choose an edition's file, or its spreadsheets");
            dialog
                .add_filter(
                    "Editions and spreadsheets",
                    &[&SPREADSHEETS[..], &[EXTENSION]].concat(),
                )
                .pick_files()
        });
    }));
    adapter.on_use_path(app.handler(use_typed_path));
}

fn ask(app: &App, form: EditionForm) {
    let adapter = app.ui::<EditionsAdapter>();
    adapter.set_remark("".into());
    adapter.set_path("".into());
    adapter.set_form(form);
    match form {
        EditionForm::None => app.reclaim_focus(),
        EditionForm::Open => {}
        EditionForm::Copy => suggest_copy_in(app, &documents()),
    }
}

/// Proposes a folder that is not there yet.
fn suggest_copy_in(app: &App, parent: &Path) {
    let name = app.editions.shelf.borrow().shown.name();
    let numbered = (2..100).map(|number| format!("{name} copy {number}"));
    let mut folders =
        [format!("{name} copy")].into_iter().chain(numbered).map(|it| parent.join(it));
    let free = folders.find(|folder| !folder.exists()).unwrap_or_else(|| parent.to_owned());
    app.ui::<EditionsAdapter>().set_path(free.display().to_string().into());
}

fn remark(app: &App, message: impl ToString) {
    let adapter = app.ui::<EditionsAdapter>();
    match app.screen() == Screen::Editions && adapter.get_form() != EditionForm::None {
        true => {
            adapter.set_remark(message.to_string().into());
            app.ui::<Shell>().invoke_refuse_entry();
        }
        false => app.notify(message.to_string()),
    }
}

fn browse(app: &App, pick: fn(FileDialog) -> Option<Vec<PathBuf>>) {
    let take = |app: &App, chosen: Option<Vec<PathBuf>>| match (
        app.ui::<EditionsAdapter>().get_form(),
        &chosen.unwrap_or_default()[..],
    ) {
        (EditionForm::None, _) => {}
        (_, []) => remark(app, "Nothing was chosen. If no dialog appeared, type the path instead."),
        (EditionForm::Open, paths) => open(app, &Origin::files(paths)),
        (EditionForm::Copy, [parent, ..]) => suggest_copy_in(app, parent),
    };
    app.ask_for_paths(|app| &app.editions.dialog, pick, take);
}

fn use_typed_path(app: &App) {
    let adapter = app.ui::<EditionsAdapter>();
    let Some(path) = typed_path(&adapter.get_path()) else { return };
    match adapter.get_form() {
        EditionForm::Copy => copy_to(app, path),
        _ if path.exists() => open(app, &Origin::files(&[path])),
        _ => remark(app, format_args!("There is no file or folder at {}.", path.display())),
    }
}

fn copy_to(app: &App, folder: PathBuf) {
    let shelf = app.editions.shelf.borrow();
    let Some(good) = shelf.get(&shelf.shown).and_then(|entry| entry.good.as_ref()) else { return };
    let loaded = good.clone();
    let write = move || export(&loaded, &folder).map(|files| (folder, files));
    let show = |app: &App, written: Result<(PathBuf, Vec<PathBuf>), String>| match written {
        Ok((folder, files)) => {
            let names: Vec<_> = files.iter().take(2).map(|file| last_part(file)).collect();
            open(app, &Origin::files(std::slice::from_ref(&folder)));
            let (names, folder) = (names.join(" and "), folder.display());
            app.notify(format_args!("Copied. Edit {names} in {folder}."));
        }
        Err(error) => remark(app, format_args!("{error}.")),
    };
    app.send(|app| &app.editions.copying, write, show);
}

/// Writes an edition as workbooks, in a folder that has none.
pub(in crate::app) fn export(loaded: &Loaded, folder: &Path) -> Result<Vec<PathBuf>, String> {
    // The whole folder is read as the edition, so strangers in it would spoil the copy.
    if sheet::Stamp::of(&[folder.to_owned()]) != sheet::Stamp::default() && folder.is_dir() {
        return Err(format!(
            "{} holds spreadsheets already. Choose a new folder",
            folder.display()
        ));
    }
    sheet::export(loaded, folder).map_err(|error| error.to_string())
}
