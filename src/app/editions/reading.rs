//! What came of reading an edition once. It is slow work, and needs no window.

use super::origin::Origin;
use super::pictures::Picture;
use crate::edition::Edition;
use crate::edition::sheet::{self, Cause, Loaded, Place, Problem, Problems, Stamp};

/// An edition that can be played, with its token pictures in the order of its tokens.
#[derive(Clone, Debug)]
pub(super) struct Playable {
    pub loaded: Loaded,
    pub pictures: [Option<Picture>; 6],
}

impl Playable {
    /// A picture that cannot be drawn is dropped, with a warning.
    pub fn new(mut loaded: Loaded) -> Self {
        let pictures = loaded.tokens.each_mut().map(|look| {
            let file = look.picture.take()?;
            let picture = Picture::read(&file).map_err(|cause| {
                loaded.warnings.push(Problem {
                    cause: Cause::Ignored,
                    place: Place { file: file.clone(), sheet: None, cell: None },
                    found: format!("the picture cannot be drawn ({cause})"),
                    advice: "the usual one is shown".to_owned(),
                });
            });
            look.picture = picture.is_ok().then_some(file);
            picture.ok()
        });
        Self { loaded, pictures }
    }
}

pub(super) struct Reading {
    /// The files as they stood beforehand, so that a save during the reading is not missed.
    pub stamp: Stamp,
    pub result: Result<Playable, Problems>,
}

impl Reading {
    pub fn of(origin: &Origin) -> Self {
        let stamp = Stamp::of(origin.paths());
        let loaded = match origin {
            Origin::Files(paths) => sheet::load(paths),
            Origin::BuiltIn(name) => Edition::built_in(name).map(Loaded::from).ok_or_else(|| {
                let missing = Problem {
                    cause: Cause::Unreadable,
                    place: Place { file: name.into(), sheet: None, cell: None },
                    found: "no edition of this name is built in".to_owned(),
                    advice: "choose another".to_owned(),
                };
                Problems { errors: vec![missing], ..Problems::default() }
            }),
        };
        Self { stamp, result: loaded.map(Playable::new) }
    }

    /// Whether a file could not be opened. That can pass with no change to the file, as when
    /// Excel lets go of it.
    pub fn is_worth_repeating(problems: &Problems) -> bool {
        problems.errors.iter().any(|error| error.cause == Cause::Unreadable)
    }
}
