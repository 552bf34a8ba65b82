//! Text as people type it: tidied, compared, and split into words and sums.

mod number;
mod word;

use unicode_normalization::UnicodeNormalization;

use super::quoted;
use crate::edition::Currency;
pub(super) use number::{Fault, amount, amounts};
pub(super) use word::{Word, has, words};

/// The text as it looks in a cell: on one line, and without what cannot be seen.
pub(crate) fn clean(raw: &str) -> String {
    let mut seen = String::with_capacity(raw.len());
    let mut chars = raw.nfc().peekable();
    while let Some(c) = chars.next() {
        match c {
            // A terminal's colour code, pasted along with the text.
            '\u{1b}' if chars.peek() == Some(&'[') => {
                chars.find(char::is_ascii_alphabetic);
            }
            // What is left of a pound sign that was saved as UTF-8 and opened as Windows-1252.
            'Â' if chars.peek() == Some(&'£') => {}
            '\u{ad}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2060}' | '\u{feff}' => {}
            '\u{fffe}' | '\u{ffff}' => {}
            c if c.is_whitespace() => seen.push(' '),
            c if crate::text::is_control(c) => {}
            c => seen.push(c),
        }
    }
    seen.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// What names and headings are compared by: without case, spacing, punctuation or a leading "the".
pub(super) fn key(text: &str) -> String {
    match &words(text)[..] {
        [] => text.to_owned(),
        words => key_of(words),
    }
}

/// Whether two names are one, as far as a spreadsheet can tell.
pub(in crate::edition) fn same(one: &str, other: &str) -> bool {
    key(one) == key(other)
}

/// Whether a word is one of the choices, which are separated by spaces.
pub(super) fn is_among(word: &str, choices: &str) -> bool {
    !word.is_empty()
        && choices.as_bytes().split(|&byte| byte == b' ').any(|it| it == word.as_bytes())
}

pub(super) fn has_digit(text: &str) -> bool {
    text.bytes().any(|byte| byte.is_ascii_digit())
}

/// The text with a pound sign for the edition's own, wherever that stands beside a figure.
pub(super) fn in_pounds(text: &str, currency: Currency) -> String {
    if currency.is_usual() {
        return text.to_owned();
    }
    let (sign, mut changed) = (currency.to_string(), String::new());
    let (mut rest, is_digit) = (text, |c: char| c.is_ascii_digit());
    while let Some((before, after)) = rest.split_once(&sign) {
        changed += before;
        let is_apart =
            !changed.ends_with(char::is_alphabetic) && !after.starts_with(char::is_alphabetic);
        let is_beside =
            changed.trim_end().ends_with(is_digit) || after.trim_start().starts_with(is_digit);
        changed += if is_apart && is_beside { "£" } else { &sign };
        rest = after;
    }
    changed + rest
}

/// The [`key`] of text that is already split.
pub(super) fn key_of(words: &[Word]) -> String {
    let article = usize::from(words.len() > 1 && words[0].text == "the");
    words[article..].iter().map(|word| word.text.as_str()).collect()
}

/// A name as programs write it, with its words apart: `PotLuckCards` is `Pot Luck Cards`.
pub(super) fn spaced(name: &str) -> String {
    let mut spaced = String::new();
    for c in name.chars() {
        if c.is_uppercase() && spaced.ends_with(char::is_lowercase) {
            spaced.push(' ');
        }
        spaced.push(c);
    }
    spaced
}

/// Takes these parts, which are separated by spaces, out of a key, and says whether it had any.
pub(super) fn take(key: &mut String, parts: &str) -> bool {
    let length = key.len();
    for part in parts.split(' ') {
        if key.contains(part) {
            *key = key.replace(part, "");
        }
    }
    key.len() < length
}

/// Whether some run of the words has this key.
pub(super) fn mentions(words: &[Word], key: &str) -> bool {
    (0..words.len()).any(|start| length_of(key, &words[start..]).is_some())
}

/// How many words at the start make up this key, if any do.
pub(super) fn length_of(key: &str, words: &[Word]) -> Option<usize> {
    let mut rest = key;
    for (index, word) in words.iter().enumerate() {
        rest = rest.strip_prefix(word.text.as_str())?;
        if rest.is_empty() {
            return Some(index + 1);
        }
    }
    None
}

/// The words as they were typed, for a message.
pub(super) fn typed(words: &[Word]) -> String {
    words.iter().map(|word| word.typed.as_str()).collect::<Vec<_>>().join(" ")
}

/// Advice for a name that is not known: the nearest name if one is near, or else `otherwise`.
pub(super) fn suggest<'a>(
    unknown: &str,
    known: impl IntoIterator<Item = &'a str>,
    otherwise: &str,
) -> String {
    let (wanted, wanted_words) = (key(unknown), words(unknown));
    let nearness = |name: &str| {
        let key = key(name);
        // "Crapper" is near "Crapper Street", though half the letters differ.
        let is_part = mentions(&wanted_words, &key) || mentions(&words(name), &wanted);
        let likeness = strsim::normalized_damerau_levenshtein(&wanted, &key);
        if is_part && key.len().min(wanted.len()) > 3 { likeness.max(0.7) } else { likeness }
    };
    let near = known.into_iter().map(|name| (nearness(name), name)).filter(|near| near.0 >= 0.6);
    match near.min_by(|a, b| b.0.total_cmp(&a.0)) {
        Some((_, name)) => format!("did you mean {}?", quoted(name)),
        None => otherwise.to_owned(),
    }
}

