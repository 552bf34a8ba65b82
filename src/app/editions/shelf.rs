//! The editions that the screen lists, and what is known of each.

use super::origin::Origin;
use super::reading::Reading;
use crate::edition::Edition;
use crate::edition::sheet::{Loaded, Problem, Problems, Stamp};

/// How many of a person's own editions are listed.
const MAX_OWN: usize = 5;

pub(super) struct Entry {
    pub origin: Origin,
    /// Its files when they were last read, if they have been.
    pub stamp: Option<Stamp>,
    /// The latest version that loaded.
    pub good: Option<Loaded>,
    /// Why its files do not load now.
    pub problems: Option<Problems>,
}

impl Entry {
    pub fn record(&mut self, reading: Reading) {
        self.stamp = Some(reading.stamp);
        self.problems = reading.result.map(|good| self.good = Some(good)).err();
    }

    pub fn errors(&self) -> &[Problem] {
        self.problems.as_ref().map_or(&[], |problems| &problems.errors)
    }

    /// With those that there are too many to list.
    pub fn error_count(&self) -> usize {
        self.problems.as_ref().map_or(0, |problems| problems.errors.len() + problems.unlisted)
    }

    pub fn warnings(&self) -> &[Problem] {
        match (&self.problems, &self.good) {
            (Some(problems), _) => &problems.warnings,
            (None, Some(good)) => &good.warnings,
            (None, None) => &[],
        }
    }
}

pub(super) struct Shelf {
    /// The built-in editions, then the others as they were opened.
    pub entries: Vec<Entry>,
    /// The one for new games.
    pub in_use: Origin,
    /// The one that the screen previews.
    pub shown: Origin,
}

impl Default for Shelf {
    fn default() -> Self {
        let mut shelf =
            Self { entries: Vec::new(), in_use: Origin::standard(), shown: Origin::standard() };
        for &name in Edition::BUILT_IN {
            shelf.add(&Origin::BuiltIn(name.to_owned()));
        }
        shelf
    }
}

impl Shelf {
    pub fn get(&self, origin: &Origin) -> Option<&Entry> {
        self.entries.iter().find(|entry| entry.origin == *origin)
    }

    /// The entry for an edition. If it is new, the oldest that is not in use may make way for it.
    pub fn add(&mut self, origin: &Origin) -> &mut Entry {
        if let Some(place) = self.entries.iter().position(|entry| entry.origin == *origin) {
            return &mut self.entries[place];
        }
        let is_spare =
            |entry: &Entry| matches!(entry.origin, Origin::Files(_)) && entry.origin != self.in_use;
        if self.own().count() >= MAX_OWN
            && let Some(oldest) = self.entries.iter().position(is_spare)
        {
            self.entries.remove(oldest);
        }
        let place = self.entries.len();
        self.entries.push(Entry {
            origin: origin.clone(),
            stamp: None,
            good: None,
            problems: None,
        });
        &mut self.entries[place]
    }

    /// Those that are not built in.
    pub fn own(&self) -> impl Iterator<Item = &Origin> {
        let origins = self.entries.iter().map(|entry| &entry.origin);
        origins.filter(|origin| matches!(origin, Origin::Files(_)))
    }
}
