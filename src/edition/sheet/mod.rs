//! Reading editions from spreadsheets, and writing them back. docs/editions.md is the reference.
//!
//! ```text
//! files ─► format ─► sheets of cells ─► survey ─┬─► board ─┬─► Draft ─► Edition
//!                                               └─► cards ─┘
//! ```
//!
//! No step stops at a problem that it can read past, so one attempt reports them all. Each marks the
//! cells that it has understood, and the `ledger` warns of the rest. Where the survey cannot tell a
//! table's columns, a person's `answers` do.

// A problem is large for an error, but is made once and shown to a person.
#![allow(clippy::result_large_err)]

mod answers;
mod board;
mod cards;
mod export;
mod files;
mod format;
mod grid;
mod ledger;
mod likeness;
mod limits;
mod problem;
mod survey;
mod table;
mod text;
mod tokens;

use std::path::PathBuf;
use std::sync::Arc;

use super::picture::Pictures;
use super::remark::{Gravity, Site};
use super::{Draft, Edition, SquareSet, bundle};
pub(crate) use answers::Holds;
#[cfg(any(feature = "gui", test))]
pub(crate) use answers::interview::Interview;
#[cfg(test)]
pub(crate) use answers::interview::{Column, Table, Term};
#[cfg(feature = "gui")]
pub(crate) use board::colour;
pub use export::{ExportError, export};
#[cfg(feature = "cli")]
pub(crate) use files::holds_spreadsheets;
#[cfg(feature = "gui")]
pub(crate) use files::{SPREADSHEETS, Stamp};
use grid::{Cell, Row, Sheet};
#[cfg(feature = "protocol")]
pub(crate) use limits::check_text;
pub(super) use problem::quoted;
pub use problem::{Address, Cause, Place, Problem, Problems};
use survey::Survey;
pub(crate) use table::Role;
use table::{Basis, Heading, Line};
pub(crate) use text::clean;
pub(super) use text::same as is_same_name;
pub use tokens::TokenLook;

/// An edition, with all else that its files held.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Loaded {
    /// The board and the decks.
    pub edition: Arc<Edition>,
    /// What was assumed, overruled or left out, and what looks odd.
    pub warnings: Vec<Problem>,
    /// The boot, smartphone, goblet, hatstand, cat and spoon, in that order.
    pub tokens: [TokenLook; 6],
    pub(crate) pictures: Pictures,
    /// The squares whose figures balancing leaves alone.
    pub(crate) pinned: SquareSet,
}

/// The edition with no warnings and the usual tokens.
impl From<Arc<Edition>> for Loaded {
    fn from(edition: Arc<Edition>) -> Self {
        let (pictures, pinned) = Default::default();
        Self { edition, warnings: Vec::new(), tokens: tokens::usual(), pictures, pinned }
    }
}

/// A spreadsheet in memory.
#[derive(Clone, Debug)]
pub struct Source {
    name: PathBuf,
    bytes: Vec<u8>,
    standing: Standing,
    answers: Vec<answers::Answer>,
}

/// How surely a file is meant as part of the edition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Standing {
    Sure,
    /// JSON or plain text that was found in a folder. It gives only what the others do not.
    Spare,
}

impl Source {
    /// A file's content, and the name that problems will call it by.
    pub fn new(name: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        Self {
            name: name.into(),
            bytes: bytes.into(),
            standing: Standing::Sure,
            answers: Vec::new(),
        }
    }

    /// Whether it is only what `data show --json` says of the edition, kept beside its spreadsheets.
    fn is_copy_of(&self, edition: &Edition) -> bool {
        let shown = || serde_json::to_value(edition.describe()).ok();
        self.standing == Standing::Spare
            && serde_json::from_slice::<serde_json::Map<_, _>>(&self.bytes).is_ok_and(|mut own| {
                own.insert("warnings".into(), serde_json::json!([]));
                Some(own.into()) == shown()
            })
    }
}

/// Loads an edition from spreadsheets, or folders of them. The board or the cards, if they are
/// not among them, come from the standard edition; so no paths at all give that edition.
/// A file whose name ends in `.edition` is a whole one, as the studio saves it.
pub fn load(paths: &[PathBuf]) -> Result<Loaded, Problems> {
    if let Some(loaded) = bundle::load(paths) {
        return loaded;
    }
    let mut problems = Problems::default();
    let sources = files::sources(paths, &mut problems);
    load_sources(paths, &sources, problems)
}

