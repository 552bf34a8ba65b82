//! The two languages that are written as lines, and the markup in their words.

use super::statement::{after_any, after_word};
use crate::label::tidy;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Dialect {
    Mermaid,
    PlantUml,
}

/// The tags that only change how words look.
const LOOKS: &[&str] = &[
    "b", "i", "u", "s", "em", "strong", "small", "sub", "sup", "font", "color", "size", "back",
    "code", "span", "center",
];

impl Dialect {
    /// The language that a line opens a diagram of, and the rest of the line.
    pub(super) fn opened_by(line: &str) -> Option<(Self, &str)> {
        let mermaid = after_word(line, &["stateDiagram-v2", "stateDiagram v2", "stateDiagram"]);
        let plant_uml = after_any(line, &["@startuml"]).map(|_| (Self::PlantUml, ""));
        mermaid.map(|rest| (Self::Mermaid, rest.trim_start_matches(';'))).or(plant_uml)
    }

    /// A label on one line.
    pub(super) fn words(self, text: &str) -> String {
        self.lines(text).join(" ")
    }

    /// The lines of a label, without its markup and with its escapes undone.
    pub(super) fn lines(self, text: &str) -> Vec<String> {
        let mut text = text.replace("\\n", "\n").replace("**", "");
        if self == Self::PlantUml {
            text = text
                .replace("\\l", "\n")
                .replace("\\r", "\n")
                .replace("\\t", " ")
                .replace("\"\"", "");
        }
        let (mut plain, mut rest) = (String::new(), text.as_str());
        while let Some(c) = rest.chars().next() {
            let (meant, after) = self.escape(rest).unwrap_or((Some(c), &rest[c.len_utf8()..]));
            plain.extend(meant);
            rest = after;
        }
        plain.lines().filter_map(tidy).collect()
    }

    /// What the entity or the tag that opens a text stands for, and what follows it.
    fn escape(self, text: &str) -> Option<(Option<char>, &str)> {
        let upto = |end| {
            let (at, _) = text.char_indices().take(40).find(|&(_, c)| c == end)?;
            Some((&text[1..at], &text[at + 1..]))
        };
        if text.starts_with('&') || (text.starts_with('#') && self == Self::Mermaid) {
            let (name, rest) = upto(';')?;
            let mark = if name.starts_with(char::is_numeric) { "#" } else { "" };
            let entity = format!("&{mark}{name};");
            return Some((Some(html_escape::decode_html_entities(&entity).parse().ok()?), rest));
        }
        let (tag, rest) = text.starts_with('<').then(|| upto('>'))??;
        let name = tag.trim_start_matches('/');
        let is_look = |after: &str| after.is_empty() || after.contains([':', '=']);
        let meant = match tag.strip_prefix("U+") {
            Some(code) => Some(char::from_u32(u32::from_str_radix(code, 16).ok()?)?),
            None if after_word(name, &["br"]).is_some() => Some('\n'),
            None => after_word(name, LOOKS).is_some_and(is_look).then_some(None)?,
        };
        Some((meant, rest))
    }
}
