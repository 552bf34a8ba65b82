//! Making an xls workbook safe to open.
//!
//! calamine expands every sheet as it opens one, with a copy of a shared text or formula for each
//! cell that uses it, so a small file can fill the memory; and some damaged records make it panic.
//! So it is given a copy that has been measured, with all but the cells' values blanked out.
//! The record numbers are those of Microsoft's specification, MS-XLS.

use std::collections::HashMap;
use std::io::{self, Cursor, Read, Write};
use std::ops::Range;

use super::{Axis, Budget, damaged};
use crate::edition::sheet::limits::MAX_FILE_BYTES;
use crate::edition::sheet::{Place, Problem};

const FORMULA: usize = 0x06;
const END: usize = 0x0A;
const CONTINUE: usize = 0x3C;
const COLUMNS: usize = 0x7D;
const SHEET: usize = 0x85;
const NUMBERS: usize = 0xBD;
const MERGES: usize = 0xE5;
const TEXTS: usize = 0xFC;
const TEXT_CELL: usize = 0xFD;
const ROW: usize = 0x208;
const BEGIN: usize = 0x809;

/// The other records that give values: the date system, password, code page, number formats, and
/// the kinds of cell.
const VALUES: [usize; 11] =
    [0x22, 0x2F, 0x42, 0xE0, 0x41E, 0xD6, 0x203, 0x204, 0x205, 0x207, 0x27E];

/// A record's kind and length come before its data.
const HEADER: usize = 4;

/// A formula's cell and result come before the formula itself.
const RESULT: usize = 20;

/// The rows and columns that one sheet hides.
type Hidden = Vec<(Axis, Range<u32>)>;

/// The workbook with only its values, once the budget has been charged for their expanded size;
/// and what each sheet hides, which calamine does not tell.
pub(super) fn values(
    file: &Place,
    bytes: &[u8],
    budget: &Budget,
) -> Result<(Vec<u8>, Vec<Hidden>), Problem> {
    let mut stream = workbook_stream(bytes).map_err(|error| damaged(file, error))?;
    budget.unpacked.spend(stream.len(), file)?;
    let records = records(&stream);
    let bad = || damaged(file, "a record in it is damaged, or it has a password");
    let longest_text = longest_text(&stream, &records).ok_or_else(bad)?;
    let (mut depth, mut starts, mut sheets) = (0_usize, HashMap::new(), Vec::new());
    let mut sheet = 0;
    for (kind, range) in records {
        let start = range.start - HEADER;
        let data = &mut stream[range];
        match kind {
            BEGIN => {
                if depth == 0 && start > 0 {
                    starts.insert(start, Hidden::new());
                    sheet = start;
                }
                depth += 1;
            }
            END => depth = depth.saturating_sub(1),
            SHEET => sheets.push(number(data, 0, 4).ok_or_else(bad)?),
            TEXT_CELL => budget.unpacked.spend(longest_text, file)?,
            FORMULA => data.get_mut(RESULT..).filter(|it| it.len() > 1).ok_or_else(bad)?.fill(0),
            NUMBERS if !is_row_of_numbers(data) => return Err(bad()),
            NUMBERS | TEXTS | CONTINUE => {}
            // calamine believes the count, and would read past the end of a short list.
            MERGES if number(data, 0, 2).is_some_and(|count| 2 + 8 * count <= data.len()) => {}
            _ if VALUES.contains(&kind) => {}
            _ => {
                starts.entry(sheet).and_modify(|all| all.extend(hidden(kind, data)));
                stream[start..start + 2].fill(0);
            }
        }
    }
    // Sheets that overlapped would be expanded more than once, or from records not seen here.
    let hidden = sheets.iter().map(|start| starts.remove(start)).collect::<Option<_>>();
    Ok((packed(&stream).map_err(|error| damaged(file, error))?, hidden.ok_or_else(bad)?))
}

