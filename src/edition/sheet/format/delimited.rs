//! CSV and its relatives, in the dialects that spreadsheets and programs write.

use super::{Budget, Content, SAMPLE, SheetBuilder, damaged, unreadable};
use crate::edition::sheet::{Address, Place, Problem, Sheet};

const SEPARATORS: [u8; 4] = [b',', b';', b'\t', b'|'];

/// How spreadsheets begin what they write for a formula that failed, or a number that did not fit.
const ERRORS: &str = "#REF! #NAME? #VALUE! #DIV/0! #NUM! #NULL! #N/A #SPILL! #CALC! #FIELD! \
                      #BLOCKED! #GETTING_DATA #ERROR! Err:5 #####";

pub(super) fn sheet(file: &Place, text: &str, budget: &Budget) -> Result<Sheet, Problem> {
    let (separator, text) = separator(text.as_bytes());
    let (tidied, unclosed) = tidy(text, separator);
    if let Some(cell) = unclosed {
        let found = "a quotation mark opens here and is not closed";
        let advice = "close it, and double any quotation mark inside the text";
        return Err(unreadable(&file.at(cell), found, advice));
    }
    let mut sheet = SheetBuilder::new(file, None, budget)?;
    for (row, record) in (0..).zip(reader(&tidied, separator).records()) {
        let record = record.map_err(|error| damaged(file, error))?;
        budget.stored_cells.spend(record.len(), file)?;
        for (column, field) in (0..).zip(&record).filter(|(_, field)| !field.is_empty()) {
            let is_error =
                ERRORS.split(' ').any(|it| field.starts_with(it)) && !field.trim().contains(' ');
            let content = if is_error { Content::Broken(field) } else { Content::Text(field) };
            sheet.put(Address { row, column }, content)?;
        }
    }
    sheet.finish()
}

/// The separator that a `sep=` line names or else that splits most lines, and the text to split.
fn separator(text: &[u8]) -> (u8, &[u8]) {
    if let [b's' | b'S', b'e' | b'E', b'p' | b'P', b'=', separator, rest @ ..] = text
        && (separator.is_ascii_punctuation() || *separator == b'\t')
        && let Some(rest) = rest.strip_prefix(b"\r\n").or(rest.strip_prefix(b"\n"))
    {
        return (*separator, rest);
    }
    let score = |&separator: &u8| {
        let (sample, _) = tidy(&text[..text.len().min(SAMPLE)], separator);
        let records = reader(&sample, separator).into_byte_records().flatten();
        let widths = records.map(|record| record.len()).filter(|&width| width > 1);
        widths.fold((0, 0), |(lines, fields), width| (lines + 1, fields + width))
    };
    let best = SEPARATORS.into_iter().rev().max_by_key(score).unwrap_or(b',');
    // In a list of sentences few lines have a comma, and a space follows it, or a sum's thousands.
    let sample = &text[..text.len().min(SAMPLE)];
    let lines = sample.split(|byte| b"\r\n".contains(byte)).filter(|it| !it.is_empty()).count();
    let is_punctuation = |it: &[u8]| {
        it[1] != best || it[2] == b' ' || matches!(it, [b'0'..=b'9', b',', b'0'..=b'9'])
    };
    let is_prose = b",;".contains(&best)
        && score(&best).0 * 2 < lines
        && sample.windows(3).all(is_punctuation);
    (if is_prose { b'\t' } else { best }, text)
}

fn reader(text: &[u8], separator: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text)
}

/// Makes up for three habits of the `csv` crate. It takes a quotation mark after a space for
/// text; it skips blank lines, which would misnumber the rows; and it lets an unclosed quotation
/// swallow the lines below. The cell where that happens is returned.
fn tidy(text: &[u8], separator: u8) -> (Vec<u8>, Option<Address>) {
    let mut tidied = Vec::with_capacity(text.len());
    let mut at = Address { row: 0, column: 0 };
    let is_line_end = |byte: &u8| matches!(byte, b'\r' | b'\n');
    let ends_field = |byte: &u8| *byte == separator || is_line_end(byte);
    let mut rest = text;
    while !rest.is_empty() {
        rest = &rest[rest.iter().take_while(|&&byte| byte == b' ').count()..];
        let Some(quoted) = quotation_length(rest) else {
            tidied.extend(rest);
            return (tidied, Some(at));
        };
        let length = quoted + rest[quoted..].iter().take_while(|byte| !ends_field(byte)).count();
        let (field, after) = rest.split_at(length);
        if field.iter().any(is_line_end) && !field[quoted..].trim_ascii().is_empty() {
            tidied.extend(rest);
            return (tidied, Some(at));
        }
        tidied.extend(if field.is_empty() && at.column == 0 { b" " } else { field });
        if after.first() == Some(&separator) {
            tidied.push(separator);
            at.column += 1;
        } else {
            tidied.push(b'\n');
            at = Address { row: at.row + 1, column: 0 };
        }
        // Python on Windows doubles the carriage return.
        let long_end = after.strip_prefix(b"\r\n").or(after.strip_prefix(b"\r\r\n"));
        rest = long_end.or(after.get(1..)).unwrap_or_default();
    }
    (tidied, None)
}

/// The length of the quotation at the start: 0 if there is none, and `None` if it never ends.
fn quotation_length(text: &[u8]) -> Option<usize> {
    let mut length = 0;
    while text.get(length) == Some(&b'"') {
        length += 2 + text[length + 1..].iter().position(|&byte| byte == b'"')?;
    }
    Some(length)
}
