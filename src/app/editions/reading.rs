//! What came of reading an edition once. It is slow work, and needs no window.

use super::origin::Origin;
use crate::app::looks;
use crate::edition::Edition;
use crate::edition::sheet::{self, Cause, Loaded, Place, Problem, Problems, Stamp};

/// The edition with its pictures ready to draw. One that cannot be is dropped, with a warning.
pub(super) fn playable(mut loaded: Loaded) -> Loaded {
    for (subject, picture) in std::mem::take(&mut loaded.pictures) {
        match looks::shrunk(subject, &picture) {
            Ok(picture) => drop(loaded.pictures.insert(subject, picture)),
            Err(cause) => {
                let file = loaded.tokens.get_mut(subject as usize).and_then(|it| it.picture.take());
                loaded.warnings.push(Problem {
                    cause: Cause::Ignored,
                    place: Place {
                        file: file.unwrap_or(subject.id().into()),
                        sheet: None,
                        cell: None,
                    },
                    found: format!("the picture cannot be drawn ({cause})"),
                    advice: "the usual one is shown".to_owned(),
                });
            }
        }
    }
    loaded
}

pub(super) struct Reading {
    /// The files as they stood beforehand, so that a save during the reading is not missed.
    pub stamp: Stamp,
    pub result: Result<Loaded, Problems>,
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
        Self { stamp, result: loaded.map(playable) }
    }

    /// Whether a file could not be opened. That can pass with no change to the file, as when
    /// Excel lets go of it.
    pub fn is_worth_repeating(problems: &Problems) -> bool {
        problems.errors.iter().any(|error| error.cause == Cause::Unreadable)
    }
}