/// The rows or columns that a record hides.
fn hidden(kind: usize, data: &[u8]) -> Option<(Axis, Range<u32>)> {
    let (axis, last, flag) = match kind {
        ROW => (Axis::Rows, number(data, 0, 2)?, number(data, 12, 1)? & 0x20),
        COLUMNS => (Axis::Columns, number(data, 2, 2)?, number(data, 8, 1)? & 1),
        _ => return None,
    };
    (flag != 0).then_some((axis, number(data, 0, 2)? as u32..last as u32 + 1))
}

fn is_row_of_numbers(data: &[u8]) -> bool {
    let columns = number(data, 2, 2).zip(number(data, data.len().saturating_sub(2), 2));
    columns.is_some_and(|(first, last)| first <= last && last <= usize::from(u8::MAX))
}

fn workbook_stream(bytes: &[u8]) -> io::Result<Vec<u8>> {
    let mut container = cfb::CompoundFile::open(Cursor::new(bytes))?;
    if container.exists("EncryptedPackage") {
        return Err(io::Error::other("it has a password"));
    }
    let stream = container.open_stream("Workbook").or_else(|_| container.open_stream("Book"))?;
    if stream.len() > bytes.len() as u64 {
        return Err(io::Error::other("it is cut short"));
    }
    let mut content = Vec::new();
    stream.take(MAX_FILE_BYTES as u64).read_to_end(&mut content)?;
    Ok(content)
}

fn packed(stream: &[u8]) -> io::Result<Vec<u8>> {
    let mut container = cfb::CompoundFile::create(Cursor::new(Vec::new()))?;
    let mut workbook = container.create_stream("Workbook")?;
    workbook.write_all(stream)?;
    workbook.flush()?;
    drop(workbook);
    Ok(container.into_inner().into_inner())
}

fn number(data: &[u8], at: usize, width: usize) -> Option<usize> {
    Some(data.get(at..at + width)?.iter().rfold(0, |high, &low| high << 8 | usize::from(low)))
}

/// Each record's kind, and where its data is.
fn records(stream: &[u8]) -> Vec<(usize, Range<usize>)> {
    let mut at = 0;
    let next = || {
        let (kind, length) = (number(stream, at, 2)?, number(stream, at + 2, 2)?);
        at += HEADER + length;
        (at <= stream.len()).then_some((kind, at - length..at))
    };
    std::iter::from_fn(next).collect()
}

/// The length of the longest shared text, unless their table is damaged.
fn longest_text(stream: &[u8], records: &[(usize, Range<usize>)]) -> Option<usize> {
    let mut longest = 0;
    for run in records.chunk_by(|_, next| next.0 == CONTINUE).filter(|run| run[0].0 == TEXTS) {
        let mut table: Vec<&[u8]> = run.iter().map(|(_, data)| &stream[data.clone()]).collect();
        // The table opens with two counts.
        table[0] = table[0].get(8..)?;
        longest = longest.max(longest_in(&table)?);
    }
    Some(longest)
}

/// Walks a table of texts, which may each break off at the end of a record and go on in the next.
fn longest_in(records: &[&[u8]]) -> Option<usize> {
    let mut records = records.iter().copied();
    let (mut data, mut longest): (&[u8], _) = (&[], 0);
    loop {
        while data.is_empty() {
            let Some(next) = records.next() else { return Some(longest) };
            data = next;
        }
        let (mut letters, mut flags) = (number(data, 0, 2)?, number(data, 2, 1)?);
        longest = longest.max(letters);
        let (runs_width, phonetic_width) = ((flags >> 3 & 1) * 2, (flags >> 2 & 1) * 4);
        let runs = number(data, 3, runs_width)?;
        let mut trailer = number(data, 3 + runs_width, phonetic_width)?.checked_add(runs * 4)?;
        data = &data[3 + runs_width + phonetic_width..];
        loop {
            let width = 1 + (flags & 1);
            let here = letters.min(data.len() / width);
            (data, letters) = (&data[here * width..], letters - here);
            if letters == 0 {
                break;
            }
            data = records.next()?;
            (flags, data) = (number(data, 0, 1)?, &data[1..]);
        }
        while trailer > data.len() {
            trailer -= data.len();
            data = records.next()?;
        }
        data = &data[trailer..];
    }
}
