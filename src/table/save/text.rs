//! The lines of a save: a heading, a record a line, and an end line with a checksum of the rest.

use std::borrow::Cow;

use encoding_rs::Encoding;
use serde::Serialize;

use super::update::Update;
use super::{Fault, journal};

const HEADING: &str = "property-tycoon save ";
const END: &str = "end ";

pub(super) const VERSION: u64 = 1;
pub(super) const MAX_BYTES: usize = 250_000_000;

/// A place in the text, with the checksum of all before it.
#[derive(Clone, Copy, Debug, Default)]
struct Mark {
    offset: usize,
    checksum: u32,
}

/// A whole save, which an update changes at a cost that does not depend on its length.
#[derive(Debug, Default)]
pub(super) struct Text {
    bytes: Vec<u8>,
    /// Where each entry of the history starts, and last where the history ends.
    marks: Vec<Mark>,
}

impl Text {
    /// Brings the text up to date, and says how many of its first bytes are as they were.
    pub fn apply(&mut self, update: Update) -> usize {
        self.marks.truncate(update.kept + 1);
        let unchanged = self.marks.last().map_or(0, |mark| mark.offset);
        self.bytes.truncate(unchanged);
        if let Some((edition, opening)) = &update.start {
            self.bytes.extend(format!("{HEADING}{VERSION}\n").bytes());
            self.line("edition", edition);
            self.line("opening", opening);
            self.marks.push(self.here());
        }
        for (worth, play) in &update.entries {
            worth.iter().for_each(|row| self.line("worth", row));
            self.line("play", play);
            self.marks.push(self.here());
        }
        update.worth.iter().for_each(|row| self.line("worth", row));
        self.line("position", &update.position);
        self.line("table", &update.table);
        self.line("summary", &update.summary);
        self.bytes.extend(end_line(self.here().checksum).bytes());
        unchanged
    }

    /// The bytes, unless there are more than could be opened again.
    pub fn within_limit(&self) -> Result<&[u8], Fault> {
        if self.bytes.len() > MAX_BYTES { Err(Fault::TooLarge) } else { Ok(&self.bytes) }
    }

    fn here(&self) -> Mark {
        let last = self.marks.last().copied().unwrap_or_default();
        let mut hasher = crc32fast::Hasher::new_with_initial(last.checksum);
        hasher.update(&self.bytes[last.offset..]);
        Mark { offset: self.bytes.len(), checksum: hasher.finalize() }
    }

    fn line(&mut self, word: &str, record: &impl Serialize) {
        self.bytes.extend(word.bytes().chain([b' ']));
        serde_json::to_writer(&mut self.bytes, record).expect("every record is plain JSON");
        self.bytes.push(b'\n');
    }
}

pub(super) fn end_line(checksum: u32) -> String {
    format!("{END}{checksum:08x}\n")
}

/// The bytes as they were written, if an editor or a mail program has since given them a byte
/// order mark or Windows line ends.
fn as_written(bytes: &[u8]) -> Cow<'_, [u8]> {
    let mut bytes = match Encoding::for_bom(bytes) {
        Some((encoding, _)) => Cow::Owned(encoding.decode(bytes).0.into_owned().into_bytes()),
        None => Cow::Borrowed(bytes),
    };
    if bytes.contains(&b'\r') {
        bytes.to_mut().retain(|&byte| byte != b'\r');
    }
    bytes
}

pub(super) fn looks_like_a_save(start: &[u8]) -> bool {
    let start = as_written(start);
    let mut lines = start.split(|&byte| byte == b'\n');
    HEADING.as_bytes().starts_with(&start)
        || lines.any(|line| line.starts_with(HEADING.as_bytes()) || line.starts_with(b"edition {"))
}

/// The lines of a file before its end line, once they are known to be as they were saved.
pub(super) fn verified(bytes: &[u8]) -> Result<String, Fault> {
    let bytes = as_written(bytes);
    check_heading(&bytes)?;
    let replayed = journal::replayed(&bytes);
    let body = match replayed.as_deref().map(body) {
        Some(Ok(body)) => body,
        _ => body(&bytes)?,
    };
    String::from_utf8(body.to_vec()).map_err(|_| Fault::Edited)
}

fn check_heading(bytes: &[u8]) -> Result<(), Fault> {
    let Some(rest) = bytes.strip_prefix(HEADING.as_bytes()) else {
        return Err(match bytes {
            _ if HEADING.as_bytes().starts_with(bytes) => Fault::Truncated,
            _ if looks_like_a_save(&bytes[..bytes.len().min(1024)]) => Fault::Edited,
            _ => Fault::NotASave,
        });
    };
    let length = rest.iter().position(|&byte| byte == b'\n').ok_or(Fault::Truncated)?;
    match str::from_utf8(&rest[..length]).ok().and_then(|version| version.parse().ok()) {
        Some(VERSION) => Ok(()),
        Some(version) if version > VERSION => Err(Fault::Newer(version)),
        _ => Err(Fault::Edited),
    }
}

/// All before the end line. Only the start of a journal may come after it.
fn body(bytes: &[u8]) -> Result<&[u8], Fault> {
    let lines = bytes.split_inclusive(|&byte| byte == b'\n');
    let length = lines.take_while(|line| !line.starts_with(END.as_bytes())).map(<[u8]>::len).sum();
    let (body, rest) = bytes.split_at(length);
    let expected = end_line(crc32fast::hash(body));
    let expected = expected.trim_end().as_bytes();
    match rest.strip_prefix(expected).map(<[u8]>::trim_ascii_start) {
        Some(after) if after.is_empty() || journal::may_begin(after) => Ok(body),
        None if rest.len() < expected.len() => Err(Fault::Truncated),
        _ => Err(Fault::Edited),
    }
}
