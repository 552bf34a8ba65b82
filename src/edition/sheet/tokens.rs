//! The names and pictures that an edition gives to the six tokens.

use std::path::{Path, PathBuf};

use super::grid::{Row, Sheet};
use super::problem::{Cause, Place, Problems};
use super::{files, text};
use crate::edition::picture::{PICTURES, Picture, Pictures, Subject};
use crate::edition::remark::{MAX_NAME, Site};

/// The tokens, as the notation spells them (SETUP-1).
const IDS: [&str; 6] = ["boot", "smartphone", "goblet", "hatstand", "cat", "spoon"];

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
    /// An SVG, PNG or JPEG file, if its picture has one to itself.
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

/// The files that are named after a token or the centre: in the `tokens` folder, or in an edition's own folder.
pub(super) fn picture_files(paths: &[PathBuf]) -> Vec<PathBuf> {
    let folders = paths.iter().flat_map(|path| match path.is_dir() {
        true => vec![path.join(FOLDER), path.clone()],
        false => vec![path.with_file_name(FOLDER)],
    });
    let mut found: Vec<_> =
        folders.flat_map(|folder| files::listing(&folder, &PICTURES).unwrap_or_default()).collect();
    found.retain(|file| subject(file).is_some());
    found.sort();
    found.dedup();
    found
}

fn subject(file: &Path) -> Option<Subject> {
    let stem = text::key(&file.file_stem()?.to_string_lossy()).replace("center", "centre");
    Subject::ALL.iter().copied().find(|subject| subject.id() == stem)
}

pub(super) fn find_pictures(
    paths: &[PathBuf],
    looks: &mut [TokenLook],
    problems: &mut Problems,
) -> Pictures {
    let mut pictures = Pictures::new();
    for file in picture_files(paths) {
        let Some(subject) = subject(&file) else { continue };
        let mut ignore =
            |found, advice| problems.add(Cause::Ignored, &Place::file(&file), found, advice);
        match Picture::read(&file) {
            _ if pictures.contains_key(&subject) => {
                ignore(
                    format!("this is a second picture of the {}", subject.id()),
                    "the first is used",
                );
            }
            Err(unfit) => ignore(unfit.to_string(), "the usual one is shown"),
            Ok(picture) => {
                pictures.insert(subject, picture);
                looks
                    .get_mut(subject as usize)
                    .into_iter()
                    .for_each(|it| it.picture = Some(file.clone()));
            }
        }
    }
    pictures
}
