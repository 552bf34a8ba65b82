//! Writing an edition as workbooks to edit.

mod board;
mod cards;
mod help;
mod page;

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use rust_xlsxwriter::{DocProperties, ExcelDateTime, Workbook, Worksheet, XlsxError};

use super::{Loaded, Source, read_whole, tokens};
use crate::edition::picture::{Picture, Subject};

/// The version of the workbooks' layout. A program refuses those newer than its own.
pub(super) const FORMAT: u32 = 1;

/// What comes before the version, at the top of the help sheet.
pub(super) const FORMAT_LABEL: &str = "Property Tycoon edition, format";

/// Why an edition was not exported.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ExportError {
    /// A file is in the way. Nothing was written.
    #[error("{} already exists; export to another folder, or delete it", .0.display())]
    Exists(PathBuf),
    /// A file or a folder could not be read or written.
    #[error("{}: {source}", path.display())]
    Io {
        /// The file or folder.
        path: PathBuf,
        /// What the system said.
        source: io::Error,
    },
    /// The workbooks would not load back as this edition, as when a [`Draft`](crate::edition::Draft)
    /// made in code has a square with no name. Nothing was written.
    #[error("the edition cannot be written as spreadsheets: {0}")]
    Unwritable(String),
}

/// Writes `board.xlsx`, `cards.xlsx` and any pictures into a folder, which is made if need
/// be, and returns their paths. They load back as the same edition. No file is ever replaced.
pub fn export(loaded: &Loaded, folder: &Path) -> Result<Vec<PathBuf>, ExportError> {
    let unwritable = |error: &dyn ToString| ExportError::Unwritable(error.to_string());
    let mut files = workbooks(loaded).map_err(|error| unwritable(&error))?;
    if read_whole(&files).map_err(|problems| unwritable(&problems))?.edition != loaded.edition {
        return Err(unwritable(&"it would be read back as a different one"));
    }
    let mut pictures = loaded.pictures.clone();
    for (token, look) in Subject::TOKENS.into_iter().zip(&loaded.tokens) {
        if let Some(file) = &look.picture {
            pictures.insert(
                token,
                Picture::read(file).map_err(io::Error::other).map_err(failed(file))?,
            );
        }
    }
    for (subject, picture) in pictures {
        let name = Path::new(tokens::FOLDER).join(subject.id()).with_extension(picture.extension());
        files.push(Source::new(name, picture.bytes()));
    }
    let paths: Vec<PathBuf> = files.iter().map(|file| folder.join(&file.name)).collect();
    if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
        return Err(ExportError::Exists(taken.clone()));
    }
    for (index, (file, path)) in files.iter().zip(&paths).enumerate() {
        if let Err(error) = write(path, &file.bytes) {
            // Half an edition would load, with the standard one's other half.
            paths[..index].iter().for_each(|written| drop(fs::remove_file(written)));
            return Err(error);
        }
    }
    Ok(paths)
}

fn failed(path: &Path) -> impl FnOnce(io::Error) -> ExportError {
    move |source| ExportError::Io { path: path.to_owned(), source }
}

fn write(path: &Path, bytes: &[u8]) -> Result<(), ExportError> {
    if let Some(folder) = path.parent() {
        fs::create_dir_all(folder).map_err(failed(folder))?;
    }
    let mut file = File::create_new(path).map_err(failed(path))?;
    file.write_all(bytes).inspect_err(|_| drop(fs::remove_file(path))).map_err(failed(path))
}

fn workbooks(Loaded { edition, tokens, pinned, .. }: &Loaded) -> Result<Vec<Source>, XlsxError> {
    let board = vec![
        board::sheet(edition.draft(), *pinned)?,
        board::tokens(tokens)?,
        help::sheet(help::BOARD)?,
    ];
    let cards = vec![cards::sheet(edition)?, help::sheet(help::CARDS)?];
    Ok(vec![
        Source::new("board.xlsx", workbook(board)?),
        Source::new("cards.xlsx", workbook(cards)?),
    ])
}

fn workbook(sheets: Vec<Worksheet>) -> Result<Vec<u8>, XlsxError> {
    let mut workbook = Workbook::new();
    // With a fixed date, the same edition always gives the same bytes.
    let date = ExcelDateTime::from_ymd(2000, 1, 1)?;
    workbook.set_properties(&DocProperties::new().set_creation_datetime(&date));
    sheets.into_iter().for_each(|sheet| workbook.push_worksheet(sheet));
    workbook.save_to_buffer()
}