/// The names in quotation marks, with commas between.
pub(super) fn listed<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    names.into_iter().map(quoted).collect::<Vec<_>>().join(", ")
}

/// A card's text without the quotation marks around it, even if one of them was forgotten.
pub(super) fn unquoted(text: &str) -> &str {
    const DOUBLE: [char; 6] = ['"', '“', '”', '„', '«', '»'];
    const SINGLE: [char; 3] = ['\'', '‘', '’'];
    let inside = |marks: &[char]| text.strip_prefix(marks)?.strip_suffix(marks);
    let is_paired = text.matches(DOUBLE).count().is_multiple_of(2);
    let closes_early = |inner: &str| {
        inner.split_once(DOUBLE).is_some_and(|(head, _)| head.ends_with(|c: char| c != ' '))
    };
    let bare = match inside(&DOUBLE) {
        // Two quotations, as in: "Stop" means "stop"
        Some(inner) if is_paired && closes_early(inner) => None,
        Some(inner) => Some(inner),
        None if is_paired => inside(&SINGLE),
        None => text.strip_prefix(DOUBLE).or(text.strip_suffix(DOUBLE)),
    };
    bare.unwrap_or(text).trim()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_cannot_be_seen_is_dropped() {
        assert_eq!(clean(" \u{1b}[31mRey\u{a0}\r\nLane\u{1b}[0m\0\u{200b} "), "Rey Lane");
        assert_eq!(clean("Cafe\u{301} Â£5"), "Café £5");
    }

    #[test]
    fn names_match_whatever_their_spelling() {
        assert_eq!(key("The  King’s ARMS."), key("kings arms"));
        assert_eq!(key("Ｓｔａｔｉｏｎ"), "station");
        assert_eq!(key("Fish & Chips"), key("fish and chips"));
        assert_ne!(key("🐱"), key("🐶"));
    }

    #[test]
    fn only_the_marks_around_a_card_are_removed() {
        for (cell, text) in [
            ("\"Go back\"", "Go back"),
            ("“Go back”", "Go back"),
            ("\"Go back", "Go back"),
            ("\"Say \"hello\" twice\"", "Say \"hello\" twice"),
            ("\"Stop\" means \"stop\"", "\"Stop\" means \"stop\""),
            ("'Tis the season", "'Tis the season"),
        ] {
            assert_eq!(unquoted(cell), text);
        }
    }
}
