//! Which edition the window opens with.

use std::path::PathBuf;

use super::origin::Origin;
use super::reading::{Reading, playable};
use super::{adopt, preview};
use crate::app::App;
use crate::edition::Edition;
use crate::text::counted;

/// Where the command line's edition came from.
#[derive(Debug, Default)]
pub(crate) struct Data {
    pub paths: Vec<PathBuf>,
    /// Whether `--data` named it. If not, the edition that was chosen last time comes first.
    pub is_given: bool,
    /// Whether it failed to load, so that the window starts with the standard edition instead.
    pub is_broken: bool,
}

/// Settles the first edition: the one that `--data` names, else the one remembered, else the usual.
pub(super) fn choose(app: &App, data: &Data) {
    let (remembered, opened) = {
        let preferences = app.preferences.borrow();
        (preferences.edition.clone(), preferences.editions_opened.clone())
    };
    let launched = playable(app.edition.borrow().clone());
    // A `data` folder beside the program is the standard edition until somebody edits it.
    let is_untouched = !data.is_given && launched == Edition::standard().into();
    let mut origin = if is_untouched { Origin::standard() } else { Origin::of_option(&data.paths) };
    let mut shelf = app.editions.shelf.borrow_mut();
    for own in &opened {
        shelf.add(own);
    }
    shelf.add(&origin).good = Some(launched);
    shelf.in_use = origin.clone();
    let remembered = remembered.filter(|_| !data.is_given);
    // The warnings of a remembered edition were in view when it was chosen.
    let (is_unseen, mut trouble) = (remembered.is_none(), None);
    if let Some(wanted) = remembered.or(data.is_broken.then(|| Origin::files(&data.paths))) {
        let entry = shelf.add(&wanted);
        entry.record(Reading::of(&wanted));
        match entry.errors().first() {
            None => origin = wanted,
            Some(error) => {
                trouble = Some(format!(
                    "The edition {} cannot be used, so new games are on {}. {}: {}.",
                    wanted.name(),
                    origin.name(),
                    error.place,
                    error.found
                ));
            }
        }
    }
    // A built-in edition that this version lacks can never be mended.
    shelf.entries.retain(|entry| entry.problems.is_none() || !entry.origin.paths().is_empty());
    drop(shelf);
    adopt(app, &origin);
    if let Some(trouble) = trouble {
        app.notify(trouble);
        app.prefer(|all| all.edition = None);
    } else if let warnings @ [first, ..] = &app.edition.borrow().warnings[..]
        && is_unseen
    {
        let (name, count) = (origin.name(), counted(warnings.len(), "warning"));
        let (place, found) = (preview::place(&first.place), &first.found);
        app.notify(format_args!("{name} has {count}: see Editions. {place}: {found}."));
    }
}
