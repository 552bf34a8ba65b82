//! Writing to the terminal.

use std::fmt::Display;
use std::io::{self, Write};

use crate::text::{is_control, plain};

/// Writes a line to standard output. A reader that has gone away, as `head` does, is no error.
pub(super) fn say(line: impl Display) -> io::Result<()> {
    match writeln!(io::stdout().lock(), "{}", plain(line)) {
        Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        written => written,
    }
}

/// Writes one JSON document to standard output.
pub(super) fn say_json(document: &impl serde::Serialize) -> io::Result<()> {
    let mut text = String::new();
    for c in serde_json::to_string_pretty(document)?.chars() {
        // JSON need only escape the first 32 controls, and terminals obey others too.
        if is_control(c) && c != '\n' {
            text.push_str(&format!("\\u{:04x}", u32::from(c)));
        } else {
            text.push(c);
        }
    }
    say(text)
}

/// Writes a line of progress, a warning or an error to standard error.
pub(super) fn remark(line: impl Display) {
    // With standard error closed there is nowhere left to complain to.
    let _ = writeln!(io::stderr().lock(), "{}", plain(line));
}
