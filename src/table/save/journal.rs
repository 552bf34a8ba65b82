//! Replacing the tail of a file in place, so that a crash at any byte leaves the old or the new.
//!
//! The new tail is first appended as a *journal*, clear of both the old text and the new. Only
//! when that is on the disk is the old tail overwritten, and then the journal is cut off. So a
//! file that ends in a whole journal is read through it, and one that ends in part of a journal
//! still has its old text. A file that was cut short has neither.

use std::fs::File;
use std::io::{self, Seek, SeekFrom, Write};

/// What a journal begins with, and no line of a save does.
const PADDING: u8 = b'~';
/// A journal's last line: this, how much of the file stands, and where the new tail is.
const REDO: &str = "~redo ";

/// One thing to do to the file.
#[derive(Debug)]
pub(super) enum Step {
    Write { offset: usize, bytes: Vec<u8> },
    Sync,
    Cut { length: usize },
}

/// How to turn a file of `old_length` bytes into `text`, whose first `unchanged` it already has.
pub(super) fn steps(old_length: usize, unchanged: usize, text: &[u8]) -> [Step; 5] {
    let tail = &text[unchanged..];
    let start = old_length.max(text.len()) + 1;
    let mut journal = vec![PADDING; start - old_length];
    journal.extend(tail);
    journal.extend(format!("{REDO}{unchanged} {start}\n").bytes());
    [
        Step::Write { offset: old_length, bytes: journal },
        Step::Sync,
        // With the padding, whatever a power cut leaves after the new text reads as a journal.
        Step::Write { offset: unchanged, bytes: [tail, &[PADDING]].concat() },
        Step::Sync,
        Step::Cut { length: text.len() },
    ]
}

impl Step {
    pub fn take(&self, file: &mut File) -> io::Result<()> {
        match self {
            Self::Write { offset, bytes } => {
                file.seek(SeekFrom::Start(*offset as u64))?;
                file.write_all(bytes)
            }
            Self::Sync => file.sync_data(),
            Self::Cut { length } => file.set_len(*length as u64),
        }
    }
}

/// Whether these could be the first bytes of a journal. A power cut can leave zeros in its place.
pub(super) fn may_begin(bytes: &[u8]) -> bool {
    matches!(bytes, [PADDING | 0, ..])
}

/// The text that a file was about to become, if it ends in a journal.
pub(super) fn replayed(bytes: &[u8]) -> Option<Vec<u8>> {
    let bytes = bytes.strip_suffix(b"\n")?;
    let (before, last) = bytes.split_at(bytes.iter().rposition(|&byte| byte == b'\n')? + 1);
    let (unchanged, start) = str::from_utf8(last).ok()?.strip_prefix(REDO)?.split_once(' ')?;
    Some([before.get(..unchanged.parse().ok()?)?, before.get(start.parse().ok()?..)?].concat())
}