/// The rest of [`load`], once the spreadsheets at `paths` are in memory.
fn load_sources(
    paths: &[PathBuf],
    sources: &[Source],
    mut problems: Problems,
) -> Result<Loaded, Problems> {
    let mut tokens = tokens::usual();
    let pictures = tokens::find_pictures(paths, &mut tokens, &mut problems);
    assemble(sources, files::others(paths), Edition::standard().draft(), tokens, problems)
        .map(|loaded| Loaded { pictures, ..loaded })
}

/// As [`load`], from memory.
///
/// ```
/// use property_tycoon::edition::sheet::{Source, read};
///
/// let cards = "Deck,Description,Action\n\
///              Pot Luck,You find a wallet,Collect £20\n\
///              Opportunity Knocks,Advance to Hove Statoin,\n";
/// let problems = read(&[Source::new("cards.csv", cards)]).unwrap_err();
/// assert_eq!(problems.errors[0].place.to_string(), "cards.csv, cell B3");
/// assert_eq!(problems.errors[0].advice, "did you mean \"Hove Station\"?");
/// ```
pub fn read(sources: &[Source]) -> Result<Loaded, Problems> {
    assemble(sources, Vec::new(), Edition::standard().draft(), tokens::usual(), Problems::default())
}

/// Reads an edition that borrows nothing, as the standard one cannot.
pub(super) fn read_whole(sources: &[Source]) -> Result<Loaded, Problems> {
    assemble(sources, Vec::new(), &Draft::default(), tokens::usual(), Problems::default())
}

/// `unread` says why each of a folder's other files was not opened.
fn assemble(
    sources: &[Source],
    unread: Vec<Problem>,
    standard: &Draft,
    mut tokens: [TokenLook; 6],
    mut problems: Problems,
) -> Result<Loaded, Problems> {
    let (sheets, unopened) = survey::sheets(sources, &mut problems)?;
    let survey = Survey::new(&sheets, &mut tokens, &mut problems);
    survey.refuse_doubts(&sheets, [unread, unopened].concat(), &mut problems);
    let (draft, sites, pinned) = Default::default();
    let mut reading = Reading { draft, standard, sites, first: 1, pinned, problems };
    survey.read(&mut reading);
    reading.add_remarks(&Place::file(sources.first().map_or("".as_ref(), |source| &source.name)));
    let Reading { draft, pinned, mut problems, .. } = reading;
    let edition = Edition::new(draft).ok().filter(|_| problems.errors.is_empty());
    let Some(edition) = edition else { return Err(problems.sorted()) };
    for own in sheets.chunk_by(|a, b| a.1.place.file == b.1.place.file) {
        if !own[0].0.is_copy_of(&edition) {
            own.iter().for_each(|(_, sheet)| ledger::report(sheet, &mut problems));
        }
    }
    let (warnings, pinned) = (problems.sorted().warnings, pinned & edition.properties());
    Ok(Loaded { warnings, tokens, pinned, ..Arc::new(edition).into() })
}

/// An edition that is being read. What cannot be read has a stand-in, so that the rest is checked.
struct Reading<'a> {
    draft: Draft,
    /// What stands in for whatever is missing.
    standard: &'a Draft,
    /// Where each part of the draft was found. A group or a deck has the cell that names it, where
    /// its faults are, and then the one that fills it, where its oddities are.
    sites: Vec<(Site, Place)>,
    /// The position that the board gives to Go.
    first: u64,
    pinned: SquareSet,
    problems: Problems,
}

impl Reading<'_> {
    /// Puts the draft's remarks at their cells, but for those that only follow from a stand-in.
    fn add_remarks(&mut self, otherwise: &Place) {
        let errors = self.problems.errors.clone();
        for remark in self.draft.remarks() {
            let mut places = self.sites.iter().filter(|it| it.0 == remark.site).map(|it| &it.1);
            let place =
                if remark.gravity == Gravity::Fault { places.next() } else { places.next_back() };
            let place = place.unwrap_or(otherwise);
            let is_explained = |error: &Problem| match (place.cell, error.place.cell) {
                _ if self.draft.squares.is_empty() => true,
                (Some(own), Some(other)) if own.row == other.row => error.place.at(own) == *place,
                (own, _) => own.is_none() && error.cause == remark.cause,
            };
            if !errors.iter().any(is_explained) {
                self.problems.add(remark.cause, place, remark.found, remark.advice);
            }
        }
    }
}
