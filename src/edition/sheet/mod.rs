//! Reading editions from spreadsheets, and writing them back. docs/editions.md is the reference.
//!
//! ```text
//! files ─► format ─► sheets of cells ─► survey ─┬─► board ─┬─► Draft ─► Edition
//!                                               └─► cards ─┘
//! ```
//!
//! No step stops at a problem that it can read past, so one attempt reports them all. Each marks the
//! cells that it has understood, and the `ledger` warns of the rest.

// A problem is large for an error, but is made once and shown to a person.
#![allow(clippy::result_large_err)]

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
mod text;
mod tokens;

use std::path::PathBuf;
use std::sync::Arc;

use super::{Draft, Edition};
pub use export::{ExportError, export};
#[cfg(feature = "cli")]
pub(crate) use files::holds_spreadsheets;
#[cfg(feature = "gui")]
pub(crate) use files::{SPREADSHEETS, Stamp};
use limits::Budget;
#[cfg(feature = "protocol")]
pub(crate) use limits::check_text;
pub use problem::{Address, Cause, Place, Problem, Problems};
use survey::Survey;
pub use tokens::TokenLook;
#[cfg(feature = "gui")]
pub(crate) use tokens::read_picture;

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
}

/// The edition with no warnings and the usual tokens.
impl From<Arc<Edition>> for Loaded {
    fn from(edition: Arc<Edition>) -> Self {
        Self { edition, warnings: Vec::new(), tokens: tokens::usual() }
    }
}

/// A spreadsheet in memory.
#[derive(Clone, Debug)]
pub struct Source {
    name: PathBuf,
    bytes: Vec<u8>,
    standing: Standing,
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
        Self { name: name.into(), bytes: bytes.into(), standing: Standing::Sure }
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
pub fn load(paths: &[PathBuf]) -> Result<Loaded, Problems> {
    let mut problems = Problems::default();
    let sources = files::sources(paths, &mut problems);
    let mut tokens = tokens::usual();
    tokens::find_pictures(paths, &mut tokens, &mut problems);
    assemble(&sources, files::others(paths), Edition::standard().draft(), tokens, problems)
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
    let (mut budget, mut survey) = (Budget::default(), Survey::default());
    survey.unread = unread;
    let (sure, spare): (Vec<_>, Vec<_>) =
        sources.iter().partition(|it| it.standing == Standing::Sure);
    for source in sure.into_iter().chain(spare) {
        match format::sheets(&Place::file(&source.name), &source.bytes, &mut budget) {
            Ok((sheets, doubt)) => {
                doubt.into_iter().for_each(|doubt| problems.push(doubt));
                survey.add(source, sheets, &mut tokens, &mut problems);
            }
            Err(problem) if source.standing == Standing::Spare => survey.unread.push(problem),
            Err(problem) if problem.cause == Cause::Limit => {
                problems.push(problem);
                return Err(problems.sorted());
            }
            Err(problem) => problems.push(problem),
        }
    }
    let draft = survey.draft(standard, &mut problems);
    let place = Place::file(sources.first().map_or("".as_ref(), |source| &source.name));
    if problems.errors.is_empty() {
        match Edition::new(draft) {
            Ok(edition) => {
                let copies: Vec<_> = sources.iter().filter(|it| it.is_copy_of(&edition)).collect();
                for sheet in &survey.sheets {
                    if copies.iter().all(|copy| copy.name != sheet.place.file) {
                        ledger::report(sheet, &mut problems);
                    }
                }
                let warnings = problems.sorted().warnings;
                return Ok(Loaded { edition: Arc::new(edition), warnings, tokens });
            }
            Err(flaws) => problems.add(Cause::Layout, &place, flaws.to_string(), "mend the board"),
        }
    }
    Err(problems.sorted())
}
