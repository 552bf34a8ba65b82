//! Writing the edition out: as one file, as workbooks or as a page to print.

use std::fs;
use std::path::{Path, PathBuf};

use super::{Desk, drafts, pages};
use crate::app::form::Taken;
use crate::app::paths::typed_path;
use crate::app::ui::Screen;
use crate::app::{App, editions};
use crate::edition::bundle::{EXTENSION, is_bundle};
use crate::edition::print;
use crate::edition::sheet::Stamp;
use crate::game::Options;
use crate::settings::Origin;
use crate::table::atomic;

/// Where, in the data folder, an edition goes that is played before it is saved.
const FOLDER: &str = "editions";
/// What one system or another does not allow in a file's name.
const FORBIDDEN: &str = r#"/\:*?"<>|"#;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Product {
    Bundle,
    Workbooks,
    Page,
}

pub(super) fn checked_name(typed: &str) -> Result<String, String> {
    let name =
        crate::edition::edit::typed_text(typed, "the name", crate::edition::remark::MAX_NAME)?;
    match name.contains(|c| FORBIDDEN.contains(c)) || name.starts_with('.') {
        true => Err(format!("a file's name cannot start with a dot, or have any of {FORBIDDEN}")),
        false => Ok(name),
    }
}

impl Desk {
    /// The file that it came from, if nothing else has changed that since.
    fn own_file(&self) -> Option<&Path> {
        let [file] = self.origin.paths() else { return None };
        (is_bundle(file) && Stamp::of(self.origin.paths()) == self.stamp).then_some(file)
    }
}

/// Writes it where the person has said, or asks first if that would replace anything else.
pub(super) fn save(app: &App, product: Product) -> Taken {
    let path = app.at_desk(|desk| {
        let folder = typed_path(&desk.folder).ok_or("say which folder it goes in")?;
        let path = folder.join(match product {
            Product::Bundle => format!("{}.{EXTENSION}", desk.name),
            Product::Workbooks => desk.name.clone(),
            Product::Page => format!("{}.html", desk.name),
        });
        let is_taken =
            product != Product::Workbooks && path.exists() && desk.own_file() != Some(&path);
        desk.in_the_way = is_taken.then(|| (path.clone(), product));
        desk.news.clear();
        Ok::<_, String>((!is_taken).then_some(path))
    });
    path.transpose()?.flatten().map_or(Ok(()), |path| write(app, product, &path))
}

pub(super) fn write(app: &App, product: Product, path: &Path) -> Taken {
    app.at_desk(|desk| write_from(app, desk, product, path)).transpose()?;
    if product == Product::Bundle {
        editions::take_up(app, &Origin::files(&[path.to_owned()]));
    }
    Ok(())
}

fn write_from(app: &App, desk: &mut Desk, product: Product, path: &Path) -> Taken {
    let (now, place) = (desk.history.now().clone(), path.display());
    let loaded = now.load(path).map_err(|_| pages::MEND_FIRST)?;
    let put = |bytes: &[u8]| {
        let written = path
            .parent()
            .map_or(Ok(()), fs::create_dir_all)
            .and_then(|()| atomic::write(path, bytes));
        written.map_err(|error| format!("{place} cannot be written: {error}"))
    };
    desk.in_the_way = None;
    desk.news = match product {
        Product::Bundle => {
            put(&now.to_bytes())?;
            drafts::discard(app, &desk.origin);
            desk.origin = Origin::files(&[path.to_owned()]);
            drafts::discard(app, &desk.origin);
            (desk.stamp, desk.kept, desk.saved) =
                (Stamp::of(desk.origin.paths()), now.clone(), now);
            format!("Saved as {place}. Send that file to anybody who has the game.")
        }
        Product::Workbooks => {
            editions::export(&loaded, path)?;
            format!("board.xlsx and cards.xlsx are in {place}.")
        }
        Product::Page => {
            put(print::page(&desk.name, &loaded).as_bytes())?;
            format!("Open {place} in a browser, and print it on A4.")
        }
    };
    Ok(())
}

/// Makes it the edition for new games, and goes to set one up. Unsaved work is saved first: in its
/// own file, or in a new one in the data folder.
pub(super) fn play(app: &App) {
    let home = app.folder.clone().unwrap_or_else(std::env::temp_dir).join(FOLDER);
    let unsaved = app.at_desk(|desk| {
        let numbered = (2..).map(|number| format!("{} {number}", desk.name));
        let names = [desk.name.clone()].into_iter().chain(numbered);
        let mut files = names.map(|name| home.join(format!("{name}.{EXTENSION}")));
        let file = desk.own_file().map(PathBuf::from).or_else(|| files.find(|file| !file.exists()));
        file.filter(|_| desk.is_changed())
    });
    if let Some(Err(why)) = unsaved.flatten().map(|file| write(app, Product::Bundle, &file)) {
        return app.notify(format_args!("{why}."));
    }
    if let Some((origin, rules)) = app.at_desk(|desk| (desk.origin.clone(), desk.trial.rules)) {
        // A balance holds only under the rules that it was found for.
        if let Some(rules) = rules {
            let options = &mut app.plan.borrow_mut().options;
            *options = Options { rounds: options.rounds, ..rules };
        }
        editions::choose(app, &origin);
        app.go(Screen::Setup);
    }
}
