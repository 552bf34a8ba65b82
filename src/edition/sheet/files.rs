//! Finding an edition's files on the disk, and noticing when they change.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::limits::{MAX_FILE_BYTES, MAX_FILES};
use super::{Cause, Place, Problem, Problems, Source, Standing, answers, tokens};

/// The extensions of the files that are read from a folder.
pub(crate) const SPREADSHEETS: [&str; 8] =
    ["xlsx", "xlsm", "xls", "ods", "csv", "tsv", "json", "txt"];

/// The spreadsheets that the paths stand for, each once.
pub(super) fn sources(paths: &[PathBuf], problems: &mut Problems) -> Vec<Source> {
    let mut sources: Vec<Source> = Vec::new();
    let mut seen = Vec::new();
    for path in paths {
        for file in problems.check(spreadsheets(path)).unwrap_or_default() {
            let identity = fs::canonicalize(&file).unwrap_or_else(|_| file.clone());
            if seen.contains(&identity) {
                continue;
            }
            seen.push(identity);
            // One byte too many is enough for the reader to refuse the edition.
            let room = MAX_FILE_BYTES + 1 - sources.iter().map(|it| it.bytes.len()).sum::<usize>();
            if let Some(bytes) = problems.check(read(&file, room)) {
                let mut answers = problems.check(answers::beside(&file)).unwrap_or_default();
                answers.retain(|answer| answer.is_for_file(&file));
                let is_spare = file != *path && is_spare(&file);
                let standing = if is_spare { Standing::Spare } else { Standing::Sure };
                sources.push(Source { standing, name: file, bytes, answers });
            }
        }
    }
    sources
}

/// Whether it is of a kind that a folder often has for other reasons.
fn is_spare(file: &Path) -> bool {
    Place::file(file).has_extension("json txt")
}

/// A problem for each file of these folders that is of a kind which is not read.
pub(super) fn others(paths: &[PathBuf]) -> Vec<Problem> {
    let pictures = tokens::picture_files(paths);
    let files = paths.iter().flat_map(|path| visible(path).unwrap_or_default());
    let places = files
        .filter(|file| !pictures.contains(file) && !paths.contains(file))
        .map(|file| Place::file(&file));
    let advice = "save it as xlsx, ods, CSV or JSON";
    let problem =
        |place: Place| place.problem(Cause::Unreadable, "this kind of file is not read", advice);
    places.filter(|place| !place.has_extension(&SPREADSHEETS.join(" "))).map(problem).collect()
}

fn spreadsheets(path: &Path) -> Result<Vec<PathBuf>, Problem> {
    if !path.is_dir() {
        return Ok(Vec::from_iter((!path.ends_with(answers::FILE)).then(|| path.to_owned())));
    }
    let files = listing(path, &SPREADSHEETS).map_err(|error| unreadable(path, &error))?;
    let place = Place::file(path);
    match files.len() {
        0 => {
            let advice = format!("it needs files that end in {}", SPREADSHEETS.join(", "));
            Err(place.problem(Cause::Unreadable, "the folder holds no spreadsheet", advice))
        }
        1..=MAX_FILES => Ok(files),
        count => {
            let found = format!("{count} spreadsheets are over the limit of {MAX_FILES}");
            Err(place.problem(Cause::Limit, found, "give the edition a folder of its own"))
        }
    }
}

/// Whether this is a folder with a spreadsheet in it.
#[cfg(feature = "cli")]
pub(crate) fn holds_spreadsheets(folder: &Path) -> bool {
    let is_text = |file: &PathBuf| Place::file(file).has_extension("txt");
    listing(folder, &SPREADSHEETS).is_ok_and(|files| !files.iter().all(is_text))
}

/// A folder's files with these extensions, by name.
pub(super) fn listing(folder: &Path, extensions: &[&str]) -> io::Result<Vec<PathBuf>> {
    let mut files = visible(folder)?;
    files.retain(|file| Place::file(file).has_extension(&extensions.join(" ")));
    Ok(files)
}

/// A folder's files, without hidden ones, what programs leave, the answers, a README or a licence.
fn visible(folder: &Path) -> io::Result<Vec<PathBuf>> {
    const CLUTTER: &str = ". ~$ thumbs.db desktop.ini readme license licence";
    let mut files = Vec::new();
    for entry in fs::read_dir(folder)? {
        let (name, path) = entry.map(|entry| (entry.file_name(), entry.path()))?;
        let name = name.to_string_lossy().to_lowercase();
        let is_clutter = CLUTTER.split(' ').any(|start| name.starts_with(start));
        if !is_clutter && name != answers::FILE && !path.is_dir() {
            files.push(path);
        }
    }
    files.sort();
    Ok(files)
}

/// The first `limit` bytes of a file.
pub(super) fn read(path: &Path, limit: usize) -> Result<Vec<u8>, Problem> {
    crate::file::read_start(path, limit).map_err(|error| unreadable(path, &error))
}

fn unreadable(path: &Path, error: &io::Error) -> Problem {
    let found = match error.kind() {
        io::ErrorKind::NotFound => "there is no such file or folder".to_owned(),
        _ => format!("it cannot be read ({error})"),
    };
    Place::file(path).problem(Cause::Unreadable, found, "name a spreadsheet, or a folder of them")
}

/// The state of an edition's files at one moment. It differs once one of them is saved, added or
/// removed, and is cheap enough to take several times a second.
#[cfg(feature = "gui")]
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Stamp(Vec<(PathBuf, u64, Option<std::time::SystemTime>)>);

#[cfg(feature = "gui")]
impl Stamp {
    /// The present state of what [`load`](super::load) would read from these paths.
    pub fn of(paths: &[PathBuf]) -> Self {
        let sheets = paths.iter().flat_map(|path| spreadsheets(path).unwrap_or_default());
        let sheets = sheets.flat_map(|sheet| [sheet.with_file_name(answers::FILE), sheet]);
        let files = sheets.chain(tokens::picture_files(paths));
        let state = |file| fs::metadata(&file).map(|it| (file, it.len(), it.modified().ok())).ok();
        Self(files.filter_map(state).collect())
    }
}

#[cfg(all(test, feature = "gui"))]
mod tests {
    use super::*;

    #[test]
    fn a_stamp_changes_with_the_spreadsheets_and_not_with_the_clutter_around_them() {
        let folder = tempfile::tempdir().unwrap();
        let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
        let paths = [folder.path().to_owned()];
        write("cards.tsv", "first");
        let stamp = Stamp::of(&paths);
        for clutter in ["~$b.xlsx", ".~lock.b.ods#", "._b.csv", "README.md"] {
            write(clutter, "clutter");
        }
        assert_eq!(Stamp::of(&paths), stamp);
        // Most edits leave the length as it was. The date is set, as a file system's clock is coarse.
        write("cards.tsv", "other");
        let file = fs::File::options().write(true).open(folder.path().join("cards.tsv"));
        file.unwrap().set_modified(std::time::SystemTime::UNIX_EPOCH).unwrap();
        assert_ne!(Stamp::of(&paths), stamp);
        let stamp = Stamp::of(&paths);
        write(answers::FILE, "{}");
        assert_ne!(Stamp::of(&paths), stamp);
    }
}
