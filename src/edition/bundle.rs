//! A whole edition in one file, with its pictures. The studio's unfinished drafts are the same.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::picture::{Pictures, Subject};
use super::record::EditionRecord;
use super::remark::{Gravity, MAX_NAME, Remark, Site};
use super::sheet::{Cause, Loaded, Place, Problem, Problems, clean, is_same_name};
use super::{Deck, Draft, Edition, SquareSet};

/// What the file's name ends in.
pub(crate) const EXTENSION: &str = "edition";
/// The format's version. `tests/samples/` has a frozen file of each.
const VERSION: u64 = 1;
/// Room for seven pictures at their limit, in Base64.
const MAX_BYTES: usize = 160 << 20;

/// All that an edition is, whether or not it can be played yet.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Bundle {
    pub draft: Draft,
    pub token_names: BTreeMap<Subject, String>,
    pub pictures: Pictures,
    /// The squares whose figures balancing leaves alone.
    pub pinned: SquareSet,
}

#[derive(Serialize, Deserialize)]
struct Heading {
    #[serde(rename = "property-tycoon-edition")]
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct Stored {
    #[serde(rename = "property-tycoon-edition")]
    version: u64,
    edition: EditionRecord,
    tokens: BTreeMap<Subject, String>,
    pinned: SquareSet,
    pictures: Pictures,
}

/// Whether a path is named as a bundle is.
pub(crate) fn is_bundle(path: &Path) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(EXTENSION)) && !path.is_dir()
}

fn problem(file: &Path, cause: Cause, found: String, advice: &str) -> Problem {
    let place = Place { file: file.to_owned(), sheet: None, cell: None };
    Problem { cause, place, found, advice: advice.to_owned() }
}

impl Bundle {
    #[cfg(feature = "cli")]
    pub fn of(loaded: &Loaded) -> Self {
        let names = Subject::TOKENS.into_iter().zip(&loaded.tokens);
        Self {
            draft: loaded.edition.draft().clone(),
            token_names: names.filter_map(|(id, look)| Some((id, look.name.clone()?))).collect(),
            pictures: loaded.pictures.clone(),
            pinned: loaded.pinned,
        }
    }

    /// What its file holds.
    #[cfg(feature = "cli")]
    pub fn to_bytes(&self) -> Vec<u8> {
        let Self { draft, token_names: tokens, pictures, pinned } = self.clone();
        let stored = Stored { version: VERSION, edition: draft.into(), tokens, pinned, pictures };
        serde_json::to_vec(&stored).expect("it is plain data")
    }

    pub fn read(file: &Path) -> Result<Self, Box<Problem>> {
        let unreadable = |found, advice| problem(file, Cause::Unreadable, found, advice);
        let bytes = crate::file::read(file, MAX_BYTES).map_err(|error| {
            unreadable(format!("it cannot be read ({error})"), "name an edition's file")
        })?;
        let text = crate::text::decoded(&bytes).0;
        let damaged = |error: serde_json::Error| {
            let found = format!("this is not an edition's file, or it is damaged ({error})");
            unreadable(found, "save or send it again")
        };
        let Heading { version } = serde_json::from_str(&text).map_err(damaged)?;
        if version > VERSION {
            let found = format!("it is in format {version}, and this program reads {VERSION}");
            return Err(unreadable(found, "open it with a later version").into());
        }
        let Stored { edition, tokens: token_names, pinned, pictures, .. } =
            serde_json::from_str(&text).map_err(damaged)?;
        let mut bundle = Self { draft: edition.into(), token_names, pictures, pinned };
        bundle.texts().for_each(|text| *text = clean(text));
        Ok(bundle)
    }

    fn texts(&mut self) -> impl Iterator<Item = &mut String> {
        let Draft { squares, groups, decks, .. } = &mut self.draft;
        let decks = decks.iter_mut().flat_map(|Deck { name, cards }| {
            [name].into_iter().chain(cards.iter_mut().map(|card| &mut card.text))
        });
        let names = squares.iter_mut().map(|it| &mut it.name);
        let names = names.chain(groups.iter_mut().map(|it| &mut it.name));
        names.chain(decks).chain(self.token_names.values_mut())
    }

    /// What is wrong or odd in its draft and in its tokens' names, faults first.
    pub fn remarks(&self) -> Vec<Remark> {
        let mut remarks = Vec::new();
        for (&token, name) in &self.token_names {
            let what = format!("the name of the {}", token.id());
            remarks.extend(Site::Board.check_text(name, &what, MAX_NAME));
            let mut earlier = self.token_names.range(..token);
            if earlier.any(|(_, other)| is_same_name(other, name)) {
                let found = format!("two tokens are called \"{name}\"");
                remarks.push(Site::Board.remark(
                    Cause::Value,
                    found,
                    "give each a name of its own",
                ));
            }
        }
        remarks.extend(self.draft.remarks());
        remarks
    }

    /// The edition, unless it has faults. Problems are said to be in `file`.
    pub fn load(&self, file: &Path) -> Result<Loaded, Problems> {
        let mut problems = Problems::default();
        for Remark { gravity, cause, found, advice, .. } in self.remarks() {
            let Problems { errors, warnings, .. } = &mut problems;
            let list = if gravity == Gravity::Fault { errors } else { warnings };
            list.push(problem(file, cause, found, &advice));
        }
        let edition = Edition::new(self.draft.clone()).ok().filter(|_| problems.errors.is_empty());
        let Some(edition) = edition else { return Err(problems) };
        let mut loaded = Loaded::from(Arc::new(edition));
        for (token, look) in Subject::TOKENS.iter().zip(&mut loaded.tokens) {
            look.name = self.token_names.get(token).cloned();
        }
        let (warnings, pictures) = (problems.warnings, self.pictures.clone());
        Ok(Loaded { warnings, pictures, pinned: self.pinned, ..loaded })
    }
}

/// Loads the bundle that is among these paths, if one is. It must be the only one.
pub(super) fn load(paths: &[impl AsRef<Path>]) -> Option<Result<Loaded, Problems>> {
    let file = paths.iter().map(AsRef::as_ref).find(|path| is_bundle(path))?;
    let bundle = match paths.len() {
        1 => Bundle::read(file).map_err(|problem| *problem),
        _ => Err(problem(file, Cause::Layout, "it is a whole edition".into(), "give it alone")),
    };
    let refuse = |problem| Problems { errors: vec![problem], ..Problems::default() };
    Some(bundle.map_err(refuse).and_then(|bundle| bundle.load(file)))
}
