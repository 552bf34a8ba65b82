//! What can be wrong with a spreadsheet, and where.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};

use super::limits::MAX_PROBLEMS;
use super::text;

/// A cell of a sheet. It is shown as spreadsheets show it: `H6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Address {
    /// The row, from 0.
    pub row: u32,
    /// The column, from 0.
    pub column: u32,
}

impl Address {
    pub(super) fn letters(column: u32) -> String {
        let before = (column / 26).checked_sub(1).map(Self::letters).unwrap_or_default();
        format!("{before}{}", char::from(b'A' + (column % 26) as u8))
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", Self::letters(self.column), u64::from(self.row) + 1)
    }
}

/// Where a problem is.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Place {
    /// The file or folder.
    pub file: PathBuf,
    /// The sheet, if the file is a workbook.
    pub sheet: Option<String>,
    /// The cell, unless the problem is with the whole file or sheet.
    pub cell: Option<Address>,
}

impl Place {
    pub(super) fn file(path: &Path) -> Self {
        Self { file: path.to_owned(), sheet: None, cell: None }
    }

    pub(super) fn at(&self, cell: Address) -> Self {
        Self { cell: Some(cell), ..self.clone() }
    }

    /// The names of its sheet, if it has one, and of its file.
    pub(super) fn names(&self) -> impl Iterator<Item = String> {
        let stem = self.file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        self.sheet.clone().into_iter().chain([stem])
    }

    /// Whether either name has one of these parts, which are separated by spaces.
    pub(super) fn is_called(&self, parts: &str) -> bool {
        self.names().any(|name| text::take(&mut text::key(&name), parts))
    }

    /// Whether its file's name ends in one of these, which are separated by spaces.
    pub(super) fn has_extension(&self, extensions: &str) -> bool {
        let own = self.file.extension().unwrap_or_default();
        extensions.split(' ').any(|extension| own.eq_ignore_ascii_case(extension))
    }

    /// Its sheet, with no cell.
    pub(super) fn whole(&self) -> Self {
        Self { cell: None, ..self.clone() }
    }

    pub(super) fn problem(
        &self,
        cause: Cause,
        found: impl Display,
        advice: impl Display,
    ) -> Problem {
        Problem { cause, place: self.clone(), found: found.to_string(), advice: advice.to_string() }
    }

    /// How a message about `other` refers to this place: by its cell alone, if that is enough.
    pub(super) fn seen_from(&self, other: &Self) -> String {
        match self.cell.filter(|_| !self.has_extension("json")) {
            Some(cell) if self.file == other.file && self.sheet == other.sheet => cell.to_string(),
            _ => self.to_string(),
        }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.file.display().fmt(f)?;
        // JSON has lists for sheets. Their items are the rows under the first, which has the keys.
        let is_json = self.has_extension("json");
        if let Some(sheet) = &self.sheet {
            write!(f, ", {} {}", if is_json { "list" } else { "sheet" }, quoted(sheet))?;
        }
        match self.cell {
            Some(cell) if !is_json => write!(f, ", cell {cell}"),
            Some(Address { row: item @ 1.., .. }) => write!(f, ", item {item}"),
            Some(_) | None => Ok(()),
        }
    }
}

/// The kind of a problem. The last four are warnings; any other stops the edition from loading.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// A file cannot be opened, or is not a spreadsheet.
    Unreadable,
    /// Something is larger than the stated limits.
    Limit,
    /// A table or a column is missing, or is there twice.
    Layout,
    /// A cell does not hold the value that it should.
    Value,
    /// A position is missing or repeated, or the board has the wrong number of them.
    Position,
    /// A square or a group cannot be understood, or one that is needed is missing.
    Square,
    /// A card cannot be understood, or leads nowhere.
    Card,
    /// The decks and the squares that draw from them do not match.
    Deck,
    /// Something that was not said has been assumed.
    Assumed,
    /// Two cells disagree, and one of them has won.
    Disagreement,
    /// Something is legal, but probably not meant.
    Odd,
    /// Something has been left out.
    Ignored,
}

impl Cause {
    /// Whether the edition loads in spite of it.
    pub fn is_warning(self) -> bool {
        matches!(self, Self::Assumed | Self::Disagreement | Self::Odd | Self::Ignored)
    }
}

/// One error or warning.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}: {found}; {advice}")]
#[non_exhaustive]
pub struct Problem {
    /// Its kind.
    pub cause: Cause,
    /// Where it is.
    pub place: Place,
    /// What was found there.
    pub found: String,
    /// What would do instead or, for a warning, what was done about it.
    pub advice: String,
}

/// Why an edition did not load: everything that is wrong with it, in file order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problems {
    /// What must be changed.
    pub errors: Vec<Problem>,
    /// What would not have stopped it from loading.
    pub warnings: Vec<Problem>,
    /// How many more errors there were than are listed.
    pub unlisted: usize,
}

impl Problems {
    pub(super) fn push(&mut self, problem: Problem) {
        let is_warning = problem.cause.is_warning();
        let list = if is_warning { &mut self.warnings } else { &mut self.errors };
        if list.len() == MAX_PROBLEMS {
            self.unlisted += usize::from(!is_warning);
        } else if !list.contains(&problem) {
            list.push(problem);
        }
    }

    pub(super) fn add(&mut self, cause: Cause, at: &Place, found: impl Display, fix: impl Display) {
        self.push(at.problem(cause, found, fix));
    }

    pub(super) fn extend(&mut self, problems: impl IntoIterator<Item = Problem>) {
        problems.into_iter().for_each(|problem| self.push(problem));
    }

    /// The value, if there is one. Otherwise the problem is noted, and reading can go on.
    pub(super) fn check<T>(&mut self, result: Result<T, Problem>) -> Option<T> {
        result.map_err(|problem| self.push(problem)).ok()
    }

    pub(super) fn sorted(mut self) -> Self {
        self.errors.sort_by(|a, b| a.place.cmp(&b.place));
        self.warnings.sort_by(|a, b| a.place.cmp(&b.place));
        self
    }
}

/// The errors, a line each.
impl fmt::Display for Problems {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let [only] = &self.errors[..] {
            return only.fmt(f);
        }
        write!(f, "the edition has {} problems:", self.errors.len() + self.unlisted)?;
        self.errors.iter().try_for_each(|error| write!(f, "\n  {error}"))?;
        if self.unlisted > 0 {
            write!(f, "\n  and {} more", self.unlisted)?;
        }
        Ok(())
    }
}

impl std::error::Error for Problems {}

/// A user's text as a message quotes it: cut short if it is long.
pub(in crate::edition) fn quoted(text: &str) -> String {
    match text.char_indices().nth(80) {
        Some((end, _)) => format!("\"{}…\"", &text[..end]),
        None => format!("\"{text}\""),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_are_lettered_as_in_excel() {
        let shown = [0, 25, 26, 701, 702, 16_383].map(|column| Address { row: 5, column });
        assert_eq!(shown.map(|cell| cell.to_string()), ["A6", "Z6", "AA6", "ZZ6", "AAA6", "XFD6"]);
    }
}
