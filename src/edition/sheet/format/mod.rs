//! Turning a file's bytes into sheets. The format is told from the bytes, not from the file's name.

mod delimited;
mod excel;
mod ods;
mod xls;

use std::fmt::Display;
use std::io::{self, Cursor, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};

use zip::ZipArchive;

use super::grid::Sheet;
use super::limits::{Budget, MAX_PARTS};
use super::problem::{Cause, Place, Problem};

const ZIP: &[u8] = b"PK";
const COMPOUND_FILE: &[u8] = b"\xD0\xCF\x11\xE0";

/// The sheets of a file, and a warning if its encoding is in doubt.
pub(super) fn sheets(
    file: &Place,
    bytes: &[u8],
    budget: &mut Budget,
) -> Result<(Vec<Sheet>, Option<Problem>), Problem> {
    budget.stored.spend(bytes.len(), file)?;
    if bytes.is_empty() {
        Err(file.problem(Cause::Unreadable, "the file is empty", "save or export it again"))
    } else if bytes.starts_with(ZIP) && bytes.get(2).is_some_and(|&byte| byte < 8) {
        Ok((guarded(file, || zipped(file, bytes, budget))?, None))
    } else if bytes.starts_with(COMPOUND_FILE) {
        let read = || excel::xls(file, &xls::values(file, bytes, budget)?, budget);
        Ok((guarded(file, read)?, None))
    } else {
        delimited::sheet(file, bytes, budget).map(|(sheet, doubt)| (vec![sheet], doubt))
    }
}

/// Should a damaged file still make a library panic, that is the file's problem, not the game's.
fn guarded<T>(file: &Place, read: impl FnOnce() -> Result<T, Problem>) -> Result<T, Problem> {
    catch_unwind(AssertUnwindSafe(read)).unwrap_or_else(|_| Err(damaged(file, "it is damaged")))
}

fn zipped(file: &Place, bytes: &[u8], budget: &mut Budget) -> Result<Vec<Sheet>, Problem> {
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|error| damaged(file, error))?;
    if archive.len() > MAX_PARTS {
        let found = format!("the workbook is over the limit of {MAX_PARTS} parts");
        return Err(file.problem(Cause::Limit, found, "copy the tables to a new workbook"));
    }
    // The sizes that an archive declares can be false, so each part is really unpacked.
    for index in 0..archive.len() {
        let part = archive.by_index(index).map_err(|error| damaged(file, error))?;
        let size = io::copy(&mut part.take(budget.unpacked.left() as u64 + 1), &mut io::sink());
        budget.unpacked.spend(size.map_err(|error| damaged(file, error))? as usize, file)?;
    }
    let Ok(mut content) = archive.by_name("content.xml") else {
        return excel::xlsx(file, bytes, budget);
    };
    let mut xml = String::new();
    content.read_to_string(&mut xml).map_err(|error| damaged(file, error))?;
    ods::sheets(file, &xml, budget)
}

fn damaged(file: &Place, error: impl Display) -> Problem {
    let reason: String = error.to_string().chars().take(120).collect();
    let found = format!("the file cannot be read as a spreadsheet ({reason})");
    file.problem(Cause::Unreadable, found, "save it again as xlsx, ods or CSV, with no password")
}
