//! The lines of a save: a heading, a record a line, and an end line with a checksum of the rest.

use std::borrow::Cow;

use encoding_rs::Encoding;

use super::update::{Records, Update};
use super::{Fault, Kind, Summary, journal};

const END: &str = "end ";

pub(super) const MAX_BYTES: usize = 250_000_000;

/// Which records a save has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layout {
    Tycoon,
    Bunco,
    /// The minutes of either game, played across machines.
    Shared,
}

impl Layout {
    const ALL: [Self; 3] = [Self::Tycoon, Self::Bunco, Self::Shared];

    fn of(summary: &Summary) -> Self {
        match summary.kind() {
            _ if summary.shared => Self::Shared,
            Kind::Tycoon => Self::Tycoon,
            Kind::Bunco => Self::Bunco,
        }
    }

    /// The words that its file begins with, and the version of its format, which follows them.
    fn heading(self) -> (&'static str, u64) {
        match self {
            Self::Tycoon => ("property-tycoon save ", 1),
            Self::Bunco => ("property-tycoon bunco ", 2),
            Self::Shared => ("property-tycoon minutes ", 1),
        }
    }
}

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
        if self.marks.is_empty() {
            let (heading, version) = Layout::of(&update.summary).heading();
            self.bytes.extend(format!("{heading}{version}\n").bytes());
            self.add(update.start.unwrap_or_default());
        }
        update.entries.into_iter().for_each(|entry| self.add(entry));
        self.bytes.extend(update.present.and("summary", update.summary).0);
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

    /// Adds records that a later update may keep.
    fn add(&mut self, Records(bytes): Records) {
        self.bytes.extend(bytes);
        self.marks.push(self.here());
    }
}

pub(super) fn end_line(checksum: u32) -> String {
    format!("{END}{checksum:08x}\n")
}

/// The bytes as they were written, if an editor or a mail program has since given them a byte
/// order mark or Windows line ends.
pub(super) fn as_written(bytes: &[u8]) -> Cow<'_, [u8]> {
    let mut bytes = match Encoding::for_bom(bytes) {
        Some((encoding, _)) => Cow::Owned(encoding.decode(bytes).0.into_owned().into_bytes()),
        None => Cow::Borrowed(bytes),
    };
    if bytes.contains(&b'\r') {
        bytes.to_mut().retain(|&byte| byte != b'\r');
    }
    bytes
}

/// Whether it is a JSON document, as Bunco's first format is.
pub(super) fn is_json(bytes: &[u8]) -> bool {
    bytes.trim_ascii_start().starts_with(b"{")
}

pub(super) fn looks_like_a_save(start: &[u8]) -> bool {
    let start = as_written(start);
    let has_line = |word: &str| {
        start.split(|&byte| byte == b'\n').any(|line| line.starts_with(word.as_bytes()))
    };
    let mut words =
        Layout::ALL.map(|kind| kind.heading().0).into_iter().chain(["edition {", "table {"]);
    is_json(&start) || is_part_of_a_heading(&start) || words.any(has_line)
}

fn is_part_of_a_heading(bytes: &[u8]) -> bool {
    Layout::ALL.into_iter().any(|kind| kind.heading().0.as_bytes().starts_with(bytes))
}

/// The lines of a file before its end line, once they are known to be as they were saved.
pub(super) fn verified(bytes: &[u8]) -> Result<(Layout, String), Fault> {
    let kind = heading(bytes)?;
    let replayed = journal::replayed(bytes);
    let body = match replayed.as_deref().map(body) {
        Some(Ok(body)) => body,
        _ => body(bytes)?,
    };
    Ok((kind, String::from_utf8(body.to_vec()).map_err(|_| Fault::Edited)?))
}

fn heading(bytes: &[u8]) -> Result<Layout, Fault> {
    let after = |kind: Layout| Some((kind, bytes.strip_prefix(kind.heading().0.as_bytes())?));
    let Some((kind, rest)) = Layout::ALL.into_iter().find_map(after) else {
        return Err(match bytes {
            _ if is_part_of_a_heading(bytes) => Fault::Truncated,
            _ if looks_like_a_save(&bytes[..bytes.len().min(1024)]) => Fault::Edited,
            _ => Fault::NotASave,
        });
    };
    let (_, known) = kind.heading();
    let length = rest.iter().position(|&byte| byte == b'\n').ok_or(Fault::Truncated)?;
    match str::from_utf8(&rest[..length]).ok().and_then(|version| version.parse::<u64>().ok()) {
        Some(version) if version == known => Ok(kind),
        Some(version) if version > known => Err(Fault::Newer(version, known)),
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
