//! The names and pictures that an edition gives to the six tokens.

use std::path::{Path, PathBuf};

use super::grid::{Row, Sheet};
use super::limits::MAX_PICTURE_BYTES;
use super::problem::{Cause, Place, Problem, Problems};
use super::{files, text};
use crate::edition::remark::{MAX_NAME, Site};

/// The tokens, as the notation spells them (SETUP-1).
const IDS: [&str; 6] = ["boot", "smartphone", "goblet", "hatstand", "cat", "spoon"];
const PICTURES: [&str; 4] = ["svg", "png", "jpg", "jpeg"];

/// The folder, beside the spreadsheets, that holds the pictures.
pub(super) const FOLDER: &str = "tokens";

/// How an edition shows one token. What it leaves out stays as usual.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TokenLook {
    /// The token, as the notation spells it whatever the edition calls it: `boot`.
    pub id: &'static str,
    /// What players see it called.
    pub name: Option<String>,
    /// An SVG, PNG or JPEG file.
    pub picture: Option<PathBuf>,
}

pub(super) fn usual() -> [TokenLook; 6] {
    IDS.map(|id| TokenLook { id, name: None, picture: None })
}

/// Takes the names from a sheet's table of tokens, and says whether it has one.
pub(super) fn read_names(sheet: &Sheet, looks: &mut [TokenLook], problems: &mut Problems) -> bool {
    let columns = |row: &Row| {
        Some(
            [row.find("token tokens piece")?, row.find("name newname shownas")?]
                .map(|it| it.at.column),
        )
    };
    let found = sheet.rows.iter().enumerate().find_map(|(top, row)| Some((top, columns(row)?)));
    let Some((top, columns)) = found else { return false };
    for (index, row) in sheet.rows[top..].iter().take(4 * IDS.len()).enumerate() {
        let cells = columns.map(|column| row.get(column).inspect(|cell| cell.mark()));
        let ([Some(token), Some(name)], 1..) = (cells, index) else { continue };
        let is_taken = looks.iter().flat_map(|it| &it.name).any(|it| text::same(it, &name.text));
        let unfit = Site::Board.check_text(&name.text, "the token's name", MAX_NAME);
        problems.extend(unfit.map(|it| name.place().problem(it.cause, it.found, it.advice)));
        match looks.iter_mut().find(|look| look.id == token.key) {
            None => {
                let advice =
                    text::suggest(&token.key, IDS, &format!("the tokens are {}", IDS.join(", ")));
                problems.push(token.problem(Cause::Ignored, "is not a token", advice));
            }
            Some(look) if look.name.is_some() || is_taken => {
                let found = format!("or the token {} is repeated", look.id);
                problems.push(name.problem(
                    Cause::Value,
                    found,
                    "give each token one name of its own",
                ));
            }
            Some(look) => look.name = problems.check(name.value()).map(str::to_owned),
        }
    }
    true
}

/// The files that are named after a token: in the `tokens` folder, or in an edition's own folder.
pub(super) fn picture_files(paths: &[PathBuf]) -> Vec<PathBuf> {
    let folders = paths.iter().flat_map(|path| match path.is_dir() {
        true => vec![path.join(FOLDER), path.clone()],
        false => vec![path.with_file_name(FOLDER)],
    });
    let mut found: Vec<_> =
        folders.flat_map(|folder| files::listing(&folder, &PICTURES).unwrap_or_default()).collect();
    found.retain(|file| IDS.contains(&stem(file).as_str()));
    found.sort();
    found.dedup();
    found
}

fn stem(file: &Path) -> String {
    text::key(&file.file_stem().unwrap_or_default().to_string_lossy())
}

pub(super) fn find_pictures(paths: &[PathBuf], looks: &mut [TokenLook], problems: &mut Problems) {
    for file in picture_files(paths) {
        let Some(look) = looks.iter_mut().find(|look| look.id == stem(&file)) else { continue };
        if let Some(first) = &look.picture {
            let found = format!("this is a second picture of the {}", look.id);
            let advice = format!("{} is used", first.display());
            problems.add(Cause::Ignored, &Place::file(&file), found, advice);
        } else if problems.check(check_picture(&file)).is_some() {
            look.picture = Some(file);
        }
    }
}

/// A picture's bytes. The file may have changed since the edition was loaded.
pub(crate) fn read_picture(file: &Path) -> std::io::Result<Vec<u8>> {
    crate::file::read(file, MAX_PICTURE_BYTES)
}

fn check_picture(file: &Path) -> Result<(), Problem> {
    let ignored =
        |found| Place::file(file).problem(Cause::Ignored, found, "the usual one is shown");
    let bytes = read_picture(file).map_err(|cause| ignored(cause.to_string()))?;
    let is_svg = || bytes.windows(4).any(|tag| tag == b"<svg");
    match bytes.starts_with(b"\x89PNG") || bytes.starts_with(b"\xFF\xD8\xFF") || is_svg() {
        true => Ok(()),
        false => Err(ignored("this is not an SVG, PNG or JPEG picture".to_owned())),
    }
}
