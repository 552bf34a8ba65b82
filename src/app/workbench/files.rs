//! The person's own file: opening it, following it on disk, and saving to it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use slint::TimerMode;

use super::source::{EXTENSIONS, editable};
use super::{Source, change, keep, open, panes};
use crate::app::App;
use crate::app::paths::typed_path;
use crate::app::ui::{Pane, WorkbenchAdapter};
use crate::table::atomic;

/// How often an open file is read again.
const WATCH: Duration = Duration::from_millis(400);

fn open_path(app: &App, path: &Path) {
    match Source::at(path) {
        Ok(source) => open(app, source),
        Err(why) => app.notify(why),
    }
}

/// The path in the field, or else a request for one.
fn wanted_path(app: &App) -> Option<PathBuf> {
    let adapter = app.ui::<WorkbenchAdapter>();
    let path = typed_path(&adapter.get_path());
    if path.is_none() {
        adapter.set_pane(Pane::File);
        adapter.invoke_pane_changed();
        app.notify("Type a path first. A name alone is put with your documents.");
    }
    path
}

pub(super) fn open_typed(app: &App) {
    wanted_path(app).inspect(|path| open_path(app, path));
}

/// The work is still there if its file has gone.
pub(super) fn open_recent(app: &App, place: usize) {
    match app.with_desk(|desk| desk.recent.get(place).cloned()) {
        Some((path, _)) if !path.exists() => open(app, Source::File(path)),
        Some((path, _)) => open_path(app, &path),
        None => {}
    }
}

pub(super) fn browse(app: &App) {
    app.ask_for_paths(
        |app| &app.workbench.dialog,
        |dialog| {
            let dialog = dialog.set_title("Choose a diagram, or an exercise's task");
            dialog.add_filter("Diagrams", &EXTENSIONS).add_filter("Any file", &["*"]).pick_file()
        },
        |app, chosen| match chosen {
            Some(path) => open_path(app, &path),
            None => app.notify("Nothing was chosen. If no dialog appeared, type the path instead."),
        },
    );
}

/// Follows the file, if the diagram has one, until the screen is left.
pub(super) fn watch(app: &App) {
    if app.with_desk(|desk| desk.source.file().is_some()) {
        catch_up(app);
        app.workbench.watcher.start(TimerMode::Repeated, WATCH, app.handler(catch_up));
    }
}

/// Takes what another program has written. A file that is missing may be half way to being saved.
fn catch_up(app: &App) {
    let news = app.with_desk(|desk| {
        let text = editable(desk.source.file()?).ok().filter(|text| *text != desk.draft.saved)?;
        Some((desk.draft.is_changed() && text != desk.draft.text, text))
    });
    if let Some((had_changes, text)) = news {
        change(app, |desk| desk.draft.replace(text));
        if had_changes {
            app.notify("The file has changed on disk. What you had typed is under File, Put back.");
        }
    }
}

fn write(app: &App, path: &Path, text: &str) -> bool {
    let written = atomic::write(path, text.as_bytes());
    written
        .inspect_err(|why| app.notify(format_args!("{} cannot be written: {why}.", path.display())))
        .is_ok()
}

pub(super) fn save(app: &App) {
    catch_up(app);
    let (file, text) =
        app.with_desk(|it| (it.source.file().map(Path::to_owned), it.draft.text.clone()));
    match file {
        Some(file) if write(app, &file, &text) => {
            app.with_desk(|desk| desk.draft.saved = text);
            keep(app);
            panes::show(app);
        }
        Some(_) => {}
        None => save_as(app),
    }
}

/// An exercise stays on the workbench, and its file is a copy to hand in.
pub(super) fn save_as(app: &App) {
    let Some(mut path) = wanted_path(app) else { return };
    if path.extension().is_none() {
        path.set_extension(EXTENSIONS[0]);
    }
    let (source, text) = app.with_desk(|desk| (desk.source.clone(), desk.draft.text.clone()));
    if source.file() == Some(&path) {
        save(app);
    } else if path.exists() {
        app.notify(format_args!("{} is there already. Choose another name.", path.display()));
    } else if write(app, &path, &text) {
        if source.exercise().is_none() {
            open(app, Source::File(path.clone()));
        }
        app.notify(format_args!("Saved as {}.", path.display()));
    }
}
