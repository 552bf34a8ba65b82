//! Where the edition is to be saved, and as what.

use super::super::files::{self, Product};
use super::super::refresh;
use super::{Page, change, press};
use crate::app::App;
use crate::app::form::{self, button, field, words};

const FOLDER: &str = "Folder";

impl Page<'_> {
    pub(super) fn save(&mut self) {
        let desk = self.desk;
        if let Some((path, product)) = desk.in_the_way.clone() {
            self.form.row("", [words(format!("{} is there already.", path.display())).main()]);
            let keep = press("Leave it", |_, desk| {
                desk.in_the_way = None;
                Ok(())
            });
            return self.form.row(
                "",
                [keep.main(), button("Replace it", move |app| files::write(app, product, &path))],
            );
        }
        let name = field("The edition's name", &desk.name, |app, text| {
            let name = files::checked_name(text)?;
            app.at_desk(|desk| desk.name = name);
            Ok(())
        });
        self.form.row("Name", [name]);
        let folder = field(FOLDER, &desk.folder, |app, text| {
            app.at_desk(|desk| text.clone_into(&mut desk.folder));
            Ok(())
        });
        self.form.row("Folder", [folder.share(3.5), button("Choose…", browse)]);
        for (product, text, meaning) in [
            (Product::Bundle, "Save as one file", "With its pictures, to keep or to send."),
            (
                Product::Workbooks,
                "Save for Excel",
                "Two workbooks and the pictures, in a new folder.",
            ),
            (Product::Page, "Save to print", "The board, the deeds and the cards, on A4."),
        ] {
            let save =
                button(text, move |app| files::save(app, product)).unless(self.why_not_yet());
            let save = if product == Product::Bundle { save.main() } else { save };
            self.form.row("", [save, words(format!("  {meaning}")).share(2.2)]);
        }
        if desk.is_changed() {
            let saved = desk.saved.clone();
            let revert = change("Start again", move |now| now.clone_from(&saved));
            self.form
                .row("", [revert, words("  Until it is saved, it is kept as a draft.").share(2.2)]);
        }
    }
}

fn browse(app: &App) -> form::Taken {
    app.ask_for_paths(
        |app| &app.studio.dialog,
        |dialog| dialog.set_title("Choose a folder").pick_folder(),
        |app, folder| {
            match folder {
                Some(folder) => {
                    app.at_desk(|desk| desk.folder = folder.display().to_string());
                }
                None => {
                    form::refuse(app, FOLDER, "if no dialog appeared, type the path instead".into())
                }
            }
            refresh(app);
        },
    );
    Ok(())
}
