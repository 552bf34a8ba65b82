//! What an xls workbook will cost to open.
//!
//! calamine expands every sheet as it opens one, with a copy of a shared text or formula for each
//! cell that uses it, so a small file can fill the memory. This adds the copies up beforehand.
//! The record numbers are those of Microsoft's [MS-XLS].

use std::io::{Cursor, Read};

use super::super::limits::{Budget, MAX_FILE_BYTES};
use super::super::problem::{Place, Problem};
use super::damaged;

const FORMULA: usize = 0x06;
const END: usize = 0x0A;
const CONTINUE: usize = 0x3C;
const SHEET: usize = 0x85;
const TEXTS: usize = 0xFC;
const TEXT_CELL: usize = 0xFD;
const ARRAY_FORMULA: usize = 0x221;
const SHARED_FORMULA: usize = 0x4BC;
const BEGIN: usize = 0x809;

/// How much longer a formula can be when it is written out, names and all.
const FORMULA_GROWTH: usize = 16;

/// Charges the budget for the workbook's size once it is expanded.
pub(super) fn charge(file: &Place, bytes: &[u8], budget: &mut Budget) -> Result<(), Problem> {
    let stream = workbook_stream(bytes).map_err(|error| damaged(file, error))?;
    budget.unpacked.spend(stream.len(), file)?;
    let globals = || records(&stream).take_while(|&(kind, _)| kind != END);
    let longest_text = longest_text(globals());
    for (_, sheet) in globals().filter(|&(kind, _)| kind == SHEET) {
        let start = number(sheet, 0, 4).unwrap_or(0);
        let (mut depth, mut formulas, mut longest_shared) = (0, 0_usize, 0);
        for (kind, data) in records(stream.get(start..).unwrap_or_default()) {
            let copied = match kind {
                TEXT_CELL => longest_text,
                FORMULA => data.len() * FORMULA_GROWTH,
                _ => 0,
            };
            budget.unpacked.spend(4 + data.len() + copied, file)?;
            match kind {
                FORMULA => formulas += 1,
                SHARED_FORMULA | ARRAY_FORMULA => longest_shared = data.len().max(longest_shared),
                BEGIN => depth += 1,
                END if depth <= 1 => break,
                END => depth -= 1,
                _ => {}
            }
        }
        budget.unpacked.spend(formulas.saturating_mul(longest_shared * FORMULA_GROWTH), file)?;
    }
    Ok(())
}

fn workbook_stream(bytes: &[u8]) -> std::io::Result<Vec<u8>> {
    let mut container = cfb::CompoundFile::open(Cursor::new(bytes))?;
    if container.exists("EncryptedPackage") {
        return Err(std::io::Error::other("it has a password"));
    }
    let stream = container.open_stream("Workbook").or_else(|_| container.open_stream("Book"))?;
    if stream.len() > bytes.len() as u64 {
        return Err(std::io::Error::other("it is cut short"));
    }
    let mut content = Vec::new();
    stream.take(MAX_FILE_BYTES as u64).read_to_end(&mut content)?;
    Ok(content)
}

fn number(data: &[u8], at: usize, width: usize) -> Option<usize> {
    Some(data.get(at..at + width)?.iter().rfold(0, |high, &low| high << 8 | usize::from(low)))
}

fn records(mut stream: &[u8]) -> impl Iterator<Item = (usize, &[u8])> {
    std::iter::from_fn(move || {
        let (kind, length) = (number(stream, 0, 2)?, number(stream, 2, 2)?);
        let (data, rest) = stream[4..].split_at_checked(length)?;
        stream = rest;
        Some((kind, data))
    })
}

/// The length of the longest shared text, or the most that it could be.
fn longest_text<'a>(globals: impl Iterator<Item = (usize, &'a [u8])>) -> usize {
    let mut tables: Vec<Vec<&[u8]>> = Vec::new();
    let mut in_table = false;
    for (kind, data) in globals {
        in_table = kind == TEXTS || (in_table && kind == CONTINUE);
        match tables.last_mut() {
            _ if kind == TEXTS => tables.push(vec![data.get(8..).unwrap_or_default()]),
            Some(table) if in_table => table.push(data),
            _ => {}
        }
    }
    let longest = tables.iter().map(|table| longest_in(table).unwrap_or(usize::from(u16::MAX)));
    longest.max().unwrap_or(0)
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
