//! Small pieces of English, and users' text: read from bytes, and made safe for where it is going.

use std::borrow::Cow;
use std::fmt::Display;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

/// A text file's contents, and the encoding that they were taken to be in.
pub(crate) fn decoded(bytes: &[u8]) -> (Cow<'_, str>, &'static Encoding) {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    // Told that the text may be British, it does not take a lone `£` for a Polish `Ł`.
    let (text, encoding, _) = detector.guess(Some(b"uk"), Utf8Detection::Allow).decode(bytes);
    (text, encoding)
}

/// The text with its first letter in upper case.
#[cfg(feature = "cli")]
pub(crate) fn capitalised(text: impl ToString) -> String {
    let text = text.to_string();
    let mut letters = text.chars();
    letters.next().map(|first| first.to_uppercase().chain(letters).collect()).unwrap_or_default()
}

/// `1 house`, `2 houses`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// A whole number with commas between its thousands.
pub(crate) fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (index, digit) in digits.chars().enumerate() {
        if index > 0 && (digits.len() - index).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

/// The items with commas between, and `and` before the last.
pub(crate) fn listed(items: impl IntoIterator<Item = String>) -> String {
    let mut items: Vec<_> = items.into_iter().collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// Whether a character is an embedding, an override or an isolate, which turn text round.
pub(crate) fn turns_text_round(c: char) -> bool {
    matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Whether a character is an order to whatever shows the text, and not text itself. The
/// left-to-right mark is let by: it is what keeps a right-to-left name from reordering a line.
pub(crate) fn is_control(c: char) -> bool {
    let marks_right_to_left = matches!(c, '\u{61c}' | '\u{200f}');
    let breaks_the_line = matches!(c, '\u{2028}' | '\u{2029}');
    c.is_control() || turns_text_round(c) || marks_right_to_left || breaks_the_line
}

/// The text with its control characters, but for line ends, made visible, so that it cannot move
/// a terminal's cursor, recolour its screen or reorder a line.
pub(crate) fn plain(text: impl Display) -> String {
    let mut shown = String::new();
    for c in text.to_string().chars() {
        if is_control(c) && c != '\n' {
            shown.extend(c.escape_default());
        } else {
            shown.push(c);
        }
    }
    shown
}

#[cfg(all(test, feature = "cli"))]
mod tests {
    use super::*;

    #[test]
    fn numbers_and_lists_read_as_english() {
        assert_eq!([0, 999, 1000, 12_345_678].map(grouped), ["0", "999", "1,000", "12,345,678"]);
        let first = |count| listed(["a", "b", "c"].into_iter().take(count).map(str::to_owned));
        assert_eq!([0, 1, 2, 3].map(first), ["", "a", "a and b", "a, b and c"]);
        assert_eq!(capitalised(counted(1, "house")), "1 house");
        assert_eq!(capitalised("écu"), "Écu");
    }

    #[test]
    fn control_characters_are_shown_and_not_obeyed() {
        assert_eq!(plain("£\u{1b}[2J\r\n"), "£\\u{1b}[2J\\r\n");
        assert_eq!(plain("דנה\u{202e}\u{2067}\u{200f}"), r"דנה\u{202e}\u{2067}\u{200f}");
    }
}

/// `25.3%`.
#[cfg(feature = "cli")]
pub(crate) fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}
