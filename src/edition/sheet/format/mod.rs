//! Turning a file's bytes into sheets. The format is told from the bytes, not from the file's name.

mod builder;
mod delimited;
mod excel;
mod json;
mod ods;
mod xls;
mod xlsx;

use std::fmt::Display;
use std::io::{self, Cursor, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use quick_xml::events::BytesStart;
use zip::ZipArchive;

use super::limits::{Budget, MAX_PARTS};
use super::{Cause, Place, Problem, Problems, Sheet};
use crate::text::decoded;
use builder::{Axis, Content, SheetBuilder};

const ZIP: &[u8] = b"PK";
const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0";

/// How much of a file is looked at to tell that it is text, and its separator.
const SAMPLE: usize = 32 * 1024;

/// The sheets of a file. `problems` gets a warning if its encoding is in doubt.
pub(super) fn sheets(
    file: &Place,
    bytes: &[u8],
    budget: &Budget,
    problems: &mut Problems,
) -> Result<Vec<Sheet>, Problem> {
    budget.stored.spend(bytes.len(), file)?;
    if bytes.is_empty() {
        return Err(unreadable(file, "the file is empty", "save or export it again"));
    } else if bytes.starts_with(ZIP) && bytes.get(2).is_some_and(|&byte| byte < 8) {
        return guarded(file, || zipped(file, bytes, budget));
    } else if bytes.starts_with(COMPOUND_FILE) {
        return guarded(file, || excel::xls(file, bytes, budget));
    } else if bytes.len() > budget.text.left.get() {
        budget.text.spend(bytes.len(), file)?;
    }
    let (text, encoding) = decoded(bytes);
    let sample = || text.chars().take(SAMPLE);
    if sample().filter(|c| c.is_control() && !c.is_whitespace()).count() * 20 > sample().count() {
        let found =
            "it is neither a workbook nor text, unless it is UTF-16 with no byte-order mark";
        return Err(unreadable(file, found, "save it again as CSV UTF-8 or as xlsx"));
    } else if ![UTF_8, UTF_16LE, UTF_16BE, WINDOWS_1252].contains(&encoding) {
        let found = format!("the file is not in UTF-8, and was read as {}", encoding.name());
        problems.add(Cause::Assumed, file, found, "save it as CSV UTF-8 if names look wrong");
    }
    let sheets = json::sheets(file, &text, budget)?;
    sheets.map_or_else(|| Ok(vec![delimited::sheet(file, &text, budget)?]), Ok)
}

/// Should a damaged file still make a library panic, that is the file's problem, not the game's.
fn guarded<T>(file: &Place, read: impl FnOnce() -> Result<T, Problem>) -> Result<T, Problem> {
    catch_unwind(AssertUnwindSafe(read)).unwrap_or_else(|_| Err(damaged(file, "it is damaged")))
}

fn zipped(file: &Place, bytes: &[u8], budget: &Budget) -> Result<Vec<Sheet>, Problem> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(file, error))?;
    if archive.len() > MAX_PARTS {
        let found = format!("the workbook is over the limit of {MAX_PARTS} parts");
        return Err(file.problem(Cause::Limit, found, "copy the tables to a new workbook"));
    }
    // The sizes that an archive declares can be false, so each part is really unpacked.
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(|error| damaged(file, error))?;
        let size = io::copy(&mut part.take(budget.unpacked.left.get() as u64 + 1), &mut io::sink());
        budget.unpacked.spend(size.map_err(|error| damaged(file, error))? as usize, file)?;
    }
    if archive.index_for_name("content.xml").is_none() {
        return excel::xlsx(file, bytes, xlsx::Package::new(archive), budget);
    }
    let mut content = archive.by_name("content.xml").map_err(|error| damaged(file, error))?;
    let mut xml = String::new();
    content.read_to_string(&mut xml).map_err(|error| damaged(file, error))?;
    ods::sheets(file, &xml, budget)
}

fn damaged(file: &Place, error: impl Display) -> Problem {
    let reason: String = error.to_string().chars().take(120).collect();
    let found = format!("the file cannot be read as a spreadsheet ({reason})");
    unreadable(file, found, "save it again as xlsx, ods or CSV, with no password")
}

fn unreadable(place: &Place, found: impl Display, advice: &str) -> Problem {
    place.problem(Cause::Unreadable, found, advice)
}

/// The values of an XML tag's attributes with this name, whatever their prefix.
fn attributes<'a>(tag: &'a BytesStart<'_>, name: &'a str) -> impl Iterator<Item = String> {
    let mut all = tag.attributes();
    all.with_checks(false);
    let named = all.map_while(Result::ok).filter(move |it| it.key.local_name().as_ref() == name);
    named.filter_map(|it| Some(quick_xml::escape::unescape(&it.value).ok()?.into_owned()))
}

fn attribute(tag: &BytesStart<'_>, name: &str) -> Option<String> {
    attributes(tag, name).next()
}
