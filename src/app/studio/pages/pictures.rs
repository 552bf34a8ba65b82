//! The tokens' names, and pictures for them and for the centre of the board.

use std::path::PathBuf;

use super::super::refresh;
use super::{Page, change, press, typed};
use crate::app::form::{self, Taken, field, picture, words};
use crate::app::paths::typed_path;
use crate::app::{App, looks};
use crate::edition::edit::typed_text;
use crate::edition::picture::{PICTURES, Picture, Subject};
use crate::edition::remark::{MAX_NAME, Site};
use crate::text::capitalised;

const PATH: &str = "The picture's file";

impl Page<'_> {
    pub(super) fn pictures(&mut self, app: &App) {
        let now = self.desk.history.now();
        let drawn = looks::drawn(app, &now.pictures);
        for (&subject, image) in
            Subject::ALL.iter().zip(drawn.tokens.into_iter().chain([drawn.centre]))
        {
            let usual = capitalised(subject.id());
            let name = match subject {
                Subject::Centre => words("The centre of the board").main(),
                _ => {
                    let own = now.token_names.get(&subject).map_or("", String::as_str);
                    typed(&format!("{usual}: name"), own, move |now, text| {
                        now.token_names.remove(&subject);
                        if !text.trim().is_empty() {
                            now.token_names
                                .insert(subject, typed_text(text, "the name", MAX_NAME)?);
                        }
                        Ok(())
                    })
                    .hint(&usual)
                }
            };
            let choose = press("Choose a picture", move |app, desk| {
                desk.choosing = Some((subject, String::new()));
                form::focus(app, PATH);
                browse(app, subject);
                Ok(())
            });
            let why_not = (!now.pictures.contains_key(&subject)).then_some("It has the usual one");
            let reset =
                change("Usual", move |now| drop(now.pictures.remove(&subject))).unless(why_not);
            let controls = [
                picture(image).share(0.7),
                name.share(2.6),
                choose.of(&usual).share(2.0),
                reset.of(&usual),
            ];
            self.form.row("", controls);
            if let Some((_, path)) = self.desk.choosing.as_ref().filter(|(of, _)| *of == subject) {
                let keep = move |app: &App, text: &str| {
                    app.at_desk(|desk| desk.choosing = Some((subject, text.to_owned())));
                    Ok(())
                };
                let path = field(PATH, path, keep)
                    .hint("Or type the path of an SVG, PNG or JPEG file, and press Enter");
                self.form.row("", [path.on_enter(use_typed_path)]);
            }
        }
        self.remarks_on(|site| site == Site::Board);
    }
}

fn browse(app: &App, subject: Subject) {
    app.ask_for_paths(
        |app| &app.studio.dialog,
        |dialog| dialog.set_title("Choose a picture").add_filter("Pictures", &PICTURES).pick_file(),
        move |app, file| file.into_iter().for_each(|file| load(app, subject, file)),
    );
}

fn use_typed_path(app: &App) -> Taken {
    let Some((subject, text)) = app.at_desk(|desk| desk.choosing.clone()).flatten() else {
        return Ok(());
    };
    load(app, subject, typed_path(&text).ok_or("type a path first")?);
    Ok(())
}

fn load(app: &App, subject: Subject, file: PathBuf) {
    let read = move || {
        let picture = Picture::read(&file).map_err(|unfit| unfit.to_string());
        let picture = picture.and_then(|picture| looks::shrunk(subject, &picture));
        picture.map_err(|why| format!("{} cannot be used: {why}", file.display()))
    };
    let take = move |app: &App, read: Result<Picture, String>| {
        match read {
            Ok(picture) => drop(app.at_desk(|desk| {
                desk.history.apply(|now| drop(now.pictures.insert(subject, picture)));
                desk.choosing = None;
                form::focus(app, &format!("{}: Choose a picture", capitalised(subject.id())));
            })),
            Err(why) => form::refuse(app, PATH, why),
        }
        refresh(app);
    };
    app.send(|app| &app.studio.disk, read, take);
}
